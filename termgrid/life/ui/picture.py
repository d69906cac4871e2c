"""Drawing the cells, and the frame, title and sparkline around them."""

from termgrid.graphics.box import Cell
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import Ink, draw_cells, draw_density
from termgrid.graphics.layout import REST, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, Style
from termgrid.graphics.viewport import Viewport, averaged
from termgrid.graphics.widgets import Line, draw_line, label, sparkline
from termgrid.life.timeline import Timeline

_SURVIVOR = Ink(Style(Color.BLUE), "O", "[]", "#")
_NEWBORN = Ink(Style(Color.GREEN, bold=True), "o", "()", "+")
_GHOST = Ink(Style(Color.AMBER, bold=True), "*", "**", "*")
_INKS = (_SURVIVOR, _NEWBORN, _GHOST)
_CURSOR = Style(Color.MAGENTA, reverse=True)
_SPARKLINE_WIDTH = 32
_CAPTION_ROWS = 3
_NARROWEST_LABELS = 72


def draw_world(canvas: Canvas, timeline: Timeline, viewport: Viewport, ghost: set[Cell]) -> None:
    area, box, zoom = canvas.region(*viewport.area), viewport.blocks, viewport.zoom
    cells = timeline.world.window(box, zoom.shrink)
    if zoom.level < 0:
        draw_density(area, averaged(cells, zoom.quarter_blocks), keeps_shapes=zoom.shrink <= 2)
        return
    if timeline.previous:
        cells += cells > timeline.previous.window(box)
    for x, y in ghost:
        if box.has(x, y) and not cells[y - box.top, x - box.left]:
            cells[y - box.top, x - box.left] = len(_INKS)
    draw_cells(area, cells, _INKS, zoom)


def draw_cursor(canvas: Canvas, viewport: Viewport, cell: Cell) -> None:
    if viewport.blocks.has(*cell) or viewport.cells.has(*cell):
        spot = canvas.region(*viewport.area).region(*viewport.chars_of(cell))
        # A reversed block would look like no cell at all.
        spot.chars[spot.chars > ord("~")] = ord("#")
        spot.styles[:] = _CURSOR.code


def draw_surround(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, title: str, caption: str
) -> None:
    """All of it lies outside the viewport, so whatever has no room is left out."""
    world, area = timeline.world, viewport.area
    canvas.frame(*area)
    labels = inset(middle(canvas, width=max(area.width, _NARROWEST_LABELS)), 2)
    # Labels that are wider than the frame stand clear of it, if there is room.
    clearance = min(area.top, 2 if area.width < _NARROWEST_LABELS else 1)
    _, above, _, below, beneath = rows(
        labels,
        area.top - clearance,
        min(clearance, 1),
        area.height + 2 * max(clearance - 1, 0),
        1,
        REST,
    )
    setting = label(f"{world.rule}, {world.field.description}", FAINT, labels.width)
    draw_line(above, label(title, BOLD, labels.width), setting)
    draw_line(below, _history(timeline, below), label(viewport.zoom.scale, FAINT, labels.width))
    _, words = rows(beneath, 1, _CAPTION_ROWS)
    words.paragraph(0, caption[:300], FAINT)


def _history(timeline: Timeline, canvas: Canvas) -> Line:
    populations = [census.population for census in timeline.censuses()]
    if len(set(populations)) < 2:
        return []
    line = sparkline(populations, min(_SPARKLINE_WIDTH, canvas.width // 3), canvas.glyphs)
    return [(" population ", FAINT), (f"{line} ", Style(Color.CYAN))]
