"""Zoom levels, and the mapping between a grid's cells and the screen's characters.

A character is a block of dots: 1x2, 2x4 in braille, or its pixels. At zoom level 0 a cell is one
dot, and higher levels give it several. Below 0 a dot stands for a square of cells, whose side
doubles every four levels, so that some level always comes close to filling the window:

    level          0    -1    -2    -3   -4   -5   -6   -7   -8
    cells/dot      1  1.25   1.5  1.75    2  2.5    3  3.5    4
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box, Cell, ceil_div
from termgrid.graphics.glyphs import (
    GLYPH_SETS,
    PIXELS,
    GlyphChoice,
    Glyphs,
)

Size = tuple[int, int]

# Dots across and down for one cell. ASCII cannot split a big cell between characters.
_MAGNIFICATIONS = {
    Glyphs.ASCII: [(1, 1), (1, 2), (2, 2), (3, 4), *((n, n) for n in (4, 6, 8, 12, 16, 24))],
    Glyphs.BLOCKS: [(n, n) for n in (1, 2, 3, 4, 5, 6, 8, 12, 16, 24)],
    Glyphs.BRAILLE: [(n, n) for n in (1, 2, 3, 4, 6, 8, 12, 16, 24, 48)],
}
_TEXT_MAGNIFICATIONS = [(1, 1), *((n, 2 * n) for n in (1, 2, 3, 4, 5, 6, 8, 12, 16))]
CLOSEST_LEVEL = 9
CLOSEST_OVERVIEW = 6
OCTAVE = 4  # levels over which a dot's side doubles
# The minimum levels at which a cell has whole characters, so a cursor or click can select it.
_WHOLE_CHARACTER_LEVELS: dict[GlyphChoice, int] = {
    Glyphs.ASCII: 1,
    Glyphs.BLOCKS: 1,
    Glyphs.BRAILLE: 3,
    PIXELS: 7,
}
_HEXAGON_WIDTH = 2 / 3**0.5  # relative to the distance between rows


class Zoom(NamedTuple):
    """A scale for drawing a grid, which converts sizes between grid cells and screen characters.

    A dot is a half character, a braille dot or a pixel, depending on `glyphs`. At level 0 a cell is
    one dot; higher levels magnify, and negative ones merge cells.
    """

    glyphs: GlyphChoice
    level: int
    is_text: bool = False  # whether a cell has a character's aspect ratio, or is square
    char_size: Size = (0, 0)  # only for pixels
    is_hexagonal: bool = False  # only for pixels; each row is then half a cell left of the last

    @property
    def dots_per_char(self) -> Size:
        if not isinstance(self.glyphs, Glyphs):
            return self.char_size
        glyph_set = GLYPH_SETS[self.glyphs]
        return glyph_set.dots_across, glyph_set.dots_down

    @property
    def has_whole_characters(self) -> bool:
        """Return whether each cell has a character to itself, so that a click can select it."""
        return self.level >= _WHOLE_CHARACTER_LEVELS[self.glyphs]

    def with_whole_characters(self) -> "Zoom":
        return self._replace(level=max(self.level, _WHOLE_CHARACTER_LEVELS[self.glyphs]))

    @property
    def shrink(self) -> int:
        """Return log2 of the number of cells across one screen dot (pixel), rounded down.

        It is 0 unless zoomed out. Cells are first merged into square blocks with a side of 2 to
        this power.
        """
        return max(0, -self.level) // OCTAVE

    @property
    def quarter_blocks(self) -> int:
        """Return the part of the zoom-out factor beyond its power of two, in quarters: 4 to 7.

        At 2.5 cells per screen dot, which is 2 times 5/4, it is 5.
        """
        return OCTAVE + max(0, -self.level) % OCTAVE

    @property
    def quarter_cells(self) -> int:
        """Return four times the number of cells across one screen dot (pixel), as an integer.

        It is 10 when zoomed out to 2.5 cells per dot, and 4 when not zoomed out.
        """
        return self.quarter_blocks << self.shrink

    @property
    def dots(self) -> Size:
        """Return one cell's width and height in dots: half characters, braille dots or pixels."""
        if not isinstance(self.glyphs, Glyphs):
            side = _cell_pixels(max(0, self.level), self.char_size[1])
            return round(side * _HEXAGON_WIDTH) if self.is_hexagonal else side, side
        is_tall = self.is_text and self.glyphs is Glyphs.ASCII
        magnifications = _TEXT_MAGNIFICATIONS if is_tall else _MAGNIFICATIONS[self.glyphs]
        return magnifications[max(0, self.level)]

    @property
    def scale(self) -> str:
        """Return text such as "a dot is 4 cells wide" when zoomed out, or else ""."""
        if self.level >= 0:
            return ""
        side = f"{self.quarter_cells / OCTAVE:,g}" if self.shrink < 17 else f"2^{self.shrink}"
        return f"a {'pixel' if self.glyphs is PIXELS else 'dot'} is {side} cells wide"

    def stepped(self, direction: int) -> "Zoom":
        """Return the next zoom in (1) or out (-1). Far out, that is the next power of two."""
        level = self.level + direction
        if level < 0:
            octaves = ceil_div(level, OCTAVE) if direction > 0 else level // OCTAVE
            level = octaves * OCTAVE
        return self._replace(level=min(level, CLOSEST_LEVEL))

    def chars_for(self, width: int, height: int) -> Size:
        """Return the columns and rows needed to show a grid of `width` by `height` cells."""
        char_width, char_height = self.dots_per_char
        across, down = self.dots
        side = self.quarter_cells
        return (
            ceil_div(width * across * OCTAVE, char_width * side),
            ceil_div(height * down * OCTAVE, char_height * side),
        )

    def blocks_in(self, columns: int, rows: int) -> Size:
        """Return how many blocks of cells show, even in part, across `columns` and down `rows`.

        A block is a square of 2**`shrink` cells a side, which is a single cell unless zoomed out.
        """
        char_width, char_height = self.dots_per_char
        across, down = self.dots
        side = self.quarter_blocks
        return (
            ceil_div(columns * char_width * side, across * OCTAVE),
            ceil_div(rows * char_height * side, down * OCTAVE),
        )

    def cells_in(self, columns: int, rows: int) -> Size:
        """Return how many whole cells across and down fit in `columns` by `rows` characters."""
        char_width, char_height = self.dots_per_char
        across, down = self.dots
        side = self.quarter_cells
        return (
            (columns * char_width * side) // (across * OCTAVE),
            (rows * char_height * side) // (down * OCTAVE),
        )


