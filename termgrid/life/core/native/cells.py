"""Stepping any rule on an array with a byte for each cell, by walking the rule's tree.

Each three cells in a row are first packed into one number, a triple, which three rows then reuse.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.prelude import (
    COMPILED,
    BytePointer,
    Flag,
    Index,
    Int,
    IntPointer,
    Void,
    byte_pointer,
    cclass,
    cfunc,
    final,
    inline,
    int_pointer,
    load_byte,
    load_int,
    loads_for,
    store_byte,
    store_int,
    total,
)

_MAX_COMPOSED_ENTRIES: Final[Index] = 1 << 18  # so that the table stays in the processor's cache
_RUN_LENGTH: Final[Index] = 32  # cells that are skipped together if their neighbourhood is empty


@cfunc
@inline
def pack_triple(west: Int, middle: Int, east: Int, radix: Int) -> Int:
    return west + radix * (middle + radix * east)


@cfunc
@inline
def walk_triple(tree: IntPointer, place: Index, triple: Index) -> Index:
    """Descend three levels of a decision tree, by the three states packed in `triple`'s bytes."""
    place = tree[place + (triple & 0xFF)]
    place = tree[place + (triple >> 8 & 0xFF)]
    reached: Index = tree[place + (triple >> 16 & 0xFF)]
    return reached


@final
@cclass
class CellStepper:
    """Steps byte arrays under one rule. A small decision tree is precomposed to take triples."""

    entries: Any  # owns the memory behind `tree`
    tree: IntPointer
    root: Index
    radix: Index
    is_composed: Flag

    def __init__(self, entries: bytes, root: Index, states: Index) -> None:
        self.entries = np.frombuffer(entries, np.int32)
        composed = _composed(self.entries, root, states)
        self.is_composed = composed is not None
        self.entries = self.entries if composed is None else composed
        self.tree = int_pointer(self.entries)
        self.root = 0 if self.is_composed else root
        self.radix = states if self.is_composed else 256

    def step(self, old: NDArray[np.uint8], new: NDArray[np.uint8]) -> None:
        """Step all but the outermost cells of a contiguous array, into another of the same shape.

        The first and last rows of `new` are not written, and its other edge cells are undefined.
        """
        width = old.shape[1]
        triples = np.empty(old.size - 2, np.int32)
        _pack_triples_simd(
            byte_pointer(old.ravel()), int_pointer(triples), len(triples), self.radix
        )
        inner = new.ravel()[width + 1 : new.size - width - 1]
        _step_cells_simd(self, int_pointer(triples), byte_pointer(inner), len(inner), width)


@cfunc
def _pack_triples_simd(cells: BytePointer, triples: IntPointer, count: Index, radix: Int) -> Void:
    at: Index
    for at in range(loads_for(count)):
        west: Int = load_byte(cells, at, count)
        middle: Int = load_byte(cells, at + 1, count)
        east: Int = load_byte(cells, at + 2, count)
        store_int(triples, at, count, pack_triple(west, middle, east, radix))


@cfunc
def _step_cells_simd(
    stepper: CellStepper, triples: IntPointer, result: BytePointer, size: Index, width: Index
) -> Void:
    tree: IntPointer = stepper.tree
    root: Index = stepper.root
    is_composed: Flag = stepper.is_composed
    blank: Index = _next_state(tree, root, is_composed, 0, 0, 0)
    count: Index = _RUN_LENGTH if COMPILED else size
    run: Index
    at: Index
    for run in range((size + count - 1) // count):
        start: Index = run * count
        if start + count > size:
            _step_run(tree, root, is_composed, triples, result, start, size - start, width)
        elif _is_blank(triples, start, count, width):
            for at in range(loads_for(count)):
                store_byte(result, start + at, count, blank)
        elif is_composed:
            _step_run(tree, root, True, triples, result, start, count, width)
        else:
            _step_run(tree, root, False, triples, result, start, count, width)


@cfunc
@inline
def _step_run(
    tree: IntPointer,
    root: Index,
    is_composed: Flag,
    triples: IntPointer,
    result: BytePointer,
    start: Index,
    count: Index,
    width: Index,
) -> Void:
    at: Index
    for at in range(loads_for(count)):
        above: Index = load_int(triples, start + at, count)
        here: Index = load_int(triples, start + at + width, count)
        below: Index = load_int(triples, start + at + 2 * width, count)
        state: Index = _next_state(tree, root, is_composed, above, here, below)
        store_byte(result, start + at, count, state)


@cfunc
@inline
def _next_state(
    tree: IntPointer, root: Index, is_composed: Flag, above: Index, here: Index, below: Index
) -> Index:
    if is_composed:
        state: Index = tree[tree[tree[above] + here] + below]
        return state
    return walk_triple(tree, walk_triple(tree, walk_triple(tree, root, above), here), below)


@cfunc
@inline
def _is_blank(triples: IntPointer, start: Index, count: Index, width: Index) -> Flag:
    seen: Int = 0
    at: Index
    for at in range(loads_for(count)):
        seen |= load_int(triples, start + at, count) | load_int(triples, start + at + width, count)
        seen |= load_int(triples, start + at + 2 * width, count)
    return total(seen) == 0


def _composed(tree: NDArray[np.int32], root: int, states: int) -> NDArray[np.int32] | None:
    """Convert a rule's decision tree to look up three cells at a time: a row of the 3x3 block.

    The new tree has three levels instead of nine. Return None if it would be too large.
    """
    each = np.arange(states)
    places = np.array([root])
    tables = []
    size = 0
    for row in range(3):
        size += len(places) * states**3
        if size > _MAX_COMPOSED_ENTRIES:
            return None
        for _ in range(3):
            places = tree[places[..., None] + each]
        reached = places.transpose(0, 3, 2, 1).ravel()  # the west cell is a triple's lowest digit
        places, numbers = np.unique(reached, return_inverse=True)
        tables.append(size + numbers * states**3 if row < 2 else reached)
    return np.concatenate(tables).astype(np.int32)
