"""Cycle detection by baby-step giant-step, which avoids comparing all pairs of generations.

The first few generations are all kept, and after them one in each stride. If the first is in a
cycle, then one stride ends a whole period after one of those few:

    generation   0 1 2 3 4       8       12      16
    kept         x x x x x       x       x       x      A period of 13 shows as 16 equals 3.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from termgrid.base import Cell, Work
from termgrid.life.engines.world import World


class Recurrence(NamedTuple):
    """A repetition: the cells at `generation` recur `period` later, moved by `shift`."""

    generation: int
    period: int
    shift: Cell


def find_recurrence(
    world_at: Callable[[int], Work[World]],
    generations: range,
    key_of: Callable[[World], Hashable],
    shift_between: Callable[[World, World, int], Cell | None],
) -> Work[Recurrence | None]:
    """Find two generations that hold the same pattern, and return the period and shift, or None.

    `world_at` gives a generation's world. The generations tried are those in the range, and all
    those within its first step. Worlds with equal `key_of` are passed to `shift_between`, which
    returns their offset, or None if they differ. The period is the shortest if the first generation
    is in the cycle, and otherwise may be a multiple of it.
    """
    kept: dict[Hashable, list[tuple[int, World]]] = {}
    first_stride = range(generations.start, generations.start + generations.step)
    for generation in (*first_stride, *generations[1:]):
        world = yield from world_at(generation)
        alike = kept.setdefault(key_of(world), [])
        for earlier, earlier_world in reversed(alike):
            if (shift := shift_between(earlier_world, world, generation - earlier)) is not None:
                return Recurrence(earlier, generation - earlier, shift)
        alike.append((generation, world))
    return None
