"""Giving each of a program's boards its generation in a run, right or mistaken."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from termgrid.life.checking.boards import CELLS_BEYOND_CHANCE, Board, is_half_drawn, is_shifted

Step = Callable[[Board], Board]

LATEST_FIRST = 10  # the last generation that a program may begin with
LONGEST_SKIP, LONGEST_LIKELY_SKIP = 1024, 12  # generations
_ROUND = 5  # a long skip that a person chose is a multiple of this
_CELLS_LOOKED_AHEAD = 20_000_000


class Match(NamedTuple):
    number: int  # of the board
    generation: int
    cells: Board  # of the whole field


class Track(NamedTuple):
    """Holds the boards that show a new generation, and the numbers of those that show none.

    A board in neither list is a repeat, or was caught half drawn.
    """

    matches: list[Match]
    strays: list[int]
    has_cycled: bool

    @property
    def longest_skip(self) -> int:
        generations = [0, *(match.generation for match in self.matches)]
        return max([1, *(later - earlier for earlier, later in pairwise(generations))])


class Tracker:
    """Follows a run from `start`. The boards show the part `shown` of its field."""

    def __init__(self, start: Board, step: Step, shown: tuple[slice, slice], reach: int) -> None:
        """`reach` is the most generations that may be skipped."""
        self._step, self._shown = step, shown
        self._reach = min(reach, max(_CELLS_LOOKED_AHEAD // start.size, 2))
        self._ahead, self._generation = [start], 0  # from the last match on

    def follow(self, boards: Sequence[Board], most_strays: int) -> Track:
        """Stop at that many strays in a row. Once a cycle has been shown, nothing is a stray."""
        matches, strays, pictures, states = list[Match](), list[int](), set(), set()
        in_a_row = skip_before = 0
        for number, board in enumerate(boards):
            is_repeat = hash(board.tobytes()) in pictures
            skip = self._skip_to(board, self._skips(board, len(matches), skip_before, is_repeat))
            # A world that dies much later is no evidence for an empty board.
            if skip is not None and (board.any() or skip <= max(skip_before, 1)):
                self._ahead, self._generation = self._ahead[skip:], self._generation + skip
                matches.append(Match(number, self._generation, self._ahead[0]))
                pictures.add(hash(board.tobytes()))
                states.add(hash(self._ahead[0].tobytes()))
                in_a_row, skip_before = 0, skip
            elif skip is None and not is_repeat and not self._is_unfinished(boards, number):
                if len(states) < len(matches):
                    break
                strays.append(number)
                if (in_a_row := in_a_row + 1) == most_strays:
                    break
        return Track(matches, strays, has_cycled=len(states) < len(matches))

    def _skips(
        self, board: Board, matched: int, skip_before: int, is_repeat: bool
    ) -> Iterable[int]:
        """A few cells, such as a glider on a small torus, would turn up anywhere in the end."""
        if not matched:
            return range(LATEST_FIRST + 1)
        if is_repeat:
            return [1]
        if board.sum() >= CELLS_BEYOND_CHANCE:
            return range(1, self._reach + 1)
        longer = range(_ROUND, self._reach + 1, _ROUND) if matched == 1 else [skip_before]
        return [*range(1, min(LONGEST_LIKELY_SKIP, self._reach) + 1), *longer]

    def _skip_to(self, board: Board, skips: Iterable[int]) -> int | None:
        return next((skip for skip in skips if np.array_equal(self._after(skip), board)), None)

    def _after(self, skip: int) -> Board:
        while len(self._ahead) <= skip:
            self._ahead.append(self._step(self._ahead[-1]))
        return self._ahead[skip][self._shown]

    def _is_unfinished(self, boards: Sequence[Board], number: int) -> bool:
        """Say whether it is half drawn, or is the last board again with text over a row of it."""
        if is_shifted(board := boards[number], self._after(0)):
            return True
        later = (each for each in boards[number + 1 :] if not np.array_equal(each, board))
        is_last = number == len(boards) - 1 and board.any()
        after = next(later, self._after(1) if is_last else None)
        return after is not None and is_half_drawn(board, self._after(0), after)
