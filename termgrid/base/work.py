"""Long-running computations, and their progress display on stderr.

All long work is a `Work`: a generator that yields the fraction done every few milliseconds, and
returns its result. It never reads a clock. The caller decides when to handle a key, to show
progress or to cancel.
"""

import sys
import time
from collections.abc import Callable, Generator
from typing import TypeVar

from termgrid.base.streams import write_stderr
from termgrid.base.text import without_controls

T = TypeVar("T")
Work = Generator[float, None, T]

# Playback jumps of this many frames or more are aligned powers of two, which HashLife does fastest.
MIN_ALIGNED_LEAP = 1024

_QUIET_SECONDS = 1.0
_INTERVAL = 0.1


class _Meter:
    """Shows a percentage on one line of stderr, once the work has run for `_QUIET_SECONDS`."""

    def __init__(self, label: str) -> None:
        self._label = without_controls(label)
        self._next_report = time.monotonic() + _QUIET_SECONDS
        self._shown = ""

    def show(self, fraction: float) -> None:
        if time.monotonic() < self._next_report:
            return
        self._shown = f"{self._label}: {int(fraction * 100)}%"
        write_stderr(f"\r{self._shown}")
        self._next_report = time.monotonic() + _INTERVAL

    def erase(self) -> None:
        if self._shown:
            write_stderr(f"\r{' ' * len(self._shown)}\r")


def finish(work: Work[T], label: str = "") -> T:
    """Run the generator `work` to its end, and return its return value.

    It yields its fraction done, which is shown after `label` if there is one and stderr is a tty.
    """
    meter = _Meter(label) if label and sys.stderr.isatty() else None
    try:
        while True:
            fraction = next(work)
            if meter:
                meter.show(fraction)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        work.close()  # after Ctrl-C, so that the generator cleans up now
        if meter:
            meter.erase()


def binary_search(holds: Callable[[int], Work[bool]], low: int, high: int) -> Work[int]:
    """Binary search for the first integer from `low` to `high` for which `holds` is true.

    It must be true for `high`. Both `holds` and this are generators that yield their progress.
    """
    while low < high:
        middle = (low + high) // 2
        if (yield from holds(middle)):
            high = middle
        else:
            low = middle + 1
    return high
