"""Catagolue's soups, and searching them."""

import hashlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import psutil
import pytest

from termgrid.base import finish
from termgrid.life import Rule
from termgrid.life.analysis.census import clumps
from termgrid.life.analysis.census.orbits import ObjectCycle, Orbit, find_orbits
from termgrid.life.analysis.census.survey import apgcode_of_orbit, take_census
from termgrid.life.analysis.effort import Effort
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.search import pool, worker
from termgrid.life.search.birth import birth_of
from termgrid.life.search.tally import Tally
from termgrid.life.search.worker import Outcome, Plan, outcomes_of
from termgrid.life.soups import SmallSoup
from tests.life.reference import GLIDER, LIFE, PLANE, moved, step, world_of
from tests.pty_app import TIMEOUT

# The size, and which of: half turn, quarter turn, mirror across, mirror down, diagonal.
SYMMETRIES = {
    "C1": (16, 16, ""),
    "C2_1": (31, 31, "h"),
    "C2_2": (32, 31, "h"),
    "C2_4": (32, 32, "h"),
    "C4_1": (31, 31, "hq"),
    "C4_4": (32, 32, "hq"),
    "D2_+1": (16, 31, "d"),
    "D2_+2": (16, 32, "d"),
    "D2_x": (16, 16, "x"),
    "D4_+1": (31, 31, "had"),
    "D4_+2": (32, 31, "had"),
    "D4_+4": (32, 32, "had"),
    "D4_x1": (31, 31, "hx"),
    "D4_x4": (32, 32, "hx"),
    "D8_1": (31, 31, "hqadx"),
    "D8_4": (32, 32, "hqadx"),
}
MOVES = {"h": np.flip, "q": np.rot90, "a": np.fliplr, "d": np.flipud, "x": np.transpose}


def picture_of(soup):
    shape = soup.shape()
    return shape.window(shape.bounds())


def hashed(seed):
    bits = f"{int(hashlib.sha256(seed.encode()).hexdigest(), 16):0256b}"
    return np.array(list(map(int, bits))).reshape(16, 16)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_soup_has_exact_symmetry_and_size(symmetry):
    cells = picture_of(SmallSoup(symmetry, "k_test"))
    kept = "".join(name for name, move in MOVES.items() if np.array_equal(move(cells), cells))
    assert (*cells.shape[::-1], kept) == SYMMETRIES[symmetry]


def test_soup_layout_of_seed_hash_matches_catagolue():
    square = hashed("k_test")
    assert np.array_equal(picture_of(SmallSoup("C1", "k_test")), square)
    assert np.array_equal(picture_of(SmallSoup("C2_4", "k_test"))[16:, 16:], square)
    assert np.array_equal(picture_of(SmallSoup("C2_2", "k_test"))[15:, 16:][1:], square.T[1:])
    assert np.array_equal(picture_of(SmallSoup("C2_2", "l_a"))[16:, 16:], hashed("l_a")[1:])
    crossed = picture_of(SmallSoup("D4_x4", "k_test"))
    assert np.array_equal(np.triu(crossed[16:, 16:]), np.triu(square))
    assert np.array_equal(np.tril(np.flipud(crossed[:16, 16:])), np.tril(square))


def test_symmetry_accepts_short_names_any_case_and_numeric_seeds(run):
    def cells(*options):
        return run("life", "--print", "--symmetry", *options).out

    assert cells("d8", "--seed", "a b") == cells("D8_4", "--seed", "a b")
    assert cells("C1", "--seed", "1e3") == cells("C1", "--seed", "1000", "--random", "0.5")
    assert cells("C2_4", "--seed", "7").count("O") == 2 * hashed("7").sum()
    assert cells("C4", "--seed", "x", "--random", "0.1").count("O") < 200


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--search 5 glider", "leave out INPUT"),
        ("--search 5 --field 30x30", "leave out --field"),
        ("--search 5 --rule B3/S23:T30,30", "leave out the field in --rule"),
        ("--search 5 --census", "leave out --census"),
        ("--search 5 --record a.cast", "leave out --record"),
        ("--search 5 --rule BriansBrain", "two states"),
        ("--search 5 --rule B03/S23", "empty space"),
        ("--search 0", "whole number"),
        ("glider --jobs 2", "--search"),
        ("--symmetry C3", "C2_1"),
        ("--random 0.3 --seed abc", "--seed"),
        ("--symmetry C1 --seed \x1b[2J", "printable"),
    ],
)
def test_invalid_search_options_are_rejected(run, arguments, cause):
    assert cause in run("life", *arguments.split()).refusal


