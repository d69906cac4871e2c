"""Patterns with no header to say what they are: `.cells`, typed grids and lists of cells."""

import re
from dataclasses import replace

import numpy as np

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt, is_title
from termgrid.files.extraction.cells import is_emoji_row
from termgrid.files.extraction.unwrap import Unwrapped
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.formats.comments import leading_rule
from termgrid.life.formats.coordinates import Axes, starts_with_pair
from termgrid.life.formats.headerless import coordinate_list
from termgrid.life.formats.headerless.grid import read_grid
from termgrid.life.formats.headerless.stated_size import cut_to_stated_size
from termgrid.life.formats.headerless.symbols import DRAWING_SYMBOLS
from termgrid.life.formats.pattern import Origin, Pattern
from termgrid.life.shapes.shape import Shape

COMMENT = "!"
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*!(.*)")
_CELLS_ROW = re.compile(r"(?m)[ \t]*[.Oo*]+[ \t]*$")  # with a comment, it marks a `.cells` file
_SNIFFED = 20_000  # characters that decide between coordinates and a grid
_COLUMN_HEADS = re.compile(r"(?i)\W*(x|y|rows?|col(umn)?s?)\W+(?!\1)(x|y|rows?|col(umn)?s?)\W*")
# A pair of which a spreadsheet has lost one number is still no title.
_LOST = r"(?:nan|-?inf(?:inity)?|n/a)"
_LOST_NUMBER = re.compile(rf"(?i){_LOST}[ \t,;]++-?[0-9]|-?[0-9]++[ \t,;]++{_LOST}$")
_ADVICE = "give RLE, .cells, Life 1.05 or 1.06, macrocell, or a grid such as .O."


def read_literal_pairs(literal: Unwrapped, field: Field | None, axes: Axes | None) -> Pattern:
    """Return the pattern for a list of coordinates that was found in code or data."""
    xs, ys = np.array(literal.pairs, np.int64).T
    pattern = coordinate_list.pattern_of_pairs(xs, ys, _finite(field), axes, literal.names_axes)
    pattern.origin = Origin.TYPED
    return pattern


def _finite(field: Field | None) -> Field:
    """Return a finite grid of `field`'s size, using the default for an infinite or missing side."""
    field = field or DEFAULT_FIELD
    return Field(field.width or DEFAULT_FIELD.width, field.height or DEFAULT_FIELD.height)


def read_headerless(whole: Excerpt, field: Field | None, axes: Axes | None) -> Pattern:
    """Read a grid or a list of cells. Without `axes`, the order within a pair is guessed."""
    notes: list[str] = []
    whole = cut_to_stated_size(whole, notes)
    text = whole.text
    excerpt = whole.trimmed(_is_heading, COMMENT)
    if not excerpt.text and (excerpt.skipped or COMMENT not in text):
        number, line = excerpt.skipped[0] if excerpt.skipped else (whole.first_line, "")
        raise InputError(f"{quoted(line)} is not a Life pattern; {_ADVICE}", number)
    excerpt.check_mostly_read(_ADVICE)
    pattern = _read_comments(text)
    field = _finite(pattern.named_field() or field)
    if coordinate_list.is_coordinates(excerpt.text[:_SNIFFED]):
        cells = coordinate_list.read_coordinate_list(excerpt, field, axes)
    else:
        cells = read_grid(excerpt, field, text)
    if not (_COMMENT_LINE.search(text, 0, _SNIFFED) and _CELLS_ROW.match(excerpt.text)):
        pattern.origin = Origin.TYPED
    notes = cells.notes + notes
    return replace(pattern, shape=cells.shape, notes=notes, drawn=cells.drawn, axes=cells.axes)


def is_headerless_line(line: str) -> bool:
    """Return whether the line is a row, a list of cells or the heads of their columns."""
    return not _is_heading(line) or bool(_COLUMN_HEADS.fullmatch(line)) or is_emoji_row(line)


def _is_heading(line: str) -> bool:
    is_numbers = coordinate_list.NUMBERS.fullmatch(line[:_SNIFFED])
    if is_numbers or starts_with_pair(line) or _LOST_NUMBER.match(line):
        return False
    return is_title(line, DRAWING_SYMBOLS) or bool(_COLUMN_HEADS.fullmatch(line[:100]))


def _read_comments(text: str) -> Pattern:
    """Take the first name, rule, generation and author from `!` lines; the rest are comments."""
    pattern = Pattern(Shape())
    unseen = {"name", "rule", "generation", "author"}
    for comment in _COMMENT_LINE.findall(text, 0, _SNIFFED):
        word, colon, value = (part.strip() for part in comment.partition(":"))
        label = word.lower() if colon and word.lower() in unseen else ""
        unseen.discard(label)
        if label == "name":
            pattern.name = value
        elif label == "rule":
            pattern.set_rule(leading_rule(value) or value.partition("(")[0].strip())
        elif label == "generation" and re.fullmatch("[0-9]{1,30}", value):
            pattern.generation = int(value)
        elif label == "author":
            pattern.author = value
        else:
            pattern.add_comment(comment.strip())
    return pattern
