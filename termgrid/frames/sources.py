"""Reading a file or a pipe, and detecting its format: plain text, asciicast or ttyrec."""

import os
import select
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from termgrid.files.decoding import GZIP_MARK, MAX_BYTES, decode_pieces, gunzip
from termgrid.graphics.viewport import Size
from termgrid.vt.bursts import MAX_BURST_SECONDS, PAUSE_SECONDS, Burst, joined
from termgrid.vt.recordings import cast_pieces, is_cast, is_ttyrec, ttyrec_pieces

_READ_SIZE = 1 << 18


def file_bursts(descriptor: int, notes: list[str], size: Size | None = None) -> Iterator[Burst]:
    """Yield the output that a file or a pipe holds. The descriptor is closed at the end.

    `size` is the terminal size, for a recording that does not specify one.
    """
    with os.fdopen(descriptor, "rb") as file:
        silence = 0.0

        def read() -> bytes:
            nonlocal silence
            data, silence = _read_until_a_pause(descriptor)
            return data

        first = read()
        if first.startswith(GZIP_MARK):
            first = gunzip(first + file.read(MAX_BYTES + 1))
        rest = iter(read, b"")
        if is_ttyrec(first):
            yield from joined(ttyrec_pieces(first, rest, size, notes))
            return
        texts = _with_line_feeds(decode_pieces(first, rest))
        start = next(texts, "")
        while start.startswith("{") and "\n" not in start and (more := next(texts, "")):
            start += more  # a recording's first line may come in parts
            if len(start) > _READ_SIZE:
                break
        if is_cast(start):
            yield from joined(cast_pieces(chain([start], texts), notes))
            return
        for text in chain([start], texts):
            yield Burst(text.removesuffix("\x1a"), silence)  # DOS ends a file with Ctrl-Z


def _read_until_a_pause(descriptor: int) -> tuple[bytes, float]:
    """Return the next bytes (empty at EOF), and the idle time in seconds that followed them."""
    data = bytearray(piece := os.read(descriptor, _READ_SIZE))
    deadline = time.monotonic() + MAX_BURST_SECONDS
    while piece and len(data) < _READ_SIZE and time.monotonic() < deadline:
        with suppress(OSError):  # Windows cannot wait on a pipe
            if not select.select([descriptor], [], [], PAUSE_SECONDS)[0]:
                return bytes(data), PAUSE_SECONDS
        data += (piece := os.read(descriptor, _READ_SIZE))
    return bytes(data), 0


def _with_line_feeds(pieces: Iterable[str]) -> Iterator[str]:
    """Turn carriage returns into line feeds, if they are the first piece's only line ends."""
    has_only_returns = None
    for text in pieces:
        if has_only_returns is None:
            has_only_returns = "\n" not in text and "\r" in text and "\x1b" not in text
        yield text.replace("\r", "\n") if has_only_returns and "\n" not in text else text
