"""The timeline bar of finite scenes, and looping."""

import re

import pytest

from termgrid import Mouse
from termgrid.player.timeline_bar import frame_at
from tests.support import Clock, Counter, player_of, press, screen, watch


def counting(length, size=(20, 12), clock=None, **settings):
    scene = Counter()
    scene.length = length
    player = player_of(scene, size, clock, **settings)
    player.display = player.display._replace(colorful=False)
    return press(player)


def test_timeline_bar_needs_finite_scene_and_enough_rows():
    assert screen(press(counting(99), "g50", "enter"))[-2] == "==========|---------"
    assert screen(counting(None))[-2] == screen(counting(99, (20, 8)))[-2] == ""


@pytest.mark.parametrize("length", [0, 1, 7, 19, 20, 21, 1000, 10**18])
def test_timeline_click_seeks_to_frame_at_column(length):
    player = counting(length)
    for column in range(20):
        head = screen(press(player, Mouse("press", column, 10)))[-2].index("|")
        assert player.frame == frame_at(column, 20, player.scene)
        assert head == column if length >= 19 else head >= column * bool(length)
    assert player.frame == length


def test_timeline_drag_captures_mouse_and_pauses():
    player = press(counting(99, paused=False), Mouse("press", 2, 10), Mouse("drag", 8, 3))
    assert (player.frame, player.paused) == (40, True)
    assert press(player, Mouse("press", 2, 3), Mouse("drag", 15, 10)).frame == 40


def test_timeline_marks_crossings_tree_hits_and_collision():
    assert screen(watch("sled", "example", "--slope", "3,1", size=(31, 12)))[-2].count("x") == 7
    player = watch("frogger", "rush-hour")
    assert screen(player)[-2].count("o") == player.scene.report().data["crossings"]
    squashed = watch("frogger", "five-lanes", "--moves", "^^^^^^^^")
    assert screen(squashed)[-2] == "|------o-X".ljust(80, "-")  # it spans the whole road


def test_large_forest_timeline_shows_graph_per_slope_instead_of_marks():
    bar = screen(watch("sled", "mountain", "--at", 400))[-2]
    assert "x" not in bar
    assert re.fullmatch(r"1_.*~2_.*3_.*4_.*5_.*", bar)


@pytest.mark.parametrize(
    ("settings", "frames"),
    [({}, [1, 2, 3, 0, 1, 2, 3]), ({"start": 1, "frames": 2}, [2, 1, 2, 1, 2, 1, 2])],
)
def test_looping_returns_to_start_frame(settings, frames):
    clock, seen = Clock(), []
    player = counting(3, clock=clock, paused=False, loops=True, **settings)
    for _ in frames:
        clock.now += player.wait_time()
        player.update()
        seen.append(press(player).frame)
    assert seen == frames and not player.finished


def test_shift_l_toggles_looping():
    player = counting(0, (60, 12), paused=False)
    assert player.wait_time() is None and "loop" in screen(press(player, "L"))[-1]
    assert player.wait_time() and press(player, "L").wait_time() is None
