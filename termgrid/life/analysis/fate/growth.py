"""Detecting guns and puffers: patterns on the plane that grow from a periodic engine.

The search runs the pattern for a long time, and then looks for the engine at the pattern's starting
position and at each edge of its bounding box. A candidate must pass four tests.

1. Run alone, the engine produces the same trail. The trail's far end is periodic too, but produces
   nothing.
2. The engine recurs exactly, with some period and shift.
3. The whole pattern recurs too, except for a part of bounded size: the far end of the trail.
4. The far end survives, as escaping ships or, for a puffer, also as stationary debris. This rules
   out oscillators, which have no such end, and trails that are later destroyed or retracted.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from math import lcm
from typing import NamedTuple

from termgrid.base import NO_BOX, Box, Cell, Work, ceil_div
from termgrid.life.analysis.effort import Effort, OutOfEffortError, cost_of_reading
from termgrid.life.analysis.escaping_ships import box_without_escaping_ships
from termgrid.life.analysis.fate.changes import cells_not_in, differences, digest
from termgrid.life.analysis.fate.recurrence import Recurrence, find_recurrence
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.world import World
from termgrid.life.shapes.shape import Band, Shape

_CELLS_PER_EFFORT = 200  # cells of a window read per unit of effort
_COST_OF_AN_EDGE = 10_000  # of finding the pattern's edge while excluding escaping ships
_MIN_AGE = 2**13
_EARLY_CHECK = 2**10  # the generation by which explosive growth is evident
_MAX_PATTERN_SIDE = 2_500
_EXPLOSION = 20_000  # cells; long-lived methuselahs stay well below it
_MARGINS = (48, 59, 85)  # a cut through a ship may leave debris that wrecks the engine
_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_STRIDE = 64
_MAX_PERIOD = 12_000
_COMMON_PERIODS = 12  # most debris is in the same phase after this many generations
_NEARLY_ALL_PERIODS = 10_080
_CLEARANCE_GENERATIONS = 2048  # generations in which any ship moves clear of its starting cells
_LONG_FLIGHT = 2**18  # generations in which a faster ship catches up with a slower one


class _Place(NamedTuple):
    """A place to look for the periodic part of a gun or puffer, which produces its growth.

    It is the side of the pattern's bounding box in the direction `heading`, or the fixed cell
    `start` if `heading` is (0, 0).
    """

    heading: Cell
    start: Cell
    ignores_ships: bool = False  # whether to ignore gliders that fly ahead of the engine

    def cell_in(self, world: World) -> Cell:
        """Return the cell of `world` around which to look for a gun's or puffer's periodic part.

        It is the first live cell on the bounding box's side in the direction `heading`, or `start`
        if `heading` is (0, 0).
        """
        if not any(self.heading):
            return self.start
        bounds = box_without_escaping_ships(world) if self.ignores_ships else world.bounds()
        box = bounds or NO_BOX
        right, down = self.heading
        if right:
            x = box.right - 1 if right > 0 else box.left
            column = world.window(Box(x, box.top, 1, box.height))
            return x, box.top + int(column.argmax())
        y = box.bottom - 1 if down > 0 else box.top
        row = world.window(Box(box.left, y, box.width, 1))
        return box.left + int(row.argmax()), y


class GrowthSearch:
    """Searches one world's future for a gun or puffer, counting generations from that world."""

    def __init__(self, world: World, effort: Effort) -> None:
        self._first = world
        self._effort = effort
        self._home = world.bounds() or NO_BOX
        self._age = max(_MIN_AGE, 1 << (8 * max(self._home.size)).bit_length())
        self._max_population = 0

    @property
    def has_exploded(self) -> bool:
        """Return whether `run` saw explosive growth, which makes further searches pointless."""
        return self._max_population > 2 * self._first.population + _EXPLOSION

    def run(self) -> Work[Fate | None]:
        with suppress(OutOfEffortError):
            if max(self._home.size) <= _MAX_PATTERN_SIDE:
                return (yield from self._search())
        return None

    def _search(self) -> Work[Fate | None]:
        early = yield from self._effort.after(self._first, _EARLY_CHECK)
        self._max_population = early.population
        if early.population > 2 * self._first.population + 5 * _EXPLOSION:
            return None
        ages = [self._first]
        for _ in range(3):
            ages.append((yield from self._effort.after(ages[-1], self._age)))
            self._max_population = max(self._max_population, ages[-1].population)
        young, world, older = ages[1:]
        if not young.population < world.population < older.population:
            return None
        for place, around in self._places():
            engine = _cut(world, around.moved(*self._cell_of(place, around, world)))
            if not (yield from self._regrows(engine, older, older.population - world.population)):
                continue
            # A box that holds the engine may still recur with the period of a passing ship.
            found = yield from self._find_period(world, place, around)
            if found and (fate := (yield from self._classify(world, found.period, found.shift))):
                return fate
        return None

    def _classify(self, world: World, period: int, shift: Cell) -> Work[Fate | None]:
        """Confirm that a growing world is a gun or puffer, and return that verdict, or else None.

        All but a bounded part of it must recur after `period` generations, moved by `shift`, and
        the oldest ships or debris that it emitted must survive.
        """
        if not (yield from self._all_repeats(world, period, shift)):
            return None
        if not (yield from self._far_end_lasts(world, period, shift)):
            return None
        return Fate("puffer" if any(shift) else "gun", period, shift, searched_to=3 * self._age)

    def _regrows(self, engine: World, older: World, growth: int) -> Work[bool]:
        """Return whether the engine, run alone, produces the same trail as the whole pattern.

        Many identical cells must appear. Growth alone is not enough: a ship that was damaged by
        cropping may turn into a puffer. `older` is the whole pattern, `_age` generations after
        `engine`.
        """
        engine = yield from self._effort.after(engine, self._age)
        grown = yield from self._effort.after(engine, self._age)
        if 4 * (grown.population - engine.population) < growth:
            return False
        oldest = yield from self._effort.after(older, self._age)
        before = self._in_common(engine, older)
        yield self._effort.fraction
        return 4 * (self._in_common(grown, oldest) - before) > growth

    def _places(self) -> Iterator[tuple[_Place, Box]]:
        """Yield possible locations of a gun's or puffer's periodic part, each with a search box.

        They are the pattern's starting position and the sides of its bounding box. Each box is
        relative to the location's anchor cell, and later boxes are larger.
        """
        width, height = self._home.size
        start = self._home.center
        for margin in _MARGINS:
            yield _Place((0, 0), start), Box.centered(width + 2 * margin, height + 2 * margin)
            around = Box.centered(2 * (width + margin), 2 * (height + margin))
            for ignores_ships, heading in product((False, True), _HEADINGS):
                yield _Place(heading, start, ignores_ships), around

    def _cell_of(self, place: _Place, around: Box, world: World) -> Cell:
        area = around.width * around.height
        cost_of_edge = _COST_OF_AN_EDGE if place.ignores_ships else 0
        self._effort.spend(area / _CELLS_PER_EFFORT + cost_of_edge)
        return place.cell_in(world)

    def _find_period(self, world: World, place: _Place, around: Box) -> Work[Recurrence | None]:
        """Find after how many generations the cells in a box recur, and how far they have moved.

        The box is `around`, relative to the cell that `place` picks in each generation. Return None
        if they do not recur.
        """
        cells: dict[World, Cell] = {}

        def engine_in(each: World) -> bytes:
            cells[each] = self._cell_of(place, around, each)
            return digest(each.window(around.moved(*cells[each])))

        def shift_between(earlier: World, later: World, _period: int) -> Cell:
            x, y = cells[earlier]
            later_x, later_y = cells[later]
            return later_x - x, later_y - y

        world_at = partial(self._effort.world_at, self._effort.run_of(world))
        generations = range(0, _MAX_PERIOD + _STRIDE, _STRIDE)
        return find_recurrence(world_at, generations, engine_in, shift_between)

    def _all_repeats(self, world: World, period: int, shift: Cell) -> Work[bool]:
        """Return whether all of a growing pattern is periodic, except for a part of bounded size.

        Count the cells that fail to recur after `period` generations, moved by `shift`. Count them
        again much later: the number must have hardly grown.
        """
        turn = period * _COMMON_PERIODS
        older = yield from self._effort.after(world, (self._age // turn + 1) * turn)
        changes = []
        for start in (world, older):
            end = yield from self._effort.after(start, period)
            self._effort.spend(2 * cost_of_reading(end))
            changes.append(differences(start, end, shift))
        return changes[1] <= changes[0] + changes[0] // 16

    def _far_end_lasts(self, world: World, period: int, shift: Cell) -> Work[bool]:
        """Return whether the oldest ships or debris that a gun or puffer emitted will survive.

        Those are the cells that a whole number of periods adds, in a view that moves with the gun
        or puffer, by `shift` every `period` generations.
        """
        turn = lcm(period, _COMMON_PERIODS)
        turn *= ceil_div(_CLEARANCE_GENERATIONS, turn)
        grown = yield from self._effort.after(world, turn)
        if grown.population <= world.population:
            return False
        x, y = (step * turn // period for step in shift)
        far_end = self._without(grown, PlaneWorld(world.shape().moved(x, y), world.rule))
        later = yield from self._effort.after(grown, _NEARLY_ALL_PERIODS)
        if any(shift) and (
            yield from self._are_escaping_ships(self._without(far_end, later), later, turn)
        ):
            return True
        return (yield from self._are_escaping_ships(far_end, later, turn))

    def _are_escaping_ships(self, cells: World, later: World, turn: int) -> Work[bool]:
        """Return whether `cells` are escaping ships: run alone, they fly away intact.

        Most of them must also be found in `later`, the whole pattern `_NEARLY_ALL_PERIODS`
        generations on.
        """
        alone = yield from self._effort.after(cells, _NEARLY_ALL_PERIODS)
        ships = self._without(alone, self._without(alone, later))
        # The first ship may be out of phase with the rest, and then `cells` has only part of one.
        if 4 * ships.population < 3 * cells.population:
            return False
        flight = lcm(turn, _NEARLY_ALL_PERIODS)
        far = yield from self._effort.after(ships, flight * ceil_div(_LONG_FLIGHT, flight))
        return far.population == ships.population and not self._in_common(ships, far)

    def _in_common(self, world: World, other: World) -> int:
        """Count the live cells that the two worlds share."""
        return world.population - len(self._cells_not_in(world, other)[0])

    def _without(self, world: World, other: World) -> World:
        return _only(world, self._home.center, self._cells_not_in(world, other))

    def _cells_not_in(self, world: World, other: World) -> Band:
        self._effort.spend(cost_of_reading(world) + cost_of_reading(other))
        return cells_not_in(world, other, self._home.center)


def _cut(world: World, box: Box) -> World:
    """Return a world of only the cells within `box`."""
    cells = world.window(box)
    ys, xs = cells.nonzero()
    return _only(world, (box.left, box.top), (xs, ys, cells[ys, xs]))


def _only(world: World, corner: Cell, cells: Band) -> World:
    """Return a world that has `world`'s rule but only `cells`, which are offsets from `corner`.

    It shares `world`'s quadtree nodes, so as to reuse the cached HashLife results.
    """
    shape = world.shape()
    empty = PlaneWorld(Shape(shape.universe, x=shape.x, y=shape.y), world.rule)
    return empty.painted(corner, *cells)
