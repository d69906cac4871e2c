"""Trimming titles and blank lines from both ends of a text grid, without losing a grid row."""

import re
from collections.abc import Callable
from typing import NamedTuple

from termgrid.base import InputError, quoted

FRACTION = r"[-+]?(?:[0-9]{0,9}\.[0-9]{1,20}|[0-9.]{1,20}[eE][-+]?[0-9]{1,3})"  # such as a delay

_MAX_LINES_CUT = 20_000
_MAX_LINES_NAMED = 2
_CHUNK = 4096


def is_title(line: str, cell_symbols: str) -> bool:
    """Return whether `line` consists mostly of characters that are not cell symbols.

    One unknown symbol, however often it occurs, is not enough: that is a typo or an unusual way
    to draw a cell, and skipping the row would lose cells.
    """
    words = line[:1000].split()
    marks = "".join(words)
    if words and len(words[0]) >= 3 and set(words[0]) <= set(cell_symbols):
        is_ornament = re.fullmatch(r"([-#=*_])\1*|[0-9]+x[0-9]+", words[0])
        if not is_ornament:
            return False  # a row with a trailing comment
    foreign = [mark for mark in marks if mark not in cell_symbols]
    is_code_fence = marks.startswith("```")
    return is_code_fence or (len(set(foreign)) >= 2 and len(foreign) >= 0.4 * len(marks))


class Excerpt(NamedTuple):
    """A run of whole lines from a file. `skipped` has the numbered lines trimmed from its ends."""

    text: str
    first_line: int = 1
    skipped: tuple[tuple[int, str], ...] = ()

    def trimmed(self, is_extraneous: Callable[[str], bool], comment: str = "") -> "Excerpt":
        """Return the excerpt without blank, extraneous and `comment` lines at either end."""
        text = self.text
        skipped = list(self.skipped)
        start, end = 0, len(text)
        for from_top in (True, False):
            number = self.first_line
            counted_to = 0
            for _ in range(_MAX_LINES_CUT):
                start, end = _without_blank_lines(text, start, end)
                left, right = _edge_line(text, start, end, from_top)
                line = text[left:right].strip()
                is_comment = bool(comment) and line.startswith(comment)
                if not line or not (is_comment or is_extraneous(line)):
                    break
                # Count from the previous line that was cut, up or down, to stay in linear time.
                number += text.count("\n", counted_to, left) - text.count("\n", left, counted_to)
                counted_to = left
                if not is_comment:
                    skipped.append((number, line))
                if from_top:
                    start = right
                else:
                    end = left
        first_line = self.first_line + text.count("\n", 0, start)
        return Excerpt(text[start:end], first_line, tuple(sorted(skipped)))

    def notes(self) -> list[str]:
        """Return messages for the user about the skipped lines."""
        if len(self.skipped) > _MAX_LINES_NAMED:
            number, line = self.skipped[0]
            count = len(self.skipped)
            return [f"skipped {count} lines of text, from line {number}, {quoted(line)}"]
        return [f"skipped line {number}, {quoted(line)}" for number, line in self.skipped]

    def check_mostly_read(self, advice: str) -> None:
        """Raise an `InputError` if the skipped text exceeds the rest in both lines and characters.

        `advice` is appended to the error message.
        """
        lines_left = self.text.count("\n") + 1
        length_skipped = sum(len(line) for _, line in self.skipped)
        if len(self.skipped) > lines_left and length_skipped > len(self.text):
            number, line = self.skipped[0]
            cause = f"{len(self.skipped):,} lines such as {quoted(line)} would be skipped"
            raise InputError(f"{cause}, and only {lines_left:,} read; {advice}", number)

    def error_at(self, offset: int, cause: str) -> InputError:
        """Return an error that points at `text[offset]`, by the file's own line numbers."""
        line = self.first_line + self.text.count("\n", 0, offset)
        return InputError(cause, line, offset - self.text.rfind("\n", 0, offset))


def _without_blank_lines(text: str, start: int, end: int) -> tuple[int, int]:
    """Narrow the range to leave out blank lines at either end; indentation stays."""
    first = re.compile(r"\S").search(text, start, end)
    if not first:
        return end, end
    line_start = max(start, text.rfind("\n", start, first.start()) + 1)
    return line_start, _line_end(text, _stripped_end(text, start, end), end)


def _stripped_end(text: str, start: int, end: int) -> int:
    """Return the offset just past the last character of `text[start:end]` that is not whitespace.

    The range is searched in chunks, to avoid copying all of it.
    """
    while True:
        chunk_start = max(start, end - _CHUNK)
        if kept := text[chunk_start:end].rstrip():
            return chunk_start + len(kept)
        end = chunk_start


def _line_end(text: str, start: int, end: int) -> int:
    newline = text.find("\n", start, end)
    return end if newline < 0 else newline


def _edge_line(text: str, start: int, end: int, first: bool) -> tuple[int, int]:
    """Return the start and end of the range's first or last line."""
    if first:
        return start, _line_end(text, start, end)
    return max(start, text.rfind("\n", start, end) + 1), end
