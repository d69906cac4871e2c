"""A wrapper around Ghostty's terminal emulator (pyghostty), which it hides from other packages."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from termgrid.graphics.color import PALETTE, RGB
from termgrid.graphics.viewport import Size
from termgrid.vt.ghostty import CursorReader, ScreenReader, library, new, size_of
from termgrid.vt.screen import Screen
from termgrid.vt.theme import recolored

_SCROLLBACK = 1000  # lines, which come back into view when the window grows
_CELL_PIXELS = (8, 16)
_GRAPHEME_CLUSTERS = 2027  # a DEC private mode: a flag or a joined emoji is one wide character
_ASK_FOR_MARGINS = "\x1bP$qr\x1b\\"  # DECRQSS
# Bits in the code of a mouse report.
_MOTION = 32
_BUTTON_BITS = 0b11000011
_MODIFIERS = {4: 1, 16: 2, 8: 4}  # shift, ctrl and alt: from a report's bit to Ghostty's
# From those bits to Ghostty's numbers: left, middle and right, the wheel, and buttons 8 and 9.
_BUTTONS = {0: 1, 1: 3, 2: 2, 64: 4, 65: 5, 66: 6, 67: 7, 128: 8, 129: 9}
_BUTTONS_10_AND_11 = 0b10000010  # which Ghostty cannot encode


class Colors(NamedTuple):
    """A terminal's default foreground and background colours, which a program may query."""

    text: RGB = (229, 229, 229)
    background: RGB = (0, 0, 0)


