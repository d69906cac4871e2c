"""Extracting grids embedded in forum posts, source code and data files."""

import json
import random

import numpy as np
import pytest

from termgrid import InputError
from termgrid.frogger import read_traffic
from termgrid.life import open_world, read_pattern
from termgrid.sled import read_forest

ROWS = [".#...", "..#..", "###..", "....."]
CELLS = {(x, y) for y, row in enumerate(ROWS) for x, mark in enumerate(row) if mark == "#"}
BITS = [[int(mark == "#") for mark in row] for row in ROWS]
FLAT = [bit for row in BITS for bit in row]
DRAWN = "\n".join(ROWS)
LANES = ["<=]  o", "[=> 8", "<oo)", "", "[##|>  (o)"]


def each(template, between="\n", rows=ROWS):
    return between.join(template % row for row in rows)


def listed(template, values=("0", "1"), comma=", "):
    return each(template, rows=[comma.join(values[bit] for bit in row) for row in BITS])


GRIDS = {
    "json": json.dumps({"name": "A [1]", "size": [5, 4], "version": "1.0", "board": BITS}),
    "json, indented": json.dumps({"size": [5, 4], "start": {"state": BITS}}, indent=2),
    "json strings": json.dumps({"tags": ["ship", "small"], "rows": ROWS, "alive": "#"}, indent=1),
    "json string": json.dumps({"width": 5, "map": DRAWN}),
    "json characters": json.dumps([list(row) for row in ROWS]),
    "json booleans": json.dumps(np.array(BITS, bool).tolist()),
    "json flat": json.dumps({"width": 5, "height": 4, "cells": FLAT}, indent=2),
    "json flat string": json.dumps({"width": 5, "cells": "".join(ROWS)}),
    "numpy": str(np.array(BITS)),
    "numpy floats": repr(np.array(BITS, np.float32)),
    "numpy booleans": str(np.array(BITS, bool)),
    "numpy characters": repr(np.array([list(row) for row in ROWS])),
    "numpy wrapped": np.array2string(np.array(BITS, float), max_line_width=10),
    "printed rows": listed("[%s]", ("False", "True")),
    "python": "import numpy as np\n# it's a ship\nx = 5\nNEAR = [(-1, 0), (1, 0)]\n"
    f"grid = np.array([\n{listed('    [%s],  # row [0]')}\n], dtype=int)\nprint(grid[0][1])",
    "javascript": f"const grid = [ // rows\n{each('  %r.split(``),')}\n];",
    "template": f"const map = `\n{DRAWN}\n`.trim();",
    "c": f"#define H 4\n/* a\n * b */\nint g[H][5] = {{\n{listed('  {%s},')}\n}};",
    "c flat": f"static char g[] = {{\n{listed('  %s,')}\n}};",
    "c strings": "char *g =\n" + each('  "%s\\n"') + ";",
    "java": f"class A {{ int[][] g = new int[][] {{\n{listed('new int[] {%s},')}\n}}; }}",
    "rust": f"let g: [[u8; 5]; 4] = [\n{listed('[%s],', ('0u8', '1u8'))}\n];",
    "rust vectors": f"let g = vec![\n{listed('vec![%s],', ('Cell::Dead', 'Cell::Alive'))}\n];",
    "go": f"g := [4][5]bool{{\n{listed('{%s},', ('false', 'true'))}\n}}",
    "rust raw": f'let g = r#"\n{DRAWN}\n"#;',
    "yaml": "rows:\n" + each('  - "%s"'),
    "curly quotes": each("\u201c%s\u201d,"),
    "nulls": listed("[%s],", ("null", "1")),
    "prompt": f">>> a\n{np.array(BITS)!r}\n>>>",
    "size first": f"4 5\n{np.array(BITS)}",
    "matlab": "g = [" + listed("%s;", comma=" ").replace("\n", " ") + "];",
    "quoted rows": each('    "%s",'),
    "triple quotes": f'MAP = """\\\n{DRAWN}\n"""',
    "indented quotes": f"def f():\n    return '''\n{each('    %s')}\n    '''",
    "tags": f"Look:\n[CODE]{DRAWN}[/CODE] Nice?",
    "fence": f"My grid\n\n```python\ngrid = {BITS}\n```\nIt's small.",
    "tildes": f"~~~\n{DRAWN}\n~~~",
    "emoji": listed("%s", ("⬜\ufe0f", "⬛\ufe0f"), ""),
    "dark emoji": listed("%s", ("⬛\ufe0f", "⬜\ufe0f"), ""),
    "colours": listed("%s", ("🟦", "🟥"), " "),
    "quoted emoji": listed('"%s",', ("⚫", "🌲"), ""),
}


