"""`--check` on the output of small programs, right and wrong, in many layouts."""

import json
import random
import subprocess

import pytest

from termgrid.files.source import bundled_folder
from termgrid.life import Field, open_world, read_pattern
from termgrid.life.cli import start
from tests.life.checking.programs import (
    CLEAR,
    GLIDER,
    LAYOUTS,
    MISTAKES,
    boxed,
    drawing,
    finding,
    grid_of,
    life_step,
    output,
    placed,
    run_from,
    soup,
    transposed,
)
from tests.support import press, screen, shown, watch


def wrong_cells(theirs, true):
    pairs = enumerate(zip(theirs, true, strict=True))
    return [[y, x] for y, (a, b) in pairs for x in range(len(a)) if a[x] != b[x]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_correct_life_passes_in_every_layout(check, layout):
    first = len(layout) % 2 or layout == "a prompt at first"
    data = check(soup(1), output(run_from(soup(1)), layout, first), "--json").json
    assert (data["agrees"], data["difference"], data["field"]) == (True, None, "16x11")
    assert data["checked"] >= 10


@pytest.mark.parametrize("seed", range(25))
def test_correct_life_passes_with_skipped_or_repeated_frames(check, seed):
    rng = random.Random(seed)
    size, skip, repeats = (
        rng.choice([(9, 7), (20, 12)]),
        rng.choice([1, 1, 2, 7]),
        rng.choice([1, 2]),
    )
    first = rng.choice([soup(seed, *size), grid_of(GLIDER, *size)])
    grids = [grid for grid in run_from(first, 10 * skip)[::skip] for _ in range(repeats)]
    result = check(first, output(grids, list(LAYOUTS)[seed]))
    assert result.code == 0, result.err


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_known_bug_is_diagnosed(check, mistake):
    number = list(MISTAKES).index(mistake)
    runs = ((run_from(soup(n), 10, MISTAKES[mistake]), run_from(soup(n), 10)) for n in range(99))
    theirs, true = next(pair for pair in runs if pair[0][1] != pair[1][1])
    result = check(
        true[0],
        output(theirs, [each for each in LAYOUTS if each != "ruled"][number + 5], number % 2),
        "--json",
    )
    difference, cause = result.json["difference"], mistake.split()[0]
    assert (result.code, difference["generation"], difference["cause"]) == (1, 1, cause)
    assert difference["cells"] == wrong_cells(theirs[1], true[1])
    inside = ("in-place", "counts-itself", "other-rule")
    where = "anywhere" if cause in inside else "corners" if cause == "corners" else "edges"
    assert difference["where"] == where


@pytest.mark.parametrize("mistake", MISTAKES)
def test_checkup_pattern_identifies_each_bug_uniquely_at_generation_1(check, mistake):
    rows = (bundled_folder("seeds") / "checkup.txt").read_text().splitlines()[3:]
    grids = run_from([[int(c == "O") for c in row] for row in rows], 4, MISTAKES[mistake])
    difference = check("checkup", output(grids), "--json").json["difference"]
    causes = [] if mistake.startswith("unknown") else mistake.split()[:1]
    assert (difference["generation"], difference["causes"]) == (1, causes)


def test_passing_verdict_lists_evidence_and_untested_cases(run, check):
    grids = run_from(grid_of(GLIDER), 5)
    text = "".join(CLEAR + f"Life\n\n{boxed(g, ['  ', 'O '], '-', '|')}" for g in grids)
    assert check(grids[0], text).out.splitlines() == [
        "right: generations 0 to 4 all agree",
        "evidence: 8 births, 8 deaths and 12 survivals",
        "board: 12x9 at row 3, column 1, `O` alive, cells 2 columns apart",
        "found: the rule B3/S23 on 12x9 cells; it did not show how its edges behave",
        "not tested, as each gives the same frames:"
        " no-wrap, wraps-one-way, corners, negative-index, flat-index, dead-rim",
        "not tested: a dead cell with 6, 7 or 8 neighbours,"
        " or a live cell with 0, 5, 6, 7 or 8 neighbours",
        "the bundled start `checkup` tests all of that; --digits writes it as 0s and 1s",
    ]
    true = run("life", "checkup", "--print", "--frames", 2).out
    assert check("checkup", true).out.splitlines()[4:] == []


def test_digits_option_prints_start_as_zeros_and_ones(run):
    for layout, rows in ("spaced", "0 1 0\n0 0 1\n1 1 1\n"), ("packed", "010\n001\n111\n"):
        assert run("life", "glider", "--field", "3x3", "--digits", layout).out == rows
    assert "two states" in run("life", "brians-brain", "--digits", "packed").refusal
    assert "--digits" in run("life", "glider", "--digits", "packed", "--identify").refusal


def test_failing_verdict_shows_diagram_and_all_matching_causes(check):
    grids = run_from(grid_of({(0, 0), (1, 0), (2, 0)}, 7, 5), 2)
    grids[1][4][1] = 0
    grids.append(life_step(grids[1]))
    assert check(grids[0], output(grids)).out.splitlines() == [
        "generation 1: 1 cell is wrong",
        "  row 4, column 1 should be alive",
        "",
        "       before           neighbours       should be        yours",
        "   2   .  .  .  .  .    0  0  0  0  0    .  .  .  .  .    .  .  .  .  .",
        "   3   .  .  .  .  .    0  0  0  0  0    .  .  .  .  .    .  .  .  .  .",
        "   4   .  . [.] .  .    1  2 [3] 2  1    .  . [O] .  .    .  . [.] .  .",
        "   0   .  O  O  O  .    1  1  2  1  1    .  .  O  .  .    .  .  O  .  .",
        "   1   .  .  .  .  .    1  2  3  2  1    .  .  O  .  .    .  .  O  .  .",
        "      columns 6, 0, 1, 2, 3",
        "",
        "cause: no-wrap; it does not wrap: beyond an edge it sees only dead cells",
        "or, as these frames fit it too: wraps-one-way;"
        " it wraps left to right, but not top to bottom",
        "or, as these frames fit it too: negative-index;"
        " index -1 wraps at the top and left, while the bottom and right are dead",
        "or, as these frames fit it too: flat-index;"
        " it keeps one flat array, so a row's ends touch the rows before and after",
        "where: all are at the edges",
        "board: 7x5 at row 0, column 0, `O` alive",
        "found: the rule B3/S23 on 7x5 cells; beyond its edges all is dead",
        "if you meant its edges to be dead, add --no-wrap",
    ]


def test_single_wrong_cell_is_not_diagnosed_as_other_rule(check):
    grids = run_from(soup(2))
    grids[5][5][5] ^= 1
    difference = check(grids[0], output(grids, "digits"), "--json").json["difference"]
    assert (difference["cells"], difference["cause"]) == ([[5, 5]], "unknown")


def test_transposed_board_is_diagnosed(check):
    text = output(run_from(transposed(soup(4))))
    difference = check(soup(4), text, "--json").json["difference"]
    assert (difference["generation"], difference["cause"]) == (0, "transposed")


@pytest.mark.parametrize("marks", [".O", ("..", "##"), ("  ", "██"), ("00", "11")], ids="".join)
def test_start_file_may_use_two_characters_per_cell(file, check, marks):
    grids = run_from(grid_of(GLIDER), 6)
    text = "".join(f"Step {n}\n{drawing(g, marks)}" for n, g in enumerate(grids))
    data = check(str(file(drawing(grids[0], marks))), text, "--json").json
    assert data["agrees"] and data["checked"] == 6


@pytest.mark.parametrize("order", ["{0} {1}", "{1} {0}"])
def test_check_counts_start_pattern_coordinates_from_top_left_corner(
    file, check, order, monkeypatch
):
    cells, reads = {(11, 8), (4, 4), *((x + 8, y) for x, y in GLIDER)}, []
    read = start.parse_pattern
    monkeypatch.setattr(start, "parse_pattern", lambda *given: reads.append(1) or read(*given))
    listed = file("".join(order.format(*cell) + "\n" for cell in cells))
    assert check(str(listed), output(run_from(grid_of(cells), 9)[1:])).code == 0
    assert len(reads) == 1


def test_smaller_field_or_offset_start_passes_with_note(check):
    lines = check("glider", output(run_from(grid_of(GLIDER), 41))).out.splitlines()
    assert lines[0] == "right: generations 0 to 40 all agree"
    assert "field: it puts the start's top left at row 1, column 1" in lines
    inner = [row[1:-1] for row in soup(5, 20, 14)[1:-1]]
    result = check(soup(5, 20, 14), output(run_from(inner), "curses"))
    assert result.code == 0 and "field: it runs 18x12, though the start is 20x14" in result.out
    result = check(soup(1), output(run_from(soup(1))), "--field", "20x11")
    assert "runs on 16x11, but the field is 20x11" in result.refusal


@pytest.mark.parametrize("marks", [" o", ".o"])
def test_rows_cropped_by_small_terminal_pass_check(check, marks):
    text = "".join(placed(drawing(grid[:-3], marks)) for grid in run_from(soup(6, 20, 14)))
    result = check(soup(6, 20, 14), text)
    assert result.code == 0 and "field: only 20x11 of its 20x14 cells were seen" in result.out


@pytest.mark.parametrize("marks", [" o", ".o"])
def test_partial_frames_and_non_board_screens_pass_check(check, marks):
    pages = [CLEAR + drawing(grid, marks) for grid in run_from(soup(7))]
    pages.insert(3, pages[3][:100])
    text = CLEAR + "Hello. Go on? ooo\n" + "".join(pages) + CLEAR + "Good job, so long\n"
    assert check(soup(7), text).out.startswith("right: generations 0 to 11 all agree\n")
    assert check(soup(7), "".join(pages)[:-70]).code == 0


@pytest.mark.parametrize(
    "first", [soup(7, 30, 20), grid_of(GLIDER, 30, 20)], ids=["soup", "glider"]
)
def test_text_overlaid_on_board_passes_check(check, first):
    pages = [CLEAR + drawing(grid, " *") for grid in run_from(first)]
    with_status = "".join(f"{page}\x1b[HGeneration {n}" for n, page in enumerate(pages))
    game_over = "".join(pages) + pages[-1] + "\x1b[2;5HGAME OVER"
    for text in with_status, game_over:
        assert check(first, text).out.startswith("right: generations 0 to 11 all agree\n")


@pytest.mark.parametrize("marks", [" o", ".o"])
@pytest.mark.parametrize(
    "first", [soup(7, 30, 20), grid_of(GLIDER, 30, 20)], ids=["soup", "glider"]
)
def test_board_wrongly_going_empty_fails_check(check, first, marks):
    grids = run_from(first, 2) + [grid_of((), 30, 20)] * 9
    result = check(first, "".join(CLEAR + drawing(grid, marks) for grid in grids), "--json")
    assert (result.json["difference"]["generation"], result.json["field"]) == (2, "30x20")


def test_check_reports_true_field_size_when_program_uses_wrong_rule(check):
    grids = run_from(grid_of(GLIDER, 30, 20), 9, lambda grid: life_step(grid, born=()))
    data = check("glider", output(grids), "--json").json
    assert data["field"] == "30x20" and data["difference"]["cause"] in ("other-rule", "unknown")
    assert "takes 2 steps for each frame" in check(soup(1), output(run_from(soup(1))[::2])).err


def test_inconclusive_output_exits_2_with_reason(check):
    grids, misread = run_from(soup(8)), soup(8)
    misread[5][5] ^= 1
    moved = [[row[1:] + row[:1] for row in grid] for grid in grids]
    for shown_grids, words in [
        (grids[:1] * 9, "shows nothing new after the start"),
        (grids[:2] + grids[1:2] * 9, "as far as generation 1, and then only repeats itself"),
        (run_from(misread), "differs from the start in 1 cell, from row 5, column 5"),
        (
            grids[:4] + moved[4:],
            "agrees as far as generation 3, and then goes on to another pattern",
        ),
    ]:
        result = check(soup(8), output(shown_grids))
        assert result.code == 2 and words in result.err.splitlines()[-1]


def test_output_without_board_is_quoted_with_advice(check):
    result = check("glider", "\x1b]0;x\x07Menu\n\n1. \x1b[1mgun\x1b[m\nChoose: ")
    *seen, message = result.err.splitlines()
    assert (result.code, result.out, seen) == (2, "", ["  | Menu", "  | 1. gun", "  | Choose:"])
    assert "shows no board" in message and "--check-run" in message
    assert "shows nothing" in check("glider", "").refusal


def test_check_accepts_cast_file(check):
    pages = [placed(drawing(grid, " o"), 2) for grid in run_from(soup(9), 9, MISTAKES["no-wrap"])]
    events = [[n / 10, "o", page] for n, page in enumerate(pages)]
    cast = "".join(
        json.dumps(line) + "\n" for line in [{"version": 2, "width": 40, "height": 20}, *events]
    )
    assert check(soup(9), cast, "--json").json["difference"]["cause"] == "no-wrap"


def test_check_of_endless_input_stops_at_frame_limit(run, spawn, file):
    first = file(drawing(soup(3)))
    printed = run("life", first, "--field", "16x11", "--print", "--frames", 12).out
    assert printed == "\n".join(map(drawing, run_from(soup(3))))
    assert "termgrid play" in run("life", file(printed, "frames.txt")).refusal
    period = output(run_from(grid_of(GLIDER, 6, 6), 24))[:-1]
    for options, count in ([], 1000), (["--frames", 7], 7):
        with subprocess.Popen(["yes", period], stdout=subprocess.PIPE) as endless:
            arguments = "life", file(period.split("\n\n")[0]), "--check", "-", "--json", *options
            result = spawn(*arguments, stdin=endless.stdout)
        assert (result.code, result.json["checked"]) == (0, count)


def test_player_shows_checked_board_beside_correct_board(file):
    grids = run_from(grid_of(GLIDER, 6, 5), 4)
    grids[2][0][4], grids[2][2][3] = 1, 0
    player = watch(
        "life", file(drawing(grids[0])), "--check", file(output(grids), "out"), size=(40, 12)
    )
    assert screen(player)[:10] == [
        "      yours          true",
        "     +------------+ +------------+",
        "     |        XX  | |            |",
        "     |            | |            |",
        "     |      ??    | |      []    |",
        "     |  []  []    | |  []  []    |",
        "     |    [][]    | |    [][]    |",
        "     +------------+ +------------+",
        "? should be alive   X should be dead   ,",
        "cause: unknown; none of the usual mist..",
    ]
    assert "XX" not in shown(press(player, ",")) and press(player, "w").frame == 2
    for size in (1, 2), (9, 5), (200, 60):
        player.display = player.display._replace(width=size[0], height=size[1])
        assert all(len(screen(press(player, key))) == size[1] for key in "zxxxfF0l")


@pytest.mark.parametrize("skip", [50, 1000])
def test_large_constant_generation_skip_passes_check(check, skip):
    """Five gliders abreast keep changing for as long as is needed."""
    first = [[0] * 31 for _ in range(23)]
    for left in range(0, 30, 6):
        for x, y in (1, 0), (2, 1), (0, 2), (1, 2), (2, 2):
            first[5 + y][left + x] = 1
    world = open_world(read_pattern(drawing(first)), field=Field(31, 23))
    grids = [world.after(n * skip).window(world.field.box).tolist() for n in range(6)]
    result = check(first, output(grids))
    assert result.code == 0 and f"takes {skip} steps for each frame" in result.err


@pytest.mark.parametrize("ending", ["^C", ""])
@pytest.mark.parametrize("length", [30, 85, 150])
def test_partly_overdrawn_last_board_does_not_fail_check(check, length, ending):
    *pages, last = ("\x1b[H" + drawing(grid) for grid in run_from(soup(7), 6))
    assert check(soup(7), "".join(pages) + last[:length] + ending).code == 0
    assert check(soup(7), "".join(pages) + last[:length] + "\nStopped.\n").code != 1


def test_field_option_lets_check_pass_when_border_lines_look_like_dead_cells(run, file):
    grids = run_from(soup(3), 8, MISTAKES["no-wrap"])
    out = file("".join(f"{'-' * 16}\n{drawing(grid, '-#')}{'-' * 16}\n\n" for grid in grids))
    assert "--field" in run("life", "--check", out, "--no-wrap").err
    assert run("life", "--check", out, "--no-wrap", "--field", "16x11").code == 0


@pytest.mark.parametrize("turned", [list, transposed], ids=["rows", "columns"])
def test_partial_view_of_torus_is_inconclusive(run, file, turned):
    strips = [turned(grid[:12]) for grid in run_from(soup(3, 16, 24), 8)]
    assert "either wrong or not all shown" in run("life", "--check", file(output(strips))).err


def test_program_wrapping_only_bottom_and_right_edges_fails_check(run, file):
    step = finding(lambda y, x, h, w: (y % h, x % w) if y >= 0 and x >= 0 else None)
    out = file(output(run_from(soup(3, 30, 20), 8, step)))
    data = run("life", "--check", out, "--json").json
    assert (data["agrees"], data["field"], data["edges"]) == (False, "30x20", "other")
