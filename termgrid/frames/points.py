"""Reading points (pairs, complex numbers or objects with fields), and naming their axes."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum, auto
from itertools import chain
from numbers import Real
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from termgrid.base import Cell, InputError
from termgrid.base.arrays import Array

# Names for the axis that runs across and for the one that runs down. Of a point that has several,
# the earliest count: a sprite with a row and a column has its x and y in pixels.
_NAMES = (
    *(("col", "row"), ("column", "row"), ("col", "line"), ("column", "line")),
    *(("x", "y"), ("X", "Y"), ("c", "r"), ("j", "i")),
)
_LARGEST = 2**53  # floats beyond this are not exact


class Notation(Enum):
    """The user's coordinate notation: `grid[1][2]`, `(1, 2)`, `1+2j` or named fields."""

    ROWS = auto()  # grid[1][2]
    PAIR = auto()  # (1, 2)
    COMPLEX = auto()  # 1+2j
    FIELDS = auto()  # Point(row=1, col=2)


BARE_NOTATIONS = (Notation.PAIR, Notation.COMPLEX)  # which have no field names


class Axes(NamedTuple):
    """Names the two coordinates of a cell, and says in which order they are written."""

    across: str
    down: str
    is_down_first: bool
    notation: Notation = Notation.PAIR
    is_up: bool = False  # whether the `down` coordinate is drawn running up

    @classmethod
    def named(cls, text: object) -> "Axes":
        """Return the axes that an argument such as "row,col" stands for."""
        written = str(text).replace("\u2212", "-").replace(" ", "")
        names = tuple(re.findall(r"-?\w+", written))
        for across, down in _NAMES:
            for vertical in down, f"-{down}":
                if names in ((across, vertical), (vertical, across)):
                    return cls(across, down, names[0] == vertical, is_up=vertical != down)
        raise InputError(f'axes is "x,y", "x,-y" or "row,col", unlike {repr(text)[:40]}')

    @property
    def argument(self) -> str:
        """Return the keyword argument that selects these axes, as source text: `axes="row,col"`."""
        names = (f"-{name}" if self.is_up and name == self.down else name for name in self.names)
        return f'axes="{",".join(names)}"'

    @property
    def is_bare(self) -> bool:
        """Return whether the points have no field names, so that `axes=` decides their order."""
        return self.notation in BARE_NOTATIONS

    @property
    def transposed(self) -> "Axes":
        """Return the axes of a transposed picture, whose coordinates keep their names."""
        return self._replace(
            across=self.down, down=self.across, is_down_first=not self.is_down_first
        )

    @property
    def swapped(self) -> "Axes":
        """Return the axes that read a pair in the other order."""
        other = X_Y if self.is_down_first else ROW_COL
        return other._replace(notation=self.notation, is_up=self.is_up)

    @property
    def names(self) -> tuple[str, str]:
        """Return the names in the order in which they are written."""
        return (self.down, self.across) if self.is_down_first else (self.across, self.down)

    @property
    def directions(self) -> str:
        """Return which way each coordinate runs, in words."""
        names = ("real", "imag") if self.notation is Notation.COMPLEX else self.names
        vertical = "up" if self.is_up else "down"
        ways = (vertical, "across") if self.is_down_first else ("across", vertical)
        return f"{names[0]} {ways[0]}, {names[1]} {ways[1]}"

    @property
    def template(self) -> str:
        """Return a format string for a cell's place, with the fields `across` and `down`."""
        first, second = ("down", "across") if self.is_down_first else ("across", "down")
        match self.notation:
            case Notation.ROWS:
                return f"row {{{first}}}, column {{{second}}}"
            case Notation.PAIR:
                return f"({{{first}}}, {{{second}}})"
            case Notation.COMPLEX:
                return f"{{{first}}}{{{second}:+}}j"
        return f"{self.names[0]}={{{first}}}, {self.names[1]}={{{second}}}"

    def name_of(self, cell: Cell) -> str:
        """Return the place of a cell as the user would write it."""
        return self.template.format(across=cell[0], down=cell[1])


X_Y = Axes("x", "y", is_down_first=False)
ROW_COL = Axes("col", "row", is_down_first=True)
ROWS = ROW_COL._replace(notation=Notation.ROWS)


