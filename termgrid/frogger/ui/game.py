"""Interactive play, implemented as a replay whose move string is edited by key presses."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from termgrid.base import finish
from termgrid.files.writing import atomic_write
from termgrid.frogger.review import Loss, costs_of_moves, review
from termgrid.frogger.rules import MOVE_NAMES, MOVES, WAIT
from termgrid.frogger.ui.picture import counted
from termgrid.frogger.ui.replay import Replay
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, columns, inset, middle
from termgrid.graphics.style import Style
from termgrid.graphics.widgets import draw_panel
from termgrid.scene import DIRECTIONS, Binding, Controls
from termgrid.scene.save_dialog import ask_where_to_save

_MOVE_OF = {(right, down): move for move, (down, right) in MOVES.items()}
_HINTS = {"^": "hop up", "v": "hop down", "<": "hop left", ">": "hop right", WAIT: "wait"}
_FPS_BY_HAND = 2
_DIGITS = (".#. ##. .#. .#. ###", "### ..# ### #.. ###", "### ..# ### ..# ###")
_DIGIT_STYLE = Style(Color.AMBER, Color.AMBER)
_COUNTDOWN_SECONDS = len(_DIGITS)
_RULES = (
    "Cross the road, and then back again.",
    "Each crossing scores a point.",
    "Traffic kills, and so do the edges.",
)
_COUNTDOWN_WIDTH = 52


class _Phase(Enum):
    WATCHING = auto()  # moves that came from the solver or from --moves
    PLAYING = auto()  # the keys make the moves
    REVIEWING = auto()  # a replay of the user's own finished game


class Game(Replay):
    """A replay that the user can take over, to make the moves with the keys."""

    _phase = _Phase.WATCHING
    _cached_losses: Sequence[Loss] | None = None  # of the game being played, until a move changes

    def hand_over(self) -> None:
        """Give the user control of the frog from the current frame on."""
        self._phase = _Phase.PLAYING
        self._subtitle = "you play"
        self._reviewed = ()
        self._rewrite(min(self._frame, len(self._journey.moves)), "")
        self.fps = _FPS_BY_HAND

    def bindings(self) -> Sequence[Binding]:
        save = Binding(("s",), "save the moves", self._ask_to_save, is_basic=True)
        if self._phase is not _Phase.PLAYING:
            return [
                Binding(("t",), "take over from here", self._take_over, is_basic=True),
                *([save] if self._phase is _Phase.REVIEWING else []),
                *super().bindings(),
            ]
        return [
            Binding(tuple(DIRECTIONS), "hop", self._hop, is_basic=True),
            Binding(("w",), "wait a frame", self._hop, is_basic=True),
            Binding(("i",), "hint: the best hop", self._hint, is_basic=True),
            Binding(("m", "M"), "review, at the end", self._review, is_basic=True),
            save,
            Binding((",",), "back; undoes a squash", self._step_back, is_basic=True),
            Binding(("space",), "pause, or play from here", self._pause_or_resume, is_basic=True),
            Binding(("r",), "back to the start", self._restart),
            *super().bindings(),
        ]

    def linger(self) -> float:
        is_about_to_start = self._phase is _Phase.PLAYING and self._frame == 0
        return _COUNTDOWN_SECONDS if is_about_to_start else 0

    def draw_lingering(self, canvas: Canvas, seconds_left: float) -> None:
        """Draw the countdown to the start of a game."""
        self.draw(canvas)
        inside = draw_panel(middle(canvas, _COUNTDOWN_WIDTH, 7), footer="get ready")
        number, rules = columns(inset(inside, 2), 6, REST, gap=3)
        digit = _DIGITS[math.ceil(seconds_left) - 1].split()
        for y, row in enumerate(digit):
            for x, dot in enumerate(row):
                if dot == "#":
                    number.text(2 * x, y, "##", _DIGIT_STYLE)
        for y, line in enumerate(_RULES, 1):
            rules.text(0, y, line)

    def rescue_work(self, stem: Path) -> Path | None:
        has_hopped = self._phase is not _Phase.WATCHING and self._journey.moves.strip(WAIT)
        return self._save(stem.with_suffix(".txt")) if has_hopped else None

    @property
    def _losses(self) -> Sequence[Loss]:
        """Return the costly moves, which are hidden during interactive play until the game ends."""
        if self._phase is not _Phase.PLAYING:
            return super()._losses
        if self._frame < self.length or not self._solver:
            return ()
        if self._cached_losses is None:
            self._cached_losses = finish(review(self._journey, self._solver)).losses
        return self._cached_losses

    def _key_hints(self, is_at_the_end: bool) -> str:
        if self._phase is not _Phase.PLAYING:
            return super()._key_hints(is_at_the_end)
        if is_at_the_end:
            undoing = "comma: undo, " if self._journey.squash else ""
            return f"{undoing}s: save, r: start anew"
        is_outbound = self._journey.frog_at(self._frame).crossings % 2 == 0
        goal = "Cross to the top" if is_outbound else "Now cross back"
        return f"{goal}. Traffic and edges kill. arrows: hop, i: hint, space: pause"

    def _take_over(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        loss = self._recent_loss()
        if loss and loss.frame == self._frame - 1:  # so that the next hop replaces that move
            controls.go_to(loss.frame)
        else:
            controls.go_to(min(self._frame, max(self.length - 1, 0)))  # from before any splat
        self.hand_over()
        controls.say("yours now: each key is a frame, and space plays in real time")

    def _rewrite(self, frame: int, moves: str) -> None:
        self._journey.rewrite(frame, moves)
        self.length = self._journey.length
        self._cached_losses = None

    def _review(self, controls: Controls, key: str) -> None:
        """Switch a finished game to replay mode, where an accidental key cannot discard moves."""
        if self._frame < self.length:
            controls.say("the review comes when the game is over")
        elif not self._losses:
            controls.say("none of your moves cost a point")
        else:
            self._reviewed = self._losses
            self._phase = _Phase.REVIEWING
            self._subtitle = "your game"
            self._to_loss(controls, key)

    def _hop(self, controls: Controls, key: str) -> None:
        """Make the key's move at once, and advance the game by one frame."""
        if self._frame < self.length:
            move = _MOVE_OF[DIRECTIONS[key]] if key in DIRECTIONS else WAIT
            self._rewrite(self._frame, move)
            controls.go_to(self._frame + 1)

    def _step_back(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        frame = max(self._frame - 1, 0)
        if self._shows_splat:
            self._rewrite(frame, "")
        controls.go_to(frame)

    def _pause_or_resume(self, controls: Controls, _key: str) -> None:
        controls.paused = not controls.paused
        # Discard later moves, or the frog would replay the hops that the user rewound.
        if not controls.paused and self._frame < self.length:
            self._rewrite(self._frame, "")

    def _restart(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        controls.go_to(0)
        controls.say("space or a hop starts a new game; . steps through the old one")

    def _hint(self, controls: Controls, _key: str) -> None:
        controls.paused = True  # a hint holds for one frame only
        frog = self._journey.frog_at(self._frame)
        if self._frame >= self.length:
            controls.say("the game is over; the comma key steps back")
        elif self._solver and (move := self._solver.hint(self._frame, frog)):
            costs = costs_of_moves(self._journey.road, self._solver, self._frame, frog)
            others = (_cost_in_words(other, cost) for other, cost in costs.items() if other != move)
            key = "w" if move == WAIT else move
            controls.say(f"hint: {_HINTS[move]} ({key}); {', '.join(others)}")
        else:
            controls.say("hint: there is no way out from here; the comma key steps back")

    def _ask_to_save(self, controls: Controls, _key: str) -> None:
        def save(path: Path) -> None:
            self._save(path)
            controls.say(f"saved {path}; --check scores it and --moves replays it")

        ask_where_to_save(controls, "moves.txt", save)

    def _save(self, path: Path) -> Path:
        with atomic_write(path) as file:
            file.write(f"{self._journey.moves.ljust(self._frame, WAIT)}\n".encode())
        return path


def _cost_in_words(move: str, cost: int | None) -> str:
    verdict = "is fatal" if cost is None else f"costs {counted(cost, 'point')}"
    return f"{MOVE_NAMES[move]} {verdict}"
