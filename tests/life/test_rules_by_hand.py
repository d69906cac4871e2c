"""Rules and states in the user interface: the command line, the screen and the keys."""

import pytest

from termgrid.life.core import universe
from tests.support import key, press, screen, shown, watch

BLINK = """@RULE Blink
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
2,0,0,0,0,1
@COLORS
1 255 255 255
2 0 0 0
"""
WIRE = "x = 5, y = 1, rule = WireWorld:T9,3\nBA3C!"


def world(player):
    return player.scene._timeline.world


def test_rule_file_beside_pattern_overrides_termgrid_rules(run, file, tmp_path, monkeypatch):
    pattern = file("x = 1, y = 1, rule = Blink:T3,3\nA!", "dot.rle")
    assert "Blink" in run("life", pattern).refusal
    (tmp_path / "rules").mkdir()
    file(BLINK.replace("0,2\n", "0,0\n"), "rules/Blink.rule")
    monkeypatch.setenv("TERMGRID_RULES", str(tmp_path / "rules"))
    assert run("life", pattern, "--at", 1, "--json").json["population"] == 0
    assert run("life", "glider", "--rule", "Blink", "--json").json["rule"] == "Blink"
    file(BLINK, "Blink.rule")
    assert run("life", pattern, "--at", 1, "--json").json["population"] == 1


def test_unknown_rule_error_names_rule_option(run):
    assert run("life", "glider", "--rule", "Nonsense").refusal.startswith("termgrid: --rule: ")


def test_states_have_distinct_characters_and_colours(file):
    player = watch("life", file(WIRE), size=(20, 8))
    (y,) = (y for y, row in enumerate(screen(player)) if "ooOO++++++" in row)
    x = screen(player)[y].index("oo")
    assert len(set(player.draw().styles[y, x : x + 6].tolist())) == 3


def test_any_state_can_be_painted_and_erased(file):
    player = press(watch("life", file(WIRE)), "e", key("up"), "B")
    assert "paints state 3" in shown(player)
    assert world(press(player, key("enter"))).window(world(player).field.box)[0, 4] == 3
    assert world(press(player, key("enter"))).population == 5


def test_w_key_changes_rule_from_current_generation():
    player = press(watch("life", "glider", "--at", 5), "w")
    assert str(world(player).rule) == "B36/S23" and "HighLife B36/S23" in shown(player)
    assert str(world(press(player, ",")).rule) == "B3/S23"
    assert str(world(press(player, ".", "u")).rule) == "B3/S23"


def test_switching_to_rule_with_fewer_states_drops_cells_until_undone(file):
    player = press(watch("life", file(WIRE)), "R", *"BriansBrain", key("enter"))
    assert (str(world(player).rule), world(player).population) == ("/2/3", 2)
    assert "without 3 cells" in shown(player)
    assert world(press(player, "u")).population == 5
    assert "nonsense" in shown(press(player, "R", *"nonsense", key("enter")))


@pytest.mark.parametrize("rule", ["BriansBrain", "B3/S23:K80*,25"])
def test_check_rejects_unsupported_rule_or_surface(run, file, rule):
    frames = file(run("life", "glider", "--print", "--frames", 2).out)
    assert "--check knows" in run("life", "glider", "--rule", rule, "--check", frames).refusal


def test_tube_can_be_shown_edited_and_switched_to_plane(file):
    player = watch("life", file("x = 3, y = 3, rule = B3/S23:T0,6\nbo$2bo$3o!"), "--at", 100)
    assert "endless tube" in shown(player)
    assert world(press(player, "e", *[key("up")] * 9, key("enter"))).population == 6
    assert world(press(player, "t")).field.is_plane
    assert str(world(press(player, "t")).field) == "0x6"


def test_exceeding_memory_limit_pauses_with_message(monkeypatch, core):
    monkeypatch.setattr(universe, "MEMO_BYTES", 1000)
    monkeypatch.setattr(universe, "PATTERN_BYTES", 1000)
    monkeypatch.setattr(universe, "_SLICES_PER_MEMORY_CHECK", 1)
    player = press(watch("life", "acorn"), "g", *"100000", key("enter"))
    assert "outgrown" in shown(player) and player.paused
    assert player.frame == player.scene._timeline.frame < 100_000


def test_fps_max_shows_top_speed_and_cannot_be_recorded(run, tmp_path):
    assert "top speed" in shown(watch("life", "glider", "--fps", "max"))
    assert "--fps" in run("life", "glider", "--fps", "max", "--record", tmp_path / "a.cast").refusal


def test_rule_option_accepts_path_to_utf16_file(run, file):
    path = file(BLINK.encode("utf-16"), "Blink.rule")
    assert run("life", "glider", "--rule", path, "--json").json["rule"] == "Blink"
    assert "no file" in run("life", "glider", "--rule", "nowhere/Blink.rule").refusal


def test_rule_with_surface_suffix_is_rejected_together_with_field_option(run):
    klein = "life", "glider", "--rule", "B3/S23:K10*,8"
    assert run(*klein, "--json").json["surface"] == "K10*,8"
    assert "leave out --field" in run(*klein, "--field", "20x20").refusal


@pytest.mark.parametrize("keys", [("n",), ("c", "e", "enter", "right", "enter", "e")])
def test_b0_edit_at_odd_generation_evolves_same_after_save(run, tmp_path, keys):
    player = watch("life", "glider", "--rule", "B03/S23", "--field", "infinite", "--at", 1)
    press(player, *keys, "s", key("ctrl-u"), *str(tmp_path / "odd.rle"), "enter", *"...")
    reopened = run("life", tmp_path / "odd.rle", "--at", 3, "--json").json
    assert reopened["population"] == world(player).population
