"""The bounding box of a pattern on the plane, excluding small escaping spaceships.

A cell is part of a ship if its surroundings recur, shifted, four generations later. Identical parts
of the quadtree are examined only once, so a gun's endless stream costs little.

The tree is walked in blocks of sixteen nodes, numbered in rows. Only the middle four are
classified; the border nodes are needed because ships enter from them and leave into them.

     0  1  2  3
     4 [5  6] 7      The smallest block is a patch. As bits, its cell (x, y) is bit x + y * _ROW,
     8 [9 10] 11     so shifting by 1 moves cells across, and by _ROW moves them down.
    12 13 14 15
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base import Box, Cell, InputError
from termgrid.life.core.universe import Universe
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Shape

_PERIOD = 4
_STAYS = (0, 0)
_SHIFTS = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))
_NEAR = 3  # cells
_EFFORT = 3_000  # a block of nodes costs 1
_PATCH_EFFORT = 30

_NODE_LEVEL = 5  # of a patch's sixteen nodes
_NODE_SIDE = 1 << _NODE_LEVEL
_PATCH = Box.centered(4 * _NODE_SIDE, 4 * _NODE_SIDE)
_ROW = _PATCH.width
_WHOLE_ROW = (1 << _ROW) - 1
_MIDDLE_OF_A_ROW = ((1 << (2 * _NODE_SIDE)) - 1) << _NODE_SIDE
_MIDDLE = sum(_MIDDLE_OF_A_ROW << (y * _ROW) for y in range(_NODE_SIDE, 3 * _NODE_SIDE))
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))

Boxes = dict[Cell, Box]  # a bounding box for each shift, relative to the corner of a block's middle


class Block(NamedTuple):
    """A square grid of quadtree node ids, listed row by row. Each node is 2**level cells wide."""

    level: int
    nodes: tuple[int, ...]


def box_without_escaping_ships(world: World) -> Box | None:
    """Return the bounding box, excluding escaping ships.

    Ships are included if the pattern has nothing else, or if finding them would be too much work.
    """
    if not world.field.is_plane or world.rule.fills_empty_space or world.rule.long_range:
        return world.bounds()
    shape = world.shape()
    if shape.level == _NODE_LEVEL:
        shape = shape.grown()
    try:
        boxes = _boxes_by_shift(shape, world.rule)
    except InputError:  # the pattern is over the memory limit, but must still be shown
        boxes = None
    if not boxes or _STAYS not in boxes:
        return world.bounds()
    core = boxes[_STAYS]
    kept = core
    for shift, ships in boxes.items():
        if _is_approaching(ships, shift, core):
            kept = kept.union(ships)
    return kept.moved(shape.extent.left, shape.extent.top)


def _is_approaching(ships: Box, shift: Cell, core: Box) -> bool:
    """Return whether ships that move by `shift` are still approaching `core`, the pattern's body.

    They are if the rearmost ships have not reached `core` on one axis, nor passed it on either.
    """
    spans = (
        (shift[0], ships.left, ships.right, core.left, core.right),
        (shift[1], ships.top, ships.bottom, core.top, core.bottom),
    )
    # How far the rear is past the core's near side, and how long the core is.
    progress = [
        (start - core_start if step > 0 else core_end - end, core_end - core_start)
        for step, start, end, core_start, core_end in spans
        if step
    ]
    return any(past < 0 for past, _ in progress) and all(past < size for past, size in progress)


def _boxes_by_shift(shape: Shape, rule: Rule) -> Boxes | None:
    """Return the bounding box of the cells of each velocity, or None if that is too much work.

    The work is counted on the way down the tree, and done on the way up.
    """
    universe = shape.universe
    grown = shape.grown()  # this reference protects the blocks' nodes from garbage collection
    top = _split(universe, _split(universe, Block(grown.level, (grown.root,)), 1), 2)
    parts: dict[Block, list[tuple[Cell, Block]]] = {}
    blocks = {top}
    for _ in range(top.level - _NODE_LEVEL):
        parts.update((block, _quarters(universe, block)) for block in blocks)
        blocks = {part for block in blocks for _, part in parts[block]}
        if len(parts) + len(blocks) * _PATCH_EFFORT > _EFFORT:
            return None
    found = {block: _classify_patch(block, universe, rule) for block in blocks}
    for block, quarters in reversed(parts.items()):
        boxes: Boxes = {}
        for corner, part in quarters:
            for shift, box in found[part].items():
                moved = box.moved(*corner)
                boxes[shift] = moved.union(boxes[shift]) if shift in boxes else moved
        found[block] = boxes
    return found[top]


def _classify_patch(block: Block, universe: Universe, rule: Rule) -> Boxes:
    """Find which cells move as small spaceships, and return a bounding box for each velocity.

    `block` is a 4x4 grid of quadtree nodes. Only cells in its middle 2x2 are classified, and those
    that belong to no ship share one more box.
    """
    join = universe.tree.join
    quarters = (_square(block, 4, 2 * x, 2 * y, 2) for x, y in _CORNERS)
    root = join(_NODE_LEVEL + 2, *(join(_NODE_LEVEL + 1, *each.nodes) for each in quarters))
    patch = PlaneWorld(Shape(universe, _NODE_LEVEL + 2, root), rule)
    now = _bits(patch)
    later = _bits(patch.after(_PERIOD))
    staying = now & _MIDDLE
    boxes = {}
    for right, down in _SHIFTS:
        offset = down * _ROW + right
        changed = now ^ (later >> offset if offset > 0 else later << -offset)
        for step in (1, _ROW) * _NEAR:  # spread each change, across and down in turn
            changed |= (changed << step) | (changed >> step)
        if ships := staying & ~changed:
            boxes[right, down] = _box_of(ships)
            staying &= changed
    return (boxes | {_STAYS: _box_of(staying)}) if staying else boxes


def _split(universe: Universe, block: Block, side: int) -> Block:
    """Return the children of a block's nodes."""
    children = [universe.tree.children(block.level, node) for node in block.nodes]
    nodes = [children[parent][child] for parent, child in _child_order(side)]
    return Block(block.level - 1, tuple(nodes))


