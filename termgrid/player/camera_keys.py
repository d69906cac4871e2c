"""Key and mouse bindings that pan and zoom a camera over any grid."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from termgrid.base import Box, Cell, ceil_div
from termgrid.graphics.camera import Camera, CameraLink, CameraTarget, PlacedGrid, room_in
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import GridGlyphs
from termgrid.graphics.viewport import (
    CLOSEST_LEVEL,
    OCTAVE,
    Viewport,
)
from termgrid.scene import DIRECTIONS, Binding, Controls, Mouse

ARROWS = ("left", "down", "up", "right")
PAN_KEYS = ("h", "j", "k", "l", *(f"shift-{arrow}" for arrow in ARROWS))

_PAN_SHARE = 8  # a key moves the view by an eighth
_FARTHEST_LEVEL = -210 * OCTAVE  # for an infinite grid; one dot is then wider than any file


class _Drag(NamedTuple):
    """A press of the mouse button that has not been released yet."""

    start: Mouse
    viewport: Viewport  # as it was at the press
    has_moved: bool = False


class CameraKeys:
    """A camera, and the actions that pan and zoom it for keys and the mouse."""

    def __init__(self, grid: Callable[[Controls], PlacedGrid]) -> None:
        """`grid` is a callback that returns the grid which the camera currently shows."""
        self.camera = Camera()
        self._placed_grid = grid
        self._drag: _Drag | None = None
        self._first_fit: Camera | None = None  # the camera after `f`; a second `f` fits everything

    def viewport(self, controls: Controls) -> Viewport:
        """Return the viewport, with its area in window coordinates, which mouse events use."""
        target, stage, glyphs = self._grid_now(controls)
        viewport = self.camera.viewport(target, stage.size, glyphs)
        return viewport._replace(area=viewport.area.moved(stage.left, stage.top))

    def cell_at(self, controls: Controls, x: int, y: int) -> Cell | None:
        """Return the cell at a position in the window, or None if the grid is not there."""
        viewport = self.viewport(controls)
        cell = viewport.cell_at(x, y)
        is_on_grid = self._placed_grid(controls).target.overview.has(*cell)
        return cell if is_on_grid and viewport.area.has(x, y) else None

    def bindings(self, pan_keys: Sequence[str] = (*ARROWS, *PAN_KEYS)) -> Sequence[Binding]:
        return [
            Binding(pan_keys, "pan, or drag", self.pan),
            Binding(("z", "x"), "zoom in, out; or wheel", self._zoom_by_key, is_basic=True),
            Binding(("f",), "fit what is there", self._fit),
            Binding(("F",), "follow it, or stop", self._follow),
            Binding(("0",), "back to the overview", self._overview),
        ]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> bool:
        """Pan on a drag or zoom on the wheel. Return whether the event completed a plain click."""
        if mouse.kind == "press":
            self._drag = _Drag(mouse, self.viewport(controls))
        elif mouse.kind in ("wheel-up", "wheel-down"):
            self._zoom(controls, 1 if mouse.kind == "wheel-up" else -1, mouse)
        elif self._drag and mouse.kind == "drag":
            start = self._drag.start
            viewport = self._drag.viewport
            self._slide(viewport, *viewport.zoom.cells_in(start.x - mouse.x, start.y - mouse.y))
            self._drag = self._drag._replace(has_moved=True)
        elif self._drag and mouse.kind == "release":
            was_click = not self._drag.has_moved
            self._drag = None
            return was_click
        return False

    def hold(self, controls: Controls, cell: Cell, zooms_in: bool = False) -> None:
        """Stop the camera's automatic tracking, and pan just far enough to bring `cell` into view.

        With `zooms_in`, also zoom in until each cell has at least one character to itself.
        """
        viewport = self.viewport(controls)
        zoom = viewport.zoom.with_whole_characters() if zooms_in else viewport.zoom
        self.camera = Camera(zoom, viewport.center)
        viewport = self.viewport(controls)
        left, top, width, height = viewport.cells
        x, y = viewport.upright(cell)
        self._slide(viewport, _overshoot(x, left, width), _overshoot(y, top, height))

    def pan(self, controls: Controls, key: str) -> None:
        viewport = self.viewport(controls)
        before = self.camera
        right, down = DIRECTIONS[key.removeprefix("shift-")]
        columns, rows = viewport.area.size
        stride = viewport.zoom.cells_in(ceil_div(columns, _PAN_SHARE), ceil_div(rows, _PAN_SHARE))
        self._slide(viewport, right * max(stride[0], 1), down * max(stride[1], 1))
        if self.viewport(controls) == viewport:
            self.camera = before
            zooming = "" if self._placed_grid(controls).target.focus else "z zooms in, and "
            controls.say(f"nothing more that way; {zooming}. and , step")

    def zoom_to_cell(self, controls: Controls, cell: Cell) -> None:
        """Zoom in and pan, if necessary, until `cell` is in view and has a character to itself."""
        viewport = self.viewport(controls)
        if not viewport.zoom.has_whole_characters:
            self.camera = Camera(viewport.zoom.with_whole_characters(), cell)
        elif not viewport.shows(cell):
            self.hold(controls, cell)

    def _grid_now(self, controls: Controls) -> tuple[CameraTarget, Box, GridGlyphs]:
        target, stage, glyphs = self._placed_grid(controls)
        return target, stage, glyphs or controls.grid_glyphs

    def _shift(self, viewport: Viewport, right: int, down: int) -> None:
        """Point the camera `right` and `down` cells from the centre of `viewport`."""
        x, y = viewport.center
        self.camera = Camera(viewport.zoom, (x + right, y + down))

    def _slide(self, viewport: Viewport, right: int, down: int) -> None:
        """Shift the camera along the window's axes, correcting for a hexagonal grid's slant."""
        self._shift(viewport, right + (down // 2 if viewport.zoom.is_hexagonal else 0), down)

    def _zoom_by_key(self, controls: Controls, key: str) -> None:
        self._zoom(controls, 1 if key == "z" else -1, None)

    def _zoom(self, controls: Controls, direction: int, mouse: Mouse | None) -> None:
        """Zoom one step in (1) or out (-1). With a mouse, the cell under the pointer stays put."""
        before = self.viewport(controls)
        target, stage, glyphs = self._grid_now(controls)
        if target.focus:
            controls.say("a terminal's screen keeps its size; hjkl pan it if it is cropped")
            return
        zoom = before.zoom.stepped(direction)
        zoom = zoom._replace(level=max(zoom.level, _FARTHEST_LEVEL))
        self.camera = Camera(zoom, before.center, self.camera.follows)
        after = self.viewport(controls)
        if self.camera.follows:
            return
        if target.is_bounded and after.zoom == Camera().viewport(target, stage.size, glyphs).zoom:
            self.camera = Camera()
        elif mouse:
            was = before.cell_at(mouse.x, mouse.y)
            now = after.cell_at(mouse.x, mouse.y)
            self._shift(after, was[0] - now[0], was[1] - now[1])

    def fit(self, controls: Controls, box: Box) -> None:
        """Centre the camera on `box`, at the closest zoom that shows all of it."""
        target, stage, glyphs = self._grid_now(controls)
        columns, rows = room_in(stage.size)
        zoom = target.fitting(box, (columns, rows), glyphs, CLOSEST_LEVEL)
        if zoom.level < 0:  # a view starts at the edge of a block, which takes some room
            zoom = target.fitting(box, (columns - 2, rows - 1), glyphs, CLOSEST_LEVEL)
        self.camera = Camera(zoom, box.center, self.camera.follows)

    def _fit(self, controls: Controls, _key: str) -> None:
        target = self._placed_grid(controls).target
        is_again = self.camera == self._first_fit
        find = target.to_fit if is_again else (target.to_fit_first or target.to_fit)
        if box := find():
            self.fit(controls, box)
            self._first_fit = None if is_again else self.camera
        else:
            controls.say("there is nothing to fit")

    def _follow(self, controls: Controls, _key: str) -> None:
        viewport = self.viewport(controls)
        self.camera = Camera(viewport.zoom, viewport.center, not self.camera.follows)

    def _overview(self, _controls: Controls, _key: str) -> None:
        self.camera = Camera()


class GridCameraKeys(CameraKeys):
    """The player's pan and zoom controls, for the largest grid that a scene has drawn."""

    def __init__(self) -> None:
        super().__init__(lambda _: self._grids[self._active_grid])
        self._grids: list[PlacedGrid] = []
        self._active_grid = 0

    @property
    def has_moved(self) -> bool:
        return self.camera != Camera()

    def camera_link(self, glyphs: GridGlyphs) -> CameraLink:
        return CameraLink(glyphs, self.camera, self._active_grid)

    def aim(self, drawn: Canvas) -> bool:
        """Point the camera at the largest grid on a canvas, and return whether there is a grid."""
        if grids := drawn.camera_link.grids:
            cells = [grid.target.overview.width * grid.target.overview.height for grid in grids]
            self._grids = grids
            self._active_grid = cells.index(max(cells))
        return bool(grids)


def _overshoot(place: int, start: int, length: int) -> int:
    """Return the signed distance that a view must scroll on one axis to include `place`.

    The view covers `length` cells from `start`. The result is 0 if `place` is already inside.
    """
    last = start + max(length, 1) - 1
    return place - min(max(place, start), last)
