"""HashLife, compiled and uncompiled, against a naive reference and under memory limits."""

import pickle
import random
from itertools import product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from termgrid.base import Box, InputError
from termgrid.life import Field, Rule, open_world, read_pattern, soup
from termgrid.life.core import universe
from termgrid.life.core.choice import load_core
from termgrid.life.core.native import tables
from termgrid.life.engines import make_world
from termgrid.life.run import Run
from termgrid.life.seeds import seed_samples
from termgrid.life.shapes.builder import shape_from_array
from tests.life.reference import (
    GLIDER,
    LIFE,
    PLANE,
    every_cell,
    moved,
    random_cells,
    step,
    world_of,
)

pytestmark = pytest.mark.usefixtures("core")

RULES = ["B2-a/S12", "B2/S34H", "B2/S013V", "BriansBrain", "345/2/4", "2/13/21", "WireWorld"]


def plain_step(cells, rule):
    """Step a dict from coordinates to states by one generation."""
    around = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    places = {(x + dx, y + dy) for x, y in cells for dx, dy in around}
    nine = {(x, y): [cells.get((x + dx, y + dy), 0) for dx, dy in around] for x, y in places}
    tree = rule.tree()
    return {at: state for at, states in nine.items() if (state := tree.next_state(states))}


def random_states(rule, side):
    return np.random.default_rng(side).integers(0, rule.states, (side, side), np.uint8)


def large_soup():
    return make_world(soup(0.4, 1, Field(200, 200)).shape(), LIFE, PLANE)


@pytest.mark.parametrize("name", RULES)
def test_every_rule_family_matches_reference(name):
    rule, box = Rule.parse(name), Box(-20, -20, 52, 52)
    states = random_states(rule, 12)
    start = make_world(shape_from_array(states, 0, 0), rule, PLANE)
    cells = {(x, y): int(states[y, x]) for y, x in product(range(12), repeat=2) if states[y, x]}
    for generation in range(1, 18):
        cells, world = plain_step(cells, rule), start.after(generation)
        window = world.window(box)
        assert {(x - 20, y - 20): window[y, x] for y, x in np.argwhere(window).tolist()} == cells
        assert world.population == len(cells)


@pytest.mark.parametrize("name", [*RULES, "23/3/256"])
def test_long_leaps_in_any_rule_match_large_torus(name):
    rule, field = Rule.parse(name), Field(200, 200)
    shape = shape_from_array(random_states(rule, 40), -20, -20)
    on_plane, on_field = (make_world(shape, rule, each).after(70) for each in (PLANE, field))
    assert np.array_equal(on_plane.window(field.box), on_field.window(field.box))


@pytest.mark.parametrize("name", ["B03/S23", "B0123478/S01234678"])
def test_b0_rule_on_plane_stores_only_cells_that_differ_from_background(name):
    rule, field = Rule.parse(name), Field(60, 60)
    cells = random_cells(random.Random(1), Field(8, 8))
    start, true = world_of(cells, rule, PLANE), world_of(cells, rule, field)
    if 8 in rule.survive:  # the background is alive from the start, and stays so
        true = world_of(set(every_cell(field)) - cells, rule, field)
    for generation in range(1, 20):
        true = true.after(1)
        window = true.window(field.box)
        assert np.array_equal(start.after(generation).window(field.box), window ^ window[0, 0])


@pytest.mark.parametrize("name", ["B03/S23", "B0124/S013", "B02a3/S1e"])
def test_b0_leaps_are_correct_from_odd_and_even_generations(name):
    rng, rule = random.Random(name), Rule.parse(name)
    cells = random_cells(rng, Field(8, 8))
    world, box, tree = world_of(cells, rule, PLANE), Box.centered(80, 80), rule.tree()
    true = world.window(box)
    for generations in (1, 1, 1, 2, 4, 1, 8, 1, 9, 1):
        world = world.after(generations)
        for _ in range(generations):
            blocks = sliding_window_view(np.pad(true, 1, "wrap"), (3, 3)).reshape(-1, 9)
            true = np.array([tree.next_state(block) for block in blocks.tolist()]).reshape(80, 80)
        assert np.array_equal(world.window(box), true ^ true[0, 0])


def test_universe_can_alternate_between_two_rules():
    cells, high_life = random_cells(random.Random(3), Field(16, 16), 0.5), Rule.parse("HighLife")
    shape = world_of(cells, field=PLANE).shape()
    for rule in (LIFE, high_life, LIFE):
        assert make_world(shape, rule, PLANE).after(1).cells() == step(cells, rule, PLANE)
    assert step(cells, LIFE, PLANE) != step(cells, high_life, PLANE)


def test_universe_can_switch_between_multistate_rules():
    """The leap is long enough to step the pattern's own leaves, which outlast the first rule."""
    rules, field = [Rule.parse("WireWorld"), Rule.parse("345/2/4")], Field(100, 100)
    shape = shape_from_array(random_states(rules[0], 12), -6, -6)
    for rule in rules:
        plane, true = (make_world(shape, rule, each).after(32) for each in (PLANE, field))
        assert np.array_equal(plane.window(field.box), true.window(field.box))


def test_world_equality_depends_on_rule():
    for field in (PLANE, Field(9, 9), Field(200, 200)):
        shape = world_of(GLIDER, field=PLANE).shape()
        life, again, seeds = (
            make_world(shape, Rule.parse(r), field) for r in ("life", "23/3", "b2")
        )
        assert life == again != seeds


