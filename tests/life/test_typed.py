import random

import pytest

from termgrid import InputError
from termgrid.life import read_pattern
from termgrid.life.field_choice import FieldOptions
from termgrid.life.opening import open_pattern
from tests.life.reference import DEFAULT_TORUS, GLIDER, at_origin, every_cell, moved, random_cells

SCATTER = random_cells(random.Random(1), DEFAULT_TORUS, 0.1)


def read(text):
    pattern = read_pattern(text)
    start = open_pattern(pattern, None, FieldOptions())
    return start.world.cells(), " / ".join(start.notes)


def field_rows(dead, alive, between=""):
    marks = [alive if cell in SCATTER else dead for cell in every_cell(DEFAULT_TORUS)]
    return [between.join(marks[y * 80 : y * 80 + 80]) for y in range(25)]


def in_fives(row):
    return "   ".join(row[x : x + 9] for x in range(0, len(row), 10))


PACKED, SPACED, BARE = field_rows("0", "1"), field_rows("0", "1", " "), field_rows(" ", "@")
WHOLE_FIELDS = {
    "packed": PACKED,
    "spaced": SPACED,
    "commas": field_rows("0", "1", ","),
    "tabs": field_rows("0", "1", "\t"),
    "spreadsheet with blanks": field_rows("", "1", ";"),
    "groups of five": [in_fives(row) for row in SPACED],
    "rows in fives": [
        line for y, row in enumerate(SPACED) for line in [row, ""][: 1 + (y % 5 == 4)]
    ],
    "one line": [" ".join(SPACED)],
    "one packed line": ["".join(PACKED)],
    "a number above": ["3", *SPACED],
    "a one above": ["1", *PACKED],
    "a size above": ["25 80", *SPACED],
    "a hundred above": ["100", *SPACED],
    "a minus one below": [*SPACED, "-1"],
    "settings above and below": ["25 80 100", *PACKED, "200000"],
    "an RLE header above": ["x=80 y=25", *PACKED],
    "a cell a line": list("".join(PACKED)),
    "a one above a ring of hashes": ["1", "#" * 82, *(f"#{row}#" for row in BARE), "#" * 82],
    "a one above zeros in bars": ["1", *(f"{row}|" for row in field_rows(" ", "0"))],
    "bars under waves": ["~" * 82, *(f"|{row}|" for row in BARE), "#" * 82],
    "a digit below": [*PACKED, "1"],
    "title and blanks": ["", "My soup, take 2", "", *PACKED, "", ""],
    "indented": ["    " + row for row in field_rows(".", "O")],
    "stars": field_rows("-", "*"),
    "spaced hashes": field_rows("-", "#", " "),
    "at among spaces": [row.rstrip() for row in BARE],
    "spaced at among spaces": field_rows(" ", "@", " "),
    "a ring of stars": ["*" * 82, *(f"*{row}*" for row in BARE), "*" * 82],
    "a box": [f"+{'-' * 80}+", *(f"|{row}|" for row in field_rows("-", "*")), f"+{'-' * 80}+"],
    "zeros in bars": [*(f"{row}|" for row in field_rows(" ", "0")), "-" * 81],
    "empty rows to spare": [*PACKED, *["0" * 80] * 10],
}


@pytest.mark.parametrize("layout", WHOLE_FIELDS)
def test_full_field_grid_keeps_cell_positions_in_any_layout(layout):
    assert read("\n".join(WHOLE_FIELDS[layout]) + "\n")[0] == SCATTER


@pytest.mark.parametrize(
    "text",
    [
        ".O.\n..O\nOOO",
        "!Name: Glider\n!\n.O\n..O\n! between\nOOO\n",
        ".*\n..O\n***",
        "\n\n   #\n    #\n  ###\n\n",
        "0 1 0\n0 0 1\n1 1 1",
        "010\n\n001\n\n111",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[\n [0,1,0],\n [0,0,1],\n [1,1,1],\n]",
        "```\n_X_\n__X\nXXX\n```",
        "Glider\n======\n.o.\n..o\nooo",
        " 0\n  0\n000",
        "□■□\n□□■\n■■■",
        ".&.\n..&\n&&&",
        "01\n001\n111",
        "3\n-#-\n--#\n###",
        "3 3\n #\n  #\n###",
        "3\n 0\n  0\n000",
        "0\n @\n  @\n@@@",
        "10 10\n0 1 0\n0 0 1\n1 1 1",
        "x = 3, y = 3\n.O.\n..O\nOOO",
        "!Rule: Conway's Life (B3/S23)\n.O.\n..O\nOOO",
    ],
)
def test_smaller_grid_is_centred(text):
    assert read(text)[0] == moved(GLIDER, -1, -1)


