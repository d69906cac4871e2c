"""A process that takes the census of its share of a search's soups, and reports on each."""

import math
import os
import pickle
import sys
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from termgrid.base import InputError, finish
from termgrid.life.analysis.census.survey import Survey, apgcode_of_orbit
from termgrid.life.analysis.census.switch_engines import switch_engines_in
from termgrid.life.analysis.effort import SECOND, Effort, OutOfEffortError
from termgrid.life.core.universe import Universe
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.rules.rule import Rule
from termgrid.life.soups import SmallSoup

# Stepping is cheap and checking is costly, so the first check comes after most soups have settled.
_FIRST_CHECK = 2**12
_CHECKS = tuple(2**power - _FIRST_CHECK for power in range(12, 18))  # counted from the first
_EFFORT_OF_STEPPING = SECOND
SOUPS_PER_BATCH = 8


class Plan(NamedTuple):
    """Which soups a search runs. Each one's seed is `prefix` followed by its number."""

    soups: int
    symmetry: str
    prefix: str
    rule: Rule

    def seed(self, number: int) -> str:
        return f"{self.prefix}{number}"

    def soup(self, number: int) -> SmallSoup:
        return SmallSoup(self.symmetry, self.seed(number))


class Outcome(NamedTuple):
    """Holds how many of each object a soup left, by apgcode."""

    number: int
    counts: dict[str, int]  # only of switch engines, if it did not settle
    has_settled: bool = True


def outcomes_of(plan: Plan, batch: int) -> list[Outcome]:
    """Take the census of one batch of soups.

    The soups share a universe, which saves setting up tables. The memos then affect a soup's
    cost, so the batches must not depend on the number of jobs.
    """
    universe = Universe()
    numbers = range(batch * SOUPS_PER_BATCH, min((batch + 1) * SOUPS_PER_BATCH, plan.soups))
    # Each stage is done for the whole batch, so that its code stays in the processor's cache.
    soups = [PlaneWorld(plan.soup(number).shape(universe), plan.rule) for number in numbers]
    surveys = [_survey_of(soup) for soup in soups]
    return list(map(_outcome_of, numbers, surveys))


def _survey_of(soup: PlaneWorld) -> Survey | None:
    """Run a random soup to the first generation at which to test whether it has settled.

    Return a `Survey` that continues from there, or None if that takes too much work or memory.
    """
    stepping = Effort(_EFFORT_OF_STEPPING)
    with suppress(OutOfEffortError, InputError):
        return Survey(finish(stepping.after(soup, _FIRST_CHECK)), stepping, Effort(math.inf))
    return None


def _outcome_of(number: int, survey: Survey | None) -> Outcome:
    with suppress(InputError):  # raised if the soup exceeds the memory limit
        if survey and (orbits := finish(survey.settle(_CHECKS, quick_checks=1))) is not None:
            rule = survey.world.rule
            counts = Counter([apgcode_of_orbit(orbit, rule) for orbit in orbits])
            return Outcome(number, dict(counts))
        if survey:
            return Outcome(number, finish(switch_engines_in(survey.world)), has_settled=False)
    return Outcome(number, {}, has_settled=False)


def work() -> None:
    """Run a worker: read a plan and batches from stdin, and write their outcomes to stdout."""
    with suppress(BrokenPipeError, EOFError):
        plan, batches = pickle.load(sys.stdin.buffer)
        for batch in batches:
            sys.stdout.buffer.write(pickle.dumps(outcomes_of(plan, batch)))
            sys.stdout.buffer.flush()
    os._exit(0)  # a normal exit would flush stdout, and meet the broken pipe again
