"""Converting the values that the user's Python gives to frames: layers, captions and warnings."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from numbers import Number
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, InputError
from termgrid.base.errors import is_library
from termgrid.base.escapes import without_escapes
from termgrid.base.text import without_controls
from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import Frame, FrameLayer
from termgrid.frames.grids import as_drawn_by_itself
from termgrid.frames.keyed import Key, checked_key, has_layers, keyed
from termgrid.frames.orientation import Orientation
from termgrid.frames.points import ROW_COL, ROWS, Axes, is_point
from termgrid.frames.printed.page import page_of
from termgrid.frames.shapes import RECORDS_ADVICE, is_cell, is_row, is_whole, layer_of
from termgrid.frames.spans import Spans
from termgrid.vt.screen import FrameTooLarge, check_size

MAX_LAYERS = 9  # each has a digit for its key
_MAX_CAPTION_LENGTH = 1000
_MAX_EXTENT = 10**6  # cells; beyond that, the view moves on with the points
_TWO_COLUMNS = "took this as a grid two cells wide; for points, give set(map(tuple, pairs))"
_RECORDS = f"took this as a narrow grid; {RECORDS_ADVICE}"
_AXES_OF_A_GRID = "axes is for points; for a grid indexed [x][y], give numpy.transpose(grid)"
_FLIPPED_GRID = "flipped the rows; for a grid indexed [x][y], give numpy.transpose(grid)"
_MAX_FIELDS = 4  # as a position and a velocity have
_NOT_RGB = "this 3-D array has only 0 and 1, so it is no RGB picture; give one slice, such as a[0]"
_COORDINATES = re.compile(r"\W*\d+\W+\d+\W*")
_TEXT_KEYS = "a dict with text keys names layers; for cells, use keys such as (3, 0)"


class Conversion(NamedTuple):
    """The user's options for reading Python values: the axis order, and a per-cell function."""

    axes: Axes | None = None
    key: Key | None = None

    @classmethod
    def of(cls, axes: object, key: object) -> "Conversion":
        return cls(None if axes is None else Axes.named(axes), checked_key(key))


DEFAULT_CONVERSION = Conversion()


