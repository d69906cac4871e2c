import random

import pytest

from termgrid import InputError
from termgrid.sled import Slope, rank_slopes, read_forest
from termgrid.sled.tour import Ride

CLEAN = "..#\n#..\n.#.\n"


def hits(rows, right, down):
    return [row[step * right % len(row)] == "#" for step, row in enumerate(rows[::down])]


def random_rows(rng, height):
    width = rng.randint(1, 9)
    return ["".join(rng.choices(".#", k=width)) for _ in range(height)]


@pytest.mark.parametrize("seed", range(20))
def test_tree_counts_and_ranking_match_reference(seed):
    rng = random.Random(seed)
    rows = random_rows(rng, rng.randint(4, 40))
    forest = read_forest("\n".join(rows))
    for right in (0, rng.randint(-20, 20), 10**9, -(10**30)):
        slope = Slope(right, rng.randint(1, 50))
        assert forest.trees_on(slope) == sum(hits(rows, *slope))
    slopes = [(right, down) for down in (1, 2, 3) for right in range(forest.width)]
    counts = [(slope, sum(hits(rows, *slope))) for slope in slopes]
    assert rank_slopes(forest, 3) == sorted(counts, key=lambda count: count[1])


def test_slopes_landing_only_on_start_are_not_ranked():
    assert [str(slope) for slope, _ in rank_slopes(read_forest("..\n#."), 9)] == ["1,1", "0,1"]
    assert rank_slopes(read_forest("#..")) == [((0, 1), 1)]


def test_cumulative_tree_count_is_correct_on_long_map():
    rows = random_rows(random.Random(1), 3000)
    ride, landed = Ride(read_forest("\n".join(rows)), Slope(3, 1)), hits(rows, 3, 1)
    for step in (0, 7, 8, 1023, 1024, 1025, 2999):
        assert ride.trees_until(step) == sum(landed[: step + 1])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "    ..#  \n\t#..\n .#.",
        "\n\n..#\n\n#..\n.#.\n\n\n",
        f"--- Day 3: Toboggan Trajectory ---\n\n{CLEAN}",
        f"# My map\n========\n```\n{CLEAN}```\n",
        "* O.#  --->\n  X..\n  .#O",
        "\u2022\t..#\n#..\n.#.",
        "O.#\nX..\n.#O",
        "..#  --->\n#..\n.#.  --->",
        "..# <- start here\n#..--->etc.\n.#. # row 3",
        f"3\n{CLEAN}",
    ],
)
def test_map_parser_tolerates_titles_remarks_and_whitespace(saved):
    assert read_forest(saved).trees.tolist() == read_forest(CLEAN).trees.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Map one\n..#\n\n  #.\n.#.", "line 4, column 5: this row has 2 squares and the others 3"),
        ("..##\n#..\n.#.", "line 1, column 4: this row has 4 squares"),
        ("..# .x\n#..\n.#.", "line 1, column 6: 'x' does not belong"),
        ("..x\n#..\n.#.", "line 1, column 3: 'x' does not belong"),
        ("..#\n#. .\n.#.", "line 2, column 3: ' ' does not belong"),
        ("..#\nsome words\n.#.", "line 2, column 1: 's' does not belong"),
        ("..#\n.\x1b.", "line 2, column 2: '\\x1b' does not belong"),
        ("\nonly words", "line 2, column 1: 'only words' is not a row"),
    ],
)
def test_map_errors_report_line_and_column(text, message):
    with pytest.raises(InputError) as refusal:
        read_forest(text)
    assert str(refusal.value).startswith(message)


def test_map_parser_reports_skipping_comment_text_after_row():
    notes = []
    read_forest("..#\n#.. ---> repeats\n.#.", notes)
    assert notes == ["skipped remarks after rows, from line 2, '---> repeats'"]
