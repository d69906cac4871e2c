"""Animated GIF. Needs Pillow, whose own `save` would hold every frame in memory."""

from functools import lru_cache
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from termgrid.base import NO_BOX, Work, quoted
from termgrid.base.arrays import Array, bounds_of
from termgrid.graphics.animation import Animation
from termgrid.graphics.canvas import WIDE, Canvas, char_of
from termgrid.graphics.color import Codes, rgb_of
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, FAINT_BIT, FLAG_BITS, REVERSE_BIT
from termgrid.recording.lettering import CELL_HEIGHT, CELL_WIDTH, can_draw, coverage

_PAPER = (16, 20, 24)  # the default background colour
_INK = (216, 216, 216)  # the default text colour
_LEVELS = 8  # shades between a background and its text colour, for antialiasing
_TRANSPARENT = 255  # the palette's last entry
_MIN_DELAY = 2  # hundredths of a second
_TRAILER = b";"


class GifWriter:
    """Writes a GIF of canvases. After the first, only the characters that changed are written."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._codes_used: set[int] = set()
        self._cells: Array | None = None  # indexed [character or style, row, column]
        self._waiting: tuple[Image.Image, tuple[int, int], float] | None = None

    def add(self, canvas: Canvas, time: float) -> None:
        cells = _cells(canvas)
        before = self._cells
        changed = np.ones(cells.shape[1:], bool) if before is None else (cells != before).any(0)
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        self._codes_used.update(np.unique(cells[0][changed]).tolist())
        box = bounds_of(changed) or NO_BOX
        area = box.slices_in(NO_BOX)
        image = _image(cells[0][area], cells[1][area], changed[area])
        if before is None:
            self._file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        self._write_waiting(until=time)
        self._cells = cells
        offset = (box.left * CELL_WIDTH, box.top * CELL_HEIGHT)
        self._waiting = (image, offset, time)

    def close(self, time: float) -> None:
        self._write_waiting(until=time)
        self._file.write(_TRAILER)

    def warning(self) -> str:
        chars = {char_of(abs(code) % WIDE)[0] for code in self._codes_used}
        lacking = "".join(sorted(char for char in chars if not can_draw(char)))
        advice = "so they are drawn as ?; a .cast file keeps them"
        return lacking and f"no font that termgrid knows has {quoted(lacking)}, {advice}"

    def _write_waiting(self, until: float) -> None:
        """Write the buffered frame, whose duration is known only once the next frame arrives."""
        if self._waiting:
            image, offset, start = self._waiting
            settings = {"disposal": 1, "transparency": _TRANSPARENT, "include_color_table": True}
            duration = _duration(start, until)
            data = GifImagePlugin.getdata(image, offset, duration=duration, **settings)
            self._file.writelines(data)


def write_pixels(file: BinaryIO, animation: Animation, fps: float, stride: int) -> Work[None]:
    """Write a GIF with a whole picture for every `stride` frames, all in one palette."""
    count = len(animation.frames)
    for number, pixels in enumerate(animation.pictures(animation.frames[::stride])):
        image = Image.fromarray(pixels)
        image.putpalette(bytes(part for color in animation.palette for part in color))
        if number == 0:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        start = number * stride
        end = min(start + stride, count)
        file.writelines(GifImagePlugin.getdata(image, duration=_duration(start / fps, end / fps)))
        yield end / count
    file.write(_TRAILER)


def _duration(start: float, end: float) -> int:
    """Return a GIF frame's delay in milliseconds, given its start and end times in seconds.

    Each time is rounded to 10 ms first, to avoid cumulative drift. The minimum is 20 ms.
    """
    return 10 * max(round(100 * end) - round(100 * start), _MIN_DELAY)


def _cells(canvas: Canvas) -> Array:
    """Return the canvas's characters and styles as one array.

    The right half of a wide character gets the left half's style, and its code negated.
    """
    chars = canvas.whole_chars().astype(np.int64)
    styles = canvas.styles if canvas.colorful else canvas.styles & FLAG_BITS
    left_halves = np.roll([-chars, styles], 1, axis=2)
    return np.where(chars == WIDE, left_halves, [chars, styles])


def _image(chars: Array, styles: Codes, changed: Array) -> Image.Image:
    """Render the characters in the mask `changed` as a paletted image, with the rest transparent.

    Each distinct pair of character and style is rasterized only once.
    """
    style_codes, style_numbers = np.unique(styles[changed], return_inverse=True)
    looks = chars[changed] * len(style_codes) + style_numbers
    distinct, tile_numbers = np.unique(looks, return_inverse=True)
    tile_chars, tile_styles = np.divmod(distinct, len(style_codes))
    flags = style_codes[tile_styles] & FLAG_BITS
    levels = np.array(list(map(_levels, tile_chars.tolist(), flags.tolist())))
    blend_numbers = tile_styles[:, None, None] * _LEVELS + levels
    palette, entries = _palette(_blends(style_codes), blend_numbers)
    tiles = np.full((*changed.shape, CELL_HEIGHT, CELL_WIDTH), _TRANSPARENT, np.uint8)
    tiles[changed] = entries[blend_numbers][tile_numbers]
    image = Image.fromarray(tiles.swapaxes(1, 2).reshape(len(changed) * CELL_HEIGHT, -1))
    image.putpalette(palette.ljust(3 * 256, b"\0"))
    return image


@lru_cache(maxsize=4096)
def _levels(code: int, flags: int) -> Array:
    """Rasterize the character `code` to an antialiasing level for each pixel, 0 being background.

    `flags` are style bits such as bold. A negative code means the right half of a wide character.
    """
    pixels = coverage(char_of(abs(code) % WIDE)[0], flags) // (256 // _LEVELS)
    return pixels[:, -CELL_WIDTH:] if code < 0 else pixels[:, :CELL_WIDTH]


def _blends(styles: Codes) -> Array:
    """Return the RGB colours for antialiasing: a gradient from background to text for each style.

    The gradients are concatenated, with `_LEVELS` colours in each.
    """
    ink = styles & COLOR_BITS
    paper = (styles >> BACKGROUND_SHIFT) & COLOR_BITS
    ink_rgb = np.where(ink[:, None] > 0, rgb_of(ink), _INK)
    paper_rgb = np.where(paper[:, None] > 0, rgb_of(paper), _PAPER)
    ink_rgb = np.where(styles[:, None] & FAINT_BIT, (ink_rgb + paper_rgb) / 2, ink_rgb)
    blends = np.linspace(paper_rgb, ink_rgb, _LEVELS, axis=1)
    is_reversed = (styles & REVERSE_BIT) > 0
    blends[is_reversed] = blends[is_reversed, ::-1]
    return blends.round().astype(np.uint8).reshape(-1, 3)


def _palette(blends: Array, numbers: Array) -> tuple[bytes, Array]:
    """Build a GIF palette from the RGB colours in `blends` that the indices in `numbers` use.

    Return its bytes, and each colour's index in it. More than 255 colours are quantized.
    """
    (used,) = np.bincount(numbers.ravel()).nonzero()
    entries = np.zeros(len(blends), np.uint8)
    if len(used) <= _TRANSPARENT:
        entries[used] = np.arange(len(used))
        return blends[used].tobytes(), entries
    fewer = Image.fromarray(blends[None, used]).quantize(_TRANSPARENT)
    entries[used] = np.asarray(fewer)[0]
    return bytes(fewer.getpalette() or ()), entries
