"""Output as it arrives: in bursts, between which the program may pause."""

import os
import select
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from termgrid.files.decoding import GZIP_MARK, MAX_BYTES, decode, decode_pieces

PAUSE_SECONDS = 0.008  # half the time between frames at 60 a second
LONGEST_BURST = 0.04  # seconds; a program that never pauses is looked at this often
_READ_SIZE = 1 << 18
_MOST_PIECES = 256


class Burst(NamedTuple):
    """Text that came together. Only a terminal's has a time, and a size in columns and rows."""

    text: str
    ends_in_pause: bool = False
    seconds: float = 0
    size: tuple[int, int] | None = None


def joined(pieces: Iterable[Burst]) -> Iterator[Burst]:
    """Join timed pieces of a terminal's output into bursts. An empty piece only tells the time."""
    held: list[Burst] = []

    def burst(ends_in_pause: bool) -> Burst:
        text = "".join(each.text for each in held)
        return held[-1]._replace(text=text, ends_in_pause=ends_in_pause)

    for piece in pieces:
        if held:
            is_pause = piece.seconds - held[-1].seconds >= PAUSE_SECONDS
            is_long = piece.seconds - held[0].seconds >= LONGEST_BURST or len(held) >= _MOST_PIECES
            if is_pause or (piece.text and (is_long or piece.size != held[0].size)):
                yield burst(is_pause)
                held = []
        if piece.text:
            held.append(piece)
    if held:
        yield burst(ends_in_pause=True)


def _read_burst(descriptor: int) -> tuple[bytes, bool]:
    """Return the next bytes, which are empty at the end, and whether a pause followed them."""
    data = bytearray(piece := os.read(descriptor, _READ_SIZE))
    deadline = time.monotonic() + LONGEST_BURST
    while piece and len(data) < _READ_SIZE and time.monotonic() < deadline:
        with suppress(OSError):  # Windows cannot wait on a pipe
            if not select.select([descriptor], [], [], PAUSE_SECONDS)[0]:
                return bytes(data), True
        data += (piece := os.read(descriptor, _READ_SIZE))
    return bytes(data), False


def file_bursts(descriptor: int) -> Iterator[Burst]:
    """Yield the text of a file or a pipe. The descriptor is closed at the end."""
    with os.fdopen(descriptor, "rb") as file:
        ends_in_pause = False

        def read() -> bytes:
            nonlocal ends_in_pause
            data, ends_in_pause = _read_burst(descriptor)
            return data

        first = read()
        if first.startswith(GZIP_MARK):
            yield Burst(decode(first + file.read(MAX_BYTES + 1)))
            return
        for text in _with_line_feeds(decode_pieces(first, iter(read, b""))):
            yield Burst(text.removesuffix("\x1a"), ends_in_pause)  # DOS ends a file with Ctrl-Z


def _with_line_feeds(pieces: Iterable[str]) -> Iterator[str]:
    """Take a carriage return as a line end, if the first piece has those and no others."""
    has_only_returns = None
    for text in pieces:
        if has_only_returns is None:
            has_only_returns = "\n" not in text and "\r" in text and "\x1b" not in text
        yield text.replace("\r", "\n") if has_only_returns and "\n" not in text else text
