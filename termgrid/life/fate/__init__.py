"""What becomes of a pattern. The searches are tried in turn, the cheapest first."""

from termgrid.files.progress import Work, finish
from termgrid.life.engines.world import World
from termgrid.life.fate.answer import Fate
from termgrid.life.fate.growth import GrowthSearch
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
    growth = GrowthSearch(world, first_generation)
    if grower := (yield from growth.run()):
        return grower
    return (yield from search_repeat(world, first_generation, _EFFORT))
