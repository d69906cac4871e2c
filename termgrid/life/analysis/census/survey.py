"""The census: a bounded search for the generation at which a world settles, and what is left."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from termgrid.base import Box, Cell, InputError, Work
from termgrid.base.work import binary_search
from termgrid.life.analysis.census.apgcode import apgcode_of_phases, repeats_on_the_plane
from termgrid.life.analysis.census.clumps import orbits_of_clumps
from termgrid.life.analysis.census.names import common_name, plural
from termgrid.life.analysis.census.orbits import (
    Orbit,
    find_orbits,
    generations_to_circle,
    matches_world,
)
from termgrid.life.analysis.census.switch_engines import switch_engines_in
from termgrid.life.analysis.effort import SECOND, Effort, OutOfEffortError
from termgrid.life.core.cache import GenerationalCache
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import LIFE, Rule

_EFFORT = 7 * SECOND
_CHECKS = (0, *(2**power for power in range(8, 21)))  # generations
# The longest period that a check looks for. It doubles from the initial value to the final one.
_INITIAL_MAX_PERIOD = 32
_FINAL_MAX_PERIOD = 512
_CHECKS_AT_INITIAL_MAX_PERIOD = 3
# a shorter period is found through a multiple, which seldom arises by chance
_MIN_POPULATION_PERIOD = 4
_APGCODES_CACHED = 5000
# in place of an apgcode, for an object that would not survive on the plane
_NEEDS_EDGES = "zz_EDGES"

_apgcodes: GenerationalCache[object, str] = GenerationalCache(_APGCODES_CACHED)


class AshObject(NamedTuple):
    """One object of a census, which moves by `shift` each period.

    On a torus, `box` may reach past the right or bottom edge.
    """

    apgcode: str
    name: str | None
    period: int
    shift: Cell
    box: Box
    cells: frozenset[Cell]


class Ash(NamedTuple):
    """Result of a census: the objects at `generation`, which is when the world settled.

    If the census gave up, `settled` is None, `generation` is how far it got, and there are no
    objects. Switch engines, which are patterns that grow for ever, are still counted separately.
    """

    settled: int | None
    generation: int
    population: int
    objects: tuple[AshObject, ...]
    engines: tuple[str, ...] = ()  # the apgcode of each switch engine

    def __str__(self) -> str:
        counts = ", ".join(_in_words(*row) for row in self._tally())
        if self.settled is None:
            cause = f": it grows by {counts}" if counts else ""
            return f"not settled by generation {self.generation}{cause}"
        return (
            f"settles at {self.settled}: {counts}"
            if counts
            else f"dies at generation {self.settled}"
        )

    def data(self) -> dict[str, Any]:
        fields = ("apgcode", "name", "count")
        objects = [dict(zip(fields, row, strict=True)) for row in self._tally()]
        return {"settled": self.settled, "population": self.population, "objects": objects}

    def _tally(self) -> list[tuple[str, str | None, int]]:
        counts = Counter((ash_object.apgcode, ash_object.name) for ash_object in self.objects)
        counts.update((code, common_name(code, LIFE)) for code in self.engines)
        rows = [(apgcode, name, count) for (apgcode, name), count in counts.items()]
        return sorted(rows, key=lambda row: (-row[2], row[1] or row[0]))


def _in_words(apgcode: str, name: str | None, count: int) -> str:
    """Return a count of one kind of object, such as "3 loaves"."""
    if name and count > 1:
        return f"{count} {plural(name)}"
    return f"{count} {name or apgcode}"


def take_census(world: World, first_generation: int = 0, effort: Effort | None = None) -> Work[Ash]:
    """Count the objects that a world at `first_generation` settles into."""
    effort = effort or Effort(_EFFORT)
    survey = Survey(world, effort, effort)
    orbits = yield from survey.settle(_CHECKS)
    if orbits is None:
        engines = tuple((yield from switch_engines_in(survey.world)).elements())
        return Ash(None, first_generation + survey.generation, survey.world.population, (), engines)
    effort.limit = math.inf  # the remaining work is less than that already done, so finish it
    generation = yield from survey.first_made_of(orbits)
    objects = yield from survey.objects(orbits, generation)
    effort.limit = effort.total
    settled = first_generation + generation
    return Ash(settled, settled, sum(len(ash_object.cells) for ash_object in objects), objects)


def apgcode_of_orbit(orbit: Orbit, rule: Rule) -> str:
    """Return an object's apgcode, which is cached by the object's shape."""
    cycle = orbit.cycle
    if not cycle.apgcode:
        origin = cycle.phases[0][0]
        # The key has every phase, since beside an edge the same cells may evolve differently.
        key = rule, tuple((phase - origin).tobytes() for phase in cycle.phases), cycle.shift
        cycle.apgcode = _apgcodes.get(key) or _apgcodes.put(
            key, apgcode_of_phases(cycle.phases, rule, orbit.period, any(cycle.shift))
        )
    return cycle.apgcode


def check_countable(rule: Rule, field: Field) -> None:
    """Raise `InputError` unless a census can be taken under the rule, on the field."""
    if rule.states > 2:
        raise InputError(f"a census needs a rule of two states, and {rule} has {rule.states}")
    if rule.long_range:
        raise InputError(f"a census needs a rule of the nearest neighbours, unlike {rule}")
    if rule.fills_empty_space:
        raise InputError(f"a census needs empty space between objects, which {rule} fills")
    if not (field.is_plane or field.is_plain):
        needed = "the plane, a plain torus or a rectangle with dead edges"
        raise InputError(f"a census needs {needed}, not this {field.description}")


class Survey:
    """Runs a world until it settles into still lifes, oscillators and ships, and lists them.

    Generation numbers count from the given world, which is generation 0.
    """

    def __init__(self, world: World, stepping: Effort, watching: Effort) -> None:
        """Set the work budgets: `stepping` to reach generations, and `watching` to examine them."""
        check_countable(world.rule, world.field)
        self.world = world  # the world at the latest check
        self.generation = 0
        self._run = stepping.run_of(world)
        self._stepping = stepping
        self._watching = watching

    def settle(self, checks: Sequence[int], quick_checks: int = 0) -> Work[list[Orbit] | None]:
        """Return the world's objects at the first generation in `checks` at which it has settled.

        The first `quick_checks` find only common ash, and later ones look for ever longer periods.
        The result is None if the checks or the work budget run out.
        """
        with suppress(OutOfEffortError):
            for number, generation in enumerate(checks):
                self.world = yield from self._world_at(generation)
                self.generation = generation
                doublings = max(number + 1 - _CHECKS_AT_INITIAL_MAX_PERIOD, 0)
                max_period = min(_INITIAL_MAX_PERIOD << doublings, _FINAL_MAX_PERIOD)
                orbits = yield from orbits_of_clumps(self.world, generation, self._watching)
                if orbits is None and number >= quick_checks:
                    orbits = yield from self._watch(max_period)
                if orbits is not None:
                    return orbits
        return None

    def first_made_of(self, orbits: list[Orbit]) -> Work[int]:
        """Return the first generation that consists of exactly these objects."""

        def is_made_of_them(generation: int) -> Work[bool]:
            return matches_world(orbits, (yield from self._world_at(generation)), generation)

        return binary_search(is_made_of_them, 0, self.generation)

    def objects(self, orbits: list[Orbit], generation: int) -> Work[tuple[AshObject, ...]]:
        rule = self.world.rule
        field = self.world.field
        objects = []
        for orbit in orbits:
            is_free = field.is_plane or repeats_on_the_plane(
                orbit.cycle.phases, rule, any(orbit.shift)
            )
            code = apgcode_of_orbit(orbit, rule) if is_free else _NEEDS_EDGES
            box = orbit.box_at(generation, field)
            cells = frozenset(map(tuple, orbit.at(generation, field).tolist()))
            name = common_name(code, rule)
            objects.append(AshObject(code, name, orbit.period, orbit.shift, box, cells))
            yield self._watching.fraction
        return tuple(objects)

    def _world_at(self, generation: int) -> Work[World]:
        return self._stepping.world_at(self._run, generation)

    def _watch(self, max_period: int) -> Work[list[Orbit] | None]:
        """Split the current world into periodic objects, or return None if it has not settled.

        Periods of up to `max_period` are tried. On a torus, ships must also survive a full lap.
        """
        # Several objects may have a long combined period, so late checks skip this shortcut.
        is_early = max_period < _FINAL_MAX_PERIOD
        if is_early and not (yield from self._population_repeats(max_period)):
            return None
        orbits = yield from find_orbits(self.world, self.generation, max_period, self._watching)
        if not orbits:
            return orbits
        circle = generations_to_circle(orbits, self.world.field)
        ahead = 0
        while ahead < circle:  # in stages, since a collision usually comes long before a full lap
            ahead = min(2 * ahead + max_period, circle)
            later = yield from self._world_at(self.generation + ahead)
            if not matches_world(orbits, later, self.generation + ahead):
                return None
        return orbits

    def _population_repeats(self, max_period: int) -> Work[bool]:
        """Return whether the population repeats, which is a cheap sign of having settled."""
        world = self.world
        counts = [world.population]
        while len(counts) < 2 * max_period:
            world = yield from self._watching.after(world, 1)
            counts.append(world.population)
            period = len(counts) // 2
            if period >= _MIN_POPULATION_PERIOD and counts[period:] == counts[:-period]:
                return True
        return False
