import gzip
import random

import pytest

from termgrid import InputError
from termgrid.life import Field, Rule, open_world, read_pattern, save_world
from termgrid.life.field_choice import FieldOptions
from termgrid.life.opening import open_pattern
from tests.life.reference import (
    DEFAULT_TORUS,
    GLIDER,
    LIFE,
    PLANE,
    at_origin,
    moved,
    random_cells,
    random_rule,
    world_of,
)

GLIDERS = [
    "#N Glider\n#C x = no header\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
    "x=3,y=3\nbo$2bo$3o",
    "bo$2b\no$3o! and a remark, with $ and 3o",
    "bo\n$2bo$3o!",
    "#C no header\n#P 5 5\nbo$bbo$ooo!",
    "From a forum:\n\n    x = 0, y = 0, rule = Life\n    bo$2bo$\n    3o2!",
    "x = 3, y = 3, rule = s23/b3 bo$2bo$3o!",
    "x = 3, y = 3, skip = 1, fps = 20\nbx$\n#C a comment\n2by$3A!",
    "x = 3, y = 3\nBO$2BO$3O!",
    "x = 3, y = 3, rule = LifeHistory\nBA$.DC$E2A!",
    "#Life 1.05\n#D A small ship\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
    "x = 3, y = 3, bo$2bo$3o!",
    "x = 3, y = 3, rule = B3 / S23\nbo$2bo$3o!",
    "#Life 1.05\n#P\n *\n  *\n#P\n***",
    "#Life 1.06\n(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2) # the end",
    "#r 23/3\n#P\n.*\n..*\n***",
    "Title: glider\n#Life 1.06\n#D cells\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$.......*$\n$$$$$$$*$\n......**$\n*$\n4 1 2 3 4",
    "[M2]\n#R LifeHistory\n1 0 1 2 0\n1 0 0 3 4\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4",
    "[M2]\n.*$..*$***$\n4 0 0 0 1\n5 0 2 0 0\n6 0 0 3 0\n7 4 0 0 0",
]


def opened(content, **choices):
    return open_world(read_pattern(content, choices.get("field")), **choices)


@pytest.mark.parametrize("text", GLIDERS, ids=range(len(GLIDERS)))
def test_every_format_parses_as_text_utf16_or_gzip(text):
    for saved in (text, text.replace("\n", "\r").encode("utf-16"), gzip.compress(text.encode())):
        world = opened(saved)
        assert (at_origin(world.cells()), world.rule, world.field) == (GLIDER, LIFE, DEFAULT_TORUS)


def test_rle_run_count_applies_to_row_ends_and_may_span_lines():
    assert at_origin(opened("o3$1\n2bo!").cells()) == {(0, 0), (12, 3)}


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        *((spelling, "B36/S23") for spelling in ("B36/S23", "b63s32", "S23/B36", "23/36")),
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        *((spelling, "B36/S23") for spelling in ("B36/23", "36/S23", "23/B36", "S23/36")),
        ("/S23", "B/S23"),
        ("/B3", "B3/S"),
        ("LIFE", "B3/S23"),
    ],
)
def test_rule_spellings_are_normalized_in_every_header_form(spelling, rule):
    assert str(opened(f"x = 1, y = 1, rule = {spelling}\no!").rule) == rule
    assert str(opened(f"x = 1, y = 1\n#r {spelling}\no!").rule) == rule
    assert str(opened(f"#r {spelling}\n2o!").rule) == rule
    assert str(opened(f"#Life 1.05\n#R {spelling}\n*").rule) == rule


