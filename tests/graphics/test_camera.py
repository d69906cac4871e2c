"""The pan and zoom camera that a scene gets by drawing with `draw_grid`."""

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


def test_large_grid_is_scaled_to_fit_and_status_shows_scale():
    player = maze()
    first, last = screen(player), screen(press(player, "g140", "enter"))
    assert first[1].strip().startswith("|@") and last[21].endswith("@|")
    assert "a dot is 3.5 cells wide" in first[-1]
    assert len(set("".join(first[2:21])) - set(" |")) >= 3  # shades, not a solid block


def test_zooming_in_shows_individual_cells_and_viewport_position():
    lines = screen(press(maze(), "zzz", "h", "k", "shift-up"))
    assert "80x21 of 141x141 from 20,54" in lines[-1]
    assert lines[1:22] == [row.rstrip() for row in rows_of(Maze.walls[54:75, 20:100])]


def test_arrows_step_frames_until_camera_moves_then_pan():
    player = maze()
    assert press(player, "right").frame == 1
    before = shown(press(player, "zz"))
    assert shown(press(player, "right")) != before and player.frame == 1
    assert press(player, "0", "right").frame == 2


def test_follow_key_keeps_moving_maze_marker_in_zoomed_view():
    player = press(maze(), "zzzz", "F")
    assert all("@@" in shown(press(player, f"g{frame}", "enter")) for frame in (0, 70, 140))


def test_mouse_drag_pans_zoomed_view():
    player = press(maze(), "zzz", Mouse("press", 9, 9), Mouse("drag", 4, 7))
    assert "from 35,62" in screen(player)[-1]
    assert press(maze(mouse=False), "z").pointer is Pointer.OFF


def test_help_lists_camera_keys_only_for_scenes_with_grid():
    assert "zoom" in shown(press(maze(), "?"))
    assert "zoom" not in shown(press(player_of(Counter()), "z?"))


def test_camera_controls_larger_of_two_grids():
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
def test_changing_one_cell_value_changes_picture_at_any_scale(glyphs):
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


def test_print_outputs_full_grid_unless_size_is_given(plugin, spawn):
    plugin("maze", "from tests.graphics.test_camera import Maze as Plugin")
    lines = spawn("maze", "--print").out.splitlines()
    assert [line[1:-1].replace("@", "#") for line in lines[2:-1]] == rows_of(Maze.walls[1:])
    assert len(lines) == 143 and lines[1].startswith("|@")
    small = spawn("maze", "--print", "--size", "40x20")
    assert len(small.out.splitlines()) == 20 and "a dot is 4 cells wide" in small.err


def test_camera_handles_window_smaller_than_one_cell():
    player = press(maze(), "z" * 14, "j" * 200, "l" * 200)
    for size in (80, 4), (3, 24), (1, 2):
        player.display = Display(*size)
        assert len(screen(press(player, "jl"))) == size[1]


def test_arrows_step_frames_again_after_zooming_back_out():
    assert press(maze(), "zx", "right").frame == 1