def _cell_pixels(level: int, char_height: int) -> int:
    """Return a cell's height in pixels at a zoom level, where a text row is `char_height` high.

    It grows geometrically from one pixel up to one row of text, and then by whole rows.
    """
    one_row = _WHOLE_CHARACTER_LEVELS[PIXELS]
    if level >= one_row:
        return char_height * (level - one_row + 1)
    return max(level + 1, round(math.pow(char_height, level / one_row)))


@lru_cache(maxsize=64)
def fitting_zoom(closest: Zoom, cells: Size, chars: Size) -> Zoom:
    """Return the closest zoom, up to `closest`, at which a grid of `cells` fits in `chars`."""
    zoom = closest
    while True:
        columns, rows = zoom.chars_for(*cells)
        if columns <= max(chars[0], 1) and rows <= max(chars[1], 1):
            return zoom
        zoom = zoom._replace(level=zoom.level - 1)


class Viewport(NamedTuple):
    """Maps cells to an `area` of the canvas, whose top left shows the cell (`left`, `top`)."""

    zoom: Zoom
    area: Box
    left: int
    top: int
    blocks: Box  # the first cell, and how many blocks of the zoom show at least in part
    center: Cell  # of the visible cells, ignoring any space beyond the grid's edge
    folds: int = 0  # how many lines hold two rows instead of one; see `rows_of_dots`

    @property
    def cells(self) -> Box:
        """Return the box of the fully visible cells."""
        across, down = self.zoom.cells_in(self.area.width, self.area.height + self.folds)
        return Box(self.left, self.top, across, down)

    def shows(self, cell: Cell) -> bool:
        """Return whether a cell is wholly in view."""
        return self.cells.has(*self.upright(cell))

    def upright(self, cell: Cell) -> Cell:
        """Return a cell's coordinates with x corrected for the sideways offset of hexagonal rows.

        The result is where it appears on screen, in cells. On a square grid it is unchanged.
        """
        x, y = cell
        return x - self._slant(y) // 2, y

    def _slant(self, y: int) -> int:
        """Return by how many half cells a row of hexagons is moved left. The middle row is not."""
        return y - self.cells.center[1] if self.zoom.is_hexagonal else 0

    def cell_at(self, column: int, row: int) -> Cell:
        """Return the cell that shows at a character of the canvas."""
        column -= self.area.left
        row -= self.area.top
        if self.zoom.glyphs is PIXELS:  # the cell at the character's centre
            half_columns, half_rows = self.zoom.cells_in(2 * column + 1, 2 * row + 1)
            y = self.top + half_rows // 2
            return self.left + (half_columns + self._slant(y)) // 2, y
        across, down = self.zoom.cells_in(column, row)
        if self.folds and 0 <= down < self.area.height:
            down = int(rows_of_dots(self.area.height, self.zoom, self.folds)[2 * down])
        return self.left + across, self.top + down

    def chars_of(self, cell: Cell) -> Box:
        """Return the box of characters that show a cell, counted from the corner of `area`."""
        x, y = self.upright(cell)
        right, bottom = self.zoom.chars_for(x - self.left + 1, y - self.top + 1)
        width, height = self.zoom.chars_for(1, 1)
        if self.folds:
            rows = rows_of_dots(self.area.height, self.zoom, self.folds)
            bottom = int(np.searchsorted(rows, y - self.top)) // 2 + 1
        return Box(right - width, bottom - height, width, height)


