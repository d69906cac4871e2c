"""A child process on a pseudo-terminal, which is killed when termgrid exits for any reason."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
import termios
import threading
import tty
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

import psutil

from termgrid.base import InputError, quoted
from termgrid.vt import jobs

_HANGUP_TIMEOUT = 0.3
# The watchdog waits for EOF on its stdin, which comes even if termgrid gets SIGKILL, and only
# then starts Python to kill the child's session.
_WATCHDOG = ("/bin/sh", "-c", 'read -r _; exec "$@"', "sh", sys.executable, "-P", jobs.__file__)
_IUTF8 = 0x4000  # so that Backspace erases a whole character; termios names it from Python 3.13 on


class _State(Enum):
    """Whether the child's process id and descriptors are still valid."""

    OPEN = auto()
    CLOSED = auto()  # by `stop`; the OS may have reused the pid and descriptors


class Child:
    """Runs a command on a pty, with optional `stdin`. Read its output from `descriptor`."""

    def __init__(
        self, command: Sequence[str], size: tuple[int, int], stdin: int | None, term: str
    ) -> None:
        try:
            # We keep the child's end open too, so that its last output can be read after it exits.
            self.descriptor, self._child_end = os.openpty()
        except OSError as error:
            cause = str(error.strerror).lower()
            raise InputError(f"there is no pseudo-terminal to run it on: {cause}") from None
        os.set_blocking(self.descriptor, False)
        self._state = _State.OPEN
        self._unsent = b""
        self._sending = threading.Lock()
        self._held_jobs: list[psutil.Process] = []
        self.resize(size)
        input_flags, *others = termios.tcgetattr(self._child_end)
        termios.tcsetattr(self._child_end, termios.TCSANOW, [input_flags | _IUTF8, *others])
        self._process = _start(command, self._child_end, stdin, term)
        self._watchdog = subprocess.Popen(
            [*_WATCHDOG, str(self._process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def return_code(self) -> int | None:
        """Return its exit code, or minus the signal that ended it, or None while it runs."""
        return self._process.poll()

    def send(self, keys: bytes = b"") -> None:
        """Send keys to the program without blocking, keeping any unsent bytes for a later call."""
        with self._sending, suppress(OSError):
            self._unsent += keys
            if self._unsent and self._state is _State.OPEN:
                written = os.write(self.descriptor, self._unsent)
                self._unsent = self._unsent[written:]

    def has_unread_keys(self) -> bool:
        """Return whether keys that were sent are still in the terminal's input queue."""
        with self._sending:
            is_open = self._state is _State.OPEN
            return is_open and any(fcntl.ioctl(self._child_end, termios.FIONREAD, bytes(4)))

    def turn_off_echo(self) -> None:
        with self._sending:
            if self._state is _State.OPEN:
                attributes = termios.tcgetattr(self._child_end)
                attributes[tty.LFLAG] &= ~termios.ECHO
                termios.tcsetattr(self._child_end, termios.TCSANOW, attributes)

    def resize(self, size: tuple[int, int]) -> None:
        columns, rows = size
        termios.tcsetwinsize(self.descriptor, (rows, columns))

    def set_held(self, is_held: bool) -> None:
        """Suspend or resume the program and all of its jobs."""
        jobs.continue_jobs(self._held_jobs)
        if is_held and self._state is _State.OPEN:
            self._held_jobs = jobs.stop_jobs(self._process.pid)
        else:
            self._held_jobs = []

    def stop(self) -> None:
        """Send SIGHUP, wait briefly, then kill the program's whole session and close the pty."""
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGHUP)
        self.set_held(False)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_HANGUP_TIMEOUT)
        jobs.kill_session(self._process.pid)
        self._watchdog.kill()
        self._watchdog.communicate()
        with self._sending:
            os.close(self.descriptor)
            os.close(self._child_end)
            self._state = _State.CLOSED
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_HANGUP_TIMEOUT)


def _start(
    command: Sequence[str], terminal: int, stdin: int | None, term: str
) -> "subprocess.Popen[bytes]":
    """Start the command in a new session, with `terminal` as its controlling terminal."""
    inherited = {
        name: text for name, text in os.environ.items() if name not in ("LINES", "COLUMNS")
    }
    try:
        return subprocess.Popen(
            command,
            stdin=terminal if stdin is None else stdin,
            stdout=terminal,
            stderr=terminal,
            env=inherited | {"TERM": term},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY, 0),  # for /dev/tty
        )
    except OSError as error:
        raise InputError(
            f"cannot run {quoted(command[0])}: {_explain_start_error(command[0], error)}"
        ) from None


def _explain_start_error(name: str, error: OSError) -> str:
    """Explain why a command could not be started, with advice where there is any."""
    if not isinstance(error, FileNotFoundError):
        is_file = os.path.isfile(name)  # noqa: PTH113
        advice = "; a script needs `chmod +x` and a #! line, or its interpreter named first"
        return str(error.strerror).lower() + (advice if is_file else "")
    if shutil.which(name):
        return "the interpreter on its #! line is missing, or that line ends in a carriage return"
    if os.path.isfile(name):  # noqa: PTH113
        return f"there is no such command; for the file in this folder, give ./{name}"
    return "there is no such command" + ("; leave out the quotes" if " " in name else "")
