"""Common bugs in Life programs, each simulated by a function that computes one generation.

`prove.py` chooses among them.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base.arrays import Array
from termgrid.life.checking.boards import Board, Step
from termgrid.life.rules.rule import Rule

Table = NDArray[np.bool_]  # the next state, indexed [state, live neighbours]
# A neighbour lookup. It takes row and column indices that include the ghost cells, and the height
# and width. It returns the flat index that a program reads at each, and a mask of the valid ones.
Edges = Callable[[Array, Array, int, int], tuple[Array, Array | bool]]

_COUNTS = 10  # columns of a table: from no neighbours to nine, if a cell counts itself
_MIN_CASES_PER_DIFFERENCE = 3  # mean observations needed for each table entry that differs
_MAX_RULE_DIFFERENCES = 4  # table entries in which an inferred rule may differ
_IN_PLACE = "it updates in place, so later cells see neighbours from the new generation"
_COUNTS_ITSELF = "it counts each cell among its own neighbours"
_DEAD_BORDER = "it never computes the outermost cells, and leaves them dead"
_CORNERS = "it wraps at the sides, but not diagonally across a corner"
_FLAT = "it keeps one flat array, so a row's ends touch the rows before and after"


class EdgeKind(StrEnum):
    """How a program's edges behave, as the JSON spells it."""

    WRAP = "wrap"
    DEAD = "dead"
    OTHER = "other"


_ALSO = {EdgeKind.DEAD: ", and it does not wrap", EdgeKind.WRAP: ", and it wraps"}


