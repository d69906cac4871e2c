"""A quadtree placed on the plane. Each question costs what it touches, not what the tree holds."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import attrgetter, or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.box import Box, Cell
from termgrid.life.shapes.nodes import (
    LEAF_LEVEL,
    LEAF_SIDE,
    ROW_BITS,
    ROW_STARTS,
    Node,
    empty,
    join,
    leaf,
    leaf_cells,
    padded,
)

Indices = NDArray[np.int64]

_LEAVES_A_BATCH = 4096
_LEAF_ROW = (1 << LEAF_SIDE) - 1
_WEST, _EAST = attrgetter("nw", "sw"), attrgetter("ne", "se")
_NORTH, _SOUTH = attrgetter("nw", "ne"), attrgetter("sw", "se")


class Shape(NamedTuple):
    """(`x`, `y`) is the cell just below and right of the middle of `root`, which is no leaf."""

    root: Node = empty(LEAF_LEVEL + 1)
    x: int = 0
    y: int = 0

    @property
    def population(self) -> int:
        return self.root.population

    @property
    def extent(self) -> Box:
        half = 1 << (self.root.level - 1)
        return Box(self.x - half, self.y - half, 2 * half, 2 * half)

    def moved(self, right: int, down: int) -> "Shape":
        return Shape(self.root, self.x + right, self.y + down)

    def grown(self) -> "Shape":
        return Shape(padded(self.root), self.x, self.y)

    def bounds(self) -> Box | None:
        """The smallest box around the live cells."""
        if not self.population:
            return None
        left, right = (_outermost(self.root, across=True, far=far) for far in (False, True))
        top, bottom = (_outermost(self.root, across=False, far=far) for far in (False, True))
        extent = self.extent
        return Box(extent.left + left, extent.top + top, right - left + 1, bottom - top + 1)

    def window(self, box: Box, shrink: int = 0) -> NDArray[Any]:
        """See `World.window`."""
        shape = self
        while shape.root.level <= shrink:
            shape = shape.grown()
        result = np.zeros((box.height, box.width), float if shrink else np.uint8)
        extent = shape.extent
        # In samples, counted from the root's corner.
        x, y = (box.left - extent.left) >> shrink, (box.top - extent.top) >> shrink
        left, right = max(x, 0), min(x + box.width, extent.width >> shrink)
        top, bottom = max(y, 0), min(y + box.height, extent.height >> shrink)
        if left < right and top < bottom:
            inside = _samples(shape.root, Box(left, top, right - left, bottom - top), shrink)
            result[top - y : bottom - y, left - x : right - x] = inside
        return result

    def toggled(self, cells: Iterable[Cell]) -> "Shape":
        shape = self
        for x, y in cells:
            while not (extent := shape.extent).has(x, y):
                shape = shape.grown()
            shape = shape._replace(root=_toggled(shape.root, x - extent.left, y - extent.top))
        return shape

    def cells(self) -> set[Cell]:
        bands = self.bands(0, 0)
        return {cell for xs, ys in bands for cell in zip(xs.tolist(), ys.tolist(), strict=True)}

    def bands(self, left: int, top: int) -> Iterator[tuple[Indices, Indices]]:
        """The x and y of every live cell in reading order, counted from (`left`, `top`)."""
        extent = self.extent
        if self.population:
            yield from _bands([(extent.left - left, self.root)], extent.top - top)


def _outermost(root: Node, across: bool, far: bool) -> int:
    """The first or last live column or row, found by following only that edge down the tree."""
    near_half, far_half = (_WEST, _EAST) if across else (_NORTH, _SOUTH)
    nodes, offset = {root}, 0
    for level in reversed(range(LEAF_LEVEL, root.level)):
        halves = [(near_half, 0), (far_half, 1 << level)]
        for half_of, start in reversed(halves) if far else halves:
            if alive := {child for node in nodes for child in half_of(node) if child.population}:
                nodes, offset = alive, offset + start
                break
    return offset + _outermost_in_leaf(reduce(or_, (node.bits for node in nodes)), across, far)


def _outermost_in_leaf(bits: int, across: bool, far: bool) -> int:
    if across:
        columns = reversed(range(LEAF_SIDE)) if far else range(LEAF_SIDE)
        return next(x for x in columns if (bits >> x) & ROW_STARTS)
    if not far:
        bits &= -bits  # keeps only the lowest bit
    return (bits.bit_length() - 1) // ROW_BITS


def _samples(root: Node, box: Box, shrink: int) -> NDArray[Any]:
    """`box` is in samples from the root's corner, and lies within it."""
    nodes, grid = _nodes_in_view(root, box, shrink)
    if shrink >= LEAF_LEVEL:
        return np.array([node.population / 4**shrink for node in nodes]).take(grid)
    tiles: NDArray[Any] = leaf_cells(nodes)
    for _ in range(shrink):  # add up pairs of rows, then pairs of columns
        tiles = tiles[:, ::2] + tiles[:, 1::2]
        tiles = np.add(tiles[:, :, ::2], tiles[:, :, 1::2], dtype=np.uint16)
    side = LEAF_SIDE >> shrink
    top, left = box.top % side, box.left % side
    counts = _tiled(tiles, grid)[top : top + box.height, left : left + box.width]
    return counts / 4**shrink if shrink else counts


