"""Watching a move string, and the moments at which it could have done better."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from termgrid.frogger.journey import Journey
from termgrid.frogger.review import Loss, Review, better_line
from termgrid.frogger.rules import MOVE_NAMES, Frog
from termgrid.frogger.solver import Solver
from termgrid.frogger.ui.picture import Annotations, Captions, View, draw_game
from termgrid.frogger.verdict import all_moves, figures, verdict_data
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.scene import Binding, Controls, Report, Scene
from termgrid.scene.extras import FrameMarks

_GHOST_FRAMES = 16
_SPLATS = {
    "off-grid": "The frog hopped off the edge",
    "hit": "A vehicle hit the frog",
    "run-over": "A vehicle ran over the waiting frog",
    "jumped-through": "The frog hopped into an oncoming vehicle",
}


class Replay(Scene):
    """A replay shows a journey. `solver` is None only where nothing will be drawn."""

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
        self._losses: Sequence[Loss] = ()
        self._line_from = lru_cache(maxsize=1)(self._better_line)

    def show_review(self, review: Review) -> None:
        self._losses = review.losses
        self._subtitle += f": {self._journey.frog.score} of a possible {review.best_score}"

    def seek(self, frame: int) -> None:
        self._frame = frame

    def draw(self, canvas: Canvas) -> None:
        self.draw_between(canvas, 0)

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        loss = self._recent_loss()
        ghost = self._line_from(loss.frame)[self._frame - loss.frame :][:2] if loss else []
        marks = Annotations(fraction, [each.frame for each in self._losses], ghost)
        draw_game(canvas, self._journey, self._frame, marks, self._captions(), self.view)

    def status(self) -> Sequence[str]:
        frog = self._journey.frog_at(self._frame)
        splat = ["squashed"] if self._shows_splat else []
        return [*splat, f"score {frog.score}", f"crossings {frog.crossings}"]

    def timeline_marks(self) -> Sequence[FrameMarks]:
        journey = self._journey
        crossings = FrameMarks(
            lambda at: journey.frog_at(max(at - 1, 0)).crossings, "o", Color.GREEN
        )
        squash = FrameMarks(lambda at: at > journey.length, "X", Color.RED)
        return [crossings, squash] if journey.squash else [crossings]

    def bindings(self) -> Sequence[Binding]:
        losses = [Binding(("m", "M"), "next costly move, back", self._to_loss)]
        return [
            *(losses if self._losses else ()),
            Binding(("n",), "jump to the next crossing", self._to_next_crossing),
            Binding(("c",), "a character a cell, or not", self._switch_view),
        ]

    def report(self) -> Report:
        journey = self._journey
        remark = str(journey.squash or ", ".join(figures(journey.frog)))
        return Report([all_moves(journey)], verdict_data(journey), remark)

    @property
    def _shows_splat(self) -> bool:
        return bool(self._journey.squash) and self._frame >= self.length

    def _captions(self) -> Captions:
        if not self.shows_hints:
            return Captions(self._title, self._subtitle, "", self._outcome())
        advice = "n: next crossing, t: take over, c: a character a cell"
        if loss := self._recent_loss():
            move, better = MOVE_NAMES[loss.move], MOVE_NAMES[loss.better]
            cost = f"Frame {loss.frame}: {move} costs {loss.cost}"
            advice = f"{cost}; {better} is better, as the ghost shows"
        elif self._losses:
            advice = "m jumps to the next costly move, and t takes over from any frame"
        again = "r watches it again" + (", M goes to a costly move" if self._losses else "")
        return Captions(self._title, self._subtitle, advice, f"{self._outcome()}\n{again}")

    def _outcome(self) -> str:
        if not (squash := self._journey.squash):
            return "The road is clear"
        splat = f"SPLAT! {_SPLATS[squash.cause]} in frame {squash.frame}"
        has_run_out = self._journey.has_run_out and self._losses
        return f"{splat}, after the moves had run out" if has_run_out else splat

    def _recent_loss(self) -> Loss | None:
        index = bisect_right(self._losses, self._frame, key=lambda loss: loss.frame) - 1
        is_recent = index >= 0 and self._frame < self._losses[index].frame + _GHOST_FRAMES
        return self._losses[index] if is_recent else None

    def _better_line(self, frame: int) -> list[Frog]:
        road, frog = self._journey.road, self._journey.frog_at(frame)
        return better_line(road, self._solver, frame, frog, _GHOST_FRAMES) if self._solver else []

    def _to_loss(self, controls: Controls, key: str) -> None:
        frames = [loss.frame for loss in self._losses]
        earlier, later = bisect_left(frames, self._frame) - 1, bisect_right(frames, self._frame)
        index = later if key == "m" else earlier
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
