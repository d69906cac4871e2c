import math
import random

import pytest

from termgrid import Mouse
from termgrid.player.events import MAX_PASTE, Key, Paste
from termgrid.terminal.keyboard import Keyboard

BLOCKS = "#N Blocks\nx = 5, y = 2, rule = B3/S23\n2ob2o$2ob2o!"
MEANINGS = {
    b"a": "a",
    b" ": "space",
    b"\r": "enter",
    b"\x7f": "backspace",
    b"\x15": "ctrl-u",
    "é".encode(): "é",
    b"\x1b": "escape",
    b"\x1bc": "alt-c",
    b"\x1bq": "alt-q",
    "\x1bé".encode(): "alt-é",
    b"\x1b\r": "alt-enter",
    b"\x1b[A": "up",
    b"\x1b\x1b[A": "alt-up",
    b"\x1bOC": "right",
    b"\x1bOk": "+",
    b"\x1bOm": "-",
    b"\x1bOn": ".",
    b"\x1bOp": "0",
    b"\x1bOy": "9",
    b"\x1bOM": "enter",
    b"\x1b[1;2D": "shift-left",
    b"\x1b[1;6B": "ctrl-shift-down",
    b"\x1b[3~": "delete",
    b"\x1b[5~": "page-up",
    b"\x1b[H": "home",
    b"\x1b[Z": "shift-tab",
    b"\x1bO2P": "shift-f1",
    b"\x1b[15~": "f5",
    b"\x1b[<0;5;7M": Mouse("press", 4, 6),
    b"\x1b[<36;6;7M": Mouse("drag", 5, 6),
    b"\x1b[<0;6;7m": Mouse("release", 5, 6),
    b"\x1b[<35;6;7M": Mouse("hover", 5, 6),
    b"\x1b[<64;1;1M": Mouse("wheel-up", 0, 0),
    b"\x1b[M \x84+": Mouse("press", 99, 10),
    b"\x1b[200~q\r\x1b[Ay\x1b[201~": Paste("q\n\x1b[Ay"),
}
JUNK = [
    *(b"\xff\xfe", b"\x00", b"\x1b[?1;2c", b"\x1b[99;99q", b"\x1bP>|q\x1b\\", b"\x1b]11;q\a"),
    *(b"\x1b[<2;1;1M", b"\x1b[M \x00\x00", b"\x1b[1;", b"\x1b[99999999999u", b"\x1b[201~"),
    b"\x1b[" + b"1;" * 500 + b"q",
]


def events_of(*bursts, kind="xterm-256color", chunk=4096):
    keyboard = Keyboard(kind, "utf-8")
    for burst in bursts:
        for start in range(0, len(burst), chunk):
            keyboard.feed(burst[start : start + chunk], now=0)
        keyboard.settle()
    assert keyboard.deadline == math.inf
    return list(keyboard.events)


def spelt(events):
    return [str(event) if isinstance(event, Key) else event for event in events]


@pytest.mark.parametrize("kind", ["xterm-256color", "linux", "screen", "vt100"])
@pytest.mark.parametrize("chunk", [1, 2, 5, 1000])
def test_each_sequence_is_one_event_regardless_of_chunking(kind, chunk):
    assert spelt(events_of(*MEANINGS, kind=kind, chunk=chunk)) == list(MEANINGS.values())


def test_terminal_specific_key_sequence_is_recognized():
    assert spelt(events_of(b"\x1b[[A", kind="linux")) == ["f1"]


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_invalid_sequence_is_ignored_without_swallowing_next_key(junk):
    assert events_of(junk, b"q") == [Key("q")]


def test_concatenated_sequences_are_parsed_separately():
    rng = random.Random(1)
    sequences = [data for data in MEANINGS if data.startswith((b"\x1b[", b"\x1bO"))]
    sequences.remove(b"\x1b[<35;6;7M")
    for _ in range(50):
        chosen = rng.choices(sequences, k=8)
        events = events_of(b"".join(chosen), chunk=rng.randrange(1, 20))
        assert spelt(events) == [MEANINGS[data] for data in chosen]


def test_random_bytes_never_raise_or_yield_control_character():
    rng = random.Random(2)
    for _ in range(300):
        data = bytes(rng.choices(b"\x1b\x1b\x1b[[O<M;012~P\\\a\xc3\xa9\x9bmAu", k=9))
        assert all(str(event).isprintable() for event in events_of(data))


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_text_burst_is_treated_as_paste_without_bracketed_paste(line_end, chunk):
    assert events_of(BLOCKS.replace("\n", line_end).encode(), chunk=chunk) == [Paste(BLOCKS)]


def test_few_or_repeated_keys_arriving_together_are_keys_rather_than_paste():
    assert events_of(b"qy", b"n") == [Key("q", in_burst=True), Key("y", in_burst=True), Key("n")]
    assert spelt(events_of(b"." * 40 + b",+")) == [*"." * 40, ",", "+"]
    assert spelt(events_of(b"g1,000,000\r")) == [*"g1,000,000", "enter"]


def test_buffered_key_repeats_are_delivered_without_paste_delay():
    keyboard = Keyboard("xterm", "utf-8")
    keyboard.feed(b"." * 40, now=0)
    assert keyboard.deadline < 0.01


@pytest.mark.parametrize("brackets", [(b"\x1b[200~", b"\x1b[201~"), (b"", b"")])
def test_oversized_paste_is_flagged_and_gives_no_keys(brackets):
    data = brackets[0] + b"quay" * (MAX_PASTE // 4 + 5000) + brackets[1]
    assert events_of(data, b"q") == [Paste("", is_too_long=True), Key("q")]


def test_unterminated_bracketed_paste_is_delivered():
    assert events_of(b"\x1b[200~qy") == [Paste("qy")]


def test_only_latest_hover_is_kept():
    assert events_of(b"\x1b[<35;1;1M\x1b[<35;2;1M\x1b[<35;3;1M") == [Mouse("hover", 2, 0)]


def test_same_key_in_quick_succession_is_flagged_as_repeat():
    keyboard = Keyboard("xterm", "utf-8")
    for key, now in [(b"+", 1), (b"+", 1.5), (b"+", 1.53), (b"-", 1.56), (b"-", 1.72)]:
        keyboard.feed(key, now)
        keyboard.settle()
    assert [key.is_repeat for key in keyboard.events] == [False, False, True, False, False]
