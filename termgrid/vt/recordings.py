"""Reading a recorded terminal: asciicast of version 1, 2 or 3, or ttyrec."""

import codecs
import json
import math
import re
import struct
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from termgrid.base import InputError
from termgrid.base.escapes import codes_in
from termgrid.base.option_types import MAX_TERMINAL_SIDE
from termgrid.files.decoding import MAX_BYTES, TOO_LARGE
from termgrid.graphics.viewport import Size
from termgrid.vt.bursts import Burst, CastSettings
from termgrid.vt.theme import Theme

DEFAULT_SIZE = (80, 24)
_MAX_PAUSE = 3600  # seconds; longer pauses are clamped
_MIN_IDLE_LIMIT = 0.1  # so that a pause stays a pause
_SNIFF_LENGTH = 20_000
_SIGNS_OF_A_CAST = re.compile(
    r'"version"\s*:\s*[0-9](?s:.*)"(?:width|term)"\s*:|"width"\s*:(?s:.*)"version"\s*:\s*[0-9]'
    r'|"stdout"\s*:\s*\[|(?m:^)\s*\[\s*[0-9.e+-]+\s*,\s*"[oirm]"\s*,\s*"|\A\s*\{"version":\s*[123]\}'
)
_FENCE = re.compile(r"\s*(?:```|\[/code\])")
_JSON = json.JSONDecoder(strict=False, parse_int=float)

_RECORD = struct.Struct("<III")  # seconds, microseconds, and the length of the bytes that follow
_MAX_RECORD_LENGTH = 1 << 20
_BEYOND_ANY_EDGE = 500  # programs move this far only to probe the terminal's size


class _Header(NamedTuple):
    """The fields of an asciicast's header that matter for playing it."""

    version: float
    size: Size
    settings: CastSettings


def is_cast(start: str) -> bool:
    """Return whether `start` is the beginning of an asciicast, even a wrapped or damaged one."""
    return bool(_SIGNS_OF_A_CAST.search(start, 0, _SNIFF_LENGTH))


def cast_pieces(texts: Iterable[str], notes: list[str]) -> Iterator[Burst]:
    """Yield each piece of an asciicast's output, with its time and the terminal's size."""
    lines = _numbered_lines(texts)
    fields = _first_object(lines, notes)
    version, size, settings = _header_of(fields)
    longest_pause = settings.idle_limit or _MAX_PAUSE
    events = _events_of_version_1(fields) if version == 1 else _events(lines, notes)
    seconds = 0.0
    previous = 0.0
    yield Burst("", size=size, settings=settings)
    for time, code, text in events:
        delay = time - previous if version == 2 else time  # only version 2 has absolute times
        seconds += min(max(delay, 0), longest_pause)
        previous = time
        if code == "r":
            columns, _, rows = text.partition("x")
            size = _checked_size(columns, rows)
        output = text if code == "o" else ""
        marker = text if code == "m" else None
        yield Burst(output, 0, seconds, size, marker, settings)


