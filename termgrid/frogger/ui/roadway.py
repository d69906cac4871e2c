"""Drawing the road, its traffic and the frog."""

from typing import NamedTuple

from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, WEST, Road
from termgrid.frogger.rules import CONFINES, CORNERS, Frog
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import KITS
from termgrid.graphics.style import FAINT, Style
from termgrid.graphics.text import one_column_each

LABEL_WIDTH = 13
FROG = Style(Color.GREEN, bold=True, reverse=True)
SPLAT = Style(Color.RED, bold=True, reverse=True)
TOUCHED = Style(Color.AMBER, bold=True)

_FROGS = ("@", "@@", "(@)")
_GRASS = Style(Color.GREEN)
_PACES = {4: (Color.RED, 3), 2: (Color.BLUE, 2), 1: (Color.MAGENTA, 1)}


class Layout(NamedTuple):
    """Where the road's cells fall on a canvas that is just its height."""

    x: int  # of column 0
    scale: int  # characters a cell
    pitch: int  # rows from one lane to the next

    @property
    def height(self) -> int:
        return ROWS if self.pitch == 1 else ROWS * self.pitch + 1

    def place(self, row: int, column: int) -> tuple[int, int]:
        y = row * self.pitch + self.pitch // 2
        return self.x + column * self.scale, min(max(y, 0), self.height - 1)


def draw_roadway(canvas: Canvas, layout: Layout, journey: Journey, frame: int) -> None:
    frog = journey.frog_at(frame)
    labelled = layout.x >= LABEL_WIDTH + 2
    margin = layout.x - (LABEL_WIDTH + 1) * labelled
    if layout.pitch > 1:
        _draw_markings(canvas, layout, frog)
    for row in (NORTH, SOUTH):
        _draw_safe_zone(canvas, layout, row, frog)
    for row in LANES:
        _draw_lane(canvas, layout, journey.road, row, frame, max(margin, 0) // layout.scale)
    if labelled:
        _draw_labels(canvas, layout, frog)
    if journey.squash and frame > journey.squash.frame:
        x, y = layout.place(journey.squash.row, journey.squash.column)
        canvas.text(x - 1, y, "*" * (layout.scale + 2), SPLAT._replace(reverse=False))
        canvas.text(x, y, "X" * layout.scale, SPLAT)
    else:
        style = FROG if frog.row in LANES else FROG._replace(color=Color.DEFAULT)  # not grass green
        canvas.text(*layout.place(frog.row, frog.column), _FROGS[layout.scale - 1], style)


def _draw_markings(canvas: Canvas, layout: Layout, frog: Frog) -> None:
    kit, width = KITS[canvas.glyphs], COLUMNS * layout.scale
    for row in range(1, ROWS):
        is_kerb = row in (NORTH + 1, SOUTH)
        line = kit.rule * width if is_kerb else ((kit.rule + " ") * width)[:width]
        canvas.text(layout.x - 1, row * layout.pitch, kit.side + line + kit.side, FAINT)
    for y, corners in ((0, kit.corners[:2]), (layout.height - 1, kit.corners[2:])):
        canvas.text(layout.x - 1, y, corners[0] + kit.rule * width + corners[1], FAINT)
        if frog.confined:
            start = layout.x + CONFINES[0] * layout.scale
            canvas.text(start, y, "=" * len(CONFINES) * layout.scale, Style(Color.CYAN))


def _draw_safe_zone(canvas: Canvas, layout: Layout, row: int, frog: Frog) -> None:
    kit, (x, y) = KITS[canvas.glyphs], layout.place(row, 0)
    canvas.text(x - 1, y, kit.side * (COLUMNS * layout.scale + 2), FAINT)
    canvas.text(x, y, kit.texture * COLUMNS * layout.scale, _GRASS)
    for corner in CORNERS:
        mark, style = ("*", TOUCHED) if corner in frog.corners else ("+", FAINT)
        if corner[0] == row:
            canvas.text(*layout.place(*corner), mark * layout.scale, style)


def _draw_lane(
    canvas: Canvas, layout: Layout, road: Road, row: int, frame: int, beyond: int
) -> None:
    cells = one_column_each(road.view(row, frame, -beyond, COLUMNS + beyond), stand_in="#")
    line = _stretched(cells, layout.scale)
    canvas.text(*layout.place(row, -beyond), line, FAINT)
    on_road = line[beyond * layout.scale :][: COLUMNS * layout.scale]
    canvas.text(*layout.place(row, 0), on_road, Style(_PACES[LANES[row].pace][0], bold=True))


def _stretched(cells: str, scale: int) -> str:
    """A vehicle's body grows, but it keeps a single bracket at each end."""
    parts = []
    for before, char, after in zip(f" {cells}", cells, f"{cells[1:]} ", strict=False):
        if char in "[(<" and after not in " [(<":
            parts.append(char.ljust(scale, after))
        elif char in "])>" and before not in " ])>":
            parts.append(char.rjust(scale, before))
        else:
            parts.append(char * scale)
    return "".join(parts)


def _draw_labels(canvas: Canvas, layout: Layout, frog: Frog) -> None:
    right = canvas.width - LABEL_WIDTH
    for row, lane in LANES.items():
        color, arrows = _PACES[lane.pace]
        y = layout.place(row, 0)[1]
        canvas.text(1, y, lane.name, Style(color))
        pointer = ("<" if lane.direction == WEST else ">") * arrows
        canvas.text(right, y, f"{pointer:<3}{lane.pace / 2:>3g}/frame", Style(color))
    for row, name in ((NORTH, "north"), (SOUTH, "south")):
        y = layout.place(row, 0)[1]
        canvas.text(1, y, f"safe {name}", _GRASS)
        if row == frog.heading:
            canvas.text(right, y, "scores next".rjust(12), _GRASS)
