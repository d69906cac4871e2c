"""Converting one Python grid (text, rows, an array, or a set or dict of points) to a layer."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

import numpy as np

from termgrid.base import InputError
from termgrid.base.arrays import Array
from termgrid.base.text import width_of
from termgrid.frames.coloring import label_of
from termgrid.frames.frame import FrameLayer
from termgrid.frames.points import Axes, places_of
from termgrid.frames.tables import column_widths, table_text
from termgrid.vt.screen import check_size

_DARKEST_PICTURE = 16  # of 255; floats that are all lower are not meant as RGB
_OVERSHOOT = 0.5  # of the range of RGB, by which a computed colour may exceed it and be clipped
_ATTRIBUTES_NAMED = 6


def text_layer(text: str) -> FrameLayer:
    """Convert a multi-line string to a layer, dropping empty lines at the start and end.

    A double-width character counts as one cell if every row has them in the same positions.
    """
    return _lines_layer(text.replace("\r\n", "\n").strip("\n"))


def _lines_layer(text: str) -> FrameLayer:
    """Return a text layer, with `wide_cells` set if its double-width characters form columns."""
    layer = FrameLayer(text)
    rows = [] if text.isascii() else text.split("\n")
    widths = {char: width_of(char) for char in set().union(*rows)}
    if 2 not in widths.values() or 0 in widths.values() or "\x1b" in text:
        return layer
    is_a_table = len({tuple(map(widths.get, row)) for row in rows}) == 1
    return layer._replace(wide_cells=np.array(list(map(list, rows)))) if is_a_table else layer


def as_drawn_by_itself(value: object) -> object:
    """Return `str(value)` for a custom object with `__str__` or `__repr__`, or else `value`.

    Collections, arrays, numbers and Enums do not count as custom objects.
    """
    kind = type(value)
    is_understood = isinstance(value, Collection | Enum | int | float | complex | np.generic | None)
    prints = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
    return str(value) if prints and not (is_understood or hasattr(kind, "__array__")) else value


def rows_layer(rows: Sequence[Any]) -> FrameLayer:
    """Return the layer for a list of rows."""
    # Characters and bytes are far quicker to join than to make an array of.
    with suppress(TypeError, LookupError, ValueError):
        first = rows[0][0]
        if isinstance(first, Enum):
            return array_layer(np.asarray(rows, object))
        if isinstance(first, int) and all(isinstance(row, list) for row in rows):
            values = np.array([np.frombuffer(bytes(row), np.uint8) for row in rows])
            are_booleans = isinstance(first, bool) and values.max() < 2
            return FrameLayer(values > 0 if are_booleans else values)
    with suppress(TypeError):
        return _text_rows_layer(rows)
    try:
        return array_layer(rows)
    except InputError:  # numpy takes None beside RGB for rows of unlike length
        if (cells := np.array(rows, object)).ndim != 2:
            raise
        return array_layer(cells)


def _text_rows_layer(rows: Sequence[Any]) -> FrameLayer:
    """Join rows of text or of cells. A cell wider than the rest of its column widens them all."""
    rows = [row.decode("latin-1") if isinstance(row, bytes | bytearray) else row for row in rows]
    lines = [row if isinstance(row, str) else "".join(row) for row in rows]
    is_a_table = len(set(map(len, rows))) == 1 and not any(isinstance(row, str) for row in rows)
    text = "\n".join(line.rstrip("\n") for line in lines)
    if is_a_table and any(
        len(line) != len(rows[0]) or width_of(line) > len(line) for line in lines
    ):
        cells = np.array([[cell.rstrip("\n") for cell in row] for row in rows])
        return FrameLayer(table_text(cells, column_widths(cells)), wide_cells=cells)
    return _lines_layer(text)


def array_layer(picture: Any) -> FrameLayer:
    """Convert an array-like of numbers, booleans, text or RGB to a layer, or raise `InputError`."""
    if np.ma.isMaskedArray(picture) and picture.ndim == 2 and picture.dtype.kind in "biuf":
        is_set = ~np.ma.getmaskarray(picture)
        values = _spread(picture.compressed(), picture.shape, is_set)
        return array_layer(values)._replace(is_set=is_set)
    try:
        values = np.asarray(picture)
    except ValueError:
        raise InputError("the rows of a frame differ in length; make them the same") from None
    if values.dtype == object and values.ndim == 2:
        plain, is_set, labels = _plain(values.ravel().tolist())
        layer = array_layer(plain.reshape(*values.shape, *plain.shape[1:]))
        return layer._replace(is_set=is_set.reshape(values.shape), labels=labels)
    if values.dtype.kind in "US" and values.ndim in (1, 2):
        rows = values.astype(str).reshape(len(values), -1).tolist()
        return _text_rows_layer(rows)
    if values.shape[1:] == (2, 2) and not isinstance(picture, np.ndarray):
        raise InputError("these are pairs of points; give [p[0] for p in points]")
    if values.dtype.kind not in "biuf" or values.ndim not in (2, 3):
        found = f"this is an array of {values.dtype} with shape {values.shape}"
        raise InputError(f"an array of booleans or numbers has 1 or 2 dimensions; {found}")
    return FrameLayer(_rgb(values) if values.ndim == 3 else _narrowed(values))


def _plain(cells: list[Any]) -> tuple[Array, Array, dict[object, object]]:
    """Convert Python cell values to an array of numbers or characters.

    Return the array, a mask of the cells that are not None, and the labels of any Enum values.
    """
    is_set = np.ones(len(cells), bool)
    members: dict[Enum, object] = {}
    if not set(map(type, cells)) <= {str, int, float, bool}:  # which need no look at each
        is_set = np.array([cell is not None for cell in cells])
        members = {cell: _value_of(cell) for cell in set(filter(_is_member, cells))}
        present = (cell for cell in cells if cell is not None)
        cells = [members[cell] if _is_member(cell) else _own_mark(cell) for cell in present]
    try:
        values = np.asarray(cells or np.zeros(0, bool))
    except ValueError:
        values = np.asarray(None)
    if values.dtype.kind not in "biufU":
        raise InputError(_about_odd_cells(cells))
    labels = {value: label_of(member) for member, value in members.items()}
    return _spread(values, is_set.shape, is_set), is_set, labels


def _about_odd_cells(cells: list[Any]) -> str:
    """Return the error message for cells that cannot be shown, with a `key=` that may help."""
    wanted = "cells must be all characters, all numbers, all RGB or all of one Enum"
    odd = next((cell for cell in cells if not isinstance(cell, str | int | float)), None)
    if isinstance(odd, Mapping):
        return f"{wanted}; give a key such as key=lambda cell: max(cell.values())"
    names = [*getattr(odd, "__dict__", ()), *getattr(odd, "__slots__", ())][:_ATTRIBUTES_NAMED]
    if not names:
        return f"{wanted}; give key=, a function from a cell to one of those"
    return f"{wanted}; give key=lambda cell: cell.NAME, with one of {', '.join(names)}"


def _own_mark(cell: object) -> object:
    """Return the text of a custom object that prints as one character, or else `cell`."""
    text = as_drawn_by_itself(cell)
    return text if isinstance(text, str) and len(text) == 1 else cell


def _is_member(cell: object) -> bool:
    return isinstance(cell, Enum)


def _value_of(member: Enum) -> object:
    """Return the cell value for an Enum member.

    That is the member's value if it is a number or one character, and otherwise the member's
    position in its Enum, counted from 1.
    """
    value = member.value
    is_a_cell = isinstance(value, int | float) or (isinstance(value, str) and len(value) == 1)
    return value if is_a_cell else list(type(member)).index(member) + 1


def _spread(values: Array, shape: tuple[int, ...], places: Any) -> Array:
    """Return an array of the given shape, with `values` at `places` and blanks elsewhere."""
    blank = {"U": " ", "f": np.nan}.get(values.dtype.kind, 0)
    grid = np.full((*shape, *values.shape[1:]), blank, values.dtype)
    grid[places] = values
    return grid


def _rgb(values: Array) -> Array:
    """Return a 3-D array as RGB bytes, or raise an error if its values are not colours.

    Whole numbers run to 255, and floats to 1 unless some are far more. A fourth channel is alpha.
    """
    finite = np.nan_to_num(values) if values.dtype.kind == "f" else values
    low = float(finite.min(initial=0))
    high = float(finite.max(initial=0))
    full = 255 if values.dtype.kind in "iu" or high > 1 + _OVERSHOOT else 1
    is_in_range = low >= -_OVERSHOOT * high and high <= full * (1 + _OVERSHOOT)
    is_visible = values.dtype.kind != "f" or full == 1 or high >= _DARKEST_PICTURE
    channels = values.shape[2]
    has_alpha = channels == 4 and (values.dtype == np.uint8 or (values[..., 3] == full).any())
    if values.dtype == bool or not (is_in_range and is_visible and (channels == 3 or has_alpha)):
        found = f"this is 3-D, with shape {values.shape}, and is not RGB"
        raise InputError(f"{found}; give a slice such as a[0], or key=max or key=len for each cell")
    if values.dtype == np.uint8:
        return values[..., :3].copy()
    return np.asarray((finite[..., :3] * (255 / full)).clip(0, 255).round(), np.uint8)


def _narrowed(values: Array) -> Array:
    """Return a copy of the values, as single bytes if they are whole numbers that fit."""
    if values.dtype.kind in "iu" and values.size:
        fits = 0 <= np.bitwise_or.reduce(values, None) < 256
        return values.astype(np.uint8 if fits else values.dtype)
    is_usual = values.dtype.kind != "f" or values.dtype == np.float32
    return values.copy() if is_usual else values.astype(np.float64)


def points_layer(points: Collection[Any], cells: list[Any] | None, order: Axes) -> FrameLayer:
    """Build a grid layer that holds each value in `cells` at the matching coordinate in `points`.

    Without `cells`, each point is True. `order` says whether a plain pair is (x, y) or (row, col).
    """
    if not points:
        return FrameLayer(np.zeros((0, 0), bool))
    places, axes = places_of(points, order)
    left, top = places.min(axis=0).tolist()
    right, bottom = places.max(axis=0).tolist()
    shape = bottom - top + 1, right - left + 1
    check_size(*shape)
    index = places[:, 1] - top, places[:, 0] - left
    if cells is None:
        return FrameLayer(_spread(np.ones(1, bool), shape, index), corner=(left, top), axes=axes)
    values, is_set, labels = _plain(cells)
    layer = array_layer(_spread(values, shape, index))
    is_set = _spread(is_set, shape, index)
    return layer._replace(corner=(left, top), axes=axes, is_set=is_set, labels=labels)
