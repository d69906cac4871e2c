"""The connection from the user's process to the viewer: sends frames and reads replies."""

import os
import select
import signal
from contextlib import ExitStack, suppress
from types import FrameType
from typing import IO, cast
from weakref import WeakSet

from termgrid.base import InputError
from termgrid.base.errors import describe_crash
from termgrid.base.signal_mask import signals_blocked
from termgrid.base.streams import print_message
from termgrid.frames.frame import Frame
from termgrid.frames.viewer.messages import (
    EXIT_SIGNAL,
    TERMINAL_IS_FREE,
    Ending,
    ExitReason,
    Request,
    Setup,
    encoded,
)
from termgrid.frames.viewer.sharing import TerminalShare
from termgrid.frames.viewer.spawning import start_viewer_process

# These skip atexit, and a shell that got the terminal back first would keep the player's modes.
_SUDDEN_EXITS = ("_exit", "execv", "execve")
_EXIT_REASONS = {each.value: each for each in ExitReason}
_viewers: "WeakSet[Viewer]" = WeakSet()


class Viewer:
    """Manages the viewer subprocess, which records frames, or owns the terminal and plays them.

    If the user quits, `quitting` is raised in the program. If the viewer exits any other way, the
    program continues. Any method may be interrupted by an exception, and then called again.
    """

    def __init__(self, setup: Setup, quitting: type[BaseException]) -> None:
        self.is_open = True
        self._setup: Setup | None = setup  # until it has been sent
        self._quitting: type[BaseException] | None = quitting
        self._exit_reason: ExitReason | None = None
        self._sent = 0
        self._allowed = 0
        self._unread = b""
        self._is_reading = False  # the signal's handler must not start a second read
        self._last_output = ""  # the viewer's last non-protocol line, such as an error
        self._resources = ExitStack()
        self._share = None if setup.recording_path else TerminalShare(self._ask_for_terminal)
        self._process = start_viewer_process(self._share.descriptor if self._share else None)
        self._requests = self._resources.enter_context(cast(IO[bytes], self._process.stdin))
        self._replies = self._resources.enter_context(cast(IO[bytes], self._process.stderr))
        _viewers.add(self)

    @property
    def has_failed(self) -> bool:
        return not (self.is_open or self._exit_reason)

    def begin(self) -> None:
        """Send the setup, which starts the viewer, unless it has been sent."""
        if self._setup:
            self._handle_exit_signal()
            if self._share:
                for name in _SUDDEN_EXITS:
                    self._close_before(name)
            self._send(self._setup)
            self._setup = None

    def show(self, frame: Frame, pauses: bool = False) -> None:
        """Send a frame, and block until the viewer is ready for another."""
        self.begin()
        if pauses:
            self._send(Request.PAUSE)
        self._send(frame)
        self._sent += 1
        while self.is_open and (self._allowed <= self._sent or self._has_hung_up()):
            self._read_replies()
        self.raise_if_quit()

    def finish(self, failure: BaseException | None) -> None:
        """Wait until the user has left the player, or the recording has been written."""
        self._quitting = None
        if isinstance(failure, InputError):
            message = str(failure)
        else:
            message = describe_crash(failure) if failure else ""
        self._send(Ending(message))
        self._read_to_the_end()

    def close(self) -> int:
        """Terminate the viewer process if it is still running, and return its exit code."""
        self._quitting = None
        self.is_open = False
        with self._resources:
            self._process.terminate()
            code = self._process.wait()
            if self._share:
                self._share.close(was_killed=code < 0)
        return 128 - code if code < 0 else code

    def disown(self) -> None:
        """Close a forked worker's copies of the pipes, or the viewer would never get EOF."""
        self._resources.close()
        self._quitting = None
        self.is_open = False

    def _send(self, message: object) -> None:
        if not self.is_open:
            return
        if self._share and message is not Request.TERMINAL:
            self._share.yield_to_player()
        data = memoryview(encoded(message))
        try:
            with signals_blocked("SIGPIPE"):
                while data:
                    data = data[self._requests.write(data) :]
        except OSError:
            self._read_to_the_end()

    def _ask_for_terminal(self) -> None:
        self._send(Request.TERMINAL)
        while self.is_open and TERMINAL_IS_FREE not in self._read_replies():
            pass
        self.raise_if_quit()

    def _read_replies(self) -> list[str]:
        """Wait for some replies, act on them, and return them."""
        try:
            self._is_reading = True
            return self._parse_replies(self._replies.read(1 << 16))
        finally:
            self._is_reading = False

    def _parse_replies(self, data: bytes) -> list[str]:
        *lines, self._unread = (self._unread + data).split(b"\n")
        replies = [line.decode(errors="replace").strip() for line in lines]
        for reply in replies:
            if reply.isdigit():
                self._allowed = int(reply)
            elif reply in _EXIT_REASONS:
                self._exit_reason = _EXIT_REASONS[reply]
            elif reply != TERMINAL_IS_FREE:
                self._last_output = reply.removeprefix("termgrid: ") or self._last_output
        if self.is_open and not data:
            self._after_exit()
        return replies

    def _read_to_the_end(self) -> None:
        while self.is_open:
            self._read_replies()

    def _has_hung_up(self) -> bool:
        if not (self.is_open and hasattr(select, "poll")):
            return False
        poll = select.poll()
        poll.register(self._replies, select.POLLHUP)
        return bool(poll.poll(0))

    def _after_exit(self) -> None:
        """Wait for the viewer to exit, take the terminal back, and print any message or failure."""
        self.is_open = False
        code = self._process.wait()
        if self._share:
            self._share.release(was_killed=code < 0)
        if not self._exit_reason:
            cause = f"signal {-code} ended it" if code < 0 else self._last_output
            print_message(f"the {'player' if self._share else 'recording'} failed: {cause}")
        elif self._last_output:
            print_message(self._last_output)

    def raise_if_quit(self) -> None:
        """Raise the `quitting` exception, if there is one and the user has quit the player."""
        if self._exit_reason is ExitReason.QUIT and self._quitting:
            raise self._quitting

    def _close_before(self, name: str) -> None:
        """Patch the function `os.<name>` so that calling it first closes the viewer subprocess."""
        real = getattr(os, name)

        def closing_first(*arguments: object, **keywords: object) -> None:
            if self.is_open:
                self.close()
            real(*arguments, **keywords)

        self._resources.callback(setattr, os, name, real)
        setattr(os, name, closing_first)

    def _handle_exit_signal(self) -> None:
        """Handle the signal that the viewer sends as it exits, so a quit interrupts a slow step."""
        if not (EXIT_SIGNAL and self._share):
            return
        found = signal.getsignal(EXIT_SIGNAL)

        def on_signal(number: int, frame: FrameType | None) -> None:
            if not self._has_hung_up():
                if callable(found):  # it was meant for the program
                    found(number, frame)
            elif not self._is_reading:
                self._read_to_the_end()
                self.raise_if_quit()

        def restore() -> None:
            if signal.getsignal(EXIT_SIGNAL) is on_signal:
                with suppress(ValueError):
                    signal.signal(EXIT_SIGNAL, found or signal.SIG_DFL)

        with suppress(ValueError):  # only the main thread can set a handler
            signal.signal(EXIT_SIGNAL, on_signal)
            self._resources.callback(restore)


def _disown_all() -> None:
    for viewer in _viewers:
        viewer.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
