"""Guessing whether a program's pairs are (x, y) or (row, col), from how they fit its grid."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import reduce

from termgrid.base import Box
from termgrid.frames.frame import FrameLayer
from termgrid.frames.points import BARE_NOTATIONS, ROW_COL, X_Y, Axes, Notation


class _Fit(Enum):
    """Whether some points fit inside a grid only as given, only transposed, or it is unclear."""

    AS_DRAWN = auto()
    TURNED = auto()
    EITHER = auto()  # or neither, or there is no grid


class Orientation:
    """Guesses whether the user's coordinate pairs are (x, y) or (row, col).

    The guess is made only once, so that the picture is never transposed partway through a run.
    """

    def __init__(self, axes: Axes | None) -> None:
        self.given = axes
        self.warning = ""  # if points fit only the other way round
        self._guess: Axes | None = None
        self._hint = ""
        # Notations whose points have fitted only as drawn. A later stray point proves nothing.
        self._proven: set[Notation] = set()

    @property
    def note(self) -> str:
        """Return a warning if points fit only when transposed, or a hint on the guessed axes."""
        is_as_documented = self._guess == X_Y and not self._proven.isdisjoint(BARE_NOTATIONS)
        hint = "" if is_as_documented else self._hint
        return self.warning or hint

    def prefer(self, order: Axes) -> None:
        """Use `order`, unless one has been chosen already."""
        self._guess = self._guess or order

    def layers(self, build: Callable[[Axes], list[FrameLayer]]) -> list[FrameLayer]:
        """Return the layers that `build` makes, given the order in which to read coordinate pairs.

        Unless the user gave the order, it is guessed once: (x, y), or (row, col) if only that puts
        the points inside the grid. Any warning about the guess is then available as `note`.
        """
        order = (self.given or self._guess or X_Y)._replace(is_up=False)  # the frame is flipped
        layers = build(order)
        bare = [layer for layer in layers if layer.axes.is_bare]
        if bare and not (self.given or self._hint):
            if _fit(bare, layers) is _Fit.TURNED:
                order = order.swapped
                layers = build(order)
            self._guess = order
            self._hint = _hint_for(order, bare[0].axes.notation)
        self._judge(layers, order)
        return layers

    def _judge(self, layers: Sequence[FrameLayer], order: Axes) -> None:
        """Set the warning if a layer's points fit the grid only with their axes swapped."""
        for layer in layers:
            notation = layer.axes.notation
            if notation is Notation.ROWS or notation in self._proven:
                continue
            fit = _fit([layer], layers)
            if fit is _Fit.TURNED:
                self.warning = _warning_for(layer, order)
            elif fit is _Fit.AS_DRAWN:
                self._proven.add(notation)


def _fit(points: Sequence[FrameLayer], layers: Sequence[FrameLayer]) -> _Fit:
    """Return whether `points` fit inside the grid layers as given, or only with x and y swapped.

    The result is `EITHER` if they fit both ways or neither.
    """
    grids = (layer.box for layer in layers if layer.axes.notation is Notation.ROWS)
    grid = reduce(Box.union, grids, Box(0, 0, 0, 0))
    box = reduce(Box.union, (layer.box for layer in points))
    turned = box.transposed()
    if grid.holds(box) == grid.holds(turned):
        return _Fit.EITHER
    return _Fit.AS_DRAWN if grid.holds(box) else _Fit.TURNED


def _hint_for(order: Axes, notation: Notation) -> str:
    first, second = order.names
    form = f"{first} + {second} * 1j" if notation is Notation.COMPLEX else f"({first}, {second})"
    upward = "" if order.is_down_first else ', or "x,-y" for y up'
    return f"took points as {form}; if they are not, add {order.swapped.argument}{upward}"


def _warning_for(layer: FrameLayer, order: Axes) -> str:
    advice = f"add {order.swapped.argument}"
    if layer.axes.notation is Notation.FIELDS:
        across = layer.axes.across
        pair = f"(p.{across}, p.{layer.axes.down})"
        advice = f"if {across} is the row, give pairs {pair} with {ROW_COL.argument}"
    return f"{layer.name!r} fits the grid only the other way round; {advice}"
