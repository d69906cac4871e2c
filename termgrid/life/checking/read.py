"""Step 1: from a program's output to its screens, aligned so that each cell keeps its position."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.escapes import codes_in, without_escapes
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.page import Page, styled
from termgrid.frames.printed.split_by_period import likely_periods
from termgrid.frames.printed.splitter import Splitter
from termgrid.graphics.sgr import style_after
from termgrid.vt.bursts import Burst
from termgrid.vt.cutter import ScreenCutter
from termgrid.vt.emulator import Emulator
from termgrid.vt.screen import Screen, check_size

MOST_CELLS = 25_000_000  # of all the screens together
# True and False differ in length, so they are cut to their initials to stand in columns.
_TRUTH = re.compile(r"\b(?:([Tt])rue|([Ff])alse)\b")
_LINES_SAMPLED = 1000


class Screens(NamedTuple):
    """Characters and styles by screen, row and column, with 0 where nothing was written."""

    chars: Array
    styles: Array | None  # unless all are plain
    is_printed: bool  # whether each was written out whole, and not patched or caught halfway
    limit: tuple[int | None, int | None] = (None, None)  # the columns and rows that could show
    is_overdrawn: bool = False  # whether each was drawn over the one before, which may show through

    def first(self, count: int) -> "Screens":
        styles = None if self.styles is None else self.styles[:count]
        return self._replace(chars=self.chars[:count], styles=styles)


class CapturedOutput:
    """A program's output so far, which may be split into screens in several ways."""

    def __init__(
        self, bursts: Sequence[Burst], most_screens: int, is_cut_off: bool = False
    ) -> None:
        """Prepare the output to be split into at most `most_screens` screens.

        `is_cut_off` means that reading stopped early, so the last screen may be unfinished.
        """
        self._most = most_screens
        self._is_cut_off = is_cut_off
        moves = {code for burst in bursts for code in codes_in(burst.text)}
        self._is_patched = any(code.name in ("CUP", "VPA") and code.first > 1 for code in moves)
        self._is_overdrawn = any(code.name in ("HOME", "CUP", "CUU", "CPL") for code in moves)
        size = bursts[0].size if self._is_patched else None
        self._limit = size or (None, None)
        if size:
            cutter = ScreenCutter(Emulator(size))
            self._pages = [Page(screen) for burst in bursts for screen in cutter.cut(burst)]
        else:
            initials = (each._replace(text=_TRUTH.sub(r"\1\2", each.text)) for each in bursts)
            self._pages = list(Splitter(only_at_clears=True).pages(initials))

    def last_lines(self) -> list[str]:
        """Return the last lines that showed, to quote when no board is found."""
        match self._pages[-1:]:
            case [Page(str(text))]:
                return laid_out("\n".join(text.split("\n")[-50:])).lines()
            case [page]:
                return page.screen().lines()
        return []

    def alignments(self, heights: Sequence[int], rows: int | None) -> Iterator[Screens]:
        """Yield each way to split the output into screens.

        A board may have one of `heights`, or surely has `rows` if that is given.
        """
        for screens in self._all_alignments(heights, rows):
            count = len(screens.chars) - 1 if self._is_cut_off else len(screens.chars)
            if count:
                yield screens.first(count)._replace(is_overdrawn=self._is_overdrawn)

    def _all_alignments(self, heights: Sequence[int], rows: int | None) -> Iterator[Screens]:
        pages = self._pages
        if len(pages) > 2 and pages[0].height != pages[1].height and not self._limit[0]:
            pages = pages[1:]  # a greeting, or a board that a prompt has pushed down
        if len(pages) > 1 or self._limit[0]:
            yield _stacked(map(Page.screen, pages[: self._most]), not self._is_patched, self._limit)
        texts = [page.content for page in pages if isinstance(page.content, str)]
        longest = max(texts, key=len, default="")
        if 2 * len(longest) > sum(map(len, texts)):
            yield from self._one_under_another(longest, heights, rows)

    def _one_under_another(
        self, text: str, heights: Sequence[int], rows: int | None
    ) -> Iterator[Screens]:
        """Yield ways to split text whose screens were printed one below another.

        Splits at equal intervals come first, and the one that `Splitter` makes comes last.
        """
        lines = text.split("\n")
        width = max(map(len, without_escapes(text).split("\n")))
        lines = lines[: MOST_CELLS // (width + 1)]
        page = _laid_out_in_parts(lines)
        heights = [rows] if rows else heights
        usual_pitches = [height + gap for height in heights for gap in range(3)]
        for pitch in dict.fromkeys(
            [*likely_periods(without_escapes(text).split("\n")), *usual_pitches, len(page.chars)]
        ):
            if pitch <= len(page.chars):
                for top in _tops(page.chars, pitch):
                    yield _cut(page, top, pitch, self._most)
        parts = list(Splitter(rows).pages([Burst("\n".join(lines))]))
        if len(parts) > 1:
            yield _stacked((part.screen() for part in parts[: self._most]), is_printed=True)


def _stacked(
    screens: Iterator[Screen] | Sequence[Screen],
    is_printed: bool,
    limit: tuple[int | None, int | None] = (None, None),
) -> Screens:
    """Put screens into one array, padded to the largest, for as long as `MOST_CELLS` allows."""
    kept: list[Screen] = []
    height = width = 1
    for screen in screens:
        shape = max(height, screen.chars.shape[0]), max(width, screen.chars.shape[1])
        if kept and (len(kept) + 1) * shape[0] * shape[1] > MOST_CELLS:
            break
        height, width = shape
        kept.append(screen)
    check_size(height, width)
    chars = np.zeros((len(kept), height, width), np.uint32)
    has_styles = any(screen.styles.any() for screen in kept)
    styles = np.zeros(chars.shape, np.int64) if has_styles else None
    for number, screen in enumerate(kept):
        place = np.s_[number, : screen.chars.shape[0], : screen.chars.shape[1]]
        chars[place] = screen.chars
        if styles is not None:
            styles[place] = screen.styles
    return Screens(chars, styles, is_printed, limit)


def _laid_out_in_parts(lines: list[str]) -> Screen:
    """Lay out more lines than one frame may have."""
    parts = []
    style = 0
    for start in range(0, len(lines), _LINES_SAMPLED):
        text = "\n".join(lines[start : start + _LINES_SAMPLED])
        parts.append(laid_out(styled(style, text)))
        style = style_after(style, text)
    whole = _stacked(parts, is_printed=True)
    chars = whole.chars.reshape(-1, whole.chars.shape[2])[: len(lines)]
    if whole.styles is None:
        return Screen(chars, np.zeros((0, 0), np.int64))
    return Screen(chars, whole.styles.reshape(-1, chars.shape[1])[: len(lines)])


def _tops(chars: Array, pitch: int) -> list[int]:
    """Return the lines at which the first screen may start, if each takes `pitch` lines.

    Complete output ends with a whole screen, so any remainder is likely to be an opening banner.
    """
    return list(dict.fromkeys([0, len(chars) % pitch, *_after_words(chars[:pitch])]))


def _after_words(chars: Array) -> list[int]:
    """Return the lines just after the first and the last run of lines that have words."""
    is_small = (chars >= ord("a")) & (chars <= ord("z"))
    has_words = (is_small[:, 1:] & is_small[:, :-1] & (chars[:, 1:] != chars[:, :-1])).any(axis=1)
    ends = np.flatnonzero(has_words[:-1] & ~has_words[1:]) + 1
    return [*ends[:1].tolist(), *ends[-1:].tolist()]


def _cut(page: Screen, top: int, pitch: int, most: int) -> Screens:
    """Cut a page into at most `most` screens of `pitch` lines, starting at line `top`."""

    def screens(cells: Array) -> Array:
        lines = cells[top : top + most * pitch]
        return np.pad(lines, ((0, -len(lines) % pitch), (0, 0))).reshape(-1, pitch, cells.shape[1])

    styles = screens(page.styles) if page.styles.size else None
    return Screens(screens(page.chars), styles, is_printed=True, limit=(None, pitch))
