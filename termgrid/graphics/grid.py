"""Drawing a 2-D array of cells through the player's camera."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from termgrid.base import Box
from termgrid.base.arrays import Array, bounds_of
from termgrid.base.text import one_column_each
from termgrid.graphics.camera import CameraTarget, PlacedGrid
from termgrid.graphics.canvas import Canvas, cells_of
from termgrid.graphics.color import Color, color_code
from termgrid.graphics.dots import HALVES, Ink, by_character, dots_of, draw_cells
from termgrid.graphics.glyphs import (
    PIXELS,
    Glyphs,
)
from termgrid.graphics.image import Image, palette_of
from termgrid.graphics.raster import draw_image
from termgrid.graphics.style import Style
from termgrid.graphics.viewport import Viewport, Zoom, averaged, pooled

_SHADES = {Glyphs.ASCII: ".:=%#", Glyphs.BLOCKS: "░▒▓█"}  # sparse to full
_PIXEL_SHADES = np.linspace(0.55, 1, 4)[:, None]  # the ink's opacity, sparse to full


def draw_grid(canvas: Canvas, cells: ArrayLike, inks: Sequence[Ink] = (Ink(),)) -> None:
    """Draw a whole 2-D array, centred, framed and scaled to fit. The user can zoom in.

    A cell of 0 is empty, and a cell of n is drawn in `inks[n - 1]`.
    """
    kinds = _checked(canvas, cells, inks)
    viewport = canvas.camera_link.look_at(PlacedGrid(_camera_target(kinds), canvas.box))
    canvas.frame(*viewport.area)
    if kinds.size and canvas.width and canvas.height:
        draw_kinds(canvas.region(*viewport.area), in_view(kinds, viewport), inks, viewport)


def in_view(cells: Array, viewport: Viewport) -> Array:
    """Return the visible part of an array, where the array's first cell is (0, 0)."""
    left, top, width, height = viewport.blocks
    side = 1 << viewport.zoom.shrink
    return cells[top : top + height * side, left : left + width * side]


def draw_kinds(canvas: Canvas, kinds: Array, inks: Sequence[Ink], viewport: Viewport) -> None:
    """Draw the visible cells of a grid as a pixel image or as characters, as the zoom says.

    A value n in `kinds` is drawn in the style `inks[n - 1]`. Where cells merge, the highest wins.
    """
    zoom = viewport.zoom
    if zoom.glyphs is PIXELS:
        draw_image(canvas, image_of_kinds(kinds, inks, zoom), viewport)
    else:
        draw_kinds_as_text(canvas.with_glyphs(zoom.glyphs), kinds, inks, zoom)


def image_of_kinds(kinds: Array, inks: Sequence[Ink], zoom: Zoom) -> Image:
    """Convert a grid of cell values to a paletted image, with value n coloured by `inks[n - 1]`.

    Zoomed out, cells are merged into pixels, and the first colour is shaded by their density.
    """
    image = image_of_inks(kinds, inks)
    if zoom.level >= 0 or not inks:
        return image
    strongest = pooled(kinds, zoom.quarter_cells, np.maximum)
    shades = np.ceil(averaged(kinds > 0, zoom.quarter_cells) * len(_PIXEL_SHADES))
    paper, ink = image.palette[:2].astype(float)
    palette = np.vstack([paper, paper + _PIXEL_SHADES * (ink - paper)]).astype(np.uint8)
    shaded = Image(shades.astype(np.uint8), palette)
    return shaded.covered_by(image._replace(indices=strongest * (strongest > 1)))


def image_of_inks(kinds: Array, inks: Sequence[Ink]) -> Image:
    return Image(kinds, palette_of(tuple(map(_color_of, inks))))


def _color_of(ink: Ink) -> int:
    """Return the colour code for drawing a type of cell as pixels instead of characters.

    It is the style's text colour, or its background if it has one and the character is a space or
    the text colour is the default.
    """
    color, background, _, _ = ink.style
    shows_background = not ink.large.strip() or color == Color.DEFAULT
    return color_code(background if shows_background and background != Color.DEFAULT else color)


