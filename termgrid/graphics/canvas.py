"""A rectangle of styled characters. Whatever is drawn outside it is clipped."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.box import Box
from termgrid.graphics.camera import Lens
from termgrid.graphics.glyphs import KITS, Glyphs
from termgrid.graphics.style import FAINT, PLAIN, Style
from termgrid.graphics.text import char_width, one_column_each, printable, width_of, wrapped

Chars = NDArray[np.uint32]

SPACE = ord(" ")
# A wide character takes two cells: its code point plus WIDE, and then WIDE alone.
WIDE = 1 << 24


class Canvas:
    """`chars` holds code points and `styles` holds `Style.code`, both indexed [row, column]."""

    def __init__(
        self, width: int, height: int, glyphs: Glyphs = Glyphs.ASCII, colorful: bool = True
    ) -> None:
        self.glyphs = glyphs
        self.colorful = colorful
        self.lens = Lens()  # shared with every region
        self.box = Box(0, 0, width, height)  # where a region lies on the whole canvas
        self.chars: Chars = np.full((height, width), SPACE, np.uint32)
        self.styles: NDArray[np.int64] = np.zeros((height, width), np.int64)

    @property
    def width(self) -> int:
        return self.box.width

    @property
    def height(self) -> int:
        return self.box.height

    def region(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """The part of a rectangle that lies on this canvas, as a canvas that draws into it."""
        rows, columns = _span(y, height), _span(x, width)
        part = object.__new__(type(self))
        part.glyphs, part.colorful, part.lens = self.glyphs, self.colorful, self.lens
        part.chars, part.styles = self.chars[rows, columns], self.styles[rows, columns]
        height, width = part.chars.shape
        part.box = Box(self.box.left + columns.start, self.box.top + rows.start, width, height)
        return part

    def fill(self, char: str = " ", style: Style = PLAIN) -> None:
        self.chars[:] = ord(one_column_each(char))
        self.styles[:] = style.code

    def text(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write one line, and return the column after it."""
        cells = cells_of(text)
        start, end = max(x, 0), min(x + len(cells), self.box.width)
        if 0 <= y < self.box.height and start < end:
            self.chars[y, start:end] = cells[start - x : end - x]
            self.styles[y, start:end] = style.code
        return x + len(cells)

    def centered(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.text(max(0, (self.width - width_of(text)) // 2), y, text, style)

    def paragraph(self, y: int, text: str, style: Style = PLAIN) -> None:
        """Centred lines from row `y` down, wrapped at spaces and line ends."""
        for row, line in enumerate(wrapped(text, self.width), start=y):
            self.centered(row, line, style)

    def frame(self, x: int, y: int, width: int, height: int, style: Style = FAINT) -> None:
        """Draw a border just outside the rectangle."""
        kit = KITS[self.glyphs]
        self.text(x - 1, y - 1, kit.corners[0] + kit.rule * width + kit.corners[1], style)
        self.text(x - 1, y + height, kit.corners[2] + kit.rule * width + kit.corners[3], style)
        for column in (x - 1, x + width):
            if 0 <= column < self.width:
                self.chars[_span(y, height), column] = ord(kit.side)
                self.styles[_span(y, height), column] = style.code

    def whole_chars(self) -> Chars:
        """A copy of `chars`, with a space wherever only half of a wide character is left."""
        chars = self.chars.copy()
        if chars.max(initial=0) >= WIDE:
            is_pair = (chars[:, :-1] > WIDE) & (chars[:, 1:] == WIDE)
            is_whole = np.pad(is_pair, ((0, 0), (0, 1))) | np.pad(is_pair, ((0, 0), (1, 0)))
            chars[(chars >= WIDE) & ~is_whole] = SPACE
        return chars

    def lines(self) -> list[str]:
        """The characters alone, without trailing spaces."""
        return [text_of(row).rstrip() for row in self.whole_chars()]


def cells_of(text: str) -> Chars:
    """What a canvas stores for one line of text."""
    return _remembered_cells(text) if len(text) < 500 else _cells(text)


def text_of(cells: Chars) -> str:
    points: Chars = cells[cells != WIDE] % WIDE
    return points.astype("<u4").tobytes().decode("utf-32-le")


def _cells(text: str) -> Chars:
    text = printable(text)
    points = np.frombuffer(text.encode("utf-32-le"), "<u4")
    if text.isascii():
        return points
    widths = np.array(list(map(char_width, text)))
    cells = np.full(widths.sum(), WIDE, np.uint32)
    cells[widths.cumsum() - widths] = points + np.where(widths == 2, WIDE, 0)
    return cells


_remembered_cells = lru_cache(maxsize=512)(_cells)  # most of a frame's text was in the last one


def _span(start: int, length: int) -> slice:
    return slice(max(start, 0), max(start + length, 0))
