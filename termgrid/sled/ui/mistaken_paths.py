"""The mistaken paths that `--check` found, drawn beside the correct path."""

from collections.abc import Sequence

from termgrid.base.text import wrapped
from termgrid.graphics.color import Color
from termgrid.graphics.style import FAINT, Style
from termgrid.graphics.widgets import Span
from termgrid.sled.forest import PART_1_SLOPE, PART_2_SLOPES, Forest, Route, Slope
from termgrid.sled.mistakes import Explanation
from termgrid.sled.ui.hillside import Path
from termgrid.sled.ui.panel import WIDTH

_COLOR = (215, 95, 0)


class MistakenPaths:
    """The mistakes that explain a wrong answer, of which one at a time is shown."""

    def __init__(self, forest: Forest, explanations: Sequence[Explanation]) -> None:
        self._forest = forest
        self._explanations = list(explanations)

    def take_next(self) -> None:
        """Select the next mistake, wrapping around after the last."""
        self._explanations.append(self._explanations.pop(0))

    def revealing_slope(self) -> Slope:
        """Return the first slope on which the selected bug miscounts the trees, or else 3,1."""
        for slope, route in self._routes().items():
            if self._forest.trees_along(route) != self._forest.trees_on(slope):
                return slope
        return PART_1_SLOPE

    def path(self, slope: Slope, steps: float) -> Path | None:
        """Return a buggy solution's path, down to the row of the real sled after `steps` moves.

        Return None if the selected bug has no path for `slope`.
        """
        route = self._routes().get(slope)
        if not route or not route.steps:
            return None
        level = min(steps * slope.down / route.slope.down, route.steps[-1])
        return Path(route, level, _COLOR, is_mistaken=True)

    def lines(self, slope: Slope) -> list[Span]:
        """Return the panel's lines on the mistake, with the count that it gives on `slope`."""
        explanation = self._explanations[0]
        route = self._routes().get(slope)
        words = wrapped(f"o x: {explanation.words}", WIDTH)
        count = [f"which counts {self._forest.trees_along(route)} here"] if route else []
        more = [("m rides the next mistake", FAINT)] if len(self._explanations) > 1 else []
        return [*((line, Style(Color.AMBER, bold=True)) for line in words + count), *more]

    def _routes(self) -> dict[Slope, Route]:
        explanation = self._explanations[0]
        slopes = [PART_1_SLOPE] if explanation.part == 1 else PART_2_SLOPES
        return dict(zip(slopes, explanation.routes, strict=True))
