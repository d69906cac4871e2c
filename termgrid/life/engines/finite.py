"""What the engines for finite fields share."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box
from termgrid.base.arrays import box_around
from termgrid.life.core.nodes import Cells
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Shape

_ROWS_SAMPLED = 4  # of each zoomed-out square; unpacking every row of 8192 would stall the keys


class FiniteWorld(World):
    __slots__ = ()

    @abstractmethod
    def _rows(self) -> NDArray[Any]:
        """Return the field with a row for each y, packed in any way that `|` can merge."""

    @abstractmethod
    def _unpack(self, rows: NDArray[Any], left: int, right: int) -> Cells:
        """Return the cells of packed rows from column `left` to `right`, counted from the edge."""

    @classmethod
    @abstractmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "FiniteWorld": ...

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the cells alone, so that they open under either core."""
        return self.from_cells, (self.window(self.field.box), self.rule, self.field)

    def is_like(self, other: "FiniteWorld") -> bool:
        """Say whether the other has the same rule and field."""
        return (self._rule, self._field) == (other._rule, other._field)

    def window(self, box: Box) -> Cells:
        return self.density(box, shrink=0)

    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        field = self.field.box
        if box == field and not shrink:
            return self._unpack(self._rows(), 0, field.width)
        result = np.zeros((box.height, box.width), float if shrink else np.uint8)
        # The first sample and then the cells in view, counted from the field's corner.
        x, y = (box.left - field.left) >> shrink, (box.top - field.top) >> shrink
        left, right = max(x, 0) << shrink, min((x + box.width) << shrink, field.width)
        top, bottom = max(y, 0) << shrink, min((y + box.height) << shrink, field.height)
        if left < right and top < bottom:
            inside = self._shares(self._rows()[top:bottom], left, right, 1 << shrink)
            row, column = max(-y, 0), max(-x, 0)
            height, width = inside.shape
            result[row : row + height, column : column + width] = inside
        return result

    def bounds(self) -> Box | None:
        rows, field = self._rows(), self.field.box
        all_rows_merged = np.bitwise_or.reduce(rows, keepdims=True)
        _, xs = self._unpack(all_rows_merged, 0, field.width).nonzero()
        bounds = box_around(xs, np.flatnonzero(rows.any(axis=1)))
        return bounds and bounds.moved(field.left, field.top)

    def shape(self) -> Shape:
        box = self.field.box
        return shape_from_array(self.window(box), box.left, box.top)

    def _shares(self, rows: NDArray[Any], left: int, right: int, side: int) -> NDArray[Any]:
        """Return the share of live cells in each square of `side`, estimated from a few rows.

        Those could miss every live cell, so the count of its occupied columns is a lower bound.
        """
        if side == 1:
            return self._unpack(rows, left, right)
        gap = max(1, side // _ROWS_SAMPLED)
        merged = np.bitwise_or.reduceat(rows, np.arange(0, len(rows), side))
        at_least = _block_sums(self._unpack(merged, left, right), 1, side)
        estimate = _block_sums(self._unpack(rows[::gap], left, right), side // gap, side) * gap
        return np.asarray(np.maximum(at_least, estimate) / side**2)


def _block_sums(cells: Cells, height: int, width: int) -> NDArray[np.int64]:
    rows = np.add.reduceat(cells, np.arange(0, cells.shape[0], height), axis=0)
    return np.add.reduceat(rows, np.arange(0, cells.shape[1], width), axis=1, dtype=np.int64)
