"""`World`, the interface of every engine: one immutable generation."""

from abc import ABC, abstractmethod
from typing import Any

from numpy.typing import NDArray

from termgrid.base import Box, Cell, finish
from termgrid.life.core.arrays import Cells
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.run import Run
from termgrid.life.shapes.shape import Indices, Shape


class World(ABC):
    """Live cells on a field, under a rule. Finite worlds are equal if all three are equal."""

    __slots__ = ("_field", "_rule")

    _rule: Rule
    _field: Field

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def field(self) -> Field:
        return self._field

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def footprint(self) -> int:
        """Return the approximate memory use of this generation, in bytes."""

    @abstractmethod
    def leap(self, most: int) -> tuple["World", int]:
        """Advance by up to `most` generations, and return the new world and the number advanced.

        The engine chooses the number, and does a bounded amount of work. If that was not enough,
        the result is the same world and 0, and the next call resumes the work.
        """

    @abstractmethod
    def window(self, box: Box) -> Cells:
        """Return the states of the cells in `box`, indexed [y, x], in a new array."""

    @abstractmethod
    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        """Return a zoomed-out view: the fraction of live cells in each square of side 2**shrink.

        There are `box.height` by `box.width` squares, and the first holds the box's top left cell.
        A value may be an estimate, but is zero only for an empty square. `shrink` is at least 1.
        """

    @abstractmethod
    def bounds(self) -> Box | None:
        """Return the bounding box of the live cells, or None if there are none."""

    @abstractmethod
    def shape(self) -> Shape: ...

    @abstractmethod
    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> "World":
        """Return a copy with each cell `corner` + (x, y), inside the field, set to its state."""

    def after(self, generations: int) -> "World":
        """Return the world that many generations later."""
        if generations < 0:
            raise ValueError("Life cannot run backward")
        return finish(Run(self).go(generations))

    def __deepcopy__(self, _memo: object) -> "World":
        return self  # a world is immutable

    def has_died(self) -> bool:
        """Return whether the world is permanently empty. Under B0, an empty field is not."""
        return not self.population and not self.rule.fills_empty_space

    def cells(self) -> set[Cell]:
        """Return the (x, y) of every live cell."""
        return self.shape().cells()
