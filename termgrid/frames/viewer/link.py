"""The end of the viewer that lives in a person's own process."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, cast

from termgrid.base import InputError
from termgrid.base.errors import describe_crash
from termgrid.frames.feed import close_producer, converted, fault_in
from termgrid.frames.frame import Frame, FrameConverter
from termgrid.frames.viewer.messages import (
    QUIT_SIGNAL,
    TERMINAL_IS_FREE,
    TERMINAL_WANTED,
    Ending,
    Setup,
)
from termgrid.frames.viewer.sharing import TerminalShare

# Ctrl-C is for the person's own code, which ends the player if it does not catch that.
_PROGRAM = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from {__package__}.process import serve
serve()
"""


class ViewerClosed(SystemExit):
    """Unwinds a person's code when the player has been quit. Its code is the player's."""


class Viewer:
    """Starts the player, which has the terminal until `close`."""

    def __init__(self, setup: Setup, on_stdin: Callable[[], None] | None = None) -> None:
        """`on_stdin` is called before stdin is used, in place of having the player step aside."""
        self._share = TerminalShare(on_stdin or self._ask_for_terminal)
        held = (self._share.descriptor,) if os.name == "posix" else ()
        # -P keeps a person's own random.py, say, from standing in for the library's.
        command, pipe = [sys.executable, "-P", "-c", _PROGRAM, *map(str, held)], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stderr=pipe, pass_fds=held)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stderr)
        self._sent = self._allowed = 0
        self._is_listening = True
        self._share.give_up()
        self._resources = ExitStack()
        if QUIT_SIGNAL:
            with suppress(ValueError):  # only the main thread may
                previous = signal.signal(QUIT_SIGNAL, self._on_quit)
                self._resources.callback(signal.signal, QUIT_SIGNAL, previous or signal.SIG_DFL)
        self._resources.callback(self._share.close)
        self._send(setup)

    def show(self, frame: Frame) -> None:
        """Send a frame, and wait until the player wants another."""
        self._share.give_up()
        self._send(frame)
        self._sent += 1
        while self._allowed <= self._sent:
            self._read_reply()

    def finish(self, fault: BaseException | None) -> int:
        """Wait until the person quits, and return the player's exit code."""
        self._is_listening = False
        words = str(fault) if isinstance(fault, InputError) else fault and describe_crash(fault)
        with suppress(ViewerClosed):
            self._share.give_up()
            self._send(Ending(words or ""))
            self._replies.read()
        return self._process.wait()

    def close(self) -> None:
        self._is_listening = False
        with self._resources:
            self._process.terminate()
            self._process.wait()
            with suppress(OSError):
                self._replies.close()
                self._requests.close()

    def _ask_for_terminal(self) -> None:
        self._send(TERMINAL_WANTED)
        while self._read_reply() != TERMINAL_IS_FREE:
            pass

    def _send(self, message: object) -> None:
        try:
            pickle.dump(message, self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()
        except (OSError, ValueError):
            raise self._closed() from None

    def _read_reply(self) -> bytes:
        if not (line := self._replies.readline()):
            raise self._closed()
        self._allowed = max(self._allowed, int(line) if line.strip().isdigit() else 0)
        return line

    def _closed(self) -> ViewerClosed:
        self._is_listening = False
        code = self._process.wait()
        return ViewerClosed(128 - code if code < 0 else code)

    def _on_quit(self, _number: int, _frame: object) -> None:
        if self._is_listening and not hasattr(sys, "ps1"):  # a session must not end with it
            raise self._closed()


def view(frames: Iterator[object], setup: Setup) -> int:
    """Show the frames, and return the exit code. An error from them is raised after the exit."""
    viewer, fault, converter = Viewer(setup), None, FrameConverter(setup.coloring)
    try:
        try:
            for number, given in enumerate(frames):
                viewer.show(converted(converter, given, number, frames))
        except ViewerClosed:
            raise
        except BaseException as error:
            fault = fault_in(error)
        code = viewer.finish(fault)
    except ViewerClosed as closed:
        code = cast(int, closed.code)
    finally:
        viewer.close()
        close_producer(frames)
    if fault:
        raise fault
    return code