@pytest.mark.parametrize(
    ("rule", "symmetry"), [("B3/S23", "C1"), ("B3/S23", "D8_1"), ("B2-a/S12", "C2_4")]
)
def test_search_tally_equals_sum_of_censuses_for_any_job_count(run, rule, symmetry):
    options = ["--rule", rule, "--symmetry", symmetry, "--json"]
    counts, seeds = Counter(), {}
    for seed in (f"t{number}" for number in range(13)):
        for each in run("life", *options, "--seed", seed, "--census").json["census"]["objects"]:
            counts[each["apgcode"]] += each["count"]
            seeds.setdefault(each["apgcode"], []).append(seed)
    alone, shared = (
        run("life", *options, "--seed", "t", "--search", 13, "--jobs", jobs).json["search"]
        for jobs in (1, 2)
    )
    assert alone == shared and (alone["soups"], alone["unsettled"]) == (13, [])
    found = [(each["apgcode"], each["count"], each["seeds"]) for each in alone["objects"]]
    ranked = sorted(counts, key=lambda apgcode: (-counts[apgcode], apgcode))
    assert found == [(apgcode, counts[apgcode], seeds[apgcode][:10]) for apgcode in ranked]


def test_soup_exceeding_effort_is_reported_unsettled(monkeypatch):
    monkeypatch.setattr(worker, "_EFFORT_OF_STEPPING", 30_000)
    assert outcomes_of(Plan(1, "C1", "k_", Rule.parse("B2/S")), 0) == [(0, {}, False)]


def test_tally_is_independent_of_outcome_order():
    counts = [{"xs4_33": n, f"xs{n % 2}_1": 1} if n % 9 else {} for n in range(20)]
    outcomes = [Outcome(n, each, has_settled=bool(each)) for n, each in enumerate(counts)]
    tallies = [Tally(Plan(30, "C1", "k", LIFE)) for _ in range(2)]
    for tally, order in zip(tallies, (outcomes, outcomes[::-1]), strict=True):
        for outcome in order:
            tally.add(outcome)
    assert tallies[0].data() == tallies[1].data()
    assert list(tallies[1].lines()) == [
        "20 of 30 C1 soups in B3/S23 left 180 objects",
        "163  k1   xs4_33  block",
        "  9  k1   xs1_1",
        "  8  k2   xs0_1",
        "not settled: k0",
        "not settled: k9",
        "not settled: k18",
    ]


def test_c1_search_with_numeric_seed_warns_it_differs_from_catagolue(run):
    assert "not Catagolue's" in run("life", "--search", 1, "--seed", 5).err


@pytest.mark.parametrize("seed", range(4))
def test_quick_census_finds_same_objects_as_full_census(seed, core):
    """Objects are placed so close together that many touch, collide or narrowly miss."""
    rng = random.Random(seed)
    block, blinker = {(0, 0), (0, 1), (1, 0), (1, 1)}, {(0, 0), (1, 0), (2, 0)}
    objects = [block, blinker, {(y, x) for x, y in blinker}, GLIDER, {(-x, y) for x, y in GLIDER}]
    known = 0
    for _ in range(60):
        strewn = (moved(each, rng.randrange(14), rng.randrange(14)) for each in objects)
        world = world_of(set().union(*rng.sample(list(strewn), 3)), field=PLANE)
        if glanced := finish(clumps.orbits_of_clumps(world, 5, Effort(1e9))):
            known += 1
            watched = finish(find_orbits(world, 5, 32, Effort(1e9)))
            later = {tuple(cell) for each in glanced for cell in each.at(105, PLANE).tolist()}
            assert later == world.after(100).cells()
            assert sorted(apgcode_of_orbit(each, LIFE) for each in glanced) == sorted(
                apgcode_of_orbit(each, LIFE) for each in watched
            )
    assert 5 < known < 50


def test_quick_census_gives_no_result_when_pulsar_later_touches_block():
    bars = {(x, y) for x in (-4, -3, -2, 2, 3, 4) for y in (-6, -1, 1, 6)}
    pulsar = world_of(bars | {(y, x) for x, y in bars}, field=PLANE).after(2).cells()
    world = world_of(pulsar | {(3, 9), (4, 9), (3, 10), (4, 10)}, field=PLANE)
    assert world.after(3) != world
    assert finish(clumps.orbits_of_clumps(world, 0, Effort(1e9))) is None


