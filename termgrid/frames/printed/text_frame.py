"""The forms that a frame of text takes."""

from typing import NamedTuple

import numpy as np

from termgrid.base import InputError
from termgrid.graphics.canvas import Chars, text_of
from termgrid.graphics.color import Codes
from termgrid.graphics.style import REVERSE_BIT

MAX_SIDE = 4000


class TextFrame(NamedTuple):
    """Holds characters and styles by row and column. `chars` has 0 where nothing was printed."""

    caption: str
    chars: Chars
    styles: Codes

    def rows(self) -> list[str]:
        return [text_of(row).rstrip("\0").replace("\0", " ") for row in self.chars]


class Screen(NamedTuple):
    """Holds what a terminal showed. Every row is kept, as its program laid them out."""

    frame: TextFrame
    cursor: tuple[int, int] | None = None  # if it showed

    def with_cursor_drawn(self) -> "Screen":
        if not self.cursor:
            return self
        (x, y), (height, width) = self.cursor, self.frame.chars.shape
        shape = max(y + 1, height), max(x + 1, width)
        chars, styles = np.zeros(shape, np.uint32), np.zeros(shape, np.int64)
        chars[:height, :width], styles[:height, :width] = self.frame.chars, self.frame.styles
        styles[y, x] ^= REVERSE_BIT
        return Screen(TextFrame("", chars, styles))


class FrameText(NamedTuple):
    """Holds a printed frame, which is laid out only when it is looked at.

    With a `margin`, its caption is still among its lines, and up to that many empty ones lie
    between the caption and the picture.
    """

    text: str | TextFrame
    margin: int | None = None
    caption: str = ""
    style: int = 0  # the one that the frames before it left on


def check_size(height: int, width: int) -> None:
    if height * width > MAX_SIDE**2:
        raise InputError(f"a frame of {width}x{height} is over the limit of {MAX_SIDE**2:,} cells")
