"""Keyboard editing: stamps by name and phase, redo, and analysing a selection."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from termgrid.life import Rule, identify
from termgrid.life.analysis.census.names import NAMES
from termgrid.life.library import OBJECT_NAMES, names_matching, object_called
from termgrid.life.ui.editing.stamps import stamp_named
from termgrid.player.events import Paste
from tests.life.reference import GLIDER, at_origin, moved
from tests.life.test_editing import blank
from tests.life.test_hands_on import cells, marks
from tests.support import press, screen, shown, watch


def status(player):
    return screen(player)[-1]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("mwss", "middleweight spaceship"),
        ("HEAVY", "heavyweight spaceship"),
        ("eater 1", "eater"),
        ("eater2", "eater 2"),
        ("gun", "Gosper gun"),
        ("ship", "ship"),
        ("koks", "Kok's galaxy"),
        ("xq4_6frc", "lightweight spaceship"),
    ],
)
def test_stamp_is_chosen_by_name(typed, name):
    player = press(watch("life", "acorn", size=(120, 30)), "/", *typed.replace(" ", ""), "enter")
    assert f"phase 0 | {name} |" in status(player)


def test_stamp_prompt_lists_matches_and_tab_cycles_them():
    player = press(blank(), "/", *"weights")
    assert screen(player)[-3].startswith("lightweight spaceship, middleweight spaceship, heavy")
    assert "heavyweight" in status(press(player, "tab", "tab", "enter"))
    assert "no such name" in shown(press(player, "/", *"zzz"))
    assert "no stamp is called 'zzz'" in shown(press(player, "enter"))


def test_exact_stamp_name_is_first_match_in_name_lookup():
    assert all(names_matching(name)[0] == name for name in OBJECT_NAMES)
    for name in OBJECT_NAMES[1:4]:
        fate = identify(stamp_named(name).alone(Rule()))
        assert (fate.name, fate.shift) == (name, (2, 0))


def test_stamp_phase_cycles_forward_and_backward():
    player = press(blank(), "p")
    start = marks(player, "*")
    assert "at 0,0, phase 3" in status(press(player, "aaa"))
    assert "at 1,1, phase 0" in status(press(player, "a")) and marks(player, "*") == moved(
        start, 1, 1
    )
    assert "at -1,-1, phase 3" in status(press(player, "AAAAA"))
    earlier = marks(player, "*")
    assert earlier != start and cells(press(player, "enter", "escape", ".")) == moved(
        start, -40, -13
    )


def test_aperiodic_stamp_cannot_rewind_before_phase_0():
    player = press(blank(), "/", *"acorn", "enter", "o")
    start = marks(player, "*")
    assert marks(press(player, "aaAA"), "*") == start
    assert "not seen to repeat" in shown(press(player, "A"))


@pytest.mark.parametrize("keys", ["L" * 12, "J" * 5, "K" * 5 + "o", "H" * 9 + "a" * 40])
def test_stamp_stays_fully_in_view(keys):
    player = press(watch("life", "acorn"), "c", "/", *"hwss", "enter", keys)
    assert len(marks(player, "*")) in (13, 26)  # one character to a cell, or two


def test_redo_reverses_undo_until_next_edit():
    player = press(blank(), "p", "enter", "LL", "....", "enter", "escape")
    both = cells(player)
    assert not cells(press(player, "uu")) and at_origin(cells(press(player, "U"))) == GLIDER
    assert cells(press(player, "U")) == both and status(player).startswith(" gen 4 ")
    assert "nothing more can be redone" in shown(press(player, "U"))
    assert "nothing more" in shown(press(player, "u", "enter", "U"))


def test_redo_restores_new_soup():
    player = press(watch("life", "glider", "--at", 9), "n")
    soup = cells(player)
    assert len(cells(press(player, "u"))) == 5 and cells(press(player, "U")) == soup


def test_identify_and_census_apply_to_selection():
    player = press(blank(), Paste("xq7_3nw17862z6952"), "enter", "LLL", "/", *"toad", "enter")
    press(player, "enter", "escape", "hhhkkk", "S", "LJlj")
    assert "the selection alone: toad; oscillator, period 2" in shown(press(player, "i"))
    assert "the selection alone: settles at 0: 1 toad" in shown(press(player, "C"))
    assert shown(player).count("toad") == 2 and "pop 27" in status(player)


def test_eater_stamped_in_gun_stream_gives_period_30_oscillator():
    player = press(
        watch("life", "gosper-gun", "--at", 50), "/", *"eater", "enter", "JJJJLLLL", "enter", "i"
    )
    assert "oscillator, period 30" in shown(player)


def test_two_stamped_gliders_collide_into_blinker():
    player = press(blank(), "p", "enter", "LLmAA", "enter", "C")
    assert "settles at 18: 1 blinker" in shown(player)


def saved_gif(player, path):
    press(player, "s", Paste(str(path)), "enter")
    with Image.open(path) as gif:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]


def test_periodic_selection_is_saved_as_looping_gif(tmp_path):
    player = press(watch("life", "gosper-gun", "--at", 300), "e", "JJLL", "S", "JJLL")
    frames = saved_gif(player, tmp_path / "stream.gif")
    assert len(frames) == 30 and frames[0].shape == (11 * 16, 11 * 16, 3)
    assert "period 30, so the GIF loops" in shown(player)


def test_oversized_selection_gif_is_rejected(tmp_path):
    player = press(watch("life", "acorn", "--at", 10**7), "e", "A", "s")
    assert "over the limit" in shown(press(player, Paste(str(tmp_path / "all.gif")), "enter"))
    assert not list(tmp_path.iterdir())


def test_saving_selection_as_gif_does_not_mark_edits_as_saved(tmp_path):
    player = press(blank(), "p", "enter", "escape", "A")
    assert len(saved_gif(player, tmp_path / "ship.gif")) == 4
    assert "the selection alone has period 4" in shown(player)
    assert "unsaved" in shown(press(player, "q"))


def test_every_named_object_opens_by_name(run):
    for name in NAMES.values():
        assert identify(stamp_named(name).alone(Rule())).name == name
        assert object_called(name.upper().replace(" ", "-")).name == name
    assert run("life", "copperhead", "--identify", "--json").json["fate"]["name"] == "copperhead"


@pytest.mark.parametrize(
    ("typed", "offer"), [("coperhead", "'copperhead'"), ("penta", "'pentadecathlon'")]
)
def test_misspelled_pattern_name_gets_suggestion(run, typed, offer):
    assert offer in run("life", typed, "--print").refusal


def test_file_takes_precedence_over_named_object(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "copperhead").write_text("XXX\n")
    assert run("life", "copperhead", "--json").json["population"] == 3
