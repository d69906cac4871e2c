"""`show` in REPLs, in notebooks, under pytest and without a terminal."""

import json
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel

from termgrid.frames.viewer.snapshot import snapshot
from tests.frames.test_notebook import frames_in

LOOP = "import termgrid; _ = [termgrid.show([[n % 2, 1, 1]], f'step {n}') for n in range(COUNT)]"
PROMPTS = {
    "basic": (["-qi"], {"PYTHON_BASIC_REPL": "1"}, ">>>"),
    "newest": (["-q"], {}, ">>>"),  # which differs from Python 3.13 on
    "code": (["-c", "import code; code.interact(banner='')"], {}, ">>>"),
    "pdb": (["-c", "breakpoint(); pass"], {}, r"\(Pdb\)"),
    "ipython": (["-m", "IPython", "--no-banner", "--no-confirm-exit"], {}, r"In \[\d+\]:"),
}


@pytest.fixture(params=PROMPTS)
def prompt(request, terminal, tmp_path):
    arguments, env, words = PROMPTS[request.param]
    env = {**env, "HOME": str(tmp_path), "PROMPT_TOOLKIT_NO_CPR": "1"}
    app = terminal(*arguments, command=[sys.executable], env=env).see(words)
    app.is_back = lambda: app.until(lambda: not app.has_mode(1049)) or app.see(rf"{words}\s*\Z")
    return app


def test_repl_waits_for_player_and_works_afterwards(prompt):
    prompt.send(LOOP.replace("COUNT", "3") + "\r").see("frame 2 .*program ended").send(",")
    prompt.see(r"(?s)step 1.*frame 1 ").send("q")
    prompt.is_back().send(LOOP.replace("COUNT", "10**9") + "\r").see("step 2").send("q")
    prompt.is_back().send("6 * 7\r").see("42\n")
    prompt.is_back().send("import os; os._exit(5)\r")
    assert prompt.exit_code() == 5


def test_python_dash_i_shows_player_before_prompt(terminal, file):
    app = terminal("-i", file(LOOP.replace("COUNT", "2"), "a.py"), command=[sys.executable])
    app.see("program ended").send("q").see(">>>")
    assert not app.has_mode(1049)


@pytest.fixture
def cell(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    manager, client = start_new_kernel(cwd=tmp_path)

    def cell(code):
        messages = []
        client.execute_interactive(code, output_hook=messages.append, timeout=60)
        return [m["content"]["data"] for m in messages if m["msg_type"] == "display_data"]

    yield cell
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_each_notebook_cell_displays_only_its_own_frames(cell):
    (output,) = cell(LOOP.replace("COUNT", "3"))
    assert len(frames_in(output["text/html"])) == 3 and output["text/plain"] == "step 2\n011"
    assert cell("1 + 1") == []
    (output,) = cell(LOOP.replace("COUNT", "30") + "; 1 / 0")
    assert len(frames_in(output["text/html"])) == 30
    outputs = cell("termgrid.play((['ab'], n) for n in range(4)); termgrid.play([['c']])")
    assert [len(frames_in(output["text/html"])) for output in outputs] == [4, 1]


TESTS = """
import termgrid
def test_one():
    termgrid.show(["old"]); termgrid.show(["#.#", ".1."], "the first's")
    assert False
def test_two():
    termgrid.show(["passing"])
def test_three():
    assert False
"""


@pytest.mark.parametrize("options", [[], ["-s"]])
def test_pytest_failure_report_includes_last_shown_frame(file, tmp_path, options):
    command = [sys.executable, "-m", "pytest", "--tb=short", *options]
    command.append(file(TESTS, "test_a.py"))
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "-\nthe first's\n#.#\n.1.\n___" in report and report.count("Captured termgrid") == 1
    assert "passing" not in report


def unwatched(file, source):
    command = [sys.executable, file(f"import termgrid\n{source}", "mine.py")]
    return subprocess.run(command, capture_output=True, text=True)


def test_headless_show_converts_only_first_and_last_frames(file):
    source = """
from termgrid.frames.converter import FrameConverter
real = FrameConverter.frame
FrameConverter.frame = lambda *given: print("converted") or real(*given)
grid = {(0, 0): "a", (1, 0): "b"}
for n in range(9):
    grid[0, 0] = str(n)
    termgrid.show(grid, n, axes="x,y")
grid.clear()
"""
    assert unwatched(file, source).stdout == "converted\nconverted\n8\n8b\n"


@dataclass
class Moving:
    x: int
    y: int


def test_snapshot_is_unaffected_by_later_mutation():
    given = {"rows": [[1], [2]], "array": np.zeros(1), "set": {(1, 2)}, "pair": ([1], [2])}
    copy = snapshot(given)
    given["rows"][1][0] = given["array"][0] = given["pair"][0][0] = 9
    given["set"].clear()
    assert copy == {"rows": [[1], [2]], "array": [0], "set": {(1, 2)}, "pair": ([1], [2])}
    for changing in [Moving(1, 2)], {(0, 0): [1, 2, 3]}, [[None, Moving(1, 2)]]:
        with pytest.raises(TypeError):
            snapshot(changing)


def test_invalid_first_frame_raises_but_later_one_only_warns(file):
    assert "InputError" in unwatched(file, "termgrid.show(5)").stderr
    done = unwatched(file, "termgrid.show('a'); termgrid.show(5); print('answer')")
    assert (done.returncode, done.stdout) == (0, "answer\n") and "was not drawn" in done.stderr


@pytest.mark.parametrize("then", ["pass", "1 / 0", "raise KeyboardInterrupt"])
def test_record_writes_all_frames_on_exit_exception_or_interrupt(file, tmp_path, run, then):
    cast = tmp_path / "run.cast"
    source = f"for n in range(3): termgrid.show(['#' * 99] * 40, n, fps=2, record={str(cast)!r})"
    assert "recorded frames 0 to 2, 1.5 s" in unwatched(file, f"{source}\n{then}").stderr
    assert json.loads(cast.read_text().split("\n")[0])["width"] == 101
    assert "".join(run("play", cast, "--at", "end", "--json").json["rows"]).count("#") == 99 * 40


def test_invalid_record_path_is_reported(file):
    assert ".cast or .gif" in unwatched(file, "termgrid.show('a', record='a.png')").stderr
    done = unwatched(file, "termgrid.show('a', record='/no/such/a.gif'); print(42)")
    assert done.stdout == "42\n" and "cannot be written" in done.stderr


def test_record_after_first_show_call_warns(file):
    done = unwatched(file, "termgrid.show('a'); termgrid.show('b', record='late.gif')")
    assert "give record= in the first call" in done.stderr
