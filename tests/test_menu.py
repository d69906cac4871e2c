import pytest

from termgrid.cli.menu.scene import Menu, scene_items
from tests.support import player_of, press, screen, shown

BROKEN = {
    "raises": "raise RuntimeError('two\\nlines')",
    "exits": "raise SystemExit(3)",
    "is no scene": "class Plugin: pass",
    "cannot list": "from tests.support import Counter\nclass Plugin(Counter): samples = None",
}


def menu(size=(80, 24)):
    return player_of(Menu(scene_items()), size)


def test_list_command_prints_scenes_with_their_samples(run):
    listed = run("list").out
    assert "\nsled: A toboggan" in listed and "\n  mountain  A full-size map, 31x323.\n" in listed
    assert run().out == listed
    assert "comes first" in run("--fps", 3, "life").refusal


def test_menu_lists_life_first_with_working_key_hints():
    lines = screen(menu())
    assert [line[:20] for line in [*lines[:4], lines[22]]] == [
        "+- termgrid -------+",
        "| Life             |",
        "| > guns           |",
        "|   acorn          |",
        "+---- 1 of 26 -----+",
    ]
    assert lines[23] == " arrows choose | enter plays | type to filter | v glyphs | q quits"
    assert "faster" not in shown(press(menu(), "?")) and "> sand" in shown(press(menu(), "left"))


def test_down_key_visits_every_sample_with_animated_preview(run):
    player, seen = menu(), set()
    for item in (item for item in scene_items() if item.is_listed):
        assert f"> {item.name} " in shown(player) and item.description[:40] in shown(player)
        before = screen(player)
        player.go_to(30)
        assert (screen(player) != before) == (item.name not in ("still-lifes", "lights"))
        assert not player.scene.choice.failure
        seen.add(item.name)
        press(player, "down")
    bundled = {line.split()[0] for line in run("list").out.splitlines() if line[0] == " "}
    assert bundled - seen == {"checkup"}


@pytest.mark.parametrize("frame", [0, 220, 260])
@pytest.mark.parametrize("name", ["five", "sled"])
def test_preview_hides_scene_key_hints(name, frame):
    player = press(menu((120, 36)), name)
    player.go_to(frame)
    hints = ("next crossing", "watches it again", "pick a slope", "changes the view")
    assert not any(hint in shown(press(player)) for hint in hints)


@pytest.mark.parametrize("size", [(80, 24), (200, 55)], ids=str)
def test_selected_sample_description_appears_only_once_on_screen(size):
    assert shown(menu(size)).count("A glider every 30 generations") == 1


def test_typing_filters_and_esc_clears():
    player = press(menu(), "glider")
    assert "> glider" in shown(player) and "Frogger" not in shown(player)
    assert "Nothing has" in shown(press(player, "q", "enter")) and not player.finished
    assert "> glider" in shown(press(player, "escape")) and "Frogger" in shown(player)


def test_every_scene_stays_visible_at_any_selection():
    player = menu()
    for _ in range(25):
        names = ("Life", "more", "play yourself", "Sled", "mountain", "heat")
        assert all(name in shown(player) for name in names)
        press(player, "down")


@pytest.mark.parametrize(("typed", "name"), [("pulsar", "pulsar"), ("queen", "cis-queen")])
def test_filter_finds_named_objects(typed, name):
    player = press(menu(), typed)
    player.go_to(100)
    assert f"> {name}" in shown(player) and not (player.finished or player.scene.choice.failure)


def test_typing_after_playing_filtered_item_starts_new_filter():
    scene = press(menu(), "acorn", "enter").scene
    assert press(player_of(scene), "qq").finished


def test_q_quits_menu_after_short_delay_or_immediately_if_pressed_twice():
    player = press(menu(), "q")
    player.go_to(5)
    assert not player.finished
    player.go_to(20)
    assert player.finished and press(menu(), "qq").finished


def test_notice_that_no_input_was_given_appears_only_once(terminal, spawn):
    app = terminal("sled", "--paused").see("no input given").send("q")
    assert app.exit_code() == 0 and "no input given" not in app.text
    assert spawn("sled").err.count("no input given") == 1


@pytest.mark.parametrize("size", [(1, 1), (12, 3), (40, 9), (200, 60)], ids=str)
def test_menu_works_at_any_window_size(size):
    player = menu(size)
    for key in ("right", "up", "up", "x", "?"):
        assert len(screen(press(player, key))) == size[1] and not player.scene.choice.failure


def test_enter_plays_and_quit_returns_to_menu(terminal):
    app = terminal().see("enter plays")
    app.send("\r")
    app.see(r"gen \d+ .*pop").send("q")
    app.see("enter plays").send("yours\r")
    app.see("get ready").send("q")
    app.see("esc clears").send("\x1b")
    app.see("q quits").send("q")
    assert app.exit_code() == 0 and app.is_restored()


@pytest.mark.parametrize("failure", BROKEN)
def test_broken_plugin_gives_one_line_error_and_other_scenes_work(plugin, spawn, failure):
    plugin("bad", BROKEN[failure])
    listed = spawn("list")
    assert listed.code == 0 and listed.out.startswith("bad: the bad plug-in is broken: ")
    assert listed.out.split("\n")[1].startswith("frogger: ")
    assert spawn("bad").err.count("\n") == 1
    assert spawn("sled", "example", "--json").err == ""


def test_plugin_crash_in_preview_does_not_crash_menu(plugin, terminal):
    plugin("bad", "from tests.support import Counter\nclass Plugin(Counter): draw = None")
    app = terminal().see("enter plays")
    app.send("\x1b[C")
    app.see("bad crashed: TypeError").send("\r\x1b[C")
    app.see("moves made")
    assert "crashed" not in app.text


def test_plugin_cannot_override_builtin_scene(plugin, spawn):
    plugin("sled", BROKEN["raises"])
    assert spawn("sled", "example", "--json").json["product"] == 336


@pytest.mark.parametrize("name", ["wireworld", "gosper-gun", "glider", "sand"])
def test_preview_that_fits_is_not_downscaled(name):
    assert "cells wide" not in shown(press(menu(), name))
