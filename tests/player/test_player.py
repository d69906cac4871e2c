import pytest

from termgrid import Binding, Glyphs, InputError
from termgrid.player.player import Display, Player
from tests.support import Clock, Counter, picture, press, screen, shown


def player_of(scene=None, size=(50, 14), clock=None):
    return Player(scene or Counter(length=500), clock or Clock(), Display(*size), paused=True)


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        (["+"], "frame 0 | 15 fps | paused"),
        (["=="], "frame 0 | 20 fps | paused"),
        (["-_"], "frame 0 | 3 fps | paused"),
        (["space"], "frame 0 | 10 fps"),
        (["space", "...,"], "frame 2 | 10 fps | paused"),
        (["right", "right", "left"], "frame 1 | 10 fps | paused"),
        ([","], "frame 0 | 10 fps | paused"),
        (["g123", "backspace", "enter"], "frame 12 | 10 fps | paused"),
        (["g12", "escape"], "frame 0 | 10 fps | paused"),
        (["g1,000", "enter"], "frame 500 | 10 fps | paused"),
        (["gend", "enter", "space"], "frame 500 | 10 fps | end"),
        (["...r"], "frame 0 | 10 fps | paused"),
    ],
)
def test_shared_keys(keys, status):
    assert screen(press(player_of(), *keys))[-1] == f" {status:<42}? help"


def test_v_cycles_and_q_quits():
    player = player_of()
    assert [press(player, "v").glyphs for _ in Glyphs] == [
        Glyphs.BLOCKS,
        Glyphs.BRAILLE,
        Glyphs.ASCII,
    ]
    assert not press(player, "gq", "escape").finished
    assert press(player, "q").finished


def test_a_bad_frame_number_is_explained():
    assert "'soon' is not a whole number" in shown(press(player_of(), "gsoon", "enter"))


class WithKeys(Counter):
    def bindings(self):
        def refuse(controls, key):
            raise InputError(f"no {key} today")

        return [Binding(("left", "x"), "refuse", refuse)]


def test_help_is_made_from_the_keys_that_can_be_reached():
    assert screen(press(player_of(WithKeys(), size=(47, 14)), "?"))[:13] == picture("""
        +---------------------------------------------+
        | Every scene                  This scene     |
        | + =      faster              left x  refuse |
        | - _      slower                             |
        | space    pause, resume                      |
        | . right  one frame forward                  |
        | ,        one frame back                     |
        | g        go to a frame                      |
        | r        restart                            |
        | v        next glyph set                     |
        | ?        help                               |
        | q        quit                               |
        +---------------- esc closes -----------------+
    """)


def test_the_scenes_layer_gets_a_key_first_and_its_errors_are_messages():
    player = press(player_of(WithKeys()), "..", "left")
    assert player.frame == 2 and screen(player)[-2] == "no left today"


def test_help_scrolls_in_a_small_window():
    player = press(player_of(size=(40, 7)), "?")
    assert "quit" not in shown(player)
    assert "quit" in shown(press(player, *["down"] * 20))


def test_a_long_seek_shows_progress_and_can_be_cancelled():
    clock = Clock()
    player = player_of(Counter(clock=clock, cost=0.001), clock=clock)
    for key in ["g", *"1000", "enter"]:
        player.handle(key)
    for _ in range(9):
        player.update()
    assert screen(player)[-2] == "going to frame 1000: 31%, esc cancels"
    player.handle("escape")
    assert (player.frame, player.wait_time()) == (310, None)


def test_a_narrow_status_line_keeps_what_matters():
    assert screen(player_of(size=(30, 2))) == ["at 0", "frame 0 10 fps paused ? help"]
