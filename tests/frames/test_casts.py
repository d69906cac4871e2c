"""Playing recordings of a terminal, and how a screen is drawn."""

import gzip
import json
import os
import struct
import threading

import numpy as np
import pytest
from PIL import Image

from termgrid.base import finish
from termgrid.frames.feed import Feed
from termgrid.frames.output import Output
from termgrid.frames.scene import FramesScene
from termgrid.frames.sources import file_bursts
from termgrid.graphics import style
from termgrid.graphics.color import INDEXED
from termgrid.player.player import Player
from termgrid.player.settings import Display, Settings
from termgrid.vt.bursts import joined
from termgrid.vt.recordings import cast_pieces, is_ttyrec
from tests import support
from tests.support import press, screen

V2 = {"version": 2, "width": 8, "height": 3}
V3 = {"version": 3, "term": {"cols": 8, "rows": 3}}
TIMES = [0.5, 0.6, 1.6, 60, 60.25]


def cast(header, *events):
    return "".join(json.dumps(line) + "\n" for line in (header, *events))


def counting(header, times):
    return cast(header, *([time, "o", f"\x1b[2;{n + 1}H{n}"] for n, time in enumerate(times)))


def scene_of(text):
    feed = Feed(Output().frames(joined(cast_pieces([text], []))))
    finish(feed.fetch(10**6))
    return FramesScene(feed, "demo.cast")


def test_cast_v2_and_v3_give_same_frames_and_shortened_pauses():
    second = scene_of(counting(V2, TIMES))
    third = scene_of(counting(V3, [0.5, 0.1, 1, 58.4, 0.25]) + '# a comment\n[0, "x", "0"]\n')
    for scene in second, third:
        scene.seek(4)
        assert scene.report().data["rows"] == ["", "01234"]
        assert list(map(scene.seconds_at, range(5))) == pytest.approx([0.5, 0.6, 1.6, 3.6, 3.85])


def test_cast_idle_time_limit_shortens_timestamps():
    scene = scene_of(counting(V2 | {"idle_time_limit": 0.5}, TIMES))
    assert scene.seconds_at(4) == pytest.approx(1.85)


@pytest.mark.parametrize(("keys", "speed"), [("", 1), ("++", 2), ("-", 0.5)])
def test_cast_plays_at_recorded_timing_scaled_by_speed(keys, speed):
    now, arrivals = [0.0], {}
    player = Player(scene_of(counting(V2, TIMES)), Settings(), Display(), lambda: now[0])
    press(player, *keys)
    while (seconds := player.wait_time()) is not None:
        now[0] += seconds
        player.update()
        arrivals.setdefault(player.frame, now[0] * speed)
    assert arrivals == pytest.approx({1: 0.1, 2: 1.1, 3: 3.1, 4: 3.35})
    assert screen(player)[:2] == ["", "01234"] and f"| {speed}x |" in screen(player)[-1]


def test_rerecorded_cast_keeps_timing_unless_fps_is_given(run, file, tmp_path):
    path, copy = file(counting(V2, TIMES), "in.cast"), tmp_path / "out.cast"
    for options, times in ((), [0, 0.1, 1.1, 3.1, 3.35]), (("--fps", 2), [0, 0.5, 1, 1.5, 2]):
        run("play", path, "--record", copy, *options)
        events = map(json.loads, copy.read_text().splitlines()[1:-1])
        assert [event[0] for event in events] == pytest.approx(times)


def test_cast_merges_rapid_writes_and_applies_resize_events():
    events = [0, "o", "\x1b[2;1Ha"], [0.001, "o", "b"], [1, "r", "3x3"], [1, "o", "\x1b[Hwxyz"]
    scene = scene_of(cast(V2, *events))
    assert scene.length == 1 and scene.report().data["rows"] == ["", "ab"]
    scene.seek(1)
    assert scene.report().data["rows"] == ["wxy", "zb"]


def test_cast_recorded_by_termgrid_plays_back(run, tmp_path):
    run("life", "glider", "--frames", 9, "--record", path := tmp_path / "glider.cast")
    data = run("play", path, "--at", "end", "--json").json
    assert data["frames"] == 9 and data["rows"][-1].startswith(" gen 8 |")


