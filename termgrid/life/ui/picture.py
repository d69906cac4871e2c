"""Drawing the cells."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import draw_cells, draw_density
from termgrid.graphics.glyphs import (
    PIXELS,
    Glyphs,
)
from termgrid.graphics.grid import image_of_inks
from termgrid.graphics.image import PAPER, Image
from termgrid.graphics.raster import GRID, draw_image, sampled
from termgrid.graphics.style import BACKGROUND_BITS, FAINT, Style
from termgrid.graphics.viewport import Size, Viewport, Zoom, averaged
from termgrid.life.core.arrays import Cells
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.shapes.shape import Indices
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.stamps import Patch
from termgrid.life.ui.glow import GLOWS, draw_glow, shades_and_glows
from termgrid.life.ui.inks import Finish, inks_of

_MAX_SHIFT = 62  # a block any wider holds a whole stamp
_EDGE = Style((88, 88, 108))
_MAX_CELLS_IN_COLOR = 2**24  # in view; reading more would slow each frame
# Zoomed out, a pixel's density is the sum of four samples, each from 0 to `_FULL`.
_FULL = 63
_SHADE_OF_SUM = np.searchsorted([0, 12, _FULL, 2 * _FULL], np.arange(256)).astype(np.uint8)
_DENSITY_COLORS = np.array(
    [PAPER, (50, 140, 220), (80, 175, 240), (150, 220, 250), (240, 250, 255)], np.uint8
)


class Look(NamedTuple):
    """Options for drawing the cells."""

    glows: bool  # if false, draw plainly on the terminal's default background
    is_editing: bool


def draw_world(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, ghosts: list[Patch], look: Look
) -> None:
    """Draw the cells in view, and over them the `ghosts`: previews of what is to be painted."""
    zoom = viewport.zoom
    area = canvas.region(*viewport.area).with_glyphs(zoom.glyphs)
    world = timeline.world
    if zoom.glyphs is PIXELS:
        draw_image(area, _image(timeline, viewport, ghosts, look), viewport)
    elif zoom.level < 0:
        box = viewport.blocks
        shares = world.density(box, zoom.shrink) if zoom.shrink else world.window(box) > 0
        draw_density(area, averaged(shares, zoom.quarter_blocks), zoom.shrink <= 2, look.glows)
        if ghosts:  # this far out, the erasure that comes before a moved stamp is not previewed
            _draw_distant_ghost(area, viewport, ghosts[-1])
    else:
        inks = inks_of(world.rule, _finish(zoom, look), look.glows)
        kinds, glows = _kinds_and_glows(timeline, viewport, ghosts, look, len(inks))
        draw_cells(area, kinds, inks, zoom, viewport.folds)
        if glows is not None and zoom.glyphs is not Glyphs.BRAILLE:  # a glow would hide the dots
            draw_glow(area, glows, viewport)


def _kinds_and_glows(
    timeline: Timeline, viewport: Viewport, ghosts: list[Patch], look: Look, ghost_ink: int
) -> tuple[Array, Array | None]:
    """Return arrays of palette indices for the cells in view and for dead cells' fading glow.

    The second is None if there is no glow. Previewed edits (`ghosts`) get the index `ghost_ink`.
    """
    world = timeline.world
    box = viewport.blocks
    glows = None
    if world.rule.states > 2:
        kinds = world.window(box).astype(np.min_scalar_type(ghost_ink))
    elif look.glows:
        kinds, glows = shades_and_glows([world, *timeline.past()], box)
    else:
        kinds = world.window(box)
        for previous in timeline.past(1):
            kinds += kinds > previous.window(box)  # newborn cells get the second ink
    for ghost in ghosts:
        ys, xs, states = _in_view(ghost, viewport)
        beneath = kinds[ys, xs]
        painted = np.where(beneath, beneath, ghost_ink)  # a live cell keeps its own ink
        kinds[ys, xs] = np.where(states > 0, painted, 0)
    return kinds, glows


def _image(timeline: Timeline, viewport: Viewport, ghosts: list[Patch], look: Look) -> Image:
    """Return a colour for each cell in view, or zoomed out for each pixel."""
    zoom = viewport.zoom
    world = timeline.world
    inks = inks_of(world.rule, Finish.LETTERS, look.glows)
    if zoom.level >= 0:
        kinds, glows = _kinds_and_glows(timeline, viewport, ghosts, look, len(inks))
        if glows is not None:
            kinds += (glows + len(inks)) * ((glows > 0) & (kinds == 0)).view(np.uint8)
        image = image_of_inks(kinds, (*inks, *GLOWS))
        return _with_outside_marked(image, world.field, viewport) if zoom.is_hexagonal else image
    cells_in_view = viewport.blocks.width * viewport.blocks.height << 2 * zoom.shrink
    if world.rule.states > 2 and cells_in_view <= _MAX_CELLS_IN_COLOR:
        image = image_of_inks(_lowest_states(world, viewport), inks)
    else:
        image = _density_image(world, viewport)
    for ghost in ghosts[-1:]:
        marked = sampled(_blocks_under(ghost, viewport), zoom.quarter_blocks, np.maximum)
        image = image.covered_by(image_of_inks(marked, inks[-1:]))
    return image


def _with_outside_marked(image: Image, field: Field, viewport: Viewport) -> Image:
    """Shade what lies beyond a field's edges, which on hexagons slant across the frame."""
    if not field.is_finite:
        return image
    is_outside = np.ones(image.indices.shape, np.uint8)
    if inside := field.box.overlap(viewport.blocks):
        is_outside[inside.slices_in(viewport.blocks)] = 0
    return image.covered_by(Image(is_outside, np.array([PAPER, GRID], np.uint8)))


