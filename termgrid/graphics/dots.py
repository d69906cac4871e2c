"""Rendering arrays of cells as characters, in each glyph set."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.text import one_column_each
from termgrid.graphics.canvas import SPACE, Canvas, cells_of
from termgrid.graphics.color import Color, color_code
from termgrid.graphics.glyphs import (
    GLYPH_SETS,
    Glyphs,
    characters_for,
)
from termgrid.graphics.style import BACKGROUND_SHIFT, BOLD_BIT, COLOR_BITS, PLAIN, Style
from termgrid.graphics.viewport import Size, Zoom, rows_of_dots

# Indexed by the dots that are set, the top one counting 1 and the bottom one 2.
HALVES = {Glyphs.ASCII: ' "o8', Glyphs.BLOCKS: " ▀▄█"}
_HALF_CHARS = {glyphs: np.array(list(map(ord, marks))) for glyphs, marks in HALVES.items()}
# What each dot adds to a braille character's code point.
BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)
_BRAILLE = np.array([SPACE, *range(0x2801, 0x2900)], np.uint32)
_TWO_CELLS = 2  # the page of `_lookup_tables` for a character that holds two cells

# Close to logarithmic, because the debris of a cellular automaton is only a few percent full.
_SHADE_LIMITS = np.array([0, 0.015, 0.05, 0.13, 0.26, 0.45])
_SHADE_COLORS = (Color.BLUE, Color.CYAN, Color.CYAN, Color.GREEN, Color.AMBER, Color.RED)
_SHADE_STYLES = np.array([0, *_SHADE_COLORS], np.int64)
_BRIGHT_COLORS = (
    (0, 175, 255),
    (95, 215, 255),
    (95, 255, 215),
    (135, 255, 95),
    (255, 255, 95),
    (255, 255, 255),
)
_BRIGHT_CODES = np.array([0, *map(color_code, _BRIGHT_COLORS)], np.int64)
# The cap on density in a close view, where every small object is dense and would be a white smear.
_MAX_CLOSE_DENSITY = 0.25
_DIMMEST_DOTS = 2  # the lowest of `_BRIGHT_CODES` that braille uses, since its dots are thin
_CLOSE_STYLES = np.array([0, *[Color.CYAN] * 3, *[Color.GREEN] * 2, Color.AMBER], np.int64)


class Ink(NamedTuple):
    """The style and the ASCII characters with which one type of cell is drawn.

    In ASCII a cell is `narrow` if one column wide, `wide` if two, and filled with `large` if
    bigger.
    """

    style: Style = PLAIN
    narrow: str = "O"
    wide: str = "[]"
    large: str = "#"


def draw_cells(
    canvas: Canvas, kinds: Array, inks: Sequence[Ink], zoom: Zoom, folds: int = 0
) -> None:
    """Draw an array of cells from the canvas's top left. A value n is drawn in `inks[n - 1]`.

    A value of 0 is empty. Where several cells share a character, the highest value's ink is used.
    """
    if canvas.glyphs is Glyphs.BRAILLE:
        dots = dots_of(canvas, kinds, zoom)
        canvas.chars[:] = dot_glyphs(canvas.glyphs, dots > 0)
        canvas.styles[:] = _style_codes(tuple(inks))[dots.max(axis=(1, 3))]
        return
    # This is most of a frame's work, so all but five array operations are precomputed.
    chars, styles = _lookup_tables(tuple(inks), zoom, canvas.colorful)
    plan = _plan(canvas.box.size, kinds.shape, zoom, folds, len(inks) + 1)
    terms = kinds.take(plan.sources) * plan.weights
    entries = terms[0] + terms[1] + plan.pages
    canvas.chars[:] = chars.take(entries)
    canvas.styles[:] = styles.take(entries)


def dots_of(canvas: Canvas, kinds: Array, zoom: Zoom) -> Array:
    """Scale the grid `kinds` up by the zoom, and group its values by the character they fall in.

    A dot is a sub-character pixel, such as a half block or a braille dot. The result is indexed
    [row, dot down, column, dot across].
    """
    across, down = zoom.dots
    return by_character(canvas, kinds.repeat(across, 1).repeat(down, 0))


def draw_density(canvas: Canvas, density: Array, keeps_shapes: bool, is_dark: bool = False) -> None:
    """Fill the canvas with shades, from one value between 0 and 1 for each dot.

    `keeps_shapes` draws dots instead of shades, for close views where shapes can be recognized.
    `is_dark` says that the background is dark, so that bright colours can show the density.
    """
    dots = by_character(canvas, density)
    if is_dark:
        _draw_bright(canvas, np.minimum(dots, _MAX_CLOSE_DENSITY) if keeps_shapes else dots)
        return
    shade = np.searchsorted(_SHADE_LIMITS, dots.mean(axis=(1, 3)))
    canvas.styles[:] = (_CLOSE_STYLES if keeps_shapes else _SHADE_STYLES)[shade]
    if canvas.glyphs is Glyphs.BRAILLE or (keeps_shapes and canvas.glyphs is Glyphs.BLOCKS):
        canvas.chars[:] = dot_glyphs(canvas.glyphs, dots > 0)
    else:
        canvas.chars[:] = cells_of(GLYPH_SETS[canvas.glyphs].shades)[shade]


def _draw_bright(canvas: Canvas, dots: Array) -> None:
    """Colour each nonempty dot by its density, in bright colours for a dark background."""
    if canvas.glyphs is Glyphs.BLOCKS:
        shades = np.searchsorted(_SHADE_LIMITS, dots)
        top = _BRIGHT_CODES[shades[:, 0, :, 0]]
        bottom = _BRIGHT_CODES[shades[:, 1, :, 0]]
        lower_half = np.where(bottom > 0, ord("▄"), SPACE)
        canvas.chars[:] = np.where(top > 0, ord("▀"), lower_half)
        canvas.styles[:] = np.where(top > 0, top | bottom << BACKGROUND_SHIFT, bottom)
    elif canvas.glyphs is Glyphs.BRAILLE:
        canvas.chars[:] = dot_glyphs(canvas.glyphs, dots > 0)
        shade = np.searchsorted(_SHADE_LIMITS, dots.max(axis=(1, 3)))
        styles = _BRIGHT_CODES[np.maximum(shade, _DIMMEST_DOTS)] | BOLD_BIT
        canvas.styles[:] = np.where(shade > 0, styles, 0)
    else:
        shade = np.searchsorted(_SHADE_LIMITS, dots.mean(axis=(1, 3)))
        canvas.chars[:] = cells_of(GLYPH_SETS[canvas.glyphs].shades)[shade]
        canvas.styles[:] = _BRIGHT_CODES[shade] | _BRIGHT_CODES[shade] << BACKGROUND_SHIFT


def by_character(canvas: Canvas, dots: Array) -> Array:
    """Reshape a 2-D array of sub-character pixels (dots) to group them by canvas character.

    It is cropped or zero-padded to fit, and indexed [row, dot down, column, dot across].
    """
    glyph_set = GLYPH_SETS[canvas.glyphs]
    across, down = glyph_set.dots_across, glyph_set.dots_down
    fitted = np.zeros((canvas.height * down, canvas.width * across), dots.dtype)
    shown = dots[: fitted.shape[0], : fitted.shape[1]]
    fitted[: shown.shape[0], : shown.shape[1]] = shown
    return fitted.reshape(canvas.height, down, canvas.width, across)


def dot_glyphs(glyphs: Glyphs, is_set: Array) -> Array:
    """Return the braille, half-block or ASCII code point that shows each character's lit pixels.

    `is_set` is a mask of those pixels (dots), indexed [row, dot down, column, dot across].
    """
    bits = is_set.view(np.uint8)
    if glyphs is Glyphs.BRAILLE:
        return np.asarray(_BRAILLE.take(np.einsum("rdca,da->rc", bits, BRAILLE_BITS)))
    return np.asarray(_HALF_CHARS[glyphs].take(bits[:, 0, :, 0] + 2 * bits[:, 1, :, 0]))


class _Plan(NamedTuple):
    """Precomputed indices that say which two grid cells, upper and lower, each character shows.

    With the weights and offsets, the two cells' values give an index into `_lookup_tables`.
    """

    sources: Array  # the upper and the lower dot's cell, in reading order
    weights: Array  # what each of the two kinds is multiplied by; 0 past the last cell
    pages: Array  # the index at which the character's page starts


@lru_cache(maxsize=8)
def _plan(size: Size, shape: tuple[int, ...], zoom: Zoom, folds: int, kinds: int) -> _Plan:
    width, height = size
    xs = np.arange(width) // zoom.dots[0]
    ys = rows_of_dots(height, zoom, folds).reshape(height, 2).T[:, :, None]
    is_cell = (ys < shape[0]) & (xs < shape[1])
    weights = is_cell * np.array([kinds, 1])[:, None, None]
    pages = np.where(ys[0] == ys[1], np.arange(width) % 2, _TWO_CELLS) * kinds**2
    return _Plan(is_cell * (ys * shape[1] + xs), weights, pages)


@lru_cache(maxsize=8)
def _lookup_tables(inks: tuple[Ink, ...], zoom: Zoom, colorful: bool) -> tuple[Array, Array]:
    """Return tables of the character and the style to draw for each pair of stacked cell values.

    Both are indexed [page, upper value, lower value]. Pages 0 and 1 are for even and odd screen
    columns where a character shows one cell, and page 2 is for a character that shows two.
    """
    codes = _style_codes(inks)
    upper, lower = np.indices((len(codes), len(codes)))
    strongest = np.maximum(upper, lower)
    chars = _HALF_CHARS[characters_for(zoom.glyphs)][(upper > 0) + 2 * (lower > 0)]
    styles = codes[strongest]
    if zoom.glyphs is Glyphs.BLOCKS and colorful:
        top = codes[upper] & COLOR_BITS
        bottom = codes[lower] & COLOR_BITS
        # The terminal's default foreground cannot serve as a background.
        is_split = (top != bottom) & (top > 0) & (bottom > 0)
        chars = np.where(is_split, ord("▀"), chars)
        # Without bold: xterm draws a bold block too wide, and leaves slivers behind.
        styles = np.where(is_split, top | (bottom << BACKGROUND_SHIFT), styles & COLOR_BITS)
    pages = [chars, chars]
    if zoom.glyphs is Glyphs.ASCII and zoom.level > 0:
        pages = [shapes[strongest] for shapes in _ascii_shapes(inks, zoom.dots[0])]
    # Solid ink would paint the empty half of a shared character too.
    ink = styles & COLOR_BITS
    is_solid = (ink > 0) & (ink == styles >> BACKGROUND_SHIFT & COLOR_BITS)
    is_half = (upper == 0) | (lower == 0)
    shared = np.where(is_solid & is_half, ink | BOLD_BIT, styles)
    return np.array([*pages, chars], np.uint32), np.array([styles, styles, shared])


def _style_codes(inks: tuple[Ink, ...]) -> Array:
    return np.array([0, *(ink.style.code for ink in inks)], np.int64)


def _ascii_shapes(inks: tuple[Ink, ...], across: int) -> tuple[Array, Array]:
    """Return the ASCII characters that draw each cell value when a cell is `across` columns wide.

    There are two arrays, for even and odd screen columns, so that a cell can be drawn as `[]`.
    """
    shapes = [{1: ink.narrow, 2: ink.wide}.get(across, ink.large) for ink in inks]
    two_each = "".join(((shape or " ") * 2)[:2] for shape in ["", *shapes])
    pairs = cells_of(one_column_each(two_each))
    return pairs[0::2], pairs[1::2]
