"""Timeline seeks that are interrupted at any yield."""

import random

import pytest

from termgrid.base import finish
from termgrid.life import Field
from termgrid.life.formats.pattern import About
from termgrid.life.timeline import Timeline
from tests.life.reference import DEFAULT_TORUS, PLANE, random_cells, world_of


@pytest.mark.parametrize("keeps_history", [True, False])
@pytest.mark.parametrize("field", [DEFAULT_TORUS, PLANE], ids=str)
@pytest.mark.parametrize("core", ["pure"], indirect=True)
def test_repeatedly_interrupted_seek_gives_same_cells_as_uninterrupted_seek(
    field, keeps_history, monkeypatch, core
):
    monkeypatch.setattr("termgrid.life.run._MAX_LEAPS_PER_YIELD", 7)
    monkeypatch.setattr("termgrid.life.core.native.hashlife.WORK_PER_SLICE", 3)
    world = world_of(random_cells(random.Random(2), Field(12, 12)), field=field)
    hurried, patient = (
        Timeline(world, About(), keeps_history),
        Timeline(world, About(), keeps_history),
    )
    pauses = []
    for goal in (150, 40, 0, 400):
        while (fraction := next(hurried.seek(goal), None)) is not None:
            assert 0 <= fraction < 1 and hurried.frame < goal
            pauses.append((hurried.frame, hurried.world))
        finish(patient.seek(goal))
        assert (hurried.frame, hurried.world.cells()) == (goal, patient.world.cells())
        assert hurried.samples() == patient.samples()
        if keeps_history and goal:
            past = [world.after(goal - back).cells() for back in range(1, 17)]
            assert [each.cells() for each in hurried.past()] == past
    assert len(pauses) > 10
    for frame, present in pauses:
        assert present.cells() == world.after(frame).cells()