def _lowest_states(world: World, viewport: Viewport) -> Array:
    """Return the lowest live state under each pixel, which in most rules is the active one."""
    blocks = viewport.blocks
    shrink = viewport.zoom.shrink
    box = blocks._replace(width=blocks.width << shrink, height=blocks.height << shrink)
    ranks = world.window(box) - np.uint8(1)  # so that an empty cell wraps round to the highest
    for _ in range(shrink):
        ranks = np.minimum(ranks[0::2], ranks[1::2])
        ranks = np.minimum(ranks[:, 0::2], ranks[:, 1::2])
    return sampled(ranks, viewport.zoom.quarter_blocks, np.minimum) + np.uint8(1)


def _density_image(world: World, viewport: Viewport) -> Image:
    zoom = viewport.zoom
    if zoom.shrink:
        shares = np.ceil(world.density(viewport.blocks, zoom.shrink) * _FULL).astype(np.uint8)
    else:
        shares = world.window(viewport.blocks) * np.uint8(_FULL)
    return Image(_SHADE_OF_SUM.take(sampled(shares, zoom.quarter_blocks, np.add)), _DENSITY_COLORS)


def draw_edges(canvas: Canvas, field: Field, viewport: Viewport, look: Look) -> None:
    """Mark the field's visible edges with dots, where the canvas is too small for a border.

    Only blank characters are dotted.
    """
    edges = _edges(field, viewport, canvas.box.size)
    if edges is not None and viewport.zoom.glyphs is not PIXELS:
        area = canvas.region(*viewport.area)
        ink = _EDGE if look.glows else FAINT
        is_dot = edges & (area.chars == SPACE)
        area.chars[is_dot] = ord(".")
        area.styles[is_dot] = area.styles[is_dot] & BACKGROUND_BITS | ink.code


@lru_cache(maxsize=4)
def _edges(field: Field, viewport: Viewport, size: Size) -> Array | None:
    """Return which characters of the viewport mark an edge, or None if none does."""
    area = viewport.area
    whole = field.box
    seen = viewport.cells
    canvas_width, canvas_height = size
    if not (field.is_finite and area.width and area.height):
        return None
    is_edge = np.zeros((area.height, area.width), bool)
    is_edge[0, :-2:2] |= area.top == 0 and seen.top <= whole.top
    is_edge[-1, :-2:2] |= area.bottom == canvas_height and seen.bottom >= whole.bottom
    is_edge[:, 0] |= area.left == 0 and seen.left <= whole.left
    is_edge[:, -1] |= area.right == canvas_width and seen.right >= whole.right
    return is_edge if is_edge.any() else None


def _finish(zoom: Zoom, look: Look) -> Finish:
    """Choose whether cells are drawn as letters, dots or filled blocks, at this zoom."""
    if zoom.glyphs is Glyphs.BRAILLE and look.glows:
        return Finish.DOTS
    if zoom.glyphs is not Glyphs.ASCII:
        return Finish.LETTERS
    if look.glows:
        return Finish.COUNTABLE if look.is_editing and zoom.level > 0 else Finish.SOLID
    closest_with_letters = 2 if look.is_editing else 1
    return Finish.SOLID if zoom.level > closest_with_letters else Finish.LETTERS


def _in_view(ghost: Patch, viewport: Viewport) -> tuple[Indices, Indices, Cells]:
    """Return the rows, columns and states of a preview's visible cells.

    Rows and columns count the viewport's blocks, which cover several cells when zoomed out.
    """
    left, top, width, height = viewport.blocks
    shrink = viewport.zoom.shrink
    (x, y), xs, ys, states = ghost.within(Box(left, top, width << shrink, height << shrink))

    def blocks(places: Indices, offset: int) -> Indices:
        """Convert cell coordinates plus `offset`, which may overflow numpy, to block indices."""
        if not len(places):
            return places
        whole, rest = divmod(offset, 1 << shrink)
        if shrink >= _MAX_SHIFT:
            return whole + np.zeros_like(places)
        return whole + ((places + rest) >> shrink)

    return blocks(ys, y - top), blocks(xs, x - left), states


def _blocks_under(ghost: Patch, viewport: Viewport) -> Array:
    """Return an array over the view, with 1 wherever the previewed edit `ghost` has a cell.

    Each element is a block, which covers several cells when zoomed out.
    """
    ys, xs, _ = _in_view(ghost, viewport)
    blocks = np.zeros((viewport.blocks.height, viewport.blocks.width), np.uint8)
    blocks[ys, xs] = 1
    return blocks


def _draw_distant_ghost(area: Canvas, viewport: Viewport, ghost: Patch) -> None:
    """Draw the previewed edit `ghost` in amber, when zoomed out so that a dot is several cells."""
    shares = _blocks_under(ghost, viewport)
    layer = Canvas(area.width, area.height, area.glyphs)
    draw_density(layer, averaged(shares, viewport.zoom.quarter_blocks), keeps_shapes=True)
    is_ghost = layer.chars != SPACE
    area.chars[is_ghost] = layer.chars[is_ghost]
    area.styles[is_ghost] = Style(Color.AMBER).code
