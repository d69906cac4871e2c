"""Long work, and what goes to stderr about it.

All long work is a `Work`: a generator that yields the fraction done every few milliseconds, and
returns its result. It never looks at a clock. Whoever runs it decides when to take a key, to show
progress or to give up.
"""

import sys
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

from termgrid.graphics.text import without_controls

T = TypeVar("T")
Work = Generator[float, None, T]

_QUIET_SECONDS = 1.0
_TERMINAL_INTERVAL = 0.1
_LOG_INTERVAL = 2.0


def tell(message: str) -> None:
    """One line on stderr."""
    print(f"termgrid: {without_controls(message)}", file=sys.stderr)


class Progress:
    """Silent while work is quick; then one line that a terminal rewrites and a log repeats."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._on_terminal = sys.stderr.isatty()
        self._next_report = time.monotonic() + _QUIET_SECONDS
        self._shown = ""

    def is_due(self) -> bool:
        return time.monotonic() >= self._next_report

    def __call__(self, fraction: float) -> None:
        if not self.is_due():
            return
        self._shown = f"{self._label}: {int(fraction * 100)}%"
        sys.stderr.write(f"\r{self._shown}" if self._on_terminal else f"{self._shown}\n")
        sys.stderr.flush()
        interval = _TERMINAL_INTERVAL if self._on_terminal else _LOG_INTERVAL
        self._next_report = time.monotonic() + interval

    def erase(self) -> None:
        if self._shown and self._on_terminal:
            sys.stderr.write(f"\r{' ' * len(self._shown)}\r")
            sys.stderr.flush()


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Give a function to call with the fraction done."""
    meter = Progress(label)
    try:
        yield meter
    finally:
        meter.erase()


def finish(work: Work[T], label: str = "") -> T:
    """Do all of it. With a label, its progress goes to stderr."""
    with progress(label) as meter:
        while True:
            try:
                fraction = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if label:
                meter(fraction)
