"""Frogger's screen layout: the title, the road, and the panel below the road."""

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
from termgrid.graphics.widgets import draw_line, line_width

_PANEL_ROWS = 2
_NOTE_ROWS = 1  # left empty, so that a note from the player does not cover the key hints
_MIN_PANEL_WIDTH = 80
_SCORE = Style(Color.GREEN, bold=True)
_COSTLY = Style(Color.RED, bold=True, reverse=True)


class View(Enum):
    """How the road is drawn: with sprites as in the arcade, or with one character per cell."""

    ARCADE = auto()  # where it fits, and else the diagram
    CROPPED = auto()  # the arcade, even if only its middle fits
    DIAGRAM = auto()


class Captions(NamedTuple):
    """The text above and below the road."""

    title: str
    best_score: int
    advice: str  # the last line
    outcome: str  # replaces the moves at the end


class Annotations(NamedTuple):
    """Extras to draw: progress to the next frame, moves that lost points, and an ideal frog."""

    fraction: float  # of the way to the next frame
    losses: Sequence[int]  # the frames of costly moves
    ghost: Sequence[Frog]  # a better frog at this frame and the next, or nothing


def draw_game(
    canvas: Canvas, journey: Journey, frame: int, marks: Annotations, captions: Captions, view: View
) -> None:
    """Draw the title, the road and the panel.

    A short canvas loses the panel and the title before the road.
    """
    geometry = Geometry.fitting(canvas.width, canvas.height - 1 - _PANEL_ROWS - _NOTE_ROWS)
    is_wide = view is View.CROPPED or geometry.x(0) > 0
    is_arcade = view is not View.DIAGRAM and is_wide and canvas.height > geometry.height
    height = geometry.height if is_arcade else diagram.HEIGHT
    if canvas.height < height + 1 + _PANEL_ROWS and not is_arcade:
        height -= 2  # leave out the diagram's border
    title_rows = 1 if canvas.height > height else 0
    panel_rows = min(canvas.height - height - title_rows, _PANEL_ROWS)
    _, title, road, panel, _ = rows(canvas, REST, title_rows, height, max(panel_rows, 0), REST)
    if is_arcade:
        draw_arcade(road, geometry, journey, frame, marks.fraction, marks.ghost)
    else:
        diagram.draw_diagram(road, journey, frame, marks.ghost)
    width = max(COLUMNS * geometry.cell[0] + 2 if is_arcade else 0, _MIN_PANEL_WIDTH)
    _draw_title(inset(middle(title, width)), journey.frog_at(frame), captions)
    _draw_panel(inset(middle(panel, width)), journey, frame, marks.losses, captions)


def _draw_title(canvas: Canvas, frog: Frog, captions: Captions) -> None:
    """Draw the title and the score. To fit, drop the score's explanation and then the title."""
    title = [(captions.title, BOLD)]
    score = [(f"Score {frog.score}", _SCORE), (f"  Best {captions.best_score}", PLAIN)]
    crossings = counted(frog.crossings, "crossing")
    for words in (f"{crossings}{_bonus_in_words(frog)}  ", f"{crossings}  ", ""):
        figures = [(words, FAINT), *score]
        if line_width([*title, *figures]) < canvas.width:
            draw_line(canvas, title, figures)
            return
    draw_line(canvas, score)


def _bonus_in_words(frog: Frog) -> str:
    bonus = frog.score - frog.crossings
    reason = "the middle" if frog.confined else counted(len(frog.corners), "corner")
    return f", +{bonus} for {reason}" if bonus else ""


def counted(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 corner" or "2 corners"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _draw_panel(
    canvas: Canvas, journey: Journey, frame: int, losses: Sequence[int], captions: Captions
) -> None:
    """Draw the move string, or the outcome once the game is over, above a line of advice.

    A canvas of one row shows only the advice.
    """
    above, advice = rows(canvas, REST, 1)
    if frame >= journey.length:
        color = Color.RED if journey.squash else Color.GREEN
        above.paragraph(0, captions.outcome, Style(color, bold=True))
    else:
        _draw_moves(above, journey, frame, losses)
    advice.paragraph(0, captions.advice, PLAIN if losses or frame >= journey.length else FAINT)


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
