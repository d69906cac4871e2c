"""The names, flags, keys and examples that the manual of each release since 0ef19ca promises."""

import inspect
import json
import re
import shlex
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image

import termgrid
from tests.support import press, watch

HERE = Path(__file__).parent
RELEASES = ("0ef19ca", "e00823a", "f8f1f83")
HERE_DOCUMENT = r"(?ms)^cat > (\S+) <<'END'\n(.*?)^END$"
each_release = pytest.mark.parametrize("release", RELEASES)


def promised(release, kind):
    return json.loads((HERE / release / "promised.json").read_text())[kind]


def examples(release, language):
    return re.findall(
        rf"(?ms)^```{language}\n(.*?)^```", (HERE / release / "examples.md").read_text()
    )


def spelling(parameter):
    """Format a parameter as in `promised.json`: * if keyword-only, ? if it has a default."""
    star = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
    return star + parameter.name + ("" if parameter.default is parameter.empty else "?")


@each_release
def test_released_signatures_stay_compatible(release):
    for name, released in promised(release, "names").items():
        module, _, path = name.partition(":")
        assert path.split(".")[0] in import_module(module).__all__
        found = reduce(getattr, path.split("."), import_module(module))
        if released:
            parameters = inspect.signature(found).parameters.values()
            now = [spelling(each) for each in parameters if each.name != "self"]
            assert now[: len(released.split())] == released.split(), name
            assert all(added.endswith("?") for added in now[len(released.split()) :]), name


@each_release
def test_released_flags_still_exist(run, release):
    for scene, flags in promised(release, "flags").items():
        offered = re.findall(r"--[a-z-]+", run(scene, "--help").out)
        assert set(flags.split()) <= set(offered), scene


@each_release
def test_key_bindings_of_each_past_release_still_exist(release, monkeypatch):
    monkeypatch.chdir(HERE / release)
    for mode, keys in promised(release, "keys").items():
        command, _, typed = mode.partition(" | ")
        player = press(watch(*command.split()), *typed)
        bound = {key for layer in player.layers() for each in layer.bindings for key in each.keys}
        assert set(keys.split()) <= bound, mode


@pytest.mark.parametrize(("release", "printed"), [("0ef19ca", "@"), ("e00823a", "#")])
def test_released_python_examples_still_run(release, printed, tmp_path):
    """Each prints the last frame of an example, since there is no terminal."""
    command = [sys.executable, "-c", "\n".join(examples(release, "python"))]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and printed in done.stdout, done.stderr


@pytest.mark.parametrize("block", [text for each in RELEASES for text in examples(each, "sh")])
def test_released_shell_examples_still_run(run, block, tmp_path, monkeypatch):
    """Pipes and the plug-in need other processes, and are left to the tests of today's manual."""
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(HERE_DOCUMENT, block):
        Path(name).write_text(text)
    for line in re.findall(r"(?m)^termgrid.*", block):
        command, is_wrong, _ = line.partition(" || ")
        _, *words = shlex.split(command, comments=True)
        if {"|", "<", "ant"} & set(words):
            continue
        target = words[-1] if ">" in words else "out.txt"
        shorter = ["--frames", "2"] if "--record" in words else []
        result = run(*(words[:-2] if ">" in words else words), *shorter)
        assert result.code == (1 if is_wrong else 0), (line, result.err)
        Path(target).write_text(result.out)


def test_version_is_newer_than_last_release_and_heads_changelog():
    def numbers(version):
        return [int(part) for part in version.split(".")]

    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text("utf-8")
    newest, previous, *_ = re.findall(r"(?m)^## (.*)", changelog)
    assert (newest, previous) == (termgrid.__version__, promised(RELEASES[-1], "version"))
    assert numbers(newest) > numbers(previous)


def test_plugin_using_members_added_at_0ef19ca_still_works(
    plugin, spawn, terminal, tmp_path, monkeypatch
):
    plugin("every", (HERE / "0ef19ca" / "every_member.py").read_text(), "EveryMember")
    monkeypatch.chdir(tmp_path)
    assert "every: a note" in spawn("--version").out
    assert spawn("every", "--answer", "--json").json == {"animated": False, "preview": False}
    assert spawn("every", "--at", 7, "--frames", 2, "--json").json["frame"] == 7
    spawn("every", "--at", 3, "--frames", 1, "--record", "three.cast")
    assert "frame 3" in Path("three.cast").read_text()
    app = terminal("every", "--paused").see("frame 0 ")
    app.send("\x1b[<35;4;2M\x1b[200~pasted\x1b[201~")
    app.see("heard: hover pasted").send("\x1b[1;6D")
    app.see("Long text").send("Y")
    app.until(lambda: b"\x1b]52;c;WQ==" in app.output)
    app.send("g2\r")
    app.see("frame 2 ").send(", ")
    app.see("lingered 1").send("q")
    assert app.exit_code() == 0 and b"wound up" in app.output
    crashing = terminal("every", "--paused").see("frame 0 ")
    crashing.send("!")
    assert crashing.exit_code() == 70 and Path("termgrid-rescued-1.txt").read_text() == "rescued"


def test_plugin_using_members_added_at_e00823a_still_works(plugin, spawn, terminal, tmp_path):
    plugin("every", (HERE / "e00823a" / "every_member.py").read_text(), "EveryMember")
    assert "40, 5.5 s" in spawn("every", "--record", tmp_path / "timed.cast").err
    spawn("every", "--record", tmp_path / "pixels.gif")
    with Image.open(tmp_path / "pixels.gif") as gif:
        assert (gif.size, gif.n_frames) == ((4, 4), 3)
    app = terminal("every", "--paused").see("frame 0 ").send(".")
    app.see("frame 4 ").send("ca")
    app.see(r"apple\nat 10, which\? a").send("\r")
    app.see("heard: apple").send("R")
    app.until(lambda: "frame 4" not in app.text)
    app.send("\x03")
    app.see("heard: 03").send("q")
    assert app.exit_code() == 0


def test_plugin_using_members_added_at_f8f1f83_still_works(plugin, terminal):
    plugin("every", (HERE / "f8f1f83" / "every_member.py").read_text(), "EveryMember")
    app = terminal("every", "--paused").see("the host").send("?")
    assert "an advanced key" not in app.see("a basic key").text
    app.send("\x1b")
    app.until(lambda: "a basic key" not in app.text)
    app.send("b").see("the guest").send("q").see("the host").send("q")
    assert app.exit_code() == 0
