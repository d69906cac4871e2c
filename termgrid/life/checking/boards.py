"""Boards, which are arrays of live cells, and the ways in which two can be alike."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box, Cell
from termgrid.base.arrays import reframed

Board = NDArray[np.bool_]

CELLS_BEYOND_CHANCE = 20  # live ones, for one board to be no coincidence
_EMPTY_FOR_GOOD = 3
_MOST, _NEARLY_ALL = 0.7, 0.85


def extent_of(board: Board, corner: Cell = (0, 0)) -> Box:
    return Box(*corner, board.shape[1], board.shape[0])


def cut_to(box: Box, board: Board, corner: Cell = (0, 0)) -> Board:
    """Return the cells in `box` of a board whose top left is at `corner`. Beyond it all is dead."""
    return reframed(board, extent_of(board, corner), box).astype(bool, copy=False)


def shared_part(one: Board, other: Board) -> float:
    """Return the share of the cells that are alive on either board which are alive on both."""
    return int((one & other).sum()) / max(int((one | other).sum()), 1)


def is_most_of(part: Board, whole: Board) -> bool:
    """Say whether it has most of the other's cells, or too many for any text to show by chance."""
    return bool(part.sum() >= min(_MOST * whole.sum(), CELLS_BEYOND_CHANCE))


def without_cleared(boards: Iterable[Board]) -> Iterator[Board]:
    """Leave out empty boards that may only be a cleared screen: one or two in a row."""
    held: list[Board] = []
    empty_in_a_row = 0
    for board in boards:
        empty_in_a_row = 0 if board.any() else empty_in_a_row + 1
        held = [*held, board] if empty_in_a_row else [board]
        if not 0 < empty_in_a_row < _EMPTY_FOR_GOOD:
            yield from held
            held = []


def is_half_drawn(board: Board, before: Board, after: Board) -> bool:
    """Say whether it is `after` as far as some cell, and from there on `before` or empty."""
    rest = np.s_[int((board != after).argmax()) :]
    return not board.ravel()[rest].any() or np.array_equal(
        board.ravel()[rest], before.ravel()[rest]
    )


def is_shifted(board: Board, true: Board) -> bool:
    """Say whether it is nearly the true board, but in another place."""
    spectrum = np.fft.rfft2(board) * np.fft.rfft2(true).conj()
    overlaps = np.fft.irfft2(spectrum, board.shape).round()
    most = overlaps.max()
    return bool(most > overlaps[0, 0] and most >= _NEARLY_ALL * max(board.sum(), true.sum()))
