"""Drawing cells: toggling the one at the cursor, or dragging out a line with the mouse."""

from functools import reduce

import numpy as np

from termgrid.base import Box, Cell
from termgrid.life.engines.world import World
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.cursor import Cursor
from termgrid.life.ui.editing.stamps import Patch
from termgrid.scene import Binding, Controls, Mouse

_MAX_STEP = 1000  # cells; anything longer is a jump of the view, not a move of the mouse


def paint_patches(controls: Controls, timeline: Timeline, *patches: Patch) -> None:
    """Pause, and paint the patches on the present generation as one undoable edit."""

    def painted(world: World) -> World:
        return reduce(lambda so_far, patch: so_far.painted(*patch), patches, world)

    controls.paused = True
    timeline.edit(painted)
    controls.go_to(timeline.frame)


class Brush:
    """Paints cells at the cursor in a chosen state."""

    def __init__(self, timeline: Timeline, cursor: Cursor) -> None:
        self._timeline = timeline
        self._cursor = cursor
        self._chosen_state = 1
        self._stroke: _Stroke | None = None  # while the mouse button is down

    @property
    def state(self) -> int:
        """Return the state to paint with, limited to the states of the present rule."""
        return min(self._chosen_state, self._timeline.world.rule.states - 1)

    @property
    def heading(self) -> str:
        x, y = self._cursor.cell
        if self._timeline.world.rule.states > 2:
            return f"Cell {x},{y}: enter paints state {self.state}, b changes it, esc ends"
        return f"Cell {x},{y}: enter toggles, S selects, p stamps"

    @property
    def ghosts(self) -> list[Patch]:
        """Return the line being dragged out, which is painted when the button is released."""
        return [self._stroke.patch()] if self._stroke else []

    def bindings(self) -> list[Binding]:
        keys = [Binding(("enter",), "toggle; or click, or drag", self._toggle, is_basic=True)]
        if self._timeline.world.rule.states > 2:
            keys.append(Binding(("b", "B"), "state to paint: next, back", self._next_state))
        return keys

    def on_mouse(self, controls: Controls, mouse: Mouse) -> bool:
        """Start, extend or finish a stroke, and return whether the event was used."""
        if mouse.kind == "press" and self._cursor.is_exact(controls):
            controls.paused = True
            is_in_view = self._cursor.point(controls, mouse)
            self._stroke = self._new_stroke() if is_in_view else None
            return is_in_view
        stroke = self._stroke
        if not stroke or mouse.kind not in ("drag", "release"):
            return False
        self._cursor.point(controls, mouse)
        stroke.extend(self._cursor.cell)
        if mouse.kind == "release":
            self._stroke = None
            if stroke.suits(self._timeline.world):
                self._cursor.keep_in_view(controls)
                paint_patches(controls, self._timeline, stroke.patch())
        return True

    def cancel_stroke(self) -> None:
        self._stroke = None

    def _toggle(self, controls: Controls, _key: str) -> None:
        self._cursor.keep_in_view(controls)  # never change an off-screen cell
        paint_patches(controls, self._timeline, self._new_stroke().patch())

    def _next_state(self, _controls: Controls, key: str) -> None:
        step = 1 if key == "b" else -1
        live_states = self._timeline.world.rule.states - 1
        self._chosen_state = 1 + (self.state - 1 + step) % live_states

    def _new_stroke(self) -> "_Stroke":
        return _Stroke(self._timeline.world, self._cursor.cell, self.state)


class _Stroke:
    """Path of cells to set to one state."""

    def __init__(self, world: World, start: Cell, state: int) -> None:
        """Start a stroke, which erases instead if its first cell is already in `state`."""
        self._rule_and_field = world.rule, world.field
        self._start = start
        self._state = 0 if world.window(Box(*start, 1, 1))[0, 0] == state else state
        self._path = np.zeros((1, 2), np.int64)  # offsets from the start

    def extend(self, cell: Cell) -> None:
        """Extend the path in a line to `cell`, since terminals skip some mouse positions."""
        x = cell[0] - self._start[0]
        y = cell[1] - self._start[1]
        last_x, last_y = self._path[-1].tolist()
        steps = max(abs(x - last_x), abs(y - last_y))
        if steps <= _MAX_STEP:
            line = np.linspace((last_x, last_y), (x, y), steps + 1)[1:]
            self._path = np.concatenate([self._path, line.round().astype(np.int64)])

    def suits(self, world: World) -> bool:
        """Return whether the rule and field are unchanged, as a key may change them mid-stroke."""
        return self._rule_and_field == (world.rule, world.field)

    def patch(self) -> Patch:
        xs, ys = self._path.T
        return Patch(self._start, xs, ys, np.full(len(xs), self._state, np.uint8))
