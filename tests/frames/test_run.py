"""`termgrid run`, with real programs on real pseudo-terminals."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.pty_app import MOUSE, TIMEOUT

# A mark moves right by one cell for each key, and `q` ends it.
CURSES = """
import curses
def main(screen):
    x, key = 0, 0
    while key != ord("q"):
        screen.erase()
        screen.addstr(1, 0, f"{curses.keyname(key).decode()} on {screen.getmaxyx()}")
        screen.addstr(3, x, "@")
        screen.refresh()
        x, key = x + 1, screen.getch()
curses.wrapper(lambda screen: (curses.raw(), main(screen)))
"""
CRASH = """
for n in range(6):
    print(f"Step {n}", *["." * n + "#" + "." * (8 - n)] * 3, sep="\\n")
n = 1 / 0
"""
STUBBORN = 'trap "" HUP TERM INT; sleep 600 & echo "pids $$ $!"; while :; do sleep 1; done'


def python(source):
    return sys.executable, "-c", source


def state_of(pid):
    """Return the first letter of a process's state, or nothing if it is dead."""
    found = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return found.stdout.strip()[:1].replace("Z", "")


@pytest.fixture
def watch(terminal):
    return lambda *arguments, **settings: terminal("run", *arguments, **settings)


def test_keys_go_to_child_while_it_runs_but_to_player_while_it_is_suspended(watch):
    app = watch(*python(CURSES)).see(r"on \(22, 80\)").see(r"live \| Ctrl-\] holds it")
    for key, name in ("\x1b[A", "KEY_UP"), ("\x03", r"\^C"), (",", ", on"):
        app.send(key)
        app.see(name)
    assert app.lines[3] == "   @"
    app.send("\x1d")
    app.see(r"frame 3 .*held: Ctrl-\] goes on").send(",")
    app.see(r"frame 2 ").see(r"\^C")
    assert app.lines[3] == "  @"
    app.send("\x1d")
    app.see("live").send("q")
    app.see("4 frames, program ended").send("r")
    app.see(r"\^@ on").send("q")
    assert app.exit_code() == 0 and app.is_restored()


def test_frame_search_finishes_while_child_program_is_suspended(watch):
    app = watch(*python(CURSES)).see(r"\^@ on").send("x").see("x on").send("y").see("y on")
    # Enter is ignored within a burst of keys, so wait until the whole query is shown.
    app.send("\x1d").see("held").send("/x on").see("find.*x on").send("\r")
    app.see("went back to the first").see("frame 1 ").send("/zebra").see("find.*zebra").send("\r")
    app.see("no frame so far has")


def test_at_option_suspends_child_program_on_reaching_requested_frame(watch):
    app = watch("--at", 1, *python(CURSES)).see(r"\^@ on").see("live")
    app.send("a")
    app.see("frame 1 .*held").see("a on")


def test_record_reports_program_crash(spawn, tmp_path):
    assert "ZeroDivisionError" in spawn("run", "--record", tmp_path / "a.cast", *python(CRASH)).err


def test_ctrl_right_bracket_toggles_child_between_suspended_and_running(watch):
    app = watch("sh", "-c", 'echo "pid $$"; exec sleep 600').see(r"pid \d+")
    pid = re.search(r"pid (\d+)", app.text)[1]
    app.send("\x1d")
    app.see("held").until(lambda: state_of(pid) == "T")
    app.send("\x1d")
    app.see("live").until(lambda: state_of(pid) == "S")


def test_child_terminal_follows_window_size_unless_size_is_given(watch, spawn):
    app = watch(*python(CURSES)).see(r"on \(22, 80\)")
    app.resize(60, 20)
    app.see(r"KEY_RESIZE on \(18, 60\)")
    result = spawn("run", "--size", "200x60", "--keys", "q", "--print", *python(CURSES))
    assert "on (60, 200)" in result.out


