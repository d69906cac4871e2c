"""Bytes from the terminal to key names and mouse events.

We read and split the bytes ourselves, and ask blessed only to name a whole sequence. Its own
reader raises on a byte that is not UTF-8, is quadratic in a paste, and hands over the tail of a
sequence that it does not know as if it were typed.
"""

import codecs
import re
from collections import deque
from typing import Literal

from blessed import Terminal

from termgrid.scene import Mouse

ESCAPE_DELAY = 0.025  # how long a lone Esc waits for the rest of a sequence
_LONGEST_SEQUENCE = 256

_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[[0-?]*[ -/]*|O|[P\]_^][^\x07\x1b]*\x1b?)?\Z", re.DOTALL)
_TOKEN = re.compile(
    r"""\x1b\[M...                           # an old-style mouse report
      | \x1b\[\[[A-E]                        # F1 to F5 on the Linux console
      | \x1b\[[0-?]*[ -/]*[@-~] | \x1bO[@-~] # a key, a mouse report or a stray reply
      | \x1b[P\]_^][^\x07\x1b]*(?:\x07|\x1b\\)  # a reply that is a string
      | .""",
    re.DOTALL | re.VERBOSE,
)
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})([Mm])")
_MODIFIER_BITS = 0b11100
_MOUSE_KINDS: dict[tuple[int, str], Literal["press", "drag", "release", "wheel-up", "wheel-down"]]
_MOUSE_KINDS = {
    (0, "M"): "press",
    (32, "M"): "drag",
    (0, "m"): "release",
    (64, "M"): "wheel-up",
    (65, "M"): "wheel-down",
}
_NAMED_CHARACTERS = {
    " ": "space",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x1b": "escape",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x15": "ctrl-u",
}
_NAMED_SEQUENCES = {
    f"KEY_{name.upper()}": name for name in ("up", "down", "left", "right", "enter")
}


class Keyboard:
    def __init__(self, terminal: Terminal, encoding: str) -> None:
        self.events: deque[str | Mouse] = deque()
        self._terminal = terminal
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")
        self._unfinished = ""

    @property
    def is_mid_sequence(self) -> bool:
        return bool(self._unfinished)

    def feed(self, data: bytes) -> None:
        text = self._unfinished + self._decoder.decode(data)
        tail = _UNFINISHED.search(text, max(0, len(text) - _LONGEST_SEQUENCE))
        end = tail.start() if tail else len(text)
        self._unfinished = text[end:]
        self.events.extend(filter(None, map(self._event, _TOKEN.findall(text, 0, end))))

    def give_up_on_sequence(self) -> None:
        """No more came in time: a lone Esc was the key, and anything longer was junk."""
        if self._unfinished == "\x1b":
            self.events.append("escape")
        self._unfinished = ""

    def _event(self, token: str) -> str | Mouse | None:
        if len(token) == 1:
            return _NAMED_CHARACTERS.get(token) or (token if token.isprintable() else None)
        if report := _MOUSE.fullmatch(token):
            kind = _MOUSE_KINDS.get((int(report[1]) & ~_MODIFIER_BITS, report[4]))
            return Mouse(kind, int(report[2]) - 1, int(report[3]) - 1) if kind else None
        if not re.fullmatch(r"\x1b[\[O][A-Z]", token):
            return None
        self._terminal.ungetch(token)
        name = self._terminal.inkey(timeout=0, esc_delay=0).name
        self._terminal.flushinp()
        return _NAMED_SEQUENCES.get(name or "")
