"""Any rule on any field that has edges, at a byte a cell."""

from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, Cell, InputError
from termgrid.base.arrays import bounds_of, box_around, reframed
from termgrid.life.core.arrays import Cells
from termgrid.life.core.choice import Core, load_core
from termgrid.life.core.circuit import circuit_of
from termgrid.life.engines.world import World
from termgrid.life.field import MAX_SIDE, Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Indices, Shape

MAX_TUBE_CELLS = MAX_SIDE**2  # from a pattern's first live cell to its last
_CELLS_A_BAND = 1 << 16  # small enough to stay in the cache
_BANDS_A_LEAP = 8


class ArrayWorld(World):
    """A generation as an array of states: a whole finite field, or the occupied part of a tube."""

    __slots__ = ("_box", "_cells", "_framed", "_hash", "_step")

    def __init__(self, framed: Cells, box: Box, rule: Rule, field: Field) -> None:
        """Take over `framed`: the cells of `box`, within a frame of ghost cells to be filled in."""
        if not field.is_finite:
            bounds = bounds_of(framed[1:-1, 1:-1])
            occupied = field.section(bounds.moved(box.left, box.top) if bounds else NO_BOX)
            framed = reframed(framed, box.grown(1), _within_limit(occupied, field).grown(1))
            box = occupied
        self._framed = _with_ghost_cells(framed, field)
        self._cells = framed[1:-1, 1:-1]
        self._box = box
        self._rule = rule
        self._field = field
        self._hash: int | None = None
        self._step: _Step | None = None

    @classmethod
    def from_cells(cls, cells: Cells, box: Box, rule: Rule, field: Field) -> "ArrayWorld":
        """Copy `cells`, which fill `box`, a section of the field."""
        return cls(reframed(cells, box, box.grown(1)), box, rule, field)

    @classmethod
    def from_shape(cls, shape: Shape, rule: Rule, field: Field) -> "ArrayWorld":
        bounds = shape.bounds()
        box = _within_limit(field.section(bounds or NO_BOX), field)
        cells = shape.window(box) if bounds else np.zeros((box.height, box.width), np.uint8)
        return cls.from_cells(cells, box, rule, field)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._cells))

    @property
    def footprint(self) -> int:
        # A tube's history is sized at its start, so leave room for it to grow.
        return self._cells.size * (1 if self._field.is_finite else MAX_SIDE)

    def leap(self, most: int) -> tuple[World, int]:
        if not self._cells.size:  # an empty tube stays empty
            return self, most
        box = self._field.section(self._box.grown(1))
        if self._step is None:
            self._step = _Step(self._framed if box == self._box else self._framed_in(box))
        framed = self._step.work(_stepper_for(self._rule, load_core()))
        if framed is None:
            return self, 0
        self._step = None
        return ArrayWorld(framed, box, self._rule, self._field), 1

    def window(self, box: Box) -> Cells:
        return reframed(self._cells, self._box, box)

    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        field = self._field.box
        side = 1 << shrink
        # Squares are counted from the field's corner, as in the other engines.
        left = box.left - (box.left - field.left) % side
        top = box.top - (box.top - field.top) % side
        result = np.zeros((box.height, box.width))
        seen = self._box.overlap(Box(left, top, box.width * side, box.height * side))
        if seen is None:
            return result
        rows = _square_starts(seen.top - top, seen.height, side)
        columns = _square_starts(seen.left - left, seen.width, side)
        is_alive = self._cells[seen.slices_in(self._box)] != 0
        by_row = [part.sum(axis=0, dtype=np.int32) for part in np.split(is_alive, rows[1:])]
        counts = np.add.reduceat(np.array(by_row), columns, axis=1)
        row = (seen.top - top) // side
        column = (seen.left - left) // side
        result[row : row + len(rows), column : column + len(columns)] = counts * (1 / side**2)
        return result

    def bounds(self) -> Box | None:
        bounds = bounds_of(self._cells)
        return bounds and bounds.moved(self._box.left, self._box.top)

    def shape(self) -> Shape:
        if not self._cells.size:
            return Shape()
        return shape_from_array(self._cells, self._box.left, self._box.top)

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        if not (touched := box_around(xs, ys)):
            return self
        touched = touched.moved(*corner)
        box = self._field.section(touched.union(self._box) if self._cells.size else touched)
        cells = self.window(_within_limit(box, self._field))
        cells[ys + (corner[1] - box.top), xs + (corner[0] - box.left)] = states
        return ArrayWorld.from_cells(cells, box, self._rule, self._field)

    def _framed_in(self, box: Box) -> Cells:
        return _with_ghost_cells(self.window(box.grown(1)), self._field)

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_cells, (self._cells, self._box, self._rule, self._field)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ArrayWorld):
            return False
        is_alike = (self._box, self._field, self._rule) == (other._box, other._field, other._rule)
        return is_alike and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        if self._hash is None:  # the sums of the rows and columns are quick, and seldom collide
            sums = (self._cells.sum(axis, np.uint8).tobytes() for axis in (0, 1))
            self._hash = hash((*sums, self._box))
        return self._hash


