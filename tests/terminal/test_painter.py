import random

import numpy as np
import pytest

from termgrid import Canvas, Color, Style
from termgrid.graphics.color import TRUE_COLORS
from termgrid.graphics.style import BACKGROUND_BITS, FLAG_CODES, INKS_A_SPACE
from termgrid.terminal.painter import Painter
from termgrid.vt.emulator import Emulator
from tests.pty_app import lines_of

ORANGE = (250, 130, 10)


def scribble(canvas, rng):
    for _ in range(rng.randrange(6)):
        colors = rng.choice([*Color, ORANGE]), rng.choice([Color.DEFAULT] * 5 + [Color.RED, ORANGE])
        style = Style(*colors, bold=rng.random() < 0.3, reverse=rng.random() < 0.3)
        text = "".join(rng.choices("ab  █", k=rng.randrange(1, 7)))
        canvas.text(rng.randrange(-2, canvas.width), rng.randrange(canvas.height), text, style)
        canvas.styles[rng.randrange(canvas.height), ::3] ^= rng.choice(list(FLAG_CODES))


def looks(emulator):
    """Return each cell's visible style. A blank cell has no visible foreground."""
    screen = emulator.screen()
    is_blank = (screen.chars <= ord(" ")) & (screen.styles & INKS_A_SPACE == 0)
    seen = np.where(is_blank, screen.styles & BACKGROUND_BITS, screen.styles)
    return {tuple(place): seen[tuple(place)] for place in np.argwhere(seen).tolist()}


@pytest.mark.parametrize("colors", [0, 8, 16, 256, TRUE_COLORS])
@pytest.mark.parametrize("size", [(1, 1), (7, 3), (24, 12)])
@pytest.mark.parametrize("bulk_from", [4, 10**6])
def test_incremental_paints_match_full_repaint(colors, size, bulk_from, monkeypatch):
    rng, canvas, painter = random.Random(1), Canvas(*size), Painter(colors)
    screen = Emulator(size)
    for _ in range(60):
        scribble(canvas, rng)
        monkeypatch.setattr("termgrid.terminal.painter._BULK_THRESHOLD", bulk_from)
        screen.write(painter.paint(canvas))
        monkeypatch.undo()
        fresh = Emulator(size)
        fresh.write(Painter(colors).paint(canvas))
        assert lines_of(screen) == canvas.lines()
        assert looks(screen) == looks(fresh)


def changes(*writes, colors=256):
    canvas, painter = Canvas(40, 12), Painter(colors)
    painter.paint(canvas)
    for write in writes:
        canvas.text(*write)
    return painter.paint(canvas)


def test_unchanged_canvas_sends_nothing():
    assert changes() == changes((3, 3, "  ", Style(Color.RED))) == ""


def test_short_gaps_are_reprinted_and_long_gaps_use_cursor_moves():
    assert changes((0, 0, "a"), (3, 0, "b"), (20, 0, "c"), (20, 1, "d")) == "a  b\x1b[16Cc\x1b[B\bd"


def test_cursor_move_after_last_column_is_absolute():
    assert changes((39, 0, "a"), (39, 1, "b")) == "\x1b[39Ca\x1b[2;40Hb"


@pytest.mark.parametrize(
    ("colors", "sent"), [(256, "\x1b[1;38;5;196ma"), (8, "\x1b[1;31ma"), (0, "\x1b[1ma")]
)
def test_colour_codes_match_terminal_colour_depth(colors, sent):
    assert changes((0, 0, "a", Style(Color.RED, bold=True)), colors=colors) == sent


@pytest.mark.parametrize(
    ("colors", "codes"),
    [
        (TRUE_COLORS, "38;2;250;130;10;48;2;20;20;90"),
        (256, "38;5;208;48;5;17"),
        (16, "91;44"),
        (8, "31;44"),
    ],
)
def test_rgb_is_quantized_to_terminal_palette(colors, codes):
    assert changes((0, 0, "a", Style(ORANGE, (20, 20, 90))), colors=colors) == f"\x1b[{codes}ma"
    assert changes((0, 0, "a ", Style(ORANGE, ORANGE)), colors=0) == "a"


def test_text_stays_visible_when_quantized_to_background_colour():
    assert changes((0, 0, "a", Style((255, 0, 0), (90, 0, 0))), colors=8) == "\x1b[30;41ma"
    assert changes((0, 0, "a", Style((10, 10, 10))), colors=8) == "\x1b[2ma"


def test_wide_character_is_sent_once_and_fully_erased_when_overwritten():
    canvas, painter = Canvas(6, 1), Painter(256)
    canvas.text(0, 0, "漢字!")
    assert painter.paint(canvas).endswith("漢\x1b[1;3H字\x1b[1;5H!")
    canvas.text(1, 0, "a")
    assert painter.paint(canvas) == "\x1b[1H a"


@pytest.mark.parametrize(
    ("style", "codes"),
    [
        (Style(Color.BLUE), "1;34"),
        (Style(Color.AMBER), "31"),
        (Style(Color.GREEN, bold=True), "32"),
    ],
)
def test_eight_colour_mode_uses_colours_legible_on_black_and_white(style, codes):
    assert changes((0, 0, "a", style), colors=8) == f"\x1b[{codes}ma"
