"""Stepping a Larger than Life rule, within the bounding box of the cells and its reach.

Each generation copies the cells into a *layout*: rows of `stride` bytes, below some blank rows. On
an axis where the cells reach a joined edge, it holds the whole field and `reach` ghost cells at
each end. On any other, it holds the cells and then twice `reach` blanks. The next state of a cell
appears `reach` rows and columns further on, at the bottom right of its neighbourhood.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.aging import aged
from termgrid.life.core.native.prelude import (
    Byte,
    BytePointer,
    Flag,
    Index,
    Indices,
    Int,
    IntPointer,
    Void,
    byte_pointer,
    cclass,
    cfunc,
    final,
    load_byte,
    load_int,
    loads_for,
    store_byte,
    total,
)
from termgrid.life.core.native.sums import HISTORY_ROWS, RunningSums

_BAND_CELLS: Final[Index] = 4096  # so that a band stays in the L1 cache
_WORK_A_GENERATION: Final[Index] = 4000  # fixed overhead, in filter taps of one cell


@final
@cclass
class Axis:
    """The x or y range of a pattern's bounding box, and of the padded buffer used to step it.

    Coordinates count from the field's left or top edge.
    """

    start: Index
    length: Index
    field: Index  # the field's size, or 0 if it is infinite
    wraps: Flag
    first: Index  # the coordinate of the layout's first cell
    span: Index  # the layout's size
    low: Index  # the part of the layout that has next states
    high: Index
    has_ghosts: Flag

    def __init__(self, start: Index, length: Index, field: Index, wraps: Flag) -> None:
        self.start = start
        self.length = length
        self.field = field
        self.wraps = wraps

    def extent(self) -> tuple[int, int]:
        return self.start, self.length

    @cfunc
    def plan(self, reach: Index, fills: Flag) -> Void:
        """Choose the range along this axis of the padded buffer in which the cells are stepped.

        `reach` is the neighbourhood's radius. On a finite axis the buffer covers the whole field if
        cells are near a joined edge, or if the rule `fills` empty space with births.
        """
        is_inside: Flag = self.start >= reach and self.start + self.length + reach <= self.field
        is_whole: Flag = self.field > 0 and (fills or (self.wraps and not is_inside))
        self.has_ghosts = is_whole and self.wraps
        self.first = -reach * self.has_ghosts if is_whole else self.start
        self.span = (self.field if is_whole else self.length) + 2 * reach
        self.low = 0
        self.high = self.span
        if self.field:
            self.low = max(reach - self.first, 0)
            self.high = min(self.field + reach - self.first, self.span)

    @cfunc
    def first_copy(self) -> Index:
        """Return the layout offset of the first wrapped copy of the cells that may be visible."""
        offset: Index = self.start - self.first
        while self.has_ghosts and offset + self.length > self.field:
            offset -= self.field
        return offset

    @cfunc
    def next_copy(self, offset: Index) -> Index:
        return offset + self.field if self.has_ghosts else self.span


@final
@cclass
class Buffer:
    """A growable byte buffer. Growing it discards its contents."""

    array: Any
    data: BytePointer
    size: Index

    def __init__(self) -> None:
        self.size = 0

    @cfunc
    def reserve(self, size: Index) -> Void:
        if size > self.size:
            self.size = size + size // 2
            self.array = np.empty(self.size, np.uint8)
            self.data = byte_pointer(self.array)


@final
@cclass
class RangeRule:
    """A Larger than Life rule as arrays: its radius, state weights, and birth and survival counts.

    Each row of `limits` is the lowest and highest count of an interval, and the state it is for.
    """

    reach: Index
    last_state: Byte
    limits: Indices
    state_weights: Indices
    fills: Flag
    cost: Index

    def __init__(
        self, reach: Index, limits: NDArray[np.int64], state_weights: NDArray[np.int64], cost: Index
    ) -> None:
        self.reach = reach
        self.last_state = len(state_weights) - 1
        self.limits = limits.ravel()
        self.state_weights = state_weights
        self.fills = bool(((limits[:, 0] <= 0) & (limits[:, 2] == 0)).any())
        self.cost = cost


@final
@cclass
class RangeStepper:
    """Holds one pattern and advances it, in slices of bounded work."""

    rule: RangeRule
    sums: RunningSums
    odd_sums: RunningSums  # for cells where x + y is odd; the same object, unless on triangles
    across: Axis
    down: Axis
    parity: Index  # of x + y at the origin of the axes
    cells: Buffer  # the current generation, or the part of the next that is done
    corner: Index  # where in `cells` the bounding box starts
    stride: Index
    layout: Buffer
    counted: Buffer  # the layout's weights, if it has more than two states
    scratch: Buffer
    lead: Index  # the blank bytes before the layout
    row: Index  # the next row to compute, or 0 between generations

    def __init__(
        self, rule: RangeRule, sums: list[RunningSums], axes: list[Axis], parity: Index
    ) -> None:
        self.rule = rule
        self.sums = sums[0]
        self.odd_sums = sums[len(sums) - 1]
        self.across, self.down = axes
        self.parity = parity
        self.cells = Buffer()
        self.layout = Buffer()
        self.counted = Buffer()
        self.scratch = Buffer()
        self.row = 0

    def load(self, cells: NDArray[np.uint8]) -> None:
        self.cells.reserve(cells.size + 1)
        self.cells.array[: cells.size] = cells.ravel()
        self.corner = 0
        self.stride = self.across.length

    def result(self) -> NDArray[np.uint8]:
        """Return a copy of the cells in the bounding box."""
        shape = self.down.length, self.across.length
        return np.ndarray(shape, np.uint8, self.cells.array, self.corner, (self.stride, 1)).copy()

    def advance(self, most: Index, work: Index, most_cells: Index) -> Index:
        """Advance by up to `most` generations, and return how many were completed.

        It stops between generations where possible. If the first generation needs more than `work`,
        the next call resumes it. It also stops once the bounding box has over `most_cells` cells.
        """
        done: Index = 0
        while done < most and work > 0:
            if not self.row:
                self.across.plan(self.rule.reach, self.rule.fills)
                self.down.plan(self.rule.reach, self.rule.fills)
                is_large: Flag = self.across.span * self.down.span * self.rule.cost > work
                if done and (is_large or self.across.length * self.down.length > most_cells):
                    break
                self.lay_out()
                work -= _WORK_A_GENERATION
            work -= self.compute_band() * self.rule.cost
            while self.row < self.down.span and (done or work > 0):
                work -= self.compute_band() * self.rule.cost
            if self.row == self.down.span:
                self.find_bounds()
                self.row = 0
                done += 1
        return done

    @cfunc
    def lay_out(self) -> Void:
        """Copy the cells into a padded working buffer, ready to compute the next generation.

        The padding is blank, except that it repeats the cells from across any joined edges.
        """
        stride: Index = self.across.span | 1  # odd, so that an index has the parity of x + y
        self.lead = (2 * self.rule.reach + HISTORY_ROWS + 1) * stride
        size: Index = self.lead + self.down.span * stride
        self.layout.reserve(size)
        _clear_bytes_simd(self.layout.data, size)
        top: Index = self.down.first_copy()
        while top < self.down.span:
            left: Index = self.across.first_copy()
            while left < self.across.span:
                _copy_cells_simd(self, left, top, stride)
                left = self.across.next_copy(left)
            top = self.down.next_copy(top)
        self.stride = stride
        self.cells.reserve(size)
        self.scratch.reserve(_BAND_CELLS + stride)
        self.sums.restart(stride, _BAND_CELLS + stride)
        self.odd_sums.restart(stride, _BAND_CELLS + stride)
        if self.rule.last_state > 1 or self.rule.state_weights[1] != 1:
            self.counted.reserve(size)
            _weigh_simd(self.layout.data, self.counted.data, size, self.rule)

    @cfunc
    def compute_band(self) -> Index:
        """Compute the next states for some more rows, and return how many cells they have."""
        rows: Index = min(_BAND_CELLS // self.stride + 1, self.down.span - self.row)
        count: Index = rows * self.stride
        start: Index = self.row * self.stride
        counted: BytePointer = self.counted.data if self.counted.size else self.layout.data
        self.sums.compute(counted, self.lead + start, count)
        _clear_bytes_simd(self.scratch.data, count)
        own: Index = self.lead + start - self.rule.reach * (self.stride + 1)
        self.sums.keep_history(count)
        if self.odd_sums is not self.sums:
            self.take_odd_sums(counted, count)
        _fire_simd(self, self.sums.values, own, count)
        _advance_simd(self, own, start, count)
        self.row += rows
        return count

    @cfunc
    def take_odd_sums(self, counted: BytePointer, count: Index) -> Void:
        """Overwrite the neighbour counts of the cells where x + y is odd, in the current rows.

        On a triangular grid those cells point the other way, so their neighbourhood is flipped.
        """
        odd: RunningSums = self.odd_sums
        odd.compute(counted, self.lead + self.row * self.stride, count)
        odd.keep_history(count)
        is_even: Index = (self.parity + self.across.first + self.down.first + self.row + 1) & 1
        at: Index
        for at in range(odd.history + is_even, odd.history + count, 2):
            self.sums.values[at] = odd.values[at]

    @cfunc
    def find_bounds(self) -> Void:
        """Shrink the axes to the live cells of the generation that has been computed."""
        across: Axis = self.across
        down: Axis = self.down
        width: Index = across.high - across.low
        columns: BytePointer = self.scratch.data
        _clear_bytes_simd(columns, width)
        top: Index = down.high
        bottom: Index = down.low
        row: Index
        for row in range(down.low, down.high):
            if _merge_row_simd(self.cells.data, row * self.stride + across.low, columns, width):
                top = min(top, row)
                bottom = row + 1
        left: Index = 0
        while width and not columns[width - 1]:
            width -= 1
        while left < width and not columns[left]:
            left += 1
        top = min(top, bottom)
        self.corner = top * self.stride + across.low + left
        across.start = across.first + across.low + left - self.rule.reach
        across.length = width - left
        down.start = down.first + top - self.rule.reach
        down.length = bottom - top


@cfunc
def _clear_bytes_simd(data: BytePointer, count: Index) -> Void:
    at: Index
    for at in range(loads_for(count)):
        store_byte(data, at, count, 0)


@cfunc
def _copy_cells_simd(stepper: RangeStepper, left: Index, top: Index, stride: Index) -> Void:
    """Copy the pattern's cells to (`left`, `top`) in the padded working buffer, clipping to fit."""
    cells: BytePointer = stepper.cells.data
    layout: BytePointer = stepper.layout.data
    skipped: Index = max(-left, 0)
    count: Index = max(min(stepper.across.length, stepper.across.span - left) - skipped, 0)
    row: Index
    at: Index
    for row in range(max(-top, 0), min(stepper.down.length, stepper.down.span - top)):
        source: Index = stepper.corner + row * stepper.stride + skipped
        target: Index = stepper.lead + (top + row) * stride + left + skipped
        for at in range(loads_for(count)):
            store_byte(layout, target + at, count, load_byte(cells, source + at, count))


