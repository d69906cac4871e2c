"""A map that repeats sideways, and the trees that a sled lands on."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, quoted

MAX_STEP = 10**9
_BATCH = 1 << 20


class Slope(NamedTuple):
    """How many squares the sled moves between two landings."""

    right: int  # negative goes left
    down: int

    @classmethod
    def parse(cls, text: str) -> "Slope":
        numbers = re.fullmatch(r"\s*([-+]?[0-9]{1,30})(?:\s*,\s*|\s+)([-+]?[0-9]{1,30})\s*", text)
        if not numbers:
            raise InputError(f"{quoted(text)} is not a slope; give RIGHT,DOWN, such as 3,1")
        slope = cls(int(numbers[1]), int(numbers[2]))
        if slope.down < 1:
            raise InputError(f"slope {slope} never reaches the bottom; DOWN must be 1 or more")
        if max(abs(slope.right), slope.down) > MAX_STEP:
            raise InputError(f"slope {slope} is over the limit; keep both within {MAX_STEP:,}")
        return slope

    def __str__(self) -> str:
        return f"{self.right},{self.down}"


PART_1_SLOPE = Slope(3, 1)
PART_2_SLOPES = (Slope(1, 1), PART_1_SLOPE, Slope(5, 1), Slope(7, 1), Slope(1, 2))


class Route(NamedTuple):
    """The squares that a ride lands on, by the puzzle's rules or by a mistaken version of them."""

    slope: Slope
    steps: range
    width: int  # the column wraps at this; columns beyond the map's width are open ground
    height: int
    start: int = 0  # the column at step 0

    def place(self, step: int) -> tuple[int, int]:
        """Return the sled's (row, column) on the map after `step` moves, wrapping at the edge."""
        return step * self.slope.down, (self.start + step * self.slope.right) % self.width


class Forest:
    """A map of trees that repeats sideways. `trees` is indexed [row, column]."""

    def __init__(self, trees: NDArray[np.bool_]) -> None:
        self.trees = trees
        self.height: int = trees.shape[0]
        self.width: int = trees.shape[1]

    def landings(self, slope: Slope) -> int:
        """Return the number of squares that the sled lands on, including the first."""
        if slope.down < 1:
            raise ValueError("a slope must go down")
        return len(range(0, self.height, slope.down))

    def hits(self, slope: Slope) -> NDArray[np.bool_]:
        """Return, for each landing, whether it is on a tree."""
        hits = np.empty(self.landings(slope), bool)
        rows = self.trees[:: slope.down]
        right = slope.right % self.width  # small, so that no product overflows
        for start in range(0, len(hits), _BATCH):
            steps = np.arange(start, min(start + _BATCH, len(hits)))
            columns = (steps * right) % self.width
            hits[start : start + _BATCH] = rows[steps, columns]
        return hits

    def route(self, slope: Slope) -> Route:
        """Return the `Route` of squares that the sled visits on `slope`, by the correct rules."""
        return Route(slope, range(self.landings(slope)), self.width, self.height)

    def has_tree(self, row: int, column: int) -> bool:
        return column < self.width and bool(self.trees[row, column])

    def trees_along(self, route: Route) -> int:
        """Count the trees that a route lands on, even a mistaken one."""
        steps = np.arange(route.steps.start, route.steps.stop)
        columns = (route.start + steps * (route.slope.right % route.width)) % route.width
        on_map = columns < self.width
        return int(self.trees[steps[on_map] * route.slope.down, columns[on_map]].sum())

    def trees_on(self, slope: Slope) -> int:
        """Count the trees that the sled hits on a slope."""
        return int(np.count_nonzero(self.hits(slope)))
