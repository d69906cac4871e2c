"""The items that a producer yields: `Frame`, `Drafts` and `Marker`.

A `Frame` is a caption and one or more `FrameLayer`s. A layer's content is text, an array, or a
terminal's `Screen`. To be drawn, a layer is laid out as a `LayerPicture` (see `picture.py`).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termgrid.base import NO_BOX, Box, Cell
from termgrid.base.arrays import Array
from termgrid.base.escapes import without_escapes
from termgrid.frames.points import ROWS, Axes
from termgrid.vt.screen import Screen


class FrameLayer(NamedTuple):
    """One grid of a frame, in the compact form in which it is stored."""

    content: str | Screen | Array  # printed text, a terminal's screen, or numbers
    name: str = ""
    corner: Cell = (0, 0)
    axes: Axes = ROWS
    is_set: Array | None = None  # which cells have a value; None if all do
    labels: Mapping[object, object] = {}  # for a value that stands for an Enum member, its name
    span: tuple[float, float] = (0, 0)  # the minimum and maximum over all frames so far
    inliers: tuple[float, float] | None = None  # `span` without its far outliers, if it has any
    wide_cells: Array | None = None  # the text of each cell, if some are not one column wide

    @property
    def box(self) -> Box:
        """Return the layer's bounding box."""
        if self.wide_cells is not None:
            return Box(*self.corner, *self.wide_cells.shape[::-1])
        if isinstance(self.content, Screen):
            return Box(0, 0, *max(self.content.size, self.content.chars.shape[::-1]))
        if isinstance(self.content, str):
            rows = without_escapes(self.content).split("\n")
            return Box(*self.corner, max(map(len, rows)), len(rows))
        return Box(*self.corner, self.content.shape[1], self.content.shape[0])


class Frame(NamedTuple):
    """One step of an animation: its layers and its caption."""

    layers: tuple[FrameLayer, ...]  # the last is on top; with none, `note` says why
    caption: str = ""
    extent: Box = NO_BOX  # bounding box of this frame and earlier ones, for a stable view
    seconds: float | None = None  # playback timestamp, if the source has one
    note: str = ""  # a warning that the user's values may have been misread
    is_from_python: bool = False  # and not printed by a program
    is_swapped: bool = False  # whether it is drawn with its axes swapped
    is_flipped: bool = False  # whether it is drawn with its first row at the bottom

    @property
    def screen(self) -> Screen | None:
        """Return the terminal's screen that this frame shows, if it shows one."""
        content = self.layers[0].content if self.layers else None
        return content if isinstance(content, Screen) and any(content.size) else None


class Drafts(NamedTuple):
    """Provisional frames that are shown at once, and replaced by whatever is yielded next."""

    frames: Sequence[Frame]


class Marker(NamedTuple):
    """A label for the newest frame, such as an asciicast marker."""

    label: str
