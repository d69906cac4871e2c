"""Stepping live cells in groups, called families, which merge when they touch or interact."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.prelude import (
    BytePointer,
    Flag,
    Id,
    Index,
    IndexRows,
    Indices,
    IntRows,
    Void,
    byte_pointer,
    cclass,
    cfunc,
    final,
    inline,
)
from termgrid.life.core.native.sets import find_set, unite_sets
from termgrid.life.core.native.tables import NodeTable

_BIAS: Final[Index] = 0x100000000  # added to coordinates, since a table's words are unsigned
_MIDDLE_CELL: Final[Index] = 4  # of the nine, in reading order
_FIRST_CELL_BIT: Final[Index] = 256  # in a block, which is an index into a truth table


@final
@cclass
class FamilyStep:
    """One generation of some families, each named by its lowest number.

    A site is a live cell, or one next to a live cell. It has an id in `sites`, and a row in
    `around` with the family of each of its nine cells, plus one, or else 0.
    """

    table: Any  # owns what `next_state` points into
    next_state: BytePointer
    sites: NodeTable
    around: IntRows
    parents: Indices
    has_merged: Flag

    def __init__(self, table: bytes, counted: Index, field: Any, cells: IndexRows) -> None:
        """Take a truth table, a block of the cells that it counts, and rows of x, y and family."""
        self.table = table
        self.next_state = byte_pointer(table)
        self.sites = NodeTable(2)
        self.around = np.zeros((9 * cells.shape[0] + 1, 9), np.int32).data
        self.parents = np.arange(cells[cells.shape[0] - 1, 2] + 1).data
        self.has_merged = False
        across: _Axis = _Axis(field.box.left, field.width, field.wrap)
        down: _Axis = _Axis(field.box.top, field.height, field.wrap)
        row: Index
        cell: Index
        for row in range(cells.shape[0]):
            for cell in range(9):
                x: Index = across.biased(cells[row, 0] + 1 - cell % 3)
                y: Index = down.biased(cells[row, 1] + 1 - cell // 3)
                if x and y and counted & _FIRST_CELL_BIT >> cell:
                    self.around[self.sites.intern(x, y, 0, 0), cell] = cells[row, 2] + 1

    def run(self) -> tuple[NDArray[np.int64], bool]:
        """Return the next generation's rows, in no order, and whether any families merged."""
        site: Id
        # Touching comes first, since loose cells of one object would seem to affect others.
        for site in range(1, self.sites.size):
            if self.around[site, _MIDDLE_CELL]:
                self._merge_around(site)
        is_settled: Flag = False
        while not is_settled:
            self._rename()
            is_settled = True
            for site in range(1, self.sites.size):
                if self._interacts(site):
                    self._merge_around(site)
                    is_settled = False
        return self._next_cells(), self.has_merged

    def _next_cells(self) -> NDArray[np.int64]:
        result = np.empty((self.sites.size, 3), np.int64)
        cells: IndexRows = result.data
        count: Index = 0
        site: Id
        cell: Index
        for site in range(1, self.sites.size):
            for cell in range(9):
                if self.next_state[self._view(site, cell)]:
                    cells[count, 0] = self.sites.words[site, 0] - _BIAS
                    cells[count, 1] = self.sites.words[site, 1] - _BIAS
                    cells[count, 2] = self.around[site, cell] - 1
                    count += 1
        return result[:count]

    @cfunc
    def _merge_around(self, site: Id) -> Void:
        first: Index = 0
        cell: Index
        for cell in range(9):
            family: Index = self.around[site, cell]
            if family and first and family != first:
                unite_sets(self.parents, first - 1, family - 1)
                self.has_merged = True
            first = first or family

    @cfunc
    def _rename(self) -> Void:
        """Bring `around` up to date with the merges."""
        site: Id
        cell: Index
        for site in range(1, self.sites.size):
            for cell in range(9):
                if self.around[site, cell]:
                    self.around[site, cell] = (
                        find_set(self.parents, self.around[site, cell] - 1) + 1
                    )

    @cfunc
    def _interacts(self, site: Id) -> Flag:
        """Say whether a site's next state is not the sum of what each family would give alone."""
        together: Index = 0
        apart: Index = 0
        cell: Index
        for cell in range(9):
            view: Index = self._view(site, cell)
            together |= view
            apart += self.next_state[view]
        state: Index = self.next_state[together]
        return apart != state

    @cfunc
    @inline
    def _view(self, site: Id, cell: Index) -> Index:
        """Return the block that a cell's family fills, or 0 unless this is its first cell."""
        family: Index = self.around[site, cell]
        view: Index = 0
        other: Index
        if family:
            for other in range(9):
                view = 2 * view + (self.around[site, other] == family)
        return view if view < 2 * _FIRST_CELL_BIT >> cell else 0


@final
@cclass
class _Axis:
    """One direction of a field. A length of 0 is endless."""

    start: Index
    length: Index
    wraps: Flag

    def __init__(self, start: Index, length: Index, wraps: Flag) -> None:
        self.start = start
        self.length = length
        self.wraps = wraps

    @cfunc
    @inline
    def biased(self, place: Index) -> Index:
        """Return a coordinate at most one outside the field, wrapped and biased, or 0 if dead."""
        if not self.length or self.start <= place < self.start + self.length:
            return place + _BIAS
        if not self.wraps:
            return 0
        return place + (self.length if place < self.start else -self.length) + _BIAS
