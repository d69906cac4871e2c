"""The kernel for any rule: each cell walks the rule's tree."""

import numpy as np
from numpy.typing import NDArray

from termgrid.life.rules.tree import Tree


def next_cells(tree: Tree, cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the next state of each cell but the outermost, indexed [y, x]."""
    entries = np.frombuffer(tree.entries, np.int32)
    height, width = cells.shape[0] - 2, cells.shape[1] - 2
    places = np.full((height, width), tree.root, np.int32)
    for y in range(3):
        for x in range(3):
            places += cells[y : y + height, x : x + width]
            places = entries.take(places)
    return places.astype(np.uint8)