def test_population_is_exact_beyond_64_bits():
    (gun,) = (sample for sample in seed_samples() if sample.name == "gosper-gun")
    world = open_world(read_pattern(gun.path.read_bytes()), field=PLANE)
    assert world.after(30 * 2**70).population == 36 + 5 * 2**70


def test_long_leap_takes_several_time_slices():
    world = large_soup()
    assert world.leap(1024) == (world, 0)


def test_garbage_collection_changes_no_result(monkeypatch, core):
    expected = soup(0.4, 1, Field(200, 200)).shape()
    expected = make_world(expected, LIFE, Field(1200, 1200)).after(1000).cells()
    monkeypatch.setattr(universe, "MEMO_BYTES", 50_000)
    run, sizes = Run(large_soup()), []
    for _ in run.go(1000):
        sizes.append(run.world.shape().universe.bytes_in_use())
    assert run.world.cells() == expected
    assert sizes != sorted(sizes)


def test_pattern_over_memory_limit_raises_on_every_attempt(monkeypatch):
    monkeypatch.setattr(universe, "MEMO_BYTES", 1000)
    monkeypatch.setattr(universe, "PATTERN_BYTES", 1000)
    world = large_soup()
    for _ in range(2):
        with pytest.raises(InputError, match="outgrown"):
            world.after(100_000)


@pytest.mark.parametrize("name", ["B3/S23", "345/2/4"])
def test_garbage_collection_preserves_referenced_worlds(name, monkeypatch):
    monkeypatch.setattr(universe, "MEMO_BYTES", 1000)
    monkeypatch.setattr(universe, "_SLICES_PER_MEMORY_CHECK", 1)
    rule, field = Rule.parse(name), Field(180, 180)
    shape = shape_from_array(random_states(rule, 24), -12, -12)
    planes, fields = [make_world(shape, rule, PLANE)], [make_world(shape, rule, field)]
    for generations in (1, 32, 3, 16, 1, 20):
        planes.append(planes[-1].after(generations))
        fields.append(fields[-1].after(generations))
    for plane, true in zip(planes, fields, strict=True):
        assert np.array_equal(plane.window(field.box), true.window(field.box))
        assert plane.population == true.population


@pytest.mark.parametrize("core", ["pure"], indirect=True)
def test_leap_finishes_with_garbage_collection_after_every_slice(monkeypatch):
    monkeypatch.setattr("termgrid.life.core.native.hashlife.WORK_PER_SLICE", 20)
    world = world_of(random_cells(random.Random(1), Field(20, 20)), field=PLANE)
    shape = world.shape()
    expected = make_world(shape, LIFE, Field(200, 200)).after(64).cells()
    for _ in range(500):
        shape.universe._collect_at = 0
        shape.universe.limit_memory((shape.level, shape.root, 6, 0))
        later, distance = world.leap(64)
        if distance:
            break
    assert (distance, later.cells()) == (64, expected)


def test_node_id_exhaustion_raises_without_corrupting_universe(monkeypatch, core):
    world = large_soup()
    cells = world.cells()
    module = load_core() if core == "compiled" else tables
    monkeypatch.setattr(module, "MAX_NODES", 512)
    with pytest.raises(InputError, match="has over 512 different squares"):
        world.after(100)
    monkeypatch.setattr(module, "MAX_NODES", 2**24)
    assert world.cells() == cells
    assert world.after(20).cells() == world_of(cells, field=Field(260, 260)).after(20).cells()


@pytest.mark.parametrize("name", ["B3/S23", "WireWorld"])
def test_pickled_world_evolves_like_original(name):
    rule = Rule.parse(name)
    world = make_world(shape_from_array(random_states(rule, 40), 2**70, -5), rule, PLANE)
    copy = pickle.loads(pickle.dumps(world))
    box = Box(2**70 - 20, -25, 80, 80)
    assert np.array_equal(copy.after(9).window(box), world.after(9).window(box))


def test_cells_are_listed_at_coordinates_beyond_64_bits():
    world = world_of(GLIDER | {(9, -9), (10, -9), (9, -8), (10, -8)}, field=PLANE)
    assert moved(GLIDER, 2**68, 2**68) < world.after(2**70).cells()


def test_version_option_names_life_engine_in_use(run, core):
    assert run("--version").out.splitlines()[1].startswith(f"life: {core} ")


@pytest.mark.parametrize("seed", range(12))
def test_hashlife_gives_correct_cells_when_step_size_varies_between_calls(seed):
    rng = random.Random(seed)
    rule = Rule.parse(
        rng.choice(["B2-a/S12", "B34568/S15678", "B3/S23-a4ei6", "WireWorld", "/2/9"])
    )
    cells = shape_from_array(random_states(rule, 20 + seed), -15, -9)
    plane, field = make_world(cells, rule, PLANE), make_world(cells, rule, Field(300, 300))
    for _ in range(8):
        generations = 1 << rng.randrange(5)
        plane, field = plane.after(generations), field.after(generations)
        assert np.array_equal(plane.window(field.field.box), field.window(field.field.box))


@pytest.mark.parametrize("core", ["compiled"], indirect=True)
def test_memo_overflow_in_chaotic_rule_gives_correct_cells():
    rule, box = Rule.parse("1234/23/6"), Box.centered(640, 640)
    cells = shape_from_array(random_states(rule, 500), -250, -250)
    plane, field = make_world(cells, rule, PLANE), make_world(cells, rule, Field(640, 640))
    assert np.array_equal(plane.after(64).window(box), field.after(64).window(box))
