import json
import os
import random
import re
import signal
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest

from termgrid.base import finish
from termgrid.files.writing import atomic_write
from termgrid.life import Field, open_world, read_pattern, save_world, soup
from termgrid.life.formats.pattern import About
from termgrid.life.timeline import MAX_PAST_FRAMES, Timeline
from tests.life.reference import random_cells, step, toggled, world_of
from tests.support import key, press, shown, watch

CRASHING_LIFE = """
from termgrid.life.scene import LifeScene
class Plugin(LifeScene):
    def status(self):
        return [*super().status(), str(1 // (3 - self._timeline.frame))]
"""
RUNS_OUT = """
from termgrid import Scene
class Plugin(Scene):
    def seek(self, frame):
        if frame > 6:
            self.length = 6
        self.frame = frame
    def draw(self, canvas):
        canvas.text(0, 0, f"at {self.frame}")
"""


def test_crash_saves_unsaved_work_and_prints_path(terminal, plugin, file, monkeypatch):
    plugin("fragile", CRASHING_LIFE)
    earlier = file("precious", "termgrid-rescued-1.rle")
    monkeypatch.chdir(earlier.parent)
    app = terminal("fragile", "glider", "--paused").see("gen 0")
    app.send(".e\r..")
    assert app.exit_code() == 70 and app.is_restored()
    path = re.search(rb"your unsaved work is in (\S+)", app.output)[1].decode()
    with open(path) as rescued:  # noqa: PTH123
        pattern = read_pattern(rescued.read())
    assert (pattern.generation, open_world(pattern).population) == (1, 6)
    assert earlier.read_text() == "precious"


@pytest.mark.parametrize("console", ["posix", "portable"])
@pytest.mark.parametrize("ending", ["close", "SIGHUP", "SIGTERM", "SIGQUIT", "SIGINT"])
def test_edits_are_rescued_on_hangup_or_signal(terminal, tmp_path, monkeypatch, ending, console):
    monkeypatch.chdir(tmp_path)
    app = terminal("life", "glider", "--paused", env={"TERMGRID_CONSOLE": console}).see("gen 0")
    app.send("e\r")
    app.see("pop 6")
    if ending == "close":
        app.hang_up()
        assert app.process.wait(60) == 129
    else:
        app.process.send_signal(number := getattr(signal, ending))
        assert app.exit_code() == 128 + number and app.is_restored()
        assert b"your unsaved work is in" in app.output
    assert read_pattern((tmp_path / "termgrid-rescued-1.rle").read_text()).shape.population == 6


def test_crash_without_unsaved_work_writes_no_file(terminal, plugin, tmp_path, monkeypatch):
    plugin("fragile", CRASHING_LIFE)
    monkeypatch.chdir(tmp_path)
    assert terminal("fragile", "glider").exit_code() == 70 and not list(tmp_path.glob("termgrid*"))