def is_point(value: object) -> bool:
    """Return whether a value is a complex number, a pair of numbers, or has coordinate fields."""
    if isinstance(value, tuple) and len(value) == 2 and all(map(_is_coordinate, value)):
        return True
    return isinstance(value, complex) or _fields_of(value) is not None


def places_of(points: Collection[Any], order: Axes) -> tuple[Array, Axes]:
    """Return an array of each point's (x, y), and the `Axes` that the points were written in.

    `order` is the axis order to assume for points that have no named fields.
    """
    samples = dict(zip(map(type, points), points, strict=True))
    fields = {kind: _fields_of(sample) for kind, sample in samples.items()}
    if axes := next(filter(None, fields.values()), None):
        _refuse_depth(points, samples.values())
        readers = {kind: _reader(own, axes) for kind, own in fields.items()}
        points = [readers[type(point)](point) for point in points]
    elif any(issubclass(kind, complex) for kind in samples) or is_complex_origin(points):
        axes = order._replace(notation=Notation.COMPLEX)
    else:
        axes = order
    places = _whole_pairs(points, axes)
    return places[:, ::-1] if axes.is_down_first else places, axes


def is_complex_origin(points: Collection[Any]) -> bool:
    """Return whether the only point is 0, which is how people write the complex origin."""
    return len(points) == 1 and all(_is_coordinate(point) and not point for point in points)


def _is_coordinate(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _fields_of(point: object) -> Axes | None:
    """Return the `Axes` for a point with coordinate attributes such as `x` and `y`, or None."""
    for across, down in _NAMES:
        if all(_is_coordinate(getattr(point, name, None)) for name in (across, down)):
            declared = getattr(point, "_fields", None) or list(getattr(point, "__dict__", ()))
            first = next((name for name in declared if name in (across, down)), across)
            return Axes(across, down, first == down, Notation.FIELDS)
    return None


def _reader(own: Axes | None, wanted: Axes) -> Callable[[Any], Any]:
    """Return a function that reads a point's two coordinate attributes in the order of `wanted`.

    `own` names the attributes. If it is None, the points are plain pairs and are returned as is.
    """
    if own is None:
        return lambda point: point
    return attrgetter(*own._replace(is_down_first=wanted.is_down_first).names)


def _refuse_depth(points: Collection[Any], samples: Collection[Any]) -> None:
    has_depth = any(hasattr(sample, "z") for sample in samples)
    if has_depth and len({getattr(point, "z", None) for point in points}) > 1:
        raise InputError("these points differ in z; give one slice, or pairs such as (p.x, p.z)")


def _whole_pairs(points: Collection[Any], axes: Axes) -> Array:
    """Return an array with a row for each point, or raise an error that names a bad point."""
    if (pairs := _as_pairs(points, axes)) is not None:
        return pairs
    odd = next((point for point in points if _as_pairs([point], axes) is None), points)
    raise InputError(f"a point is two whole numbers, unlike {repr(odd)[:40]}{_advice_for(odd)}")


def _advice_for(point: object) -> str:
    """Return advice to end the error about a bad point, or an empty string.

    The advice is a Python expression that would extract valid points from such values.
    """
    if isinstance(point, tuple):
        if point and is_point(point[0]):
            return "; give [p[0] for p in points]"
        return "; give [p[:2] for p in points]" if len(point) > 2 else ""
    if isinstance(point, str):
        return "; give pairs of numbers, such as (3, 0)"
    if isinstance(point, int):
        return "; for a dict of rows, give {(x, y): grid[y][x] for y in grid for x in grid[y]}"
    for name, value in getattr(point, "__dict__", {}).items():
        if is_point(tuple(value) if isinstance(value, list | np.ndarray) else value):
            return f"; give [p.{name} for p in points]"
    return ""


def _as_pairs(points: Collection[Any], axes: Axes) -> Array | None:
    """Return an array with a row for each point, unless some are not two whole numbers."""
    with suppress(TypeError, ValueError, OverflowError):
        if axes.notation is Notation.COMPLEX:
            numbers = np.fromiter(points, complex, len(points)).view(float)
        elif set(map(len, points)) == {2} and not isinstance(next(iter(points)), str):
            numbers = np.fromiter(chain.from_iterable(points), float, 2 * len(points))
        else:
            return None
        if (np.abs(numbers) < _LARGEST).all() and not (numbers % 1).any():
            return numbers.astype(np.int64).reshape(-1, 2)
    return None