def test_child_traceback_is_shown_on_screen_and_after_exit(watch):
    app = (
        watch(*python(CRASH)).see("ZeroDivisionError: division by zero").see("exited with status 1")
    )
    assert ".....#..." in app.text
    app.send("q")
    assert app.exit_code() == 0
    parting = app.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert re.search(
        r"Traceback.*\r\n(.*\n)+ZeroDivisionError.*\r\n.* exited with status 1", parting
    )
    assert "#" not in parting.partition("Traceback")[0]


@pytest.mark.parametrize("ending", ["q", "hang-up", signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_child_process_survives_quit_hangup_or_signal(watch, ending, tmp_path):
    cast = tmp_path / "kept.cast"
    app = watch("--save", str(cast), "sh", "-c", STUBBORN).see(r"pids \d+ \d+").see("live")
    pids = re.search(r"pids (\d+) (\d+)", app.text).groups()
    assert all(map(state_of, pids))
    if ending == "q":
        app.send("\x1dq")
    elif ending == "hang-up":
        app.hang_up()
    else:
        os.kill(app.process.pid, ending)
    if ending != "hang-up":
        app.exit_code()
        assert app.is_restored() or ending == signal.SIGKILL
    app.process.wait()
    deadline = time.monotonic() + TIMEOUT
    while any(map(state_of, pids)):
        assert time.monotonic() < deadline
    assert ending == signal.SIGKILL or "pids" in cast.read_text()


def test_keys_option_answers_child_prompts_without_terminal(spawn, tmp_path):
    script = (
        'printf "Which? "; read a; printf "How many? "; read n; printf "\\033[2J\\033[3;2H$a$n"'
    )
    cast = tmp_path / "menu.cast"
    options = "--at", "end", "--json"
    data = spawn("run", *options, "--keys", r"x\n3\n", "--save", cast, "sh", "-c", script).json
    assert data["rows"] == ["", "", " x3"] and data.pop("exit_status") == 0
    assert spawn("play", cast, *options).json == data
    assert json.loads(cast.read_text().splitlines()[0])["version"] == 2


def test_redirected_stdin_is_forwarded_and_dev_tty_still_works(watch, file):
    with file("from the file\n").open() as start:
        app = watch("sh", "-c", 'cat; read key < /dev/tty; echo "got $key"; sleep 600', stdin=start)
    app.see("from the file").see("live").send("this\r")
    app.see("got this")


def test_options_after_command_are_passed_to_child(spawn):
    result = spawn("run", "--json", "echo", "--print", "--slope", "-3,1", "--")
    assert result.json["rows"] == ["--print --slope -3,1 --"]


def test_json_reports_child_exit_status(spawn):
    def status(*arguments):
        return spawn("run", "--json", *arguments).json["exit_status"]

    assert status("sh", "-c", "echo '#.'; exit 3") == 3
    assert status("sh", "-c", "echo '#.'; kill -s SEGV $$") == 139
    assert status("--frames", 3, "sh", "-c", "while :; do echo '#.'; echo; done") is None


def test_cursor_position_query_is_answered(spawn):
    script = r'stty raw -echo; printf "\033[3;4H\033[6n"; a=$(head -c 6 | tail -c 4); printf "$a"'
    assert spawn("run", "--at", "end", "--json", "sh", "-c", script).json["rows"][2] == "   3;4R"


def test_silent_headless_program_times_out_with_hint(run, monkeypatch):
    monkeypatch.setattr("termgrid.frames.run.cli._SILENCE_SECONDS", 1)
    monkeypatch.setattr("termgrid.frames.run.cli.stdin_is_redirected", lambda: False)
    # The silence timeout stops the child, either before or after it prints its question.
    result = run("run", "--json", "sh", "-c", "echo 'Which one?'; read a")
    assert "silent for 1 s; --keys answers" in result.err
    assert result.code == 2 or result.json["exit_status"] is None


def test_invalid_command_or_save_path_is_rejected_with_reason(spawn, file, tmp_path):
    assert "give a command" in spawn("run").refusal
    assert "cannot run 'no-such': there is no such command" in spawn("run", "no-such").refusal
    assert "chmod +x" in spawn("run", file("echo")).refusal
    assert "showed nothing, and exited with status 1" in spawn("run", "false").refusal
    assert "must end in .cast" in spawn("run", "--save", "out.gif", "true").refusal
    assert "a file each" in spawn("run", "--save", "a.cast", "--record", "a.cast", "true").refusal
    assert "cannot be written" in spawn("run", "--save", tmp_path / "no/a.cast", "true").refusal
    assert "no such command" in spawn("run", "--save", tmp_path / "a.cast", "no-such").refusal
    assert [path.name for path in tmp_path.iterdir()] == ["input.txt"]


def test_missing_pty_support_is_reported(run, monkeypatch):
    monkeypatch.delattr("os.openpty")
    assert "no pseudo-terminals" in run("run", "true").refusal


@pytest.mark.parametrize("command", [["false"], ["true"], ["no-such"], ["printf", r"\033[2J"]])
def test_rejected_run_leaves_existing_save_file_intact(spawn, file, command):
    kept = file("precious", "keep.cast")
    assert spawn("run", "--save", kept, *command).code == 2
    assert [path.read_text() for path in kept.parent.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    ("script", "is_replaced"), [("echo oops; exit 2", False), (r"printf '1\r2'; exit 2", True)]
)
def test_error_only_output_does_not_overwrite_recording(spawn, file, script, is_replaced):
    kept = file("precious", "keep.cast")
    spawn("run", "--json", "--save", kept, "sh", "-c", script)
    assert (kept.read_text() != "precious") == is_replaced


def test_equal_length_error_lines_are_reported_not_parsed_as_board(spawn):
    result = spawn("run", "--at", "end", "sh", "-c", "printf 'ERROR: %s\\n' a b c; exit 1")
    assert result.err == "ERROR: a\nERROR: b\nERROR: c\nsh exited with status 1\n"


def test_all_output_lines_are_shown_and_scrolled_lines_are_searchable(spawn):
    script = 'echo building; echo "step one ok"; echo "ERROR: it failed"'
    result = spawn("run", "--print", "--at", "end", "sh", "-c", script)
    assert result.out == "building\nstep one ok\nERROR: it failed\n"
    assert "42" in spawn("run", "--find", "42", "--json", "seq", 1, 200).json["rows"]


def test_split_option_shows_traceback_below_last_board(watch):
    app = watch("--split", *python(CRASH)).see("6 frames, exited").see("ZeroDivisionError")
    assert ".....#..." in app.text and "....#...." not in app.text


@pytest.mark.parametrize("options", [[], ["--rows", 1]])
def test_child_querying_background_colour_gets_black_when_there_is_no_terminal(spawn, options):
    script = r'stty raw -echo; printf "\033]11;?\007"; echo "got $(head -c 24 | tr -d "\033\007")"'
    result = spawn("run", "--at", "end", "--json", *options, "sh", "-c", script)
    assert "got ]11;rgb:0000/0000/0000" in result.out


def test_background_query_returns_host_colour_without_losing_keys(terminal):
    script = r'read k; stty raw -echo; printf "\033]11;?\007"; echo $k $(head -c 23 | tail -c 14)'
    patient = "import termgrid.cli as c, termgrid.vt.host as h; h._REPLY_TIMEOUT = 60; c.main()"
    app = terminal("run", "sh", "-c", script, command=python(patient))
    app.until(lambda: b"\x1b]11;?" in app.output)
    app.send("x\r\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[?62c")
    app.see("x ffff/ffff/dddd").see("ended").send("q")
    assert app.exit_code() == 0 and app.is_restored()


def test_mouse_events_are_forwarded_once_program_enables_them(watch):
    script = r'read a; stty raw -echo; printf "\033[?1000;1006h"; head -c 9 | tr "\033" E'
    app = watch("sh", "-c", f"echo ready; {script}; sleep 600").see("ready").see("live")
    assert not app.has_mode(MOUSE)
    app.send("\r").until(lambda: app.has_mode(MOUSE))
    app.send("\x1b[<2;7;3M").see(r"E\[<2;7;3M")


JOBS = """set -m; sleep 600 & a=$!; timeout 600 sleep 600 & b=$!
sleep 600 & kill -STOP $!; echo pids $a $b $!; sleep 600"""


@pytest.mark.parametrize("ending", ["q", signal.SIGKILL])
def test_jobs_of_child_shell_are_suspended_and_terminated_along_with_it(watch, tmp_path, ending):
    for name in "bash", "sleep", "timeout":  # and no pkill
        (tmp_path / name).symlink_to(shutil.which(name))
    app = watch("bash", "-c", JOBS, env={"PATH": str(tmp_path)}).see(r"pids \d+ \d+ \d+")
    pids = re.search(r"pids (\d+) (\d+) (\d+)", app.text).groups()
    app.until(lambda: "".join(map(state_of, pids)) == "SST")
    app.see("live").send("\x1d").until(lambda: "".join(map(state_of, pids)) == "TTT")
    app.see("held").send("\x1d").until(lambda: "".join(map(state_of, pids)) == "SST")
    if ending == "q":
        app.see("live").send("\x1dq")
    else:
        app.process.send_signal(ending)
    app.until(lambda: not any(map(state_of, pids)))


def test_child_shell_keeps_foreground_job_after_suspend_and_resume(watch):
    app = watch("bash", "--norc", env={"PS1": "ready> "}).see("ready>").see("live")
    app.send("cat -n\r").see("cat -n\n").send("one\r").see("1 +one")
    app.send("\x1d").see("held").send("\x1d").see("live").send("two\r").see("2 +two")
    assert "Stopped" not in app.text


@pytest.mark.parametrize("code", [7, 130])
def test_exiting_child_shell_has_its_last_output_and_status_printed_to_stderr(spawn, code):
    result = spawn("run", "--keys", f"exit {code}\n", "--at", "end", "bash", "--norc")
    assert result.err.endswith(f"\nexit\nbash exited with status {code}\n")


def test_backspace_erases_whole_multibyte_character(spawn):
    result = spawn("run", "--keys", "aé\x7fb\n", "--at", "end", "sh", "-c", 'read a; echo "<$a>"')
    assert result.out.endswith("<ab>\n")


def test_child_flooding_output_can_still_be_suspended_or_interrupted(watch):
    app = watch("yes").see("y\ny\n").see("live").send("\x1d").see("held").send("\x1d")
    app.see("live").send("\x03").see("ended by SIGINT")


def test_s_key_saves_cast_with_terminal_size_of_suspended_child(watch, tmp_path, run):
    app = watch("--size", "30x5", "sh", "-c", "echo one; sleep 99").see("one").send("\x1d")
    app.see("held").send("s").see("save frames").send("\r").see("save as").send("\x15")
    app.see("save as: *\n").send(f"\x1b[200~{tmp_path}/a.cast\x1b[201~\r").see("recorded")
    assert '"width": 30, "height": 5' in (tmp_path / "a.cast").read_text()
    assert run("play", tmp_path / "a.cast", "--at", "end", "--json").json["rows"] == ["one"]


def test_saved_cast_duration_matches_continuously_printing_program(spawn, tmp_path):
    source = "from time import *\nfor _ in range(60): print(monotonic(), flush=True); sleep(0.006)"
    spawn("run", "--save", tmp_path / "a.cast", "--json", *python(source))
    _, *events = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    clock = "".join(text for _, _, text in events).split()
    stamps = [seconds for seconds, _, _ in events]
    # The child's clock is the reference, so a slow machine affects both durations equally.
    assert stamps[-1] > 0.9 * (float(clock[-1]) - float(clock[0]))


def test_last_screen_remains_after_quit(terminal):
    app = terminal("run", "printf", r"the \033[31manswer\033[m is 42\n").see("ended").send("q")
    assert app.exit_code() == 0 and app.lines[0].rstrip() == "the answer is 42"
    assert app.is_restored()


@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
def test_child_term_variable_matches_host_colour_depth(terminal, term):
    terminal("run", "sh", "-c", "echo [$TERM]", env={"TERM": term}).see(rf"\[{term}\]")
