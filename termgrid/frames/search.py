"""Searching a frame for text or a shape, and measuring how uniform its cells are."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from termgrid.base import InputError
from termgrid.base.arrays import Array
from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import Frame, FrameLayer
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import LayerPicture, PictureKind
from termgrid.frames.printed.layout import laid_out
from termgrid.graphics.canvas import SPACE, cluster_cells

_MAX_QUERY_LENGTH = 1000
_EARLY_EXIT_INTERVAL = 8  # how often to check whether any candidate is left
_CLOSE_STEPS = 16  # floats are quantized to this many levels before comparison


class Query:
    """Text to find in a caption, or as a shape in a picture. A typed `\\n` starts a new row.

    In a numeric grid, `#` matches nonzero, `.` matches 0, and a numeric query matches that value.
    """

    def __init__(self, text: str) -> None:
        if not text or len(text) > _MAX_QUERY_LENGTH:
            raise InputError(f"give 1 to {_MAX_QUERY_LENGTH:,} characters to find")
        self.text = text
        self._folded = text.casefold()
        rows = text.replace("\\n", "\n").strip("\n").split("\n")
        self._cells = [
            (y, x, code) for y, row in enumerate(rows) for x, code in enumerate(cluster_cells(row))
        ]
        self._height = max((y for y, _, _ in self._cells), default=0) + 1
        self._width = max((x for _, x, _ in self._cells), default=0) + 1
        self._number: float | None = None
        with suppress(ValueError):
            self._number = int(text) if text.lstrip("-").isdigit() else float(text)

    def is_in(self, frame: Frame) -> bool:
        if self.is_in_words(frame.caption):
            return True
        if frame.is_swapped or frame.is_flipped:  # match the displayed orientation
            return self.cells_of(pictures_of(frame, Coloring())) is not None
        corners = (self._corners(*raw_cells(layer), layer.is_set) for layer in frame.layers)
        return any(each is not None for each in corners)

    def is_in_words(self, words: str) -> bool:
        return self._folded in words.casefold()

    def cells_of(self, pictures: Sequence[LayerPicture]) -> Array | None:
        """Return the cells that match in any layer, or None if none do."""
        masks = []
        for picture in pictures:
            is_text = picture.kind is PictureKind.TEXT
            values = picture.values[..., 0] if is_text else picture.values
            cells = self.cells_in(values, is_text, picture.is_set)
            if cells is not None:
                masks.append(cells)
        return np.logical_or.reduce(masks) if masks else None

    def cells_in(self, values: Array, is_text: bool, is_set: Array) -> Array | None:
        """Return a mask of the cells that any match of the shape covers, or None if none match."""
        corners = self._corners(values, is_text, is_set)
        if corners is None or corners.shape == values.shape:
            return corners
        covered = np.zeros(values.shape, bool)
        height, width = corners.shape
        for y, x, _ in self._cells:
            covered[y : y + height, x : x + width] |= corners
        return covered

    def _corners(self, values: Array, is_text: bool, is_set: Array | None) -> Array | None:
        """Return a mask of the top left corners of all matches, or None if there are none."""
        if values.ndim != 2 or not self._cells:
            return None
        if not is_text and values.dtype != bool and self._number is not None:
            found = (values == self._number) & (True if is_set is None else is_set)
            return np.asarray(found) if found.any() else None
        rows, columns = values.shape
        if rows < self._height or columns < self._width:
            return None
        corners = np.ones((rows - self._height + 1, columns), bool)
        masks: dict[int, Array] = {}
        # Flat arrays are many times quicker to combine than slices of rows.
        found = corners.ravel()[: corners.size - self._width + 1]
        for count, (y, x, code) in enumerate(self._cells, start=1):
            if code not in masks:
                masks[code] = _cells_like(code, values.ravel(), is_text)
            found &= masks[code][y * columns + x :][: len(found)]
            if count % _EARLY_EXIT_INTERVAL == 0 and not found.any():
                return None
        corners = corners[:, : columns - self._width + 1]
        return np.asarray(corners) if corners.any() else None


def _cells_like(code: int, values: Array, is_text: bool) -> Array:
    """Return which values match one character of a query."""
    if is_text:
        return np.asarray(values <= SPACE if code == SPACE else values == code)
    if code == ord("#"):
        return np.asarray(values if values.dtype == bool else (values != 0) & (values == values))
    if code in (SPACE, ord(".")):
        return np.asarray(np.logical_not(values))
    return np.asarray((values == code - ord("0")) & (ord("0") <= code <= ord("9")))


def raw_cells(layer: FrameLayer) -> tuple[Array, bool]:
    """Return a layer's numbers or character codes, and whether the layer is text."""
    content = layer.content
    if isinstance(content, np.ndarray):
        return content, False
    if not isinstance(content, str):
        return content.chars, True
    try:
        return laid_out(content, has_styles=False).chars, True
    except InputError:  # too large; the error is reported when the frame is drawn
        return np.zeros((0, 0), np.uint32), True


def uniformity_of(frame: Frame) -> float:
    """Return the fraction of adjacent cell pairs that are equal, over all layers."""
    alike = 0
    pairs = 0
    for layer in frame.layers:
        values, _ = raw_cells(layer)
        if values.dtype.kind == "f":
            with np.errstate(all="ignore"):
                values = np.nan_to_num(values * _CLOSE_STEPS / (np.ptp(layer.span) or 1)).round()
        for cells, neighbours in (values[1:], values[:-1]), (values[:, 1:], values[:, :-1]):
            alike += int(np.count_nonzero(cells == neighbours))
            pairs += cells.size
    return alike / pairs if pairs else 1
