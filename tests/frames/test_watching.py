import os
import re
import threading

import numpy as np
import pytest

from termgrid import Glyphs, Style
from termgrid.base import finish
from termgrid.frames.feed import FRAMES_AHEAD, Feed
from termgrid.frames.frame import Drafts, Frame, FrameLayer
from termgrid.frames.scene import FramesScene
from termgrid.frames.store import FrameStore
from termgrid.graphics.style import REVERSE_BIT
from tests.pty_app import TERMGRID
from tests.support import player_of, press, screen, shown

FILLS_THE_DISK = """
import resource, numpy as np
resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
def frames():
    for number in range(400):
        yield np.random.default_rng(number).random((100, 100)), f"number {number}"
"""


def watching(frames, size=(40, 8), **settings):
    feed = Feed(iter(frames))
    finish(feed.fetch(10**6))
    return player_of(FramesScene(feed, "test"), size, **settings)


def test_text_frame_is_drawn_with_border_and_caption():
    assert screen(watching([("#.\n.@", "Round 1")], (12, 7)))[:6] == [
        *("  Round 1", "    +--+", "    |#.|", "    |.@|", "    +--+", ""),
    ]


def test_character_colours_are_distinct_and_stable_across_frames():
    def colors(player):
        canvas = player.draw()
        return {char: canvas.styles[:-1][canvas.chars[:-1] == ord(char)].tolist() for char in "#@"}

    player = watching(["#@", "@x#"])
    assert (
        colors(player) == colors(press(player, ".")) and colors(player)["#"] != colors(player)["@"]
    )


def test_d_key_highlights_changed_cells():
    canvas = press(watching(["abc", "aXc"]), ".d").draw()
    assert canvas.chars[:-1][(canvas.styles[:-1] & REVERSE_BIT) > 0].tolist() == [ord("X")]
    assert "!" in shown(press(watching([[[1, 0]], [[1, 1]]]), ".d"))


def test_float_legend_covers_range_of_all_frames_so_far():
    player = press(watching([[[-2.5, 0.0]], [[0.25, 7.0]]]), ".")
    assert screen(player)[-2].split() == ["-2.5", "7"]
    player.display = player.display._replace(colorful=False)
    assert "-2.5 .:-=+*#%@ 7" in shown(player) and "0.25     7" in shown(player)


def test_legend_keeps_maximum_when_later_values_are_smaller():
    player = press(watching([[[-2.5, 7.0]], [[0.25, 1.0]]]), ".")
    assert screen(player)[-2].split() == ["-2.5", "7"]


def test_rgb_frame_colours_are_drawn_exactly():
    canvas = watching([np.array([[[1, 2, 3], [250, 9, 0]]], np.uint8)], (2, 2)).draw()
    assert canvas.styles[0].tolist() == [Style(background=c).code for c in ((1, 2, 3), (250, 9, 0))]


def test_rare_character_stays_visible_when_large_text_is_downscaled():
    rows = ["#." * 70 + "#"] * 140 + ["#" * 140 + "@"]
    player = watching([Frame((FrameLayer("\n".join(rows)),))], (80, 24))
    assert "@" in shown(player) and "shrunk; z zooms in" in screen(player)[-1]
    assert "#.#.#.#" in shown(press(player, "zzz"))


@pytest.mark.parametrize("glyphs", Glyphs)
@pytest.mark.parametrize("colorful", [True, False])
def test_every_frame_type_draws_at_any_window_size(glyphs, colorful):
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


def test_oldest_frames_are_evicted_past_limit_with_note(monkeypatch):
    monkeypatch.setattr("termgrid.frames.store.MAX_FRAMES", 160)
    monkeypatch.setattr("termgrid.frames.store._BYTES_IN_MEMORY", 300)
    monkeypatch.setattr("termgrid.frames.store._BYTES_IN_A_BLOCK", 500)
    player = watching(([f"<{n}>"] for n in range(500)), (80, 8))
    assert "<339>" in shown(player) and "frames before 339 are gone" in screen(player)[-1]
    assert all(f"<{n}>" in shown(press(player, f"g{n}", "enter")) for n in (499, 340, 400))


