"""What every engine offers: one immutable generation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from termgrid.files.progress import finish
from termgrid.graphics.box import Box, Cell
from termgrid.life.field import Field
from termgrid.life.rule import Rule
from termgrid.life.run import Run
from termgrid.life.shapes.shape import Shape


class World(ABC):
    """Live cells on a field, under a rule. Finite worlds with the same cells are equal."""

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
    def window(self, box: Box, shrink: int = 0) -> NDArray[Any]:
        """`box.height` by `box.width` samples, from the one that has the box's top left cell.

        A sample is a cell, 0 or 1. With `shrink` it is the share of live cells in a square of
        2**shrink a side, which may be an estimate but is zero only if the square is empty.
        """

    @abstractmethod
    def bounds(self) -> Box | None:
        """The smallest box around the live cells."""

    @abstractmethod
    def shape(self) -> Shape: ...

    @abstractmethod
    def toggled(self, cells: Iterable[Cell]) -> "World":
        """With those cells flipped. On a finite field they must lie within it."""

    def after(self, generations: int) -> "World":
        """The world that many generations later."""
        if generations < 0:
            raise ValueError("Life cannot run backward")
        return finish(Run(self).go(generations))

    def has_died(self) -> bool:
        """Under a B0 rule an empty field comes back to life."""
        return not self.population and 0 not in self.rule.born

    def cells(self) -> set[Cell]:
        """The (x, y) of every live cell."""
        return self.shape().cells()
