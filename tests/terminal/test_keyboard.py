import io

import pytest
from blessed import Terminal

from termgrid import Mouse
from termgrid.terminal.keyboard import Keyboard

TYPED = "a \r\x7f\x1b[A\x1bOD\x1b[<0;5;7M\x1b[<32;6;7M\x1b[<0;6;7m\x1b[<64;1;1Mé\x1b[15~\x1b[?1;2c"
EVENTS = [
    *("a", "space", "enter", "backspace", "up", "left"),
    *(Mouse("press", 4, 6), Mouse("drag", 5, 6), Mouse("release", 5, 6), Mouse("wheel-up", 0, 0)),
    "é",
]


@pytest.fixture
def keyboard():
    return Keyboard(Terminal("xterm", io.StringIO(), force_styling=True), "utf-8")


@pytest.mark.parametrize("chunk", [1, 2, 5, 1000])
def test_events_do_not_depend_on_how_the_bytes_arrive(keyboard, chunk):
    data = TYPED.encode()
    for start in range(0, len(data), chunk):
        keyboard.feed(data[start : start + chunk])
    assert list(keyboard.events) == EVENTS


@pytest.mark.parametrize(("start", "events"), [(b"\x1b", ["escape", "q"]), (b"\x1b[1;", ["q"])])
def test_a_sequence_that_stops_short_swallows_nothing_later(keyboard, start, events):
    keyboard.feed(start)
    keyboard.give_up_on_sequence()
    keyboard.feed(b"q")
    assert list(keyboard.events) == events