def draw_kinds_as_text(canvas: Canvas, kinds: Array, inks: Sequence[Ink], zoom: Zoom) -> None:
    samples = kinds if zoom.level >= 0 else pooled(kinds, zoom.quarter_cells, np.maximum)
    draw_cells(canvas, samples, inks, zoom)
    shown = dots_of(canvas, samples, zoom).max(axis=(1, 3))
    has_own_shapes = canvas.glyphs is Glyphs.ASCII and zoom.level > 0
    has_own_colors = canvas.glyphs is not Glyphs.ASCII and canvas.colorful
    marks = "" if has_own_shapes or has_own_colors else _marks(inks)
    if zoom.level < 0 and canvas.glyphs in _SHADES:
        _shade(canvas, shown == 1, averaged(kinds > 0, zoom.quarter_cells), marks)
    if marks.strip("\0"):
        marked = np.array(list(map(ord, marks)))[shown]
        np.copyto(canvas.chars, marked, casting="unsafe", where=marked > 0)


def _checked(canvas: object, cells: ArrayLike, inks: Sequence[object]) -> Array:
    """Validate `draw_grid`'s arguments, and return the cells as a uint8 array."""
    if not isinstance(canvas, Canvas):
        raise TypeError("draw_grid takes the canvas first: draw_grid(canvas, cells, inks)")
    styles = (getattr(ink, "style", None) for ink in inks)
    if isinstance(inks, Ink) or not all(isinstance(style, Style) for style in styles):
        raise TypeError("draw_grid's inks are a list such as [Ink(Style(Color.RED)), Ink()]")
    try:
        values = np.asarray(cells)
        numbers = values if values.dtype.kind in "biuf" else values.astype(float)
    except (TypeError, ValueError):
        raise TypeError("draw_grid's cells are rows of whole numbers, all as long") from None
    if numbers.ndim != 2:
        raise ValueError(f"draw_grid's cells are a 2-D array, not one of shape {numbers.shape}")
    if numbers.dtype.kind == "f" and (numbers != np.round(numbers)).any():
        advice = "round them, compare as in `cells > 0.5`, or use termgrid.play"
        raise ValueError(f"draw_grid's cells are whole numbers; {advice}")
    low = int(numbers.min(initial=0))
    high = int(numbers.max(initial=0))
    if low < 0 or high > min(len(inks), 255):
        wanted = f"from 0 to {min(len(inks), 255)}, the number of inks"
        raise ValueError(f"draw_grid's cells are {wanted}; one is {low if low < 0 else high}")
    return numbers.astype(np.uint8)


def _camera_target(kinds: Array) -> CameraTarget:
    """Return a `CameraTarget` for the grid, which follows the cells with the highest value.

    A plug-in usually gives that value to its main object, such as a player.
    """
    height, width = kinds.shape
    return CameraTarget(
        overview=Box(0, 0, width, height),
        is_bounded=True,
        to_fit=lambda: bounds_of(kinds > 0),
        to_follow=lambda: bounds_of(kinds == max(kinds.max(initial=0), 1)),
    )


def _marks(inks: Sequence[Ink]) -> str:
    """Return a distinguishing character for each cell value, as a string indexed by the value.

    They tell types of cell apart where colour and shape cannot. NUL means no mark: for empty cells,
    and for inks with the same `narrow` character as the first ink.
    """
    marks = "\0"
    for ink in inks:
        own = (char for char in ink.narrow[:1] + ink.large + ink.wide)
        unlike_dots = next((char for char in own if char not in HALVES[Glyphs.ASCII][1:]), "*")
        marks += "\0" if ink.narrow == inks[0].narrow else one_column_each(unlike_dots)
    return marks


def _shade(canvas: Canvas, is_shaded: Array, density: Array, marks: str) -> None:
    """Draw the characters in the mask `is_shaded` as shades that show the density of cells.

    Drawn as dots, a maze's walls would be one solid block. Characters in `marks` are not used.
    """
    shades = "".join(char for char in _SHADES[canvas.glyphs] if char not in marks) or "8"
    fullness = by_character(canvas, density).mean(axis=(1, 3))
    steps = np.minimum((fullness * len(shades)).astype(int), len(shades) - 1)
    canvas.chars[is_shaded] = cells_of(shades)[steps[is_shaded]]
