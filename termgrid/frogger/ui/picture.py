"""The whole picture: the title, the road, and the panel below it."""

from typing import NamedTuple

from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS, ROWS
from termgrid.frogger.rules import CORNERS, WAIT, Frog
from termgrid.frogger.ui.roadway import LABEL_WIDTH, TOUCHED, Layout, draw_roadway
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, columns, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, REVERSE, Style
from termgrid.graphics.widgets import draw_bar, draw_line, draw_spread

_PANEL_ROWS = 5
_CELLS_BEYOND = 14  # of approaching traffic on each side, at most


class Captions(NamedTuple):
    title: str
    subtitle: str
    advice: str  # below the panel
    summary: str  # replaces the advice at the end


def draw_game(canvas: Canvas, journey: Journey, frame: int, captions: Captions) -> None:
    is_tall = canvas.height >= 2 * ROWS + 1 + _PANEL_ROWS + 1
    scale = min(max((canvas.width - 2 * LABEL_WIDTH) // (COLUMNS + 18), 1), 3) if is_tall else 1
    page = middle(canvas, width=(COLUMNS + 2 * _CELLS_BEYOND) * scale + 2 * LABEL_WIDTH + 3)
    layout = Layout((page.width - COLUMNS * scale) // 2, scale, 2 if is_tall else 1)
    title_rows = int(page.height > layout.height + _PANEL_ROWS)
    gap = int(page.height > layout.height + _PANEL_ROWS + 2)
    _, title, road, panel, _ = rows(
        page, REST, title_rows + gap, layout.height + gap, _PANEL_ROWS, REST
    )
    draw_line(inset(title), [(captions.title, BOLD)], [(captions.subtitle, FAINT)])
    draw_roadway(road, layout, journey, frame)
    moves, score, bar, closing = rows(inset(panel), 1, 1, 1, REST)
    _draw_moves(moves, journey, frame)
    _draw_score(score, journey.frog_at(frame))
    draw_bar(bar, frame, journey.road.frames)
    _draw_closing(closing, journey, frame, captions)


def _draw_moves(canvas: Canvas, journey: Journey, frame: int) -> None:
    """The last move made is marked, in the middle."""
    before, last, after = columns(canvas, REST, 1, REST)
    start = max(0, frame - 1 - max(before.width - len("made  "), 0))
    made = journey.moves[start:frame].ljust(frame - start, WAIT)
    draw_line(before, [("made", FAINT)], [(made[:-1], PLAIN)])
    last.text(0, 0, made[-1:] or " ", REVERSE)
    coming = journey.moves[frame : min(frame + after.width - len(" coming"), journey.length)]
    draw_line(after, [(coming, FAINT)], [("coming", FAINT)])


def _draw_score(canvas: Canvas, frog: Frog) -> None:
    corners = "".join("*" if corner in frog.corners else "-" for corner in CORNERS)
    confined = ("yes", Style(Color.CYAN, bold=True)) if frog.confined else ("no", PLAIN)
    figures = {
        "crossings": (str(frog.crossings), BOLD),
        "corners": (f"{len(frog.corners)} {corners}", TOUCHED if frog.corners else PLAIN),
        "confined": confined,
        "score": (str(frog.score), Style(Color.GREEN, bold=True)),
    }
    draw_spread(canvas, [[(f"{name} ", FAINT), value] for name, value in figures.items()])


def _draw_closing(canvas: Canvas, journey: Journey, frame: int, captions: Captions) -> None:
    text, style = captions.advice, FAINT
    if frame >= journey.length:
        text, style = (
            captions.summary,
            Style(Color.RED if journey.squash else Color.GREEN, bold=True),
        )
    canvas.paragraph(0, text, style)
