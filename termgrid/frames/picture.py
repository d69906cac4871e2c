"""`LayerPicture`: a frame's layer as an array of cell values, ready to draw or print."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from termgrid.base import Box, Cell
from termgrid.base.arrays import Array, reframed
from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import FrameLayer
from termgrid.graphics.canvas import WIDE, char_of, cluster_cells, text_of
from termgrid.graphics.color import INDEXED, LUMINANCE, RGB, Color
from termgrid.graphics.style import BACKGROUND_BITS, BACKGROUND_SHIFT
from termgrid.vt.screen import Screen

SHADES = ".:-=+*#%@"  # from the least value to the greatest; a space is no value
MAX_KINDS = 12  # whole numbers from 0 to this have a colour each; others are on a ramp
BACKGROUND_CHARS = " .0_·░⬜"  # characters commonly used for an empty cell

_BLANKS = [0, *map(ord, BACKGROUND_CHARS), *(WIDE + ord(char) for char in BACKGROUND_CHARS)]
_LAYER_MARKS = "#o*@x+%&$"  # the character for True, by layer index


class PictureKind(Enum):
    """How the values of a picture are drawn."""

    TEXT = auto()  # characters with styles
    CELLS = auto()  # booleans or small whole numbers, with a colour for each
    RAMP = auto()  # other numbers, on a colour ramp
    RGB = auto()


class LayerPicture(NamedTuple):
    """A `FrameLayer` laid out for drawing: always an array, padded to the size of the frame.

    It is made on demand and never stored. For text, `values` is indexed [row, column, 0 for the
    character or 1 for the style].
    """

    kind: PictureKind
    values: Array
    is_set: Array
    box: Box
    layer: FrameLayer
    coloring: Coloring
    place: int = 0  # layer index, from the bottom
    is_flipped: bool = False  # then a row's number in `box` is minus its coordinate
    columns: Array | None = None  # with wide cells, the x of the cell in each column of `values`

    @property
    def span(self) -> tuple[float, float]:
        """Return the low and high values at the two ends of the layer's colour gradient."""
        return self.coloring.limits or self.layer.inliers or self.layer.span

    def outliers(self) -> Array | None:
        """Return a mask of the outliers excluded from the colour ramp, or None if it has none."""
        if self.kind is not PictureKind.RAMP or self.coloring.limits or not self.layer.inliers:
            return None
        low, high = self.layer.inliers
        return np.asarray(((self.values < low) | (self.values > high)) & self.filled())

    def coordinates_of(self, cell: Cell) -> Cell:
        """Convert a cell of `box` to the user's (x, y) coordinates, undoing flips and widening."""
        x, y = cell
        if self.columns is not None:
            x = int(self.columns.take(x - self.box.left, mode="clip"))
        return x, -y if self.is_flipped else y

    @property
    def mark(self) -> str:
        """Return the character that stands for True in this layer."""
        return _LAYER_MARKS[self.place]

    def chosen_cells(self) -> Iterator[tuple[Array, Color | RGB | None]]:
        """Yield (mask, colour) for each value that the user gave a custom colour."""
        by_label = {label: value for value, label in self.layer.labels.items()}
        for key, color in self.coloring.colors.items():
            value = by_label.get(key, key)
            if self.kind is PictureKind.TEXT and isinstance(value, str):
                cells = cluster_cells(value)
                if len(cells) == 1 or cells[1:] == [WIDE]:
                    yield self.values[..., 0] == cells[0], color
            elif self.values.ndim == 2 and isinstance(value, int | float):
                yield (self.values == value) & self.is_set, color

    def filled(self) -> Array:
        """Return a mask of the cells that are not background."""
        if self.kind is PictureKind.TEXT:
            cells = ~np.isin(self.values[..., 0], _BLANKS) | has_background_color(
                self.values[..., 1]
            )
        elif self.kind is PictureKind.CELLS:
            cells = self.values > 0
        else:
            cells = self.is_set & np.isfinite(np.atleast_3d(self.values)[..., 0])
        for chosen, color in self.chosen_cells():
            cells[chosen] = color is not None
        return np.asarray(cells)

    def shares(self) -> Array:
        """Return each cell's value normalized to 0-1 (brightness for RGB), or NaN if unset."""
        if self.kind is PictureKind.RGB:
            return np.asarray(self.values @ np.divide(LUMINANCE, 255))
        low, high = self.span
        with np.errstate(all="ignore"):
            shares = ((self.values.astype(float) - low) / ((high - low) or 1)).clip(0, 1)
        return np.where(self.filled(), shares, np.nan)

    def rows(self) -> list[str]:
        """Return the picture as text. Whole numbers are exact; floats and colours are shades."""
        if isinstance(self.layer.content, Screen) and any(self.layer.content.size):
            return self.layer.content.lines()
        if self.kind is PictureKind.TEXT:
            return Screen(self.values[..., 0].astype(np.uint32), self.values[..., 1]).rows()
        if self.values.dtype.kind not in "iu" or self.kind is PictureKind.RGB:
            return [text_of(row) for row in self.chars()]
        ends = *self.layer.span, self.values.min(initial=0), self.values.max(initial=0)
        width = max(len(str(int(end))) for end in ends)
        gap = " " if width > 1 else ""
        cells = self.values.astype(object)
        if self.kind is PictureKind.RAMP:  # on which 0 is a value like any other
            cells[~self.is_set] = "."
        return [gap.join(f"{cell:>{width}}" for cell in row) for row in cells.tolist()]

    def chars(self) -> Array:
        """Return, for each cell, the code point of the character that shows it as text."""
        if self.kind is PictureKind.TEXT:
            return np.maximum(self.values[..., 0], ord(" ")).astype(np.uint32)
        if self.kind is not PictureKind.CELLS:
            return shaded(self.shares()).astype(np.uint32)
        marks = f".{self.mark}" if self.values.dtype == bool else "0123456789ABC"
        return np.array(list(map(ord, marks)), np.uint32).take(self.values, mode="clip")

    def value_at(self, cell: Cell) -> str:
        """Return a cell's value formatted as in Python, or an empty string if it has none."""
        x = cell[0] - self.box.left
        y = cell[1] - self.box.top
        if not (self.box.has(*cell) and self.is_set[y, x]):
            return ""
        value = self.values[y, x]
        if self.kind is PictureKind.TEXT and self.columns is not None:
            chars = self.values[y, self.columns == self.columns[x], 0].tolist()
            word = "".join(char_of(char) for char in chars if char not in (0, WIDE)).strip() or " "
            return str(self.layer.labels.get(word, repr(word)))
        if self.kind is PictureKind.TEXT:
            start = x - 1 if value[0] == WIDE else x  # the right half of a wide character
            char = char_of(int(self.values[y, start, 0]))
            return str(self.layer.labels.get(char, repr(char))) if value[0] else ""
        if self.kind is PictureKind.RGB:
            return str(tuple(value.tolist()))
        return str(self.layer.labels.get(value.item(), value))

    def within(self, box: Box) -> "LayerPicture":
        """Return the picture cropped or padded to `box`."""
        if box == self.box:
            return self
        blank = {"f": np.nan, "U": " "}.get(self.values.dtype.kind, 0)
        is_set_outside = self.values.dtype == bool and self.layer.is_set is None
        values = reframed(self.values, self.box, box, blank)
        is_set = reframed(self.is_set, self.box, box, is_set_outside)
        # `columns` describes only the old box.
        return self._replace(values=values, is_set=is_set, box=box, columns=None)


