"""Which field a pattern opens on, and that every answer uses that field."""

import random

import pytest

from termgrid.life import Field, open_world, read_pattern
from termgrid.life.seeds import seed_samples
from termgrid.player.events import Paste
from tests.life.reference import DEFAULT_TORUS, PLANE, step
from tests.support import press, shown, watch

SEEDS = {sample.name: sample.path.read_text() for sample in seed_samples()}
GUN = SEEDS["gosper-gun"].replace(":P0,0", "")
R_ROWS = ".OO\nOO.\n.O.\n"
R_ON_THE_FIELD = "\n".join(row.ljust(80, ".") for row in [*R_ROWS.split(), *[""] * 22])


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("b2o$2o$bo!", "infinite"),
        (f"!Name: R\n{R_ROWS}", "infinite"),
        ("#Life 1.06\n1 0\n2 0\n0 1\n1 1\n1 2", "infinite"),
        (GUN, "infinite"),
        ("2o8bo$2o9bo$9b3o!", "infinite"),  # a glider and a block drift apart
        ("2o$2o22$2o$2o!", "infinite"),  # two blocks touch at the seam
        ("x = 1, y = 1, rule = B03/S23\no!", "infinite"),
        ("x = 2, y = 1, rule = /2/3\n2A!", "infinite"),
        ("bo$2bo$3o!", "80x25"),
        ("o!", "80x25"),
        ("2o$2o21$2o$2o!", "80x25"),  # one empty row between them at the seam
        ("x = 3, y = 3, rule = B3/S23:T80,25\nb2o$2o$bo!", "80x25"),
        (R_ROWS, "80x25"),
        ("! my start\n011\n110\n010\n", "80x25"),
        ("1 0\n2 0\n0 1\n1 1\n1 2\n", "80x25"),
        ("grid = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]\nname = 'R'", "80x25"),
        (f"!Name: R\n{R_ON_THE_FIELD}", "80x25"),
        (SEEDS["brians-brain"].replace("\n", "\r\n"), "80x25"),
    ],
)
def test_library_and_cli_choose_same_default_field(run, file, text, field):
    assert str(open_world(read_pattern(text)).field) == field
    assert run("life", file(text), "--at", 3, "--json").json["field"] == field


@pytest.mark.parametrize("answer", ["--at=1103", "--identify", "--census"])
def test_default_field_is_same_for_at_identify_and_census_options(run, file, answer):
    sources = ["r-pentomino", file(R_ROWS), "--random=0.01", "lwss"]
    fields = [run("life", each, answer, "--json").json["field"] for each in sources]
    assert fields == ["infinite", "80x25", "80x25", "80x25"]


def test_field_option_overrides_automatic_plane(run):
    on_plane = run("life", "r-pentomino", "--at", 1103, "--json")
    on_torus = run("life", "r-pentomino", "--at", 1103, "--json", "--field", "80x25")
    assert (on_plane.json["population"], on_torus.json["population"]) == (116, 95)
    assert "so it is on the infinite plane" in on_plane.err and on_torus.err == ""


@pytest.mark.parametrize(("width", "field"), [(3, "80x25"), (80, "infinite")])
def test_pattern_repeating_after_search_limit_opens_on_plane(width, field):
    """An electron circles a loop of wire, which winds to and fro if it is wide."""
    rows = [["."] * width for _ in range(25)]
    for y in range(0, 25, 2):
        rows[y][1:-1] = "C" * (width - 2)
    for y in range(1, 25, 2):
        rows[y][-1 if y % 4 == 1 else 0] = "C"
    rows[0][1] = "A"
    text = "x = 0, y = 0, rule = WireWorld\n" + "$".join(map("".join, rows[:23])) + "!"
    assert str(open_world(read_pattern(text)).field) == field


def test_pattern_defaulting_to_torus_has_same_population_on_plane():
    rng = random.Random(1)
    fields = set()
    for _ in range(40):
        rows = ("".join(rng.choices("bo", k=4)) for _ in range(4))
        world = open_world(read_pattern("x = 4, y = 4\n" + "$".join(rows) + "!"))
        fields.add(world.field)
        if world.field == DEFAULT_TORUS:
            cells = world.cells()
            for _ in range(200):
                cells = step(cells, field=PLANE)
            assert world.after(200).population == len(cells)
    assert fields == {Field(), PLANE}


def test_termgrid_field_variable_is_overridden_by_file_and_option(run, monkeypatch):
    monkeypatch.setenv("TERMGRID_FIELD", "30x20")
    asked = [["r-pentomino"], ["--random", 0.3], ["acorn"], ["glider", "--field", "9x9"]]
    fields = [run("life", *each, "--json").json["field"] for each in asked]
    assert fields == ["30x20", "30x20", "infinite", "9x9"]
    monkeypatch.setenv("TERMGRID_FIELD", "wide")
    assert "TERMGRID_FIELD: 'wide' is not a field" in run("life", "glider").refusal


def test_identify_also_reports_fate_on_infinite_plane_unless_field_is_given(run, file):
    fate = run("life", file(R_ROWS), "--identify", "--json").json["fate"]
    assert (fate["kind"], fate["on_plane"]["kind"]) == ("oscillator", "settles")
    assert run("life", file(GUN), "--identify", "--json").json["fate"]["on_plane"]["kind"] == "gun"
    named = run("life", "glider", "--identify", "--json", "--field", "80x25")
    assert "on_plane" not in named.json["fate"]


def test_rle_on_stdout_names_default_torus_only_once_pattern_has_wrapped(run, tmp_path):
    assert "rule = B3/S23\n" in run("life", "lwss", "--at", 4, "--save", "-").out
    assert "rule = B3/S23\n" in run("life", "r-pentomino", "--at", 900, "--save", "-").out
    assert ":T80,25" in run("life", "lwss", "--at", 80, "--save", "-").out
    assert "names the 80x25 torus" in run("life", "lwss", "--save", tmp_path / "a.rle").err


def test_shift_t_restarts_pasted_pattern_on_plane():
    player = press(watch("life", "glider"), "c", Paste(GUN), "enter", "e", "g", *"1000", "enter")
    assert press(player, "T").frame == 0
    assert "pop 536" in shown(press(player, "g", *"3000", "enter"))
