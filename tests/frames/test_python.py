"""Frames supplied by Python code, and the reporting of errors in that code."""

import subprocess
import sys

import numpy as np
import pytest

import termgrid
from termgrid import Canvas, Ink, draw_grid

BROKEN = """
def frames():
    print("thinking \\x1b[31mhard")
    yield "a"
    yield "b"
    yield [[1 // 0]]
"""


@pytest.mark.parametrize(
    ("frame", "rows"),
    [
        ("ab\ncd\n", ["ab", "cd"]),
        (["Step 1", "", "x"], ["Step 1", "", "x"]),
        (("ab", "cd"), ["ab"]),
        (("ab", "cd", "ef"), ["ab", "cd", "ef"]),
        (([1, 2, 3], [4, 5, 6]), ["123", "456"]),
        (([[True]], 7), ["#"]),
        ((7, [[True]]), ["#"]),
        (([[True]], (3, 4)), ["#"]),
        ([["a", "b"], ["c"]], ["ab", "c"]),
        (np.array([["a", "b"]]), ["ab"]),
        (np.eye(2, dtype=bool), ["#.", ".#"]),
        ([[0, 1], [2, 9]], ["01", "29"]),
        (np.array([[-5, 100]]), [" -5 100"]),
        ([[0.0, 0.5, np.nan, 1.0]], [".+ @"]),
        (np.array([[[0, 0, 0], [255, 255, 255]]], np.uint8), [".@"]),
        (np.array([[[0.0, 0, 0], [1, 1, 1]]]), [".@"]),
        ({(5, -1), (7, 0)}, ["#..", "..#"]),
        ({0j, 1 + 1j}, ["#.", ".#"]),
        ({(0, 0): "@", (2, 1): "x"}, ["@  ", "  x"]),
        ({(0, 0): 3, (1, 1): 4}, ["30", "04"]),
        (([[True]], "a caption"), ["#"]),
        (("a caption", [[True]]), ["#"]),
    ],
    ids=repr,
)
def test_play_prints_last_frame_without_terminal(capsys, frame, rows):
    termgrid.play([frame, frame])
    assert capsys.readouterr().out.splitlines() == rows


def test_frames_are_copied_and_coordinates_keep_their_position(capsys):
    def frames():
        grid = np.zeros((1, 3), int)
        for step in range(3):
            grid[0, step] = 1
            yield grid

    termgrid.play(frames, at=1)
    termgrid.play([{(0, 0)}, set(), {(2, 0)}])
    assert capsys.readouterr().out == "110\n..#\n"


def test_play_with_record_argument_writes_cast_file(tmp_path):
    termgrid.play(["a", "b", "c"], record=tmp_path / "a.cast", fps=2)
    assert (tmp_path / "a.cast").read_text().count("\n") == 5
    with pytest.raises(ZeroDivisionError):
        termgrid.play([[1 // n]] for n in (1, 0))


@pytest.mark.parametrize(
    "script",
    [
        "def frames():\n    yield 'x', 'one'\n    yield [[1]], 'two'\n"
        "if __name__ == '__main__': 1 / 0",
        "import termgrid\ntermgrid.play(['x', ([[1]], 'two')])",
        "frames = ['x', ([[1]], 'two')]",
    ],
)
def test_script_supplies_frames_by_generator_play_call_or_list(run, file, script):
    path = file(script, "sim.py")
    expected = {"frame": 1, "frames": 2, "caption": "two", "rows": ["1"]}
    assert run("play", path, "--at", 1, "--json").json == expected
    assert (run("play", path).out, run("play", path, "--print").out) == ("1\n", "x\n")


def test_script_can_define_scene_and_its_prints_go_to_stderr(run, file):
    source = "from tests.support import Counter\nprint('loaded')\nclass Mine(Counter):\n"
    source += "    def status(self): return [print('asked') or 'fine']"
    result = run("play", file(source, "mine.py"), "--at", 4, "--json")
    assert result.json["picture"] == ["at 4"] and result.err == "loaded\nasked\n"


def test_script_exception_reports_line_and_keeps_earlier_frames(run, file):
    result = run("play", file(BROKEN, "sim.py"), "--at", "end", "--json")
    assert (result.code, result.json["rows"]) == (70, ["b"])
    assert "ZeroDivisionError" in result.err and "(sim.py, line 6)" in result.err


def test_frames_stay_viewable_after_script_error_and_prints_are_deferred(terminal, file):
    app = terminal("play", file(BROKEN, "sim.py")).see(r"(?s)sim.py, line 6.*frame 1 .*end")
    app.send(",")
    app.see("frame 0 ")
    assert b"thinking" not in app.output
    app.send("q")
    assert app.exit_code() == 70 and app.is_restored()
    assert b"thinking hard" in app.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("def frames(:", "sim.py, line 1: SyntaxError"),
        ("while True: print('#')", "python sim.py | termgrid play"),
        ("def frames(): pass", "use yield"),
        ("def frames():\n    yield 5", "frame 0 (sim.py, line 2): a frame is text"),
        ("def frames():\n    yield [[1], [1, 2]]", "differ in length"),
        ("def frames():\n    yield {(0.5, 1)}", "whole numbers"),
        ("def frames():\n    yield {(0, 0), (10**6, 10**6)}", "over the limit"),
        ("from termgrid import Scene\nclass A(Scene):\n    seek = None", "it needs draw"),
    ],
)
def test_invalid_script_is_rejected_with_reason(run, file, script, cause):
    assert cause in run("play", file(script, "sim.py")).refusal


def test_library_error_reports_calling_script_line(run, file):
    script = "from termgrid import Style\ndef frames():\n    yield Style('red')"
    assert (
        "from 0 to 255; 'red' is neither (sim.py, line 3)"
        in run("play", file(script, "sim.py")).err
    )


@pytest.mark.parametrize(
    ("cells", "inks", "wanted"),
    [
        ([[0.5]], [Ink()], "round them"),
        ([[2]], [Ink()], "from 0 to 1"),
        ([[-1]], [Ink()], "one is -1"),
        (np.array([[257]]), [Ink()], "one is 257"),
        ([1, 0], [Ink()], "2-D"),
        ([["#"]], [Ink()], "whole numbers"),
        ([[1]], Ink(), "a list such as"),
        ([[1]], [Ink("red")], "a list such as"),
    ],
)
def test_draw_grid_error_describes_expected_argument(cells, inks, wanted):
    with pytest.raises((TypeError, ValueError), match=wanted):
        draw_grid(Canvas(9, 9), cells, inks)


@pytest.mark.parametrize(
    ("name", "caption"),
    [("maze", "The shortest way is"), ("sand", "grains"), ("heat", "Degrees after 19.9 s")],
)
def test_bundled_examples_run_to_completion(run, name, caption):
    result = run("play", name, "--at", "end", "--json").json
    assert caption in result["caption"] and result["frames"] > 100


def test_play_in_terminal_returns_to_program_after_quit(terminal):
    program = "import termgrid; termgrid.play(([[n]] for n in range(3)), fps=50); print('after')"
    app = terminal("-c", program, command=[sys.executable]).see("3 frames, input ended")
    app.send("q")
    assert app.exit_code() == 0 and app.is_restored() and b"after" in app.output


def test_infinite_stdin_is_read_only_up_to_requested_frame(spawn):
    for options in (["--print"], ["--json", "--frames", 1]):
        with subprocess.Popen(["yes", "ab\n"], stdout=subprocess.PIPE) as endless:
            assert "ab" in spawn("play", "--at", 70, *options, stdin=endless.stdout).out
