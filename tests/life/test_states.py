"""Files with more than two states, and rules that are more than counts."""

import numpy as np
import pytest

from termgrid.base import Box, InputError
from termgrid.life import Field, Rule, open_world, read_pattern, save_world
from termgrid.life.engines import make_world
from termgrid.life.formats import runs
from termgrid.life.formats.plaintext import picture_lines
from termgrid.life.shapes.builder import shape_from_array


def rows(world):
    return world.window(world.bounds()).tolist()


def opened(text, **choices):
    return open_world(read_pattern(text), **choices)


@pytest.mark.parametrize("batch", [1, 2, 3, 1000])
def test_multistate_rle_parses_every_state_spelling(batch, monkeypatch):
    monkeypatch.setattr(runs, "_RUNS_PER_BATCH", batch)
    world = opened("x = 6, y = 2, rule = /2/256\nAbX2pAyO$o.xp2B!")
    assert rows(world) == [[1, 0, 24, 25, 25, 255], [1, 0, 1, 1, 2, 2]]
    assert "A.X***" in "".join(picture_lines(world))


@pytest.mark.parametrize("suffix", ["T40,30", "K40*+1,30", "S40", "P0,30", "T40,0", "P0,0"])
@pytest.mark.parametrize("spelling", ["B2-a/S12", "B2/S34H", "2-a3/3/4", "/2/256", "WireWorld"])
def test_multistate_world_round_trips_through_rle_and_macrocell(spelling, suffix, tmp_path):
    rule, field = Rule.parse(spelling), Field.from_suffix(suffix)
    cells = np.random.default_rng(1).integers(0, rule.states, (20, 15), np.uint8).repeat(2, axis=1)
    world = make_world(shape_from_array(cells, -17, -12), rule, field)
    for name in ("saved.rle", "saved.mc"):
        save_world(world, tmp_path / name)
        again = opened((tmp_path / name).read_text())
        assert (again.rule, again.field, again.bounds()) == (rule, field, world.bounds())
        assert rows(again) == rows(world)
    assert max(map(len, (tmp_path / "saved.rle").read_text().splitlines())) <= 70


def test_cells_format_rejects_multistate_world(tmp_path):
    with pytest.raises(InputError, match="two states"):
        save_world(opened("x = 2, y = 1, rule = /2/3\nAB!"), tmp_path / "brain.cells")
    assert not list(tmp_path.iterdir())


def test_states_are_validated_against_chosen_rule():
    assert rows(opened("x = 2, y = 1\nAB!", rule=Rule.parse("/2/3"))) == [[1, 2]]
    with pytest.raises(InputError, match="line 2, column 2: state 2"):
        opened("x = 2, y = 1, rule = /2/3\nAB!", rule=Rule())
    with pytest.raises(InputError, match="line 2, column 3: state 25"):
        opened("x = 2, y = 1, rule = /2/3\nABpA!")
    with pytest.raises(InputError, match="past 255"):
        opened("x = 2, y = 1, rule = /2/256\nyP!")


def test_life_history_runs_as_life_unless_it_has_boundary_cells():
    marked = opened("x = 5, y = 1, rule = LifeHistory\nABCDE!")
    assert marked.rule == Rule() and rows(marked) == [[1, 0, 1, 0, 1]]
    bounded = opened("x = 6, y = 1, rule = LifeHistory\nABCDEF!")
    assert bounded.rule.states == 7 and rows(bounded) == [[1, 2, 3, 4, 5, 6]]


def test_b0_on_plane_uses_generation_parity_from_file(run, file):
    text = "#CXRLE Pos=0,0 Gen={}\nx = 3, y = 1, rule = B017/S01:P0,0\n3o!"
    even, odd = (read_pattern(text.format(generation)) for generation in (0, 1))
    assert open_world(even).after(1).cells() != open_world(odd).after(1).cells()
    assert "emulated as Golly does" in run("life", file(text.format(0)), "--json").err


def test_mcell_format_is_parsed():
    text = "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#D A test\n#L A.2\n#L B$aAbA\n"
    world = opened(text)
    assert rows(world) == [[1, 0, 2, 2], [25, 1, 0, 0]]  # the rule lacks state 49
    assert world.field.is_plane and world.bounds() == Box(0, 0, 4, 2)
    assert read_pattern(text).description == "A test"
    on_board = opened(text + "#BOARD 9x6\n#WRAP 1\n")
    assert on_board.field == Field(9, 6) and on_board.bounds() == Box(-1, -1, 4, 2)
    with pytest.raises(InputError, match="line 2, column 5"):
        read_pattern("#MCell 4.20\n#L A?A")


MARKED = "x = 5, y = 1, rule = %s\nABCDE!"


@pytest.mark.parametrize("rule", ["LifeHistory", "B36/S23History"])
def test_history_marker_states_are_kept_only_when_rule_option_is_given(run, file, rule):
    kept = run("life", file(MARKED % rule), "--rule", rule, "--save", "-")
    assert f"rule = {rule}\nABCDE!" in kept.out and kept.err == ""
    dropped = run("life", file(MARKED % rule), "--save", "-")
    assert "obobo!" in dropped.out and f"--rule {rule} keeps" in dropped.err
    assert run("life", file(f"x = 3, y = 1, rule = {rule}\n3A!")).err == ""


def test_super_pattern_that_history_cannot_emulate_is_rejected(run, file):
    path = file("x = 3, y = 3, rule = LifeSuper\nAAA$.H$.F!")
    assert "state 8 lies beside a boundary" in run("life", path).refusal
    apart = run("life", file("x = 3, y = 4, rule = LifeSuper\nAAA$.H2$.F!"), "--at", 1)
    assert apart.code == 0 and "dropped the marks of Super's states" in apart.err
