"""The bit-packed engine for two states on a finite field: 64 cells per numpy word.

With K words to a row, cell x is bit x // K of word x % K. Its neighbours are the same bit of the
adjacent words, so nothing is shifted except at the seam. Ghost cells all round the field hold
whatever lies beyond its edge.

The x of each bit in one row of a field 10 wide, if words had only four bits (K is 3):

           west ghost | word 0  word 1  word 2 | east ghost
    bit 0       (9)   |    0       1       2   |    3
    bit 1        2    |    3       4       5   |    6
    bit 2        5    |    6       7       8   |    9
    bit 3        8    |    9      (0)      .   |    .

The west ghost is the last word moved up a bit, and the east ghost the first word moved down. A
torus also has the cells in brackets, and its ghost rows are copies of the last and first rows.

In memory, the words of one column of that table follow each other for all y:

    | west ghost | word 0: above, y = 0, y = 1, ..., below | word 1: above, ... | east ghost |

So the cells above and below are one word away, and those west and east one such column away.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box, Cell, ceil_div
from termgrid.base.arrays import box_around
from termgrid.life.core.arrays import Cells
from termgrid.life.core.choice import load_core
from termgrid.life.core.circuit import circuit_of
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Indices, Shape

Words = NDArray[np.uint64]

_BITS = 64
_ROWS_SAMPLED = 4  # of each zoomed-out square; unpacking every row of 8192 would delay input


class _Setting:
    """The rule, the field and the stepper, which all the generations of one run share."""

    def __init__(self, rule: Rule, field: Field) -> None:
        self.rule = rule
        self.field = field
        self.across = ceil_div(field.width, _BITS)
        gates = circuit_of(rule)
        self.stepper = load_core().WordStepper(gates, field.width, field.height, field.wrap)

    def columns_of(self, words: Words) -> Words:
        """Return a view of a stepper's array without its ghost cells, indexed [word, y]."""
        column = self.field.height + 2
        return words[column : (self.across + 1) * column].reshape(-1, column)[:, 1:-1]

    @cached_property
    def cell_bits(self) -> Words:
        """Return the bits that hold cells, in each word of a row."""
        counts = [len(range(word, self.field.width, self.across)) for word in range(self.across)]
        return np.array([(1 << count) - 1 for count in counts], np.uint64)


