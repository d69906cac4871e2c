"""What a scene gets by drawing with `draw_grid`."""

import random

import numpy as np
import pytest

from termgrid import Canvas, Color, Glyphs, Ink, Mouse, Style, draw_grid
from termgrid.graphics.layout import REST, columns
from termgrid.player.settings import Display, Pointer
from tests.support import Counter, player_of, press, screen, shown

INKS = [Ink(narrow="#", wide="##"), Ink(Style(Color.RED), "@", "@@", "@")]


class Maze(Counter):
    """141x141, with a walker that goes down the diagonal from the top left corner."""

    walls = np.random.default_rng(1).random((141, 141)) < 0.4

    def draw(self, canvas):
        cells = self.walls.astype(int)
        cells[self.frame, self.frame] = 2
        draw_grid(canvas, cells, INKS)


def maze(**options):
    return player_of(Maze(length=140), (80, 25), **options)


def rows_of(walls):
    return ["".join(" #"[cell] for cell in row) for row in walls.tolist()]


def test_a_large_grid_is_seen_whole_and_says_so():
    player = maze()
    first, last = screen(player), screen(press(player, "g140", "enter"))
    assert first[1].strip().startswith("|@") and last[21].endswith("@|")
    assert "a dot is 3.5 cells wide" in first[-1]
    assert len(set("".join(first[2:21])) - set(" |")) >= 3  # shades, not a solid block


def test_zooming_in_shows_the_cells_themselves_and_where_they_are():
    lines = screen(press(maze(), "zzz", "h", "k", "shift-up"))
    assert "80x21 of 141x141 from 20,54" in lines[-1]
    assert lines[1:22] == [row.rstrip() for row in rows_of(Maze.walls[54:75, 20:100])]


def test_the_arrows_step_until_the_view_has_moved():
    player = maze()
    assert press(player, "right").frame == 1
    before = shown(press(player, "zz"))
    assert shown(press(player, "right")) != before and player.frame == 1
    assert press(player, "0", "right").frame == 2


def test_follow_keeps_the_last_ink_in_view():
    player = press(maze(), "zzzz", "F")
    assert all("@@" in shown(press(player, f"g{frame}", "enter")) for frame in (0, 70, 140))


def test_the_mouse_drags_once_the_view_has_moved():
    player = press(maze(), "zzz", Mouse("press", 9, 9), Mouse("drag", 4, 7))
    assert "from 35,62" in screen(player)[-1]
    assert press(maze(mouse=False), "z").pointer is Pointer.OFF


def test_help_offers_the_camera_only_where_there_is_a_grid():
    assert "zoom" in shown(press(maze(), "?"))
    assert "zoom" not in shown(press(player_of(Counter()), "z?"))


def test_of_two_grids_the_larger_gets_the_camera():
    class WithLegend(Maze):
        def draw(self, canvas):
            legend, rest = columns(canvas, 10, REST)
            draw_grid(legend, [[1, 2]], INKS)
            super().draw(rest)

    player = player_of(WithLegend(), (80, 24))
    before, after = screen(player), screen(press(player, "zzz"))
    assert [line[:10].rstrip() for line in before] == [line[:10].rstrip() for line in after]
    assert "70x21 of 141x141" in after[-1]


@pytest.mark.parametrize("glyphs", Glyphs)
def test_no_lone_cell_is_lost_at_any_size_and_its_kind_shows_without_colour(glyphs):
    rng = random.Random(1)
    for _ in range(60):
        cells = np.zeros((rng.randrange(1, 300), rng.randrange(1, 300)), int)
        place = tuple(rng.choice([0, side - 1, rng.randrange(side)]) for side in cells.shape)
        size, pictures = (rng.randrange(1, 90), rng.randrange(1, 30)), set()
        for cells[place] in (0, 1, 2):
            canvas = Canvas(*size, glyphs, colorful=False)
            draw_grid(canvas, cells, INKS)
            pictures.add(tuple(canvas.lines()))
        assert len(pictures) == 3


def test_print_gives_all_of_it_unless_a_size_is_chosen(plugin, spawn):
    plugin("maze", "from tests.graphics.test_camera import Maze as Plugin")
    lines = spawn("maze", "--print").out.splitlines()
    assert [line[1:-1].replace("@", "#") for line in lines[2:-1]] == rows_of(Maze.walls[1:])
    assert len(lines) == 143 and lines[1].startswith("|@")
    small = spawn("maze", "--print", "--size", "40x20")
    assert len(small.out.splitlines()) == 20 and "a dot is 4 cells wide" in small.err


def test_a_window_smaller_than_a_cell():
    player = press(maze(), "z" * 14, "j" * 200, "l" * 200)
    for size in (80, 4), (3, 24), (1, 2):
        player.display = Display(*size)
        assert len(screen(press(player, "jl"))) == size[1]


def test_zooming_back_out_gives_the_arrows_back():
    assert press(maze(), "zx", "right").frame == 1
