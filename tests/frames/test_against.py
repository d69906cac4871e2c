"""Comparing two runs with `play --against`."""

import json
import random

import numpy as np
import pytest

import termgrid
from tests.support import press, screen, watch

GOOD = "#..\n...\n\n.#.\n...\n\n..#\n...\n"
BAD = "#..\n...\n\n.#.\n..#\n\n..#\n...\n"
SCRIPT = "frames = [[[x == n for x in range(3)], [False] * 3] for n in range(3)]"


def difference(run, first, second, *options):
    result = run("play", first, "--against", second, "--json", *options)
    found = json.loads(result.out)["difference"]
    assert result.code == (found is not None)
    return found


def test_against_option_reports_first_differing_frame_and_cell(run, file):
    good = file(GOOD, "good.txt")
    bad = file(BAD, "bad.txt")
    assert difference(run, good, good) is None
    assert difference(run, bad, good) == {"frame": 1, "cells": [[1, 2]]}
    assert difference(run, bad, good, "--frames", "1") is None
    assert "row 1, column 2: '#' in " in run("play", bad, "--against", good).out


def test_shorter_run_differs_at_its_first_missing_frame(run, file):
    longer = file(GOOD + "\n#..\n...\n", "longer.txt")
    assert difference(run, file(GOOD, "good.txt"), longer) == {"frame": 3, "cells": []}


def test_script_is_compared_with_text_by_what_it_prints(run, file):
    script = file(SCRIPT, "mine.py")
    assert difference(run, script, file(GOOD, "good.txt")) is None
    assert difference(run, script, file(BAD, "bad.txt"))["frame"] == 1


def test_empty_input_is_an_error_and_not_agreement(run, file):
    empty = file("", "empty.txt")
    assert run("play", empty, "--against", empty).code == 2


@pytest.mark.parametrize("seed", range(10))
def test_play_against_another_run_reports_single_slightly_changed_float(seed, capsys):
    frames = np.random.default_rng(seed).random((5, 4, 6))
    frames[:, 0, 0] = np.nan
    other = frames.copy()
    chance = random.Random(seed)
    number, row, column = chance.randrange(5), chance.randrange(1, 4), chance.randrange(6)
    other[number, row, column] += 1e-12
    termgrid.play(frames, against=other)
    summary, cell = capsys.readouterr().out.splitlines()
    assert summary == f"frame {number} differs: 1 cell"
    assert cell.startswith(f"row {row}, column {column}: ")


def test_blank_grids_of_different_sizes_differ(capsys):
    termgrid.play([np.zeros((2, 2), bool)], against=[np.zeros((2, 3), bool)])
    assert capsys.readouterr().out.startswith("frame 0 differs: 2 cells")


def test_player_highlights_differing_cell_in_both_compared_runs(file):
    player = watch("play", file(BAD, "a"), "--against", file(GOOD, "b"), size=(60, 10))
    lines = screen(press(player, "w"))
    row = next(y for y, line in enumerate(lines) if "|..#| |...|" in line)
    styles = player.draw().styles[row]
    left = lines[row].index("#")
    assert player.frame == 1 and styles[left] == styles[left + 6] != styles[left + 5]
    assert "equal" in screen(press(player, "."))[-1]


def test_quitting_player_exits_1_when_compared_runs_differ(terminal, file):
    app = terminal("play", file(BAD, "a"), "--against", file(GOOD, "b"))
    app.see("frame 1 .*paused").send("q")
    assert app.exit_code() == 1 and app.is_restored()


@pytest.mark.parametrize(
    ("first", "second"),
    [(set(), {(1, 1)}), ({"a": [[0.1, 0.5]]}, {"b": [[0.1, 5.0]]})],
)
def test_changed_cell_is_found_when_one_run_has_empty_set_or_renamed_layer(first, second, capsys):
    termgrid.play([first], against=[second])
    assert capsys.readouterr().out.startswith("frame 0 differs: 1 cell\n")


def test_comparing_float_frames_with_different_layers_raises_input_error():
    with pytest.raises(termgrid.InputError, match="different layers"):
        termgrid.play([{"a": [[0.1]], "b": [[0.2]]}], against=[[[0.3]]])


def test_runs_differing_only_in_y_axis_direction_compare_equal(run, file):
    source = "frames = [[[1, 2], [3, 4]]]"
    flipped = file(f"{source}\naxes = 'x,-y'", "flipped.py")
    assert difference(run, flipped, file(source, "plain.py")) is None


def test_longer_word_in_table_is_reported_as_one_differing_cell(capsys):
    termgrid.play([[["north", "up"], ["up", "up"]]], against=[[["up", "up"], ["up", "up"]]])
    assert capsys.readouterr().out.splitlines() == [
        "frame 0 differs: 1 cell",
        "row 0, column 0: 'north' in frames, 'up' in against",
    ]


def test_table_of_words_can_be_compared_with_wider_printed_text(run, file):
    script = file("frames = [[['up', 'up'], ['up', 'up']]]", "mine.py")
    assert difference(run, script, file("####..\n####..\n", "good.txt"))["frame"] == 0
