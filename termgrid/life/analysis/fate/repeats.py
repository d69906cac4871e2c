"""Detecting still lifes, oscillators and spaceships: worlds that recur exactly."""

from contextlib import suppress
from functools import cache, reduce
from math import isqrt, prod
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, Cell, Work
from termgrid.base.work import binary_search
from termgrid.life.analysis.census.apgcode import apgcode_of
from termgrid.life.analysis.effort import Effort, OutOfEffortError, cost_of_leap, cost_of_reading
from termgrid.life.analysis.fate.changes import differences, digest, digest_and_corner
from termgrid.life.analysis.fate.recurrence import Recurrence, find_recurrence
from termgrid.life.analysis.fate.verdict import Fate, FateKind
from termgrid.life.engines import on_the_plane
from termgrid.life.engines.world import World
from termgrid.life.rules.definition import TRIANGULAR

_MAX_STRIDE_ON_THE_PLANE = 128  # a pattern there may grow for ever, which GrowthSearch tests
_MAX_TIES = 8
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # any odd number with well-mixed bits
_HALF_A_WORD = np.uint64(32)


class RepeatSearch:
    """Searches one world's future for a cycle, counting generations from that world."""

    def __init__(self, world: World, effort: Effort) -> None:
        self.searched_to = 0  # no generation up to this one repeats an earlier one
        self._first = world
        self._effort = effort
        self._run = effort.run_of(world)
        self._signature = cache(self._counted_signature)
        self._asked_for = 0  # the generation that was last requested
        self._compared_to = 0  # the previous request, whose comparisons are complete

    def find(self) -> Work[Recurrence | None]:
        """Return a repetition of the whole world, or None if the search ends without one.

        Each round samples generations twice as far apart as the last, within the work budget.
        """
        start = 0
        stride = 2
        with suppress(OutOfEffortError):
            while stride <= _MAX_STRIDE_ON_THE_PLANE or not self._first.field.is_plane:
                try:
                    if found := (yield from self._search(start, stride)):
                        return found
                finally:  # the round has ruled out shorter periods that begin by its start
                    ruled_out = min(start, self._compared_to - start)
                    self.searched_to = max(self.searched_to, ruled_out)
                start += stride**2
                stride *= 2
        return None

    def fate(self, generation: int, multiple: int) -> Work[Fate]:
        """Return the `Fate` of a cycle, given a generation in it and a multiple of its period."""
        found = yield from self._search(generation, 1 << isqrt(multiple).bit_length())
        if found is None:
            return Fate("unknown", searched_to=self.searched_to)
        period = found.period
        shift = found.shift
        first = yield from self._first_in_cycle(generation, period)
        world = yield from self._world_at(first + period)
        if world.has_died():
            return Fate("dies", from_generation=first, searched_to=first)
        if world.field.is_twisted and (ship := (yield from self._as_a_ship(world, period))):
            return ship._replace(from_generation=first, searched_to=first + period)
        fate = Fate(_kind(period, shift), period, shift, first, first + period)
        with suppress(OutOfEffortError):
            fate = yield from _measured(fate, world, self._effort)
        return fate

    def _as_a_ship(self, world: World, period: int) -> Work[Fate | None]:
        """Return the fate of a spaceship that circles a twisted surface, or None if it is no ship.

        Such a surface is not translation-invariant, so the ship repeats only after whole laps.
        Its most compact phase lies across no edge. That phase must be a spaceship on the plane,
        with the same population as on the surface throughout the cycle.
        """
        if world.rule.fills_empty_space:
            return None
        areas = []
        on_surface = world
        for _ in range(period):
            areas.append(prod((on_surface.bounds() or NO_BOX).size))
            on_surface = yield from self._effort.after(on_surface, 1)
        on_surface = yield from self._effort.after(world, areas.index(min(areas)))
        ship = on_the_plane(on_surface, 0)
        later = ship
        for _ in range(period):
            on_surface = yield from self._effort.after(on_surface, 1)
            later = yield from self._effort.after(later, 1)
            if later.population != on_surface.population:
                return None
        if later.bounds() == ship.bounds() or _signature(later)[0] != _signature(ship)[0]:
            return None
        return (yield from RepeatSearch(ship, self._effort).fate(0, period))

    def _search(self, start: int, stride: int) -> Work[Recurrence | None]:
        generations = range(start, start + stride**2 + 1, stride)
        return find_recurrence(self._world_at, generations, attrgetter("population"), self._shift)

    def _first_in_cycle(self, generation: int, period: int) -> Work[int]:
        """Return the first generation of the cycle, given one that is in it."""

        def is_in_the_cycle(start: int) -> Work[bool]:
            world = yield from self._world_at(start)
            later = yield from self._world_at(start + period)
            return self._signature(world)[0] == self._signature(later)[0]

        # Most patterns are in their cycle from the start.
        if not generation or (yield from is_in_the_cycle(0)):
            return 0
        return (yield from binary_search(is_in_the_cycle, 1, generation))

    def _world_at(self, generation: int) -> Work[World]:
        self._compared_to = self._asked_for
        self._asked_for = generation
        return self._effort.world_at(self._run, generation)

    def _shift(self, earlier: World, later: World, period: int) -> Cell | None:
        """Return the offset from `earlier` to `later`, or None unless they are the same pattern."""
        # Under B0 on the plane, the same cells stand for another world at odd generations.
        if later.field.is_plane and period % max(len(later.rule.trees_on_the_plane()), 1):
            return None
        cells, (x, y) = self._signature(earlier)
        later_cells, (later_x, later_y) = self._signature(later)
        shift = later.field.wrapped((later_x - x, later_y - y))
        # On a torus, a match that would exceed the speed of light is another part of the pattern.
        is_in_reach = max(map(abs, shift)) <= period * later.rule.reach
        # On a triangular grid, a shift by an odd distance flips the cells' orientation.
        is_flipped = later.rule.neighbourhood == TRIANGULAR and sum(shift) % 2
        return shift if cells == later_cells and is_in_reach and not is_flipped else None

    def _counted_signature(self, world: World) -> tuple[bytes, Cell]:
        self._effort.spend(cost_of_reading(world))
        return _signature(world)


