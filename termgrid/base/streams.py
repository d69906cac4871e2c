"""stdout and stderr, either of which may be a pipe that has been closed."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TextIO

from termgrid.base.text import without_controls, without_escapes

MOST_BYTES_HELD = 2**20
_real_stdouts: list[TextIO] = []


class OutputClosed(Exception):
    """Signals that the reader of stdout has closed it early, as `head` does."""


class _Held(io.BytesIO):
    """Keeps the last of what is written to it."""

    is_cut = False

    def write(self, data: Any, /) -> int:
        if self.tell() > 2 * MOST_BYTES_HELD:
            kept, self.is_cut = self.getvalue()[-MOST_BYTES_HELD:], True
            self.seek(self.truncate(0))
            super().write(kept)
        return super().write(data)

    def close(self) -> None:
        """Stay open, though a script that wraps `sys.stdout.buffer` anew has it closed."""


class _Diverted(_Held):
    def write(self, data: Any, /) -> int:
        write_aside(as_text(bytes(data), is_cut=False))
        return len(data)


def stdout() -> TextIO:
    """Return the real stdout, even while prints are held or diverted."""
    return _real_stdouts[0] if _real_stdouts else sys.stdout


def as_text(printed: bytes, is_cut: bool) -> str:
    """Return what was printed without its control characters, or any half line at a cut."""
    lines = re.split(r"\r*\n|\r", printed.decode(errors="replace"))
    note = ["termgrid: only the last of what was printed has been kept"]
    lines = note + lines[1:] if is_cut else lines
    return "\n".join(without_controls(without_escapes(line).expandtabs()) for line in lines)


@contextmanager
def holding_prints() -> Iterator[None]:
    """Hold what the block writes to stdout and stderr, and then put it on stderr as text."""
    held = _Held()
    try:
        with _standing_in(held, ("stdout", "stderr")):
            yield
    finally:
        if text := as_text(held.getvalue(), held.is_cut):
            write_aside(text.removesuffix("\n") + "\n")


def diverting_prints() -> AbstractContextManager[None]:
    """Return a context in which prints go to stderr as text, so that a result has stdout alone."""
    return _standing_in(_Diverted(), ("stdout",))


@contextmanager
def _standing_in(sink: _Held, names: tuple[str, ...]) -> Iterator[None]:
    found = {name: getattr(sys, name) for name in names}
    _real_stdouts.append(sys.stdout)
    stand_in = io.TextIOWrapper(sink, "utf-8", "replace", write_through=True)
    vars(sys).update(dict.fromkeys(names, stand_in))
    try:
        yield
    finally:
        with suppress(AttributeError, ValueError):
            sys.stdout.flush()  # which may be a script's own by now
        vars(sys).update(found)
        _real_stdouts.pop()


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
