"""Noticing that a file is a program's output, frame after frame, and not one pattern."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, pairwise

import numpy as np

from termgrid.base import InputError
from termgrid.files.decoding import decode
from termgrid.files.excerpt import Excerpt
from termgrid.files.extraction.unwrap import unwrap
from termgrid.frames.printed.page import Page
from termgrid.frames.printed.splitter import Splitter
from termgrid.life.checking.boards import Board
from termgrid.life.checking.causes import Task
from termgrid.life.formats.headerless.grid import cell_rows, unframed_rows
from termgrid.life.formats.headerless.reader import is_headerless_line
from termgrid.life.formats.headerless.symbols import live_and_dead
from termgrid.life.formats.pattern import ALIVE
from termgrid.life.rules.rule import LIFE
from termgrid.vt.bursts import Burst

_LOOKS_WRAPPED = re.compile(r"[\[{\"']|(?i:true|false)|[^\x00-\u25ff]")  # most frames are not
_SNIFFED = 100_000  # characters
_FRAMES_COMPARED = 12
_MIN_FRAMES = 3
_TALLEST_GROUP = 5  # people put a blank line after every five rows of one grid


def looks_like_frames(text: str) -> bool:
    """Return whether the text is several grids of one size.

    If only blank lines part them, they could be groups of rows in one grid. Then they count only
    if they are tall, or each is the next generation of the one before.
    """
    splitter = Splitter()
    with suppress(InputError):
        pages = islice(splitter.pages([Burst(text[:_SNIFFED])]), _FRAMES_COMPARED)
        frames = list(map(_rows_of, pages))
        if len(frames) < 2:
            return False
        dead = _dead_marks(frames)
        compared = frames[: max(len(frames) - 1, _MIN_FRAMES)]  # the last may be cut off
        boards = [_board_of(rows, dead) for rows in compared]
        if len({board.shape for board in boards}) > 1 or min(boards[0].shape) < 3:
            return False
        if not splitter.has_only_blank_lines:
            return True
        is_tall = len(boards[0]) > _TALLEST_GROUP and len(frames) * len(boards[0]) > 25
        is_a_run = all((a != b).any() and _could_follow(a, b) for a, b in pairwise(boards))
        return len(frames) >= _MIN_FRAMES and (is_tall or is_a_run)
    return False


def _could_follow(before: Board, after: Board) -> bool:
    return any((Task(LIFE, wraps).step(before) == after).all() for wraps in (True, False))


def _rows_of(frame: Page) -> list[str]:
    text = decode("\n".join(frame.screen().rows()))  # as a file's grid is read
    if _LOOKS_WRAPPED.search(text):
        text = unwrap(text, is_headerless_line).excerpt.text.strip("\n")
    rows, _ = unframed_rows(text.split("\n"), notes=[])
    return rows


def _dead_marks(frames: Sequence[list[str]]) -> set[str]:
    """Return the marks of dead cells in all the frames. With none, spaces are the dead cells."""
    rows = [row for frame in frames for row in frame]
    _, dead = live_and_dead(rows, Excerpt("\n".join(rows)), notes=[])
    return dead


def _board_of(rows: list[str], dead: set[str]) -> Board:
    """Return a board as wide as the longest row, with a cell for each character."""
    rows = [row for row in rows if row.strip() or not dead]
    cells = cell_rows(rows, dead, Excerpt("\n".join(rows)), notes=[])
    width = max(map(len, cells), default=0)
    marks = "".join(row.ljust(width) for row in cells).encode("ascii", "replace")
    return np.asarray(np.frombuffer(marks, np.uint8) == ord(ALIVE)).reshape(len(cells), width)
