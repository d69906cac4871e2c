"""Finding the frames of a program that moves the cursor, in what an emulator shows.

A frame ends where the program finished drawing. The best evidence that it gives is used:

1. The end of synchronized output.
2. A pause, or a redraw: a clear, or going back to the top of the picture.
3. Going back up to paint over fresh text. This serves where there are no pauses, as in a file of
   patches, and for a curses program whose usual pause went missing on a busy machine.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.cursor_codes import CONTINUATION, REDRAW, ROW_MOVE
from termgrid.frames.printed.emulator import Emulator
from termgrid.frames.printed.text_frame import Screen
from termgrid.graphics.canvas import SPACE

_BEGIN_SYNC, _END_SYNC = "\x1b[?2026h", "\x1b[?2026l"
_LONGEST_HESITATION = 0.25  # seconds, within one redraw
_CURSES_STARTS = "\x1b[4l\x1b[?7h"  # and it draws each refresh from top to bottom
_REDRAWS_REMEMBERED, _PATCHES_REMEMBERED = 3, 40  # bursts of each kind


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
        self._seconds = 0.0  # of the last burst
        self._uses_sync = self._is_mid_sync = self._is_redrawing = self._is_curses = False
        self._redraw_counts: deque[int] = deque([1], maxlen=_REDRAWS_REMEMBERED)
        self._were_one_pass = deque([True, True], maxlen=_PATCHES_REMEMBERED)

    def take(self, burst: Burst) -> list[Screen]:
        """Return the frames that a burst has ended."""
        text = burst.text.replace("\f", "\x1b[H\x1b[2J")
        if self.draft and text:
            self._is_redrawing &= burst.seconds - self._seconds < _LONGEST_HESITATION
            if self._is_redrawing and CONTINUATION.match(text):
                self.draft, self.emulator.has_drawn = None, True
            else:
                self._end_frame()
        self._seconds = burst.seconds
        if burst.size and burst.size != (self.emulator.columns, self.emulator.lines):
            self.emulator.resize(*burst.size[::-1])
        self._is_curses |= _CURSES_STARTS in text
        self._uses_sync |= _END_SYNC in text
        if self._uses_sync:
            self._take_synchronized(text)
        else:
            self._take_redraws(text, burst.ends_in_pause)
        if burst.ends_in_pause and text and not self._is_mid_sync:
            self.draft = self._new_screen()
        frames, self._frames = self._frames, []
        return frames

    def finish(self) -> list[Screen]:
        self._end_frame()
        return self._frames

    def whole_screen(self, is_paused: bool) -> Screen | None:
        """Return the present screen if the program has paused, and else the last frame."""
        if is_paused and not self._is_mid_sync:
            return self.draft or self.emulator.screen()
        return self._last

    @property
    def _refreshes_once_a_frame(self) -> bool:
        return self._is_curses and 2 * sum(self._were_one_pass) >= len(self._were_one_pass)

    def _take_synchronized(self, text: str) -> None:
        *blocks, rest = text.split(_END_SYNC)
        for block in blocks:
            self.emulator.feed(block)
            self._end_frame()
        self.emulator.feed(rest)
        self._is_mid_sync = _BEGIN_SYNC in rest or (self._is_mid_sync and not blocks)

    def _take_redraws(self, text: str, ends_in_pause: bool) -> None:
        # The first character is never fed. It only tells `REDRAW` whether a line has just ended.
        marked = (" " if self.emulator.cursor.x else "\n") + text
        redraws = list(REDRAW.finditer(marked, 1))
        self._is_mid_sync |= _BEGIN_SYNC in text
        # To curses, going home is a move like any other.
        is_patch = self._refreshes_once_a_frame and not self._is_redrawing and ROW_MOVE.search(text)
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
        self._is_redrawing = not ROW_MOVE.search(marked, start)

    def _take_patches(self, text: str, ends_in_pause: bool) -> None:
        emulator, has_gone_back = self.emulator, False
        self._is_redrawing &= not (ends_in_pause and ROW_MOVE.search(text))
        is_evidence = self._refreshes_once_a_frame or not ends_in_pause
        may_split = is_evidence and not (self._is_redrawing or self._is_mid_sync)

        def on_jump_up(row: int) -> None:
            nonlocal has_gone_back
            fresh = emulator.dirty
            if emulator.has_drawn and (row in fresh or row < min(fresh, default=0)):
                if may_split:
                    self._end_frame()
                has_gone_back, emulator.has_drawn = True, False

        emulator.on_jump_up = on_jump_up
        emulator.feed(text)
        emulator.on_jump_up = lambda row: None
        if ends_in_pause:
            self._were_one_pass.append(not (has_gone_back and emulator.has_drawn))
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
