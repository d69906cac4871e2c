"""Stepping a finite field of two states, laid out in words as `engines/words.py` describes."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.bits import Circuit
from termgrid.life.core.native.prelude import (
    Flag,
    Index,
    Void,
    Word,
    WordPointer,
    bytes_of,
    cclass,
    cfunc,
    final,
    indices,
    inline,
    load,
    loads_for,
    store,
    total,
    word_pointer,
)
from termgrid.life.core.native.sweep import SPARE_BYTES, sweep_simd
from termgrid.life.core.native.tables import WORD_MASK

_LOW_HALF: Final[Word] = 0xFFFFFFFF
_WORD_BYTES: Final[Index] = 8


@final
@cclass
class WordStepper:
    """Steps flat arrays of words under one rule, on one field."""

    circuit: Circuit
    width: Index
    across: Index  # words in a row
    column: Index  # words in a column, with its two ghost rows
    size: Index
    wraps: Flag

    def __init__(self, gates: tuple[int, ...], width: Index, height: Index, wraps: Flag) -> None:
        self.circuit = Circuit(gates)
        self.width = width
        self.across = (width + 63) // 64
        self.column = height + 2
        self.size = (self.across + 2) * self.column
        self.wraps = wraps

    def allocate(self) -> NDArray[np.uint64]:
        """Return an uninitialized array for one generation."""
        return np.empty(self.size + SPARE_BYTES // _WORD_BYTES, np.uint64)

    def step(self, words: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """Return the next generation, whose ghost cells are still to be filled."""
        result = self.allocate()
        end: Index = (self.size - self.column - 1) * _WORD_BYTES
        east: Index = self.column * _WORD_BYTES
        sweep_simd(self.circuit, bytes_of(words), bytes_of(result), end, east, _WORD_BYTES)
        return result

    def fill_ghost_cells(self, words: NDArray[np.uint64]) -> int:
        """Fill the ghost cells and clear the unused bits, in place. Return the field's hash."""
        return _fill_ghost_cells_simd(self, word_pointer(words))


@cfunc
def _fill_ghost_cells_simd(stepper: WordStepper, words: WordPointer) -> Word:
    column: Index = stepper.column
    across: Index = stepper.across
    last_bit: Index = (stepper.width - 1) // across
    last_word: Index = (stepper.width - 1) % across
    word: Index
    at: Index
    for word in range(across):
        top: Index = (word + 1) * column
        words[top] = words[top + column - 2] if stepper.wraps else 0
        words[top + column - 1] = words[top + 1] if stepper.wraps else 0
        if stepper.width % 64:
            cell_bits: Word = WORD_MASK >> (63 - last_bit) >> (word > last_word)
            for at in range(top, top + loads_for(column)):
                store(words, at, column, load(words, at, column) & cell_bits)
    _fill_ghost_columns(words, column, across, last_word, last_bit, stepper.wraps)
    return _hash_of_field(words, column, across)


@cfunc
@inline
def _fill_ghost_columns(
    words: WordPointer, column: Index, across: Index, last_word: Index, last_bit: Index, wraps: Flag
) -> Void:
    y: Index
    for y in range(loads_for(column)):
        store(words, y, column, load(words, across * column + y, column) << 1)
        store(words, (across + 1) * column + y, column, load(words, column + y, column) >> 1)
    if not wraps:
        return
    last: Index = (last_word + 1) * column
    for y in range(loads_for(column)):
        # The last cell's bit is the highest in its word, since the rest have been cleared.
        last_cell: Word = load(words, last + y, column) >> last_bit
        store(words, y, column, load(words, y, column) | last_cell)
    for y in range(loads_for(column)):
        first_cell: Word = (load(words, column + y, column) & 1) << last_bit
        store(words, last + column + y, column, load(words, last + column + y, column) | first_cell)


@cfunc
@inline
def _hash_of_field(words: WordPointer, column: Index, across: Index) -> Word:
    """Hash every third word of each row. That suffices, as any moving object is 3 cells wide."""
    code: Word = 0
    word: Index
    y: Index
    for word in range(1, across + 1, 3):
        for y in range(loads_for(column)):
            cells: Word = load(words, word * column + y, column)
            # Weighted by y, or a ship that flies straight down would keep its hash.
            weight: Word = indices(y, column) & _LOW_HALF
            code += total(cells + ((cells ^ cells >> 32) & _LOW_HALF) * weight)
    return code
