"""Work budgets that bound a search by work and not by time, so that results are deterministic.

Effort is counted in rough microseconds. The costs below were measured on the machine that
docs/performance.md describes.
"""

from termgrid.base import NO_BOX, Work
from termgrid.life.engines.world import World
from termgrid.life.run import Run

SECOND = 1_000_000
_MAX_LEAP_COST = 7_000  # every engine ends a leap after about this much effort
_CHEAP_CELLS = 4_000
_MAX_EXTENT = 2**62  # cells; numpy's integers cannot list a wider pattern


class OutOfEffortError(Exception):
    """The search has used up its work budget."""


class Effort:
    """Work budget for one or more searches. `limit` may be changed between them."""

    def __init__(self, total: float) -> None:
        self.total = total
        self.limit = total
        self.spent = 0.0
        self.cost_of_a_cell = 0.0  # charged by `world_at` for each live cell over _CHEAP_CELLS

    @property
    def fraction(self) -> float:
        return min(self.spent / self.total, 1)

    def can_afford(self, cost: float) -> bool:
        return self.spent + cost <= self.limit

    def spend(self, cost: float) -> None:
        """Charge `cost` for upcoming work, or raise `OutOfEffortError` if it is over budget."""
        if not self.can_afford(cost):
            raise OutOfEffortError
        self.spent += cost

    def run_of(self, world: World) -> Run[World]:
        """Return a `Run`, which seeks any generation of `world` and charges this budget for it.

        Seeking raises `OutOfEffortError` once the budget is spent.
        """
        return Run(world, lambda reached, distance: self.spend(cost_of_leap(reached, distance)))

    def world_at(self, run: Run[World], generation: int) -> Work[World]:
        """Seek a generation of the run, yielding the fraction of the budget that is spent."""
        for _ in run.go(generation):
            yield self.fraction
        self.spend(max(run.world.population - _CHEAP_CELLS, 0) * self.cost_of_a_cell)
        yield self.fraction
        return run.world

    def after(self, world: World, generations: int) -> Work[World]:
        """Advance the world by `generations`, charging this budget and keeping no checkpoints."""
        while generations:
            world, distance = world.leap(generations)
            generations -= distance
            self.spend(cost_of_leap(world, distance))
            yield self.fraction
        return world


def cost_of_leap(world: World, distance: int) -> float:
    """Estimate the microseconds that one call of `World.leap` took to advance and produce `world`.

    `distance` is the number of generations advanced, or 0 if the call ran out of time first.
    """
    if world.rule.long_range:
        box = (world.bounds() or NO_BOX).grown(world.rule.reach)
        guess = 15 + distance * (1 + box.width * box.height // 500)
        return min(guess, _MAX_LEAP_COST) if distance else _MAX_LEAP_COST
    if world.field.is_plane:
        guess = 50 + world.population * distance.bit_length() ** 2 // 80
        return min(guess, _MAX_LEAP_COST) if distance else _MAX_LEAP_COST
    if world.field.is_plain and world.rule.is_life_like:
        return 8 + world.footprint / 500
    return min(80 + _area(world) / 80 + world.field.height / 10, _MAX_LEAP_COST)


def cost_of_reading(world: World) -> float:
    """Estimate the cost of reading every cell once, to hash or compare them."""
    if not world.field.is_plane:
        return 150 + _area(world) / 350 + (world.field.width + world.field.height) / 10
    is_listable = max((world.bounds() or NO_BOX).size) < _MAX_EXTENT
    return 130 + world.population // 2 if is_listable else _MAX_EXTENT


def _area(world: World) -> int:
    field = world.field
    box = field.box if field.is_finite else field.section(world.bounds() or NO_BOX)
    return box.width * box.height
