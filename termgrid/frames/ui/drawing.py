"""Drawing a picture through the player's camera."""

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array, bounds_of
from termgrid.frames.picture import FrameKind, Picture, shaded
from termgrid.frames.ui.colors import BACKGROUND_CHARS, CHANGED, STEADY, ramp, steady_codes
from termgrid.graphics.camera import CameraTarget, PlacedGrid
from termgrid.graphics.canvas import FIRST_CLUSTER, SPACE, WIDE, Canvas
from termgrid.graphics.color import INDEXED, Color, rgb_of, true_codes
from termgrid.graphics.dots import Ink
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.grid import draw_kinds, in_view
from termgrid.graphics.sprites import draw_sprite, half_blocks
from termgrid.graphics.style import (
    BACKGROUND_BITS,
    BACKGROUND_SHIFT,
    COLOR_BITS,
    FAINT,
    REVERSE_BIT,
    Style,
)
from termgrid.graphics.viewport import CLOSEST_OVERVIEW, Viewport, Zoom, averaged

_MOST_INKS = 60
_BLANKS = [0, *map(ord, BACKGROUND_CHARS), *(WIDE + ord(char) for char in BACKGROUND_CHARS)]
_CHANGED_INK = Ink(Style(CHANGED), "!", "!!", "!")


def draw_picture(canvas: Canvas, picture: Picture, changed: Array | None) -> Viewport:
    """Draw the picture, with the cells set in `changed` highlighted, and return the viewport."""
    if picture.is_screen:
        picture, changed = _in_window(canvas, picture, changed)
    glyphs = _glyphs_for(canvas, picture)
    viewport = canvas.camera_link.look_at(
        PlacedGrid(_camera_target(picture, changed), canvas.box), glyphs
    )
    canvas.frame(*viewport.area)
    area, zoom = canvas.region(*viewport.area), viewport.zoom
    area.glyphs = glyphs
    shown = picture._replace(values=in_view(picture.values, viewport))
    marked = None if changed is None else in_view(changed, viewport)
    if not (shown.values.size and area.width and area.height):
        return viewport
    if picture.kind in (FrameKind.RAMP, FrameKind.RGB):
        _draw_colors(area, shown, marked, zoom)
    elif picture.kind is FrameKind.CELLS:
        _draw_cells(area, shown.values.astype(np.uint8), _cell_inks(picture, zoom), marked, zoom)
    elif glyphs is Glyphs.ASCII and zoom.level > 0:
        _draw_text(area, shown, marked, zoom)
    else:
        _draw_cells(area, *_kinds_of_text(shown.values), marked, zoom)
    return viewport


def _in_window(
    canvas: Canvas, screen: Picture, changed: Array | None
) -> tuple[Picture, Array | None]:
    """Give a screen and its changes the canvas's size, unless that would cut something off."""
    height, width, values = canvas.height, canvas.width, screen.values
    outside = values[height:], values[:, width:]
    if any(
        (part[..., 0] > SPACE).any() or _has_paper(part[..., 1]).any()
        for part in outside
        if part.size
    ):
        return screen, changed

    def resized(grid: Array) -> Array:
        result = np.zeros((height, width, *grid.shape[2:]), grid.dtype)
        result[: len(grid), : grid.shape[1]] = grid[:height, :width]
        return result

    box = Box(0, 0, width, height)
    return screen._replace(values=resized(values), box=box), None if changed is None else resized(
        changed
    )


def _glyphs_for(canvas: Canvas, picture: Picture) -> Glyphs:
    """Choose the glyph set. Text that fits stays text, and braille has too few colours for RGB."""
    fits = picture.box.width <= canvas.width and picture.box.height <= canvas.height
    if picture.kind is FrameKind.TEXT:
        return Glyphs.ASCII if fits else canvas.glyphs
    if picture.kind is FrameKind.CELLS or canvas.glyphs is Glyphs.ASCII:
        return canvas.glyphs
    return Glyphs.BLOCKS if canvas.colorful else Glyphs.ASCII


def _camera_target(picture: Picture, changed: Array | None) -> CameraTarget:
    def filled() -> Box | None:
        if picture.kind is FrameKind.TEXT:
            return bounds_of(~_is_blank(picture.values))
        return bounds_of(np.count_nonzero(np.atleast_3d(np.nan_to_num(picture.values)), axis=2) > 0)

    def moving() -> Box | None:
        return filled() if changed is None else bounds_of(changed)

    closest = 1 if picture.kind is FrameKind.TEXT else CLOSEST_OVERVIEW
    return CameraTarget(Box(0, 0, *picture.box.size), True, filled, moving, closest=closest)


def _is_blank(text: Array) -> Array:
    return np.asarray(np.isin(text[..., 0], _BLANKS) & ~_has_paper(text[..., 1]))


