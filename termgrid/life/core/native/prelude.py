"""The C types and primitives of `prelude.pxi`, for running without a compiler.

Compiled, a loop takes a few items at a time. Uncompiled, that would be too slow, so the same loop
takes them all at once: a `Vector` is then a long integer or a numpy array, and `load` and `store`
move `count` items. The formulas use only operators that work on all of these.
"""

from array import array
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

T = TypeVar("T")

COMPILED = False
BOARD_VECTORS = 1  # the vectors that hold a board of 32 rows

Word = int  # 64 bits, unsigned
Id = int  # a node's number within its level
Index = int
Int = int  # 32 bits, so that a vector holds more of them
Byte = int
Real = float
Flag = bool
Void: TypeAlias = None
Vector = int  # lanes of 32 bits
# Memoryviews, whose indices the compiled code can check.
WordRows = Any
Words = Any
Ids = Any
Indices = Any
RealRows = Any
# Pointers, for the loops that are vectorized. Uncompiled, any sequence will do.
WordPointer = Any
VectorPointer = Any
IntPointer = Any
BytePointer = Any

_LEAF_BYTES = 32
_LANE_BITS = 32
_BOARD_MASK = 2**1024 - 1


def cfunc(function: T) -> T:
    """Mark a function that only compiled code calls."""
    return function


ccall = cfunc  # marks a C function that Python also calls
cclass = cfunc
final = cfunc
inline = cfunc
word_pointer = cfunc
int_pointer = cfunc
byte_pointer = cfunc


def exceptval(_value: int, check: bool) -> Callable[[T], T]:
    """Declare the return value that signals an exception. A C function without one cannot raise."""
    return cfunc


def prefetch(_rows: WordRows, _row: Index) -> None:
    """Start loading a row into the processor's cache."""


def populate(_address: int, _size: int) -> None:
    """Prefault a memory range, which is twice as fast as taking a page fault for each page."""


def bit_count(word: Word) -> Index:
    return word.bit_count()


def lowest_bit(word: Word) -> Index:
    return (word & -word).bit_length() - 1


def bytes_of(words: Any) -> BytePointer:
    return words.view(np.uint8)


def loads_for(_count: Index) -> Index:
    """Return the number of iterations for a loop that reads `count` items with `load`.

    In plain Python it is always 1, because `load` takes all the items at once.
    """
    return 1


def bytes_in_a_vector(count: Index) -> Index:
    """Return how many bytes a loop over `count` bytes handles per iteration: in Python, all."""
    return count


def load(items: Any, start: Index, count: Index) -> Any:
    return items[start : start + count]


def store(items: Any, start: Index, count: Index, values: Any) -> None:
    items[start : start + count] = values


def load_byte(items: Any, start: Index, count: Index) -> Any:
    return items[start : start + count].astype(np.int32)


load_int = load
load_vector = load
store_int = store
store_byte = store
store_vector = store


def indices(start: Index, count: Index) -> Any:
    """Return the array of `count` consecutive indices from `start`, for a vectorized loop."""
    return np.arange(start, start + count, dtype=np.uint64)


def total(values: Any) -> Word:
    """Add up an array of values from a vectorized loop, giving one integer."""
    return int(values.sum())


def accumulate(items: Any, start: Index, count: Index, carry: Int) -> Int:
    """Replace integers by their running sum, which starts from `carry`. Return the last."""
    items[start : start + count] = items[start : start + count].cumsum() + carry
    return int(items[start + count - 1])


def new_board() -> VectorPointer:
    """Allocate scratch bit vectors for a 32x32 board of cells. In Python, one integer holds it."""
    return [0]


def new_leaf() -> WordPointer:
    """Allocate four 64-bit words of scratch space, for a 16x16 quadtree leaf at a bit per cell."""
    return array("Q", bytes(_LEAF_BYTES))


def registers_in(_memory: Any, count: Index) -> VectorPointer:
    """Allocate `count` zeroed bit vectors for a logic circuit's values.

    Only the compiled version stores them in the `memory` buffer.
    """
    return [0] * count


def leaf_in(rows: WordRows, row: Index) -> WordPointer:
    return rows[row : row + 1].tobytes()


def widen(upper: WordPointer, lower: WordPointer, _part: Index) -> Vector:
    """Pack the 16-bit rows of two stacked 16x16 bitmaps into a vector, a row per 32-bit lane.

    Each row fills its lane's low half. `part` picks the rows when compiled; Python takes them all.
    """
    return int.from_bytes(array("I", array("H", upper + lower)), "little")


def narrow(lanes: Vector, leaf: WordPointer, _part: Index) -> None:
    """Store the low 16 bits of a vector's middle lanes as the rows of the 16x16 bitmap `leaf`.

    Each lane is a 32-bit row of cells. `part` picks the rows when compiled; Python takes them all.
    """
    halves = array("H", (lanes & _BOARD_MASK).to_bytes(4 * _LEAF_BYTES, "little"))
    leaf[:] = array("Q", halves[16:48:2].tobytes())


def lanes_up(lanes: Vector) -> Vector:
    """Move each lane to the next higher one. The lowest is then undefined."""
    return lanes << _LANE_BITS


def lanes_down(lanes: Vector) -> Vector:
    return lanes >> _LANE_BITS
