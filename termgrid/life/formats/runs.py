"""The runs of an RLE file, such as `2bo$3o`, decoded a batch at a time in numpy."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from termgrid.errors import InputError
from termgrid.life.formats.pattern import MAX_SPAN
from termgrid.life.shapes.builder import ShapeBuilder, check_cell_count
from termgrid.life.shapes.shape import Indices, Shape

_RUNS_A_BATCH = 1 << 16  # small enough to stay in the cache
_LONG_FILE = 1 << 22
_LONGEST_COUNT = 18
_TAG = re.compile(b"[^0-9]")


def shape_from_runs(runs: bytes, alive_tags: str) -> Shape:
    """`runs` has no white space, and ends in a tag. Its first cell is (0, 0)."""
    is_alive = np.zeros(256, bool)
    is_alive[list(alive_tags.encode())] = True
    if len(runs) > _LONG_FILE:  # counting is much quicker than building, so refuse first
        live_counts = (counts[is_alive[tags]] for tags, counts in _batches(runs))
        check_cell_count(sum(counts.sum(dtype=float) for counts in live_counts))
    builder, x, y, span = ShapeBuilder(), 0, 0, 0.0
    for tags, counts in _batches(runs):
        span += counts.sum(dtype=float)
        alive, ends_row = is_alive[tags], tags == ord("$")
        check_cell_count(counts[alive].sum(dtype=float))
        if span > MAX_SPAN:
            raise InputError("the runs reach further than 2^61 cells, the limit; use macrocell")
        ys = y + np.where(ends_row, counts, 0).cumsum()
        # A run's x is the distance along all the runs, less that at the last end of a row.
        travelled = x + np.where(ends_row, 0, counts).cumsum()
        travelled_before_row = np.maximum.accumulate(np.where(ends_row, travelled, 0))
        ends = travelled - travelled_before_row
        builder.add_runs((ends - counts)[alive], ys[alive], counts[alive])
        x, y = int(ends[-1]), int(ys[-1])
    return builder.shape()


def _batches(runs: bytes) -> Iterator[tuple[NDArray[np.uint8], Indices]]:
    """Tags and their counts."""
    start = 0
    while start < len(runs):
        last_tag = _TAG.search(runs, start + _RUNS_A_BATCH)
        end = last_tag.end() if last_tag else len(runs)
        chars = np.frombuffer(runs, np.uint8, end - start, start)
        is_tag = (chars < ord("0")) | (chars > ord("9"))
        (places,) = is_tag.nonzero()
        lengths = np.diff(places, prepend=-1) - 1  # of the count before each tag
        if lengths.max() > _LONGEST_COUNT:
            raise InputError(f"a count has over {_LONGEST_COUNT} digits; the file must be damaged")
        counts = np.zeros(len(places), np.int64)
        for power in range(int(lengths.max())):
            (longer,) = (lengths > power).nonzero()
            digits = chars[places[longer] - 1 - power].astype(np.int64) - ord("0")
            counts[longer] += digits * 10**power
        yield chars[places], np.maximum(counts, 1)
        start = end
