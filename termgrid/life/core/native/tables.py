"""HashLife's node storage: one hash-consed table for each level of the quadtree.

A node is its id, a row number in its level's table. Id 0 is the empty node on every level. A branch
is two words, each a pair of children's ids:

    north:  | ne | nw |        south:  | se | sw |
           48   24    0               48   24    0
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError
from termgrid.life.core.native.layout import ID_BITS, ID_MASK
from termgrid.life.core.native.prelude import (
    Flag,
    Id,
    Ids,
    Index,
    Void,
    Word,
    WordRows,
    Words,
    cclass,
    cfunc,
    exceptval,
    final,
    inline,
    populate,
)

WORD_MASK: Final[Word] = 0xFFFFFFFFFFFFFFFF
_TAG_MASK: Final[Word] = 0xFF000000
_ODD_FACTOR: Final[Word] = 0x9E3779B97F4A7C15  # any odd numbers with well-mixed bits will do
_OTHER_ODD_FACTOR: Final[Word] = 0xD6E8FEB86659FD93
_FIRST_CAPACITY: Final[Index] = 128
_FAST_GROWTH_SIZE: Final[Index] = 8192  # a smaller table grows fourfold, and a larger one twofold
_MIN_POPULATED_BYTES: Final[Index] = 32768
# from here numpy asks for huge pages, so page faults are few
_HUGE_PAGE_BYTES: Final[Index] = 0x400000
MAX_NODES = 1 << ID_BITS  # on one level


@cfunc
@inline
def pair(west: Word, east: Word) -> Word:
    return west | east << ID_BITS


@cfunc
@inline
def west_of(children: Word) -> Id:
    return children & ID_MASK


@cfunc
@inline
def east_of(children: Word) -> Id:
    return children >> ID_BITS


@cfunc
@inline
def inner_pair(west: Word, east: Word) -> Word:
    """Given the packed node ids (a, b) in `west` and (c, d) in `east`, return (b, c) packed."""
    return west >> ID_BITS | (east & ID_MASK) << ID_BITS


@cfunc
@inline
def hash_pairs(north: Word, south: Word) -> Word:
    """Return a hash whose high bits are well mixed. Two zeros give zero."""
    return (north * _ODD_FACTOR + south * _OTHER_ODD_FACTOR) & WORD_MASK


@cfunc
@inline
def _hash_leaf(a: Word, b: Word, c: Word, d: Word) -> Word:
    # A product's low bits ignore its factors' high ones, so each word is folded first.
    upper: Word = hash_pairs(a ^ a >> 32, b ^ b >> 32)
    lower: Word = hash_pairs(c ^ c >> 32, d ^ d >> 32)
    return hash_pairs(upper ^ upper >> 32, lower ^ lower >> 29)


@final
@cclass
class NodeTable:
    """The distinct nodes of one level: branches of two words, or leaves of four.

    The hash table uses linear probing, and is at most half full. A slot holds an id and eight bits
    of the node's hash, so that a probe seldom reads a node that does not match.
    """

    array: Any  # the numpy array behind `words`
    words: WordRows
    populations: Words  # 0 until counted
    slots: Ids
    free_ids: Ids  # a stack, from the last garbage collection
    free_count: Index
    size: Index  # ids from here on have never been used
    width: Index
    shift: Index  # a hash shifted down by this is a slot's index

    def __init__(self, width: Index) -> None:
        self.width = width
        self._allocate(_FIRST_CAPACITY)
        self.free_count = 0
        self.size = 1
        self._clear_slots()

    @cfunc
    @inline
    def north(self, node: Id) -> Word:
        word: Word = self.words[node, 0]
        return word

    @cfunc
    @inline
    def south(self, node: Id) -> Word:
        word: Word = self.words[node, 1]
        return word

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def intern(self, a: Word, b: Word, c: Word, d: Word) -> Id:
        """Return the id of the node with these words, adding it if new. A branch has no c or d."""
        if not (a | b | c | d):
            return 0
        code: Word = self._hash(a, b, c, d)
        tag: Word = _tag_of(code)
        index: Index = code >> self.shift
        while self.slots[index]:
            node: Id = self.slots[index] ^ tag
            if node <= ID_MASK and self._has_words(node, a, b, c, d):
                return node
            index = (index + 1) & (self.slots.shape[0] - 1)
        return self._add(index, tag, a, b, c, d)

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def centre_of(self, north: Word, south: Word) -> Id:
        """Return the branch at the centre of a square of four of this table's branches."""
        top: Word = inner_pair(self.south(west_of(north)), self.south(east_of(north)))
        bottom: Word = inner_pair(self.north(west_of(south)), self.north(east_of(south)))
        return self.intern(top, bottom, 0, 0)

    def intern_all(self, words: NDArray[np.uint64]) -> NDArray[np.uint32]:
        """Return the id of each node in an array, whose last axis is a node's words."""
        result = np.zeros(words.shape[: words.ndim - 1], np.uint32)
        if not result.size:
            return result
        rows: WordRows = np.ascontiguousarray(words).reshape(-1, self.width).data
        ids: Ids = result.reshape(-1).data
        row: Index
        for row in range(rows.shape[0]):
            if self.width == 2:
                ids[row] = self.intern(rows[row, 0], rows[row, 1], 0, 0)
            else:
                ids[row] = self.intern(rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3])
        return result

    def words_of(self, nodes: NDArray[np.uint32]) -> NDArray[np.uint64]:
        """Look up the contents of an array of node ids, as 64-bit words along a new last axis.

        A branch's words pack its children's ids, and a leaf's words are its cells.
        """
        words: NDArray[np.uint64] = self.array.take(nodes, axis=0)
        return words

    def bytes_in_use(self) -> int:
        """Return the memory of the live nodes: their words, a population and two slots each."""
        return (self.size - self.free_count) * 8 * (self.width + 2)

    def new_marks(self) -> NDArray[np.bool_]:
        """Return a garbage collection mark for each id, with only the empty node marked."""
        marks = np.zeros(self.size, bool)
        marks[0] = True
        return marks

    def keep_only(self, is_live: NDArray[np.bool_]) -> None:
        """Free the ids that are not marked, for reuse."""
        self.free_ids = np.flatnonzero(~is_live)[::-1].astype(np.uint32).data
        self.free_count = self.free_ids.shape[0]
        self._clear_slots()
        live: Ids = np.flatnonzero(is_live).astype(np.uint32).data
        index: Index
        for index in range(1, live.shape[0]):  # id 0 has no slot
            self._enter(live[index])

    @cfunc
    @inline
    def _hash(self, a: Word, b: Word, c: Word, d: Word) -> Word:
        return hash_pairs(a, b) if self.width == 2 else _hash_leaf(a, b, c, d)

    @cfunc
    @inline
    def _has_words(self, node: Id, a: Word, b: Word, c: Word, d: Word) -> Flag:
        difference: Word = (self.words[node, 0] ^ a) | (self.words[node, 1] ^ b)
        if self.width > 2:
            difference |= (self.words[node, 2] ^ c) | (self.words[node, 3] ^ d)
        return difference == 0

    @cfunc
    @exceptval(-1, check=False)
    def _add(self, index: Index, tag: Word, a: Word, b: Word, c: Word, d: Word) -> Id:
        node: Id = self.size
        if self.free_count:
            self.free_count -= 1
            node = self.free_ids[self.free_count]
            self.populations[node] = 0
        elif self.size == self.words.shape[0]:
            self._grow()
            return self.intern(a, b, c, d)
        else:
            self.size += 1
        self.words[node, 0] = a
        self.words[node, 1] = b
        if self.width > 2:
            self.words[node, 2] = c
            self.words[node, 3] = d
        self.slots[index] = tag | node
        return node

    def _grow(self) -> None:
        """Increase the capacity and rehash every node. No id is free at this point."""
        if self.size >= MAX_NODES:
            raise InputError(f"the pattern has over {self.size:,} different squares of one size")
        old = self.array
        self._allocate(self.size * (4 if self.size < _FAST_GROWTH_SIZE else 2))
        self.array[: self.size] = old
        self._clear_slots()
        node: Id
        for node in range(1, self.size):
            self._enter(node)

    def _allocate(self, capacity: Index) -> None:
        self.array = new_zeros((capacity, self.width), np.uint64)
        self.words = self.array.data
        self.populations = np.zeros(capacity, np.uint64).data  # few nodes are ever counted

    def _clear_slots(self) -> None:
        capacity = self.words.shape[0]
        self.slots = new_zeros((2 * capacity,), np.uint32).data
        self.shift = 64 - int(capacity).bit_length()

    @cfunc
    @inline
    def _enter(self, node: Id) -> Void:
        """Insert a node's id into the hash table, which must not contain it yet."""
        is_leaf: Flag = self.width > 2
        c: Word = self.words[node, 2] if is_leaf else 0
        d: Word = self.words[node, 3] if is_leaf else 0
        code: Word = self._hash(self.words[node, 0], self.words[node, 1], c, d)
        index: Index = code >> self.shift
        while self.slots[index]:
            index = (index + 1) & (self.slots.shape[0] - 1)
        self.slots[index] = _tag_of(code) | node


@cfunc
@inline
def _tag_of(code: Word) -> Word:
    """Return the hash bits that a slot stores above the id. The slot's index uses other bits."""
    return code & _TAG_MASK


def new_zeros(shape: tuple[int, ...], dtype: type[Any]) -> NDArray[Any]:
    """Return an array of zeros, prefaulting its pages since most will soon be written."""
    zeros: NDArray[Any] = np.zeros(shape, dtype)
    if _MIN_POPULATED_BYTES <= zeros.nbytes < _HUGE_PAGE_BYTES:
        populate(zeros.ctypes.data, zeros.nbytes)
    return zeros
