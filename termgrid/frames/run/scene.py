"""The scene for a running program, which is live, suspended, or browsed like a recording."""

import signal
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from termgrid.base import Cell, InputError, finish
from termgrid.base.arrays import Array
from termgrid.base.text import wrapped
from termgrid.frames.feed import Feed
from termgrid.frames.frame import Frame
from termgrid.frames.output import Output
from termgrid.frames.scene import FramesScene
from termgrid.frames.search import Query
from termgrid.frames.ui.finder import Matches
from termgrid.frames.ui.stage import draw_screen
from termgrid.graphics.camera import Camera
from termgrid.graphics.canvas import Canvas
from termgrid.scene import Binding, Controls, Report
from termgrid.vt.emulator import Emulator
from termgrid.vt.host import HOVER_MODE, MOUSE_MODES, as_typed
from termgrid.vt.program import Program

_HOLD_KEY = b"\x1d"  # Ctrl-], as in telnet
_MAX_LAST_OUTPUT = 30  # lines
_MAX_LETTERS_IN_A_PICTURE = 2  # distinct letters in one row; with more, the row is words


class _State(Enum):
    """Which screen is shown, and whether keys go to the program or the player."""

    LIVE = auto()  # the newest screen shows, and keys go to the program
    HELD = auto()  # the program is suspended, and keys go to the player
    BROWSING = auto()  # keys go to the player: the program has ended, or has not gone live


def frames_of(program: Program, output: Output) -> Iterator[object]:
    """Yield a program's frames, and then stop the program and save any cast being recorded.

    The cast is discarded if it has no frames. It is also discarded if the program failed after one
    frame and the cast would replace an existing file.
    """
    count = 0
    for each in output.frames(program.bursts()):
        if isinstance(each, Frame):
            count += 1
        yield each
    min_frames = 2 if program.exit_status and program.replaces_a_cast else 1
    program.stop(keeps_cast=count >= min_frames)


def _has_words(line: str) -> bool:
    return len(set(filter(str.isalpha, line))) > _MAX_LETTERS_IN_A_PICTURE


def _end_of_last_picture(lines: Sequence[str]) -> int:
    """Return the index after the last three lines that have one length and no words, or 0."""
    lengths = [0 if _has_words(line) else len(line) for line in lines]
    for last in reversed(range(2, len(lines))):
        if lengths[last] and lengths[last - 2] == lengths[last - 1] == lengths[last]:
            return last + 1
    return 0


