import random

import pytest

from termgrid.base import finish
from termgrid.life import Field, Rule, identify, open_world, read_pattern, soup
from termgrid.life.analysis.effort import SECOND, Effort
from termgrid.life.analysis.fate import repeats
from termgrid.life.analysis.fate.changes import differences
from termgrid.life.analysis.fate.growth import GrowthSearch
from tests.life.reference import DEFAULT_TORUS, GLIDER, PLANE, moved, random_cells, step, world_of

SHUTTLE = "2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!"


@pytest.mark.parametrize("field", [DEFAULT_TORUS, Field(150, 120), PLANE], ids=str)
@pytest.mark.parametrize(
    ("rle", "words"),
    [
        ("2o$2o!", "still life, from generation 0"),
        ("2o$o!", "still life, from generation 1"),
        ("3o$bo!", "oscillator, period 2, from generation 9"),
        ("10o!", "oscillator, period 15, from generation 2"),
        ("bo$2bo$3o!", "spaceship, period 4, shift 1,1, c/4 diagonal, from generation 0"),
        ("bo2bo$o$o3bo$4o!", "spaceship, period 4, shift -2,0, c/2 orthogonal, from generation 0"),
        ("6bo$2o$bo3b3o!", "dies at generation 130"),
    ],
)
def test_identify_classifies_basic_patterns(rle, words, field):
    assert str(identify(open_world(read_pattern(rle), field=field))) == words


def test_gliders_across_torus_edge_are_identified_as_spaceship():
    fleet = {((x + 40) % 80 - 40, (y + 12) % 25 - 12) for x, y in moved(GLIDER, 38, 11)}
    assert identify(world_of(fleet | moved(GLIDER, -2, 11 - 25 + 5)))[:3] == (
        "spaceship",
        4,
        (1, 1),
    )


def test_blinkers_in_opposite_phases_are_not_identified_as_spaceship():
    cells = {(x, 0) for x in (-21, -20, -19)} | {(20, y) for y in (-1, 0, 1)}
    assert identify(world_of(cells))[:3] == ("oscillator", 2, (0, 0))


def test_glider_hitting_dead_edge_becomes_still_life():
    assert identify(world_of(GLIDER, field=Field(20, 20, wrap=False))).kind == "still life"


def test_identify_reports_unknown_when_effort_is_exhausted(run, monkeypatch):
    monkeypatch.setattr("termgrid.life.analysis.fate._EFFORT", 3000)
    fate = run("life", "methuselahs", "--identify", "--json").json["fate"]
    assert fate["kind"] == "unknown" and fate["period"] is fate["from_generation"] is None
    late = run("life", "methuselahs", "--identify", "--at", 3000).out
    assert late == "oscillator, period 2, from generation 3000\n"


def test_identify_json_counts_from_generation_in_file(run, file):
    path = file("#CXRLE Gen=100\nbo$2bo$3o!")
    assert run("life", path, "--field", "80x25", "--identify", "--json", "--at", 50).json[
        "fate"
    ] == {
        "kind": "spaceship",
        "name": "glider",
        "period": 4,
        "shift": [1, 1],
        "from_generation": 100,
        "searched_to": 104,
        "apgcode": "xq4_153",
        "heat": 4,
        "box": [3, 3],
    }


@pytest.mark.parametrize("field", [Field(8192, 1), Field(1, 8192)], ids=str)
def test_repeat_detection_hashes_pattern_only_once_on_thin_torus(field, monkeypatch):
    cuts = []
    monkeypatch.setattr(repeats, "_digest_from", lambda corner, *_: cuts.append(corner) or b"")
    repeats._signature(soup(0.3, 1, field))
    assert len(cuts) == 1


def plain_fate(cells, field):
    """Return the cycle's period and first generation by brute force, ignoring translation."""
    seen = {}
    while (key := frozenset(cells)) not in seen:
        seen[key], cells = len(seen), step(cells, field=field)
    return len(seen) - seen[key], seen[key]


@pytest.mark.parametrize("seed", range(12))
def test_period_and_cycle_start_match_brute_force(seed):
    rng = random.Random(seed)
    field = Field(rng.randint(3, 12), rng.randint(3, 12), wrap=False)
    cells = random_cells(rng, field)
    fate, (period, start) = identify(world_of(cells, field=field)), plain_fate(cells, field)
    assert (fate.period or 1, fate.from_generation) == (period, start)


@pytest.mark.parametrize("gap", [0, 1, 7, 20])
def test_long_period_glider_shuttle_is_identified_as_oscillator(gap):
    """Two pentadecathlons pass a glider back and forth; each 15 cells apart add 120 generations."""
    cells = on_the_plane(SHUTTLE).cells()
    far = {(x, y) for x, y in cells if x > 4}
    fate = identify(world_of((cells - far) | moved(far, 15 * gap, 15 * gap), field=PLANE))
    assert fate[:4] == ("oscillator", 60 + 120 * gap, (0, 0), 0)


