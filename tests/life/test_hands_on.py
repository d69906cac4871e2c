"""Looking, editing and saving, by key and mouse."""

import random
import re

import numpy as np
import pytest

from termgrid import Mouse
from termgrid.graphics.style import REVERSE_BIT
from termgrid.life import soup
from tests.life.reference import GLIDER, at_origin, moved
from tests.support import key, press, screen, shown, watch

GLIDER_AT_HOME = moved(GLIDER, -1, -1)


def cells(player):
    return player.scene._timeline.world.cells()


def marks(player, wanted="Oo*"):
    """Return the screen positions of live cells, when drawn at one character per cell."""
    rows = enumerate(screen(player)[1:-2], start=1)
    return {(x, y) for y, row in rows for x, char in enumerate(row) if char in wanted}


def click(x, y):
    return Mouse("press", x, y), Mouse("release", x, y)


@pytest.fixture
def plane(file):
    """A player showing a glider on the plane, at one character per cell."""
    player = watch("life", file("bo$2bo$3o!"), "--field", "infinite", size=(80, 30))
    assert at_origin(marks(player)) == GLIDER
    return player


def test_keys_and_mouse_drag_pan_view(plane):
    start = marks(plane)
    assert marks(press(plane, "l", "down")) == moved(start, -10, -4)
    drag = Mouse("press", 5, 5), Mouse("drag", 9, 6), Mouse("drag", 15, 9), Mouse("release", 15, 9)
    assert marks(press(plane, *drag)) == start


def test_wheel_zooms_around_pointer(plane):
    x, y = min(marks(press(plane, "hh")))
    assert screen(press(plane, Mouse("wheel-up", x, y)))[y][x : x + 2] in ("[]", "][")


def test_follow_keeps_ship_in_view_and_fit_recentres_it(plane):
    start = marks(plane)
    assert marks(press(plane, "Fg4000", "enter")) == start and "following" in screen(plane)[-1]
    assert not marks(press(plane, "Fg8000", "enter"))
    assert "####" in shown(press(plane, "f"))


def test_zoomed_out_view_is_shaded_by_density():
    player = press(watch("life", "gosper-gun", "--at", 10**7), "ff")
    assert "a dot is 65,536 cells wide" in shown(player)
    assert set("".join(screen(player)[1:-2])) == {" ", "."}
    dense = watch("life", "--random", 0.35, "--field", "2000x600", "--seed", 1)
    assert screen(dense)[10].count("#") > 50


def test_sparkline_shows_population_growth():
    line = screen(watch("life", "gosper-gun", "--at", 3100, "--field", "infinite"))[-2]
    assert re.match(r"-- population _+\.+-+~+\^+ 36 to 564 --", line)


def test_cells_toggle_by_cursor_or_mouse_and_undo_reverts():
    player = press(watch("life", "glider", size=(80, 26)), *click(0, 0))
    assert cells(player) == GLIDER_AT_HOME
    press(player, "e", "enter", "l", "enter", *click(0, 0))
    assert cells(player) == GLIDER_AT_HOME ^ {(0, 0), (1, 0), (-40, -12)}
    assert cells(press(player, "h", "enter")) >= {(39, -12)}
    assert cells(press(player, "uuuu")) == GLIDER_AT_HOME
    assert "nothing more" in shown(press(player, "u"))


def test_edit_keeps_earlier_history_and_discards_later_edits():
    player = press(watch("life", "glider", "--at", 8), "c", ",,,,")
    assert cells(player) == moved(GLIDER_AT_HOME, 1, 1)
    assert not cells(press(player, "g9", "enter"))
    assert len(cells(press(player, "rehhhhh", "enter", "g9", "enter"))) == 5
    assert not cells(press(player, "ug9", "enter"))


@pytest.mark.parametrize(
    ("keys", "shift"), [("", "1,1"), ("o", "-1,1"), ("oo", "-1,-1"), ("om", "1,1")]
)
def test_stamp_can_be_rotated_and_mirrored(keys, shift):
    player = press(watch("life", "still-lifes"), "cp", keys)
    assert not cells(player) and len(marks(player, "*")) == 5
    assert f"period 4, shift {shift}," in shown(press(player, "enter", "i"))


def test_stamp_that_would_be_clipped_is_rejected():
    player = press(watch("life", "glider", "--field", "5x5", "--no-wrap"), "cplll", "enter")
    assert "would cross the edge" in shown(player)
    assert "needs 7x3" in shown(press(player, "/acorn", "enter", "enter")) and not cells(player)


