"""Splitting plain lines: a frame is a run of rows that look alike, and the rest is its caption."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import compress, cycle, pairwise, product

import numpy as np

from termgrid.base import InputError
from termgrid.base.arrays import Array
from termgrid.base.text import without_escapes
from termgrid.frames.printed.layout import caption_of, empty_lines_at
from termgrid.frames.printed.likeness import Likeness, is_blank
from termgrid.frames.printed.styles import style_after
from termgrid.frames.printed.text_frame import FrameText

MAX_FRAME_TEXT = 16 * 2**20
SAMPLE_LINES = 3000
_LONGEST_GAP = 50  # lines; of more between two frames, the last are kept
_MOST_BLANKS = 3  # above and below each frame of a given height
_TALLEST_LIKELY = 100  # rows; more with no break, and more than twice the width, may be many frames
_ROWS_IN_A_DRAFT = 1000


def check_frame_length(length: int) -> None:
    if length > MAX_FRAME_TEXT:
        raise InputError(f"no frame ends within {MAX_FRAME_TEXT >> 20} MiB; give --rows N")


class Runs:
    """Cuts lines into frames, in the way that a sample of them shows."""

    def __init__(self, sample: list[str], style: int) -> None:
        lines = list(map(without_escapes, sample[:SAMPLE_LINES]))
        self.likeness = likeness = Likeness.of(lines)
        self._known_bytes = list(set(_as_bytes("".join(["\n ", *likeness.marks]))))
        # Each line becomes a letter: a row, a blank, a caption, or a ruler.
        outline = "".join(map(self._letter, lines))
        rows = [line for line, letter in zip(lines, outline, strict=True) if letter == "r"]
        even = all(len(a) == len(b) for a, b in pairwise(rows))
        self.is_ragged = not even and (not likeness.width or any(row[0] == " " for row in rows))
        self.has_headings = bool(re.search("r[^r]*[c-][^r]*r", outline))
        self._has_captions_below = (
            bool(re.match("b*r+c", outline)) and outline.rstrip("b")[-1] == "c"
        )
        # A trimmed row of spaces is blank, so blank lines part frames only if nothing else does.
        self._keeps_blanks = self.is_ragged and self.has_headings
        self._margin = min(map(len, re.findall("[c-](b*)r", outline)), default=0)
        self._style = self._first_style = style
        self._caption: list[str] = []
        self._rows: list[str] = []  # each item may be many lines
        self._gap: deque[str] = deque(maxlen=_LONGEST_GAP)
        self._length = 0

    def cut(self, text: str) -> Iterator[FrameText]:
        """Take whole lines, and yield each frame that the start of another has ended."""
        plain = without_escapes(text)
        lines = text.split("\n")[:-1]
        plain_lines = lines if plain is text else plain.split("\n")[:-1]
        start = 0
        for number in self._doubtful(plain, plain_lines):
            line = plain_lines[number]
            if not self.likeness.is_row(line):
                yield from self._add_rows(lines[start:number])
                self._gap.append(line)
                self._style, start = style_after(self._style, lines[number]), number + 1
        yield from self._add_rows(lines[start:])

    def current(self, most_rows: int | None = None) -> list[FrameText]:
        """Return the frame that has begun, as it is if nothing more comes."""
        below = list(self._gap)[: self._lines_below()]
        text = "\n".join(self._rows)
        if most_rows:
            text = "\n".join(text.split("\n", most_rows)[:most_rows])
        caption = caption_of(self._caption + below)
        return [FrameText(text, None, caption, self._first_style)] if self._rows else []

    def _letter(self, line: str) -> str:
        if self.likeness.is_row(line):
            return "r"
        return "b" if is_blank(line) else "c" if self.likeness.is_caption(line) else "-"

    def _doubtful(self, plain: str, lines: list[str]) -> list[int]:
        """Return the lines that need a closer look. The rest have a row's own marks and width."""
        widths = np.fromiter(map(len, lines), np.int64, len(lines))
        is_doubtful = widths != self.likeness.width if self.likeness.width else widths < 2
        # For so few bytes "sort" only compares with each, which is far quicker than a table.
        are_foreign = np.isin(_as_bytes(plain), self._known_bytes, invert=True, kind="sort")
        places = np.flatnonzero(are_foreign)
        is_doubtful[np.searchsorted((widths + 1).cumsum(), places, side="right")] = True
        return list(np.flatnonzero(is_doubtful).tolist())

    def _lines_below(self) -> int:
        if not self._has_captions_below:
            return 0
        return next((n for n, line in enumerate(self._gap) if is_blank(line)), len(self._gap))

    def _add_rows(self, rows: list[str]) -> Iterator[FrameText]:
        if not rows:
            return
        gap = list(self._gap)
        if not self._rows or (gap and not (self._keeps_blanks and all(map(is_blank, gap)))):
            yield from self.current()
            self._caption = gap[self._lines_below() if self._rows else 0 :]
            self._rows, self._length, self._first_style = [], 0, self._style
            gap = [""] * (empty_lines_at(gap[::-1]) - self._margin) if self._keeps_blanks else []
        self._gap.clear()
        self._rows.append(text := "\n".join(gap + rows))
        self._style, self._length = style_after(self._style, text), self._length + len(text)
        check_frame_length(self._length)


