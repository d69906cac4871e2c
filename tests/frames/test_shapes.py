"""What `show` accepts, what it refuses, and how `key=` and `axes=` change the picture."""

import re
from dataclasses import dataclass

import numpy as np
import pytest

from termgrid import InputError
from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import Conversion, FrameConverter
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import rows_of_layers
from tests.frames.test_debugging import click, watching
from tests.support import press, screen, shown

ROOM = ["......"] * 4


class Touchy:
    def __init__(self, alive=False):
        self.alive = alive

    def __eq__(self, other):
        raise AssertionError("compared")


@dataclass
class Piece:
    x: int
    y: int
    letter: str


def printed(value, axes=None, key=None):
    frame = FrameConverter(Coloring(), Conversion.of(axes, key)).frame(value)
    return rows_of_layers(pictures_of(frame, Coloring()))


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        ([3, 1, 2], ["312"]),
        (np.array([True, False]), ["#."]),
        (list("#.#"), ["#.#"]),
        ({"tape": [0, 1, 1], "head": (0, 0)}, ["o11"]),
        (np.ma.masked_equal([[10, 99], [99, 30]], 99), ["10  .", " . 30"]),
        ({(0, 0): 5, (2, 0): 70}, [" 5  . 70"]),
        ({"words": [["up", "down"], ["left", "up"]], "at": (1, 0)}, ["  upoooo", "left  up"]),
        ({"trees": [["🌲", "."], [".", "🌲"]], "at": (1, 0)}, ["🌲oo", " .🌲"]),
        ({"trees": "🌲🌲\n🌲🌲", "at": (1, 1)}, ["🌲🌲", "🌲oo"]),
    ],
)
def test_each_supported_frame_data_type_prints_as_expected_rows(value, rows):
    assert printed(value) == rows


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ({"room": ROOM, "rays": [(1, 1, 0), (2, 2, 3)]}, "p[:2]"),
        ({"room": ROOM, "rays": [[1, 1, 0, 1]]}, "p[:2]"),
        ([(1, 1, "north")], "p[:2]"),
        ({"room": ROOM, "queens": [1, 3, 0, 2]}, "divmod"),
        (np.zeros((2, 2, 4)), "key=max"),
        (np.full((2, 2, 3), -0.2), "key=max"),
        (np.full((2, 2, 3), 7.5), "key=max"),
        (np.full((2, 2, 3), 900), "key=max"),
        ({"(1, 2)": "##"}, "(3, 0)"),
        ({"a1": "K", "e4": "p"}, "(3, 0)"),
        ({(0, 0): {"up": 1.5}}, "max(cell.values())"),
        ([[Touchy()]], "one of alive"),
        ({"room": ROOM, "queue": [Touchy()]}, "a point is two whole numbers"),
    ],
)
def test_error_for_unsupported_frame_value_says_what_to_pass_instead(value, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        printed(value)


@pytest.mark.parametrize(
    ("value", "key", "rows"),
    [
        ([[Touchy(True), Touchy()], [None, Touchy(True)]], lambda c: c.alive, ["#.", ".#"]),
        ([Touchy(True), Touchy()], lambda c: c.alive, ["#."]),
        ({(0, 0): [1, 2], (1, 0): [3]}, len, ["21"]),
        (np.arange(8).reshape(1, 2, 4), max, ["37"]),
        ([Piece(0, 0, "K"), Piece(2, 0, "p")], lambda piece: piece.letter, ["K p"]),
        ("ab\nba", str.upper, ["AB", "BA"]),
        ({"cost": [[-1, -2]], "at": (0, 0)}, abs, ["o2"]),
        ({"cost": [[1, 2]], "cells": [[Touchy(True), Touchy()]]}, lambda c: c.alive, ["o2"]),
    ],
)
def test_key_function_chooses_value_printed_for_each_cell(value, key, rows):
    assert printed(value, key=key) == rows


def test_negative_y_in_axes_argument_draws_points_and_grid_upside_down():
    assert printed({(0, 0), (0, 1), (1, 1)}, "x,-y") == ["##", "#."]
    assert printed({"grid": ["ab", "cd"], "at": (1, 0)}, "x,-y") == ["cd", "ao"]
    with pytest.raises(InputError):
        printed({(0, 0)}, "-x,y")


@pytest.mark.parametrize(
    ("keys", "axes"), [("t", "row,col"), ("y", "x,-y"), ("ty", "-row,col"), ("tyyt", None)]
)
def test_flip_and_swap_keys_give_same_picture_as_equivalent_axes_argument(keys, axes):
    frames = [{"grid": ["...", "...", "..#"], "path": [(0, 1), (0, 2), (1, 0)]}]
    turned = screen(press(watching(frames, (90, 16)), keys))
    assert turned[:-1] == screen(watching(frames, (90, 16), axes=axes))[:-1]
    assert (f'axes="{axes}"' if axes else "1 frame") in turned[-1]


def test_search_matches_transposed_rows_after_t_key_transposes_grid():
    player = press(watching([["xx", "xx"], ["ab", "cd"]], (90, 9)), "t/ac", "enter")
    assert player.frame == 1 and "|ac|" in shown(player)
    assert "numpy.transpose(grid)" in screen(player)[-1]


def test_click_in_flipped_table_shows_original_row_column_and_value():
    player = watching([[["north", "east"], ["west", "south"]]], axes="-row,col")
    row = next(y for y, line in enumerate(screen(player)) if "east" in line)
    assert "row 0, column 1: 'east'" in shown(click(player, screen(player)[row].index("st"), row))


@pytest.mark.parametrize(
    ("frames", "legend"),
    [
        ([[[3, 40, 10**9, 10**9]]], "3 .:-=+*#%@ 40 outliers ignored"),
        ([[[0, 10**9]], [[0, 10**9, 7]]], "0 .:-=+*#%@ 7 outliers ignored"),
        ([[[-1e9, 0.5, 2.0, 1e4, 1.0]]], "0.5 .:-=+*#%@ 2 outliers ignored"),
        ([[[0, 1000]], [[0, 1, 2]]], "0 .:-=+*#%@ 1000"),
        ([[[0, 1, 100, 1000]]], "0 .:-=+*#%@ 1000"),
    ],
)
def test_colour_scale_range_excludes_only_extreme_outliers(frames, legend):
    assert legend in map(str.strip, screen(press(watching(frames), ".")))


def test_large_text_is_cropped_around_the_latest_change():
    blank = ["ab" * 50] * 50
    changed = [*blank[:47], "ab" * 48 + "HERE", *blank[48:]]
    player = watching([blank, changed, changed], (60, 20))
    assert "abababab" in shown(player)
    assert "abHERE" in shown(press(player, ".")) and "abHERE" in shown(press(player, "."))
    assert "shrunk" in screen(press(player, "f"))[-1]


def test_note_about_guessed_axes_explains_how_to_make_y_point_up():
    assert '"x,-y" for y up' in FrameConverter(Coloring()).frame({0j: "s", 1j: "N"}).note


def test_dict_of_rows_is_rejected_with_advice_even_when_key_function_is_given():
    with pytest.raises(InputError, match="dict of rows"):
        printed({0: {0: Touchy()}, 1: {0: Touchy()}}, key=lambda cell: cell.alive)
