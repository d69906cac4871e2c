"""A rectangle of styled characters. Whatever is drawn outside it is clipped."""

import copy
import textwrap

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.glyphs import KITS, Glyphs
from termgrid.graphics.style import FAINT, PLAIN, Style
from termgrid.graphics.text import one_column_each

SPACE = ord(" ")


class Canvas:
    """`chars` holds code points and `styles` holds `Style.code`, both indexed [row, column]."""

    def __init__(
        self, width: int, height: int, glyphs: Glyphs = Glyphs.ASCII, colorful: bool = True
    ) -> None:
        self.glyphs = glyphs
        self.colorful = colorful
        self.chars: NDArray[np.uint32] = np.full((height, width), SPACE, np.uint32)
        self.styles: NDArray[np.uint16] = np.zeros((height, width), np.uint16)

    @property
    def width(self) -> int:
        return int(self.chars.shape[1])

    @property
    def height(self) -> int:
        return int(self.chars.shape[0])

    def region(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """The part of a rectangle that lies on this canvas, as a canvas that draws into it."""
        area = _span(y, height), _span(x, width)
        part = copy.copy(self)
        part.chars, part.styles = self.chars[area], self.styles[area]
        return part

    def fill(self, char: str = " ", style: Style = PLAIN) -> None:
        self.chars[:] = ord(one_column_each(char))
        self.styles[:] = style.code

    def text(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write one line, a column a character, and return the column after it."""
        height, width = self.chars.shape
        start, end = max(x, 0), min(x + len(text), width)
        if 0 <= y < height and start < end:
            self.chars[y, start:end] = code_points(one_column_each(text[start - x : end - x]))
            self.styles[y, start:end] = style.code
        return x + len(text)

    def centered(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.text(max(0, (self.width - len(text)) // 2), y, text, style)

    def paragraph(self, y: int, text: str, style: Style = PLAIN) -> None:
        """Centred lines from row `y` down, wrapped at spaces and line ends."""
        for line in text.split("\n"):
            for part in [line] if len(line) <= self.width else textwrap.wrap(line, self.width or 1):
                self.centered(y, part, style)
                y += 1

    def frame(self, x: int, y: int, width: int, height: int, style: Style = FAINT) -> None:
        """Draw a border just outside the rectangle."""
        kit = KITS[self.glyphs]
        self.text(x - 1, y - 1, kit.corners[0] + kit.rule * width + kit.corners[1], style)
        self.text(x - 1, y + height, kit.corners[2] + kit.rule * width + kit.corners[3], style)
        for column in (x - 1, x + width):
            if 0 <= column < self.width:
                self.chars[_span(y, height), column] = ord(kit.side)
                self.styles[_span(y, height), column] = style.code

    def lines(self) -> list[str]:
        """The characters alone, without trailing spaces."""
        return [row.astype("<u4").tobytes().decode("utf-32-le").rstrip() for row in self.chars]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _span(start: int, length: int) -> slice:
    return slice(max(start, 0), max(start + length, 0))
