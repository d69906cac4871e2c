"""Finding the first frame that is wrong, and the mistake that gives it."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from termgrid.base import InputError, Work
from termgrid.life.checking.boards import Board
from termgrid.life.checking.mistakes import Mistake, step, table_of, usual_mistakes
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import LIFE, Rule

_CELLS_REMEMBERED = 20_000_000  # of the latest frames, which a mistake must also give
_FRAMES_TO_CONFIRM = 8  # after the first wrong one
_FRAMES_TO_CHOOSE = 200  # while several mistakes give the same frames


class Difference(NamedTuple):
    generation: int
    before: Board | None  # nothing comes before generation 0
    true: Board
    theirs: Board
    mistakes: list[Mistake]  # each gives all of their frames that were read

    @property
    def cells(self) -> list[list[int]]:
        return list(np.argwhere(self.true != self.theirs).tolist())


class Verdict(NamedTuple):
    checked: int
    first_generation: int
    difference: Difference | None


class Comparison(NamedTuple):
    rule: Rule
    wraps: bool

    @classmethod
    def of(cls, world: World) -> "Comparison":
        if not (world.rule.is_life_like and world.field.is_plain):
            cause = f"not {world.rule} on the {world.field.description}"
            raise InputError(f"--check knows B/S rules, on a torus or with dead edges; {cause}")
        return cls(world.rule, world.field.wrap)

    def next_board(self, board: Board) -> Board:
        return step(board, table_of(self.rule), (self.wraps, self.wraps))

    def verdict(
        self, start: Board, theirs: Iterator[Board], first: Board, most: int
    ) -> Work[Verdict]:
        """Compare up to `most` frames. `first` is their first, and may be generation 0 or 1."""
        generation = first_generation = self._generation_of(start, first)
        history = deque([start] * generation, maxlen=max(_CELLS_REMEMBERED // start.size, 2))
        true, board = (self.next_board(start) if generation else start), first
        while np.array_equal(board, true):
            checked = generation - first_generation + 1
            if checked == most or (following := next(theirs, None)) is None:
                return Verdict(checked, first_generation, None)
            history.append(true)
            true, board, generation = self.next_board(true), following, generation + 1
            yield checked / most
        mistakes = self._mistakes([*history, board], theirs) if history else []
        difference = Difference(generation, history[-1] if history else None, true, board, mistakes)
        return Verdict(generation - first_generation + 1, first_generation, difference)

    def explains(self, start: Board, first: Board) -> bool:
        """Say whether their first frame is the start, or follows it rightly or by a mistake."""
        is_right = np.array_equal(first, start) or np.array_equal(first, self.next_board(start))
        return is_right or bool(self._mistakes([start, first], iter(())))

    def _generation_of(self, start: Board, first: Board) -> int:
        if np.array_equal(first, start):
            return 0
        is_misread = 3 * (first != start).sum() < (first != self.next_board(start)).sum()
        return int(self.explains(start, first) or not is_misread)

    def _mistakes(self, boards: list[Board], later: Iterator[Board]) -> list[Mistake]:
        boards += islice(later, _FRAMES_TO_CONFIRM)
        found = [
            each for each in usual_mistakes(self.rule, self.wraps, boards) if each.gives(boards)
        ]
        if any(each.cause != "other-rule" for each in found):  # counting itself is a rule too
            found = [each for each in found if each.cause != "other-rule"]
        for _ in range(_FRAMES_TO_CHOOSE):
            if len({each.cause for each in found}) < 2 or (board := next(later, None)) is None:
                break
            found, boards = [each for each in found if each.gives([boards[-1], board])], [board]
        return found


def could_follow(before: Board, after: Board) -> bool:
    """Say whether one board steps to the other under Life, with or without wrapping."""
    steps = (Comparison(LIFE, wraps).next_board(before) for wraps in (True, False))
    return bool(before.size) and any(np.array_equal(each, after) for each in steps)
