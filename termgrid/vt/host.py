"""Passing colours, keys and the mouse from the user's real terminal to the program's."""

import curses
import os
import re
import select
import termios
import time
import tty
from collections.abc import Callable
from contextlib import suppress

from termgrid.base import Cell
from termgrid.base.escapes import Code, codes_in, tokens_of
from termgrid.graphics.color import PALETTE
from termgrid.vt import TERM
from termgrid.vt.emulator import Colors, Emulator

# The last query is DA, which nearly every terminal answers, so the timeout is rarely reached.
_QUERIES = b"\x1b]10;?\x1b\\\x1b]11;?\x1b\\\x1b[c"
_REPLY_TIMEOUT = 0.15
_COLOR_REPLIES = {"\x1b]10;": "text", "\x1b]11;": "background"}
_RGB = re.compile("rgba?:((?:[0-9a-fA-F]{1,4}/?){3,4})")
_PASTE_MARKS = ("\x1b[200~", "\x1b[201~")
# The last letter of each cursor key's sequence, by the forms that a terminal may send.
_CURSOR_KEYS = {f"\x1b[{letter}": letter for letter in "ABCDHF"} | {"\x1b[1~": "H", "\x1b[4~": "F"}
_TERM_OF_FEW_COLORS = "xterm"

# DEC private modes.
_APPLICATION_CURSOR_KEYS = 1
_BRACKETED_PASTE = 2004
HOVER_MODE = 1003
MOUSE_MODES = (9, 1000, 1002, HOVER_MODE)


def ask_for_colors() -> tuple[Colors, bytes]:
    """Return the real terminal's colours, or the defaults, and any keys typed meanwhile."""
    received = b""
    with suppress(OSError, termios.error), open("/dev/tty", "r+b", buffering=0) as terminal:  # noqa: PTH123
        found = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal.fileno(), termios.TCSANOW)
            terminal.write(_QUERIES)
            deadline = time.monotonic() + _REPLY_TIMEOUT
            while not _has_da_reply(received) and (left := deadline - time.monotonic()) > 0:
                if select.select([terminal], [], [], left)[0]:
                    received += os.read(terminal.fileno(), 1024)
        finally:
            termios.tcsetattr(terminal, termios.TCSANOW, found)
    given = {
        _COLOR_REPLIES[code[:5]]: _rgb(color[1])
        for code in codes_in(received.decode("latin-1"))
        if code[:5] in _COLOR_REPLIES and (color := _RGB.match(code, 5))
    }
    return Colors(**given), received


def _has_da_reply(received: bytes) -> bool:
    return any(code.name == "DA" for code in codes_in(received.decode("latin-1")))


def _rgb(digits: str) -> tuple[int, int, int]:
    """Read a colour such as `ffff/8080/0000`, with one to four hex digits for each part."""
    parts = [*digits.strip("/").split("/"), "0", "0"][:3]
    red, green, blue = (int(part, 16) * 255 // (16 ** len(part) - 1) for part in parts)
    return red, green, blue


def as_typed(keys: bytes, emulator: Emulator, corner: Callable[[], Cell]) -> bytes:
    """Translate key and mouse input from the real terminal to the program's terminal modes.

    `corner` gives the cell of the program's screen that is at the window's top left.
    """
    for letter in b"ABCDHF":
        keys = keys.replace(b"\x1bO%c" % letter, b"\x1b[%c" % letter)
    tokens = tokens_of(keys.decode("latin-1"))
    return "".join(_as_typed(token, emulator, corner) for token in tokens).encode("latin-1")


def _as_typed(token: str, emulator: Emulator, corner: Callable[[], Cell]) -> str:
    match token:
        case Code("DA") | Code("OSC") if token.endswith("c") or token[:5] in _COLOR_REPLIES:
            return ""  # a reply to termgrid's own query
        case Code("MOUSE", numbers=(code, column, row)):
            left, top = corner()
            report = emulator.mouse_report(code, left + column - 1, top + row - 1, token[-1] == "m")
            return report.decode("latin-1")
        case _ if token in _PASTE_MARKS and not emulator.has_mode(_BRACKETED_PASTE):
            return ""
        case _ if token in _CURSOR_KEYS:
            opening = "\x1bO" if emulator.has_mode(_APPLICATION_CURSOR_KEYS) else "\x1b["
            return opening + _CURSOR_KEYS[token]
    return token


def term_to_announce() -> str:
    """Return a TERM for the program that has no more colours than the real terminal."""
    with suppress(curses.error):
        curses.setupterm(fd=1)
        if curses.tigetnum("colors") < len(PALETTE):
            return _TERM_OF_FEW_COLORS
    return TERM