@pytest.mark.parametrize("option", ["--save out.rle", "--record out.cast --frames 3"])
def test_closed_stderr_does_not_abort_save_or_record(tmp_path, option):
    script = (
        "import sys, termgrid.base.work as p; p._QUIET_SECONDS = p._LOG_INTERVAL = 0\n"
        "from termgrid.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "life", "guns", *option.split()]
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run(command, stdout=writer, stderr=writer, cwd=tmp_path).returncode == 0
    os.close(writer)
    assert (tmp_path / option.split()[1]).exists()


def test_broken_pipe_raised_by_scene_exits_70(plugin, spawn):
    source = "class Plugin(Counter):\n    def seek(self, frame): raise BrokenPipeError(32, 'gone')"
    plugin("pipe", f"from tests.support import Counter\n{source}")
    result = spawn("pipe", "--print")
    assert result.code == 70 and "gone (pipe_plugin.py, line 3)" in result.err


def test_each_queued_save_writes_generation_shown_when_it_was_requested(tmp_path, monkeypatch):
    monkeypatch.setattr("termgrid.player.modes.SLICE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    player = watch("life", "glider")
    for name in ["s", "a", "enter", ".", "s", "b", "enter", ".", "q"]:
        player.handle(key(name))
    assert "unsaved" in shown(player) and press(player, "n", "q").finished
    assert [read_pattern((tmp_path / f"{n}.rle").read_text()).generation for n in "ab"] == [0, 1]


def test_edit_history_memory_is_bounded(monkeypatch):
    monkeypatch.setattr("termgrid.life.timeline._BYTES_FOR_EDITED_WORLDS", 2**19)
    timeline = Timeline(soup(0.3, 1, Field(1024, 1024)), About())
    tracemalloc.start()
    for frame in range(1, 200):
        timeline.edit(lambda world, x=frame: toggled(world, [(x, 0)]))
        finish(timeline.seek(frame))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < (MAX_PAST_FRAMES + 40) * timeline.world.footprint


def test_edits_survive_interrupted_seeks_after_cached_worlds_are_evicted(monkeypatch):
    monkeypatch.setattr("termgrid.life.timeline._BYTES_FOR_EDITED_WORLDS", 0)
    rng, field = random.Random(1), Field(12, 9)
    start = random_cells(rng, field)
    timeline, edits, undone = Timeline(world_of(start, field=field), About()), [], []
    for _ in range(150):
        if rng.random() < 0.6:
            cell, frame = (rng.randrange(-6, 6), rng.randrange(-4, 5)), timeline.frame
            undone.append(edits)
            edits = [*(edit for edit in edits if edit[0] <= frame), (frame, cell)]
            timeline.edit(lambda world, cell=cell: toggled(world, [cell]))
        elif undone and rng.random() < 0.4:
            edits = undone.pop()
            timeline.undo()
        goal = max(0, timeline.frame + rng.choice([0, 1, 1, 2, 3, -4]))
        while next(timeline.seek(goal), None) is not None:
            assert timeline.frame < goal
        expected = set(start)
        for frame in range(goal + 1):
            expected = step(expected, field=field) if frame else expected
            for _, cell in (edit for edit in edits if edit[0] == frame):
                expected ^= {cell}
        assert timeline.world.cells() == expected


def test_temporary_file_for_private_file_is_private(file):
    path = file("secret")
    path.chmod(0o640)
    with atomic_write(path):
        assert {entry.stat().st_mode & 0o007 for entry in path.parent.iterdir()} == {0}
    assert path.stat().st_mode & 0o777 == 0o640


def test_saving_pattern_far_from_origin_as_rle_suggests_macrocell_format(run, tmp_path):
    far = "life", "glider", "--field", "infinite", "--at", "1e10", "--save"
    assert ".mc file" in run(*far, tmp_path / "g.rle").err
    assert "Golly" not in run(*far, tmp_path / "g.mc").err
    rle, macrocell = (read_pattern((tmp_path / name).read_text()) for name in ("g.rle", "g.mc"))
    assert open_world(macrocell).cells() == open_world(rle).cells()
    assert (macrocell.generation, macrocell.name) == (10**10, "Glider")


@pytest.mark.parametrize("seed", range(8))
def test_macrocell_round_trips_every_cell(tmp_path, seed):
    rng = random.Random(seed)
    x, y = (rng.randrange(-(10**seed), 10**seed) for _ in "xy")
    cells = {(x + rng.randrange(90), y + rng.randrange(70)) for _ in range(50 * seed)}
    save_world(world_of(cells, field=Field.infinite()), tmp_path / "a.mc")
    assert open_world(read_pattern((tmp_path / "a.mc").read_text())).cells() == cells


@pytest.mark.parametrize("suffix", [".rle", ".cells", ".mc"])
def test_escape_sequence_in_title_is_escaped_when_saved(run, file, tmp_path, suffix):
    run("life", file("#N a\x1b[31m\x9bb\n3o!"), "--save", tmp_path / f"out{suffix}")
    assert "a\\x1b[31m\\x9bb\n" in (tmp_path / f"out{suffix}").read_text()


def test_escape_sequence_in_filename_is_escaped_on_stderr(run, tmp_path, monkeypatch):
    monkeypatch.setattr("termgrid.base.work._QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    err = run("life", "glider", "--frames", 2, "--record", tmp_path / "a\x1b[31m.cast").err
    assert "\x1b" not in err and err.count("a\\x1b[31m.cast") == 2


def test_seek_stops_at_last_frame_when_scene_ends_before_target(plugin, spawn, terminal, tmp_path):
    plugin("short", RUNS_OUT)
    result = spawn("short", "--at", 500, "--json")
    assert (result.json["frame"], result.json["picture"]) == (6, ["at 6"])
    assert "ended at frame 6" in result.err
    for fps, pictures in (10, 7), (240, 3):
        assert "frames 0 to 6," in spawn("short", "--fps", fps, "--record", tmp_path / "a.cast").err
        events = list(map(json.loads, (tmp_path / "a.cast").read_text().splitlines()[1:]))
        assert len(events) == pictures + 1
    terminal("short", "--at", 500).see("(?s)at 6.*frame 6 .*end")


@pytest.mark.parametrize("ends_well", [True, False])
def test_temporary_file_is_closed_before_rename_or_delete(tmp_path, monkeypatch, ends_well):
    """Windows cannot rename or delete an open file."""
    were_closed = []

    def spy_on(real):
        return lambda *given, **options: (were_closed.append(draft.closed), real(*given, **options))

    monkeypatch.setattr(Path, "replace", spy_on(Path.replace))
    monkeypatch.setattr(Path, "unlink", spy_on(Path.unlink))
    with suppress(ZeroDivisionError), atomic_write(tmp_path / "saved") as draft:
        draft.write(b"%d" % (1 // ends_well))
    assert were_closed and all(were_closed)
    assert [path.name for path in tmp_path.iterdir()] == ["saved"] * ends_well


@pytest.mark.parametrize(
    ("second_name", "asks"), [("first.rle", True), ("second.rle", False), (None, True)]
)
def test_quit_asks_for_confirmation_if_only_saved_copy_of_edits_was_overwritten(
    tmp_path, monkeypatch, second_name, asks
):
    monkeypatch.chdir(tmp_path)
    player = press(watch("life", "glider"), "e", "enter", "e")
    if second_name:
        press(player, "s", "ctrl-u", *second_name, "enter")
    press(player, "n", "s", "ctrl-u", *"first.rle", "enter", "y")
    assert Path("first.rle").exists()
    assert ("Quit with unsaved edits?" in shown(press(player, "q"))) == asks


def test_edited_pattern_is_saved_as_derived_without_original_description(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    press(watch("life", "gosper-gun"), "e", "enter", "l", "enter", "s", "enter")
    assert read_pattern(Path("pattern.rle").read_text()).about == About("Derived from Gosper gun")


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 1, rule = LifeHistory\nACD!",
        "x = 3, y = 1\n3o!\nFound in 1970.",
        "#X an unknown kind of line\nx = 3, y = 1\n3o!",
        "x = 3, y = 2\n3o$\n#C between the rows\n3o!",
        "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!",
        f"#C {'long ' * 500}\nx = 3, y = 1\n3o!",
    ],
)
def test_save_never_overwrites_partly_parsed_input(run, spawn, file, text):
    path = file(text, "in.rle")
    assert "is the input" in run("life", path, "--save", path).refusal
    with path.open() as stdin:
        assert "is the input" in spawn("life", "--save", path, stdin=stdin).refusal
    assert "is the input" in shown(press(watch("life", path), "s", "ctrl-u", *str(path), "enter"))
    assert path.read_text() == text


def test_save_may_overwrite_fully_parsed_input(run, file):
    path = file("#N Blinker\n#C It blinks.\nx = 3, y = 1\n3o!", "in.rle")
    assert run("life", path, "--at", 1, "--save", path).code == 0
    assert "#C It blinks." in path.read_text() and "o$o$o!" in path.read_text()


@pytest.mark.parametrize(
    ("text", "keys", "is_refused"),
    [("3o!", ["e", "enter"], False), ("#C Mine.\n3o!", ["e", "enter"], True), ("3o!", "n", True)],
)
def test_player_overwrites_input_only_if_nothing_is_lost(file, text, keys, is_refused):
    path = file(text, "in.rle")
    press(watch("life", path), *keys, "s", "ctrl-u", *str(path), "enter", "y")
    assert (path.read_text() == text) == is_refused


def test_recording_never_overwrites_its_input(run, tmp_path):
    cast, link = tmp_path / "in.cast", tmp_path / "link.cast"
    run("life", "glider", "--frames", 9, "--record", cast)
    link.symlink_to(cast)
    before = cast.read_bytes()
    assert "is the input" in run("play", cast, "--frames", 2, "--record", link).refusal
    assert "is the input" in run("life", "--check", cast, "--record", cast).refusal
    assert "is the input" in run("run", "--save", cast, "head", "-1", cast).refusal
    player = press(watch("play", cast), "s", "enter", "ctrl-u", *str(cast), "enter")
    assert "is the input" in shown(player) and cast.read_bytes() == before


@pytest.mark.parametrize("more", [[], ["--record", "other.cast"]])
def test_symlink_loop_is_rejected_as_output(spawn, tmp_path, monkeypatch, more):
    monkeypatch.chdir(tmp_path)
    Path("loop.cast").symlink_to("loop.cast")
    assert "cannot be written" in spawn("run", "--save", "loop.cast", *more, "echo", "hi").refusal
    assert Path("loop.cast").is_symlink()


def test_cast_write_failure_after_signal_is_reported(terminal, tmp_path):
    """The size limit stands for a full disk. It is hit only when the buffer is flushed."""
    cast = tmp_path / "out.cast"
    script = 'ulimit -f 0; exec "$0" -m termgrid run --save "$1" sh -c "echo ready; sleep 60"'
    app = terminal(script, sys.executable, cast, command=("sh", "-c")).see("ready")
    app.process.terminate()
    assert app.exit_code() == 2 and app.is_restored()
    assert b"out.cast: cannot be written" in app.output and not cast.exists()