class CountedRows:
    """Cuts lines into frames of a given height, in which an empty line is a row like any other."""

    def __init__(self, rows: int, sample: list[str], style: int) -> None:
        lines = list(map(without_escapes, sample[:SAMPLE_LINES]))
        self._likeness = likeness = Likeness.of(lines)
        are_gaps = [not likeness.is_row(line) for line in lines if not likeness.is_caption(line)]

        def fits(layout: tuple[int, ...]) -> bool:
            wanted = cycle([True] * layout[0] + [False] * rows + [True] * layout[1])
            return all(compress(are_gaps, wanted))

        layouts = sorted(product(range(_MOST_BLANKS + 1), repeat=2), key=sum, reverse=True)
        above, below = next(filter(fits, layouts))
        self._picture, self._total = range(above, above + rows), above + rows + below
        self._style = style
        self._caption: deque[str] = deque(maxlen=_LONGEST_GAP)
        self._lines: list[str] = []

    def cut(self, text: str) -> Iterator[FrameText]:
        for line in text.split("\n")[:-1]:
            is_inside = len(self._lines) in self._picture[1:]
            if not is_inside and self._likeness.is_caption(plain := without_escapes(line)):
                self._caption.append(plain)
            else:
                self._lines.append(line)
            if len(self._lines) == self._total:
                yield from self.current()
                self._style, self._lines = style_after(self._style, "".join(self._lines)), []
                self._caption.clear()

    def current(self, most_rows: int | None = None) -> list[FrameText]:
        rows, caption = self._lines[self._picture.start : self._picture.stop], list(self._caption)
        is_begun = any(rows) or len(rows) == len(self._picture)
        return [FrameText("\n".join(rows), None, caption_of(caption), self._style)] * is_begun


class LineSplitter:
    """Splits plain output. How its frames are set off is told from the first few, and then holds.

    `rows` is their height if that is known, and `likely_rows` serves where there is doubt.
    """

    def __init__(self, rows: int | None, likely_rows: int | None, style: int) -> None:
        self.text = ""  # all of it until the way is settled, and then only an unfinished line
        self.style = style  # at the start of `text`, until the way is settled
        self.doubt = ""
        self.has_headings = False
        self._rows, self._likely_rows = rows, likely_rows
        self._settled: Runs | CountedRows | None = None
        self._last_height = 0

    @property
    def is_settled(self) -> bool:
        return self._settled is not None

    def take(self, frames_to_be_sure: int) -> tuple[list[FrameText], list[FrameText]]:
        """Return the frames that have ended since the last call, and drafts of any that follow."""
        whole, newline, unfinished = self.text.rpartition("\n")
        cutter = self._settled or self._learn(whole.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
        frames = list(cutter.cut(whole + newline))
        if not (self._settled or len(frames) >= frames_to_be_sure or _is_long(self.text)):
            return [], self._without_half_a_frame(frames + cutter.current())
        if len(unfinished) > MAX_FRAME_TEXT:
            raise InputError(f"no line ends within {MAX_FRAME_TEXT >> 20} MiB")
        self._settled, self.text = cutter, unfinished
        self._last_height = _height(frames[-1]) if frames else self._last_height
        return frames, self._without_half_a_frame(cutter.current(_ROWS_IN_A_DRAFT))

    def finish(self) -> list[FrameText]:
        """Return the remaining frames, as nothing more will come."""
        self.text += "" if self.text.endswith("\n") or not without_escapes(self.text) else "\n"
        frames, _ = self.take(frames_to_be_sure=0)
        return frames + (self._settled.current() if self._settled else [])

    def _without_half_a_frame(self, drafts: list[FrameText]) -> list[FrameText]:
        """A frame that is shorter than the one before is taken to be half written."""
        heights = [self._last_height, *map(_height, drafts)]
        return drafts[:-1] if drafts and heights[-1] < heights[-2] else drafts

    def _learn(self, sample: list[str]) -> Runs | CountedRows:
        if self._rows:
            return CountedRows(self._rows, sample, self.style)
        trial = Runs(sample, 0)
        ended = [_height(frame) for frame in trial.cut("\n".join([*sample, ""]))]
        self.has_headings, self.doubt = trial.has_headings, ""
        last = max(map(_height, trial.current()), default=0)
        tallest = 2 * self._likely_rows - 1 if self._likely_rows else _TALLEST_LIKELY
        if not ended and last > tallest and (self._likely_rows or last > 2 * trial.likeness.width):
            self.doubt = "nothing sets one frame off from the next"
        elif not trial.has_headings and len(set(ended)) > 1:
            self.doubt = "blank lines give frames of many heights"
        elif (
            not trial.has_headings
            and trial.is_ragged
            and max([*ended, last]) < (self._likely_rows or 0)
        ):
            self.doubt = "blank lines give short frames"
        if self.doubt and self._likely_rows:
            return CountedRows(self._likely_rows, sample, self.style)
        return Runs(sample, self.style)


def _is_long(text: str) -> bool:
    return len(text) > 2**20 or text.count("\n") > SAMPLE_LINES


def _height(frame: FrameText) -> int:
    return frame.text.count("\n") + 1 if isinstance(frame.text, str) else len(frame.text.chars)


def _as_bytes(text: str) -> Array:
    """Return a byte for each character, with the same one for all that are not ASCII."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)
