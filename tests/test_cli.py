import subprocess
import sys

import pytest

from termgrid import __version__
from termgrid.cli.registry import load_scene
from termgrid.files.decoding import MAX_BYTES
from tests.pty_app import TERMGRID

SCENES = ["life", "frogger", "sled"]
each_scene = pytest.mark.parametrize("scene", SCENES)


def test_version_and_help_are_printed(run):
    assert run("--version").out.splitlines()[0] == f"termgrid {__version__}"
    assert "termgrid life glider" in run("--help").out


def test_pattern_from_stdin_gives_json_report(spawn):
    assert spawn("life", "--json", "--at", "1e12", stdin=".O.\n..O\nOOO\n").json == {
        "generation": 10**12,
        "population": 5,
        "rule": "B3/S23",
        "field": "80x25",
        "wrap": True,
    }


@each_scene
def test_scene_without_input_falls_back_to_its_first_sample_with_notice(spawn, run, scene):
    showpiece = load_scene(scene).samples()[0].name
    result = spawn(scene)
    assert repr(showpiece) in result.err and result.out == run(scene, showpiece).out


@each_scene
def test_empty_stdin_is_rejected(spawn, scene):
    assert "stdin: is empty" in spawn(scene, stdin="").refusal


@each_scene
def test_infinite_stdin_is_rejected_at_size_limit(spawn, scene):
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        assert "64 MiB" in spawn(scene, stdin=endless.stdout).refusal


@each_scene
def test_unusable_input_path_gives_one_line_error(run, file, tmp_path, scene):
    oversized = file("", "big.txt")
    with oversized.open("wb") as handle:
        handle.truncate(MAX_BYTES + 1)
    for path, cause in {
        tmp_path / "absent\x1b[31m.txt": "absent\\x1b[31m.txt: no such file",
        tmp_path: "is a folder",
        file(" \n\n", "blank.txt"): "blank.txt: is empty",
        file(b"\x89PNG\r\n\x1a\n\0\0", "cat.png"): "cat.png: is a picture",
        oversized: "big.txt: is over the limit of 64 MiB",
        "x" * 5000: "cannot be read" if sys.version_info < (3, 14) else "no such file",
    }.items():
        assert cause in run(scene, path).refusal


@each_scene
@pytest.mark.parametrize(
    "option",
    [
        "--fps 0",
        "--fps nan",
        "--fps -3",
        "--fps 1e99",
        "--at -1",
        "--at 1e99",
        "--at",
        "--glyphs x",
    ],
)
def test_invalid_option_value_gives_one_line_error(run, scene, option):
    assert option.split()[0] in run(scene, *option.split()).refusal


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        ("lfie", "did you mean 'life'?"),
        ("life glidr", "did you mean 'glider'?"),
        ("life glider --jsno", "did you mean '--json'?"),
        ("life glider --at end", "endless"),
        ("life glider --print --json", "not allowed with"),
    ],
)
def test_usage_errors_give_hints(run, command, hint):
    assert hint in run(*command.split()).refusal


@pytest.mark.parametrize("arguments", [["life", "glider"], ["list"], ["--help"]])
def test_closed_stdout_pipe_exits_quietly(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*TERMGRID, *arguments], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@each_scene
def test_headless_run_imports_neither_blessed_nor_other_scenes(scene):
    script = f"import sys, termgrid.cli as c; c.main([{scene!r}]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    modules = set(done.stdout.splitlines()[-1].split())
    assert modules & {"blessed", "termgrid.frames", *(f"termgrid.{name}" for name in SCENES)} == {
        f"termgrid.{scene}"
    }


def test_cli_works_without_termios_or_posix_signals(tmp_path):
    script = """if True:
        import signal, sys
        sys.modules["termios"] = sys.modules["fcntl"] = None
        for name in "SIGHUP SIGQUIT SIGWINCH SIGTSTP SIGCONT SIGTTOU pthread_sigmask".split():
            delattr(signal, name)
        import termgrid.terminal.portable, termgrid.terminal.session
        from termgrid.cli import main
        sys.exit(main(["sled", "example", "--print", "--record", "a.cast"]))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert done.returncode == 0 and b"part 2: 336" in done.stdout
