"""Which cells of a grid fall on which characters.

A character is a small block of dots: 1x2, or 2x4 in braille. At zoom level 0 a cell is one dot.
Higher levels give a cell several dots; at level -n a dot stands for 2**n by 2**n cells.
"""

from typing import NamedTuple

from termgrid.graphics.glyphs import KITS, Glyphs

# Dots across and down for one cell. ASCII cannot split a big cell between characters.
_MAGNIFICATIONS = {
    Glyphs.ASCII: [(1, 1), (1, 2), (2, 2), (3, 4), (4, 4), (6, 6), (8, 8)],
    Glyphs.BLOCKS: [(side, side) for side in (1, 2, 3, 4, 5, 6, 8)],
    Glyphs.BRAILLE: [(side, side) for side in (1, 2, 3, 4, 6, 8, 12)],
}
CLOSEST_LEVEL = 6


class Zoom(NamedTuple):
    glyphs: Glyphs
    level: int

    @property
    def shrink(self) -> int:
        """A dot is 2**shrink cells a side."""
        return max(0, -self.level)

    @property
    def dots(self) -> tuple[int, int]:
        """Dots across and down that one cell takes."""
        return _MAGNIFICATIONS[self.glyphs][max(0, self.level)]

    def chars_for(self, width: int, height: int) -> tuple[int, int]:
        """Columns and rows needed to show that many cells."""
        kit, (across, down) = KITS[self.glyphs], self.dots
        return (
            -(-width * across // (kit.dots_across << self.shrink)),
            -(-height * down // (kit.dots_down << self.shrink)),
        )

    def cells_in(self, columns: int, rows: int) -> tuple[int, int]:
        """Whole cells across and down in that many characters."""
        kit, (across, down) = KITS[self.glyphs], self.dots
        return (
            (columns * kit.dots_across << self.shrink) // across,
            (rows * kit.dots_down << self.shrink) // down,
        )

    @classmethod
    def fitting(
        cls,
        glyphs: Glyphs,
        cells: tuple[int, int],
        chars: tuple[int, int],
        closest: int = CLOSEST_LEVEL,
    ) -> "Zoom":
        """The closest zoom at which `cells` (across, down) fit in `chars` (columns, rows)."""
        zoom = cls(glyphs, closest)
        while not zoom._shows(cells, chars):
            zoom = cls(glyphs, zoom.level - 1)
        return zoom

    def _shows(self, cells: tuple[int, int], chars: tuple[int, int]) -> bool:
        columns, rows = self.chars_for(*cells)
        return columns <= max(chars[0], 1) and rows <= max(chars[1], 1)


class Viewport(NamedTuple):
    """A rectangle of the canvas whose top left corner shows the cell (`left`, `top`)."""

    zoom: Zoom
    x: int
    y: int
    columns: int
    rows: int
    left: int
    top: int

    @property
    def samples(self) -> tuple[int, int]:
        """How many cells, or blocks of cells when zoomed out, show at least in part."""
        kit, (across, down) = KITS[self.zoom.glyphs], self.zoom.dots
        return -(-self.columns * kit.dots_across // across), -(-self.rows * kit.dots_down // down)

    def cell_at(self, column: int, row: int) -> tuple[int, int]:
        across, down = self.zoom.cells_in(column - self.x, row - self.y)
        return self.left + across, self.top + down
