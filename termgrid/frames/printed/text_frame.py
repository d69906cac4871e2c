"""One frame's text as a grid of characters and styles, with a caption."""

import unicodedata
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from termgrid.base import InputError
from termgrid.frames.printed.likeness import Likeness
from termgrid.graphics.canvas import Chars, cluster_cells, text_of
from termgrid.graphics.color import Codes
from termgrid.graphics.style import REVERSE_BIT

MAX_SIDE = 4000
_LINES_COMPARED = 40  # at the top of a frame, and at its bottom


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
        room = (0, max(y + 1 - height, 0)), (0, max(x + 1 - width, 0))
        chars, styles = np.pad(self.frame.chars, room), np.pad(self.frame.styles, room)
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


def text_frame_of(frame: FrameText) -> TextFrame:
    text, margin, caption, style = frame
    whole = _laid_out(text, style) if isinstance(text, str) else text
    if margin is None:
        return whole._replace(caption=caption)
    lines = whole.rows()
    top, bottom = picture_rows(lines)
    caption = caption_of(lines[:top] + lines[bottom:])
    top += min(margin, empty_lines_at(lines[top:bottom]))
    bottom = max(bottom - empty_lines_at(lines[top:bottom][::-1]), top)
    used = np.flatnonzero(whole.chars[top:bottom].any(axis=0))
    area = np.s_[top:bottom, : used[-1] + 1 if len(used) else 0]
    return TextFrame(caption, whole.chars[area], whole.styles[area])


def picture_rows(lines: list[str]) -> tuple[int, int]:
    """Return the range of a frame's lines that lies between its captions."""
    is_long = len(lines) > 2 * _LINES_COMPARED
    likeness = Likeness.of(lines[:_LINES_COMPARED] + lines[-_LINES_COMPARED:] if is_long else lines)

    def captioned(ordered: list[str]) -> int:
        outside = list(takewhile(lambda line: not line or likeness.is_caption(line), ordered))
        return len(outside) - empty_lines_at(outside[::-1])

    top, bottom = captioned(lines), len(lines) - captioned(lines[::-1])
    return (top, bottom) if top < bottom else (0, len(lines))


def caption_of(lines: list[str]) -> str:
    return ", ".join(" ".join(line.split()) for line in lines if any(map(str.isalnum, line)))


def empty_lines_at(lines: list[str]) -> int:
    return len(list(takewhile(lambda line: not line, lines)))


def check_size(height: int, width: int) -> None:
    if height * width > MAX_SIDE**2:
        raise InputError(f"a frame of {width}x{height} is over the limit of {MAX_SIDE**2:,} cells")


def _laid_out(text: str, style: int) -> TextFrame:
    """Only text with codes or other control characters needs the emulator."""
    lines = text.split("\n")
    if any(unicodedata.category(char) == "Cc" for char in set(text) - {"\n"}):
        from termgrid.frames.printed.emulator import Emulator  # most frames do without it

        emulator = Emulator(None, style)
        emulator.feed(text)
        _, chars, styles = emulator.snapshot()
        blank_rows = (0, max(len(lines) - len(chars), 0)), (0, 0)
        return TextFrame("", np.pad(chars, blank_rows), np.pad(styles, blank_rows))
    rows = [list(line.encode()) if line.isascii() else cluster_cells(line) for line in lines]
    shape = len(rows), max(map(len, rows))
    check_size(*shape)
    chars = np.zeros(shape, np.uint32)
    for y, row in enumerate(rows):
        chars[y, : len(row)] = row
    return TextFrame("", chars, np.where(chars > 0, style, 0))
