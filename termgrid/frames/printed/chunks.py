"""The text of a file or a pipe, a piece at a time, as it arrives."""

import os
import select
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from termgrid.files.decoding import GZIP_MARK, MAX_BYTES, decode, decode_pieces

PAUSE = ""  # stands between two pieces when the producer has gone quiet
_READ_SIZE = 1 << 20
_PAUSE_SECONDS = 0.02


def text_chunks(descriptor: int) -> Iterator[str]:
    """Yield text with plain line ends, and `PAUSE`s. The descriptor is closed at the end."""
    with os.fdopen(descriptor, "rb") as file:
        first = os.read(descriptor, _READ_SIZE)
        if first.startswith(GZIP_MARK):
            yield decode(first + file.read(MAX_BYTES + 1))
            return
        rest = iter(partial(os.read, descriptor, _READ_SIZE), b"")
        for text in _with_plain_line_ends(decode_pieces(first, rest)):
            yield from [text] if text else []
            yield from [PAUSE] if _is_quiet(descriptor) else []


def _with_plain_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """A lone carriage return stays, unless the first piece has no other line ends."""
    held, ends_lines_with_return = "", None
    for piece in pieces:
        text = held + piece
        if ends_lines_with_return is None:
            ends_lines_with_return = "\n" not in text and "\r" in text
        if ends_lines_with_return and "\n" not in text:
            text = text.replace("\r", "\n")
        text, held = (kept := text.rstrip("\r")), text[len(kept) :][-2:]
        yield text.replace("\r\r\n", "\n").replace("\r\n", "\n") if "\r" in text else text


def _is_quiet(descriptor: int) -> bool:
    with suppress(OSError):  # Windows cannot wait on a pipe
        return not select.select([descriptor], [], [], _PAUSE_SECONDS)[0]
    return False
