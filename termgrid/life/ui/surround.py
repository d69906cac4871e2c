"""Drawing the frame, title and sparkline around the cells."""

from collections.abc import Sequence
from typing import NamedTuple

from termgrid.base import Box
from termgrid.base.text import clipped
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, Style
from termgrid.graphics.viewport import Viewport
from termgrid.graphics.widgets import Line, draw_backdrop, draw_line, label, short_number, sparkline
from termgrid.life.timeline import Timeline

_SPARKLINE_WIDTH = 32
_CAPTION_ROWS = 3
_MIN_LABELS_WIDTH = 72
_MAX_RULE_LENGTH = 32


class _Surround(NamedTuple):
    """The cache key for the border drawn round the cells: its area, labels and population graph."""

    area: Box
    title: str
    setting: str
    populations: tuple[int, ...]
    scale: str
    caption: str


def draw_surround(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, title: str, caption: str
) -> None:
    """Draw the border around the viewport, and the labels that fit outside it.

    Call this before drawing the cells.
    """
    world = timeline.world
    populations = (*(sample.population for sample in timeline.samples()), world.population)
    history = populations if len(set(populations)) > 1 else ()
    setting = f"{clipped(world.rule.title, _MAX_RULE_LENGTH)}, {world.field.description}"
    surround = _Surround(viewport.area, title, setting, history, viewport.zoom.scale, caption)
    draw_backdrop(canvas, _draw_surround, surround)


def _draw_surround(canvas: Canvas, surround: _Surround) -> None:
    area = surround.area
    canvas.frame(*area)
    labels = inset(middle(canvas, width=max(area.width, _MIN_LABELS_WIDTH)), 2)
    # Labels that are wider than the frame stand clear of it, if there is room.
    clearance = 1 if area.width < _MIN_LABELS_WIDTH and area.top > 1 else 0
    title_rows = min(area.top, 1)
    between = area.height + 2 * clearance
    margin = area.top - clearance - title_rows
    _, above, _, below, _, words = rows(labels, margin, title_rows, between, 1, 1, _CAPTION_ROWS)
    width = labels.width
    draw_line(above, label(surround.title, BOLD, width), label(surround.setting, FAINT, width))
    draw_line(below, _history(surround.populations, below), label(surround.scale, FAINT, width))
    words.paragraph(0, surround.caption[:300], FAINT)


def _history(populations: Sequence[int], canvas: Canvas) -> Line:
    """Return the population's sparkline, with its range."""
    if not populations:
        return []
    line = sparkline(populations, min(_SPARKLINE_WIDTH, canvas.width // 4), canvas.glyphs)
    scale = f"{short_number(min(populations), 6)} to {short_number(max(populations), 6)}"
    return [(" population ", FAINT), (line, Style(Color.CYAN)), (f" {scale} ", FAINT)]