def test_producer_blocks_until_later_frame_is_requested(monkeypatch):
    made, is_held = [], threading.Event()

    class Watched(threading.Condition):
        def wait(self, timeout=None):
            is_held.set()
            return super().wait(timeout)

    def frames():
        for number in range(3000):
            made.append(number)
            yield [str(number)]
        is_held.set()

    monkeypatch.setattr("termgrid.frames.feed.threading.Condition", Watched)
    feed = Feed(frames())
    monkeypatch.undo()
    feed.drain()  # as a player does once it listens
    feed.start()
    assert is_held.wait(60) and len(made) == FRAMES_AHEAD
    assert "2000" in screen(press(player_of(FramesScene(feed, "test")), "g2000", "enter"))[5]
    feed.close()
    assert len(made) <= 2002 + FRAMES_AHEAD


def test_provisional_frames_are_not_counted_twice_when_final_frames_arrive():
    first, second = Frame((FrameLayer("#."),)), Frame((FrameLayer(".#"),))
    feed = Feed(iter([Drafts([first, second]), first, second, ["end"]]))
    finish(feed.fetch(1))
    assert feed.count == 2 and not feed.has_ended


def test_cell_that_stays_nan_is_not_marked_changed():
    player = watching([[[np.nan, 1.0, np.nan]], [[np.nan, 1.0, 2.0]]])
    assert press(player, ".").scene._shown.changed.tolist() == [[False, False, True]]


def test_frames_stay_viewable_when_disk_is_full(terminal, file):
    script = file(FILLS_THE_DISK, "floats.py")
    app = terminal("play", script, "--fps", "max").see("frames from [0-9]+ on cannot be kept: file")
    last = int(re.search("from ([0-9]+) on", app.text)[1]) - 1
    app.send(" ")
    for frame in (0, last // 2, last):
        app.see("paused").send(f"g{frame}\r")
        app.see(rf"(?s)number {frame}\b.*frame {frame} ")
    app.send("q")
    assert app.exit_code() == 2 and b"set TMPDIR" in app.output and app.is_restored()


@pytest.mark.parametrize("console", ["posix", "portable"])
def test_pipe_plays_incrementally_and_reports_end_of_input(terminal, console):
    reader, writer = os.pipe()
    app = terminal("play", stdin=reader, env={"TERMGRID_CONSOLE": console})
    os.close(reader)
    app.see("waiting for the first frame")
    for number in range(7):
        os.write(writer, f"\x1b[2J\x1b[HTick {number}\n\x1b]0;x\a<{'#' * number}>\n".encode())
        app.see(f"(?s)Tick {number}.*<{'#' * number}>.*waiting")
    assert app.goes_quiet() and b"\x1b]" not in app.output
    os.close(writer)
    app.see(r"end \| 7 frames, input ended").send("r q")
    assert app.exit_code() == 0 and app.is_restored()


def test_player_stays_responsive_on_endless_input_without_frame_separators(terminal):
    app = terminal("play", command=("sh", "-c", 'yes | "$0" "$@"', *TERMGRID)).see("--rows N")
    app.see("frame 0").send("q")
    assert app.exit_code() in (0, 2) and app.is_restored()


def test_ctrl_l_repaints_over_foreign_output(terminal, file):
    app = terminal("play", file("#.\n.#\n")).see("input ended")
    os.write(app.slave, b"\x1b[Hstray words")
    app.see("stray words").send("\x0c")
    app.until(lambda: "stray" not in app.text and "input ended" in app.text)


def test_frame_timestamps_survive_eviction_of_older_frames(monkeypatch):
    monkeypatch.setattr("termgrid.frames.store.MAX_FRAMES", 160)
    monkeypatch.setattr("termgrid.frames.store._BYTES_IN_MEMORY", 300)
    monkeypatch.setattr("termgrid.frames.store._BYTES_IN_A_BLOCK", 500)
    store = FrameStore()
    for number in range(500):
        store.append(Frame((), seconds=number / 4), uniformity=0)
    kept = range(store.oldest, 500)
    assert store.oldest > 300 and [store.seconds_at(n) for n in kept] == [n / 4 for n in kept]
    store.close()
