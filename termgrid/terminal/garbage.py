"""Collecting garbage between frames, so that it never keeps a key waiting.

Left to itself, Python's collector stops for hundreds of milliseconds to walk a large cache, even
in its young generations when objects die as fast as they are made.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

_SWEEPS_TO_A_FULL_ONE = 200
_MOST_BLOCKS_WALKED = 200_000


@contextmanager
def sweeping_by_hand() -> Iterator[Callable[[], None]]:
    """Give a function to call after each slice of work."""
    sweeps, baseline = count(1), sys.getallocatedblocks()

    def sweep() -> None:
        is_due = next(sweeps) % _SWEEPS_TO_A_FULL_ONE == 0
        is_cheap = is_due and sys.getallocatedblocks() - baseline < _MOST_BLOCKS_WALKED
        gc.collect(2 if is_cheap else 1)

    gc.disable()
    gc.freeze()
    try:
        yield sweep
    finally:
        gc.unfreeze()
        gc.enable()
