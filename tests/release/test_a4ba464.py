"""The Python names that release a4ba464's manual promises, used as it describes them."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from termgrid import Canvas, Color, Glyphs, Ink, InputError, Mouse, Report, Style, draw_grid

HERE = Path(__file__).parent / "a4ba464"
NAMES = {
    "termgrid": "Binding Canvas Color Controls Glyphs Ink InputError Launch Mouse Report Sample"
    " Scene Source Style draw_grid",
    "termgrid.life": "Fate Field Rule World identify open_world read_pattern save_world soup",
    "termgrid.frogger": "Journey Road generate_traffic read_moves read_traffic solve",
    "termgrid.sled": "Forest Slope rank_slopes read_forest",
}


@pytest.mark.parametrize("module", NAMES)
def test_released_names_are_exported(module):
    for name in NAMES[module].split():
        assert name in import_module(module).__all__
        assert getattr(import_module(module), name).__name__ == name


def test_console_script_entry_point_works(capsys):
    from termgrid.cli import main

    assert main(["sled", "example"]) == 0 and "part 2: 336" in capsys.readouterr().out


def test_record_types_keep_field_names_and_order():
    kind, x, y = Mouse(kind="press", x=1, y=2)
    assert (kind, x, y) == ("press", 1, 2)
    style = Style(color=Color.RED, background=Color.BLUE, bold=True, reverse=False)
    assert style == Style(Color.RED, Color.BLUE, True) and style._replace(bold=False) != style
    assert Ink(style=style, narrow="a", wide="bb", large="c") == Ink(style, "a", "bb", "c")
    assert Report(lines=[], data={}, remark="r", exit_code=1) == Report([], {}, "r", 1)
    assert str(InputError(cause="odd", line=2, column=3)) == "line 2, column 3: odd"
    assert " ".join(color.name for color in Color) == (
        "DEFAULT RED GREEN AMBER BLUE MAGENTA CYAN GREY"
    )
    assert [glyphs.name for glyphs in Glyphs] == ["ASCII", "BLOCKS", "BRAILLE"]


def test_canvas_api_works_as_released():
    canvas = Canvas(11, 6)
    canvas.frame(x=1, y=1, width=9, height=4)
    canvas.region(x=1, y=1, width=2, height=1).fill(char="~", style=Style(Color.CYAN))
    canvas.text(x=8, y=1, text="a\x1b", style=Style(bold=True))
    canvas.centered(y=2, text="mid")
    canvas.region(1, 3, 9, 2).paragraph(y=0, text="one two three")
    assert (canvas.width, canvas.height, canvas.glyphs) == (11, 6, Glyphs.ASCII)
    assert canvas.lines() == [
        "+---------+",
        "|~~     a?|",
        "|   mid   |",
        "| one two |",
        "|  three  |",
        "+---------+",
    ]


@pytest.mark.parametrize(
    ("size", "lines"),
    [
        ((3, 2), [' "o', '"""']),
        ((3, 3), [" O", "  O", "OOO"]),
        ((8, 5), ["+------+", "|  []  |", "|    []|", "|[][][]|", "+------+"]),
    ],
)
def test_draw_grid_output_matches_release(size, lines):
    canvas = Canvas(*size)
    draw_grid(canvas=canvas, cells=[[0, 1, 0], [0, 0, 1], [1, 1, 1]], inks=[Ink()])
    assert canvas.lines() == lines


def test_life_api_works_as_released(tmp_path):
    from termgrid.life import Field, Rule, identify, open_world, read_pattern, save_world, soup

    pattern = read_pattern("#N Glider\nbo$2bo$3o!")
    assert (pattern.name, pattern.generation, pattern.notes) == ("Glider", 0, [])
    world = open_world(pattern, field=Field.infinite())
    later = world.after(4_000_000)
    assert later.population == 5 and (1_000_000, 999_999) in later.cells()
    assert identify(world)[:4] == ("spaceship", 4, (1, 1), 0)
    high = soup(0.35, seed=1, field=Field(200, 100, wrap=False), rule=Rule.parse("B36/S23"))
    assert (str(high.rule), high.field) == ("B36/S23", Field(width=200, height=100, wrap=False))
    save_world(high.after(50), tmp_path / "soup.rle", generation=50)
    saved = read_pattern((tmp_path / "soup.rle").read_bytes())
    assert saved.generation == 50 and open_world(saved).cells() == high.after(50).cells()


def test_frogger_api_works_as_released():
    from termgrid.frogger import Journey, generate_traffic, read_moves, read_traffic, solve

    road = read_traffic("<=]  o\n[=>\n<oo)\no  o\n[##|>")
    journey = Journey(road, solve(road, goal="score"))
    assert journey.squash is None and len(journey.moves) == road.frames == 54
    frog = journey.frog
    assert (frog.crossings, len(frog.corners), frog.confined, frog.score) == (8, 0, True, 10)
    assert Journey(road, read_moves("v")).squash.cause == "off-grid"
    assert generate_traffic(500, seed=1).frames == 500


def test_sled_api_works_as_released():
    from termgrid.sled import Slope, rank_slopes, read_forest

    forest = read_forest("..#\n#..\n.##")
    assert forest.trees_on(Slope(right=1, down=1)) == 1
    assert rank_slopes(forest, max_down=1)[0] == (Slope(0, 1), 1)


def test_released_example_plugin_still_works(plugin, spawn, terminal):
    plugin("ant", (HERE / "ant.py").read_text(), "Ant")
    result = spawn("ant", "--at", 500, "--json").json
    released = json.loads((HERE / "ant.json").read_text())
    assert (result["frame"], result["status"]) == (released["frame"], released["status"])
    pairs = zip("\n".join(result["picture"]), "\n".join(released["picture"]), strict=True)
    # The one correction: the release drew the ant like any other cell.
    assert [now for now, then in pairs if now != then] == ["@"]
    app = terminal("ant", "--paused").see("frame 0 .*marked 0")
    app.send("n\x1b[D")
    app.see("frame 999 ").send("q")
    assert app.exit_code() == 0


def test_plugin_using_every_released_member_still_works(plugin, spawn, terminal, file):
    plugin("every", (HERE / "every_member.py").read_text(), "EveryMember")
    path = file("hello")
    result = spawn("every", path, "--size", 3, "--no-mouse", "--at", 4, "--json")
    assert result.json == {"frame": 4, "text": "hellohellohello"}
    assert (result.code, result.err) == (1, "termgrid: opened\n")
    app = terminal("every", path, "--paused").see(r"tick 5 \| 3 fps \| paused \| 1 strides")
    app.send("\x1b[<0;3;2M\x1b[<35;4;2M")
    app.see("mice: press 2,1\n").send("\t")
    app.see("tab at 0 on 80 columns in ascii").send("a")
    app.see("where to").send("7")
    app.see("where to.*7").send("\r")
    app.see("sure").send("y")
    app.see("tick 12 ").send("w")
    app.see("worked").send("q")
    app.see("unsaved").send("y")
    assert app.exit_code() == 0
