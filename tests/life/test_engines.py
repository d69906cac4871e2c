"""The engines against the plain reference and each other."""

import base64
import random

import numpy as np
import pytest

from termgrid.base import Box
from termgrid.life import Field, Rule
from termgrid.life.core import choice
from termgrid.life.core.circuit import circuit_of
from termgrid.life.engines.array import ArrayWorld
from termgrid.life.engines.words import WordWorld
from tests.life.reference import (
    GLIDER,
    LIFE,
    PLANE,
    moved,
    random_cells,
    random_rule,
    shape_of,
    step,
    toggled,
    world_of,
)

SIZES = [(1, 1), (1, 5), (2, 2), (5, 1), (63, 3), (64, 4), (65, 3), (128, 2), (131, 5), (200, 7)]


def finite_worlds(cells, rule, field):
    array = shape_of(cells).window(field.box)
    return [
        WordWorld.from_cells(array, rule, field),
        ArrayWorld.from_cells(array, field.box, rule, field),
    ]


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_finite_engines_match_reference(size, wrap, monkeypatch):
    monkeypatch.setattr("termgrid.life.core.native.sweep._BYTES_PER_PASS", 160)  # several passes
    rng, field = random.Random(str(size)), Field(*size, wrap)
    for rule in (LIFE, *(random_rule(rng) for _ in range(4))):
        cells = random_cells(rng, field, rng.choice([0.3, 0.8]))
        worlds = finite_worlds(cells, rule, field)
        for _ in range(4):
            cells, worlds = step(cells, rule, field), [world.after(1) for world in worlds]
            for world in worlds:
                assert (world.cells(), world.population) == (cells, len(cells))
                assert world.bounds() == shape_of(cells).bounds()


def walked(cells, rule, field):
    """Step a whole-field array one generation by walking the rule's tree for each cell."""
    framed, tree = np.pad(cells, 1, "wrap" if field.wrap else "constant"), rule.tree()
    blocks = (framed[y : y + 3, x : x + 3].ravel().tolist() for y, x in np.ndindex(cells.shape))
    return np.array([tree.next_state(block) for block in blocks], np.uint8).reshape(cells.shape)


def map_rule(table):
    return Rule.parse("MAP" + base64.b64encode(np.packbits(table)).decode().rstrip("="))


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("size", [(1, 1), (7, 2), (17, 9), (130, 5), (66, 70)], ids=str)
def test_finite_engines_match_rule_tree_for_any_rule(size):
    rng = np.random.default_rng(size)
    names = ["B2-a/S12", "B2/S34H", "B/S", "B012345678/S012345678", "345/2/4", "WireWorld"]
    for rule in (*map(Rule.parse, names), map_rule(rng.random(512) < 0.5)):
        field = Field(*size, wrap=rng.random() < 0.5)
        cells = rng.integers(1, rule.states, size[::-1], np.uint8)
        cells *= rng.random(cells.shape) < rng.choice([0.03, 0.5])
        worlds = [ArrayWorld.from_cells(cells, field.box, rule, field)]
        if rule.states == 2:
            worlds.append(WordWorld.from_cells(cells, rule, field))
        expected = walked(walked(cells, rule, field), rule, field)
        for world in worlds:
            assert np.array_equal(world.after(2).window(field.box), expected), (rule, world)


@pytest.mark.usefixtures("core")
def test_rule_with_over_100_gates_steps_correctly():
    rule = map_rule(np.random.default_rng(2).random(512) < 0.5)
    assert len(circuit_of(rule)) > 3 * 100
    field = Field(140, 9)
    cells = np.random.default_rng(1).integers(0, 2, (9, 140), np.uint8)
    later = WordWorld.from_cells(cells, rule, field).after(1)
    assert np.array_equal(later.window(field.box), walked(cells, rule, field))


@pytest.mark.usefixtures("core")
def test_equal_large_worlds_have_equal_hashes():
    field = Field(150, 140)
    stepped = world_of(GLIDER, field=field).after(4 * 80)
    drawn = world_of({field.wrapped(cell) for cell in moved(GLIDER, 80, 80)}, field=field)
    assert stepped == drawn and hash(stepped) == hash(drawn) != hash(stepped.after(4))


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("seed", range(8))
def test_plane_engine_matches_reference(seed):
    rng = random.Random(seed)
    rule = random_rule(rng, lowest_birth=1) if seed else LIFE
    cells = moved(random_cells(rng, Field(9, 9)), rng.randint(-40, 40), rng.randint(-(10**12), 0))
    start = world_of(cells, rule, PLANE)
    for generation in range(1, 21):
        cells = step(cells, rule, PLANE)
        assert start.after(generation).cells() == cells


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("seed", range(6))
def test_long_leaps_on_plane_match_large_torus(seed):
    rng = random.Random(seed)
    rule = random_rule(rng, lowest_birth=1) if seed % 2 else LIFE
    cells, generations = random_cells(rng, Field(64, 64)), rng.choice([64, 128, 151])
    on_plane, on_field = (world_of(cells, rule, field) for field in (PLANE, Field(400, 400)))
    assert on_plane.after(generations).cells() == on_field.after(generations).cells()


@pytest.mark.usefixtures("core")
def test_glider_position_is_exact_after_huge_leap():
    assert world_of(GLIDER, field=PLANE).after(2**50).cells() == moved(GLIDER, 2**48, 2**48)


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("shrink", range(8))
def test_every_engine_computes_same_cell_density_for_zoomed_out_view(shrink):
    rng, field, side = random.Random(shrink), Field(256, 256), 1 << shrink
    cells = moved(random_cells(rng, Field(150, 90), 0.02), 30, -20)
    box = Box(rng.randint(-200, 0), rng.randint(-140, -40), 300 // side + 2, 200 // side + 2)
    expected = np.zeros((box.height, box.width))
    for x, y in cells:
        column, row = x // side - box.left // side, y // side - box.top // side
        if 0 <= column < box.width and 0 <= row < box.height:
            expected[row, column] += 1 / side**2
    assert expected.any()
    assert np.allclose(world_of(cells, field=PLANE).density(box, shrink), expected)
    for world in finite_worlds(cells, LIFE, field):
        window = world.density(box, shrink)
        assert np.array_equal(window > 0, expected > 0)
        assert np.allclose(window, expected, atol=0.05 if shrink > 2 else 0)


@pytest.mark.usefixtures("core")
def test_toggling_cells_works_in_every_engine():
    field, flips = Field(70, 9), {(-35, -4), (34, 4), (1, 0)}
    for world in (*finite_worlds(GLIDER, LIFE, field), world_of(GLIDER, field=PLANE)):
        edited = toggled(world, flips)
        assert world.cells() == GLIDER and edited.cells() == GLIDER ^ flips
        assert edited.after(1).cells() == step(GLIDER ^ flips, LIFE, world.field)


def test_compiled_core_import_failure_is_reported(monkeypatch, capsys):
    def load(name):
        raise ImportError("undefined symbol: step_words")

    monkeypatch.setattr(choice, "import_module", load)
    assert choice._extension() is None
    assert (
        "cannot be loaded, so it runs uncompiled, and slower: undefined symbol"
        in capsys.readouterr().err
    )