class Emulator:
    """Renders a program's output to a screen. One thread writes; any thread may query modes."""

    def __init__(self, size: Size, colors: Colors = Colors()) -> None:  # noqa: B008
        ghostty = library()
        self._ffi = ghostty.ffi
        self._lib = ghostty.lib
        self._terminal = ghostty.Terminal(*size, _SCROLLBACK, colors.text, colors.background)
        self._handle = self._terminal._t[0]
        self._lock = threading.Lock()
        self._reader = ScreenReader(self._handle)
        self._enum_result = self._ffi.new("int*")
        self._bool_result = self._ffi.new("bool*")
        self._mode = self._ffi.new("GhosttyTerminalModeConfig*", [_GRAPHEME_CLUSTERS, True])
        self._set("MODE_DEFAULT", self._mode)
        self._cursor = CursorReader(self._handle)
        self._palette = self._ffi.new("GhosttyColorRgb[256]", PALETTE.tolist())
        self._palette_bytes = self._ffi.buffer(self._palette)
        self._stock_palette = self._palette_bytes[:]
        self._set("COLOR_PALETTE", self._palette)
        self._size_callback = self._ffi.callback("GhosttyTerminalSizeFn", _report_size)
        self._set("SIZE", self._size_callback)
        self._on_reply: Callable[[bytes], None] = lambda _reply: None
        self._terminal.on_reply(lambda reply: self._on_reply(reply))
        self.size = size

    def on_reply(self, send: Callable[[bytes], None]) -> None:
        """Call `send` with the emulator's reply to each of the program's queries."""

        def answer(reply: bytes) -> None:
            if not _advertises_kitty_protocol(reply):
                send(reply)

        self._on_reply = answer

    def write(self, text: str) -> None:
        # Ghostty would give DEL a cell, where other terminals ignore it.
        data = text.replace("\x7f", "").encode(errors="replace")
        with self._lock:
            self._lib.ghostty_terminal_vt_write(self._handle, data, len(data))

    def scroll_region(self) -> range:
        """Return the scroll region's rows. Do not call this in the middle of an escape sequence."""
        replies: list[bytes] = []
        to_the_program = self._on_reply
        self._on_reply = replies.append
        self.write(_ASK_FOR_MARGINS)
        self._on_reply = to_the_program
        top, bottom = replies[0].removeprefix(b"\x1bP1$r").removesuffix(b"r\x1b\\").split(b";")
        return range(int(top) - 1, int(bottom))

    def resize(self, size: Size) -> None:
        with self._lock:
            self._terminal.resize(*size, *_CELL_PIXELS)
            self.size = size

    def cursor(self) -> tuple[int, int, bool]:
        """Return the cursor's column and row, and whether the next character will wrap."""
        return self._cursor.read()

    @property
    def is_on_alternate_screen(self) -> bool:
        return bool(self._get(self._lib.GHOSTTY_TERMINAL_DATA_ACTIVE_SCREEN, self._enum_result))

    def has_mode(self, number: int) -> bool:
        """Return whether a DEC private mode is set, such as 2004 for bracketed paste."""
        with self._lock:
            self._mode.mode = number
            self._lib.ghostty_terminal_get(
                self._handle, self._lib.GHOSTTY_TERMINAL_DATA_MODE, self._mode
            )
            return bool(self._mode.value)

    def screen(self) -> Screen:
        """Return the screen. A palette entry that the program has redefined becomes its RGB."""
        with self._lock:
            chars, styles = self._reader.read()
        is_shown = self._get(self._lib.GHOSTTY_TERMINAL_DATA_CURSOR_VISIBLE, self._bool_result)
        screen = Screen(chars, styles, self._reader.size, self.cursor()[:2] if is_shown else None)
        key = self._lib.GHOSTTY_TERMINAL_DATA_COLOR_PALETTE
        self._lib.ghostty_terminal_get(self._handle, key, self._palette)
        if (palette := self._palette_bytes[:]) != self._stock_palette:
            colors = np.frombuffer(palette, np.uint8).reshape(PALETTE.shape)
            changed = np.flatnonzero((colors != PALETTE).any(axis=1)).tolist()
            screen.styles = recolored(styles, {n: tuple(colors[n].tolist()) for n in changed})
        return screen

    def mouse_report(self, code: int, column: int, row: int, is_release: bool) -> bytes:
        """Encode a mouse event in the program's chosen protocol, or b"" if reporting is off.

        `code` has the button and the modifiers, as in xterm's reports.
        """
        if code & _BUTTONS_10_AND_11 == _BUTTONS_10_AND_11:
            as_8_or_9 = self.mouse_report(code - 2, column, row, is_release)
            report = as_8_or_9.replace(b"<%d;" % (code - 2), b"<%d;" % code)
            return report if report != as_8_or_9 else b""
        return self._encoded_mouse_event(code, column, row, is_release)

    def _encoded_mouse_event(self, code: int, column: int, row: int, is_release: bool) -> bytes:
        ffi = self._ffi
        lib = self._lib
        event = new("mouse_event", ffi.NULL)
        if button := _BUTTONS.get(code & _BUTTON_BITS):
            lib.ghostty_mouse_event_set_button(event, button)
        if code & _MOTION:
            action = lib.GHOSTTY_MOUSE_ACTION_MOTION
        elif is_release:
            action = lib.GHOSTTY_MOUSE_ACTION_RELEASE
        else:
            action = lib.GHOSTTY_MOUSE_ACTION_PRESS
        lib.ghostty_mouse_event_set_action(event, action)
        modifiers = sum(theirs for bit, theirs in _MODIFIERS.items() if code & bit)
        lib.ghostty_mouse_event_set_mods(event, modifiers)
        width, height = _CELL_PIXELS
        lib.ghostty_mouse_event_set_position(event, [column * width, row * height])
        encoder = new("mouse_encoder", ffi.NULL)
        with self._lock:
            lib.ghostty_mouse_encoder_setopt_from_terminal(encoder, self._handle)
        pixels = [self.size[0] * width, self.size[1] * height, width, height]
        size = ffi.new("GhosttyMouseEncoderSize*", [ffi.sizeof("GhosttyMouseEncoderSize"), *pixels])
        lib.ghostty_mouse_encoder_setopt(encoder, lib.GHOSTTY_MOUSE_ENCODER_OPT_SIZE, size)
        report = ffi.new("char[64]")
        length = ffi.new("size_t*")
        lib.ghostty_mouse_encoder_encode(encoder, event, report, len(report), length)
        return bytes(ffi.buffer(report, length[0]))

    def _get(self, key: int, result: Any) -> int:
        self._lib.ghostty_terminal_get(self._handle, key, result)
        return int(result[0])

    def _set(self, name: str, value: object) -> None:
        option = getattr(self._lib, f"GHOSTTY_TERMINAL_OPT_{name}")
        self._lib.ghostty_terminal_set(self._handle, option, value)


def _advertises_kitty_protocol(reply: bytes) -> bool:
    """Return whether a reply advertises kitty's graphics or keyboard protocol (unsupported)."""
    return reply.startswith(b"\x1b_G") or (reply.startswith(b"\x1b[?") and reply.endswith(b"u"))


def _report_size(terminal: Any, _user_data: object, size: Any) -> bool:
    size.columns, size.rows = size_of(terminal)
    size.cell_width, size.cell_height = _CELL_PIXELS
    return True
