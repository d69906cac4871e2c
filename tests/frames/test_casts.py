"""Playing asciicasts."""

import gzip
import json

import pytest

from termgrid.base import finish
from termgrid.frames.feed import Feed
from termgrid.frames.printed.asciicast import cast_pieces
from termgrid.frames.printed.bursts import joined
from termgrid.frames.printed.pace import paced_frames
from termgrid.frames.printed.splitter import Splitter
from termgrid.frames.scene import FramesScene
from termgrid.player.player import Player
from termgrid.player.settings import Display, Settings
from tests.support import press, screen

V2 = {"version": 2, "width": 8, "height": 3}
V3 = {"version": 3, "term": {"cols": 8, "rows": 3}}
TIMES = [0.5, 0.6, 1.6, 60, 60.25]


def cast(header, *events):
    return "".join(json.dumps(line) + "\n" for line in (header, *events))


def counting(header, times):
    return cast(header, *([time, "o", f"\x1b[2;{n + 1}H{n}"] for n, time in enumerate(times)))


def scene_of(text):
    feed = Feed(paced_frames(Splitter(), joined(cast_pieces([text], []))))
    finish(feed.fetch(10**6))
    return FramesScene(feed, "demo.cast")


def test_both_versions_give_the_same_frames_and_times_with_long_pauses_shortened():
    second = scene_of(counting(V2, TIMES))
    third = scene_of(counting(V3, [0.5, 0.1, 1, 58.4, 0.25]) + '# a comment\n[0, "x", "0"]\n')
    for scene in second, third:
        scene.seek(4)
        assert scene.report().data["rows"] == ["", "01234"]
        assert list(map(scene.seconds_at, range(5))) == pytest.approx([0.5, 0.6, 1.6, 3.6, 3.85])


def test_the_casts_own_limit_on_pauses_holds():
    scene = scene_of(counting(V2 | {"idle_time_limit": 0.5}, TIMES))
    assert scene.seconds_at(4) == pytest.approx(1.85)


@pytest.mark.parametrize(("keys", "speed"), [("", 1), ("++", 2), ("-", 0.5)])
def test_it_plays_at_its_own_pace_times_the_speed(keys, speed):
    now, arrivals = [0.0], {}
    player = Player(scene_of(counting(V2, TIMES)), Settings(), Display(), lambda: now[0])
    press(player, *keys)
    while (seconds := player.wait_time()) is not None:
        now[0] += seconds
        player.update()
        arrivals.setdefault(player.frame, now[0] * speed)
    assert arrivals == pytest.approx({1: 0.1, 2: 1.1, 3: 3.1, 4: 3.35})
    assert screen(player)[:2] == ["", "01234"] and f"| {speed}x |" in screen(player)[-1]


def test_a_recording_of_it_keeps_the_pace_unless_fps_is_given(run, file, tmp_path):
    path, copy = file(counting(V2, TIMES), "in.cast"), tmp_path / "out.cast"
    for options, times in ((), [0, 0.1, 1.1, 3.1, 3.35]), (("--fps", 2), [0, 0.5, 1, 1.5, 2]):
        run("play", path, "--record", copy, *options)
        events = map(json.loads, copy.read_text().splitlines()[1:-1])
        assert [event[0] for event in events] == pytest.approx(times)


def test_a_frame_written_in_pieces_is_one_and_a_resize_is_obeyed():
    events = [0, "o", "\x1b[2;1Ha"], [0.001, "o", "b"], [1, "r", "3x3"], [1, "o", "\x1b[Hwxyz"]
    scene = scene_of(cast(V2, *events))
    assert scene.length == 1 and scene.report().data["rows"] == ["", "ab"]
    scene.seek(1)
    assert scene.report().data["rows"] == ["wxy", "zb"]


def test_our_own_recording_plays(run, tmp_path):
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
def test_however_it_was_saved_and_whatever_its_name(run, file, save):
    assert run("play", file(save(counting(V2, TIMES))), "--json").json["frames"] == 5


def test_a_cast_that_was_cut_short_plays_with_a_note(run, file):
    result = run("play", file(counting(V2, TIMES)[:-6]), "--json")
    assert result.json["frames"] == 4 and "left out line 6" in result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"version": 1, "stdout": []}, indent=2), "version 2 or 3"),
        (cast({"version": 2}), "terminal's size"),
        (cast(V2 | {"width": 10**9}), "at most 1,000"),
        (cast(V2, [0, "r", "wide"]), "terminal's size"),
        (cast(V2, [float("nan"), "o", "a"]), "line 2 is not"),
        (cast(V2, [0, "o", 5]), "line 2 is not"),
        (cast(V2), "has no frames"),
    ],
)
def test_refusals(run, file, text, cause):
    assert cause in run("play", file(text), "--json").refusal


def test_half_a_surrogate_pair_is_no_crash(run, file):
    for text in "a\ud83db\r\n", "\x1b[2;1Ha\ud83db":
        assert run("play", file(cast(V2, [0, "o", text])), "--json").json["rows"][-1][::2] == "ab"


def test_a_larger_terminal_is_shrunk_only_if_its_text_would_not_fit():
    for place, is_shrunk in ("40;120H ", False), ("40;120H#", True):
        scene = scene_of(cast(V2 | {"width": 120, "height": 40}, [0, "o", f"Title\x1b[{place}"]))
        lines = screen(Player(scene, Settings(), Display(), lambda: 0))
        assert (lines[0] != "Title") == is_shrunk


def test_what_is_typed_well_after_a_clear_makes_frames_of_its_own():
    texts = ["\x1b[?2004h\x1b[H\x1b[2J$ ", "l", "s", "\r\nfile"]
    scene = scene_of(cast(V2, *([n / 2, "o", text] for n, text in enumerate(texts))))
    assert scene.length == 3
