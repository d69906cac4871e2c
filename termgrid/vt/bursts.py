"""Grouping a program's output into bursts: runs of writes separated by idle time."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.graphics.viewport import Size
from termgrid.vt.theme import Theme

PAUSE_SECONDS = 0.008  # half the time between frames at 60 a second
MAX_BURST_SECONDS = 0.04  # seconds; output with no pauses is split at this interval
MAX_BURST_WEIGHT = 1 << 16  # characters; limits latency when a program floods its output
_WEIGHT_OF_A_LINE = 64  # in characters; short lines make many frames


class CastSettings(NamedTuple):
    """The playback settings from an asciicast's header."""

    theme: Theme | None = None
    idle_limit: float | None = None  # the longest pause, in seconds


class Burst(NamedTuple):
    """Output that arrived together. It has a time and a size only if it is from a terminal."""

    text: str
    silence: float = 0  # idle seconds observed after the text so far
    seconds: float = 0  # arrival time
    size: Size | None = None
    marker: str | None = None  # the label of a recording's marker that comes after the text
    settings: CastSettings = CastSettings()

    @property
    def ends_in_pause(self) -> bool:
        return self.silence >= PAUSE_SECONDS

    @property
    def weight(self) -> int:
        """Return the estimated cost of processing the burst, in characters."""
        return 1 + len(self.text) + _WEIGHT_OF_A_LINE * self.text.count("\n")


def joined(pieces: Iterable[Burst]) -> Iterator[Burst]:
    """Merge individual terminal writes into bursts. A piece with no text is only a clock tick.

    While the program is idle, empty bursts report the idle time. The last burst has an infinite
    silence, and is yielded even if the pieces end in an error.
    """
    texts: list[str] = []
    length = 0
    began = 0.0
    last = Burst("")  # the last piece that had text or a new size
    try:
        for piece in pieces:
            silence = piece.seconds - last.seconds
            is_full = piece.seconds - began >= MAX_BURST_SECONDS or length >= MAX_BURST_WEIGHT
            is_other = piece.size != last.size or piece.marker is not None
            if last.size and (silence >= PAUSE_SECONDS or is_other or (piece.text and is_full)):
                yield Burst(
                    "".join(texts), silence, last.seconds, last.size, piece.marker, last.settings
                )
                texts = []
                length = 0
            elif piece.marker is not None:
                yield piece
            if piece.text or piece.size != last.size:
                if not texts:
                    began = piece.seconds
                texts.append(piece.text)
                length += piece.weight
                last = piece
    except InputError:
        yield last._replace(text="".join(texts), silence=math.inf, marker=None)
        raise
    yield last._replace(text="".join(texts), silence=math.inf, marker=None)