def _measured(fate: Fate, world: World, effort: Effort) -> Work[Fate]:
    """Return the fate with its heat, bounding box and apgcode, measured over one period."""
    period = fate.period or 1
    moves = fate.kind == "spaceship"
    if not effort.can_afford(period * (cost_of_leap(world, 1) + cost_of_reading(world))):
        return fate
    changes = 0
    boxes = []
    for _ in range(period):
        earlier = world
        world = yield from effort.after(earlier, 1)
        effort.spend(cost_of_reading(world))
        changes += differences(earlier, world)
        boxes.append(world.bounds() or NO_BOX)
    # A ship is at its smallest when it is not lying across the seam of a torus.
    box = min(boxes, key=_area_and_size) if moves else reduce(Box.union, boxes)
    apgcode = apgcode_of(world, period, moves)
    return fate._replace(apgcode=apgcode, heat=round(changes / period, 2), box=box.size)


def _area_and_size(box: Box) -> tuple[int, int, int]:
    return box.width * box.height, *box.size


def _kind(period: int, shift: Cell) -> FateKind:
    if any(shift):
        return "spaceship"
    return "still life" if period == 1 else "oscillator"


def _signature(world: World) -> tuple[bytes, Cell]:
    """Return a hash of the pattern that does not depend on its position, and that position."""
    field = world.field
    if field.is_plane:
        return digest_and_corner(world)
    bounds = field.box if field.is_finite else (world.bounds() or NO_BOX)
    box = field.section(bounds)
    cells = world.window(box)
    # With a dead or twisted edge, the same shape evolves differently in another position.
    may_roll = field.wrap and not field.is_twisted and cells.size > 0
    xs = _canonical_offsets(cells.sum(axis=0)) if may_roll and field.width else [0]
    ys = _canonical_offsets(cells.sum(axis=1)) if may_roll and field.height else [0]
    states = world.rule.states
    least, x, y = min((_digest_from((x, y), cells, states), x, y) for x in xs for y in ys)
    return least, (box.left + x, box.top + y)


def _digest_from(corner: Cell, cells: NDArray[Any], states: int) -> bytes:
    """Return the hash of a torus's cells, rolled so that `corner` is at the top left."""
    x, y = corner
    rolled = np.roll(cells, (-y, -x), axis=(0, 1)) if x or y else cells
    return digest(np.array(cells.shape), np.packbits(rolled) if states == 2 else rolled)


def _canonical_offsets(counts: NDArray[Any]) -> list[int]:
    """Return the offsets that rotate a circular array of counts into a canonical position.

    Each index gets a hash of the counts that follow it, over a window that doubles until one index
    has the highest hash. Indices that still tie when the window covers the array are equivalent.
    """
    hashes = counts.astype(np.uint64)
    stretch = 1
    while True:
        (highest,) = (hashes == hashes.max()).nonzero()
        if len(highest) == 1 or stretch >= len(counts):
            return [int(place) for place in highest[:_MAX_TIES]]
        following = np.concatenate((hashes[stretch:], hashes[:stretch]))
        hashes *= _HASH_MULTIPLIER
        hashes ^= hashes >> _HALF_A_WORD
        hashes += following
        stretch *= 2
