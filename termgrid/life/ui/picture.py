"""Drawing the cells, and the frame, title and sparkline around them."""

from termgrid.graphics.bitmap import Ink, draw_cells, draw_density
from termgrid.graphics.box import Box, Cell
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD, FAINT, Color, Style
from termgrid.graphics.viewport import Viewport
from termgrid.graphics.widgets import sparkline
from termgrid.life.timeline import Timeline

_SURVIVOR = Ink(Style(Color.BLUE), "O", "[]", "#")
_NEWBORN = Ink(Style(Color.GREEN, bold=True), "o", "()", "+")
_GHOST = Ink(Style(Color.AMBER, bold=True), "*", "**", "*")
_INKS = (_SURVIVOR, _NEWBORN, _GHOST)
_CURSOR = Style(Color.MAGENTA, reverse=True)
_SPARKLINE_WIDTH = 32
_CAPTION_ROWS = 3


def draw_world(canvas: Canvas, timeline: Timeline, viewport: Viewport, ghost: set[Cell]) -> None:
    area = canvas.region(viewport.x, viewport.y, viewport.columns, viewport.rows)
    box, shrink = Box(viewport.left, viewport.top, *viewport.samples), viewport.zoom.shrink
    cells = timeline.world.window(box, shrink)
    if shrink:
        draw_density(area, cells, keeps_shapes=shrink <= 2)
        return
    if timeline.previous:
        cells += cells > timeline.previous.window(box)
    for x, y in ghost:
        if box.has(x, y) and not cells[y - box.top, x - box.left]:
            cells[y - box.top, x - box.left] = len(_INKS)
    draw_cells(area, cells, _INKS, viewport.zoom)


def draw_cursor(canvas: Canvas, viewport: Viewport, cell: Cell) -> None:
    area = canvas.region(viewport.x, viewport.y, viewport.columns, viewport.rows)
    right, down = cell[0] - viewport.left, cell[1] - viewport.top
    end_x, end_y = viewport.zoom.chars_for(right + 1, down + 1)
    width, height = viewport.zoom.chars_for(1, 1)
    if 0 < end_x < area.width + width and 0 < end_y < area.height + height:
        spot = area.region(end_x - width, end_y - height, width, height)
        # A reversed block would look like no cell at all.
        spot.chars[spot.chars > ord("~")] = ord("#")
        spot.styles[:] = _CURSOR.code


def draw_surround(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, title: str, caption: str
) -> None:
    """All of it lies outside the viewport, so whatever has no room is clipped."""
    world, shrink = timeline.world, viewport.zoom.shrink
    top, bottom = viewport.y - 1, viewport.y + viewport.rows
    canvas.frame(viewport.x, viewport.y, viewport.columns, viewport.rows)
    width = min(canvas.width, max(viewport.columns, 72))
    labels = canvas.region((canvas.width - width) // 2, 0, width, canvas.height)
    if width > viewport.columns:
        top, bottom = max(top - 1, min(top, 0)), min(bottom + 1, max(bottom, canvas.height - 1))
    setting = f" {world.rule}, {world.field.description} "
    end = labels.text(2, top, f" {title[: max(width - 6, 0)]} ", BOLD)
    if end + len(setting) + 2 < width:
        labels.text(width - len(setting) - 2, top, setting, FAINT)
    end = _draw_history(labels, bottom, timeline)
    scale = f" a dot is {_side(shrink)} cells wide " if shrink else ""
    if end + len(scale) + 2 < width:
        labels.text(width - len(scale) - 2, bottom, scale, FAINT)
    labels.region(0, bottom + 2, width, _CAPTION_ROWS).paragraph(0, caption[:300], FAINT)


def _draw_history(canvas: Canvas, y: int, timeline: Timeline) -> int:
    populations = [census.population for census in timeline.censuses()]
    if len(set(populations)) < 2:
        return 0
    line = sparkline(populations, min(_SPARKLINE_WIDTH, canvas.width // 3), canvas.glyphs)
    x = canvas.text(canvas.text(2, y, " population ", FAINT), y, line, Style(Color.CYAN))
    return canvas.text(x, y, " ")


def _side(shrink: int) -> str:
    return str(1 << shrink) if shrink < 17 else f"2^{shrink}"
