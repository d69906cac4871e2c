"""Drawing the visible part of one layer."""

import numpy as np

from termgrid.base.arrays import Array
from termgrid.frames.picture import LayerPicture, PictureKind, has_background_color, shaded
from termgrid.frames.ui.colors import (
    CHANGED,
    DEFAULT_COLORS,
    OUTLIER,
    char_color_codes,
    chosen_color,
    layer_color,
    layer_ramp,
    rgb_of_color,
)
from termgrid.graphics.canvas import FIRST_CLUSTER, SPACE, WIDE, Canvas
from termgrid.graphics.color import INDEXED, Color, color_code, rgb_of, true_codes
from termgrid.graphics.dots import Ink
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.grid import draw_kinds_as_text, image_of_kinds
from termgrid.graphics.image import Image
from termgrid.graphics.sprites import draw_sprite, half_blocks
from termgrid.graphics.style import (
    BACKGROUND_BITS,
    BACKGROUND_SHIFT,
    COLOR_BITS,
    FAINT,
    REVERSE_BIT,
    Style,
)
from termgrid.graphics.viewport import Size, Zoom, averaged

_MAX_INKS = 60
_LETTERS = [code for code in range(0x530) if chr(code).isalnum()]  # Latin, Greek and Cyrillic
_CHANGED_INK = Ink(Style(CHANGED), "!", "!!", "!")


def draw_layer(canvas: Canvas, picture: LayerPicture, marked: Array | None, zoom: Zoom) -> None:
    """Draw a layer's cells as characters on the canvas, highlighting those in the mask `marked`."""
    if picture.kind in (PictureKind.RAMP, PictureKind.RGB):
        _draw_colors(canvas, picture, marked, zoom)
    elif picture.kind is PictureKind.CELLS:
        draw_kinds_as_text(canvas, *_highlighted(*_kinds_of_cells(picture, zoom), marked), zoom)
    elif canvas.glyphs is Glyphs.ASCII and zoom.level > 0:
        _draw_text(canvas, picture, marked, zoom)
    else:
        kinds, inks = _kinds_of_text(picture, canvas.glyphs is Glyphs.ASCII)
        draw_kinds_as_text(canvas, *_highlighted(kinds, inks, marked), zoom)


def layer_image(picture: LayerPicture, marked: Array | None, zoom: Zoom) -> Image:
    """Return a colour for each dot, with the cells set in `marked` highlighted."""
    if picture.kind in (PictureKind.RAMP, PictureKind.RGB):
        return Image.of_rgb(_by_dot(_colors_of(picture), marked, zoom))
    if picture.kind is PictureKind.CELLS:
        kinds, inks = _kinds_of_cells(picture, zoom)
    else:
        kinds, inks = _kinds_of_text(picture, is_solid=False)
    return image_of_kinds(*_highlighted(kinds, inks, marked), zoom)


def _magnified(values: Array, canvas: Canvas, zoom: Zoom) -> Array:
    """Repeat each value to its zoomed size in dots, and crop the result to the canvas."""
    across, down = zoom.dots
    return values.repeat(down, 0).repeat(across, 1)[: 2 * canvas.height, : canvas.width]


def _styles_of_text(picture: LayerPicture) -> Array:
    """Return each character's style, overridden by the user's custom colours."""
    styles = picture.values[..., 1]
    chosen = [(picture.filled(), color)] if (color := chosen_color(picture)) else []
    for cells, each in (*chosen, *picture.chosen_cells()):
        styles = np.where(cells, color_code(each or Color.GREY), styles)
    return styles


def _draw_text(canvas: Canvas, picture: LayerPicture, changed: Array | None, zoom: Zoom) -> None:
    chars = picture.values[..., 0]
    styles = _styles_of_text(picture)
    is_plain = (styles & (COLOR_BITS | BACKGROUND_BITS)) == 0
    styles = np.where(is_plain, styles | char_color_codes(chars), styles)
    if picture.place:
        chars = chars * picture.filled()
    if changed is not None:
        styles = np.where(changed, styles | REVERSE_BIT, FAINT.code)
    cells = np.stack([np.where(chars > 0, chars, SPACE), styles], axis=-1)
    large = _magnified(cells, canvas, zoom)[::2]
    part = canvas.region(0, 0, large.shape[1], len(large))
    part.chars[:] = large[..., 0]
    part.styles[:] = large[..., 1]
    if zoom.level > 1:
        _keep_readable(part.chars, cells[..., 0], zoom.chars_for(1, 1))


