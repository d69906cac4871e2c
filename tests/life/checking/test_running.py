"""`--check-run`, on real programs and a real pseudo-terminal."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CURSES = """
import curses, os, sys, time
rows = open(input("File? ")) if sys.stdin.isatty() else sys.stdin
grid = [list(map(int, row.split())) for row in rows]
open(sys.argv[0] + ".pid", "w").write(str(os.getpid()))
def main(screen):
    global grid
    h, w = len(grid), len(grid[0])
    at = lambda y, x: {cell}
    while True:
        screen.addstr(0, 0, "My Life: q to go")
        for y, row in enumerate(grid):
            screen.addstr(y + 2, 0, "|" + "".join("o " if c else "  " for c in row) + "|")
        screen.refresh()
        time.sleep(0.02)
        near = lambda y, x: sum(at(y + a, x + b) for a in (-1, 0, 1) for b in (-1, 0, 1))
        grid = [[int(near(y, x) in (3, 3 + grid[y][x])) for x in range(w)] for y in range(h)]
curses.wrapper(main)
"""
RIGHT, UNWRAPPED = "grid[y % h][x % w]", "0 <= y < h and 0 <= x < w and grid[y][x]"


@pytest.fixture
def program(file):
    def program(cell):
        path = file(CURSES.format(cell=cell), "life.py")
        return path, shlex.join([sys.executable, str(path)])

    return program


def test_check_run_option_passes_correct_curses_program_leaving_no_process(spawn, program):
    path, command = program(RIGHT)
    result = spawn("life", "checkup", "--check-run", f"exec {command}", "--json")
    assert (result.code, result.json["untested"]) == (0, [])
    assert result.json["board"] == "80x25 at row 2, column 1, `o` alive, cells 2 columns apart"
    with pytest.raises(ProcessLookupError):
        os.kill(int(path.with_suffix(".py.pid").read_text()), 0)


def test_failed_check_of_interactive_program_opens_player_at_first_wrong_board(
    run, file, terminal, program
):
    start = file(run("life", "checkup", "--digits", "spaced").out)
    app = terminal("life", start, "--check-run", program(UNWRAPPED)[1], "--keys", f"{start}\\n")
    app.see(r"(?s)yours.*true.*cause: no-wrap.*generation 1 \| 85 cells are wrong").send("q")
    assert app.exit_code() == 1 and b"where: all are at the edges" in app.output


def test_failing_program_output_and_status_are_reported(spawn):
    result = spawn(
        "life", "glider", "--check-run", "[ -t 0 ] || head -c 7; echo; echo oops >&2; exit 3"
    )
    assert (result.code, result.err.splitlines()[:2]) == (2, ["  | 0 0 0 0", "  | oops"])
    assert "it exited with status 3" in result.err


@pytest.mark.parametrize("options", ["--keys 1", "--check - --check-run x", "--check-run x --at 3"])
def test_conflicting_check_options_are_rejected(run, options):
    assert "--check" in run("life", "glider", *options.split()).refusal


def test_documented_curses_example_gets_documented_verdict(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "checking.md").read_text()
    script, ending = re.findall(r"(?s)```\w+\n(.*?)```", page)[:2]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    out = subprocess.check_output(["sh", "-c", script], cwd=tmp_path, env=os.environ | path)
    assert out.decode().endswith(f"{ending}it differs\n")


OWN_START = """
import os, sys
{first}
cells = {{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}}
for _ in range(40):
    print("".join("".join(".#"[(x, y) in cells] for x in range(9)) + "\\n" for y in range(7)))
    near = [((x + a) % 9, (y + b) % 7) for x, y in cells for a in (-1, 0, 1) for b in (-1, 0, 1)]
    cells = {{c for c in near if near.count(c) in (3, 3 + (c in cells))}}
"""


@pytest.mark.parametrize("first", ["", "os.tcgetpgrp(0)"], ids=["any stdin", "a terminal"])
def test_program_with_builtin_start_is_checked_without_input_pattern(spawn, file, first):
    command = shlex.join([sys.executable, str(file(OWN_START.format(first=first), "own.py"))])
    result = spawn("life", "--check-run", command, "--json")
    assert (result.code, result.json["field"], result.json["edges"]) == (0, "9x7", "wrap")
    assert ("given a terminal on its stdin" in result.err) == bool(first)


def test_program_ignoring_start_is_inconclusive_but_steps_are_reported(spawn, file):
    command = shlex.join([sys.executable, str(file(OWN_START.format(first=""), "own.py"))])
    result = spawn("life", "checkup", "--check-run", command)
    assert result.code == 2
    assert "does not show the start" in result.err and "its steps are right" in result.err


READER = """
import sys, time
rows = [row.rstrip("\\n") for row in sys.stdin if row.strip()][:25]
cells = {{(x, y) for y, row in enumerate(rows) for x, c in enumerate(row[:80]) if c == {alive!r}}}
for t in range(24):
    print("".join("".join(".#"[(x, y) in cells] for x in range(80)) + "\\n" for y in range(25)))
    {then}
    near = [((x + a) % 80, (y + b) % 25) for x, y in cells for a in (-1, 0, 1) for b in (-1, 0, 1)]
    counts = __import__("collections").Counter(near)
    cells = {{c for c in counts if counts[c] in (3, 3 + (c in cells))}}
"""


@pytest.fixture
def check_reader(spawn, file):
    def check_reader(*options, alive="1", then="pass"):
        path = file(READER.format(alive=alive, then=then), "reader.py")
        return spawn("life", "--check-run", shlex.join([sys.executable, str(path)]), *options)

    return check_reader


@pytest.mark.parametrize(
    ("alive", "form"), [("1", "packed digits"), ("*", "`*` among dots"), ("O", "`O` among dots")]
)
def test_check_finds_start_pattern_format_that_program_can_read(check_reader, alive, form):
    result = check_reader("checkup", "--digits", "spaced", alive=alive)
    assert result.code == 0 and f"it worked when it was given the start as {form}" in result.err


@pytest.mark.parametrize(
    ("crash", "words"),
    [
        ("assert t < 9", "exited with status 1"),
        ("t < 9 or __import__('os').abort()", "it crashed (Abort"),
    ],
)
def test_crash_after_correct_boards_exits_2(check_reader, crash, words):
    result = check_reader("--digits", "packed", "--json", then=f"sys.stdout.flush(); {crash}")
    assert (result.code, result.json["agrees"]) == (2, None)
    assert "agrees as far as generation 9" in result.err and words in result.json["reason"]


def test_slow_program_gets_same_verdict_as_fast_one(check_reader):
    fast, slow = (
        check_reader("--digits", "packed", "--json", then=f"time.sleep({pause} * (t < 2))").json
        for pause in (0, 1)
    )
    assert fast["agrees"] and {**slow, "checked": 0} == {**fast, "checked": 0}


def test_timeout_stops_silent_program_and_error_suggests_raising_it(spawn):
    result = spawn("life", "--check-run", "sleep 600", "--timeout", "0.5")
    assert "a --timeout over 0.5 s lets it run longer" in result.refusal


def test_enter_is_sent_to_program_waiting_for_input(spawn, file):
    script = OWN_START.format(first="open('/dev/tty').readline()")
    result = spawn("life", "--check-run", shlex.join([sys.executable, str(file(script, "own.py"))]))
    assert result.code == 0 and "Enter whenever it waited" in result.err
