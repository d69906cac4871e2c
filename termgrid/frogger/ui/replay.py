"""Replaying a move string, with its costly moves highlighted."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache, partial

from termgrid.frogger.journey import Journey
from termgrid.frogger.review import Loss, Review, best_continuation
from termgrid.frogger.rules import MOVE_NAMES, Frog
from termgrid.frogger.solver import Solver
from termgrid.frogger.ui.picture import Annotations, Captions, View, counted, draw_game
from termgrid.frogger.verdict import all_moves, figures, verdict_data
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.scene import Binding, Controls, Report, Scene
from termgrid.scene.extras import FrameMarks

_GHOST_FRAMES = 16
_SPLATS = {
    "off-grid": "The frog hopped off the edge",
    "hit": "A vehicle hit the frog",
    "run-over": "A vehicle ran over the frog",
    "jumped-through": "The frog hopped into a vehicle",
}


class Replay(Scene):
    """A scene that plays a journey back. `solver` is None only where nothing will be drawn."""

    length: int
    fps = 5
    view = View.ARCADE
    shows_hints = True

    def __init__(self, journey: Journey, solver: Solver | None, title: str, subtitle: str) -> None:
        self.length = journey.length
        self._journey = journey
        self._solver = solver
        self._title = title
        self._subtitle = subtitle
        self._frame = 0
        self._best_score = solver.best_score() if solver else 0
        self._reviewed: Sequence[Loss] = ()
        self._best_continuation = lru_cache(maxsize=1)(partial(best_continuation, journey.road))

    def show_review(self, review: Review) -> None:
        self._reviewed = review.losses

    def seek(self, frame: int) -> None:
        self._frame = frame

    def draw(self, canvas: Canvas) -> None:
        self.draw_between(canvas, 0)

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        ghost = []
        if loss := self._recent_loss():
            since = self._frame - loss.frame
            ghost = self._ghost_from(loss.frame, max(since, _GHOST_FRAMES))[since : since + 2]
        marks = Annotations(fraction, [each.frame for each in self._losses], ghost)
        draw_game(canvas, self._journey, self._frame, marks, self._captions(), self.view)

    def status(self) -> Sequence[str]:
        figures = ["squashed" if self._shows_splat else self._subtitle]
        shows_loss = self._recent_loss() and self._frame < self.length
        return [*figures, "m next", "t retry"] if shows_loss else figures

    def timeline_marks(self) -> Sequence[FrameMarks]:
        journey = self._journey
        costly = [loss.frame + 1 for loss in self._losses]
        crossings = FrameMarks(
            lambda at: journey.frog_at(max(at - 1, 0)).crossings,
            "o",
            Color.GREEN,
            reach=journey.road.frames,
        )
        marks = [crossings, FrameMarks(partial(bisect_left, costly), "!", Color.AMBER)]
        if journey.squash and self._losses:  # no losses show during play, so this is no spoiler
            marks.append(FrameMarks(lambda at: at > journey.length, "X", Color.RED))
        return marks

    def bindings(self) -> Sequence[Binding]:
        losses = [Binding(("m", "M"), "next costly move, back", self._to_loss, is_basic=True)]
        return [
            *(losses if self._losses else ()),
            Binding(("n",), "jump to the next crossing", self._to_next_crossing, is_basic=True),
            Binding(("c",), "a character a cell, or not", self._switch_view),
        ]

    def report(self) -> Report:
        journey = self._journey
        remark = str(journey.squash or ", ".join(figures(journey.frog)))
        return Report([all_moves(journey)], verdict_data(journey), remark)

    @property
    def _losses(self) -> Sequence[Loss]:
        """Return the costly moves to display."""
        return self._reviewed

    @property
    def _shows_splat(self) -> bool:
        return bool(self._journey.squash) and self._frame >= self.length

    def _captions(self) -> Captions:
        advice = self._advice() if self.shows_hints else ""
        return Captions(self._title, self._best_score, advice, self._outcome())

    def _advice(self) -> str:
        """Return the panel's last line: what a recent move cost, or else some keys to press."""
        loss = self._recent_loss()
        is_at_the_end = self._frame >= self.length
        if loss and not is_at_the_end:
            return self._describe_loss(loss)
        keys = self._key_hints(is_at_the_end)
        count = counted(len(self._losses), "costly move")
        return f"m: {count}, {keys}" if self._losses else keys

    def _key_hints(self, is_at_the_end: bool) -> str:
        if is_at_the_end:
            return "r: watch it again, t: take over"
        return "n: next crossing, t: take over, c: a character a cell"

    def _describe_loss(self, loss: Loss) -> str:
        """Return a message that says how many points a move lost, and which move was best.

        It has no frame number, since the status line already shows the frame after the move.
        """
        cost = f"{MOVE_NAMES[loss.move].capitalize()} cost {counted(loss.cost, 'point')}"
        return f"{cost}; the pale ghost frog shows the best move, {MOVE_NAMES[loss.better]}"

    def _outcome(self) -> str:
        if not (squash := self._journey.squash):
            return "The road is clear"
        splat = f"SPLAT! {_SPLATS[squash.cause]}"
        if self._journey.has_run_out and self._journey.given and self._reviewed:
            return f"{splat}, after the moves had run out"
        loss = self._recent_loss()
        if loss and loss.frame == squash.frame:
            return f"{splat}; the pale ghost frog chose {MOVE_NAMES[loss.better]}"
        return splat

    def _recent_loss(self) -> Loss | None:
        """Return the latest move that cost points, if within the last `_GHOST_FRAMES` frames.

        At the end of the game, that move is returned however long ago it was.
        """
        index = bisect_left(self._losses, self._frame, key=lambda loss: loss.frame) - 1
        if index < 0:
            return None
        loss = self._losses[index]
        is_recent = self._frame < loss.frame + _GHOST_FRAMES
        return loss if is_recent or self._frame >= self.length else None

    def _ghost_from(self, frame: int, frames: int) -> list[Frog]:
        """Return a frog's states for up to `frames` frames of optimal play, starting at `frame`.

        It starts from the player's position, and is drawn as a pale "ghost" for comparison.
        """
        frog = self._journey.frog_at(frame)
        if not self._solver:
            return []
        return self._best_continuation(self._solver, frame, frog, frames)

    def _to_loss(self, controls: Controls, key: str) -> None:
        """Pause just after a move that cost points: the next for key `m`, else the previous."""
        frames = [loss.frame + 1 for loss in self._losses]
        if key == "m":
            index = bisect_right(frames, self._frame)
        else:
            index = bisect_left(frames, self._frame) - 1
        controls.paused = True
        controls.go_to(frames[index % len(frames)])

    def _switch_view(self, _controls: Controls, _key: str) -> None:
        self.view = View.ARCADE if self.view is View.DIAGRAM else View.DIAGRAM

    def _to_next_crossing(self, controls: Controls, _key: str) -> None:
        frame = self._journey.next_crossing(self._frame)
        if frame is None:
            controls.say("there are no more crossings")
        else:
            controls.go_to(frame)
