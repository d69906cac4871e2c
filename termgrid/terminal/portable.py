"""The console for systems without termios, which uses only blessed's public API.

blessed can wait for keys and for nothing else, so this polls for resizes and other input.
"""

import os
import select
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from termgrid.terminal.console import (
    READ_SIZE,
    STDIN,
    Console,
    ConsoleInput,
    blessed_terminal,
    open_keyboard,
)
from termgrid.terminal.signals import HANG_UP, Terminated

_POLL_INTERVAL = 0.1  # a resize is noticed within this
_POLL_INTERVAL_WITH_INPUT = 0.02
_SIZES = 2**16  # blessed reads a side of 32768 or more as negative


class PortableConsole(Console):
    """A console that polls through blessed, for systems such as Windows."""

    def __init__(self, resources: ExitStack) -> None:
        super().__init__()
        _put_keyboard_on_stdin(resources)
        self.terminal = blessed_terminal()

    def size(self) -> tuple[int, int]:
        return self.terminal.width % _SIZES, self.terminal.height % _SIZES

    @contextmanager
    def cbreak_mode(self) -> Iterator[None]:
        _wait_for_foreground()
        cbreak = ExitStack()
        try:
            cbreak.enter_context(self.terminal.cbreak())
            yield
        finally:
            with suppress(Exception):  # after a hang-up, a platform-specific error
                cbreak.close()

    def wait(self, timeout: float | None, other: int | None) -> ConsoleInput:
        longest = _POLL_INTERVAL if other is None else _POLL_INTERVAL_WITH_INPUT
        sleep = longest if timeout is None else min(longest, timeout)
        if _is_ready(other):
            sleep = 0
        keys = ""
        try:
            while len(keys) < READ_SIZE and self.terminal.kbhit(0 if keys else sleep):
                keys += self.terminal.getch(decode_latin1=True)
        except (EOFError, OSError):
            raise Terminated(HANG_UP) from None
        # Asked for Latin-1, blessed gives each byte as a character, on Windows too.
        return ConsoleInput(
            keys.encode("latin-1", "ignore"), _is_ready(other), may_have_resized=True
        )


def _wait_for_foreground() -> None:
    """Wait until this process is in the foreground, since the shell has the terminal till then."""
    with suppress(AttributeError, OSError):
        while os.tcgetpgrp(STDIN) != os.getpgrp():
            os.kill(0, signal.SIGTTOU)
            time.sleep(_POLL_INTERVAL)


def _is_ready(descriptor: int | None) -> bool:
    """Return whether the descriptor can be read now. On Windows it has to be a socket."""
    return descriptor is not None and bool(select.select([descriptor], [], [], 0)[0])


def _put_keyboard_on_stdin(resources: ExitStack) -> None:
    """Temporarily redirect stdin to the keyboard, because blessed reads keys only from stdin."""
    keys = open_keyboard()
    resources.callback(os.close, keys)
    if keys != STDIN:
        found = os.dup(STDIN)
        resources.callback(os.close, found)
        resources.callback(os.dup2, found, STDIN)
        os.dup2(keys, STDIN)
