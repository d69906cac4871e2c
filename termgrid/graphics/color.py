"""Colours, and quantizing them to a terminal's colour depth.

A colour is stored as one number:

    bits 25-24   bits 23-0
    0  NAMED     a `Color`
    1  INDEXED   an entry of the terminal's palette, 0 to 255
    2  TRUE      red, green and blue, a byte each
"""

import operator
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

RGB = tuple[int, int, int]
Codes = NDArray[np.int64]

INDEXED = 1 << 24
TRUE = 2 << 24
LUMINANCE = (0.3, 0.59, 0.11)  # the weights of red, green and blue in perceived brightness
TRUE_COLORS = 1 << 24  # the number of colours on a true-colour terminal


class Color(IntEnum):
    """Named colours that are legible on dark and light. DEFAULT is the terminal's own."""

    DEFAULT = 0
    RED = 1
    GREEN = 2
    AMBER = 3
    BLUE = 4
    MAGENTA = 5
    CYAN = 6
    GREY = 7


# Each named colour's palette index, keyed by the size of the palette.
_NAMED = {
    256: np.array([0, 196, 34, 166, 33, 164, 37, 244]),
    16: np.array([0, 1, 2, 3, 4, 5, 6, 7]),
}

# xterm's palette: 16 basic colours, a cube of six steps a side, and 24 greys.
_BASIC = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
_CUBE_STEPS = np.array([0, 95, 135, 175, 215, 255])
_GREYS = np.arange(8, 248, 10)
_FIRST_OF_CUBE = 16
_FIRST_GREY = 232
PALETTE = np.concatenate(
    [
        np.frombuffer(bytes.fromhex(_BASIC), np.uint8).reshape(-1, 3),
        _CUBE_STEPS[np.indices((6, 6, 6)).reshape(3, -1).T],
        _GREYS.repeat(3).reshape(-1, 3),
    ]
)
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8  # a bright colour is the plain one's number plus this
_MIN_CHROMA = 48  # below this, a colour is nearer to grey than to any hue
_DARKEST_HUE = 80  # a colour with no brighter channel is nearer to black


def checked_color(value: object) -> Color | RGB:
    """Return `value` as a `Color` or an RGB tuple. Lists and numpy's numbers are accepted."""
    if isinstance(value, Color):
        return value
    with suppress(TypeError, ValueError):
        if isinstance(value, Integral):
            return Color(operator.index(value))
        if isinstance(value, Iterable):
            red, green, blue = map(operator.index, value)
            if min(red, green, blue) >= 0 and max(red, green, blue) <= 255:
                return red, green, blue
    wanted = "a Color such as Color.RED, or (red, green, blue) in whole numbers from 0 to 255"
    raise ValueError(f"a Style's colour is {wanted}; {repr(value)[:40]} is neither")


def color_code(color: Color | RGB) -> int:
    """Encode a named colour or an RGB tuple as the single integer that styles store."""
    if isinstance(color, int):
        return int(color)
    red, green, blue = color
    return TRUE | (red << 16) | (green << 8) | blue


def true_codes(rgb: NDArray[Any]) -> Codes:
    """Pack an array of RGB triples, on its last axis, into one integer colour code for each."""
    red, green, blue = np.moveaxis(rgb.astype(np.int64), -1, 0)
    return np.asarray(TRUE | (red << 16) | (green << 8) | blue)


def rgb_of(codes: Codes) -> Codes:
    """Decode integer colour codes into red, green and blue, along a new last axis.

    Named and palette colours get their values from xterm's 256-colour palette.
    """
    entries = np.where(codes < INDEXED, _NAMED[256][codes & 7], codes & 255)
    channels = (codes[..., None] >> np.array([16, 8, 0])) & 255
    return np.where((codes >= TRUE)[..., None], channels, PALETTE[entries])


def reduced(codes: Codes, colors: int) -> Codes:
    """Map integer colour codes to the nearest that a terminal with `colors` colours can show.

    `colors` is 8, 16, 256 or `TRUE_COLORS`. Named colours but the default become palette entries.
    """
    is_named = codes < INDEXED
    named_entries = _NAMED[256 if colors >= 256 else 16]
    named = np.where(codes > 0, INDEXED | named_entries[codes & 7], 0)
    entries = codes & 255
    is_kept = (codes < TRUE) & (entries < colors)
    if colors >= TRUE_COLORS or (is_named | is_kept).all():
        return np.where(is_named, named, codes)
    rgb = rgb_of(codes)
    nearest = _nearest_of_256(rgb) if colors >= 256 else _nearest_of_16(rgb)
    is_kept |= (codes < TRUE) & (entries < 16)
    return np.where(is_named, named, INDEXED | (np.where(is_kept, entries, nearest) % colors))


def _nearest_of_256(rgb: Codes) -> Codes:
    """Return the index of the nearest colour in xterm's 256-colour palette, for each RGB value.

    The first 16 entries are never chosen, since users redefine them.
    """
    steps = np.searchsorted((_CUBE_STEPS[:-1] + _CUBE_STEPS[1:]) / 2, rgb)
    in_cube = _FIRST_OF_CUBE + steps @ np.array([36, 6, 1])
    grey = _FIRST_GREY + np.searchsorted(_GREYS[:-1] + 5, rgb.mean(axis=-1))
    cube_error = ((PALETTE[in_cube] - rgb) ** 2).sum(axis=-1)
    grey_error = ((PALETTE[grey] - rgb) ** 2).sum(axis=-1)
    return np.asarray(np.where(grey_error < cube_error, grey, in_cube))


def _nearest_of_16(rgb: Codes) -> Codes:
    """Return the index of the best match among the 16 ANSI colours, for each RGB value.

    It matches by hue, since by RGB distance most muted colours would come out grey.
    """
    most = rgb.max(axis=-1)
    least = rgb.min(axis=-1)
    is_lit = 2 * rgb > (most + least)[..., None]
    hue = is_lit @ np.array([1, 2, 4]) + np.where(most > 235, BRIGHT, 0)
    greys = np.array([BLACK, BLACK + BRIGHT, WHITE, WHITE + BRIGHT])
    grey = greys[np.searchsorted([_DARKEST_HUE, 160, 240], most)]
    is_grey = (most - least < _MIN_CHROMA) | (most < _DARKEST_HUE)
    return np.asarray(np.where(is_grey, grey, hue))
