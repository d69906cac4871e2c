"""Layers, colours, the inspector, search and the timeline, on user-supplied frames."""

import enum
import random

import numpy as np
import pytest

import termgrid
from termgrid import Color, Glyphs, Mouse
from termgrid.base import finish
from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import Conversion, FrameConverter
from termgrid.frames.feed import Feed
from termgrid.frames.scene import FramesScene
from termgrid.frames.search import Query
from termgrid.frames.ui.finder import Matches
from termgrid.graphics.color import color_code
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, REVERSE
from tests.support import player_of, press, screen, shown

WALLS = ["#####", "#...#", "#.#.#", "#####"]
LAYERS = {"walls": WALLS, "cost": {(1, 1): 0, (2, 1): 50, (3, 1): 99}, "path": [(1, 2), (1, 1)]}
Tile = enum.Enum("Tile", {"FLOOR": ".", "WALL": "#"})
Kind = enum.IntEnum("Kind", "SAND WATER")


def watching(frames, size=(60, 16), colors=None, limits=None, colorful=False, axes=None, key=None):
    feed = Feed(
        iter(frames), coloring=Coloring.of(colors, limits), conversion=Conversion.of(axes, key)
    )
    feed.drain()
    feed.start()
    finish(feed.fetch(len(frames)))
    player = player_of(FramesScene(feed, "frames"), size)
    player.display = player.display._replace(colorful=colorful)
    return press(player)


def click(player, x, y):
    return press(player, Mouse("press", x, y), Mouse("release", x, y))


def test_layers_are_composited_with_legend_and_toggle_keys():
    player = watching([LAYERS], (50, 13))
    assert screen(player)[:-2] == [
        "              |####################|",
        "              |####################|",
        "              |####**** 50  99 ####|",
        "              |####****        ####|",
        "              |####****####....####|",
        "              |####****####....####|",
        "              |####################|",
        "              |####################|",
        "              +--------------------+",
        "                 x across, y down",
        "   1 walls    2 cost 0 .:-=+*#%@ 99   3 path **",
    ]
    assert "**" not in "".join(screen(press(player, "3"))) and "3 path (hidden)" in shown(player)


def test_layers_print_with_last_on_top(capsys):
    termgrid.play([{**LAYERS, "me": (3, 2), "none": [], "not yet": None}])
    assert capsys.readouterr().out.split() == ["#####", "#*+@#", "#*#@#", "#####"]


def colors_in(player):
    styles = player.draw().styles[:-2]
    return {*np.unique(styles & COLOR_BITS), *np.unique(styles >> BACKGROUND_SHIFT & COLOR_BITS)}


@pytest.mark.parametrize(
    ("frame", "key"),
    [
        (["ab"], "a"),
        ([[0, 1]], 0),
        ([[5, 500]], 500),
        ({"path": {(0, 0)}}, "path"),
        ({"walls": ["#."]}, "walls"),
        ([[Tile.WALL, Tile.FLOOR]], Tile.WALL),
        ([[Kind.SAND, None]], Kind.SAND),
    ],
    ids=repr,
)
def test_colors_argument_sets_colour_of_value_or_layer(frame, key):
    wanted = color_code((1, 2, 3))
    assert wanted not in colors_in(watching([frame], colorful=True))
    assert wanted in colors_in(watching([frame], colors={key: "#010203"}, colorful=True))


def test_colour_ramp_excludes_background_and_respects_limits():
    frames = [[[-1, 20, 30]]]
    assert "20 .:-=+*#%@ 30" in shown(watching(frames, colors={-1: None}))
    assert "0 .:-=+*#%@ 100" in shown(watching(frames, limits=(0, 100)))
    for settings in {"colors": {1: "mauve"}}, {"colors": [Color.RED]}, {"limits": (3, 1)}:
        with pytest.raises(termgrid.InputError, match=next(iter(settings))):
            termgrid.play(frames, **settings)


