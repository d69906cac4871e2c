"""Printed frames as arrays, read as a typed grid is. But a frame keeps each cell in its place."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from termgrid.files.decoding import decode
from termgrid.files.excerpt import Excerpt
from termgrid.files.extraction.unwrap import unwrap
from termgrid.frames.printed.layout import text_frame_of
from termgrid.frames.printed.text_frame import FrameText
from termgrid.life.formats.headerless.grid import cell_rows, unframed_rows
from termgrid.life.formats.headerless.reader import is_headerless_line
from termgrid.life.formats.headerless.symbols import live_and_dead
from termgrid.life.formats.pattern import ALIVE

Board = NDArray[np.bool_]
_LOOKS_WRAPPED = re.compile(r"[\[{\"']|(?i:true|false)|[^\x00-\u25ff]")  # most frames are not


def rows_of(frame: FrameText) -> list[str]:
    text = decode("\n".join(text_frame_of(frame).rows()))  # as a file's grid is read
    if _LOOKS_WRAPPED.search(text):
        text = unwrap(text, is_headerless_line).excerpt.text.strip("\n")
    return unframed_rows(text.split("\n"), notes=[])[0]


def dead_marks(frames: Sequence[list[str]]) -> set[str]:
    """Return the marks of dead cells in all those frames. With none, spaces are the dead cells."""
    rows = [row for frame in frames for row in frame]
    return live_and_dead(rows, Excerpt("\n".join(rows)), notes=[])[1]


def board_of(rows: list[str], dead: set[str]) -> Board:
    """Return a board as wide as the longest row, with a cell for each character."""
    rows = [row for row in rows if row.strip() or not dead]
    cells = cell_rows(rows, dead, Excerpt("\n".join(rows)), notes=[])
    width = max(map(len, cells), default=0)
    marks = "".join(row.ljust(width) for row in cells).encode("ascii", "replace")
    return np.asarray(np.frombuffer(marks, np.uint8) == ord(ALIVE)).reshape(len(cells), width)


def cell_columns(boards: Sequence[Board]) -> slice:
    """Return every second column if cells are doubled or set apart by spaces, and else all."""
    padded = [np.pad(board, ((0, 0), (0, board.shape[1] % 2))) for board in boards]
    even, odd = (np.concatenate([each[:, n::2].ravel() for each in padded]) for n in (0, 1))
    if even.any() and (np.array_equal(even, odd) or not odd.any()):
        return slice(0, None, 2)
    return slice(1, None, 2) if odd.any() and not even.any() else slice(None)
