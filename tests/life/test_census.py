"""The census: when a world settles, and into which objects."""

import random

import pytest

from termgrid.base import Box, InputError, finish
from termgrid.life import Field, Rule, open_world, read_pattern
from termgrid.life.analysis.census import survey
from termgrid.life.analysis.census.apgcode import shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES
from termgrid.life.analysis.census.orbits import find_orbits
from termgrid.life.analysis.census.survey import take_census
from termgrid.life.analysis.effort import Effort
from termgrid.life.engines import make_world
from tests.life.reference import GLIDER, PLANE, at_origin, moved, random_cells, step, world_of

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)


def on_plane(rle):
    return open_world(read_pattern(rle), field=PLANE)


def census(world, first_generation=0):
    return finish(take_census(world, first_generation))


@pytest.mark.parametrize(
    ("rle", "words"),
    [
        (
            "b2o$2o$bo!",
            "settles at 1103: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship",
        ),
        ("2ob2o$2ob2o!", "settles at 0: 2 blocks"),
        ("3o$bo!", "settles at 9: 4 blinkers"),
        ("10o!", "settles at 2: 1 pentadecathlon"),
        ("6bo$2o$bo3b3o!", "dies at generation 130"),
    ],
)
def test_census_summary_lists_settling_time_and_objects(rle, words):
    assert str(census(on_plane(rle))) == words


def test_acorn_settles_at_5206_with_633_cells():
    assert census(on_plane("bo$3bo$2o2b3o!"))[:3] == (5206, 5206, 633)


@pytest.mark.parametrize("field", [PLANE, Field(30, 24)], ids=str)
def test_each_named_object_is_counted_once_in_any_phase(field):
    for age, (code, name) in enumerate(NAMES.items()):
        shape = shape_of_apgcode(code)
        # These two eaters are each two still lifes, which a census rightly tells apart.
        if name in ("eater 3", "eater 5") or (field.is_finite and len(code) > 17):
            continue
        world = make_world(shape, Rule(), field)
        (ash_object,) = things_in(world.after(age))
        assert (ash_object.name, ash_object.cells) == (name, world.after(age).cells())


def test_census_data_includes_unnamed_object():
    cells = shape_of_apgcode("xs9_312453").cells() | moved(BLOCK, 9, 0) | moved(BLOCK, 15, 0)
    ash = census(world_of(cells, field=PLANE), first_generation=7)
    assert str(ash) == "settles at 7: 2 blocks, 1 xs9_312453"
    assert ash.data() == {
        "settled": 7,
        "population": 17,
        "objects": [
            {"apgcode": "xs4_33", "name": "block", "count": 2},
            {"apgcode": "xs9_312453", "name": None, "count": 1},
        ],
    }


@pytest.mark.parametrize(
    ("field", "far"), [(PLANE, 5000), (Field(127, 128), -30), (Field(90, 90, wrap=False), 30)]
)
def test_glider_on_collision_course_is_not_settled(field, far):
    world = world_of(GLIDER | moved(BLOCK, far, far), field=field)
    assert things_in(world) is None
    assert census(world).settled > 100


def test_census_finds_glider_and_block_straddling_torus_edge():
    block = {(-10, 0), (9, 0), (-10, 1), (9, 1)}
    objects = things_in(world_of(GLIDER | block, field=Field(20, 20)))
    assert {(ash_object.name, ash_object.shift, ash_object.box) for ash_object in objects} == {
        ("glider", (1, 1), Box(0, 0, 3, 3)),
        ("block", (0, 0), Box(9, 0, 2, 2)),
    }


def test_gun_never_settles(monkeypatch):
    monkeypatch.setattr(survey, "_CHECKS", (0, 256, 512, 1024))
    ash = census(on_plane(GUN))
    assert (str(ash), ash.data()["settled"]) == ("not settled by generation 1024", None)


