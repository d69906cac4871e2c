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
)
from termgrid.life.shapes.shape import Shape

_FULL = (1 << ROW_BITS * ROW_BITS) - 1
_UNSPOILT = [  # by the number of steps taken
    sum((1 << side) - 1 << ROW_BITS * y for y in range(side))
    for side in range(ROW_BITS, LEAF_SIDE - 1, -2)
]
_DIAGONAL = ROW_BITS + 1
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
        """Each step moves the board up and left by one, and spoils one more cell of its rim."""
        board = start = square_bits(nw.bits, ne.bits, sw.bits, se.bits)
        rule, steps = self._rule, 0
        while steps < 1 << power:
            side_ones, side_twos, ones, twos = row_sums(board, board >> 1, board >> 2)
            beside = side_ones >> ROW_BITS, side_twos >> ROW_BITS
            below = ones >> 2 * ROW_BITS, twos >> 2 * ROW_BITS
            board = next_state(rule, board >> _DIAGONAL, (ones, twos), beside, below, _FULL)
            steps += 1
            board &= _UNSPOILT[steps]  # a shorter integer is quicker
            if steps == 2 and board == start >> 2 * _DIAGONAL & _UNSPOILT[2]:
                break  # settled debris, which any even number of steps leaves as it is
        return leaf(board >> (LEAF_SIDE // 2 - steps) * _DIAGONAL & LEAF_MASK)

    def _of_branches(self, nw: Node, ne: Node, sw: Node, se: Node, power: int) -> Node:
        overlapping = (
            *(nw.children, (nw.ne, ne.nw, nw.se, ne.sw), ne.children),
            (nw.sw, nw.se, sw.nw, sw.ne),
            (nw.se, ne.sw, sw.ne, se.nw),
            (ne.sw, ne.se, se.nw, se.ne),
            *(sw.children, (sw.ne, se.nw, sw.se, se.sw), se.children),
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
        power = most.bit_length() - 1
        root = self._shape.root
        while root.level < power + 1:
            root = padded(root)
        # The pattern can grow by half the root on each side; its future is the middle of this.
        surroundings = padded(padded(root))
        try:
            root = _Leap(self._rule).future(*surroundings.children, power)
        except _Unfinished:
            return self, 0
        while root.level > LEAF_LEVEL + 1 and middle(*root.children).population == root.population:
            root = middle(*root.children)
        return PlaneWorld(self._shape._replace(root=root), self._rule), 1 << power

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