@lru_cache
def _child_order(side: int) -> list[tuple[int, int]]:
    """Return (parent index, quadrant) for each child of a square of nodes, in reading order."""
    places = range(2 * side)
    return [((y // 2) * side + (x // 2), (y % 2) * 2 + (x % 2)) for y in places for x in places]


def _quarters(universe: Universe, block: Block) -> list[tuple[Cell, Block]]:
    """Split a 4x4 grid of quadtree nodes into finer grids, for the next level of recursion.

    For each non-empty node of the middle 2x2, return its offset in cells, and a 4x4 grid of
    half-size nodes that is centred on it.
    """
    fine = _split(universe, block, 4)
    side = 1 << block.level
    quarters = []
    for x, y in _CORNERS:
        if block.nodes[4 * (y + 1) + (x + 1)]:
            part = _square(fine, 8, 2 * x + 1, 2 * y + 1, 4)
            quarters.append(((x * side, y * side), part))
    return quarters


def _square(grid: Block, width: int, left: int, top: int, side: int) -> Block:
    """Return a square part of a grid of nodes that is laid out in rows of `width`."""
    starts = (y * width + left for y in range(top, top + side))
    nodes = [node for start in starts for node in grid.nodes[start : start + side]]
    return Block(grid.level, tuple(nodes))


def _bits(patch: World) -> int:
    return int.from_bytes(np.packbits(patch.window(_PATCH), bitorder="little").tobytes(), "little")


def _box_of(bits: int) -> Box:
    """Return the bounding box of the set bits in a bitmap of cells that is packed in one integer.

    The bitmap covers 4x4 quadtree nodes, and (0, 0) is the top left cell of the middle 2x2.
    """
    top = _lowest_bit(bits) // _ROW
    last = (bits.bit_length() - 1) // _ROW
    columns = 0
    for y in range(top, last + 1):
        columns |= (bits >> (y * _ROW)) & _WHOLE_ROW
    left = _lowest_bit(columns)
    return Box(left - _NODE_SIDE, top - _NODE_SIDE, columns.bit_length() - left, last - top + 1)


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
