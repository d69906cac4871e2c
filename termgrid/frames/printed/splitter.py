"""Output as it arrives, to the text of each frame."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.base.text import without_escapes
from termgrid.frames.printed.chunks import PAUSE
from termgrid.frames.printed.delimiters import (
    CLEAR,
    ByCodes,
    Delimiter,
    choose_delimiter,
    has_grid,
    is_in_doubt,
    top_margin,
)
from termgrid.frames.printed.escapes import colors_left_on

MAX_FRAME_TEXT = 16 * 2**20

KEEP_ALL = -1  # as a margin: every line is a row

_SAMPLE_SIZE = 2**20
_FRAMES_TO_BE_SURE = 5


class FrameText(NamedTuple):
    text: str
    margin: int  # how many empty lines every frame has above its rows
    height: int = 0  # its rows, where that is known; empty ones at the bottom then count


class Drafts(NamedTuple):
    """What the next frames seem to be so far. Whatever comes after takes their place."""

    frames: list[FrameText]


class Splitter:
    """How frames are set off is told from the first few, and then holds."""

    def __init__(self, rows: int | None = None, likely_rows: int | None = None) -> None:
        """`likely_rows` serves where blank lines leave doubt."""
        self.how = ""
        self._rows = rows
        self._likely_rows = likely_rows
        self._delimiter: Delimiter | None = None
        self._pending = self._colors = ""
        self._margin = self._last_height = 0

    def frames(self, chunks: Iterable[str]) -> Iterator[FrameText | Drafts]:
        for chunk in chunks:
            self._pending += chunk.replace("\f", CLEAR)
            if self._delimiter is None and (chunk == PAUSE or len(self._pending) > _SAMPLE_SIZE):
                self._decide(is_forced=len(self._pending) > _SAMPLE_SIZE)
            if self._delimiter:
                *parts, self._pending = self._delimiter.split(self._pending)
                yield from map(self._finished, filter(self._is_frame, parts))
            if len(self._pending) > MAX_FRAME_TEXT:
                raise InputError(f"no frame ends within {MAX_FRAME_TEXT >> 20} MiB; give --rows N")
            if chunk == PAUSE:
                yield Drafts(self._drafts())
        self._decide(is_forced=True)
        yield from map(self._finished, self._remaining())

    def _decide(self, is_forced: bool) -> None:
        if self._delimiter:
            return
        if self._likely_rows and not self._rows and is_in_doubt(self._pending, self._likely_rows):
            if not is_forced and self._pending.count("\n") < 3 * self._likely_rows:
                return
            self._rows = self._likely_rows
        delimiter = choose_delimiter(self._pending, self._rows)
        *parts, rest = delimiter.split(self._pending)
        self.how = delimiter.how
        # The first frame may have no gap above it, and the last may have only begun.
        frames = list(filter(has_grid, parts[:100]))
        typical = frames[1:] or [part for part in [*frames, rest] if has_grid(part)][-1:]
        self._margin = 0 if self._rows else min(map(top_margin, typical), default=0)
        if is_forced or len(parts) >= _FRAMES_TO_BE_SURE:
            self._delimiter = delimiter

    def _is_frame(self, part: str) -> bool:
        """Words alone, such as a greeting, are a frame only if they clear the screen."""
        if self._rows and part.count("\n") + 1 >= self._rows > 1:
            return True
        return has_grid(part) or (self.how == ByCodes.how and bool(without_escapes(part).strip()))

    def _remaining(self) -> list[str]:
        """The frames there are if nothing more comes."""
        delimiter = self._delimiter or choose_delimiter(self._pending, self._rows)
        parts = delimiter.split(self._pending.removesuffix("\x1a").removesuffix("\n") + "\n")
        frames = list(filter(self._is_frame, parts[:-1])) + list(filter(has_grid, parts[-1:]))
        if self.how == ByCodes.how:
            frames = list(filter(self._is_frame, parts))
        is_all = not self._last_height and without_escapes(self._pending).strip()
        return frames or ([self._pending] if is_all else [])

    def _drafts(self) -> list[FrameText]:
        """A frame that is shorter than the one before is taken to be half written."""
        parts = self._remaining()
        heights = [self._last_height, *map(_height, parts)]
        if parts and heights[-1] < heights[-2]:
            parts.pop()
        return [FrameText(self._colors + part, self._margin, self._rows or 0) for part in parts]

    def _finished(self, part: str) -> FrameText:
        text, self._last_height = self._colors + part, _height(part)
        self._colors = colors_left_on(text) if "\x1b" in text else ""
        return FrameText(text, self._margin, self._rows or 0)


def _height(part: str) -> int:
    return part.count("\n") + 1 - part[:4].count("\n") - part[4:][-4:].count("\n")
