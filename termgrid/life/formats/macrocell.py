"""Reading and writing Golly's macrocell format, a quadtree that is never expanded to cells."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from termgrid.base import NO_BOX, InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.core.arrays import Cells, Nodes, cells_of_tiles, split, tiled
from termgrid.life.core.native.layout import TILE_LEVEL
from termgrid.life.formats.comments import read_hash_comments
from termgrid.life.formats.pattern import Pattern, split_lines
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.outline import Outline
from termgrid.life.shapes.realigning import inner_square
from termgrid.life.shapes.shape import Shape

_MAX_LEVEL = 200
_MIN_SAVED_LEVEL = 6  # arbitrary, but fixed so that saved files are identical across releases
_MAX_STATE = 255
_DRAWN_LEVEL = 3  # with two states, squares of 8x8 are written as pictures
_DRAWN_SIDE = 1 << _DRAWN_LEVEL
_DRAWN = re.compile(r"(?:[.*]{0,8}\$){0,8}[.*]{0,8}")
_BRANCH = re.compile(r"[0-9]{1,9}(?:\s+[0-9]{1,9}){4}")
_AS_BINARY = str.maketrans(".*", "01")
_AS_MARKS = str.maketrans("01", ".*")
_EMPTY = (0, 0, 0, 0)


def read_macrocell(excerpt: Excerpt) -> Pattern:
    pattern = Pattern(Shape())
    read_hash_comments(excerpt.text, pattern)
    parser = _NodeParser()
    for number, whole_line in enumerate(split_lines(excerpt.text), excerpt.first_line):
        line = whole_line.strip()
        if line and not line.startswith(("#", "[M2]")):
            try:
                parser.add(line)
            except InputError as error:
                raise InputError(error.cause, number) from None
    pattern.shape = parser.shape()
    return pattern


class _NodeParser:
    """Parses node lines into one table per level. Index 0 of each table is the empty node."""

    def __init__(self) -> None:
        self._quarters = defaultdict[int, list[int]](lambda: list(_EMPTY))  # four for each node
        self._pictures: dict[int, bytes] = {}  # by index: a byte for each row
        self._places: list[tuple[int, int]] = []  # each line's level and index

    def add(self, line: str) -> None:
        """Read one node's line: an 8x8 picture, or a level and its four quarters."""
        if _DRAWN.fullmatch(line) and line.rstrip("$").count("$") < _DRAWN_SIDE:
            rows = bytes(map(_row_bits, line.split("$")[:_DRAWN_SIDE]))
            self._pictures[self._append(_DRAWN_LEVEL, _EMPTY)] = rows.ljust(_DRAWN_SIDE, b"\0")
            return
        if not _BRANCH.fullmatch(line):
            raise InputError(f"{quoted(line)} is no macrocell node; the file must be damaged")
        level, *numbers = map(int, line.split())
        if not 1 <= level <= _MAX_LEVEL:
            raise InputError(f"level {level} is outside the limits of 1 to {_MAX_LEVEL}")
        if level > 1:
            numbers = [number and self._index_of(number, level - 1) for number in numbers]
        elif max(numbers) > _MAX_STATE:
            raise InputError(f"state {max(numbers)} is over the limit of {_MAX_STATE}")
        self._append(level, numbers)

    def shape(self) -> Shape:
        """Return the parsed pattern: the quadtree whose root is the file's last node.

        The first cell of the root's bottom right quarter is at (0, 1).
        """
        if not self._places:
            return Shape()
        root_level, _ = self._places[-1]
        if root_level <= TILE_LEVEL:
            half = 1 << (root_level - 1)
            return shape_from_array(self._cells(root_level)[-1], -half, 1 - half)
        branches = [self._branches(level) for level in range(TILE_LEVEL + 1, root_level + 1)]
        return Shape.from_outline(Outline(self._cells(TILE_LEVEL), branches), 0, 1)

    def _append(self, level: int, quarters: Sequence[int]) -> int:
        index = len(self._quarters[level]) // 4
        self._quarters[level] += quarters
        self._places.append((level, index))
        return index

    def _index_of(self, number: int, level: int) -> int:
        """Return the index of a node by its number, which counts the file's nodes from 1."""
        if number <= len(self._places):
            its_level, index = self._places[number - 1]
            if its_level == level:
                return index
        cause = "this node refers to a missing or wrong-sized one"
        raise InputError(f"{cause}; the file must be damaged")

    def _branches(self, level: int) -> Nodes:
        return np.array(self._quarters[level], np.uint32).reshape(-1, 2, 2)

    def _cells(self, level: int) -> Cells:
        """Return the states in each node of a level, indexed [node, y, x]."""
        if level == 1:
            return self._branches(level).astype(np.uint8)
        cells = tiled(self._cells(level - 1)[self._branches(level)])
        if level == _DRAWN_LEVEL:
            rows = np.frombuffer(b"".join(self._pictures.values()), np.uint8)
            rows = rows.reshape(-1, _DRAWN_SIDE, 1)
            cells[list(self._pictures)] = np.unpackbits(rows, axis=2, bitorder="little")
        return cells


@lru_cache(maxsize=512)
def _row_bits(row: str) -> int:
    """Return a drawn row as bits, of which the lowest is the leftmost cell."""
    return int(row[::-1].translate(_AS_BINARY), 2) if row else 0


def node_lines(shape: Shape, has_pictures: bool) -> list[str]:
    """Return a file's node lines. Each refers only to earlier ones, and the last is the root."""
    shape = _centred_on_origin(shape.in_layout(has_states=not has_pictures))
    tree = shape.universe.tree
    lines: list[str] = []

    def add(line: str) -> int:
        lines.append(line)
        return len(lines)

    @cache
    def number_of_picture(rows: bytes) -> int:
        return add("$".join(map(_drawn_row, rows)).rstrip("$") + "$") if any(rows) else 0

    @cache
    def number_of(level: int, node: int) -> int:
        if not (node and level):
            return node  # empty, or a state
        if has_pictures and level == TILE_LEVEL:
            squares = split(cells_of_tiles(tree, np.array(node)), _DRAWN_SIDE)
            pictures = np.packbits(squares, bitorder="little").reshape(4, -1)
            quarters = [number_of_picture(rows.tobytes()) for rows in pictures]
        else:
            quarters = [number_of(level - 1, child) for child in tree.children(level, node)]
        return add(" ".join(map(str, [level, *quarters])))

    number_of(shape.level, shape.root)
    return lines


def _centred_on_origin(shape: Shape) -> Shape:
    """Return the same cells under a root that is positioned as macrocell requires.

    A root of side 2h has its top left cell at (-h, 1 - h), as in Golly.
    """
    box = shape.bounds() or NO_BOX
    reach = max(map(abs, (box.left, box.right, box.top, box.bottom, shape.x, shape.y))) + 2
    level = max(reach.bit_length() + 1, shape.level, _MIN_SAVED_LEVEL)
    if level > _MAX_LEVEL:
        raise InputError(f"the pattern reaches past 2^{_MAX_LEVEL - 1}, the limit of macrocell")
    while shape.level <= level:
        shape = shape.grown()
    half = 1 << (level - 1)
    return inner_square(shape, -half, 1 - half)


@cache
def _drawn_row(bits: int) -> str:
    return f"{bits:08b}"[::-1].rstrip("0").translate(_AS_MARKS)