def numbers_of_layers(pictures: Sequence[LayerPicture]) -> list[str]:
    """Return lines that tabulate the exact values of layers whose text form is only shading."""
    lines = []
    for picture in pictures:
        is_float = picture.values.dtype.kind == "f"
        if picture.kind is PictureKind.RAMP and (is_float or len(pictures) > 1):
            values = np.where(picture.is_set, picture.values, np.nan)
            width = max(len(f"{value:.8g}") for value in np.unique(values)[:1000].tolist() or [0])
            formatter: Any = {"all": f"{{:>{width}.8g}}".format}
            text = np.array2string(values, max_line_width=400, formatter=formatter)
            lines += [f"{picture.layer.name or 'values'}:", *text.split("\n")]
    return lines


def rows_of_layers(pictures: Sequence[LayerPicture]) -> list[str]:
    """Return the frame as text. Each cell shows the topmost layer in which it is filled."""
    if len(pictures) == 1:
        return pictures[0].rows()
    chars = pictures[0].chars()
    for picture in pictures[1:]:
        chars = np.where(picture.filled(), picture.chars(), chars)
    return [text_of(row) for row in chars]


def has_background_color(styles: Array) -> Array:
    """Return a mask of styles with a background other than black, which curses uses everywhere."""
    return np.isin((styles & BACKGROUND_BITS) >> BACKGROUND_SHIFT, (0, INDEXED), invert=True)


def shaded(shares: Array) -> Array:
    """Map values from 0 to 1 to the code points of `SHADES`, and NaN to a space."""
    steps = np.nan_to_num(shares * len(SHADES) + 1).astype(int).clip(0, len(SHADES))
    return np.asarray(np.frombuffer(f" {SHADES}".encode(), np.uint8)[steps])


def changes(pictures: Sequence[LayerPicture], before: Sequence[LayerPicture]) -> Array:
    """Return, for each cell, whether any layer differs from the earlier layer of the same name."""
    earlier = {picture.layer.name: picture for picture in before}
    differs = np.zeros(pictures[0].values.shape[:2], bool)
    for picture in pictures:
        other = earlier.get(picture.layer.name)
        if not other or other.values.shape[2:] != picture.values.shape[2:]:
            differs |= picture.is_set
            continue
        other = other.within(picture.box)
        differs |= unequal(picture.values, other.values)
        differs |= (picture.is_set != other.is_set) & (picture.kind is not PictureKind.TEXT)
    return differs


def unequal(first: Array, second: Array) -> Array:
    """Return which cells differ between two arrays of one shape. NaN equals NaN."""
    unlike = (first != second) & ((first == first) | (second == second))
    return np.asarray(np.atleast_3d(unlike).any(axis=2))
