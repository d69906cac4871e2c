"""The stamp in hand, and its phases."""

from collections.abc import Callable
from typing import NamedTuple

from termgrid.base import Cell, InputError
from termgrid.life.analysis.fate.changes import digest_and_corner
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import Rule
from termgrid.life.ui.editing.stamps import Stamp

_LONGEST_PERIOD = 256  # that going back from the first phase looks for
_MOST_CELLS_TO_GO_ROUND = 2000


class Hand(NamedTuple):
    """A hand holds a stamp that is `phase` generations on from `first`.

    A stamp that comes back to its first shape is in phase 0 again, at a place that may have moved.
    """

    first: Stamp
    stamp: Stamp
    phase: int = 0

    def oriented(self, change: Callable[[Stamp], Stamp]) -> "Hand":
        return Hand(change(self.first), change(self.stamp), self.phase)

    def later(self, rule: Rule) -> tuple["Hand", Cell]:
        """Return the next phase, as if alone on the plane, and how far its place moves."""
        world = self.stamp.alone(rule).after(1)
        if not world.population:
            raise InputError(f"{self.stamp.name} would die out")
        if shift := _shift(self.first.alone(rule), world):
            return Hand(self.first, self.first), shift
        return Hand(self.first, self.first.with_cells_of(world), self.phase + 1), (0, 0)

    def earlier(self, rule: Rule) -> tuple["Hand", Cell]:
        """Return the phase before, and how far its place moves."""
        start = self.first.alone(rule)
        phase, (right, down) = (self.phase, (0, 0)) if self.phase else self._period(start)
        stamp = self.first.with_cells_of(start.after(phase - 1))
        return Hand(self.first, stamp, phase - 1), (-right, -down)

    def _period(self, start: World) -> tuple[int, Cell]:
        world = start
        for period in range(1, _LONGEST_PERIOD + 1):
            if world.population > _MOST_CELLS_TO_GO_ROUND:
                break
            world = world.after(1)
            if shift := _shift(start, world):
                return period, shift
        raise InputError(f"{self.first.name} was not seen to repeat, so no phase comes before 0")


def _shift(earlier: World, later: World) -> Cell | None:
    """Return how far `later` is `earlier` moved, or None if it has another shape."""
    if earlier.population != later.population:
        return None
    (cells, (x, y)), (later_cells, (later_x, later_y)) = map(digest_and_corner, (earlier, later))
    return (later_x - x, later_y - y) if cells == later_cells else None
