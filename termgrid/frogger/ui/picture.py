"""The whole picture: the title, the road, and the panel below it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS
from termgrid.frogger.rules import WAIT, Frog
from termgrid.frogger.ui import diagram
from termgrid.frogger.ui.arcade import Geometry, draw_arcade
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, columns, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, REVERSE, Style
from termgrid.graphics.widgets import draw_bar, draw_line, line_width

_PANEL_ROWS = 3
_NARROWEST_PANEL = 80
_BAR_WIDTH, _NARROWEST_BAR, _BAR_GAP = 22, 16, 2
_COSTLY = Style(Color.RED, bold=True, reverse=True)


class View(Enum):
    ARCADE = auto()  # where it fits, and else the diagram
    CROPPED = auto()  # the arcade, even if only its middle fits
    DIAGRAM = auto()


class Captions(NamedTuple):
    title: str
    subtitle: str
    advice: str  # below the panel
    summary: str  # replaces the moves and the advice at the end


class Annotations(NamedTuple):
    """Annotations are what is drawn besides the journey itself."""

    fraction: float  # of the way to the next frame
    losses: Sequence[int]  # the frames of costly moves
    ghost: Sequence[Frog]  # a better frog at this frame and the next, or nothing


def draw_game(
    canvas: Canvas, journey: Journey, frame: int, marks: Annotations, captions: Captions, view: View
) -> None:
    geometry = Geometry.fitting(canvas.width, canvas.height - 1 - _PANEL_ROWS)
    is_wide = view is View.CROPPED or geometry.x(0) > 0
    is_arcade = view is not View.DIAGRAM and is_wide and canvas.height > geometry.height
    height = geometry.height if is_arcade else diagram.HEIGHT
    if canvas.height < height + 1 + _PANEL_ROWS and not is_arcade:
        height -= 2  # the frame gives way
    title_rows = int(canvas.height > height)
    _, title, road, panel, _ = rows(canvas, REST, title_rows, height, _PANEL_ROWS, REST)
    if is_arcade:
        draw_arcade(road, geometry, journey, frame, marks.fraction, marks.ghost)
    else:
        diagram.draw_diagram(road, journey, frame, marks.ghost)
    width = max(COLUMNS * geometry.cell[0] + 2 if is_arcade else 0, _NARROWEST_PANEL)
    draw_line(inset(middle(title, width)), [(captions.title, BOLD)], [(captions.subtitle, FAINT)])
    _draw_panel(inset(middle(panel, width)), journey, frame, marks.losses, captions)


def _score_in_words(frog: Frog) -> str:
    """Explain the score, as in `16 crossings, +4 for staying in the middle`."""
    crossings, bonus = counted(frog.crossings, "crossing"), frog.score - frog.crossings
    reason = "staying in the middle" if frog.confined else counted(len(frog.corners), "corner")
    return f"{crossings}, +{bonus} for {reason}" if bonus else crossings


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _draw_panel(
    canvas: Canvas, journey: Journey, frame: int, losses: Sequence[int], captions: Captions
) -> None:
    figures, rest = rows(canvas, 1, REST)
    frog = journey.frog_at(frame)
    total = (f"Score {frog.score}", Style(Color.GREEN, bold=True))
    score = [total, (f" ({_score_in_words(frog)})", PLAIN)]
    draw_line(figures, score)
    room = min(canvas.width - line_width(score) - _BAR_GAP, _BAR_WIDTH)
    if canvas.width >= 3 * _BAR_WIDTH and room >= _NARROWEST_BAR:
        draw_bar(columns(figures, REST, room)[1], frame, journey.road.frames)
    if frame >= journey.length:
        color = Color.RED if journey.squash else Color.GREEN
        rest.paragraph(0, captions.summary, Style(color, bold=True))
    else:
        moves, advice = rows(rest, 1, REST)
        _draw_moves(moves, journey, frame, losses)
        advice.paragraph(0, captions.advice, PLAIN if losses else FAINT)


def _draw_moves(canvas: Canvas, journey: Journey, frame: int, losses: Sequence[int]) -> None:
    """Draw the move string with the last move marked in the middle, and the costly ones too."""
    before, last, after = columns(canvas, REST, 1, REST)
    start = max(0, frame - 1 - max(before.width - len("moves made  "), 0))
    made = journey.moves[start:frame].ljust(frame - start, WAIT)
    draw_line(before, [("moves made", FAINT)], [(made[:-1], PLAIN)])
    last.text(0, 0, made[-1:] or " ", REVERSE)
    room = max(after.width - len(" to come"), 0)
    coming = journey.moves[frame : min(frame + room, journey.length)]
    draw_line(after, [(coming, FAINT)], [("to come", FAINT)])
    for loss in losses:
        if start <= loss < frame + room:
            move = journey.moves[loss : loss + 1] or WAIT
            canvas.text(before.width + 1 + loss - frame, 0, move, _COSTLY)