class FrameConverter:
    """Converts each grid or set of points from the user's Python code to a `Frame`.

    It carries the axis order, bounding box and value ranges over from one frame to the next.
    """

    def __init__(self, coloring: Coloring, conversion: Conversion = DEFAULT_CONVERSION) -> None:
        self.orientation = Orientation(conversion.axes)
        self.key = conversion.key
        self._extent = NO_BOX
        self._spans = Spans(coloring.background_numbers)

    def yielded(self, given: object, number: int, producer: object) -> Frame:
        """Convert a yielded picture, or a pair of picture and caption, to a `Frame`.

        An error names the frame's `number`, and the line of `producer` that yielded it.
        """
        if isinstance(given, Frame):
            return given
        try:
            return self.frame(*picture_and_caption(given))
        except InputError as error:
            place = ""
            code = getattr(producer, "gi_frame", None)
            if code and not is_library(code.f_code.co_filename):
                place = f" ({Path(code.f_code.co_filename).name}, line {code.f_lineno})"
            raise InputError(f"frame {number}{place}: {error.cause}") from None

    def frame(self, picture: object, caption: str = "") -> Frame:
        """Convert a picture to a `Frame`. If too large, it gets a note in place of layers."""
        picture = _drawn_if_own(keyed(picture, self.key) if self.key else picture)
        if isinstance(picture, str):
            page, _ = page_of(picture.replace("\r\n", "\n"), margin=1)
            picture = [page.content]
            caption = ", ".join(filter(None, (caption, page.caption)))
        caption = caption and " ".join(without_escapes(caption[:_MAX_CAPTION_LENGTH]).split())
        try:
            layers = self._layers(picture)
            note = self._warning_about(picture, layers) or self.orientation.note
            self._grow_extent(layers)
        except FrameTooLarge as error:
            return Frame((), caption, note=error.cause)
        measured = tuple(map(self._spans.measured, layers))
        is_flipped = bool(self.orientation.given and self.orientation.given.is_up)
        frame = Frame(measured, caption, self._extent, note=note)
        return frame._replace(is_from_python=True, is_flipped=is_flipped)

    def _layers(self, picture: Any) -> list[FrameLayer]:
        """Convert `picture` to layers: one per item if it is a dict with text keys, else one."""
        if not has_layers(picture):
            return self.orientation.layers(lambda order: [layer_of(picture, "", order)])
        _check_names(picture)
        named = {without_controls(str(name)): _drawn_if_own(each) for name, each in picture.items()}
        tables = {name: _table_of_points(each) for name, each in named.items()}
        # With no wider grid for them to lie on, the tables are grids themselves.
        if any(_is_a_wide_grid(named[name]) for name, table in tables.items() if table is None):
            if any(table and _is_numpy(named[name]) for name, table in tables.items()):
                self.orientation.prefer(ROW_COL)  # as argwhere and nonzero give them
            named |= {name: table for name, table in tables.items() if table is not None}
        layers = self.orientation.layers(
            lambda order: [_named_layer(name, each, order) for name, each in named.items()]
        )
        _check_fit(layers, named)
        return layers

    def _warning_about(self, picture: object, layers: Sequence[FrameLayer]) -> str:
        """Return a warning if the picture may have been misread, or else an empty string.

        A 3-D array whose greatest value is 1 may not be RGB. In a first frame, that is an error.
        """
        for layer in layers:
            values = layer.content
            if isinstance(values, np.ndarray) and values.ndim == 3 and values.max(initial=0) == 1:
                if self._extent is NO_BOX:  # later on, it may be a picture that fades in
                    raise InputError(_NOT_RGB)
                return _NOT_RGB
        if _is_a_table(picture) and layers[0].box.height > 2:
            return _TWO_COLUMNS
        if not layers or layers[0].name or layers[0].axes is not ROWS:
            return ""
        if (axes := self.orientation.given) and not axes.is_down_first:
            return _FLIPPED_GRID if axes.is_up else _AXES_OF_A_GRID
        return _RECORDS if _may_be_records(picture, layers[0]) else ""

    def _grow_extent(self, layers: Sequence[FrameLayer]) -> None:
        """Extend the bounding box of all frames so far to cover these layers."""
        placed = (each for each in layers if each.name or not _is_bare_text(each))
        boxes = [box for box in (each.box for each in placed) if box.width and box.height]
        if not boxes:
            return
        own = reduce(Box.union, boxes)
        check_size(own.height, own.width)
        both = own if self._extent is NO_BOX else own.union(self._extent)
        self._extent = both if both.width * both.height <= _MAX_EXTENT else own


def _check_names(named: Mapping[Any, object]) -> None:
    """Raise an error if a dict of named layers has too many, or looks like a dict of cells.

    Keys such as "3,4", or values that are all single cells, suggest a dict of cells.
    """
    has_coordinates = all(_COORDINATES.fullmatch(str(name)) for name in named)
    has_only_cells = all(is_cell(each) and each is not None for each in named.values())
    if has_coordinates or (has_only_cells and len(named) > 1):
        raise InputError(_TEXT_KEYS)
    if len(named) > MAX_LAYERS:
        count = f"a frame has up to {MAX_LAYERS} layers; this has {len(named)}"
        raise InputError(f"{count}, since {_TEXT_KEYS}")


def _check_fit(layers: Sequence[FrameLayer], named: Mapping[str, Any]) -> None:
    """Refuse a flat list or a table of records that would be drawn over another layer's grid."""
    grids = [layer for layer in layers if layer.axes is ROWS]
    for layer in grids:
        value = named[layer.name]
        others = [other.box for other in grids if other is not layer]
        if is_row(value) and any(box.height > 1 for box in others):
            advice = "give points such as [divmod(i, width) for i in items], or rows"
            raise InputError(f"layer {layer.name!r} is a flat list over a grid; {advice}")
        is_whole_numbers = (
            isinstance(layer.content, np.ndarray) and layer.content.dtype.kind in "iu"
        )
        width = layer.box.width
        has_tuples = isinstance(value, Sequence) and value and isinstance(value[0], tuple)
        is_narrow = width > 2 and (has_tuples or width <= _MAX_FIELDS)
        is_on_top = layer is not layers[0]
        misfits = others and all(box.size != layer.box.size for box in others)
        if is_whole_numbers and is_narrow and is_on_top and misfits:
            raise InputError(f"layer {layer.name!r} is not the grid's size; {RECORDS_ADVICE}")


