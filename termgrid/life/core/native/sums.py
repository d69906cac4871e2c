"""Running a `Filter` over cells, a band of rows at a time.

The rows lie end to end in one array, so a tap is a single offset, and a loop is as long as a band.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from termgrid.life.core.native.prelude import (
    BytePointer,
    Index,
    Indices,
    Int,
    IntPointer,
    Void,
    accumulate,
    cclass,
    cfunc,
    final,
    int_pointer,
    load_byte,
    load_int,
    loads_for,
    store_int,
)

HISTORY_ROWS: Final[Index] = 4  # more rows than any feedback tap reaches back


@final
@cclass
class RunningSums:
    """Computes the cells' neighbourhood sums with a recursive filter, a few rows at a time.

    `values` holds `history` sums from earlier rows, and then the sums of the current rows.
    """

    taps: Indices
    feedback: Indices
    row_sums: Index
    carries: Indices
    buffer: object
    values: IntPointer
    capacity: Index
    stride: Index
    history: Index

    def __init__(
        self, taps: NDArray[np.int64], row_sums: Index, feedback: NDArray[np.int64]
    ) -> None:
        self.taps = taps.ravel()
        self.feedback = feedback.ravel()
        self.row_sums = row_sums
        self.carries = np.zeros(row_sums, np.int64)
        self.capacity = 0

    @cfunc
    def restart(self, stride: Index, band: Index) -> Void:
        """Prepare for rows of `stride` cells, in bands of at most `band`."""
        self.stride = stride
        self.history = HISTORY_ROWS * stride
        if self.history + band > self.capacity:
            self.capacity = 2 * (self.history + band)
            self.buffer = np.empty(self.capacity, np.int32)
            self.values = int_pointer(self.buffer)
        _clear_ints_simd(self.values, 0, self.history)
        order: Index
        for order in range(self.row_sums):
            self.carries[order] = 0

    @cfunc
    def compute(self, cells: BytePointer, start: Index, count: Index) -> Void:
        """Compute the sums for the next `count` cells, from `cells[start]` on."""
        first: Index = self.history
        _clear_ints_simd(self.values, first, count)
        tap: Index
        for tap in range(0, len(self.taps), 3):
            source: Index = start - self.taps[tap] * self.stride - self.taps[tap + 1]
            _add_bytes_simd(cells, source, self.values, first, count, self.taps[tap + 2])
        order: Index
        for order in range(self.row_sums):
            self.carries[order] = accumulate(self.values, first, count, self.carries[order])
        _feed_back_simd(self, first + count)

    @cfunc
    def keep_history(self, count: Index) -> Void:
        """Move the end of a band of `count` sums to the front, for the next band's feedback."""
        _copy_ints_simd(self.values, count, self.history)


@cfunc
def _clear_ints_simd(values: IntPointer, start: Index, count: Index) -> Void:
    at: Index
    for at in range(start, start + loads_for(count)):
        store_int(values, at, count, 0)


@cfunc
def _copy_ints_simd(values: IntPointer, start: Index, count: Index) -> Void:
    at: Index
    for at in range(loads_for(count)):
        store_int(values, at, count, load_int(values, start + at, count))


@cfunc
def _add_bytes_simd(
    cells: BytePointer, source: Index, values: IntPointer, start: Index, count: Index, weight: Int
) -> Void:
    at: Index
    for at in range(loads_for(count)):
        term: Int = weight * load_byte(cells, source + at, count)
        store_int(values, start + at, count, load_int(values, start + at, count) + term)


@cfunc
def _feed_back_simd(sums: RunningSums, end: Index) -> Void:
    """Add the feedback taps to the sums, in runs short enough to have no internal dependency."""
    values: IntPointer = sums.values
    start: Index = sums.history
    tap: Index
    at: Index
    while start < end:
        count: Index = min(sums.stride - 1, end - start)
        for tap in range(0, len(sums.feedback), 3):
            back: Index = sums.feedback[tap] * sums.stride + sums.feedback[tap + 1]
            weight: Int = sums.feedback[tap + 2]
            for at in range(start, start + loads_for(count)):
                term: Int = weight * load_int(values, at - back, count)
                store_int(values, at, count, load_int(values, at, count) + term)
        start += count
