"""Larger than Life and HROT: their notations, and stepping against a plain reference."""

import pickle
import random

import numpy as np
import pytest

from termgrid import InputError
from termgrid.base import Box
from termgrid.life import Field, Rule, identify, open_world, read_pattern
from termgrid.life.core.filters import filter_for
from termgrid.life.engines import make_world, ranges
from termgrid.life.shapes.builder import shape_from_array
from tests.support import press, shown, watch

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
# The weights of each neighbourhood at range 2.
PICTURES = {
    "M": "11111 11111 11011 11111 11111",
    "N": "00100 01110 11011 01110 00100",
    "C": "01110 11111 11011 11111 01110",
    "2": "00100 01110 11011 01110 00100",
    "+": "00100 00100 11011 00100 00100",
    "X": "10001 01010 00000 01010 10001",
    "*": "10101 01110 11011 01110 10101",
    "#": "01010 11111 01010 11111 01010",
    "B": "01010 10101 01010 10101 01010",
    "D": "10101 01010 10001 01010 10101",
    "H": "11100 11110 11011 01111 00111",
    "A": "10100 01100 11011 00110 00101",
    "3": "00100 00100 11000 00010 00001",
    "G": "12321 24642 36963 24642 12321",
    "L": "011111110 111111111 111101111 011111110 001111100",
    "@891893": "10001 00100 01010 00100 10011",
    "@891893L": "10001 00100 01010 00100 10011",
    "W1020304050607010203040001": "10203 04050 60701 02030 40001",
}
FIELDS = [Field.infinite(), Field(16, 14), Field(17, 13, wrap=False), Field(0, 14), Field(5, 4)]


def reference_step(cells, shape, born, survive, states, wraps, corner):
    """Step a dict of cells. `wraps` gives the cell that a position stands for, or None."""
    rows = [list(map(int, row)) for row in PICTURES[shape].split()]
    weights = {
        (x - len(row) // 2, y - 2): w for y, row in enumerate(rows) for x, w in enumerate(row)
    }
    near = {wraps((x - a, y + b)) for x, y in cells for a, b in weights}
    following = {}
    for x, y in near - {None}:
        flip = -1 if shape.endswith("L") and (x + y - sum(corner)) % 2 else 1
        seen = (w for (a, b), w in weights.items() if cells.get(wraps((x + a, y + flip * b))) == 1)
        count, state = sum(seen), cells.get((x, y), 0)
        fires = count in (survive if state else born) and state < 2
        following[x, y] = 1 if fires else state and (state + 1) % states
    return {cell: state for cell, state in following.items() if state}


def states_in(world):
    box = world.bounds() or Box(0, 0, 0, 0)
    cells = world.window(box)
    return {(x + box.left, y + box.top): cells[y, x] for y, x in np.argwhere(cells).tolist()}


@pytest.mark.parametrize("shape", PICTURES)
def test_each_neighbourhood_matches_reference(shape, core, monkeypatch):
    rng = random.Random(shape)
    monkeypatch.setattr(ranges, "_WORK_PER_LEAP", rng.choice([1, 10**6]))
    for field in FIELDS[: 4 if shape.endswith("L") else 5]:
        states, low = rng.choice([2, 2, 4]), rng.randint(2, 4)
        rule = Rule.parse(f"R2,C{states},S0,{low}-7,B{low}-{low + 1},9,N{shape}")
        soup = np.random.default_rng(low).integers(2, size=(4, 5), dtype=np.uint8)
        world = make_world(shape_from_array(soup, -2, -2), rule, field)
        cells = states_in(world)

        def wraps(cell, field=field):
            cell = field.wrapped(cell)
            return cell if field.is_plane or field.box.has(*cell) else None

        for _ in range(4):
            counts = {low, low + 1, 9}, {0, *range(low, 8)}
            cells = reference_step(cells, shape, *counts, states, wraps, field.box[:2])
        assert states_in(world.after(4)) == cells, field


def test_generation_computed_in_small_work_slices_equals_one_computed_at_once(core, monkeypatch):
    soup = np.random.default_rng(1).integers(2, size=(90, 150), dtype=np.uint8)
    world = make_world(shape_from_array(soup, 0, 0), Rule.parse(BOSCO), Field.infinite())
    whole = world.after(2)
    monkeypatch.setattr(ranges, "_WORK_PER_LEAP", 1)
    monkeypatch.setattr(ranges, "_WORK_PER_LEAP_UNCOMPILED", 1)
    assert world.leap(2) == (world, 0) and world.after(2) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole


def test_range_1_spellings_match_life():
    glider = read_pattern("bo$2bo$3o!")
    for spelling in "1,3,3,3,4", "R1,C0,M0,S2..3,B3..3,NM", "r1,c2,s2-3,b3":
        assert (
            open_world(glider, Rule.parse(spelling)).after(9).cells()
            == open_world(glider).after(9).cells()
        )


def test_weights_may_be_negative_and_differ_by_state():
    row = read_pattern("x = 3, y = 1, rule = R1,C3,S,B4,NW000309000,012\nB.B!")
    assert sorted(states_in(open_world(row).after(1)).items()) == [((0, 0), 1)]


@pytest.mark.parametrize("shape", "MNH+X*#A3")
def test_generation_cost_is_independent_of_range(shape):
    costs = [
        filter_for(Rule.parse(f"R{r},C2,S,B1,N{shape}").long_range.weights).cost for r in (50, 200)
    ]
    assert costs[0] == costs[1]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("5,34,45,34,58", BOSCO),
        ("r5,c2,m1,s34..58,b34..45,nm", BOSCO),
        ("R3,C0,S7-12,0,13,B20-27,8,NM", "R3,C2,S0,7-13,B8,20-27"),
        ("R2,C3,S,B1,NH", "R2,C3,S,B1,NH"),
        ("w22", "W22"),
    ],
)
def test_rule_spellings_have_one_canonical_name(spelling, name):
    assert str(Rule.parse(spelling)) == name


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R2,C300,S1,B1", "over 256 states"),
        ("R2,C2,S5-1,B1", "run backward"),
        ("R2,C2,S1,B1,NQ", "neighbourhood is not one of"),
        ("R2,C2,S1,B1,NMM", "does not belong"),
        ("R2,C2,S1,B1,N@12", "needs 6 hexadecimal digits"),
        ("R1,C2,S1,B1,NW111111111,11", "starting with 0"),
        ("R2,C2,B1", "neither like"),
        ("W23", "even"),
    ],
)
def test_invalid_rule_is_rejected_with_reason(spelling, words):
    with pytest.raises(InputError, match=words):
        Rule.parse(spelling)


