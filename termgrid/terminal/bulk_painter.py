"""Painting thousands of cells at once, in numpy. It sends more bytes, but is far quicker.

The output is built as a table of strings, most of them empty, with a row for each cell: a cursor
move, style flags, the text colour (ink), the background (paper), and the character.
"""

from functools import cache, lru_cache

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.color import INDEXED, TRUE, Codes
from termgrid.graphics.sgr import change_pen
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, FLAG_BITS, SHOWS_ON_A_SPACE
from termgrid.terminal.pens import ANY_INK

# The first column of each part of a row. A move takes two columns, and a colour three.
_MOVE = 0
_FLAGS = 2
_INK = 3
_PAPER = 6
_CHAR = 9
_COLUMNS = 10


def bulk_output(places: Codes, chars: Array, pens: Codes, width: int) -> tuple[str, int]:
    """Return the terminal output that draws many single-width characters, and the final style.

    `places` are ascending row-major indices on a screen `width` columns wide, `chars` are code
    points, and `pens` are style codes in the terminal's own colours.
    """
    pens = _with_inks_forward_filled(pens)
    texts = np.full((len(places), _COLUMNS), "", object)
    _add_moves(texts, places, width)
    flags = pens & FLAG_BITS
    is_reset = np.diff(flags, prepend=-1) != 0
    texts[is_reset, _FLAGS] = [_reset_to(each) for each in flags[is_reset].tolist()]
    for column, shift in (_INK, 0), (_PAPER, BACKGROUND_SHIFT):
        colors = (pens >> shift) & COLOR_BITS
        is_new = np.where(is_reset, colors != 0, np.diff(colors, prepend=0) != 0)
        texts[is_new, column : column + 3] = _color_texts(colors[is_new], shift)
    texts[:, _CHAR] = list(chars.astype("<u4").tobytes().decode("utf-32-le"))
    return "".join(texts.ravel().tolist()), int(pens[-1])


def _with_inks_forward_filled(pens: Codes) -> Codes:
    """Return the style codes, giving each space the text colour of the last non-space before it.

    A space does not show its text colour, so this saves escape sequences.
    """
    is_blank = (pens & ANY_INK) > 0
    last_inked = np.maximum.accumulate(np.where(is_blank, 0, np.arange(len(pens))))
    carried = pens[last_inked] & ~(SHOWS_ON_A_SPACE | ANY_INK)
    return np.asarray(np.where(is_blank, (pens & ~ANY_INK) | carried, pens), np.int64)


def _add_moves(texts: Array, places: Codes, width: int) -> None:
    """Write into the table `texts` the escape sequence that moves the cursor to each changed cell.

    `places` are row-major screen indices. A move is absolute on a new row, relative over a gap
    within a row, and left out between adjacent cells.
    """
    ys, xs = np.divmod(places, width)
    gaps = np.diff(places, prepend=0) - 1
    is_new_row = np.diff(ys, prepend=-1) > 0
    texts[is_new_row, _MOVE] = _numbered("\x1b[{};", int(ys[-1]) + 2)[ys[is_new_row] + 1]
    texts[is_new_row, _MOVE + 1] = _numbered("{}H", width + 1)[xs[is_new_row] + 1]
    skips = (gaps > 0) & ~is_new_row
    texts[skips, _MOVE] = _numbered("\x1b[{}C", width)[gaps[skips]]


def _color_texts(colors: Codes, shift: int) -> Array:
    """Return each colour's escape sequence, as three strings to be joined.

    The sequences set the background if `shift` is not 0, and otherwise the text colour.
    """
    is_true = colors >= TRUE
    red, green, blue = ((colors[is_true] >> bits) & 255 for bits in (16, 8, 0))
    texts = np.full((len(colors), 3), "", object)
    texts[is_true, 0] = _numbered("\x1b[48;2;{};" if shift else "\x1b[38;2;{};", 256)[red]
    texts[is_true, 1] = _numbered("{};", 256)[green]
    texts[is_true, 2] = _numbered("{}m", 256)[blue]
    others = colors[~is_true]
    texts[~is_true, 0] = _palette_texts(shift)[np.where(others > 0, others & 255, -1)]
    return texts


@lru_cache(maxsize=16)
def _numbered(template: str, count: int) -> Array:
    """Return a lookup table of `template`, formatted with each number below `count`."""
    return np.array([template.format(number) for number in range(count)], object)


@cache
def _palette_texts(shift: int) -> Array:
    """Return the escape sequences that select each of the 256 palette colours, then the default.

    They set the background if `shift` is not 0, and otherwise the text colour.
    """
    entries = [change_pen(0, (INDEXED | entry) << shift) for entry in range(256)]
    return np.array([*entries, "\x1b[49m" if shift else "\x1b[39m"], object)


@cache
def _reset_to(flags: int) -> str:
    return "\x1b[m" + (change_pen(0, flags) if flags else "")
