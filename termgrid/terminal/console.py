"""The interface to an operating system's terminal, which `posix` and `portable` implement."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from blessed import Terminal

from termgrid.terminal.signals import HANG_UP, Terminated

STDIN = 0
STDOUT = 1
READ_SIZE = 4096


class ConsoleInput(NamedTuple):
    """The result of `Console.wait`: keys, another readable descriptor, or a possible resize."""

    keys: bytes = b""
    is_other_ready: bool = False
    may_have_resized: bool = False


class Console(ABC):
    """Reads and writes a terminal, and raises `Terminated` if the terminal hangs up."""

    terminal: Terminal  # for its capabilities

    def __init__(self) -> None:
        self._output = open(STDOUT, "wb", buffering=0, closefd=False)  # noqa: SIM115

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Return the columns and rows, which a pty may report as any value, even 0."""

    def char_size(self) -> tuple[int, int]:
        """Return a character's size in pixels, or zeros if the system does not know it."""
        return 0, 0

    @abstractmethod
    def cbreak_mode(self) -> AbstractContextManager[None]:
        """Return a context for cbreak mode, in which keys arrive unbuffered and are not echoed."""

    @abstractmethod
    def wait(self, timeout: float | None, other: int | None) -> ConsoleInput:
        """Block until a key, a signal or the timeout, or until descriptor `other` is readable."""

    def write(self, data: bytes) -> None:
        while data:
            try:
                written = self._output.write(data)
            except OSError:
                raise Terminated(HANG_UP) from None
            if written is None:  # another program left the terminal non-blocking
                time.sleep(0.002)
            data = data[written or 0 :]

    def set_raw(self, is_raw: bool) -> None:  # noqa: B027
        """Turn raw mode on or off, if possible. In it, Ctrl-C and Ctrl-S are ordinary keys."""

    def unblock_output(self) -> None:  # noqa: B027
        """Make sure that one more short write will not block, if the system allows it."""


def open_keyboard() -> int:
    """Open the keyboard, even if stdin is the input file or there is no controlling terminal."""
    if os.isatty(STDIN):
        return os.dup(STDIN)
    try:
        return os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)
    except OSError:
        return os.dup(STDOUT)


def blessed_terminal(**options: Any) -> Terminal:
    """Build blessed's `Terminal` without the environment variables that would mislead it.

    Under NO_COLOR it drops the alternate screen and the names of keys, and under COLORTERM it
    claims RGB for any terminal. It is told that this is Apple's terminal, the only one that it
    never queries, since it may wait ten seconds for an answer.
    """
    with _environment(NO_COLOR=None, COLORTERM=None, TERM_PROGRAM="Apple_Terminal"):
        return Terminal(**options)


@contextmanager
def _environment(**changes: str | None) -> Iterator[None]:
    """Set environment variables for the `with` block, and then restore them. None unsets one."""
    found = {name: os.environ.get(name) for name in changes}
    try:
        _set_variables(changes)
        yield
    finally:
        _set_variables(found)


def _set_variables(values: dict[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