def rows_of_dots(lines: int, zoom: Zoom, folds: int) -> NDArray[np.int64]:
    """Return the row of cells that each row of dots shows, at two dots to a line.

    If a grid is slightly too tall for one line per row, its outermost rows share lines (folds):

        line   0    1    2    3    4
        rows  0 1  2 2  3 3  4 4  5 6      with two folds
    """
    if not folds:
        return np.arange(2 * lines) // zoom.dots[1]
    at_top = folds // 2
    dots_per_row = np.repeat([1, 2, 1], [2 * at_top, lines - folds, 2 * (folds - at_top)])
    return np.arange(lines + folds).repeat(dots_per_row)


def pooled(samples: NDArray[Any], quarters: int, merge: np.ufunc) -> NDArray[Any]:
    """Downsample the first two axes by a factor of `quarters` / 4, reducing with `merge`."""
    for axis in (0, 1):
        dots = ceil_div(samples.shape[axis] * OCTAVE, quarters)
        starts = np.arange(dots) * quarters // OCTAVE
        samples = merge.reduceat(samples, starts, axis)
    return samples


def averaged(samples: NDArray[Any], quarters: int) -> NDArray[Any]:
    """Downsample the first two axes by a factor of `quarters` / 4, averaging each square."""
    if quarters == OCTAVE:
        return samples
    height, width, *channels = samples.shape
    heights = pooled(np.ones((height, 1)), quarters, np.add)
    widths = pooled(np.ones((1, width)), quarters, np.add)
    counts = (heights * widths).reshape(len(heights), -1, *[1] * len(channels))
    return np.asarray(pooled(samples.astype(np.float32), quarters, np.add) / counts)