@pytest.mark.parametrize(
    "save",
    [
        lambda t: gzip.compress(t.encode()),
        lambda t: t.replace("\n", "\r\n").encode("utf-16"),
        lambda t: t.rstrip().encode("utf-8-sig"),
    ],
)
def test_cast_is_detected_regardless_of_encoding_or_filename(run, file, save):
    assert run("play", file(save(counting(V2, TIMES))), "--json").json["frames"] == 5


def test_truncated_cast_plays_with_warning(run, file):
    result = run("play", file(counting(V2, TIMES)[:-6]), "--json")
    assert result.json["frames"] == 4 and "left out line 6" in result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(V2 | {"version": 1, "stdout": [[1]]}, indent=2), "entry 1 of its stdout"),
        (json.dumps(V2 | {"version": 1, "stdout": [[1, "a"]]}, indent=2)[:-5], "is damaged"),
        (cast(V2 | {"version": 4}), "version 1, 2 or 3"),
        (cast([0.5, "o", "a"], [0.6, "o", "b"]), "no header"),
        (counting(V2, TIMES).replace("}", "", 1), "is damaged"),
        (cast({"version": 2}), "terminal's size"),
        (cast(V2 | {"width": 10**9}), "at most 1,000"),
        (cast(V2, [0, "r", "wide"]), "terminal's size"),
        (cast(V2, [float("nan"), "o", "a"]), "line 2 is not"),
        (cast(V2, [0, "o", 5]), "line 2 is not"),
        (cast(V2), "has no frames"),
    ],
)
def test_invalid_cast_is_rejected_with_reason(run, file, text, cause):
    assert cause in run("play", file(text), "--json").refusal


def test_lone_surrogate_in_cast_does_not_crash(run, file):
    for text in "a\ud83db\r\n", "\x1b[2;1Ha\ud83db":
        assert run("play", file(cast(V2, [0, "o", text])), "--json").json["rows"][-1][::2] == "ab"


def watch(*arguments, **settings):
    player = support.watch(*arguments, **settings)
    finish(player.scene.fetch_until(10**6))
    return player


def full(columns, rows, then=""):
    lines = [f"{y:02} ".ljust(columns - 1, "x") + "|" for y in range(rows)]
    header = V2 | {"width": columns, "height": rows}
    first = "\r\n".join(lines) + "\x1b[2;1H"
    return lines, cast(header, [0, "o", first], [1, "o", then])


def test_oversized_screen_is_cropped_around_cursor_and_pans(file):
    lines, text = full(80, 24, then="\x1b[24;5H")
    player = watch("play", file(text))
    assert screen(player)[:22] == lines[:22]
    assert "cropped from 80x24; hjkl pan" in screen(player)[-1]
    assert screen(press(player, "."))[:22] == lines[2:]
    assert screen(press(player, "k"))[:22] == lines[:22]
    assert screen(press(player, "0"))[:22] == lines[2:]
    for keys in "z", "x", "xx", "v":
        assert screen(press(player, keys, "escape"))[:22] == lines[2:]


def test_crop_follows_change_or_search_match_when_cursor_is_hidden(file):
    _, text = full(200, 60, then="\x1b[?25l\x1b[50;150Hnews")
    player = watch("play", file(text), "--at", 1)
    assert "news" in "".join(screen(player))
    assert "07 xx" in "".join(screen(press(player, "/07 x", "enter")))


def test_large_mostly_empty_screen_is_not_cropped():
    text = "Title\x1b[40;120H \x1b[2;1H"
    scene = scene_of(cast(V2 | {"width": 120, "height": 40}, [0, "o", text]))
    lines = screen(Player(scene, Settings(), Display(), lambda: 0))
    assert lines[0] == "Title" and "cropped" not in lines[-1]


@pytest.mark.parametrize("size", [(80, 22), (80, 24)])
@pytest.mark.parametrize("key", "/gi")
def test_prompt_overlays_screen_without_shifting_it(file, size, key):
    player = watch("play", file(full(*size, then="\x1b[99;1H")[1]), "--at", 1)
    before = screen(player)
    assert screen(press(player, key))[:21] == before[:21]
    assert screen(press(player, "escape"))[:22] == before[:22]


