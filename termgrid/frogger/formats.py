"""Traffic files and move strings."""

import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.files.decoding import decode
from termgrid.files.excerpt import Excerpt
from termgrid.files.extraction.unwrap import unwrap
from termgrid.frogger.road import LANES, MAX_FRAMES, Road
from termgrid.frogger.rules import MOVES

_LABEL = re.compile(r"(?i)[ \t]*(?:traffic\s*)?lane\s*#?([0-9]{1,9})(?:\s*:|(?=\s|$))\t*")
_NUMBER = re.compile(r"[ \t]*([0-9])[:.)](?=\s|$)\t*")
_FILLED_LINE = re.compile(r"(?m)^[ \t]*+[^\n]+")
# Markup, or quotes at both ends of a lane. An invalid road with neither keeps its original error.
_LOOKS_WRAPPED = re.compile(
    r"""(?im)\[/code\]|```|^~~~|"{3}|'{3}|["'`][ \t,;+\])}]*+$|^[ \t]*+\{?"\w+":"""
)
_MAX_WRAPPED_LENGTH = 20 * MAX_FRAMES  # characters; no road is near that long
_MAX_LINES = 100
_WANTED = f"a road has {len(LANES)} lanes, a line each"


class _Line(NamedTuple):
    """One line of a traffic file: its line number, its text, and the width of any removed label."""

    number: int
    text: str
    margin: int = 0  # columns before `text`, where a label was removed


def read_traffic(content: str | bytes, notes: list[str] | None = None) -> Road:
    """Return the road in a traffic file, and add any guess that is made to `notes`."""
    return parse_traffic(decode(content), notes)


def parse_traffic(text: str, notes: list[str] | None = None) -> Road:
    """Parse decoded text as a road, and add a note for each guess to `notes`."""
    road, guesses = _read_plain_or_wrapped(text)
    if notes is not None:
        notes += guesses
    return road


def _read_plain_or_wrapped(text: str) -> tuple[Road, list[str]]:
    """Return the road and any guesses, reading the text as bare lanes or else as quoted ones.

    Bare lanes are tried first, since vehicles may be made of brackets and quotes.
    """
    try:
        road, guesses = _read_lanes(Excerpt(text))
    except InputError:
        if inner := _read_wrapped(text):
            return inner
        raise
    with suppress(InputError):
        if inner := _read_wrapped(text):
            if "[/code]" in text.lower():  # no vehicles spell out a pair of tags by chance
                return inner
            guesses.append("read the quotes or brackets around the lanes as vehicles")
    return road, guesses


def _read_wrapped(text: str) -> tuple[Road, list[str]] | None:
    """Read a road from inside markup or source code, or return None if there is no wrapping."""
    if len(text) > _MAX_WRAPPED_LENGTH or not _LOOKS_WRAPPED.search(text):
        return None
    unwrapped = unwrap(text, _may_be_lane, redraws=False)
    if not unwrapped.is_wrapped:
        return None
    with unwrapped.in_file_lines():
        road, guesses = _read_lanes(unwrapped.excerpt)
    return road, unwrapped.notes() + guesses


def _may_be_lane(line: str) -> bool:
    return bool(_LABEL.match(line)) or not re.search("[A-Za-np-z]{3}", line[:1000])


def _read_lanes(excerpt: Excerpt) -> tuple[Road, list[str]]:
    """Parse five lines of traffic into a `Road`, and return it with notes on any format guesses."""
    text = excerpt.text
    notes: list[str] = []
    lines = _filled_lines(excerpt)
    if any(_LABEL.match(line.text) for line in lines):
        lanes = _labelled_lanes(lines, _LABEL, notes)
    elif _are_numbered(lines):
        notes.append("took the numbers 1 to 5 as labels, not vehicles")
        lanes = _labelled_lanes(lines, _NUMBER, notes)
    else:
        line_count = text.removesuffix("\n").count("\n") + 1
        span = range(excerpt.first_line, excerpt.first_line + line_count)
        lanes = _bare_lanes(lines, span, notes)
    for row, line in zip(LANES, lanes, strict=True):
        if "\t" in line.text:
            cause = "a tab has no width that every editor agrees on; use spaces"
            raise InputError(cause, line.number, line.margin + line.text.index("\t") + 1)
        frames = LANES[row].frames_to_clear(len(line.text.strip(" ")))
        if frames > MAX_FRAMES:
            cause = f"lane {row} lasts {frames:,} frames, over the limit of {MAX_FRAMES:,}"
            raise InputError(f"{cause}; shorten it", line.number)
    return Road([line.text for line in lanes]), notes