def test_blank_rows_and_ring_shaped_patterns_are_preserved():
    assert at_origin(read("OO\n\nOO")[0]) == {(0, 0), (1, 0), (0, 2), (1, 2)}
    assert len(read("***\n*.*\n***")[0]) == len(read("###\n# #\n###")[0]) == 8
    assert read("0 0 0\n0 0 0") == (set(), "the grid has no live cells")


@pytest.mark.parametrize(
    ("text", "cells", "said"),
    [
        ("2 3\n4 5", {(2, 3), (4, 5)}, "x y, counted from 0"),
        ("2 3 4 5", {(2, 3), (4, 5)}, "x y"),
        ("(2, 3), (4, 5)", {(2, 3), (4, 5)}, "x y"),
        ("2, 3\n4, 5\n-1, -1", {(2, 3), (4, 5)}, "closing -1 -1"),
        ("2\n2 3\n4 5", {(2, 3), (4, 5)}, "skipped line 1, '2'"),
        ("2 30\n4 5", {(30, 2), (5, 4)}, "row col"),
        ("row,col\n2,3", {(3, 2)}, "row col"),
        ("1 1\n80 25", {(0, 0), (79, 24)}, "counted from 1"),
        ("25 80\n2 3\n4 5\n-1", {(2, 3), (4, 5)}, "as the size"),
        ("9 9\n2\n2 3\n4 5", {(2, 3), (4, 5)}, "skipped line 1, '9 9'"),
        ("9 9 2\n2 3\n4 5\n-1 -1", {(2, 3), (4, 5)}, "skipped line 1, '9 9 2'"),
        ("2\n9 9\n2 3\n4 5", {(2, 3), (4, 5)}, "'9 9'"),
        ("2\n9 9\n2 3\n-1 -1", {(9, 9), (2, 3)}, "closing -1 -1"),
        ("9x9\n2 3\n4 5", {(2, 3), (4, 5)}, "'9x9'"),
        ("9, 9\n2, 3", {(9, 9), (2, 3)}, "if it is a size"),
        ("2,3 4,5\n6,7", {(2, 3), (4, 5), (6, 7)}, "x y"),
        ("1\n2 3 4 5", {(2, 3), (4, 5)}, "skipped line 1, '1'"),
        ("2 2 3 4 5", {(2, 3), (4, 5)}, "skipped line 1, '2'"),
        ("12\n3\n4\n5", {(12, 3), (4, 5)}, "x y"),
        ("2 3 # first\n4 5 // and last", {(2, 3), (4, 5)}, "x y"),
        ("10 11\n11 11", {(10, 11), (11, 11)}, "x y"),
    ],
)
def test_bare_coordinates_are_parsed_with_interpretation_note(text, cells, said):
    found, notes = read(text)
    assert moved(found, 40, 12) == cells and said in notes


def test_skipped_lines_are_reported():
    assert (
        read("Gen 0\n.O.\nOOO\nthe end")[1] == "skipped line 1, 'Gen 0' / skipped line 4, 'the end'"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("!c\n.O.\n.qO\nOOO", "line 3, column 2: cannot tell whether 'q'"),
        (".Oq\n..O\nOOO", "line 1, column 3: cannot tell whether 'q'"),
        ("0 1 0\n0 2 0\n1 1 1", "line 2, column 3: cannot tell whether '2'"),
        (".O.  glider\n..O\nOOO", "line 1, column 6: cannot tell whether 'g'"),
        ("XOX\nXXO\nXOX", "line 1, column 2: cannot tell whether 'O'"),
        (".O.\n.0O\nOOO", "line 2, column 2: cannot tell whether '0'"),
        (".O\n. .O.\nOOO", "line 2, column 2: cannot tell whether a space"),
        ("2 3\n4 5 6\n7 8", "line 2, column 5: '6' is not a pair"),
        ("2,3\n4,1,2,3", "line 2: cannot tell whether '4,1,2,3' is pairs, or a row"),
        ("Dear diary,\nnothing happened.", "line 1: 'Dear diary,' is not a Life pattern"),
    ],
)
def test_ambiguous_input_error_reports_position(text, message):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize("density", [0, 0.001, 0.4, 1])
def test_printed_grid_round_trips(run, file, density):
    printed = run("life", "--random", density, "--seed", 5).out
    assert [len(line) for line in printed.splitlines()] == [80] * 25
    assert run("life", file(printed)).out == printed


