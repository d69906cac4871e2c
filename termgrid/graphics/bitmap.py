"""Drawing arrays of cells in each glyph set."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from termgrid.graphics.canvas import SPACE, Canvas, code_points
from termgrid.graphics.glyphs import KITS, Glyphs
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, PLAIN, Color, Style
from termgrid.graphics.text import one_column_each
from termgrid.graphics.viewport import Zoom

Array = NDArray[Any]

# Indexed by the dots that are set, the top one counting 1 and the bottom one 2.
_HALVES = {Glyphs.ASCII: code_points(' "o8'), Glyphs.BLOCKS: code_points(" ▀▄█")}
BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)
_BRAILLE = np.array([SPACE, *range(0x2801, 0x2900)], np.uint32)

# Close to logarithmic, because the debris of a cellular automaton is only a few percent full.
_SHADE_LIMITS = np.array([0, 0.015, 0.05, 0.13, 0.26, 0.45])
_SHADE_COLORS = (Color.BLUE, Color.BLUE, Color.CYAN, Color.GREEN, Color.AMBER, Color.RED)
_SHADE_STYLES = np.array([0, *_SHADE_COLORS], np.uint16)
_CLOSE_STYLES = np.array([0, *[Color.BLUE] * 4, Color.CYAN, Color.GREEN], np.uint16)


class Ink(NamedTuple):
    """How one kind of cell looks. In ASCII it is `narrow`, `wide` or a patch of `large`."""

    style: Style = PLAIN
    narrow: str = "O"
    wide: str = "[]"
    large: str = "#"


def draw_grid(canvas: Canvas, cells: ArrayLike, inks: Sequence[Ink] = (Ink(),)) -> None:
    """Draw a 2-D array centred, framed and as large as fits; if none fits, its middle.

    A cell of 0 is empty, and a cell of n is drawn in `inks[n - 1]`.
    """
    kinds = np.asarray(cells, np.uint8)
    height, width = kinds.shape
    fit = Zoom.fitting(canvas.glyphs, (width, height), (canvas.width, canvas.height))
    zoom = Zoom(canvas.glyphs, max(fit.level, 0))
    across, down = zoom.cells_in(canvas.width, canvas.height)
    kinds = kinds[max(0, height - down) // 2 :, max(0, width - across) // 2 :][:down, :across]
    columns, rows = zoom.chars_for(kinds.shape[1], kinds.shape[0])
    x, y = (canvas.width - columns) // 2, (canvas.height - rows) // 2
    canvas.frame(x, y, columns, rows)
    draw_cells(canvas.region(x, y, columns, rows), kinds, inks, zoom)


def draw_cells(canvas: Canvas, kinds: Array, inks: Sequence[Ink], zoom: Zoom) -> None:
    """Fill the canvas from its top left. Where cells share a character, the later ink wins."""
    across, down = zoom.dots
    magnified = kinds.repeat(across, 1).repeat(down, 0) if down > 1 else kinds
    dots = _by_character(canvas, magnified)
    strongest = dots.max(axis=(1, 3))
    styles = _style_codes(tuple(inks))
    canvas.styles[:] = styles[strongest]
    if canvas.glyphs is Glyphs.ASCII and down > 1:
        shapes = _ascii_shapes(tuple(inks), across)
        canvas.chars[:] = shapes[strongest, np.arange(canvas.width) % 2]
    else:
        canvas.chars[:] = _dot_glyphs(canvas.glyphs, dots > 0)
    if canvas.glyphs is Glyphs.BLOCKS and canvas.colorful:
        _color_blocks(canvas, styles[dots[:, 0, :, 0]], styles[dots[:, 1, :, 0]])


def draw_density(canvas: Canvas, density: Array, keeps_shapes: bool) -> None:
    """Fill the canvas with shades, from one value between 0 and 1 for each dot.

    `keeps_shapes` is for views so close that blocks tell more as dots than as shades.
    """
    dots = _by_character(canvas, density)
    shade = np.searchsorted(_SHADE_LIMITS, dots.mean(axis=(1, 3)))
    canvas.styles[:] = (_CLOSE_STYLES if keeps_shapes else _SHADE_STYLES)[shade]
    if canvas.glyphs is Glyphs.BRAILLE or (keeps_shapes and canvas.glyphs is Glyphs.BLOCKS):
        canvas.chars[:] = _dot_glyphs(canvas.glyphs, dots > 0)
    else:
        canvas.chars[:] = code_points(KITS[canvas.glyphs].shades)[shade]


def _by_character(canvas: Canvas, dots: Array) -> Array:
    """`dots` cut or padded to the canvas, indexed [row, dot down, column, dot across]."""
    kit = KITS[canvas.glyphs]
    fitted = np.zeros((canvas.height * kit.dots_down, canvas.width * kit.dots_across), dots.dtype)
    shown = dots[: fitted.shape[0], : fitted.shape[1]]
    fitted[: shown.shape[0], : shown.shape[1]] = shown
    return fitted.reshape(canvas.height, kit.dots_down, canvas.width, kit.dots_across)


def _dot_glyphs(glyphs: Glyphs, is_set: Array) -> Array:
    bits = is_set.view(np.uint8)
    if glyphs is Glyphs.BRAILLE:
        return np.asarray(_BRAILLE[np.einsum("rdca,da->rc", bits, BRAILLE_BITS)])
    return np.asarray(_HALVES[glyphs][bits[:, 0, :, 0] + 2 * bits[:, 1, :, 0]])


def _color_blocks(canvas: Canvas, top: Array, bottom: Array) -> None:
    """Give each half of a block its own colour."""
    canvas.styles &= COLOR_BITS  # xterm draws a bold block too wide, and leaves slivers behind
    top, bottom = top & COLOR_BITS, bottom & COLOR_BITS
    # The terminal's default foreground cannot serve as a background.
    split = (top != bottom) & (top > 0) & (bottom > 0)
    canvas.chars[split] = ord("▀")
    canvas.styles[split] = top[split] | bottom[split] << BACKGROUND_SHIFT


@lru_cache(maxsize=32)
def _style_codes(inks: tuple[Ink, ...]) -> Array:
    return np.array([0, *(ink.style.code for ink in inks)], np.uint16)


@lru_cache(maxsize=32)
def _ascii_shapes(inks: tuple[Ink, ...], across: int) -> Array:
    """For each kind of cell, its character in even and in odd columns."""
    shapes = [{1: ink.narrow, 2: ink.wide}.get(across, ink.large) for ink in inks]
    pairs = "".join((shape * 2)[:2] for shape in [" ", *shapes])
    return code_points(one_column_each(pairs)).reshape(-1, 2)
