"""A running program's output as frames, as its present screen, and as its last words."""

import re
from collections.abc import Iterator

from termgrid.base.text import without_controls, without_escapes
from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.emulator import Emulator
from termgrid.frames.printed.pace import paced_frames
from termgrid.frames.printed.splitter import Splitter
from termgrid.frames.printed.text_frame import Screen
from termgrid.frames.run.program import Program

_MOST_LAST_WORDS, _LONGEST_LINE = 30, 500  # lines, and characters
_CURSOR_MOVE = re.compile(r"\x1b\[[0-9;]*[HfdAF]|\x1b\[\?1049l")


class Output:
    """Splits the program's output. If it `is_watched`, `screen` is what its terminal shows."""

    def __init__(self, program: Program, rows: int | None, is_watched: bool) -> None:
        self.program = program
        self.screen: Screen | None = None
        self.splitter = Splitter(rows)
        self.splitter.reply = lambda text: program.send(text.encode())
        if is_watched:
            self.splitter.on_burst = self._note_screen

    def frames(self) -> Iterator[object]:
        return paced_frames(self.splitter, self.program.bursts())

    def as_typed(self, keys: bytes) -> bytes:
        screens = self.splitter.screens
        return (screens.emulator if screens else Emulator((1, 1))).as_typed(keys)

    def last_words(self) -> list[str]:
        """Return the lines after the last picture: a cursor move, or three rows of one length."""
        text = without_escapes(_CURSOR_MOVE.split(self.splitter.tail)[-1])
        lines = [without_controls(line.rstrip("\r")) for line in text.split("\n")]
        lengths = list(map(len, lines))
        ends = [n for n in range(2, len(lines)) if lengths[n - 2 : n] == [lengths[n] or -1] * 2]
        words = [
            line[-_LONGEST_LINE:] for line in lines[max(ends, default=-1) + 1 :] if line.strip()
        ]
        return words[-_MOST_LAST_WORDS:]

    def _note_screen(self, burst: Burst) -> None:
        """Take the terminal's screen, unless the program may be halfway through drawing it."""
        screens = self.splitter.screens
        if screens:
            self.screen = screens.whole_screen(burst.ends_in_pause) or self.screen
        elif burst.size:
            emulator = Emulator(burst.size)
            emulator.feed(self.splitter.visible_text(burst.size[1], burst.ends_in_pause))
            self.screen = emulator.screen()
