"""Stepping live cells in groups, called families, which merge when they touch or interact."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base.arrays import run_starts
from termgrid.life.analysis.census.points import Points, keys_of, on_the_torus
from termgrid.life.analysis.census.symmetries import is_hexagonal
from termgrid.life.core.choice import load_core
from termgrid.life.field import Field
from termgrid.life.rules.definition import NE, SW
from termgrid.life.rules.rule import Rule
from termgrid.life.rules.truth import ALIVE, block_of, table_of

Numbers = NDArray[np.int64]

# The offsets from a live cell to the nine cells whose 3x3 blocks contain it, and its bit in each.
NEIGHBOURHOOD = np.array([(1 - x, 1 - y) for y in range(3) for x in range(3)])
_BITS = np.array([block_of([cell]) for cell in range(9)])


class Families(NamedTuple):
    """Live cells, partitioned into groups (families) that evolve independently of each other.

    `points` has each cell's (x, y), sorted by group, and `numbers` has each cell's group number.
    """

    points: Points
    numbers: Numbers

    @classmethod
    def of_single_cells(cls, points: Points) -> "Families":
        return cls(points, np.arange(len(points)))

    def members(self, number: int) -> Points:
        start, end = self.numbers.searchsorted((number, number + 1))
        return self.points[start:end]

    def step(self, rule: Rule, field: Field) -> tuple["Families", bool]:
        """Advance the grouped cells one generation, first merging groups that touch or interact.

        Return the new cells with their groups, and whether any groups were merged.
        """
        table = np.frombuffer(table_of(rule.tree()), np.uint8)
        adjacent = ~block_of([NE, SW] if is_hexagonal(rule) else [])
        families = self
        while len(families.points):
            places, numbers, views, firsts = _views(families, field)
            together = np.add.reduceat(views, firsts)  # each cell's whole neighbourhood
            apart = table[views]  # its next state, if each family were alone
            counts = np.append(firsts[1:], len(views)) - firsts
            # Merge touching families first: fragments of one object would seem to affect others.
            touching = np.add.reduceat(np.sign(views & adjacent), firsts)
            clashes = (touching > 1) & (together & ALIVE > 0)
            if not clashes.any():
                clashes = np.add.reduceat(apart, firsts) != table[together]
            if not clashes.any():
                return _in_order(places[apart > 0], numbers[apart > 0]), families is not self
            involved = clashes.repeat(counts)
            pairs = numbers[involved], numbers[firsts].repeat(counts)[involved]
            sets = load_core().united(families.numbers[-1] + 1, pairs[0].data, pairs[1].data)
            families = _in_order(families.points, sets[families.numbers])
        return self, False


def _views(families: Families, field: Field) -> tuple[Points, Numbers, Numbers, Numbers]:
    """Work out which neighbours each group of live cells (family) supplies to each nearby cell.

    Return four arrays. The first three have an entry for each pair of a cell and a group: the cell,
    the group's number, and a bit mask of the group's cells in that cell's 3x3 neighbourhood. The
    last has the index of each cell's first entry.
    """
    places = on_the_torus((families.points[:, None] + NEIGHBOURHOOD).reshape(-1, 2), field)
    keys = keys_of(places)
    order = keys.argsort(kind="stable")
    if field.is_finite and not field.wrap:
        left, top, width, height = field.box
        offsets = places[order] - (left, top)
        order = order[((offsets >= 0) & (offsets < (width, height))).all(axis=1)]
    keys = keys[order]
    numbers = families.numbers[order // len(_BITS)]
    opens_cell = run_starts(keys)
    (starts,) = (opens_cell | run_starts(numbers)).nonzero()
    views = np.add.reduceat(_BITS[order % len(_BITS)], starts)
    return places[order[starts]], numbers[starts], views, opens_cell[starts].nonzero()[0]


def _in_order(points: Points, numbers: Numbers) -> Families:
    order = numbers.argsort(kind="stable")
    return Families(points[order], numbers[order])
