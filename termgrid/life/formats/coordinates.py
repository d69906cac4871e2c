"""Lists of live cells, as pairs of numbers."""

import re
from typing import Literal

import numpy as np

from termgrid.base import quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.pattern import BATCH
from termgrid.life.shapes.builder import ShapeBuilder
from termgrid.life.shapes.shape import Indices, Shape

Axes = Literal["x,y", "row,col"]

_SEPARATORS = " \t,;()[]{}\"'"
GAP = f"[{re.escape(_SEPARATORS)}]"
_NUMBER = "[-+]?[0-9]{1,18}+(?![0-9])"
_PAIRS = re.compile(f"(?:{GAP}*+(?:{_NUMBER}{GAP}++{_NUMBER}(?![-+])|\n))*+{GAP}*+")
_REMARK = re.compile("(?:[#!]|//).*")


def starts_with_pair(line: str) -> bool:
    """Return whether the line starts with two numbers, which rules it out as a title."""
    return bool(re.match(f"{GAP}*+{_NUMBER}{GAP}++{_NUMBER}", line))


def read_pairs(excerpt: Excerpt) -> tuple[Indices, Indices]:
    """Return an array of the first number of every pair, and one of the second."""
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