def test_quick_census_counts_parallel_gliders_as_two_objects():
    world = world_of(GLIDER | moved(GLIDER, 20, 20), field=PLANE)
    assert len(finish(clumps.orbits_of_clumps(world, 0, Effort(1e9)))) == 2


@pytest.mark.parametrize("apgcode", ["xq4_153", "xs8_6996", "xp2_7"])
def test_birth_of_returns_first_appearance_of_object(apgcode):
    soup = PlaneWorld(SmallSoup("C1", "k_1").shape(), LIFE)
    born, found = finish(birth_of(apgcode, soup))
    assert 0 < born <= finish(take_census(soup)).settled
    cells = soup.after(born - found.period).cells()
    assert not moved(found.cells, *(-n for n in found.shift)) <= cells
    for _ in range(found.period):
        cells = step(cells, LIFE, PLANE)
    assert found.cells <= cells


def test_enter_on_search_result_opens_soup_that_produced_it(terminal):
    app = terminal("life", "--search", 3, "--seed", "k_", "--jobs", 1, "--paused")
    app.see("3 of 3 C1 soups, done").send("k" * 12).see(r"xp2_7|xs4_33")
    app.send("\r").see("C1 soup, seed k_0").see(r"\[ +\]").see("forms at")
    app.send("q").see("3 of 3 C1 soups").send("q").see(r"3 C1 soups in B3/S23 left \d+ objects")


def test_ctrl_c_in_terminal_prints_tally(terminal):
    app = terminal("life", "--search", "1e9", "--jobs", 1).see("blinker").send("\x03")
    app.see(r"\d+ of 1000000000 C1 soups in B3/S23 left")


def started_search():
    """Start a headless search. Return its process and worker once some soups are reported."""
    command = [sys.executable, "-m", "termgrid", "life", "--search", "1e9", "--jobs", "1", "--json"]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, process_group=0)
    parent = psutil.Process(process.pid)
    while not (parent.children() and parent.children()[0].io_counters().write_count > 12):
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.05)
    return process, parent.children()[0]


def test_sigterm_prints_tally_and_leaves_no_worker():
    process, child = started_search()
    process.terminate()
    out, _ = process.communicate()
    assert process.returncode == 128 + signal.SIGTERM and json.loads(out)["search"]["soups"] > 0
    assert not child.is_running()


def test_process_group_signals_stop_worker_without_losing_soups():
    process, child = started_search()
    os.killpg(process.pid, signal.SIGSTOP)
    deadline = time.monotonic() + TIMEOUT
    while child.status() != psutil.STATUS_STOPPED and time.monotonic() < deadline:
        time.sleep(0.01)
    status = child.status()
    os.killpg(process.pid, signal.SIGCONT)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate()
    assert (status, process.returncode) == (psutil.STATUS_STOPPED, 130) and "missing" not in err


def test_empty_search_result_is_reported(terminal):
    terminal("life", "--search", 1, "--rule", "B8/S").see("done").see("no soup has left an object")


def test_killed_worker_is_reported():
    process, child = started_search()
    os.kill(child.pid, signal.SIGKILL)
    out, err = process.communicate()
    assert process.returncode == 70 and "some soups are missing" in err
    assert json.loads(out)["search"]["objects"]


def test_worker_crash_shows_traceback(run, monkeypatch):
    monkeypatch.setattr(pool, "_PROGRAM", "raise KeyError('a bug in the worker')")
    result = run("life", "--search", 1)
    assert result.code == 70 and "KeyError: 'a bug in the worker'" in result.err


def test_objects_sharing_only_first_phase_get_different_apgcodes():
    row = np.array([(0, 0), (1, 0), (2, 0)])
    blinker = Orbit(ObjectCycle([row, np.array([(1, -1), (1, 0), (1, 1)])], (0, 0)), 0, 0, 0)
    cut_by_an_edge = Orbit(ObjectCycle([row, np.array([(1, 0), (1, 1)])], (0, 0)), 0, 0, 0)
    assert [apgcode_of_orbit(each, LIFE) for each in (blinker, cut_by_an_edge)] == [
        "xp2_7",
        "xp2_3",
    ]
