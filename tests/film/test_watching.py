import os
from itertools import count

import numpy as np
import pytest

from termgrid import Glyphs, Style
from termgrid.files.progress import finish
from termgrid.film.feed import FRAMES_AHEAD, Feed
from termgrid.film.ui.projector import Projector
from termgrid.graphics.style import REVERSE_BIT
from tests.support import player_of, press, screen, shown


def watching(frames, size=(40, 8), **settings):
    feed = Feed(iter(frames))
    finish(feed.fetch(10**6))
    return player_of(Projector(feed, "test"), size, **settings)


def test_text_with_its_caption():
    assert screen(watching([("#.\n.@", "Round 1")], (12, 7)))[:6] == [
        *("  Round 1", "    +--+", "    |#.|", "    |.@|", "    +--+", ""),
    ]


def test_each_character_keeps_a_colour_of_its_own():
    def colors(player):
        canvas = player.draw()
        return {char: canvas.styles[:-1][canvas.chars[:-1] == ord(char)].tolist() for char in "#@"}

    player = watching(["#@", "@x#"])
    assert (
        colors(player) == colors(press(player, ".")) and colors(player)["#"] != colors(player)["@"]
    )


def test_a_key_highlights_what_changed():
    canvas = press(watching(["abc", "aXc"]), ".d").draw()
    assert canvas.chars[:-1][(canvas.styles[:-1] & REVERSE_BIT) > 0].tolist() == [ord("X")]
    assert "!" in shown(press(watching([[[1, 0]], [[1, 1]]]), ".d"))


def test_floats_get_a_ramp_and_a_legend_that_covers_all_frames_so_far():
    player = press(watching([[[-2.5, 0.0]], [[0.25, 7.0]]]), ".")
    assert screen(player)[-2].split() == ["-2.5", "7"]
    player.display = player.display._replace(colorful=False)
    assert "-2.5 .:-=+*#%@ 7" in shown(player) and "--@@" in shown(player)


def test_rgb_is_exact():
    canvas = watching([np.array([[[1, 2, 3], [250, 9, 0]]], np.uint8)], (2, 2)).draw()
    assert canvas.styles[0].tolist() == [Style(background=c).code for c in ((1, 2, 3), (250, 9, 0))]


def test_a_large_text_is_seen_whole_with_its_rare_characters_and_can_be_zoomed():
    rows = ["#." * 70 + "#"] * 140 + ["#" * 140 + "@"]
    player = watching([rows], (80, 24))
    assert "@" in shown(player) and "a dot is" in screen(player)[-1]
    assert "#.#.#.#" in shown(press(player, "zzz"))


@pytest.mark.parametrize("glyphs", Glyphs)
@pytest.mark.parametrize("colorful", [True, False])
def test_every_kind_of_frame_in_any_window(glyphs, colorful):
    rng = np.random.default_rng(1)
    values = rng.random((37, 51))
    frames = [
        values,
        values > 0.5,
        (values * 5).astype(int),
        rng.random((9, 5, 3)),
        set(),
        ["漢a"] * 30,
    ]
    for frame in frames:
        player = watching([frame, frame], glyphs=glyphs)
        for size in (1, 2), (7, 3), (80, 24):
            player.display = player.display._replace(
                width=size[0], height=size[1], colorful=colorful
            )
            for key in ".dzzjxxxfF0d":
                assert len(screen(press(player, key))) == size[1]


def test_past_the_limit_the_oldest_frames_go_with_a_note(monkeypatch):
    monkeypatch.setattr("termgrid.film.reel.MAX_FRAMES", 160)
    monkeypatch.setattr("termgrid.film.reel._BYTES_IN_MEMORY", 300)
    player = watching(([f"<{n}>"] for n in range(500)), (80, 8))
    assert "<340>" in shown(player) and "frames before 340 are gone" in screen(player)[-1]
    assert all(f"<{n}>" in shown(press(player, f"g{n}", "enter")) for n in (499, 341, 400))


def test_a_producer_is_held_back_until_a_later_frame_is_wanted():
    made = count()
    feed = Feed([str(next(made))] for _ in count())
    feed.start()
    player = player_of(Projector(feed, "test"))
    assert "2000" in screen(press(player, "g2000", "enter"))[6]
    feed.close()
    assert next(made) <= 2002 + FRAMES_AHEAD


@pytest.mark.parametrize("console", ["posix", "portable"])
def test_a_pipe_plays_as_it_arrives_and_says_when_it_ends(terminal, console):
    reader, writer = os.pipe()
    app = terminal("play", stdin=reader, env={"TERMGRID_CONSOLE": console})
    os.close(reader)
    app.see("waiting for the first frame")
    for number in range(7):
        os.write(writer, f"\x1b[2J\x1b[HTick {number}\n\x1b]0;x\a<{'#' * number}>\n".encode())
        app.see(f"(?s)Tick {number}.*<{'#' * number}>.*waiting")
    app.read(0.1)
    assert not app.read(0.3) and b"\x1b]" not in app.output
    os.close(writer)
    app.see(r"end \| 7 frames, input ended").send("r q")
    assert app.exit_code() == 0 and app.is_restored()
