"""Drawing a frame's layers through the player's camera, with their numbers and a cursor."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from termgrid.base import NO_BOX, Box, Cell
from termgrid.base.arrays import Array, bounds_of, reframed
from termgrid.frames.picture import LayerPicture, PictureKind
from termgrid.frames.picture_cache import PictureCache
from termgrid.frames.ui.drawing import draw_layer, layer_image
from termgrid.graphics.camera import CameraTarget, PlacedGrid
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import LUMINANCE, Color, color_code, rgb_of
from termgrid.graphics.glyphs import (
    PIXELS,
    GlyphChoice,
    Glyphs,
    GridGlyphs,
)
from termgrid.graphics.grid import in_view
from termgrid.graphics.image import Image
from termgrid.graphics.raster import draw_image, tint_cells
from termgrid.graphics.style import (
    BACKGROUND_BITS,
    BACKGROUND_SHIFT,
    COLOR_BITS,
    REVERSE,
    REVERSE_BIT,
    SHOWS_ON_A_SPACE,
    Style,
)
from termgrid.graphics.viewport import CLOSEST_OVERVIEW, Viewport, Zoom
from termgrid.vt.screen import Screen

_CURSOR = Style((255, 255, 255), Color.MAGENTA, bold=True)
_CURSOR_COLOR = (255, 0, 255)
_MIN_WIDTH_FOR_INTEGER = 3  # columns of a cell
_MIN_WIDTH_FOR_FLOAT = 5
_MIN_WIDTH_TO_MAGNIFY = 100  # columns; in a narrower window, text is not magnified
_FULL_BLOCK = ord("█")
_ON_DARK = color_code((255, 255, 255))
_ON_LIGHT = color_code((0, 0, 0))

_MarkedLayers = Sequence[tuple[LayerPicture, Array | None]]  # each with its highlighted cells


def draw_pictures(
    canvas: Canvas,
    shown: PictureCache,
    marked: Array | None = None,
    hidden: frozenset[str] = frozenset(),
) -> Viewport:
    """Draw the layers that are not hidden, and return the viewport.

    The cells in `marked` are highlighted.
    """
    pictures = shown.pictures
    target = _camera_target(canvas, pictures, lambda: shown.changed)
    glyphs = _glyphs_for(canvas, pictures)
    box = pictures[0].box
    fits = box.width <= canvas.width and box.height <= canvas.height
    if shown.crops_text and not fits and glyphs.close is Glyphs.ASCII:
        target = target._replace(is_text=True, crop_around=lambda: shown.latest_change)
    viewport = canvas.camera_link.look_at(PlacedGrid(target, canvas.box, glyphs))
    canvas.frame(*viewport.area)
    draw_in_view(canvas.region(*viewport.area), pictures, viewport, marked, hidden)
    return viewport


def draw_in_view(
    area: Canvas,
    pictures: Sequence[LayerPicture],
    viewport: Viewport,
    marked: Array | None = None,
    hidden: frozenset[str] = frozenset(),
) -> None:
    """Fill `area` with the part of the layers that is in view."""
    marked = None if marked is None else in_view(marked, viewport)
    shown = [
        each._replace(values=in_view(each.values, viewport), is_set=in_view(each.is_set, viewport))
        for each in pictures
        if each.layer.name not in hidden and each.values.size and area.width and area.height
    ]
    is_alone = marked is None or len(pictures) == 1
    layers = [(each, marked if is_alone else marked & each.filled()) for each in shown]
    if viewport.zoom.glyphs is not PIXELS:
        _draw_as_text(area, layers, viewport)
    elif layers:
        draw_image(area, image_of_layers(layers, viewport.zoom), viewport)


def image_of_layers(layers: _MarkedLayers, zoom: Zoom) -> Image:
    return reduce(Image.covered_by, (layer_image(*layer, zoom) for layer in layers))


def _draw_as_text(area: Canvas, layers: _MarkedLayers, viewport: Viewport) -> None:
    glyphs = viewport.zoom.glyphs
    for picture, marked in layers:
        layer = Canvas(area.width, area.height, glyphs, area.colorful)
        draw_layer(layer, picture, marked, viewport.zoom)
        if picture.place and picture.values.dtype == bool and glyphs is Glyphs.ASCII:
            layer.chars[layer.chars != SPACE] = ord(picture.mark)  # shades would hide a path
        _lay_over(area, layer, is_opaque=not picture.place)
        if not area.colorful:
            _write_numbers(area, picture, viewport)
    if area.colorful:  # boolean layers are solid colours, so lower layers' numbers show through
        not_boolean = [each for each, _ in layers if each.values.dtype != bool]
        if not_boolean:
            _write_numbers(area, not_boolean[-1], viewport)


def draw_cursor(canvas: Canvas, viewport: Viewport, cell: Cell) -> None:
    """Mark a cell, counted from the picture's top left."""
    area = canvas.region(*viewport.area)
    if viewport.zoom.glyphs is PIXELS and viewport.zoom.has_whole_characters:
        tint_cells(area, viewport, Box(*cell, 1, 1), _CURSOR_COLOR, 0.7)
    elif viewport.shows(cell):
        place = area.region(*viewport.chars_of(cell))
        place.styles[:] = (_CURSOR if canvas.colorful else REVERSE).code


