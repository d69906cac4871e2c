import pytest

from termgrid.files.source import complete_path
from termgrid.graphics.style import REVERSE_BIT
from termgrid.player.events import Key, Paste
from termgrid.player.player import Player
from termgrid.player.settings import Display, Settings
from tests.support import Clock, Counter, press, screen


@pytest.fixture
def answers():
    return []


@pytest.fixture
def asked(answers):
    player = Player(Counter(), Settings(paused=True), Display(30, 5), Clock(), complete_path)
    player.ask("name:", answers.append, "old/name.txt")
    return player


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ([], "old/name.txt"),
        (["new"], "new"),
        (["backspace", "y"], "old/name.txy"),
        (["left", "left", "-", "delete", "right", "!"], "old/name.t-t!"),
        (["home", "a/", "end", "2"], "a/old/name.txt2"),
        (["ctrl-w", "b"], "old/b"),
        (["ctrl-a", "right", "ctrl-k"], "o"),
        (["left", "ctrl-u"], "t"),
        ([Paste("\n my \x1bfile\nsecond\n")], "my file"),
    ],
)
def test_prompt_supports_line_editing_keys(asked, answers, keys, answer):
    press(asked, *keys, "enter")
    assert answers == [answer]


def test_prompt_cursor_is_drawn_and_stays_visible(asked):
    def cursor():
        canvas = asked.draw()
        return "".join(map(chr, canvas.chars[-2][(canvas.styles[-2] & REVERSE_BIT) > 0]))

    assert screen(press(asked, "left", "left"))[-2] == "name: old/name.txt" and cursor() == "x"
    assert screen(press(asked, "long" * 20))[-2].endswith("longx" + "t") and cursor() == "x"


def test_tab_completes_common_prefix_and_lists_candidates(asked, answers, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ships").mkdir()
    for name in ("glider.rle", "glass.rle", ".hidden", "bad\x1b"):
        (tmp_path / "ships" / name).touch()
    lines = screen(press(asked, "~/s", "tab", "tab"))
    assert lines[-3:-1] == ["glass.rle  glider.rle", "name: ~/ships/gl"]
    press(asked, "i", "tab", "/x", "tab", "enter")
    assert answers == ["~/ships/glider.rle/x"]


def test_paste_like_burst_of_keys_submits_only_go_to_frame_prompt(asked, answers):
    press(asked, Key("enter", in_burst=True))
    asked.confirm("sure?", lambda: answers.append("yes"))
    press(asked, Key("y", in_burst=True), Paste("y"), "alt-y")
    assert answers == [] and screen(asked)[-2] == "sure? (y/n)"
    burst = [Key(name, in_burst=True) for name in ("g", "7", "enter")]
    assert press(asked, "y", *burst).frame == 7 and answers == ["yes"]
