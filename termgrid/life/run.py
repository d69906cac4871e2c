"""Random access to the generations of one world, in bounded memory."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from termgrid.base import Work
from termgrid.life.field import Field

_HISTORY_BYTES = 16 * 2**20
_MIN_KEPT = 16
_MAX_CHECKPOINTS = 2048
_FIRST_LEAP = 64
# A small field steps in microseconds, so yielding after each generation would slow it down.
_CELLS_PER_YIELD = 2**20
_MAX_LEAPS_PER_YIELD = 256


class Leaping(Protocol):
    """Protocol for a generation that can advance itself, and report its grid and its memory use.

    It stands in for `World`, which cannot be imported here because it imports `Run`.
    """

    @property
    def field(self) -> Field: ...

    @property
    def footprint(self) -> int: ...

    def leap(self, most: int) -> tuple[Self, int]: ...


W = TypeVar("W", bound=Leaping)


def worlds_to_keep(world: Leaping) -> int:
    """Return how many checkpoints of this world's size fit the memory budget."""
    affordable = _HISTORY_BYTES // (world.footprint + 1)
    return min(max(affordable, _MIN_KEPT), _MAX_CHECKPOINTS)


def _leaps_per_yield(field: Field) -> int:
    """Return how many times to advance a world between progress reports: more on a small grid."""
    if not field.is_finite:
        return 1
    affordable = _CELLS_PER_YIELD // (field.width * field.height)
    return min(max(affordable, 1), _MAX_LEAPS_PER_YIELD)


class Cycle(NamedTuple):
    """A repetition: generation `start + period` equals `start`. It may have begun earlier."""

    start: int
    period: int


class Run(Generic[W]):
    """Seeks any generation of a world, starting from the nearest checkpoint.

    The checkpoints are evenly spaced, and every second one is dropped when there are too many. On a
    finite field each new generation is looked up among them, which detects the eventual cycle.
    From then on, any generation is at most one checkpoint interval away.
    """

    def __init__(self, world: W, on_leap: Callable[[W, int], None] | None = None) -> None:
        """Start at `world`. `on_leap` is called with each new world and distance, and may raise."""
        self.world = world
        self._on_leap = on_leap
        self.cycle: Cycle | None = None
        self._generation = 0
        self._furthest = 0
        self._is_finite = world.field.is_finite
        self._capacity = worlds_to_keep(world)
        self._leaps_per_yield = _leaps_per_yield(world.field)
        self._spacing = 1
        self._checkpoints = [(0, world)]
        self._generation_of = {world: 0}

    def go(self, goal: int) -> Work[W]:
        """Return the world after `goal` generations.

        It yields only after making progress and before the goal, and may be abandoned at any yield.
        """
        while not self._advance_toward(goal):
            yield self.reached(goal) / goal
        return self.world

    def reached(self, goal: int) -> int:
        """Return the generation that the current or last seek to generation `goal` has got to.

        Whole periods of a known cycle that were skipped count as done.
        """
        if self.cycle and self._generation >= self.cycle.start:
            still_to_go = self._folded(goal) - self._generation
            return goal - still_to_go
        return self._generation

    def _advance_toward(self, goal: int) -> bool:
        """Step for at most a few milliseconds, and return whether `goal` was reached."""
        target = self._start_toward(goal)
        for _ in range(self._leaps_per_yield):
            if self._generation == target:
                break
            # Leaps grow with the generation, so that a long seek shows progress from the start.
            most = min(target - self._generation, max(self._generation, _FIRST_LEAP))
            self.world, distance = self.world.leap(most)
            self._generation += distance
            if self._generation > self._furthest and not self.cycle:
                self._record()
                if self.cycle:
                    target = self._start_toward(goal)
            if self._on_leap:
                self._on_leap(self.world, distance)
        return self._generation == target

    def _folded(self, generation: int) -> int:
        """Return the earliest generation that the known cycle makes equal to `generation`."""
        if not self.cycle or generation < self.cycle.start:
            return generation
        return self.cycle.start + (generation - self.cycle.start) % self.cycle.period

    def _start_toward(self, goal: int) -> int:
        """Jump to the last checkpoint at or before `goal`, if that shortens the way there.

        Return the generation to step to: `goal`, less any whole periods of a known cycle.
        """
        target = self._folded(goal)
        if target - self._generation in (0, 1):
            return target
        index = bisect_right(self._checkpoints, target, key=lambda point: point[0]) - 1
        generation, world = self._checkpoints[index]
        if not generation <= self._generation <= target:
            self._generation = generation
            self.world = world
        return target

    def _record(self) -> None:
        """Record a new generation if it closes the cycle or is due to be a checkpoint."""
        generation = self._generation
        self._furthest = generation
        earlier = self._generation_of.get(self.world) if self._is_finite else None
        last_kept, _ = self._checkpoints[-1]
        if earlier is not None:
            self.cycle = Cycle(earlier, generation - earlier)
        elif generation // self._spacing > last_kept // self._spacing:
            self._checkpoints.append((generation, self.world))
            self._generation_of[self.world] = generation
            while len(self._checkpoints) > self._capacity:
                self._thin_checkpoints()

    def _thin_checkpoints(self) -> None:
        """Double the spacing of the checkpoints, keeping the first in each interval."""
        self._spacing *= 2
        firsts: dict[int, tuple[int, W]] = {}
        for generation, world in self._checkpoints:
            firsts.setdefault(generation // self._spacing, (generation, world))
        self._checkpoints = list(firsts.values())
        self._generation_of = {world: generation for generation, world in self._checkpoints}
