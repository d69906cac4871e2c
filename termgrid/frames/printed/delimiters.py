"""The ways in which programs set one frame off from the next, and telling which one is in use."""

import re
from collections import Counter
from itertools import compress, cycle, product, takewhile
from typing import Protocol

from termgrid.base.text import without_escapes
from termgrid.frames.printed.text_frame import HEADING, is_prose

CLEAR = "\x1b[2J"  # a form feed is read as this

# Clear the screen, go home, go up, reset, or restore the cursor.
_REDRAW = re.compile(r"\x1b(?:\[(?:[23]J|[01]?(?:;[01]?)?[Hf]|[0-9]*[AF]|u)|[c8])")
_RULER = re.compile(r"([-=*~_])\1{2,}")
_MOST_LINES_SNIFFED = 5000
_MOST_BLANKS = 3


class Delimiter(Protocol):
    how: str

    def split(self, text: str) -> list[str]:
        """The frames in `text`, which starts with one. The last item is the rest, maybe empty."""


class ByCodes:
    how = "screen codes"

    def split(self, text: str) -> list[str]:
        *parts, rest = _REDRAW.split(text)
        return [*filter(_fills_screen, parts), rest]


class ByHeadings:
    how = "headings"

    def __init__(self, word: str, is_below: bool) -> None:
        """Each heading has that word, and stands above its frame or else below it."""
        self._word = word
        self._is_below = is_below

    def split(self, text: str) -> list[str]:
        parts, start, found = [], 0, text.find(self._word)
        while found >= 0 and (end := text.find("\n", found)) >= 0:
            line_start = text.rfind("\n", 0, found) + 1
            if _heading_word(without_escapes(text[line_start:end])) == self._word:
                cut = end + 1 if self._is_below else line_start
                parts += [text[start:cut]] if cut > start else []
                start = cut
            found = text.find(self._word, end)
        return [*parts, text[start:]]


class ByBlankLines:
    how = "blank lines"

    def __init__(self, ruler: str = "") -> None:
        """A ruler such as `-----` counts as a blank line."""
        blank = rf"(?: ?|{re.escape(ruler)}{{3,}})" if ruler else " ?"
        self._gap = re.compile(rf"\n(?:(?:\x1b\[0?m)?{blank}\n)+")
        self._ruler_first = re.compile(rf"\A(?:{blank}\n)+")

    def split(self, text: str) -> list[str]:
        *blocks, rest = self._gap.split(self._ruler_first.sub("", text))
        parts, words = [], ""
        for block in blocks:
            if has_grid(block):
                parts.append(words + block)
                words = ""
            else:  # a title, which belongs with what follows
                words += block + "\n"
        return [*parts, words + rest]


class ByCount:
    how = "--rows"

    def __init__(self, rows: int, sample: str) -> None:
        """`sample` shows how many blank lines there are above and below each frame."""
        lines = [line for line in _plain_lines(sample) if not is_prose(line)]
        ruler = _ruler_of(lines)
        are_blank = [not (line.strip(ruler) if ruler else line) for line in lines]

        def fits(layout: tuple[int, ...]) -> bool:
            are_gaps = cycle([True] * layout[0] + [False] * rows + [True] * layout[1])
            return all(compress(are_blank, are_gaps))

        layouts = sorted(product(range(_MOST_BLANKS + 1), repeat=2), key=sum, reverse=True)
        self._above, self._below = next(filter(fits, layouts))
        self._rows = rows

    def split(self, text: str) -> list[str]:
        *lines, unfinished = text.split("\n")
        parts, start, kept, count = [], 0, [], 0
        for number, line in enumerate(lines, start=1):
            plain = without_escapes(line)
            is_words = not self._above < count < self._above + self._rows and is_prose(plain)
            count += not is_words
            if is_words or self._above < count <= self._above + self._rows:
                kept.append(_REDRAW.sub("", line))
            if count == self._above + self._rows + self._below:
                parts.append("\n".join(kept))
                start, kept, count = number, [], 0
        return [*parts, "\n".join([*lines[start:], unfinished])]


