"""Taking over the terminal, and always giving it back."""

import errno
import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from blessed import Terminal

from termgrid.graphics.canvas import Canvas
from termgrid.player.player import Display
from termgrid.terminal.keyboard import ESCAPE_DELAY, Keyboard
from termgrid.terminal.painter import CLEAR, RESET, Painter
from termgrid.terminal.signals import Terminated, stop_until_continued, wakeup_pipe

_STDOUT = 1
_READ_SIZE = 4096
_LARGEST_SIDE = 2000  # a pty can claim any size
# Clicks, drags and SGR coordinates. blessed would ask first, and tmux does not answer.
_MOUSE_MODES = (1000, 1002, 1006)


class Session:
    def __init__(self, keys: int, wakeup: int) -> None:
        self._keys = keys
        self._wakeup = wakeup
        self._terminal = _silent_terminal()
        self._encoding = sys.stdout.encoding
        self._colors = 0 if os.environ.get("NO_COLOR") else self._terminal.number_of_colors
        self._painter = Painter(self._colors)
        self._found_modes: list[Any] | None = None
        self._uses_mouse = False
        self.keyboard = Keyboard(self._terminal, self._encoding)
        self.display = self._measure()

    def enter(self) -> None:
        try:
            _wait_for_foreground(self._keys)
            self._found_modes = self._found_modes or termios.tcgetattr(self._keys)
            tty.setcbreak(self._keys, termios.TCSANOW)  # TCSANOW keeps keys typed ahead
        except termios.error:
            raise Terminated(signal.SIGHUP) from None
        self._write(self._terminal.enter_fullscreen + self._terminal.hide_cursor)
        self._write(_mouse_modes("h") if self._uses_mouse else "")
        self._painter.forget()

    def leave(self) -> None:
        if self._found_modes is None:
            return
        # Without an alternate screen (linux, vt100), the best we can leave is a clean one.
        screen = self._terminal.exit_fullscreen or CLEAR
        mouse = _mouse_modes("l") if self._uses_mouse else ""
        with suppress(Terminated):
            self._write(RESET + mouse + self._terminal.normal_cursor + screen)
        with suppress(termios.error):
            # TCSAFLUSH drops unread mouse reports, which the shell would take as typing.
            termios.tcsetattr(self._keys, termios.TCSAFLUSH, self._found_modes)
        self._found_modes = None

    def use_mouse(self, wanted: bool) -> None:
        """Reporting the mouse costs people their text selection, so scenes opt in."""
        if wanted != self._uses_mouse:
            self._uses_mouse = wanted
            self._write(_mouse_modes("h" if wanted else "l"))

    def paint(self, canvas: Canvas) -> None:
        self._write(self._painter.paint(canvas))

    def wait(self, timeout: float | None) -> bool:
        """Sleep until a key, a signal or the timeout. True if the screen needs painting anew."""
        if self.keyboard.events:
            timeout = 0
        elif self.keyboard.is_mid_sequence:
            timeout = ESCAPE_DELAY
        # Leaving a flood in the kernel's buffer keeps our own bounded.
        watched = [self._wakeup] if self.keyboard.events else [self._wakeup, self._keys]
        ready, _, _ = select.select(watched, [], [], timeout)
        if self._keys in ready:
            self._read_keys()
        elif not ready and not self.keyboard.events:
            self.keyboard.give_up_on_sequence()
        if self._wakeup in ready:
            self._obey_signals(os.read(self._wakeup, _READ_SIZE))
        return self._wakeup in ready

    def _obey_signals(self, numbers: bytes) -> None:
        if signal.SIGTSTP in numbers:
            self.leave()
            stop_until_continued()
            with suppress(BlockingIOError):
                os.read(self._wakeup, _READ_SIZE)  # the SIGCONT that resumed us
        if signal.SIGTSTP in numbers or signal.SIGCONT in numbers:
            self.enter()
        self._painter.forget()
        self.display = self._measure()

    def _read_keys(self) -> None:
        try:
            data = os.read(self._keys, _READ_SIZE)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            raise Terminated(signal.SIGHUP)
        self.keyboard.feed(data)

    def _write(self, text: str) -> None:
        data = text.encode(self._encoding, errors="replace")
        while data:
            try:
                data = data[os.write(_STDOUT, data) :]
            except BlockingIOError:
                select.select([], [_STDOUT], [])
            except OSError:
                raise Terminated(signal.SIGHUP) from None

    def _measure(self) -> Display:
        usual = Display()  # for a pty that reports 0x0
        return Display(
            width=min(self._terminal.width or usual.width, _LARGEST_SIDE),
            height=min(self._terminal.height or usual.height, _LARGEST_SIDE),
            colorful=self._colors > 0,
            unicode="?" not in "▀⣿".encode(self._encoding, "replace").decode(self._encoding),
        )


@contextmanager
def open_session() -> Iterator[Session]:
    with ExitStack() as stack:
        keys = _open_keyboard()
        stack.callback(os.close, keys)
        session = Session(keys, stack.enter_context(wakeup_pipe()))
        stack.callback(session.leave)
        session.enter()
        yield session


def _wait_for_foreground(terminal: int) -> None:
    """After `bg` the modes are the shell's own, so they must not be read or set until `fg`."""
    while True:
        try:
            termios.tcdrain(terminal)  # stops a background job; being continued interrupts it
            return
        except termios.error as error:
            if error.args[0] != errno.EINTR:
                raise


def _open_keyboard() -> int:
    """stdin may be the input file, and there may be no controlling terminal."""
    if os.isatty(0):
        return os.dup(0)
    try:
        return os.open("/dev/tty", os.O_RDWR)
    except OSError:
        return os.dup(_STDOUT)


def _silent_terminal() -> Terminal:
    """A Terminal that asks nothing, since a terminal may never answer.

    Given a stream other than sys.stdout, blessed leaves the keyboard alone and sends no queries.
    NO_COLOR is hidden from it, or it would drop the alternate screen too.
    """
    no_color = os.environ.pop("NO_COLOR", None)
    try:
        return Terminal(stream=os.fdopen(_STDOUT, "w", closefd=False))
    finally:
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color


def _mouse_modes(switch: str) -> str:
    return "".join(f"\x1b[?{mode}{switch}" for mode in _MOUSE_MODES)
