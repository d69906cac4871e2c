"""Classifying a pattern's long-term behaviour, its fate. The cheapest search is tried first."""

from contextlib import suppress
from math import lcm

from termgrid.base import Work, finish
from termgrid.life.analysis.effort import SECOND, Effort, OutOfEffortError
from termgrid.life.analysis.fate.repeats import RepeatSearch
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.world import World

_EFFORT = 4 * SECOND
# The share of the effort at which each search stops, to leave some for the searches after it.
_REPEAT_SHARE = 0.4
_REPEAT_SHARE_ON_THE_PLANE = 0.15
_GROWTH_SHARE = 0.8
_COST_OF_A_CELL_OF_ASH = 0.1  # a census takes single steps, which are slow on a large pattern


def identify(world: World, generation: int = 0) -> Fate:
    """Classify a world's long-term behaviour. `generation` is the world's generation number."""
    return finish(search_fate(world, generation))


def search_fate(world: World, first_generation: int, share: float = 1) -> Work[Fate]:
    """Classify a world as a still life, oscillator, spaceship, gun and so on, yielding progress.

    `first_generation` is the world's generation number. `share` multiplies the default work budget.
    """
    effort = Effort(_EFFORT * share)
    repeats = RepeatSearch(world, effort)
    fate = None
    with suppress(OutOfEffortError):
        fate = yield from _search(world, repeats, effort)
    fate = fate or Fate("unknown", searched_to=repeats.searched_to)
    since = None if fate.from_generation is None else first_generation + fate.from_generation
    return fate._replace(from_generation=since, searched_to=first_generation + fate.searched_to)


def _search(world: World, repeats: RepeatSearch, effort: Effort) -> Work[Fate | None]:
    is_plane = world.field.is_plane
    effort.limit = effort.total * (_REPEAT_SHARE_ON_THE_PLANE if is_plane else _REPEAT_SHARE)
    if found := (yield from repeats.find()):
        effort.limit = effort.total
        return (yield from repeats.fate(found.generation, found.period))
    if not is_plane or world.rule.fills_empty_space or world.rule.long_range:
        return None
    from termgrid.life.analysis.fate.growth import GrowthSearch  # lazy import: rarely needed

    effort.limit = effort.total * _GROWTH_SHARE
    growth = GrowthSearch(world, effort)
    grower = yield from growth.run()
    if grower or growth.has_exploded or world.rule.states > 2:  # the last two have no census
        return grower
    effort.limit = effort.total
    effort.cost_of_a_cell = _COST_OF_A_CELL_OF_ASH
    return (yield from _search_ash(world, repeats, effort))


def _search_ash(world: World, repeats: RepeatSearch, effort: Effort) -> Work[Fate | None]:
    """Classify a world by the separate objects that it settles into, or return None if it does not.

    If they all have one velocity, the result describes their common cycle. This finds a cycle that
    was too long, or started too late, for `RepeatSearch.find`.
    """
    from termgrid.life.analysis.census.survey import take_census  # lazy import: rarely needed

    ash = yield from take_census(world, effort=effort)
    if ash.settled is None:
        return None
    fate = Fate("settles", from_generation=ash.settled, searched_to=ash.generation)
    velocities = {tuple(n / each.period for n in each.shift) for each in ash.objects}
    if len(velocities) <= 1:
        with suppress(OutOfEffortError):
            multiple = lcm(*(each.period for each in ash.objects))
            effort.spend(multiple**0.5)  # raises before a search for a huge period can start
            fate = yield from repeats.fate(ash.settled, multiple)
    return fate
