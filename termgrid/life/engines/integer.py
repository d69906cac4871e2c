"""Small finite fields: the whole field is one Python integer, a bit a cell in reading order.

The bits of a field of 4x3:

     0  1  2  3      `<< 1` moves every cell east, so that each sees its west neighbour, and
     4  5  6  7      `<< width` moves it south. What leaves one row at the side would enter the
     8  9 10 11      next, so that column is masked; on a torus it is filled from the far side.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Cell, ceil_div
from termgrid.life.core.bits import next_state
from termgrid.life.core.circuit import circuit_of
from termgrid.life.core.nodes import Cells
from termgrid.life.engines.finite import FiniteWorld
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Indices


class _Stepper:
    """A stepper holds what all the generations of one run share."""

    def __init__(self, rule: Rule, field: Field) -> None:
        self.rule, self.field = rule, field
        self._circuit = circuit_of(rule)
        self._width, self._wrap = field.width, field.wrap
        self._to_last_row = field.width * (field.height - 1)
        self._first_row = (1 << field.width) - 1
        self._full = (1 << (field.width * field.height)) - 1
        self._first_column = self._full // self._first_row  # as 999999 // 99 is 10101
        self._after_first_column = self._full ^ self._first_column
        self._before_last_column = self._after_first_column >> 1

    def step(self, here: int) -> int:
        west = (here << 1) & self._after_first_column
        east = (here >> 1) & self._before_last_column
        if self._wrap:
            west |= (here >> (self._width - 1)) & self._first_column
            east |= (here & self._first_column) << (self._width - 1)
        return next_state(self._circuit, (west, here, east), self._seen, self._full) & self._full

    def _seen(self, bits: int, down: int) -> int:
        """Return what each cell sees a row up or down. Bits past the last row are rubbish."""
        if down < 0:
            return (bits << self._width) | (bits >> self._to_last_row if self._wrap else 0)
        if down > 0:
            beyond = (bits & self._first_row) << self._to_last_row if self._wrap else 0
            return (bits >> self._width) | beyond
        return bits


class IntegerWorld(FiniteWorld):
    __slots__ = ("_bits", "_stepper")

    def __init__(self, bits: int, stepper: _Stepper) -> None:
        self._bits = bits
        self._stepper, self._rule, self._field = stepper, stepper.rule, stepper.field

    @classmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "IntegerWorld":
        bits = int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
        return cls(bits, _Stepper(rule, field))

    @property
    def population(self) -> int:
        return self._bits.bit_count()

    @property
    def footprint(self) -> int:
        return self.field.width * self.field.height // 7  # CPython keeps 30 bits in 4 bytes

    def leap(self, most: int) -> tuple[World, int]:
        return IntegerWorld(self._stepper.step(self._bits), self._stepper), 1

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        cells, box = self._rows(), self.field.box
        cells[ys + (corner[1] - box.top), xs + (corner[0] - box.left)] = states
        return self.from_cells(cells, self.rule, self.field)

    def _rows(self) -> Cells:
        width, height = self.field.width, self.field.height
        data = np.frombuffer(self._bits.to_bytes(ceil_div(width * height, 8), "little"), np.uint8)
        return np.unpackbits(data, count=width * height, bitorder="little").reshape(height, width)

    def _unpack(self, rows: NDArray[Any], left: int, right: int) -> Cells:
        return rows[:, left:right]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IntegerWorld) and self._bits == other._bits and self.is_like(other)

    def __hash__(self) -> int:
        return hash(self._bits)
