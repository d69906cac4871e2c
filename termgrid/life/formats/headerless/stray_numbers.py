"""Numbers above or below a grid: programs often read a size or a menu choice from the same file."""

import re
from collections import Counter
from typing import NamedTuple

from termgrid.files.excerpt import Excerpt

_NUMBER = "-?(?:0|[1-9][0-9]{0,8})"  # a row of cells may start with a zero, but a number does not
_FEW_NUMBERS = re.compile(f"{_NUMBER}(?:[ \t,;x]+{_NUMBER}){{0,2}}")
_SHORTEST_PLAIN_ROW = 5  # beside narrower rows, a lone 1 may be a ragged row
_SNIFFED = 20_000


class _Build(NamedTuple):
    """How a line is made. The rows of a grid are mostly made alike."""

    is_spaced: bool  # its marks stand apart
    width: int  # in marks


def without_stray_numbers(excerpt: Excerpt) -> Excerpt:
    ends = {excerpt.text[:_SNIFFED], excerpt.text[-_SNIFFED:]}
    lines = [line.strip() for end in ends for line in end.split("\n") if line.strip()]
    usual, usual_count = _usual_build(lines)
    rows = [line for line in lines if _build(line) == usual or not _FEW_NUMBERS.fullmatch(line)]
    marks = set().union(*rows)
    is_regular = 2 * usual_count >= len(rows) and not marks.isdisjoint("0.")

    def is_stray(line: str) -> bool:
        if not _FEW_NUMBERS.fullmatch(line):
            return False
        if marks.isdisjoint("01"):
            return True
        build = _build(line)
        if build == usual:
            return False
        is_short = usual.width >= _SHORTEST_PLAIN_ROW and 2 * build.width <= usual.width
        is_grouped = " " in line and not build.is_spaced
        is_in_another_style = build.width > 1 and (build.is_spaced != usual.is_spaced or is_grouped)
        is_foreign = not marks.issuperset(line.replace(" ", ""))
        return is_foreign or (is_regular and (is_short or is_in_another_style))

    return excerpt.trimmed(is_stray, comment="!")


def _usual_build(lines: list[str]) -> tuple[_Build, int]:
    """The one that holds the most marks, and how many lines have it. Lone digits count last."""
    builds = Counter(_build(line) for line in lines if not re.fullmatch("[0-9]", line))
    builds = builds or Counter(map(_build, lines))
    usual = max(builds, key=lambda build: builds[build] * build.width, default=_Build(False, 0))
    return usual, builds[usual]


def _build(line: str) -> _Build:
    width = len(line) - line.count(" ") - line.count("\t")
    return _Build(width > 1 and not re.search(r"\S\S", line), width)
