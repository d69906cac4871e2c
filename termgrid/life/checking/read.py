"""Step 1: from a program's output to its screens, aligned so that each cell keeps its position."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, groupby, pairwise
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.escapes import codes_in, without_escapes
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.page import Page, styled
from termgrid.frames.printed.split_by_period import likely_periods
from termgrid.frames.printed.splitter import Splitter
from termgrid.graphics.sgr import style_after
from termgrid.life.checking.boards import MIN_SIDE
from termgrid.life.checking.scoring import NEARLY_ALL
from termgrid.vt.bursts import Burst
from termgrid.vt.cutter import ScreenCutter
from termgrid.vt.emulator import Emulator
from termgrid.vt.screen import Screen, check_size

SCREENS_SAMPLED = 14  # screens used to guess how cells are drawn
_MAX_CELLS = 25_000_000  # of all the screens together
# True and False differ in length, so they are shortened to initials to keep columns aligned.
_TRUTH = re.compile(r"\b(?:([Tt])rue|([Ff])alse)\b")
_LINES_AT_ONCE = 1000
_MAX_LETTERS_AS_MARKS = 2  # a line with more different letters has words


class Screens(NamedTuple):
    """Characters and styles by screen, row and column, with 0 where nothing was written."""

    chars: Array
    styles: Array | None  # None if no character has a style
    is_printed: bool  # whether each screen was printed in full, not patched or captured midway
    limit: tuple[int | None, int | None] = (None, None)  # the maximum columns and rows
    is_overdrawn: bool = False  # whether screens overwrite each other, so old cells may remain

    def first(self, count: int) -> "Screens":
        styles = None if self.styles is None else self.styles[:count]
        return self._replace(chars=self.chars[:count], styles=styles)


class CapturedOutput:
    """A program's output so far, which may be split into screens in several ways."""

    def __init__(
        self, bursts: Sequence[Burst], max_screens: int, rows: int | None, is_cut_off: bool
    ) -> None:
        """Prepare the output to be split into at most `max_screens` screens.

        `rows` is their height, if that is known. `is_cut_off` means that reading stopped early, so
        the last screen may be unfinished.
        """
        self._rows = rows
        self._max_screens = max_screens
        self._is_cut_off = is_cut_off
        self._lines_between_pauses = _typical_lines_between_pauses(bursts)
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
        """Return the last lines of output, to quote when no board is found."""
        match self._pages[-1:]:
            case [Page(str(text))]:
                return laid_out("\n".join(text.split("\n")[-50:])).lines()
            case [page]:
                return page.screen().lines()
        return []

    def alignments(self, heights: Sequence[int]) -> Iterator[Screens]:
        """Yield each way to split the output into screens. A board may have one of `heights`."""
        for screens in self._all_alignments([self._rows] if self._rows else heights):
            count = len(screens.chars) - 1 if self._is_cut_off else len(screens.chars)
            if count:
                yield screens.first(count)._replace(is_overdrawn=self._is_overdrawn)

    def _all_alignments(self, heights: Sequence[int]) -> Iterator[Screens]:
        pages = self._pages
        may_have_banner = len(pages) > 2 and not self._limit[0]
        extra_rows = pages[0].height - pages[1].height if may_have_banner else 0
        if extra_rows:
            pages = pages[1:]  # a greeting, or a board that a prompt has pushed down
        if len(pages) > 1 or self._limit[0]:
            for first in dict.fromkeys([_end_of_prelude(pages), 0]):
                screens = map(Page.screen, pages[first : first + self._max_screens])
                yield _stacked(screens, not self._is_patched, self._limit)
        if extra_rows >= MIN_SIDE:
            yield self._with_first_page_split()
        texts = [page.content for page in self._pages if isinstance(page.content, str)]
        if len(texts) > 3 and len({text.count("\n") for text in texts[1:-1]}) == 1:
            return  # each clear starts a screen, so any other cut would be wrong
        longest = max(texts, key=len, default="")
        lines = _within_limits(longest.split("\n"))
        # Debug output can come between boards at any length, so also try with it filtered out.
        wordless = [line for line in "\n".join(texts).split("\n") if not _has_words(line)]
        filtered = [_within_limits(wordless), _within_limits(_likely_rows(wordless))]
        if all(map(_has_words, lines[:SCREENS_SAMPLED])):
            yield from self._cut_evenly(list(dropwhile(_has_words, lines)), heights)
        if 2 * len(longest) > sum(map(len, texts)):
            yield from self._cut_evenly(lines, heights)
            parts = list(Splitter(self._rows).pages([Burst("\n".join(lines))]))
            if len(parts) > 1:
                yield _stacked(
                    (part.screen() for part in parts[: self._max_screens]), is_printed=True
                )
        for rows, _ in groupby(each for each in filtered if each != lines):
            yield from self._cut_evenly(rows, heights)

    def _with_first_page_split(self) -> Screens:
        """Return the screens, reading the text before the first clear as two boards.

        A program that clears at the end of its loop prints the start and generation 1 together.
        """
        first, *rest = map(Page.screen, self._pages[: self._max_screens])
        cut = len(first.chars) - self._pages[1].height
        halves = [first.cropped_to(slice(cut)), first.cropped_to(slice(cut, None))]
        return _stacked([*halves, *rest][: self._max_screens], not self._is_patched)

    def _cut_evenly(self, lines: list[str], heights: Sequence[int]) -> Iterator[Screens]:
        """Yield ways to cut lines at equal intervals, for boards printed one below another."""
        if not lines:
            return
        page = _laid_out_in_parts(lines)
        periods = likely_periods(list(map(without_escapes, lines[:_LINES_AT_ONCE])))
        default_pitches = [height + gap for height in heights for gap in range(3)]
        pitches = [*self._lines_between_pauses, *periods, *default_pitches, len(page.chars)]
        has_words = np.array([_has_words(line) for line in lines])
        for pitch in dict.fromkeys(each for each in pitches if each <= len(lines)):
            for top in _tops(has_words, pitch):
                yield _cut(page, top, pitch, self._max_screens)