def _lay_over(area: Canvas, layer: Canvas, is_opaque: bool) -> None:
    """Draw a layer over `area`. A character with no background keeps the background below it."""
    has_background = layer.styles & BACKGROUND_BITS > 0
    is_drawn = (layer.chars != SPACE) | has_background | is_opaque
    styles = np.where(has_background, layer.styles, layer.styles | area.styles & BACKGROUND_BITS)
    np.copyto(area.chars, layer.chars, where=is_drawn)
    np.copyto(area.styles, styles, where=is_drawn)


def _write_numbers(canvas: Canvas, picture: LayerPicture, viewport: Viewport) -> None:
    """Write each cell's number in the cell, if the zoom makes cells wide enough.

    A cell must hold the widest number that the layer has had so far, and a space.
    """
    width, height = viewport.zoom.chars_for(1, 1)
    kind = picture.values.dtype.kind
    needed = max(len(f"{end:.0f}") for end in picture.layer.inliers or picture.layer.span) + 1
    min_width = _MIN_WIDTH_FOR_FLOAT if kind == "f" else _MIN_WIDTH_FOR_INTEGER
    if kind == "b" or picture.values.ndim != 2 or width < max(needed, min_width):
        return
    for y, x in np.argwhere(picture.filled()).tolist():
        cell = canvas.region(*viewport.chars_of((viewport.left + x, viewport.top + y)))
        if cell.width == width and cell.height:
            row = min((height - 1) // 2, cell.height - 1)
            value = picture.values[y, x]
            text = (
                _rounded(value, width - 1)
                if kind == "f" or len(str(value)) >= width
                else str(value)
            )
            style = int(cell.styles[row, 0])
            if cell.chars[row, 0] == _FULL_BLOCK:  # a layer above, whose ink is all that shows
                style = (style & COLOR_BITS) << BACKGROUND_SHIFT
                cell.styles[:] = style
            background = style & BACKGROUND_BITS
            if background or not canvas.colorful:
                cell.chars[:] = SPACE
            cell.text(0, row, text.center(width))
            cell.styles[row] = background | _text_color_on(background) if background else 0


def _rounded(value: float, room: int) -> str:
    texts = (f"{value:.{digits}g}" for digits in range(room, 0, -1))
    return next((text for text in texts if len(text) <= room), "")


def _text_color_on(background: int) -> int:
    brightness = rgb_of(np.array(background >> BACKGROUND_SHIFT & COLOR_BITS)) @ LUMINANCE
    return _ON_LIGHT if brightness > 128 else _ON_DARK


def draw_screen(
    canvas: Canvas, screen: Screen, marked: Array | None = None, rows_covered: int = 0
) -> Viewport:
    """Draw a terminal's screen as it is, and return the viewport.

    Its position ignores the rows that prompts and notes cover, so they do not make it scroll.
    """
    written = Box(0, 0, *screen.chars.shape[::-1])
    shown = bounds_of((screen.chars > SPACE) | (screen.styles & SHOWS_ON_A_SPACE > 0)) or NO_BOX
    whole = shown.union(Box(*screen.cursor or (0, 0), 1, 1)).union(Box(0, 0, 1, 1))
    found = None if marked is None else bounds_of(marked)
    focus = (found.right - 1, found.bottom - 1) if found and found.height < canvas.height else None
    spot = Box(*screen.focus, 1, 1)
    target = CameraTarget(whole, True, lambda: spot, lambda: spot, focus=focus or screen.focus)
    height = canvas.height + rows_covered + canvas.camera_link.rows_covered
    grid = PlacedGrid(target, canvas.box._replace(height=height), GridGlyphs.only(Glyphs.ASCII))
    viewport = canvas.camera_link.look_at(grid)
    seen = Box(viewport.left, viewport.top, canvas.width, canvas.height)
    canvas.chars[:] = np.maximum(reframed(screen.chars, written, seen), SPACE)
    canvas.styles[:] = reframed(screen.styles, written, seen)
    if marked is not None:
        canvas.styles[reframed(marked, Box(0, 0, *marked.shape[::-1]), seen)] ^= REVERSE_BIT
    if screen.cursor:
        x, y = screen.cursor
        canvas.region(x - seen.left, y - seen.top, 1, 1).styles[:] ^= REVERSE_BIT
    return viewport


def _glyphs_for(canvas: Canvas, pictures: Sequence[LayerPicture]) -> GridGlyphs:
    """Choose the glyph sets. Text that fits stays text, and braille has too few colours for RGB."""
    box = pictures[0].box
    kinds = {picture.kind for picture in pictures}
    chosen = canvas.camera_link.glyphs
    if PictureKind.TEXT in kinds and box.width <= canvas.width and box.height <= canvas.height:
        return GridGlyphs.only(Glyphs.ASCII)
    if kinds <= {PictureKind.TEXT, PictureKind.CELLS}:
        return chosen

    def for_colors(glyphs: GlyphChoice) -> GlyphChoice:
        if glyphs in (Glyphs.ASCII, PIXELS):
            return glyphs
        return Glyphs.BLOCKS if canvas.colorful else Glyphs.ASCII

    return chosen._replace(close=for_colors(chosen.close), far=for_colors(chosen.far))


def _camera_target(
    canvas: Canvas, pictures: Sequence[LayerPicture], changed: Callable[[], Array | None]
) -> CameraTarget:
    """Return the camera's target: the frame's size, the cells to follow and the maximum zoom."""

    def filled() -> Box | None:
        return bounds_of(np.logical_or.reduce([picture.filled() for picture in pictures]))

    def moving() -> Box | None:
        cells = changed()
        if cells is None or cells.all():
            return filled()
        return bounds_of(cells) or filled()

    is_text = all(picture.kind is PictureKind.TEXT for picture in pictures)
    is_narrow = canvas.width < _MIN_WIDTH_TO_MAGNIFY
    is_as_printed = is_text and (is_narrow or _is_unreadable_enlarged(pictures[0]))
    whole = Box(0, 0, *pictures[0].box.size)
    closest = 1 if is_as_printed else CLOSEST_OVERVIEW
    return CameraTarget(whole, True, filled, moving, closest=closest, is_text=is_text)


def _is_unreadable_enlarged(picture: LayerPicture) -> bool:
    """Return whether text is prose or line art with slashes, which magnifying would garble."""
    chars = picture.values[..., 0]
    is_small = (chars >= ord("a")) & (chars <= ord("z"))
    are_three = is_small[:, :-2] & is_small[:, 1:-1] & is_small[:, 2:]
    has_words = (are_three & (chars[:, :-2] != chars[:, 1:-1])).any()
    is_a_picture = len(chars) > 1 and 2 * len(np.unique(chars)) <= chars.size
    return bool(not is_a_picture or has_words or (ord("/") in chars and ord("\\") in chars))
