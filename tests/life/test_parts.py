"""Each bundled part does what its description says."""

import re

import numpy as np
import pytest

from termgrid.base import finish
from termgrid.life import Field, identify, open_world, read_pattern
from termgrid.life.analysis.census.survey import take_census
from termgrid.life.library import names_matching, object_called
from termgrid.life.parts import PARTS

LONG_ENOUGH = 840  # a multiple of every reflector's period


def world_of(cells):
    text = "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells)
    return open_world(read_pattern(text), field=Field.infinite())


def islands(cells):
    left = set(cells)
    while left:
        island = [left.pop()]
        for x, y in island:
            near = {(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} & left
            left -= near
            island += near
        yield set(island)


def forms(cells):
    """Return a shape's eight orientations, each moved to the origin."""
    points = np.array(list(cells))
    turned = [each * (a, b) for each in (points, points[:, ::-1]) for a in (1, -1) for b in (1, -1)]
    return [set(map(tuple, (each - each.min(axis=0)).tolist())) for each in turned]


def glider_and_rest(cells):
    glider = next(
        i for i in islands(cells) if len(i) == 5 and any(identify(world_of(i)).shift or ())
    )
    return glider, cells - glider


def check_methuselah(cells, count, fate, generation):
    ash = finish(take_census(world_of(cells)))
    assert (len(cells), ash.settled) == (int(count), int(generation.replace(",", "")))
    assert bool(ash.objects) == (fate == "settle")


def check_grower(cells, kind, period):
    assert identify(world_of(cells))[:2] == (kind, int(period))


def check_reflector(cells, period, degrees):
    glider, reflector = glider_and_rest(cells)
    assert identify(world_of(reflector)).period == int(period or 1)
    later = world_of(cells).after(LONG_ENOUGH).cells()
    shifts = [identify(world_of(each)).shift for each in (glider, later - reflector)]
    assert len(later) == len(cells) and np.dot(*shifts) == {"90": 0, "180": -2}[degrees]


def check_eater(cells):
    assert world_of(cells).after(LONG_ENOUGH).cells() == glider_and_rest(cells)[1]


def check_conduit(cells, generations):
    herschel = forms(object_called("Herschel").shape.cells())
    before, after = (
        [
            island
            for island in islands(world_of(cells).after(n).cells())
            if forms(island)[0] in herschel
        ]
        for n in (0, int(generations))
    )
    assert len(before) == len(after) == 1 and before != after


CHECKS = {
    r"(\d+) cells that (settle|die) at generation ([\d,]+)\.": check_methuselah,
    r"(?:A glider|Becomes a) (gun|puffer) of period (\d+)": check_grower,
    r"A (?:stable|period-(\d+)) reflector, with a glider that it turns by (\d+)": check_reflector,
    r"A stable eater": check_eater,
    r"A conduit, with a Herschel that it moves in (\d+)": check_conduit,
}


@pytest.mark.parametrize("name", PARTS)
def test_bundled_part_behaves_as_described(name):
    pattern = object_called(name.lower())
    matches = ((re.match(form, pattern.description), check) for form, check in CHECKS.items())
    match, check = next(each for each in matches if each[0])
    check(pattern.shape.cells(), *match.groups())
    assert names_matching(name)[0] == name


def test_switch_engine_reappears_shifted_after_96_generations():
    cells = object_called("switch engine").shape.cells()
    later = world_of(cells).after(96).cells()
    shifts = [(a, b) for a in (8, -8) for b in (8, -8)]
    assert any({(x + a, y + b) for x, y in cells} <= later for a, b in shifts)


def test_saved_part_credits_discoverer(run):
    assert "#O Mike Playle, 2013" in run("life", "snark", "--save", "-").out
