"""Patterns with no header to say what they are: `.cells`, typed grids and bare coordinates."""

import re
from dataclasses import replace

from termgrid.errors import InputError, quoted
from termgrid.files.titles import Excerpt, is_title
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.coordinates import NUMBERS, read_bare_coordinates, starts_with_pair
from termgrid.life.formats.grid import read_grid
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.symbols import DRAWING_SYMBOLS
from termgrid.life.shapes.shape import Shape

COMMENT = "!"
_SNIFFED = 20_000  # characters that decide between coordinates and a grid
_COMMENT_IN_A_LIST = re.compile(r"!.*|(?:#|//)(?=.*[^\W\d_]{2}).*")  # a bare # may be a cell
_COLUMN_HEADS = re.compile(r"(?i)\W*(x|y|rows?|col(umn)?s?)\W+(?!\1)(x|y|rows?|col(umn)?s?)\W*")


def read_typed(text: str, field: Field | None) -> Pattern:
    excerpt = Excerpt(text).trimmed(_is_heading, COMMENT)
    if not excerpt.text and (excerpt.skipped or COMMENT not in text):
        number, line = excerpt.skipped[0] if excerpt.skipped else (1, "")
        way_out = "give RLE, .cells, Life 1.05 or 1.06, macrocell, or a grid such as .O."
        raise InputError(f"{quoted(line)} is not a Life pattern; {way_out}", number)
    pattern = _read_comments(text)
    if field is None and ":" in pattern.rule:
        field = Field.from_suffix(pattern.rule.partition(":")[2])
    field = field if field and field.is_finite else USUAL_FIELD
    if _is_coordinates(excerpt.text[:_SNIFFED]):
        cells = read_bare_coordinates(excerpt, field)
    else:
        cells = read_grid(excerpt, field, text)
    return replace(pattern, shape=cells.shape, notes=cells.notes)


def _is_heading(line: str) -> bool:
    if NUMBERS.fullmatch(line[:_SNIFFED]) or starts_with_pair(line):
        return False
    return is_title(line, DRAWING_SYMBOLS) or bool(_COLUMN_HEADS.fullmatch(line[:100]))


def _is_coordinates(text: str) -> bool:
    uncommented = (_COMMENT_IN_A_LIST.sub("", line) for line in text.split("\n"))
    lines = [line for line in uncommented if line.strip()]
    rows = [re.findall("[0-9]+", line) for line in lines if NUMBERS.fullmatch(line)]
    if 2 * len(rows) <= len(lines):
        return False
    if re.search("[2-9]|-1", "".join(lines)):
        in_grid_rows = sum(len("".join(row)) for row in rows if _is_row_of_digits(row))
        return 2 * in_grid_rows < sum(len("".join(row)) for row in rows)
    # Only zeros and ones: pairs such as `10 11` or `(0, 1)` are still no grid.
    numbers = [number for row in rows for number in row]
    is_padded = any(len(number) > 1 and number[0] == "0" for number in numbers)
    has_pairs = all(len(row) == 2 for row in rows[1:] or rows)
    return has_pairs and not is_padded and ("10" in numbers or "11" in numbers or "(" in text)


def _is_row_of_digits(numbers: list[str]) -> bool:
    """Zeros and ones, with at most a slip of the finger among them."""
    digits = "".join(numbers)
    others = len(digits) - digits.count("0") - digits.count("1")
    is_packed = digits in ("0", "1", "00") and len(numbers) == 1
    is_packed |= any(len(number) > 2 and number[0] == "0" for number in numbers)
    return is_packed or (len(numbers) != 2 and len(digits) >= 3 and others <= len(digits) / 20)


def _read_comments(text: str) -> Pattern:
    pattern = Pattern(Shape())
    for comment in re.findall(r"(?m)^[ \t]*!(.*)", text[:_SNIFFED]):
        label, colon, value = (part.strip() for part in comment.partition(":"))
        if colon and label.lower() == "name":
            pattern.name = value
        elif colon and label.lower() == "rule":
            pattern.rule = value.partition("(")[0].strip()
        elif colon and label.lower() == "generation" and re.fullmatch("[0-9]{1,30}", value):
            pattern.generation = int(value)
        elif label.lower() != "author" and " " in comment.strip():
            pattern.description = pattern.description or comment.strip()
    return pattern
