"""The keys and the mouse that move the camera."""

from collections.abc import Sequence

from termgrid.graphics.box import Cell
from termgrid.graphics.viewport import CLOSEST_LEVEL, Viewport, Zoom
from termgrid.life.timeline import Timeline
from termgrid.life.ui.camera import Camera, center_of, fitting
from termgrid.scene import DIRECTIONS, Binding, Controls, Mouse

_PAN_SHARE = 8  # a key moves the view by an eighth
_FARTHEST_LEVEL = -210  # the largest macrocell file fits in one dot before this


class Navigator:
    def __init__(self, timeline: Timeline) -> None:
        self.camera = Camera()
        self._timeline = timeline
        self._grip: tuple[Mouse, Viewport] | None = None

    def viewport(self, controls: Controls) -> Viewport:
        return self.camera.viewport(self._timeline, controls.size, controls.glyphs)

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(tuple(DIRECTIONS), "pan, or drag the mouse", self._pan),
            Binding(("z", "x"), "zoom in, out; or the wheel", self._zoom_by_key),
            Binding(("f",), "fit the live cells", self._fit),
            Binding(("F",), "follow them, or stop", self._follow),
            Binding(("0",), "back to the overview", self._overview),
        ]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> bool:
        """True for the end of a click that dragged nothing."""
        if mouse.kind == "press":
            self._grip = mouse, self.viewport(controls)
        elif mouse.kind in ("wheel-up", "wheel-down"):
            self._zoom(controls, 1 if mouse.kind == "wheel-up" else -1, mouse)
        elif self._grip and mouse.kind == "drag":
            start, viewport = self._grip
            right, down = viewport.zoom.cells_in(start.x - mouse.x, start.y - mouse.y)
            self._look(viewport, right, down)
            self._grip = start._replace(kind="drag"), viewport
        elif self._grip:
            was_click, self._grip = self._grip[0].kind == "press", None
            return was_click
        return False

    def hold(self, controls: Controls, closest_level: int, cell: Cell) -> None:
        """Stop the camera moving by itself, come at least that close, and have `cell` in view."""
        viewport = self.viewport(controls)
        self.camera = Camera(max(viewport.zoom.level, closest_level), center_of(viewport))
        viewport = self.viewport(controls)
        across, down = viewport.zoom.cells_in(viewport.columns, viewport.rows)
        right = _overshoot(cell[0], viewport.left, across)
        self._look(viewport, right, _overshoot(cell[1], viewport.top, down))

    def _look(self, viewport: Viewport, right: int, down: int) -> None:
        x, y = center_of(viewport)
        self.camera = Camera(viewport.zoom.level, (x + right, y + down))

    def _pan(self, controls: Controls, key: str) -> None:
        viewport, (right, down) = self.viewport(controls), DIRECTIONS[key]
        stride = viewport.zoom.cells_in(
            -(-viewport.columns // _PAN_SHARE), -(-viewport.rows // _PAN_SHARE)
        )
        before = self.camera
        self._look(viewport, right * max(stride[0], 1), down * max(stride[1], 1))
        if self.viewport(controls) == viewport:
            self.camera = before
            controls.say("no more field that way; z zooms in, and . and , step")

    def _zoom_by_key(self, controls: Controls, key: str) -> None:
        self._zoom(controls, 1 if key == "z" else -1, None)

    def _zoom(self, controls: Controls, levels: int, mouse: Mouse | None) -> None:
        """With a mouse, the cell under it stays there."""
        before, field = self.viewport(controls), self._timeline.world.field
        farthest = _FARTHEST_LEVEL
        if field.is_finite:
            farthest = Zoom.fitting(controls.glyphs, field[:2], controls.size, closest=0).level
        level = min(max(before.zoom.level + levels, farthest), CLOSEST_LEVEL)
        self.camera = Camera(level, center_of(before), self.camera.follows)
        if mouse and not self.camera.follows:
            after = self.viewport(controls)
            was, now = before.cell_at(mouse.x, mouse.y), after.cell_at(mouse.x, mouse.y)
            self._look(after, was[0] - now[0], was[1] - now[1])

    def _fit(self, controls: Controls, _key: str) -> None:
        if bounds := self._timeline.world.bounds():
            camera = fitting(bounds, controls.size, controls.glyphs)
            self.camera = camera._replace(follows=self.camera.follows)
        else:
            controls.say("nothing is alive")

    def _follow(self, controls: Controls, _key: str) -> None:
        viewport = self.viewport(controls)
        self.camera = Camera(viewport.zoom.level, center_of(viewport), not self.camera.follows)

    def _overview(self, _controls: Controls, _key: str) -> None:
        self.camera = Camera()


def _overshoot(place: int, start: int, length: int) -> int:
    """How far a view must move to show `place`."""
    return min(place - start, 0) or max(place - (start + max(length, 1) - 1), 0)
