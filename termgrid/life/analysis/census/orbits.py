"""Splitting a world into periodic objects that will never collide."""

from array import array
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from termgrid.base import Box, Cell, Work
from termgrid.life.analysis.census.families import NEIGHBOURHOOD, Families
from termgrid.life.analysis.census.points import (
    NO_POINTS,
    REACH,
    Points,
    are_same,
    box_of,
    is_shifted_copy,
    keys_of,
    on_the_torus,
    points_of,
    unwrapped,
    unwrapped_phases,
)
from termgrid.life.analysis.effort import Effort
from termgrid.life.core.choice import load_core
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule

_MAX_CELLS = 100_000
_MAX_CELLS_STEPPED = 2_000_000  # summed over the generations of one observation window
_COST_OF_A_STEP = 100  # in units of `Effort`
_COST_OF_A_CELL = 1


class ObjectCycle:
    """A periodic object's cells in each generation of one period, and how far it moves per period.

    Identical objects at different positions may share one instance.
    """

    __slots__ = ("apgcode", "path", "phases", "shift")

    def __init__(self, phases: list[Points], shift: Cell) -> None:
        self.phases = phases
        self.shift = shift
        self.apgcode = ""  # computed lazily
        across, down = shift[0] / len(phases), shift[1] / len(phases)
        xs = [x - age * across for age, phase in enumerate(phases) for x in phase[:, 0].tolist()]
        ys = [y - age * down for age, phase in enumerate(phases) for y in phase[:, 1].tolist()]
        # The bounding box of all phases in the object's moving frame, and then its velocity.
        self.path = min(xs), min(ys), max(xs), max(ys), across, down


class Orbit(NamedTuple):
    """A periodic object placed in space and time, which gives its cells at any generation.

    At generation `start` it is the first phase of `cycle`, moved by (x, y).
    """

    cycle: ObjectCycle
    x: int
    y: int
    start: int

    @property
    def period(self) -> int:
        return len(self.cycle.phases)

    @property
    def shift(self) -> Cell:
        return self.cycle.shift

    @property
    def velocity(self) -> tuple[float, float]:
        return self.cycle.path[-2:]

    def at(self, generation: int, field: Field) -> Points:
        return on_the_torus(self._unwrapped_at(generation), field)

    def box_at(self, generation: int, field: Field) -> Box:
        """Return the bounding box at a generation, with its top left corner in the field."""
        left, top, width, height = box_of(self._unwrapped_at(generation))
        return Box(*field.wrapped((left, top)), width, height)

    def cycle_from(self, generation: int) -> ObjectCycle:
        """Return the object's cycle on the plane, starting with its cells at `generation`."""
        ages = range(generation, generation + self.period)
        return ObjectCycle([self._unwrapped_at(age) for age in ages], self.shift)

    def _unwrapped_at(self, generation: int) -> Points:
        turns, phase = divmod(generation - self.start, self.period)
        across, down = self.shift
        offset = self.x + turns * across, self.y + turns * down
        return self.cycle.phases[phase] + np.array(offset, np.int64)


def matches_world(orbits: list[Orbit], world: World, generation: int) -> bool:
    """Return whether the world consists of exactly these objects, as they are at `generation`."""
    points = _cells_of(orbits, generation, world.field)
    return len(points) == world.population and are_same(points, points_of(world))


def _cells_of(orbits: list[Orbit], generation: int, field: Field) -> Points:
    return np.concatenate([NO_POINTS, *(orbit.at(generation, field) for orbit in orbits)])


def find_orbits(
    world: World, generation: int, max_period: int, effort: Effort
) -> Work[list[Orbit] | None]:
    """Split a world into still lifes, oscillators and ships, with periods up to `max_period`.

    `generation` is the world's generation number. Return None if the world is too large, or is not
    proved to have settled into such objects.
    """
    bounds = world.bounds()
    if world.population > _MAX_CELLS or (bounds and not REACH.holds(bounds)):
        return None
    points = points_of(world)
    orbits = yield from orbits_of_points(points, world.rule, world.field, max_period, effort)
    return orbits and [orbit._replace(start=orbit.start + generation) for orbit in orbits]