class _Stepper(Protocol):
    def step(self, old: Cells, new: Cells) -> None: ...


class _Step:
    """One generation being computed, a band of rows at a time, so that keys get their turn."""

    def __init__(self, framed: Cells) -> None:
        self._before = framed
        self._after = np.empty_like(framed)
        self._row = 0

    def work(self, stepper: _Stepper) -> Cells | None:
        """Step a few more bands of rows. Return the next generation if complete, or else None."""
        height, width = self._after.shape
        rows_per_band = max(1, _CELLS_A_BAND // width)
        for _ in range(_BANDS_A_LEAP):
            band = slice(self._row, self._row + rows_per_band + 2)
            stepper.step(self._before[band], self._after[band])
            self._row += rows_per_band
            if self._row >= height - 2:
                return self._after
        return None


@lru_cache(maxsize=4)
def _stepper_for(rule: Rule, core: Core) -> _Stepper:
    if rule.birth_table():
        return core.AgingStepper(circuit_of(rule), rule.states)
    tree = rule.tree()
    return core.CellStepper(tree.entries, tree.root, rule.states)


def _with_ghost_cells(framed: Cells, field: Field) -> Cells:
    """Fill the outermost cells, in place, with what is seen one step outside the rest.

    A tube's ends are joined too, which is harmless once they are blank.
    """
    if field.is_twisted:
        xs, ys, seen_xs, seen_ys = _ghost_cells(field)
        framed[ys, xs] = framed[seen_ys, seen_xs]
    else:
        framed[0] = framed[-2] if field.wrap else 0
        framed[-1] = framed[1] if field.wrap else 0
        framed[:, 0] = framed[:, -2] if field.wrap else 0
        framed[:, -1] = framed[:, 1] if field.wrap else 0
    return framed


@lru_cache(maxsize=4)
def _ghost_cells(field: Field) -> Indices:
    """Map each position just outside the field to the cell that the joined edges put there.

    The result has four rows of indices into a framed array: the positions' x and y, and the cells'.
    """
    width, height = field.width, field.height
    places = [(x, y) for x in range(-1, width + 1) for y in (-1, height)]
    places += [(x, y) for y in range(height) for x in (-1, width)]
    pairs = [(x, y, *field.surface.seen_at(x, y, width, height)) for x, y in places]
    return np.array(pairs, np.int64).T + np.int64(1)


def _within_limit(box: Box, field: Field) -> Box:
    if not field.is_finite and box.width * box.height > MAX_TUBE_CELLS:
        raise InputError(
            f"the pattern spans {box.width}x{box.height} cells of the tube,"
            f" over the limit of {MAX_TUBE_CELLS:,}"
        )
    return box


def _square_starts(offset: int, length: int, side: int) -> list[int]:
    """Return the indices at which `length` cells split into groups of `side`, for zooming out.

    The first cell lies `offset` cells past the start of a group, so the first group may be short.
    """
    return [0, *range(side - offset % side, length, side)]
