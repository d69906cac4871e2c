"""Truth tables: a byte for each block of nine live or dead cells, read as a binary number."""

from collections.abc import Iterable
from functools import lru_cache

from termgrid.life.rules.definition import CENTRE
from termgrid.life.rules.tree import Tree, grow_tree

Counts = tuple[frozenset[int], frozenset[int]]  # for birth, and for survival

BLOCKS = range(512)


def block_of(cells: Iterable[int]) -> int:
    """Encode a 3x3 neighbourhood as a 9-bit number, given the indices (0 to 8) of its live cells.

    Index 0 is the top left cell, and the most significant bit.
    """
    return sum(256 >> cell for cell in cells)


ALIVE = block_of([CENTRE])


def from_counts(born: frozenset[int], survive: frozenset[int]) -> bytes:
    """Return the next state of each of the 512 3x3 neighbourhoods, given a rule's B/S counts."""
    return bytes(
        (block & ~ALIVE).bit_count() in (survive if block & ALIVE else born) for block in BLOCKS
    )


def life_like_counts(table: bytes) -> Counts | None:
    """Return the birth and survival neighbour counts that are equivalent to a rule's truth table.

    Return None if the rule depends on where the neighbours are, and not only on their number.
    """
    living = [block for block in BLOCKS if table[block]]
    born = frozenset(block.bit_count() for block in living if not block & ALIVE)
    survive = frozenset(block.bit_count() - 1 for block in living if block & ALIVE)
    return (born, survive) if from_counts(born, survive) == table else None


@lru_cache(maxsize=16)
def table_of(tree: Tree) -> bytes:
    """Convert a two-state rule's decision tree to the next state of each 3x3 neighbourhood."""
    entries = memoryview(tree.entries).cast("i")
    places = [tree.root]
    for _ in range(9):
        places = [entries[place + state] for place in places for state in (0, 1)]
    return bytes(places)


def tree_of(table: bytes, states: int = 2) -> Tree:
    """Convert a rule's truth table, a byte for each 3x3 neighbourhood, to a decision tree.

    With over two `states`, a dying cell ages through the extra ones, as in Generations rules.
    """
    after_failing = 2 % states
    aged = bytes(
        after_failing if (block & ALIVE and not table[block]) else table[block] for block in BLOCKS
    )

    def branches(cell: int, rest: bytes) -> list[bytes] | list[int]:
        half = len(rest) // 2
        dead, alive = rest[:half], rest[half:]
        if cell == CENTRE:
            dying = [bytes([(state + 1) % states]) * half for state in range(2, states)]
        else:
            dying = [dead] * (states - 2)
        parts = [dead, alive, *dying]
        return parts if half > 1 else [part[0] for part in parts]

    return grow_tree(states, range(9), aged, branches)


@lru_cache(maxsize=16)
def b0_emulation_trees(tree: Tree) -> tuple[Tree, ...]:
    """Return the one or two trees with which Golly emulates a B0 rule on an empty background."""
    table = table_of(tree)
    opposite = bytes(1 - state for state in table)
    # Reversing a table flips all nine cells of every block.
    if table[-1]:
        return (tree_of(opposite[::-1]),)
    return tree_of(opposite), tree_of(table[::-1])
