"""Describing how a program's board differs from the expected one, in words and in a picture."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from termgrid.base.arrays import Array
from termgrid.life.checking.boards import Board, Transition
from termgrid.life.checking.causes import Task

MAX_NAMED = 8  # wrong cells, or kinds of wrong outcome, in one report
_REACH = 2  # cells shown on each side of the first wrong cell
_OUTCOMES = ("stay dead", "are born"), ("die", "survive")  # by the state before and after


def wrong_cells(transition: Transition) -> str:
    count = np.count_nonzero(transition.after != transition.expected)
    return "1 cell is wrong" if count == 1 else f"{count} cells are wrong"


def exact_place(transition: Transition) -> str:
    """Name the few rows or columns that hold every wrong cell, or return an empty string."""
    is_wrong = transition.after != transition.expected
    rows, columns = (np.flatnonzero(is_wrong.any(axis)).tolist() for axis in (1, 0))
    named = [
        f"{name}{'s' * (len(numbers) > 1)} {listed(numbers, 'and')}"
        for name, numbers in (("row", rows), ("column", columns))
        if len(numbers) <= 2
    ]
    return f"all in {', '.join(named)}" if named else ""


def wrong_transitions(transition: Transition, task: Task) -> list[str]:
    """Describe the commonest wrong outcomes, by a cell's state and its count of neighbours."""
    if transition.generations != 1:
        return []
    cases = np.stack([transition.before, task.neighbours(transition.before), transition.after], -1)
    is_wrong = transition.after != transition.expected
    lines = []
    for (was_alive, count, is_alive), wrong in Counter(
        map(tuple, cases[is_wrong].tolist())
    ).most_common(MAX_NAMED):
        total = np.count_nonzero((cases[..., :2] == (was_alive, count)).all(axis=-1))
        state = "live" if was_alive else "dead"
        cells = f"{state} cells with {count} neighbour{'s' * (count != 1)}"
        lines.append(f"{cells} {_OUTCOMES[was_alive][is_alive]} ({wrong} of {total})")
    return lines


def listed(numbers: Sequence[int], conjunction: str) -> str:
    """Return a list such as "1, 2 or 3"."""
    *others, last = map(str, numbers)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def pictures(transition: Transition, task: Task) -> list[str]:
    """Return the boards side by side around the first wrong cell, which is in brackets."""
    grids = {"should be": _marks(transition.expected), "yours": _marks(transition.after)}
    if transition.generations == 1:
        counts = task.neighbours(transition.before).astype(str)
        grids = {"before": _marks(transition.before), "neighbours": counts, **grids}
    row, column = np.argwhere(transition.after != transition.expected)[0].tolist()
    height, width = transition.after.shape
    rows = _around(row, height, task.wraps)
    columns = _around(column, width, task.wraps)
    lines = [" " * 5 + "".join(f"  {name:<{3 * len(columns)}}" for name in grids)]

    def cell(grid: Array, y: int, x: int) -> str:
        return f"[{grid[y, x]}]" if (y, x) == (row, column) else f" {grid[y, x]} "

    for y in rows:
        parts = ("".join(cell(grid, y, x) for x in columns) for grid in grids.values())
        lines.append(f"{y:>4}  " + "  ".join(parts))
    return [*map(str.rstrip, lines), f"      columns {', '.join(map(str, columns))}"]


def _marks(board: Board) -> Array:
    return np.where(board, "O", ".")


def _around(place: int, length: int, wraps: bool) -> list[int]:
    """Return the row or column indices within two of `place`, wrapped or clipped to `length`."""
    near = range(place - _REACH, place + _REACH + 1)
    return list(dict.fromkeys(n % length for n in near if wraps or 0 <= n < length))
