"""Running a two-state rule along a flat array of bits."""

from typing import Final

from termgrid.life.core.native.bits import Circuit, life_formula, run_gates, set_inputs
from termgrid.life.core.native.prelude import (
    BOARD_VECTORS,
    BytePointer,
    Flag,
    Index,
    Vector,
    VectorPointer,
    Void,
    bytes_in_a_vector,
    cfunc,
    load_vector,
    new_board,
    store_vector,
)

SPARE_BYTES: Final[Index] = 128  # needed after both arrays, since the last vectors may overrun
_BYTES_PER_PASS: Final[Index] = 65536  # uncompiled, so that one pass's arrays stay in the cache


@cfunc
def sweep_simd(
    rule: Circuit, old: BytePointer, new: BytePointer, end: Index, east: Index, south: Index
) -> Void:
    """Step the cells in `old` into `new`, for the bytes before `end` that have all neighbours.

    A cell's neighbours are the same bit of other bytes: `east` bytes away across, and `south` down.
    """
    start: Index = east + south
    stride: Index = bytes_in_a_vector(_BYTES_PER_PASS)
    output: VectorPointer = new_board()
    registers: VectorPointer = rule.registers
    is_life: Flag = rule.gate_count == 0
    part: Index
    while start < end:
        count: Index = min(stride, end - start)
        for part in range(BOARD_VECTORS):
            at: Index = start + part * stride
            nw: Vector = load_vector(old, at - south - east, count)
            n: Vector = load_vector(old, at - south, count)
            ne: Vector = load_vector(old, at - south + east, count)
            w: Vector = load_vector(old, at - east, count)
            centre: Vector = load_vector(old, at, count)
            e: Vector = load_vector(old, at + east, count)
            sw: Vector = load_vector(old, at + south - east, count)
            s: Vector = load_vector(old, at + south, count)
            se: Vector = load_vector(old, at + south + east, count)
            if is_life:
                output[part] = life_formula(nw, n, ne, w, centre, e, sw, s, se)
            else:
                set_inputs(registers, part, nw, n, ne, w, centre, e, sw, s, se)
        if not is_life:
            run_gates(rule, output)
        for part in range(BOARD_VECTORS):
            store_vector(new, start + part * stride, count, output[part])
        start += BOARD_VECTORS * stride