def _wrapping(where: Callable[[Array, Array], Array | bool]) -> Edges:
    """Return a neighbour lookup that wraps if `where` is true, and otherwise finds a dead cell.

    `where` is given two arrays. The first has -1, 0 or 1 for a neighbour above, within or below the
    field, and the second has the same for left of, within or right of the field.
    """
    return lambda y, x, height, width: (
        y % height * width + x % width,
        where(y // height, x // width),
    )


def _flat(wraps: bool) -> Edges:
    """Return the neighbour lookup of a flat array, in which each row runs on into the next.

    If `wraps` is true, the array's last cell is also next to its first.
    """
    return lambda y, x, height, width: (
        (y * width + x) % (height * width),
        wraps or (y * width + x) // (height * width) == 0,
    )


def _rows_only_at_corners(y: Array, x: Array, height: int, width: int) -> tuple[Array, Array]:
    """Look up neighbours as a program does that wraps only the row when both indices overflow.

    An else-if chain has this bug. In C, the unwrapped column then reads from an adjacent row.
    """
    numbers = y % height * width + np.where(y // height == 0, x % width, x)
    return numbers % (height * width), numbers // (height * width) == 0


_TORUS = _wrapping(lambda y, x: True)
_DEAD_EDGES = _wrapping(lambda y, x: (y == 0) & (x == 0))
_MISTAKEN_EDGES = [
    ("wraps", "it wraps around, though its edges should be dead", _TORUS),
    ("no-wrap", "it does not wrap: beyond an edge it sees only dead cells", _DEAD_EDGES),
    (
        "wraps-one-way",
        "it wraps left to right, but not top to bottom",
        _wrapping(lambda y, x: y == 0),
    ),
    (
        "wraps-one-way",
        "it wraps top to bottom, but not left to right",
        _wrapping(lambda y, x: x == 0),
    ),
    ("corners", _CORNERS, _wrapping(lambda y, x: (y == 0) | (x == 0))),
    ("corners", _CORNERS, _rows_only_at_corners),
    (
        "negative-index",
        "index -1 wraps at the top and left, while the bottom and right are dead",
        _wrapping(lambda y, x: (y <= 0) & (x <= 0)),
    ),
    ("flat-index", _FLAT, _flat(wraps=False)),
    ("flat-index", _FLAT, _flat(wraps=True)),
]


class Mistake(NamedTuple):
    """A common bug, with a step function that reproduces it."""

    cause: str  # its short name
    words: str
    step: Step
    edges: EdgeKind | None  # None if the start alone is wrong
    rule: Rule | None  # the B/S rule that the step implements, if any


TRANSPOSED = Mistake("transposed", "it swaps rows and columns", np.transpose, None, None)


class Task(NamedTuple):
    """The rule that a program should run, and whether its field should wrap."""

    rule: Rule
    wraps: bool

    @property
    def step(self) -> Step:
        return partial(_step, table=_table_of(self.rule), edges=self._edges)

    @property
    def edge_kind(self) -> EdgeKind:
        return _kind_of(self._edges)

    def inner_step(self, boards: Array) -> Array:
        """Return the next generation of each board, taking all cells beyond the edges as dead."""
        other_axes = [(0, 0)] * (boards.ndim - 2)
        padded = np.pad(boards.view(np.uint8), [*other_axes, (1, 1), (1, 1)])
        counts = _sums_3x3(padded) - boards
        return np.asarray(_table_of(self.rule).take(boards * np.uint8(_COUNTS) + counts))

    def neighbours(self, board: Board) -> Array:
        return _neighbours(board, self._edges)

    def common_mistakes(self, changes: Sequence[tuple[Board, Board]] = ()) -> Iterator[Mistake]:
        """Yield the common mistakes, simplest first. A wrong rule is inferred from `changes`."""
        rule = self.rule
        table = _table_of(rule)
        for cause, words, edges in _MISTAKEN_EDGES:
            if edges is not self._edges:
                step = partial(_step, table=table, edges=edges)
                yield Mistake(cause, words, step, _kind_of(edges), rule)
        yield Mistake("dead-rim", _DEAD_BORDER, self._step_without_border, EdgeKind.OTHER, rule)
        for edges in dict.fromkeys([self._edges, _DEAD_EDGES, _TORUS]):
            kind = _kind_of(edges)
            also = "" if edges is self._edges else _ALSO[kind]
            by_rows = partial(_step_in_place, table=table, wraps=edges is _TORUS)
            yield Mistake("in-place", _IN_PLACE + also, by_rows, kind, None)
            yield Mistake("in-place", _IN_PLACE + also, partial(_by_columns, by_rows), kind, None)
            with_itself = np.stack([table[0], np.roll(table[1], -1)])
            step = partial(_step, table=with_itself, edges=edges)
            yield Mistake("counts-itself", _COUNTS_ITSELF + also, step, kind, _rule_of(with_itself))
            if other := _inferred_rule(table, edges, changes):
                step = partial(_step, table=_table_of(other), edges=edges)
                words = f"it runs {other} instead of {rule}{also}"
                yield Mistake("other-rule", words, step, kind, other)

    def _step_without_border(self, board: Board) -> Board:
        board = self.step(board)
        board[[0, -1]] = False
        board[:, [0, -1]] = False
        return board

    @property
    def _edges(self) -> Edges:
        return _TORUS if self.wraps else _DEAD_EDGES


def _kind_of(edges: Edges) -> EdgeKind:
    if edges is _TORUS:
        return EdgeKind.WRAP
    return EdgeKind.DEAD if edges is _DEAD_EDGES else EdgeKind.OTHER


def _rule_of(table: Table) -> Rule:
    born, survive = (frozenset(counts[:9].nonzero()[0].tolist()) for counts in table)
    return Rule(born, survive)


@lru_cache(maxsize=16)
def _table_of(rule: Rule) -> Table:
    return np.array([[n in counts for n in range(_COUNTS)] for counts in (rule.born, rule.survive)])


@lru_cache(maxsize=16)
def _cells_found(edges: Edges, height: int, width: int) -> tuple[Array, Array | bool]:
    return edges(np.arange(-1, height + 1)[:, None], np.arange(-1, width + 1), height, width)


def _neighbours(board: Board, edges: Edges) -> Array:
    numbers, is_found = _cells_found(edges, *board.shape)
    padded = (board.take(numbers) & is_found).view(np.uint8)
    return np.asarray(_sums_3x3(padded) - board)


def _sums_3x3(padded: Array) -> Array:
    """Return the sum of each 3x3 block, given boards padded with one ring of ghost cells."""
    columns = padded[..., :-2, :] + padded[..., 1:-1, :] + padded[..., 2:, :]
    return np.asarray(columns[..., :-2] + columns[..., 1:-1] + columns[..., 2:])


def _step(board: Board, table: Table, edges: Edges) -> Board:
    return np.asarray(table.take(board * np.uint8(_COUNTS) + _neighbours(board, edges)))


def _step_in_place(board: Board, table: Table, wraps: bool) -> Board:
    """Step as a program does that overwrites each cell in turn, row by row."""
    height, width = board.shape
    outcomes = table.tolist()
    # Without wrapping, one extra row and column of dead ghost cells serve all four edges.
    cells = np.pad(board, (0, 0 if wraps else 1)).tolist()
    for y in range(height):
        above = cells[y - 1]
        row = cells[y]
        below = cells[(y + 1) % len(cells)]
        for x in range(width):
            west, east = x - 1, (x + 1) % len(row)
            count = above[west] + above[x] + above[east] + row[west] + row[east]
            row[x] = outcomes[row[x]][count + below[west] + below[x] + below[east]]
    return np.array(cells, bool)[:height, :width]


def _by_columns(by_rows: Step, board: Board) -> Board:
    return by_rows(board.T).T


def _inferred_rule(
    true_table: Table, edges: Edges, changes: Sequence[tuple[Board, Board]]
) -> Rule | None:
    """Return the slightly wrong rule that the boards follow, or None if none is convincing."""
    seen = np.zeros(2 * _COUNTS * 2, int)  # by state, count of neighbours and next state
    for before, after in changes:
        if after.any() and not after.all():  # a uniform board is no evidence of a rule
            cases = (before * _COUNTS + _neighbours(before, edges)) * 2 + after
            seen += np.bincount(cases.ravel(), minlength=len(seen))
    died, lived = np.moveaxis(seen.reshape(2, _COUNTS, 2), -1, 0)
    table = np.where(died + lived > 0, lived > died, true_table)
    changed = table != true_table
    if (
        not changed.any()
        or (died + lived)[changed].sum() < _MIN_CASES_PER_DIFFERENCE * changed.sum()
    ):
        return None
    if changed.sum() > _MAX_RULE_DIFFERENCES:
        return None  # overfitting: some rule matches any small set of boards
    return None if table[0, 0] else _rule_of(table)  # with B0, dead and alive were mixed up
