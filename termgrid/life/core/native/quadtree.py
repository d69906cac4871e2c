"""Quadtrees that share their nodes: building, counting and listing them.

A node is named by its level and its id, and is 2**level cells a side.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.layout import TILE_LEVEL, TILE_SIDE
from termgrid.life.core.native.prelude import (
    BOARD_VECTORS,
    Flag,
    Id,
    Index,
    Word,
    bit_count,
    ccall,
    cclass,
    cfunc,
    exceptval,
    final,
)
from termgrid.life.core.native.tables import (
    NodeTable,
    east_of,
    pair,
    west_of,
)

_QUAD_LEVEL: Final[Index] = 1
_MAX_COUNTED_LEVEL: Final[Index] = 31  # the population of a larger node may not fit in a word
_ROW_ORDER = np.arange(TILE_SIDE).reshape(BOARD_VECTORS, -1).T.ravel()


@final
@cclass
class Quadtree:
    """Holds a `NodeTable` for each level.

    A tile is a node of 16x16 cells. Without `has_states` it is a leaf of bits, as in `boards.py`.
    With `has_states`, the branches continue down to single cells, whose ids are their states.
    """

    lowest_level: Index
    tables: list[NodeTable]  # by level; those below the lowest are not used
    large_populations: dict[tuple[int, int], int]  # by level and id

    def __init__(self, has_states: Flag) -> None:
        self.lowest_level = _QUAD_LEVEL if has_states else TILE_LEVEL
        self.tables = [NodeTable(2 if has_states else 4)] * (self.lowest_level + 1)
        self.large_populations = {}

    def has_states(self) -> bool:
        return self.lowest_level == _QUAD_LEVEL

    def levels(self) -> range:
        """Return the levels that have a table."""
        return range(self.lowest_level, len(self.tables))

    def row_order(self) -> NDArray[np.int64]:
        """Return where each row of a bit leaf is stored. The permutation is its own inverse."""
        return _ROW_ORDER

    @ccall
    def table(self, level: Index) -> NodeTable:
        while level >= len(self.tables):
            self.tables.append(NodeTable(2))
        return self.tables[level]

    @ccall
    def children(self, level: Index, node: Id) -> tuple[int, int, int, int]:
        """Return a branch's nw, ne, sw and se."""
        table: NodeTable = self.table(level)
        north: Word = table.north(node)
        south: Word = table.south(node)
        return west_of(north), east_of(north), west_of(south), east_of(south)

    @ccall
    @exceptval(-1, check=False)
    def join(self, level: Index, nw: Id, ne: Id, sw: Id, se: Id) -> Id:
        """Return the branch of `level` that has these children."""
        return self.table(level).intern(pair(nw, ne), pair(sw, se), 0, 0)

    @ccall
    @exceptval(-1, check=False)
    def padded(self, level: Index, node: Id) -> Id:
        """Return the node of the next level that has this branch at its centre."""
        nw, ne, sw, se = self.children(level, node)
        return self.join(
            level + 1,
            self.join(level, 0, 0, 0, nw),
            self.join(level, 0, 0, ne, 0),
            self.join(level, 0, sw, 0, 0),
            self.join(level, se, 0, 0, 0),
        )

    def cropped(self, level: Index, node: Id) -> tuple[int, int]:
        """Strip a node's empty border, and return the level and id of the smaller, concentric node.

        It halves the side for as long as no live cell is lost, down to 32x32 cells.
        """
        while level > TILE_LEVEL + 1:
            table: NodeTable = self.table(level)
            centre: Id = self.table(level - 1).centre_of(table.north(node), table.south(node))
            if self.padded(level - 1, centre) != node:
                break
            level -= 1
            node = centre
        return level, node

    def population(self, level: Index, node: Id) -> int:
        """Count the cells that are not in state 0, exactly."""
        if level <= _MAX_COUNTED_LEVEL or not node:
            return self._small_population(level, node)
        if (level, node) not in self.large_populations:
            quarters = [self.population(level - 1, child) for child in self.children(level, node)]
            self.large_populations[level, node] = sum(quarters)
        return self.large_populations[level, node]

    @cfunc
    @exceptval(-1, check=False)
    def _small_population(self, level: Index, node: Id) -> Index:
        if not (node and level):
            return min(node, 1)
        table: NodeTable = self.tables[level]
        count: Word = table.populations[node]
        if count:
            return count
        column: Index
        for column in range(table.width):
            word: Word = table.words[node, column]
            if table.width > 2:
                count += bit_count(word)
            else:
                count += self._small_population(level - 1, west_of(word))
                count += self._small_population(level - 1, east_of(word))
        table.populations[node] = count
        return count

    def list_tiles(self, level: Index, node: Id, left: int, top: int) -> list[int]:
        """Return each occupied tile's x, y and id in a flat list, given the node's top left."""
        found: list[int] = []
        self._list_tiles(found, level, node, left, top)
        return found

    def _list_tiles(self, found: list[int], level: Index, node: Id, left: int, top: int) -> None:
        if level == TILE_LEVEL:
            found += [left, top, node]
            return
        half = 2 ** int(level - 1)
        nw, ne, sw, se = self.children(level, node)
        if nw:
            self._list_tiles(found, level - 1, nw, left, top)
        if ne:
            self._list_tiles(found, level - 1, ne, left + half, top)
        if sw:
            self._list_tiles(found, level - 1, sw, left, top + half)
        if se:
            self._list_tiles(found, level - 1, se, left + half, top + half)

    def bytes_in_use(self) -> int:
        return sum([table.bytes_in_use() for table in self.tables[self.lowest_level :]])

    def keep_only(self, marks: dict[int, NDArray[np.bool_]]) -> None:
        """Free the nodes that are not marked, given each level's `NodeTable.new_marks`."""
        for level, is_live in marks.items():
            self.table(level).keep_only(is_live)
        self.large_populations = {}
