"""Cutting lines into frames: a frame is a run of rows that look alike, and the rest is caption."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.escapes import without_escapes
from termgrid.frames.printed.line_kinds import LineKind, RowProfile
from termgrid.frames.printed.page import (
    Page,
    caption_of,
    check_frame_length,
    styled,
)
from termgrid.graphics.sgr import style_after

_MAX_CAPTION_LINES = 50  # lines; more between two frames are a frame of their own


class _Line(NamedTuple):
    text: str
    kind: LineKind
    style: int  # the style active at the start of the line


class AppearanceCutter:
    """Cuts lines into frames, by rules that it learns from a sample of them.

    The sample is judged by its outline: a string with the letter of each line's `LineKind`. A gap
    is the lines between two runs of rows.
    """

    def __init__(self, sample: list[str], style: int, is_whole: bool) -> None:
        """Learn from the `sample` lines what picture rows look like, and what separates frames.

        `style` is the text style active at the start. `is_whole` means that the sample ends where
        the program paused or exited.
        """
        lines = list(map(without_escapes, sample))
        profile = RowProfile.of(lines)
        self.profile = profile
        self._known_bytes = list(set(_as_bytes("".join(["\n ", *profile.marks]))))
        outline = "".join(profile.kind_of(line).value for line in lines)
        rows = [line for line, letter in zip(lines, outline, strict=True) if letter == "r"]
        even = all(len(a) == len(b) for a, b in pairwise(rows))
        self.is_ragged = not even and (not profile.width or any(row[0] == " " for row in rows))
        # An ODD line belongs to the picture, unless nothing else separates the frames.
        gaps = re.findall("(?<=r)[^r]+(?=r)", outline)
        odd_gaps = sum(set(gap) == {"o"} for gap in gaps)
        self._keeps_odd_lines = odd_gaps <= 2 * (len(gaps) - odd_gaps)
        outline = outline.replace("o", "r" if self._keeps_odd_lines else "c")
        self.has_headings = bool(re.search("r[^r]*[c-][^r]*r", outline))
        self._has_captions_below = _has_captions_below(lines, outline, is_whole)
        # A trimmed row of spaces is blank, so blank lines end frames only if nothing else does.
        self._keeps_blanks = self.is_ragged and self.has_headings
        self._margin = min(map(len, re.findall("[c-](b*)r", outline)), default=0)
        self.style = style
        self._first_style = style  # at the start of the current frame
        self._caption: list[str] = []
        self._rows: list[str] = []  # each item may be many lines
        self._gap: list[_Line] = []  # since the last row
        self._length = 0

    def cut(self, text: str) -> Iterator[Page]:
        """Consume complete lines, and yield each frame once the next one has begun."""
        plain = without_escapes(text)
        lines = text.split("\n")[:-1]
        plain_lines = lines if plain is text else plain.split("\n")[:-1]
        start = 0
        for number in self._possible_non_rows(plain, plain_lines):
            kind = self.profile.kind_of(plain_lines[number])
            if kind is not LineKind.ROW:
                yield from self._add_rows(lines[start:number])
                yield from self._add_to_gap(_Line(lines[number], kind, self.style))
                start = number + 1
        yield from self._add_rows(lines[start:])

    def current(self, is_last: bool = False) -> list[Page]:
        """Return the frame still being read as a one-item list, or an empty list if there is none.

        With `is_last`, all the lines below the frame's picture join its caption.
        """
        own = self._odd_lines(self._gap)
        below = self._gap[len(own) :]
        if not is_last:
            below = below[: self._lines_below(below)]
        if not self._rows:
            return _as_a_page(self._gap) if is_last else []
        text = styled(self._first_style, "\n".join([*self._rows, *(line.text for line in own)]))
        return [Page(text, caption_of([*self._caption, *(line.text for line in below)]))]

    def _possible_non_rows(self, plain: str, lines: list[str]) -> list[int]:
        """Return the indexes of lines that differ from a row in their characters or width."""
        widths = np.fromiter(map(len, lines), np.int64, len(lines))
        may_be_non_row = widths != self.profile.width if self.profile.width else widths < 2
        # With so few known bytes, kind="sort" compares directly, which is much faster than "table".
        are_foreign = np.isin(_as_bytes(plain), self._known_bytes, invert=True, kind="sort")
        places = np.flatnonzero(are_foreign)
        may_be_non_row[np.searchsorted((widths + 1).cumsum(), places, side="right")] = True
        return list(np.flatnonzero(may_be_non_row).tolist())

    def _odd_lines(self, lines: list[_Line]) -> list[_Line]:
        """Return the leading `lines` that look like neither picture rows nor captions.

        They join the adjacent picture. Return none if such lines are what separates the frames.
        """
        odd = takewhile(lambda line: line.kind is LineKind.ODD, lines)
        return list(odd) if self._keeps_odd_lines else []

    def _lines_below(self, gap: list[_Line]) -> int:
        """Count the lines between two pictures (`gap`) that caption the picture above them."""
        if not self._has_captions_below:
            return 0
        return next((n for n, line in enumerate(gap) if line.kind is LineKind.BLANK), len(gap))

    def _add_to_gap(self, line: _Line) -> Iterator[Page]:
        """Add a non-row line to the gap. A gap too long for a caption becomes a frame itself."""
        self.style = style_after(self.style, line.text)
        recent = self._gap[-_MAX_CAPTION_LINES:]
        if len(recent) < _MAX_CAPTION_LINES or any(each.text for each in [*recent, line]):
            self._gap.append(line)
        if sum(each.kind is not LineKind.BLANK for each in self._gap) > _MAX_CAPTION_LINES:
            gap = self._gap
            self._gap = []
            yield from self.current()
            yield from _as_a_page(gap)
            self._rows = []

    def _add_rows(self, rows: list[str]) -> Iterator[Page]:
        """Add picture rows, first yielding the current frame if the gap before them ends it."""
        if not rows:
            return
        gap = self._gap
        is_all_blank = all(line.kind is LineKind.BLANK for line in gap)
        is_within = len(self._odd_lines(gap)) == len(gap) or (self._keeps_blanks and is_all_blank)
        if not (self._rows and is_within):
            yield from self.current()
            gap = self._begin_frame()
        self._gap = []
        text = "\n".join([*(line.text for line in gap), *rows])
        self._rows.append(text)
        self.style = style_after(self.style, text)
        self._length += len(text)
        check_frame_length(self._length)

    def _begin_frame(self) -> list[_Line]:
        """Start a new frame, with a caption from the lines that follow the previous frame.

        Return the last of those lines, if they belong to the new picture and not to its caption.
        """
        gap = self._gap
        if self._rows:
            gap = gap[len(self._odd_lines(gap)) :]
            gap = gap[self._lines_below(gap) :]
        own = len(self._odd_lines(gap[::-1]))
        if self._keeps_blanks and not own:
            empty_lines = list(takewhile(lambda line: not line.text, gap[::-1]))
            own = max(len(empty_lines) - self._margin, 0)
        above = gap[: len(gap) - own]
        rows = gap[len(gap) - own :]
        self._caption = [line.text for line in above]
        self._first_style = rows[0].style if rows else self.style
        self._rows = []
        self._length = 0
        return rows


def _as_a_page(lines: list[_Line]) -> list[Page]:
    text = "\n".join(line.text for line in lines).strip("\n")
    return [Page(styled(lines[0].style, text))] if without_escapes(text).strip() else []


def _has_captions_below(lines: list[str], outline: str, is_whole: bool) -> bool:
    """Return whether each caption belongs to the picture above it, and not the one below.

    A first picture with no caption above it is not proof, since it may simply have none.
    """
    if not (start := re.match("b*r+(c+)(b?)", outline)):
        return False
    first = lines[start.start(1)]
    if not is_whole:
        return bool(start[2] or re.search(r"\b0\b", first))
    if not re.search("rc[^r]*$", outline):
        return False
    return _opening(lines[outline.rfind("r") + 1]) == _opening(first)


def _opening(caption: str) -> list[str]:
    """Return up to four letters of a caption's first word, to compare captions by."""
    return re.findall(r"[^\W\d]{1,4}", caption)[:1]


def _as_bytes(text: str) -> Array:
    """Return a byte for each character, with the same one for all that are not ASCII."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)
