"""Watching a move string."""

from collections.abc import Sequence

from termgrid.frogger.journey import Journey
from termgrid.frogger.rules import CAUSES
from termgrid.frogger.ui.picture import Captions, View, draw_game, score_in_words
from termgrid.frogger.verdict import all_moves, figures, verdict_data
from termgrid.graphics.canvas import Canvas
from termgrid.scene import Binding, Controls, Report, Scene


class Replay(Scene):
    length: int
    fps = 5
    view = View.ARCADE

    def __init__(self, journey: Journey, title: str, subtitle: str) -> None:
        self.length = journey.length
        self._journey = journey
        self._title = title
        self._subtitle = subtitle
        self._frame = 0

    def seek(self, frame: int) -> None:
        self._frame = frame

    def draw(self, canvas: Canvas) -> None:
        self.draw_between(canvas, 0)

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        draw_game(canvas, self._journey, self._frame, fraction, self._captions(), self.view)

    def status(self) -> Sequence[str]:
        frog = self._journey.frog_at(self._frame)
        splat = ["squashed"] if self._shows_splat else []
        return [*splat, f"score {frog.score}", f"crossings {frog.crossings}"]

    def bindings(self) -> Sequence[Binding]:
        return [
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
        advice = "n jumps to the next crossing, and c shows a character a cell"
        return Captions(
            self._title, self._subtitle, advice, f"{self._outcome()}\nr watches it again"
        )

    def _outcome(self) -> str:
        frog, squash = self._journey.frog, self._journey.squash
        if squash:
            return f"SPLAT in frame {squash.frame}: {squash.cause}, {CAUSES[squash.cause]}"
        return f"The road is clear: {score_in_words(frog)} = {frog.score}"

    def _switch_view(self, _controls: Controls, _key: str) -> None:
        self.view = View.ARCADE if self.view is View.DIAGRAM else View.DIAGRAM

    def _to_next_crossing(self, controls: Controls, _key: str) -> None:
        frame = self._journey.next_crossing(self._frame)
        if frame is None:
            controls.say("there are no more crossings")
        else:
            controls.go_to(frame)
