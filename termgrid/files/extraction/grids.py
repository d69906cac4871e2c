"""Finding the lists and strings in parsed source code or data that could be a grid of cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.files.extraction.cells import digits_of, mark_of
from termgrid.files.extraction.rows import (
    Row,
    RowKind,
    elision_error,
    lines_of_cells,
    name_before,
    row_of,
)
from termgrid.files.extraction.syntax import Group, StringLiteral

IsRow = Callable[[str], bool]


class Rank(IntEnum):
    """Confidence that a candidate is the grid, and not a size or a list of neighbours."""

    ONE_ROW = 1
    NUMBERS = 2
    DRAWING = 3


class Grid(NamedTuple):
    """A list or string from source code that may be the grid of cells, rewritten as text rows."""

    rank: Rank
    rows: list[str]
    lines: list[int]  # where each row is in the text
    kind: str  # its description in a note; empty for numbers that are neither cells nor pairs
    name: str = ""
    is_flat: bool = False  # one list or string, so that its line breaks may mean nothing
    is_computed: bool = False  # some of its rows are expressions, so `rows` is only a part
    pairs: Sequence[tuple[int, int]] = ()  # the numbers themselves, if the rows are coordinates


_END_OF_A_LITERAL = re.compile(r"[\s,]*+(?:NULL|nullptr)?[\s,]*+")

_MAX_DIGITS = 18  # so that a coordinate fits in 64 bits

POINTS = "cells with named coordinates"
PAIRS = "pairs of numbers"


def find_grids(group: Group, is_row: IsRow, name: str = "") -> Iterator[Grid]:
    """Yield each list or string within the brackets `group` that could be a grid of cells.

    `name` is the variable or key that the group belongs to. `is_row` says whether a line of text
    could be a row of cells.
    """
    is_written_out = _is_written_out(group)
    for series, following in _series(group):
        own_name = name_before(series[0]) or name
        rows = [row for item in series if (row := row_of(item))]
        # Alone, a list is no row of something larger, unless it is the only point.
        is_table = len(series) > 1 or _is_only_point(group, rows)
        if is_table and len(rows) == len(series) and (grid := _table(rows, is_row)):
            for item in series[1:]:
                _refuse_elision(item.before, item.line)
            _refuse_elision(group.tail if group.bracket else "", series[-1].line)
            is_literal = is_written_out and _is_literal(series, following, group.bracket)
            yield grid._replace(name=own_name, is_computed=not is_literal)
            continue
        _refuse_damaged_row(series, rows)
        # One row of a list whose other rows cannot be read must not pass for the whole.
        is_whole = is_written_out and len(series) == 1
        for item in series:
            grids = _grids_within(item, is_row, own_name)
            yield from (grid for grid in grids if is_whole or not _may_be_one_row(grid))


def _may_be_one_row(grid: Grid) -> bool:
    return grid.is_flat or grid.rank == Rank.ONE_ROW


def _refuse_damaged_row(series: list[StringLiteral | Group], rows: list[Row]) -> None:
    """Refuse a list in which most items are rows of cells, but one cannot be read."""
    drawn = (row for row in rows[:1000] if row.kind is RowKind.CELLS and len(row.values) > 2)
    readable = sum(1 for row in drawn if all(map(mark_of, set(row.values))))
    if readable > min(len(series), 1000) / 2:
        for item in series:
            if not row_of(item):
                raise InputError("this row has a value that is no cell; write 0 or 1", item.line)


def _is_written_out(group: Group) -> bool:
    """Return whether a list has only literals: no variable, and no expression such as `[1] * 5`."""
    if group.bracket != "[":
        return True
    has_more = any(re.search(r"\*|\w\s*+,", item.before) for item in group.items)
    return not has_more and not group.tail.strip(" \t\n,")


def _is_literal(series: list[StringLiteral | Group], following: str, bracket: str) -> bool:
    """Return whether a series of rows is free of operators, variables and computed rows.

    `following` is the code after the last row.
    """
    statement_end = r"[;]|,\s*\w+\s*[:=]" if bracket else r"[;\n]"
    before = re.split(r"[;:=]" if bracket else r"[;:=\n]", series[0].before)[-1]
    after = re.split(statement_end, following)[0]
    between = [item.before for item in series[1:]]
    has_operator = any(re.search(r"[*%]\s*$|^\s*[*%]|\w\s*,", code) for code in [before, *between])
    return not has_operator and bool(_END_OF_A_LITERAL.fullmatch(after))


def _grids_within(item: StringLiteral | Group, is_row: IsRow, name: str) -> Iterator[Grid]:
    """Yield the possible grids of cells in one parsed string, flat list or nested list."""
    if isinstance(item, StringLiteral):
        row = row_of(item)
        grid = _table([row], is_row) if row else None
    elif lines := lines_of_cells(item):
        grid = _table([Row(RowKind.CELLS, item.line, values) for values in lines], is_row)
    else:
        yield from find_grids(item, is_row, name)
        return
    if grid:
        yield grid._replace(name=name, is_flat=isinstance(item, Group) or len(grid.rows) == 1)


def _is_only_point(group: Group, rows: list[Row]) -> bool:
    return bool(rows) and rows[0].kind is RowKind.POINT and group.bracket == "["


def _refuse_elision(code: str, line: int) -> None:
    if re.search(r"(?:\.\.\.|…)(?![\w.])", code):
        raise elision_error(line)


def _series(group: Group) -> list[tuple[list[StringLiteral | Group], str]]:
    """Split the items within a pair of brackets into sequences that could each be one list.

    A new sequence starts at an item that is given a name, or that follows unrelated code. Each
    comes with the code that follows it.
    """
    # Within brackets, a member may be made by a call: vec![0, 1], or new Point(1, 2).
    # Outside them, only by a prefix such as b"..#", or the dash of a YAML list.
    ending = re.compile(r";|(?<!\w)[0-9]" if group.bracket else r"[^\s,;+\\br-]")
    series: list[list[StringLiteral | Group]] = []
    for item in group.items:
        if _is_method_call(item):
            continue
        if not series or name_before(item) is not None or ending.search(item.before):
            series.append([])
        series[-1].append(item)
    following = [*(each[0].before for each in series[1:]), group.tail]
    return list(zip(series, following, strict=False))


def _is_method_call(item: StringLiteral | Group) -> bool:
    """Return whether `item` is the brackets of a call such as `.toCharArray()` or `.split("")`."""
    if isinstance(item, StringLiteral) or any(isinstance(inner, Group) for inner in item.items):
        return False
    return bool(re.fullmatch(r"\s*+\.\w+", item.before))


def _table(rows: list[Row], is_row: IsRow) -> Grid | None:
    """Combine rows into a grid if they are all text, all points or all cells; else return None."""
    kinds = {row.kind for row in rows}
    if kinds == {RowKind.TEXT}:
        return _text_grid(rows, is_row)
    if kinds == {RowKind.POINT}:
        return _pairs([row for row in rows if row.values], POINTS)
    return _cell_grid(rows, is_row) if kinds == {RowKind.CELLS} else None


def _text_grid(rows: list[Row], is_row: IsRow) -> Grid | None:
    """Return the rows' lines of text as a grid, if most of them pass `is_row`."""
    texts = [text for row in rows for text in row.values]
    lines = [
        row.line + n if row.spans_lines else row.line
        for row in rows
        for n in range(len(row.values))
    ]
    sample = [text for text in texts[:1000] if text.strip()]
    if not sample or 2 * sum(map(is_row, sample)) <= len(sample):
        return None
    return Grid(Rank.DRAWING if len(texts) > 1 else Rank.ONE_ROW, texts, lines, "quoted rows")


