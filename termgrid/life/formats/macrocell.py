"""Golly's macrocell format, which is a quadtree already and stays one."""

import re

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.comments import read_hash_comments
from termgrid.life.formats.pattern import Pattern, split_lines
from termgrid.life.hashlife.nodes import LEAF_LEVEL, ROW_BITS, Node, square_bits, state_bits
from termgrid.life.hashlife.universe import Universe
from termgrid.life.shapes.shape import Shape

MAX_LEVEL = 200
_DRAWN_LEVEL = 3
_DRAWN = re.compile(r"(?:[.*]{0,8}\$){0,8}[.*]{0,8}")
_BRANCH = re.compile(r"[0-9]{1,9}(?:\s+[0-9]{1,9}){4}")
_AS_BINARY = str.maketrans(".*", "01")

Square = tuple[int, int | Node]  # its level, and its bits if it is smaller than a leaf


def read_macrocell(excerpt: Excerpt) -> Pattern:
    pattern = Pattern(Shape())
    read_hash_comments(excerpt.text, pattern)
    universe, squares = pattern.shape.universe, list[Square]()
    for number, whole_line in enumerate(split_lines(excerpt.text), excerpt.first_line):
        line = whole_line.strip()
        if line and not line.startswith(("#", "[M2]")):
            try:
                squares.append(_square(universe, line, squares))
            except InputError as error:
                raise InputError(error.cause, number) from None
    if squares:
        pattern.shape = _centered(universe, *squares[-1])
    return pattern


def _square(universe: Universe, line: str, earlier: list[Square]) -> Square:
    if _DRAWN.fullmatch(line) and line.rstrip("$").count("$") < 8:
        rows = map(_row_bits, line.split("$"))
        return _DRAWN_LEVEL, sum(row << (y * ROW_BITS) for y, row in enumerate(rows))
    if not _BRANCH.fullmatch(line):
        raise InputError(f"{quoted(line)} is no macrocell node; the file must be damaged")
    level, *numbers = map(int, line.split())
    if not 1 <= level <= MAX_LEVEL:
        raise InputError(f"level {level} is outside the limits of 1 to {MAX_LEVEL}")
    if level == 1:
        if max(numbers) > 255:
            raise InputError(f"state {max(numbers)} is over the limit of 255")
        return _joined(universe, level, list(map(state_bits, numbers)))
    return _joined(
        universe, level, [_quarter(universe, number, level - 1, earlier) for number in numbers]
    )


def _row_bits(row: str) -> int:
    """Return a drawn row as bits, of which the lowest is the leftmost cell."""
    return int(row[::-1].translate(_AS_BINARY), 2) if row else 0


def _quarter(universe: Universe, number: int, level: int, earlier: list[Square]) -> int | Node:
    """Return the square of that number. They count from 1 in the file, and 0 is an empty one."""
    if number == 0:
        return universe.empty(level) if level >= LEAF_LEVEL else 0
    if number <= len(earlier):
        its_level, square = earlier[number - 1]
        if its_level == level:
            return square
    raise InputError("this node refers to a missing or wrong-sized one; the file must be damaged")


def _joined(universe: Universe, level: int, quarters: list[int | Node]) -> Square:
    if level > LEAF_LEVEL:
        return level, universe.join(*(node for node in quarters if not isinstance(node, int)))
    nw, ne, sw, se = (bits for bits in quarters if isinstance(bits, int))
    bits = square_bits(nw, ne, sw, se, side=1 << (level - 1))
    return level, (universe.leaf(bits) if level == LEAF_LEVEL else bits)


def _centered(universe: Universe, level: int, square: int | Node) -> Shape:
    """Place the root as Golly does, with the first cell of its bottom right quarter at (0, 1)."""
    node = universe.leaf(square) if isinstance(square, int) else square
    if node.level > LEAF_LEVEL:
        return Shape(universe, node, 0, 1)
    blank, half = universe.empty(LEAF_LEVEL), 1 << (level - 1)
    return Shape(universe, universe.join(blank, blank, blank, node), -half, 1 - half)
