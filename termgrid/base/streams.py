"""Writing to stdout and stderr, which may be closed pipes, and redirecting `print` output."""

import io
import os
import re
import sys
from codecs import iterdecode
from collections.abc import Callable, Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from functools import partial
from typing import IO, Any, TextIO

from termgrid.base.escapes import Tokenizer, without_escapes
from termgrid.base.text import without_controls

_BYTES_IN_MEMORY = 2**20  # of buffered prints; the rest go to a temporary file
_CHUNK = 2**16
_real_stdouts: list[TextIO] = []


class OutputClosed(Exception):
    """Signals that the reader of stdout has closed it early, as `head` does."""


class _Sink(io.BytesIO):
    """The binary buffer beneath a redirected stream. It passes each write to a callback."""

    def __init__(self, take: Callable[[bytes], object]) -> None:
        super().__init__()
        self._take = take

    def write(self, data: Any, /) -> int:
        self._take(bytes(data))
        return len(data)

    def close(self) -> None:
        """Do nothing, so that the buffer stays open.

        If a script puts its own wrapper on `sys.stdout.buffer`, Python closes the buffer along with
        a discarded wrapper.
        """

    def text_stream(self) -> TextIO:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)


def stdout() -> TextIO:
    """Return the real stdout, even while prints are buffered or redirected."""
    return _real_stdouts[0] if _real_stdouts else sys.stdout


def text_chunks(printed: IO[bytes]) -> Iterator[str]:
    """Yield a file of captured output as plain text, in chunks of bounded size."""
    printed.seek(0)
    tokenizer = Tokenizer()
    carriage_return = ""  # whose line feed may be in the next chunk
    for chunk in iterdecode(iter(partial(printed.read, _CHUNK), b""), "utf-8", "replace"):
        text = carriage_return + tokenizer.complete(chunk)
        carriage_return = "\r" if text.endswith("\r") else ""
        yield _plain_text(text.removesuffix("\r"))
    yield _plain_text(carriage_return + tokenizer.complete("", is_last=True))


def _plain_text(printed: str) -> str:
    """Remove escape sequences, and escape the remaining control characters."""
    lines = re.split(r"\r*\n|\r", printed)
    return "\n".join(without_controls(without_escapes(line).expandtabs()) for line in lines)


@contextmanager
def buffering_prints() -> Iterator[None]:
    """Buffer the block's stdout and stderr, and write them to stderr as plain text on exit."""
    from tempfile import SpooledTemporaryFile  # imported lazily, for faster start-up

    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as held:
        # A logging handler may keep the stream, and write to it after the block.
        stream = _Sink(lambda data: held.closed or held.write(data)).text_stream()
        try:
            with redirect_stderr(stream), _redirecting_stdout(stream):
                yield
        finally:
            last = "\n"
            for last in filter(None, text_chunks(held)):
                write_stderr(last)
            if not last.endswith("\n"):
                write_stderr("\n")


def diverting_prints() -> AbstractContextManager[None]:
    """Return a context that sends prints to stderr as plain text, keeping stdout for results."""
    sink = _Sink(lambda data: write_stderr(_plain_text(data.decode(errors="replace"))))
    return _redirecting_stdout(sink.text_stream())


@contextmanager
def _redirecting_stdout(stream: TextIO) -> Iterator[None]:
    """Redirect `sys.stdout`, and save the real stream for `stdout()` to return."""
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
    """Write lines to the real stdout, or raise `OutputClosed` on a broken pipe."""
    try:
        stdout().writelines(f"{line}\n" for line in lines)
        stdout().flush()
    except BrokenPipeError:
        raise OutputClosed from None


def print_message(message: str) -> None:
    """Write a one-line message to stderr, prefixed with the program's name."""
    write_stderr(f"termgrid: {without_controls(message)}\n")


def write_stderr(text: str) -> None:
    """Write to stderr, ignoring errors such as a broken pipe."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send a broken stream to the null device, or Python's flush at exit would print an error."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
