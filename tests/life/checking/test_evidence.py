"""The evidence that `--check` needs for a verdict, and its report on bugs of unknown cause."""

from functools import partial

import numpy as np
import pytest

from termgrid.life.checking.scoring import follows_a_local_rule
from termgrid.life.checking.search import _is_final
from termgrid.life.checking.verdict import NoVerdict
from tests.life.checking.programs import (
    CLEAR,
    GLIDER,
    GROSS,
    MENUS,
    MISTAKES,
    aged,
    debug_lines,
    drawing,
    grid_of,
    life_step,
    output,
    run_from,
    soup,
)

BLOCK = {(2, 2), (3, 2), (2, 3), (3, 3)}
BLINKER = {(2, 2), (3, 2), (4, 2)}


@pytest.mark.parametrize("marks", [".O", ("  ", "██")], ids="".join)
@pytest.mark.parametrize("cells", [BLOCK, BLINKER], ids=["block", "blinker"])
def test_still_life_or_blinker_is_insufficient_evidence(check, cells, marks):
    grids = run_from(grid_of(cells), 6)
    text = "".join(f"Step {n}\n{drawing(grid, marks)}" for n, grid in enumerate(grids))
    result = check(grids[0], text)
    assert result.code == 2 and "needs 4 of each" in result.err and "`checkup`" in result.err


def test_check_needs_more_evidence_without_start_pattern(run, file, check):
    grids = run_from(grid_of(GLIDER), 5)
    assert check(grids[0], output(grids[:2])).code == 2
    assert check(grids[0], output(grids[:3])).code == 0
    assert "needs 8 of each" in run("life", "--check", file(output(grids[:4]))).err
    assert run("life", "--check", file(output(grids))).code == 0


def test_moving_cursor_on_empty_screen_gets_no_verdict(run, file):
    pages = (CLEAR + drawing(grid_of({(x, 1)}, 10, 3), " _") for x in range(9))
    assert run("life", "--check", file("".join(pages))).code == 2


def test_dropped_frame_is_accepted_only_if_many_cells_confirm_it(check):
    for first, code in (soup(1), 0), (grid_of(GLIDER), 2):
        grids = run_from(first)
        del grids[5]
        assert check(first, output(grids)).code == code


@pytest.mark.parametrize("layout", ["blank lines", "spaces", "curses"])
@pytest.mark.parametrize("mistake", GROSS)
def test_grossly_wrong_program_fails_at_generation_1_when_it_prints_start_board(
    check, mistake, layout
):
    grids = run_from(soup(2), 8, GROSS[mistake])
    data = check(grids[0], output(grids, layout), "--json").json
    assert (data["agrees"], data["difference"]["generation"]) == (False, 1)


@pytest.mark.parametrize("marks", [".o.O", ".o,O", "-*x#"])
@pytest.mark.parametrize("mistake", [None, "no-wrap", "in-place", "unknown diagonals"])
def test_check_handles_boards_with_age_dependent_cell_characters(check, marks, mistake):
    grids = run_from(soup(3), 12, (MISTAKES | GROSS).get(mistake, life_step))
    difference = check(grids[0], aged(grids, marks), "--json").json["difference"]
    assert (difference and difference["cause"]) == (mistake and mistake.split()[0])


@pytest.mark.parametrize("layout", ["digits", "spaces", "framed in the dead mark"])
@pytest.mark.parametrize("prelude", [*MENUS, "debug lines"])
def test_menu_or_debug_output_before_boards_is_ignored(run, file, prelude, layout):
    text = MENUS.get(prelude, debug_lines(soup(4))) + output(run_from(soup(4)), layout)
    data = run("life", "--check", file(text), "--json").json
    assert (data["agrees"], data["field"]) == (True, "16x11")


