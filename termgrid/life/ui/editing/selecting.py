"""Selecting a rectangle of cells, to copy, move, clear or analyse."""

from termgrid.base import Box, InputError
from termgrid.life.engines.world import World
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.cursor import Cursor
from termgrid.life.ui.editing.stamps import Patch, Stamp
from termgrid.scene import Controls, Mouse


class SelectedArea:
    """Rectangle between a fixed corner, where the cursor started, and one that follows it."""

    def __init__(self, timeline: Timeline, cursor: Cursor) -> None:
        self._timeline = timeline
        self._cursor = cursor
        self._fixed_corner = cursor.cell
        self._moving_corner = cursor.cell

    @property
    def box(self) -> Box:
        """Return the rectangle, kept within the field, which may have changed since."""
        fixed = Box(*self._cursor.on_field(self._fixed_corner), 1, 1)
        moving = Box(*self._cursor.on_field(self._moving_corner), 1, 1)
        return fixed.union(moving)

    @property
    def heading(self) -> str:
        width, height = self.box.size
        return f"{width}x{height} selected: enter moves, y copies, X cuts"

    def select_all(self, controls: Controls) -> None:
        """Select the pattern's bounding box, if it has live cells, and bring it into view."""
        if box := self._timeline.world.bounds():
            self._fixed_corner = box.left, box.top
            self._moving_corner = box.right - 1, box.bottom - 1
            self._cursor.show_all_of(controls, box)
            self._cursor.cell = self._moving_corner

    def stretch_to_cursor(self) -> None:
        self._moving_corner = self._cursor.cell

    def on_mouse(self, controls: Controls, mouse: Mouse) -> bool:
        """Drag out a new rectangle, and return whether the event was used."""
        if mouse.kind not in ("press", "drag", "release"):
            return False
        self._cursor.point(controls, mouse)
        if mouse.kind == "press":
            self._fixed_corner = self._cursor.cell
        self.stretch_to_cursor()
        return True

    def stamp(self) -> Stamp:
        """Return the selected live cells, or raise `InputError` if there are none."""
        stamp = Stamp.lifted("selection", self._timeline.world, self.box)
        if not len(stamp.xs):
            raise InputError("no live cells are selected")
        return stamp

    def alone(self) -> World:
        """Return the selected cells by themselves on the plane."""
        return self.stamp().alone(self._timeline.world.rule, self.box.center)

    def erasure(self) -> Patch:
        """Return a patch that erases the selected cells, or raise `InputError` if all are dead."""
        return self.stamp().at(self.box.center, self._timeline.world.field).in_state(0)
