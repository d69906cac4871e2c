"""A frame as it is kept, from whatever a program gives."""

from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, InputError
from termgrid.base.arrays import Array
from termgrid.base.text import without_escapes
from termgrid.frames.printed.pace import Timed
from termgrid.frames.printed.text_frame import FrameText, Screen, check_size

_WANTED = (
    "a frame is text, a list of rows, a 2-D array of booleans, numbers or RGB,"
    " or a set or dict of (x, y)"
)
_LONGEST_CAPTION = 1000


class Frame(NamedTuple):
    """Holds a frame. `extent` and `span` cover all so far, so that view and colours hold still."""

    content: FrameText | Screen | Array
    caption: str = ""
    corner: tuple[int, int] = (0, 0)
    extent: Box = NO_BOX
    span: tuple[float, float] = (0, 0)  # the least and the greatest number
    seconds: float = 0  # when it shows, if it was recorded with a time


class FrameConverter:
    """Turns what one program gives into frames, in order."""

    def __init__(self) -> None:
        self._extent: Box | None = None
        self._span = (np.inf, -np.inf)

    def frame(self, given: object) -> Frame:
        if isinstance(given, Timed):
            return Frame(given.frame, seconds=given.seconds)
        picture, caption = _captioned(given)
        content, corner = _content(picture)
        if isinstance(content, np.ndarray):
            self._take_in(Box(*corner, content.shape[1], content.shape[0]))
            self._widen_span(content)
        elif corner != (0, 0) or isinstance(picture, Mapping):
            rows = str(content.text).split("\n")
            self._take_in(Box(*corner, max(map(len, rows)), len(rows)))
        return Frame(content, caption, corner, self._extent or NO_BOX, self._span)

    def _take_in(self, box: Box) -> None:
        if box.width and box.height:
            self._extent = self._extent.union(box) if self._extent else box
            check_size(self._extent.height, self._extent.width)

    def _widen_span(self, values: Array) -> None:
        if values.dtype != bool and values.size:
            low, high = values.min(), values.max()
            if not np.isfinite(low + high * 0.0):
                finite = values[np.isfinite(values)]
                low, high = finite.min(initial=np.inf), finite.max(initial=-np.inf)
            self._span = min(self._span[0], low.item()), max(self._span[1], high.item())


def _captioned(given: object) -> tuple[object, str]:
    """Split a pair into picture and caption. Either may be first; if in doubt, the picture is."""
    if isinstance(given, FrameText) or not (isinstance(given, tuple) and len(given) == 2):
        return given, ""
    first, second = given
    if isinstance(first, str) and isinstance(second, str) and "\n" not in first:
        is_two_rows = len(first) == len(second) and "\n" not in second
        if is_two_rows:
            return given, ""
        first, second = (second, first) if "\n" in second else given
    elif isinstance(first, str) and not isinstance(second, str):
        first, second = second, first
    if not isinstance(second, str):
        return given, ""
    return first, " ".join(without_escapes(second[:_LONGEST_CAPTION]).split())


def _content(picture: object) -> tuple[FrameText | Array, tuple[int, int]]:
    """Return a picture as text or an array, and the coordinates of its top left cell."""
    if isinstance(picture, FrameText):
        return picture, (0, 0)
    if isinstance(picture, str):
        return FrameText(picture.replace("\r\n", "\n"), margin=1), (0, 0)
    if isinstance(picture, Set):
        return _scattered(dict.fromkeys(picture, True))
    if isinstance(picture, Mapping):
        return _scattered(picture)
    if isinstance(picture, Sequence) and all(isinstance(row, str) for row in picture):
        return FrameText("\n".join(row.rstrip("\n") for row in picture)), (0, 0)
    return _grid(picture), (0, 0)


def _grid(picture: Any) -> FrameText | Array:
    try:
        values = np.asarray(picture)
    except ValueError:
        if all(isinstance(cell, str) for row in picture for cell in row):
            return FrameText("\n".join(map("".join, picture)))
        raise InputError("the rows of a frame differ in length; make them the same") from None
    if values.dtype.kind in "US" and values.ndim in (1, 2):
        rows = values.astype(str).reshape(len(values), -1).tolist()
        return FrameText("\n".join(map("".join, rows)))
    is_rgb = values.ndim == 3 and values.shape[2] in (3, 4)
    if values.dtype.kind not in "biuf" or not (values.ndim == 2 or is_rgb):
        found = f"an array of {values.dtype} with shape {values.shape}" if values.ndim else None
        raise InputError(f"{_WANTED}; this is {found or type(picture).__name__}")
    return _rgb(values[..., :3]) if is_rgb else _narrowed(values)


def _rgb(values: Array) -> Array:
    """Return colours as bytes. Whole numbers run to 255, and floats to 1 unless some are more."""
    if values.dtype == np.uint8:
        return values.copy()
    full = 255 if values.dtype.kind in "iu" or values.max(initial=0) > 1.5 else 1
    return np.asarray(np.nan_to_num(values * (255 / full)).clip(0, 255).round(), np.uint8)


def _narrowed(values: Array) -> Array:
    """Return a copy of the values, as single bytes if they are whole numbers that fit."""
    if values.dtype.kind in "iu" and values.size:
        return values.astype(
            np.uint8 if 0 <= np.bitwise_or.reduce(values, None) < 256 else values.dtype
        )
    return values.astype(np.float32) if values.dtype == np.float16 else values.copy()


def _scattered(cells: Mapping[Any, Any]) -> tuple[FrameText | Array, tuple[int, int]]:
    if not cells:
        return np.zeros((0, 0), bool), (0, 0)
    places = _places(list(cells))
    (left, top), (right, bottom) = places.min(axis=0).tolist(), places.max(axis=0).tolist()
    height, width = bottom - top + 1, right - left + 1
    check_size(height, width)
    try:
        values = np.asarray(list(cells.values()))
    except ValueError:
        values = np.asarray(None)
    if values.dtype.kind not in "biufU":
        raise InputError("a dict's values must be all characters, all numbers or all RGB")
    blank = {"U": " ", "f": np.nan}.get(values.dtype.kind, 0)
    grid = np.full((height, width, *values.shape[1:]), blank, values.dtype)
    grid[places[:, 1] - top, places[:, 0] - left] = values
    return _grid(grid), (left, top)


def _places(keys: list[Any]) -> Array:
    """Return the keys as an array of x and y. A complex number counts as such a pair."""
    try:
        places = np.asarray(keys)
    except ValueError:
        places = np.asarray(None)
    if places.dtype.kind == "c":
        places = np.stack([places.real, places.imag], axis=-1)
    is_pairs = places.dtype.kind in "iuf" and places.shape == (len(keys), 2)
    if not is_pairs or not (np.abs(places) < 2**53).all() or (places % 1).any():
        raise InputError(f"coordinates are (x, y) in whole numbers, unlike {repr(keys[0])[:40]}")
    return places.astype(np.int64)
