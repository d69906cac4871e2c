"""HashLife on a quadtree's tables: a memo for each level and time step, run in time slices."""

from typing import Any

from termgrid.life.core.native.bits import Circuit
from termgrid.life.core.native.boards import BoardMemo
from termgrid.life.core.native.branches import BranchMemo
from termgrid.life.core.native.memo import Memo, OutOfWorkError, TimeSlice
from termgrid.life.core.native.prelude import COMPILED, Id, Index, cclass, final
from termgrid.life.core.native.quads import QuadMemo
from termgrid.life.core.native.quadtree import Quadtree
from termgrid.life.core.native.tables import NodeTable, east_of, west_of

# A pattern's level and root, to be stepped by 2**power generations from a phase. The phase is 1
# only for a single step from an odd generation, under a rule whose two circuits differ.
Leap = tuple[int, int, int, int]

WORK_PER_SLICE = 25_000 if COMPILED else 400  # about 5 ms


@final
@cclass
class HashLife:
    """Steps the nodes of one `Quadtree` under one rule.

    The rule is a decision tree if the nodes have states, and otherwise the gates of its circuits
    for even and odd generations.
    """

    tree: Quadtree
    rule: Any
    memos: dict[tuple[int, int, int], Memo]  # by the square's level, the power and the phase
    time: TimeSlice

    def __init__(self, tree: Quadtree, rule: Any) -> None:
        self.tree = tree
        self.rule = rule if tree.has_states() else [Circuit(gates) for gates in rule]
        self.memos = {}
        self.time = TimeSlice()

    def advance(self, leap: Leap) -> tuple[int, int] | None:
        """Advance the quadtree that `leap` names, and return the result's level and root node.

        The result has the same centre. Return None if the work does not fit in one time slice; the
        next call resumes it.
        """
        return self._advance(leap, WORK_PER_SLICE)

    def bytes_in_use(self) -> int:
        return sum([memo.bytes_in_use() for memo in self.memos.values()])

    def forget_all_but(self, leap: Leap | None) -> list[tuple[int, int]]:
        """Clear the memos, except for the entries that are needed to resume `leap`.

        This lets a leap finish even if it needs more than the memory limit. Return the level and id
        of each node that the kept entries refer to.
        """
        entries = self._entries_used_by(leap) if leap else []
        for memo in self.memos.values():
            memo.clear()
        child_levels = {memo: key[0] - 1 for key, memo in self.memos.items()}
        kept = []
        for memo, north, south, result in entries:
            memo.restore(north, south, result)
            nodes = west_of(north), east_of(north), west_of(south), east_of(south), result
            kept += [(child_levels[memo], node) for node in nodes]
        return kept

    def _advance(self, leap: Leap, work: Index) -> tuple[int, int] | None:
        level, node, power, phase = leap
        # The pattern may grow by half of its node on each side, and only a centre is computed.
        wanted = max(level, power + 1) + 2
        while level < wanted:
            node = self.tree.padded(level, node)
            level += 1
        table: NodeTable = self.tree.table(level)
        memo: Memo = self._memo(level, power, phase)
        self.time.work_left = work
        try:
            future: Id = memo.future(table.north(node), table.south(node))
        except OutOfWorkError:
            return None
        return self.tree.cropped(level - 1, future)

    def _entries_used_by(self, leap: Leap) -> list[tuple[Any, int, int, int]]:
        self.time.log = []
        self.time.is_logging = True
        try:
            self._advance(leap, work=1)
        finally:
            self.time.is_logging = False
        return [entry for entry in dict.fromkeys(self.time.log) if entry[1] or entry[2]]

    def _memo(self, level: Index, power: Index, phase: Index) -> Memo:
        """Return the memo that steps squares of `level` by 2**min(power, level - 2) generations."""
        power = min(power, level - 2)
        key = level, power, phase
        if key in self.memos:
            return self.memos[key]
        nodes: NodeTable = self.tree.table(level - 1)
        memo: Memo
        if level - 1 > self.tree.lowest_level:
            below: Memo = self._memo(level - 1, power, phase)
            memo = BranchMemo(self.time, nodes, below, steps_twice=power == level - 2)
        elif self.tree.has_states():
            memo = QuadMemo(self.time, nodes, self.rule.entries, self.rule.root)
        else:
            memo = BoardMemo(self.time, nodes, self.rule[phase], self.rule[1 - phase], 1 << power)
        self.memos[key] = memo
        return memo
