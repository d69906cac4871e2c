"""Every surface topology, against a naive implementation of its definition."""

import random

import numpy as np
import pytest

from termgrid.base import Box, InputError
from termgrid.life import Field, Rule, identify, open_world, read_pattern, soup
from termgrid.life.engines import array
from tests.life.reference import GLIDER, LIFE, every_cell, moved, random_rule, world_of


def cross_surface(x, y, w, h):
    if x in (-1, w) and y in (-1, h):
        return max(0, min(x, w - 1)), max(0, min(y, h - 1))
    return (w - 1 - x, y % h) if y in (-1, h) else (x % w, h - 1 - y)


def sphere(x, y, w, h):
    if x in (-1, w) and y in (-1, h):
        return cross_surface(x, y, w, h)
    if y in (-1, h):
        return (0, x) if y == -1 else (w - 1, x)
    return (y, 0) if x == -1 else (y, w - 1)


SEEN_OUTSIDE = {
    "P8,6": lambda x, y, w, h: (x, y),
    "T8,6": lambda x, y, w, h: (x % w, y % h),
    "T1,1": lambda x, y, w, h: (0, 0),
    "T8+3,5": lambda x, y, w, h: ((x + 3 * (y // h)) % w, y % h),
    "T7,6-2": lambda x, y, w, h: (x % w, (y - 2 * (x // w)) % h),
    "K7*,6": lambda x, y, w, h: ((w - 1 - x) % w, y % h) if y in (-1, h) else (x % w, y),
    "K8*+1,5": lambda x, y, w, h: ((w - 2 - x) % w, y % h) if y in (-1, h) else (x % w, y),
    "K7,6*": lambda x, y, w, h: (x % w, (h - 1 - y) % h) if x in (-1, w) else (x, y % h),
    "K7,6*+1": lambda x, y, w, h: (x % w, (h - 2 - y) % h) if x in (-1, w) else (x, y % h),
    "C8,5": cross_surface,
    "C1,2": cross_surface,
    "S7": sphere,
    "S1": sphere,
    "T0,6": lambda x, y, w, h: (x, y % h),
    "T5,0": lambda x, y, w, h: (x % w, y),
    "P0,6": lambda x, y, w, h: (x, y),
    "P5,0": lambda x, y, w, h: (x, y),
}


def plain_step(cells, counts, states, seen_outside):
    """Step `cells` under a Generations rule. With two states, the rule is Life-like."""
    h, w = cells.shape

    def is_alive(x, y):
        if not (0 <= x < w and 0 <= y < h):
            x, y = seen_outside(x, y, w, h)
        return 0 <= x < w and 0 <= y < h and int(cells[y, x]) == 1

    after = np.zeros_like(cells)
    for (y, x), state in np.ndenumerate(cells):
        around = sum(is_alive(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
        if state == 0:
            after[y, x] = around in counts.born
        else:
            after[y, x] = 1 if state == 1 and around in counts.survive else (state + 1) % states
    return after


@pytest.mark.parametrize("states", [2, 4])
@pytest.mark.parametrize("suffix", SEEN_OUTSIDE)
def test_each_surface_matches_reference(suffix, states):
    field, rng = Field.from_suffix(suffix), random.Random(suffix)
    box = field.section(Box.centered(20, 20))  # further than a tube's cells get
    for _ in range(3):
        counts = random_rule(rng, lowest_birth=0 if states == 2 and field.is_finite else 1)
        rule = counts if states == 2 else Rule.parse(f"{counts}/{states}")
        start = every_cell(Field(field.width or 6, field.height or 6))
        world = world_of({cell for cell in start if rng.random() < 0.4}, rule, field)
        cells = world.window(box)
        for _ in range(5):
            world, cells = world.after(1), plain_step(cells, counts, states, SEEN_OUTSIDE[suffix])
            assert (world.window(box) == cells).all()
            assert world.population == np.count_nonzero(cells)


@pytest.mark.parametrize("suffix", [name for name in SEEN_OUTSIDE if "0" not in name])
def test_wrapped_coordinates_match_surface_definition(suffix):
    field = Field.from_suffix(suffix)
    left, top, w, h = field.box
    for x, y in np.ndindex(w + 2, h + 2):
        x, y = x - 1, y - 1
        seen_x, seen_y = (x, y) if 0 <= x < w and 0 <= y < h else SEEN_OUTSIDE[suffix](x, y, w, h)
        assert field.wrapped((left + x, top + y)) == (left + seen_x, top + seen_y)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        *((suffix, suffix) for suffix in SEEN_OUTSIDE),
        ("k10,8", "K10,8*"),
        ("K10*+3,8", "K10*+1,8"),
        ("K9*+3,8", "K9*,8"),
        ("T10+13,8", "T10+3,8"),
        ("T10,8-8", "T10,8"),
        ("c6", "C6,6"),
    ],
)
def test_surface_suffix_is_normalized_like_golly(typed, canonical):
    assert Field.from_suffix(typed).suffix == ":" + canonical


@pytest.mark.parametrize(
    "suffix",
    [
        "S5,5",
        "K0,5",
        "C5,0",
        "S0",
        "T5+1,5+1",
        "T0,5+1",
        "P5+1,5",
        "C5+1,5",
        "T5*,5",
        "K6*,6*",
        "K6+1,6*",
        "Q5",
        "K",
        "T5,5,5",
        "T0,9000",
    ],
)
def test_invalid_surface_suffix_is_rejected(suffix):
    with pytest.raises(InputError, match="field"):
        Field.from_suffix(suffix)


def test_surfaces_have_readable_descriptions():
    assert [Field.from_suffix(name).description for name in ("K8*,6", "T8,6+2", "S5", "T0,6")] == [
        "8x6 Klein bottle, top and bottom twisted",
        "8x6 torus, sides shifted by 2",
        "5x5 sphere",
        "endless tube, 6 high",
    ]


@pytest.mark.parametrize(("suffix", "dead"), [("K8*,6", "P8,6"), ("S7", "P7,7"), ("T0,6", "P0,6")])
def test_disabling_wrap_turns_any_surface_into_field_with_dead_edges(suffix, dead):
    pattern = read_pattern(f"x = 1, y = 1, rule = B3/S23:{suffix}\no!")
    assert open_world(pattern, wrap=False).field == Field.from_suffix(dead)


def test_tube_stores_only_live_section():
    world = world_of(GLIDER, field=Field.from_suffix("T0,8"))
    later = world.after(320)
    assert later.cells() == moved(GLIDER, 80, 0) and later.footprint == world.footprint
    assert str(identify(world)).startswith("spaceship, period 4, shift 1,1")
    dying = world_of({(0, 0)}, field=world.field)
    assert dying.after(10**12).bounds() is None and identify(dying).kind == "dies"


def test_tube_rejects_b0_and_oversized_patterns(monkeypatch):
    tube = Field.from_suffix("T0,8")
    with pytest.raises(InputError, match="B0"):
        world_of(GLIDER, Rule.parse("B03/S23"), tube)
    with pytest.raises(InputError, match="limit"):
        world_of({(0, 0), (10**12, 0)}, LIFE, tube)
    monkeypatch.setattr("termgrid.life.engines.dense.MAX_DENSE_CELLS", 400)
    with pytest.raises(InputError, match="limit"):
        world_of(GLIDER, Rule.parse("B1/S"), tube).after(100)


def test_large_step_is_split_across_time_slices(monkeypatch):
    world = soup(0.4, 1, Field.from_suffix("K40*,30"))
    whole = world.after(1)
    monkeypatch.setattr(array, "_CELLS_PER_BAND", 84)
    assert world.leap(1) == (world, 0) and world.leap(1) == (whole, 1)


@pytest.mark.parametrize("suffix", ["K16*,8", "T0,8"])
def test_painting_and_density_work_on_klein_bottle_and_tube(suffix):
    empty = world_of(set(), Rule.parse("/2/3"), Field.from_suffix(suffix))
    xs, ys = np.array([0, 1, 9]), np.array([0, 1, 5])
    world = empty.painted((-4, -4), xs, ys, np.array([1, 2, 2], np.uint8))
    assert world.window(Box(-4, -4, 2, 2)).tolist() == [[1, 0], [0, 2]]
    assert (world.density(Box(-7, -3, 4, 2), 2) * 16).tolist() == [[0, 2, 0, 0], [0, 0, 0, 1]]
    assert world != empty == world.painted((-4, -4), xs, ys, np.zeros(3, np.uint8))


def test_identify_distinguishes_dying_states():
    fading = open_world(read_pattern("x = 1, y = 1, rule = /2/5\nA!"))
    assert str(identify(fading)) == "dies at generation 4"
    on_the_plane = open_world(read_pattern("x = 1, y = 1, rule = /2/5\nA!"), field=Field.infinite())
    assert str(identify(on_the_plane)) == "dies at generation 4"


def test_all_constructions_of_infinite_field_are_equal():
    planes = Field(0, 0), Field(0, 0, wrap=False), Field(0, 9)._replace(height=0)
    assert set(planes) == {Field.infinite()} and soup(0.3, 1, Field(0, 0)).after(9).population
