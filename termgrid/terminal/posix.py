"""The termios console, where one `select` waits for keys, signals and other input."""

import errno
import fcntl
import os
import select
import signal
import struct
import termios
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from termgrid.terminal.console import (
    READ_SIZE,
    STDOUT,
    Console,
    ConsoleInput,
    blessed_terminal,
    open_keyboard,
)
from termgrid.terminal.signals import HANG_UP, Terminated

_DRAINING_SECONDS = 0.5


class PosixConsole(Console):
    """A console that sets terminal modes through termios, and never polls."""

    def __init__(self, resources: ExitStack) -> None:
        super().__init__()
        self._keys = open_keyboard()
        self._cbreak_modes: list[Any] = []  # the modes that we set, to go back to after raw mode
        resources.callback(os.close, self._keys)
        self._wakeup = _wakeup_pipe(resources)
        # Given a stream other than sys.stdout, blessed leaves the keyboard alone.
        self.terminal = blessed_terminal(stream=os.fdopen(STDOUT, "w", closefd=False))

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(STDOUT)
        except OSError:
            raise Terminated(HANG_UP) from None
        return columns, rows

    def char_size(self) -> tuple[int, int]:
        with suppress(OSError, ZeroDivisionError):
            packed = fcntl.ioctl(STDOUT, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("4H", packed)
            return width // columns, height // rows
        return 0, 0

    @contextmanager
    def cbreak_mode(self) -> Iterator[None]:
        try:
            self._wait_for_foreground()
            found = termios.tcgetattr(self._keys)
        except termios.error:
            raise Terminated(HANG_UP) from None
        try:
            with suppress(termios.error):
                self._set_modes()
            yield
        finally:
            with suppress(termios.error):
                if not self._has_the_shell_taken_over():
                    termios.tcsetattr(self._keys, termios.TCSANOW, found)
                # The shell would read pending mouse reports as typed input.
                termios.tcflush(self._keys, termios.TCIFLUSH)

    def wait(self, timeout: float | None, other: int | None) -> ConsoleInput:
        watched = [self._wakeup, self._keys] if other is None else [self._wakeup, self._keys, other]
        ready, _, _ = select.select(watched, [], [], timeout)
        if self._wakeup in ready:
            os.read(self._wakeup, READ_SIZE)
        keys = self._read_keys() if self._keys in ready else b""
        return ConsoleInput(keys, other in ready, may_have_resized=self._wakeup in ready)

    def set_raw(self, is_raw: bool) -> None:
        with suppress(termios.error):
            modes = termios.tcgetattr(self._keys)
            if is_raw:
                modes[tty.IFLAG] &= ~termios.IXON
                modes[tty.LFLAG] &= ~(termios.ISIG | termios.IEXTEN)
            termios.tcsetattr(self._keys, termios.TCSANOW, modes if is_raw else self._cbreak_modes)

    def unblock_output(self) -> None:
        """Discard the terminal's pending output, if stdout does not become writable in a moment."""
        _, writable, _ = select.select([], [STDOUT], [], _DRAINING_SECONDS)
        if not writable:
            with suppress(termios.error):
                termios.tcflush(STDOUT, termios.TCOFLUSH)

    def _set_modes(self) -> None:
        modes = termios.tcgetattr(self._keys)
        modes[tty.IFLAG] &= ~termios.ICRNL  # or a pasted CR LF would be two line ends
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON)
        modes[tty.CC][termios.VMIN] = 1
        modes[tty.CC][termios.VTIME] = 0
        # Ctrl-Z arrives as a key. As a signal it would stop a calling script at once, and the
        # shell would take the terminal back before we had restored it.
        if modes[tty.CC][termios.VSUSP] == b"\x1a":
            modes[tty.CC][termios.VSUSP] = os.fpathconf(self._keys, "PC_VDISABLE")
        termios.tcsetattr(self._keys, termios.TCSANOW, modes)  # TCSANOW keeps keys typed ahead
        self._cbreak_modes = termios.tcgetattr(self._keys)

    def _has_the_shell_taken_over(self) -> bool:
        """Return whether this process is in the background and the terminal's modes have changed.

        The shell has then set its own modes, as when the displayed program dies, and they must
        stay.
        """
        with suppress(OSError):
            is_in_background = os.tcgetpgrp(self._keys) != os.getpgrp()
            return is_in_background and termios.tcgetattr(self._keys) != self._cbreak_modes
        return False

    def _wait_for_foreground(self) -> None:
        """Block until this process is the terminal's foreground job, as after the shell's `fg`.

        In the background the terminal's modes are the shell's, and must not be read or set.
        """
        while True:
            try:
                termios.tcdrain(self._keys)  # stops a background job; being continued interrupts it
                return
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    raise

    def _read_keys(self) -> bytes:
        try:
            data = os.read(self._keys, READ_SIZE)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            raise Terminated(HANG_UP)
        return data


def _wakeup_pipe(resources: ExitStack) -> int:
    """Return a descriptor that gets a byte for each signal, so that `select` notices a resize."""
    read_end, write_end = os.pipe()
    for end in (read_end, write_end):
        os.set_blocking(end, False)
        resources.callback(os.close, end)
    previous = signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
    resources.callback(signal.set_wakeup_fd, previous)
    return read_end
