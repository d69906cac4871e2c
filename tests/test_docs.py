"""The manual's examples, run as they are printed."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import termgrid

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCENE_PAGE = ROOT / "docs" / "writing-a-scene.md"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def commands(page):
    """Return a page's shell commands that run termgrid or write an input file for it."""
    pattern = r"(?ms)^cat > .*?^END$|^(?:termgrid|printf)[^\n]*"
    return re.findall(pattern, "".join(blocks(page, "sh")))


@pytest.fixture(scope="module")
def ant_installed(tmp_path_factory):
    """The environment in which the manual's plug-in is installed."""
    project, site = tmp_path_factory.mktemp("ant"), tmp_path_factory.mktemp("site")
    (project / "ant.py").write_text(blocks(SCENE_PAGE, "python")[0])
    (project / "pyproject.toml").write_text(blocks(SCENE_PAGE, "toml")[0])
    offline = ["--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, project], check=True)
    return {**os.environ, "PYTHONPATH": str(site)}


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_documented_commands_succeed(page, ant_installed, run, tmp_path, monkeypatch):
    (tmp_path / "seeds").symlink_to(ROOT / "seeds")
    monkeypatch.chdir(tmp_path)
    for command in commands(page):
        _, *words = shlex.split(command.partition("\n")[0], comments=True)
        if not {"|", "||", "<", ">", "ant"} & set(words):  # only those need a shell and a process
            assert run(*words).code == 0, command
            continue
        options = {"cwd": tmp_path, "env": ant_installed, "stdin": subprocess.DEVNULL}
        done = subprocess.run(command, shell=True, capture_output=True, text=True, **options)
        assert done.returncode == 0, (command, done.stderr)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_need_no_terminal(page, tmp_path):
    script = "\n".join([*blocks(page, "python"), "import sys; assert 'blessed' not in sys.modules"])
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_documented_example_plugin_supports_standard_options_and_keys(
    ant_installed, spawn, terminal
):
    assert "ant: Langton's ant, on a torus." in spawn("list", env=ant_installed).out
    assert "--record" in spawn("ant", "--help", env=ant_installed).out
    result = json.loads(spawn("ant", "--at", 5, "--json", env=ant_installed).out)
    assert (result["frame"], result["status"]) == (5, ["marked 3"])
    app = terminal("ant", "--paused", env=ant_installed).see("frame 0 .*marked 0")
    app.send("n,")
    app.see("frame 999 ").send("?")
    app.see("skip 1000 steps")


def test_census_output_quoted_in_tour_doc_matches_real_output(run):
    assert blocks(ROOT / "docs" / "tour.md", "text") == [run("life", "acorn", "--census").out]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_doc_links_and_anchors_exist():
    for page in PAGES:
        for name, anchor in re.findall(
            r'(?:\]\(|src=")([^)"#]*)#?([\w-]*)', page.read_text("utf-8")
        ):
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page.name, name)


def test_every_public_name_exists_and_is_documented():
    manual = SCENE_PAGE.read_text("utf-8")
    for name in termgrid.__all__:
        assert getattr(termgrid, name).__name__ == name and re.search(rf"\b{name}\b", manual)
