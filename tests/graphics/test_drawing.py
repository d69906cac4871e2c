import numpy as np
import pytest

from termgrid import Canvas, Color, Glyphs, Ink, Style, draw_grid
from termgrid.base.text import clipped
from termgrid.graphics.widgets import sparkline
from tests.support import picture

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def grid(width, height, glyphs=Glyphs.ASCII, cells=GLIDER):
    canvas = Canvas(width, height, glyphs)
    draw_grid(canvas, cells)
    return canvas.lines()


def test_text_is_clipped_to_its_region():
    canvas = Canvas(6, 2)
    canvas.region(1, 1, 3, 5).text(-1, 0, "abcdef")
    canvas.text(0, 2, "below")
    assert canvas.lines() == ["", " bcd"]


def test_wide_characters_take_two_columns_and_controls_are_replaced():
    canvas = Canvas(14, 1)
    assert canvas.text(0, 0, "e\u0301\x1b\x9b\t漢\u202e🚗\ufe0f\udc80|") == 11
    canvas.text(13, 0, "|")
    assert canvas.lines() == ["é???漢?🚗?|  |"]


def test_partly_covered_wide_character_becomes_space():
    canvas = Canvas(7, 2)
    canvas.text(-1, 0, "漢字漢字漢")
    canvas.text(3, 0, "x")
    canvas.region(0, 1, 3, 1).text(0, 0, "漢字")
    assert canvas.lines() == [" 字x 字", "漢"]


def test_wide_text_is_centred_wrapped_and_clipped_by_display_width():
    canvas = Canvas(8, 3)
    canvas.centered(0, "漢字")
    canvas.paragraph(1, "漢字漢 字漢")
    assert canvas.lines() == ["  漢字", " 漢字漢", "  字漢"]
    assert [clipped("漢字漢字", width) for width in (8, 7, 2)] == ["漢字漢字", "漢字..", ".."]


def test_short_canvas_packs_several_rows_per_character():
    assert grid(3, 2) == [' "o', '"""']
    assert grid(3, 2, Glyphs.BLOCKS) == [" ▀▄", "▀▀▀"]
    assert grid(2, 1, Glyphs.BRAILLE) == ["⠬⠆"]


def test_grid_gains_double_width_cells_and_border_when_canvas_has_room():
    assert grid(3, 3) == [" O", "  O", "OOO"]
    assert grid(8, 5) == picture("""
        +------+
        |  []  |
        |    []|
        |[][][]|
        +------+
    """)


@pytest.mark.parametrize(("colorful", "char"), [(True, "▀"), (False, "█")])
def test_two_cells_sharing_one_character_both_stay_visible_without_colour(colorful, char):
    canvas = Canvas(1, 1, Glyphs.BLOCKS, colorful)
    draw_grid(canvas, [[1], [2]], [Ink(Style(Color.RED)), Ink(Style(Color.BLUE))])
    assert canvas.lines() == [char]
    assert (canvas.styles[0, 0] == Style(Color.RED, Color.BLUE).code) == colorful


def test_sparkline_maps_values_to_rising_characters():
    assert sparkline([0, 10, 20, 30, 40], 10, Glyphs.ASCII) == "__..--~~^^"


def test_style_accepts_numpy_integers_and_rejects_invalid_colours():
    assert Style(np.int64(2), np.array([1, 2, 3], np.uint8)) == Style(Color.GREEN, (1, 2, 3))
    for wrong in ("red", (256, 0, 0), (-1, 0, 0), (0.5, 0.5, 0.5), (1, 2), 99, None):
        with pytest.raises(ValueError, match="from 0 to 255"):
            Style(wrong)
