"""Bytes as editors, browsers and archivers leave them, to text with plain line ends."""

import codecs
import io
import re

from termgrid.errors import InputError

MAX_BYTES = 64 * 2**20
TOO_LARGE = "is over the limit of 64 MiB; give a smaller file"

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"%PDF-": "a PDF document",
    rb"PK\x03\x04": "a zip archive or an office document",
    rb"\{\\rtf": "a rich-text document",
    rb"(?i)\s*<(!doctype html|html)": "a web page",
}
# Not tab, the line ends and page breaks, or escape, which text may have.
_CONTROL_BYTES = bytes([*range(9), *range(14, 27), *range(28, 32)])
# `surrogateescape` reads a byte that is not UTF-8 as U+DC00 plus that byte.
STRAY_BYTES_AS_LATIN1 = {0xDC00 + byte: byte for byte in range(128, 256)}
# With the marks that only vary the emoji before them: selectors, the keycap and skin tones.
_INVISIBLE = "[\ufeff\u200b\u2060\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"
_SNIFFED_BYTES = 4096
_GZIP_MARK = b"\x1f\x8b"


def decode(content: str | bytes) -> str:
    """Text with `\\n` line ends, ordinary spaces and no invisible marks."""
    if isinstance(content, bytes):
        data = _gunzip(content) if content.startswith(_GZIP_MARK) else content
        content = _to_text(data)
    text = content.rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    if not text.isascii():
        text = re.sub(_INVISIBLE, "", text)
        text = re.sub("[\xa0\u2000-\u200a\u202f]", " ", text)
    if "\r" in text:
        # CR CR LF is what converting a Windows file to Windows once more leaves.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def is_read_whole(start: bytes) -> bool:
    """Whether a file that starts so is packed or in a wide encoding, and so cannot be streamed."""
    return start.startswith(_GZIP_MARK) or _wide_encoding(start[:_SNIFFED_BYTES]) is not None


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


def _to_text(data: bytes) -> str:
    head = data[:_SNIFFED_BYTES]
    if encoding := _wide_encoding(head):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(f"is damaged {encoding.upper()} text; save it as UTF-8") from None
    if kind := _binary_kind(head):
        raise InputError(f"is {kind}, not plain text; give a text file")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(errors="surrogateescape").translate(STRAY_BYTES_AS_LATIN1)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in nearly every second byte and in no other.
    for encoding, low, high in (("utf-16-le", 0, 1), ("utf-16-be", 1, 0)):
        if 0 not in head[low::2] and head[high::2].count(0) > 0.4 * len(head):
            return encoding
    return None


def _binary_kind(head: bytes) -> str | None:
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    undecodable = head.decode(errors="replace").count("\ufffd")
    # A few control characters may be meant: they can be a Frogger vehicle.
    if head.count(0) > len(head) / 4 or min(controls, undecodable) > len(head) / 20:
        return "binary data"
    return None