def life_cells(text):
    return open_world(read_pattern(text)).cells()


@pytest.mark.parametrize("kind", GRIDS)
def test_grid_embedded_in_code_or_markup_parses_like_plain_grid(kind):
    assert life_cells(GRIDS[kind]) == life_cells(DRAWN)
    assert read_forest(GRIDS[kind]).trees.tolist() == np.array(BITS, bool).tolist()
    assert read_pattern(GRIDS[kind]).notes or kind == "tildes"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"width": 9, "cells": sorted(CELLS)}, indent=2),
        json.dumps([{"y": y, "x": x} for x, y in CELLS]),
        json.dumps(
            [{"row": y, "col": x, "alive": (x, y) in CELLS} for x in range(5) for y in range(4)]
        ),
        f"alive = {CELLS}",
        f"List.of({each('new Point(%d, %d)', ', ', CELLS)});",
        f"let cells = [{each('{x: %d, y: %d}', ', ', CELLS)}];",
        str(np.array(sorted(CELLS))),
    ],
)
def test_coordinates_embedded_in_code_or_json_are_parsed(text):
    assert life_cells(text) == {(x - 40, y - 12) for x, y in CELLS}


@pytest.mark.parametrize(
    "values",
    [("0.000e+00", "1.000e+00"), ("FALSE", "TRUE"), ("0E+00", "1E+00"), ("\uff10", "\uff11")],
)
def test_delimited_table_parses_without_brackets(values):
    assert life_cells(listed("%s", values, ";")) == life_cells(DRAWN)


def test_json_points_with_x_and_y_keys_are_read_in_x_y_order():
    assert "x y" in read_pattern('[{"x": 2, "y": 30}]').notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"title": "Ship", "rule": "B36/S23", "wrap": True, "grid": BITS}),
        json.dumps({"name": "Ship", "rule": {"birth": [3, 6], "survival": [2, 3]}, "g": BITS}),
        json.dumps({"name": "Ship", "rle": "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"}),
        "[code]#N Ship\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code]",
        f"name = 'Ship'\nrule = '23/36'\ngrid = {BITS}",
    ],
)
def test_name_and_rule_next_to_grid_are_read(text):
    pattern = read_pattern(text)
    world = open_world(pattern)
    assert (pattern.name, str(world.rule), world.population) == ("Ship", "B36/S23", 5)
    assert ("wrap" in text) == ("left out 'wrap'" in pattern.notes)


