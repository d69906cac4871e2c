"""Building a rule's decision tree, with equal subtrees shared and cells in reading order."""

import struct
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from termgrid.base import InputError, charge_work

MAX_WORK = 4_000_000  # branches followed for one rule

# A callback that takes the number of cells read and a summary of them, and returns the new summary
# for each state of the next cell. After the last cell, the summary is the next state.
Branches = Callable[[int, Any], Sequence[Hashable]]


class Tree(NamedTuple):
    """Any rule, as a decision tree over the nine cells of a block in reading order.

    Start with `place = root`, and set `place = entries[place + state]` for each of the nine cells.
    The final value is the next state.
    """

    entries: bytes  # of 32-bit integers
    root: int

    def next_state(self, cells: Sequence[int]) -> int:
        entries = memoryview(self.entries).cast("i")
        place = self.root
        for state in cells:
            place = entries[place + state]
        return place


class Budget:
    """A limit on expanding a rule. It counts work, not time, so it is the same on all machines."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        charge_work(work / 4)
        self._left -= work
        if self._left < 0:
            raise InputError(f"the rule is too large to expand (over {MAX_WORK:,} steps)")


class _Nodes:
    """The numbered nodes of a tree, each a row of children. Equal nodes are stored once."""

    def __init__(self, budget: Budget) -> None:
        self.rows: list[tuple[int, ...]] = []
        self._numbers: dict[tuple[int, ...], int] = {}
        self._lifted: dict[tuple[int, int], tuple[int, ...]] = {}
        self._budget = budget

    def number(self, row: tuple[int, ...]) -> int:
        number = self._numbers.setdefault(row, len(self.rows))
        if number == len(self.rows):
            self.rows.append(row)
        return number

    def grow(self, start: Hashable, branches: Branches, height: int) -> int:
        """Add a decision tree that is `height` levels deep, and return the number of its root.

        `start` is a value that identifies the root. `branches(depth, value)` lists the values of a
        node's children, one for each cell state, and is called only once for a given depth and
        value.
        """
        seen: list[dict[Hashable, int]] = [{} for _ in range(height)]

        def node(depth: int, summary: Hashable) -> int:
            if summary not in seen[depth]:
                row: Sequence[Any] = branches(depth, summary)
                self._budget.spend(len(row) + 8)
                if depth + 1 < height:
                    children = {child: node(depth + 1, child) for child in dict.fromkeys(row)}
                    row = [children[child] for child in row]
                seen[depth][summary] = self.number(tuple(row))
            return seen[depth][summary]

        return node(0, start)

    def lift(self, node: int, depth: int) -> tuple[int, ...]:
        """Reorder a subtree to test the cell at `depth` first, and return its root's children."""
        row = self.rows[node]
        if depth == 0:
            return row
        if (node, depth) not in self._lifted:
            self._budget.spend(len(row) * (len(row) + 16) // 8)
            below = {child: self.lift(child, depth - 1) for child in set(row)}
            columns = zip(*map(below.__getitem__, row), strict=True)
            self._lifted[node, depth] = tuple(map(self.number, columns))
        return self._lifted[node, depth]


def grow_tree(
    states: int,
    order: Sequence[int],
    start: Hashable,
    branches: Branches,
    budget: Budget | None = None,
) -> Tree:
    """Build a rule's decision tree from a state machine that reads a neighbourhood cell by cell.

    The machine begins at `start` and reads the cells in `order`. `branches(depth, value)` lists its
    next value for each cell state, and its last value is the centre's next state. Equal rules get
    equal trees.
    """
    budget = budget or Budget()
    as_given = _Nodes(budget)
    reordered = _Nodes(budget)

    def in_reading_order(cell: int, node: int) -> Sequence[int]:
        if cell not in order:
            return [node] * states
        unread = [other for other in order if other >= cell]
        return as_given.lift(node, unread.index(cell))

    given_root = as_given.grow(start, branches, len(order))
    root = reordered.grow(given_root, in_reading_order, 9)
    return _flatten(reordered.rows, root)


def _flatten(rows: list[tuple[int, ...]], root: int) -> Tree:
    """Pack the nodes under `root` into one array, with offsets in place of their numbers."""
    entries: list[int] = []
    places: dict[tuple[int, int], int] = {}

    def place(node: int, height: int) -> int:
        if (node, height) not in places:
            row = rows[node]
            if height > 1:
                children = {child: place(child, height - 1) for child in dict.fromkeys(row)}
                row = tuple(map(children.__getitem__, row))
            places[node, height] = len(entries)
            entries.extend(row)
        return places[node, height]

    start = place(root, 9)
    return Tree(struct.pack(f"{len(entries)}i", *entries), start)