@cfunc
def _weigh_simd(states: BytePointer, weights: BytePointer, count: Index, rule: RangeRule) -> Void:
    _clear_bytes_simd(weights, count)
    number: Index
    at: Index
    for number in range(1, rule.last_state + 1):
        state: Byte = number
        weight: Byte = rule.state_weights[number]
        for at in range(loads_for(count) if weight else 0):
            term: Byte = weight * (load_byte(states, at, count) == state)
            store_byte(weights, at, count, load_byte(weights, at, count) | term)


@cfunc
def _fire_simd(stepper: RangeStepper, sums: IntPointer, own: Index, count: Index) -> Void:
    """Set a 1 in the scratch buffer for each cell that is born or survives."""
    states: BytePointer = stepper.layout.data
    fires: BytePointer = stepper.scratch.data
    first: Index = stepper.sums.history
    limit: Index
    at: Index
    for limit in range(0, len(stepper.rule.limits), 3):
        low: Int = stepper.rule.limits[limit]
        high: Int = stepper.rule.limits[limit + 1]
        state: Byte = stepper.rule.limits[limit + 2]
        for at in range(loads_for(count)):
            value: Int = load_int(sums, first + at, count)
            is_own: Byte = load_byte(states, own + at, count) == state
            is_within: Byte = (value >= low) & (value <= high)
            store_byte(fires, at, count, load_byte(fires, at, count) | is_own & is_within)


@cfunc
def _advance_simd(stepper: RangeStepper, own: Index, start: Index, count: Index) -> Void:
    states: BytePointer = stepper.layout.data
    fires: BytePointer = stepper.scratch.data
    cells: BytePointer = stepper.cells.data
    last_state: Byte = stepper.rule.last_state
    at: Index
    for at in range(loads_for(count)):
        state: Byte = load_byte(states, own + at, count)
        store_byte(cells, start + at, count, aged(state, load_byte(fires, at, count), last_state))


@cfunc
def _merge_row_simd(cells: BytePointer, start: Index, columns: BytePointer, count: Index) -> Flag:
    """OR a row's cells into `columns`, and return whether the row has any live cell."""
    live: Int = 0
    at: Index
    for at in range(loads_for(count)):
        state: Byte = load_byte(cells, start + at, count)
        store_byte(columns, at, count, load_byte(columns, at, count) | state)
        live += total(state)
    return live != 0