def test_gun_with_eater_is_one_object():
    eater = moved({(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}, 54, 40)
    gun = on_plane(GUN)
    ash = census(
        world_of(moved(gun.cells(), -gun.bounds().left, -gun.bounds().top) | eater, field=PLANE)
    )
    assert [ash_object.period for ash_object in ash.objects] == [30]


def test_chaotic_pattern_exhausts_effort_budget(monkeypatch):
    monkeypatch.setattr(survey, "_EFFORT", 50)
    field = Field(40, 40)
    world = world_of(random_cells(random.Random(1), field), Rule.parse("B2/S"), field)
    ash = census(world)
    assert (ash.settled, ash.objects) == (None, ())
    assert ash.population == world.after(ash.generation).population


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B36/S125"])
@pytest.mark.parametrize("field", [PLANE, Field(24, 20), Field(20, 20, wrap=False)], ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_objects_stepped_separately_match_whole_pattern(seed, field, rule):
    rule = Rule.parse(rule)
    start = world_of(random_cells(random.Random(seed), Field(16, 16)), rule, field)
    ash = census(start)
    whole, parts = (
        start.after(ash.settled).cells(),
        [ash_object.cells for ash_object in ash.objects],
    )
    assert ash.population == len(whole)
    for _ in range(32):
        assert sorted(cell for part in parts for cell in part) == sorted(whole)
        whole, parts = step(whole, rule, field), [step(part, rule, field) for part in parts]
    assert things_in(start.after(ash.settled - 1)) is None


@pytest.mark.parametrize(
    ("rule", "field", "cause"),
    [
        ("345/2/4", PLANE, "two states"),
        ("B03/S23", Field(), "empty space"),
        ("B3/S23", Field.from_suffix("K20*,20"), "Klein bottle"),
        ("B3/S23", Field.from_suffix("T20,0"), "endless tube"),
    ],
)
def test_census_rejects_unsupported_rules_and_surfaces(rule, field, cause):
    with pytest.raises(InputError, match=cause):
        census(world_of(BLOCK, Rule.parse(rule), field))


def things_in(world):
    """Return the world's objects, or None if the world has not settled yet."""
    ash = finish(take_census(world))
    return ash.objects if ash.settled == 0 else None


@pytest.mark.parametrize("lane", range(-9, 10))
def test_glider_that_will_graze_block_is_not_settled(lane):
    cells = GLIDER | moved(BLOCK, 60 + lane, 60)
    apart = world_of(GLIDER, field=PLANE).after(400).cells() | moved(BLOCK, 60 + lane, 60)
    world = world_of(cells, field=PLANE)
    assert (census(world).settled == 0) == (world.after(400).cells() == apart)


def named(name):
    return shape_of_apgcode(next(code for code in NAMES if NAMES[code] == name)).cells()


def test_max_period_applies_per_object():
    periods = {"pentadecathlon": 15, "figure eight": 8, "tumbler": 14}  # 840 in common
    cells = [moved(named(name), 60 * place, 0) for place, name in enumerate(periods)]
    ash = census(world_of(set().union(*cells), field=PLANE))
    assert ash.settled == 0 and {each.name: each.period for each in ash.objects} == periods


@pytest.mark.parametrize(("offset", "clashes"), [((-9, -5), True), ((-30, -5), False)])
def test_adjacent_oscillators_are_checked_in_every_phase_combination(offset, clashes):
    """Side by side, these two repeat for over 100 generations before their sparks meet."""
    world = world_of(named("pentadecathlon") | moved(named("tumbler"), *offset), field=PLANE)
    assert (world.after(210) != world) == clashes
    assert (finish(find_orbits(world, 0, 32, Effort(10**7))) is None) == clashes


def test_oscillators_interacting_in_late_phase_are_one_object():
    """A pentadecathlon (period 15) and a mold (period 4), whose sparks meet once in 60."""
    pentadecathlon = on_plane("2bo4bo$2ob4ob2o$2bo4bo!").cells()
    mold = on_plane("2bobo$5bo$bo2bo$obobo$o2bo$b2o!").cells()
    cells = at_origin(pentadecathlon) | moved(at_origin(mold), 4, 7)
    ash = census(world_of(cells, field=PLANE))
    assert (ash.settled, [each.period for each in ash.objects]) == (0, [60])
