"""Turns keys and time into pictures of one scene."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from termgrid.errors import InputError
from termgrid.files.numbers import whole_number
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.style import Color, Style
from termgrid.player.help import draw_help
from termgrid.player.keymap import find_binding
from termgrid.player.playback import SLICE_SECONDS, Clock, Playback
from termgrid.player.prompts import LinePrompt, YesNoPrompt
from termgrid.player.shared_keys import shared_keys
from termgrid.player.status import draw_status
from termgrid.scene import MAX_FRAME, Mouse, Scene

_MESSAGE_SECONDS = 5
_MESSAGE_ROWS = 3
_MESSAGE_STYLE = Style(Color.AMBER, bold=True)


class Display(NamedTuple):
    """What the terminal can show."""

    width: int = 80
    height: int = 24
    colorful: bool = True
    unicode: bool = True


class Player:
    """Implements `Controls` for the scene's key actions."""

    def __init__(
        self,
        scene: Scene,
        clock: Clock,
        display: Display,
        fps: float | None = None,
        paused: bool = False,
        glyphs: Glyphs = Glyphs.ASCII,
    ) -> None:
        self.scene = scene
        self.display = display
        self.playback = Playback(scene, clock, fps or scene.fps, paused)
        self.glyphs = glyphs if display.unicode else Glyphs.ASCII
        self.finished = False
        self._clock = clock
        self._shared_keys = shared_keys(self)
        self._prompt: LinePrompt | YesNoPrompt | None = None
        self._help_scroll: int | None = None
        self._message = ""
        self._message_ends = 0.0
        self._work: tuple[str, Iterator[float]] | None = None
        self._work_done = 0.0

    @property
    def frame(self) -> int:
        return self.playback.frame

    @property
    def size(self) -> tuple[int, int]:
        return self.display.width, self.display.height - 1

    @property
    def paused(self) -> bool:
        return self.playback.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self.playback.set_paused(paused)

    def go_to(self, frame: int) -> None:
        self.playback.go_to(frame)

    def say(self, message: str) -> None:
        self._message = message
        self._message_ends = self._clock() + _MESSAGE_SECONDS

    def ask(self, question: str, on_answer: Callable[[str], None], text: str = "") -> None:
        self._prompt = LinePrompt(question, on_answer, text)

    def confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        self._prompt = YesNoPrompt(question, on_yes)

    def work(self, label: str, steps: Iterator[float]) -> None:
        self._work, self._work_done = (label, steps), 0.0
        self._continue_work(steps)

    def quit(self) -> None:
        if self.scene.has_unsaved_work():
            self.confirm("Quit with unsaved edits?", self._finish)
        else:
            self._finish()

    def show_help(self) -> None:
        self._help_scroll = 0

    def next_glyphs(self) -> None:
        if self.display.unicode:
            self.glyphs = self.glyphs.following()
        else:
            self.say("this terminal's encoding has ASCII only; use a UTF-8 locale for more")

    def ask_for_frame(self) -> None:
        self.ask(f"go to {self.scene.position_label}:", self._go_to_typed)

    def handle(self, event: str | Mouse) -> None:
        try:
            if isinstance(event, str):
                self._message = ""
                self._press(event)
            elif not self._prompt and self._help_scroll is None:
                self.scene.on_mouse(self, event)
        except InputError as error:
            self.say(str(error))

    def update(self) -> bool:
        """Do what is due. True if the picture may have changed."""
        if self._work:
            self._continue_work(self._work[1])
            return True
        moved = self.playback.update()
        # Messages expire only while frames pass, so a paused player never has to wake.
        if moved and self._clock() >= self._message_ends:
            self._message = ""
        return moved

    def wait_time(self) -> float | None:
        return 0 if self._work else self.playback.wait_time()

    def draw(self) -> Canvas:
        width, height = self.size
        canvas = Canvas(width, height + 1, self.glyphs, self.display.colorful)
        stage = canvas.region(0, 0, width, height)
        if height > 0:
            self.scene.draw(stage)
        if self._help_scroll is not None:
            most = draw_help(stage, self.scene.bindings(), self._shared_keys, self._help_scroll)
            self._help_scroll = min(self._help_scroll, most)
        for row, line in enumerate(reversed(self._notice(width))):
            stage.text(0, height - 1 - row, line.ljust(width), _MESSAGE_STYLE)
        state = "paused" if self.paused else "end" if self.playback.at_end else ""
        draw_status(canvas, self.scene, self.frame, self.playback.fps, state, "? help")
        return canvas

    def _notice(self, width: int) -> Sequence[str]:
        """The lines that stand above the status line."""
        goal = self.playback.seek_goal
        if self._prompt:
            return [self._prompt.line(width)]
        if self._work:
            return [f"{self._work[0]}: {int(self._work_done * 100)}%, esc cancels"]
        if goal is not None:
            place = f"{self.scene.position_label} {self.scene.first_number + goal}"
            return [f"going to {place}: {100 * self.frame // max(goal, 1) % 100}%, esc cancels"]
        return textwrap.wrap(self._message, width)[:_MESSAGE_ROWS] if self._message else ()

    def _press(self, key: str) -> None:
        if self._prompt:
            self._prompt.press(key, self._close_prompt)
        elif self._help_scroll is not None and key in ("up", "down"):
            self._help_scroll = max(0, self._help_scroll + (1 if key == "down" else -1))
        elif self._help_scroll is not None and key in ("escape", "?"):
            self._help_scroll = None
        elif key == "escape" and self._work:
            self.say(f"{self._work[0]}: cancelled")
            self._work = None
        elif key == "escape" and self.playback.seek_goal is not None:
            self.playback.cancel_seek()
        elif binding := find_binding(key, [self.scene.bindings(), self._shared_keys]):
            self._help_scroll = None
            binding.action(self, key)

    def _continue_work(self, steps: Iterator[float]) -> None:
        deadline = self._clock() + SLICE_SECONDS
        try:
            for fraction in steps:
                self._work_done = fraction
                if self._clock() >= deadline:
                    return
        except InputError as error:
            self.say(str(error))
        self._work = None

    def _go_to_typed(self, text: str) -> None:
        first, length = self.scene.first_number, self.scene.length
        if text == "end" and length is not None:
            self.go_to(length)
        else:
            self.go_to(whole_number(text, first, first + MAX_FRAME) - first)

    def _close_prompt(self) -> None:
        self._prompt = None

    def _finish(self) -> None:
        self.finished = True