@pytest.mark.parametrize(
    ("suffix", "field"),
    [
        (":T30,20", Field(30, 20)),
        (":p30, 20", Field(30, 20, wrap=False)),
        (":T30", Field(30, 30)),
        *((suffix, PLANE) for suffix in (":T0,0", ":T", ":p", ":")),
        *((suffix, Field(20, 20)) for suffix in (":T20+0,20", ":T20,20-40", ":T20,")),
    ],
)
def test_rule_suffix_sets_field(suffix, field):
    assert opened(f"x = 1, y = 1, rule = B3/S23{suffix}\no!").field == field


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x=1,y=1,rule=NoSuchRule\nAB!", "'NoSuchRule'"),
        ("x=1,y=1,rule=B3/S23:K0,20\no!", "Klein bottle"),
        ("x=1,y=1,rule=B3/S23:P30+5,20\no!", "shifted"),
        ("x=1,y=1,rule=B3/S23:T8193,9\no!", "8192x8192"),
        ("x=1,y=1,rule=B03/S23:T0,9\no!", "B0"),
        ("x=2,y=1,rule=LifeHistory\nAG!", "line 2, column 2: state 7"),
        ("x=2,y=1\n\n2AC!", "line 3, column 3: state 3"),
        ("x=2,y=1\n2o$\n b?o!", "line 3, column 3: '?' does not belong"),
        ("x=2,y=1\n2o\nThis is a domino", "line 3, column 1: 'T' does not belong"),
        ("50000001o!", "over 50,000,000 live cells"),
        ("9" * 19 + "o!", "over 18 digits"),
        ("o" + ("9" * 18 + "$") * 3 + "o!", "2^61"),
        ("#Life 1.05\n.*\n.+*", "line 3, column 2: '+'"),
        ("#Life 1.06\n1 2\n3", "line 3, column 1: '3' is not a pair"),
        ("[M2]\n*$\n4 1 0 0 2", "line 3: this node refers"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: this node refers"),
        ("[M2]\n201 0 0 0 0", "1 to 200"),
    ],
)
def test_unsupported_or_malformed_file_is_rejected_with_reason(text, cause):
    with pytest.raises(InputError) as refusal:
        opened(text)
    assert cause in str(refusal.value)


def test_cxrle_header_sets_position_and_generation():
    pattern = read_pattern("#CXRLE Pos=-40,-12 Gen=77\nx = 3, y = 3\nbo$2bo$3o!")
    assert (open_world(pattern).cells(), pattern.generation) == (moved(GLIDER, -40, -12), 77)


def test_oversized_pattern_opens_on_plane_or_is_rejected(run, file):
    wide = file("81o!")
    result = run("life", wide, "--json")
    assert (result.json["field"], result.json["population"]) == ("infinite", 81)
    assert "needs 81x1" in result.err
    for choice in (["--field", "80x25"], ["--no-wrap"], ["--rule", "B3/S23:T9,9"]):
        assert "try --field 81x1" in run("life", wide, *choice).refusal
    assert run("life", file("#Life 1.06\n500 500"), "--json").json["population"] == 1


def test_huge_macrocell_runs_without_expansion(run, file):
    levels = (f"{level} " + f"{level - 3} " * 4 for level in range(4, 41))
    path = file("\n".join(["[M2]", "**$**$", *levels]))
    assert run("life", path, "--json", "--at", 1000).json["population"] == 4**38
    assert "over the limit of 50,000,000" in run("life", path).refusal
    assert "too many" in run("life", path, "--save", path.with_suffix(".rle")).refusal


@pytest.mark.parametrize("suffix", ["rle", "cells"])
@pytest.mark.parametrize("seed", range(12))
def test_rle_and_cells_files_round_trip(seed, suffix, tmp_path, monkeypatch):
    monkeypatch.setattr("termgrid.life.formats.runs._RUNS_PER_BATCH", 50)
    monkeypatch.setattr("termgrid.life.shapes.shape._TILES_PER_BATCH", 3)
    rng, path = random.Random(seed), tmp_path / f"saved.{suffix}"
    field = Field(rng.randint(1, 200), rng.randint(1, 90), wrap=seed % 3 == 1)
    cells = random_cells(rng, field, rng.choice([0, 0.003, 0.4, 1]) if seed % 3 else 0.2)
    world = world_of(cells, random_rule(rng, lowest_birth=1), field if seed % 3 else PLANE)
    save_world(world, path, generation=seed, name="A\nname")
    pattern = read_pattern(path.read_bytes())
    again = open_world(pattern)
    assert (again.rule, again.field, pattern.generation) == (world.rule, world.field, seed)
    if suffix == "cells" and not world.field.is_finite:
        assert at_origin(again.cells()) == at_origin(cells)
    else:
        assert again.cells() == cells
    assert suffix == "cells" or max(map(len, path.read_text().split("\n"))) <= 70