@pytest.mark.parametrize(
    "text",
    [
        "#C [code] [[0,1],[1,1]] [/code]\nbo$2bo$3o!\nSee [(1, 2), (3, 4)]",
        f'The "ooo" ship\n{DRAWN}',
        '."..\n..".\n""".\n',
        '"0","1","0"\n"0","0","1"\n"1","1","1"',
        "[., #, .]\n[., ., #]\n[#, #, #]",
    ],
)
def test_brackets_and_quotes_in_plain_pattern_are_not_parsed_as_code(text):
    assert len(life_cells(text)) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (repr(np.eye(50, dtype=int)), "line 1: '...' stands for cells"),
        ("[[0 1 0]\n ...\n [1 1 0]]", "line 3: '...' stands for cells"),
        (f"a = {BITS}\nb = {BITS}", "line 1: cannot tell whether 'a' on line 1 or 'b' on line 2"),
        (json.dumps([BITS, BITS]), "line 1: cannot tell whether"),
        ("g = [[0, 2, 0, 3],\n [2, 2, 0, 0]]", "line 1: these rows are neither"),
        ('```\ng = [\n ".#.",\n\n // next\n ".q#",\n]\n```', "line 6: cannot tell whether 'q'"),
        ("Hi\n[code]\nx = 2, y = 1\no?![/code]", "line 4, column 2: '?'"),
        ("⬜⬛\n⬜🟥\n⬜⬛", "line 2: '🟥' is one of 3 kinds"),
        ("🟦🟥\n🟥🟦", "cannot tell which of"),
        ('"..#",\n".#.",\noops\n"###"', "line 1: cannot tell whether the one on line 1 or"),
        ("g = [[0, 1, 0], [0, 0, 1], [1] * 3]", "line 1"),
        ('g = (".#.", "..#", "#" * 3)', "line 1: some rows of this grid are computed"),
        ('g = (".#.", "..#", 3 * "#")', "line 1: some rows of this grid are computed"),
        ('g = ".#.", "..#", "#" * 3', "line 1: some rows of this grid are computed"),
        ('g = (TOP, ".#.", "..#")', "line 1: some rows of this grid are computed"),
        ('char *g[] = {".#.", "..#", last};', "line 1: some rows of this grid are computed"),
        (f"g = {BITS}\ng[3][4] = 1", "line 2: this statement sets a cell"),
        (f"cells = [(1, 0), (2, 5)]\nmask = {BITS}", "line 1: cannot tell whether 'cells'"),
        ("g = [[0, 1, 0], BLANK, [0, 0, 1]]", "line 1"),
        ("g = [[0, 1, 0], [0, what, 1]]", "line 1"),
        ("[[0, 1, 0],\n [0, NaN, 1],\n [1, 1, 1]]", "line 2: this row has a value"),
        ("[[0,\n1,\n0], [0,\nNaN,\n1]]", "line "),
        ("NaN,4\n12,5\n10,6", "line 1, column 1: 'NaN,4' is not a pair"),
        ("cell 3 4\nq", "line 2, column 1: cannot tell whether 'q'"),
        ("cell 3 4\ncell 4 5\nq", "line 1: 2 lines such as 'cell 3 4' would be skipped"),
    ],
)
def test_ambiguous_grid_error_reports_original_line_number(text, message):
    with pytest.raises(InputError) as refusal:
        read_pattern(text)
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(
    "template",
    [
        "```\n%s\n```",
        "Mine:\n[code]\n%s\n[/code]",
        "[code]%s[/code]",
        'road = """\n%s\n"""',
        json.dumps(LANES),
    ],
)
def test_traffic_embedded_in_code_or_markup_is_parsed(template):
    text = template.replace("%s", "\n".join(LANES))
    assert list(read_traffic(text).lines.values()) == LANES


def test_five_line_traffic_file_is_never_parsed_as_code():
    rng = random.Random(1)
    for _ in range(300):
        lanes = ["".join(rng.choices("[]()\"'`,o=", k=rng.randint(1, 6))) for _ in range(5)]
        assert list(read_traffic("\n".join(lanes)).lines.values()) == lanes
    notes = []
    assert read_traffic(each('"%s",', rows=LANES), notes).lines[1] == '"<=]  o",'
    assert "as vehicles" in notes[0]


@pytest.mark.parametrize("piece", ["[", "[]", '"a', '\\"', "'''a", "/*", "[code]", "a=", "```\n"])
def test_pathological_nesting_raises_one_line_input_error(piece):
    """The time taken to reject the input is measured in benchmarks/limits.py."""
    for read in (read_pattern, read_forest):
        with pytest.raises(InputError, match=r"\A.*\Z"):
            read("[" * 40 + piece * 2_000 + "]" * 40)


