"""One pattern's nodes and HashLife's memos, with their garbage collection and memory limits."""

from typing import TYPE_CHECKING, Protocol
from weakref import WeakSet

from termgrid.base import InputError
from termgrid.life.core.arrays import children_of
from termgrid.life.core.choice import load_core
from termgrid.life.core.circuit import circuits_on_the_plane
from termgrid.life.rules.rule import Rule

if TYPE_CHECKING:
    from termgrid.life.core.native.hashlife import HashLife, Leap

MEMO_BYTES = 320 * 2**20  # garbage is collected at this, or at twice the pattern's own size
PATTERN_BYTES = 2**30
_SLICES_PER_MEMORY_CHECK = 8


class Rooted(Protocol):
    level: int
    root: int


class Universe:
    """The nodes of a pattern and of all its later generations, with the memos of their futures.

    A node's id stays valid across `advance` and `limit_memory` only if it is beneath the root of
    one of the `shapes`.
    """

    def __init__(self, has_states: bool = False) -> None:
        """Create an empty node store. `has_states` allows cells with more than two states."""
        self.core = load_core()
        self.tree = self.core.Quadtree(has_states)
        self.shapes = WeakSet[Rooted]()
        self._rule: Rule | None = None
        self._hashlife: HashLife | None = None
        self._collect_at = MEMO_BYTES
        self._slices = 0

    def advance(self, rule: Rule, leap: "Leap") -> tuple[int, int] | None:
        """Work on a leap for one time slice. Return its level and root, or None if unfinished.

        The memos are for one rule at a time, so a different `rule` clears them.
        """
        if not self._hashlife or (rule is not self._rule and rule != self._rule):
            logic = rule.tree() if self.tree.has_states() else circuits_on_the_plane(rule)
            self._hashlife = self.core.HashLife(self.tree, logic)
            self._rule = rule
        self._slices += 1
        if self._slices % _SLICES_PER_MEMORY_CHECK == 0:
            self.limit_memory(leap)
        return self._hashlife.advance(leap)

    def bytes_in_use(self) -> int:
        return self.tree.bytes_in_use() + (self._hashlife.bytes_in_use() if self._hashlife else 0)

    def limit_memory(self, leap: "Leap | None" = None) -> None:
        """Collect garbage if it is due. Raise `InputError` if the live nodes exceed the limit."""
        if self.bytes_in_use() <= self._collect_at:
            return
        roots = [(shape.level, shape.root) for shape in self.shapes]
        if self._hashlife:
            roots += self._hashlife.forget_all_but(leap)
        self._keep_only(roots)
        used = self.bytes_in_use()
        if used > PATTERN_BYTES:
            raise InputError(f"the pattern has outgrown {PATTERN_BYTES >> 20:,} MiB of memory")
        self._collect_at = max(MEMO_BYTES, 2 * used)

    def _keep_only(self, roots: list[tuple[int, int]]) -> None:
        """Mark the nodes beneath the roots, each a level and an id, and free the rest."""
        levels = self.tree.levels()
        marks = {level: self.tree.table(level).new_marks() for level in levels}
        for level, node in roots:
            if node:
                marks[level][node] = True
        for level in reversed(levels[1:]):
            marks[level - 1][children_of(self.tree, level, marks[level].nonzero()[0])] = True
        self.tree.keep_only(marks)
