"""Animated GIF. Needs Pillow, whose own `save` would hold every frame in memory."""

from collections.abc import Iterator
from functools import cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD_BIT, REVERSE_BIT, XTERM_256_INDEX, Color, Style
from termgrid.recording.cast import Shot
from termgrid.recording.lettering import CELL_HEIGHT, CELL_WIDTH, coverage

_PAPER, _INK = (16, 20, 24), (216, 216, 216)
_LEVELS = 8  # of each colour over the paper, for smooth letters
_TRANSPARENT = _LEVELS  # a palette entry that only repeats the paper
_UNCHANGED = -1
_STYLE_BITS = 16
_SHORTEST_DELAY = 2  # hundredths of a second
_TRAILER = b";"


def write_gif(file: BinaryIO, shots: Iterator[Shot]) -> None:
    """After the first frame, only the characters that changed are written."""
    before = None
    for canvas, start, end, _ in shots:
        cells = _cells(canvas)
        changed = np.ones(cells.shape, bool) if before is None else cells != before
        rows, columns = changed.nonzero() if changed.any() else (np.zeros(1, int),) * 2
        top, left = int(rows.min()), int(columns.min())
        area = slice(top, rows.max() + 1), slice(left, columns.max() + 1)
        image = _image(np.where(changed, cells, _UNCHANGED)[area])
        if before is None:
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        delay = max(round(100 * end) - round(100 * start), _SHORTEST_DELAY)
        offset = left * CELL_WIDTH, top * CELL_HEIGHT
        settings = {"duration": 10 * delay, "disposal": 1, "transparency": _TRANSPARENT}
        file.writelines(GifImagePlugin.getdata(image, offset, **settings))
        before = cells
    file.write(_TRAILER)


def _cells(canvas: Canvas) -> NDArray[np.int64]:
    styles = canvas.styles if canvas.colorful else canvas.styles & (BOLD_BIT | REVERSE_BIT)
    return canvas.chars.astype(np.int64) << _STYLE_BITS | styles


def _image(cells: NDArray[np.int64]) -> Image.Image:
    distinct, places = np.unique(cells, return_inverse=True)
    tiles = np.array([_tile(cell) for cell in distinct.tolist()])[places.reshape(cells.shape)]
    image = Image.fromarray(tiles.swapaxes(1, 2).reshape(len(cells) * CELL_HEIGHT, -1))
    image.putpalette(_palette())
    return image


@cache
def _tile(cell: int) -> NDArray[np.uint8]:
    """Palette indices for one character."""
    if cell == _UNCHANGED:
        return np.full((CELL_HEIGHT, CELL_WIDTH), _TRANSPARENT, np.uint8)
    code_point, code = divmod(cell, 1 << _STYLE_BITS)
    style = Style.from_code(code)
    level = coverage(chr(code_point), style.bold) // (256 // _LEVELS)
    level = _LEVELS - 1 - level if style.reverse else level
    solid = _LEVELS - 1
    if style.background:
        inks = style.color * _LEVELS + solid, style.background * _LEVELS + solid
        return np.where(level >= _LEVELS // 2, *inks).astype(np.uint8)
    return np.where(level > 0, style.color * _LEVELS + level, 0).astype(np.uint8)


@cache
def _palette() -> bytes:
    inks = [_xterm_rgb(XTERM_256_INDEX[color]) if color else _INK for color in Color]
    blends = [np.linspace(_PAPER, ink, _LEVELS) for ink in inks]
    return np.array(blends).round().astype(np.uint8).tobytes()


def _xterm_rgb(index: int) -> tuple[int, ...]:
    """Colours 16 to 231 are a cube of six steps a side, and the rest are greys."""
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return tuple(55 + 40 * step if step else 0 for step in steps)