def read_moves(content: str | bytes) -> str:
    """Return a move string without whitespace. Any other non-move character is an error."""
    text = decode(content)
    if invalid := re.search(f"[^\\s{re.escape(''.join(MOVES))}]", text):
        cause = f"{invalid[0]!r} is not a move; the moves are < > ^ v and ."
        raise Excerpt(text).error_at(invalid.start(), cause)
    white_space = set(text) - set(MOVES)
    return text.translate(dict.fromkeys(map(ord, white_space)))


def _filled_lines(excerpt: Excerpt) -> list[_Line]:
    """Return the lines that are not blank, stopping once there are too many for a road."""
    lines: list[_Line] = []
    text = excerpt.text
    number = excerpt.first_line
    counted_to = 0
    for match in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        lines.append(_Line(number, match[0]))
        if len(lines) > _MAX_LINES:
            break
    return lines


def _are_numbered(lines: list[_Line]) -> bool:
    labels = [_NUMBER.match(line.text) for line in lines]
    return [int(label[1]) if label else None for label in labels] == list(LANES)


def _bare_lanes(lines: list[_Line], span: range, notes: list[str]) -> list[_Line]:
    """Pick the five lanes from a traffic file's non-blank `lines`, when they have no lane labels.

    Blank lines count as empty lanes, unless five lines have traffic. `span` has the numbers of all
    the lines, blank or not.
    """
    numbers = [line.number for line in lines]
    if len(lines) == len(LANES):
        if numbers[-1] - numbers[0] >= len(LANES):
            notes.append("left out the blank lines between the lanes")
        return lines
    if len(span) < len(LANES) or not lines:
        advice = "add a blank line for an empty lane"
        raise InputError(f"the file ends here, but {_WANTED}; {advice}", span[-1], 1)
    first, last = numbers[0], numbers[-1]
    if last - first >= len(LANES):
        number = numbers[len(LANES)] if len(lines) > len(LANES) else last
        raise InputError(
            f"this would be lane 6, but {_WANTED}; remove any title or extra line", number, 1
        )
    # Five lines in a row must lie within the file, and include every line with traffic.
    earliest_start = max(span[0], last - len(LANES) + 1)
    latest_start = min(first, span[-1] - len(LANES) + 1)
    if earliest_start < latest_start:
        cause = (
            f"only {len(lines)} lanes have traffic, and it is unclear which blank lines are lanes"
        )
        raise InputError(f"{cause}; keep exactly five lines, or label them 'Lane 1:'", first, 1)
    traffic = {line.number: line.text for line in lines}
    number_of = dict(zip(LANES, count(earliest_start)))
    for row in (min(LANES), max(LANES)):
        if number_of[row] not in traffic:
            notes.append(f"took the blank line {number_of[row]} as an empty lane {row}")
    return [_Line(number, traffic.get(number, "")) for number in number_of.values()]


def _labelled_lanes(lines: list[_Line], pattern: re.Pattern[str], notes: list[str]) -> list[_Line]:
    """Return the lanes in the order of their labels, with the labels removed."""
    labels = {line.number: pattern.match(line.text) for line in lines}
    numbers = [number for number, label in labels.items() if label]
    lanes: dict[int, _Line] = {}
    skipped = []
    for line in lines:
        number = line.number
        if label := labels[number]:
            row = int(label[1])
            if row not in LANES or row in lanes:
                cause = f"lane {row} is here twice" if row in lanes else f"there is no lane {row}"
                raise InputError(f"{cause}; label the lanes 1 to 5", number, label.start(1) + 1)
            lanes[row] = _Line(number, line.text[label.end() :], margin=label.end())
        elif numbers[0] < number < numbers[-1]:
            raise InputError("this line has no label; keep each lane on one line", number, 1)
        else:
            skipped.append((number, line.text.strip()))
    if missing := [row for row in LANES if row not in lanes]:
        cause = f"lane {missing[0]} is missing; write 'Lane {missing[0]}:' even for an empty one"
        raise InputError(cause, numbers[-1], 1)
    notes += Excerpt("", skipped=tuple(skipped)).notes()
    return [lanes[row] for row in LANES]
