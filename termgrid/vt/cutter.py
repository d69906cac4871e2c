"""Cutting a terminal's output into frames. Each is a screen that the emulator really showed.

The screen is captured:

- when the program pauses, or ends synchronized output;
- before it redraws: when it clears, or goes back and writes over what it has just written;
- before a line that has not been captured scrolls off the screen.
"""

import math
from collections.abc import Iterator
from copy import copy
from enum import Enum, IntEnum, auto
from itertools import islice
from operator import length_hint
from typing import NamedTuple

from termgrid.base import charge_work
from termgrid.base.escapes import Code, Tokenizer
from termgrid.vt.bursts import PAUSE_SECONDS, Burst
from termgrid.vt.cursor import CursorTracker, Place
from termgrid.vt.emulator import Emulator
from termgrid.vt.film import ScreenFilm
from termgrid.vt.redraws import Jumps, clear_after_home, has_one_home, is_text_next, reaches
from termgrid.vt.screen import Screen

# Idle timeouts, in seconds, that end a frame while the picture is known to be incomplete.
_REDRAW_TIMEOUT = 0.1
_SYNCHRONIZED_OUTPUT_TIMEOUT = 1.0
# DEC private modes.
_ALTERNATE_SCREENS = frozenset([47, 1047, 1049])
_SYNCHRONIZED_OUTPUT = 2026
WHOLE_SCREEN_MODES = _ALTERNATE_SCREENS | {_SYNCHRONIZED_OUTPUT}
_TOP_LEFT = (0, 0)
# Codes that cannot end a frame. Absolute cursor moves (jumps) cannot either, if pauses end frames.
_HARMLESS = frozenset(["SGR", "ECH", "DCH", "ICH", "EL", "CUF", "CHA"])
_HARMLESS_AMONG_JUMPS = _HARMLESS | {"CUP", "VPA"}


class _State(Enum):
    """What the program has output since the last frame: nothing, only control codes, or text.

    `RETURNED` means text and then a backward cursor move, which may start a redraw.
    """

    NOTHING = auto()
    ONLY_CODES = auto()  # or the terminal was resized
    TEXT = auto()
    RETURNED = auto()  # wrote text and then moved the cursor back, so a redraw may follow


class _Overlap(IntEnum):
    """Where text must land, after the cursor moves back, to count as the start of a new frame.

    Strictest first: at the start of an already written row, anywhere in such a row, or anywhere.
    """

    START_OF_WRITTEN_ROW = auto()
    WRITTEN_ROW = auto()
    ANYWHERE = auto()


class _Return(NamedTuple):
    """A backward cursor move: its origin, and where a later write would count as a redraw."""

    origin: Place
    overlap: _Overlap
    seconds: float  # when the picture was written


