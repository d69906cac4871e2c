"""Finding the grid literal in source code or a data file, and the settings assigned near it."""

import re
from collections.abc import Iterator

from termgrid.base import InputError, quoted
from termgrid.files.extraction.grids import PAIRS, POINTS, Grid, IsRow, Rank, find_grids
from termgrid.files.extraction.rows import SETTING, name_before
from termgrid.files.extraction.syntax import Group, StringLiteral, parse

_WIDTHS = ("width", "cols", "columns", "w")
_CODE = re.compile(r"\w[\w ]*+=|>>>|[;,]$")
_BANNER_OR_SIZE = re.compile(r"#(?: .*)?|[#=*-]{4,}|(?=.*[2-9])[0-9]{1,4}(?:[ ,x]+[0-9]{1,4})?")
_OFFSET = re.compile(r"\((?:-1|0|1), (?:-1|0|1)\)")
_CELL_ASSIGNMENT = re.compile(  # as in grid[1][2] = 1, but not the declaration int grid[3][3] = {
    r"(?m)^[ \t]*+\w++\[[0-9:]++(?:\]\[|, ?)[0-9:]++\][ \t]*+=[ \t]*+[^\s={]"
)
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")  # word processors curl them
_MAX_SETTING_LENGTH = 200

NamedValues = dict[str, str]


def read_literal(text: str, is_row: IsRow) -> tuple[Grid, NamedValues] | None:
    """Return the grid literal and its settings, or None if the text should be read as plain."""
    if not text.isascii():
        text = text.translate(_STRAIGHT_QUOTES)
    parsed = parse(text) if re.search(r"""[\[({"'`]""", text) else None
    if not parsed:
        return None
    root, loose_lines = parsed
    # A row outside all brackets and quotes means they belong to a title or a comment.
    has_loose_rows = False
    for line in map(str.strip, loose_lines):
        if line and not _CODE.match(line) and is_row(line):
            if not _BANNER_OR_SIZE.fullmatch(line):
                return None
            has_loose_rows = True
    grids = [] if _is_quoted_table(root) else list(find_grids(root, is_row))
    grids = [grid for grid in grids if not _is_kernel(grid)]
    if not grids or (has_loose_rows and all(grid.rank < Rank.DRAWING for grid in grids)):
        return None
    grid = _best_candidate(grids, is_row)
    if grid is None or (grid.kind == PAIRS and len(grid.rows) == len(root.items) and not grid.name):
        return None  # bare pairs may have a count or a heading, which the caller parses
    if not grid.kind:
        cause = "these rows are neither cells of 0 and 1 nor pairs of coordinates; give either"
        raise InputError(cause, grid.lines[0])
    _refuse_computed_cells(grid, text)
    settings: NamedValues = {}
    for name, value in _settings(root, grid.name):
        settings.setdefault(name.lower(), value)
    return _cut_to_width(grid, settings), settings


def _is_quoted_table(root: Group) -> bool:
    """Return whether the text is a spreadsheet's export, where each string is a cell, not a row."""
    lines = [
        item.line
        for item in root.items
        if isinstance(item, StringLiteral) and name_before(item) is None
    ]
    return len(lines) == len(root.items) and 1 < len(set(lines)) <= len(lines) / 2


def _refuse_computed_cells(grid: Grid, text: str) -> None:
    """Raise `InputError` if some cells are set by code rather than listed in the literal."""
    advice = "write every cell out, since code is not run"
    if grid.is_computed:
        raise InputError(f"some rows of this grid are computed; {advice}", grid.lines[0])
    if assignment := _CELL_ASSIGNMENT.search(text):
        line = text.count("\n", 0, assignment.start()) + 1
        raise InputError(f"this statement sets a cell; {advice}", line)


def _best_candidate(grids: list[Grid], is_row: IsRow) -> Grid | None:
    """Return the literal most likely to be the grid of cells, or None if none is convincing.

    Raise `InputError` if another could be the grid too.
    """
    best, *others = sorted(grids, key=lambda grid: (grid.rank, _size(grid)), reverse=True)
    if best.rank == Rank.ONE_ROW:
        if not best.kind or _size(best) < 3:
            return None
        is_clear = _size(best) > 2 * sum(map(_size, others))
    else:
        others = [grid for grid in others if _is_also_candidate(grid, best, is_row)]
        is_clear = not others
    if not is_clear:
        first, second = sorted((best, others[0]), key=lambda grid: grid.lines[0])
        cause = f"cannot tell whether {_called(first)} or {_called(second)} is the grid"
        raise InputError(f"{cause}; keep only one", first.lines[0])
    return best


def _is_also_candidate(other: Grid, best: Grid, is_row: IsRow) -> bool:
    """Return whether `other` could be the grid too, though it may rank below `best`."""
    is_pairs = other.kind in (PAIRS, POINTS)
    is_cell_list = is_pairs and is_row(other.rows[0]) and not _is_offsets(other)
    return other.rank == best.rank or is_cell_list or _is_lost_row(other, best)


def _is_kernel(grid: Grid) -> bool:
    return "kernel" in grid.name.lower()


def _is_offsets(grid: Grid) -> bool:
    """Return whether a list of pairs is a program's offsets from a cell to its neighbours."""
    return all(map(_OFFSET.fullmatch, grid.rows))


def _is_lost_row(row: Grid, grid: Grid) -> bool:
    """Return whether `row` looks like a row of `grid` that a typo has separated from the rest."""
    is_alike = row.kind == grid.kind and _size(row) == len(grid.rows[0])
    return is_alike and row.name in ("", grid.name)


def _size(grid: Grid) -> int:
    return sum(map(len, grid.rows))


def _called(grid: Grid) -> str:
    return f"{quoted(grid.name) if grid.name else 'the one'} on line {grid.lines[0]}"


def _settings(group: Group, grid_name: str) -> Iterator[tuple[str, str]]:
    """Yield (name, value) for each assignment except the grid. A list's value is its source."""
    for item in group.items:
        yield from SETTING.findall(item.before[-10 * _MAX_SETTING_LENGTH :])
        name = name_before(item)
        if isinstance(item, StringLiteral):
            if name and name != grid_name:
                yield name, item.value[:_MAX_SETTING_LENGTH]
            continue
        if name and name != grid_name:
            is_list = not item.items and not SETTING.search(item.tail[:_MAX_SETTING_LENGTH])
            yield name, item.tail[:_MAX_SETTING_LENGTH] if is_list else ""
        is_member_of_list = name is None and group.bracket and len(group.items) > 1
        is_the_grid = name and name == grid_name and item.bracket == "["
        if not is_member_of_list and not is_the_grid:
            yield from _settings(item, grid_name)
    yield from SETTING.findall(group.tail[: 10 * _MAX_SETTING_LENGTH])


def _cut_to_width(grid: Grid, settings: NamedValues) -> Grid:
    """Split a flat list of cells into rows, if `settings` has a width that divides its length.

    The list's own line breaks are ignored. A width that is used is removed from `settings`.
    """
    name = next((name for name in _WIDTHS if name in settings), "")
    if not re.fullmatch("[1-9][0-9]{0,8}", settings.get(name, "")):
        return grid
    width = int(settings[name])
    cells = "".join(grid.rows)
    is_flat = grid.is_flat and re.fullmatch(r"[^\s$!2-9]+", cells)
    if not is_flat or len(cells) % width:
        return grid
    del settings[name]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return grid._replace(rows=rows, lines=grid.lines[:1] * len(rows))
