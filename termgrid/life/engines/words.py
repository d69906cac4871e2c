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
from termgrid.life.core.choice import field_kernels
from termgrid.life.core.circuit import circuit_of
from termgrid.life.core.fields import Words, cell_bits
from termgrid.life.core.nodes import Cells
from termgrid.life.engines.finite import FiniteWorld
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Indices

_BITS = 64


class _Stepper:
    """A stepper holds what all the generations of one run share."""

    def __init__(self, rule: Rule, field: Field) -> None:
        self.rule, self.field = rule, field
        self.kernels, self.circuit = field_kernels(), circuit_of(rule)
        self.across = ceil_div(field.width, _BITS)


class WordWorld(FiniteWorld):
    __slots__ = ("_hash", "_population", "_stepper", "_words")

    def __init__(self, words: Words, stepper: _Stepper) -> None:
        """Take over `words`, whose rim need not be filled in."""
        self._words = words
        self._stepper, self._rule, self._field = stepper, stepper.rule, stepper.field
        self._population: int | None = None
        self._hash = stepper.kernels.fill_rim(words, self._field.width, self._field.wrap)

    @classmethod
    def from_cells(cls, cells: Cells, rule: Rule, field: Field) -> "WordWorld":
        stepper = _Stepper(rule, field)
        padded = np.pad(cells, ((0, 0), (0, stepper.across * _BITS - field.width)))
        # From [y, x] through [y, bit, word] to [word, y, bit].
        by_word = padded.reshape(field.height, _BITS, stepper.across).transpose(2, 0, 1)
        packed = np.packbits(np.ascontiguousarray(by_word), bitorder="little").view("<u8")
        words = np.pad(packed.reshape(stepper.across, field.height), 1).astype(np.uint64, order="C")
        return cls(words, stepper)

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = int(np.bitwise_count(self._rows()).sum())
        return self._population

    @property
    def footprint(self) -> int:
        return self._words.nbytes

    def leap(self, most: int) -> tuple[World, int]:
        stepper, words = self._stepper, np.empty_like(self._words)
        stepper.kernels.step_words(stepper.circuit, self._words, words)
        return WordWorld(words, stepper), 1

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        words, box = self._words.copy(), self.field.box
        bits, across = np.divmod(xs + (corner[0] - box.left), self._stepper.across)
        places, masks = (across + 1, ys + (corner[1] - box.top) + 1), 1 << bits.astype(np.uint64)
        np.bitwise_and.at(words, places, ~masks)
        np.bitwise_or.at(words, places, masks * states)
        return WordWorld(words, self._stepper)

    def _rows(self) -> Words:
        inside = self._words[1:-1, 1:-1]
        if self.field.width % _BITS:  # on a torus, a spare bit holds a copy of the first cell
            inside = inside & cell_bits(self.field.width)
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
