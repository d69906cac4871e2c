"""The whole picture: the title, the road, and the panel below it."""

from typing import NamedTuple

from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS, ROWS
from termgrid.frogger.rules import CORNERS, WAIT, Frog
from termgrid.frogger.ui.roadway import LABEL_WIDTH, TOUCHED, Layout, draw_roadway
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD, FAINT, PLAIN, REVERSE, Color, Style
from termgrid.graphics.widgets import draw_bar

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
    width = min(canvas.width, (COLUMNS + 2 * _CELLS_BEYOND) * scale + 2 * LABEL_WIDTH + 3)
    layout = Layout((width - COLUMNS * scale) // 2, scale, 2 if is_tall else 1)
    spare = canvas.height - layout.height - _PANEL_ROWS - 1
    has_title, gap = spare >= 0, int(spare >= 2)
    top = max(spare - 2 * gap, 0) // 2
    page = canvas.region((canvas.width - width) // 2, top, width, canvas.height)
    if has_title:
        end = page.text(1, 0, captions.title, BOLD)
        page.text(max(end + 2, width - len(captions.subtitle) - 1), 0, captions.subtitle, FAINT)
    y = has_title + gap
    draw_roadway(page.region(0, y, width, layout.height), layout, journey, frame)
    y += layout.height + gap
    panel = page.region(1, y, width - 2, _PANEL_ROWS)
    _draw_moves(panel, journey, frame)
    _draw_score(panel, journey.frog_at(frame))
    _draw_progress(panel, frame, journey.road.frames)
    _draw_closing(panel, journey, frame, captions)


def _draw_moves(canvas: Canvas, journey: Journey, frame: int) -> None:
    """Moves made run up to the road's middle column; the last of them is marked."""
    left, middle = canvas.text(0, 0, "made ", FAINT), (canvas.width - 1) // 2
    right = canvas.width - len(" coming")
    start = max(0, frame - max(middle + 1 - left, 1))
    made = journey.moves[start:frame].ljust(frame - start, WAIT)
    canvas.text(middle + 1 - len(made), 0, made, PLAIN)
    canvas.text(middle, 0, made[-1:] or " ", REVERSE)
    coming = journey.moves[frame : min(frame + right - middle - 1, journey.length)]
    canvas.text(middle + 1, 0, coming, FAINT)
    canvas.text(max(right, middle + 1), 0, " coming", FAINT)


def _draw_score(canvas: Canvas, frog: Frog) -> None:
    corners = "".join("*" if corner in frog.corners else "-" for corner in CORNERS)
    confined = ("yes", Style(Color.CYAN, bold=True)) if frog.confined else ("no", PLAIN)
    figures = {
        "crossings": (str(frog.crossings), BOLD),
        "corners": (f"{len(frog.corners)} {corners}", TOUCHED if frog.corners else PLAIN),
        "confined": confined,
        "score": (str(frog.score), Style(Color.GREEN, bold=True)),
    }
    for n, (name, (value, style)) in enumerate(figures.items()):
        x = n * max(canvas.width - 11, 48) // 3
        canvas.text(canvas.text(x, 1, f"{name} ", FAINT), 1, value, style)


def _draw_progress(canvas: Canvas, frame: int, frames: int) -> None:
    count = f" {frame:>{len(str(frames))}} of {frames}"
    width = max(canvas.width - len(count), 0)
    draw_bar(canvas, 0, 2, width, frame / frames if frames else 1)
    canvas.text(width, 2, count, FAINT)


def _draw_closing(canvas: Canvas, journey: Journey, frame: int, captions: Captions) -> None:
    text, style = captions.advice, FAINT
    if frame >= journey.length:
        text, style = (
            captions.summary,
            Style(Color.RED if journey.squash else Color.GREEN, bold=True),
        )
    canvas.paragraph(3, text, style)