def test_cast_screen_is_drawn_with_only_its_original_styles(file):
    text = "\x1b[?25lStep 1\r\n#\x1b[2;3;4;8;9;31m@\x1b[m."
    player = watch("play", file(cast(V2, [0, "o", text])), size=(200, 55))
    flags = style.FAINT_BIT | style.ITALIC_BIT | style.UNDERLINE_BIT | style.CONCEAL_BIT
    styles = player.draw().styles[:-2]
    assert screen(player)[:3] == ["Step 1", "#@.", ""]
    assert styles[1, 1] == flags | style.STRIKE_BIT | INDEXED | 1 and np.count_nonzero(styles) == 1


def test_rerecorded_screen_keeps_size_and_omits_player_ui(run, file, tmp_path):
    lines, text = full(100, 30, then="\x1b[38;2;1;2;3m0")
    run("play", file(text), "--record", copy := tmp_path / "copy.cast")
    assert run("play", copy, "--at", 1, "--json").json["rows"] == lines
    assert '"width": 100, "height": 30' in copy.read_text() and "1;2;3m" in copy.read_text()
    run("play", file(text), "--record", tmp_path / "copy.gif")
    with Image.open(tmp_path / "copy.gif") as gif:
        assert gif.size == (800, 480)
    run("play", file(text), "--record", copy, "--size", "80x24")
    assert "cropped from 100x30" in run("play", copy, "--json").json["rows"][-1]


def test_gif_renders_each_text_attribute_distinctly(run, file, tmp_path):
    text = "\x1b[?25l" + "".join(f"\x1b[{code}mH\x1b[m" for code in (0, 2, 3, 4, 9, 8)) + " "
    run("play", file(cast(V2, [0, "o", text])), "--record", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        cells = [gif.convert("RGB").crop((8 * x, 0, 8 * x + 8, 16)).tobytes() for x in range(7)]
    assert len(set(cells[:6])) == 6 and cells[5] == cells[6]


def test_cast_markers_appear_on_timeline_and_are_searchable(run, file):
    events = [[n, "o", str(n)] for n in range(5)]
    events[2:2] = [[1.5, "m", "The harvest"], [1.6, "m", ""]]
    path = file(cast(V2, *events, [9, "m", "Last words"]))
    assert run("play", path, "--find", "HARVEST", "--json").json["frame"] == 1
    assert run("play", path, "--find", "last", "--json").json["frames"] == 5
    player = press(watch("play", path), "/harvest", "enter")
    assert player.frame == 1 and "marker The harvest" in screen(player)[-1]
    assert screen(press(player, "g2", "enter"))[-2].endswith("v")


def ttyrec(*records):
    heads = (struct.pack("<III", 10**9 + int(at), int(at % 1 * 1e6), len(d)) for at, d in records)
    return b"".join(head + data for head, (_, data) in zip(heads, records, strict=True))


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps({"stdout": [[1, "a"], [1, "é"]]} | V2 | {"version": 1}, indent=1),
        "Here it is:\n```json\n" + cast(V2, [1, "o", "a"], [2, "o", "é"]) + "```\nThanks\n",
        ttyrec((0, b"a\xc3"), (1.5, b"\xa9")),
        gzip.compress(ttyrec((0, b"a"), (1.5, "é".encode())), mtime=0),
    ],
    ids=["version 1", "in a post", "ttyrec", "gzipped ttyrec"],
)
def test_cast_v1_fenced_cast_and_ttyrec_are_played(run, file, saved):
    data = run("play", file(saved), "--at", "end", "--json").json
    assert (data["frames"], data["rows"]) == (2, ["aé"])


def test_ttyrec_terminal_size_is_inferred_and_reported(run, file):
    data = ttyrec((0, b"\x1b[999;999H\x1b[30;100H@"), (1, b"abc"))
    result = run("play", file(data[:-1]), "--json")
    assert result.json["rows"] == [""] * 29 + [" " * 99 + "@"]
    assert "this is 100x30" in result.err and "cut short" in result.err


def test_ttyrec_scroll_region_sets_height_but_not_width(run, file):
    assert "this is 80x90" in run("play", file(ttyrec((0, b"\x1b[2;90r@"))), "--json").err


@pytest.mark.parametrize("options", [[], ["--split"]])
def test_frames_before_corrupt_cast_line_are_kept(run, file, options):
    text = cast(V2, *([n, "o", f"Step {n}\r\n#.\r\n"] for n in range(4))) + "[5, 'o'\n[6]\n"
    result = run("play", file(text), "--json", *options)
    assert (result.code, result.json["frames"]) == (2, 4) and "line 6 is not" in result.err


