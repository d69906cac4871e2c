"""The text of a file or a pipe, a piece at a time, as it arrives."""

import codecs
import os
import select
from collections.abc import Iterator
from contextlib import suppress

from termgrid.files.decoding import MAX_BYTES, STRAY_BYTES_AS_LATIN1, decode, is_read_whole

PAUSE = ""  # stands between two pieces when the producer has gone quiet

_READ_SIZE = 1 << 20
_PAUSE_SECONDS = 0.02
_SNIFFED_BYTES = 4096


def text_chunks(descriptor: int) -> Iterator[str]:
    """With plain line ends. The descriptor is closed at the end."""
    try:
        first = os.read(descriptor, _READ_SIZE)
        if is_read_whole(first):
            with os.fdopen(descriptor, "rb", closefd=False) as file:
                yield decode(first + file.read(MAX_BYTES + 1))
        else:
            decode(first[:_SNIFFED_BYTES])  # refuses a picture or the like
            yield from _decoded(first, descriptor)
    finally:
        os.close(descriptor)


def _decoded(data: bytes, descriptor: int) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    # Elsewhere, a lone carriage return goes back to the start of its line.
    ends_lines_with_return = b"\n" not in data and b"\r" in data
    held = ""
    while data:
        text = held + decoder.decode(data)
        if ends_lines_with_return and "\n" not in text:
            text = text.replace("\r", "\n")
        text, held = (kept := text.rstrip("\r")), text[len(kept) :][-2:]
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
        if text:
            yield text if text.isascii() else _without_stray_bytes(text)
        if _is_quiet(descriptor):
            yield PAUSE
        data = os.read(descriptor, _READ_SIZE)


def _without_stray_bytes(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.translate(STRAY_BYTES_AS_LATIN1)
    return text


def _is_quiet(descriptor: int) -> bool:
    with suppress(OSError):  # Windows cannot wait on a pipe
        return not select.select([descriptor], [], [], _PAUSE_SECONDS)[0]
    return False
