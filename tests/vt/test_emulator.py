"""What the emulator shows and answers."""

import json
import random
import shutil
import subprocess
import sys

import pytest
from pyghostty import ffi, lib

from termgrid import Style
from termgrid.graphics.color import INDEXED, TRUE
from termgrid.graphics.style import BACKGROUND_SHIFT, FLAG_CODES
from termgrid.vt import ghostty as ours
from termgrid.vt.emulator import Colors, Emulator
from termgrid.vt.host import as_typed


def after(text, size=(10, 4)):
    emulator = Emulator(size)
    emulator.write(text)
    return emulator


def shown(text, size=(10, 4)):
    return "\n".join(after(text, size).screen().lines())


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
        ("a\x7fb\u202ec", "abc"),
        ("e\u0301\ue0b0 \u05d0", "e\u0301\ue0b0 \u05d0"),
        ("123456789漢", "123456789\n漢"),
    ],
)
def test_escape_sequences_produce_expected_screen(text, screen):
    assert shown(text) == screen


def test_cell_bit_layout_matches_ghostty():
    bits = json.loads(ffi.string(lib.ghostty_type_json()))["types"]["GhosttyCell"]["bits"]
    places = [bits[name]["lsb"] for name in ("content_tag", "content", "style_id", "wide")]
    assert places == [0, ours.CONTENT_SHIFT, ours.STYLE_SHIFT, ours.WIDTH_SHIFT]


def test_styles_stay_with_cells_when_multi_page_screen_scrolls():
    emulator = Emulator((300, 400))
    for start in range(0, 1200, 100):
        emulator.write("".join(f"\r\n\x1b[38;5;{n % 251}m{n}" for n in range(start, start + 100)))
        screen = emulator.screen()
        pairs = zip(screen.lines(), screen.styles[:, 0].tolist(), strict=True)
        assert all(style == INDEXED | int(line) % 251 for line, style in pairs if line)


def test_emulator_keeps_text_attributes_and_colours_of_cells():
    text = "".join(f"\x1b[{code}mx\x1b[m" for code in FLAG_CODES.values())
    assert after(text).screen().styles[0].tolist() == list(FLAG_CODES)
    colors = "\x1b[31;48;2;1;2;3ma\x1b[K\r\n\x1b[0;44m\x1b[K"
    styles = after(colors, (2, 2)).screen().styles.tolist()
    rgb = Style(background=(1, 2, 3)).code
    assert styles == [[rgb | INDEXED | 1, rgb], [(INDEXED | 4) << BACKGROUND_SHIFT] * 2]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("\x1b[2;3H\x1b[6n", b"\x1b[2;3R"),
        ("\x1b[>c", b"\x1b[>1;0;0c"),
        ("\x1b[>q", b"\x1bP>|libghostty\x1b\\"),
        ("\x1b]10;?\a", b"\x1b]10;rgb:0101/0202/0303\a"),
        ("\x1b]11;?\a", b"\x1b]11;rgb:ffff/ffff/ffff\a"),
        ("\x1b]4;1;?\a", b"\x1b]4;1;rgb:cdcd/0000/0000\a"),
        ("\x1b[?2026$p", b"\x1b[?2026;2$y"),
        ("\x1b[18t", b"\x1b[8;4;10t"),
        ("\x1b[?u", b""),
        ("\x1b_Gi=1,a=q,t=d,f=24,s=1,v=1;AAAA\x1b\\", b""),
    ],
)
def test_emulator_answers_queries_except_for_unsupported_features(question, answer):
    emulator, replies = Emulator((10, 4), Colors((1, 2, 3), (255, 255, 255))), []
    emulator.on_reply(replies.append)
    emulator.write(question)
    assert b"".join(replies) == answer