class ProgramScene(FramesScene):
    """Shows a running program and forwards keys to it, until it is suspended or exits."""

    def __init__(
        self, feed: Feed, name: str, program: Program, emulator: Emulator, output: Output
    ) -> None:
        self._state = _State.BROWSING
        self._hold_at: int | None = None  # the frame at which to suspend a live program
        self._program = program
        self._emulator = emulator
        self._output = output
        super().__init__(feed, name)

    def start_live(self, hold_at: int | None) -> None:
        """Enter the live state. The program is suspended at frame `hold_at`, if given."""
        self._state = _State.LIVE
        self._hold_at = hold_at

    @property
    def takes_raw_keys(self) -> bool:  # type: ignore[override]
        return self._state is _State.LIVE

    @property
    def uses_mouse(self) -> bool:  # type: ignore[override]
        return not self.takes_raw_keys or any(map(self._emulator.has_mode, MOUSE_MODES))

    @property
    def uses_hover(self) -> bool:  # type: ignore[override]
        return self.takes_raw_keys and self._emulator.has_mode(HOVER_MODE)

    def on_readable(self, controls: Controls) -> None:
        super().on_readable(controls)
        if self._state is not _State.LIVE:
            return
        controls.go_to(self.length)
        if self._has_ended:
            self._state = _State.BROWSING
        self._watch_for_text()
        if self._hold_at is not None and self._hold_at < self._count:
            controls.go_to(self._hold_at)
            self._hold(controls)

    def on_raw_keys(self, controls: Controls, keys: bytes) -> bytes:
        def corner() -> Cell:
            camera = controls.grid_camera()
            return camera.viewport(controls).cell_at(0, 0) if camera else (0, 0)

        for_program, hold, for_player = keys.partition(_HOLD_KEY)
        self._program.send(as_typed(for_program, self._emulator, corner))
        if hold:
            self._hold(controls)
        return for_player

    def draw(self, canvas: Canvas) -> None:
        if self._state is not _State.LIVE:
            super().draw(canvas)
        elif screen := self._output.live_screen:
            draw_screen(canvas, screen)

    def timeline_graph(self) -> Array | None:
        if self._state is _State.LIVE:
            return None  # it is costly to redraw
        return super().timeline_graph()

    def status(self) -> Sequence[str]:
        if self._state is _State.LIVE:
            return [
                "live",
                "Ctrl-] holds it, to rewind or quit",
                self._count_in_words(),
                self._name,
            ]
        if self._has_ended:
            return super().status()
        way_back = "held: Ctrl-] goes on" if self._state is _State.HELD else "Ctrl-] goes live"
        return [way_back, *super().status()]

    def bindings(self) -> Sequence[Binding]:
        if self._has_ended:
            return super().bindings()
        going_on = Binding(("ctrl-]",), "back to the live program", self._go_live, is_basic=True)
        return [going_on, *super().bindings()]

    def report(self) -> Report:
        report = super().report()
        data = {**report.data, "exit_status": self._exit_status()}
        return report._replace(data=data, remark="\n".join(self.last_output()))

    def wind_up(self) -> Report | None:
        self._program.stop()
        super().wind_up()
        if words := self.last_output():
            return Report((), {}, "\n".join(words))
        # Print the program's final main screen, which would stay visible without termgrid too.
        is_left = self._has_ended and not self._emulator.is_on_alternate_screen
        return Report(self._emulator.screen().styled_lines(), {}) if is_left else None

    def _exit_status(self) -> int | None:
        return self._program.exit_status if self._has_ended else None

    def _ending(self) -> str:
        code = self._program.return_code if self._has_ended else None
        if code is None:
            return "stopped"
        if code < 0:
            names = {each.value: each.name for each in signal.Signals}
            return f"ended by {names.get(-code, f'signal {-code}')}"
        return f"exited with status {code}" if code else "program ended"

    def last_output(self) -> list[str]:
        """Return the last lines that a failed program printed, and a line on how it ended.

        Only lines below its last picture count. The list is empty unless the program failed.
        """
        if not self._exit_status():
            return []
        lines = self._emulator.screen().lines()
        words = [line for line in lines[_end_of_last_picture(lines) :] if line]
        return [*words[-_MAX_LAST_OUTPUT:], f"{self._name} {self._ending()}"]

    def _no_frames(self) -> InputError:
        if self._exit_status() is None:
            return InputError(f"showed nothing; {self._program.why_stopped or 'it was stopped'}")
        return InputError(f"showed nothing, and exited with status {self._exit_status()}")

    def _failure_lines(self, width: int, height: int) -> list[str]:
        is_last_board = self._count and self._frame == self.length and not self._shown.screen
        words = self.last_output() if is_last_board else []
        lines = [part for line in words for part in wrapped(line, width)]
        return lines[-max(height // 2, 1) :] or super()._failure_lines(width, height)

    def _watch_for_text(self) -> None:
        """Arrange to suspend the program at the first frame that matches `--find`."""
        if self._text_to_find:
            matches = self._finder.matches or Matches(self._feed, Query(self._text_to_find))
            self._finder.matches = matches
            finish(matches.scan())
            if matches.numbers:
                self._hold_at = matches.numbers[0]
                self._text_to_find = ""

    def _hold(self, controls: Controls) -> None:
        self._program.set_held(True)
        self._state = _State.HELD
        self._hold_at = None
        controls.paused = True

    def _go_live(self, controls: Controls, _key: str) -> None:
        if camera := controls.grid_camera():
            camera.camera = Camera()  # which follows the cursor again
        self._program.set_held(False)
        self._state = _State.LIVE
        controls.paused = False
        controls.go_to(self.length)