def test_reopened_rle_continues_from_generation_at_which_it_was_saved(run, tmp_path):
    path = tmp_path / "glider.rle"
    assert run("life", "glider", "--at", 4, "--save", path)[:2] == (0, "")
    assert path.read_text() == (
        "#CXRLE Pos=0,0 Gen=4\n#N Glider\n#O Richard K. Guy\n"
        "#C One glider, home again every 1,600 generations.\n"
        "x = 3, y = 3, rule = B3/S23:T80,25\nbo$2bo$3o!\n"
    )
    assert run("life", path, "--at", 6, "--json").json["generation"] == 10
    assert run("life", path, "--at", 6).out == run("life", "glider", "--at", 10).out


def test_failed_save_keeps_existing_file(run, file, tmp_path, monkeypatch):
    old = file("precious", "old.rle")
    monkeypatch.setattr("termgrid.life.formats.writer.MAX_BYTES", 200)
    assert "too large" in run("life", "--random", 0.5, "--save", old).refusal
    assert "cannot be written" in run("life", "glider", "--save", tmp_path / "no/x.rle").refusal
    assert ".rle, .cells or .mc" in run("life", "glider", "--save", tmp_path / "x.png").refusal
    assert (old.read_text(), list(tmp_path.iterdir())) == ("precious", [old])


def test_rule_argument_overrides_unsupported_rule_in_file():
    assert opened("x=1,y=1,rule=tlife:T9\no!", rule=Rule()).field == Field(9, 9)


@pytest.mark.parametrize("seed", range(4))
def test_fuzzed_file_parses_or_raises_input_error(seed):
    rng, outcomes = random.Random(seed), set()
    typed = ["!c\n.O.\n..O\nOOO", "0 1 0\n1 1 0", "1, 2\n3, 4", "+--+\n|@ |\n+--+", "[[0,1],[1,1]]"]
    for _ in range(500):
        text = rng.choice([*GLIDERS, *typed * 2]).encode()
        data = bytearray(gzip.compress(text, mtime=0) if rng.random() < 0.1 else text)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            junk = rng.choice([rng.randbytes(1), bytes(rng.choices(b"0199$!#-,| \n\t*.ob=x", k=2))])
            data[at : at + rng.choice([0, 1, 5, 50])] = junk
        try:
            assert opened(bytes(data)).population >= 0
            outcomes.add("pattern")
        except InputError as error:
            assert "\n" not in str(error)
            outcomes.add("error")
    assert outcomes == {"pattern", "error"}


def test_overly_scattered_cells_are_rejected(monkeypatch):
    monkeypatch.setattr("termgrid.life.shapes.builder.MAX_BRANCHES", 100)
    with pytest.raises(InputError, match="too scattered"):
        opened("9999bo9999$" * 50)


def test_truncated_rle_gives_note():
    assert "2 of 3 rows" in read_pattern("x = 3, y = 3\nbo$2bo").notes[0]