@pytest.mark.parametrize(
    ("modes", "sent", "received"),
    [
        ("", b"\x1bOA\x1b[200~a\x1b[201~", b"\x1b[Aa"),
        ("1;2004", b"\x1b[A\x1b[200~a\x1b[201~", b"\x1bOA\x1b[200~a\x1b[201~"),
        ("", b"a\x1b]11;rgb:00/00/00\a\x1b[?62;4cb", b"ab"),
        ("", b"\x1b[1~\x1b[4~", b"\x1b[H\x1b[F"),
        ("1", b"\x1b[1~\x1b[F", b"\x1bOH\x1bOF"),
        ("1000;1006", b"\x1b[<128;1;1M\x1b[<129;1;1m", b"\x1b[<128;2;2M\x1b[<129;2;2m"),
        ("1000;1006", b"\x1b[<130;1;1M\x1b[<147;1;1M", b"\x1b[<130;2;2M\x1b[<147;2;2M"),
        ("", b"\x1b[<0;3;2M", b""),
        ("1000", b"\x1b[<0;3;2M\x1b[<32;4;2M\x1b[<0;4;2m", b"\x1b[M $#\x1b[M#%#"),
        ("1002;1006", b"\x1b[<18;3;2M\x1b[<34;4;2M\x1b[<35;4;2M", b"\x1b[<18;4;3M\x1b[<34;5;3M"),
        ("1003;1006", b"\x1b[<35;4;2M\x1b[<65;1;1M", b"\x1b[<35;5;3M\x1b[<65;2;2M"),
    ],
)
def test_keys_and_mouse_are_encoded_for_enabled_modes(modes, sent, received):
    assert as_typed(sent, after(f"\x1b[?{modes}h"), corner=lambda: (1, 1)) == received


@pytest.mark.parametrize(
    ("command", "code"), [("run true", 2), ("play a.cast", 2), ("play up", 2), ("play clear", 0)]
)
def test_missing_pyghostty_fails_only_commands_that_need_emulator(file, tmp_path, command, code):
    file('{"version": 2, "width": 9, "height": 3}\n[0, "o", "a"]\n', "a.cast")
    file("#.\n.#\n\x1b[2A.#\n#.\n", "up")
    file("\x1b[2J\x1b[H\x1b[31m#\t.\n" * 3, "clear")
    script = "import sys, termgrid.cli as c; sys.modules['pyghostty'] = None; sys.exit(c.main())"
    words = [sys.executable, "-c", script, *command.split()]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == code
    assert done.stderr.count("\n") == done.stderr.count("needs a terminal emulator") == bool(code)


@pytest.mark.parametrize("cluster", ["🇫🇷", "👍🏽", "👩\u200d👩\u200d👧"])
def test_emoji_cluster_is_two_columns_wide_after_reset(cluster):
    assert after(f"\x1bc{cluster}").cursor()[0] == 2


def test_redefined_palette_color_applies_until_reset():
    emulator = after("\x1b]4;1;rgb:01/02/03\a\x1b[31;42ma")
    green_paper = (INDEXED | 2) << BACKGROUND_SHIFT
    assert emulator.screen().styles[0, 0] == TRUE | 0x010203 | green_paper
    emulator.write("\x1b]104\a")
    assert emulator.screen().styles[0, 0] == INDEXED | 1 | green_paper


def random_output(rng):
    def code():
        n, m = rng.randint(1, 6), rng.randint(1, 11)
        moves = [f"\x1b[{n};{m}H", f"\x1b[{m}G", "\r\n", "\r\x1bM", f"\x1b[{n}d\r"]
        edits = [f"\x1b[{n}{letter}" for letter in "ABCDXPST"] + ["\x1b[K", "\x1b[1K", "\x1b[J"]
        return rng.choice(moves) + rng.choice([*edits, f"\r\x1b[{n}L", f"\r\x1b[{n}M", "", ""])

    return "".join(code() + "abcdefghijklmnop"[: rng.randint(0, 16)] for _ in range(25))


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is the reference")
@pytest.mark.parametrize("seed", range(8))
def test_screen_matches_tmux(seed, tmp_path):
    text = random_output(random.Random(seed))
    # tmux answers the last code only when it has taken in all that came before.
    (tmp_path / "output").write_text(text + "\x1b[5n", newline="")
    tmux = ["tmux", "-S", "socket", "-f", "/dev/null"]
    script = "stty raw -echo; cat output; head -c 1 >/dev/null; tmux wait -S done; sleep 60"
    opening = ["new", "-d", "-x", "12", "-y", "6", script]
    command = [*tmux, *opening, ";", "wait", "done", ";", "capture-pane", "-p", ";", "kill-server"]
    theirs = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert shown(text, (12, 6)) == theirs.stdout.rstrip()
