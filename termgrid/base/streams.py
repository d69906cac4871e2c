"""stdout and stderr, either of which may be a pipe that has been closed."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from termgrid.base.text import without_controls, without_escapes

_MOST_BYTES_HELD = 2**20


class OutputClosed(Exception):
    """Signals that the reader of stdout has closed it early, as `head` does."""


class _Held(io.BytesIO):
    """Keeps the last of what is written to it."""

    has_overflowed = False

    def write(self, data: Any, /) -> int:
        if self.tell() > 2 * _MOST_BYTES_HELD:
            kept, self.has_overflowed = self.getvalue()[-_MOST_BYTES_HELD:], True
            self.seek(self.truncate(0))
            super().write(kept.partition(b"\n")[2])
        return super().write(data)


class _StandIn(io.TextIOWrapper):
    real: TextIO


def stdout() -> TextIO:
    """Return the real stdout, even while prints are held."""
    return sys.stdout.real if isinstance(sys.stdout, _StandIn) else sys.stdout


@contextmanager
def holding_prints(*names: str) -> Iterator[None]:
    """Hold what the block writes to the named streams, and then put it on stderr as text."""
    held, found = _Held(), {name: getattr(sys, name) for name in names}
    stand_in = _StandIn(held, "utf-8", "replace", write_through=True)
    stand_in.real = stdout()
    vars(sys).update(dict.fromkeys(names, stand_in))
    try:
        yield
    finally:
        vars(sys).update(found)
        if held.has_overflowed:
            tell("only the last of what was printed has been kept")
        for line in held.getvalue().decode(errors="replace").splitlines():
            write_aside(f"{without_controls(without_escapes(line).expandtabs())}\n")


def print_lines(lines: Iterable[str]) -> None:
    try:
        stdout().writelines(f"{line}\n" for line in lines)
        stdout().flush()
    except BrokenPipeError:
        raise OutputClosed from None


def tell(message: str) -> None:
    """Write a one-line message to stderr, under the program's name."""
    write_aside(f"termgrid: {without_controls(message)}\n")


def write_aside(text: str) -> None:
    """Write to stderr. If nobody is reading it, the work still goes on."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send a broken stream to the null device, or Python's last flush would fail aloud."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