def choose_delimiter(sample: str, rows: int | None) -> Delimiter:
    """From the start of the output."""
    if rows:
        return ByCount(rows, _REDRAW.sub("", sample))
    lines = _plain_lines(sample)
    by_lines = _by_headings(lines) or ByBlankLines(_ruler_of(lines))
    screens = [part for part in _REDRAW.split(sample) if _fills_screen(part)]
    # A single clear at the start, or after a greeting, does not part one frame from another.
    if len(screens) > 2 or (len(screens) == 2 and len(by_lines.split(screens[1])) < 3):
        return ByCodes()
    return by_lines


def is_in_doubt(sample: str, likely_rows: int) -> bool:
    """Whether blank lines give frames of many heights, or nothing parts a long run of rows."""
    cut = choose_delimiter(sample, None)
    *parts, rest = cut.split(sample)
    heights = {sum(not is_prose(line) for line in _plain_lines(part)) for part in parts}
    is_unbroken = not parts and rest.count("\n") >= 2 * likely_rows
    # Trimmed rows of spaces are blank lines too, and so make every frame look short.
    is_ragged = len({len(line) for line in _plain_lines(sample) if line and not is_prose(line)}) > 1
    is_short = is_ragged and max(heights, default=likely_rows) < likely_rows
    return isinstance(cut, ByBlankLines) and (is_unbroken or len(heights) > 1 or is_short)


def has_grid(text: str) -> bool:
    """Whether there is more to it than words and empty lines."""
    lines = without_escapes(text[:2000]).split("\n")
    return len(text) > 2000 or any(line and not is_prose(line) for line in lines)


def top_margin(text: str) -> int:
    """How many empty lines stand above a frame's first row, below any caption."""
    above = list(takewhile(lambda line: not line or is_prose(line), _plain_lines(text[:2000])))
    return len(list(takewhile(lambda line: not line, reversed(above))))


def _plain_lines(text: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n", _MOST_LINES_SNIFFED)[:_MOST_LINES_SNIFFED]
    return list(map(without_escapes, lines))


def _fills_screen(part: str) -> bool:
    """A frame of nothing but spaces counts; a line end between two codes does not."""
    if len(part) > 2000:
        return True
    plain = without_escapes(part)
    return bool(plain.strip()) or (" " in plain and "\n" in plain) or "\x1b[4" in part


def _heading_word(line: str) -> str | None:
    heading = HEADING.match(line) if is_prose(line) else None
    if not heading:
        return None
    return heading["word"] or re.split(r"[\d\s]+", line[heading.end() :].strip())[0].rstrip("s")


def _by_headings(lines: list[str]) -> Delimiter | None:
    words = list(map(_heading_word, lines))
    counts = Counter(filter(None, words))
    if not counts:
        return None
    # Of `Generation 1` and `Population 5` together, the first heads the frame.
    word = next(word for word in counts if 2 * counts[word] > max(counts.values()))
    first = words.index(word)
    filled = [line for line in lines if line]
    has_bare_grid_above = any(lines[:first]) and not any(map(is_prose, lines[:first]))
    is_below = has_bare_grid_above and bool(lines[first - 1]) and is_prose(filled[-1])
    if is_below:
        word = list(counts)[-1]
    # One heading alone is a title, unless it follows a grid.
    return (
        ByHeadings(word, is_below)
        if counts[word] > 1 or has_grid("\n".join(lines[:first]))
        else None
    )


def _ruler_of(lines: list[str]) -> str:
    """The character of a line such as `-----`, unless the grid is drawn with it too."""
    rulers = {line[0] for line in lines if _RULER.fullmatch(line)}
    rows = "".join(line for line in lines if not _RULER.fullmatch(line) and not is_prose(line))
    return next((mark for mark in sorted(rulers) if rows and mark not in rows), "")
