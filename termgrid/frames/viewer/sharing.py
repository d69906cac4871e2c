"""Sharing the terminal between the player and a person's code, which may print or ask."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, TextIO

from termgrid.base.streams import MOST_BYTES_HELD, as_text

_OUTPUTS = (1, 2)


class _WatchedStdin:
    """Stands in for stdin, and calls back before any use. `input` and pdb both begin with one."""

    def __init__(self, real: TextIO, before_use: Callable[[], None]) -> None:
        self._real, self._before_use, self._pid = real, before_use, os.getpid()

    def __getattr__(self, name: str) -> Any:
        if os.getpid() == self._pid and name not in ("isatty", "closed"):
            self._before_use()
        return getattr(self._real, name)

    def __iter__(self) -> Any:
        return self.__getattr__("__iter__")()


class TerminalShare:
    """Holds what is written to the terminal while the player has it, by any means at all.

    `ask` returns when the player has left the screen. The next `give_up` lets it come back.
    """

    def __init__(self, ask: Callable[[], None]) -> None:
        self._ask = ask
        self._held = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._terminals: dict[int, int] = {}  # a copy of each descriptor that is being held
        self._stdin = sys.stdin
        self._watched: Any = _WatchedStdin(sys.stdin, self._take_back)

    @property
    def descriptor(self) -> int:
        """Return that of the file which holds the output."""
        return self._held.fileno()

    def give_up(self) -> None:
        if self._terminals:
            return
        _flush()
        self._terminals = {number: os.dup(number) for number in _OUTPUTS if os.isatty(number)}
        for number in self._terminals:
            os.dup2(self._held.fileno(), number)
        if sys.stdin is self._stdin and os.isatty(0):
            sys.stdin = self._watched

    def close(self) -> None:
        self._release()
        self._held.close()

    def _take_back(self) -> None:
        if self._terminals:
            self._ask()
        if self._terminals:  # unless that closed the player
            self._release()

    def _release(self) -> None:
        _flush()
        for number, copy in self._terminals.items():
            os.dup2(copy, number)
            os.close(copy)
        self._terminals = {}
        sys.stdin = self._stdin if sys.stdin is self._watched else sys.stdin
        write_out(self._held)


def write_out(held: BinaryIO) -> None:
    """Put the last of what was held on the terminal, and empty the file."""
    start = held.seek(max(held.seek(0, os.SEEK_END) - MOST_BYTES_HELD, 0))
    text = as_text(held.read(), is_cut=start > 0)
    held.truncate(held.seek(0))
    with suppress(OSError), open(1, "w", errors="replace", closefd=False) as terminal:
        terminal.write(text)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()