def _is_bare_text(layer: FrameLayer) -> bool:
    """Return whether a layer is text with no coordinates, whose size may vary between frames."""
    return isinstance(layer.content, str) and layer.axes is ROWS


def _drawn_if_own(picture: object) -> object:
    """Return `str(picture)` if it is a custom object that prints as several lines, else itself."""
    text = as_drawn_by_itself(picture)
    return text if isinstance(text, str) and "\n" in text.strip("\n") else picture


def _named_layer(name: str, picture: object, order: Axes) -> FrameLayer:
    try:
        return layer_of(picture, name, order)
    except InputError as error:
        raise type(error)(f"layer {name!r}: {error.cause}") from None


def _is_numpy(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, tuple) else value, np.ndarray)


def _is_flat_pair(value: Any) -> bool:
    is_list = isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim == 1)
    return is_list and len(value) == 2 and all(is_whole(number) for number in value)


def _is_a_table(value: Any) -> bool:
    """Return whether a value has rows of two whole numbers, which may be a grid or points."""
    if isinstance(value, np.ndarray):
        return value.shape[1:] == (2,) and value.dtype.kind in "iu"
    return isinstance(value, Sequence) and bool(value) and _is_flat_pair(value[0])


def _may_be_records(picture: object, layer: FrameLayer) -> bool:
    """Return whether a list is narrow enough that its rows may be records like (x, y, dx, dy)."""
    values = layer.content
    if not (isinstance(picture, list) and isinstance(values, np.ndarray) and values.ndim == 2):
        return False
    height, width = values.shape
    return values.dtype.kind in "iu" and 2 < width <= _MAX_FIELDS and height > 2 * width


def _table_of_points(value: Any) -> list[tuple[int, ...]] | None:
    """Convert a table of integer pairs to a list of point tuples, or else return None.

    A lone pair, and the two arrays that `numpy.nonzero` returns, are accepted too.
    """
    if _is_flat_pair(value):
        value = [value]
    elif isinstance(value, tuple) and [getattr(each, "ndim", 0) for each in value] == [1, 1]:
        value = np.transpose(value)  # from nonzero
    if not _is_a_table(value):
        return None
    return list(map(tuple, value.tolist() if isinstance(value, np.ndarray) else value))


def _is_a_wide_grid(value: Any) -> bool:
    if isinstance(value, str | Mapping | set | frozenset):
        return True
    rows: Any = value if isinstance(value, Sequence) or getattr(value, "ndim", 0) > 1 else ()
    return len(rows) > 0 and hasattr(rows[0], "__len__") and len(rows[0]) > 2


def picture_and_caption(given: object) -> tuple[object, str]:
    """Return the picture and the caption in a yielded value. The caption may be empty.

    A pair may hold the two in either order. If the order is unclear, the picture is first.
    """
    if not (isinstance(given, tuple) and len(given) == 2) or is_point(given):
        return given, ""
    first, second = given
    if _is_a_caption(second) and not isinstance(first, Number):
        return first, str(second)
    if _is_a_caption(first):
        return second, str(first)
    is_two_rows = _is_a_row(first) or is_point(first)
    return (given, "") if is_two_rows else (first, str(second))


def _is_a_caption(value: object) -> bool:
    return isinstance(value, Number) or (isinstance(value, str) and "\n" not in value.strip("\n"))


def _is_a_row(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1
    if isinstance(value, str) or not (isinstance(value, Sequence) and value):
        return False
    return len(value[0]) == 1 if isinstance(value[0], str) else not hasattr(value[0], "__len__")
