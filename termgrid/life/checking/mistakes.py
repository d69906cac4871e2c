"""The usual mistakes in a program for Life, each as a step that makes it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.life.checking.boards import Board
from termgrid.life.rules.rule import Rule

Wrap = tuple[bool, bool]  # top to bottom, and left to right
Table = NDArray[np.bool_]  # the next state, indexed [state, live neighbours]

_COUNTS = 10  # with the cell itself there may be nine
_WRAPS = {
    (False, False): ("no-wrap", "it does not wrap: beyond an edge it sees only dead cells"),
    (False, True): ("wraps-one-way", "it wraps left to right, but not top to bottom"),
    (True, False): ("wraps-one-way", "it wraps top to bottom, but not left to right"),
}
_IN_PLACE = "it updates in place, so later cells see neighbours from the new generation"
_COUNTS_ITSELF = "it counts each cell among its own neighbours"


class Mistake(NamedTuple):
    cause: str
    words: str
    step: Callable[[Board], Board]

    def gives(self, boards: Sequence[Board]) -> bool:
        """Say whether it makes each board from the one before."""
        steps = reversed(list(pairwise(boards)))  # the latest is the likeliest to fail
        return all(np.array_equal(self.step(before), after) for before, after in steps)


def usual_mistakes(rule: Rule, wraps: bool, boards: Sequence[Board]) -> Iterator[Mistake]:
    """Yield the mistakes, the plainest first. Another rule is inferred from `boards`."""
    table, true_wrap = table_of(rule), (wraps, wraps)
    for wrap, (cause, words) in _WRAPS.items():
        if wrap != true_wrap:
            yield Mistake(cause, words, partial(step, table=table, wrap=wrap))
    for wrap in dict.fromkeys([true_wrap, (False, False)]):
        also = "" if wrap == true_wrap else ", and it does not wrap"
        by_rows = partial(_step_in_place, table=table, wrap=wrap)
        yield Mistake("in-place", _IN_PLACE + also, by_rows)
        yield Mistake("in-place", _IN_PLACE + also, partial(_by_columns, by_rows))
        with_itself = np.stack([table[0], np.roll(table[1], -1)])
        yield Mistake(
            "counts-itself", _COUNTS_ITSELF + also, partial(step, table=with_itself, wrap=wrap)
        )
        if other := _inferred_rule(table, wrap, boards):
            words = f"it runs {other} instead of {rule}{also}"
            yield Mistake("other-rule", words, partial(step, table=table_of(other), wrap=wrap))


def table_of(rule: Rule) -> Table:
    return np.array([[n in counts for n in range(_COUNTS)] for counts in (rule.born, rule.survive)])


def neighbours(board: Board, wrap: Wrap) -> NDArray[np.uint8]:
    padded = board.astype(np.uint8)
    padded = np.pad(padded, ((1, 1), (0, 0)), "wrap" if wrap[0] else "constant")
    padded = np.pad(padded, ((0, 0), (1, 1)), "wrap" if wrap[1] else "constant")
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - board, np.uint8)


def step(board: Board, table: Table, wrap: Wrap) -> Board:
    return np.asarray(table[board.astype(np.uint8), neighbours(board, wrap)])


def _step_in_place(board: Board, table: Table, wrap: Wrap) -> Board:
    (height, width), outcomes = board.shape, table.tolist()
    # Beyond an edge that does not wrap is one more row and column, which stay dead.
    cells = np.pad(board, ((0, int(not wrap[0])), (0, int(not wrap[1])))).tolist()
    for y in range(height):
        above, row, below = cells[y - 1], cells[y], cells[(y + 1) % len(cells)]
        for x in range(width):
            west, east = x - 1, (x + 1) % len(row)
            count = above[west] + above[x] + above[east] + row[west] + row[east]
            row[x] = outcomes[row[x]][count + below[west] + below[x] + below[east]]
    return np.array(cells, bool)[:height, :width]


def _by_columns(by_rows: Callable[[Board], Board], board: Board) -> Board:
    return by_rows(board.T).T


def _inferred_rule(true_table: Table, wrap: Wrap, boards: Sequence[Board]) -> Rule | None:
    """Return the true rule as the boards amend it, or None if under two cells contradict it."""
    seen = np.zeros(2 * _COUNTS * 2, int)
    for before, after in pairwise(boards):
        cases = (before * _COUNTS + neighbours(before, wrap)) * 2 + after
        seen += np.bincount(cases.ravel(), minlength=len(seen))
    died, lived = np.moveaxis(seen.reshape(2, _COUNTS, 2), -1, 0)
    if np.where(true_table, died, lived).sum() < 2:
        return None
    born, survive = np.where(died + lived > 0, lived > died, true_table)
    return Rule(frozenset(born.nonzero()[0].tolist()), frozenset(survive.nonzero()[0].tolist()))
