"""Turning bytes, as editors, browsers and archivers leave them, into plain text."""

import codecs
import io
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
# A NUL at the end of a line is no sign of binary data: a C string was printed with its terminator.
_NUL = re.compile("\0[^\r\n]")
_SNIFFED = 4096
_UNFINISHED_UTF_8 = re.compile(
    rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z"
)
# Zero-width characters, and emoji modifiers: variation selectors, the keycap and skin tones.
_INVISIBLE = "[\ufeff\u200b\u2060\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"


def decode(content: str | bytes) -> str:
    """Return the text, with `\\n` line ends, ordinary spaces and no invisible marks."""
    if isinstance(content, bytes):
        data = gunzip(content) if content.startswith(GZIP_MARK) else content
        _refuse_other_formats(data)
        content, _ = _text_and_encoding(data)
        _refuse_nuls(content)
    text = content.rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    if not text.isascii():
        text = re.sub(_INVISIBLE, "", text)
        text = re.sub("[\xa0\u2000-\u200a\u202f]", " ", text)
    if "\r" in text:
        # CR CR LF comes from converting a file to Windows line ends twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def decode_pieces(first: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    """Yield the text of each piece of a stream, in the encoding that its first lines have."""
    _refuse_other_formats(first)
    # A piece may end within a character. Cut it at a line end, to an even length for UTF-16.
    last_line_end = first.rfind(b"\n") + 1
    lines = first[: last_line_end - last_line_end % 2]
    text, encoding = _text_and_encoding(lines or _UNFINISHED_UTF_8.sub(b"", first))
    _refuse_nuls(text)
    for text in codecs.iterdecode(chain([first], rest), encoding, "replace"):
        yield text.removeprefix("\ufeff")


def _text_and_encoding(data: bytes) -> tuple[str, str]:
    if data.isascii():
        return data.decode(), "utf-8"
    import ftfy  # slow to import, and ASCII does without it

    try:
        return ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise InputError("is damaged UTF-16 text; save it as UTF-8") from None


def _refuse_other_formats(data: bytes) -> None:
    """Refuse data that starts with the signature of a format other than plain text."""
    for mark, kind in _NOT_TEXT.items():
        if re.match(mark, data, re.DOTALL):
            raise InputError(f"is {kind}, not plain text; give a text file in UTF-8")


def _refuse_nuls(text: str) -> None:
    if _NUL.search(text, 0, _SNIFFED):
        kinds = "binary data, UTF-32, or UTF-16 with no byte-order mark"
        raise InputError(f"is {kinds}; give a text file in UTF-8")


def gunzip(data: bytes) -> bytes:
    """Decompress gzip data, and refuse it if it is damaged or unpacks to over `MAX_BYTES`."""
    import gzip
    import zlib

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; fetch the file again") from None
    if len(unpacked) > MAX_BYTES:
        raise InputError(f"unpacked, it {TOO_LARGE}")
    return unpacked
