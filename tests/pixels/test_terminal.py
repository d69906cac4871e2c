"""Pixels on a real pseudo-terminal: detection, flow control and clean-up."""

import signal

import numpy as np
import pytest

from termgrid.base import Box
from termgrid.base.arrays import bounds_of
from termgrid.graphics.image import Image
from termgrid.terminal.images import ImageSender, Overlay
from termgrid.terminal.keyboard import Keyboard
from termgrid.terminal.probe import ImageSupport
from tests.pixels.decoding import QUERY, REPLIES, GraphicsApp, images_shown, live_pixels

PROTOCOLS = pytest.mark.parametrize("kind", ["sixel", "kitty"])
CELLS = np.random.default_rng(1).random((150, 290)) < 0.3
CELLS[0, 0] = CELLS[-1, -1] = True


@pytest.fixture
def start(file, monkeypatch):
    monkeypatch.delenv("TMUX", raising=False)
    path = file("".join("".join(".O"[cell] for cell in row) + "\n" for row in CELLS.tolist()))
    apps = []

    def start(kind, *options, arguments=("life", path, "--field", "290x150"), **settings):
        apps.append(GraphicsApp(kind, *arguments, *options, **settings))
        return apps[-1]

    yield start
    for app in apps:
        app.close()


@PROTOCOLS
def test_image_sent_to_terminal_contains_every_live_cell(start, kind):
    app = start(kind, "--paused").see_image()
    pixels = live_pixels(app.output, (80, 24))
    box = bounds_of(pixels)
    assert (pixels[box.slices_in(Box(0, 0, 0, 0))] == CELLS.repeat(2, 0).repeat(2, 1)).all()
    assert "gen 0 | 10 fps | paused" in app.text and not app.read(0.3)


def test_python_frames_are_drawn_as_pixels(start, file):
    source = "import numpy, termgrid\ntermgrid.play([numpy.eye(300) > 0])"
    app = start("kitty", arguments=("play", file(source, "frames.py"))).see_image()
    assert live_pixels(app.output, (80, 24)).sum() == 300


@PROTOCOLS
@pytest.mark.parametrize("ending", ["q", signal.SIGTERM])
def test_images_are_removed_on_exit(start, kind, ending):
    app = start(kind, "--fps", "60")
    app.until(lambda: images_shown(app.output))
    app.send(ending) if ending == "q" else app.process.send_signal(ending)
    app.exit_code()
    assert app.is_restored() and not images_shown(app.output)


@PROTOCOLS
def test_resize_removes_image(start, kind):
    app = start(kind, "--paused").see_image()
    app.resize(300, 160)
    app.until(lambda: not images_shown(app.output))
    assert app.see("gen 0").goes_quiet() and not images_shown(app.output)


def test_text_is_redrawn_over_each_sixel_image(start):
    app = start("sixel", "--paused").see_image().send("?").see("faster")
    app.goes_quiet()
    assert b"quit" in app.output.rpartition(b"faster")[2] and app.output.count(b"faster") > 1


@pytest.mark.parametrize("kind", ["text", "sixel"])
def test_silent_or_text_only_terminal_falls_back_to_braille(start, kind):
    app = start(kind, "--paused", answers=kind == "text").see("[\u2801-\u28ff]")
    app.send(".").see("gen 1 ").send("q")
    assert app.exit_code() == 0 and app.output.count(QUERY) == 1 and b"\x1bP" not in app.output


def test_late_query_reply_enables_pixels_and_is_not_parsed_as_keys(start):
    app = start("kitty", "--paused", answers=False).see("gen 0")
    app.goes_quiet()
    app.send(b"." + REPLIES["kitty"] + b".").see("gen 2 ")
    app.answers = True
    assert "gen 2 | 10 fps | paused" in app.see_image().text


@pytest.mark.parametrize("env", [{"TMUX": "1"}, {"TERM": "screen-256color"}, {"NO_COLOR": "1"}])
def test_multiplexer_or_no_color_suppresses_graphics_query(start, env):
    assert QUERY not in start("sixel", "--paused", env=env).see("[\u2801-\u28ff]").output


def test_pattern_that_fits_in_ascii_sends_no_graphics_query(start):
    assert QUERY not in start("kitty", arguments=("life", "glider")).see("gen [3-9]").output


def test_query_replies_do_not_quit_screensaver(start):
    app = start("sixel", arguments=("life", "--screensaver", "--glyphs", "pixels"))
    app.until(lambda: app.output.count(QUERY) > 10)
    assert app.send("x").exit_code() == 0


@PROTOCOLS
def test_keys_still_work_while_terminal_has_not_acknowledged_last_image(start, kind):
    app = start(kind, "--paused").see_image()
    app.answers = False
    queries = app.output.count(QUERY)
    for generation in 1, 2, 3:
        app.send(".").see(f"gen {generation} ")
    assert app.output.count(QUERY) < queries + 3


@pytest.mark.parametrize("kind", REPLIES)
def test_terminal_reply_arriving_byte_by_byte_is_not_mistaken_for_keys(kind):
    keyboard = Keyboard("xterm", "utf-8")
    for byte in b"\x1b" + REPLIES[kind] + b"q":
        keyboard.feed(bytes([byte]), 0)
    keyboard.settle()
    assert list(map(str, keyboard.events)) == ["escape", "q"]
    assert "".join(keyboard.replies).encode() == REPLIES[kind]


def sender_on_a_link(kind, rate):
    """Return a sender that has sent a noisy image a few times, and its overlay and pieces."""
    support = ImageSupport()
    keyboard = Keyboard("xterm", "utf-8")
    keyboard.feed(REPLIES[kind], 0)
    for reply in keyboard.replies:
        support.read(reply)
    sender = ImageSender(support)
    sender.record_round_trip(0, 0.08)
    for seed in range(5):
        noise = np.random.default_rng(seed).integers(3, size=(320, 320), dtype=np.uint8)
        image = Image(noise, np.eye(3, dtype=np.uint8))
        overlay = Overlay(Box(0, 0, 40, 20), image, np.ones((20, 40), bool))
        sender.show(overlay)
        sizes = []
        for piece in iter(sender.next_piece, None):
            sizes.append(len(piece.data))
            sender.record_round_trip(sizes[-1], 0.08 + sizes[-1] / rate)
    return sender, overlay, sizes


@PROTOCOLS
def test_image_is_chunked_on_slow_link_and_sent_whole_on_fast_link(kind):
    assert max(sender_on_a_link(kind, 100_000)[2]) < 5000
    assert len(sender_on_a_link(kind, 10**8)[2]) == 1


@pytest.mark.parametrize(("rate", "rows", "deletes"), [(10**5, 5, 1), (10**5, 1, 0), (10**8, 5, 0)])
def test_image_covered_by_large_text_panel_is_deleted_only_on_slow_connection(rate, rows, deletes):
    sender, overlay, _ = sender_on_a_link("kitty", rate)
    shows = overlay.shows.copy()
    shows[:rows, :20] = False
    assert (b"a=d" in sender.show(overlay._replace(shows=shows))) == deletes