def _numbered_lines(texts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield lines with their line ends, except for blank ones and comments."""
    number = 1
    unfinished = ""
    for text in texts:
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > MAX_BYTES:
            raise InputError(f"a line {TOO_LARGE}")
        for place, line in enumerate(lines, number):
            if line.strip() and not line.startswith("#"):
                yield place, line + "\n"
        number += len(lines)
    if unfinished.strip() and not unfinished.startswith("#"):
        yield number, unfinished


def _first_object(lines: Iterator[tuple[int, str]], notes: list[str]) -> dict[str, Any]:
    """Parse and return an asciicast's first JSON object, noting any lines skipped before it.

    That is the one-line header, or in version 1 the whole recording.
    """
    for number, line in lines:
        if line.lstrip().startswith("{"):
            break
        if _event(line):
            raise InputError("is an asciicast with no header; its first line has been lost")
        notes.append(f"skipped line {number}, before the asciicast")
    else:
        raise InputError("looks like part of an asciicast; give the whole file")
    if (fields := _parsed(line)) is None:
        parts = [line]
        length = 0
        for _, line in lines:
            parts.append(line)
            length += len(line)
            if length > MAX_BYTES:
                raise InputError(TOO_LARGE)
        fields = _parsed("".join(parts))
        if not isinstance(fields, dict) or fields.get("version") != 1:
            raise InputError(f"is an asciicast whose JSON from line {number} on is damaged")
    return dict(fields)


def _header_of(fields: dict[str, Any]) -> _Header:
    if fields.get("version") not in (1, 2, 3):
        raise InputError("is not an asciicast of version 1, 2 or 3")
    term = fields.get("term")
    if isinstance(term, dict):
        size = _checked_size(term.get("cols"), term.get("rows"))
    else:
        size = _checked_size(fields.get("width"), fields.get("height"))
    limit = fields.get("idle_time_limit")
    idle_limit = max(limit, _MIN_IDLE_LIMIT) if limit and _is_time(limit) else None
    theme = _theme_of((term if isinstance(term, dict) else fields).get("theme"))
    return _Header(fields["version"], size, CastSettings(theme, idle_limit))


def _theme_of(value: object) -> Theme | None:
    """Read a theme such as {"fg": "#d0d0d0", "bg": "#212121", "palette": "#151515:#ac4142:..."}."""
    match value:
        case {"fg": str(text), "bg": str(background), "palette": str(palette)}:
            names = [text, background, *palette.split(":")[:16]]
            if all(re.fullmatch("#[0-9a-fA-F]{6}", name) for name in names):
                colors = [bytes.fromhex(name[1:]) for name in names]
                return Theme(colors[0], colors[1], (colors[2:] * 2)[:16])  # repeat 8 as bright
    return None


def _events_of_version_1(fields: dict[str, Any]) -> Iterator[tuple[float, str, str]]:
    entries = fields.get("stdout")
    for number, entry in enumerate(entries if isinstance(entries, list) else [None], start=1):
        match entry:
            case [delay, str(text)] if _is_time(delay):
                yield delay, "o", text
            case _:
                raise InputError(f"entry {number} of its stdout is not [delay, text]")


def _events(lines: Iterator[tuple[int, str]], notes: list[str]) -> Iterator[tuple[float, str, str]]:
    """Yield the time, code and text of each event line, up to any closing code fence."""
    for number, line in lines:
        if event := _event(line):
            yield event
        elif _FENCE.match(line):
            return
        elif line.endswith("\n"):
            raise InputError(f"line {number} is not an asciicast event: [time, code, text]")
        else:
            notes.append(f"left out line {number}, which is cut short")


def _event(line: str) -> tuple[float, str, str] | None:
    match _parsed(line):
        case [time, "o" | "r" as code, text]:
            return (time, code, text) if _is_time(time) and isinstance(text, str) else None
        case [time, str(code), text] if _is_time(time):
            return time, code, text if isinstance(text, str) else ""
    return None


def _parsed(text: str) -> Any:
    """Return the JSON value that the text starts with, or None."""
    try:
        return _JSON.raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        return None


def _is_time(value: object) -> bool:
    return isinstance(value, float) and math.isfinite(value)


def _checked_size(*sides: Any) -> Size:
    try:
        columns, rows = (int(float(side)) for side in sides)
    except (TypeError, ValueError, OverflowError):
        raise InputError("the asciicast does not give its terminal's size in numbers") from None
    if not 0 <= min(columns, rows) <= max(columns, rows) <= MAX_TERMINAL_SIDE:
        raise InputError(f"a terminal may have at most {MAX_TERMINAL_SIDE:,} columns and rows")
    # A recorder with no terminal writes 0.
    return columns or DEFAULT_SIZE[0], rows or DEFAULT_SIZE[1]


def is_ttyrec(start: bytes) -> bool:
    """Return whether the data starts with a ttyrec record, followed by another or by nothing."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return False
    if (length := _length_of_record(start, 0)) is None or not 0 < length <= len(start):
        return False
    second = _RECORD.size + length
    return len(start) < second + _RECORD.size or _length_of_record(start, second) is not None


def ttyrec_pieces(
    first: bytes, rest: Iterable[bytes], size: Size | None, notes: list[str]
) -> Iterator[Burst]:
    """Yield each record of a ttyrec as a `Burst`, with its time and the terminal's size.

    Without a `size`, one is guessed from the cursor moves in `first`, and reported in `notes`.
    """
    if not size:
        size = _size_addressed(first)
        guess = "{}x{}".format(*size)
        notes.append(f"a ttyrec does not say its terminal's size, so this is {guess}; see --size")
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    seconds = 0.0
    previous = math.inf
    data = b""
    for piece in chain([first], rest):
        data += piece
        start = 0
        while len(data) >= start + _RECORD.size:
            if (length := _length_of_record(data, start)) is None:
                raise InputError(f"the ttyrec is damaged after {seconds:.1f} s")
            end = start + _RECORD.size + length
            if end > len(data):
                break
            whole, microseconds, _ = _RECORD.unpack_from(data, start)
            time = whole + microseconds / 1e6
            seconds += min(max(time - previous, 0), _MAX_PAUSE)
            previous = time
            yield Burst(decoder.decode(data[end - length : end]), 0, seconds, size)
            start = end
        data = data[start:]
    if data:
        notes.append("left out the last record, which is cut short")


def _length_of_record(data: bytes, start: int) -> int | None:
    """Return the data length in the ttyrec header at `start`, or None if it is invalid."""
    if len(data) < start + _RECORD.size:
        return None
    _, microseconds, length = _RECORD.unpack_from(data, start)
    return length if microseconds <= 10**6 and length <= _MAX_RECORD_LENGTH else None


def _size_addressed(data: bytes) -> Size:
    """Return the default terminal size, enlarged to hold every cursor position in `data`."""
    columns, rows = DEFAULT_SIZE
    for code in codes_in(data.decode("latin-1")):
        match code.name, code.numbers:
            case _, numbers if max(numbers) >= _BEYOND_ANY_EDGE:
                pass
            case ("CUP", (row, column)) | ("XTWINOPS", (8, row, column)):  # 8 resizes the window
                rows = max(rows, row)
                columns = max(columns, column)
            case "DECSTBM", (_, last_row):
                rows = max(rows, last_row)
    return columns, rows