def _has_paper(styles: Array) -> Array:
    """Black counts as no background, since curses paints the whole screen with it."""
    return np.isin((styles & BACKGROUND_BITS) >> BACKGROUND_SHIFT, (0, INDEXED), invert=True)


def _magnified(values: Array, canvas: Canvas, zoom: Zoom) -> Array:
    """Return a value for each dot of the canvas, at two dots to a character, as far as they go."""
    across, down = zoom.dots
    return values.repeat(down, 0).repeat(across, 1)[: 2 * canvas.height, : canvas.width]


def _draw_text(canvas: Canvas, picture: Picture, changed: Array | None, zoom: Zoom) -> None:
    chars, styles = picture.values[..., 0], picture.values[..., 1]
    if not picture.is_screen:
        is_plain = (styles & (COLOR_BITS | BACKGROUND_BITS)) == 0
        styles = np.where(is_plain, styles | steady_codes(chars), styles)
    if changed is not None:
        styles = np.where(changed, styles | REVERSE_BIT, FAINT.code)
    cells = np.stack([np.where(chars > 0, chars, SPACE), styles], axis=-1)
    cells = _magnified(cells, canvas, zoom)[::2]
    part = canvas.region(0, 0, cells.shape[1], len(cells))
    part.chars[:], part.styles[:] = cells[..., 0], cells[..., 1]


def _cell_inks(picture: Picture, zoom: Zoom) -> list[Ink]:
    """Return an ink for each kind of cell, solid where a cell has a character to itself."""
    marks = "#" if picture.values.dtype == bool else "123456789ABC"[: max(int(picture.span[1]), 1)]
    is_solid = zoom.glyphs is Glyphs.ASCII and zoom.level > 0
    return [
        Ink(Style(color, color if is_solid else Color.DEFAULT), mark, mark * 2, mark)
        for mark, color in zip(marks, STEADY, strict=False)
    ]


def _kinds_of_text(text: Array) -> tuple[Array, list[Ink]]:
    """Return text as kinds and inks. Rarer characters get later inks, to show when zoomed out."""
    chars, styles = text[..., 0], text[..., 1]
    own = np.where(_has_paper(styles), styles >> BACKGROUND_SHIFT, styles) & COLOR_BITS
    colors = np.where(own > 0, own, steady_codes(chars))
    looks = np.where(
        _is_blank(text), 0, (colors << 32) | np.where(chars < FIRST_CLUSTER, chars, ord("#"))
    )
    distinct, places, counts = np.unique(looks, return_inverse=True, return_counts=True)
    order = [n for n in np.argsort(-counts, kind="stable").tolist() if distinct[n]][:_MOST_INKS]
    kinds = (distinct > 0).astype(np.uint8)
    kinds[order] = np.arange(1, len(order) + 1)
    inks = [_ink(look) for look in distinct[order].tolist()]
    return kinds[places.reshape(looks.shape)], inks or [Ink()]


def _ink(look: int) -> Ink:
    color, point = divmod(look, 1 << 32)
    char = chr(point) if point > SPACE else "#"
    style = Style(Color(color) if color < INDEXED else rgb_of(np.array(color)).tolist())
    return Ink(style, char, char * 2, char)


def _draw_cells(
    canvas: Canvas, kinds: Array, inks: list[Ink], changed: Array | None, zoom: Zoom
) -> None:
    if changed is not None:
        inks = [*(ink._replace(style=FAINT) for ink in inks), _CHANGED_INK]
        kinds = np.where(changed, np.uint8(len(inks)), kinds)
    draw_kinds(canvas, kinds, inks, zoom)


def _draw_colors(canvas: Canvas, picture: Picture, changed: Array | None, zoom: Zoom) -> None:
    """Draw a ramp or RGB picture in colour, or as shades where there is no colour."""
    if not canvas.colorful:
        values = picture.shares()[..., None]
    else:
        values = picture.values if picture.kind is FrameKind.RGB else ramp(picture.shares())
    if changed is not None:
        values = values * np.where(changed, 1, 0.25)[..., None]
    dots = _magnified(averaged(values, zoom.quarter_cells), canvas, zoom)
    top, bottom = dots[0::2], dots[1::2]
    if len(bottom) < len(top):
        lacking = top[-1:] if canvas.glyphs is Glyphs.ASCII else np.full(top[-1:].shape, np.nan)
        bottom = np.concatenate([bottom, lacking])
    if canvas.glyphs is Glyphs.ASCII and zoom.level <= 0:
        top = bottom = (top.astype(np.float32) + bottom) / 2
    if canvas.colorful:
        draw_sprite(canvas, 0, 0, half_blocks(_codes(top), _codes(bottom)))
    else:
        canvas.region(0, 0, top.shape[1], len(top)).chars[:] = shaded(top[..., 0])


def _codes(rgb: Array) -> Array:
    return np.asarray(true_codes(np.nan_to_num(rgb)) * ~np.isnan(rgb[..., 0]))
