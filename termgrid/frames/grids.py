"""Converting one Python grid (text, rows, an array, or a set or dict of points) to a layer."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from numbers import Number
from typing import Any

import numpy as np

from termgrid.base import InputError
from termgrid.base.arrays import Array
from termgrid.base.escapes import without_escapes
from termgrid.base.text import width_of
from termgrid.frames.coloring import label_of
from termgrid.frames.frame import FrameLayer
from termgrid.frames.points import Axes, is_point, places_of
from termgrid.vt.screen import check_size

_WANTED = (
    "a frame is text, a list of rows, a 2-D array of booleans, numbers or RGB,"
    " or a set or dict of points"
)


def layer_of(picture: Any, name: str, order: Axes) -> FrameLayer:
    """Return the layer for a grid or some points. `order` says how to read bare pairs."""
    if name and (picture is None or is_point(picture)):
        picture = [] if picture is None else [picture]
    if isinstance(picture, str):
        layer = FrameLayer(picture.replace("\r\n", "\n").strip("\n"))
    elif isinstance(picture, Mapping):
        layer = _scattered(picture.keys(), list(picture.values()), order)
    elif isinstance(picture, Set):
        layer = _scattered(picture, None, order)
    elif isinstance(picture, Iterator):
        raise InputError("a frame cannot be an iterator; put list(...) around it")
    elif not isinstance(picture, Sequence):
        layer = _grid(picture)
    elif _is_a_list_of_points(picture, name):
        layer = _scattered(picture, None, order)
    else:
        layer = _of_rows(picture)
    return layer._replace(name=name)


def as_drawn_by_itself(value: object) -> object:
    """Return `str(value)` for a custom object with `__str__` or `__repr__`, or else `value`.

    Collections, arrays, numbers and Enums do not count as custom objects.
    """
    kind = type(value)
    is_understood = isinstance(value, Collection | Enum | int | float | complex | np.generic | None)
    prints = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
    return str(value) if prints and not (is_understood or hasattr(kind, "__array__")) else value


def _is_a_list_of_points(items: Sequence[object], layer_name: str) -> bool:
    """Say whether the items are points and not rows.

    An empty list counts as points only if its layer has a name.
    """
    if not items:
        return bool(layer_name)
    last = items[-1]
    return is_point(last) or not isinstance(last, Iterable | Number | np.generic | None)


def _of_rows(rows: Sequence[Any]) -> FrameLayer:
    """Return the layer for a list of rows."""
    # Characters and bytes are far quicker to join than to make an array of.
    with suppress(TypeError, LookupError, ValueError):
        first = rows[0][0]
        if isinstance(first, Enum):
            return _grid(np.asarray(rows, object))
        if isinstance(first, int) and all(isinstance(row, list) for row in rows):
            values = np.array([np.frombuffer(bytes(row), np.uint8) for row in rows])
            are_booleans = isinstance(first, bool) and values.max() < 2
            return FrameLayer(values > 0 if are_booleans else values)
    with suppress(TypeError):
        return FrameLayer(_text_of(rows))
    try:
        return _grid(rows)
    except InputError:  # numpy takes None beside RGB for rows of unlike length
        if (cells := np.array(rows, object)).ndim != 2:
            raise
        return _grid(cells)


def _text_of(rows: Sequence[Any]) -> str:
    """Join rows of text or of cells. A cell wider than the rest of its column widens them all."""
    rows = [row.decode("latin-1") if isinstance(row, bytes | bytearray) else row for row in rows]
    lines = [row if isinstance(row, str) else "".join(row) for row in rows]
    is_a_table = len(set(map(len, rows))) == 1 and not any(isinstance(row, str) for row in rows)
    if is_a_table and any(len(line) != len(rows[0]) for line in lines):
        columns = map(_aligned, zip(*rows, strict=True))
        lines = ["".join(cells) for cells in zip(*columns, strict=True)]
    return "\n".join(line.rstrip("\n") for line in lines)


def _aligned(column: Sequence[str]) -> list[str]:
    widths = [width_of(without_escapes(cell)) for cell in column]
    widest = max(widths)
    return [" " * (widest - width) + cell for cell, width in zip(column, widths, strict=True)]


def _grid(picture: Any) -> FrameLayer:
    """Return the layer for anything that numpy can make an array of, or say why it is no frame."""
    try:
        values = np.asarray(picture)
    except ValueError:
        raise InputError("the rows of a frame differ in length; make them the same") from None
    if values.dtype == object and values.ndim == 2:
        plain, is_set, labels = _plain(values.ravel().tolist())
        layer = _grid(plain.reshape(*values.shape, *plain.shape[1:]))
        return layer._replace(is_set=is_set.reshape(values.shape), labels=labels)
    if values.dtype.kind in "US" and values.ndim in (1, 2):
        rows = values.astype(str).reshape(len(values), -1).tolist()
        return FrameLayer(_text_of(rows))
    is_rgb = values.ndim == 3 and values.shape[2] in (3, 4) and values.dtype != bool
    if values.shape[1:] == (2, 2) and not isinstance(picture, np.ndarray):
        raise InputError("these are pairs of points; give [p[0] for p in points]")
    if values.ndim == 3 and not is_rgb:
        raise InputError(f"this array is 3-D, with shape {values.shape}; give a slice such as a[0]")
    if values.dtype.kind not in "biuf" or not (values.ndim == 2 or is_rgb):
        found = f"an array of {values.dtype} with shape {values.shape}" if values.ndim else None
        raise InputError(f"{_WANTED}; this is {found or type(picture).__name__}")
    return FrameLayer(_rgb(values[..., :3]) if is_rgb else _narrowed(values))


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
        raise InputError("cells must be all characters, all numbers, all RGB or all of one Enum")
    labels = {value: label_of(member) for member, value in members.items()}
    return _spread(values, is_set.shape, is_set), is_set, labels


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
    """Return colours as bytes. Whole numbers run to 255, and floats to 1 unless some are more."""
    if values.dtype == np.uint8:
        return values.copy()
    full = 255 if values.dtype.kind in "iu" or values.max(initial=0) > 1.5 else 1
    return np.asarray(np.nan_to_num(values * (255 / full)).clip(0, 255).round(), np.uint8)


def _narrowed(values: Array) -> Array:
    """Return a copy of the values, as single bytes if they are whole numbers that fit."""
    if values.dtype.kind in "iu" and values.size:
        fits = 0 <= np.bitwise_or.reduce(values, None) < 256
        return values.astype(np.uint8 if fits else values.dtype)
    is_usual = values.dtype.kind != "f" or values.dtype == np.float32
    return values.copy() if is_usual else values.astype(np.float64)


def _scattered(points: Collection[Any], cells: list[Any] | None, order: Axes) -> FrameLayer:
    """Return the layer that has `cells` at `points`. Without `cells`, each point is True."""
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
    layer = _grid(_spread(values, shape, index))
    is_set = _spread(is_set, shape, index)
    return FrameLayer(layer.content, corner=(left, top), axes=axes, is_set=is_set, labels=labels)