def test_check_names_row_of_wrong_cells_when_bug_is_unrecognised(check):
    def without_top_row(grid):
        return [grid[0], *life_step(grid)[1:]]

    lines = check(soup(5), output(run_from(soup(5), 8, without_top_row))).out.splitlines()
    assert "where: all in row 0" in lines


def test_check_names_wrong_birth_or_survival_case_when_bug_is_unrecognised(check):
    def step(grid):
        return life_step(grid, survive=(2,))[:5] + life_step(grid)[5:]

    out = check(soup(5), output(run_from(soup(5), 8, step))).out
    assert out.count("wrong: ") == 1 and "wrong: live cells with 3 neighbours die (" in out


def test_undrawn_last_column_is_not_diagnosed_as_wrapping_bug(run, file):
    cells = {(20, 15), (20, 0), (20, 1)} | {(1, y) for y in range(4, 11)}
    grids = [[[*row[:-1], 0] for row in grid] for grid in run_from(grid_of(cells, 40, 16), 3)]
    result = run("life", "--check", file(output(grids, "spaces")), "--field", "40x16")
    assert "wraps-one-way" not in result.out and result.code in (1, 2)


def test_inconclusive_check_gives_json_with_reason(check):
    result = check("glider", "Hello\n", "--json")
    assert (result.code, result.json["agrees"]) == (2, None)
    assert "shows no board" in result.json["reason"]


def test_scrolling_picture_is_not_mistaken_for_cellular_automaton():
    boards = np.array([np.roll(soup(1, 40, 30), n, axis=0) for n in range(6)], bool)
    assert not follows_a_local_rule(boards[:-1], boards[1:])
    boards = np.array(run_from(soup(1, 40, 30), 6, GROSS["unknown diagonals"]), bool)
    assert follows_a_local_rule(boards[:-1], boards[1:])


def test_wrong_rule_verdict_is_not_final_if_likelier_parse_was_inconclusive(check, monkeypatch):
    verdicts = []
    target = "termgrid.life.checking.search._is_final"
    monkeypatch.setattr(target, lambda verdict, _: verdicts.append(verdict) or True)
    check(soup(1), output(run_from(soup(1), 9, partial(life_step, born=(3, 6)))))
    check(soup(1), output(run_from(soup(1), 9, MISTAKES["no-wrap"])))
    refusal = NoVerdict("")
    assert [_is_final(verdict, []) for verdict in verdicts] == [True, True]
    assert [_is_final(verdict, [refusal]) for verdict in verdicts] == [False, True]


@pytest.mark.parametrize("layout", ["trimmed", "framed in the dead mark", "blank lines"])
def test_variable_length_debug_output_between_boards_passes_check(check, layout):
    grids = run_from(grid_of(GLIDER, 16, 12), 13)
    pages = [output([grid], layout) for grid in grids]
    text = "".join(page + "debug: counting\n" * (n * n % 3) for n, page in enumerate(pages))
    assert check(grids[0], text).code == 0


def test_correct_run_printing_menu_then_every_second_generation_passes_check(check):
    first = grid_of({(x + 5, y + 3) for x, y in GLIDER}, 16, 12)
    text = MENUS["Greek"] + output(run_from(first, 25)[2::2], "coloured")
    assert check(first, text).code == 0


def test_small_growing_pattern_with_age_characters_passes_check(check):
    cells = {(11, 7), (12, 7), (10, 8), (11, 8), (11, 9)}
    grids = run_from(grid_of(cells, 24, 16), 7)
    assert check(grids[0], aged(grids, ".o,O")).code == 0


def test_start_printed_directly_above_generation_1_is_read_as_first_board(check):
    grids = run_from(soup(4), 8, next(iter(GROSS.values())))
    start, *later = (
        "".join(f"{''.join('.#'[int(cell)] for cell in row)}\n" for row in grid) for grid in grids
    )
    text = start + CLEAR.join(f"{board}\nsome status\n" for board in later)
    assert check(grids[0], text, "--json").json["difference"]["generation"] == 1
