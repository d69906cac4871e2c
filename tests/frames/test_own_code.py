"""User code behaves as it would without termgrid, on a real terminal."""

import os
import re
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

import termgrid

SHOWS = """
import itertools, sys, termgrid
for n in {numbers}:
    open(sys.argv[0] + ".n", "w").write(str(n))
    termgrid.show([[n % 2, 1]], f"step {{n}}")
    print("printed", n)
{then}
"""


@pytest.fixture
def python(terminal, file):
    return lambda source: terminal(file(source, "mine.py"), command=[sys.executable])


def test_pausing_player_blocks_program_that_calls_show_in_loop(python, tmp_path):
    app = python(SHOWS.format(numbers="itertools.count()", then="")).see("step 2").send(" ")
    app.see("paused").send("g30\r")
    assert app.see(r"(?s)step 30.*frame 30 ").goes_quiet()
    assert (tmp_path / "mine.py.n").read_text() == "31" and b"printed" not in app.output
    app.send("q")
    assert app.exit_code() == 0 and app.is_restored() and b"printed 30" in app.output


def test_frames_stay_viewable_after_exception_and_traceback_prints_on_exit(python):
    app = python(SHOWS.format(numbers="range(3)", then="1 / 0"))
    app.see(r"(?s)ZeroDivisionError.*mine.py, line 7.*frame 2 .*program ended").send(",,")
    app.see("step 0").send("q")
    assert app.exit_code() == 1 and app.is_restored()
    assert b"Traceback" in app.output.rpartition(b"\x1b[?1049l")[2]


def test_show_prints_last_frame_without_terminal(file):
    command = [sys.executable, file(SHOWS.format(numbers="range(2)", then=""), "mine.py")]
    assert subprocess.check_output(command, text=True) == "printed 0\nprinted 1\nstep 1\n11\n"


ASKS = """
import gc, sqlite3, sys, io, threading
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, line_buffering=True)
name, db = input("Name? "), sqlite3.connect(":memory:")
def frames():
    assert threading.current_thread() is threading.main_thread() and gc.isenabled()
    yield ["a"], name + str(db.execute("select 6 * 7").fetchone()[0])
    print("Think hard.")
    yield ["b"], input("Then? ")
    breakpoint()
    yield ["c"], name
"""


def test_input_and_breakpoint_get_normal_terminal_then_playback_resumes(terminal, file):
    app = terminal("play", file(ASKS, "sim.py")).see(r"Name\?").send("Al\r")
    app.see(r"(?s)Think hard.*Then\?").send("more\r")
    app.see(r"\(Pdb\)").send("p name * 2\r")
    app.see("AlAl").send("c\r")
    app.see("frame 2 .*ended").send(",")
    app.see("more").send(",")
    app.see("Al42").send("q")
    assert app.exit_code() == 0 and app.is_restored()


SLOW = """
import termgrid
def frames():
    try:
        yield from "ab"
        while True: pass
    finally:
        print("tidied")
termgrid.play(frames)
print("after")
"""


@pytest.mark.parametrize(("key", "code"), [("q", 0), ("\x03", -signal.SIGINT)])
def test_keys_respond_during_blocked_generator_and_quit_closes_it(python, key, code):
    app = python(SLOW).see("frame 1 ").send(",")
    app.see("frame 0 .*paused").send(key)
    assert app.exit_code() == code and app.is_restored()
    assert b"tidied" in app.output and (b"after\r" in app.output) == (code == 0)


CATCHES = """
import termgrid
print("before", termgrid.show("a"), flush=True)
try:
    while True: termgrid.show("a")
except KeyboardInterrupt:
    termgrid.show("b", "caught")
"""


def test_program_can_catch_ctrl_c_as_keyboard_interrupt(python):
    app = python(CATCHES).see("frame 2 ").send("\x03").see("(?s)caught.*program ended").send("q")
    assert app.exit_code() == 0 and app.is_restored()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_player_exits_when_program_is_killed(python, number):
    app = python(CATCHES).see("frame 2 ").send(" ").see("paused")
    app.process.send_signal(number)
    app.exit_code()
    assert b"before" in app.see("before").output.rpartition(b"\x1b[?1049l")[2]


def test_show_in_forked_worker_is_ignored(python):
    source = "import multiprocessing as m, termgrid\n"
    source += "with m.get_context('fork').Pool(1) as pool: print(pool.map(termgrid.show, 'ab'))"
    app = python(source)
    assert app.exit_code() == 0 and app.output == b"[None, None]\r\n"


