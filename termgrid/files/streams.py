"""stdout and stderr, either of which may be a pipe that has been closed."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from termgrid.graphics.text import without_controls


class OutputClosed(Exception):
    """Whoever reads stdout has had enough, as `head` does."""


def print_lines(lines: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except BrokenPipeError:
        raise OutputClosed from None


def tell(message: str) -> None:
    """One line on stderr."""
    write_aside(f"termgrid: {without_controls(message)}\n")


def write_aside(text: str) -> None:
    """To stderr. If nobody is reading it, the work still goes on."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Python flushes both streams on its way out, which would fail again, and aloud."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
