"""Turning the terminal's bytes, and their arrival times, into events.

Not every terminal supports bracketed paste. So text is buffered until the input is briefly idle.
Input that arrived together is a burst: it becomes a paste if it looks like text, or else keys with
`in_burst` set.
"""

import math
from collections import deque
from itertools import filterfalse, groupby

from termgrid.base.escapes import tokens_of
from termgrid.player.events import MAX_PASTE, Event, Key
from termgrid.scene import Mouse
from termgrid.terminal.key_names import event_of, key_of
from termgrid.terminal.parser import ESC, Escape, InputParser, State, Token, TypedText, paste_of
from termgrid.terminal.probe import is_a_reply

# Seconds without input after which each state of the parser times out.
_TIMEOUTS = {State.GROUND: 0.005, State.ESCAPE: 0.025, State.PASTE: 1.0}
_MID_SEQUENCE_TIMEOUT = 0.1
_MID_REPLY_TIMEOUT = 1.0
_MID_BURST_TIMEOUT = 0.05  # ssh delivers a long paste in pieces
_REPEAT_INTERVAL = 0.1  # keyboards repeat faster than this, and fingers tap more slowly
_MIN_PASTE_LENGTH = 10
_SNIFF_LENGTH = 1000


class Keyboard:
    """Takes bytes in `feed`, and queues key, mouse and paste events in `events`."""

    def __init__(self, terminal_kind: str, encoding: str) -> None:
        self.events: deque[Event] = deque()
        self.replies: list[str] = []  # to the queries in `probe.py`
        self.expects_reply = False
        self._terminal_kind = terminal_kind
        self._parser = InputParser(encoding)
        self._burst: list[Token] = []
        self._burst_length = 0  # characters of text, including any that were discarded
        self._burst_start = ""  # the start of that text
        self._last_arrival = 0.0
        self._last_key = "", 0.0  # its name, and when it arrived

    @property
    def deadline(self) -> float:
        """Return the time at which buffered input is to be turned into events, if no more arrives.

        It is infinite if nothing is buffered.
        """
        state = self._parser.state
        if state is State.GROUND and not self._burst:
            return math.inf
        timeout = _TIMEOUTS.get(state, _MID_SEQUENCE_TIMEOUT)
        if self.expects_reply and state in (State.CONTROL, State.STRING):
            timeout = _MID_REPLY_TIMEOUT
        if _looks_pasted(self._burst_start):
            timeout = max(timeout, _MID_BURST_TIMEOUT)
        return self._last_arrival + timeout

    def feed(self, data: bytes, now: float) -> None:
        self._last_arrival = now
        self._hold(self._parser.feed(data))
        # Only text needs buffering, and a moving mouse may never leave the input idle.
        if self._parser.state is State.GROUND and self._burst and not self._ends_in_text():
            self._release()

    def without_replies(self, data: bytes) -> bytes:
        """Move replies to terminal queries into `replies`, and return the other bytes unparsed."""
        tokens = tokens_of(data.decode("latin-1"))
        self.replies += filter(is_a_reply, tokens)
        return "".join(filterfalse(is_a_reply, tokens)).encode("latin-1")

    def settle(self) -> None:
        """Turn all pending input into events, once `deadline` has passed."""
        self._hold(self._parser.flush())
        self._release()

    def _hold(self, tokens: list[Token]) -> None:
        for token in tokens:
            if isinstance(token, Escape) and is_a_reply(reply := token.data.decode("latin-1")):
                self.replies.append(reply)
                self._burst += [Escape(ESC)] * token.alt  # the Esc key, pressed just before it
                continue
            if isinstance(token, TypedText):
                self._burst_length += len(token.text)
                self._burst_start = (self._burst_start + token.text)[:_SNIFF_LENGTH]
            if self._burst_length <= MAX_PASTE or not self._burst:
                self._burst.append(token)

    def _ends_in_text(self) -> bool:
        return isinstance(self._burst[-1], TypedText) or _looks_pasted(self._burst_start)

    def _release(self) -> None:
        """Turn the buffered input into events: one paste if it looks pasted, or else keys."""
        tokens = self._burst
        length = self._burst_length
        self._burst = []
        self._burst_length = 0
        self._burst_start = ""
        text = "".join(token.text for token in tokens if isinstance(token, TypedText))
        if length > _SNIFF_LENGTH or _looks_pasted(text):
            self.events.append(paste_of(text, length > MAX_PASTE))
            return
        for token in tokens:
            for event in self._events_of(token):
                if isinstance(event, Key):
                    self._add_key(event._replace(in_burst=length > 1))
                elif event:
                    self._add(event)

    def _events_of(self, token: Token) -> list[Event | None]:
        events: list[Event | None]
        if isinstance(token, TypedText):
            events = list(map(key_of, token.text))
        elif isinstance(token, Escape):
            events = [event_of(token.data, self._terminal_kind)]
        else:
            return [token]
        return [
            event._replace(alt=True) if token.alt and isinstance(event, Key) else event
            for event in events
        ]

    def _add_key(self, key: Key) -> None:
        name, arrival = self._last_key
        is_repeat = name == str(key) and self._last_arrival - arrival < _REPEAT_INTERVAL
        self._last_key = str(key), self._last_arrival
        self.events.append(key._replace(is_repeat=is_repeat))

    def _add(self, event: Event) -> None:
        """Queue an event. Of several hovers in a row, only the last is kept."""
        if self.events and _is_hover(self.events[-1]) and _is_hover(event):
            self.events.pop()
        self.events.append(event)


def _looks_pasted(text: str) -> bool:
    """Return whether text that arrived at once looks pasted, going by its length and its words.

    A run of one repeated character counts as one, since a held key also produces a long run.
    """
    changes = sum(1 for _ in groupby(text))
    has_rows = len(text) >= _MIN_PASTE_LENGTH and len(text.split()) > 2
    return has_rows or changes >= _MIN_PASTE_LENGTH


def _is_hover(event: Event) -> bool:
    return isinstance(event, Mouse) and event.kind == "hover"
