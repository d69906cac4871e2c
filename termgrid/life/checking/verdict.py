"""A verdict on someone's frames, in words and as data."""

from collections.abc import Iterator

import numpy as np

from termgrid.life.checking.boards import Board
from termgrid.life.checking.comparison import Comparison, Difference, Verdict
from termgrid.life.checking.mistakes import neighbours

_MOST_CELLS_NAMED = 8
_REACH = 2  # of the small picture, around the first wrong cell


def comparison_data(verdict: Verdict, offset: int) -> dict[str, object]:
    """Return the verdict as data. `offset` is the generation of the pattern's file."""
    described = None
    if difference := verdict.difference:
        cause = difference.mistakes[0].cause if difference.mistakes else "unknown"
        generation = offset + difference.generation
        described = {"generation": generation, "cells": difference.cells, "cause": cause}
    return {"agrees": not difference, "checked": verdict.checked, "difference": described}


def comparison_lines(verdict: Verdict, comparison: Comparison, offset: int) -> Iterator[str]:
    first, difference = offset + verdict.first_generation, verdict.difference
    if difference is None:
        yield f"right: generations {first} to {first + verdict.checked - 1} all agree"
        return
    cells = difference.cells
    count = "1 cell is" if len(cells) == 1 else f"{len(cells)} cells are"
    yield f"generation {offset + difference.generation}: {count} wrong"
    for row, column in cells[:_MOST_CELLS_NAMED]:
        state = "alive" if difference.true[row, column] else "dead"
        yield f"  row {row}, column {column} should be {state}"
    if len(cells) > _MOST_CELLS_NAMED:
        yield f"  and {len(cells) - _MOST_CELLS_NAMED} more; rows and columns count from 0"
    yield from ["", *_pictures(difference, comparison.wraps), ""]
    yield from _causes(difference)


def _causes(difference: Difference) -> Iterator[str]:
    if difference.before is None:
        yield "cause: unknown; this is before any step, so look at how the start is read or printed"
    elif not difference.mistakes:
        yield "cause: unknown; none of the usual mistakes gives these frames"
    for number, (cause, words) in enumerate(dict.fromkeys(m[:2] for m in difference.mistakes)):
        yield f"{'or, as these frames fit it too' if number else 'cause'}: {cause}; {words}"


def _pictures(difference: Difference, wraps: bool) -> list[str]:
    """Return the boards side by side around the first wrong cell, which is in brackets."""
    grids = {"should be": _marks(difference.true), "yours": _marks(difference.theirs)}
    if (before := difference.before) is not None:
        counts = neighbours(before, (wraps, wraps)).astype(str)
        grids = {"before": _marks(before), "neighbours": counts, **grids}
    (row, column), (height, width) = difference.cells[0], difference.true.shape
    rows, columns = _around(row, height, wraps), _around(column, width, wraps)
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


def _marks(board: Board) -> np.ndarray[tuple[int, ...], np.dtype[np.str_]]:
    return np.where(board, "O", ".")


def _around(place: int, length: int, wraps: bool) -> list[int]:
    near = range(place - _REACH, place + _REACH + 1)
    return list(dict.fromkeys(n % length for n in near if wraps or 0 <= n < length))
