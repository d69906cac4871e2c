"""Parsing a pattern that is drawn as a grid of characters."""

import re

from termgrid.base import Box, InputError
from termgrid.files.decoding import MAX_BYTES, TOO_LARGE
from termgrid.files.excerpt import Excerpt
from termgrid.life.field import Field
from termgrid.life.formats.headerless.borders import has_live_ring, without_border
from termgrid.life.formats.headerless.surrounding_numbers import without_surrounding_numbers
from termgrid.life.formats.headerless.symbols import DEAD, PUNCTUATION, live_and_dead
from termgrid.life.formats.pattern import ALIVE, Pattern, dedented, shape_from_rows, split_lines
from termgrid.life.shapes.shape import Shape

_DOUBLED_MARKS = set("█▓▒■#@")  # programs print two of these, to make a cell square


def read_grid(excerpt: Excerpt, field: Field, whole_text: str) -> Pattern:
    """Read a drawing of cells, noting each guess. `whole_text` still has its blank margins."""
    excerpt = without_surrounding_numbers(excerpt)
    notes = excerpt.notes()
    max_expanded = len(excerpt.text) + 7 * excerpt.text.count("\t")
    if max_expanded > 2 * MAX_BYTES:
        raise InputError(f"with its tabs expanded, it {TOO_LARGE}")
    lines = split_lines(excerpt.text.expandtabs())
    lines = [line for line in lines if not line.lstrip().startswith("!")]
    inside, has_sides = unframed_rows(lines, notes)
    if not any(inside):
        return Pattern(Shape(), notes=[*notes, "the grid has no live cells"])
    live, dead = live_and_dead(inside, excerpt, notes)
    if has_sides and not dead:
        inside = _unspaced(inside, field)
    elif not dead:
        inside = _whole_field(whole_text, field) or dedented(inside)
    rows = cell_rows(inside, dead, excerpt, notes)
    rows = _rewrapped(rows, field, live, dead, notes) if dead else rows
    if has_live_ring(rows):
        notes.append("read the ring around the grid as live cells, since it is drawn like them")
    if live <= _DOUBLED_MARKS and _is_drawn_double(rows):
        notes.append("read each character as a cell, though cells may be drawn two characters wide")
    drawn = _place_for(rows, field)
    shape = shape_from_rows(rows, [drawn.left] * len(rows), range(drawn.top, drawn.bottom))
    return Pattern(shape, notes=notes, drawn=drawn)


def unframed_rows(lines: list[str], notes: list[str]) -> tuple[list[str], bool]:
    """Return the rows without brackets, commas or a frame, and whether bars fix their width."""
    rows = _without_punctuation(lines)
    inside, has_sides = without_border(rows) if any(rows) else (rows, False)
    if has_sides or len(inside) < len(rows):
        notes.append("left out the frame around the grid")
    return inside, has_sides


def cell_rows(rows: list[str], dead: set[str], excerpt: Excerpt, notes: list[str]) -> list[str]:
    """Return the rows with one character for each cell, which is `ALIVE` for a live one."""
    rows = _without_spaces(rows, dead, excerpt, notes) if dead else rows
    marks = str.maketrans(dict.fromkeys(set().union(*rows) - dead - {" "}, ALIVE))
    return [row.translate(marks) for row in rows]


def _is_drawn_double(rows: list[str]) -> bool:
    """Return whether cells look two characters wide: all runs even, and not a lone 2x2 block."""
    live_rows = [row for row in rows if ALIVE in row]
    is_block = len(live_rows) == 2 and all(row.count(ALIVE) == 2 for row in live_rows)
    has_odd_run = any(ALIVE in row.replace(2 * ALIVE, "") for row in live_rows)
    return bool(live_rows) and not is_block and not has_odd_run


def _without_punctuation(rows: list[str]) -> list[str]:
    """Turn spreadsheet rows, and lists from a program, into plain rows."""
    if not any(re.search("[,;]", row) for row in rows[:3]):
        return rows
    if len(rows) == 1:
        rows = re.split(r"[\]})]\s*,?\s*[\[{(]", rows[0])
    wrapping = PUNCTUATION.replace(",", "").replace(";", "") + " "
    # An empty cell is a dead one, unless dead cells are written out.
    has_dead_marks = not set().union(*rows).isdisjoint("0" + DEAD)
    ending = wrapping + ",;" if has_dead_marks else wrapping
    tables = (re.split("[,;]", row.rstrip(ending)) for row in rows)
    plain = ["".join(cell.strip(wrapping) or "." for cell in table) for table in tables]
    return "\n".join("" if row == "." else row for row in plain).strip("\n").split("\n")


