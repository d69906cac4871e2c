"""Saving and opening gives the same world, and so does pickling."""

import copy
import pickle
import random

import numpy as np
import pytest

from termgrid.base import finish
from termgrid.life import Field, Rule, open_world, read_pattern, soup
from termgrid.life.engines import make_world
from termgrid.life.formats.pattern import About
from termgrid.life.formats.writer import saving_steps
from termgrid.life.shapes.builder import shape_from_array
from tests.support import open_scene

RULES = ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B2/S013V", "B017/S1", "345/2/4", "WireWorld"]
SURFACES = ["T{},{}", "P{},{}", "T{}+1,{}", "K{}*,{}", "C{},{}", "S{}", "T0,{}", "P{},0", "P0,0"]
SIDES = [1, 2, 3, 5, 24, 25, 26, 30, 64, 79, 80, 81, 90, 160, 200]
COMMENTS = [
    *("Rule: B2/S", "Generation: 9", "Name: other", "x = 3, y = 3", "bo$2bo$3o!", "OOO"),
    *("[[0, 1], [1, 0]]", "[code]", "[/code]", "```", '"quoted", (1, 2)', "@RULE Life", "漢字"),
]


def random_world(rng, most_states):
    rule = Rule.parse(rng.choice([r for r in RULES if Rule.parse(r).states <= most_states]))
    surfaces = SURFACES[:6] if rule.fills_empty_space else SURFACES
    field = Field.from_suffix(rng.choice(surfaces).format(*rng.choices(SIDES, k=2)))
    width, height = (side or rng.choice(SIDES) for side in (field.width, field.height))
    numbers = np.random.default_rng(rng.randrange(999))
    is_alive = numbers.random((height, width)) < rng.choice([0, 0.003, 0.05, 0.4, 0.95, 1])
    if rng.random() < 0.15:  # a ring of cells can look like a frame
        is_alive[[0, -1]] = is_alive[:, [0, -1]] = True
    cells = (is_alive * numbers.integers(1, rule.states, is_alive.shape)).astype(np.uint8)
    left, top = field.box.left if field.width else -7, field.box.top if field.height else 11
    return make_world(shape_from_array(cells, left, top), rule, field)


def contents(world, keeps_place):
    """Without `keeps_place`, cells are counted from the first along any endless side."""
    xs, ys, states = world.shape().band(0, 0)
    if len(xs) and not keeps_place:
        xs, ys = (
            n if side else n - n.min() for n, side in zip((xs, ys), world.field, strict=False)
        )
    return world.rule, str(world.rule), world.field, xs.tolist(), ys.tolist(), states.tolist()


@pytest.mark.parametrize("suffix", [".rle", ".cells", ".mc"])
@pytest.mark.parametrize("seed", range(4))
def test_random_world_round_trips_through_each_format(suffix, seed, tmp_path, monkeypatch):
    rng, path = random.Random(seed), tmp_path / f"saved{suffix}"
    for _ in range(25):
        world = random_world(rng, most_states=2 if suffix == ".cells" else 256)
        about = About(rng.choice(COMMENTS), comments=tuple(rng.sample(COMMENTS, 3)))
        generation = rng.choice([0, 7, 10**20])
        finish(saving_steps(world, path, generation, about))
        monkeypatch.setenv("TERMGRID_FIELD", rng.choice(["", "", "30x30", "infinite"]))
        scene, pattern = open_scene("life", path), read_pattern(path.read_bytes())
        for opened in (scene._timeline.world, open_world(pattern)):
            assert contents(opened, suffix != ".cells") == contents(world, suffix != ".cells")
        assert (scene.first_number, pattern.name) == (generation, about.name)
        assert pattern.comments == list(about.comments)


@pytest.mark.parametrize("field", [Field.infinite(), Field(), Field(200, 99), Field(0, 9)], ids=str)
@pytest.mark.parametrize("rule", ["B3/S23", "345/2/4"])
def test_world_can_be_pickled_and_copied(core, field, rule):
    world = soup(0.3, 1, field, Rule.parse(rule)).after(5)
    for again in (pickle.loads(pickle.dumps(world)), copy.deepcopy(world)):
        assert contents(again.after(9), True) == contents(world.after(9), True)


def test_huge_world_pickles_without_expansion(core):
    vast = open_scene("life", "gosper-gun", "--field", "infinite")._timeline.world.after(2**30)
    assert pickle.loads(pickle.dumps(vast)).population == vast.population > 10**8
