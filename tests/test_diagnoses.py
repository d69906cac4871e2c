"""Each diagnosis, against a small solver that makes that very mistake on random input."""

import random
import re
from math import prod

import pytest

from termgrid.base import finish
from termgrid.frogger import Journey, Road, generate_traffic, solve
from termgrid.frogger.solver import Solver
from tests.support import press, screen, shown, watch

SLOPES = [(1, 1), (3, 1), (5, 1), (7, 1), (1, 2)]


def careless_moves(road, rng):
    """Return the optimal moves, with occasional random moves that are still survivable."""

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
def test_points_lost_per_frogger_move_add_up_to_gap_from_best_score(run, file, seed, monkeypatch):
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
def test_gridlock_option_sets_frames_on_which_frogger_slow_lane_moves(gridlock, gone):
    road = Road(["", "abcd", "", "", ""], gridlock)
    assert [len(road.view(2, frame).strip()) for frame in range(4)] == gone
    assert road.view(2, road.frames - 1).strip() == "a" and not road.view(2, road.frames).strip()


def test_frogger_check_names_gridlock_option_under_which_fatal_moves_are_safe(run):
    moves = run("frogger", "rush-hour", "--gridlock", "early").out.strip()
    result = run("frogger", "rush-hour", "--check", moves)
    assert result.code == 1 and "it is legal with --gridlock early" in result.out


def test_short_or_invalid_move_string_is_reported(run):
    assert "ran out after 2 moves" in run("frogger", "five-lanes", "--check", "<^").out
    assert "'x' is not a move" in run("frogger", "five-lanes", "--moves", "<^x").refusal


def test_m_key_in_frogger_replay_jumps_to_moves_that_lost_points(run):
    losses = run("frogger", "five-lanes", "--check", "...", "--json").json["losses"]
    player = watch("frogger", "five-lanes", "--moves", "...")
    assert "Score 0  Best 10" in screen(player)[0]
    assert [press(player, key).frame - 1 for key in "mmM"] == [
        losses[n]["frame"] for n in (0, 1, 0)
    ]
    assert f"A wait cost {losses[0]['cost']} points" in shown(player) and "?_?" in shown(player)
    hint = re.search("hint: .*", shown(press(player, "ti")))[0]
    assert f"a wait costs {losses[0]['cost']}" in hint and "down is fatal" in hint
    assert press(player, "k").scene.report().data["moves"].strip(".") == "^"


def ride(rows, right, down, width=None, start=0, first=0, last=None, repeats=True, by_row=False):
    trees, width = 0, width or len(rows[0])
    for step, y in list(enumerate(range(0, last or len(rows), down)))[first:]:
        x = start + (y if by_row else step) * right
        trees += (repeats or x < width) and (rows[y] + "\n")[x % width] == "#"
    return trees


def ride_with_reset(rows, right, down):
    trees = x = 0
    for row in rows[::down]:
        trees += row[x] == "#"
        x = x + right if x + right < len(row) else 0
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
    "reset-to-zero": lambda rows: prod(ride_with_reset(rows, *s) for s in SLOPES),
    "few-copies": lambda rows: prod(
        ride([r * 20 for r in rows], *s, repeats=False) for s in SLOPES
    ),
    "never-moves-right": lambda rows: ride(rows, 0, 1),
    "misses-a-slope": lambda rows: prod(ride(rows, *s) for s in SLOPES[:4]),
}


@pytest.mark.parametrize("mistake", SLED_MISTAKES)
def test_each_known_sled_bug_is_diagnosed(run, file, mistake):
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


def test_sled_check_reports_correct_answer_or_unknown_cause(run):
    assert run("sled", "example", "--check", 336).out == "right: 336 is the answer to part 2\n"
    assert "cause: unknown" in run("sled", "example", "--check", 12345).out


def test_sled_check_recognises_wrong_answer_as_tree_count_of_one_slope(run):
    result = run("sled", "example", "--check", 4)
    assert result.code == 1 and "it is the right count for slope 7,1 alone" in result.out
    assert "that may be chance" in result.out
    assert "chance" not in run("sled", "example", "--check", 2 * 7 * 3 * 4).out


@pytest.mark.parametrize(
    ("printed", "code", "numbers"),
    [
        ("7\n", 0, [7]),
        ("Day 3\n\x1b[1mPart 1:\x1b[m 7\nPart 2: 336 (12 ms)\nin 0.25s\n", 0, [7, 336]),
        ("right 1, down 1: 2 trees\nright 3, down 1: 7 trees\nproduct = 336.", 0, [7, 336]),
        ("Part 1: 7\r\nPart 2: 1,018\r\n", 1, [7, 1018]),
        ("Part 1: 7\nPart 2: 2\n", 1, [7, 2]),
        ("Part 1: 8, Part 2: 336.0\n", 1, [336, 8]),
        ("Part one: 336\n7 (part 2)\n", 1, [336, 7]),
        ("Read 11 lines\nHit 7 trees going right 3, down 1\n", 0, [7]),
        ("Trees: 7\nProduct: 337\n", 1, [7, 337]),
    ],
)
def test_sled_check_extracts_answers_from_program_output(spawn, printed, code, numbers):
    result = spawn("sled", "example", "--check", "-", stdin=printed)
    assert result.code == code
    assert re.findall(r"(?m)^(?:right|wrong): (\d+)", result.out) == list(map(str, numbers))


def test_sled_check_rejects_output_without_answer(spawn):
    for printed in "Part 1:\n", "8 trees on slope (3, 1)\n":
        assert "has no number" in spawn("sled", "example", "--check", "-", stdin=printed).refusal


def test_sled_check_draws_wrong_path_beside_correct_one(run, terminal):
    app = terminal("sled", "example", "--check", 0, "--at", 10, "--paused").see("(?s)o x: .*help")
    assert {"o", "X"} <= set("".join(line[:48] for line in app.lines[:-1]))
    app.send("q")
    assert app.exit_code() == 1 and b"wrong: 0 is the answer to neither" in app.output


def test_sled_map_option_prints_map_with_path_marked(run):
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
