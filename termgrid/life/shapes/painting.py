"""Setting many cells of a quadtree at once, a level at a time."""

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Cell
from termgrid.base.arrays import run_starts
from termgrid.life.core.arrays import Cells, cells_of_tiles, children_of, parents_of, tiles_of_cells
from termgrid.life.core.native.layout import TILE_LEVEL, TILE_SIDE
from termgrid.life.core.universe import Universe

Indices = NDArray[np.int64]
Band = tuple[Indices, Indices, Cells]  # the x, y and state of some cells
Places = tuple[Indices, Indices, Indices]  # for each square: its parent's index, its y and x there


def paint(universe: Universe, level: int, root: int, start: Cell, band: Band) -> tuple[int, int]:
    """Set many cells of a quadtree. `band` has arrays of their x, y and new state.

    The coordinates are offsets from the cell `start` within the root. Return the new root, and how
    many of the inner nodes on the way to those cells were empty before.
    """
    tree = universe.tree
    xs, ys, states = band
    in_tiles, *in_branches = _paths(xs, ys, start, level)
    nodes = np.array([root], np.uint32)
    children = {}
    empty_branches = 0
    for each_level, places in reversed(list(enumerate(in_branches, TILE_LEVEL + 1))):
        empty_branches += len(nodes) - int(np.count_nonzero(nodes))
        children[each_level] = children_of(tree, each_level, nodes)
        nodes = children[each_level][places]
    cells = cells_of_tiles(tree, nodes)
    cells[in_tiles] = states
    nodes = tiles_of_cells(tree, cells)
    for each_level, places in enumerate(in_branches, TILE_LEVEL + 1):
        children[each_level][places] = nodes
        nodes = parents_of(tree, each_level, children[each_level])
    return int(nodes[0]), empty_branches


def _paths(xs: Indices, ys: Indices, start: Cell, level: int) -> list[Places]:
    """Locate the cells (`xs`, `ys`) in a quadtree, as index arrays for each level, bottom up.

    Each level has the parent's index, and the row and column within the parent, of each of those
    cells or of each node that contains some. The coordinates are offsets from `start`.
    """
    left, top = start  # these may be too large for numpy, so only their remainders are added
    paths = []
    for side in [TILE_SIDE, *[2] * (level - TILE_LEVEL)]:
        left, right_by = divmod(left, side)
        top, down_by = divmod(top, side)
        xs = xs + right_by
        ys = ys + down_by
        within = ys & (side - 1), xs & (side - 1)
        xs, ys, parents = _distinct(xs // side, ys // side)
        paths.append((parents, *within))
    return paths


def _distinct(xs: Indices, ys: Indices) -> tuple[Indices, Indices, Indices]:
    """Return the distinct (x, y) pairs, and the index of each given pair among them."""
    starts_run = run_starts(xs) | run_starts(ys)  # sorting a run's first pair alone is much faster
    xs = xs[starts_run]
    ys = ys[starts_run]
    order = np.lexsort((xs, ys))
    is_first = run_starts(xs[order]) | run_starts(ys[order])
    indices = np.empty_like(order)
    indices[order] = is_first.cumsum() - 1
    firsts = order[is_first]
    return xs[firsts], ys[firsts], indices[starts_run.cumsum() - 1]
