"""Each diagnosis, against a small solver that makes that very mistake on random input."""

import random
import re
import subprocess
from math import prod

import pytest

from termgrid.base import finish
from termgrid.frogger import Journey, Road, generate_traffic, solve
from termgrid.frogger.solver import Solver
from termgrid.life.cli import start
from tests.support import press, screen, shown, watch

SLOPES = [(1, 1), (3, 1), (5, 1), (7, 1), (1, 2)]


def life_step(grid, wrap=(True, True), in_place=False, itself=False, born=(3,), survive=(2, 3)):
    height, width = len(grid), len(grid[0])
    new = [row[:] for row in grid]
    seen = new if in_place else grid
    for y in range(height):
        for x in range(width):
            around = [(y + a, x + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b or itself]
            count = sum(
                seen[a % height][b % width]
                for a, b in around
                if (wrap[0] or 0 <= a < height) and (wrap[1] or 0 <= b < width)
            )
            new[y][x] = int(count in (survive if grid[y][x] else born))
    return new


def by_columns(grid):
    turned = life_step([list(column) for column in zip(*grid, strict=True)], in_place=True)
    return [list(row) for row in zip(*turned, strict=True)]


def life_run(seed, frames=12, size=(11, 16), step=life_step, **mistake):
    rng = random.Random(seed)
    grids = [[[int(rng.random() < 0.4) for _ in range(size[1])] for _ in range(size[0])]]
    while len(grids) < frames:
        grids.append(step(grids[-1], **mistake))
    return grids


def drawing(grid, marks=".O", gap="", ends=("", "")):
    return "".join(ends[0] + gap.join(marks[cell] for cell in row) + ends[1] + "\n" for row in grid)


def trimmed(grid):
    return re.sub(" +\n", "\n", drawing(grid, " #"))


LAYOUTS = {
    "blank lines": lambda n, grid: drawing(grid) + "\n",
    "digits": lambda n, grid: f"Generation {n}\n" + drawing(grid, "01", " "),
    "lists": lambda n, grid: drawing(grid, "01", ", ", ("[", "]")) + "\n",
    "spaces": lambda n, grid: "\x1b[2J\x1b[H" + drawing(grid, " *"),
    "spaced spaces": lambda n, grid: drawing(grid, [" ", "*"], " ") + "\n",
    "doubled": lambda n, grid: "\f" + drawing(grid, ["  ", "██"]),
    "trimmed": lambda n, grid: trimmed(grid) + "\n",
    "framed": lambda n, g: f"+{'-' * 16}+\n{drawing(g, ' @', '', '||')}+{'-' * 16}+\n\n",
    "run together": lambda n, grid: drawing(grid, "-#"),
    "coloured": lambda n, grid: drawing(grid, [".", "\x1b[32mO\x1b[0m"]) + "\n",
    "emoji": lambda n, grid: drawing(grid, "⬜⬛") + "\n",
}


@pytest.fixture
def check(run, file):
    def check(grids, layout="blank lines", first=0, *options):
        frames = "".join(LAYOUTS[layout](n, grid) for n, grid in enumerate(grids) if n >= first)
        return run("life", file(drawing(grids[0])), "--check", file(frames, "out"), *options)

    return check


def run_of(cells):
    grids = [[[int((x, y) in cells) for x in range(12)] for y in range(9)]]
    while len(grids) < 6:
        grids.append(life_step(grids[-1]))
    return grids


DOUBLED = [("..", "##"), ("  ", "██"), ("00", "11")]
STARTS = {
    "glider": {(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)},
    "block": {(2, 2), (3, 2), (2, 3), (3, 3)},
}


@pytest.mark.parametrize("marks", [".O", *DOUBLED], ids="".join)
@pytest.mark.parametrize("is_start_alike", [True, False])
@pytest.mark.parametrize("name", STARTS)
def test_a_right_life_agrees_at_one_character_a_cell_or_two(run, file, name, is_start_alike, marks):
    grids = run_of(STARTS[name])
    first = file(drawing(grids[0], marks if is_start_alike else ".O"))
    frames = file("".join(f"Step {n}\n{drawing(g, marks)}" for n, g in enumerate(grids)), "out")
    result = run("life", first, "--check", frames, "--json").json
    assert (result["agrees"], result["field"]) == (True, "12x9")


@pytest.mark.parametrize("order", ["{0} {1}", "{1} {0}"])
def test_a_list_of_cells_starts_at_the_corner_of_the_frames_and_is_read_once(
    run, file, order, monkeypatch
):
    cells, reads = {(11, 0), (11, 1), (11, 8), (4, 4)}, []
    read = start.read_pattern
    monkeypatch.setattr(start, "read_pattern", lambda *given: reads.append(1) or read(*given))
    listed = file("".join(order.format(*cell) + "\n" for cell in cells))
    frames = file("\n".join(map(drawing, run_of(cells)[1:])), "out")
    assert run("life", listed, "--check", frames).code == 0 and len(reads) == 1


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("first", [0, 1])
def test_a_right_life_agrees_in_any_layout(check, layout, first):
    result = check(life_run(1), layout, first, "--json")
    assert result.code == 0, result
    assert result.json == {
        "agrees": True,
        "checked": 12 - first,
        "difference": None,
        "field": "16x11",
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("cause", "mistake"),
    [
        ("no-wrap", {"wrap": (False, False)}),
        ("wraps-one-way", {"wrap": (True, False)}),
        ("wraps-one-way", {"wrap": (False, True)}),
        ("in-place", {"in_place": True}),
        ("in-place", {"in_place": True, "wrap": (False, False)}),
        ("in-place", {"step": by_columns}),
        ("counts-itself", {"itself": True}),
        ("other-rule", {"born": (3, 6)}),
        ("other-rule", {"survive": (2, 3, 4)}),
        ("unknown", {"in_place": True, "itself": True}),
    ],
    ids=lambda value: value if isinstance(value, str) else " ".join(value),
)
def test_each_mistake_in_life_is_named(check, seed, cause, mistake):
    theirs, true = life_run(seed, **mistake), life_run(seed)
    generation = next(n for n in range(12) if theirs[n] != true[n])
    cells = [
        [y, x]
        for y in range(11)
        for x in range(16)
        if theirs[generation][y][x] != true[generation][y][x]
    ]
    result = check(theirs, list(LAYOUTS)[seed], seed % 2, "--json")
    assert result.code == 1
    assert result.json["difference"] == {"generation": generation, "cells": cells, "cause": cause}


def test_one_stray_cell_is_no_rule_and_gets_a_picture(check):
    grids = [[[0] * 7 for _ in range(5)]]
    grids[0][0][:3] = [1, 1, 1]
    grids.append(life_step(grids[0]))
    grids[1][4][1] = 0
    assert check(grids).out.splitlines() == [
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
    ]
    grids = life_run(2)
    grids[5][5][5] ^= 1
    assert check(grids, "digits", 0, "--json").json["difference"]["cause"] == "unknown"


def test_a_small_start_is_found_where_their_program_put_it(run, file):
    grids = [[[0] * 12 for _ in range(9)]]
    grids[0][1][2] = grids[0][2][3] = grids[0][3][1] = grids[0][3][2] = grids[0][3][3] = 1
    for _ in range(40):
        grids.append(life_step(grids[-1]))
    result = run("life", "glider", "--check", file("\n".join(map(drawing, grids))))
    assert (result.code, result.out) == (0, "right: generations 0 to 40 all agree\n")


def test_the_true_frames_can_be_printed_and_an_endless_producer_is_stopped(run, spawn, file):
    start = file(drawing(life_run(3)[0]))
    printed = run("life", start, "--field", "16x11", "--print", "--frames", 12).out
    assert printed == "\n".join(map(drawing, life_run(3)))
    assert "termgrid play" in run("life", file(printed, "frames.txt")).refusal
    block = "....\n.OO.\n.OO.\n....\n"
    for options, count in ([], 1000), (["--frames", 7], 7):
        with subprocess.Popen(["yes", block], stdout=subprocess.PIPE) as endless:
            result = spawn(
                "life", file(block), "--check", "-", "--json", *options, stdin=endless.stdout
            )
        assert (result.code, result.json["checked"]) == (0, count)


def test_frames_of_the_wrong_size_are_refused(check):
    assert (
        "frame 0 is 16x11, but the field is 20x11"
        in check(life_run(1), "digits", 0, "--field", "20x11").refusal
    )


def careless_moves(road, rng):
    """The best moves, but now and then any move that leaves a way to live."""

    solver, journey = finish(Solver.prepare(road, "score")), Journey(road)
    for frame in range(road.frames):
        journey.rewrite(frame, rng.choice("<>^v.") if rng.random() < 0.15 else "")
        has_died = journey.squash and journey.squash.frame == frame
        is_doomed = frame + 1 < road.frames and not solver.hint(
            frame + 1, journey.frog_at(frame + 1)
        )
        if len(journey.moves) == frame or has_died or is_doomed:
            journey.rewrite(frame, solver.hint(frame, journey.frog_at(frame)))
    return journey.moves


@pytest.mark.parametrize("seed", range(6))
def test_the_costs_of_a_legal_string_add_up_to_its_shortfall(run, file, seed, monkeypatch):
    monkeypatch.setattr("termgrid.frogger.value_table._BLOCK", 64)
    monkeypatch.setattr("termgrid.frogger.review._FRAMES_A_BATCH", 50)
    gridlock = ["late", "early", "full"][seed % 3]
    road = Road(str(generate_traffic(128 + seed, seed)).split("\n"), gridlock)
    moves = careless_moves(road, random.Random(seed))
    result = run(
        "frogger", file(str(road)), "--gridlock", gridlock, "--check", moves, "--json"
    ).json
    assert result["legal"] and result["best_score"] == Journey(road, solve(road)).frog.score
    assert (
        sum(loss["cost"] for loss in result["losses"]) == result["best_score"] - result["score"] > 0
    )
    for loss in result["losses"]:
        mended = moves[: loss["frame"]] + loss["better"]
        again = run("frogger", file(str(road)), "--gridlock", gridlock, "--check", mended, "--json")
        assert loss["move"] == moves[loss["frame"]]
        assert loss["frame"] not in [each["frame"] for each in again.json["losses"]]


@pytest.mark.parametrize(
    ("gridlock", "gone"), [("late", [0, 0, 1, 1]), ("early", [0, 1, 1, 2]), ("full", [0, 1, 2, 3])]
)
def test_the_readings_of_gridlock(gridlock, gone):
    road = Road(["", "abcd", "", "", ""], gridlock)
    assert [len(road.view(2, frame).strip()) for frame in range(4)] == gone
    assert road.view(2, road.frames - 1).strip() == "a" and not road.view(2, road.frames).strip()


def test_a_string_solved_under_another_reading_is_recognised(run):
    moves = run("frogger", "rush-hour", "--gridlock", "early").out.strip()
    result = run("frogger", "rush-hour", "--check", moves)
    assert result.code == 1 and "it is legal with --gridlock early" in result.out


def test_a_string_that_ran_out_or_has_a_typo(run):
    assert "ran out after 2 moves" in run("frogger", "five-lanes", "--check", "<^").out
    assert "'x' is not a move" in run("frogger", "five-lanes", "--moves", "<^x").refusal


def test_a_replay_shows_the_losses_and_can_be_taken_over(run):
    losses = run("frogger", "five-lanes", "--check", "...", "--json").json["losses"]
    player = watch("frogger", "five-lanes", "--moves", "...")
    assert "0 of a possible 10" in screen(player)[0]
    assert [press(player, key).frame for key in "mM"] == [losses[n]["frame"] for n in (1, 0)]
    assert f"a wait costs {losses[0]['cost']}" in shown(player) and "???" in shown(
        press(player, ".")
    )
    hint = re.search("hint: .*", shown(press(player, ",ti")))[0]
    assert f"a wait costs {losses[0]['cost']}" in hint and "down is fatal" in hint
    assert press(player, "k").scene.report().data["moves"].strip(".") == "^"


def ride(rows, right, down, width=None, start=0, first=0, last=None, repeats=True, by_row=False):
    trees, width = 0, width or len(rows[0])
    for step, y in list(enumerate(range(0, last or len(rows), down)))[first:]:
        x = start + (y if by_row else step) * right
        trees += (repeats or x < width) and (rows[y] + "\n")[x % width] == "#"
    return trees


SLED_MISTAKES = {
    "newline-in-width": lambda rows: prod(ride(rows, *s, width=32) for s in SLOPES),
    "right-on-skipped-rows": lambda rows: prod(ride(rows, *s, by_row=True) for s in SLOPES),
    "swapped": lambda rows: prod(ride(rows, down, right) for right, down in SLOPES),
    "no-repeat": lambda rows: ride(rows, 3, 1, repeats=False),
    "overflow-32": lambda rows: (prod(ride(rows, *s) for s in SLOPES) + 2**31) % 2**32 - 2**31,
    "sum-not-product": lambda rows: sum(ride(rows, *s) for s in SLOPES),
    "skips-first-square": lambda rows: ride(rows, 3, 1, first=1),
    "stops-a-row-early": lambda rows: prod(ride(rows, *s, last=len(rows) - 1) for s in SLOPES),
    "stops-a-step-early": lambda rows: ride(rows, 3, 1, last=len(rows) - 1),
    "starts-at-column-1": lambda rows: prod(ride(rows, *s, start=1) for s in SLOPES),
    "moves-before-looking": lambda rows: prod(ride(rows, *s, start=s[0]) for s in SLOPES),
    "starts-a-step-late": lambda rows: prod(ride(rows[s[1] :], *s) for s in SLOPES),
    "ignores-down": lambda rows: prod(ride(rows, right, 1) for right, _ in SLOPES),
    "width-one-short": lambda rows: prod(ride(rows, *s, width=30) for s in SLOPES),
    "counts-open": lambda rows: len(rows) - ride(rows, 3, 1),
    "count-not-reset": lambda rows: prod(
        sum(ride(rows, *s) for s in SLOPES[: n + 1]) for n in range(5)
    ),
    "misses-a-slope": lambda rows: prod(ride(rows, *s) for s in SLOPES[:4]),
}


@pytest.mark.parametrize("mistake", SLED_MISTAKES)
def test_each_mistake_of_a_sled_is_named(run, file, mistake):
    rng, wrong = random.Random(mistake), 0
    for _ in range(8):
        rows = ["".join(rng.choices(".#", k=31)) for _ in range(rng.randrange(300, 330))]
        number = SLED_MISTAKES[mistake](rows)
        result = run("sled", file("\n".join(rows)), "--check", number, "--json")
        is_right = number in (ride(rows, 3, 1), prod(ride(rows, *slope) for slope in SLOPES))
        assert (result.json["correct"], result.code) == (is_right, 0 if is_right else 1)
        assert (mistake in [each["mistake"] for each in result.json["explanations"]]) != is_right
        wrong += not is_right
    assert wrong


def test_right_and_unexplained_numbers(run):
    assert run("sled", "example", "--check", 336).out == "right: 336 is the answer to part 2\n"
    assert "cause: unknown" in run("sled", "example", "--check", 12345).out


def test_a_mistaken_path_rides_beside_the_true_one(run, terminal):
    app = terminal("sled", "example", "--check", 0, "--at", 10, "--paused").see("(?s)o x: .*help")
    assert {"o", "X"} <= set("".join(line[:48] for line in app.lines[:-1]))
    app.send("q")
    assert app.exit_code() == 1 and b"wrong: 0 is the answer to neither" in app.output


def test_the_marked_map(run):
    lines = run("sled", "example", "--slope", "3,1", "--slope", "-1,2", "--map").out.splitlines()
    assert lines[:4] == [
        "slope 3,1: 7 trees",
        "..##.........##.........##.......",
        "#..O#...#..#...#...#..#...#...#..",
        ".#....X..#..#....#..#..#....#..#.",
    ]
    assert (
        lines[11] == ".#..#...#.#.#..#...#.#.#..#...X.#" and lines[16] == ".#....#..#O.#....#..#."
    )
    assert "over the limit" in run("sled", "mountain", "--slope", "99999,1", "--map").refusal
