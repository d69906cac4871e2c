"""The keys that swap the axes and flip y, and the argument that would do the same."""

from collections.abc import Callable

from termgrid.frames.feed import Feed
from termgrid.frames.frame import Frame
from termgrid.frames.points import ROW_COL, Notation
from termgrid.scene import Binding, Controls


class AxisKeys:
    """Changes how a feed's frames are drawn. `on_change` is called after each key."""

    def __init__(self, feed: Feed, on_change: Callable[[], None]) -> None:
        self._feed = feed
        self._on_change = on_change

    def bindings(self) -> list[Binding]:
        return [Binding(("t", "y"), "swap the axes, flip y", self._toggle)]

    def status(self, frame: Frame | None) -> list[str]:
        """Return status-line hints on how to get the swapped or flipped view from code.

        An example is `axes="row,col"`. The list is empty if the user has not swapped or flipped
        axes.
        """
        if not (frame and (self._feed.swaps_axes or self._feed.flips_y)):
            return []
        if not frame.is_from_python:  # printed by a program, so there is no argument
            return ["swapped"] * frame.is_swapped + ["flipped"] * frame.is_flipped
        pairs = next((layer.axes for layer in frame.layers if layer.axes.is_bare), None)
        if pairs:
            axes = pairs.swapped if frame.is_swapped else pairs
            return [axes._replace(is_up=frame.is_flipped).argument]
        top = frame.layers[-1].axes if frame.layers else ROW_COL
        has_fields = top.notation is Notation.FIELDS
        advice = f"points (p.{top.down}, p.{top.across})" if has_fields else "numpy.transpose(grid)"
        argument = top._replace(is_up=frame.is_flipped).argument
        return [advice] * frame.is_swapped + [argument] * (frame.is_flipped or self._feed.flips_y)

    def _toggle(self, _controls: Controls, key: str) -> None:
        self._feed.swaps_axes ^= key == "t"
        self._feed.flips_y ^= key == "y"
        self._on_change()