class ScreenCutter:
    """Runs output through an emulator, and yields its screen at the end of each frame."""

    def __init__(self, emulator: Emulator) -> None:
        self.emulator = emulator
        self._tokenizer = Tokenizer()
        self._cursor = CursorTracker(emulator, before_losing_text=self._take_within_picture)
        self._film = ScreenFilm(emulator.screen())
        self._jumps = Jumps()
        self._state = _State.NOTHING
        self._return = _Return(_TOP_LEFT, _Overlap.ANYWHERE, 0)
        self._picture_end = _TOP_LEFT  # of the previous picture, while it is being redrawn
        self._bursts = (Burst("", math.inf),) * 2  # the previous and the current burst
        self._watches_jumps = False  # whether absolute cursor moves, not only pauses, end frames
        self._tokens: list[str] = []
        self._ahead = iter(self._tokens)  # the tokens not yet written

    def cut(self, burst: Burst) -> Iterator[Screen]:
        """Write a burst to the emulator, and yield the frames that it completes."""
        charge_work(len(burst.text) / 10)
        if burst.size and burst.size != self.emulator.size:
            self._take()
            self.emulator.resize(burst.size)
            self._cursor.forget()
            self._state = _State.ONLY_CODES
        self._bursts = self._bursts[1], burst
        for tokens in self._tokenizer.batches(burst.text, is_last=burst.silence == math.inf):
            yield from self._write(tokens)
        pause = self._shortest_pause()
        if burst.silence >= pause or burst.marker is not None:
            self._take()
            if pause == _SYNCHRONIZED_OUTPUT_TIMEOUT:
                self.emulator.write(f"\x1b[?{_SYNCHRONIZED_OUTPUT}l")
        yield from self._film.drain()

    @property
    def is_drawing(self) -> bool:
        """Return whether the program is known to be partway through drawing a frame."""
        return self._state is not _State.NOTHING and self._shortest_pause() > PAUSE_SECONDS

    @property
    def _has_text(self) -> bool:
        return self._state in (_State.TEXT, _State.RETURNED)

    @property
    def _is_flooding(self) -> bool:
        """Return whether output is arriving continuously, with no pauses to split frames at."""
        previous, present = self._bursts
        return not (previous.ends_in_pause and present.ends_in_pause)

    @property
    def _is_a_pipe(self) -> bool:
        return self._bursts[1].size is None

    def _is_synchronizing(self) -> bool:
        return self._cursor.flush().has_mode(_SYNCHRONIZED_OUTPUT)

    def _shortest_pause(self) -> float:
        """Return the seconds of silence that would end a frame at this point."""
        if self._is_synchronizing():
            return _SYNCHRONIZED_OUTPUT_TIMEOUT
        if self._picture_end == _TOP_LEFT:
            return PAUSE_SECONDS
        # On a terminal, a pause within a row is someone typing. A pipe's buffer may end anywhere.
        row, column = place = self._cursor.place()
        is_between_rows = column == 0 and row < self._picture_end[0]
        if is_between_rows or (self._is_a_pipe and place < self._picture_end):
            return _REDRAW_TIMEOUT
        return PAUSE_SECONDS

    def _write(self, tokens: list[str]) -> Iterator[Screen]:
        self._watches_jumps = self._is_flooding or has_one_home(tokens)
        self._tokens = tokens
        self._ahead = iter(tokens)
        while (token := self._next_to_examine()) is not None:
            if isinstance(token, Code):
                self._write_code(token)
            else:
                self._write_text(token)
            if self._film.queue:
                yield from self._film.drain()

    def _next_to_examine(self) -> str | None:
        """Forward the tokens that cannot affect frame boundaries, and return the next that can."""
        if self._state is not _State.TEXT:
            return next(self._ahead, None)
        skips_jumps = self._jumps.are_used and not self._watches_jumps
        return self._cursor.follow(self._ahead, _HARMLESS_AMONG_JUMPS if skips_jumps else _HARMLESS)

    def _peek(self) -> str:
        left = length_hint(self._ahead)
        return self._tokens[-left] if left else ""

    def _write_text(self, text: str) -> None:
        # zsh writes one space between two carriage returns, to tidy the line before its prompt.
        if self._state is _State.RETURNED and (text != " " or self._peek() != "\r"):
            self._end_picture_if_overwritten()
        for part in self._cursor.parts_of(text):
            self._cursor.add_text(part)
            self._state = _State.TEXT

    def _write_code(self, code: Code) -> None:
        match code.name:
            case "REP":
                self._write_text(self._cursor.last_text[-1:] * (code.first or 1))
                return
            case "IGNORED":
                return
            case "CR" | "CUB":
                self._go_back_in_line()
            case "ED" | "RIS" | "DECSET" | "DECRST" if _clears(code):
                self._clear()
            case "EL" | "EL2" | "ED":
                self._before_erasing(is_whole_line=code.name == "EL2")
            case "HOME" if not self._is_just_cleared and clear_after_home(copy(self._ahead)):
                self._clear_from_home(code)
                return
            case "HOME" | "CUP" | "VPA":
                self._jump(code)
            case "CUU" | "CPL" | "RI" if not self._jumps.are_used:
                self._go_back(_Overlap.START_OF_WRITTEN_ROW)
            case "DECRC" if not self._jumps.are_used:
                self._go_back(_Overlap.WRITTEN_ROW)
        self._cursor.add_code(code)
        if self._state is _State.NOTHING:
            self._state = _State.ONLY_CODES
        if code.name == "DECRST" and _SYNCHRONIZED_OUTPUT in code.numbers:
            self._take()

    @property
    def _is_just_cleared(self) -> bool:
        return self._jumps.began_with_a_clear and not self._has_text

    def _clear(self) -> None:
        self._go_back(_Overlap.ANYWHERE)
        if self._has_text:
            self._end_picture()
        self._jumps = Jumps(began_with_a_clear=True)

    def _clear_from_home(self, home: Code) -> None:
        self._clear()
        *filler, clear = islice(self._ahead, len(clear_after_home(copy(self._ahead))))
        self._cursor.add_unseen([home, *filler, clear])
        self._note_jump(_TOP_LEFT)
        if self._state is _State.NOTHING:
            self._state = _State.ONLY_CODES

    def _before_erasing(self, is_whole_line: bool) -> None:
        if is_whole_line:
            self._go_back_in_line()
        if self._state is _State.RETURNED:
            self._end_picture_if_overwritten(is_whole_line)

    # Backward cursor moves, which end a frame only once its text is overwritten.

    def _jump(self, code: Code) -> None:
        is_home = code.name == "HOME"
        if self._state is _State.RETURNED and self._return.overlap is _Overlap.START_OF_WRITTEN_ROW:
            self._state = _State.RETURNED if is_home else _State.TEXT
        self._jumps.are_used |= not is_home
        if not (is_home or self._watches_jumps):
            return
        place = max(code.first - 1, 0), max(code.second - 1, 0)
        if not self._jumps.are_used:
            self._go_back(_Overlap.WRITTEN_ROW)
        elif self._jumps.start_again_at(place, are_all_noted=self._is_flooding or not is_home):
            self._go_back(_Overlap.ANYWHERE)
        self._note_jump(place)

    def _note_jump(self, place: Place) -> None:
        if is_text_next(copy(self._ahead)):
            self._jumps.places.append(place)

    def _go_back(self, overlap: _Overlap) -> None:
        """Note a coming backward cursor move, which may start a redraw, and where drawing ended.

        `overlap` says where later text must land to confirm the redraw.
        """
        self._note_return(overlap)
        if self._has_text:
            self._picture_end = self._return.origin
        elif self._picture_end == _TOP_LEFT:
            self._picture_end = self._cursor.place()

    def _go_back_in_line(self) -> None:
        cursor = self._cursor
        if self._state is _State.TEXT and (not self._jumps.are_used or self._may_rewrite_line()):
            self._note_return(_Overlap.START_OF_WRITTEN_ROW)
            row, column = self._return.origin
            if cursor.last_text == " " * column and self._peek() != "\n":
                cursor.written &= ~(1 << row)  # spaces have wiped it

    def _may_rewrite_line(self) -> bool:
        """Return whether the current carriage return may start overwriting the line just written.

        It may if it directly follows text, and no absolute cursor move comes next.
        """
        following = self._peek()
        is_a_jump = isinstance(following, Code) and following.name in ("CUP", "VPA")
        return self._cursor.is_after_text() and not is_a_jump

    def _note_return(self, overlap: _Overlap) -> None:
        if self._state is _State.TEXT:
            # The picture is from the previous burst, if this code is the first of the current one.
            is_first = length_hint(self._ahead) == len(self._tokens) - 1
            seconds = self._bursts[0 if is_first else 1].seconds
            self._return = _Return(self._cursor.place(), overlap, seconds)
            self._state = _State.RETURNED
        elif self._state is _State.RETURNED:
            origin, earlier, seconds = self._return
            origin = max(origin, self._cursor.place())
            self._return = _Return(origin, max(overlap, earlier), seconds)

    def _end_picture_if_overwritten(self, is_whole_line: bool = False) -> None:
        cursor = self._cursor
        origin, overlap, _ = self._return
        row = cursor.known_row()
        if overlap is _Overlap.START_OF_WRITTEN_ROW:
            is_at_start = is_whole_line or cursor.room == self.emulator.size[0]
            if not is_at_start or (self._jumps.are_used and row != origin[0]):
                return
        # Most lines start below all that is written, and looking ahead for each would be slow.
        below = cursor.written >> row
        is_over_text = below & 1 or (below and reaches(cursor.written, row, copy(self._ahead)))
        if is_over_text or overlap is _Overlap.ANYWHERE:
            self._end_picture()

    # Frames.

    def _end_picture(self) -> None:
        """Capture the screen as a frame, with the cursor where it was before it moved back."""
        if self._is_synchronizing():
            self._state = _State.TEXT
            return
        (row, column), _, seconds = self._return
        screen = self.emulator.screen()
        screen.cursor = screen.cursor and (min(column, screen.size[0] - 1), row)
        screen.seconds = seconds
        self._film.add(screen, self.emulator.is_on_alternate_screen)
        self._start_frame(self._jumps.restarted_at(self._cursor.place()))

    def _take(self) -> None:
        """Capture the current screen as a frame, unless nothing has changed."""
        if self._state is _State.NOTHING:
            return
        screen = self._cursor.flush().screen()
        screen.seconds = self._bursts[1].seconds
        cursors = screen.cursor, self._film.last.cursor
        has_moved = all(cursors) and cursors[0] != cursors[1] and not self._is_a_pipe
        if self._has_text or has_moved or self._film.changes_in(screen).any():
            self._film.add(screen, self.emulator.is_on_alternate_screen)
        self._picture_end = _TOP_LEFT
        self._start_frame(Jumps())

    def _take_within_picture(self) -> None:
        jumps = self._jumps
        self._take()
        self._jumps = jumps

    def _start_frame(self, jumps: Jumps) -> None:
        self._state = _State.NOTHING
        self._cursor.written = 0
        self._jumps = jumps


def _clears(code: Code) -> bool:
    """Return whether a code replaces the whole screen."""
    if code.name == "ED":
        return code.first == 2
    return code.name == "RIS" or not _ALTERNATE_SCREENS.isdisjoint(code.numbers)
