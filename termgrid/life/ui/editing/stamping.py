"""Placing a pattern (a stamp) that follows the cursor, and can first be rotated or evolved."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from termgrid.base import Cell, InputError
from termgrid.base.text import Name
from termgrid.life.analysis.fate.changes import digest_and_corner
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import Rule
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.cursor import Cursor
from termgrid.life.ui.editing.drawing import paint_patches
from termgrid.life.ui.editing.stamps import Patch, Stamp
from termgrid.scene import Controls

# Limits on the search for a stamp's period, which stepping back from phase 0 needs.
_MAX_PERIOD = 256
_MAX_CELLS_SEARCHED = 2000

Orientation = Callable[[Stamp], Stamp]


class StampSource(Enum):
    """Where a floating stamp came from."""

    LIBRARY = auto()  # by its name or apgcode; it can be placed again and again
    CLIPBOARD = auto()  # copied or pasted; it is placed once
    SELECTION = auto()  # it is placed once, and that erases the original


class FloatingStamp:
    """Stamp that follows the cursor until it is placed."""

    def __init__(
        self,
        timeline: Timeline,
        cursor: Cursor,
        stamp: Stamp,
        source: StampSource,
        erasure: Patch | None = None,
    ) -> None:
        """Attach the pattern `stamp` to the cursor.

        If it is a selection that is being moved, `erasure` removes the original cells.
        """
        self.source = source
        self._timeline = timeline
        self._cursor = cursor
        self._phase = _Phase(stamp, stamp)
        self._erasure = erasure
        self._lifted_at = timeline.frame, timeline.last_edit

    @property
    def stamp(self) -> Stamp:
        return self._phase.stamp

    @property
    def heading(self) -> str:
        obstacle = self.stamp.obstacle_at(self._cursor.cell, self._timeline.world)
        return obstacle or f"{self.stamp.name}: enter places, o turns, a steps"

    @property
    def ghosts(self) -> list[Patch]:
        """Return the cell changes to preview: any erasure of moved cells, and then the stamp."""
        return [*self._erasures(), self.stamp.at(self._cursor.cell, self._timeline.world.field)]

    def figures(self) -> list[str]:
        """Return the stamp's position, phase and name, for the status line."""
        x, y = self._cursor.cell
        return [f"at {x},{y}, phase {self._phase.number}", Name(self.stamp.name)]

    def keep_in_view(self, controls: Controls) -> None:
        self._cursor.show_all_of(controls, self.stamp.box_at(self._cursor.cell).grown(1))

    def orient(self, controls: Controls, change: Orientation) -> None:
        self._phase = self._phase.oriented(change)
        self.keep_in_view(controls)

    def step_phase(self, controls: Controls, key: str) -> None:
        """Step the stamp one generation: forward if `key` is `a`, and otherwise back.

        When a ship completes a period, the cursor moves as far as the ship has.
        """
        world = self._timeline.world
        step = self._phase.later if key == "a" else self._phase.earlier
        self._phase, (right, down) = step(world.rule)
        x, y = self._cursor.cell
        self._cursor.cell = world.field.wrapped((x + right, y + down))
        self.keep_in_view(controls)

    def place(self, controls: Controls) -> None:
        patch = self.stamp.placed(self._cursor.cell, self._timeline.world)
        self._cursor.keep_in_view(controls)
        paint_patches(controls, self._timeline, *self._erasures(), patch)

    def _erasures(self) -> list[Patch]:
        """Return the patch that erases a moved selection's original cells, in a list.

        If the generation has changed or an edit was made since the cells were picked up, nothing is
        erased, so the move becomes a copy.
        """
        is_same_world = self._lifted_at == (self._timeline.frame, self._timeline.last_edit)
        return [self._erasure] if self._erasure and is_same_world else []


class _Phase(NamedTuple):
    """A stamp as it is `number` generations after `first`, run alone on the plane.

    A stamp that comes back to its first shape is in phase 0 again, though it may have moved.
    """

    first: Stamp
    stamp: Stamp
    number: int = 0

    def oriented(self, change: Orientation) -> "_Phase":
        return _Phase(change(self.first), change(self.stamp), self.number)

    def later(self, rule: Rule) -> tuple["_Phase", Cell]:
        """Return the stamp one generation later, and how far its position moves."""
        world = self.stamp.alone(rule).after(1)
        if not world.population:
            raise InputError(f"{self.stamp.name} would die out")
        if shift := _shift(self.first.alone(rule), world):
            return _Phase(self.first, self.first), shift
        return _Phase(self.first, self.first.with_cells_of(world), self.number + 1), (0, 0)

    def earlier(self, rule: Rule) -> tuple["_Phase", Cell]:
        """Return the stamp one generation earlier, and how far its position moves."""
        start = self.first.alone(rule)
        if self.number:
            number = self.number - 1
            move = 0, 0
        else:
            period, (right, down) = self._period_and_shift(start)
            number = period - 1
            move = -right, -down
        return _Phase(self.first, self.first.with_cells_of(start.after(number)), number), move

    def _period_and_shift(self, start: World) -> tuple[int, Cell]:
        world = start
        for period in range(1, _MAX_PERIOD + 1):
            if world.population > _MAX_CELLS_SEARCHED:
                break
            world = world.after(1)
            if shift := _shift(start, world):
                return period, shift
        raise InputError(f"{self.first.name} was not seen to repeat, so no phase comes before 0")


def _shift(earlier: World, later: World) -> Cell | None:
    """Return the offset from `earlier` to `later`, or None if their shapes differ."""
    if earlier.population != later.population:
        return None
    digest, (x, y) = digest_and_corner(earlier)
    later_digest, (later_x, later_y) = digest_and_corner(later)
    return (later_x - x, later_y - y) if digest == later_digest else None
