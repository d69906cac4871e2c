"""What every engine offers: one immutable generation."""

from abc import ABC, abstractmethod
from typing import Any

from numpy.typing import NDArray

from termgrid.base import Box, Cell, finish
from termgrid.life.field import Field
from termgrid.life.hashlife.nodes import Cells
from termgrid.life.rules.rule import Rule
from termgrid.life.run import Run
from termgrid.life.shapes.shape import Indices, Shape


class World(ABC):
    """Live cells on a field, under a rule. Finite worlds are equal if all three are."""

    __slots__ = ()

    @property
    @abstractmethod
    def rule(self) -> Rule: ...

    @property
    @abstractmethod
    def field(self) -> Field: ...

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def footprint(self) -> int:
        """Roughly the bytes that remembering this generation takes."""

    @abstractmethod
    def leap(self, most: int) -> tuple["World", int]:
        """A later world and its distance: as many generations, up to `most`, as suit the engine.

        The work is bounded. If it was not enough, this gives the same world and a distance of 0,
        and asking again goes on from there.
        """

    @abstractmethod
    def window(self, box: Box) -> Cells:
        """The states of the cells in `box`, indexed [y, x], in an array of the caller's own."""

    @abstractmethod
    def density(self, box: Box, shrink: int) -> NDArray[Any]:
        """`box.height` by `box.width` squares of 2**shrink, from the one with the box's first cell.

        Each is the share of its cells that are alive, which may be an estimate but is zero only if
        the square is empty. `shrink` is at least 1.
        """

    @abstractmethod
    def bounds(self) -> Box | None:
        """The smallest box around the live cells."""

    @abstractmethod
    def shape(self) -> Shape: ...

    @abstractmethod
    def painted(self, corner: Cell, xs: Indices, ys: Indices, states: Cells) -> "World":
        """With the cells at `corner` plus each (x, y) set. They must lie within the field."""

    def after(self, generations: int) -> "World":
        """The world that many generations later."""
        if generations < 0:
            raise ValueError("Life cannot run backward")
        return finish(Run(self).go(generations))

    def __deepcopy__(self, _memo: object) -> "World":
        return self  # it never changes

    def has_died(self) -> bool:
        """Under a B0 rule an empty field comes back to life."""
        return not self.population and not self.rule.fills_empty_space

    def cells(self) -> set[Cell]:
        """The (x, y) of every live cell."""
        return self.shape().cells()
