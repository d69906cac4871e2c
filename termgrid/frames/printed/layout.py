"""Laying a printed frame out in cells, and taking its captions off."""

import unicodedata
from itertools import takewhile

import numpy as np

from termgrid.frames.printed.likeness import Likeness
from termgrid.frames.printed.text_frame import FrameText, TextFrame, check_size
from termgrid.graphics.canvas import cluster_cells

_LINES_COMPARED = 40  # at the top of a frame, and at its bottom


def text_frame_of(frame: FrameText) -> TextFrame:
    text, margin, caption, style = frame
    whole = laid_out(text, style) if isinstance(text, str) else text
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


def laid_out(text: str, style: int) -> TextFrame:
    """Return all of the text in cells. Only codes and control characters need the emulator."""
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