def test_spawned_worker_does_not_repeat_top_level_show(file):
    source = "import multiprocessing as m, termgrid\ntermgrid.show('a')\n"
    source += "if __name__ == '__main__': m.get_context('spawn').Process().start()"
    assert subprocess.check_output([sys.executable, file(source, "mine.py")]) == b"a\n"


POOL = """
import multiprocessing
def square(n): return n * n
def frames():
    with multiprocessing.get_context("{}").Pool(2) as pool:
        for n in range(9):
            yield [pool.map(square, [n, 3])]
"""


def test_multiprocessing_pool_in_script_exits_without_traceback(spawn, terminal, file):
    spawning = file(POOL.format("spawn"), "spawning.py")
    assert spawn("play", spawning, "--print", "--frames", 1) == (0, "09\n", "")
    script = file(POOL.format("fork"), "pool.py")
    assert spawn("play", script, "--print", "--frames", 3) == (0, "09\n", "")
    app = terminal("play", script, "--fps", "max").see("9 frames, input ended").send("q")
    assert app.exit_code() == 0 and b"Traceback" not in app.output


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("1 / 0", 70, "ZeroDivisionError"),
        ("import asyncio; raise asyncio.CancelledError", 70, "CancelledError"),
        ("raise SystemExit('\\x1b]0;X\\x07gone')", 1, "termgrid: gone"),
    ],
)
def test_generator_exception_is_reported_even_when_seeking_past_last_frame(
    run, file, body, code, words
):
    script = file(f"def frames():\n    yield 'a'\n    {body}", "sim.py")
    for options in ["--at", 5], ["--find", "b"], []:
        result = run("play", script, *options)
        assert result.code == code and words in result.err and "\x1b" not in result.err


def test_infinite_fps_is_rejected_and_infinite_cell_is_blank(run, file):
    assert "--fps max" in run("play", file("frames = ['a']\nfps = 1e999", "a.py")).refusal
    assert run("play", file("frames = [[[0, 1e999, 2.0]]]", "b.py")) == (0, ". @\n", "")


def test_play_with_single_grid_suggests_show(capsys):
    termgrid.play(["#..", ".#."])
    assert "termgrid.show" in capsys.readouterr().err
    termgrid.play([[0, 1], [1, 0]])
    printed = capsys.readouterr()
    assert printed.out == "10\n" and "termgrid.show" in printed.err


ANSWERS = """
import termgrid
print("begun")
for n in range(20_000):
    termgrid.show([[n % 2, 1, 1]], f"move {n}", fps=2, paused=n < 9 or n == 40)
print("answer", n)
"""


def test_c_key_runs_paused_program_to_completion(python):
    app = python(ANSWERS).see(r"frame 0 \| 2 fps \| paused \| c finishes").send("c")
    assert app.exit_code() == 0 and app.is_restored()
    assert app.output.endswith(b"answer 19999\r\n")


def test_show_pauses_at_frame_where_paused_becomes_true(python):
    app = python(ANSWERS).see("frame 0 .*paused").send("+" * 9).see("60 fps").send(" ")
    assert app.see("(?s)move 40.*frame 40 .*paused").goes_quiet()


def test_search_runs_program_until_first_match(python):
    app = python(ANSWERS.replace(" or n == 40", "")).see("paused").send("/").see("find")
    app.send("ve 3000").see("ve 3000").send("\r")
    assert app.see("frame 3000 .*paused").goes_quiet() and "ended" not in app.text


def test_s_key_saves_frame_range(python, tmp_path, run):
    app = python(SHOWS.format(numbers="range(4)", then="")).see("program ended").send("s")
    app.see("save frames: 0-3").send("\x15").see("save frames: *\n").send("1-2")
    app.see("1-2").send("\r").see("save as: frames.gif").send("\x15").see("save as: *\n")
    app.send(f"\x1b[200~{tmp_path}/a.cast\x1b[201~\r").see("(?s)recorded frames 1 to 2.*frame 3 ")
    text = (tmp_path / "a.cast").read_text()
    assert "step 1" in text and "step 0" not in text and text.count("\n") == 4


CRASHES = """
import concurrent.futures, multiprocessing, os, signal, termgrid, time
termgrid.show("a")
pool = concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
print("worker", pool.submit(os.getpid).result(), flush=True)
for n in range(3): termgrid.show("a")
{}
"""


@pytest.mark.parametrize("end", ["os.kill(os.getpid(), signal.SIGKILL)", "os._exit(3)"])
def test_terminal_is_restored_after_crash_with_surviving_worker(terminal, file, end):
    script = file(CRASHES.format(end), "mine.py")
    app = terminal("-c", f"{sys.executable} {script}; sleep 60", command=["sh"])
    app.until(lambda: re.search(rb"\?1049l.*worker \d+\r", app.output, re.S))
    os.kill(int(re.search(rb"worker (\d+)", app.output)[1]), signal.SIGKILL)
    assert app.is_restored()


