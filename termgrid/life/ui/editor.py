"""Changing cells: one at a time under a cursor, or a stamp at once."""

from collections.abc import Iterable, Sequence

from termgrid.graphics.box import Box, Cell
from termgrid.graphics.camera import Camera
from termgrid.graphics.viewport import WHOLE_CHARACTER_LEVELS
from termgrid.life.timeline import Timeline
from termgrid.life.ui.stamps import Stamp, bundled_stamps
from termgrid.player.navigator import Navigator
from termgrid.scene import DIRECTIONS, Binding, Controls, Mouse


class Editor:
    def __init__(self, timeline: Timeline, navigator: Navigator) -> None:
        self.cursor: Cell | None = None  # set while editing
        self._timeline = timeline
        self._navigator = navigator
        self._stamp: Stamp | None = None
        self._camera_before = Camera()
        self._brush = 1

    @property
    def _state(self) -> int:
        """The one to paint with. The rule may have changed since it was chosen."""
        return min(self._brush, self._timeline.world.rule.states - 1)

    @property
    def heading(self) -> str:
        if self.cursor is None:
            return ""
        if self._stamp:
            return f"{self._stamp.name}: enter places, o turns, m mirrors, p next, esc drops"
        if self._timeline.world.rule.states > 2:
            x, y = self.cursor
            return f"Cell {x},{y}: enter paints state {self._state}, b changes it, esc ends"
        return "Cell {},{}: enter or a click toggles, p stamps, esc ends".format(*self.cursor)

    @property
    def ghost(self) -> set[Cell]:
        """Where the stamp would go."""
        if self._stamp is None or self.cursor is None:
            return set()
        return self._stamp.at(self.cursor, self._timeline.world.field)

    def bindings(self) -> Sequence[Binding]:
        stamp = Binding(("p", "P"), "stamp a pattern: next, back", self._next_stamp)
        if self.cursor is None:
            return [Binding(("e",), "edit cells", self._start), stamp]
        brush = Binding(("b", "B"), "state to paint: next, back", self._next_state)
        return [
            Binding(tuple(DIRECTIONS), "move the cursor", self._move),
            Binding(("enter",), "toggle or stamp; or click", self._apply),
            *([brush] if self._timeline.world.rule.states > 2 else []),
            stamp,
            Binding(("o", "m"), "turn, mirror the stamp", self._orient),
            Binding(("e", "escape"), "stop editing", self._stop),
        ]

    def click(self, controls: Controls, mouse: Mouse) -> None:
        if self.cursor is None:  # it may only have been meant to focus the window
            controls.say("press e first, then a click toggles a cell")
            return
        viewport = self._navigator.viewport(controls)
        if viewport.area.has(mouse.x, mouse.y):
            self.cursor = self._on_field(viewport.cell_at(mouse.x, mouse.y))
            if (
                viewport.zoom.level >= WHOLE_CHARACTER_LEVELS[controls.glyphs]
                and not viewport.folds
            ):
                self._apply(controls, "")
            else:  # several cells are under the pointer, so come closer first
                self._navigator.hold(controls, self.cursor, WHOLE_CHARACTER_LEVELS[controls.glyphs])

    def _start(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        self._camera_before = self._navigator.camera
        self.cursor = self._on_field(self._navigator.viewport(controls).center)
        self._navigator.hold(controls, self.cursor, WHOLE_CHARACTER_LEVELS[controls.glyphs])

    def _stop(self, _controls: Controls, key: str) -> None:
        if key == "e" or not self._stamp:
            self.cursor = None
            if self._timeline.world.field.is_finite:
                self._navigator.camera = self._camera_before
        self._stamp = None

    def _move(self, controls: Controls, key: str) -> None:
        (x, y), (right, down) = self.cursor or (0, 0), DIRECTIONS[key]
        self.cursor = self._on_field(self._timeline.world.field.wrapped((x + right, y + down)))
        self._navigator.hold(controls, self.cursor)

    def _next_stamp(self, controls: Controls, key: str) -> None:
        if self.cursor is None:
            self._start(controls, key)
        stamps = bundled_stamps()
        names = [stamp.name for stamp in stamps]
        step = 1 if key == "p" else -1
        index = names.index(self._stamp.name) + step if self._stamp else min(step, 0)
        self._stamp = stamps[index % len(stamps)]

    def _next_state(self, _controls: Controls, key: str) -> None:
        step = 1 if key == "b" else -1
        self._brush = 1 + (self._state - 1 + step) % (self._timeline.world.rule.states - 1)

    def _orient(self, controls: Controls, key: str) -> None:
        if self._stamp:
            self._stamp = self._stamp.turned() if key == "o" else self._stamp.mirrored()
        else:
            controls.say("p picks a stamp first")

    def _apply(self, controls: Controls, _key: str) -> None:
        world = self._timeline.world
        self.cursor = self._on_field(self.cursor or (0, 0))  # the field may have changed
        cells: Iterable[Cell] = [self.cursor]
        if self._stamp:
            self._stamp.check_fit(self.cursor, world.field)
            cells = [cell for cell in self.ghost if not world.window(Box(*cell, 1, 1)).any()]
        controls.paused = True
        self._navigator.hold(controls, self.cursor)  # never change a cell unseen
        state = self._state
        self._timeline.edit(lambda world: world.toggled(cells, state))
        controls.go_to(self._timeline.frame)

    def _on_field(self, cell: Cell) -> Cell:
        field = self._timeline.world.field
        if field.is_plane:
            return cell
        box, (x, y) = field.box, cell
        return min(max(x, box.left), box.right - 1), min(max(y, box.top), box.bottom - 1)
