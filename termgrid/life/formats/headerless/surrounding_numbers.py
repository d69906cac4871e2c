"""Stripping lines of numbers, such as a size or a menu choice, from above or below a text grid.

Programs often read those from the same file as the grid.
"""

import re
from collections import Counter
from typing import NamedTuple

from termgrid.files.excerpt import FRACTION, Excerpt

# A row of cells may start with a zero, but a whole number does not.
_NUMBER = rf"(?:{FRACTION}|[-+]?(?:0|[1-9][0-9]{{0,8}}))"
_FEW_NUMBERS = re.compile(f"{_NUMBER}(?:[ \t,;x]+{_NUMBER}){{0,2}}")
_MIN_PLAIN_ROW = 5  # beside narrower rows, a lone 1 may be a ragged row
_SNIFFED = 20_000


class _Layout(NamedTuple):
    """A line's spacing and width. The rows of a grid mostly share one layout."""

    is_spaced: bool  # whether whitespace separates the symbols
    width: int  # in symbols


def without_surrounding_numbers(excerpt: Excerpt) -> Excerpt:
    """Strip short numeric lines above or below a grid, if they do not look like its rows."""
    ends = {excerpt.text[:_SNIFFED], excerpt.text[-_SNIFFED:]}
    lines = [line.strip() for end in ends for line in end.split("\n") if line.strip()]
    dominant, dominant_count = _dominant_layout(lines)
    counts = Counter(mark for line in lines for mark in set(line))
    rows = [line for line in lines if _is_surely_a_row(line, dominant, counts)]
    marks = set().union(*rows)
    is_regular = 2 * dominant_count >= len(rows) and not marks.isdisjoint("0.")

    def is_extraneous(line: str) -> bool:
        if not _FEW_NUMBERS.fullmatch(line):
            return False
        if marks.isdisjoint("01"):
            return True
        is_foreign = not marks.issuperset(line.replace(" ", ""))
        layout = _layout(line)
        if layout == dominant:
            return is_foreign
        is_short = dominant.width >= _MIN_PLAIN_ROW and 2 * layout.width <= dominant.width
        is_grouped = " " in line and not layout.is_spaced
        is_in_another_style = layout.width > 1 and (
            layout.is_spaced != dominant.is_spaced or is_grouped
        )
        return is_foreign or (is_regular and (is_short or is_in_another_style))

    return excerpt.trimmed(is_extraneous, comment="!")


def _is_surely_a_row(line: str, dominant: _Layout, counts: Counter[str]) -> bool:
    """Return whether a line is cells, not a number. `counts` counts the lines per symbol."""
    if not _FEW_NUMBERS.fullmatch(line):
        return True
    digits = "01" if counts["0"] > 1 or counts["1"] > 1 else ""  # a grid has both, or neither
    has_own_mark = any(counts[mark] == 1 for mark in line if mark not in digits)
    return _layout(line) == dominant and not has_own_mark


def _dominant_layout(lines: list[str]) -> tuple[_Layout, int]:
    """Return the line layout that covers the most characters, and how many lines have it.

    Lines of a single digit are counted only if there are no others.
    """
    layouts = Counter(_layout(line) for line in lines if not re.fullmatch("[0-9]", line))
    layouts = layouts or Counter(map(_layout, lines))
    dominant = max(
        layouts, key=lambda layout: layouts[layout] * layout.width, default=_Layout(False, 0)
    )
    return dominant, layouts[dominant]


def _layout(line: str) -> _Layout:
    width = len(line) - line.count(" ") - line.count("\t")
    return _Layout(width > 1 and not re.search(r"\S\S", line), width)
