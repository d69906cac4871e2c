"""Each bundled pattern does on its field what its description says."""

import re

import pytest

from termgrid.base import Box, finish
from termgrid.life import open_world, read_pattern
from termgrid.life.run import Run
from termgrid.life.seeds import seed_samples
from tests.life.reference import GLIDER, at_origin, cells_of, moved, toggled

SEEDS = {sample.name: sample for sample in seed_samples()}
EATER = cells_of("OO\nO.O\n..O\n..OO")


def seed(name):
    return open_world(read_pattern(SEEDS[name].path.read_bytes()))


def cycle(name):
    run = Run(seed(name))
    finish(run.go(10**9))
    return run.cycle


@pytest.mark.parametrize("name", SEEDS)
def test_each_seed_has_title_description_and_author(name):
    text = SEEDS[name].path.read_text()
    pattern = read_pattern(text)
    assert pattern.name and pattern.description == SEEDS[name].description and not pattern.notes
    assert re.search(r"(?m)^(!Author:|#O) \w", text)


@pytest.mark.parametrize(
    ("name", "start", "period"),
    [
        ("glider", 0, 1600),
        ("still-lifes", 0, 1),
        ("oscillators", 0, 30),
        ("spaceships", 0, 160),
        ("reflectors", 0, 60),
        ("methuselahs", 2084, 2),
    ],
)
def test_seeds_have_expected_cycle_start_and_period(name, start, period):
    assert cycle(name) == (start, period)


def test_glider_seed_contains_glider():
    assert at_origin(seed("glider").cells()) == GLIDER


def test_spaceships_seed_moves_both_ways_at_c_over_2():
    start, later = seed("spaceships").cells(), seed("spaceships").after(4).cells()
    middle_lane = {(x, y) for x, y in start if -5 < y < 2}
    assert later == moved(middle_lane, -2, 0) | moved(start - middle_lane, 2, 0)


def test_guns_seed_has_period_30_and_self_destructs_without_eater():
    gun = seed("guns")
    assert cycle("guns").period == 30
    bare = toggled(gun, [cell for cell in gun.cells() if cell[1] > 2])
    assert [bare.after(30 * n).population for n in range(4)] == [36, 41, 46, 51]
    assert not bare.cells() <= bare.after(3000).cells()


def test_puffer_seed_lays_blinker_every_8_generations():
    puffer = seed("puffers")
    assert [puffer.after(n).population for n in range(80, 145, 8)] == list(range(67, 92, 3))
    trail = {(x, y) for x, y in puffer.after(120).cells() if x < 20}
    assert at_origin(trail) == {(x, 0) for x in range(55) if x % 4 != 3}


def test_eaters_seed_absorbs_nine_gliders_intact():
    start, end = seed("eaters").cells(), seed("eaters").after(100)
    assert end.after(1) == end and end.cells() < start
    assert (len(start), end.population) == (9 * len(GLIDER) + 3 * len(EATER), 3 * len(EATER))


def test_reflectors_seed_returns_gliders_every_60_generations():
    start = seed("reflectors")
    assert start.after(30) != start == start.after(60)
    assert len(start.cells() - start.after(15).cells()) == 2 * len(GLIDER)


def test_acorn_seed_settles_at_633_cells():
    acorn = seed("acorn")
    assert [acorn.after(n).population for n in (5205, 5206, 10**6)] == [635, 633, 633]


def test_gosper_gun_adds_glider_every_30_generations():
    assert seed("gosper-gun").after(30 * 10**6).population == 36 + 5 * 10**6


def test_breeder_grows_quadratically():
    half = seed("breeder").after(8000)
    assert 3.6 < half.after(8000).population / half.population < 4.1


def test_wireworld_gate_passes_only_non_coincident_pulses():
    gate, output = seed("wireworld"), Box(28, 0, 1, 1)
    pulses = [n for n in range(60, 200) if gate.after(n).window(output)[0, 0] == 1]
    # The clocks have periods 12 and 18: five pulses in 36 generations, of which two coincide.
    assert pulses == [n for n in range(60, 200) if n % 36 in (1, 16, 28)]


def test_brians_brain_seed_stays_active():
    populations = [seed("brians-brain").after(n).population for n in (0, 100, 300, 600)]
    assert min(populations[1:]) > 2 * populations[0]


@pytest.mark.parametrize(
    "name",
    ["guns", "eaters", "oscillators", "reflectors", "spaceships", "still-lifes", "wireworld"],
)
def test_bundled_pattern_stays_clear_of_top_and_bottom_rows_of_default_field(name):
    rows = {y + 12 for generation in range(160) for _, y in seed(name).after(generation).cells()}
    assert rows <= set(range(2, 23))
