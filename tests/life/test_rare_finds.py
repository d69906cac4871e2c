"""The search's screen, and naming the switch engines in soups that never settle."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from termgrid.base import finish
from termgrid.life import Field, open_world, read_pattern
from termgrid.life.analysis.census.names import BLOCK_LAYING, GLIDER_PRODUCING
from termgrid.life.analysis.census.switch_engines import switch_engines_in
from termgrid.life.library import object_called
from termgrid.life.rules.rule import LIFE
from termgrid.life.scene import LifeScene
from termgrid.life.search.tally import Tally
from termgrid.life.search.worker import Outcome, Plan, outcomes_of
from termgrid.life.soups import SmallSoup
from termgrid.life.ui.search_scene import SearchScene
from tests.support import player_of, press, screen, shown

ONE_ROW = "8ob5o3b3o6b7ob5o!"  # Paul Callahan's, which makes two block-laying engines
GLIDER_PRODUCER = "bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!"  # Doug Petrie's time bomb


def engines_in(pattern):
    world = open_world(pattern, field=Field.infinite()).after(2**14)
    return finish(switch_engines_in(world))


def test_switch_engines_are_counted_by_kind():
    assert engines_in(read_pattern(ONE_ROW)) == {BLOCK_LAYING: 2}
    assert engines_in(read_pattern(GLIDER_PRODUCER)) == {GLIDER_PRODUCING: 1}


@pytest.mark.parametrize("name", ["gosper gun", "blinker puffer", "acorn"])
def test_other_patterns_are_not_classified_as_switch_engines(name):
    assert not engines_in(object_called(name))


def test_census_and_search_report_switch_engine(run, monkeypatch):
    name = "block-laying switch engine"
    assert run("life", name, "--census").out.endswith(f": it grows by 1 {name}\n")
    shape = object_called(name).shape
    monkeypatch.setattr(SmallSoup, "shape", lambda *_: shape)
    assert outcomes_of(Plan(1, "C1", "k", LIFE), 0) == [(0, {BLOCK_LAYING: 1}, False)]


@pytest.fixture
def tally():
    tally = Tally(Plan(9, "C1", "k", LIFE))
    tally.add(
        Outcome(0, {f"xs4_{n + 10}": 50 - n for n in range(30)} | {"xp2_7e": 1, "xs6_696": 1})
    )
    return tally


@pytest.fixture
def player(tally):
    search = SimpleNamespace(
        tally=lambda: nullcontext(tally), soups_a_second=1, update_descriptor=0
    )
    return player_of(SearchScene(search, LifeScene._scene_for_found_object, None), (80, 24))


def test_search_selects_rarest_object_and_y_copies_it(player, tally):
    assert "toad: oscillator of period 2" in shown(player) and "| toad " in shown(player)
    assert len(read_pattern(press(player, "y").copied).shape.cells()) == 6
    tally.add(Outcome(1, {"xq4_6frc": 1}))
    assert "lightweight spaceship: spaceship" in shown(player)
    assert "beehive: still life" in shown(press(player, "kk"))
    assert "lightweight spaceship: spaceship" in shown(press(player, "0"))


def test_search_screen_has_no_speed_controls(player):
    assert "fps" not in shown(player) and "faster" not in shown(press(player, "??"))
    assert screen(player)[-1].startswith(" enter plays its soup")


def test_unsettled_soup_can_be_opened(player, tally):
    tally.add(Outcome(3, {BLOCK_LAYING: 1}, has_settled=False))
    tally.add(Outcome(4, {}, has_settled=False))
    assert "block-laying switch engine: its soup" in shown(player)
    scene, _ = press(player, "jj", "enter").guest
    assert "C1 soup, seed k4" in scene.status()