def test_fuzzed_embedded_grid_parses_or_raises_input_error():
    rng = random.Random(0)
    for _ in range(1500):
        text = rng.choice(list(GRIDS.values()))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            junk = "".join(rng.choices("[](){}\"'`\\,:=#.019 \n\0", k=rng.randint(0, 2)))
            text = text[:at] + junk + text[at + rng.choice([0, 1, 9]) :]
        try:
            rng.choice([read_pattern, read_forest, read_traffic])(text)
        except InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize("block", ["```\n%s\n```", "[code]%s[/code]"])
def test_first_code_block_containing_grid_is_used(block):
    parts = ["Run this:", block % "python solve.py input", block % DRAWN, "Then", block % "##\n##"]
    pattern = read_pattern("\n".join(parts))
    assert pattern.shape.cells() == read_pattern(DRAWN).shape.cells()
    assert any(note.startswith("took the first pattern; to open the") for note in pattern.notes)
    assert read_forest("\n".join(parts)).trees.tolist() == read_forest(DRAWN).trees.tolist()


def table(separator, marks, header=None, index=False):
    rows = [[str(y)] * index + [marks[bit] for bit in row] for y, row in enumerate(BITS)]
    return "".join(separator.join(row) + "\n" for row in ([header] if header else []) + rows)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("alive", ["1", "x", "TRUE", "1.0", '"1"'])
def test_empty_table_cell_is_dead(separator, alive):
    cells = read_pattern(table(separator, ["", alive])).shape.cells()
    assert cells == read_pattern(DRAWN).shape.cells()


def test_indentation_and_alignment_tabs_are_not_cell_separators():
    assert read_pattern(each("\t%s")).shape.cells() == read_pattern(DRAWN).shape.cells()
    assert read_pattern("@@\t@\n@@\t@").shape.bounds().width == 9


@pytest.mark.parametrize("marks", ["01", ("False", "True"), ("0.0", "1.0"), ".#", ("", "1.0")])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("header", "index", "note"),
    [
        (["", *"01234"], True, "header and index"),
        (["", *"12345"], True, "header and index"),
        (["", *"abcde"], True, "header and index"),
        (list("01234"), False, "header"),
        (None, True, "index"),
    ],
)
def test_dataframe_header_and_index_are_ignored(marks, separator, header, index, note):
    pattern = read_pattern(table(separator, marks, header, index))
    assert pattern.shape.cells() == read_pattern(DRAWN).shape.cells()
    assert f"left out the table's {note}" in pattern.notes


def test_printed_dataframe_and_coordinate_dataframe_are_parsed():
    printed = "   0  1  2  3  4\n" + table("  ", "01", index=True)
    assert read_pattern(printed).shape.cells() == read_pattern(DRAWN).shape.cells()
    pairs = read_pattern("y,x\n4,7\n5,9\n6,9\n").shape.cells()
    assert read_pattern(",y,x\n0,4,7\n1,5,9\n2,6,9\n").shape.cells() == pairs


def test_ascending_first_coordinate_is_not_mistaken_for_index():
    assert read_pattern("0,1\n1,0\n2,1\n3,0\n").shape.population == 4


def test_table_allows_title_and_empty_rows_but_rejects_nan():
    frame = table(",", "01", ["", *"01234"], index=True).replace("\n", ",\n,,,\n")
    for text in "My glider\t\t\n" + table("\t", ["", "1"]), "My glider\n\n" + frame:
        assert read_pattern(text).shape.cells() == read_pattern(DRAWN).shape.cells()
    with pytest.raises(InputError):
        read_pattern("1\t\t1\n\tnan\t1\n1\t1\t1\n")


def test_convolution_kernel_is_not_mistaken_for_grid():
    text = "start = [(4, 2), (5, 2)]\nKERNEL = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]"
    assert read_pattern(text).shape.population == 2


def test_list_of_slopes_in_code_is_not_parsed_as_second_sled_map():
    assert read_forest(f"slopes = [(1, 1), (3, 1)]\nrows = {ROWS}").trees.sum() == len(CELLS)


def test_variables_named_b_and_s_do_not_set_rule():
    pattern = read_pattern(f"b = 1\ns = 4\ngrid = {BITS}")
    assert pattern.rule == "" and "left out 'b', 's'" in pattern.notes
