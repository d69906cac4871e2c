"""The editor's overlays: the grid, the selection and the cursor."""

import numpy as np

from termgrid.base import NO_BOX, Box, Cell
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import (
    PIXELS,
)
from termgrid.graphics.raster import tint_cells
from termgrid.graphics.style import BACKGROUND_BITS, FAINT, Style
from termgrid.graphics.viewport import Viewport

_CURSOR = Style(Color.AMBER, reverse=True)
_CURSOR_COLOR = (255, 175, 0)
_SELECTED_COLOR = (95, 135, 175)
_SELECTED = Style(_SELECTED_COLOR, reverse=True)
_GRID_SPACING = 5


def draw_marks(
    canvas: Canvas, viewport: Viewport, cursor: Cell, selection: Box | None, has_grid: bool
) -> None:
    area = canvas.region(*viewport.area)
    zoom = viewport.zoom
    is_pixels = zoom.glyphs is PIXELS
    is_empty = area.chars == SPACE
    if has_grid and zoom.has_whole_characters and not is_pixels:
        _draw_grid(area, viewport)
    if selection and is_pixels:
        tint_cells(area, viewport, selection, _SELECTED_COLOR, 0.4)
    elif selection:
        box = _chars_of(selection, viewport)
        inside = np.s_[box.top : box.bottom, box.left : box.right]
        area.styles[inside][is_empty[inside]] = _SELECTED.code
    if is_pixels and zoom.has_whole_characters:
        tint_cells(area, viewport, Box(*cursor, 1, 1), _CURSOR_COLOR, 0.6)
    elif viewport.blocks.has(*cursor) or viewport.shows(cursor):
        spot = area.region(*viewport.chars_of(cursor))
        # A reversed block would look like no cell at all.
        spot.chars[spot.chars > ord("~")] = ord("#")
        spot.styles[:] = _CURSOR.code


def _chars_of(box: Box, viewport: Viewport) -> Box:
    """Return the characters that show the part of `box` that is in view."""
    seen = box.overlap(viewport.cells.union(viewport.blocks))
    if seen is None:
        return NO_BOX
    top_left = viewport.chars_of((seen.left, seen.top))
    bottom_right = viewport.chars_of((seen.right - 1, seen.bottom - 1))
    return top_left.union(bottom_right)


def _draw_grid(area: Canvas, viewport: Viewport) -> None:
    """Dot the dead cells of every fifth row and column, with a cross where they meet."""
    left = viewport.area.left
    top = viewport.area.top
    xs = [viewport.cell_at(left + n, top)[0] % _GRID_SPACING for n in range(area.width)]
    ys = [viewport.cell_at(left, top + n)[1] % _GRID_SPACING for n in range(area.height)]
    starts_cell = np.outer(np.diff(ys, prepend=-1) != 0, np.diff(xs, prepend=-1) != 0)
    lines = np.add.outer(np.equal(ys, 0), np.equal(xs, 0), dtype=int)
    is_marked = starts_cell & (lines > 0) & (area.chars == SPACE)
    area.chars[is_marked] = np.where(lines == 2, ord("+"), ord("."))[is_marked]
    area.styles[is_marked] = area.styles[is_marked] & BACKGROUND_BITS | FAINT.code
