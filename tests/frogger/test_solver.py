import random

import pytest

from termgrid.base import finish
from termgrid.files.source import bundled_folder
from termgrid.frogger import Journey, Road, generate_traffic, read_traffic, solve
from termgrid.frogger.road import MAX_FRAMES
from termgrid.frogger.rules import MOVES, Frog, play_frame
from termgrid.frogger.solver import Solver
from termgrid.frogger.value_table import _DEAD


def exhaustive(road, first_frame=0, start=None):
    """Return every reachable final frog state, mapped to its minimum number of hops."""
    frogs = {start or Frog(): 0}
    for frame in range(first_frame, road.frames):
        later = {}
        for frog, hops in frogs.items():
            for move in MOVES:
                if isinstance(after := play_frame(road, frame, frog, move), Frog):
                    later[after] = min(later.get(after, road.frames), hops + (move != "."))
        frogs = later
    return frogs


def small_road(seed):
    rng = random.Random(seed)
    density = rng.choice([0.2, 0.5, 0.8])
    lengths = (50, 0, 14, 0, 50) if seed % 3 else (60, 1, 20, 2, 60)
    return Road(["".join(" #"[rng.random() < density] for _ in range(n)) for n in lengths])


def solver_for(road):
    return finish(Solver.prepare(road, "score"))


def played(road, moves):
    journey = Journey(road, moves)
    assert journey.squash is None and len(moves) == road.frames
    return journey.frog, len(moves) - moves.count(".")


@pytest.mark.parametrize("seed", range(7))
def test_solver_matches_exhaustive_search_in_score_crossings_and_hops(seed):
    road = small_road(seed)
    endings = exhaustive(road).items()
    frog, hops = played(road, solve(road))
    assert (frog.score, -hops) == max((end.score, -n) for end, n in endings)
    frog, hops = played(road, solve(road, "crossings"))
    best = max((end.crossings, end.score, -n) for end, n in endings)
    assert (frog.crossings, frog.score, -hops) == best


@pytest.mark.parametrize("seed", range(8))
def test_hints_reach_exhaustive_search_score_including_bonuses(seed):
    """Starting with many crossings makes every corner count, even in a short search."""
    rng, road = random.Random(seed), generate_traffic(90, seed)
    touched = frozenset({(0, 0)} if seed % 2 else ())
    column = rng.choice([2, 20]) if touched else rng.choice([8, 15])
    frog = start = Frog(6, column, rng.choice([8, 40, 200]), touched, confined=not touched)
    solver = solver_for(road)
    for frame in range(66, 90):
        frog = play_frame(road, frame, frog, solver.hint(frame, frog))
    assert frog.score == max(end.score for end in exhaustive(road, 66, start))


def test_hint_is_none_when_no_move_survives():
    wall = Road(["#" * 80, "", "", "#" * 40, "#" * 80])
    assert solver_for(wall).hint(40, Frog(row=5)) == "v"
    assert solver_for(Road(["", "", "#" * 80, "#" * 60, "#" * 200])).hint(60, Frog(row=4)) is None


def test_solution_is_unchanged_when_value_table_is_computed_in_smaller_blocks(monkeypatch):
    road = generate_traffic(400, 12)
    whole = solve(road)
    monkeypatch.setattr("termgrid.frogger.value_table._BLOCK", 50)
    assert solve(road) == whole


def test_solver_reports_monotonic_progress():
    road = generate_traffic(5000, 1)
    stages = Solver.prepare(road, "score"), solver_for(road).moves()
    fractions = [(done + fraction) / 2 for done, work in enumerate(stages) for fraction in work]
    assert len(fractions) > 20 and fractions == sorted(fractions)
    assert fractions[0] == 0 and 0.9 < fractions[-1] < 1


def test_abandoned_move_generation_does_not_corrupt_solver(monkeypatch):
    monkeypatch.setattr("termgrid.frogger.value_table._BLOCK", 50)
    monkeypatch.setattr("termgrid.frogger.value_table._FRAMES_PER_YIELD", 20)
    monkeypatch.setattr("termgrid.frogger.solver._MOVES_PER_YIELD", 50)
    road = generate_traffic(150, 3)
    solver, expected = solver_for(road), solve(road)
    for pauses in range(1, 10):
        work = solver.moves()
        for _ in range(pauses):
            next(work)
        assert finish(solver.moves()) == expected


def test_longest_road_does_not_overflow_value_table():
    most_gain = (MAX_FRAMES // 6 + 2) * (MAX_FRAMES + 1)
    assert _DEAD + most_gain < 0 and most_gain < 2**31 and _DEAD - MAX_FRAMES > -(2**31)


def test_solver_makes_no_unnecessary_hops():
    assert solve(Road([""] * 5)) == ""
    assert solve(Road(["#" * 300, "", "", "", "#" * 300])) == "^" * 6 + "." * 150 + "v" * 6


@pytest.mark.parametrize(
    ("name", "frames", "seed", "corners", "confined"),
    [
        ("five-lanes", 60, 1, 0, True),
        ("rush-hour", 150, 3, 0, True),
        ("corners", 400, 12, 4, False),
        ("motorway", 3000, 8, 0, True),
    ],
)
def test_solving_each_bundled_road_earns_expected_bonuses(name, frames, seed, corners, confined):
    road = read_traffic((bundled_folder("traffic") / f"{name}.txt").read_bytes())
    assert road.lines == generate_traffic(frames, seed).lines
    frog, _ = played(road, solve(road))
    assert (len(frog.corners), frog.confined) == (corners, confined)


def test_generated_traffic_has_requested_frame_count():
    for frames in range(12, 90):
        assert read_traffic(f"{generate_traffic(frames, frames)}\n").frames == frames
