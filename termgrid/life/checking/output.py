"""Noticing that a file is a program's output, frame after frame, and not one pattern."""

from contextlib import suppress
from itertools import islice, pairwise

import numpy as np

from termgrid.errors import InputError
from termgrid.files.frames.cuts import ByBlankLines
from termgrid.files.frames.page import page_of
from termgrid.files.frames.splitter import Splitter, Text
from termgrid.life.checking.boards import Board, Layout, bare_rows
from termgrid.life.checking.mistakes import step, table_of
from termgrid.life.rule import LIFE

_SNIFFED = 100_000
_FRAMES_COMPARED = 12
_FEWEST_FRAMES = 3
_TALLEST_GROUP = 5  # people put a blank line after every five rows of one grid


def looks_like_frames(text: str) -> bool:
    """Several grids of one size, under headings or codes, or else too tall or alike for groups."""
    splitter = Splitter()
    with suppress(InputError):
        events = islice(splitter.frames([text[:_SNIFFED]]), _FRAMES_COMPARED)
        frames = [bare_rows(page_of(*each).rows()) for each in events if isinstance(each, Text)]
        if len(frames) < 2:
            return False
        layout = Layout.of(frames)
        boards = [layout.board(rows) for rows in frames[: max(len(frames) - 1, _FEWEST_FRAMES)]]
        if len({board.shape for board in boards}) > 1 or min(boards[0].shape) < 3:
            return False
        if splitter.how != ByBlankLines.how:
            return True
        is_tall = len(boards[0]) > _TALLEST_GROUP and len(frames) * len(boards[0]) > 25
        is_a_run = all(_could_follow(*pair) for pair in pairwise(boards))
        return len(frames) >= _FEWEST_FRAMES and (is_tall or is_a_run)
    return False


def _could_follow(before: Board, after: Board) -> bool:
    """By Life, with or without wrapping, and with something happening."""
    steps = (step(before, table_of(LIFE), (wraps, wraps)) for wraps in (True, False))
    return bool((before != after).any()) and any(np.array_equal(each, after) for each in steps)
