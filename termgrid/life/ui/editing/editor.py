"""The editor's modes, and the keys and mouse events that switch between them."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import numpy as np

from termgrid.base import Box, InputError
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.viewport import Viewport
from termgrid.life.engines.world import World
from termgrid.life.formats.writer import rle_text
from termgrid.life.library import OBJECT_NAMES, names_matching
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.cursor import LONG_MOVE, Cursor
from termgrid.life.ui.editing.drawing import Brush, paint_patches
from termgrid.life.ui.editing.marks import draw_marks
from termgrid.life.ui.editing.selecting import SelectedArea
from termgrid.life.ui.editing.stamping import FloatingStamp, Orientation, StampSource
from termgrid.life.ui.editing.stamps import Patch, Stamp, stamp_named
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import DIRECTIONS, Binding, Controls, Mouse

_ORIENTATIONS: dict[str, Orientation] = {"o": Stamp.turned, "m": Stamp.mirrored, "M": Stamp.flipped}


class EditorMode(Enum):
    WATCHING = auto()  # the cursor is hidden
    DRAWING = auto()
    SELECTING = auto()
    STAMPING = auto()  # if there is a selection too, the stamp was picked up from it


_HELP_GROUPS = {
    EditorMode.WATCHING: "Editing",
    EditorMode.DRAWING: "Editing",
    EditorMode.SELECTING: "Selecting",
    EditorMode.STAMPING: "Stamping",
}


class Editor:
    """Dispatches keys and mouse events to the brush, selection or floating stamp, by mode."""

    def __init__(self, timeline: Timeline, camera_keys: CameraKeys) -> None:
        self._timeline = timeline
        self._camera_keys = camera_keys
        self._cursor = Cursor(timeline, camera_keys)
        self._brush = Brush(timeline, self._cursor)
        self._selected: SelectedArea | None = None
        self._floating: FloatingStamp | None = None
        self._library_index = 0  # in OBJECT_NAMES, of the last stamp that came from the library
        self._copied: Stamp | None = None
        self._has_grid = False

    @property
    def mode(self) -> EditorMode:
        if not self._cursor.is_shown:
            return EditorMode.WATCHING
        if self._floating:
            return EditorMode.STAMPING
        if self._selected:
            return EditorMode.SELECTING
        return EditorMode.DRAWING

    @property
    def selection(self) -> Box | None:
        return self._selected.box if self._selected else None

    def selected_world(self) -> World | None:
        """Return the selected cells by themselves on the plane, or None with no selection."""
        return self._selected.alone() if self._selected else None

    @property
    def heading(self) -> str:
        """Return the hint that replaces the pattern's title, or "" while only watching."""
        if self.mode is EditorMode.WATCHING:
            return ""
        tool = self._floating or self._selected or self._brush
        return tool.heading

    @property
    def ghosts(self) -> list[Patch]:
        """Return the cells of an unfinished stroke or unplaced stamp, to draw as a preview."""
        tool = self._floating or self._brush
        return tool.ghosts

    def figures(self) -> list[str]:
        """Return the status line's entries for the stamp, the selection or the cursor."""
        if self.mode is EditorMode.WATCHING:
            return []
        if self._floating:
            return self._floating.figures()
        if box := self.selection:
            return [f"selecting {box.width}x{box.height}"]
        x, y = self._cursor.cell
        return [f"editing at {x},{y}"]

    def draw(self, canvas: Canvas, viewport: Viewport) -> None:
        if self.mode is not EditorMode.WATCHING:
            draw_marks(canvas, viewport, self._cursor.cell, self.selection, self._has_grid)

    def bindings(self) -> Sequence[Binding]:
        keys = [
            *self._keys_of_mode(),
            Binding(("/", "p", "P"), "stamp: by name, next, back", self._pick_stamp),
            Binding(("y",), f"copy {'it' if self._selected else 'all'} as RLE", self._copy),
        ]
        if self.mode is not EditorMode.WATCHING:
            keys += [
                Binding(tuple("HJKL"), f"move by {LONG_MOVE}", self._move),
                Binding(("#",), "grid", self._toggle_grid),
                Binding(("escape", "e"), "go back, stop editing", self._back, is_basic=True),
            ]
        group = _HELP_GROUPS[self.mode]
        keys = [key._replace(group=group) for key in keys]
        return [*keys, Binding(("o", "m"), "", self._explain_orienting, group=None)]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        """Dispatch the event to the mode's tool, or to the camera if the tool ignores it."""
        if mouse.kind == "hover":
            self._cursor.point(controls, mouse)
        elif self._tool_takes(controls, mouse):
            return
        elif self._camera_keys.on_mouse(controls, mouse):
            self._click(controls, mouse)

    def paste(self, controls: Controls, stamp: Stamp) -> None:
        """Attach the stamp to the cursor, to be placed once, and keep it for pasting again."""
        self._copied = stamp
        self._float(controls, stamp, StampSource.CLIPBOARD)

    # The keys of each mode.

    def _keys_of_mode(self) -> list[Binding]:
        match self.mode:
            case EditorMode.WATCHING:
                return [Binding(("e",), "edit cells", self._start_editing, is_basic=True)]
            case EditorMode.DRAWING:
                return self._drawing_keys()
            case EditorMode.SELECTING:
                return self._selecting_keys()
            case EditorMode.STAMPING:
                return self._stamping_keys()

    def _drawing_keys(self) -> list[Binding]:
        return [
            Binding(tuple(DIRECTIONS), "move the cursor", self._move, is_basic=True),
            *self._brush.bindings(),
            Binding(("S", "A"), "select from here, or all", self._select),
            Binding(("V",), "stamp the last copy", self._paste_last_copy),
        ]

    def _selecting_keys(self) -> list[Binding]:
        return [
            Binding(tuple(DIRECTIONS), "move a corner; or drag", self._move, is_basic=True),
            Binding(("S", "A"), "start again, select all", self._select),
            Binding(("enter",), "pick it up to move it", self._lift, is_basic=True),
            Binding(tuple(_ORIENTATIONS), "turn, mirror, flip", self._orient, is_basic=True),
            Binding(("X",), "cut", self._cut),
            Binding(("c", "delete"), "clear it", self._clear),
            Binding(("V",), "stamp the last copy", self._paste_last_copy),
        ]

    def _stamping_keys(self) -> list[Binding]:
        return [
            Binding(tuple(DIRECTIONS), "move it; or the mouse", self._move, is_basic=True),
            Binding(("enter",), "place it; or click", self._place, is_basic=True),
            Binding(tuple(_ORIENTATIONS), "turn, mirror, flip", self._orient, is_basic=True),
            Binding(("a", "A"), "next phase, or back", self._step_phase),
        ]

    # In every mode.

    def _start_editing(self, controls: Controls, _key: str) -> None:
        self._cursor.show(controls)

    def _back(self, _controls: Controls, key: str) -> None:
        if key == "e" or self.mode is EditorMode.DRAWING:
            self._cursor.hide()
        self._cancel()

    def _cancel(self) -> None:
        """Discard any unfinished stroke, selection and floating stamp."""
        self._brush.cancel_stroke()
        self._selected = None
        self._floating = None

    def _move(self, controls: Controls, key: str) -> None:
        self._cursor.move(controls, key, wraps=self.mode is not EditorMode.SELECTING)
        if self._floating:
            self._floating.keep_in_view(controls)
        elif self._selected:
            self._selected.stretch_to_cursor()

    def _tool_takes(self, controls: Controls, mouse: Mouse) -> bool:
        """Offer the event to the brush or the selection, and return whether it was used."""
        if self.mode not in (EditorMode.DRAWING, EditorMode.SELECTING):
            return False
        tool = self._selected or self._brush
        return tool.on_mouse(controls, mouse)

    def _click(self, controls: Controls, mouse: Mouse) -> None:
        if self.mode is EditorMode.WATCHING:  # it may only have been meant to focus the window
            controls.say("press e first, then a click toggles a cell")
        elif self._cursor.point(controls, mouse):
            if self.mode is EditorMode.STAMPING:
                self._place(controls, "")
            else:  # several cells are under the pointer, so zoom in first
                self._cursor.zoom_in(controls)

    def _toggle_grid(self, controls: Controls, _key: str) -> None:
        self._has_grid = not self._has_grid
        if self._has_grid:
            self._cursor.zoom_in(controls)

    def _copy(self, controls: Controls, _key: str) -> None:
        world = self._timeline.world
        if self._selected:
            self._copied = self._floating.stamp if self._floating else self._selected.stamp()
            shape = self._copied.shape()
            hint = "; V stamps them"
        else:
            shape = world.shape()
            hint = ""
        controls.copy(rle_text(shape, world.rule))
        controls.say(f"sent {shape.population:,} cells to the terminal's clipboard{hint}")

    # Selecting.

    def _select(self, controls: Controls, key: str) -> None:
        self._cancel()
        self._selected = SelectedArea(self._timeline, self._cursor)
        if key == "A":
            self._selected.select_all(controls)

    def _lift(self, controls: Controls, _key: str) -> None:
        """Pick up the selected cells as a floating stamp, to move them."""
        if selected := self._selected:
            controls.paused = True
            stamp = selected.stamp()
            self._cursor.cell = selected.box.center
            self._floating = FloatingStamp(
                self._timeline, self._cursor, stamp, StampSource.SELECTION, selected.erasure()
            )

    def _clear(self, controls: Controls, _key: str) -> None:
        if self._selected:
            paint_patches(controls, self._timeline, self._selected.erasure())
            self._cancel()

    def _cut(self, controls: Controls, key: str) -> None:
        self._copy(controls, key)
        self._clear(controls, key)

    # Stamping.

    @property
    def _has_library_stamp(self) -> bool:
        return self._floating is not None and self._floating.source is StampSource.LIBRARY

    def _float(self, controls: Controls, stamp: Stamp, source: StampSource) -> None:
        self._cursor.show(controls)
        self._cancel()
        self._floating = FloatingStamp(self._timeline, self._cursor, stamp, source)
        self._floating.keep_in_view(controls)

    def _pick_stamp(self, controls: Controls, key: str) -> None:
        if key == "/":
            controls.choose("stamp:", partial(self._float_from_library, controls), names_matching)
            return
        if self._has_library_stamp:
            index = self._library_index + (1 if key == "p" else -1)
        else:
            index = 0 if key == "p" else -1
        self._float_from_library(controls, OBJECT_NAMES[index % len(OBJECT_NAMES)])

    def _float_from_library(self, controls: Controls, name: str) -> None:
        stamp = stamp_named(name)
        stamp = stamp._replace(states=np.full_like(stamp.states, self._brush.state))
        # After an apgcode that is not listed, `p` goes on to the first name that is.
        self._library_index = OBJECT_NAMES.index(name) if name in OBJECT_NAMES else -1
        self._float(controls, stamp, StampSource.LIBRARY)

    def _paste_last_copy(self, controls: Controls, _key: str) -> None:
        if not self._copied:
            raise InputError("nothing has been copied; S selects, and y copies")
        self.paste(controls, self._copied)

    def _orient(self, controls: Controls, key: str) -> None:
        if self.mode is EditorMode.SELECTING:
            self._lift(controls, key)
        if self._floating:
            self._floating.orient(controls, _ORIENTATIONS[key])

    def _explain_orienting(self, controls: Controls, _key: str) -> None:
        controls.say("p or / picks a stamp first")

    def _step_phase(self, controls: Controls, key: str) -> None:
        if self._floating:
            self._floating.step_phase(controls, key)

    def _place(self, controls: Controls, _key: str) -> None:
        if self._floating:
            self._floating.place(controls)
        if not self._has_library_stamp:
            self._cancel()
