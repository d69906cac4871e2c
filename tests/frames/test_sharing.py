"""`show` leaves a program's input, output and exits as they would be without it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from termgrid import Mouse
from tests.support import press, screen, watch

LIGHTS = str(Path(__file__).parents[2] / "examples" / "lights.py")


@pytest.fixture
def python(terminal, file):
    def start(source):
        return terminal(file(f"import os, termgrid\n{source}", "mine.py"), command=[sys.executable])

    return start


def test_getpass_gets_the_whole_password(python):
    app = python("import getpass\ntermgrid.show('ab')\nprint(getpass.getpass()[::-1])\nos._exit(0)")
    app.see("Password").send("quick-secret\r")
    assert app.see("terces-kciuq").exit_code() == 0 and app.is_restored()


def test_megabytes_printed_while_player_is_open_all_appear_after_quit(python):
    app = python("termgrid.show('ab')\nprint('start', 'é\\033[1m' * 1_100_000, 'end')")
    app.see("program ended").send("q")
    assert app.exit_code() == 0
    assert f"start {'é' * 1_100_000} end".encode() in app.output


def test_os_exit_with_status_keyword_still_sets_exit_code_after_show(python):
    app = python("termgrid.show('ab')\nos._exit(status=3)")
    assert app.exit_code() == 3 and app.is_restored()


def test_calling_show_from_rapid_timer_signal_handler_raises_no_error(python):
    app = python(
        "import signal\n"
        "signal.signal(signal.SIGALRM, lambda *_: termgrid.show('ab', 'from the timer'))\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)\n"
        "while True: termgrid.show('cd', fps=20)"
    )
    app.see("from the timer").see(r"frame [2-9]\d")
    assert b"Error" not in app.output


def test_asyncio_prompt_waits_for_the_player(terminal):
    app = terminal("-m", "asyncio", command=[sys.executable]).see(r">>>\n")
    app.send("import termgrid; await asyncio.sleep(0); termgrid.show('ab')\r")
    app.see("program ended").send("q")
    app.until(lambda: not app.has_mode(1049))
    app.see(r"(?s)show.*>>> ?\n").send("6 * 7\r").see("42")


def run_pytest(folder, code="import pytest"):
    command = [sys.executable, "-c", f"{code}; raise SystemExit(pytest.main(['-W', 'error']))"]
    variables = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)


def test_pytest_plugin_cannot_break_a_run(tmp_path):
    (tmp_path / "test_it.py").write_text("def test_it(): pass")
    assert run_pytest(tmp_path, "import termgrid, pytest").returncode == 0
    (tmp_path / "termgrid.py").write_text("")
    assert run_pytest(tmp_path).returncode == 0


def test_failing_test_reports_floats_as_numbers(tmp_path):
    source = "import termgrid\ndef test_it():\n    termgrid.show([[-58 / 5, 1 / 10]])\n    1 / 0"
    (tmp_path / "test_it.py").write_text(source)
    assert "[[-11.6   0.1]]" in run_pytest(tmp_path).stdout


def test_scene_script_gets_its_own_options(run):
    assert "--side" in run("play", "lights", "--help").out
    assert "from 2 to 20" in run("play", "--side", "1", LIGHTS).err


def test_click_in_scene_script_plays_undoable_move_on_cell_under_pointer():
    player = watch("play", LIGHTS)
    start = screen(player)[:-2]
    top = next(y for y, line in enumerate(start) if "|" in line)
    left = start[top].index("|") + 1
    right = start[top].rindex("|") - 1
    assert [player.cell_at(x, top) for x in (left - 1, left, right)] == [None, (0, 0), (4, 0)]
    assert screen(press(player, Mouse("press", right, top)))[:-2] != start
    assert player.scene.moves == [(4, 0)]
    assert screen(press(player, ","))[:-2] == start