def test_script_colors_and_limits_are_applied_or_ignored_if_invalid(run, file):
    script = "frames = [[[0.0, 1.0, 9.0]]]\nlimits = (0, 2)\ncolors = {9.0: None}\n"
    assert run("play", file(script, "sim.py")).out == ".+ \n"
    result = run("play", file(script + "colors = [3]", "sim.py"))
    assert (result.code, result.out) == (0, ".:@\n") and "left out its colors" in result.err


def test_numeric_values_are_drawn_when_they_fit():
    assert "1234" in shown(watching([[[1234, -7]]])).split("\n\n")[1]
    assert "0.25 " in shown(watching([[[0.25, 1.5]]]))
    assert "1234" not in "".join(screen(watching([[[1234, -7] * 10]]))[:-3])


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (["abc", "def", "ghi"], "row 1, column 1: 'e'"),
        (np.full((3, 3), 0.1 + 0.2), "row 1, column 1: 0.30000000000000004"),
        (np.full((3, 3), np.inf, np.longdouble), "row 1, column 1: inf"),
        (np.full((3, 3, 3), 9, np.uint8), "row 1, column 1: (9, 9, 9)"),
        ({(-5, 10), (-3, 12)}, "(-4, 11): False"),
        ({0j: 1, 1 + 1j: 0, 2 + 2j: 10**15}, "1+1j: 0"),
        ({(0, 0): 1, (2, 2): 0}, "(1, 1): nothing"),
        ([[Kind.WATER] * 3] * 3, "row 1, column 1: Kind.WATER"),
        ([[None, (1, 2, 3), None]] * 3, "row 1, column 1: (1, 2, 3)"),
        ([[None, 1, 1]] * 3, "row 1, column 1: 1"),
        ({"w": ["..."] * 3, "d": {(1, 1): 7}}, "row 1, column 1 or (1, 1): w '.', d 7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_inspector_shows_original_coordinates_and_exact_value(frame, words):
    assert screen(press(watching([frame]), "i"))[-3] == words


def test_inspector_cursor_moves_by_click_or_arrows_and_stays_in_view():
    grid = np.zeros((200, 300), int)
    player = watching([["abc", "def"]])
    (y, row), *_ = ((y, row) for y, row in enumerate(screen(player)) if "def" in row)
    assert "row 1, column 2: 'f'" in shown(click(player, row.index("f"), y))
    assert "row 0, column 1: 'b'" in shown(press(player, "up", "up", "h"))
    assert "row" not in shown(press(player, "escape"))
    player = press(watching([grid]), "i", "l" * 70)
    assert (
        "row 100, column 220: 0" in shown(player)
        and (player.draw().styles[:-3] == REVERSE.code).any()
    )


def test_bracket_keys_jump_to_frame_where_inspected_cell_changes():
    player = press(watching([[[value]] for value in (1, 1, 2, 2, 2, 3, 3)]), "i")
    assert [press(player, key).frame for key in "]]].[[["] == [2, 5, 5, 6, 5, 2, 2]
    assert "does not change before" in shown(player)


@pytest.mark.parametrize("seed", range(20))
def test_searching_frame_for_multi_row_shape_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices(".#", k=9)) for _ in range(7)]
    shape = ["".join(rng.choices(".#", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 3))]
    width = max(map(len, shape))
    is_there = any(
        all(rows[y + n][x:].startswith(part) for n, part in enumerate(shape))
        for y in range(8 - len(shape))
        for x in range(10 - width)
    )
    numbers = [[7 * (char == "#") for char in row] for row in rows]
    for frame in rows, [row + "é" for row in rows], numbers, np.array(numbers) > 0:
        converted = FrameConverter(Coloring()).frame(frame)
        is_ragged_at_the_edge = frame[0][-1] == "é" and len(set(map(len, shape))) > 1
        assert is_ragged_at_the_edge or Query("\\n".join(shape)).is_in(converted) == is_there


