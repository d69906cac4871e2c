import pytest

from termgrid.cli.menu.scene import Menu
from tests.support import player_of, press, screen, shown

BROKEN = {
    "raises": "raise RuntimeError('two\\nlines')",
    "exits": "raise SystemExit(3)",
    "is no scene": "class Plugin: pass",
    "cannot list": "from tests.support import Counter\nclass Plugin(Counter): samples = None",
}


def menu(size=(80, 24)):
    return player_of(Menu(), size)


def test_list_names_every_scene_and_file_and_is_what_a_pipe_gets(run):
    listed = run("list").out
    assert "\nsled: A toboggan" in listed and "\n  mountain  A full-size map, 31x323.\n" in listed
    assert run().out == listed
    assert "comes first" in run("--fps", 3, "life").refusal


def test_the_menu_at_80x24():
    assert screen(press(menu(), "left", "down"))[:4] == [
        " termgrid   frogger   life  [sled]",
        " A toboggan's path through a forest: Advent of Code 2020, day 3.",
        "   example   The puzzle's 11x11 example, whose answers are 7 and 336.",
        " > mountain  A full-size map, 31x323.",
    ]


def test_going_down_visits_every_file_with_a_live_preview(run):
    player = menu()
    for line in run("list").out.splitlines():
        if line.startswith(" "):
            name, description = line.split(maxsplit=1)
            assert any(
                row.startswith(f" > {name} ") and description in row for row in screen(player)
            )
            before = screen(player)[8:-1]
            has_moved = screen(press(player, "..."))[8:-1] != before
            assert has_moved == (name != "still-lifes") and not player.scene.choice.fault
            press(player, "down")
    assert "[frogger]" in shown(player)


@pytest.mark.parametrize("size", [(1, 1), (12, 3), (40, 9), (200, 60)], ids=str)
def test_any_window_will_do(size):
    player = menu(size)
    for key in "lkkl?":
        assert len(screen(press(player, key))) == size[1] and not player.scene.choice.fault


def test_enter_plays_and_leaving_comes_back(terminal):
    app = terminal().see("enter plays")
    app.send("l\r")
    app.see(r"gen \d+ .*pop").send("q")
    app.see(r"\[life\]").send("q")
    assert app.exit_code() == 0 and app.is_restored()


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_plugin_gets_one_line_and_harms_no_other(plugin, spawn, fault):
    plugin("bad", BROKEN[fault])
    listed = spawn("list")
    assert listed.code == 0 and listed.out.startswith("bad: the bad plug-in is broken: ")
    assert listed.out.split("\n")[1].startswith("frogger: ")
    assert spawn("bad").err.count("\n") == 1
    assert spawn("sled", "example", "--json").err == ""


def test_a_plugin_that_crashes_while_drawing_leaves_the_menu_standing(plugin, terminal):
    plugin("bad", "from tests.support import Counter\nclass Plugin(Counter): draw = None")
    app = terminal().see("bad crashed: TypeError")
    app.send("\rl")
    app.see("safe north")
    assert "crashed" not in app.text


def test_a_plugin_cannot_take_a_built_in_name(plugin, spawn):
    plugin("sled", BROKEN["raises"])
    assert spawn("sled", "example", "--json").json["product"] == 336
