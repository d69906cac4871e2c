"""Grids, read as they are drawn."""

import re
from collections import Counter

from termgrid.errors import InputError
from termgrid.inputs.decoding import MAX_BYTES, TOO_LARGE
from termgrid.inputs.titles import Excerpt
from termgrid.life.box import Box
from termgrid.life.field import Field
from termgrid.life.formats.borders import dedented, without_border
from termgrid.life.formats.pattern import ALIVE, Pattern, shape_from_rows, split_lines
from termgrid.life.formats.symbols import DEAD, PUNCTUATION, live_and_dead
from termgrid.life.shapes.shape import Shape

_SHORTEST_PLAIN_ROW = 5  # a lone digit beside narrower rows may be a ragged row


def read_grid(excerpt: Excerpt, field: Field, whole_text: str) -> Pattern:
    excerpt = _without_stray_numbers(excerpt)
    notes = excerpt.notes()
    if len(excerpt.text) + 7 * excerpt.text.count("\t") > 2 * MAX_BYTES:
        raise InputError(f"with its tabs expanded, it {TOO_LARGE}")
    lines = split_lines(excerpt.text.expandtabs())
    rows = _without_punctuation([line for line in lines if not line.lstrip().startswith("!")])
    if not any(rows):
        return Pattern(Shape(), notes=[*notes, "the grid has no live cells"])
    inside, has_sides = without_border(rows)
    if has_sides or len(inside) < len(rows):
        notes.append("left out the frame around the grid")
    live, dead = live_and_dead(inside, excerpt, notes)
    if dead:
        rows = _unwrapped(_without_spaces(inside, dead, excerpt, notes), field, notes)
    elif has_sides:
        rows = _unspaced(inside, field)
    else:
        rows = _whole_field(whole_text, field) or dedented(inside)
    marks = str.maketrans(dict.fromkeys(live, ALIVE))
    return Pattern(_placed([row.translate(marks) for row in rows], field), notes=notes)


def _without_stray_numbers(excerpt: Excerpt) -> Excerpt:
    """Programs that read such grids often take a size or a menu choice from the same file."""
    widths = Counter(len("".join(line.split())) for line in excerpt.text[:20_000].split("\n"))
    del widths[0]
    usual = max(widths, key=lambda width: widths[width] * width, default=0)
    is_ragged = len(widths) > 3 or usual < _SHORTEST_PLAIN_ROW

    def is_stray(line: str) -> bool:
        if not re.fullmatch(r"[0-9]{1,4}([ ,x]+[0-9]{1,4})?", line):
            return False
        if re.search("[2-9]", line):
            return len("".join(line.split())) != usual or " " in line
        return not is_ragged and len(line) <= 2 and (line != "0" or "1" in excerpt.text)

    is_drawn_in_spaces = not re.search(r"[0.\-_]", excerpt.text) and "1" in excerpt.text
    return excerpt if is_drawn_in_spaces else excerpt.trimmed(is_stray, comment="!")


def _without_punctuation(rows: list[str]) -> list[str]:
    """Spreadsheet rows and lists from a program, as plain rows."""
    if not any(re.search("[,;]", row) for row in rows[:3]):
        return rows
    if len(rows) == 1:
        rows = re.split(r"[\]})]\s*,?\s*[\[{(]", rows[0])
    wrapping = PUNCTUATION.replace(",", "").replace(";", "") + " "
    # An empty cell is a dead one, unless dead cells are written out.
    ending = wrapping + ",;" * bool(set().union(*rows) & set("0" + DEAD))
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
    if is_ragged and len({len(row) - len(row.lstrip()) for row in rows if row.strip()}) > 1:
        notes.append("took the uneven spaces before the rows as indentation")
    return packed


def _is_spaced(rows: list[str]) -> bool:
    return not any(re.search("[^ ][^ ]", row) for row in rows)


def _unwrapped(rows: list[str], field: Field, notes: list[str]) -> list[str]:
    """The field's rows, where the file runs them together or sets them apart."""
    filled = [row for row in rows if row]
    is_one_line = len(rows) == 1 < field.height and len(rows[0]) == field.width * field.height
    if is_one_line and not rows[0][0] == rows[0][-1] == ALIVE:  # --print can write such a line
        notes.append(f"read the one line of {len(rows[0])} cells as {field}")
        return [rows[0][y * field.width : (y + 1) * field.width] for y in range(field.height)]
    if len(rows) > len(filled) == field.height and set(map(len, filled)) == {field.width}:
        notes.append(f"left out the blank lines between the {field.height} rows")
        return filled
    if len(rows) > 2 and not any(rows[1::2]) and set(rows[0]) <= set("01"):
        notes.append("left out the blank line after each row")
        return rows[::2]
    return rows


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
        for start in (0, 1):
            if not any(row[1 - start :: 2].strip() for row in rows):
                return [row[start::2] for row in rows]
    return rows


def _placed(rows: list[str], field: Field) -> Shape:
    """Centred; or from the field's corner if it overflows, in case the rest is empty."""
    drawn = Box.centered(max(map(len, rows)), len(rows))
    left, top = max(drawn.left, field.box.left), max(drawn.top, field.box.top)
    return shape_from_rows(rows, [left] * len(rows), range(top, top + len(rows)))
