"""Turning bytes, as editors, browsers and archivers leave them, into plain text."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from termgrid.base import InputError

MAX_BYTES = 64 * 2**20
TOO_LARGE = "is over the limit of 64 MiB; give a smaller file"
GZIP_MARK = b"\x1f\x8b"
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"%PDF-": "a PDF document",
    rb"PK\x03\x04": "a zip archive or an office document",
    rb"\{\\rtf": "a rich-text document",
    rb"(?i)\s*<(!doctype html|html)": "a web page",
}
_SNIFFED = 4096
_CONTROL = "[\x00-\x08\x0e-\x1a\x1c-\x1f]"  # not tab, line ends, page breaks or escape
# `surrogateescape` reads a byte that is not UTF-8 as U+DC00 plus that byte, which is its Latin-1.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# With the marks that only vary the emoji before them: selectors, the keycap and skin tones.
_INVISIBLE = "[\ufeff\u200b\u2060\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"


def decode(content: str | bytes) -> str:
    """Return the text, with `\\n` line ends, ordinary spaces and no invisible marks."""
    if isinstance(content, bytes):
        data = _gunzip(content) if content.startswith(GZIP_MARK) else content
        content = "".join(decode_pieces(data))
    text = content.rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    if not text.isascii():
        text = re.sub(_INVISIBLE, "", text)
        text = re.sub("[\xa0\u2000-\u200a\u202f]", " ", text)
    if "\r" in text:
        # CR CR LF is what converting a Windows file to Windows once more leaves.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def decode_pieces(first: bytes, rest: Iterable[bytes] = ()) -> Iterator[str]:
    """Yield the text of each piece of a stream. All bytes from outside become text here."""
    encoding = json.detect_encoding(first)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    try:
        for number, text in enumerate(codecs.iterdecode(chain([first], rest), encoding, errors)):
            if number == 0:
                _refuse_binary(first, text[:_SNIFFED])
            yield text if text.isascii() else _STRAY_BYTE.sub(_as_latin_1, text)
    except UnicodeDecodeError:
        cause = f"is binary data or damaged {encoding.upper()} text"
        raise InputError(f"{cause}; save it as UTF-8") from None


def _as_latin_1(stray: re.Match[str]) -> str:
    return chr(ord(stray[0]) - 0xDC00)


def _gunzip(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; fetch the file again") from None
    if len(unpacked) > MAX_BYTES:
        raise InputError(f"unpacked, it {TOO_LARGE}")
    return unpacked


def _refuse_binary(data: bytes, text: str) -> None:
    kind = next((kind for mark, kind in _NOT_TEXT.items() if re.match(mark, data, re.DOTALL)), "")
    # A few control characters may be meant: they can be a Frogger vehicle.
    oddities = min(len(re.findall(_CONTROL, text)), len(_STRAY_BYTE.findall(text)))
    if kind or text.count("\0") > len(text) / 4 or oddities > len(text) / 20:
        raise InputError(f"is {kind or 'binary data'}, not plain text; give a text file in UTF-8")
