"""Turns canvases into the shortest escape sequences that it can cheaply find.

The sequences are written directly: blessed takes about 300 microseconds to format one move.
A place is a cell's index in reading order. A pen is a style as this terminal shows it.
"""

from array import array

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.canvas import FIRST_CLUSTER, SPACE, WIDE, Canvas, Chars, char_of
from termgrid.graphics.color import Codes
from termgrid.graphics.sgr import RESET, change_pen
from termgrid.graphics.style import INKS_A_SPACE, SHOWS_ON_A_SPACE
from termgrid.terminal.bulk_painter import bulk_output
from termgrid.terminal.pens import ANY_INK, pens_for

CLEAR = "\x1b[H\x1b[2J"

_MAX_REPRINT = 4  # a move to the right costs four bytes
_MIN_CHANGES_PER_PEN = 2
_BULK_THRESHOLD = 2500  # changed cells; more than this are painted in bulk
_FAST_BULK_THRESHOLD = 200  # the same limit when `prefers_speed` is set
_MAX_CACHED_PENS = 50_000
_UNKNOWN_PLACE = -1  # the cursor's place when terminals would disagree on it
_UNKNOWN_PEN = -1

CellChange = tuple[int, int, int]  # pen, place, character


class Painter:
    """Tracks the screen's contents, and generates output only for the cells that changed."""

    _chars: Chars
    _styles: Codes

    def __init__(self, colors: int) -> None:
        """Create a painter for a terminal with `colors` colours: 0, 8, 16, 256 or `TRUE_COLORS`."""
        self.prefers_speed = False  # if true, send more bytes to save CPU time
        self._colors = colors
        self._pen_of: dict[int, int] = {}
        self.forget()

    def forget(self) -> None:
        """Discard the record of what is on screen, so that the next paint clears and redraws it."""
        self._start_blank(0, 0)

    def invalidate(self, cells: Array) -> None:
        """Mark the cells of a mask as dirty, because an image has overwritten them."""
        self._cursor = _UNKNOWN_PLACE
        if cells.shape == self._chars.shape:
            self._chars[cells] = 0
            np.asarray(self._shown_pens)[cells.ravel()] = _UNKNOWN_PEN

    def paint(self, canvas: Canvas) -> str:
        """Return the output that turns the previous canvas into this one."""
        chars = canvas.whole_chars()
        styles = canvas.styles.copy()
        output = []
        if chars.shape != self._chars.shape:
            output.append(RESET + CLEAR)
            self._start_blank(canvas.width, canvas.height)
        (places,) = ((chars != self._chars) | (styles != self._styles)).ravel().nonzero()
        self._chars = chars
        self._styles = styles
        is_many = len(places) > (_FAST_BULK_THRESHOLD if self.prefers_speed else _BULK_THRESHOLD)
        if is_many and max(chars.max(), np.max(self._shown_chars)) < FIRST_CLUSTER:
            return "".join([*output, self._in_bulk(places)])
        pens = self._pens(styles.take(places).tolist())
        for change in self._changes(pens, places.tolist(), chars.take(places).tolist()):
            self._write(output, *change)
        return "".join(output)

    def _start_blank(self, width: int, height: int) -> None:
        self._width = width
        # The last canvas, and then what the screen shows for it, by place.
        self._chars = np.full((height, width), SPACE, np.uint32)
        self._styles = np.zeros((height, width), np.int64)
        self._shown_chars = array("q", [SPACE]) * (width * height)
        self._shown_pens = array("q", [ANY_INK]) * (width * height)
        self._cursor = 0
        self._pen = 0

    def _in_bulk(self, places: Codes) -> str:
        """Return the terminal output that redraws many changed cells, computed quickly with numpy.

        `places` are the cells' row-major indices on the screen.
        """
        chars = self._chars.take(places)
        pens = pens_for(self._styles.take(places), self._colors)
        is_blank = (chars == SPACE) & ((pens & INKS_A_SPACE) == 0)
        pens = np.where(is_blank, (pens & SHOWS_ON_A_SPACE) | ANY_INK, pens)
        shown_chars = np.asarray(self._shown_chars)
        shown_pens = np.asarray(self._shown_pens)
        differs = (chars != shown_chars[places]) | (pens != shown_pens[places])
        if not differs.any():
            return ""
        shown_chars[places] = chars
        shown_pens[places] = pens
        output, self._pen = bulk_output(places[differs], chars[differs], pens[differs], self._width)
        self._cursor = _UNKNOWN_PLACE
        return output

    def _pens(self, styles: list[int]) -> list[int]:
        """Convert style codes to the colours that this terminal supports, caching the results."""
        known = self._pen_of
        if len(known) > _MAX_CACHED_PENS:
            known.clear()
        if unknown := list(set(styles).difference(known)):
            pens = pens_for(np.array(unknown, np.int64), self._colors)
            known.update(zip(unknown, pens.tolist(), strict=True))
        return [known[style] for style in styles]

    def _changes(self, pens: list[int], places: list[int], chars: list[int]) -> list[CellChange]:
        """Return (style, screen index, character) for each given cell that differs from the screen.

        They are in writing order, grouped by style where that is safe and makes the output shorter.
        """
        shown_chars = self._shown_chars
        shown_pens = self._shown_pens
        changes = []
        # Terminals differ on what is left when the halves of a wide character go out of order.
        may_reorder = self._colors > 0
        for pen, place, char in zip(pens, places, chars, strict=True):
            if char == SPACE and not pen & INKS_A_SPACE:
                pen = (pen & SHOWS_ON_A_SPACE) | ANY_INK
            if char != shown_chars[place] or pen != shown_pens[place]:
                changes.append((pen, place, char))
                may_reorder &= (char | shown_chars[place]) < WIDE
        # A pen change costs more than a cursor move, so with few pens, group the cells by pen.
        is_few = len(set(pens)) * _MIN_CHANGES_PER_PEN <= len(changes)
        # Keep the first cell first: a cursor-home in mid-paint would look like a new frame.
        return [*changes[:1], *sorted(changes[1:])] if is_few and may_reorder else changes

    def _write(self, output: list[str], pen: int, place: int, char: int) -> None:
        """Append to `output` what draws `char` in the style `pen` at the screen index `place`.

        A cursor move and a change of style come first, if they are needed.
        """
        self._shown_chars[place] = char
        self._shown_pens[place] = pen
        if char == WIDE:  # the right half of a wide character, already written
            return
        if place != self._cursor:
            output.append(self._move_to(place))
        if not self._can_write(pen):
            # For a blank, keep the current text colour, which the next character may need.
            wanted = pen & ~ANY_INK
            if pen & ANY_INK and not self._pen & INKS_A_SPACE:
                wanted |= self._pen & ~SHOWS_ON_A_SPACE
            output.append(change_pen(self._pen, wanted))
            self._pen = wanted
        output.append(chr(char) if char < FIRST_CLUSTER else char_of(char))
        # Terminals disagree on the last column, and on the width of some wide characters.
        is_known = char < FIRST_CLUSTER and (place + 1) % self._width
        self._cursor = place + 1 if is_known else _UNKNOWN_PLACE

    def _can_write(self, pen: int) -> bool:
        """Return whether a cell in the style `pen` can be written with no change of terminal style.

        For a space, only the background and attributes such as underline need to match.
        """
        return pen in (self._pen, (self._pen & SHOWS_ON_A_SPACE) | ANY_INK)

    def _move_to(self, place: int) -> str:
        """Return the shorter escape sequence, absolute or relative, to move the cursor to a cell.

        `place` is the cell's row-major index on the screen.
        """
        y, x = divmod(place, self._width)
        absolute = f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"
        if self._cursor == _UNKNOWN_PLACE:
            return absolute
        from_y, from_x = divmod(self._cursor, self._width)
        if x > from_x:
            sideways = self._reprint(place - (x - from_x), place) or _move(x - from_x, "C")
        elif from_x - x < _MAX_REPRINT:
            sideways = "\b" * (from_x - x)
        else:
            sideways = _move(from_x - x, "D")
        relative = _move(abs(y - from_y), "B" if y > from_y else "A") + sideways
        return relative if len(relative) < len(absolute) else absolute

    def _reprint(self, start: int, end: int) -> str:
        """Return the text on screen from `start` to `end`, to move the cursor by retyping it.

        Return "" unless it is ASCII in the current style, and no longer than an escape sequence.
        """
        is_short = end - start <= _MAX_REPRINT
        if not (is_short and all(map(self._can_write, self._shown_pens[start:end]))):
            return ""
        chars = self._shown_chars[start:end]
        return "".join(map(chr, chars)) if max(chars) < 128 else ""


def _move(count: int, direction: str) -> str:
    if not count:
        return ""
    return f"\x1b[{count}{direction}" if count > 1 else f"\x1b[{direction}"
