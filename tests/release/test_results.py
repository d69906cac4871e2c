"""What each release printed and saved. The folder named after its commit holds its own output."""

import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = ("a4ba464", "0ef19ca", "e00823a", "f8f1f83")
TRANSCRIPTS = [
    pytest.param(release, *row, id=f"{release} {row[0]}")
    for release in RELEASES
    for row in re.findall(
        r"(?ms)^\$ (.*?)\n(.*?)\[exit (\d+)\]\n", (HERE / release / "results.txt").read_text()
    )
]
each_saved_file = pytest.mark.parametrize(
    ("path", "arguments", "world"),
    [
        pytest.param(HERE / release / "saved" / name, *about.values(), id=f"{release} {name}")
        for release in RELEASES
        for name, about in json.loads((HERE / release / "saved.json").read_text()).items()
    ],
)


def released_part(data, released):
    """Return `data` without the fields that were added later."""
    if isinstance(released, dict):
        return {name: released_part(data[name], value) for name, value in released.items()}
    return data


def without_credits(path):
    lines = path.read_text().splitlines()
    return [line for line in lines if not re.match("#[NOC] |!.* .* ", line)]


@pytest.mark.parametrize(("release", "command", "out", "code"), TRANSCRIPTS)
def test_command_output_matches_release(run, monkeypatch, release, command, out, code):
    monkeypatch.chdir(HERE / release)
    result = run(*command.split())
    assert result.code == int(code)
    if "--json" in command:
        assert released_part(result.json, json.loads(out)) == json.loads(out)
    elif "--check" in command:  # a review may follow the verdict
        assert result.out.startswith(out)
    else:
        assert result.out == out


@each_saved_file
def test_saved_file_matches_release(run, tmp_path, monkeypatch, path, arguments, world):
    monkeypatch.chdir(path.parents[1])
    assert run("life", *arguments.split(), "--save", tmp_path / path.name).code == 0
    if "a4ba464" in path.parts:  # which kept no credits
        assert without_credits(tmp_path / path.name) == without_credits(path)
    else:
        assert (tmp_path / path.name).read_text() == path.read_text()


@each_saved_file
def test_file_saved_by_release_opens_as_same_world(run, tmp_path, path, arguments, world):
    assert run("life", path, "--save", tmp_path / "opened.rle").code == 0
    opened = without_credits(tmp_path / "opened.rle")
    if path.name in ("plane.cells", "tube.cells"):  # which keep no place along an endless side
        opened, world = ([re.sub(r"Pos=\S+", "", line) for line in w] for w in (opened, world))
    assert opened == world


@pytest.mark.parametrize("suffix", ["rle", "cells", "mc"])
def test_name_author_and_comments_saved_by_release_are_read(run, suffix):
    out = run("life", HERE / "0ef19ca" / "saved" / f"credits.{suffix}", "--save", "-").out
    assert out.splitlines()[1:5] == [
        "#N Two blocks and a blinker",
        "#O The termgrid tests",
        "#C A comment of several words.",
        "#C A second one: with a colon.",
    ]


@pytest.mark.parametrize(
    ("path", "released"),
    [
        pytest.param(index.parent / "saved" / name, screens, id=f"{index.parent.name} {name}")
        for index in sorted(HERE.glob("*/casts.json"))
        for name, screens in json.loads(index.read_text("utf-8")).items()
    ],
)
def test_cast_saved_by_release_keeps_every_screen(run, path, released):
    count = run("play", path, "--json").json["frames"]
    screens = [run("play", path, "--at", number, "--json").json["rows"] for number in range(count)]
    assert [rows for rows in screens if rows in released] == released
