"""The `Scene` contract that the player relies on, checked on every scene."""

import json
import random
import subprocess

import pytest

from termgrid import Glyphs
from termgrid.player.keymap import reachable
from tests.support import drawn, open_scene, press, screen, watch

SCENES = [
    ("life", "methuselahs"),
    ("life", "acorn"),
    ("life", "--random", "0.3", "--seed", "1", "--field", "300x90", "--no-wrap"),
    ("frogger", "corners"),
    ("sled", "example"),
    ("sled", "mountain", "--slope", "-4,3", "--slope", "0,1"),
    ("frogger", "five-lanes", "--play"),
    *(
        ("play", name, "--record", "unused.cast", "--frames", "40")
        for name in ("sand", "maze", "heat")
    ),
]
each_scene = pytest.mark.parametrize("command", SCENES, ids=" ".join)


@each_scene
def test_frame_is_independent_of_seek_order(command):
    wanderer = open_scene(*command)
    last = 300 if wanderer.length is None else wanderer.length
    for frame in [*random.Random(1).choices(range(last), k=6), last, last - 1, 1, 0, 0, 1]:
        direct = open_scene(*command)
        direct.seek(frame)
        wanderer.seek(frame)
        assert drawn(wanderer) == drawn(direct)
        assert wanderer.status() == direct.status()


@each_scene
def test_drawing_works_at_any_size_without_changing_state(command):
    scene = open_scene(*command)
    scene.seek(9)
    before = drawn(scene)
    for glyphs in Glyphs:
        for size in (1, 1), (2, 40), (200, 1), (13, 5), (40, 11), (81, 26), (250, 70):
            drawn(scene, *size, glyphs)
    assert drawn(scene) == before


@each_scene
def test_output_is_ascii_only_in_ascii_glyph_set(command):
    scene = open_scene(*command)
    scene.seek(9)
    assert ["".join(drawn(scene, glyphs=g)[0]).isascii() for g in Glyphs] == [True, False, False]
    assert len({tuple(drawn(scene, glyphs=glyphs)[0]) for glyphs in Glyphs}) >= 2


@each_scene
def test_report_data_is_json_serializable(command):
    data = open_scene(*command).report().data
    assert json.loads(json.dumps(data)) == data


@each_scene
def test_full_help_fits_80x24(command):
    player = watch(*command)
    lines = screen(press(player, "??"))
    for layer in reachable(player.layers()):
        assert all(any(binding.help in line for line in lines) for binding in layer.bindings)


each_command = pytest.mark.parametrize("name", ["", "life", "frogger", "sled", "play", "run"])


@each_command
def test_short_help_fits_one_screen_and_shares_examples_with_full_help(spawn, name):
    short, full = (spawn(*name.split(), flag).out for flag in ("-h", "--help"))
    assert short.count("\n") < 24 and max(map(len, (short + full).splitlines())) <= 80
    assert "--help" in short and short.split("examples:")[1] == full.split("examples:")[1]


@each_command
def test_every_help_example_runs_in_empty_folder(spawn, name, tmp_path):
    for line in spawn(*name.split(), "-h").out.split("examples:\n")[1].splitlines():
        command = line.strip().split("  ")[0].replace("--search 1000", "--search 2")
        if command != "termgrid run sh":  # which waits for user input
            done = subprocess.run(command, shell=True, cwd=tmp_path, stdin=subprocess.DEVNULL)
            assert done.returncode == 0, command
