"""A grid's rows, where the file's line ends do not follow them."""

import re

from termgrid.life.field import Field
from termgrid.life.formats.pattern import ALIVE


def rewrapped(rows: list[str], field: Field, notes: list[str]) -> list[str]:
    """`rows` have a mark for every cell, and no spaces."""
    filled = [row for row in rows if row]
    if _is_one_stream(filled, field):
        cells = "".join(filled)
        notes.append(f"cut the run of {len(cells)} cells into rows of {field.width}")
        return [cells[start : start + field.width] for start in range(0, len(cells), field.width)]
    if len(filled) == len(rows):
        return rows
    is_whole_field = len(filled) == field.height and set(map(len, filled)) == {field.width}
    has_digits = set(filled[0]) <= set("01")
    if is_whole_field or (has_digits and _is_in_groups(rows)):
        notes.append("left out the blank lines between the rows")
        return filled
    if has_digits:  # in `.cells` that is the rule, and no guess
        notes.append("read each blank line as a row of dead cells")
    return rows


def _is_one_stream(rows: list[str], field: Field) -> bool:
    """The field on one line or a cell to a line, give or take a row."""
    if min(field.width, field.height) < 3 or (len(rows) > 1 and max(map(len, rows)) > 1):
        return False
    is_printed_plane = rows[0][0] == rows[-1][-1] == ALIVE
    miscount = abs(sum(map(len, rows)) - field.width * field.height)
    return miscount <= field.width and not is_printed_plane


def _is_in_groups(rows: list[str]) -> bool:
    """Whether a blank line follows every so many rows."""
    *groups, last = map(len, re.split("\n+", "".join("x" if row else "\n" for row in rows)))
    return len(groups) > 1 and len(set(groups)) == 1 and last <= groups[0] + 1
