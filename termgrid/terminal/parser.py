"""Splitting the bytes from a terminal into text, escape sequences and pastes.

blessed's own reader raises on a byte that is not UTF-8, is quadratic in a paste, and hands over the
tail of a sequence that it does not know as if it were typed.

    GROUND -ESC-> ESCAPE -[-----> CONTROL -M-----> OLD_MOUSE   three raw bytes
                     |               |----[-----> LINUX_KEY   one more byte
                     |               '----200~--> PASTE       up to ESC [ 201 ~
                     |----O-----> SHIFTED                     digits, then a letter
                     |----P ] _ ^ > STRING                    a reply, up to BEL or ESC \\
                     '----else--> GROUND                      the next character has Alt
"""

import codecs
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from termgrid.player.events import MAX_PASTE, Paste

ESC = b"\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_MAX_SEQUENCE_LENGTH = 64
_OLD_MOUSE_LENGTH = len(b"\x1b[M...")


class State(Enum):
    """The input parser's state: in plain text, in some kind of escape sequence, or in a paste."""

    GROUND = auto()
    ESCAPE = auto()
    CONTROL = auto()
    SHIFTED = auto()
    LINUX_KEY = auto()
    OLD_MOUSE = auto()
    STRING = auto()
    PASTE = auto()


class TypedText(NamedTuple):
    """A run of keyboard input with no escape sequence in it. It may have control characters.

    With `alt`, it is one character that followed an Esc, which is how terminals send Alt.
    """

    text: str
    alt: bool = False


class Escape(NamedTuple):
    """One whole escape sequence, or a lone Esc. With `alt`, another Esc came before it."""

    data: bytes
    alt: bool = False


Token = TypedText | Escape | Paste

_OPENERS = {
    b"[": State.CONTROL,
    b"O": State.SHIFTED,
    **dict.fromkeys((b"P", b"]", b"_", b"^"), State.STRING),
}
_SECOND_OPENERS = {
    b"\x1b[M": State.OLD_MOUSE,
    b"\x1b[[": State.LINUX_KEY,
    _PASTE_START: State.PASTE,
}


class InputParser:
    """Splits bytes into tokens. Each state's method consumes some bytes and returns how many."""

    def __init__(self, encoding: str) -> None:
        self.state = State.GROUND
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")
        self._held = bytearray()  # the sequence or the paste so far
        self._has_alt = False
        self._has_overflowed = False
        self._tokens: list[Token] = []
        self._steps: dict[State, Callable[[bytes], int]] = {
            State.GROUND: self._in_ground,
            State.ESCAPE: self._in_escape,
            State.CONTROL: self._in_control,
            State.SHIFTED: self._in_control,
            State.LINUX_KEY: self._in_control,
            State.OLD_MOUSE: self._in_old_mouse,
            State.STRING: self._in_string,
            State.PASTE: self._in_paste,
        }

    def feed(self, data: bytes) -> list[Token]:
        while data:
            data = data[self._steps[self.state](data) :]
        return self._taken()

    def flush(self) -> list[Token]:
        """Return the tokens after a timeout. A lone Esc is a key; a partial sequence is dropped."""
        if self.state is State.ESCAPE:
            self._tokens += [Escape(ESC)] * (2 if self._has_alt else 1)
        elif self.state is State.PASTE:
            self._end_paste(len(self._held))
        self._enter(State.GROUND)
        return self._taken()

    def _taken(self) -> list[Token]:
        tokens = self._tokens
        self._tokens = []
        return tokens

    def _enter(self, state: State, held: bytes = b"") -> None:
        self.state = state
        self._held = bytearray(held)
        self._has_alt = False

    def _in_ground(self, data: bytes) -> int:
        plain, escape, _ = data.partition(ESC)
        text = self._decoder.decode(plain)
        if text and self._has_alt:
            self._tokens.append(TypedText(text[0], alt=True))
            text = text[1:]
            self._has_alt = False
        if text:
            self._tokens.append(TypedText(text))
        if escape:
            self._enter(State.ESCAPE, ESC)
        return len(plain) + len(escape)

    def _in_escape(self, data: bytes) -> int:
        byte = data[:1]
        if byte in _OPENERS:
            self.state = _OPENERS[byte]
            self._held += byte
            return 1
        if self._has_alt:  # two Escs make Alt only before a sequence
            self._tokens.append(Escape(ESC))
        self._has_alt = True
        if byte == ESC:
            return 1
        self.state = State.GROUND
        return 0

    def _in_control(self, data: bytes) -> int:
        """Consume one byte of a CSI or SS3 escape sequence, and emit a token at its end.

        Return the number of bytes consumed, which is 0 if an invalid byte aborts the sequence.
        """
        byte = data[:1]
        if not b" " <= byte <= b"~":
            self._enter(State.GROUND)
            return 0
        if len(self._held) < _MAX_SEQUENCE_LENGTH:
            self._held += byte
        sequence = bytes(self._held)
        if sequence in _SECOND_OPENERS:
            self._enter(_SECOND_OPENERS[sequence], b"" if sequence == _PASTE_START else sequence)
        elif byte >= b"@":
            self._tokens.append(Escape(sequence, self._has_alt))
            self._enter(State.GROUND)
        return 1

    def _in_old_mouse(self, data: bytes) -> int:
        self._held += data[:1]
        if len(self._held) == _OLD_MOUSE_LENGTH:
            self._tokens.append(Escape(bytes(self._held)))
            self._enter(State.GROUND)
        return 1

    def _in_string(self, data: bytes) -> int:
        """Consume one byte of a string escape sequence (OSC, DCS), and emit a token at its end.

        Return the number of bytes consumed. A long string keeps only its start and its last byte.
        """
        byte = data[:1]
        was_escape = self._held.endswith(ESC)
        if was_escape and byte != b"\\":
            self._enter(State.ESCAPE, ESC)
            return 0
        self._held[_MAX_SEQUENCE_LENGTH:] = byte
        if was_escape or byte == b"\a":
            self._tokens.append(Escape(bytes(self._held), self._has_alt))
            self._enter(State.GROUND)
        return 1

    def _in_paste(self, data: bytes) -> int:
        before = len(self._held)
        self._held += data
        end = self._held.find(_PASTE_END, max(0, before - len(_PASTE_END)))
        if end >= 0:
            self._end_paste(end)
            return end + len(_PASTE_END) - before
        if len(self._held) > MAX_PASTE + len(_PASTE_END):
            self._has_overflowed = True
            del self._held[: -len(_PASTE_END)]
        return len(data)

    def _end_paste(self, end: int) -> None:
        text = self._held[:end].decode(self._encoding, errors="replace")
        self._tokens.append(paste_of(text, self._has_overflowed or end > MAX_PASTE))
        self._has_overflowed = False
        self._enter(State.GROUND)


def paste_of(text: str, is_too_long: bool) -> Paste:
    """Return a `Paste` event, converting the carriage returns that terminals send to line feeds.

    If the paste `is_too_long`, its text is dropped.
    """
    return Paste("" if is_too_long else text.replace("\r\n", "\n").replace("\r", "\n"), is_too_long)
