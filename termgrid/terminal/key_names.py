"""Translating a character or a whole escape sequence into a key or mouse event."""

import io
import re
from contextlib import suppress
from functools import cache, lru_cache

from blessed import Terminal

from termgrid.base.escapes import Code
from termgrid.player.events import Key
from termgrid.scene.controls import Mouse, MouseKind
from termgrid.terminal.console import blessed_terminal

_CHARACTERS = {
    " ": "space",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x1b": "escape",
    "\x7f": "backspace",
    "\b": "backspace",
}
_BLESSED_NAME = re.compile(
    r"KEY_(?P<held>(?:(?:CTRL|ALT|SHIFT)_)*)"
    r"(?P<name>UP|DOWN|LEFT|RIGHT|HOME|END|PGUP|PGDOWN|INSERT|DELETE|ENTER|TAB|F[0-9]+)"
)
# In application mode, which a crashed program may leave on, the keypad sends ESC O and a letter.
_KEYPAD = dict(zip(b"jklmnopqrstuvwxyXM", "*+,-./0123456789=\r", strict=True))
_RENAMED = {"pgup": "page-up", "pgdown": "page-down"}


_OLD_MOUSE = b"\x1b[M"  # the X10 protocol, with one byte for each number
_OLD_MOUSE_BIAS = 32
# The first number of a mouse report:   64 wheel | 32 moved | 16 ctrl | 8 alt | 4 shift | button
_MODIFIER_BITS = 16 | 8 | 4
_NO_BUTTON = 3
_MOUSE_KINDS: dict[int, MouseKind] = {
    0: "press",
    _NO_BUTTON: "release",
    32: "drag",
    32 | _NO_BUTTON: "hover",
    64: "wheel-up",
    65: "wheel-down",
}


def key_of(char: str) -> Key | None:
    if char in _CHARACTERS:
        return Key(_CHARACTERS[char])
    if "\x01" <= char <= "\x1a" or char == "\x1d":
        return Key(chr(ord(char) + ord("@")).lower(), ctrl=True)
    return Key(char) if char.isprintable() else None


def event_of(sequence: bytes, terminal_kind: str) -> Key | Mouse | None:
    if len(sequence) == 1:
        return key_of(sequence.decode("latin-1"))
    if sequence[:-1] == b"\x1bO" and sequence[-1] in _KEYPAD:
        return key_of(_KEYPAD[sequence[-1]])
    if sequence.startswith(_OLD_MOUSE):
        return _mouse(*(byte - _OLD_MOUSE_BIAS for byte in sequence[len(_OLD_MOUSE) :]))
    match Code(sequence.decode("latin-1")):
        case Code("MOUSE", numbers=(code, x, y)) if sequence.endswith(b"m"):  # a release
            return _mouse(_NO_BUTTON, x, y) if (code & ~_MODIFIER_BITS) == 0 else None
        case Code("MOUSE", numbers=(code, x, y)):
            return _mouse(code, x, y)
    # Most terminals send xterm's sequences for some keys, whatever TERM says.
    return _named(sequence.decode("latin-1"), "xterm") or _named(
        sequence.decode("latin-1"), terminal_kind
    )


def _mouse(code: int, x: int, y: int) -> Mouse | None:
    kind = _MOUSE_KINDS.get(code & ~_MODIFIER_BITS)
    return Mouse(kind, x - 1, y - 1) if kind and x > 0 and y > 0 else None


@lru_cache(maxsize=256)
def _named(sequence: str, kind: str) -> Key | None:
    """Look up an escape sequence in blessed's key table for the terminal type `kind`.

    Return the `Key`, or None unless the whole sequence is one known key.
    """
    terminal = _terminal(kind)
    terminal.ungetch(sequence)
    name = ""
    with suppress(ValueError, OverflowError):  # the sequence has an invalid code point
        name = terminal.inkey(timeout=0, esc_delay=0).name or ""
    has_leftover = bool(terminal.flushinp())
    parts = _BLESSED_NAME.fullmatch(name.replace("BTAB", "SHIFT_TAB"))
    if has_leftover or not parts:
        return None
    held = parts["held"]
    name = parts["name"].lower()
    return Key(_RENAMED.get(name, name), "CTRL" in held, "ALT" in held, "SHIFT" in held)


@cache
def _terminal(kind: str) -> Terminal:
    """Return a blessed terminal with no keyboard, which reads only what it is given."""
    return blessed_terminal(kind=kind, stream=io.StringIO(), force_styling=True)
