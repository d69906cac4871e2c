"""A scene that compares two grids side by side through one camera."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array, bounds_of
from termgrid.base.option_types import AT_THE_START
from termgrid.base.text import clipped, width_of
from termgrid.graphics.camera import Camera, CameraTarget, PlacedGrid
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import GridGlyphs
from termgrid.graphics.style import BOLD, FAINT
from termgrid.graphics.viewport import CLOSEST_OVERVIEW, Viewport
from termgrid.graphics.widgets import Line, draw_centered
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls, Launch, Mouse, Report, Scene

_ROWS_ABOVE = 2  # including the border
_ROWS_BELOW = 3  # including the border


class SideBySide(Scene):
    """Base class for diff views. A subclass supplies `seek`, the grids, their diff and a legend."""

    fps = 4
    uses_mouse = True
    glyphs: ClassVar[GridGlyphs | None] = None  # overrides the user's glyph sets
    is_text = False  # whether a cell is one character at every size of window

    def __init__(self, titles: tuple[str, str], first_difference: int, report: Report) -> None:
        self._titles = titles
        self._first_difference = first_difference
        self._report = report
        self._camera_keys = CameraKeys(lambda controls: self._grid(*controls.size))
        self.seek(first_difference)
        cells = np.argwhere(self.differing())
        row, column = cells[0].tolist() if len(cells) else (0, 0)
        self._camera_keys.camera = Camera(center=(column, row), keeps_cells_apart=True)
        self.seek(0)

    @abstractmethod
    def differing(self) -> Array:
        """Return a mask of the cells at which the two grids differ in the current frame."""

    @abstractmethod
    def draw_side(self, canvas: Canvas, side: int, viewport: Viewport) -> None:
        """Fill the canvas with the part in view of the left grid (0) or the right one (1)."""

    @abstractmethod
    def legend(self) -> tuple[Line, str]:
        """Return the two lines below the grids: what the marks mean, and a summary."""

    def place_in_words(self, box: Box) -> str:
        return f"rows {box.top}-{box.bottom - 1}, columns {box.left}-{box.right - 1}"

    def opened(self, launch: Launch) -> Self:
        """Make playback on a terminal start paused at the first difference, and return `self`."""
        if launch.options.at is AT_THE_START and not launch.options.record:
            launch.start_at = self._first_difference
            launch.starts_paused = True
            launch.frames_to_play = None  # since --frames counted the frames to compare
        return self

    def draw(self, canvas: Canvas) -> None:
        grid = self._grid(canvas.width, canvas.height)
        stage = grid.stage
        viewport = canvas.camera_link.view(self._camera_keys.camera, grid)
        area = viewport.area.moved(stage.left, stage.top)
        area = area.moved(stage.right - area.right, 0)  # keep the two grids adjacent
        for side, box in enumerate((area, area.moved(area.width + 3, 0))):
            canvas.frame(*box)
            title = clipped(self._titles[side], stage.width)
            overhang = 0 if side else max(width_of(title) - box.width, 0)
            canvas.text(box.left - overhang, box.top - 2, title, BOLD)
            if box.width > 0 and box.height > 0:
                self.draw_side(canvas.region(*box), side, viewport)
        place = self.place_in_words(viewport.cells.overlap(grid.target.overview) or viewport.cells)
        if area.width > width_of(self._titles[0]) + len(place) + 1:
            canvas.text(area.right - len(place), area.top - 2, place, FAINT)
        marks, summary = self.legend()
        marks = [*marks, ("   , and . step", FAINT)]
        draw_centered(canvas.region(0, area.bottom + 1, canvas.width, 1), marks)
        canvas.centered(area.bottom + 2, clipped(summary, canvas.width))

    def bindings(self) -> Sequence[Binding]:
        first = Binding(("w",), "to the first difference", self._go_to_first_difference)
        return [first, *self._camera_keys.bindings()]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        self._camera_keys.on_mouse(controls, mouse)

    def report(self) -> Report:
        return self._report

    def wind_up(self) -> Report:
        return self._report

    def _grid(self, width: int, height: int) -> PlacedGrid:
        """Return the camera's description of the left grid, and its area in a window of this size.

        The right grid is drawn with the same pan and zoom.
        """
        differing = self.differing()
        whole = Box(0, 0, *differing.shape[::-1])

        def to_fit() -> Box:
            return bounds_of(differing) or whole

        closest = 1 if self.is_text else CLOSEST_OVERVIEW
        target = CameraTarget(whole, True, to_fit, to_fit, closest=closest, is_text=self.is_text)
        rows = max(height - _ROWS_ABOVE - _ROWS_BELOW, 1)
        return PlacedGrid(target, Box(1, _ROWS_ABOVE, max((width - 5) // 2, 1), rows), self.glyphs)

    def _go_to_first_difference(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        controls.go_to(self._first_difference)
