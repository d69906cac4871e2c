"""The census: a bounded search for the generation at which a world settles, and what is left."""

from typing import TypeVar

from termgrid.errors import InputError
from termgrid.files.progress import Work
from termgrid.life.census.apgcode import apgcode_of_phases, common_name
from termgrid.life.census.ash import Ash, Thing
from termgrid.life.census.orbits import Orbit, find_orbits, generations_to_circle, make_up
from termgrid.life.engines.world import World
from termgrid.life.run import Run

__all__ = ["Ash", "Thing", "take_census"]

T = TypeVar("T")

# Effort counts work, not time, so that a pattern always gets the same answer.
_EFFORT = 4_000
_CELLS_AN_EFFORT = 2_000
_LAST_GENERATION = 2**20
_LEAST_PATIENCE, _MOST_PATIENCE = 32, 512  # the longest period that is looked for


def take_census(world: World, first_generation: int = 0) -> Work[Ash]:
    """Of a world that stands at `first_generation`. Yields the fraction of its effort spent."""
    survey, generation = _Survey(world), 0
    while True:
        patience = min(max(generation // 16, _LEAST_PATIENCE), _MOST_PATIENCE)
        orbits = yield from survey.orbits_at(generation, patience)
        if orbits is not None:
            generation = yield from survey.first_made_of(orbits, generation)
            things = yield from survey.things(orbits, generation)
            settled = first_generation + generation
            return Ash(settled, settled, sum(len(thing.cells) for thing in things), things)
        later = max(2 * generation, 8 * _LEAST_PATIENCE)
        if later > _LAST_GENERATION or not (yield from survey.reaches(later)):
            world = yield from survey.world_at(generation)
            return Ash(None, first_generation + generation, world.population, ())
        generation = later


def _check_countable(world: World) -> None:
    rule, field = world.rule, world.field
    if rule.states > 2:
        raise InputError(f"a census needs a rule of two states, and {rule} has {rule.states}")
    if rule.fills_empty_space:
        raise InputError(f"a census needs empty space between objects, which {rule} fills")
    if not (field.is_plane or field.is_plain):
        needed = "the plane, a plain torus or a rectangle with dead edges"
        raise InputError(f"a census needs {needed}, not this {field.description}")


class _Survey:
    """One world's future, and the effort that has gone into it."""

    def __init__(self, world: World) -> None:
        _check_countable(world)
        self._run, self._rule, self._field = Run(world), world.rule, world.field
        self._spent = 0.0
        # A run pauses after as many cells in any engine, but the general kernel is slower.
        self._cost_of_a_pause = 4 if self._field.is_plane else 2 if self._rule.is_life_like else 30

    def world_at(self, generation: int) -> Work[World]:
        return self._metered(self._run.go(generation))

    def reaches(self, generation: int) -> Work[bool]:
        """Whether the effort that is left was enough to get there."""
        for _ in self._run.go(generation):
            yield self._spend(self._cost_of_a_pause)
            if self._spent > _EFFORT:
                break
        return self._spent <= _EFFORT

    def orbits_at(self, generation: int, patience: int) -> Work[list[Orbit] | None]:
        world = yield from self.world_at(generation)
        if not (yield from self._population_repeats(generation, patience)):
            return None
        orbits = yield from self._metered(find_orbits(world, generation, patience), by_cells=True)
        if not orbits:
            return orbits
        circle, ahead = generations_to_circle(orbits, self._field), 0
        while ahead < circle:  # by stages, since a crash usually comes long before the whole way
            ahead = min(2 * ahead + patience, circle)
            is_reached = yield from self.reaches(generation + ahead)
            if not (is_reached and make_up(orbits, self._run.world, generation + ahead)):
                return None
        return orbits

    def first_made_of(self, orbits: list[Orbit], generation: int) -> Work[int]:
        """The first generation that is just those objects, given one that is."""
        earliest = 0
        while earliest < generation:
            middle = (earliest + generation) // 2
            if make_up(orbits, (yield from self.world_at(middle)), middle):
                generation = middle
            else:
                earliest = middle + 1
            yield self._spend(0)
        return generation

    def things(self, orbits: list[Orbit], generation: int) -> Work[tuple[Thing, ...]]:
        things, codes = [], dict[object, str]()
        for orbit in orbits:
            phases, period, shift = orbit.phases, orbit.period, orbit.shift
            look = (phases[0] - phases[0].min(axis=0)).tobytes(), period, shift
            if look not in codes:
                codes[look] = apgcode_of_phases(phases, self._rule, period, any(shift))
            code, box = codes[look], orbit.box_at(generation, self._field)
            cells = frozenset(map(tuple, orbit.at(generation, self._field).tolist()))
            things.append(Thing(code, common_name(code, self._rule), period, shift, box, cells))
            yield self._spend(0)
        return tuple(things)

    def _population_repeats(self, generation: int, patience: int) -> Work[bool]:
        """A cheap sign of having settled."""
        counts: list[int] = []
        for later in range(generation, generation + 2 * patience):
            if not (yield from self.reaches(later)):
                return False
            counts.append(self._run.world.population)
            yield self._spend(0.1)
        return any(counts[period:] == counts[:-period] for period in range(1, patience + 1))

    def _metered(self, work: Work[T], by_cells: bool = False) -> Work[T]:
        """`by_cells` is for work that yields how many cells it has stepped."""
        try:
            while True:
                cells = next(work)
                yield self._spend(cells / _CELLS_AN_EFFORT if by_cells else 0)
        except StopIteration as end:
            result: T = end.value
            return result

    def _spend(self, effort: float) -> float:
        self._spent += effort
        return min(self._spent / _EFFORT, 1)
