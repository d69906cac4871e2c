import random

import pytest

from termgrid.base import finish
from termgrid.life.run import Run, worlds_to_keep
from tests.life.reference import DEFAULT_TORUS, GLIDER, moved, random_cells, step, world_of
from tests.support import press, screen, watch


@pytest.mark.parametrize("seed", range(5))
def test_random_boards_match_reference(seed):
    cells = random_cells(random.Random(seed), DEFAULT_TORUS)
    world = world_of(cells)
    for _ in range(8):
        cells, world = step(cells), world.after(1)
        assert world.cells() == cells


def test_block_split_over_four_corners_is_stable():
    corners = {(-40, -12), (39, -12), (-40, 12), (39, 12)}
    assert world_of(corners).after(1).cells() == corners


def test_blinkers_oscillate_across_edges():
    assert world_of({(39, 0), (-40, 0), (-39, 0)}).after(1).cells() == {
        (-40, y) for y in (-1, 0, 1)
    }
    assert world_of({(x, 12) for x in (0, 1, 2)}).after(1).cells() == {(1, 11), (1, 12), (1, -12)}


def test_trillion_generation_seek_uses_cycle():
    assert world_of(GLIDER).after(10**12 + 4).cells() == moved(GLIDER, 1, 1)


def test_seek_to_any_generation_works_with_bounded_checkpoints(monkeypatch):
    monkeypatch.setattr("termgrid.life.run._MAX_CHECKPOINTS", 16)
    rng = random.Random(3)
    worlds = [world_of(random_cells(rng, DEFAULT_TORUS))]
    for _ in range(4000):
        worlds.append(worlds[-1].leap(1)[0])
    run = Run(worlds[0])
    for generation in [*rng.sample(range(4001), 60), 4000, 3999, 3998, 0]:
        assert finish(run.go(generation)) == worlds[generation]
        assert len(run._checkpoints) <= worlds_to_keep(worlds[0]) == 16
    assert run.cycle


@pytest.mark.parametrize(
    ("drawing", "frames", "figures"),
    [
        ("OO", 0, "pop 2"),
        ("OO", 1, "pop 0 | died out"),
        ("OO\nO.", 1, "pop 4"),
        ("OO\nO.", 2, "pop 4 | frozen"),
        ("OOO", 1, "pop 3"),
        ("OOO", 2, "pop 3 | repeats every 2"),
        (".O.\n..O\nOOO", 1599, "pop 5"),
        (".O.\n..O\nOOO", 1600, "pop 5 | repeats every 1600"),
    ],
)
def test_status_line_reports_death_or_repetition_once_reached(file, drawing, frames, figures):
    player = press(watch("life", file(drawing), "--at", 5000), f"g{frames}", "enter")
    status = screen(player)[-1].partition("+/- speed")[0].removesuffix("v glyphs  ").strip()
    assert status.partition(" | input.")[0] == f"gen {frames} | 10 fps | paused | {figures}"


def test_newborn_cells_use_different_character():
    lines = screen(watch("life", "glider", "--at", 1, size=(80, 26)))
    assert [line[39:42] for line in lines[12:15]] == ["o O", " OO", " o "]
