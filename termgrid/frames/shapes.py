"""The table of the Python values that may be a layer, and the messages for those that may not."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from numbers import Integral, Number
from typing import Any, NamedTuple, NoReturn

import numpy as np

from termgrid.base import InputError
from termgrid.frames.frame import FrameLayer
from termgrid.frames.grids import array_layer, points_layer, rows_layer, text_layer
from termgrid.frames.points import Axes, is_complex_origin, is_point

RECORDS_ADVICE = "for points, give {tuple(p[:2]) for p in points}"


class PlacedCells(NamedTuple):
    """Points with a value each, like a dict whose keys need not be hashable."""

    points: list[Any]
    cells: list[Any]


class _Shape(NamedTuple):
    """One accepted form of Python grid: a test to recognize it, and its converter to a layer."""

    matches: Callable[[Any], bool]
    convert: Callable[[Any, Axes], FrameLayer]


def layer_of(value: Any, name: str, order: Axes) -> FrameLayer:
    """Convert a Python grid or collection of points to a layer called `name`.

    `order` says whether a plain pair is (x, y) or (row, col).
    """
    if name and (value is None or (isinstance(value, Sequence) and len(value) == 0)):
        value = set()
    elif name and is_point(value):
        value = [value]
    for shape in _SHAPES:
        if shape.matches(value):
            return shape.convert(value, order)._replace(name=name)
    raise InputError(
        "a frame is text, a row or a list of rows, an array of booleans, numbers or RGB,"
        f" or a set or dict of points; this is {type(value).__name__}{_attribute_advice(value)}"
    )


def is_cell(value: object) -> bool:
    """Return whether a value can only be one cell, and not a row or a point."""
    if isinstance(value, str):
        return len(value) == 1 and value != "\n"
    return isinstance(value, Number | Enum | np.bool_ | None) and not isinstance(value, complex)


def is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def is_row(value: Any) -> bool:
    """Return whether a value is a one-dimensional row of cells."""
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and all(map(is_cell, value))
    return _is_list(value) and all(map(is_cell, value)) and not is_complex_origin(value)


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and len(value) > 0


def _is_points(value: Any) -> bool:
    """Return whether a value is a list of points, or of objects that must be meant as points."""
    if not _is_list(value):
        return False
    last = value[-1]
    return is_point(last) or is_complex_origin(value) or not isinstance(last, Iterable | None)


def _is_records(value: Any) -> bool:
    """Return whether a value is a list of tuples such as (x, y, "north")."""
    return _is_list(value) and all(
        isinstance(item, tuple)
        and len(item) > 2
        and all(map(is_whole, item[:2]))
        and not isinstance(item[2], Number | None)
        for item in value
    )


def _refusal(message: str) -> Callable[[Any, Axes], NoReturn]:
    def refuse(_value: Any, _order: Axes) -> NoReturn:
        raise InputError(message)

    return refuse


def _attribute_advice(value: object) -> str:
    """Return advice that names the attribute which holds an object's grid, if one does."""
    for name, held in getattr(value, "__dict__", {}).items():
        if isinstance(held, list | np.ndarray | set | dict) and len(held) > 1:
            return f"; give its grid, such as .{name}"
    return ""


# The first that matches decides.
_SHAPES = (
    _Shape(lambda value: isinstance(value, str), lambda value, _: text_layer(value)),
    _Shape(
        lambda value: isinstance(value, PlacedCells),
        lambda value, order: points_layer(value.points, value.cells, order),
    ),
    _Shape(
        lambda value: isinstance(value, Mapping),
        lambda value, order: points_layer(value.keys(), list(value.values()), order),
    ),
    _Shape(
        lambda value: isinstance(value, Set), lambda value, order: points_layer(value, None, order)
    ),
    _Shape(is_row, lambda value, _: rows_layer([value])),
    _Shape(_is_points, lambda value, order: points_layer(value, None, order)),
    _Shape(_is_records, _refusal(f"these tuples are not rows of a grid; {RECORDS_ADVICE}")),
    _Shape(lambda value: isinstance(value, Sequence), lambda value, _: rows_layer(value)),
    _Shape(
        lambda value: isinstance(value, Iterator),
        _refusal("a frame cannot be an iterator; put list(...) around it"),
    ),
    _Shape(lambda value: np.ndim(value) > 0, lambda value, _: array_layer(value)),
)
