"""A shape as the node lines of a macrocell file, which takes no more room than its tree."""

from functools import cache

from termgrid.base import NO_BOX, InputError
from termgrid.life.formats.macrocell import MAX_LEVEL
from termgrid.life.hashlife.nodes import (
    LEAF_LEVEL,
    LEAF_MASK,
    PLANE_BITS,
    ROW_BITS,
    Node,
    in_every_plane,
    square_bits,
    square_mask,
)
from termgrid.life.hashlife.universe import Universe
from termgrid.life.shapes.shape import Shape

_DRAWN_LEVEL = 3  # with two states, squares of 8x8 are written as pictures
_AS_MARKS = str.maketrans("01", ".*")
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def node_lines(shape: Shape, has_pictures: bool = True) -> list[str]:
    """Return a file's node lines. Each refers only to earlier ones, and the last is the root."""
    lines: list[str] = []

    def add(line: str) -> int:
        lines.append(line)
        return len(lines)

    @cache
    def number_of_bits(level: int, bits: int) -> int:
        if not bits:
            return 0
        if level == 0:
            return sum(((bits >> (PLANE_BITS * plane)) & 1) << plane for plane in range(8))
        if level == _DRAWN_LEVEL and has_pictures:
            return add(_picture(bits))
        quarters = [number_of_bits(level - 1, part) for part in _quarters_of(bits, level)]
        return add(" ".join(map(str, [level, *quarters])))

    @cache
    def number_of(node: Node) -> int:
        if not node.population:
            return 0
        if node.level == LEAF_LEVEL:
            return number_of_bits(LEAF_LEVEL, node.bits)
        return add(" ".join(map(str, [node.level, *map(number_of, node.children)])))

    number_of(_root_at_origin(shape))
    return lines


def _root_at_origin(shape: Shape) -> Node:
    """Return the cells as a root that lies like Golly's: of side 2h, from (-h, 1 - h)."""
    box = shape.bounds() or NO_BOX
    reach = max(map(abs, (box.left, box.right, box.top, box.bottom, shape.x, shape.y))) + 2
    level = max(reach.bit_length() + 1, shape.root.level)
    if level > MAX_LEVEL:
        raise InputError(f"the pattern reaches past 2^{MAX_LEVEL - 1}, the limit of macrocell")
    while shape.root.level <= level:
        shape = shape.grown()
    half = 1 << (level - 1)
    return _square_at(
        shape.universe, shape.root, -half - shape.extent.left, 1 - half - shape.extent.top
    )


def _square_at(universe: Universe, root: Node, left: int, top: int) -> Node:
    """Return the square of half the root's side that starts at (`left`, `top`) within it."""

    @cache
    def cut(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
        side = 1 << nw.level
        x, y = left % side, top % side  # the same for every square of one level
        if nw.level == LEAF_LEVEL:
            board = square_bits(nw.bits, ne.bits, sw.bits, se.bits)
            return universe.leaf((board >> (y * ROW_BITS + x)) & LEAF_MASK)
        a, b, c, d = nw.children, ne.children, sw.children, se.children
        grid = [a[:2] + b[:2], a[2:] + b[2:], c[:2] + d[:2], c[2:] + d[2:]]
        corners = [(2 * x // side + right, 2 * y // side + down) for right, down in _QUARTERS]
        parts = (cut(*grid[y][x : x + 2], *grid[y + 1][x : x + 2]) for x, y in corners)
        return universe.join(*parts)

    return cut(*root.children)


def _quarters_of(bits: int, level: int) -> list[int]:
    half = 1 << (level - 1)
    mask = _mask_of(half)
    return [(bits >> (half * (down * ROW_BITS + right))) & mask for right, down in _QUARTERS]


@cache
def _mask_of(side: int) -> int:
    return in_every_plane(square_mask(side))


def _picture(bits: int) -> str:
    rows = (f"{(bits >> (y * ROW_BITS)) & 0xFF:08b}"[::-1].rstrip("0") for y in range(8))
    return "$".join(rows).translate(_AS_MARKS).rstrip("$") + "$"
