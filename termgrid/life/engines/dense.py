"""The base class of the engines that store one byte per cell."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, Cell, InputError
from termgrid.base.arrays import bounds_of, box_around, reframed
from termgrid.life.core.arrays import Cells
from termgrid.life.engines.world import World
from termgrid.life.field import MAX_SIDE, Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Indices, Shape

MAX_DENSE_CELLS = MAX_SIDE**2  # in a pattern's bounding box, on an infinite field


class DenseWorld(World):
    """A generation as an array of the states in a box, outside which all cells are dead."""

    __slots__ = ("_box", "_cells", "_hash")

    _box: Box
    _cells: Cells
    _hash: int | None

    @classmethod
    @abstractmethod
    def from_cells(cls, cells: Cells, box: Box, rule: Rule, field: Field) -> Self:
        """Return a world with a copy of `cells`, which fill `box`, a section of the field."""

    @classmethod
    def from_shape(cls, shape: Shape, rule: Rule, field: Field) -> Self:
        bounds = shape.bounds()
        box = within_limit(field.section(bounds or NO_BOX), field)
        cells = shape.window(box) if bounds else np.zeros((box.height, box.width), np.uint8)
        return cls.from_cells(cells, box, rule, field)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._cells))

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
        cells = self.window(within_limit(box, self._field))
        cells[ys + (corner[1] - box.top), xs + (corner[0] - box.left)] = states
        return self.from_cells(cells, box, self._rule, self._field)

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_cells, (self._cells, self._box, self._rule, self._field)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DenseWorld):
            return False
        is_alike = (self._box, self._field, self._rule) == (other._box, other._field, other._rule)
        return is_alike and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        if self._hash is None:  # the sums of the rows and columns are quick, and seldom collide
            sums = (self._cells.sum(axis, np.uint8).tobytes() for axis in (0, 1))
            self._hash = hash((*sums, self._box))
        return self._hash


def within_limit(box: Box, field: Field) -> Box:
    if not field.is_finite and box.width * box.height > MAX_DENSE_CELLS:
        raise InputError(
            f"the pattern spans {box.width}x{box.height} cells of the {_name_of(field)},"
            f" over the limit of {MAX_DENSE_CELLS:,}"
        )
    return box


def _name_of(field: Field) -> str:
    return "plane" if field.is_plane else "tube"


def _square_starts(offset: int, length: int, side: int) -> list[int]:
    """Return the indices at which `length` cells split into groups of `side`, for zooming out.

    The first cell lies `offset` cells past the start of a group, so the first group may be short.
    """
    return [0, *range(side - offset % side, length, side)]