@pytest.mark.parametrize("end", ["os._exit(3)", "os.execlp('true', 'true')", "os.abort()"])
def test_shell_terminal_modes_are_restored_after_abrupt_exit(terminal, file, end):
    script = file(f"import os, termgrid\nfor n in range(3): termgrid.show('a')\n{end}", "mine.py")
    app = terminal("--norc", command=["bash"], env={"PS1": "ready> "}).see("ready>")
    modes = termios.tcgetattr(app.master)
    app.send(f"ulimit -c 0; {sys.executable} {script}\r").until(lambda: b"?1049l" in app.output)
    app.goes_quiet()
    app.send("stty -a\r").see(" echo ").until(lambda: termios.tcgetattr(app.master) == modes)


INTERRUPTED = """
import numpy, signal, termgrid
def interrupt(*_):
    if is_showing: raise KeyboardInterrupt
is_showing, caught = False, 0
termgrid.show("a", fps=1000)
signal.signal(signal.SIGALRM, interrupt)
signal.setitimer(signal.ITIMER_REAL, 0.003, 0.003)
while caught < 200:
    try:
        is_showing = True
        termgrid.show(numpy.zeros((500, 500), bool))
        is_showing = False
    except KeyboardInterrupt:
        is_showing = False
        caught += 1
signal.setitimer(signal.ITIMER_REAL, 0)
termgrid.show("b", "survived")
"""


def test_show_survives_repeated_keyboard_interrupts(python):
    app = python(INTERRUPTED).see("(?s)survived.* end ").send("q")
    assert app.exit_code() == 0 and app.is_restored()


@pytest.mark.parametrize(
    "source",
    [
        "threading.Thread(target=termgrid.play, args=[[('a', 'well')]]).start()",
        "for n in range(4): threading.Thread(target=termgrid.show, args=['a', 'well']).start()",
        "termgrid.show('a'); signal.raise_signal(signal.SIGURG); termgrid.show('a', 'well')",
        "seen = []; signal.signal(signal.SIGURG, lambda *_: seen.append('well'))\n"
        "termgrid.show('a'); signal.raise_signal(signal.SIGURG); termgrid.show('a', seen)",
        "signal.signal(signal.SIGTERM, lambda *_: None)\n"
        "termgrid.play((signal.raise_signal(signal.SIGTERM) or 'a', 'well') for _ in 'a')",
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN); termgrid.show('a', 'well')",
    ],
)
def test_show_and_play_coexist_with_threads_and_signal_handlers(python, source):
    app = python(f"import signal, termgrid, threading\n{source}").see("(?s)well.*ended").send("q")
    assert app.exit_code() == 0 and app.is_restored() and b"Traceback" not in app.output


def test_program_reading_stdin_with_next_gets_normal_terminal_mode(python):
    app = python("import sys, termgrid; termgrid.show('a'); termgrid.show('b', next(sys.stdin))")
    app.until(lambda: b"\x1b[?1049l" in app.output)
    app.until(app.is_restored)
    app.send("typed\r").see("(?s)typed.*program ended")


KILLS = """
import psutil, signal, termgrid
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
for n in range(9):
    termgrid.show("a")
    if n == 3:
        (player,) = psutil.Process().children()
        player.send_signal(signal.{})
print("answer")
"""


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_program_continues_after_player_is_killed(python, name):
    app = python(KILLS.format(name))
    assert app.exit_code() == 0 and app.is_restored()
    assert "the player failed" in app.text and "answer" in app.text


def test_user_modules_do_not_shadow_stdlib_in_player_process(terminal, tmp_path, file):
    (tmp_path / "termgrid").symlink_to(Path(termgrid.__file__).parent)
    file("raise ImportError('the wrong one')", "tty.py")
    app = terminal(file("import termgrid; termgrid.show('a')", "a.py"), command=[sys.executable])
    app.see("program ended")


def test_player_startup_failure_is_reported(terminal, tmp_path, file):
    source = f"import os; from termgrid import show; os.environ['PYTHONPATH'] = {str(tmp_path)!r}\n"
    file("raise ImportError('a broken blessed')", "blessed.py")
    app = terminal("-c", source + "show('a'); show('b'); print(42)", command=[sys.executable])
    assert app.exit_code() == 0 and re.search("(?s)the player failed.*a broken", app.text)
    assert "42" in app.text
