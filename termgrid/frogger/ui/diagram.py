"""The diagram view of the road: one character per cell, as in the challenge's statement."""

from collections.abc import Sequence

from termgrid.base.text import one_column_each
from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, WEST, Road
from termgrid.frogger.rules import CORNERS, Frog
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import GLYPH_SETS
from termgrid.graphics.layout import REST, columns, middle, rows
from termgrid.graphics.style import FAINT, Style
from termgrid.graphics.widgets import draw_line

HEIGHT = ROWS + 2  # including the border

_LABEL_WIDTH = 14
_MAX_CELLS_BEYOND = 14
_FROG = Style(bold=True, reverse=True)
_GHOST = Style(Color.CYAN, reverse=True)
_SPLAT = Style(Color.RED, bold=True, reverse=True)
_TOUCHED = Style(Color.AMBER, bold=True)
_GRASS = Style(Color.GREEN)
_PACES = {4: (Color.RED, 3), 2: (Color.BLUE, 2), 1: (Color.MAGENTA, 1)}  # colour, arrows


def draw_diagram(canvas: Canvas, journey: Journey, frame: int, ghost: Sequence[Frog]) -> None:
    """Draw the road in a border, with the traffic beyond it and, if there is room, lane labels."""
    frog = journey.frog_at(frame)
    labels = _LABEL_WIDTH if canvas.width >= COLUMNS + 2 + 2 * _LABEL_WIDTH else 0
    page = middle(canvas, width=COLUMNS + 2 * (_MAX_CELLS_BEYOND + labels))
    names, road, paces = columns(page, labels, REST, labels)
    x = (road.width - COLUMNS) // 2
    y = 1 if canvas.height >= HEIGHT else 0  # below the border, if there is room for one
    road.frame(x, y, COLUMNS, ROWS)
    for row in LANES:
        line = one_column_each(journey.road.view(row, frame, -x, road.width - x), stand_in="#")
        road.text(0, y + row, line, FAINT)
        color, _ = _PACES[journey.road.lanes[row].pace]
        road.region(x, y + row, COLUMNS, 1).styles[:] = Style(color, bold=True).code
    _draw_safe_zones(road, x, y, frog)
    _draw_labels(rows(names, y, REST)[1], rows(paces, y, REST)[1], journey.road, frog)
    if ghost:
        road.text(x + ghost[0].column, y + ghost[0].row, "?", _GHOST)
    if (squash := journey.squash) and frame > squash.frame:
        road.text(x + squash.column - 1, y + squash.row, "***", _SPLAT._replace(reverse=False))
        road.text(x + squash.column, y + squash.row, "X", _SPLAT)
    else:
        road.text(x + frog.column, y + frog.row, "@", _FROG)


def _draw_safe_zones(canvas: Canvas, x: int, y: int, frog: Frog) -> None:
    for row in (NORTH, SOUTH):
        canvas.text(x, y + row, GLYPH_SETS[canvas.glyphs].texture * COLUMNS, _GRASS)
    for row, column in CORNERS:
        mark, style = ("*", _TOUCHED) if (row, column) in frog.corners else ("+", FAINT)
        canvas.text(x + column, y + row, mark, style)


def _draw_labels(names: Canvas, paces: Canvas, road: Road, frog: Frog) -> None:
    for row, lane in road.lanes.items():
        color, arrows = _PACES[lane.pace]
        pointer = ("<" if lane.direction == WEST else ">") * arrows
        names.text(1, row, lane.name, Style(color))
        paces.text(1, row, f"{pointer:<3}{lane.pace / 2:>3g}/frame", Style(color))
    for row, name in ((NORTH, "north"), (SOUTH, "south")):
        names.text(1, row, f"safe {name}", _GRASS)
    draw_line(paces, (), [("scores next ", _GRASS)], y=frog.heading)