def test_oscillator_with_rising_population_samples_is_not_classified_as_gun():
    """In this phase, the queen bee has more cells at each of the three ages that are compared."""
    queen_bee = on_the_plane("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!").after(13)
    populations = [queen_bee.after(8192 * age).population for age in (1, 2, 3)]
    assert populations == sorted(set(populations)) and growth_of(queen_bee) is None


def growth_of(world):
    return finish(GrowthSearch(world, Effort(4 * SECOND)).run())


def test_gun_detection_requires_ships_to_escape(monkeypatch):
    search = GrowthSearch(on_the_plane("o!"), Effort(4 * SECOND))

    def fly_off(cells):
        world = world_of(cells, field=PLANE)
        return finish(search._are_escaping_ships(world, world.after(10_080), 4))

    block_far_ahead = {(5000 + x, 5000 + y) for x in (0, 1) for y in (0, 1)}
    assert fly_off(GLIDER | moved(GLIDER, 30, 0))
    assert not fly_off(moved(block_far_ahead, 0, 99)) and not fly_off(GLIDER | block_far_ahead)


def on_the_plane(rle):
    return open_world(read_pattern(rle), field=PLANE)


@pytest.mark.parametrize("field", [DEFAULT_TORUS, PLANE], ids=str)
@pytest.mark.parametrize(
    ("rle", "ending"),
    [
        ("2o$o!", "generation 1, box 2x2, xs4_33"),
        ("3o!", "generation 0, heat 4, box 3x3, xp2_7"),
        ("10o!", "generation 2, heat 22.4, box 16x9, xp15_4r4z4r4"),
        ("bo2bo$o$o3bo$4o!", "generation 0, heat 11, box 5x4, xq4_6frc"),
        ("o!", "dies at generation 1"),
    ],
)
def test_identify_reports_heat_bounding_box_and_apgcode(rle, ending, field):
    fate = identify(open_world(read_pattern(rle), field=field))
    assert f"{fate}, {fate.figures()}".removesuffix(", ").endswith(ending)


@pytest.mark.parametrize("seed", range(5))
def test_difference_count_matches_set_symmetric_difference(seed):
    rng = random.Random(seed)
    cells = {(rng.randrange(-40, 0), rng.randrange(20)) for _ in range(300)}
    later, shift = step(cells, field=PLANE), (rng.randrange(3), rng.randrange(3))
    worlds = world_of(cells, field=PLANE), world_of(later, field=PLANE)
    assert differences(*worlds, shift) == len(moved(cells, *shift) ^ later)


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        ("gosper-gun", "gun, period 30"),
        ("puffers", "puffer, period 8, shift 4,0, c/2 orthogonal"),
        ("acorn", "settles at generation 5206"),
    ],
)
def test_identify_classifies_guns_puffers_and_methuselahs(run, seed, words):
    assert run("life", seed, "--field", "infinite", "--identify").out == words + "\n"


def test_reported_settling_generation_includes_generations_before_start():
    fate = identify(on_the_plane("b2o$2o$bo!"), 100)
    assert (fate.kind, fate.from_generation, fate.apgcode) == ("settles", 1203, None)


def test_switch_engine_is_identified_despite_emitted_gliders():
    fate = identify(on_the_plane("6bo$4bob2o$4bobo$4bo$2bo$obo!"))
    assert (fate.kind, fate.period, *map(abs, fate.shift)) == ("puffer", 288, 24, 24)


def test_diverging_puffers_are_not_classified_as_one_puffer():
    cells = on_the_plane("6bo$4bob2o$4bobo$4bo$2bo$obo!").cells()
    pair = cells | {(300 - x, y) for x, y in cells}
    assert growth_of(world_of(pair, field=PLANE)) is None


@pytest.mark.parametrize("age", [0, 1, 2])
def test_period_58_gun_in_non_totalistic_rule_is_identified_at_various_ages(age):
    half = {(0, 0), (1, 0), (2, 0), (4, -2), (4, 2)}
    cells = half | {(9 - x, y) for x, y in half}
    gun = world_of(cells, Rule.parse("B2-ak3ain/S1"), PLANE)
    assert str(identify(gun.after(age))) == "gun, period 58"


def test_puffer_flying_away_from_a_gun_is_not_one_puffer():
    gun = on_the_plane(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o!"
    )
    puffer = on_the_plane("6bo$4bob2o$4bobo$4bo$2bo$obo!")
    cells = gun.cells() | {(x - 200, y - 100) for x, y in puffer.cells()}
    assert growth_of(world_of(cells, field=PLANE)) is None
