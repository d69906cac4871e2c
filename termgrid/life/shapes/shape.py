"""A pattern's cells as a quadtree. A query visits only the nodes that it needs."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box, Cell
from termgrid.base.arrays import box_around, run_starts
from termgrid.life.core.arrays import Cells, cells_of_tiles
from termgrid.life.core.native.layout import TILE_LEVEL, TILE_SIDE
from termgrid.life.core.universe import Universe
from termgrid.life.shapes.outline import Outline
from termgrid.life.shapes.painting import Band as Band
from termgrid.life.shapes.painting import Indices as Indices
from termgrid.life.shapes.painting import paint
from termgrid.life.shapes.sampling import samples

_TILES_PER_BATCH = 2048
_MAX_COORDINATE = 2**63 - TILE_SIDE
_WEST, _EAST, _NORTH, _SOUTH = (itemgetter(*half) for half in ((0, 2), (1, 3), (0, 1), (2, 3)))


class Shape:
    """Cells on the plane: a quadtree's `root`, larger than a tile, with its centre at (x, y)."""

    __slots__ = ("__weakref__", "level", "root", "universe", "x", "y")

    def __init__(
        self,
        universe: Universe | None = None,
        level: int = TILE_LEVEL + 1,
        root: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        self.universe = universe or Universe()
        self.level = level
        self.root = root
        self.x, self.y = x, y
        self.universe.shapes.add(self)

    @classmethod
    def from_outline(cls, outline: Outline, x: int, y: int) -> "Shape":
        universe = Universe(has_states=bool(outline.tiles.max() > 1))
        return cls(universe, *outline.build(universe), x, y)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the cells alone, since an id means nothing outside its universe."""
        return self.from_outline, (self._outline(), self.x, self.y)

    def with_root(self, level: int, root: int) -> "Shape":
        return Shape(self.universe, level, root, self.x, self.y)

    def in_layout(self, has_states: bool) -> "Shape":
        """Return the same cells, stored as a state each if `has_states`, or else a bit each."""
        if has_states == self.universe.tree.has_states():
            return self
        universe = Universe(has_states)
        return Shape(universe, *self._outline().build(universe), self.x, self.y)

    @property
    def population(self) -> int:
        return self.universe.tree.population(self.level, self.root)

    @property
    def extent(self) -> Box:
        """Return the square that the tree covers, most of which may be empty."""
        half = 1 << (self.level - 1)
        return Box(self.x - half, self.y - half, 2 * half, 2 * half)

    def moved(self, right: int, down: int) -> "Shape":
        return Shape(self.universe, self.level, self.root, self.x + right, self.y + down)

    def grown(self) -> "Shape":
        """Return the same cells in a tree twice as wide."""
        return self.with_root(self.level + 1, self.universe.tree.padded(self.level, self.root))

    def bounds(self) -> Box | None:
        """Return the bounding box of the live cells, or None if there are none."""
        if not self.root:
            return None
        left, right = (self._outermost(across=True, far=far) for far in (False, True))
        top, bottom = (self._outermost(across=False, far=far) for far in (False, True))
        extent = self.extent
        return Box(extent.left + left, extent.top + top, right - left + 1, bottom - top + 1)

    def window(self, box: Box) -> Cells:
        """Return the states of the cells in `box`, indexed [y, x]."""
        return self.density(box, shrink=0)

    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        """Return the live fraction of each square of side 2**shrink, as `World.density` does.

        With a `shrink` of 0, return the cells' states instead.
        """
        shape = self
        while shape.level <= shrink:
            shape = shape.grown()
        result = np.zeros((box.height, box.width), float if shrink else np.uint8)
        extent = shape.extent
        # In samples, counted from the root's corner.
        x = (box.left - extent.left) >> shrink
        y = (box.top - extent.top) >> shrink
        view = Box(x, y, box.width, box.height)
        if inside := view.overlap(Box(0, 0, extent.width >> shrink, extent.height >> shrink)):
            found = samples(self.universe, shape.level, shape.root, inside, shrink)
            result[inside.slices_in(view)] = found
        return result

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> "Shape":
        """Return the shape with the cell at `corner` plus each (x, y) set to its state."""
        return self.painted_and_counted(corner, (xs, ys, states))[0]

    def painted_and_counted(self, corner: Cell, band: Band) -> tuple["Shape", int]:
        """Return a copy with some cells set, and how many empty inner quadtree nodes that filled.

        `band` has arrays of the cells' x and y, as offsets from `corner`, and of their new states.
        """
        xs, ys, states = band
        if not (touched := box_around(xs, ys)):
            return self, 0
        band = xs - touched.left, ys - touched.top, states
        shape = self.in_layout(has_states=True) if states.max() > 1 else self
        touched = touched.moved(*corner)
        while not shape.extent.holds(touched):
            shape = shape.grown()
        start = touched.left - shape.extent.left, touched.top - shape.extent.top
        root, branches = paint(shape.universe, shape.level, shape.root, start, band)
        return shape.with_root(shape.level, root), branches

    def states_used(self) -> set[int]:
        """Return the states, other than 0, that some cell is in."""
        if not self.universe.tree.has_states():
            return {1} if self.root else set()
        return set(np.unique(self._outline().tiles).tolist()) - {0}

    def odd_states(self) -> "Shape":
        """Return the cells in odd states, as a shape of two states."""
        return self.with_states(lambda cells: cells & np.uint8(1))

    def within_states(self, states: int) -> "Shape":
        """Return the shape without the cells whose state is `states` or higher."""
        is_within = max(self.states_used(), default=0) < states
        return self if is_within else self.with_states(lambda cells: cells * (cells < states))

    def with_states(self, change: Callable[[Cells], Cells]) -> "Shape":
        """Return the shape with `change` applied to an array of its states. 0 must stay 0."""
        tiles, branches = self._outline()
        return self.from_outline(Outline(change(tiles), branches), self.x, self.y)

    def cells(self) -> set[Cell]:
        bands = self.bands(0, 0)
        return {cell for xs, ys, _ in bands for cell in zip(xs.tolist(), ys.tolist(), strict=True)}

    def band(self, left: int, top: int) -> Band:
        """Return every live cell's x, y and state in reading order, relative to (`left`, `top`)."""
        nothing = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint8)
        xs, ys, states = map(np.concatenate, zip(nothing, *self.bands(left, top), strict=True))
        return xs, ys, states

    def bands(self, left: int, top: int) -> Iterator[Band]:
        """Yield arrays of the live cells' x, y and state, a group of rows at a time to save memory.

        The cells are in reading order, and their coordinates are relative to (`left`, `top`).
        """
        extent = self.extent
        corner = extent.left - left, extent.top - top
        listed = self.universe.tree.list_tiles(self.level, self.root, *corner)
        fits_numpy = max(map(abs, listed), default=0) < _MAX_COORDINATE
        tiles = np.array(listed, np.int64 if fits_numpy else object).reshape(-1, 3)
        tiles = tiles[tiles[:, 1].argsort(kind="stable")]  # each row is already in order
        (row_starts,) = run_starts(tiles[:, 1]).nonzero()
        band_starts = row_starts[run_starts(row_starts // _TILES_PER_BATCH)].tolist()
        for start, end in pairwise([*band_starts, len(tiles)]):
            yield self._band_of(tiles[start:end])

    def _band_of(self, tiles: Indices) -> Band:
        """Return arrays of the x, y and state of the live cells in 16x16 tiles, row by row.

        `tiles` lists each tile's left, top and node id, and must cover whole rows of tiles.
        """
        lefts, tops = tiles[:, 0], tiles[:, 1]
        nodes = tiles[:, 2].astype(np.uint32)
        places = []
        states = []
        for start in range(0, len(tiles), _TILES_PER_BATCH):
            cells = cells_of_tiles(self.universe.tree, nodes[start : start + _TILES_PER_BATCH])
            alive = np.flatnonzero(cells > 0)  # booleans are searched several times as fast
            places.append(alive + start * TILE_SIDE**2)
            states.append(cells.take(alive))
        place = np.concatenate(places)
        tile = place >> 2 * TILE_LEVEL
        xs = lefts[tile] + (place & TILE_SIDE - 1)
        ys = tops[tile] + (place >> TILE_LEVEL & TILE_SIDE - 1)
        order = ys.argsort(kind="stable")
        return xs[order], ys[order], np.concatenate(states)[order]

    def _outline(self) -> Outline:
        return Outline.of(self.universe, self.level, self.root)

    def _outermost(self, across: bool, far: bool) -> int:
        """Return the first or last live column or row, following only that edge down the tree."""
        tree = self.universe.tree
        near_half, far_half = (_WEST, _EAST) if across else (_NORTH, _SOUTH)
        nodes = {self.root}
        offset = 0
        for level in range(self.level, TILE_LEVEL, -1):
            quarters = [tree.children(level, node) for node in nodes]
            halves = [(near_half, 0), (far_half, 1 << (level - 1))]
            for half_of, start in reversed(halves) if far else halves:
                if nodes := {child for each in quarters for child in half_of(each)} - {0}:
                    offset += start
                    break
        cells = cells_of_tiles(tree, np.array(list(nodes)))
        lines = np.flatnonzero(cells.any(axis=(0, 1 if across else 2)))
        return offset + int(lines[-1 if far else 0])