def test_split_option_gives_one_frame_per_board_printed_without_pause(run, file):
    boards = "".join(f"Step {n}\r\n#..\r\n.#.\r\n\r\n" for n in range(5))
    path = file(cast(V2 | {"height": 40}, [0, "o", boards]))
    whole, split = run("play", path, "--json"), run("play", path, "--split", "--at", 3, "--json")
    assert whole.json["frames"] == 1 and "--split" in whole.err
    assert split.json == {"frame": 3, "frames": 5, "caption": "Step 3", "rows": ["#..", ".#."]}
    assert split.err == run("play", file(cast(V2, [0, "o", "log\r\n" * 50]))).err == ""


def test_slow_typing_after_clear_gives_separate_frames():
    texts = ["\x1b[?2004h\x1b[H\x1b[2J$ ", "l", "s", "\r\nfile"]
    scene = scene_of(cast(V2, *([n / 2, "o", text] for n, text in enumerate(texts))))
    assert scene.length == 3


def test_cast_is_detected_when_header_arrives_in_chunks():
    text = cast(V2, [0, "o", "a"]).encode()
    reader, writer = os.pipe()
    os.write(writer, text[:10])
    rest = threading.Timer(0.1, lambda: (os.write(writer, text[10:]), os.close(writer)))
    rest.start()
    assert "".join(burst.text for burst in file_bursts(reader, [])) == "a"


def test_utf_32_is_not_detected_as_ttyrec():
    assert not is_ttyrec(".#.\n..#\n###\n".encode("utf-32"))


@pytest.mark.parametrize("region", ["25;30", "24;30", "99;100"])
def test_scroll_region_below_screen_is_ignored(run, file, region):
    header = {"version": 2, "width": 80, "height": 24}
    lines = [header, [0.1, "o", f"\x1b[{region}rhello"]]
    cast = file("".join(json.dumps(line) + "\n" for line in lines), "a.cast")
    assert run("play", cast, "--json").json["rows"] == ["hello"]


@pytest.mark.parametrize(("limit", "pause"), [(None, 2), (5, 5), (0.5, 0.5)])
def test_cast_idle_time_limit_caps_pauses(limit, pause):
    scene = scene_of(counting(V2 | {"idle_time_limit": limit}, [0, 60]))
    assert scene.seconds_at(1) - scene.seconds_at(0) == pytest.approx(pause)


THEME = {"fg": "#102030", "bg": "#fffff0", "palette": ":".join(["#000000", *["#aa0000"] * 7])}


@pytest.mark.parametrize(
    "header", [V2 | {"theme": THEME}, V3 | {"term": V3["term"] | {"theme": THEME}}]
)
def test_gif_of_cast_uses_cast_theme(header, run, file, tmp_path):
    path = file(cast(header, [0, "o", "\x1b[?25l██\x1b[30m██\x1b[91m██"]), "a.cast")
    assert run("play", path, "--record", tmp_path / "a.gif").code == 0
    picture = np.asarray(Image.open(tmp_path / "a.gif").convert("RGB")).astype(int)
    height, width, _ = picture.shape
    found = picture[height // 6, width // 8 :: width // 4]
    wanted = [[16, 32, 48], [0, 0, 0], [170, 0, 0], [255, 255, 240]]
    assert np.abs(found - wanted).max() < 32  # a GIF has 256 colours


@pytest.mark.parametrize("count", [1, 2])
def test_at_end_selects_last_frame_regardless_of_frames_option(run, file, count):
    path = file(counting(V2, TIMES), "a.cast")
    assert run("play", path, "--at", "end", "--frames", count, "--json").json["frame"] == 4


def test_size_option_sets_ttyrec_terminal_size(run, file, terminal):
    path = file(struct.pack("<III", 1, 0, 100) + b"x" * 100, "a.ttyrec")
    result = run("play", path, "--size", "120x5", "--print")
    assert (result.out, result.err) == ("x" * 100 + "\n", "")
    terminal("play", path, "--size", "60x5").see("(?m)^x{60} *\nx{40} *$")
    assert terminal("play", "maze", "--size", "60x5").exit_code() == 2
