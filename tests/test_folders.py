import gzip
import os

import pytest

from termgrid.cli.menu.folder import MAX_PREVIEW_BYTES, folder_menu
from tests.support import launch_of, player_of, press, screen, shown

GLIDER = "#N Flyer\nx = 3, y = 3\nbo$2bo$3o!\n"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mine"
    (folder / "ships").mkdir(parents=True)
    (folder / "ships" / "glider.rle").write_text(GLIDER)
    (folder / "blinker.cells").write_text("!Name: Winker\nOOO\n")
    return folder


def listed(folder):
    scene_class, launch = launch_of("life")
    return player_of(folder_menu(scene_class, folder, launch.options), (80, 24))


def rested(player):
    player.go_to(5)
    return shown(press(player))


def test_folder_menu_lists_only_pattern_files_grouped_by_subfolder(folder):
    for name in ("notes.pdf", ".hidden.rle", "a\x1b[2J.rle"):
        (folder / name).touch()
    os.mkfifo(folder / "pipe.rle")
    (folder / "round").symlink_to(folder)
    assert [line[:20] for line in screen(listed(folder))[:6]] == [
        "+- mine -----------+",
        "| > a\\x1b[2J.rle   |",
        "|   blinker.cells  |",
        "| ships/           |",
        "|   glider.rle     |",
        "|                  |",
    ]


def test_preview_loads_only_after_selection_delay(folder):
    player = press(listed(folder), "ships/")
    assert "1 of 1" in shown(player) and "Flyer" not in shown(player)
    assert "Flyer" in rested(player)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (gzip.compress(GLIDER.encode())[:-9], "gzip"),
        (b"o" * (MAX_PREVIEW_BYTES + 1), "too large to preview"),
        (gzip.compress(b"o" * (MAX_PREVIEW_BYTES + 1)), "too large to preview"),
    ],
    ids=["empty", "cut short", "large", "large unpacked"],
)
def test_failed_preview_shows_reason(folder, content, cause):
    (folder / "a.rle").write_bytes(content)
    player = listed(folder)
    assert cause in rested(player)
    assert "Winker" in rested(press(player, "down"))


def test_folder_is_rejected_without_terminal(run, folder):
    assert "is a folder" in run("life", folder).refusal


def test_save_option_with_folder_fails_and_writes_nothing(terminal, folder, tmp_path):
    app = terminal("life", folder, "--save", tmp_path / "out.rle")
    assert app.exit_code() == 2 and not (tmp_path / "out.rle").exists()


def test_enter_plays_with_given_options_and_quit_returns_to_menu(terminal, folder):
    app = terminal("life", folder, "--at", 7, "--paused")
    for keys, text in [("", "1 of 2"), ("\r", "gen 7 .*Winker"), ("q", "1 of 2")]:
        app.send(keys)
        app.see(text)
    app.send("q")
    assert app.exit_code() == 0 and app.is_restored()


def test_cancelling_open_file_menu_keeps_unsaved_edits(terminal, folder):
    app = terminal("life", folder / "ships" / "glider.rle", "--at", 7, "--paused")
    steps = [("", "pop 5"), ("c", "pop 0"), ("O", "unsaved"), ("y", "1 of 1")]
    steps += [("q", "gen 7 .*paused.*pop 0"), ("O", "unsaved"), ("y", "1 of 1")]
    for keys, text in [*steps, ("\r", "pop 5"), ("q", "1 of 1")]:
        app.send(keys)
        app.see(text)


@pytest.mark.parametrize(
    "text",
    [
        "x=1,y=1\n40000000o!",
        "x=1,y=1\n" + "o99999999999b" * 5000 + "!",
        "x=1,y=1,rule=B3/S23:T8192,8192\no!",
        "x=1,y=1,rule=B3/S23:T0,8000\no8000bo!",
        "Step 1\n" + "\x1b[3990C#.\n" * 3990 + "Step 2\n#\n",
    ],
    ids=["a long run", "scattered", "a vast field", "a long tube", "cursor moves"],
)
def test_small_but_expensive_file_is_not_previewed(folder, text):
    (folder / "a.rle").write_text(text)
    assert "too large to preview; Enter plays it" in rested(listed(folder))
