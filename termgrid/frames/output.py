"""Splitting program output into frames: `vt/` for terminal output, `printed/` for plain text."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from termgrid.base import Box, InputError
from termgrid.base.escapes import codes_in
from termgrid.frames.frame import Drafts, Frame, FrameLayer, Marker
from termgrid.frames.printed.clears import moves_between_lines
from termgrid.frames.printed.page import Page
from termgrid.frames.printed.splitter import Splitter
from termgrid.graphics.viewport import Size
from termgrid.vt.bursts import Burst
from termgrid.vt.cutter import ScreenCutter
from termgrid.vt.emulator import Emulator
from termgrid.vt.screen import Screen

MAX_PAUSE_SECONDS = 2.0  # seconds
_BETWEEN_FRAMES_OF_A_BURST = 1 / 60
_MAX_LIVE_SCREEN_AGE = 0.1  # seconds for which a live program may draw without a frame
_BURSTS_SAMPLED = 20
_MIN_BOARDS = 3  # in one burst, to suggest --split


class _Pace:
    """Converts recorded timestamps to playback timestamps.

    Long pauses are shortened, and frames that arrived at the same instant are spaced apart.
    """

    def __init__(self) -> None:
        self.longest_pause = MAX_PAUSE_SECONDS
        self._recorded: float | None = None  # the newest frame's recorded timestamp
        self._played = 0.0  # the same time, with long pauses shortened
        self._newest = 0.0  # when the newest frame plays, after a burst's frames are spread out

    def time_of(self, recorded: float) -> float:
        if recorded == self._recorded:
            self._newest += _BETWEEN_FRAMES_OF_A_BURST
        else:
            self._played += min(recorded - (self._recorded or 0), self.longest_pause)
            self._newest = max(self._played, self._newest)
        self._recorded = recorded
        return self._newest


class Output:
    """Cuts a program's output into frames: terminal screens, or boards found in its text.

    With `splits` or `rows`, even the output of a terminal is cut into boards.
    """

    def __init__(
        self, splits: bool = False, rows: int | None = None, emulator: Emulator | None = None
    ) -> None:
        """Pass a running program's `emulator` to have `live_screen` kept up to date."""
        self.live_screen: Screen | None = None
        self.screen_size: Size | None = None  # the largest so far, if the frames are screens
        self._splits = splits or rows is not None
        self._emulator = emulator
        self._splitter = Splitter(rows)
        self._pace = _Pace()
        self._bursts_to_sample = _BURSTS_SAMPLED
        self._hint = ""

    def warning(self) -> str:
        """Return a warning if the output may have been cut wrongly, or else an empty string."""
        return self._hint or self._splitter.warning

    def frames(self, bursts: Iterable[Burst]) -> Iterator[Frame | Drafts | Marker]:
        bursts = iter(bursts)
        first = next(bursts, Burst(""))
        bursts = chain([first], bursts)
        self._pace.longest_pause = first.settings.idle_limit or MAX_PAUSE_SECONDS
        if not first.size:
            yield from self._boards(bursts, is_timed=False)
        elif not self._splits:
            yield from self._screens(bursts, self._emulator or Emulator(first.size))
        elif self._emulator:
            yield from self._boards(self._also_emulated(bursts, self._emulator), is_timed=True)
        else:
            yield from self._boards(bursts, is_timed=True)

    def _screens(
        self, bursts: Iterator[Burst], emulator: Emulator
    ) -> Iterator[Frame | Drafts | Marker]:
        """Yield a frame for each screen that a terminal showed."""
        cutter = ScreenCutter(emulator)
        for burst in bursts:
            self._look_for_boards(burst.text)
            screens = self._watched(cutter, burst) if self._emulator else cutter.cut(burst)
            for screen in screens:
                whole = Box(0, 0, *screen.size)
                largest = Box(0, 0, *self.screen_size or (0, 0))
                self.screen_size = whole.union(largest).size
                seconds = self._pace.time_of(screen.seconds)
                theme = burst.settings.theme
                shown = theme.applied_to(screen) if theme else screen
                yield Frame((FrameLayer(shown),), extent=whole, seconds=seconds)
            if burst.marker is not None:
                yield Marker(burst.marker)
            if self._emulator and burst.text:
                yield Drafts(())  # which wakes the player, to show the live screen

    def _watched(self, cutter: ScreenCutter, burst: Burst) -> Iterator[Screen]:
        """Emulate one chunk of terminal output, and yield each screen that it completes as a frame.

        Also set `live_screen` to the newest frame, or to the emulator's present screen if that
        frame is stale.
        """
        has_frame = False
        for screen in cutter.cut(burst):
            has_frame = True
            self.live_screen = screen
            yield screen
        shown_at = self.live_screen.seconds if self.live_screen else -math.inf
        is_stale = burst.seconds > shown_at + _MAX_LIVE_SCREEN_AGE
        is_at_rest = burst.ends_in_pause and not cutter.is_drawing
        if burst.text and not has_frame and (is_at_rest or is_stale):
            self.live_screen = cutter.emulator.screen()
            self.live_screen.focus = cutter.emulator.cursor()[:2]
            self.live_screen.seconds = burst.seconds

    def _also_emulated(self, bursts: Iterator[Burst], emulator: Emulator) -> Iterator[Burst]:
        """Yield the bursts unchanged, while also running them through the emulator.

        The emulator replies to the program's terminal queries, and keeps `live_screen` up to date.
        """
        cutter = ScreenCutter(emulator)
        for burst in bursts:
            for _ in self._watched(cutter, burst):
                pass
            yield burst

    def _boards(self, bursts: Iterator[Burst], is_timed: bool) -> Iterator[Frame | Drafts | Marker]:
        """Split the output as plain text, and yield its frames, provisional frames and markers."""
        times: list[float] = []  # for each draft, the time of the burst that began it
        seconds = 0.0

        def frames(ended: list[Page], drafts: list[Page]) -> Iterator[Frame | Drafts]:
            pages = ended + drafts
            times.extend(self._pace.time_of(seconds) for _ in pages[len(times) :])
            made = [
                Frame((FrameLayer(content),), caption, seconds=time if is_timed else None)
                for (content, caption), time in zip(pages, times, strict=False)
            ]
            del times[: len(ended)]
            yield from made[: len(ended)]
            yield Drafts(made[len(ended) :])

        try:
            for burst in bursts:
                seconds = burst.seconds
                yield from frames(*self._splitter.take(burst))
                if burst.marker is not None:
                    yield Marker(burst.marker)
        except InputError:
            yield from frames(self._splitter.finish(), [])
            raise
        yield from frames(self._splitter.finish(), [])

    def _look_for_boards(self, text: str) -> None:
        """Set a hint to use `--split`, if `text` seems to hold several frames of one height."""
        if not self._bursts_to_sample or text.count("\n") < 2 * _MIN_BOARDS:
            return
        self._bursts_to_sample -= 1
        if any(map(moves_between_lines, codes_in(text))):
            return
        pages = list(Splitter().pages([Burst(text)]))
        heights = Counter(page.height for page in pages)
        height, count = max(heights.items(), key=lambda item: item[1], default=(0, 0))
        if height > 1 and count >= max(_MIN_BOARDS, len(pages) - 2):
            self._hint = "it prints boards with no pause between them; --split makes each a frame"
            self._bursts_to_sample = 0
