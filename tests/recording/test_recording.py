import json
import resource
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

from termgrid.recording.lettering import coverage
from termgrid.vt.emulator import Emulator
from tests.pty_app import lines_of
from tests.support import drawn, open_scene

PAINTER = """
from termgrid import Style
from tests.support import Counter
class Plugin(Counter):
    def draw(self, canvas):
        canvas.text(0, 10, "漢")
        for y in range(10):
            for x in range(40):
                canvas.text(x, y, " ", Style(background=(6 * x, 25 * y, 99)))
"""


def cast(run, tmp_path, *arguments):
    path = tmp_path / "out.cast"
    result = run(*arguments, "--record", path)
    assert (result.code, result.out) == (0, "") and "recorded" in result.err
    header, *events = map(json.loads, path.read_text().splitlines())
    return header, events[:-1]


def test_cast_gives_last_frame_full_duration_then_shows_cursor(run, tmp_path):
    path = tmp_path / "a.cast"
    assert "6.0 s" in run("life", "glider", "--record", path, "--frames", 3, "--fps", 0.5).err
    events = list(map(json.loads, path.read_text().splitlines()[1:]))
    assert [time for time, _, _ in events] == [0, 2, 4, 6] and events[-1][2].endswith("\x1b[?25h")


def test_size_option_sets_cast_dimensions(run, tmp_path):
    header, _ = cast(run, tmp_path, "life", "glider", "--frames", 1, "--size", "120x7")
    assert (header["width"], header["height"]) == (120, 7)


def test_gif_renders_rgb_colours_and_wide_characters(plugin, spawn, tmp_path):
    plugin("paint", PAINTER)
    assert (
        spawn("paint", "--frames", 2, "--size", "40x12", "--record", tmp_path / "a.gif").code == 0
    )
    with Image.open(tmp_path / "a.gif") as gif:
        pixels = np.array(gif.convert("RGB")).astype(int)
    wanted = [[(6 * x, 25 * y, 99) for x in range(40)] for y in range(10)]
    assert np.abs(pixels[8:160:16, 4::8] - wanted).max() <= 25
    assert all(pixels[160:176, left : left + 8].max() > 100 for left in (0, 8))


@pytest.mark.parametrize(
    "command", [("life", "guns"), ("frogger", "corners"), ("sled", "mountain")]
)
def test_cast_reproduces_scene_frames(run, tmp_path, command):
    header, events = cast(run, tmp_path, *command, "--at", 30, "--frames", 8, "--fps", 4)
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert [event[:2] for event in events] == [[n / 4, "o"] for n in range(8)]
    scene, screen = open_scene(*command), Emulator((80, 24))
    for frame, (_, _, output) in enumerate(events, start=30):
        screen.write(output)
        scene.seek(frame)
        assert lines_of(screen)[:-1] == drawn(scene)[0]
        assert f" {frame} | 4 fps" in lines_of(screen)[-1]


def test_recording_length_defaults_to_200_frames_or_scene_end(run, tmp_path):
    assert len(cast(run, tmp_path, "life", "glider")[1]) == 200
    assert len(cast(run, tmp_path, "sled", "example", "--at", 10)[1]) == 40
    assert len(cast(run, tmp_path, "sled", "example", "--frames", 999)[1]) == 50


def test_high_fps_recording_skips_frames_but_keeps_timing_and_last_frame(run, tmp_path):
    _, events = cast(run, tmp_path, "sled", "example", "--fps", 1200)
    assert [round(event[0] * 1200) for event in events] == [0, 20, 40, 49]
    assert "336" in events[-1][2]


@pytest.mark.parametrize("glyphs", ["ascii", "blocks", "braille"])
def test_gif_delta_frames_compose_to_full_frame(run, tmp_path, glyphs):
    def frames(*arguments):
        path = tmp_path / "out.gif"
        assert (
            run("life", "guns", "--glyphs", glyphs, "--fps", 30, *arguments, "--record", path).code
            == 0
        )
        with Image.open(path) as gif:
            return [
                (np.array(f.convert("RGB")), f.info["duration"])
                for f in ImageSequence.Iterator(gif)
            ]

    film, [(still, _)] = frames("--frames", 6), frames("--at", 5, "--frames", 1)
    assert sum(duration for _, duration in film) == 200 and still.shape == (384, 640, 3)
    assert np.array_equal(film[-1][0], still) and not np.array_equal(film[0][0], still)
    newborn = (195, 255, 175) if glyphs == "braille" else (135, 255, 95)
    assert (still == newborn).all(axis=2).any()


def test_missing_pillow_error_gives_install_command(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "termgrid.recording.gif", raising=False)
    assert "pip install pillow" in run("life", "glider", "--record", tmp_path / "a.gif").refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--record a.mp4", ".cast or .gif"),
        ("--record absent/a.cast", "cannot be written"),
        ("--record a.cast --frames 0", "--frames"),
        ("--record a.cast --frames 1e9", "200,000 pictures"),
        ("--record a.cast --identify", "no animation"),
        ("--record a.cast --save a.rle", "leave out"),
        ("--frames 5 --json", "--record"),
        ("--record a.cast --size 80", "COLUMNSxROWS"),
        ("--record a.cast --size 0x5", "from 1 to 1,000"),
    ],
)
def test_invalid_record_options_write_no_file(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in run("life", "glider", *arguments.split()).refusal
    assert not list(tmp_path.iterdir())


def test_failed_write_keeps_existing_file(spawn, file):
    old = file("precious", "old.cast")
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))}
    assert "too large" in spawn("life", "guns", "--record", old, **limit).refusal
    assert (old.read_text(), list(old.parent.iterdir())) == ("precious", [old])


def test_recording_shows_progress_and_ctrl_c_leaves_no_partial_file(terminal, tmp_path):
    app = terminal("life", "guns", "--frames", 200_000, "--record", tmp_path / "long.gif")
    app.see(r"recording long.gif: \d+%").send("\x03")
    assert app.exit_code() == 130 and not list(tmp_path.iterdir())


def test_glide_option_adds_interpolated_frames_to_recording(run, tmp_path):
    _, events = cast(run, tmp_path, "sled", "example", "--at", 9, "--frames", 3, "--glide")
    fifteenths = [0, 1, 2, 3, 22, 23, 24, 25, 26]
    assert [round(event[0] * 15) for event in events] == fifteenths


def test_missing_glyph_is_reported_and_drawn_as_question_mark(run, file, tmp_path):
    recording, cuneiform = ("--record", tmp_path / "a.gif"), "\U00012000"
    told = run("play", file(f"#{cuneiform}\n"), *recording).err
    assert f"no font that termgrid knows has '{cuneiform}'" in told
    assert "no font" not in run("play", file("#?▀⣿\n"), *recording).err
    assert (coverage(cuneiform, flags=0) == coverage("?", flags=0)).all()
