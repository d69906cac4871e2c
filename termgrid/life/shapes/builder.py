"""Making a shape from an array, or from runs of cells without a dense copy of their box."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, ceil_div, charge_work
from termgrid.life.core.arrays import Cells, parents_of, split, tiles_of_cells
from termgrid.life.core.native.layout import TILE_LEVEL, TILE_SIDE
from termgrid.life.core.universe import Universe
from termgrid.life.shapes.shape import Indices, Shape

MAX_CELLS = 50_000_000
MAX_BRANCHES = 5_000_000  # occupied squares of the quadtree, of 32x32 and larger
_TOO_SCATTERED = "the cells are too scattered to hold in memory; give the pattern as macrocell"
_CELLS_PER_BATCH = 1 << 16
_CELLS_PER_WORK = 8
_WORK_PER_BRANCH = 2


def check_cell_count(cells: float) -> None:
    """Raise `InputError` if a pattern lists more than `MAX_CELLS` live cells."""
    if cells > MAX_CELLS:
        raise InputError(f"spells out over {MAX_CELLS:,} live cells, the limit; use macrocell")


class ShapeBuilder:
    """Collects live cells in any order, and then makes a `Shape` of them."""

    def __init__(self) -> None:
        self._shape = Shape()
        self._cells = 0
        self._branches = 0

    def add_cells(self, xs: Indices, ys: Indices, states: Cells | None = None) -> None:
        self.add_runs(xs, ys, np.ones_like(xs), states)

    def add_runs(
        self, xs: Indices, ys: Indices, lengths: Indices, states: Cells | None = None
    ) -> None:
        """Add runs that start at (x, y) and go right, in state 1 unless `states` is given."""
        total = int(lengths.sum())
        self._cells += total
        check_cell_count(self._cells)
        charge_work(total // _CELLS_PER_WORK)
        states = np.ones(len(xs), np.uint8) if states is None else states
        ends = lengths.cumsum()  # the cells are numbered along all the runs
        starts = ends - lengths
        for first in range(0, total, _CELLS_PER_BATCH):
            end = min(first + _CELLS_PER_BATCH, total)
            runs = slice(ends.searchsorted(first, "right"), starts.searchsorted(end))
            counts = ends[runs].clip(max=end) - starts[runs].clip(min=first)
            cell_xs = (xs[runs] - starts[runs]).repeat(counts) + np.arange(first, end)
            self._add_batch(cell_xs, ys[runs].repeat(counts), states[runs].repeat(counts))

    def shape(self) -> Shape:
        return self._shape

    def _add_batch(self, xs: Indices, ys: Indices, states: Cells) -> None:
        self._shape, branches = self._shape.painted_and_counted((0, 0), (xs, ys, states))
        self._branches += branches
        charge_work(_WORK_PER_BRANCH * branches)
        if self._branches > MAX_BRANCHES:
            raise InputError(_TOO_SCATTERED)
        self._shape.universe.limit_memory()


def shape_from_array(
    cells: NDArray[Any], left: int, top: int, universe: Universe | None = None
) -> Shape:
    """Build a shape from states indexed [y, x], with the first cell at (`left`, `top`)."""
    universe = universe or Universe(has_states=bool(cells.max(initial=0) > 1))
    grid = tiles_of_cells(universe.tree, _in_squares(cells, TILE_SIDE))
    level = TILE_LEVEL
    while level == TILE_LEVEL or grid.size > 1:
        level += 1
        grid = parents_of(universe.tree, level, _in_squares(grid, 2))
    half = 1 << (level - 1)
    return Shape(universe, level, grid.item(), left + half, top + half)


def _in_squares(picture: NDArray[Any], side: int) -> NDArray[Any]:
    """Split a 2D array into at least one square, padding its right and bottom with zeros."""
    height, width = picture.shape
    size = [side * (ceil_div(length, side) or 1) for length in picture.shape]
    padded = np.zeros(size, picture.dtype)
    padded[:height, :width] = picture
    return split(padded, side)
