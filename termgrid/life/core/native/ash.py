"""Listing the live cells of a quadtree of bits, and splitting them into clumps.

A cell is given by its key, y * 2**32 + x, so sorting keys puts cells in reading order.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.layout import INFLUENCE, KEY_BITS, TILE_LEVEL, TILE_SIDE
from termgrid.life.core.native.prelude import (
    BOARD_VECTORS,
    Id,
    Index,
    Indices,
    Word,
    Words,
    cfunc,
    exceptval,
    inline,
    lowest_bit,
)
from termgrid.life.core.native.quadtree import Quadtree
from termgrid.life.core.native.sets import find_set, unite_sets
from termgrid.life.core.native.tables import WORD_MASK, NodeTable, east_of, west_of

_KEY_ROW: Final[Index] = 0x100000000


def live_keys(tree: Quadtree, level: Index, root: Id, left: int, top: int) -> NDArray[np.int64]:
    """Return a quadtree's live cells as a sorted array of integers, y * 2**32 + x.

    (`left`, `top`) is the position of the top left cell of `root`.
    """
    keys = np.empty(tree.population(level, root), np.uint64)
    _list_keys(tree, level, root, ((top << KEY_BITS) + left) & WORD_MASK, keys.data, 0)
    signed = keys.view(np.int64)
    signed.sort()
    return signed


@cfunc
@exceptval(-1, check=False)
def _list_keys(
    tree: Quadtree, level: Index, node: Id, corner: Word, keys: Words, at: Index
) -> Index:
    """Write a quadtree node's live cells into `keys` from index `at`, and return the end index.

    Each is written as y * 2**32 + x, modulo 2**64. `corner` is the top left cell in that form.
    """
    if not node:
        return at
    table: NodeTable = tree.table(level)
    if level == TILE_LEVEL:
        return _list_tile_keys(table, node, corner, keys, at)
    one: Word = 1
    across: Word = one << (level - 1) if level <= 64 else 0
    down: Word = across << KEY_BITS
    north: Word = table.north(node)
    south: Word = table.south(node)
    at = _list_keys(tree, level - 1, west_of(north), corner, keys, at)
    at = _list_keys(tree, level - 1, east_of(north), corner + across, keys, at)
    at = _list_keys(tree, level - 1, west_of(south), corner + down, keys, at)
    return _list_keys(tree, level - 1, east_of(south), corner + down + across, keys, at)


@cfunc
@inline
def _list_tile_keys(leaves: NodeTable, tile: Id, corner: Word, keys: Words, at: Index) -> Index:
    rows_per_part: Index = TILE_SIDE // BOARD_VECTORS
    column: Index
    for column in range(leaves.width):
        bits: Word = leaves.words[tile, column]
        while bits:
            bit: Index = 64 * column + lowest_bit(bits)
            stored_row: Index = bit // TILE_SIDE  # boards.py gives the order of the rows
            y: Word = stored_row % rows_per_part * BOARD_VECTORS + stored_row // rows_per_part
            keys[at] = (corner + (y << KEY_BITS) + bit % TILE_SIDE) & WORD_MASK
            at += 1
            bits &= bits - 1
    return at


def clumps_of(now: NDArray[np.int64], later: NDArray[np.int64]) -> list[tuple[int, int, bytes]]:
    """Cluster the live cells that come within two cells of each other, now or a generation later.

    `now` and `later` list the two generations' cells, sorted, each as y * 2**32 + x. For each
    cluster, return its first cell's x and y, and its cells in `now` relative to that one, as bytes.
    """
    numbers = _clump_numbers(now.data, later.data)
    order = numbers.argsort(kind="stable")
    grouped = now.take(order)
    keys: Indices = grouped.data
    clump_of: Indices = numbers.take(order).data
    clumps = []
    start: Index = 0
    while start < keys.shape[0]:
        first: Index = keys[start]
        end: Index = start
        while end < keys.shape[0] and clump_of[end] == clump_of[start]:
            keys[end] -= first
            end += 1
        y: Index = (first + _KEY_ROW // 2) >> KEY_BITS
        clumps.append((first - y * _KEY_ROW, y, grouped[start:end].tobytes()))
        start = end
    return clumps


def _clump_numbers(now: Indices, later: Indices) -> NDArray[np.int64]:
    """Label each live cell in `now` with the number of its cluster, by union-find.

    Cells of `now` and of the next generation, `later`, are joined if at most two cells apart.
    """
    keys: Indices = np.empty(now.shape[0] + later.shape[0], np.int64).data
    numbers = np.empty(now.shape[0], np.int64)
    places: Indices = numbers.data
    count: Index = _merge_keys(now, later, keys, places)
    parents: Indices = np.arange(count).data
    down: Index
    cell: Index
    for down in range(INFLUENCE + 1):
        near: Index = 0  # the first cell that may be near, in the row that far down
        for cell in range(count):
            below: Index = keys[cell] + down * _KEY_ROW
            while near < count and keys[near] < below - INFLUENCE:
                near += 1
            other: Index = max(near, cell + 1)
            while other < count and keys[other] <= below + INFLUENCE:
                unite_sets(parents, cell, other)
                other += 1
    for cell in range(now.shape[0]):
        places[cell] = find_set(parents, places[cell])
    return numbers


@cfunc
@inline
def _merge_keys(some: Indices, others: Indices, merged: Indices, places: Indices) -> Index:
    """Merge two sorted key arrays, and return the union's length. `places` maps `some` into it."""
    count: Index = 0
    taken: Index = 0
    other: Index = 0
    while taken < some.shape[0] or other < others.shape[0]:
        if other == others.shape[0] or (taken < some.shape[0] and some[taken] <= others[other]):
            merged[count] = some[taken]
            places[taken] = count
            taken += 1
        else:
            merged[count] = others[other]
        if other < others.shape[0] and others[other] == merged[count]:
            other += 1
        count += 1
    return count