def _without_spaces(
    rows: list[str], dead: set[str], excerpt: Excerpt, notes: list[str]
) -> list[str]:
    """Remove the spaces from a grid whose dead cells have a visible symbol.

    Raise an error if uneven row lengths suggest that a space may stand for a cell.
    """
    packed = [row.replace(" ", "") for row in rows]
    is_ragged = len(set(map(len, packed)) - {0}) > 1
    if is_ragged and dead != {"0"} and not _is_spaced(rows):
        for row in rows:
            if " " in (cells := row.strip()):
                offset = excerpt.text.find(cells) + cells.index(" ")
                advice = f"remove it or write {min(dead)!r}"
                raise excerpt.error_at(offset, f"cannot tell whether a space is a cell; {advice}")
    indents = (len(row) - len(row.lstrip()) for row in rows if row.strip())
    if is_ragged and len(set(indents)) > 1:
        notes.append("took the uneven spaces before the rows as indentation")
    return packed


def _is_spaced(rows: list[str]) -> bool:
    return not any(re.search("[^ ][^ ]", row) for row in rows)


def _rewrapped(
    rows: list[str], field: Field, live: set[str], dead: set[str], notes: list[str]
) -> list[str]:
    """Repair rows that were concatenated or separated by blank lines. Needs a dead symbol."""
    filled = [row for row in rows if row]
    has_digits = live | dead <= set("01")
    if _is_one_stream(filled, field, live):
        cells = "".join(filled)
        notes.append(f"cut the run of {len(cells)} cells into rows of {field.width}")
        return [cells[start : start + field.width] for start in range(0, len(cells), field.width)]
    if len(filled) == len(rows):
        return rows
    is_whole_field = len(filled) == field.height and set(map(len, filled)) == {field.width}
    if is_whole_field or (has_digits and _is_in_groups(rows)):
        notes.append("left out the blank lines between the rows")
        return filled
    if has_digits:  # `.cells` defines a blank line as a dead row, so it needs no note
        notes.append("read each blank line as a row of dead cells")
    return rows


def _is_one_stream(rows: list[str], field: Field, live: set[str]) -> bool:
    """Return whether the text lists all the field's cells on a single line, or one to a line.

    The number of cells may be off by up to one row.
    """
    if min(field.width, field.height) < 3 or (len(rows) > 1 and max(map(len, rows)) > 1):
        return False
    is_printed_plane = live == {ALIVE} and rows[0][0] == rows[-1][-1] == ALIVE
    miscount = abs(sum(map(len, rows)) - field.width * field.height)
    return miscount <= field.width and not is_printed_plane


def _is_in_groups(rows: list[str]) -> bool:
    """Return whether blank lines split the rows into groups of one size."""
    outline = "".join("x" if row else " " for row in rows)
    *groups, last = map(len, re.split(" +", outline))
    return len(groups) > 1 and len(set(groups)) == 1 and last <= groups[0] + 1


def _whole_field(text: str, field: Field) -> list[str] | None:
    """Return the rows with their blank margins, if those make the drawing the field's size."""
    if len(set(text) - set(" \t\n")) > 1:
        return None
    for lines in (text.removesuffix("\n"), text.strip("\n")):
        if lines.count("\n") + 1 == field.height:
            rows = _unspaced(lines.expandtabs().split("\n"), field)
            if max(len(row.rstrip()) for row in rows) <= field.width:
                return [row.rstrip().ljust(field.width) for row in rows]
    return None


def _unspaced(rows: list[str], field: Field) -> list[str]:
    """Drop every second column, if those are blank and the drawing is twice the field's width."""
    if abs(max(map(len, rows)) - 2 * field.width) <= 1:
        for first_cell, first_gap in ((0, 1), (1, 0)):
            if not any(row[first_gap::2].strip() for row in rows):
                return [row[first_cell::2] for row in rows]
    return rows


def _place_for(rows: list[str], field: Field) -> Box:
    """Return the box in which to place the rows, centred on the origin.

    Rows that overflow the field start at its left or top edge instead, as the excess may be empty.
    """
    box = Box.centered(max(map(len, rows)), len(rows))
    return box._replace(left=max(box.left, field.box.left), top=max(box.top, field.box.top))
