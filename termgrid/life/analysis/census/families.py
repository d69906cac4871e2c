"""Live cells in groups, called families, which merge when they touch or interact."""

from typing import NamedTuple

import numpy as np

from termgrid.life.analysis.census.points import Points
from termgrid.life.analysis.census.symmetries import is_hexagonal
from termgrid.life.core.choice import load_core
from termgrid.life.field import Field
from termgrid.life.rules.definition import NE, SW
from termgrid.life.rules.rule import Rule
from termgrid.life.rules.truth import block_of, table_of
from termgrid.life.shapes.shape import Indices

_WHOLE_BLOCK = block_of(range(9))
_HEXAGONAL_BLOCK = _WHOLE_BLOCK ^ block_of([NE, SW])


class Families(NamedTuple):
    """Rows of x, y and family, sorted by family and then in reading order."""

    cells: Indices

    @classmethod
    def of_single_cells(cls, points: Points) -> "Families":
        return cls(np.column_stack((points, np.arange(len(points)))))

    def numbers(self) -> list[int]:
        return list(dict.fromkeys(self.cells[:, 2].tolist()))

    def members(self, number: int) -> Points:
        start, end = self.cells[:, 2].searchsorted((number, number + 1))
        return self.cells[start:end, :2]

    def step(self, rule: Rule, field: Field) -> tuple["Families", bool]:
        """Return the next generation, and whether any families had to merge for it."""
        if not len(self.cells):
            return self, False
        counted = _HEXAGONAL_BLOCK if is_hexagonal(rule) else _WHOLE_BLOCK
        step = load_core().FamilyStep(table_of(rule.tree()), counted, field, self.cells.data)
        cells, has_merged = step.run()
        return Families(cells[np.lexsort(cells.T)]), has_merged