def test_n_key_fills_field_randomly():
    assert 550 < len(cells(press(watch("life", "glider"), "n"))) < 850


def test_t_key_switches_between_torus_and_plane():
    player = press(watch("life", "glider"), "tg1600", "enter")
    assert cells(player) == moved(GLIDER_AT_HOME, 400, 400) and "infinite plane" in shown(player)
    assert cells(press(player, "t")) == GLIDER_AT_HOME and press(player, "q").finished
    assert "needs 135x41" in shown(press(watch("life", "breeder"), "t"))
    assert "B0" in shown(press(watch("life", "glider", "--rule", "B03/S23"), "t"))


def test_quit_with_unsaved_edits_asks_for_confirmation(tmp_path):
    player = press(watch("life", "glider"), "e", "enter", "q")
    assert "unsaved edits" in shown(player) and not press(player, "n").finished
    assert press(player, f"s{tmp_path}/soup.cells", "enter", "q").finished
    assert press(watch("life", "glider"), "e", "enter", "qy").finished
    assert press(watch("life", "glider"), "e", "enter", "uq").finished


def test_quit_after_new_soup_asks_for_confirmation_only_if_earlier_edits_exist(tmp_path):
    for keys in ["n"], ["N", "enter"]:
        player = press(watch("life", "glider"), *keys)
        assert player.scene.rescue_work(tmp_path / "soup") is None and press(player, "q").finished
    player = press(watch("life", "glider"), "e", "enter", "nnq")
    assert "unsaved edits" in shown(player)
    assert player.scene.rescue_work(tmp_path / "drawn").exists() and len(cells(player)) == 6


def test_save_key_asks_before_overwriting(file, monkeypatch):
    old = file("precious", "pattern.rle")
    monkeypatch.chdir(old.parent)
    player = press(watch("life", "glider"), "s", "enter")
    assert "pattern.rle exists" in shown(player)
    assert press(player, "n") and old.read_text() == "precious"
    assert "saved" in shown(press(player, "s", "enter", "y")) and "3o!" in old.read_text()


def test_generation_numbers_in_player_start_from_generation_stored_in_file(file):
    player = press(watch("life", file("#CXRLE Gen=100\n3o!")), "g150", "enter")
    assert player.frame == 50 and "gen 150 " in screen(player)[-1]


def test_mouse_click_edits_cell_on_real_terminal(terminal):
    app = terminal("life", "glider", "--paused").see("help")
    assert app.has_mode(1000) and app.has_mode(1006)
    app.send("e\x1b[<0;5;5M\x1b[<0;5;5m")
    app.see("pop 6").send("q")
    app.see("unsaved").send("y")
    assert app.exit_code() == 0 and app.is_restored()


def test_very_long_seek_can_be_cancelled(terminal):
    app = terminal(
        "life", "--random", 0.4, "--rule", "B34/S34", "--field", "infinite", "--at", "1e9"
    )
    app.see("going to gen 1,000,000,000").send("\x1b")
    app.see("paused").send("q")
    assert app.exit_code() == 0


def test_switching_field_asks_before_discarding_later_edits():
    player = press(watch("life", "glider"), "...c,t")
    assert "Discard" in shown(player) and "plane" not in shown(press(player, "n"))
    assert "infinite plane" in shown(press(player, "ty"))


def test_save_in_progress_completes_after_quit_is_declined(tmp_path, monkeypatch):
    monkeypatch.setattr("termgrid.player.modes.SLICE_SECONDS", 0)
    player = press(watch("life", "glider"), f"s{tmp_path}/slow")
    for name in ("enter", "q", "n"):
        player.handle(key(name))
    assert "saving" in shown(player) and not player.finished
    assert "saved" in shown(press(player)) and (tmp_path / "slow.rle").exists()


def test_cell_is_toggled_only_when_individually_visible():
    player = press(watch("life", "glider"), "e", *["left"] * 30, "f", "enter")
    assert (-30, 0) in cells(player) and "########" in shown(player)
    packed = press(watch("life", "glider"), "ce0", *click(5, 8))
    assert not cells(packed) and len(cells(press(packed, *click(5, 8)))) == 1


def test_view_of_new_pattern_is_independent_of_start_generation():
    def picture_after_starting_anew(generation):
        player = watch("life", "glider", "--field", "infinite", "--at", generation)
        press(player, "cp", "enter", "e0", f"g{generation + 300}", "enter")
        return screen(player)[:-1]

    early = picture_after_starting_anew(0)
    assert "".join(early[1:-1]).strip() == "**" and "a dot is 2.5 cells wide" in early[-1]
    assert picture_after_starting_anew(1_000_001) == early


