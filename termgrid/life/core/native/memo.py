"""HashLife's memo: for a square of four nodes, its centre some generations later.

The square is an entry's key, so it needs no node of its own. An entry is two words, with the
result's id in the bits that the two pairs of children leave free:

    | result, low 16 bits | north pair |      | result, high bits | south pair |
    63                   48            0      63                 48            0
"""

from typing import Any, Final

import numpy as np

from termgrid.life.core.native.prelude import (
    Flag,
    Id,
    Index,
    Void,
    Word,
    WordRows,
    cclass,
    cfunc,
    exceptval,
    final,
    inline,
    prefetch,
)
from termgrid.life.core.native.tables import NodeTable, hash_pairs, new_zeros

_NORTH: Final[Index] = 0
_SOUTH: Final[Index] = 1
_PAIR_BITS: Final[Index] = 48
_PAIR_MASK: Final[Word] = 0xFFFFFFFFFFFF
_FIRST_SLOT_BITS: Final[Index] = 8
_FAST_GROWTH_BITS: Final[Index] = 14  # a smaller table grows fourfold, and a larger one twofold
_MAX_SLOT_BITS: Final[Index] = 21  # rehashing a larger table would delay keyboard input
_MOVES_PER_WORK: Final[Index] = 8


class OutOfWorkError(Exception):
    """Ends a time slice. Finished results stay in the memos, so the next slice makes progress."""


@final
@cclass
class TimeSlice:
    """The work budget that remains in the current time slice, shared by all the memos."""

    work_left: Index
    is_logging: Flag
    log: list[tuple[Any, int, int, int]]  # while logging, each memo and entry that was used

    def __init__(self) -> None:
        self.work_left = 0
        self.is_logging = False
        self.log = []


@cclass
class Memo:
    """Memoizes `compute`, which a subclass defines, for squares of one size and one time step.

    It is a hash table with linear probing, at most half full. A free slot is all zeros, which is
    also the true entry for the empty square. At its largest size, a full table is cleared.
    """

    nodes: NodeTable  # of a square's quarters, and so of its result
    entries: WordRows
    count: Index
    shift: Index  # a hash shifted down by this is a slot's index
    max_slot_bits: Index
    time: TimeSlice
    cost: Index  # the work that one call of `compute` counts as

    def __init__(self, time: TimeSlice, nodes: NodeTable, cost: Index) -> None:
        self.nodes = nodes
        self.time = time
        self.cost = cost
        self.max_slot_bits = _MAX_SLOT_BITS
        self.clear()

    @cfunc
    @exceptval(-1, check=False)
    def compute(self, north: Word, south: Word) -> Id:
        """Compute the central half of a square of cells, after this memo's number of generations.

        `north` and `south` each pack the node ids of two of the square's quarters.
        """
        raise NotImplementedError

    @cfunc
    @exceptval(-1, check=False)
    def centre(self, north: Word, south: Word) -> Id:
        """Return the node for the central half of a square of cells, without advancing it in time.

        `north` and `south` each pack the node ids of two of the square's quarters.
        """
        return self.nodes.centre_of(north, south)

    @cfunc
    @inline
    def prepare(self, north: Word, south: Word) -> Void:
        """Prefetch a square's entry, so that the cache misses of several look-ups overlap."""
        prefetch(self.entries, hash_pairs(north, south) >> self.shift)

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def future(self, north: Word, south: Word) -> Id:
        """Return the square's centre after the time step, calling `compute` on a cache miss."""
        slot: Index = hash_pairs(north, south) >> self.shift
        while True:
            first: Word = self.entries[slot, _NORTH]
            second: Word = self.entries[slot, _SOUTH]
            if not ((first ^ north) | (second ^ south)) & _PAIR_MASK:
                break
            if not (first | second):
                return self._compute_and_store(slot, north, south)
            slot = (slot + 1) & (self.entries.shape[0] - 1)
        result: Id = first >> _PAIR_BITS | second >> _PAIR_BITS << 16
        if self.time.is_logging:
            return self._logged(north, south, result)
        return result

    def restore(self, north: Word, south: Word, result: Id) -> None:
        """Reinsert a saved entry, a square's two halves and its result, into the cleared cache."""
        self._store(self._free_slot(north, south), north, south, result)

    def clear(self) -> None:
        self._allocate(_FIRST_SLOT_BITS)

    def bytes_in_use(self) -> int:
        return int(self.entries.shape[0]) * 16

    @cfunc
    @exceptval(-1, check=False)
    def _compute_and_store(self, slot: Index, north: Word, south: Word) -> Id:
        """Compute a square's result and store it in the free `slot`.

        The slot stays free meanwhile, since `compute` uses only smaller squares.
        """
        if self.time.work_left <= 0:
            raise OutOfWorkError
        result: Id = self.compute(north, south)
        # Only finished work counts, so that every slice makes progress at any tree depth.
        self.time.work_left -= self.cost
        return self._store(slot, north, south, result)

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def _store(self, slot: Index, north: Word, south: Word, result: Word) -> Id:
        self.entries[slot, _NORTH] = north | (result & 0xFFFF) << _PAIR_BITS
        self.entries[slot, _SOUTH] = south | result >> 16 << _PAIR_BITS
        self.count += 1
        if 2 * self.count > self.entries.shape[0]:
            self._grow()
        return result

    @cfunc
    @exceptval(-1, check=False)
    def _logged(self, north: Word, south: Word, result: Id) -> Id:
        self.time.log.append((self, north, south, result))
        return result

    @cfunc
    @inline
    def _free_slot(self, north: Word, south: Word) -> Index:
        slot: Index = hash_pairs(north, south) >> self.shift
        while self.entries[slot, _NORTH] | self.entries[slot, _SOUTH]:
            slot = (slot + 1) & (self.entries.shape[0] - 1)
        return slot

    def _grow(self) -> None:
        old: WordRows = self.entries
        count: Index = self.count
        slot_bits: Index = 64 - self.shift
        if slot_bits >= self.max_slot_bits:
            np.asarray(old).fill(0)
            self.count = 0
            return
        self._allocate(slot_bits + (2 if slot_bits < _FAST_GROWTH_BITS else 1))
        self.count = count
        self.time.work_left -= count // _MOVES_PER_WORK
        index: Index
        for index in range(old.shape[0]):
            first: Word = old[index, _NORTH]
            second: Word = old[index, _SOUTH]
            if first | second:
                slot: Index = self._free_slot(first & _PAIR_MASK, second & _PAIR_MASK)
                self.entries[slot, _NORTH] = first
                self.entries[slot, _SOUTH] = second

    def _allocate(self, slot_bits: Index) -> None:
        self.entries = new_zeros((1 << slot_bits, 2), np.uint64).data
        self.count = 0
        self.shift = 64 - slot_bits
