"""Quadtree nodes. Equal ones are nearly always the same object, but nothing may rely on it.

A leaf is 32x32 cells in one integer, whose rows are 64 bits apart: cell (x, y) is bit x + 64 * y.
The spare half of each row lets four leaves be put together, as a board of 64x64, in three shifts.

             a leaf                        a board
    bit 0    +--------+--------+           +-----------+------------------+
    bit 64   | cells  | zeros  |           | nw        | ne << 32         |
    ...      |        |        |           |           |                  |
             +--------+--------+           +-----------+------------------+
                                 bit 2048  | sw << 2048| se << (2048 + 32)|
                                           |           |                  |
                                           +-----------+------------------+
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from termgrid.life.shapes.cache import FadingCache

LEAF_LEVEL = 5
LEAF_SIDE = 1 << LEAF_LEVEL
ROW_BITS = 2 * LEAF_SIDE
DIAGONAL = ROW_BITS + 1  # shifting down by this many bits moves cells one up and one left
LEAF_BYTES = LEAF_SIDE * ROW_BITS // 8
ROW_STARTS = sum(1 << (ROW_BITS * y) for y in range(LEAF_SIDE))


def square_mask(side: int) -> int:
    """The bits of a square at a board's top left."""
    row = (1 << side) - 1
    return sum(row << (ROW_BITS * y) for y in range(side))


LEAF_MASK = square_mask(LEAF_SIDE)
_TO_MIDDLE = (LEAF_SIDE // 2) * DIAGONAL


class Node:
    """A square of 2**level cells a side: a leaf has `bits`, any other has four children."""

    __slots__ = ("bits", "level", "ne", "nw", "population", "se", "sw")

    bits: int
    nw: "Node"
    ne: "Node"
    sw: "Node"
    se: "Node"

    def __init__(self, level: int, population: int) -> None:
        self.level = level
        self.population = population

    @property
    def children(self) -> tuple["Node", "Node", "Node", "Node"]:
        return self.nw, self.ne, self.sw, self.se


_known: FadingCache[int | tuple[Node, Node, Node, Node], Node] = FadingCache(150_000)


def leaf(bits: int) -> Node:
    node = _known.get(bits)
    if node is None:
        node = _known.put(bits, Node(LEAF_LEVEL, bits.bit_count()))
        node.bits = bits
    return node


def join(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    children = nw, ne, sw, se
    node = _known.get(children)
    if node is None:
        population = nw.population + ne.population + sw.population + se.population
        node = _known.put(children, Node(nw.level + 1, population))
        node.nw, node.ne, node.sw, node.se = children
    return node


@cache
def empty(level: int) -> Node:
    if level == LEAF_LEVEL:
        return leaf(0)
    quarter = empty(level - 1)
    return join(quarter, quarter, quarter, quarter)


def padded(node: Node) -> Node:
    """The same cells in the middle of a node twice as wide. Not for leaves."""
    rim = empty(node.level - 1)
    return join(
        join(rim, rim, rim, node.nw),
        join(rim, rim, node.ne, rim),
        join(rim, node.sw, rim, rim),
        join(node.se, rim, rim, rim),
    )


def square_bits(nw: int, ne: int, sw: int, se: int, side: int = LEAF_SIDE) -> int:
    """Four squares of bits as one."""
    north, south = nw | (ne << side), sw | (se << side)
    return north | (south << (side * ROW_BITS))


def middle(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    """The node, as large as each of the four, at the point where they meet."""
    if nw.level > LEAF_LEVEL:
        return join(nw.se, ne.sw, sw.ne, se.nw)
    board = square_bits(nw.bits, ne.bits, sw.bits, se.bits)
    return leaf((board >> _TO_MIDDLE) & LEAF_MASK)


def leaf_cells(leaves: Sequence[Node]) -> NDArray[np.uint8]:
    """Zeros and ones, indexed [leaf, y, x]."""
    data = b"".join(node.bits.to_bytes(LEAF_BYTES, "little") for node in leaves)
    rows = np.frombuffer(data, np.uint8).reshape(-1, LEAF_SIDE, ROW_BITS // 8)
    return np.unpackbits(rows[:, :, : LEAF_SIDE // 8], axis=2, bitorder="little")
