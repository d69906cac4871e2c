"""A fast census from a cache, since nearly all ash is small clumps that have been seen before.

A clump is a cluster of cells that are near each other in this generation or the next. So two clumps
of period 1 or 2 can never interact, and nor can ships whose bounding boxes never meet.
"""

import math
from functools import lru_cache

import numpy as np

from termgrid.base import Work
from termgrid.life.analysis.census.orbits import ObjectCycle, Orbit, orbits_of_points, ships_miss
from termgrid.life.analysis.census.points import REACH, points_of_keys, sorted_keys
from termgrid.life.analysis.effort import Effort
from termgrid.life.core.cache import GenerationalCache
from termgrid.life.core.choice import load_core
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule

_MAX_CELLS = 5000  # with more, stepping all the cells together is faster than caching their clumps
_MAX_PERIOD = 8  # generations to run a new clump for, enough for the common ships
_CLUMPS_CACHED = 20_000
_PLANE = Field.infinite()


def orbits_of_clumps(world: World, generation: int, effort: Effort) -> Work[list[Orbit] | None]:
    """Split a world into objects by looking up its clumps of cells in the cache, or return None.

    New clumps are run alone and cached. Every object must be a ship or have period 1 or 2, and no
    two clumps may ever meet.
    """
    is_small = world.field.is_plane and 0 < world.population <= _MAX_CELLS
    if not (is_small and REACH.holds(world.shape().extent)):
        return None
    following = yield from effort.after(world, 1)
    clumps = load_core().clumps_of(sorted_keys(world), sorted_keys(following))
    cache = _cache_for(world.rule)
    orbits: list[Orbit] = []
    groups: list[int] = []
    for number, (x, y, keys) in enumerate(clumps):
        cycles = cache.get(keys)
        if cycles is None:
            cycles = cache.put(keys, (yield from _cycles_in(keys, world.rule)))
        if not cycles:
            return None
        for cycle in cycles:
            orbits.append(Orbit(cycle, x, y, generation))
            groups.append(number)
    return orbits if (yield from ships_miss(orbits, groups, effort)) else None


@lru_cache(maxsize=2)
def _cache_for(_rule: Rule) -> GenerationalCache[bytes, list[ObjectCycle]]:
    return GenerationalCache(_CLUMPS_CACHED)


def _cycles_in(keys: bytes, rule: Rule) -> Work[list[ObjectCycle]]:
    """Run one cluster of cells alone, and return the cycle of each object that it consists of.

    `keys` holds the cells' coordinates, each packed as an int64. The result is [] unless every
    object is a spaceship or has period 1 or 2.
    """
    points = points_of_keys(np.frombuffer(keys, np.int64))
    # This work is not counted, or the answer would depend on what is already in the cache.
    orbits = yield from orbits_of_points(points, rule, _PLANE, _MAX_PERIOD, Effort(math.inf))
    if orbits is None or not all(orbit.period <= 2 or any(orbit.shift) for orbit in orbits):
        return []
    return [orbit.cycle_from(0) for orbit in orbits]
