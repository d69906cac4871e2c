"""Converting printed text to a grid of cells, shared by drawing, searching and printing."""

import re

import numpy as np

from termgrid.base import charge_work
from termgrid.base.arrays import Array
from termgrid.base.escapes import Code, codes_in, tokens_of, without_escapes
from termgrid.graphics.canvas import WIDE, cluster_cells
from termgrid.graphics.sgr import restyled
from termgrid.vt.screen import Screen, check_size

_TAB = 8
_CONTROL = re.compile("[\0-\t\v-\x1f\x7f-\x9f]")
_CONTROL_BYTES = bytes(code for code in range(128) if _CONTROL.match(chr(code)))


def laid_out(text: str, has_styles: bool = True) -> Screen:
    """Return the text as a terminal of unlimited size would show it.

    Colours and cursor moves within a line are followed; moves between lines are not.
    """
    if not has_styles and all(code.name == "SGR" for code in codes_in(text)):
        text = without_escapes(text)
    lines = text.split("\n")
    if _has_controls(text):
        return _with_codes(lines)
    if text.isascii():
        width = max(map(len, lines))
        check_size(len(lines), width)
        padded = np.array(lines, f"U{width or 1}")
        chars = padded.view(np.uint32).reshape(len(lines), -1)[:, :width]
    else:
        chars = _padded(list(map(cluster_cells, lines)), np.uint32)
    return Screen(chars, np.zeros(chars.shape, np.int64))


def _has_controls(text: str) -> bool:
    if text.isascii():  # as bytes, which is ten times as quick
        return len(text.encode().translate(None, _CONTROL_BYTES)) < len(text)
    return bool(_CONTROL.search(text))


def _with_codes(lines: list[str]) -> Screen:
    style = 0
    rows = []
    for line in lines:
        charge_work(len(line))
        row = _Row(len(lines), style)
        row.write(line)
        style = row.style
        rows.append(row)
    chars = _padded([row.chars for row in rows], np.uint32)
    return Screen(chars, _padded([row.styles for row in rows], np.int64))


class _Row:
    """A one-line terminal emulator: applies colours, erasing and horizontal cursor moves."""

    def __init__(self, height: int, style: int) -> None:
        self.chars: list[int] = []
        self.styles: list[int] = []
        self.style = style
        self._height = height  # of the whole frame, whose size is limited
        self._column = 0

    def write(self, line: str) -> None:
        for token in tokens_of(line):
            match token:
                case _ if type(token) is str:
                    self._put(list(token.encode()) if token.isascii() else cluster_cells(token))
                case Code("SGR"):
                    self.style = restyled(self.style, token.parameters)
                case Code("HT"):
                    self._column += _TAB - self._column % _TAB
                case Code("CR" | "CHA", column):
                    self._column = max(column - 1, 0)
                case Code("CUF", count):
                    self._column += count or 1
                case Code("CUB" | "BS", count):
                    self._column = max(self._column - (count or 1), 0)
                case Code("EL" | "EL2", part):
                    self._erase(part)

    def _put(self, cells: list[int]) -> None:
        start = self._column
        end = start + len(cells)
        if start > len(self.chars):
            check_size(self._height, start)
            charge_work(start / 20)
            gap = [0] * (start - len(self.chars))
            self.chars += gap
            self.styles += gap
        self.chars[start:end] = cells
        self.styles[start:end] = [self.style] * len(cells)
        self._column = end
        # Overwriting one half of a wide character erases the other half.
        if start and cells and self.chars[start - 1] > WIDE:
            self.chars[start - 1] = 0
        if self.chars[end : end + 1] == [WIDE] and self.chars[end - 1] <= WIDE:
            self.chars[end] = 0

    def _erase(self, part: int) -> None:
        """Erase from the cursor on (0), up to it (1), or the whole line."""
        if part == 1:
            erased = [0] * min(self._column + 1, len(self.chars))
            self.chars[: len(erased)] = erased
            self.styles[: len(erased)] = erased
            return
        start = 0 if part else self._column
        if self.chars[start : start + 1] == [WIDE]:
            start -= 1
        del self.chars[start:], self.styles[start:]


def _padded(rows: list[list[int]], dtype: type) -> Array:
    shape = len(rows), max(map(len, rows))
    check_size(*shape)
    charge_work(shape[0] * shape[1] / 20)
    cells: Array = np.zeros(shape, dtype)
    for y, row in enumerate(rows):
        cells[y, : len(row)] = row
    return cells
