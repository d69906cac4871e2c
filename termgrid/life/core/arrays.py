"""Reading and creating quadtree nodes in bulk, as numpy arrays of their ids."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.layout import ID_BITS, ID_MASK, TILE_LEVEL, TILE_SIDE

if TYPE_CHECKING:
    from termgrid.life.core.native.quadtree import Quadtree

Cells = NDArray[np.uint8]
Nodes = NDArray[np.uint32]

_HALVINGS = (2, 2) * TILE_LEVEL  # the axes of a tile's descendants: y, x, y, x, ...
# For each [y, x] in a tile, the cell's index among those descendants.
_Z_ORDER = np.arange(TILE_SIDE**2).reshape(_HALVINGS).transpose(0, 2, 4, 6, 1, 3, 5, 7)
_Z_ORDER = _Z_ORDER.reshape(TILE_SIDE, TILE_SIDE)


def children_of(tree: "Quadtree", level: int, nodes: NDArray[Any]) -> Nodes:
    """Return the children of an array of branches, with two extra axes: y and x."""
    pairs = tree.table(level).words_of(nodes)
    children = np.empty((*pairs.shape, 2), np.uint32)
    children[..., 0] = pairs & ID_MASK
    children[..., 1] = pairs >> ID_BITS
    return children


def parents_of(tree: "Quadtree", level: int, children: Nodes) -> Nodes:
    """Return the branches of `level` that have these children: the inverse of `children_of`."""
    pairs: NDArray[Any] = children[..., 0] | children[..., 1].astype(np.uint64) << ID_BITS
    return tree.table(level).intern_all(pairs)


def cells_of_tiles(tree: "Quadtree", tiles: Nodes) -> Cells:
    """Return the cell states of an array of tiles, with two extra axes: y and x."""
    if tree.has_states():
        nodes = tiles
        for level in range(TILE_LEVEL, 0, -1):
            nodes = children_of(tree, level, nodes)
        return nodes.astype(np.uint8).reshape(*tiles.shape, TILE_SIDE**2).take(_Z_ORDER, axis=-1)
    rows = tree.table(TILE_LEVEL).words_of(tiles).view(np.uint16).take(tree.row_order(), axis=-1)
    return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(*rows.shape, TILE_SIDE)


def tiles_of_cells(tree: "Quadtree", cells: Cells) -> Nodes:
    """Return the tiles that have these states. This is the inverse of `cells_of_tiles`."""
    if tree.has_states():
        others = cells.shape[:-2]
        in_z_order = cells.reshape(*others, TILE_SIDE**2).take(_Z_ORDER.argsort(None), axis=-1)
        nodes = in_z_order.reshape(*others, *_HALVINGS).astype(np.uint32)
        for level in range(1, TILE_LEVEL + 1):
            nodes = parents_of(tree, level, nodes)
        return nodes
    rows = np.packbits(cells, bitorder="little").view(np.uint16).reshape(cells.shape[:-1])
    return tree.table(TILE_LEVEL).intern_all(rows.take(tree.row_order(), axis=-1).view(np.uint64))


def tiled(squares: NDArray[Any]) -> NDArray[Any]:
    """Join a grid of squares, indexed [..., row, column, y, x], into one 2D array."""
    *others, rows, columns, side, _ = squares.shape
    # Moving a square's row as one item is several times faster than moving its cells.
    lines = np.ascontiguousarray(squares).view(f"V{side * squares.itemsize}")
    joined = np.ascontiguousarray(lines.swapaxes(-3, -2)).view(squares.dtype)
    return joined.reshape(*others, rows * side, columns * side)


def split(picture: NDArray[Any], side: int) -> NDArray[Any]:
    """Split a 2D array into a grid of squares. This is the inverse of `tiled`."""
    *others, height, width = picture.shape
    return picture.reshape(*others, height // side, side, width // side, side).swapaxes(-3, -2)
