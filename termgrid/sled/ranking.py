"""Ranking every distinct slope by its tree count."""

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError
from termgrid.sled.forest import Forest, Slope

DEFAULT_MAX_DOWN = 2  # the steepest in the puzzle
MAX_RANKED = 50_000


def rank_slopes(forest: Forest, max_down: int = DEFAULT_MAX_DOWN) -> list[tuple[Slope, int]]:
    """Return each slope and its trees, fewest first. Ties go to the smaller DOWN, then RIGHT.

    RIGHT runs from 0 to the width less one, since the map repeats and any other RIGHT gives the
    same landings as one in that range. A DOWN that leaves the map at once is left out.
    """
    steepest = max(min(max_down, forest.height - 1), 1)
    downs = range(1, steepest + 1)
    rights = forest.width if forest.height > 1 else 1
    slopes = rights * len(downs)
    if slopes > MAX_RANKED:
        cause = f"there are {slopes:,} slopes to rank, over the limit of {MAX_RANKED:,}"
        raise InputError(f"{cause}; lower --max-down, or name some with --slope")
    counts = [
        (Slope(right, down), trees)
        for down in downs
        for right, trees in enumerate(_trees_by_right(forest.trees[::down])[:rights].tolist())
    ]
    return sorted(counts, key=lambda count: count[1])


def _trees_by_right(rows: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Return the trees hit for each sideways step size from 0 to width - 1, moving one row a step.

    Rows that are `width` apart are hit in the same column, so they are summed together first.
    """
    width = rows.shape[1]
    rights = np.arange(width)
    totals = np.zeros(width, np.int64)
    for step in range(min(width, len(rows))):
        trees_by_column = rows[step::width].sum(axis=0)
        totals += trees_by_column[(rights * step) % width]
    return totals
