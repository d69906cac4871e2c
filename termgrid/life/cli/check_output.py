"""The output that is checked: from a file, a pipe or a recording, or from running the program."""

import math
import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from termgrid.base import InputError
from termgrid.files.source import errors_named, open_source
from termgrid.frames.sources import file_bursts
from termgrid.life.cli.check_start import CheckStart
from termgrid.life.field import DEFAULT_FIELD
from termgrid.scene import Launch
from termgrid.vt.bursts import Burst
from termgrid.vt.emulator import Emulator

# Seconds of silence before the first Enter is sent. This exceeds the typical one-second pause
# between boards, because a program may quit on any key.
_QUIET_BEFORE_ENTER = 1.3
_SHELL_FAILURES = {126: "the shell could not run it", 127: "the shell did not find it"}


class FileOutput:
    """Output from a file or a pipe, which stays open as long as `resources`."""

    def __init__(self, launch: Launch, resources: ExitStack) -> None:
        self.name, file = open_source(launch.options.check)
        resources.enter_context(file)
        resources.enter_context(errors_named(self.name))
        self._bursts = file_bursts(os.dup(file.fileno()), launch.notes)
        self.has_ended = False

    def bursts(self, _deadline: float) -> Iterator[Burst]:
        """Yield the output, however long it takes."""
        for burst in self._bursts:  # noqa: UP028, as `yield from` would close it on a break
            yield burst
        self.has_ended = True


class ProgramOutput:
    """Output from running the program, with `text` on its stdin, or else a terminal.

    Unless `--keys` is given, Enter is sent whenever the program seems to wait for input.
    """

    name = "the program"

    def __init__(
        self, launch: Launch, resources: ExitStack, start: CheckStart, text: str | None
    ) -> None:
        if not hasattr(os, "openpty"):
            raise InputError("this system has no pseudo-terminals; pipe the program into --check -")
        from termgrid.vt.program import Program, Timeouts  # which needs termios

        keys = launch.options.keys
        size = _terminal_size(start)
        self.has_ended = False
        self.has_read_stdin = False
        self.enters_read = 0
        self._presses_enter = keys is None
        self._is_enter_unread = False
        self._has_answered = False  # whether Enter was sent during the current silence
        self._stdin: int | None = None
        if text is not None:
            file = resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            file.write(text.encode(errors="replace"))
            file.seek(0)
            self._stdin = file.fileno()
        with errors_named("--check-run"):
            self._emulator = Emulator(size)
            command = ["/bin/sh", "-c", launch.options.check_run]
            self._program = Program(
                command, lambda: size, keys or "", None, Timeouts(), self._stdin
            )
        resources.callback(self._program.stop)
        self._emulator.on_reply(self._program.send)
        if text is not None:
            self._program.child.turn_off_echo()  # an echoed Enter would misalign the boards

    def bursts(self, deadline: float) -> Iterator[Burst]:
        """Yield output until `deadline`. The emulator answers the program's terminal queries."""
        with suppress(TimeoutError):
            while not self.has_ended and (left := deadline - time.monotonic()) > 0:
                burst = self._program.next_burst(min(left, threading.TIMEOUT_MAX))
                self._note_reads()
                self.has_ended = burst is None
                if burst:
                    self._emulator.write(burst.text)
                    self._press_enter_if_waiting(burst)
                    yield burst
        self._note_reads()

    def failure(self) -> str:
        """Return a description of the program's failure, or "" if it has not failed."""
        status = self._program.exit_status
        if not status:
            return ""
        # A shell reports a signal as 128 plus its number.
        if status - 128 in signal.valid_signals():
            return f"it crashed ({signal.strsignal(status - 128)})"
        return _SHELL_FAILURES.get(status, f"it exited with status {status}")

    def _note_reads(self) -> None:
        """Record whether the program has read its stdin, by checking the shared file offset."""
        if self._stdin is not None and os.lseek(self._stdin, 0, os.SEEK_CUR):
            self.has_read_stdin = True

    def _press_enter_if_waiting(self, burst: Burst) -> None:
        from termgrid.vt.program import QUIET_BEFORE_KEYS

        if not self._presses_enter or self._program.child.has_unread_keys():
            return
        self.enters_read += self._is_enter_unread
        self._is_enter_unread = False
        self._has_answered &= not burst.text
        quiet = QUIET_BEFORE_KEYS if self.enters_read else _QUIET_BEFORE_ENTER
        if quiet <= burst.silence < math.inf and not self._has_answered:
            self._program.send(b"\r")
            self._is_enter_unread = self._has_answered = True


def _terminal_size(start: CheckStart) -> tuple[int, int]:
    """Return the columns and rows of the terminal in which to run the program being checked.

    The size allows for cells three columns and two rows apart, a banner above and help below.
    """
    sizes = [DEFAULT_FIELD.box.size]
    if start.given.field_size:
        sizes.append(start.given.field_size)
    sizes += [(cells.shape[1], cells.shape[0]) for cells in start.given.starts[:1]]
    widths, heights = zip(*sizes, strict=True)
    return 3 * max(widths) + 20, 2 * max(heights) + 10
