"""Several rides, one after another, as one timeline."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.sled.forest import Forest, Slope

_TALLY_EVERY = 1024  # landings
_WIDEST_TIMELINE = 2048  # columns; each one queries a tree count on every redraw
_BYTES_A_TALLY = _TALLY_EVERY // 8


class Ride:
    """The sled's descent on one slope, with constant-time counts of the trees hit up to any step.

    It keeps a bit for each step, and a prefix sum of the trees before each block of steps.
    """

    def __init__(self, forest: Forest, slope: Slope) -> None:
        hits = forest.hits(slope)
        self.slope = slope
        self.landings = len(hits)
        self._hits = np.packbits(hits)
        trees_by_byte = np.bitwise_count(self._hits)
        block_starts = np.arange(0, len(trees_by_byte), _BYTES_A_TALLY)
        trees_by_block = np.add.reduceat(trees_by_byte, block_starts, dtype=np.int64)
        self._tallies = np.cumsum([0, *trees_by_block.tolist()])
        self.trees = int(self._tallies[-1])

    def trees_until(self, step: int) -> int:
        """Return the number of trees hit by landings 0 to `step`."""
        block, within = divmod(step, _TALLY_EVERY)
        start = block * _BYTES_A_TALLY
        recent = np.unpackbits(self._hits[start : start + _BYTES_A_TALLY], count=within + 1)
        return int(self._tallies[block]) + int(recent.sum())


class Landing(NamedTuple):
    """The state at one animation frame: the current descent, its step, and the trees hit."""

    ride: Ride
    step: int  # landing 0 is the start
    counts: dict[Ride, int]  # trees so far, for each ride that has begun

    @property
    def is_last(self) -> bool:
        return self.step + 1 == self.ride.landings

    @property
    def row(self) -> int:
        return self.step * self.ride.slope.down

    @property
    def column(self) -> int:
        """Return the sled's column without wrapping. Modulo the width, it is the map's column."""
        return self.step * self.ride.slope.right


class Tour:
    """An animation timeline that plays one descent per slope in turn, with one frame per step."""

    def __init__(self, rides: Sequence[Ride]) -> None:
        self.rides = rides
        self._starts = [0, *accumulate(ride.landings for ride in rides)]
        self.length = self._starts[-1] - 1
        self.trees_before = lru_cache(_WIDEST_TIMELINE)(self._trees_before)

    def at(self, frame: int) -> Landing:
        index = bisect_right(self._starts, frame) - 1
        ride = self.rides[index]
        step = frame - self._starts[index]
        finished = {earlier: earlier.trees for earlier in self.rides[:index]}
        return Landing(ride, step, {**finished, ride: ride.trees_until(step)})

    @property
    def starts(self) -> list[int]:
        """Return the first frame of each ride."""
        return self._starts[:-1]

    @cached_property
    def running_counts(self) -> NDArray[np.int64]:
        """Return the trees hit so far on the slope then being ridden, at evenly spaced frames."""
        frames = np.linspace(0, self.length, min(self.length + 1, _WIDEST_TIMELINE)).astype(int)
        landings = map(self.at, frames.tolist())
        return np.array([landing.counts[landing.ride] for landing in landings])

    def _trees_before(self, frame: int) -> int:
        return sum(self.at(frame - 1).counts.values()) if frame else 0
