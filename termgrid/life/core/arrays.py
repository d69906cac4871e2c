"""Reading and making many quadtree nodes at once, as numpy arrays of their ids."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.layout import ID_BITS, ID_MASK, TILE_LEVEL, TILE_SIDE

if TYPE_CHECKING:
    from termgrid.life.core.native.quadtree import Quadtree

Cells = NDArray[np.uint8]
Nodes = NDArray[np.uint32]


def children_of(tree: "Quadtree", level: int, nodes: NDArray[Any]) -> Nodes:
    """Return the children of an array of branches, on two more axes: y and x."""
    pairs = tree.table(level).words_of(nodes)
    children = np.empty((*pairs.shape, 2), np.uint32)
    children[..., 0] = pairs & ID_MASK
    children[..., 1] = pairs >> ID_BITS
    return children


def parents_of(tree: "Quadtree", level: int, children: Nodes) -> Nodes:
    """Return the branches of `level` that have these children. It inverts `children_of`."""
    pairs: NDArray[Any] = children[..., 0] | children[..., 1].astype(np.uint64) << ID_BITS
    return tree.table(level).intern_all(pairs)


def cells_of_tiles(tree: "Quadtree", tiles: Nodes) -> Cells:
    """Return the states in an array of tiles, on two more axes: y and x."""
    if tree.has_states():
        grids = tiles[..., None, None]
        for level in range(TILE_LEVEL, 0, -1):
            grids = tiled(children_of(tree, level, grids))
        return grids.astype(np.uint8)
    rows = tree.table(TILE_LEVEL).words_of(tiles).view(np.uint16).take(tree.row_order(), axis=-1)
    return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(*rows.shape, TILE_SIDE)


def tiles_of_cells(tree: "Quadtree", cells: Cells) -> Nodes:
    """Return the tiles that have these states. It inverts `cells_of_tiles`."""
    if tree.has_states():
        grids = cells.astype(np.uint32)
        for level in range(1, TILE_LEVEL + 1):
            grids = parents_of(tree, level, split(grids, 2))
        return grids[..., 0, 0]
    rows = np.packbits(cells, bitorder="little").view(np.uint16).reshape(cells.shape[:-1])
    return tree.table(TILE_LEVEL).intern_all(rows.take(tree.row_order(), axis=-1).view(np.uint64))


def tiled(squares: NDArray[Any]) -> NDArray[Any]:
    """Join a grid of squares, indexed [..., row, column, y, x], into one picture."""
    *others, rows, columns, side, _ = squares.shape
    return squares.swapaxes(-3, -2).reshape(*others, rows * side, columns * side)


def split(picture: NDArray[Any], side: int) -> NDArray[Any]:
    """Cut a picture into a grid of squares. It inverts `tiled`."""
    *others, height, width = picture.shape
    return picture.reshape(*others, height // side, side, width // side, side).swapaxes(-3, -2)
