import json
import os
import subprocess
import sys
import sysconfig
from tempfile import TemporaryFile
from typing import NamedTuple

import pytest

from termgrid.cli import main
from termgrid.life.core.choice import load_core
from tests.fork_server import ForkedTermgrid
from tests.pty_app import TERMGRID, PtyApp

# No test may depend on the user's settings or on other installed software.
for name in [name for name in os.environ if name.startswith("TERMGRID_")]:
    del os.environ[name]
os.environ["TERMGRID_GOLLY"] = os.devnull
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def refusal(self):
        """Return the error message, after asserting exit code 2 and no other output."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        assert self.err.startswith("termgrid: ") and self.err[:-1].isprintable()
        return self.err.strip()


@pytest.fixture
def run(capsys):
    """Run the termgrid command in this process, for speed. It must not read stdin."""

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


def _run_forked(words):
    with open(os.devnull) as nothing, TemporaryFile("w+") as out, TemporaryFile("w+") as err:  # noqa: PTH123
        code = ForkedTermgrid(words, [f.fileno() for f in (nothing, out, err)], os.environ).wait()
        out.seek(0)
        err.seek(0)
        return code, out.read(), err.read()


@pytest.fixture
def spawn():
    """Run the termgrid command in a subprocess."""

    def spawn(*arguments, stdin=subprocess.DEVNULL, env=None, **options):
        words = list(map(str, arguments))
        if stdin is subprocess.DEVNULL and not options and not env:
            code, out, err = _run_forked(words)
        else:
            options |= {"input": stdin} if isinstance(stdin, str) else {"stdin": stdin}
            options |= {"capture_output": True, "text": True, "timeout": 60, "env": env}
            done = subprocess.run([*TERMGRID, *words], **options)
            code, out, err = done.returncode, done.stdout, done.stderr
        return Result(code, out, err)

    return spawn


@pytest.fixture
def file(tmp_path):
    def file(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return file


@pytest.fixture
def terminal():
    apps = []

    def start(*arguments, command=TERMGRID, **options):
        apps.append(PtyApp([*command, *map(str, arguments)], **options))
        return apps[-1]

    yield start
    for app in apps:
        app.close()


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Register a module as an installed scene plugin for subprocesses started later."""

    def plugin(name, source, attribute="Plugin"):
        (tmp_path / f"{name}_plugin.py").write_text(source)
        info = tmp_path / f"{name}_plugin-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {name}-plugin\nVersion: 1.0\n"
        )
        entry = f"[termgrid.scenes]\n{name} = {name}_plugin:{attribute}\n"
        (info / "entry_points.txt").write_text(entry)
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))

    return plugin


@pytest.fixture(params=["compiled", "pure"])
def core(request, monkeypatch):
    """Select the compiled or pure-Python core for universes created later."""
    if request.param == "compiled":
        pytest.importorskip("termgrid.life.core._native", reason="built without a compiler")
    monkeypatch.setenv("TERMGRID_PURE", "1" if request.param == "pure" else "0")
    load_core.cache_clear()
    yield request.param
    load_core.cache_clear()