@pytest.mark.parametrize(
    ("line", "rule", "is_noted"),
    [
        ("#Reference: my notes, sheet 1/2", "B3/S23", False),
        ("#rotated/mirrored", "B3/S23", False),
        ("#R -22 -57", "B3/S23", False),
        ("#R Redrawn from a book, sheet 1/2", "B3/S23", True),
        ("#R 3/4 of the cells die", "B3/S23", True),
        ("#R B52 bomber", "B3/S23", True),
        ("#R https://example.org/1/2", "B3/S23", True),
        ("#R 34678/3678 Day & Night", "B3678/S34678", False),
        ("#R B36 / S23, which has a replicator", "B36/S23", False),
        ("#R23/36", "B36/S23", False),
        ("#Rule: B36/S23", "B36/S23", False),
    ],
)
def test_hash_r_comment_is_not_mistaken_for_rule(line, rule, is_noted):
    for text in (f"{line}\nx = 2, y = 1\n2o!", f"#Life 1.05\n{line}\n**"):
        pattern = read_pattern(text)
        assert (str(open_world(pattern).rule), bool(pattern.notes)) == (rule, is_noted)


@pytest.mark.parametrize(
    "rule",
    ["WireWorld", "B2-a/S12 Just Friends", "345/2/4 Star Wars", "R5,C0,M1,S34..58,B34..45,NM"],
)
def test_hash_r_line_accepts_any_rule_family(rule):
    assert str(opened(f"#Life 1.05\n#R {rule}\n**").rule) == rule.split()[0]


@pytest.mark.parametrize("rule", ["NoSuchRule", "JvN29"])
def test_hash_r_line_with_unsupported_rule_is_rejected(rule):
    with pytest.raises(InputError, match=rule):
        opened(f"#Life 1.05\n#R {rule}\n**")


@pytest.mark.parametrize(
    ("header", "corner"),
    [
        ("x = 8, y = 6", (-4, -3)),
        ("x = 1, y = 1", (0, 0)),
        ("x = 0, y = 0", (-10, -7)),
        ("x = 3, y = 0", (-10, -7)),
        ("x = 22, y = 3", (-10, -7)),
        ("#CXRLE Pos=2,3\nx = 0, y = 0", (2, 3)),
        ("#N Late\n#CXRLE Pos=2,3\nx = 3, y = 3", (-1, -1)),
    ],
)
def test_bounded_rle_placement_matches_golly(header, corner):
    assert opened(f"{header}, rule = B3/S23:P21,14\nbo$2bo$3o!").cells() == moved(GLIDER, *corner)


def test_cells_outside_bounded_grid_are_moved_inside():
    pattern = read_pattern("x = 1, y = 1, rule = B3/S23:P6,6\n5o!")
    start = open_pattern(pattern, None, FieldOptions())
    assert start.world.population == 5 and "moved" in start.notes[0]
    assert open_world(pattern) == start.world and pattern.notes == []


def test_b0_rule_prints_emulation_note(run, file):
    assert "emulated as Golly does" in run("life", file("x = 1, y = 1, rule = B03/S23\no!")).err
    assert "Golly emulates B0" in run("life", "--random", 0.3, "--rule", "B03/S23").err
    assert "B0" not in run("life", "--random", 0.3).err


FIRSTS = ["x = 3, y = 1\n3o!", "!Name: Blinker\nOOO", "#Life 1.06\n0 0\n1 0\n2 0"]
SECONDS = ["#N Block\nx = 2, y = 2\n2o$2o!", "!Name: Block\nOO\nOO", "#Life 1.05\n**\n**"]


@pytest.mark.parametrize("second", SECONDS)
@pytest.mark.parametrize("first", FIRSTS)
def test_first_of_two_patterns_is_used_with_note(first, second):
    pattern = read_pattern(f"{first}\n\nAnd here is another one:\n{second}\n")
    assert pattern.shape.population == 3 and "took the first pattern" in pattern.notes[0]


def test_headerless_second_pattern_is_noted_but_trailing_prose_is_not():
    assert "at line 3" in read_pattern("x = 3, y = 1\n3o!\n2o$2o!").notes[0]
    assert "at line 2" in read_pattern("3o!\n!Name: Block\nOO\nOO").notes[0]
    assert read_pattern("x = 3, y = 1\n3o!\nSo pretty! It has 3 cells.\nBob").notes == []
