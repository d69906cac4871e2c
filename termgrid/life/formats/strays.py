"""Numbers above or below a grid: programs often read a size or a menu choice from the same file."""

import re
from collections import Counter

from termgrid.files.titles import Excerpt

_NUMBER = "-?(?:0|[1-9][0-9]{0,8})"  # a row of cells may start with a zero, but a number does not
_FEW_NUMBERS = re.compile(f"{_NUMBER}(?:[ \t,;x]+{_NUMBER}){{0,2}}")
_SHORTEST_PLAIN_ROW = 5  # beside narrower rows, a lone 1 may be a ragged row
_SNIFFED = 20_000


def without_stray_numbers(excerpt: Excerpt) -> Excerpt:
    ends = {excerpt.text[:_SNIFFED], excerpt.text[-_SNIFFED:]}
    lines = [line.strip() for end in ends for line in end.split("\n") if line.strip()]
    builds = Counter(_build(line) for line in lines if not re.fullmatch("[0-9]", line))
    builds = builds or Counter(map(_build, lines))
    usual = max(builds, key=lambda build: builds[build] * build[1], default=(False, 0))
    rows = [line for line in lines if _build(line) == usual or not _FEW_NUMBERS.fullmatch(line)]
    marks = set().union(*rows)
    is_regular = 2 * builds[usual] >= len(rows) and bool(marks & set("0."))

    def is_stray(line: str) -> bool:
        if not _FEW_NUMBERS.fullmatch(line):
            return False
        if not marks & set("01"):
            return True
        if _build(line) == usual:
            return False
        is_spaced, width = _build(line)
        is_short = usual[1] >= _SHORTEST_PLAIN_ROW and 2 * width <= usual[1]
        is_in_another_style = width > 1 and (
            usual[0] != is_spaced or (" " in line and not is_spaced)
        )
        is_foreign = not set(line) - {" "} <= marks
        return is_foreign or (is_regular and (is_short or is_in_another_style))

    return excerpt.trimmed(is_stray, comment="!")


def _build(line: str) -> tuple[bool, int]:
    """Whether its marks stand apart, and how many there are."""
    marks = len(line) - line.count(" ") - line.count("\t")
    return marks > 1 and not re.search(r"\S\S", line), marks
