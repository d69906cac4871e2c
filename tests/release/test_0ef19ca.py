"""The names, flags, keys and examples that the manual of release 0ef19ca promises."""

import inspect
import json
import re
import shlex
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import termgrid
from tests.support import press, watch

HERE = Path(__file__).parent / "0ef19ca"
PROMISED = json.loads((HERE / "promised.json").read_text())
EXAMPLES = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (HERE / "examples.md").read_text())


def spelling(parameter):
    """Spell it as `promised.json` does: * for keyword-only, and ? for one with a default."""
    star = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
    return star + parameter.name + ("" if parameter.default is parameter.empty else "?")


def test_names_take_the_arguments_that_they_took():
    for name, released in PROMISED["names"].items():
        module, _, path = name.partition(":")
        assert path.split(".")[0] in import_module(module).__all__
        found = reduce(getattr, path.split("."), import_module(module))
        if released:
            parameters = inspect.signature(found).parameters.values()
            now = [spelling(each) for each in parameters if each.name != "self"]
            assert now[: len(released.split())] == released.split(), name
            assert all(added.endswith("?") for added in now[len(released.split()) :]), name


@pytest.mark.parametrize("scene", PROMISED["flags"])
def test_flags(run, scene):
    offered = re.findall(r"--[a-z-]+", run(scene, "--help").out)
    assert set(PROMISED["flags"][scene].split()) <= set(offered)


@pytest.mark.parametrize("mode", PROMISED["keys"])
def test_keys(mode, monkeypatch):
    monkeypatch.chdir(HERE)
    command, _, typed = mode.partition(" | ")
    player = press(watch(*command.split()), *typed)
    bound = {key for layer in player.layers() for each in layer.bindings for key in each.keys}
    assert set(PROMISED["keys"][mode].split()) <= bound


def test_the_manuals_python(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for language, block in EXAMPLES:
        if language == "python":
            exec(block, {})
    assert "@" in capsys.readouterr().out  # the last frame of the README's waves


@pytest.mark.parametrize("block", [text for language, text in EXAMPLES if language == "sh"])
def test_the_manuals_commands(run, block, tmp_path, monkeypatch):
    """Pipes and the plug-in need other processes, and are left to the tests of today's manual."""
    monkeypatch.chdir(tmp_path)
    for line in block.splitlines():
        command, is_wrong, _ = line.partition(" || ")
        _, *words = shlex.split(command, comments=True)
        if {"|", "<", "ant"} & set(words):
            continue
        target = words[-1] if ">" in words else "out.txt"
        shorter = ["--frames", "2"] if "--record" in words else []
        result = run(*(words[:-2] if ">" in words else words), *shorter)
        assert result.code == (1 if is_wrong else 0), (line, result.err)
        Path(target).write_text(result.out)


def test_the_version_has_moved_on():
    assert termgrid.__version__ != "0.1.0"


def test_a_plugin_that_uses_every_added_member(plugin, spawn, terminal, tmp_path, monkeypatch):
    plugin("every", (HERE / "every_member.py").read_text(), "EveryMember")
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
