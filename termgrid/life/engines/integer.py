"""Small finite fields: the whole field is one Python integer, a bit a cell in reading order."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.box import Cell
from termgrid.life.engines.finite import Cells, FiniteWorld, Stepper
from termgrid.life.engines.kernel import next_state, row_sums
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rule import Rule


class _Stepper(Stepper):
    def __init__(self, rule: Rule, field: Field) -> None:
        super().__init__(rule, field)
        self._first_row = (1 << field.width) - 1
        self._full = (1 << field.width * field.height) - 1
        self._first_column = self._full // self._first_row
        self._after_first_column = self._full ^ self._first_column
        self._before_last_column = self._after_first_column >> 1

    def step(self, here: int) -> int:
        width, height, wrap = self.field
        west, east = here << 1 & self._after_first_column, here >> 1 & self._before_last_column
        if wrap:
            west |= here >> width - 1 & self._first_column
            east |= (here & self._first_column) << width - 1
        side_ones, side_twos, ones, twos = row_sums(west, here, east)
        above, below = (ones << width, twos << width), (ones >> width, twos >> width)
        if wrap:
            last, row = width * (height - 1), self._first_row
            above = above[0] | ones >> last, above[1] | twos >> last
            below = below[0] | (ones & row) << last, below[1] | (twos & row) << last
        full = self._full
        return next_state(self.rule, here, above, (side_ones, side_twos), below, full) & full


class IntegerWorld(FiniteWorld):
    __slots__ = ("_bits",)

    _stepper: _Stepper

    def __init__(self, bits: int, stepper: _Stepper) -> None:
        self._bits = bits
        self._stepper = stepper

    @classmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "IntegerWorld":
        bits = int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
        return cls(bits, _Stepper(rule, field))

    @property
    def population(self) -> int:
        return self._bits.bit_count()

    @property
    def footprint(self) -> int:
        return self.field.width * self.field.height // 7

    def leap(self, most: int) -> tuple[World, int]:
        return IntegerWorld(self._stepper.step(self._bits), self._stepper), 1

    def toggled(self, cells: Iterable[Cell]) -> World:
        bits, box = self._bits, self.field.box
        for x, y in cells:
            bits ^= 1 << x - box.left + (y - box.top) * box.width
        return IntegerWorld(bits, self._stepper)

    def _rows(self) -> Cells:
        width, height, _ = self.field
        data = np.frombuffer(self._bits.to_bytes(width * height // 8 + 1, "little"), np.uint8)
        return np.unpackbits(data, count=width * height, bitorder="little").reshape(height, width)

    def _unpack(self, rows: NDArray[Any], left: int, right: int) -> Cells:
        return rows[:, left:right]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IntegerWorld) and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)
