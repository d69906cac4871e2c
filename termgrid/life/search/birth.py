"""Finding when and where an object of a soup's ash was formed."""

from termgrid.base import InputError, Work
from termgrid.base.work import binary_search
from termgrid.life.analysis.census.survey import AshObject, take_census
from termgrid.life.engines.world import World
from termgrid.life.run import Run


def birth_of(apgcode: str, soup: World) -> Work[tuple[int, AshObject]]:
    """Return the generation at which the object forms, to within a period, and the object then."""
    ash = yield from take_census(soup)
    settled = next((each for each in ash.objects if each.apgcode == apgcode), None)
    if not settled:
        raise InputError(f"the census no longer finds it: {ash}")
    last_turn, phase = divmod(ash.generation, settled.period)
    run = Run(soup)

    def object_in(turn: int) -> AshObject:
        right, down = (cells * (turn - last_turn) for cells in settled.shift)
        cells = frozenset((x + right, y + down) for x, y in settled.cells)
        return settled._replace(box=settled.box.moved(right, down), cells=cells)

    def is_there(turn: int) -> Work[bool]:
        world = yield from run.go(phase + turn * settled.period)
        wanted = object_in(turn)
        window = world.window(wanted.box)
        return all(window[y - wanted.box.top, x - wanted.box.left] for x, y in wanted.cells)

    turn = yield from binary_search(is_there, 0, last_turn)
    return phase + turn * settled.period, object_in(turn)
