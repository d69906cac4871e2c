"""Parsing a string literal or a bracketed list as one row of a grid."""

import re
from enum import Enum, auto
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.files.extraction.cells import EMPTY, digits_of, mark_of
from termgrid.files.extraction.syntax import Group, StringLiteral

SETTING = re.compile(r"(?<!\w)(\w++)[ \t]*+(?::=|=>|[:=])\s*+([-+]?[\w.]++)")
_VALUE = re.compile(r"[^\s,;]+")
_AXES = (("x", "y"), ("col", "row"), ("column", "row"), ("c", "r"))
_STATES = ("alive", "isalive", "is_alive", "live", "state", "value")


class RowKind(Enum):
    """Whether a parsed row is a string's lines, a list's members or a point's x and y."""

    TEXT = auto()  # the lines of a string
    CELLS = auto()  # the members of a list
    POINT = auto()  # x and y


class Row(NamedTuple):
    """The content of one string or list, and the line of the text on which it starts."""

    kind: RowKind
    line: int
    values: list[str]
    is_tuple: bool = False
    spans_lines: bool = False


def name_before(item: StringLiteral | Group) -> str | None:
    """Return the variable or key that `item` is assigned to by `:` or `=`.

    Return "" if that name cannot be read, and None if there is no assignment.
    """
    statement = re.split("[,;]", item.before[-200:].replace("::", "."))[-1].rstrip()
    named = [line for line in statement.split("\n") if re.search("[:=]", line)]
    if not named:
        return None
    name = re.search(r"(\w+)\s*[:=]", named[-1])
    return name[1] if name else ""


def row_of(item: StringLiteral | Group) -> Row | None:
    """Read an item as one row, or return None if it is anything else."""
    if isinstance(item, StringLiteral):
        return _text_row(item)
    if point := _point(item):
        return point
    if item.bracket == "(" and len(item.items) == 1 and not item.tail.strip():
        (inner,) = item.items  # as in list("..#") or np.array([0, 1])
        return row_of(inner) if name_before(inner) is None else None
    values = [value for line in lines_of_cells(item) or () for value in line]
    is_empty_list = item.bracket != "(" and not item.items and not item.tail.strip()
    if values or is_empty_list:
        return Row(RowKind.CELLS, item.line, values, is_tuple=item.bracket == "(")
    return None


def lines_of_cells(group: Group) -> list[list[str]] | None:
    """Return a list's values, line by line as written, or None unless they are all cells."""
    lines: dict[int, list[str]] = {}
    for item in group.items:
        if isinstance(item, Group) or item.before.strip(" \t\n,"):
            return None
        lines.setdefault(item.line, []).append(item.value or EMPTY)
    if not group.items:  # MATLAB ends a row with a semicolon
        written = re.split("[\n;]", group.tail)
        lines = dict(enumerate(map(_VALUE.findall, written)))
    elif group.tail.strip(" \t\n,"):
        return None
    kinds = set().union(*lines.values())
    if not group.items and len(kinds) > 1 and _is_elided(kinds):
        raise elision_error(group.line)
    # In quotes, a run of zeros and ones is a row and not a number.
    is_cell = _is_quoted_cell if group.items else _is_cell
    return [line for line in lines.values() if line] if all(map(is_cell, kinds)) else None


def elision_error(line: int) -> InputError:
    cause = "'...' stands for cells that were left out"
    return InputError(f"{cause}; print them all, as numpy's tolist() does", line)


def _is_elided(values: set[str]) -> bool:
    """Return whether the values are cells and an ellipsis, as numpy prints a large array."""
    dots = values & {"...", "…"}
    return bool(dots) and all(map(mark_of, values - dots))


def _is_cell(value: str) -> bool:
    return len(value) == 1 or bool(mark_of(value) or digits_of(value))


def _is_quoted_cell(value: str) -> bool:
    return len(value) == 1 or (value.isalpha() and bool(mark_of(value)))


def _text_row(text: StringLiteral) -> Row:
    lines = re.split("\r?\n", text.value)
    if len(lines) > 1 and not lines[-1].strip():
        lines.pop()
    opens_on_its_own_line = len(lines) > 1 and not lines[0].strip()
    if opens_on_its_own_line:
        lines.pop(0)
    line = text.line + 1 if opens_on_its_own_line and text.spans_lines else text.line
    return Row(RowKind.TEXT, line, lines, spans_lines=text.spans_lines)


def _point(group: Group) -> Row | None:
    """Read a point such as `{x: 1, y: 2}` or `Cell(row=2, col=1)` as a row, or return None.

    The row's values are x and y, or are empty if the point is marked as a dead cell.
    """
    if len(group.items) > 8 or len(group.tail) > 1000:
        return None
    code = "".join(
        item.before[-200:] + (item.value[:50] if isinstance(item, StringLiteral) else "()")
        for item in group.items
    )
    fields = {name.lower(): value for name, value in SETTING.findall(code + group.tail)}
    for across, down in _AXES:
        x, y = (digits_of(fields.get(name, "")) for name in (across, down))
        if x and y:
            is_dead = any(mark_of(fields.get(name, "")) == EMPTY for name in _STATES)
            return Row(RowKind.POINT, group.line, [] if is_dead else [x, y])
    return None
