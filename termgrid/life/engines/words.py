"""Large finite fields: 64 cells to a numpy word.

With K words to a row, cell x is bit x // K of word x % K. Its neighbours are the same bit of the
adjacent words, so nothing is shifted except at the seam. The array is indexed [word, y] and has a
rim of one all round, which holds whatever lies beyond the field's edge.

The x of each bit in one row of a field 10 wide, if words had only four bits (K is 3):

             west rim | word 0  word 1  word 2 | east rim
    bit 0       (9)   |    0       1       2   |    3
    bit 1        2    |    3       4       5   |    6
    bit 2        5    |    6       7       8   |    9
    bit 3        8    |    9      (0)      .   |    .

The west rim is the last word moved up a bit, and the east rim the first word moved down. A torus
also has the cells in brackets, and its rims above and below are copies of the last and first rows.

In memory, the words of one column of that table follow each other for all y:

    | west rim | word 0: above, y = 0, y = 1, ..., below | word 1: above, ... | ... | east rim |

So the cells above and below are one word away, and those west and east one such column away.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Cell, ceil_div
from termgrid.life.engines.finite import FiniteWorld
from termgrid.life.engines.tape import Tape, Words
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.hashlife.nodes import Cells
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Indices

_BITS = 64
_WORDS_A_PASS = 8400  # so that the tape's buffers stay in a 512 KiB cache
_ONE = np.array(1, np.uint64)  # as an operand, an array is quicker than a scalar


def _passes(across: int, column: int) -> list[tuple[int, int]]:
    """Return where each pass starts and ends, in about equal runs of columns between the rims."""
    count = ceil_div(across * column, _WORDS_A_PASS)
    stride = ceil_div(across, count) * column
    east_rim = (across + 1) * column
    return [(start, min(start + stride, east_rim)) for start in range(column, east_rim, stride)]


class _Stepper:
    """A stepper holds what all the generations of one run share."""

    def __init__(self, rule: Rule, field: Field) -> None:
        self.rule, self.field = rule, field
        self.across = across = ceil_div(field.width, _BITS)
        used_bits = (ceil_div(field.width - word, across) for word in range(across))
        self.mask = np.array([(1 << bits) - 1 for bits in used_bits], np.uint64)[:, None]
        last_bit, self._last_word = divmod(field.width - 1, across)
        self._last_bit = np.array(last_bit, np.uint64)
        self._column = field.height + 2
        self._passes = _passes(across, self._column)
        lengths = {end - start for start, end in self._passes}
        self._tapes = {length: Tape(rule, length) for length in lengths}

    def step(self, words: Words) -> Words:
        result = np.empty_like(words)
        old, new, column = words.reshape(-1), result.reshape(-1), self._column
        for start, end in self._passes:
            west, east = old[start - column : end - column], old[start + column : end + column]
            self._tapes[end - start].run(west, old[start:end], east, new[start:end])
        return self.with_rim(result)

    def with_rim(self, words: Words) -> Words:
        """Clear the bits that are no cells, and fill in the rim, in place."""
        width, wrap = self.field.width, self.field.wrap
        inside = words[1:-1]
        if width % _BITS:
            inside &= self.mask
        if wrap:
            inside[:, 0], inside[:, -1] = inside[:, -2], inside[:, 1]
        else:
            inside[:, 0] = inside[:, -1] = 0
        np.left_shift(inside[-1], _ONE, out=words[0])
        np.right_shift(inside[0], _ONE, out=words[-1])
        if wrap:
            west_of_first, east_of_last = words[0], words[self._last_word + 2]
            # The last cell's bit is the highest in its word, since the mask has cleared the rest.
            west_of_first |= inside[self._last_word] >> self._last_bit
            east_of_last |= (inside[0] & _ONE) << self._last_bit
        return words


class WordWorld(FiniteWorld):
    __slots__ = ("_hash", "_population", "_stepper", "_words")

    def __init__(self, words: Words, stepper: _Stepper) -> None:
        self._words = words
        self._stepper, self._rule, self._field = stepper, stepper.rule, stepper.field
        self._population: int | None = None
        # Every third word is enough to tell generations apart: whatever moves is 3 cells wide.
        self._hash = hash(words[1::3].sum(axis=0).tobytes())

    @classmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "WordWorld":
        stepper = _Stepper(rule, field)
        padded = np.pad(cells, ((0, 0), (0, stepper.across * _BITS - field.width)))
        # From [y, x] through [y, bit, word] to [word, y, bit].
        by_word = padded.reshape(field.height, _BITS, stepper.across).transpose(2, 0, 1)
        packed = np.packbits(np.ascontiguousarray(by_word), bitorder="little").view("<u8")
        words = np.pad(packed.reshape(stepper.across, field.height), 1).astype(np.uint64)
        return cls(stepper.with_rim(words), stepper)

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = int(np.bitwise_count(self._rows()).sum())
        return self._population

    @property
    def footprint(self) -> int:
        return self._words.nbytes

    def leap(self, most: int) -> tuple[World, int]:
        return WordWorld(self._stepper.step(self._words), self._stepper), 1

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        words, box = self._words.copy(), self.field.box
        bits, across = np.divmod(xs + (corner[0] - box.left), self._stepper.across)
        places, masks = (across + 1, ys + (corner[1] - box.top) + 1), _ONE << bits.astype(np.uint64)
        np.bitwise_and.at(words, places, ~masks)
        np.bitwise_or.at(words, places, masks * states)
        return WordWorld(self._stepper.with_rim(words), self._stepper)

    def _rows(self) -> Words:
        inside = self._words[1:-1, 1:-1]
        if self.field.width % _BITS:  # on a torus, a spare bit holds a copy of the first cell
            inside = inside & self._stepper.mask
        return inside.T

    def _unpack(self, rows: NDArray[Any], left: int, right: int) -> Cells:
        bits, words = np.divmod(np.arange(left, right), self._stepper.across)
        bytes_wanted, shifts = words * 8 + bits // 8, (bits % 8).astype(np.uint8)
        cells: Cells = np.ascontiguousarray(rows, "<u8").view(np.uint8).take(bytes_wanted, axis=1)
        cells >>= shifts
        cells &= 1
        return cells

    def __eq__(self, other: object) -> bool:
        if not (isinstance(other, WordWorld) and self.is_like(other)):
            return False
        return np.array_equal(self._words, other._words)

    def __hash__(self) -> int:
        return self._hash
