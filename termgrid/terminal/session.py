"""Setting up the terminal for full-screen use, and always restoring it."""

import math
import os
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.sgr import RESET
from termgrid.player.events import Key
from termgrid.player.settings import Display, Pointer
from termgrid.terminal import capabilities
from termgrid.terminal.console import Console, ConsoleInput
from termgrid.terminal.keyboard import Keyboard
from termgrid.terminal.painter import CLEAR
from termgrid.terminal.screen_writer import END_UPDATE, ScreenWriter
from termgrid.terminal.signals import (
    Terminated,
    deferring_signals,
    recording_signals,
    stop_until_continued,
)

_MAX_SIDE = 2000  # a pty can claim any size
_SCREEN_PIECE = 200  # characters; the oldest GNU screens take 256
_SUSPEND = Key("z", ctrl=True)
_REDRAW = Key("l", ctrl=True)
# Set directly, since blessed would query each mode first, and tmux does not reply.
_BRACKETED_PASTE = (2004,)
_MOUSE_MODES = {
    Pointer.OFF: (),
    Pointer.BUTTONS: (1000, 1002, 1006),  # clicks, drags, and coordinates in decimal
    Pointer.HOVER: (1000, 1002, 1003, 1006),
}


class Wakeup(NamedTuple):
    """What ended a wait for input: a need to repaint, a readable input stream, or raw key bytes.

    Parsed key and mouse events are in the keyboard's queue instead.
    """

    needs_paint: bool
    is_other_ready: bool
    raw_keys: bytes = b""


