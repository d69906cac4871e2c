"""What becomes of a pattern. The searches are tried in turn, the cheapest first."""

from termgrid.files.progress import Work, finish
from termgrid.life.engines.world import World
from termgrid.life.fate.answer import Fate
from termgrid.life.fate.repeats import search_repeat

__all__ = ["Fate", "identify", "search_fate"]

# The bound counts work, not time, so that a pattern always gets the same answer.
_EFFORT = 100_000
_FIRST_TRIES = 40  # on the plane, a first try has this fraction of it


def identify(world: World, generation: int = 0) -> Fate:
    """The fate of a world that stands at `generation`."""
    return finish(search_fate(world, generation))


def search_fate(world: World, first_generation: int) -> Work[Fate]:
    """Yields the fraction of the present search's effort that is spent."""
    if not world.field.is_plane:
        return (yield from search_repeat(world, first_generation, _EFFORT))
    fate = yield from search_repeat(world, first_generation, _EFFORT // _FIRST_TRIES)
    if fate.kind != "unknown":
        return fate
    from termgrid.life.fate.growth import GrowthSearch  # most runs do without it

    growth = GrowthSearch(world, first_generation)
    grower = yield from growth.run()
    if grower or growth.has_exploded:
        return grower or fate
    if world.rule.states > 2 or world.rule.fills_empty_space:  # these have no census
        return (yield from search_repeat(world, first_generation, _EFFORT))
    return (yield from _search_ash(world, first_generation))


def _search_ash(world: World, first_generation: int) -> Work[Fate]:
    """Objects that all keep together are a repeat, if the search for one gets that far."""
    from termgrid.life.census.survey import take_census  # most runs do without it

    ash = yield from take_census(world, first_generation)
    settles = Fate("settles", from_generation=ash.settled, searched_to=ash.generation)
    velocities = {tuple(n / thing.period for n in thing.shift) for thing in ash.objects}
    if len(velocities) > 1:
        return settles
    fate = yield from search_repeat(world, first_generation, _EFFORT)
    if fate.kind != "unknown" or ash.settled is None:
        return fate
    return settles if ash.objects else settles._replace(kind="dies")
