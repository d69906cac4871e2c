"""`termgrid life --screensaver`."""

import gc

import pytest

from termgrid.life.timeline import Timeline
from tests.support import screen, watch


def saver(*options, size=(24, 10)):
    player = watch("life", "--screensaver", "--seed", 3, *options, size=size, paused=False)
    player.display = player.display._replace(colorful=False)
    return player


def cells_shown(player, frame):
    screen(player)
    player.scene.seek(frame)
    return sum(char != " " for line in screen(player) for char in line)


@pytest.mark.parametrize("glyphs", ["ascii", "blocks", "braille"])
def test_screensaver_fills_window_without_status_line(glyphs):
    lines = screen(saver("--glyphs", glyphs, "--random", 1))
    assert len(lines) == 10 and len(set(lines)) == 1 and len(set(lines[0])) == 1
    assert len(lines[0]) == 24 and lines[0].isascii() == (glyphs == "ascii")


def test_new_soup_starts_after_previous_one_settles():
    player = saver("--rule", "B/S8")  # under which all cells die
    counts = [cells_shown(player, frame) for frame in range(60)]
    assert [frame for frame, count in enumerate(counts) if count > 20] == [0, 49]


def test_active_soup_is_not_replaced():
    player = saver("--rule", "Seeds", size=(40, 20))
    cells_shown(player, 600)
    assert player.scene._soups.timeline.frame == 600


def test_old_soups_are_freed():
    def timelines():
        gc.collect()
        return sum(isinstance(each, Timeline) for each in gc.get_objects())

    player = saver("--rule", "B/S8")
    cells_shown(player, 1)
    before = timelines()
    cells_shown(player, 500)
    assert timelines() == before


def test_screensaver_follows_resize_and_quits_on_any_key(terminal):
    options = "--rule", "B/S012345678", "--random", 1
    app = terminal("life", "--screensaver", *options, env={"NO_COLOR": "1"})
    app.until(lambda: len(app.lines[23]) == 80)
    app.resize(50, 30)
    app.until(lambda: len(app.lines[29]) == 50)
    assert app.send("x").exit_code() == 0 and app.is_restored() and not app.text.strip()


@pytest.mark.parametrize("options", [["glider"], ["--field", "9x9"], ["--census"], ["--print"]])
def test_screensaver_rejects_single_pattern_options(run, options):
    assert "--screensaver" in run("life", "--screensaver", *options).refusal
