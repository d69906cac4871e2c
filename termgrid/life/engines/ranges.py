"""Larger than Life and HROT, on the plane, a torus, a tube or a rectangle."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from termgrid.base import NO_BOX, Box, Cell
from termgrid.base.arrays import bounds_of
from termgrid.life.core.arrays import Cells
from termgrid.life.core.choice import Core, is_compiled, load_core
from termgrid.life.core.filters import Filter, filter_for
from termgrid.life.engines.dense import MAX_DENSE_CELLS, DenseWorld, within_limit
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.definition import TRIANGULAR
from termgrid.life.rules.long_range import LongRange
from termgrid.life.rules.rule import Rule

if TYPE_CHECKING:
    from termgrid.life.core.native.exports import Axis, RangeRule, RangeStepper

# The work per leap, in filter taps of one cell. Each budget takes a few milliseconds.
_WORK_PER_LEAP = 40_000_000
_WORK_PER_LEAP_UNCOMPILED = 100_000
_COST_OF_A_CELL = 6  # in addition to the filters' cost
_HASH_ROW_STRIDE = 16
_ROOM_TO_GROW = 2**20  # bytes, since a run sets its checkpoint count from its first world


class _Stepping(NamedTuple):
    """A Larger than Life computation in progress: its stepper, and the pattern's x and y ranges.

    The stepper updates the ranges in `axes`, whose coordinates count from the cell `origin`.
    """

    stepper: "RangeStepper"
    axes: "list[Axis]"
    origin: Cell


class RangeWorld(DenseWorld):
    """A generation of a Larger than Life rule, stored as the states in its bounding box."""

    __slots__ = ("_stepping",)

    def __init__(self, cells: Cells, box: Box, rule: Rule, field: Field) -> None:
        self._cells = cells
        self._box = box if cells.size else NO_BOX
        self._rule = rule
        self._field = field
        self._hash = None
        self._stepping: _Stepping | None = None  # passed to the next world, to avoid setup costs

    @classmethod
    def from_cells(cls, cells: Cells, box: Box, rule: Rule, field: Field) -> Self:
        live = bounds_of(cells) or NO_BOX
        return cls(cells[live.slices_in(NO_BOX)].copy(), live.moved(*box[:2]), rule, field)

    @property
    def footprint(self) -> int:
        return self._field.width * self._field.height or max(self._cells.size, _ROOM_TO_GROW)

    def bounds(self) -> Box | None:
        return self._box if self._cells.size else None

    def leap(self, most: int) -> tuple[World, int]:
        if self.has_died():
            return self, most
        within_limit(self._box, self._field)
        stepping = self._stepping or self._start_stepping()
        self._stepping = None
        work = _WORK_PER_LEAP if is_compiled() else _WORK_PER_LEAP_UNCOMPILED
        # On a finite field, a run looks for its cycle in every generation.
        most = 1 if self._field.is_finite else min(most, work)
        distance = stepping.stepper.advance(most, work, MAX_DENSE_CELLS)
        world = self
        if distance:
            (left, width), (top, height) = (axis.extent() for axis in stepping.axes)
            box = Box(left, top, width, height).moved(*stepping.origin)
            world = type(self)(stepping.stepper.result(), box, self._rule, self._field)
        world._stepping = stepping
        return world, distance

    def _start_stepping(self) -> _Stepping:
        core = load_core()
        field = self._field
        origin = field.section(self._box)
        box = self._box.moved(-origin.left, -origin.top) if self._cells.size else NO_BOX
        axes = [
            core.Axis(box.left, box.width, field.width, field.wrap),
            core.Axis(box.top, box.height, field.height, field.wrap),
        ]
        rule, filters = _prepared(self._rule.definition, core)
        sums = [core.RunningSums(*each) for each in filters]
        # As in Golly, triangles alternate from the field's corner, or from the plane's origin.
        parity = (origin.left - field.box.left + origin.top - field.box.top) % 2
        stepper = core.RangeStepper(rule, sums, axes, parity)
        stepper.load(self._cells)
        return _Stepping(stepper, axes, (origin.left, origin.top))

    def __hash__(self) -> int:
        if self._hash is None:  # hashing every cell would take a tenth of a generation's time
            self._hash = hash((self._cells[::_HASH_ROW_STRIDE].tobytes(), self._box))
        return self._hash


@lru_cache(maxsize=4)
def _prepared(rule: LongRange, core: Core) -> "tuple[RangeRule, list[Filter]]":
    filters = [filter_for(rule.weights)]
    if rule.neighbourhood == TRIANGULAR:
        filters.append(filter_for(rule.weights[::-1]))
    limits = [(*each, 0) for each in rule.born] + [(*each, 1) for each in rule.survive]
    cost = _COST_OF_A_CELL + len(limits) + sum(each.cost for each in filters)
    weights = np.array(list(rule.state_weights), np.int64)
    table = np.array(limits, np.int64).reshape(-1, 3)
    return core.RangeRule(rule.reach, table, weights, cost), filters
