"""Splitting a world into objects that each repeat, and will never meet."""

from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box, Cell, Work
from termgrid.life.analysis.census.families import NEIGHBOURHOOD, Families
from termgrid.life.analysis.census.points import (
    NO_POINTS,
    REACH,
    Points,
    are_same,
    box_of,
    gathered,
    gathered_phases,
    is_shifted_copy,
    keys_of,
    on_the_torus,
    points_of,
)
from termgrid.life.analysis.effort import Effort
from termgrid.life.engines.world import World
from termgrid.life.field import Field

_MOST_CELLS = 100_000
_MOST_CELLS_WATCHED = 2_000_000  # in all the generations of one stretch
_FIRST_STRETCH = 4
_COST_OF_A_STEP = 100  # in effort
_COST_OF_A_CELL = 1
# These replace a closing speed of 0 in x and y, so that objects overlap on the axis always or at a
# remote time. They differ so that the remote times of the two axes never coincide.
_STANDSTILL = np.array([1e-30, 1e-60])
INFLUENCE = 2  # cells further apart than this share no neighbour

Corners = NDArray[np.float64]  # the least x and y, and then the greatest


class Orbit(NamedTuple):
    """One object's cells in every generation. Its first phase is at generation `start`."""

    phases: list[Points]
    shift: Cell
    start: int
    envelope: Corners  # of a box that holds every phase as it glides along with the object

    @classmethod
    def of(cls, phases: list[Points], shift: Cell, start: int) -> "Orbit":
        drift = np.array(shift) / len(phases)
        points = np.concatenate([phase - age * drift for age, phase in enumerate(phases)])
        return cls(phases, shift, start, np.array([points.min(axis=0), points.max(axis=0)]))

    def placed(self, offset: Points, start: int) -> "Orbit":
        """Return the same object moved by `offset`, with its first phase at another generation."""
        phases = [phase + offset for phase in self.phases]
        return Orbit(phases, self.shift, start, self.envelope + offset)

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def velocity(self) -> tuple[float, float]:
        return self.shift[0] / self.period, self.shift[1] / self.period

    def at(self, generation: int, field: Field) -> Points:
        return on_the_torus(self._unwrapped_at(generation), field)

    def box_at(self, generation: int, field: Field) -> Box:
        """Return the object's box at a generation, with its top left corner in the field."""
        left, top, width, height = box_of(self._unwrapped_at(generation))
        return Box(*field.wrapped((left, top)), width, height)

    def _unwrapped_at(self, generation: int) -> Points:
        turns, phase = divmod(generation - self.start, self.period)
        return self.phases[phase] + turns * np.array(self.shift, np.int64)


def make_up(orbits: list[Orbit], world: World, generation: int) -> bool:
    """Say whether the world consists of exactly these objects, as they are at `generation`."""
    points = np.concatenate([NO_POINTS, *(orbit.at(generation, world.field) for orbit in orbits)])
    return len(points) == world.population and are_same(points, points_of(world))


def find_orbits(
    world: World, generation: int, patience: int, effort: Effort
) -> Work[list[Orbit] | None]:
    """Return the world's objects, or None if it cannot be shown to have settled.

    The cells are watched for stretches that double, up to `patience` generations. Ships that circle
    a torus may yet hit something: see `generations_to_circle`.
    """
    bounds = world.bounds()
    if world.population > _MOST_CELLS or (bounds and not REACH.holds(bounds)):
        return None
    families = Families(points_of(world), np.arange(world.population))
    patience = min(patience, _MOST_CELLS_WATCHED // (world.population + 1))
    start = generation
    stretch = _FIRST_STRETCH
    while stretch <= patience:
        history = [families]
        is_calm = True
        for _ in range(stretch):
            families, merged = yield from _stepped(families, world, effort)
            history.append(families)
            is_calm &= not merged
        orbits = (yield from _orbits_in(history, start, world.field, effort)) if is_calm else None
        start += stretch
        if orbits is not None and (yield from _stay_apart(orbits, world.field, effort)):
            # Neighbours may first interact in a late combination of their phases. They are then
            # one object, with a longer period.
            for _ in range(stretch, _longest_joint_period(orbits, world.field)):
                families, merged = yield from _stepped(families, world, effort)
                start += 1
                if merged:
                    break
            else:
                return orbits if make_up(orbits, world, generation) else None
        stretch *= 2
    return None


def _stepped(families: Families, world: World, effort: Effort) -> Work[tuple[Families, bool]]:
    effort.spend(_COST_OF_A_STEP + _COST_OF_A_CELL * len(families.points))
    yield effort.fraction
    return families.step(world.rule, world.field)


def _longest_joint_period(orbits: list[Orbit], field: Field) -> int:
    """Return how many generations neighbours take to go through every combination of phases.

    Oscillators are neighbours if some cell is next to both, and ships if they have one velocity.
    """
    periods: dict[object, int] = {}
    for orbit in orbits:
        places: list[object] = []
        if any(orbit.shift):
            places = [orbit.velocity]
        elif orbit.period > 1:
            watchers = np.concatenate(orbit.phases)[:, None] + NEIGHBOURHOOD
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
    """Return an orbit for each family, or None unless all of them repeat within `history`."""
    orbits = []
    for number in np.unique(history[0].numbers).tolist():
        if not len(history[-1].members(number)):
            return None  # a spark, which the next stretch will be rid of
        orbit = _orbit_of(history, number, start, field)
        if orbit is None:
            return None
        orbits.append(orbit)
        yield effort.fraction
    return orbits


def _orbit_of(history: list[Families], number: int, start: int, field: Field) -> Orbit | None:
    """Return one family's orbit, or None if it does not repeat within `history`."""
    phases = [history[0].members(number)]
    first = gathered(phases[0], field)
    for families in history[1:]:
        points = gathered(families.members(number), field)
        if is_shifted_copy(points, first):
            shift = points.min(axis=0) - first.min(axis=0)
            move = field.wrapped(tuple(shift.tolist()))
            return Orbit.of(gathered_phases(phases, field, any(move)), move, start)
        phases.append(families.members(number))
    return None


def _stay_apart(orbits: list[Orbit], field: Field, effort: Effort) -> Work[bool]:
    """Say whether no ship will come near an edge, or near anything of another velocity."""
    if not field.is_plane:
        return field.wrap or not any(any(orbit.shift) for orbit in orbits)
    velocities = [orbit.velocity for orbit in orbits]
    numbers = {velocity: number for number, velocity in enumerate(velocities)}
    return (yield from ships_miss(orbits, [numbers[each] for each in velocities], effort))


def ships_miss(orbits: list[Orbit], groups: list[int], effort: Effort) -> Work[bool]:
    """Say whether no ship on the plane will come near an object of another group."""
    ships = [index for index, orbit in enumerate(orbits) if any(orbit.shift)]
    if not ships:
        return True
    velocities = np.array([orbit.velocity for orbit in orbits])
    lows, highs = np.array([orbit.envelope for orbit in orbits]).swapaxes(0, 1)
    group_of = np.array(groups)
    reach = INFLUENCE + 0.01  # so that rounding cannot hide a touch
    for ship in ships:
        closing = velocities[ship] - velocities
        closing = np.where(closing == 0, _STANDSTILL, closing)
        one_side = (lows - highs[ship] - reach) / closing
        other_side = (highs - lows[ship] + reach) / closing
        arrives = np.minimum(one_side, other_side).max(axis=1, initial=0)
        leaves = np.maximum(one_side, other_side).min(axis=1)
        if ((arrives <= leaves) & (group_of != group_of[ship])).any():
            return False
        yield effort.fraction
    return True
