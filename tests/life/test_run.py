"""Finding a finite field's cycle, and seeking within it."""

from termgrid.base import finish
from termgrid.life import Field
from termgrid.life.engines.words import WordWorld
from termgrid.life.run import Run
from tests.life.reference import GLIDER, world_of


def test_cycle_is_detected_on_large_torus():
    world = world_of(GLIDER, field=Field(130, 130))
    assert isinstance(world, WordWorld)
    run = Run(world)
    finish(run.go(600))
    assert run.cycle == (0, 4 * 130)


def test_interrupted_seek_within_cycle_reports_reached_generation(monkeypatch):
    monkeypatch.setattr("termgrid.life.run._MAX_LEAPS_PER_YIELD", 1)
    monkeypatch.setattr("termgrid.life.run._MAX_CHECKPOINTS", 4)
    world, period = world_of(GLIDER, field=Field(20, 20)), 4 * 20
    run = Run(world)
    finish(run.go(10 * period))
    assert run.cycle
    goal = 1000 * period + 25
    pauses = [(run.reached(goal), run.world) for _ in run.go(goal)]
    assert pauses and run.reached(goal) == goal
    for generation, present in pauses:
        assert generation < goal and present == world.after(generation % period)
