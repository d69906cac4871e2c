"""Writing to stdout and stderr, which may be closed pipes, and redirecting stray prints."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from typing import Any, TextIO

from termgrid.base.escapes import without_escapes
from termgrid.base.text import without_controls

MOST_BYTES_HELD = 2**20
_real_stdouts: list[TextIO] = []


class OutputClosed(Exception):
    """Signals that the reader of stdout has closed it early, as `head` does."""


class _Sink(io.BytesIO):
    """The binary buffer beneath a redirected stream."""

    def close(self) -> None:
        """Do nothing, so that the buffer stays open.

        If a script puts its own wrapper on `sys.stdout.buffer`, Python closes the buffer along with
        a discarded wrapper.
        """

    def text_stream(self) -> TextIO:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)


class _TailSink(_Sink):
    """Keeps the most recent output: at least `MOST_BYTES_HELD` bytes of it."""

    is_cut = False

    def write(self, data: Any, /) -> int:
        if self.tell() > 2 * MOST_BYTES_HELD:
            kept = self.getvalue()[-MOST_BYTES_HELD:]
            self.is_cut = True
            self.seek(self.truncate(0))
            super().write(kept)
        return super().write(data)


class _StderrSink(_Sink):
    """Passes output straight on to stderr, as plain text."""

    def write(self, data: Any, /) -> int:
        write_aside(as_text(bytes(data), is_cut=False))
        return len(data)


def stdout() -> TextIO:
    """Return the real stdout, even while prints are held or diverted."""
    return _real_stdouts[0] if _real_stdouts else sys.stdout


def as_text(printed: bytes, is_cut: bool) -> str:
    """Decode output and make its control characters harmless.

    `is_cut` means that its start was lost. A note then replaces the first, partial line.
    """
    lines = re.split(r"\r*\n|\r", printed.decode(errors="replace"))
    if is_cut:
        lines[0] = "termgrid: only the last of what was printed has been kept"
    return "\n".join(without_controls(without_escapes(line).expandtabs()) for line in lines)


@contextmanager
def holding_prints() -> Iterator[None]:
    """Hold what the block writes to stdout and stderr, and then put it on stderr as text."""
    held = _TailSink()
    stream = held.text_stream()
    try:
        with redirect_stderr(stream), _redirecting_stdout(stream):
            yield
    finally:
        if text := as_text(held.getvalue(), held.is_cut):
            write_aside(text.removesuffix("\n") + "\n")


def diverting_prints() -> AbstractContextManager[None]:
    """Return a context in which prints go to stderr as text, so that a result has stdout alone."""
    return _redirecting_stdout(_StderrSink().text_stream())


@contextmanager
def _redirecting_stdout(stream: TextIO) -> Iterator[None]:
    """Redirect `sys.stdout`, and keep the real one within reach of `stdout()`."""
    _real_stdouts.append(sys.stdout)
    try:
        with redirect_stdout(stream):
            try:
                yield
            finally:
                with suppress(AttributeError, ValueError):
                    sys.stdout.flush()  # a script may have replaced it with a buffered stream
    finally:
        _real_stdouts.pop()


def print_lines(lines: Iterable[str]) -> None:
    """Write lines to the real stdout, or raise `OutputClosed` if its reader has gone."""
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
    """Send a broken stream to the null device, or Python's flush at exit would print an error."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
