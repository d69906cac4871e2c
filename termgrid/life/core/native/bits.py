"""Bit-parallel evaluation of a two-state rule: each bit of a vector is one cell.

A count is held as its binary digits, a vector for each, and counts are added as in a hardware
adder. `core/circuit.py` describes circuits and their registers.
"""

from array import array
from typing import Any, Final

import numpy as np

from termgrid.life.core.native.prelude import (
    BOARD_VECTORS,
    Index,
    IntPointer,
    Vector,
    VectorPointer,
    Void,
    cclass,
    cfunc,
    final,
    inline,
    int_pointer,
    registers_in,
)

_ALL_CELLS: Final[Index] = 1
_NORTH_WEST: Final[Index] = 2
_WEST: Final[Index] = 5
_SOUTH_WEST: Final[Index] = 8
_EIGHTS: Final[Index] = 11
_FOURS: Final[Index] = 12
_TWOS: Final[Index] = 13
_ONES: Final[Index] = 14
_FIRST_GATE: Final[Index] = 15
_INPUTS_PER_GATE: Final[Index] = 3


@final
@cclass
class Circuit:
    """A two-state rule as logic gates, with working memory for the gates' inputs and outputs.

    Each value takes `BOARD_VECTORS` bit vectors. With no gates, the rule is Conway's Life.
    """

    gates: IntPointer
    gate_count: Index
    registers: VectorPointer
    gate_buffer: Any  # these buffers own the memory behind the pointers
    register_buffer: Any

    def __init__(self, gates: tuple[int, ...]) -> None:
        self.gate_count = len(gates) // _INPUTS_PER_GATE
        vectors: Index = (_FIRST_GATE + self.gate_count) * BOARD_VECTORS
        self.gate_buffer = array("i", [*gates, 0])  # never empty, so that it has an address
        self.register_buffer = np.zeros(4 * vectors + 8, np.uint64)  # with room to align
        self.gates = int_pointer(self.gate_buffer)
        self.registers = registers_in(self.register_buffer, vectors)


@cfunc
@inline
def _carry(a: Vector, b: Vector, c: Vector) -> Vector:
    """Return the carry of a full adder, whose sum is a ^ c ^ b."""
    return (a & c) | ((a ^ c) & b)


@cfunc
@inline
def life_formula(
    nw: Vector,
    n: Vector,
    ne: Vector,
    w: Vector,
    centre: Vector,
    e: Vector,
    sw: Vector,
    s: Vector,
    se: Vector,
) -> Vector:
    """Return the next state under B3/S23."""
    above_ones: Vector = nw ^ ne ^ n
    below_ones: Vector = sw ^ se ^ s
    beside_ones: Vector = w ^ e
    above_twos: Vector = _carry(nw, n, ne)
    below_twos: Vector = _carry(sw, s, se)
    beside_twos: Vector = w & e
    carry: Vector = _carry(above_ones, beside_ones, below_ones)
    ones: Vector = above_ones ^ below_ones ^ beside_ones
    # An odd number of twos, all from one of the two pairs, is exactly one: a count of 2 or 3.
    twos: Vector = (above_twos ^ below_twos) ^ (beside_twos ^ carry)
    from_one_pair: Vector = (above_twos | below_twos) ^ (beside_twos | carry)
    return twos & from_one_pair & (ones | centre)


@cfunc
@inline
def set_inputs(
    registers: VectorPointer,
    part: Index,
    nw: Vector,
    n: Vector,
    ne: Vector,
    w: Vector,
    centre: Vector,
    e: Vector,
    sw: Vector,
    s: Vector,
    se: Vector,
) -> Void:
    """Store the inputs of a rule's logic circuit: nine cells, and the neighbour count's four bits.

    `nw` to `se` are bit vectors, with a bit for each cell being stepped. Each register holds one or
    more vectors, and `part` is the index of the one to write.
    """
    _set_row(registers, _NORTH_WEST, part, nw, n, ne)
    _set_row(registers, _WEST, part, w, centre, e)
    _set_row(registers, _SOUTH_WEST, part, sw, s, se)
    above_ones: Vector = nw ^ ne ^ n
    below_ones: Vector = sw ^ se ^ s
    above_twos: Vector = _carry(nw, n, ne)
    below_twos: Vector = _carry(sw, s, se)
    carry: Vector = _carry(above_ones, w ^ e, below_ones)
    twos: Vector = above_twos ^ below_twos ^ (w & e)
    fours: Vector = _carry(above_twos, w & e, below_twos)
    registers[_ONES * BOARD_VECTORS + part] = above_ones ^ below_ones ^ (w ^ e)
    registers[_TWOS * BOARD_VECTORS + part] = twos ^ carry
    registers[_FOURS * BOARD_VECTORS + part] = fours ^ (twos & carry)
    registers[_EIGHTS * BOARD_VECTORS + part] = fours & twos & carry
    registers[_ALL_CELLS * BOARD_VECTORS + part] = centre | ~centre


@cfunc
@inline
def _set_row(
    registers: VectorPointer, first: Index, part: Index, west: Vector, middle: Vector, east: Vector
) -> Void:
    registers[first * BOARD_VECTORS + part] = west
    registers[(first + 1) * BOARD_VECTORS + part] = middle
    registers[(first + 2) * BOARD_VECTORS + part] = east


@cfunc
@inline
def run_gates(circuit: Circuit, output: VectorPointer) -> Void:
    """Evaluate the gates in turn, leaving the last one's value in `output`.

    Most gates read the previous gate's value. That is still in `output`, which the compiler keeps
    in CPU registers, so reading it from there avoids a memory load.
    """
    gates: IntPointer = circuit.gates
    registers: VectorPointer = circuit.registers
    gate: Index
    part: Index
    previous: Index = -1
    for gate in range(circuit.gate_count):
        selector: Index = gates[_INPUTS_PER_GATE * gate] * BOARD_VECTORS
        if_set: Index = gates[_INPUTS_PER_GATE * gate + 1] * BOARD_VECTORS
        if_clear: Index = gates[_INPUTS_PER_GATE * gate + 2] * BOARD_VECTORS
        if if_set == previous:
            for part in range(BOARD_VECTORS):
                mask: Vector = registers[selector + part]
                output[part] = _select(mask, output[part], registers[if_clear + part])
        else:
            if if_clear != previous:
                for part in range(BOARD_VECTORS):
                    output[part] = registers[if_clear + part]
            for part in range(BOARD_VECTORS):
                mask = registers[selector + part]
                output[part] = _select(mask, registers[if_set + part], output[part])
        previous = (_FIRST_GATE + gate) * BOARD_VECTORS
        for part in range(BOARD_VECTORS):
            registers[previous + part] = output[part]


@cfunc
@inline
def _select(mask: Vector, if_set: Vector, if_clear: Vector) -> Vector:
    return if_clear ^ (mask & (if_set ^ if_clear))
