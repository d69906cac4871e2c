"""Reading a map from text, even when it is pasted with titles, bullets or markup."""

import re

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, quoted
from termgrid.files.decoding import decode
from termgrid.files.excerpt import FRACTION, Excerpt, is_title
from termgrid.files.extraction.cells import is_emoji_row
from termgrid.files.extraction.unwrap import unwrap
from termgrid.sled.forest import Forest

_SQUARES = ".#OX"
_LEGEND = "a map has . for open ground and # for a tree"
_INVALID_CHAR = re.compile(r"[^.#OX \t\n]")
_INNER_SPACE = re.compile(r"[ \t](?<=[.#OX][ \t])[ \t]*+[.#OX]")
_BULLET = re.compile(
    r"(?m)^([ \t]*+)(?:[-*+>\u2013·](?=[ \t])|[•◦‣\u2043●▪])(?=[ \t]*+[.#OX]++(?:\s|$))"
)
_REMARK = re.compile(r"(?m)^([ \t]*+[.#OX]{2,}+)(--->.*|[ \t]++(?![.#OX]{2}|\.).*[^.#OX\s].*)")
_SEARCHED_FOR_BULLETS = 1 << 20
_IS_TREE = bytes(byte in b"#X" for byte in range(256))


def read_forest(content: str | bytes, notes: list[str] | None = None) -> Forest:
    """Read a map, adding any guess to `notes`. `O` is read as open ground and `X` as a tree."""
    return parse_forest(decode(content), [] if notes is None else notes)


def parse_forest(text: str, notes: list[str]) -> Forest:
    """Parse decoded text as a map, and add a note for each guess to `notes`."""
    unwrapped = unwrap(text, lambda line: is_emoji_row(line) or not _is_heading(line))
    notes += unwrapped.notes()
    with unwrapped.in_file_lines():
        return _read_rows(_without_bullets(unwrapped.excerpt, notes), notes)


def _without_bullets(whole: Excerpt, notes: list[str]) -> Excerpt:
    """Replace bullets with spaces, so that an error's column is still the file's."""
    text, bullets = _BULLET.subn(r"\1 ", whole.text[:_SEARCHED_FOR_BULLETS])
    if not bullets:
        return whole
    notes.append("left out the bullet before a row")
    return whole._replace(text=text + whole.text[_SEARCHED_FOR_BULLETS:])


def _read_rows(whole: Excerpt, notes: list[str]) -> Forest:
    excerpt = whole.trimmed(_is_heading)
    if not excerpt.text:
        number, line = excerpt.skipped[0] if excerpt.skipped else (whole.first_line, "")
        raise InputError(f"{quoted(line)} is not a row of a map; {_LEGEND}", number, 1)
    excerpt.check_mostly_read(_LEGEND)
    excerpt = _without_remarks(excerpt, notes)
    text = excerpt.text
    invalid = _INVALID_CHAR.search(text)
    if not invalid and (" " in text or "\t" in text):  # much quicker than the search, on a huge map
        invalid = _INNER_SPACE.search(text)
    if invalid:
        raise excerpt.error_at(
            invalid.start(), f"{invalid[0][0]!r} does not belong here; {_LEGEND}"
        )
    rows = text.encode().translate(None, b" \t")
    width = _common_width(excerpt, rows)
    notes += excerpt.notes()
    return Forest(np.frombuffer(rows.translate(_IS_TREE, b"\n"), bool).reshape(-1, width))


def _without_remarks(excerpt: Excerpt, notes: list[str]) -> Excerpt:
    """Drop the puzzle's arrows, which show that a map repeats, and any comment after a row."""
    text = re.sub(r"(?m)--->(?=[ \t]*$)", "", excerpt.text)
    if not _INVALID_CHAR.search(text):
        return excerpt._replace(text=text)
    if first := _REMARK.search(text):
        line = excerpt.first_line + text.count("\n", 0, first.start())
        notes.append(f"skipped remarks after rows, from line {line}, {quoted(first[2].strip())}")
    return excerpt._replace(text=_REMARK.sub(r"\1", text))


def _is_heading(line: str) -> bool:
    is_underline = not line.strip("-=")
    is_number = bool(re.fullmatch(f"{FRACTION}|[0-9]+", line))
    return is_underline or is_number or is_title(line, _SQUARES + "->")


def _common_width(excerpt: Excerpt, rows: bytes) -> int:
    """Return the width that the rows share, or raise an error at the first row that differs."""
    ends = np.flatnonzero(np.frombuffer(rows + b"\n", np.uint8) == ord("\n")).astype(np.int32)
    widths = np.diff(ends, prepend=np.int32(-1)) - 1
    sample, counts = np.unique(widths[widths > 0][:1000], return_counts=True)
    no_two_agree = counts.max() == 1
    width = int(widths[0] if no_two_agree else sample[counts.argmax()])
    is_ragged = (widths != width) & (widths > 0)
    if is_ragged.any():
        raise _ragged_error(excerpt, widths, int(is_ragged.argmax()), width)
    return width


def _ragged_error(excerpt: Excerpt, widths: NDArray[np.int32], row: int, width: int) -> InputError:
    ends = np.flatnonzero(np.frombuffer(excerpt.text.encode(), np.uint8) == ord("\n"))
    row_start = ends[row - 1] + 1 if row else 0
    rest = excerpt.text[row_start:]
    indent = len(rest) - len(rest.lstrip(" \t"))
    column = indent + min(int(widths[row]), width) + 1
    cause = f"this row has {widths[row]} squares and the others {width}; make them the same"
    return InputError(cause, excerpt.first_line + row, column)
