"""A checked program's boards beside the correct ones, with the wrong cells marked."""

from collections.abc import Sequence

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import Ink
from termgrid.graphics.grid import draw_kinds, in_view
from termgrid.graphics.style import PLAIN, Style
from termgrid.graphics.viewport import Viewport
from termgrid.graphics.widgets import Line
from termgrid.life.checking.difference import wrong_cells
from termgrid.life.checking.explain import VerdictText
from termgrid.player.side_by_side import SideBySide
from termgrid.scene import Report

_MISSING = Style(Color.GREEN, bold=True, reverse=True)
_EXTRA = Style(Color.RED, bold=True, reverse=True)
# For cells of kinds 1 to 3: correctly alive, missing and extra.
_INKS = (Ink(Style(Color.CYAN)), Ink(_MISSING, "?", "??", "?"), Ink(_EXTRA, "X", "XX", "X"))


class CheckedBoards(SideBySide):
    """A scene of a checked program's boards beside the correct ones, with wrong cells marked."""

    def __init__(self, explanation: VerdictText, report: Report) -> None:
        self._explanation = explanation
        self._transitions, self._generations = explanation.frames()
        self.length = len(self._transitions) - 1
        first_wrong = len(explanation.verdict.comparison.transitions)
        super().__init__(("yours", "true"), first_wrong, report)

    def seek(self, frame: int) -> None:
        self._transition = self._transitions[frame]
        self._generation = self._generations[frame]

    def differing(self) -> Array:
        return np.asarray(self._transition.after != self._transition.expected)

    def draw_side(self, canvas: Canvas, side: int, viewport: Viewport) -> None:
        theirs = self._transition.after
        marked = np.where(self.differing(), 2 + theirs, theirs)  # kinds of `_INKS`
        kinds = (marked, self._transition.expected)[side].astype(np.uint8)
        draw_kinds(canvas, in_view(kinds, viewport), _INKS, viewport)

    def legend(self) -> tuple[Line, str]:
        missing = [("?", _MISSING), (" should be alive   ", PLAIN)]
        extra = [("X", _EXTRA), (" should be dead", PLAIN)]
        return [*missing, *extra], next(self._explanation.cause_lines())

    def status(self) -> Sequence[str]:
        words = wrong_cells(self._transition) if self.differing().any() else "all right"
        return [f"generation {self._generation}", words]
