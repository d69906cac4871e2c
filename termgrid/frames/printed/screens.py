"""Finding the frames of a program that moves the cursor, in what an emulator shows.

A frame ends where the program finished drawing. The best evidence that it gives is used:

1. The end of synchronized output.
2. A pause, or a redraw: a clear, or going back to the top of the picture.
3. With no pause and no redraw, as in a file of patches: going back up to paint over fresh text.
"""

import re
from collections import deque
from collections.abc import Callable

import numpy as np

from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.emulator import Emulator
from termgrid.frames.printed.text_frame import Screen
from termgrid.graphics.canvas import SPACE

_BEGIN_SYNC, _END_SYNC = "\x1b[?2026h", "\x1b[?2026l"
_HOME = r"\x1b\[[01]?(?:;[01]?)?[Hf]"
_REDRAW = re.compile(
    rf"(?:{_HOME}[^\n\x1b]{{0,8}}(?=\x1b\[2J)|{_HOME}|\x1b\[2J|\x1bc|\f|\x1b\[\?(?:47|104[79])[hl]"
    r"|(?:(?<=\n)|\r\x1b\[2K|\r)(?:(?:\x1b\[2K)?\x1b\[[0-9]*[AF])+|\x1b8|\x1b\[u)+"
)
_GOES_ON = re.compile(r"(?:\x1b\[[0-9;:]*[mK])*+[^\x1b\b\f]")  # with text, where it left off
_BURSTS_REMEMBERED = 3


class ScreenSplitter:
    """Runs output through the emulator, and takes its screen at the end of each frame."""

    def __init__(
        self, size: tuple[int, int] | None, style: int, reply: Callable[[str], None]
    ) -> None:
        self.emulator = Emulator(size, style)
        self.emulator.reply = reply
        self.draft: Screen | None = None  # a frame, unless the program only paused within it
        self._last: Screen | None = None
        self._frames: list[Screen] = []
        self._is_synchronized = self._is_in_sync = self._is_redrawing = False
        self._redraw_counts: deque[int] = deque([1], maxlen=_BURSTS_REMEMBERED)

    def take(self, burst: Burst) -> list[Screen]:
        """Return the frames that a burst has ended."""
        text = burst.text.replace("\f", "\x1b[H\x1b[2J")
        if self.draft and text:
            if self._is_redrawing and _GOES_ON.match(text):
                self.draft, self.emulator.has_drawn = None, True
            else:
                self._end_frame()
        if burst.size and burst.size != (self.emulator.columns, self.emulator.lines):
            self.emulator.resize(*burst.size[::-1])
        self._is_synchronized |= _END_SYNC in text
        if self._is_synchronized:
            self._take_synchronized(text)
        else:
            self._take_redraws(text, burst.ends_in_pause)
        if burst.ends_in_pause and text and not self._is_in_sync:
            self.draft = self._new_screen()
        frames, self._frames = self._frames, []
        return frames

    def finish(self) -> list[Screen]:
        self._end_frame()
        return self._frames

    def whole_screen(self, is_paused: bool) -> Screen | None:
        """Return the present screen if the program has paused, and else the last frame."""
        return (
            (self.draft or self.emulator.screen())
            if is_paused and not self._is_in_sync
            else self._last
        )

    def _take_synchronized(self, text: str) -> None:
        *blocks, rest = text.split(_END_SYNC)
        for block in blocks:
            self.emulator.feed(block)
            self._end_frame()
        self.emulator.feed(rest)
        self._is_in_sync = _BEGIN_SYNC in rest or (self._is_in_sync and not blocks)

    def _take_redraws(self, text: str, ends_in_pause: bool) -> None:
        # The first character is never fed. It only tells `_REDRAW` whether a line has just ended.
        marked = (" " if self.emulator.cursor.x else "\n") + text
        redraws = list(_REDRAW.finditer(marked, 1))
        self._is_in_sync |= _BEGIN_SYNC in text
        if not (redraws or ends_in_pause):
            self._take_patches(text)
            return
        # A program that goes home twice before each pause draws its frames in two passes.
        if ends_in_pause and redraws:
            is_homing = all("H" in redraw[0] for redraw in redraws)
            self._redraw_counts.append(len(redraws) if is_homing else 1)
        passes = min(self._redraw_counts) if ends_in_pause else 1
        start, self._is_redrawing = 1, self._is_redrawing or bool(redraws)
        for redraw in redraws[::passes] if passes < len(redraws) else redraws[:1]:
            self.emulator.feed(marked[start : redraw.start()])
            self._end_frame()
            self.emulator.feed(redraw[0])
            self.emulator.has_drawn, start = False, redraw.end()
        self.emulator.feed(marked[start:])
        is_patch = bool(re.search(r"\x1b\[[0-9;]*[HfdA]", marked[start:]))
        self._is_redrawing &= not is_patch

    def _take_patches(self, text: str) -> None:
        emulator = self.emulator

        def end_if_painting_over(row: int) -> None:
            if emulator.has_drawn and (
                row in emulator.dirty or row < min(emulator.dirty, default=0)
            ):
                self._end_frame()

        emulator.on_jump_up = (lambda row: None) if self._is_redrawing else end_if_painting_over
        emulator.feed(text)
        emulator.on_jump_up = lambda row: None

    def _end_frame(self) -> None:
        if screen := self.draft or self._new_screen():
            self._frames.append(screen)
            self._last = screen
        self.draft = None

    def _new_screen(self) -> Screen | None:
        """Return the screen if text was drawn, or if a patch erased some of it."""
        has_drawn, self.emulator.has_drawn = self.emulator.has_drawn, False
        if not (has_drawn or (self.emulator.dirty and not self._is_redrawing)):
            return None
        screen = self.emulator.screen()
        if has_drawn:
            return screen
        is_same = self._last and np.array_equal(self._last.frame.chars, screen.frame.chars)
        return screen if self._last and not is_same and (screen.frame.chars > SPACE).any() else None
