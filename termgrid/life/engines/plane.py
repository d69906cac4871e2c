"""The HashLife engine, for the infinite plane."""

from typing import Any

from numpy.typing import NDArray

from termgrid.base import Box, Cell
from termgrid.life.core.arrays import Cells
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Indices, Shape

_PLANE = Field.infinite()


class PlaneWorld(World):
    """A generation on the infinite plane. No cell may have a state that the rule lacks."""

    __slots__ = ("_bounds", "_phase", "_shape")

    def __init__(self, shape: Shape, rule: Rule, generation: int = 0) -> None:
        self._shape = shape.in_layout(has_states=rule.states > 2)
        self._rule = rule
        self._field = _PLANE
        # B0 emulation may alternate between two rules.
        self._phase = generation % max(len(rule.trees_on_the_plane()), 1)
        self._bounds: Box | None = None

    @property
    def population(self) -> int:
        return self._shape.population

    @property
    def footprint(self) -> int:
        return 2 * 2**20  # nominal, to limit the checkpoints: trees share nodes and may grow

    def has_died(self) -> bool:
        return not self._shape.root

    def leap(self, most: int) -> tuple[World, int]:
        power = 0 if self._phase else most.bit_length() - 1  # the largest power of two that fits
        shape = self._shape
        future = shape.universe.advance(self._rule, (shape.level, shape.root, power, self._phase))
        if future is None:
            return self, 0
        distance = 1 << power
        return PlaneWorld(shape.with_root(*future), self._rule, self._phase + distance), distance

    def window(self, box: Box) -> Cells:
        return self._shape.window(box)

    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        return self._shape.density(box, shrink)

    def bounds(self) -> Box | None:
        self._bounds = self._bounds or self._shape.bounds()
        return self._bounds

    def shape(self) -> Shape:
        return self._shape

    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> World:
        return PlaneWorld(self._shape.painted(corner, xs, ys, states), self._rule, self._phase)

    def _identity(self) -> tuple[object, ...]:
        shape = self._shape
        return shape.universe, shape.level, shape.root, shape.x, shape.y, self._rule, self._phase

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlaneWorld) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())
