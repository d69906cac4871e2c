"""Programs that move the cursor: what the emulator shows, and where their frames end."""

import random
import shutil
import subprocess

import pytest

from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.emulator import Emulator
from termgrid.frames.printed.splitter import Drafts, Splitter


def shown(text, size=(10, 4)):
    emulator = Emulator(size)
    emulator.feed(text)
    return "\n".join(row.rstrip() for row in emulator.snapshot().rows()).rstrip()


def frames(*texts, pauses=True):
    events = Splitter().frames(Burst(text, pauses, size=(10, 4)) for text in texts)
    screens = [each.frame for each in events if not isinstance(each, Drafts)]
    return ["/".join(row.rstrip() for row in screen.rows()) for screen in screens]


@pytest.mark.parametrize(
    ("text", "screen"),
    [
        ("#\x1b[4b", "#####"),
        ("a\r\nb\r\nc\x1b[S", "b\nc"),
        ("a\x1b[2T", "\n\na"),
        ("a\x1b[sbc\x1b[uX\x1b[uY", "aYc"),
        ("a\x1b[Eb\x1bEc", "a\nb\nc"),
        ("\x1b(0lqk\x1b(Blqk", "┌─┐lqk"),
        ("shell\x1b[?1049hgame\x1b[?1049l!", "shell!"),
        ("a\x1b[>4;2m\x1b[2 q\x1bP+q544e\x1b\\\x1b]8;;link\x1b\\\x1b[22;0;0tb", "ab"),
        ("123456789漢", "123456789\n漢"),
    ],
)
def test_codes_that_pyte_lacks(text, screen):
    assert shown(text) == screen


@pytest.mark.parametrize("cluster", ["☀️", "👍🏽", "🇸🇪", "👩‍🚀"])
def test_an_emoji_sequence_is_one_wide_character(cluster):
    assert shown(f"{cluster}ab\x1b[4GX") == f"{cluster}aX"


def random_output(rng):
    def code():
        n, m = rng.randint(1, 6), rng.randint(1, 11)
        moves = [f"\x1b[{n};{m}H", f"\x1b[{m}G", "\r\n", "\r\x1bM", f"\x1b[{n}d\r"]
        edits = [f"\x1b[{n}{letter}" for letter in "ABCDXPST"] + ["\x1b[K", "\x1b[1K", "\x1b[J"]
        return rng.choice(moves) + rng.choice([*edits, f"\r\x1b[{n}L", f"\r\x1b[{n}M", "", ""])

    return "".join(code() + "abcdefghijklmnop"[: rng.randint(0, 16)] for _ in range(25))


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is the reference")
@pytest.mark.parametrize("seed", range(8))
def test_the_screen_is_what_tmux_shows(seed, tmp_path):
    text = random_output(random.Random(seed))
    # tmux answers the last code only when it has taken in all that came before.
    (tmp_path / "output").write_text(text + "\x1b[5n", newline="")
    tmux = ["tmux", "-S", "socket", "-f", "/dev/null"]
    script = "stty raw -echo; cat output; head -c 1 >/dev/null; tmux wait -S done; sleep 60"
    opening = ["new", "-d", "-x", "12", "-y", "6", script]
    command = [*tmux, *opening, ";", "wait", "done", ";", "capture-pane", "-p", ";", "kill-server"]
    theirs = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert shown(text, (12, 6)) == theirs.stdout.rstrip()


def test_any_codes_at_all_give_frames_and_no_control_characters():
    rng = random.Random(1)
    parts = [*"\x1b\x1b\x1b[[[?;;0129 \n\r\t\b\x0e\x9b漢#()]", *"@ABGHJKLMPSTXZbcdghlmnrsu78"]
    for _ in range(400):
        texts = ["\x1b[?1049h", *("".join(rng.choices(parts, k=60)) for _ in range(3))]
        assert all(frame.isprintable() for frame in frames(*texts))


def test_patches_add_up_and_a_pause_ends_each():
    patches = ["\x1b[?1049h\x1b[H\x1b[2J#..\x1b[2;1H...", "\x1b[1;1H.#", "\x1b[2;2H#\x1b[1;2H."]
    assert frames(*patches) == ["#../...", ".#./...", ".../.#."]


def test_with_no_pause_painting_over_fresh_text_ends_a_frame():
    text = "\x1b[2;2Ha\x1b[3;2Hb\x1b[2;2Hc\x1b[3;3Hd"
    assert frames(text, pauses=False) == ["/ a/ b", "/ c/ bd"]


def test_a_missed_pause_loses_no_frame_of_a_curses_program():
    down = [f"\x1b[2;1H{n}\x1b[3;1H{n}" for n in range(10)]
    up = [f"\x1b[3;1H{n}\x1b[2;1H{n}" for n in range(10)]
    expected = [f"/{n}/{n}" for n in range(10)]
    assert frames("\x1b[?1049h\x1b[4l\x1b[?7h", *down[:7], down[7] + down[8], down[9]) == expected
    assert frames(*up) == expected


def test_a_redraw_that_is_slow_is_still_one_frame():
    texts = ["\x1b[?1049h\x1b[Haa\r\n", "aa", "\x1b[Hbb\r\n", "bb"]
    assert frames(*texts) == ["aa/aa", "bb/bb"]


def test_nothing_within_synchronized_output_is_a_frame():
    begin, end = "\x1b[?2026h", "\x1b[?2026l"
    texts = [f"{begin}\x1b[2;1Ha", f"\x1b[Hb{end}{begin}\x1b[2J", f"\x1b[Hc{end}"]
    assert frames(*texts) == ["b/a", "c"]


def test_leaving_the_screen_blank_is_no_frame():
    assert frames("\x1b[?1049h", "\x1b[2;1Ha", "\x1b[?1049l") == ["/a"]


def test_patches_add_up_on_a_pipe_too(run, file):
    path = file("\x1b[2J\x1b[H#..\n...\n\x1b[H.#\x1b[H..#")
    assert run("play", path, "--at", "end", "--print").out == "..#\n...\n"


def test_a_vast_frame_of_cursor_moves_is_refused(run, file):
    assert "over the limit" in run("play", file("\x1b[4000C#.\n" * 80_000)).refusal


def test_a_first_frame_of_colour_alone_is_kept(run, file):
    pages = (f"\x1b[H{' ' * n}\x1b[7m \x1b[m  \n   \n" for n in range(3))
    assert run("play", file("".join(pages)), "--json").json["frames"] == 3
