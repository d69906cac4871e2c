"""Arrays of cells as characters, in each glyph set."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.canvas import SPACE, Canvas, cells_of
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import KITS, Glyphs
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, PLAIN, Style
from termgrid.graphics.text import one_column_each
from termgrid.graphics.viewport import Zoom

Array = NDArray[Any]

# Indexed by the dots that are set, the top one counting 1 and the bottom one 2.
HALVES = {Glyphs.ASCII: ' "o8', Glyphs.BLOCKS: " ▀▄█"}
_HALF_CHARS = {glyphs: np.array(list(map(ord, marks))) for glyphs, marks in HALVES.items()}
# What each dot adds to a braille character's code point.
BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)
_BRAILLE = np.array([SPACE, *range(0x2801, 0x2900)], np.uint32)

# Close to logarithmic, because the debris of a cellular automaton is only a few percent full.
_SHADE_LIMITS = np.array([0, 0.015, 0.05, 0.13, 0.26, 0.45])
_SHADE_COLORS = (Color.BLUE, Color.BLUE, Color.CYAN, Color.GREEN, Color.AMBER, Color.RED)
_SHADE_STYLES = np.array([0, *_SHADE_COLORS], np.int64)
_CLOSE_STYLES = np.array([0, *[Color.BLUE] * 4, Color.CYAN, Color.GREEN], np.int64)


class Ink(NamedTuple):
    """How one kind of cell looks. In ASCII it is `narrow`, `wide` or a patch of `large`."""

    style: Style = PLAIN
    narrow: str = "O"
    wide: str = "[]"
    large: str = "#"


def draw_cells(canvas: Canvas, kinds: Array, inks: Sequence[Ink], zoom: Zoom) -> Array:
    """Fill the canvas from its top left, and return the kind that each character shows.

    Where cells share a character, the later ink wins.
    """
    across, down = zoom.dots
    magnified = kinds.repeat(across, 1).repeat(down, 0) if down > 1 else kinds
    dots = by_character(canvas, magnified)
    upper, lower = dots[:, 0, :, 0], dots[:, -1, :, 0]
    is_braille = canvas.glyphs is Glyphs.BRAILLE
    strongest: Array = dots.max(axis=(1, 3)) if is_braille else np.maximum(upper, lower)
    styles = _style_codes(tuple(inks))
    canvas.styles[:] = styles.take(strongest)
    if canvas.glyphs is Glyphs.ASCII and down > 1:
        even, odd = _ascii_shapes(tuple(inks), across)
        canvas.chars[:, 0::2] = even.take(strongest[:, 0::2])
        canvas.chars[:, 1::2] = odd.take(strongest[:, 1::2])
    else:
        canvas.chars[:] = dot_glyphs(canvas.glyphs, dots > 0)
    if canvas.glyphs is Glyphs.BLOCKS and canvas.colorful:
        _color_blocks(canvas, styles.take(upper), styles.take(lower))
    return strongest


def draw_density(canvas: Canvas, density: Array, keeps_shapes: bool) -> None:
    """Fill the canvas with shades, from one value between 0 and 1 for each dot.

    `keeps_shapes` is for views so close that blocks tell more as dots than as shades.
    """
    dots = by_character(canvas, density)
    shade = np.searchsorted(_SHADE_LIMITS, dots.mean(axis=(1, 3)))
    canvas.styles[:] = (_CLOSE_STYLES if keeps_shapes else _SHADE_STYLES)[shade]
    if canvas.glyphs is Glyphs.BRAILLE or (keeps_shapes and canvas.glyphs is Glyphs.BLOCKS):
        canvas.chars[:] = dot_glyphs(canvas.glyphs, dots > 0)
    else:
        canvas.chars[:] = cells_of(KITS[canvas.glyphs].shades)[shade]


def by_character(canvas: Canvas, dots: Array) -> Array:
    """`dots` cut or padded to the canvas, indexed [row, dot down, column, dot across]."""
    kit = KITS[canvas.glyphs]
    fitted = np.zeros((canvas.height * kit.dots_down, canvas.width * kit.dots_across), dots.dtype)
    shown = dots[: fitted.shape[0], : fitted.shape[1]]
    fitted[: shown.shape[0], : shown.shape[1]] = shown
    return fitted.reshape(canvas.height, kit.dots_down, canvas.width, kit.dots_across)


def dot_glyphs(glyphs: Glyphs, is_set: Array) -> Array:
    """The character for each block of dots, which are laid out as `by_character` gives them."""
    bits = is_set.view(np.uint8)
    if glyphs is Glyphs.BRAILLE:
        return np.asarray(_BRAILLE.take(np.einsum("rdca,da->rc", bits, BRAILLE_BITS)))
    return np.asarray(_HALF_CHARS[glyphs].take(bits[:, 0, :, 0] + 2 * bits[:, 1, :, 0]))


def _color_blocks(canvas: Canvas, top: Array, bottom: Array) -> None:
    """Give each half of a block its own colour."""
    canvas.styles &= COLOR_BITS  # xterm draws a bold block too wide, and leaves slivers behind
    top, bottom = top & COLOR_BITS, bottom & COLOR_BITS
    # The terminal's default foreground cannot serve as a background.
    split = (top != bottom) & (top > 0) & (bottom > 0)
    canvas.chars[split] = ord("▀")
    canvas.styles[split] = top[split] | (bottom[split] << BACKGROUND_SHIFT)


@lru_cache(maxsize=32)
def _style_codes(inks: tuple[Ink, ...]) -> Array:
    return np.array([0, *(ink.style.code for ink in inks)], np.int64)


@lru_cache(maxsize=32)
def _ascii_shapes(inks: tuple[Ink, ...], across: int) -> tuple[Array, Array]:
    """Each kind's character in even columns, and in odd ones."""
    shapes = [{1: ink.narrow, 2: ink.wide}.get(across, ink.large) for ink in inks]
    pairs = cells_of(one_column_each("".join((shape * 2)[:2] for shape in [" ", *shapes])))
    return pairs[0::2].copy(), pairs[1::2].copy()
