"""A fast census from a cache, since nearly all ash is small clumps that have been seen before.

A clump is the cells that come near each other in this generation or the next. So two clumps of
period 1 or 2 can never affect each other, and nor can ships whose boxes never meet.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from termgrid.base import Work
from termgrid.base.arrays import run_starts
from termgrid.life.analysis.census.families import Numbers, merged
from termgrid.life.analysis.census.orbits import INFLUENCE, Orbit, find_orbits, ships_miss
from termgrid.life.analysis.census.points import REACH, Points, keys_of, points_of, shape_of_points
from termgrid.life.analysis.effort import Effort
from termgrid.life.core.cache import FadingCache
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule

_MOST_CELLS = 5000  # with more, watching them all at once is quicker than learning their clumps
_PATIENCE = 8  # generations to watch a clump for, enough for the usual ships
_NEAR = range(-INFLUENCE, INFLUENCE + 1)
# Added to a cell's key, these give the cells near it that come later in reading order.
_LATER_NEIGHBOURS = keys_of(np.array([(x, y) for y in _NEAR for x in _NEAR if (y, x) > (0, 0)]))
_CLUMPS_CACHED = 5000
_PLANE = Field.infinite()

# By the rule and a clump's cells: its objects, with its first cell at the origin in generation 0.
_cache: FadingCache[tuple[Rule, bytes], list[Orbit]] = FadingCache(_CLUMPS_CACHED)


class _Clump(NamedTuple):
    points: Points  # in reading order
    key: tuple[Rule, bytes]  # in the cache: the rule, and the cells' offsets from the first


def orbits_of_clumps(world: World, generation: int, effort: Effort) -> Work[list[Orbit] | None]:
    """Split a world into objects by looking up its clumps of cells in the cache, or return None.

    New clumps are run alone and cached. Every object must be a ship or have period 1 or 2, and no
    two clumps may ever meet.
    """
    is_small = world.field.is_plane and 0 < world.population <= _MOST_CELLS
    if not (is_small and REACH.holds(world.shape().extent)):
        return None
    clumps = _clumps_of(world, (yield from effort.after(world, 1)))
    yield from _learn(clumps, world.rule)
    orbits: list[Orbit] = []
    groups: list[int] = []
    for number, clump in enumerate(clumps):
        if not (known := _cache.get(clump.key)):
            return None
        orbits += [orbit.placed(clump.points[0], generation) for orbit in known]
        groups += [number] * len(known)
    return orbits if (yield from ships_miss(orbits, groups, effort)) else None


def _clumps_of(world: World, following: World) -> list[_Clump]:
    """Split a world's live cells into clumps. `following` is its next generation."""
    points = points_of(world)
    numbers = _clump_numbers(keys_of(points), keys_of(points_of(following)))
    points = points[numbers.argsort(kind="stable")]
    sizes = np.bincount(numbers)
    sizes = sizes[sizes > 0]
    ends = sizes.cumsum()
    offsets = points - points[ends - sizes].repeat(sizes, axis=0)
    parts = (slice(*part) for part in pairwise([0, *ends.tolist()]))
    return [_Clump(points[part], (world.rule, offsets[part].tobytes())) for part in parts]


def _learn(clumps: list[_Clump], rule: Rule) -> Work[None]:
    """Run each new clump of cells alone, and cache the objects that it consists of.

    Stop at the first clump that is not made only of ships and objects of period 1 or 2.
    """
    for clump in clumps:
        if _cache.get(clump.key):
            continue
        alone = PlaneWorld(shape_of_points(clump.points - clump.points[0]), rule)
        # This work is not counted, or the answer would depend on what is already in the cache.
        orbits = yield from find_orbits(alone, 0, _PATIENCE, Effort(math.inf))
        if not (orbits and all(map(_is_simple, orbits))):
            return
        _cache.put(clump.key, [_from_generation_0(orbit) for orbit in orbits])


def _from_generation_0(orbit: Orbit) -> Orbit:
    phases = [orbit.at(generation, _PLANE) for generation in range(orbit.period)]
    return Orbit.of(phases, orbit.shift, 0)


def _is_simple(orbit: Orbit) -> bool:
    """Say whether the object is a ship, or has period 1 or 2."""
    return orbit.period <= 2 or any(orbit.shift)


def _clump_numbers(present: Numbers, following: Numbers) -> Numbers:
    """Return the clump number of each present cell, given the keys of both generations."""
    keys = np.sort(np.concatenate((present, following)))
    keys = keys[run_starts(keys)]  # np.unique takes five times as long
    nearby = keys[:, None] + _LATER_NEIGHBOURS
    indices = keys.searchsorted(nearby).clip(max=len(keys) - 1)
    cells, directions = (keys[indices] == nearby).nonzero()  # each pair of live cells that are near
    numbers = merged(np.arange(len(keys)), cells, indices[cells, directions])
    return numbers[keys.searchsorted(present)]