def test_bracket_keys_skip_changes_in_hidden_layer(file):
    frames = [{"cost": [[n // 6]], "path": [[n % 2 == 0]]} for n in range(9)]
    player = press(watching(frames), "i")
    assert press(player, "]").frame == 1 and press(player, "2]").frame == 6


def test_slash_searches_captions_and_marks_matches_on_timeline():
    frames = [(["..."], "Bump" if n % 4 == 3 else "step") for n in range(10)]
    player = press(watching(frames, (28, 12)), "/bump", "enter")
    assert screen(player)[-2] == "=========|-----------*------"
    assert [press(player, key).frame for key in "nnNN"] == [7, 3, 7, 3]
    assert "no frame has 'x'" in shown(press(player, "/x", "enter"))


def test_find_option_starts_at_first_matching_frame(run, file):
    script = file("def frames():\n  for n in range(10**9): yield [[n, 0], [0, 3]]", "sim.py")
    assert run("play", script, "--find", "700").out.split() == ["700", "0", "0", "3"]
    printed = file("..\n..\n\n#.\n.#\n\n##\n..\n")
    assert run("play", printed, "--find", "#.\\n.#", "--json").json["frame"] == 1
    cleared = file("".join(f"\x1b[2JStep {n}\n..#\n#..\n" for n in range(4)), "cleared.txt")
    assert run("play", cleared, "--find", "step 3", "--json").json["frame"] == 3
    assert "none of" in run("play", file("frames = [[[None, 5]]]", "a.py"), "--find", 0).refusal
    assert "none of the 3 frames has 'x'" in run("play", printed, "--find", "x").refusal


def test_o_key_jumps_to_only_structured_frame_among_random_frames():
    frames = list(np.random.default_rng(1).random((600, 20, 20)) < 0.2)
    frames[432] = np.indices((20, 20))[0] < 4
    player = watching(frames)
    assert screen(player)[-2].index("^") == 43 and screen(player)[-2].count("^") == 1
    assert press(player, "o").frame == 432 and press(player, "o").frame != 432


def test_follow_key_keeps_changing_cell_in_view():
    frames = [{"walls": np.ones((90, 200), bool), "me": (n * 10, 80)} for n in range(19)]
    player = press(watching(frames), "zzzzzzF", "g15", "enter")
    assert "o" in "".join(screen(player)[:-3])


@pytest.mark.parametrize("glyphs", [Glyphs.ASCII, Glyphs.BLOCKS])
def test_path_layer_colours_background_of_numeric_cells(glyphs):
    frame = {"cost": [[10, 50, 99]], "path": [(1, 0)]}
    player = watching([frame], colors={"path": "#010203"}, colorful=True)
    player.chosen_glyphs = glyphs
    canvas = player.draw()
    y = next(y for y, line in enumerate(canvas.lines()) if "50" in line)
    style = canvas.styles[y, canvas.lines()[y].index("50")]
    assert style >> BACKGROUND_SHIFT & COLOR_BITS == color_code((1, 2, 3))


def test_search_returns_first_match_before_scanning_remaining_frames():
    feed = Feed(iter([("a", "hit" if n in (1, 6, 8) else "") for n in range(10)]))
    finish(feed.fetch(10))
    matches = Matches(feed, Query("hit"))
    assert finish(matches.first_from(4)) == 6 and matches.numbers == [6]
    finish(matches.scan())
    assert matches.numbers == [1, 6, 8]


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", "0 to 5"), ("2-", "2 to 5"), ("3", "3 to 3"), ("1..99", "1 to 5"), ("4-2", "within 0-5")],
)
def test_save_prompt_parses_frame_range_formats(tmp_path, monkeypatch, typed, words):
    monkeypatch.chdir(tmp_path)
    player = press(watching(list("abcdef")), "s", *(["ctrl-u", typed] if typed else []), "enter")
    assert f" {words}" in shown(player if "within" in words else press(player, "enter"))
    assert (tmp_path / "frames.gif").exists() != ("within" in words) and player.frame == 0