def _keep_readable(large: Array, chars: Array, cell: Size) -> None:
    """Repair `large`, the text `chars` magnified so that each character fills a `cell`.

    The left and right halves of wide characters are made to alternate again. If different letters
    or digits stand side by side, as in words, each shows only once, in the middle of its cell.
    """
    width, height = cell
    ys, xs = np.indices(large.shape)
    rows = ys // height
    columns = xs // width
    is_right_half = chars[rows, columns] == WIDE
    starts = np.maximum(columns - is_right_half, 0)
    whole = np.where((xs - starts * width) % 2, WIDE, chars[rows, starts])
    np.copyto(large, whole, casting="unsafe", where=large >= WIDE)
    is_letter = np.isin(chars, _LETTERS)
    if (is_letter[:, 1:] & is_letter[:, :-1] & (chars[:, 1:] != chars[:, :-1])).any():
        is_middle = (xs % width == (width - 1) // 2) & (ys % height == (height - 1) // 2)
        large[is_letter[rows, columns] & ~is_middle] = SPACE


def _kinds_of_cells(picture: LayerPicture, zoom: Zoom) -> tuple[Array, list[Ink]]:
    """Choose how to draw a picture of booleans or small integers, for `draw_kinds`.

    Return an array and a list of `Ink`s (styles with their characters). The array has 0 for an
    empty cell, and n for a cell that is drawn with the nth ink.
    """
    if picture.values.dtype == bool:
        looks = [(picture.mark, layer_color(picture))]
    else:
        digits = "123456789ABC"[: max(int(picture.span[1]), 1)]
        looks = [
            (d, chosen_color(picture) or color)
            for d, color in zip(digits, DEFAULT_COLORS, strict=False)
        ]
    kinds = np.where(picture.filled(), picture.values, 0).astype(np.uint8)
    for cells, color in picture.chosen_cells():
        if color and cells.any():
            looks.append((chr(picture.chars()[cells][0]), color))
            kinds[cells] = len(looks)
    is_solid = zoom.glyphs is Glyphs.ASCII and zoom.level > 0
    return kinds, [
        Ink(Style(color, color if is_solid else Color.DEFAULT), mark, mark * 2, mark)
        for mark, color in looks
    ]


def _kinds_of_text(picture: LayerPicture, is_solid: bool) -> tuple[Array, list[Ink]]:
    """Choose how to draw a text picture as coloured cells, with an `Ink` for each appearance.

    Return an array of each cell's ink number (from 1, or 0 if empty), and the inks. Rarer
    characters get later inks, which win where cells overlap, so they still show when zoomed out.
    """
    chars = picture.values[..., 0]
    styles = _styles_of_text(picture)
    own = np.where(has_background_color(styles), styles >> BACKGROUND_SHIFT, styles) & COLOR_BITS
    filled = picture.filled()
    is_right_half = chars == WIDE
    chars = np.where(is_right_half, np.roll(chars, 1, 1), chars)
    filled = np.where(is_right_half, np.roll(filled, 1, 1), filled)
    colors = np.where(own > 0, own, char_color_codes(chars))
    looks = (colors << 32 | np.where(chars < FIRST_CLUSTER, chars, WIDE)) * filled
    distinct, places, counts = np.unique(looks, return_inverse=True, return_counts=True)
    order = [n for n in np.argsort(-counts, kind="stable").tolist() if distinct[n]][:_MAX_INKS]
    kinds = (distinct > 0).astype(np.uint8)
    kinds[order] = np.arange(1, len(order) + 1)
    inks = [_ink(look, is_solid) for look in distinct[order].tolist()]
    return kinds[places.reshape(looks.shape)], inks or [Ink()]


def _ink(look: int, is_solid: bool) -> Ink:
    """Return the `Ink` that draws a character in a colour. An emoji keeps only its colour.

    `look` has the code point in its low 32 bits, and the colour code above them.
    """
    color, point = divmod(look, 1 << 32)
    char = chr(point) if SPACE < point < WIDE else "#"
    shown = Color(color) if color < INDEXED else rgb_of(np.array(color)).tolist()
    background = shown if point == WIDE and is_solid else Color.DEFAULT
    return Ink(Style(shown, background), char, char * 2, char)


def _highlighted(kinds: Array, inks: list[Ink], changed: Array | None) -> tuple[Array, list[Ink]]:
    if changed is None:
        return kinds, inks
    inks = [*(ink._replace(style=FAINT) for ink in inks), _CHANGED_INK]
    return np.where(changed, np.uint8(len(inks)), kinds), inks


def _by_dot(values: Array, changed: Array | None, zoom: Zoom) -> Array:
    """Dim the cells not in `changed`. When zoomed out, average the cells that share a dot."""
    if changed is not None:
        values = values * np.where(changed, 1, 0.25)[..., None]
    if zoom.level >= 0:
        return values
    counts = averaged(~np.isnan(values), zoom.quarter_cells)
    totals = averaged(np.nan_to_num(values), zoom.quarter_cells)
    return np.asarray(totals / np.where(counts, counts, np.nan))


def _draw_colors(canvas: Canvas, picture: LayerPicture, changed: Array | None, zoom: Zoom) -> None:
    """Draw a ramp or RGB picture in colour, or as shades where there is no colour."""
    values = _colors_of(picture) if canvas.colorful else picture.shares()[..., None]
    values = _by_dot(values, changed, zoom)
    dots = _magnified(values, canvas, zoom)
    top = dots[0::2]
    bottom = dots[1::2]
    if len(bottom) < len(top):
        lacking = top[-1:] if canvas.glyphs is Glyphs.ASCII else np.full(top[-1:].shape, np.nan)
        bottom = np.concatenate([bottom, lacking])
    if canvas.glyphs is Glyphs.ASCII and zoom.level <= 0:
        top = (np.fmax(top, bottom, dtype=np.float32) + np.fmin(top, bottom)) / 2
        bottom = top
    if canvas.colorful:
        draw_sprite(canvas, 0, 0, half_blocks(_codes(top), _codes(bottom)))
    else:
        canvas.region(0, 0, top.shape[1], len(top)).chars[:] = shaded(top[..., 0])


def _colors_of(picture: LayerPicture) -> Array:
    if picture.kind is PictureKind.RGB:
        return np.where(picture.is_set[..., None], picture.values, np.float32("nan"))
    colors = layer_ramp(picture, picture.shares())
    if (outliers := picture.outliers()) is not None:
        colors[outliers] = OUTLIER
    for cells, color in picture.chosen_cells():
        colors[cells] = rgb_of_color(color) if color else np.nan
    return colors


def _codes(rgb: Array) -> Array:
    return np.asarray(true_codes(np.nan_to_num(rgb)) * ~np.isnan(rgb[..., 0]))
