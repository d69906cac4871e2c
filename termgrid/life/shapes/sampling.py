"""Reading the part of a quadtree that is in view, at any zoom."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box
from termgrid.life.core.arrays import Nodes, cells_of_tiles, children_of, tiled
from termgrid.life.core.native.layout import TILE_LEVEL, TILE_SIDE
from termgrid.life.core.universe import Universe


def samples(universe: Universe, level: int, root: int, box: Box, shrink: int) -> NDArray[Any]:
    """Render the part of a quadtree in `box` as a 2D array, with a value per square of 2**shrink.

    A value is the cell's state if `shrink` is 0, and otherwise the square's fraction of live cells.
    `box` is measured in those squares, from the root's top left corner.
    """
    grid = _nodes_in_view(universe, level, root, box, shrink)
    nodes, indices = np.unique(grid, return_inverse=True)
    indices = indices.reshape(grid.shape)
    if shrink >= TILE_LEVEL:
        area = 4**shrink
        shares = [universe.tree.population(shrink, node) / area for node in nodes.tolist()]
        return np.array(shares).take(indices)
    tiles: NDArray[Any] = cells_of_tiles(universe.tree, nodes)
    if shrink:
        tiles = np.minimum(tiles, 1)
    for _ in range(shrink):  # add up pairs of rows, then pairs of columns
        tiles = tiles[:, ::2] + tiles[:, 1::2]
        tiles = tiles[:, :, ::2] + tiles[:, :, 1::2]
    side = TILE_SIDE >> shrink
    top, left = box.top % side, box.left % side
    counts = tiled(tiles[indices])[top : top + box.height, left : left + box.width]
    return counts / 4**shrink if shrink else counts


def _nodes_in_view(universe: Universe, level: int, root: int, box: Box, shrink: int) -> Nodes:
    """Return the grid of nodes that covers `box`. They are of level `shrink`, or at least tiles.

    The search descends a level at a time; `left` and `top` are the grid's position, in its nodes.
    """
    grid = np.array([[root]], np.uint32)
    left = 0
    top = 0
    for child_level in reversed(range(max(shrink, TILE_LEVEL), level)):
        grid = tiled(children_of(universe.tree, child_level + 1, grid))
        left, top = 2 * left, 2 * top
        scale = child_level - shrink  # a node is 2**scale samples a side
        first_x = box.left >> scale
        last_x = (box.right - 1) >> scale
        first_y = box.top >> scale
        last_y = (box.bottom - 1) >> scale
        grid = grid[first_y - top : last_y - top + 1, first_x - left : last_x - left + 1]
        left, top = first_x, first_y
    return grid
