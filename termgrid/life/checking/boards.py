"""Printed frames as arrays. Unlike a pattern, a frame must keep every cell in its place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.files.titles import Excerpt
from termgrid.files.wrapping.unwrap import unwrap
from termgrid.life.formats.typed.borders import without_border
from termgrid.life.formats.typed.grid import without_punctuation
from termgrid.life.formats.typed.reader import is_typed_line
from termgrid.life.formats.typed.symbols import live_and_dead

Board = NDArray[np.bool_]

_LOOKS_WRAPPED = re.compile(r"[\[{\"']|(?i:true|false)|[^\x00-\u25ff]")
_FEWEST_TO_SHOW_A_STRIDE = 6  # live marks


def bare_rows(lines: Sequence[str]) -> list[str]:
    """Without brackets, commas or a frame."""
    text = "\n".join(lines)
    if _LOOKS_WRAPPED.search(text):
        text = unwrap(text, is_typed_line).excerpt.text.strip("\n")
    rows = without_punctuation(text.split("\n"))
    return without_border(rows)[0] if all(map(str.strip, rows)) else rows


class Layout(NamedTuple):
    """How one program draws its cells."""

    dead: frozenset[str]  # with none, spaces are the dead cells
    first: int = 0  # then the column of the first cell,
    stride: int = 1  # and the columns from each cell to the next

    @classmethod
    def of(cls, frames: Sequence[Sequence[str]]) -> "Layout":
        rows = [row for frame in frames for row in frame]
        _, dead = live_and_dead(rows, Excerpt("\n".join(rows)), notes=[])
        marks = [row.replace(" ", "") for row in rows] if dead else rows
        live = sum(char not in dead and char != " " for row in marks for char in row)
        if live >= _FEWEST_TO_SHOW_A_STRIDE and all(row[0::2] == row[1::2] for row in marks):
            return cls(frozenset(dead), stride=2)
        for first in (0, 1) if live >= _FEWEST_TO_SHOW_A_STRIDE and not dead else ():
            if not any(row[1 - first :: 2].strip() for row in rows):
                return cls(frozenset(), first, stride=2)
        return cls(frozenset(dead))

    def board(self, rows: Sequence[str]) -> Board:
        """As wide as its longest row."""
        if self.dead:
            rows = [row.replace(" ", "") for row in rows if row.strip()]
        cells = [row[self.first :: self.stride] for row in rows]
        width = max(map(len, cells), default=0)
        points = np.frombuffer(
            "".join(row.ljust(width) for row in cells).encode("utf-32-le"), "<u4"
        )
        return ~np.isin(points, list(map(ord, {" ", *self.dead}))).reshape(len(cells), width)

    def shows_edges(self, rows: Sequence[str]) -> bool:
        """Whether the size of a frame can be trusted: an editor or a program may trim spaces."""
        return bool(self.dead) or len(set(map(len, rows))) == 1