def _cell_grid(rows: list[Row], is_row: IsRow) -> Grid | None:
    """Read lists of values as coordinate pairs, cells, other numbers or single characters."""
    values = set().union(*(row.values for row in rows))
    marks = {value: mark_of(value) or "" for value in values}
    lines = [row.line for row in rows]
    rank = Rank.DRAWING if len(rows) > 1 else Rank.ONE_ROW
    are_numbers = all(map(digits_of, values))
    are_pairs = are_numbers and len(rows) > 1 and all(len(row.values) == 2 for row in rows)
    if are_pairs and (rows[0].is_tuple or not all(marks.values())):
        return _pairs(rows, PAIRS)
    if values and all(marks.values()):
        drawn = ["".join(marks[value] for value in row.values) for row in rows]
        return Grid(rank, drawn, lines, "rows of cells, with 1 or true as #")
    if values and are_numbers:
        return Grid(min(rank, Rank.NUMBERS), [" ".join(row.values) for row in rows], lines, "")
    if any(len(value) > 1 for value in values):
        return None
    text_rows = [Row(RowKind.TEXT, row.line, ["".join(row.values)]) for row in rows]
    grid = _text_grid(text_rows, is_row)
    return grid._replace(kind="rows of cells") if grid else None


def _pairs(rows: list[Row], kind: str) -> Grid | None:
    pairs = [_pair_of(row) for row in rows]
    lines = [row.line for row in rows]
    return Grid(Rank.NUMBERS, list(map(str, pairs)), lines, kind, pairs=pairs) if rows else None


def _pair_of(row: Row) -> tuple[int, int]:
    first, second = map(digits_of, row.values)
    if not (first and second) or max(len(first.lstrip("-")), len(second.lstrip("-"))) > _MAX_DIGITS:
        cause = "this is not a pair of coordinates; give two whole numbers for each cell"
        raise InputError(cause, row.line)
    return int(first), int(second)
