"""Sharing the terminal between the player and user code, which may print or read input."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from functools import cache
from typing import Any, BinaryIO, TextIO

from termgrid.base.streams import text_chunks

_STDOUT = 1
_STDERR = 2
# Reset styles, disable the mouse and bracketed paste, show the cursor, leave the alternate screen.
_RESET_MODES = b"\x1b[m\x1b[m\x1b[?1000;1002;1003;1006;2004l\x1b[?25h\x1b[?1049l"


class _WatchedStdin:
    """A proxy for stdin that calls back before any use, such as by `input` or pdb."""

    def __init__(self, real: TextIO, before_use: Callable[[], None]) -> None:
        self._real = real
        self._before_use = before_use

    def __getattr__(self, name: str) -> Any:
        if name not in ("isatty", "closed"):
            self._before_use()
        return getattr(self._real, name)

    # Python looks up special methods on the class, bypassing `__getattr__`.

    def __iter__(self) -> "_WatchedStdin":
        return self

    def __next__(self) -> Any:
        return self.__getattr__("__next__")()

    def __enter__(self) -> "_WatchedStdin":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class TerminalShare:
    """Diverts the program's stdout and stderr to a file while the player has the terminal.

    When the program uses stdin or opens the terminal, `ask` is called, and returns once the player
    has left the screen. The next `yield_to_player` lets the player come back.
    """

    def __init__(self, ask: Callable[[], None]) -> None:
        self._ask = ask
        self._pid = os.getpid()
        self._held = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._holding: ExitStack | None = None
        self._modes: list[Any] = []  # the termios attributes that the program last had
        # `input` goes on using these with no reference of its own, so they must stay alive.
        self._watched: Any = _WatchedStdin(sys.stdin, self._take_back)
        self._text = open(self.descriptor, "w", 1, "utf-8", closefd=False)  # noqa: SIM115
        self._stdin = sys.stdin

    @property
    def descriptor(self) -> int:
        """Return the descriptor of the file that captures the output."""
        return self._held.fileno()

    def yield_to_player(self) -> None:
        """Start capturing the program's output, and watching for its use of stdin."""
        if self._holding:
            return
        _flush()
        holding = ExitStack()
        self._holding = holding
        if os.name == "posix":
            self._hold_descriptors(holding)
        else:  # Python writes to a console with calls that fail on a file
            holding.enter_context(redirect_stdout(self._text))
            holding.enter_context(redirect_stderr(self._text))
        _terminal_open_listeners().append(self._take_back)
        holding.callback(_terminal_open_listeners().remove, self._take_back)
        if sys.stdin is self._stdin and os.isatty(0):
            holding.callback(self._restore_stdin)
            sys.stdin = self._watched

    def release(self, was_killed: bool = False) -> None:
        """Give the terminal back to the program, and print its captured output.

        If the player `was_killed`, it has not restored the terminal's modes, so that is done here.
        """
        if not self._holding:
            return
        _flush()
        self._holding.close()
        self._holding = None
        if was_killed and self._modes:
            import termios

            with suppress(termios.error, OSError):
                termios.tcsetattr(_STDOUT, termios.TCSAFLUSH, self._modes)
                os.write(_STDOUT, _RESET_MODES)
        write_out(self._held)

    def close(self, was_killed: bool) -> None:
        if self._held.closed:
            return
        self.release(was_killed)
        write_out(self._held)  # a worker that was started meanwhile goes on writing to it
        self._text.close()
        self._held.close()

    def _hold_descriptors(self, holding: ExitStack) -> None:
        import termios

        with suppress(termios.error):
            self._modes = termios.tcgetattr(_STDOUT)
        for number in filter(os.isatty, (_STDOUT, _STDERR)):
            terminal = os.dup(number)
            holding.callback(os.close, terminal)
            holding.callback(os.dup2, terminal, number)
            os.dup2(self.descriptor, number)

    def _restore_stdin(self) -> None:
        if sys.stdin is self._watched:
            sys.stdin = self._stdin

    def _take_back(self) -> None:
        if self._holding and os.getpid() == self._pid:  # a forked worker has no viewer
            self._ask()
            self.release()


def write_out(held: BinaryIO) -> None:
    """Print all of the program's diverted output, and empty `held`."""
    with suppress(OSError), open(_STDOUT, "w", errors="replace", closefd=False) as terminal:
        terminal.writelines(text_chunks(held))
    held.seek(0)
    held.truncate(0)


@cache
def _terminal_open_listeners() -> list[Callable[[], None]]:
    """Return the list of functions to call before Python opens the terminal, as getpass does.

    An audit hook cannot be removed, so there is only one.
    """
    listeners: list[Callable[[], None]] = []

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and str(arguments[0]) == "/dev/tty":
            for listener in tuple(listeners):
                listener()

    sys.addaudithook(audit)
    return listeners


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A signal handler that interrupts a print gets a RuntimeError.
        with suppress(AttributeError, OSError, ValueError, RuntimeError):
            stream.flush()
