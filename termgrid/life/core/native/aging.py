"""Stepping a Generations rule on an array with a byte for each cell.

Only live cells count as neighbours, so a two-state circuit decides the births and survivals. The
array is cut into eight segments, and bit k of each byte of the circuit's input is from segment k.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.bits import Circuit
from termgrid.life.core.native.prelude import (
    Byte,
    BytePointer,
    Index,
    Void,
    byte_pointer,
    cclass,
    cfunc,
    final,
    inline,
    load_byte,
    loads_for,
    store_byte,
)
from termgrid.life.core.native.sweep import SPARE_BYTES, sweep_simd

_SEGMENTS: Final[Index] = 8


@final
@cclass
class AgingStepper:
    """Steps byte arrays under a Generations or two-state rule, with `CellStepper`'s interface."""

    circuit: Circuit
    last_state: Byte

    def __init__(self, gates: tuple[int, ...], states: Index) -> None:
        self.circuit = Circuit(gates)
        self.last_state = states - 1

    def step(self, old: NDArray[np.uint8], new: NDArray[np.uint8]) -> None:
        width: Index = old.shape[1]
        margin: Index = width + 1  # how far away a neighbour can be
        inner: Index = old.size - 2 * margin
        length: Index = (inner + _SEGMENTS - 1) // _SEGMENTS
        buffers = np.zeros((2, length + 2 * margin + SPARE_BYTES), np.uint8)
        alive: BytePointer = byte_pointer(buffers[0])
        firing: BytePointer = byte_pointer(buffers[1])
        cells = old.ravel()
        segments = [cells[start : start + length + 2 * margin] for start in range(0, inner, length)]
        for bit, segment in enumerate(segments):
            _gather_simd(byte_pointer(segment), alive, len(segment), 1 << bit)
        sweep_simd(self.circuit, alive, firing, margin + length, 1, width)
        for bit, segment in enumerate(segments):
            before: BytePointer = byte_pointer(segment)
            after: BytePointer = byte_pointer(new.ravel()[bit * length :])
            end: Index = len(segment) - margin
            _age_simd(before, firing, after, margin, end - margin, 1 << bit, self.last_state)


@cfunc
@inline
def aged(state: Byte, fires: Byte, last_state: Byte) -> Byte:
    """Return a cell's next state, given 1 if it would be born or survive, and otherwise 0."""
    following: Byte = state + (state != fires)
    return following * (following <= last_state)


@cfunc
def _gather_simd(cells: BytePointer, alive: BytePointer, count: Index, mask: Byte) -> Void:
    at: Index
    for at in range(loads_for(count)):
        is_alive: Byte = load_byte(cells, at, count) == 1
        store_byte(alive, at, count, load_byte(alive, at, count) | is_alive * mask)


@cfunc
def _age_simd(
    before: BytePointer,
    firing: BytePointer,
    after: BytePointer,
    start: Index,
    count: Index,
    mask: Byte,
    last_state: Byte,
) -> Void:
    at: Index
    for at in range(start, start + loads_for(count)):
        fires: Byte = load_byte(firing, at, count) & mask != 0
        store_byte(after, at, count, aged(load_byte(before, at, count), fires, last_state))