def test_elementary_rule_draws_history_downward(run, file):
    out = run("life", file("x = 1, y = 1, rule = W30\no!"), "--at", 3).out
    assert out.split() == ["...O...", "..OOO..", ".OO..O.", "OO.OOOO"]


def test_identify_handles_ship_faster_than_one_cell_per_generation():
    world = open_world(read_pattern("x = 1, y = 1, rule = R2,C2,S,B1,N@002000\no!"))
    assert identify(world)[:3] == ("spaceship", 1, (2, 0))


def test_saving_triangular_grid_pattern_keeps_orientation_of_each_cell(run, file):
    path = file("x = 3, y = 1, rule = R1,C2,S1,B1,NL\nobo!", "a.rle")
    cells = open_world(read_pattern(path.read_text())).cells()
    assert all((x + y) % 2 == 0 for x, y in cells)
    assert read_pattern(run("life", path, "--save", "-").out).shape.cells() == cells


@pytest.mark.parametrize("suffix", ["rle", "mc"])
def test_long_range_pattern_round_trips(run, tmp_path, suffix):
    soup = "life", "--random", 0.5, "--seed", 1, "--rule", f"{BOSCO}:T40,30"
    run(*soup, "--at", 3, "--save", tmp_path / f"a.{suffix}")
    assert run("life", tmp_path / f"a.{suffix}", "--at", 4).out == run(*soup, "--at", 7).out != ""


def test_unsupported_surface_or_census_is_rejected_for_long_range_rule(run):
    soup = "life", "--random", 0.5, "--rule"
    assert run(*soup, f"{BOSCO}:T4,30", "--json").json["field"] == "10x30"
    assert "does not run on" in run(*soup, f"{BOSCO}:K30*,30").refusal
    assert "nearest neighbours" in run(*soup, BOSCO, "--census").refusal
    assert "bounded" in run(*soup, "R2,C2,S,B0", "--field", "infinite").refusal


def test_birth_on_zero_fills_finite_field(core):
    for field in Field(9, 8), Field(9, 8, wrap=False):
        world = open_world(read_pattern("o!"), Rule.parse("R2,C2,S,B0"), field)
        assert world.after(1).population == 72 - 25


def test_long_range_pattern_is_editable_in_player():
    player = watch("life", "--random", 0, "--rule", "R2,C2,S,B1", "--field", "infinite")
    assert "pop 24" in shown(press(player, "e", "enter", "escape", "."))
