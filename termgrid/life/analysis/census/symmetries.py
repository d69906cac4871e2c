"""The rotations and reflections under which a two-state rule is unchanged."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termgrid.life.rules.definition import NE, NW, SE, SW
from termgrid.life.rules.rule import Rule
from termgrid.life.rules.truth import BLOCKS, block_of, table_of

Matrix = NDArray[np.int64]  # multiplies rows of (x, y)

_OFFSETS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])  # of the nine cells
_TRANSPOSE = np.array([(0, 1), (1, 0)])
_QUARTER_TURN = np.array([(0, 1), (-1, 0)])
# A hexagonal grid is sheared onto the square one. This rotation maps E to SE, SE to S, etc.
_SIXTH_TURN = np.array([(1, 1), (-1, 0)])


@lru_cache(maxsize=16)
def symmetries_of(rule: Rule) -> list[Matrix]:
    """Return the transformations after which any pattern behaves the same under the rule."""
    turn, count = (_SIXTH_TURN, 6) if is_hexagonal(rule) else (_QUARTER_TURN, 4)
    turns = [np.linalg.matrix_power(turn, times) for times in range(count)]
    candidates = [*turns, *(each @ _TRANSPOSE for each in turns)]
    return [matrix for matrix in candidates if _is_unchanged_by(rule, matrix)]


@lru_cache(maxsize=16)
def is_hexagonal(rule: Rule) -> bool:
    """Return whether the rule reads the NW or SE neighbour, but neither the NE nor the SW one."""
    return _ignores(rule, [NE, SW]) and not _ignores(rule, [NW, SE])


def _ignores(rule: Rule, cells: list[int]) -> bool:
    table = table_of(rule.tree())
    mask = ~block_of(cells)
    return all(table[block] == table[block & mask] for block in BLOCKS)


def _is_unchanged_by(rule: Rule, matrix: Matrix) -> bool:
    """Return whether the rule's truth table is invariant under the transformation `matrix`.

    Cells that leave the 3x3 block are dropped: they are the two that a hexagonal rule ignores.
    """
    table = np.frombuffer(table_of(rule.tree()), np.uint8)
    blocks = np.array(BLOCKS)
    transformed = np.zeros_like(blocks)
    for cell, (x, y) in enumerate((_OFFSETS @ matrix).tolist()):
        if max(abs(x), abs(y)) <= 1:
            transformed[blocks & block_of([cell]) > 0] |= block_of([3 * (y + 1) + (x + 1)])
    return np.array_equal(table[transformed], table)