def _nodes_in_view(root: Node, box: Box, shrink: int) -> tuple[list[Node], NDArray[Any]]:
    """The distinct nodes of a sample's size, or else leaves, and a grid of indices into them.

    It descends a level at a time. `left` and `top` place the grid, in nodes of that level.
    """
    nodes, grid, left, top = [root], np.zeros((1, 1), np.intp), 0, 0
    for level in reversed(range(max(shrink, LEAF_LEVEL), root.level)):
        numbers: dict[Node, int] = {}
        children = [
            numbers.setdefault(kid, len(numbers)) for node in nodes for kid in node.children
        ]
        nodes, grid = list(numbers), _tiled(np.array(children).reshape(-1, 2, 2), grid)
        left, top = 2 * left, 2 * top
        scale = level - shrink  # a node is 2**scale samples a side
        first_x, last_x = box.left >> scale, (box.right - 1) >> scale
        first_y, last_y = box.top >> scale, (box.bottom - 1) >> scale
        grid = grid[first_y - top : last_y - top + 1, first_x - left : last_x - left + 1]
        left, top = first_x, first_y
        if len(nodes) > grid.size:  # some were cropped away, and must not go on multiplying
            in_view, renumbered = np.unique(grid, return_inverse=True)
            nodes, grid = [nodes[n] for n in in_view.tolist()], renumbered.reshape(grid.shape)
    return nodes, grid


def _tiled(tiles: NDArray[Any], grid: NDArray[Any]) -> NDArray[Any]:
    """One picture, from square `tiles` laid out as `grid` numbers them."""
    return np.asarray(tiles[grid]).swapaxes(1, 2).reshape(len(grid) * tiles.shape[1], -1)


def _toggled(node: Node, x: int, y: int) -> Node:
    if node.level == LEAF_LEVEL:
        return leaf(node.bits ^ (1 << (x + ROW_BITS * y)))
    half = 1 << (node.level - 1)
    children = list(node.children)
    quarter = x // half + 2 * (y // half)
    children[quarter] = _toggled(children[quarter], x % half, y % half)
    return join(*children)


def _bands(row: list[tuple[int, Node]], top: int) -> Iterator[tuple[Indices, Indices]]:
    """`row` has the left edge of each occupied node in one row of nodes."""
    level = row[0][1].level
    if level == LEAF_LEVEL:
        yield from _leaf_bands(row, top)
        return
    half = 1 << (level - 1)
    for half_of, half_top in ((_NORTH, top), (_SOUTH, top + half)):
        occupied = []
        for x, node in row:
            west, east = half_of(node)
            if west.population:
                occupied.append((x, west))
            if east.population:
                occupied.append((x + half, east))
        if occupied:
            yield from _bands(occupied, half_top)


def _leaf_bands(row: list[tuple[int, Node]], top: int) -> Iterator[tuple[Indices, Indices]]:
    lefts = np.array([x for x, _ in row])
    if len(row) <= _LEAVES_A_BATCH:
        ys, leaves, xs = leaf_cells([node for _, node in row]).swapaxes(0, 1).nonzero()
        yield lefts[leaves] + xs, ys + top
        return
    # A very wide band goes a line at a time, to keep memory in step with its live cells.
    for y in range(LEAF_SIDE):
        words = np.array([(node.bits >> (ROW_BITS * y)) & _LEAF_ROW for _, node in row], "<u4")
        (places,) = np.unpackbits(words.view(np.uint8), bitorder="little").nonzero()
        if len(places):
            yield lefts[places // LEAF_SIDE] + places % LEAF_SIDE, np.full(len(places), top + y)