@pytest.mark.parametrize(
    ("rows", "population", "said"),
    [
        (["01", "0001", "1100111"], 7, ""),
        (["11000", "10100", "01"], 5, ""),
        (["00100", "00000", "00000"], 1, ""),
        (["1", "00000", "01110", "00000", "0000"], 3, "skipped line 1"),
        (["*" * 9, *["*   *   *"] * 7, "*" * 9], 39, "ring around the grid"),
        (["  ██", "    ██", "██████"], 10, "two characters wide"),
        (["██", "██"], 4, ""),
        (["0110", "", "0110"], 4, "blank line as a row"),
        (["".join(PACKED)[:-80]], sum(y < 12 for _, y in SCATTER), "rows of 80"),
    ],
)
def test_irregular_grid_keeps_population_and_notes_assumptions(rows, population, said):
    cells, notes = read("\n".join(rows))
    assert len(cells) == population and said in notes and bool(notes) == bool(said)


@pytest.mark.parametrize("number", ["0.5", "0.1", "1.0", ".25", "0,1", "1e-3", "+2", "0.1 100"])
@pytest.mark.parametrize("grid", ["010\n001\n111", "0 1 0\n0 0 1\n1 1 1", ".O.\n..O\nOOO"])
def test_number_above_grid_is_skipped_with_note(number, grid):
    cells, notes = read(f"{number}\n{grid}\n")
    assert at_origin(cells) == GLIDER and "skipped line 1" in notes


def test_decimal_above_coordinates_is_skipped():
    assert at_origin(read("0.5\n1 0\n2 1\n0 2\n1 2\n2 2\n")[0]) == GLIDER


def test_row_of_dots_and_ones_is_not_parsed_as_decimal():
    assert len(read("1.1\n..1\n1..\n")[0]) == 4


@pytest.mark.parametrize("size", ["3\n4", "4 3", "4x3", "rows: 3\ncolumns: 4", "50\n3 4"])
@pytest.mark.parametrize("below", ["XX-X\nXXXX", "\n# 2\n# --X\n# an older one", "12\n7 7"])
def test_lines_beyond_declared_size_are_ignored(size, below):
    cells, notes = read(f"{size}\n-X--\n--X-\nXXX-\n{below}\n")
    assert at_origin(cells) == GLIDER and "the stated size ends the board" in notes


def test_generation_count_above_size_is_not_parsed_as_height():
    cells, notes = read("2\n4 4\n----\n-X--\n--X-\nXXX-\n")
    assert at_origin(cells) == GLIDER and "stated size" not in notes


def test_declared_size_of_zeros_and_ones_is_not_parsed_as_cells():
    assert len(read("10 10\n" + "0110000000\n" * 12)[0]) == 20


@pytest.mark.parametrize(
    ("text", "population"),
    [
        ("3\nOOO\nOOO\nOOO\n\nO..", 9),
        ("3\nOOO\nOOO\nOOO\nO..", 10),  # the 3 may be a menu choice
        ("2 4\nOOO\nOOO\nOOO\n", 9),  # which matches nothing
        ("!3 by 2\nOOO\nOOO\nOOO\n", 9),
    ],
)
def test_numbers_above_grid_are_read_as_its_size_only_if_they_clearly_match(text, population):
    assert len(read(text)[0]) == population


def test_axes_option_sets_coordinate_order(run, file):
    pairs = file("0 1\n0 2\n1 3\n")
    guessed = run("life", pairs, "--field", "4x4")
    assert guessed.out == "....\nO...\nO...\n.O..\n" and "--axes row,col" in guessed.err
    assert run("life", pairs, "--field", "4x4", "--axes", "row,col").out.startswith(".OO.\n...O")
    # Without the option these would be swapped, since they fit only as row and column.
    column = run("life", file("0 30\n0 31\n"), "--axes", "x,y", "--save", "-").out
    assert "x = 1, y = 2" in column
    assert "bare coordinates" in run("life", "glider", "--axes", "row,col").refusal
