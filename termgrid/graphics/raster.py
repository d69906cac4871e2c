"""The rasterizer: from a value for each cell to a value for each pixel."""

from functools import lru_cache

import numpy as np

from termgrid.base import Box, ceil_div
from termgrid.base.arrays import Array
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import RGB
from termgrid.graphics.image import Image
from termgrid.graphics.viewport import OCTAVE, Size, Viewport

GRID: RGB = (36, 42, 50)
MIN_SIDE_FOR_GRID_LINES = 6  # pixels


def square_cells(cells: Array, side: int, grid: int | None) -> Array:
    """Scale cells up to squares of pixels. Large squares get grid lines of the value `grid`."""
    if side == 1:
        return cells
    height, width = cells.shape
    rows = np.empty((height, width, side), cells.dtype)
    for column in range(side):  # many times faster than `repeat` on the last axis
        rows[..., column] = cells
    pixels = rows.reshape(height, -1).repeat(side, axis=0)
    if grid is not None and side >= MIN_SIDE_FOR_GRID_LINES:
        pixels[::side] = grid
        pixels[:, ::side] = grid
    return pixels


def draw_image(area: Canvas, dots: Image, viewport: Viewport) -> None:
    """Scale a small image of the visible cells up to screen pixels, and put it on `area`.

    `dots` has one entry per cell, or when zoomed out one per screen pixel.
    """
    palette = np.vstack([dots.palette, np.array(GRID, np.uint8)])
    values = dots.indices.astype(np.min_scalar_type(len(palette)), copy=False)
    area.put_image(Image(_pixels(values, viewport, grid=len(dots.palette)), palette))


def tint_cells(area: Canvas, viewport: Viewport, box: Box, color: RGB, share: float) -> None:
    """Blend a colour into a box of cells, in the most recently drawn image."""
    zoom = viewport.zoom
    blocks = viewport.blocks
    seen = blocks._replace(width=blocks.width << zoom.shrink, height=blocks.height << zoom.shrink)
    if not (area.images and (part := box.overlap(seen))):
        return

    def dots(start: int, stop: int) -> slice:
        side = zoom.quarter_cells
        return slice(start * OCTAVE // side, ceil_div(stop * OCTAVE, side))

    part = part.moved(-seen.left, -seen.top)
    mask = np.zeros((dots(0, seen.height).stop, dots(0, seen.width).stop), bool)
    mask[dots(part.top, part.bottom), dots(part.left, part.right)] = True
    place, image = area.images.pop()
    area.images.append((place, image.tinted(_pixels(mask, viewport, grid=None), color, share)))


def sampled(values: Array, quarters: int, merge: np.ufunc) -> Array:
    """Shrink a 2-D array by a factor of `quarters` / 4, which must be from 1 to 2.

    Each output value is the ufunc `merge` of the four corners of its source square. At these
    factors the corners cover every value, and this is far faster than `pooled`.
    """
    for axis in 0, 1:
        length = values.shape[axis]
        starts = np.arange(ceil_div(length * OCTAVE, quarters) + 1) * quarters // OCTAVE
        last = np.minimum(starts[1:], length) - 1
        values = merge(values.take(starts[:-1], axis), values.take(last, axis))
    return values


def _pixels(values: Array, viewport: Viewport, grid: int | None) -> Array:
    """Scale an array of cell values up to one value per screen pixel of the viewport.

    Cells become squares or hexagons, with grid lines of the value `grid`. Other pixels are 0.
    """
    zoom = viewport.zoom
    char_width, char_height = zoom.char_size
    shape = viewport.area.height * char_height, viewport.area.width * char_width
    if zoom.is_hexagonal:
        margin = (viewport.left - viewport.blocks.left) * OCTAVE // zoom.quarter_cells
        middle = viewport.cells.height // 2 * OCTAVE // zoom.quarter_cells
        sources = _hexagons(shape, values.shape, zoom.dots, margin, middle, grid is not None)
        extras = np.array([grid or 0, 0], values.dtype)
        return np.asarray(np.append(values, extras).take(sources))
    squares = square_cells(values, zoom.dots[0], grid)[: shape[0], : shape[1]]
    pixels = np.zeros(shape, values.dtype)
    pixels[: len(squares), : squares.shape[1]] = squares
    return pixels


@lru_cache(maxsize=4)
def _hexagons(
    shape: Size, cells: tuple[int, ...], cell: Size, margin: int, middle: int, has_grid: bool
) -> Array:
    """Return each pixel's index into the flattened cells of a hexagonal grid.

    The two indices after the last cell mean a grid line and the background. The row `middle` starts
    with the cell at column `margin`, and each lower row is half a cell further left. A pixel
    belongs to the nearest centre, which makes hexagons.
    """
    across, down = cell
    ys = (np.arange(shape[0])[:, None] + 0.5) / down
    xs = (np.arange(shape[1]) + 0.5) / across + margin
    rows = np.floor(ys + np.array([-0.5, 0.5])[:, None, None]).astype(int)  # the two nearest
    slanted = xs + (rows - middle) / 2
    columns = np.floor(slanted).astype(int)
    distances = (slanted - columns - 0.5) ** 2 + 0.75 * (ys - rows - 0.5) ** 2
    is_upper = distances[0] <= distances[1]
    row, column = (np.where(is_upper, *each) for each in (rows, columns))
    count = cells[0] * cells[1]
    is_inside = (row >= 0) & (row < cells[0]) & (column >= 0) & (column < cells[1])
    sources = np.where(is_inside, row * cells[1] + column, count + 1)
    if has_grid and down >= MIN_SIDE_FOR_GRID_LINES:
        is_edge = (np.diff(sources, axis=0, prepend=0) != 0) | (np.diff(sources, prepend=0) != 0)
        sources[is_edge & is_inside] = count
    return sources