class WordWorld(World):
    """A generation of a two-state rule on a plain torus, or a rectangle with dead edges."""

    __slots__ = ("_hash", "_population", "_setting", "_words")

    def __init__(self, words: Words, setting: _Setting) -> None:
        """Take ownership of `words`, whose ghost cells need not be filled in."""
        self._words = words
        self._setting = setting
        self._rule = setting.rule
        self._field = setting.field
        self._population: int | None = None
        self._hash = setting.stepper.fill_ghost_cells(words)

    @classmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "WordWorld":
        setting = _Setting(rule, field)
        padded = np.zeros((field.height, setting.across * _BITS), np.uint8)
        padded[:, : field.width] = cells
        # From [y, x] through [y, bit, word] to [word, y, bit].
        by_word = padded.reshape(field.height, _BITS, setting.across).transpose(2, 0, 1)
        packed = np.packbits(np.ascontiguousarray(by_word), bitorder="little").view("<u8")
        words = setting.stepper.allocate()
        setting.columns_of(words)[:] = packed.reshape(setting.across, field.height)
        return cls(words, setting)

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = int(np.bitwise_count(self._rows()).sum())
        return self._population

    @property
    def footprint(self) -> int:
        return self._words.nbytes

    def leap(self, most: int) -> tuple[World, int]:
        return WordWorld(self._setting.stepper.step(self._words), self._setting), 1

    def window(self, box: Box) -> Cells:
        return self.density(box, shrink=0)

    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        field = self.field.box
        if box == field and not shrink:
            return self._unpack(self._rows(), 0, field.width)
        result = np.zeros((box.height, box.width), float if shrink else np.uint8)
        # The first sample and then the cells in view, counted from the field's corner.
        x = (box.left - field.left) >> shrink
        y = (box.top - field.top) >> shrink
        left = max(x, 0) << shrink
        right = min((x + box.width) << shrink, field.width)
        top = max(y, 0) << shrink
        bottom = min((y + box.height) << shrink, field.height)
        if left < right and top < bottom:
            inside = self._shares(self._rows()[top:bottom], left, right, 1 << shrink)
            row, column = max(-y, 0), max(-x, 0)
            height, width = inside.shape
            result[row : row + height, column : column + width] = inside
        return result

    def bounds(self) -> Box | None:
        rows = self._rows()
        field = self.field.box
        all_rows_merged = np.bitwise_or.reduce(rows, keepdims=True)
        _, xs = self._unpack(all_rows_merged, 0, field.width).nonzero()
        bounds = box_around(xs, np.flatnonzero(rows.any(axis=1)))
        return bounds and bounds.moved(field.left, field.top)

    def shape(self) -> Shape:
        box = self.field.box
        return shape_from_array(self.window(box), box.left, box.top)

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        words = self._words.copy()
        box = self.field.box
        bits, across = np.divmod(xs + (corner[0] - box.left), self._setting.across)
        places = (across, ys + (corner[1] - box.top))
        masks = 1 << bits.astype(np.uint64)
        np.bitwise_and.at(self._setting.columns_of(words), places, ~masks)
        np.bitwise_or.at(self._setting.columns_of(words), places, masks * states)
        return WordWorld(words, self._setting)

    def _rows(self) -> Words:
        """Return the words that hold cells, indexed [y, word]."""
        rows = self._setting.columns_of(self._words).T
        # On a torus, a spare bit holds a copy of the first cell.
        return rows & self._setting.cell_bits if self.field.width % _BITS else rows

    def _unpack(self, rows: NDArray[Any], left: int, right: int) -> Cells:
        """Return the cells of packed rows from column `left` to `right`, counted from the edge."""
        bits, words = np.divmod(np.arange(left, right), self._setting.across)
        bytes_wanted = words * 8 + bits // 8
        shifts = (bits % 8).astype(np.uint8)
        cells: Cells = np.ascontiguousarray(rows, "<u8").view(np.uint8).take(bytes_wanted, axis=1)
        cells >>= shifts
        cells &= 1
        return cells

    def _shares(self, rows: NDArray[Any], left: int, right: int, side: int) -> NDArray[Any]:
        """Return the fraction of live cells in each square of `side`, estimated from a few rows.

        The sampled rows could miss every live cell, so a square's occupied columns give a lower
        bound.
        """
        if side == 1:
            return self._unpack(rows, left, right)
        gap = max(1, side // _ROWS_SAMPLED)
        merged = np.bitwise_or.reduceat(rows, np.arange(0, len(rows), side))
        at_least = _block_sums(self._unpack(merged, left, right), 1, side)
        estimate = _block_sums(self._unpack(rows[::gap], left, right), side // gap, side) * gap
        return np.asarray(np.maximum(at_least, estimate) / side**2)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the cells alone, so that they load with or without the compiled core."""
        return self.from_cells, (self.window(self.field.box), self.rule, self.field)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WordWorld):
            return False
        is_alike = self._rule == other._rule and self._field == other._field
        return is_alike and np.array_equal(self._rows(), other._rows())

    def __hash__(self) -> int:
        return self._hash


def _block_sums(cells: Cells, height: int, width: int) -> NDArray[np.int64]:
    """Return the sum of each block of `height` by `width` cells."""
    rows = np.add.reduceat(cells, np.arange(0, cells.shape[0], height), axis=0)
    return np.add.reduceat(rows, np.arange(0, cells.shape[1], width), axis=1, dtype=np.int64)
