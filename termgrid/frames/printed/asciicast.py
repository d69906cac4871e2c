"""A terminal's output as an asciicast: versions 2 and 3 are read, and 2 is written."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from termgrid.base import InputError
from termgrid.base.option_types import LARGEST_TERMINAL_SIDE
from termgrid.frames.printed.bursts import PAUSE_SECONDS, Burst, joined
from termgrid.frames.printed.lines import MAX_FRAME_TEXT

TERM = "xterm-256color"
_ANY_PAUSE = 3600  # seconds; a longer one is no different
_HEADER = re.compile(r'\s*\{(?:[^\n]*,)?\s*"version"\s*:\s*[0-9]')


def unpacked(bursts: Iterator[Burst], notes: list[str]) -> tuple[bool, Iterator[Burst]]:
    """Return whether a file is an asciicast, and the output that it records or else is."""
    first = next(bursts, Burst(""))
    bursts = chain([first], bursts)
    if not _HEADER.match(first.text[:100_000]):
        return False, bursts
    return True, joined(cast_pieces((burst.text for burst in bursts), notes))


def cast_pieces(texts: Iterable[str], notes: list[str]) -> Iterator[Burst]:
    """Yield each piece of output, with its time and the terminal's size."""
    lines = _numbered_lines(texts)
    is_relative, size, longest_pause = _read_header(next(lines)[1])
    seconds = previous = 0.0
    for number, line in lines:
        if not (event := _event(line)):
            if line.endswith("\n"):
                raise InputError(f"line {number} is not an asciicast event: [time, code, text]")
            notes.append(f"left out line {number}, which is cut short")
            return
        time, code, text = event
        seconds += min(max(time if is_relative else time - previous, 0), longest_pause)
        previous = time
        if code == "r":
            size = _checked_size(*text.partition("x")[::2])
        yield Burst(text if code == "o" else "", seconds=seconds, size=size)


def written_to(file: BinaryIO, size: tuple[int, int], pieces: Iterable[Burst]) -> Iterator[Burst]:
    """Yield the same pieces, and write each to the file."""

    def write(value: object) -> None:
        file.write(json.dumps(value).encode() + b"\n")

    write({"version": 2, "width": size[0], "height": size[1], "env": {"TERM": TERM}})
    for piece in pieces:
        if piece.size and piece.size != size:
            size = piece.size
            write([round(piece.seconds, 6), "r", f"{size[0]}x{size[1]}"])
        if piece.text:
            write([round(piece.seconds, 6), "o", piece.text])
        yield piece


def _numbered_lines(texts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield lines with their line ends, except for blank ones and comments."""
    number, unfinished = 1, ""
    for text in texts:
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > MAX_FRAME_TEXT:
            raise InputError(f"a line is over the limit of {MAX_FRAME_TEXT >> 20} MiB")
        for place, line in enumerate(lines, number):
            if line.strip() and not line.startswith("#"):
                yield place, line + "\n"
        number += len(lines)
    if unfinished.strip() and not unfinished.startswith("#"):
        yield number, unfinished


def _read_header(line: str) -> tuple[bool, tuple[int, int], float]:
    """Return whether times count from the event before, the size, and the longest pause."""
    header = _parsed(line)
    if not isinstance(header, dict) or header.get("version") not in (2, 3):
        way_out = "`asciinema convert` makes one from version 1"
        raise InputError(f"does not start as an asciicast of version 2 or 3 does; {way_out}")
    term, limit = header.get("term"), header.get("idle_time_limit")
    if isinstance(term, dict):
        size = _checked_size(term.get("cols"), term.get("rows"))
    else:
        size = _checked_size(header.get("width"), header.get("height"))
    longest = max(limit, 2 * PAUSE_SECONDS) if limit and _is_time(limit) else _ANY_PAUSE
    return header["version"] == 3, size, longest


def _event(line: str) -> tuple[float, str, Any] | None:
    match _parsed(line):
        case [time, "o" | "r" as code, text]:
            return (time, code, text) if _is_time(time) and isinstance(text, str) else None
        case [time, str(code), _] if _is_time(time):
            return time, code, ""
    return None


def _parsed(line: str) -> Any:
    try:
        return json.loads(line, strict=False, parse_int=float)
    except (ValueError, RecursionError):
        return None


def _is_time(value: object) -> bool:
    return isinstance(value, float) and math.isfinite(value)


def _checked_size(*sides: Any) -> tuple[int, int]:
    try:
        columns, rows = (int(float(side)) for side in sides)
    except (TypeError, ValueError, OverflowError):
        raise InputError("the asciicast does not give its terminal's size in numbers") from None
    if not 0 <= min(columns, rows) <= max(columns, rows) <= LARGEST_TERMINAL_SIDE:
        raise InputError(f"a terminal may have at most {LARGEST_TERMINAL_SIDE:,} columns and rows")
    return columns or 80, rows or 24  # a recorder with no terminal of its own writes 0
