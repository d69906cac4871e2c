"""HashLife's base case for more than two states: 4x4 cells, stepped through the rule's tree.

The smallest node is then a quad: a branch whose four children are states.
"""

from typing import Any, Final

from termgrid.life.core.native.cells import pack_triple, walk_triple
from termgrid.life.core.native.memo import Memo, TimeSlice
from termgrid.life.core.native.prelude import (
    Id,
    Index,
    IntPointer,
    Word,
    cclass,
    cfunc,
    exceptval,
    final,
    inline,
    int_pointer,
)
from termgrid.life.core.native.tables import NodeTable, east_of, pair, west_of

_MAX_QUAD_SLOT_BITS: Final[Index] = 17  # walking the tree is faster than a CPU cache miss


@final
@cclass
class QuadMemo(Memo):
    """Computes and caches the central 2x2 cells of a 4x4 square, one generation later."""

    buffer: Any  # owns the memory behind `tree`
    tree: IntPointer
    root: Index

    def __init__(self, time: TimeSlice, quads: NodeTable, entries: bytes, root: Index) -> None:
        super().__init__(time, quads, cost=1)
        self.max_slot_bits = _MAX_QUAD_SLOT_BITS
        self.buffer = memoryview(entries).cast("i")
        self.tree = int_pointer(self.buffer)
        self.root = root

    @cfunc
    @exceptval(-1, check=False)
    def compute(self, north: Word, south: Word) -> Id:
        first: Index = _row(self.nodes.north(west_of(north)), self.nodes.north(east_of(north)))
        second: Index = _row(self.nodes.south(west_of(north)), self.nodes.south(east_of(north)))
        third: Index = _row(self.nodes.north(west_of(south)), self.nodes.north(east_of(south)))
        fourth: Index = _row(self.nodes.south(west_of(south)), self.nodes.south(east_of(south)))
        nw: Index = self._next_state(first, second, third)
        ne: Index = self._next_state(first >> 8, second >> 8, third >> 8)
        sw: Index = self._next_state(second, third, fourth)
        se: Index = self._next_state(second >> 8, third >> 8, fourth >> 8)
        return self.nodes.intern(pair(nw, ne), pair(sw, se), 0, 0)

    @cfunc
    @inline
    def _next_state(self, above: Index, here: Index, below: Index) -> Index:
        place: Index = walk_triple(self.tree, self.root, above)
        return walk_triple(self.tree, walk_triple(self.tree, place, here), below)


@cfunc
@inline
def _row(west: Word, east: Word) -> Index:
    """Pack a row of four cell states into an integer, a byte each, with the westmost lowest.

    `west` and `east` each hold two of the states.
    """
    return pack_triple(west_of(west), east_of(west), west_of(east), 256) | east_of(east) << 24
