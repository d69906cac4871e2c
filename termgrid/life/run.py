"""The future of one world, sought in any order within bounded memory."""

from bisect import bisect_right
from typing import NamedTuple

from termgrid.life.engines.world import Deadline, OutOfTime, World

_HISTORY_BYTES = 16 * 2**20
_FEWEST_KEPT, _MOST_KEPT = 16, 2048
_FIRST_LEAP = 64


def worlds_to_keep(world: World) -> int:
    return min(max(_HISTORY_BYTES // (world.footprint + 1), _FEWEST_KEPT), _MOST_KEPT)


class Cycle(NamedTuple):
    """Generation `start + period` equals generation `start`. An earlier one may repeat too."""

    start: int
    period: int


class Run:
    """Keeps evenly spaced checkpoints, and drops every second one whenever there are too many.

    On a finite field each new generation is looked up among them, which finds the cycle that it
    must end in. From then on any generation is at most one gap of checkpoints away.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.cycle: Cycle | None = None
        self._generation = self._furthest = 0
        self._is_finite = world.field.is_finite
        self._capacity = worlds_to_keep(world)
        self._spacing = 1
        self._checkpoints = [(0, world)]
        self._generation_of = {world: 0}

    def go(self, goal: int, out_of_time: Deadline) -> World:
        """The world after `goal` generations. Raises `OutOfTime` only after some progress."""
        target = self._start_toward(goal)
        while self._generation != target:
            # Leaps grow with age, so that a long seek has progress to show from its start.
            most = min(target - self._generation, max(self._generation, _FIRST_LEAP))
            self.world, distance = self.world.leap(most, out_of_time)
            self._generation += distance
            if self._generation > self._furthest and not self.cycle:
                self._discover()
                if self.cycle:
                    target = self._start_toward(goal)
            if self._generation != target and out_of_time():
                raise OutOfTime
        return self.world

    def reached(self, goal: int) -> int:
        """The generation of `world`, after a `go` to `goal` that may have run out of time."""
        if self.cycle and self._generation >= self.cycle.start:
            return goal - (self._folded(goal) - self._generation)
        return self._generation

    def _folded(self, generation: int) -> int:
        if not self.cycle or generation < self.cycle.start:
            return generation
        return self.cycle.start + (generation - self.cycle.start) % self.cycle.period

    def _start_toward(self, goal: int) -> int:
        target = self._folded(goal)
        if not 0 <= target - self._generation <= 1:
            index = bisect_right(self._checkpoints, target, key=lambda point: point[0]) - 1
            if not self._checkpoints[index][0] <= self._generation <= target:
                self._generation, self.world = self._checkpoints[index]
        return target

    def _discover(self) -> None:
        generation = self._furthest = self._generation
        earlier = self._generation_of.get(self.world) if self._is_finite else None
        if earlier is not None:
            self.cycle = Cycle(earlier, generation - earlier)
        elif generation // self._spacing > self._checkpoints[-1][0] // self._spacing:
            self._checkpoints.append((generation, self.world))
            self._generation_of[self.world] = generation
            while len(self._checkpoints) > self._capacity:
                self._thin()

    def _thin(self) -> None:
        self._spacing *= 2
        firsts: dict[int, tuple[int, World]] = {}
        for checkpoint in self._checkpoints:
            firsts.setdefault(checkpoint[0] // self._spacing, checkpoint)
        self._checkpoints = list(firsts.values())
        self._generation_of = {world: generation for generation, world in self._checkpoints}
