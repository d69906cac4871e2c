"""Grids, read as they are drawn."""

import re

from termgrid.errors import InputError
from termgrid.files.decoding import MAX_BYTES, TOO_LARGE
from termgrid.files.titles import Excerpt
from termgrid.graphics.box import Box
from termgrid.life.field import Field
from termgrid.life.formats.pattern import ALIVE, Pattern, dedented, shape_from_rows, split_lines
from termgrid.life.formats.typed.borders import has_live_ring, without_border
from termgrid.life.formats.typed.strays import without_stray_numbers
from termgrid.life.formats.typed.symbols import DEAD, PUNCTUATION, live_and_dead
from termgrid.life.shapes.shape import Shape

_DOUBLED_MARKS = set("█▓▒■#@")  # programs print two of these, to make a cell square


def read_grid(excerpt: Excerpt, field: Field, whole_text: str) -> Pattern:
    excerpt = without_stray_numbers(excerpt)
    notes = excerpt.notes()
    most_expanded = len(excerpt.text) + 7 * excerpt.text.count("\t")
    if most_expanded > 2 * MAX_BYTES:
        raise InputError(f"with its tabs expanded, it {TOO_LARGE}")
    lines = split_lines(excerpt.text.expandtabs())
    rows = without_punctuation([line for line in lines if not line.lstrip().startswith("!")])
    if not any(rows):
        return Pattern(Shape(), notes=[*notes, "the grid has no live cells"])
    inside, has_sides = without_border(rows)
    if has_sides or len(inside) < len(rows):
        notes.append("left out the frame around the grid")
    live, dead = live_and_dead(inside, excerpt, notes)
    if dead:
        rows = _rewrapped(_without_spaces(inside, dead, excerpt, notes), field, notes)
    elif has_sides:
        rows = _unspaced(inside, field)
    else:
        rows = _whole_field(whole_text, field) or dedented(inside)
    marks = str.maketrans(dict.fromkeys(live, ALIVE))
    rows = [row.translate(marks) for row in rows]
    if has_live_ring(rows):
        notes.append("read the ring around the grid as live cells, since it is drawn like them")
    if live <= _DOUBLED_MARKS and _is_drawn_double(rows):
        notes.append("read each character as a cell, though cells may be drawn two characters wide")
    return Pattern(_placed(rows, field), notes=notes)


def _is_drawn_double(rows: list[str]) -> bool:
    """Whether every run of live cells has an even length, in more than a block's two rows."""
    live_rows = [row for row in rows if ALIVE in row]
    is_block = len(live_rows) == 2 and all(row.count(ALIVE) == 2 for row in live_rows)
    has_odd_run = any(ALIVE in row.replace(2 * ALIVE, "") for row in live_rows)
    return bool(live_rows) and not is_block and not has_odd_run


def without_punctuation(rows: list[str]) -> list[str]:
    """Spreadsheet rows and lists from a program, as plain rows."""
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
    """Where dead cells have a symbol of their own, spaces only indent, separate or group."""
    packed = [row.replace(" ", "") for row in rows]
    is_ragged = len(set(map(len, packed)) - {0}) > 1
    if is_ragged and dead != {"0"} and not _is_spaced(rows):
        for row in rows:
            if " " in (cells := row.strip()):
                offset = excerpt.text.find(cells) + cells.index(" ")
                way_out = f"remove it or write {min(dead)!r}"
                raise excerpt.error_at(offset, f"cannot tell whether a space is a cell; {way_out}")
    indents = (len(row) - len(row.lstrip()) for row in rows if row.strip())
    if is_ragged and len(set(indents)) > 1:
        notes.append("took the uneven spaces before the rows as indentation")
    return packed


def _is_spaced(rows: list[str]) -> bool:
    return not any(re.search("[^ ][^ ]", row) for row in rows)


def _rewrapped(rows: list[str], field: Field, notes: list[str]) -> list[str]:
    """The true rows, where the line ends do not follow them. `rows` have a mark for every cell."""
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
    outline = "".join("x" if row else " " for row in rows)
    *groups, last = map(len, re.split(" +", outline))
    return len(groups) > 1 and len(set(groups)) == 1 and last <= groups[0] + 1


def _whole_field(text: str, field: Field) -> list[str] | None:
    """Blank rows and columns at the edges count when they make the drawing the field's size."""
    if len(set(text) - set(" \t\n")) > 1:
        return None
    for lines in (text.removesuffix("\n"), text.strip("\n")):
        if lines.count("\n") + 1 == field.height:
            rows = _unspaced(lines.expandtabs().split("\n"), field)
            if max(len(row.rstrip()) for row in rows) <= field.width:
                return [row.rstrip().ljust(field.width) for row in rows]
    return None


def _unspaced(rows: list[str], field: Field) -> list[str]:
    """A drawing twice the field's width, with every second column blank, has separators."""
    if abs(max(map(len, rows)) - 2 * field.width) <= 1:
        for first_cell, first_gap in ((0, 1), (1, 0)):
            if not any(row[first_gap::2].strip() for row in rows):
                return [row[first_cell::2] for row in rows]
    return rows


def _placed(rows: list[str], field: Field) -> Shape:
    """Centred; or from the field's corner if it overflows, in case the rest is empty."""
    drawn = Box.centered(max(map(len, rows)), len(rows))
    left, top = max(drawn.left, field.box.left), max(drawn.top, field.box.top)
    return shape_from_rows(rows, [left] * len(rows), range(top, top + len(rows)))
