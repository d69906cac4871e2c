"""Finding the frames of a program that moves the cursor, in what an emulator shows.

A frame ends where the program finished drawing. The best evidence that it gives is used:

1. The end of synchronized output.
2. A pause, or a redraw: a clear, or going back to the top of the picture.
3. Going back up to paint over fresh text. This serves where there are no pauses, as in a file of
   patches, and for a program that draws from top to bottom but has missed a pause to catch up.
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
_PLACING = re.compile(r"\x1b\[[0-9;]*[HfdA]")
_CURSES_STARTS = "\x1b[4l\x1b[?7h"  # and it draws each refresh from top to bottom
_BURSTS_REMEMBERED = 3
_FEWEST_PATCHES, _PATCHES_REMEMBERED = 4, 20  # to go by, in judging the order of drawing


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
        self._top_down: deque[bool] = deque(maxlen=_PATCHES_REMEMBERED)  # for each that paused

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
        if _CURSES_STARTS in text:
            self._top_down.extend([True] * _FEWEST_PATCHES)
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

    @property
    def _is_top_down(self) -> bool:
        return self._top_down.count(True) >= 0.8 * max(len(self._top_down), _FEWEST_PATCHES)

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
        # To curses, going home is a move like any other.
        is_patch = self._is_top_down and not self._is_redrawing and _PLACING.search(text)
        if not redraws or (is_patch and all(redraw[0] == "\x1b[H" for redraw in redraws)):
            self._take_patches(text, ends_in_pause)
            return
        # A program that goes home twice before each pause draws its frames in two passes.
        if ends_in_pause:
            is_homing = all("H" in redraw[0] for redraw in redraws)
            self._redraw_counts.append(len(redraws) if is_homing else 1)
        passes = min(self._redraw_counts) if ends_in_pause else 1
        start, self._is_redrawing = 1, True
        for redraw in redraws[::passes] if passes < len(redraws) else redraws[:1]:
            self.emulator.feed(marked[start : redraw.start()])
            self._end_frame()
            self.emulator.feed(redraw[0])
            self.emulator.has_drawn, start = False, redraw.end()
        self.emulator.feed(marked[start:])
        self._is_redrawing = not _PLACING.search(marked, start)

    def _take_patches(self, text: str, ends_in_pause: bool) -> None:
        emulator, has_gone_back = self.emulator, False
        self._is_redrawing &= not (ends_in_pause and _PLACING.search(text))
        is_evidence = self._is_top_down or not ends_in_pause
        may_split = is_evidence and not (self._is_redrawing or self._is_in_sync)

        def on_jump_up(row: int) -> None:
            nonlocal has_gone_back
            if emulator.has_drawn and (
                row in emulator.dirty or row < min(emulator.dirty, default=0)
            ):
                if may_split:
                    self._end_frame()
                has_gone_back, emulator.has_drawn = True, False

        emulator.on_jump_up = on_jump_up
        emulator.feed(text)
        emulator.on_jump_up = lambda row: None
        if ends_in_pause:
            self._top_down.append(not (has_gone_back and emulator.has_drawn))
        emulator.has_drawn |= has_gone_back and not may_split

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
