"""The infinite plane, by HashLife: the future of each square is worked out once and remembered."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from termgrid.graphics.box import Box, Cell
from termgrid.life.engines.kernel import next_state, row_sums
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rule import Rule
from termgrid.life.shapes.cache import FadingCache
from termgrid.life.shapes.nodes import (
    DIAGONAL,
    LEAF_LEVEL,
    LEAF_MASK,
    LEAF_SIDE,
    ROW_BITS,
    Node,
    join,
    leaf,
    middle,
    padded,
    square_bits,
    square_mask,
)
from termgrid.life.shapes.shape import Shape

_FULL = square_mask(ROW_BITS)
_UNSPOILT = [square_mask(ROW_BITS - 2 * steps) for steps in range(LEAF_SIDE // 2 + 1)]
_PLANE = Field.infinite()
_RESULTS_A_LEAP = 150  # about 5 ms

Futures = FadingCache[tuple[Node, Node, Node, Node, int], Node]


@lru_cache(maxsize=1)
def _futures_under(rule: Rule) -> Futures:
    return FadingCache(250_000)


class _Unfinished(Exception):
    """Unwinds a leap that has done its share of work. Its results stay in the cache."""


class _Leap:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._known = _futures_under(rule)
        self._new_results = 0

    def future(self, nw: Node, ne: Node, sw: Node, se: Node, power: int) -> Node:
        """`middle` of the four, 2**power generations on; `power` is below their level."""
        if not (nw.population or ne.population or sw.population or se.population):
            return nw
        key = nw, ne, sw, se, power
        node = self._known.get(key)
        if node is None:
            # Only finished results count, so every attempt gets further, however deep the tree.
            if self._new_results >= _RESULTS_A_LEAP:
                raise _Unfinished
            work_out = self._of_leaves if nw.level == LEAF_LEVEL else self._of_branches
            node = self._known.put(key, work_out(nw, ne, sw, se, power))
            self._new_results += 1
        return node

    def _of_leaves(self, nw: Node, ne: Node, sw: Node, se: Node, power: int) -> Node:
        """Step the four as one board of 64x64 bits.

        The cells of its rim have unknown neighbours, so each step spoils one more ring. A cell's
        next state is put where its north-west neighbour was, which keeps the good part at bit 0:

            the board      after a step    after 16
            a b c d . .    f g . .         the middle 32x32, which is a leaf
            e f g h . .    j k . .
            i j k l . .    . . . .
            . . . . . .
        """
        board = start = square_bits(nw.bits, ne.bits, sw.bits, se.bits)
        rule, steps, generations = self._rule, 0, 1 << power
        while steps < generations:
            side_ones, side_twos, ones, twos = row_sums(board, board >> 1, board >> 2)
            beside = side_ones >> ROW_BITS, side_twos >> ROW_BITS
            below = ones >> (2 * ROW_BITS), twos >> (2 * ROW_BITS)
            board = next_state(rule, board >> DIAGONAL, (ones, twos), beside, below, _FULL)
            steps += 1
            board &= _UNSPOILT[steps]  # a shorter integer is quicker
            if steps == 2 and board == _moved_as_by_steps(start, 2):
                break  # settled debris, which any even number of steps leaves as it is
        rim_left = LEAF_SIDE // 2 - steps
        return leaf((board >> (rim_left * DIAGONAL)) & LEAF_MASK)

    def _of_branches(self, nw: Node, ne: Node, sw: Node, se: Node, power: int) -> Node:
        """The sixteen children of the four make nine overlapping squares, of 2x2 children each.

        +-----+-----+-----+-----+
        |nw.nw|nw.ne|ne.nw|ne.ne|    Each square is named at its centre, and gives a node of
        +-----a-----b-----c-----+    a child's size there. Those nine tile the middle, and
        |nw.sw|nw.se|ne.sw|ne.se|    make four overlapping squares in turn:
        +-----d-----e-----f-----+
        |sw.nw|sw.ne|se.nw|se.ne|        a b    b c    d e    e f
        +-----g-----h-----i-----+        d e    e f    g h    h i
        |sw.sw|sw.se|se.sw|se.se|
        +-----+-----+-----+-----+    The futures of these are the quarters of the result.
        """
        overlapping = (
            nw.children,
            (nw.ne, ne.nw, nw.se, ne.sw),
            ne.children,
            (nw.sw, nw.se, sw.nw, sw.ne),
            (nw.se, ne.sw, sw.ne, se.nw),
            (ne.sw, ne.se, se.nw, se.ne),
            sw.children,
            (sw.ne, se.nw, sw.se, se.sw),
            se.children,
        )
        future = self.future
        if power == nw.level - 1:  # too far for the children at once, so they go half each time
            power -= 1
            a, b, c, d, e, f, g, h, i = [future(*four, power) for four in overlapping]
        else:
            a, b, c, d, e, f, g, h, i = [middle(*four) for four in overlapping]
        return join(
            future(a, b, d, e, power),
            future(b, c, e, f, power),
            future(d, e, g, h, power),
            future(e, f, h, i, power),
        )


def _moved_as_by_steps(board: int, steps: int) -> int:
    """What `steps` would make of a board on which no cell changes."""
    return (board >> (steps * DIAGONAL)) & _UNSPOILT[steps]


def _cropped(root: Node) -> Node:
    """Without the empty rims that can go while it stays centred and above a leaf."""
    while root.level > LEAF_LEVEL + 1:
        inner = middle(*root.children)
        if inner.population != root.population:
            break
        root = inner
    return root


class PlaneWorld(World):
    __slots__ = ("_bounds", "_rule", "_shape")

    def __init__(self, shape: Shape, rule: Rule) -> None:
        self._shape = shape
        self._rule = rule
        self._bounds: Box | None = None

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def field(self) -> Field:
        return _PLANE

    @property
    def population(self) -> int:
        return self._shape.population

    @property
    def footprint(self) -> int:
        return 2 * 2**20  # trees share their nodes, and may grow: this only keeps history short

    def leap(self, most: int) -> tuple[World, int]:
        power = most.bit_length() - 1  # of the largest power of two that fits
        root = self._shape.root
        while root.level < power + 1:
            root = padded(root)
        # The pattern can grow by half the root on each side; its future is the middle of this.
        surroundings = padded(padded(root))
        try:
            root = _Leap(self._rule).future(*surroundings.children, power)
        except _Unfinished:
            return self, 0
        return PlaneWorld(self._shape._replace(root=_cropped(root)), self._rule), 1 << power

    def window(self, box: Box, shrink: int = 0) -> NDArray[Any]:
        return self._shape.window(box, shrink)

    def bounds(self) -> Box | None:
        self._bounds = self._bounds or self._shape.bounds()
        return self._bounds

    def shape(self) -> Shape:
        return self._shape

    def toggled(self, cells: Iterable[Cell]) -> World:
        return PlaneWorld(self._shape.toggled(cells), self._rule)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlaneWorld) and self._shape == other._shape

    def __hash__(self) -> int:
        return hash(self._shape)