def test_undoing_new_soup_restores_previous_view():
    player = watch("life", "guns", "--field", "infinite", "--at", 5000)
    before = screen(player)
    assert screen(press(player, "nu")) == before


@pytest.mark.parametrize(
    ("keys", "options"),
    [(["N", "enter"], ["--symmetry", "C1"]), (["n"], ["--random", "0.35", "--field", "infinite"])],
)
def test_new_soup_starts_at_generation_0_and_matches_seed_census(run, file, keys, options):
    random.seed(3)
    start = file("#CXRLE Gen=70\nx = 3, y = 3, rule = B3/S23:P0,0\nb2o$2o$bo!")
    player = press(watch("life", start, size=(250, 40)), "C", *keys)
    first, seed = screen(player), re.search(r"seed (\w+)", shown(player))[1]
    assert first[-1].startswith(" gen 0 ")
    assert run("life", *options, "--seed", seed, "--census").out[:60] in shown(press(player, "C"))
    assert screen(press(player, "r0")) == first
    assert screen(press(player, "u"))[-1].startswith(" gen 1173 ")


def test_edit_cursor_is_drawn_at_its_cell():
    canvas = press(watch("life", "glider", size=(80, 26)), "elll").draw()
    assert np.argwhere(canvas.styles[:-1] & REVERSE_BIT).tolist() == [[12, 43]]


def test_edit_discards_later_population_samples():
    def sparkline_after(*keys):
        player = press(watch("life", "glider", size=(80, 30)), *keys, "e", "enter", "e")
        return screen(press(player, "g40", "enter"))

    assert sparkline_after("g40", "enter", "r") == sparkline_after()


def test_new_soup_keeps_density_and_updates_title(run, tmp_path):
    player = press(watch("life", "--random", 0.1, "--seed", 7, size=(80, 30)), "n")
    seed = re.search(r"Soup of density 0.1, seed (\w+)", shown(player))[1]
    assert cells(player) == soup(0.1, int(seed)).cells() and seed != "7"
    press(player, f"s{tmp_path}/soup", "enter", "c", f"s{tmp_path}/blank", "enter")
    assert f"seed {seed}\n" in (tmp_path / "soup.rle").read_text()
    assert "Soup" not in shown(player) + (tmp_path / "blank.rle").read_text()
    assert "seed 7 " in shown(press(player, "uu"))


def test_undoing_field_switch_while_zoomed_far_out_shows_pattern():
    assert "O" in shown(press(watch("life", "glider"), "t", "x" * 64, "u", "z"))


def test_default_torus_fits_80x24_with_undistorted_glider(file):
    assert [line[39:42] for line in screen(watch("life", "glider"))[10:13]] == [" O ", "  O", "OOO"]
    diagonal = "".join(("." * y + "O").ljust(80, ".") + "\n" for y in range(25))
    lines = [line.replace(".", " ").rstrip() for line in screen(watch("life", file(diagonal)))[:23]]
    assert (lines[0], lines[22].strip()) == ('"o', '"o')
    assert lines[1:22] == [" " * y + "O" for y in range(2, 23)]


def test_cursor_and_click_hit_correct_cell_when_edge_rows_share_screen_line():
    player = press(watch("life", "glider"), "e", *["up"] * 5, "0")
    assert np.argwhere(player.draw().styles[:-1] & REVERSE_BIT).tolist() == [[6, 40]]
    assert "Cell -35,12:" not in shown(player) and "Cell -35,11:" in shown(
        press(player, *click(5, 22))
    )


@pytest.mark.parametrize("size", [(80, 24), (200, 55)], ids=str)
@pytest.mark.parametrize(
    "arguments", ["glider", "gosper-gun", "acorn --at 3000", "breeder --at 900"]
)
def test_fit_uses_most_of_width_or_height(arguments, size):
    lines = screen(press(watch("life", *arguments.split(), "--field", "infinite", size=size), "f"))
    ys, xs = np.nonzero([[char != " " for char in line.ljust(size[0])] for line in lines[1:-2]])
    assert max((np.ptp(xs) + 1) / size[0], (np.ptp(ys) + 1) / (size[1] - 3)) > 0.68


def test_d_key_shows_all_file_metadata(file):
    comments = "".join(f"#C line {number} \x1b[31m\n" for number in range(60))
    player = press(watch("life", file(f"#N Long\n#O An Author\n{comments}3o!")), "d")
    assert all(text in shown(player) for text in ("Long", "By An Author", "torus", "line 0 ?[31m"))
    assert "line 59" in shown(press(player, *["page-down"] * 5))
