"""What release 0.1.0 printed and saved. `results.txt` and `saved/` are its own output."""

import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TRANSCRIPT = re.findall(
    r"(?ms)^\$ (.*?)\n(.*?)\[exit (\d+)\]\n", (HERE / "results.txt").read_text()
)
SAVED_BY = {
    "torus.rle": "guns --at 100",
    "plane.rle": "acorn --at 300",
    "edges.cells": "glider --field 12x9 --no-wrap --rule B36/S23 --at 5",
    "plane.cells": "glider --field infinite --at 41",
    "empty.rle": "glider --field 3x3 --rule B/S --at 2",
}


def released_part(data, released):
    """`data` without the fields that were added later."""
    if isinstance(released, dict):
        return {name: released_part(data[name], value) for name, value in released.items()}
    return data


def without_comments(path):
    return [line for line in path.read_text().split("\n") if not re.match("#[CO] |!.* .* ", line)]


@pytest.mark.parametrize(("command", "out", "code"), TRANSCRIPT, ids=[row[0] for row in TRANSCRIPT])
def test_results(run, monkeypatch, command, out, code):
    monkeypatch.chdir(HERE)
    result = run(*command.split())
    assert result.code == int(code)
    if "--json" in command:
        assert released_part(result.json, json.loads(out)) == json.loads(out)
    elif "--check" in command:  # a review may follow the verdict
        assert result.out.startswith(out)
    else:
        assert result.out == out


@pytest.mark.parametrize("name", SAVED_BY)
def test_saving_gives_the_same_file_but_for_comments(run, tmp_path, name):
    assert run("life", *SAVED_BY[name].split(), "--save", tmp_path / name).code == 0
    assert without_comments(tmp_path / name) == without_comments(HERE / "saved" / name)


@pytest.mark.parametrize("name", ["torus.rle", "plane.rle", "edges.cells"])
def test_a_saved_file_opens_with_every_cell_in_its_place(run, tmp_path, name):
    assert run("life", HERE / "saved" / name, "--save", tmp_path / name).code == 0
    assert (tmp_path / name).read_text() == (HERE / "saved" / name).read_text()
