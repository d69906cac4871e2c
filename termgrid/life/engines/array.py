"""The engine for any rule on any field with edges, using one byte per cell."""

from functools import lru_cache
from typing import Protocol, Self

import numpy as np

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import bounds_of, reframed
from termgrid.life.core.arrays import Cells
from termgrid.life.core.choice import Core, load_core
from termgrid.life.core.circuit import circuit_of
from termgrid.life.engines.dense import DenseWorld, within_limit
from termgrid.life.engines.world import World
from termgrid.life.field import MAX_SIDE, Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Indices

_CELLS_PER_BAND = 1 << 16  # small enough to stay in the cache
_BANDS_PER_LEAP = 8


class ArrayWorld(DenseWorld):
    """A generation as an array of states: a whole finite field, or the occupied part of a tube."""

    __slots__ = ("_framed", "_step")

    def __init__(self, framed: Cells, box: Box, rule: Rule, field: Field) -> None:
        """Take ownership of `framed`: the cells of `box`, padded with unfilled ghost cells."""
        if not field.is_finite:
            bounds = bounds_of(framed[1:-1, 1:-1])
            occupied = field.section(bounds.moved(box.left, box.top) if bounds else NO_BOX)
            framed = reframed(framed, box.grown(1), within_limit(occupied, field).grown(1))
            box = occupied
        self._framed = _with_ghost_cells(framed, field)
        self._cells = framed[1:-1, 1:-1]
        self._box = box
        self._rule = rule
        self._field = field
        self._hash = None
        self._step: _Step | None = None

    @classmethod
    def from_cells(cls, cells: Cells, box: Box, rule: Rule, field: Field) -> Self:
        return cls(reframed(cells, box, box.grown(1)), box, rule, field)

    @property
    def footprint(self) -> int:
        # A run sets its checkpoint count from its first world, so allow for a tube's growth.
        return self._cells.size * (1 if self._field.is_finite else MAX_SIDE)

    def leap(self, most: int) -> tuple[World, int]:
        if not self._cells.size:  # an empty tube stays empty
            return self, most
        box = self._field.section(self._box.grown(1))
        if self._step is None:
            self._step = _Step(self._framed if box == self._box else self._framed_in(box))
        framed = self._step.work(_stepper_for(self._rule, load_core()))
        if framed is None:
            return self, 0
        self._step = None
        return ArrayWorld(framed, box, self._rule, self._field), 1

    def _framed_in(self, box: Box) -> Cells:
        return _with_ghost_cells(self.window(box.grown(1)), self._field)


class _Stepper(Protocol):
    def step(self, old: Cells, new: Cells) -> None: ...


class _Step:
    """One generation in progress, computed in bands of rows so that input stays responsive."""

    def __init__(self, framed: Cells) -> None:
        self._before = framed
        self._after = np.empty_like(framed)
        self._row = 0

    def work(self, stepper: _Stepper) -> Cells | None:
        """Step a few more bands of rows. Return the next generation if complete, or else None."""
        height, width = self._after.shape
        rows_per_band = max(1, _CELLS_PER_BAND // width)
        for _ in range(_BANDS_PER_LEAP):
            band = slice(self._row, self._row + rows_per_band + 2)
            stepper.step(self._before[band], self._after[band])
            self._row += rows_per_band
            if self._row >= height - 2:
                return self._after
        return None


@lru_cache(maxsize=4)
def _stepper_for(rule: Rule, core: Core) -> _Stepper:
    if rule.birth_table():
        return core.AgingStepper(circuit_of(rule), rule.states)
    tree = rule.tree()
    return core.CellStepper(tree.entries, tree.root, rule.states)


def _with_ghost_cells(framed: Cells, field: Field) -> Cells:
    """Fill the outer ring of ghost cells in place, following the field's topology.

    A tube's two open ends are joined too, which is harmless once they are empty.
    """
    if field.is_twisted:
        xs, ys, seen_xs, seen_ys = _ghost_cells(field)
        framed[ys, xs] = framed[seen_ys, seen_xs]
    else:
        framed[0] = framed[-2] if field.wrap else 0
        framed[-1] = framed[1] if field.wrap else 0
        framed[:, 0] = framed[:, -2] if field.wrap else 0
        framed[:, -1] = framed[:, 1] if field.wrap else 0
    return framed


@lru_cache(maxsize=4)
def _ghost_cells(field: Field) -> Indices:
    """Map each ghost cell to the field's cell that it copies across the joined edges.

    The result has four rows of indices into the padded array: ghost x, ghost y, source x and source
    y.
    """
    width, height = field.width, field.height
    places = [(x, y) for x in range(-1, width + 1) for y in (-1, height)]
    places += [(x, y) for y in range(height) for x in (-1, width)]
    pairs = [(x, y, *field.surface.seen_at(x, y, width, height)) for x, y in places]
    return np.array(pairs, np.int64).T + np.int64(1)
