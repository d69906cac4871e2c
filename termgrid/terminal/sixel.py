"""Encoding an image as sixel.

A band is six rows of pixels. It has a line for each of its colours, with a character for each
column whose six bits say which pixels have that colour.
"""

import numpy as np

from termgrid.base import ceil_div
from termgrid.base.arrays import Array
from termgrid.graphics.image import Image

_BAND = 6
_EMPTY = ord("?")  # the character with no bits set
_SELECTOR = len("$#000")  # the prefix of a line: a carriage return or a new band, and a colour
_MIN_RUN = 6  # a run must have room for its replacement, such as `!1000~`
# Four decimal digits by place and number, with a zero byte for each leading zero.
_SHIFTED = np.arange(10_000) // np.array([[1000], [100], [10], [1]])
_DIGITS_OF = ((_SHIFTED % 10 + ord("0")) * (_SHIFTED > 0)).astype(np.uint8)
_ROW_BITS = (1 << np.arange(_BAND, dtype=np.uint8))[:, None]


def sixel_of(image: Image, is_opaque: Array | None = None) -> bytes:
    """Return the sequence for an image of at most 256 colours. Only `is_opaque` pixels are set."""
    height, width = image.indices.shape
    bands = ceil_div(height, _BAND)
    is_drawn = np.zeros((bands * _BAND, width), bool)
    is_drawn[:height] = True if is_opaque is None else is_opaque
    pixels = np.zeros(is_drawn.shape, np.uint8)
    np.multiply(image.indices, is_drawn[:height], out=pixels[:height])
    lines, colors = _lines(pixels.reshape(bands, _BAND, width), len(image.palette))
    # Colour 0 fills each band first, and the others paint over it.
    background = np.bitwise_or.reduce(is_drawn.reshape(bands, _BAND, width) * _ROW_BITS, axis=1)
    lines[colors == 0, _SELECTOR:] = background
    lines += _EMPTY
    lines[:, 0] = np.where(colors == 0, ord("-"), ord("$"))
    lines[:, 1] = ord("#")
    lines[:, 2:_SELECTOR] = np.maximum(_DIGITS_OF[1:].take(colors, axis=1).T, ord("0"))
    percents = np.round(image.palette / 2.55).astype(int).tolist()
    palette = "".join("#{};2;{};{};{}".format(n, *rgb) for n, rgb in enumerate(percents))
    header = f'\x1bP0;1q"1;1;{width};{height}{palette}'
    return header.encode() + _run_length_encoded(lines)[1:] + b"\x1b\\"


def _lines(bands: Array, palette_size: int) -> tuple[Array, Array]:
    """Split six-pixel-high bands of an image into sixel lines, one for each colour in each band.

    Return the lines, with six bits for each column, and their palette indices. Each line starts
    with blank room for the command that selects its colour.
    """
    count, _, width = bands.shape
    first_keys = np.arange(count) * palette_size
    (places,) = (bands.ravel() != 0).nonzero()
    rows, columns = np.divmod(places.astype(np.uint32), np.uint32(width))
    band, row = np.divmod(rows, np.uint32(_BAND))
    keys = band * np.uint32(palette_size) + bands.ravel().take(places)
    is_used = np.zeros(count * palette_size, bool)
    is_used[keys] = is_used[first_keys] = True
    starts = (is_used.cumsum() - 1) * (_SELECTOR + width) + _SELECTOR
    lines = np.zeros((np.count_nonzero(is_used), _SELECTOR + width), np.uint8)
    np.add.at(lines.ravel(), starts.take(keys) + columns, _ROW_BITS.take(row))
    return lines, np.flatnonzero(is_used) % palette_size


def _run_length_encoded(lines: Array) -> bytes:
    """Join rows of sixel characters into bytes, writing each long run as `!`, count, character."""
    data = lines.ravel()
    is_repeat = np.zeros(len(data) + 1, bool)
    np.equal(data[1:], data[:-1], out=is_repeat[1:-1])
    # Only long runs are looked for, since a noisy picture has a short one at nearly every byte.
    is_in_run = is_repeat[: -_MIN_RUN + 1].copy()
    for offset in range(1, _MIN_RUN - 1):
        is_in_run &= is_repeat[offset : offset - _MIN_RUN + 1]
    edges = np.flatnonzero(np.diff(is_in_run, append=False))
    starts = edges[0::2]
    counts = edges[1::2] - starts + _MIN_RUN - 1
    data[1 : -_MIN_RUN + 2] *= ~is_in_run[1:]  # zeros are dropped at the end
    for offset in range(1, _MIN_RUN - 1):
        data[starts + counts - 1 - offset] = 0
    data[starts] = ord("!")
    for place, digits in enumerate(_DIGITS_OF.take(counts, axis=1), start=1):
        data[starts + place] = digits
    return bytes(data[data != 0].data)