def orbits_of_points(
    points: Points, rule: Rule, field: Field, max_period: int, effort: Effort
) -> Work[list[Orbit] | None]:
    """Split the points into periodic objects, or return None unless they are proved settled.

    The cells are stepped in observation windows that double in length, up to `max_period`
    generations. Ships that circle a torus may still collide: see `generations_to_circle`.
    """
    families = Families.of_single_cells(points)
    max_period = min(max_period, _MAX_CELLS_STEPPED // (len(points) + 1))
    start = 0
    stretch = 1
    while stretch <= max_period:
        history = [families]
        has_no_merges = True
        for _ in range(stretch):
            families, merged = yield from _stepped(families, rule, field, effort)
            history.append(families)
            has_no_merges &= not merged
        orbits = (yield from _orbits_in(history, start, field, effort)) if has_no_merges else None
        start += stretch
        if orbits is not None and (yield from _stay_apart(orbits, field, effort)):
            # Neighbours may first interact in a late combination of their phases. They are then
            # one object, with a longer period.
            for _ in range(stretch, _longest_joint_period(orbits, field)):
                families, merged = yield from _stepped(families, rule, field, effort)
                start += 1
                if merged:
                    break
            else:
                return orbits if are_same(_cells_of(orbits, 0, field), points) else None
        stretch *= 2
    return None


def _stepped(
    families: Families, rule: Rule, field: Field, effort: Effort
) -> Work[tuple[Families, bool]]:
    effort.spend(_COST_OF_A_STEP + _COST_OF_A_CELL * len(families.points))
    yield effort.fraction
    return families.step(rule, field)


def _longest_joint_period(orbits: list[Orbit], field: Field) -> int:
    """Return how many generations neighbours take to go through every combination of phases.

    Oscillators are neighbours if some cell is next to both, and ships if they share a velocity.
    """
    longest = max((orbit.period for orbit in orbits), default=1)
    if not any(longest % orbit.period for orbit in orbits):
        return longest
    periods: dict[object, int] = {}
    for orbit in orbits:
        places: list[object] = []
        if any(orbit.shift):
            places = [orbit.velocity]
        elif orbit.period > 1:
            watchers = np.concatenate(orbit.cycle_from(0).phases)[:, None] + NEIGHBOURHOOD
            places = np.unique(keys_of(on_the_torus(watchers.reshape(-1, 2), field))).tolist()
        for place in places:
            periods[place] = lcm(periods.get(place, 1), orbit.period)
    return max(periods.values(), default=1)


def generations_to_circle(orbits: list[Orbit], field: Field) -> int:
    """Return how many generations pass before all ships on a torus are back where they began.

    The result is 0 if the field does not wrap, or if all the objects have the same velocity.
    """
    if not field.wrap or len({orbit.velocity for orbit in orbits}) < 2:
        return 0
    laps = (
        orbit.period * side // gcd(side, step)
        for orbit in orbits
        for side, step in zip(field.box.size, orbit.shift, strict=True)
    )
    return lcm(*laps)


def _orbits_in(
    history: list[Families], start: int, field: Field, effort: Effort
) -> Work[list[Orbit] | None]:
    """Return each group of cells as a periodic object, or None if any group fails to repeat.

    `history` holds the grouped live cells of consecutive generations, from generation `start`.
    """
    orbits = []
    for number in dict.fromkeys(history[0].numbers.tolist()):
        if not len(history[-1].members(number)):
            return None  # a spark, which will have died before the next window
        orbit = _orbit_of(history, number, start, field)
        if orbit is None:
            return None
        orbits.append(orbit)
        yield effort.fraction
    return orbits


def _orbit_of(history: list[Families], number: int, start: int, field: Field) -> Orbit | None:
    """Find the period and motion of the cell group `number`, and return it as a periodic object.

    `history` holds the grouped live cells of consecutive generations, from generation `start`.
    Return None if the group's first shape does not recur in them.
    """
    phases = [history[0].members(number)]
    first = unwrapped(phases[0], field)
    for families in history[1:]:
        points = unwrapped(families.members(number), field)
        if is_shifted_copy(points, first):
            shift = points.min(axis=0) - first.min(axis=0)
            move = field.wrapped(tuple(shift.tolist()))
            return Orbit(ObjectCycle(unwrapped_phases(phases, field, any(move)), move), 0, 0, start)
        phases.append(families.members(number))
    return None


def _stay_apart(orbits: list[Orbit], field: Field, effort: Effort) -> Work[bool]:
    """Return whether no ship will come near an edge, or near anything of another velocity."""
    if not field.is_plane:
        return field.wrap or not any(any(orbit.shift) for orbit in orbits)
    velocities = [orbit.velocity for orbit in orbits]
    numbers = {velocity: number for number, velocity in enumerate(velocities)}
    return (yield from ships_miss(orbits, [numbers[each] for each in velocities], effort))


def ships_miss(orbits: list[Orbit], groups: list[int], effort: Effort) -> Work[bool]:
    """Return whether the spaceships among the objects `orbits` will never risk a collision.

    `groups` has a number for each object. Objects with the same number are not checked against each
    other. The objects are taken to be on the infinite plane.
    """
    ships = [index for index, orbit in enumerate(orbits) if orbit.cycle.shift != (0, 0)]
    if not ships:
        return True
    rows = array("d")
    for (cycle, x, y, _), group in zip(orbits, groups, strict=True):
        rows.fromlist([*cycle.path, x, y, group])
    paths = np.frombuffer(rows).reshape(len(orbits), -1).data
    meets_another = load_core().meets_another
    for ship in ships:
        if meets_another(paths, ship):
            return False
        yield effort.fraction
    return True
