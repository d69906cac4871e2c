"""A checked program's boards beside the true ones, with the wrong cells marked."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import bounds_of
from termgrid.base.option_types import AT_THE_START
from termgrid.base.text import clipped
from termgrid.graphics.camera import Camera, CameraTarget, PlacedGrid
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import Ink
from termgrid.graphics.grid import draw_kinds, in_view
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.viewport import Viewport
from termgrid.graphics.widgets import draw_centered
from termgrid.life.checking.difference import wrong_cells
from termgrid.life.checking.explain import VerdictText
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls, Launch, Mouse, Report, Scene

_MISSING = Style(Color.GREEN, bold=True, reverse=True)
_EXTRA = Style(Color.RED, bold=True, reverse=True)
# For cells of kinds 1 to 3: rightly alive, missing and extra.
_INKS = (Ink(Style(Color.CYAN)), Ink(_MISSING, "?", "??", "?"), Ink(_EXTRA, "X", "XX", "X"))
_ROWS_ABOVE = 2  # with the frame
_ROWS_BELOW = 3  # likewise
_NARROWEST_WITH_PLACE = 31  # columns of a board, for its range to fit beside its title


class SideBySide(Scene):
    """Your boards beside the true ones."""

    fps = 4
    uses_mouse = True

    def __init__(self, explanation: VerdictText, report: Report) -> None:
        self._explanation = explanation
        self._report = report
        self._transitions, self._generations = explanation.frames()
        self.length = len(self._transitions) - 1
        self._first_wrong = len(explanation.verdict.comparison.transitions)
        self._camera_keys = CameraKeys(lambda controls: self._grid(*controls.size))
        wrong = self._transitions[self._first_wrong]
        row, column = np.argwhere(wrong.after != wrong.expected)[0].tolist()
        self._camera_keys.camera = Camera(center=(column, row), keeps_cells_apart=True)
        self.seek(0)

    def opened(self, launch: Launch) -> Self:
        """Return the scene. On a terminal it waits at the first wrong frame."""
        if launch.options.at is AT_THE_START and not launch.options.record:
            launch.start_at = self._first_wrong
            launch.starts_paused = True
            launch.frames_to_play = None  # as --frames counted the frames to check
        return self

    def seek(self, frame: int) -> None:
        self._transition = self._transitions[frame]
        self._generation = self._generations[frame]

    def draw(self, canvas: Canvas) -> None:
        grid = self._grid(canvas.width, canvas.height)
        stage = grid.stage
        viewport = canvas.camera_link.view(self._camera_keys.camera, grid)
        theirs = self._transition.after
        true = self._transition.expected
        marked = np.where(theirs == true, theirs, 2 + theirs).astype(np.uint8)  # kinds of `_INKS`
        area = viewport.area.moved(stage.left, stage.top)
        area = area.moved(stage.right - area.right, 0)  # the two stand together
        for title, kinds, box in (
            ("yours", marked, area),
            ("true", true.astype(np.uint8), area.moved(area.width + 3, 0)),
        ):
            canvas.frame(*box)
            canvas.text(box.left, box.top - 2, title, BOLD)
            if box.width > 0 and box.height > 0:
                draw_kinds(canvas.region(*box), in_view(kinds, viewport), _INKS, viewport)
        if area.width >= _NARROWEST_WITH_PLACE:
            place = self._place_in_words(viewport)
            canvas.text(area.right - len(place), area.top - 2, place, FAINT)
        self._draw_key(canvas.region(0, area.bottom + 1, canvas.width, _ROWS_BELOW - 1))

    def status(self) -> Sequence[str]:
        is_wrong = (self._transition.after != self._transition.expected).any()
        words = wrong_cells(self._transition) if is_wrong else "all right"
        return [f"generation {self._generation}", words]

    def bindings(self) -> Sequence[Binding]:
        first = Binding(("w",), "to the first wrong frame", self._go_to_first_wrong)
        return [first, *self._camera_keys.bindings()]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        self._camera_keys.on_mouse(controls, mouse)

    def report(self) -> Report:
        return self._report

    def wind_up(self) -> Report:
        return self._report

    def _grid(self, width: int, height: int) -> PlacedGrid:
        """Lay out the checked program's grid in the left half. The true grid shares its camera."""
        transition = self._transition

        def wrong() -> Box | None:
            is_wrong = transition.after != transition.expected
            return bounds_of(is_wrong) or bounds_of(transition.expected)

        stage = Box(1, _ROWS_ABOVE, max((width - 5) // 2, 1), max(height - 5, 1))
        return PlacedGrid(CameraTarget(self._whole, True, wrong, wrong), stage)

    @property
    def _whole(self) -> Box:
        height, width = self._transition.after.shape
        return Box(0, 0, width, height)

    def _place_in_words(self, viewport: Viewport) -> str:
        box = viewport.cells.overlap(self._whole) or viewport.cells
        return f"rows {box.top}-{box.bottom - 1}, columns {box.left}-{box.right - 1}"

    def _draw_key(self, canvas: Canvas) -> None:
        key = [("?", _MISSING), (" should be alive   ", PLAIN), ("X", _EXTRA)]
        key += [(" should be dead   ", PLAIN), (", and . step", FAINT)]
        draw_centered(canvas.region(0, 0, canvas.width, 1), key)
        canvas.centered(1, clipped(next(self._explanation.cause_lines()), canvas.width))

    def _go_to_first_wrong(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        controls.go_to(self._first_wrong)