class Session:
    """The terminal while termgrid controls it: its modes, its screen and its keyboard."""

    def __init__(self, console: Console, signals: set[str]) -> None:
        terminal = console.terminal
        self._console = console
        self._signals = signals
        encoding = capabilities.encoding()
        colors = capabilities.count_colors(terminal.kind, terminal.number_of_colors)
        self._screen = ScreenWriter(console.write, encoding, colors)
        self._write = self._screen.write
        self._pointer = Pointer.OFF
        self._is_raw = False
        self._entered: ExitStack | None = None
        self.keyboard = Keyboard(terminal.kind, encoding)
        has_unicode = "?" not in "▀⣿".encode(encoding, "replace").decode(encoding)
        finest = capabilities.finest_characters(has_unicode)
        self.display = Display(*self._size(), colors > 0, has_unicode, finest)

    @property
    def may_draw_early(self) -> bool:
        """Return whether frames may be drawn ahead of time and queued for later display.

        They may not while a pixel image is on screen.
        """
        return not self._screen.has_images

    def enter(self) -> None:
        """Enter cbreak mode and switch to the alternate screen."""
        terminal = self._console.terminal
        self._entered = ExitStack()
        self._entered.enter_context(self._console.cbreak_mode())
        self._entered.callback(self._restore_screen)
        self._is_raw = False
        modes = _mode_sequences(_BRACKETED_PASTE + _MOUSE_MODES[self._pointer], "h")
        self._write(terminal.enter_fullscreen + terminal.hide_cursor + modes)
        self._screen.forget()

    def leave(self) -> None:
        """Restore the terminal, with signals deferred until that is done."""
        with deferring_signals():
            if self._entered:
                self._entered.close()
            self._entered = None

    def point(self, pointer: Pointer) -> None:
        """Choose which mouse events the terminal reports."""
        if pointer is not self._pointer:
            switch_off = _mode_sequences(_MOUSE_MODES[self._pointer], "l")
            self._pointer = pointer
            self._write(switch_off + _mode_sequences(_MOUSE_MODES[pointer], "h"))

    def set_raw(self, is_raw: bool) -> None:
        """Choose whether `wait` returns the keyboard's bytes as they are, even Ctrl-C."""
        if is_raw != self._is_raw:
            self._is_raw = is_raw
            self._console.set_raw(is_raw)
        # Another program is then running, and needs the processor.
        self._screen.painter.prefers_speed = is_raw

    def copy(self, text: str) -> None:
        """Send OSC 52, which reaches the user's own clipboard even over ssh."""
        request = f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"
        if capabilities.is_gnu_screen():
            # screen forwards only DCS-wrapped output, and prints the tail of any long string.
            starts = range(0, len(request), _SCREEN_PIECE)
            request = "".join(f"\x1bP{request[n : n + _SCREEN_PIECE]}\x1b\\" for n in starts)
        self._write(request)

    def paint(self, canvas: Canvas, due: float) -> None:
        """Show the canvas at the time `due`, or sooner if an event arrives first."""
        self._screen.paint(canvas, due)

    def show_all(self) -> None:
        """Write every queued picture now, whether it is due or not."""
        self._screen.show_until(math.inf)

    def wait(self, until: float, other: int | None) -> Wakeup:
        """Sleep until the time `until`, an event, a signal, or until `other` can be read."""
        keyboard = self.keyboard
        keyboard.expects_reply = self._screen.awaits_reply
        # Do not read while events are queued, so a flood of input stays in the kernel's buffer.
        if keyboard.events:
            received = ConsoleInput()
        else:
            until = min(until, keyboard.deadline, self._screen.reply_deadline)
            received = self._sleep(until, other)
        raw_keys = keyboard.without_replies(received.keys) if self._is_raw else b""
        if received.keys and not self._is_raw:
            keyboard.feed(received.keys, time.monotonic())
        elif not keyboard.events and time.monotonic() >= keyboard.deadline:
            keyboard.settle()
        self.show_all()
        needs_paint = self._catch_up(received.may_have_resized)
        return Wakeup(self._take_replies() or needs_paint, received.is_other_ready, raw_keys)

    def _sleep(self, until: float, other: int | None) -> ConsoleInput:
        """Block until the time `until`, a key, a signal, or the descriptor `other` is readable.

        Meanwhile, write each queued picture to the screen when its time comes.
        """
        while True:
            wake = min(until, self._screen.next_due)
            seconds = 0 if self._signals else max(wake - time.monotonic(), 0)
            received = self._console.wait(None if seconds == math.inf else seconds, other)
            if received.keys or received.is_other_ready or self._signals or wake == until:
                return received
            self._screen.show_until(time.monotonic())

    def _take_replies(self) -> bool:
        """Process the terminal's replies to image queries; return whether `self.display` changed.

        It changes when the terminal reveals image support, or a new character size in pixels.
        """
        self._screen.take_replies(self.keyboard.replies)
        self.keyboard.replies.clear()
        if not self._screen.support.protocol:
            return False
        before = self.display
        char_size = self._screen.support.char_size(self._console.char_size())
        self.display = before._replace(char_size=char_size)
        return self.display != before

    def _await_reply(self) -> None:
        """Wait for an outstanding reply, which the shell would otherwise read as typed input."""
        screen = self._screen
        while screen.awaits_reply:
            keys = self._console.wait(max(screen.reply_deadline - time.monotonic(), 0), None).keys
            self.keyboard.feed(keys, time.monotonic())
            self._take_replies()

    def _catch_up(self, may_have_resized: bool) -> bool:
        """Handle Ctrl-Z, Ctrl-L, signals and resizes; return whether a full repaint is needed."""
        events = self.keyboard.events
        display = self.display
        has_resized = may_have_resized and self._size() != (display.width, display.height)
        if events and _SUSPEND in events:
            events.clear()
            self._suspend(with_group=True)
        elif "SIGTSTP" in self._signals:
            self._suspend(with_group=False)
        elif "SIGCONT" in self._signals:  # after SIGSTOP, the shell has had the terminal
            self.leave()
            self.enter()
        elif not (self._signals or has_resized or _REDRAW in events):
            return False
        self._signals.clear()
        self._screen.forget()
        width, height = self._size()
        self.display = display._replace(width=width, height=height)
        return True

    def _suspend(self, with_group: bool) -> None:
        self.leave()
        if "SIGCONT" not in self._signals:  # the shell may have stopped and resumed us already
            stop_until_continued(with_group)
        self.enter()

    def _restore_screen(self) -> None:
        terminal = self._console.terminal
        # Without an alternate screen (linux, vt100), the best we can leave is a clean one.
        screen = terminal.exit_fullscreen or CLEAR
        modes = _mode_sequences(_BRACKETED_PASTE + _MOUSE_MODES[self._pointer], "l")
        with suppress(Terminated):
            self._console.unblock_output()
            # The first reset may be swallowed by a sequence that a signal cut short.
            self._write(RESET + RESET + modes)
            if (
                self._screen.has_images
            ):  # some terminals keep images after leaving the alternate screen
                self._screen.forget()
                self._write(END_UPDATE.decode() + CLEAR)
            self._write(terminal.normal_cursor + screen)
            self._await_reply()

    def _size(self) -> tuple[int, int]:
        columns, rows = self._console.size()
        usual = Display()  # a pty may report 0x0
        return min(columns or usual.width, _MAX_SIDE), min(rows or usual.height, _MAX_SIDE)


@contextmanager
def open_session() -> Iterator[Session]:
    """Take over the terminal for the block, and restore it however the block ends."""
    with ExitStack() as resources:
        session = Session(_open_console(resources), resources.enter_context(recording_signals()))
        resources.callback(session.leave)
        session.enter()
        yield session


def _open_console(resources: ExitStack) -> Console:
    if os.environ.get("TERMGRID_CONSOLE") != "portable":
        with suppress(ImportError):
            from termgrid.terminal.posix import PosixConsole

            return PosixConsole(resources)
    from termgrid.terminal.portable import PortableConsole

    return PortableConsole(resources)


def _mode_sequences(modes: tuple[int, ...], switch: str) -> str:
    """Return the sequences that set (`h`) or reset (`l`) DEC private modes."""
    return "".join(f"\x1b[?{mode}{switch}" for mode in modes)
