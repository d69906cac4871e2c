"""A verdict on someone's frames, in words and as data."""

from collections.abc import Iterator, Sequence

import numpy as np

from termgrid.base.arrays import Array
from termgrid.life.checking.boards import Board
from termgrid.life.checking.mistakes import Task
from termgrid.life.checking.trial import Pair, Verdict

_MOST_CELLS_NAMED = 8
_REACH = 2  # of the small picture, around the first wrong cell
_PLACES = {"corners": "in the corners", "edges": "at the edges", "anywhere": "away from the edges"}


def comparison_data(verdict: Verdict, offset: int) -> dict[str, object]:
    """Return the verdict as data. `offset` is the generation of the pattern's file."""
    if (number := verdict.first_wrong) is None:
        return {"agrees": True, "checked": len(verdict.pairs), "difference": None}
    causes = list(dict.fromkeys(mistake.cause for mistake in verdict.mistakes))
    difference = {
        "generation": offset + verdict.pairs[number].generation,
        "cells": np.argwhere(verdict.pairs[number].wrong).tolist(),
        "cause": causes[0] if causes else "unknown",
        "causes": causes,
        "where": _where(verdict, number),
    }
    return {"agrees": False, "checked": number + 1, "difference": difference}


def comparison_lines(verdict: Verdict, task: Task, offset: int) -> Iterator[str]:
    if (number := verdict.first_wrong) is None:
        count, first, last = len(verdict.pairs), *(verdict.pairs[n].generation for n in (0, -1))
        skipped = f" in the {count} that it shows" if count <= last - first else ""
        yield f"right: generations {offset + first} to {offset + last} all agree{skipped}"
        return
    pair = verdict.pairs[number]
    cells = np.argwhere(pair.wrong).tolist()
    yield f"generation {offset + pair.generation}: {wrong_cells(pair)}"
    for row, column in cells[:_MOST_CELLS_NAMED]:
        state = "alive" if pair.true[row, column] else "dead"
        yield f"  row {row}, column {column} should be {state}"
    if len(cells) > _MOST_CELLS_NAMED:
        yield f"  and {len(cells) - _MOST_CELLS_NAMED} more; rows and columns count from 0"
    yield from ["", *_pictures(pair, task), "", *cause_lines(verdict)]
    where = _where(verdict, number)
    yield f"where: {'some are' if where == 'anywhere' else 'all are'} {_PLACES[where]}"


def wrong_cells(pair: Pair) -> str:
    count = pair.wrong.sum()
    return "1 cell is wrong" if count == 1 else f"{count} cells are wrong"


def cause_lines(verdict: Verdict) -> Iterator[str]:
    if not verdict.mistakes:
        yield "cause: unknown; none of the usual mistakes is shown to give these frames"
    for number, (cause, words) in enumerate(dict.fromkeys(m[:2] for m in verdict.mistakes)):
        yield f"{'or, as these frames fit it too' if number else 'cause'}: {cause}; {words}"


def untested_mistakes(verdict: Verdict, task: Task) -> list[str]:
    """Return the usual mistakes that would have given the same frames as a right run did."""
    shown, causes = verdict.placement.shown, []
    pairs = verdict.pairs
    for mistake in task.usual_mistakes():
        cells, generation, seen = pairs[0].true, pairs[0].generation, set[int]()
        for pair in pairs:
            for _ in range(pair.generation - generation):
                cells = mistake.step(cells)
            generation, state = pair.generation, hash(cells.tobytes() + pair.true.tobytes())
            if state in seen or not np.array_equal(cells[shown], pair.true[shown]):
                break
            seen.add(state)
        if np.array_equal(cells[shown], pair.true[shown]):
            causes.append(mistake.cause)
    return list(dict.fromkeys(causes))


def unmet_counts(verdict: Verdict, task: Task) -> list[str]:
    """Return the cases of the rule that no cell of a right run was in."""
    is_met = np.zeros((2, 9), bool)
    for before in (pair.before for pair in verdict.pairs if pair.before is not None):
        is_met[before.astype(int), task.neighbours(before)] = True
    return [
        f"a {state} cell with {_one_of(unmet)} neighbours"
        for state, counts in zip(("dead", "live"), is_met, strict=True)
        if (unmet := np.flatnonzero(~counts).tolist())
    ]


def _one_of(numbers: Sequence[int]) -> str:
    return " or ".join(filter(None, (", ".join(map(str, numbers[:-1])), str(numbers[-1]))))


def _where(verdict: Verdict, number: int) -> str:
    """A mistake at an edge spreads a cell inward with each generation that was not shown."""
    (field, view), pair = verdict.placement, verdict.pairs[number]
    depth = max(pair.generation - (verdict.pairs[number - 1].generation if number else 0), 1)
    hidden = view.left - field.left, view.top - field.top
    depth += max(hidden) if max(hidden) == 1 else 0  # under a border
    ys, xs = pair.wrong.nonzero()
    is_outer_row = np.minimum(ys, field.height - 1 - ys) < depth
    is_outer_column = np.minimum(xs, field.width - 1 - xs) < depth
    if (is_outer_row & is_outer_column).all():
        return "corners"
    return "edges" if (is_outer_row | is_outer_column).all() else "anywhere"


def _pictures(pair: Pair, task: Task) -> list[str]:
    """Return the boards side by side around the first wrong cell, which is in brackets."""
    grids = {"should be": _marks(pair.true), "yours": _marks(pair.theirs)}
    if (before := pair.before) is not None:
        counts = task.neighbours(before).astype(str)
        grids = {"before": _marks(before), "neighbours": counts, **grids}
    (row, column), (height, width) = np.argwhere(pair.wrong)[0].tolist(), pair.true.shape
    rows, columns = _around(row, height, task.wraps), _around(column, width, task.wraps)
    lines = [" " * 5 + "".join(f"  {name:<{3 * len(columns)}}" for name in grids)]
    for y in rows:
        parts = (
            "".join(
                f"[{grid[y, x]}]" if (y, x) == (row, column) else f" {grid[y, x]} " for x in columns
            )
            for grid in grids.values()
        )
        lines.append(f"{y:>4}  " + "  ".join(parts))
    return [*map(str.rstrip, lines), f"      columns {', '.join(map(str, columns))}"]


def _marks(board: Board) -> Array:
    return np.where(board, "O", ".")


def _around(place: int, length: int, wraps: bool) -> list[int]:
    near = range(place - _REACH, place + _REACH + 1)
    return list(dict.fromkeys(n % length for n in near if wraps or 0 <= n < length))
