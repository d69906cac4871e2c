"""Lists of live cells, as pairs of numbers."""

import re

import numpy as np

from termgrid.errors import quoted
from termgrid.files.titles import Excerpt
from termgrid.life.field import Field
from termgrid.life.formats.pattern import BATCH, Pattern
from termgrid.life.shapes.builder import ShapeBuilder
from termgrid.life.shapes.shape import Indices, Shape

_SEPARATORS = " \t,;()[]{}\"'"
_GAP = f"[{re.escape(_SEPARATORS)}]"
_NUMBER = "[-+]?[0-9]{1,18}+(?![0-9])"
_PAIRS = re.compile(f"(?:{_GAP}*+(?:{_NUMBER}{_GAP}++{_NUMBER}(?![-+])|\n))*+{_GAP}*+")
NUMBERS = re.compile(f"(?:{_GAP}*+-?[0-9]++(?!-))++{_GAP}*+")
_REMARK = re.compile("(?:[#!]|//).*")


def starts_with_pair(line: str) -> bool:
    """Such a line is never a title, whatever follows."""
    return bool(re.match(f"{_GAP}*+{_NUMBER}{_GAP}++{_NUMBER}", line))


def read_pairs(excerpt: Excerpt) -> tuple[Indices, Indices]:
    """The first and the second number of every pair."""
    text = _REMARK.sub("", excerpt.text)
    pairs = _PAIRS.match(text)
    if pairs and pairs.end() < len(text):
        rest = text[pairs.end() : pairs.end() + 100].partition("\n")[0]
        cause = f"{quoted(rest)} is not a pair of coordinates; give two whole numbers for each cell"
        raise excerpt._replace(text=text).error_at(pairs.end(), cause)
    plain = text.translate(dict.fromkeys(map(ord, _SEPARATORS), " ")).strip()
    numbers = np.fromstring(plain, np.int64, sep=" ") if plain else np.zeros(0, np.int64)
    return numbers[0::2], numbers[1::2]


def shape_from_cells(xs: Indices, ys: Indices) -> Shape:
    builder = ShapeBuilder()
    for start in range(0, len(xs), BATCH):
        builder.add_cells(xs[start : start + BATCH], ys[start : start + BATCH])
    return builder.shape()


def read_bare_coordinates(excerpt: Excerpt, field: Field) -> Pattern:
    """Pairs with nothing to say which number is x, or where counting starts."""
    excerpt = _without_lone_numbers(excerpt)
    xs, ys = read_pairs(excerpt)
    notes = excerpt.notes()
    if len(xs) > 1 and xs[-1] == ys[-1] == -1 and min(xs[:-1].min(), ys[:-1].min()) >= 0:
        xs, ys = xs[:-1], ys[:-1]
        notes.append("took the closing -1 -1 as the end of the list")
    if len(xs) > 1 and sorted((xs[0], ys[0])) == sorted((field.width, field.height)):
        notes.append(f"took the opening {xs[0]} {ys[0]} as the size of the field")
        xs, ys = xs[1:], ys[1:]
    rows_first = any(
        re.fullmatch(r"(?i)\W*(row|y)s?\W+\w+\W*", line) for _, line in excerpt.skipped
    )
    if _first_number(xs, ys, field) is None and _first_number(ys, xs, field) is not None:
        rows_first = True
    if rows_first:
        xs, ys = ys, xs
    first = _first_number(xs, ys, field)
    order = "row col" if rows_first else "x y"
    notes.append(f"read the numbers as coordinates, {order}, counted from {first or 0}")
    shape = shape_from_cells(xs, ys)
    if first is not None:
        shape = shape.moved(field.box.left - first, field.box.top - first)
    return Pattern(shape, notes=notes)


def _without_lone_numbers(excerpt: Excerpt) -> Excerpt:
    """A count may come first and a -1 last, on lines of their own or not."""
    head = excerpt.text[:BATCH].strip()
    is_one_to_a_line = not re.search(f"[0-9]{_GAP}++[-+0-9]", head)
    if "\n" in head and not is_one_to_a_line:
        return excerpt.trimmed(lambda line: bool(re.fullmatch("-?[0-9]+", line)))
    numbers = head.split()
    if len(excerpt.text) > BATCH or len(numbers) < 2:
        return excerpt
    if len(numbers) % 2 and numbers[0] == str(len(numbers) // 2):
        excerpt = excerpt._replace(skipped=(*excerpt.skipped, (excerpt.first_line, numbers.pop(0))))
    elif len(numbers) % 2 and numbers[-1] == "-1":
        numbers.append("-1")
    elif "\n" not in head:
        return excerpt
    return excerpt._replace(text=" ".join(numbers))


def _first_number(xs: Indices, ys: Indices, field: Field) -> int | None:
    """0 or 1: what the top left cell must be called for all cells to lie in the field."""
    for first in (0, 1):
        if np.all((first <= xs) & (xs < field.width + first)) and np.all(
            (first <= ys) & (ys < field.height + first)
        ):
            return first
    return None
