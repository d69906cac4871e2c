"""A quadtree's distinct nodes as plain arrays, for copying it into another universe."""

from typing import NamedTuple

import numpy as np

from termgrid.life.core.arrays import (
    Cells,
    Nodes,
    cells_of_tiles,
    children_of,
    parents_of,
    tiles_of_cells,
)
from termgrid.life.core.native.layout import TILE_LEVEL
from termgrid.life.core.universe import Universe


class Outline(NamedTuple):
    """The tiles' states, and the branches of each level above them. The last branch is the root.

    A branch is a 2x2 of indices into the level below.
    """

    tiles: Cells
    branches: list[Nodes]

    @classmethod
    def of(cls, universe: Universe, level: int, root: int) -> "Outline":
        nodes = np.array([root], np.uint32)
        branches = []
        for parent_level in range(level, TILE_LEVEL, -1):
            children = children_of(universe.tree, parent_level, nodes)
            nodes, indices = np.unique(children, return_inverse=True)
            branches.append(indices.reshape(children.shape).astype(np.uint32))
        return cls(cells_of_tiles(universe.tree, nodes), branches[::-1])

    def build(self, universe: Universe) -> tuple[int, int]:
        """Make the nodes, and return the root's level and id."""
        nodes = tiles_of_cells(universe.tree, self.tiles)
        for level, branches in enumerate(self.branches, TILE_LEVEL + 1):
            nodes = parents_of(universe.tree, level, nodes[branches])
        return TILE_LEVEL + len(self.branches), int(nodes[-1])
