"""The runs of an RLE file, such as `2bo$3o`, decoded a batch at a time in numpy."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError
from termgrid.life.formats.pattern import MAX_SPAN
from termgrid.life.formats.states import LETTERS, PREFIXES
from termgrid.life.rules.definition import MAX_STATES
from termgrid.life.shapes.builder import ShapeBuilder, check_cell_count
from termgrid.life.shapes.shape import Indices, Shape

_RUNS_PER_BATCH = 1 << 16  # small enough to stay in the cache
_LONG_FILE = 1 << 22  # bytes
_MAX_COUNT_DIGITS = 18
_TAG = re.compile(f"[{PREFIXES}][{LETTERS}]|[^0-9]".encode())
_END_OF_ROW = -1
_STATE_OF_TAG = np.zeros(256, np.int16)
_STATE_OF_TAG[list(f"o{PREFIXES}".encode())] = 1
_STATE_OF_TAG[list(LETTERS.encode())] = range(1, len(LETTERS) + 1)
_STATE_OF_TAG[ord("$")] = _END_OF_ROW


def shape_from_runs(runs: bytes, known_states: int = MAX_STATES) -> Shape:
    """Build a shape, from (0, 0), out of `runs` that have no white space and end in a tag.

    Any state of `known_states` or above becomes 1.
    """
    if len(runs) > _LONG_FILE:  # counting is much quicker than building, so refuse first
        live_counts = (counts[states > 0] for states, counts in _batches(runs))
        check_cell_count(sum(counts.sum(dtype=float) for counts in live_counts))
    builder = ShapeBuilder()
    x, y = 0, 0
    span = 0.0  # the length of all the runs so far
    for states, counts in _batches(runs):
        span += counts.sum(dtype=float)
        alive = states > 0
        ends_row = states == _END_OF_ROW
        check_cell_count(counts[alive].sum(dtype=float))
        if span > MAX_SPAN:
            raise InputError("the runs reach further than 2^61 cells, the limit; use macrocell")
        ys = y + np.where(ends_row, counts, 0).cumsum()
        # A run's x is the distance along all the runs, minus the distance at the last row end.
        travelled = x + np.where(ends_row, 0, counts).cumsum()
        travelled_before_row = np.maximum.accumulate(np.where(ends_row, travelled, 0))
        ends = travelled - travelled_before_row
        living = np.where(states < known_states, states, 1)[alive].astype(np.uint8)
        builder.add_runs((ends - counts)[alive], ys[alive], counts[alive], living)
        x, y = int(ends[-1]), int(ys[-1])
    return builder.shape()


def _batches(runs: bytes) -> Iterator[tuple[NDArray[np.int16], Indices]]:
    """Yield the runs a batch at a time, as their states (or `_END_OF_ROW`) and their counts."""
    start = 0
    while start < len(runs):
        last_tag = _TAG.search(runs, start + _RUNS_PER_BATCH)
        end = last_tag.end() if last_tag else len(runs)
        chars = np.frombuffer(runs, np.uint8, end - start, start)
        is_tag = (chars < ord("0")) | (chars > ord("9"))
        (places,) = is_tag.nonzero()
        lengths = np.diff(places, prepend=-1) - 1  # of the count before each tag
        if lengths.max() > _MAX_COUNT_DIGITS:
            raise InputError(
                f"a count has over {_MAX_COUNT_DIGITS} digits; the file must be damaged"
            )
        counts = np.zeros(len(places), np.int64)
        for power in range(int(lengths.max())):
            (longer,) = (lengths > power).nonzero()
            digits = chars[places[longer] - 1 - power].astype(np.int64) - ord("0")
            counts[longer] += digits * 10**power
        yield _states(chars[places], np.maximum(counts, 1), lengths > 0)
        start = end


def _states(
    tags: NDArray[np.uint8], counts: Indices, has_count: NDArray[np.bool_]
) -> tuple[NDArray[np.int16], Indices]:
    """Convert RLE tags to cell states, and return the state and the length of each run.

    A two-letter state such as `pA` becomes one run, with the count that precedes its first letter.
    """
    states = _STATE_OF_TAG.take(tags)
    (prefixes,) = (tags[:-1] >= ord(PREFIXES[0])).nonzero()
    following = tags[prefixes + 1]
    is_letter = (following >= ord(LETTERS[0])) & (following <= ord(LETTERS[-1]))
    prefixes = prefixes[is_letter & ~has_count[prefixes + 1]]
    if not len(prefixes):
        return states, counts
    rounds = tags[prefixes].astype(np.int16) - ord(PREFIXES[0]) + 1
    states[prefixes] = rounds * len(LETTERS) + states[prefixes + 1]
    return np.delete(states, prefixes + 1), np.delete(counts, prefixes + 1)
