"""A quadtree placed on the plane. Each question costs what it touches, not what the tree holds."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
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
        half = 1 << self.root.level - 1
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
        x, y = box.left - extent.left >> shrink, box.top - extent.top >> shrink
        left, right = max(x, 0), min(x + box.width, extent.width >> shrink)
        top, bottom = max(y, 0), min(y + box.height, extent.height >> shrink)
        if left < right and top < bottom:
            inside = Box(left, top, right - left, bottom - top)
            result[top - y : bottom - y, left - x : right - x] = _samples(
                shape.root, inside, shrink
            )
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
    sides = (("nw", "sw"), ("ne", "se")) if across else (("nw", "ne"), ("sw", "se"))
    nodes, offset = {root}, 0
    for level in range(root.level - 1, LEAF_LEVEL - 1, -1):
        for side in (far, not far):
            children = (getattr(node, name) for node in nodes for name in sides[side])
            if alive := {child for child in children if child.population}:
                nodes, offset = alive, offset + (side << level)
                break
    bits = reduce(or_, (node.bits for node in nodes))
    if not across:
        return offset + ((bits if far else bits & -bits).bit_length() - 1) // ROW_BITS
    columns = reversed(range(LEAF_SIDE)) if far else range(LEAF_SIDE)
    return offset + next(x for x in columns if bits >> x & ROW_STARTS)


def _samples(root: Node, box: Box, shrink: int) -> NDArray[Any]:
    """Descend a level at a time, keeping a grid of indices into the distinct nodes in view."""
    nodes, grid, left, top = [root], np.zeros((1, 1), np.intp), 0, 0
    for level in range(root.level - 1, max(shrink, LEAF_LEVEL) - 1, -1):
        numbers: dict[Node, int] = {}
        children = [
            numbers.setdefault(kid, len(numbers)) for node in nodes for kid in node.children
        ]
        grid = _tiled(np.array(children).reshape(-1, 2, 2), grid)
        scale = level - shrink
        rows = slice((box.top >> scale) - 2 * top, (box.bottom - 1 >> scale) - 2 * top + 1)
        columns = slice((box.left >> scale) - 2 * left, (box.right - 1 >> scale) - 2 * left + 1)
        nodes, grid = list(numbers), grid[rows, columns]
        left, top = box.left >> scale, box.top >> scale
        if len(nodes) > grid.size:
            in_view, renumbered = np.unique(grid, return_inverse=True)
            nodes, grid = [nodes[n] for n in in_view.tolist()], renumbered.reshape(grid.shape)
    if shrink >= LEAF_LEVEL:
        return np.array([node.population / 4**shrink for node in nodes])[grid]
    side = LEAF_SIDE >> shrink
    tiles: NDArray[Any] = leaf_cells(nodes)
    for _ in range(shrink):
        tiles = tiles[:, ::2] + tiles[:, 1::2]
        tiles = np.add(tiles[:, :, ::2], tiles[:, :, 1::2], dtype=np.uint16)
    cells = _tiled(tiles, grid)[box.top % side :, box.left % side :][: box.height, : box.width]
    return cells / 4**shrink if shrink else cells


def _tiled(tiles: NDArray[Any], grid: NDArray[Any]) -> NDArray[Any]:
    """One picture, from square `tiles` laid out as `grid` numbers them."""
    return np.asarray(tiles[grid]).swapaxes(1, 2).reshape(len(grid) * tiles.shape[1], -1)


def _toggled(node: Node, x: int, y: int) -> Node:
    if node.level == LEAF_LEVEL:
        return leaf(node.bits ^ 1 << x + ROW_BITS * y)
    half = 1 << node.level - 1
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
    half = 1 << level - 1
    for lower in (0, 1):
        pairs = ((x, node.children[2 * lower : 2 * lower + 2]) for x, node in row)
        parts = [(x + n * half, kid) for x, kids in pairs for n, kid in enumerate(kids)]
        if occupied := [part for part in parts if part[1].population]:
            yield from _bands(occupied, top + lower * half)


def _leaf_bands(row: list[tuple[int, Node]], top: int) -> Iterator[tuple[Indices, Indices]]:
    lefts = np.array([x for x, _ in row])
    if len(row) <= _LEAVES_A_BATCH:
        ys, leaves, xs = leaf_cells([node for _, node in row]).swapaxes(0, 1).nonzero()
        yield lefts[leaves] + xs, ys + top
        return
    # A very wide band goes a line at a time, to keep memory in step with its live cells.
    for y in range(LEAF_SIDE):
        words = np.array([node.bits >> ROW_BITS * y & 0xFFFFFFFF for _, node in row], "<u4")
        (places,) = np.unpackbits(words.view(np.uint8), bitorder="little").nonzero()
        if len(places):
            yield lefts[places // LEAF_SIDE] + places % LEAF_SIDE, np.full(len(places), top + y)
