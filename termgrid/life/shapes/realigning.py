"""Extracting a square from a quadtree at any offset, which rebuilds every node."""

import numpy as np

from termgrid.life.core.arrays import (
    Nodes,
    cells_of_tiles,
    children_of,
    parents_of,
    split,
    tiled,
    tiles_of_cells,
)
from termgrid.life.core.native.layout import TILE_LEVEL
from termgrid.life.shapes.shape import Shape

_NODES_PER_BATCH = 4096
_TWO_PAIRS = [0, 1, 1, 2]


def inner_square(shape: Shape, left: int, top: int) -> Shape:
    """Return the square of half the shape's extent whose first cell is (`left`, `top`)."""
    tree = shape.universe.tree
    extent = shape.extent

    def cut(level: int, parents: Nodes) -> Nodes:
        """Cut a square of side 2**level from each node in `parents`, which is twice as wide.

        The offset is the same in each, and aligns the new nodes with the cell (`left`, `top`).
        """
        distinct, indices = np.unique(parents, return_inverse=True)
        quarters = children_of(tree, level + 1, distinct)
        side = 1 << level
        x = (left - extent.left) % side  # the same for every square of one level
        y = (top - extent.top) % side
        if level == TILE_LEVEL:
            batches = np.split(quarters, range(_NODES_PER_BATCH, len(quarters), _NODES_PER_BATCH))
            cells = (tiled(cells_of_tiles(tree, batch)) for batch in batches)
            parts = [tiles_of_cells(tree, each[:, y : y + side, x : x + side]) for each in cells]
            squares = np.concatenate(parts)
        else:
            column, row = 2 * x // side, 2 * y // side
            nine = tiled(children_of(tree, level, quarters))[:, row : row + 3, column : column + 3]
            overlapping = nine[:, _TWO_PAIRS][:, :, _TWO_PAIRS]
            four = parents_of(tree, level, split(overlapping, 2))
            squares = parents_of(tree, level, cut(level - 1, four))
        return squares[indices].reshape(parents.shape)

    root = cut(shape.level - 1, np.array([shape.root], np.uint32)).item()
    quarter = extent.width // 4
    return Shape(shape.universe, shape.level - 1, root, left + quarter, top + quarter)
