"""Rules and states as a person meets them: on the command line, on screen and by key."""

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


def test_a_rule_file_is_found_beside_the_pattern_and_then_in_termgrid_rules(
    run, file, tmp_path, monkeypatch
):
    pattern = file("x = 1, y = 1, rule = Blink:T3,3\nA!", "dot.rle")
    assert "Blink" in run("life", pattern).refusal
    (tmp_path / "rules").mkdir()
    file(BLINK.replace("0,2\n", "0,0\n"), "rules/Blink.rule")
    monkeypatch.setenv("TERMGRID_RULES", str(tmp_path / "rules"))
    assert run("life", pattern, "--at", 1, "--json").json["population"] == 0
    assert run("life", "glider", "--rule", "Blink", "--json").json["rule"] == "Blink"
    file(BLINK, "Blink.rule")
    assert run("life", pattern, "--at", 1, "--json").json["population"] == 1


def test_an_unknown_rule_blames_the_option(run):
    assert run("life", "glider", "--rule", "Nonsense").refusal.startswith("termgrid: --rule: ")


def test_states_differ_in_character_and_in_colour(file):
    player = watch("life", file(WIRE), size=(20, 8))
    (y,) = (y for y, row in enumerate(screen(player)) if "ooOO++++++" in row)
    x = screen(player)[y].index("oo")
    assert len(set(player.draw().styles[y, x : x + 6].tolist())) == 3


def test_any_state_can_be_painted_and_rubbed_out(file):
    player = press(watch("life", file(WIRE)), "e", key("up"), "B")
    assert "paints state 3" in shown(player)
    assert world(press(player, key("enter"))).window(world(player).field.box)[0, 4] == 3
    assert world(press(player, key("enter"))).population == 5


def test_a_key_changes_the_rule_from_the_present_on():
    player = press(watch("life", "glider", "--at", 5), "w")
    assert str(world(player).rule) == "B36/S23" and "HighLife B36/S23" in shown(player)
    assert str(world(press(player, ",")).rule) == "B3/S23"
    assert str(world(press(player, ".", "u")).rule) == "B3/S23"


def test_a_typed_rule_with_fewer_states_drops_the_others_until_undone(file):
    player = press(watch("life", file(WIRE)), "R", *"BriansBrain", key("enter"))
    assert (str(world(player).rule), world(player).population) == ("/2/3", 2)
    assert "without 3 cells" in shown(player)
    assert world(press(player, "u")).population == 5
    assert "nonsense" in shown(press(player, "R", *"nonsense", key("enter")))


@pytest.mark.parametrize("rule", ["BriansBrain", "B3/S23:K80*,25"])
def test_check_refuses_what_it_cannot_explain(run, file, rule):
    frames = file(run("life", "glider", "--print", "--frames", 2).out)
    assert "--check knows" in run("life", "glider", "--rule", rule, "--check", frames).refusal


def test_a_tube_is_shown_edited_and_left_for_the_plane(file):
    player = watch("life", file("x = 3, y = 3, rule = B3/S23:T0,6\nbo$2bo$3o!"), "--at", 100)
    assert "endless tube" in shown(player)
    assert world(press(player, "e", *[key("up")] * 9, key("enter"))).population == 6
    assert world(press(player, "t")).field.is_plane
    assert str(world(press(player, "t")).field) == "0x6"


def test_a_pattern_that_outgrows_memory_pauses_with_a_message(monkeypatch, core):
    monkeypatch.setattr(universe, "MEMO_BYTES", 1000)
    monkeypatch.setattr(universe, "PATTERN_BYTES", 1000)
    monkeypatch.setattr(universe, "_SLICES_PER_MEMORY_CHECK", 1)
    player = press(watch("life", "acorn"), "g", *"100000", key("enter"))
    assert "outgrown" in shown(player) and player.paused
    assert player.frame == player.scene._timeline.frame < 100_000


def test_top_speed_has_a_name_and_cannot_be_recorded(run, tmp_path):
    assert "top speed" in shown(watch("life", "glider", "--fps", "max"))
    assert "--fps" in run("life", "glider", "--fps", "max", "--record", tmp_path / "a.cast").refusal


def test_a_rule_file_may_be_given_by_its_path_and_be_saved_as_utf16(run, file):
    path = file(BLINK.encode("utf-16"), "Blink.rule")
    assert run("life", "glider", "--rule", path, "--json").json["rule"] == "Blink"
    assert "no file" in run("life", "glider", "--rule", "nowhere/Blink.rule").refusal


def test_a_surface_is_named_in_json_and_not_overridden_in_silence(run):
    klein = "life", "glider", "--rule", "B3/S23:K10*,8"
    assert run(*klein, "--json").json["surface"] == "K10*,8"
    assert "leave out --field" in run(*klein, "--field", "20x20").refusal


@pytest.mark.parametrize("keys", [("n",), ("c", "e", "enter", "right", "enter", "e")])
def test_b0_begun_anew_at_an_odd_generation_has_the_future_that_its_file_has(run, tmp_path, keys):
    player = watch("life", "glider", "--rule", "B03/S23", "--field", "infinite", "--at", 1)
    press(player, *keys, "s", key("ctrl-u"), *str(tmp_path / "odd.rle"), "enter", *"...")
    reopened = run("life", tmp_path / "odd.rle", "--at", 3, "--json").json
    assert reopened["population"] == world(player).population