def _typical_lines_between_pauses(bursts: Sequence[Burst]) -> list[int]:
    """Guess a screen's height, as the commonest number of lines printed between two pauses.

    Return it in a list, which is empty if no count is large enough for a board.
    """
    totals = accumulate(burst.text.count("\n") for burst in bursts)
    ends = [total for total, burst in zip(totals, bursts, strict=True) if burst.ends_in_pause]
    counts = Counter(end - start for start, end in pairwise(ends) if end - start >= MIN_SIDE)
    return [lines for lines, _ in counts.most_common(1)]


def _end_of_prelude(pages: list[Page]) -> int:
    """Return the index of the first page after menus and debug text, judged by its characters."""

    def characters(page: Page) -> Counter[str]:
        content = page.content
        text = without_escapes(content) if isinstance(content, str) else "".join(content.rows())
        return Counter("".join(text.split()))

    # The very last page may be an ending, or unfinished.
    late = set().union(*map(characters, pages[-3:-1]))
    for number, counts in enumerate(map(characters, pages)):
        if sum(counts[char] for char in late) > NEARLY_ALL * counts.total():
            return number
    return 0


def _likely_rows(lines: list[str]) -> list[str]:
    """Group lines by width; return the group with most text and fewest distinct characters."""
    by_width: dict[int, list[str]] = defaultdict(list)
    for line in lines:
        by_width[len(without_escapes(line))].append(line)

    def weight(group: list[str]) -> float:
        text = without_escapes("".join(group[1:]))
        return len(text) / (1 + len(set(text))) ** 2

    return max(by_width.values(), key=weight, default=[])


def _within_limits(lines: list[str]) -> list[str]:
    """Leave out lines that are too long to be rows, and any that would exceed `_MAX_CELLS`."""
    measured = ((line, len(without_escapes(line))) for line in lines)
    kept = [(line, width) for line, width in measured if width**2 <= _MAX_CELLS]
    widest = max((width for _, width in kept), default=0)
    return [line for line, _ in kept[: _MAX_CELLS // (widest + 1)]]


def _stacked(
    screens: Iterator[Screen] | Sequence[Screen],
    is_printed: bool,
    limit: tuple[int | None, int | None] = (None, None),
) -> Screens:
    """Put screens into one array, padded to the largest, for as long as `_MAX_CELLS` allows."""
    kept: list[Screen] = []
    height = width = 1
    for screen in screens:
        shape = max(height, screen.chars.shape[0]), max(width, screen.chars.shape[1])
        if kept and (len(kept) + 1) * shape[0] * shape[1] > _MAX_CELLS:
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
    """Lay out the lines in chunks, since they may exceed the height limit of one frame."""
    parts = []
    style = 0
    for start in range(0, len(lines), _LINES_AT_ONCE):
        text = "\n".join(lines[start : start + _LINES_AT_ONCE])
        parts.append(laid_out(styled(style, text)))
        style = style_after(style, text)
    whole = _stacked(parts, is_printed=True)
    chars = whole.chars.reshape(-1, whole.chars.shape[2])[: len(lines)]
    if whole.styles is None:
        return Screen(chars, np.zeros((0, 0), np.int64))
    return Screen(chars, whole.styles.reshape(-1, chars.shape[1])[: len(lines)])


def _has_words(line: str) -> bool:
    return sum(map(str.isalpha, set(without_escapes(line)))) > _MAX_LETTERS_AS_MARKS


def _tops(has_words: Array, pitch: int) -> Iterator[int]:
    """Yield the lines at which the first screen may start, if screens are `pitch` lines tall.

    Complete output ends with a whole screen, so any remainder is likely to be an opening banner.
    Words must fall on the same lines of every screen, or the cuts would drift through the boards.
    """
    opening = has_words[:pitch]
    after_words = (np.flatnonzero(opening[:-1] & ~opening[1:]) + 1).tolist()
    for top in dict.fromkeys([0, len(has_words) % pitch, *after_words[:1], *after_words[-1:]]):
        count = min((len(has_words) - top) // pitch - 1, SCREENS_SAMPLED)  # without the ending
        screens = has_words[top : top + max(count, 0) * pitch].reshape(-1, pitch)
        if (screens == screens[:1]).all():
            yield top


def _cut(page: Screen, top: int, pitch: int, max_screens: int) -> Screens:
    """Cut a page into at most `max_screens` screens of `pitch` lines, starting at line `top`."""

    def screens(cells: Array) -> Array:
        lines = cells[top : top + max_screens * pitch]
        return np.pad(lines, ((0, -len(lines) % pitch), (0, 0))).reshape(-1, pitch, cells.shape[1])

    styles = screens(page.styles) if page.styles.size else None
    return Screens(screens(page.chars), styles, is_printed=True, limit=(None, pitch))
