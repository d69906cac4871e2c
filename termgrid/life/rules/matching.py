"""Matching a rule table's transitions one cell at a time, with a bit mask of the candidates."""

import numpy as np

from termgrid.life.rules.tree import Budget

Inputs = tuple[int, ...]  # for each cell, the states that match, as a bit mask

_BITS_PER_STEP = 1500  # long masks cost more, in time and in memory


class Matcher:
    """Narrows down a table's matching transitions as the centre and then each neighbour is read.

    A set of transitions is a bit mask. The lowest bit that remains at the end is the one applied.
    """

    def __init__(
        self, transitions: dict[Inputs, int], states: int, cells: int, budget: Budget
    ) -> None:
        anything = (1 << states) - 1
        # With no match, a cell keeps its state.
        unchanged = {(1 << state, *[anything] * (cells - 1)): state for state in range(states)}
        inputs = [*transitions, *unchanged]
        self.everything = (1 << len(inputs)) - 1
        self._outputs = [*transitions.values(), *unchanged.values()]
        self._budget = budget
        self._accepting = [self._by_state(column, states) for column in zip(*inputs, strict=True)]
        self._settled = self._settled_after_each_cell()
        self._examples: dict[tuple[int, int], tuple[int, ...]] = {(0, self.everything): ()}

    def branches(self, depth: int, matching: int) -> list[int]:
        """For each state of the next cell, return the rule table's transitions that still match.

        `matching` is the bit mask of those that match the `depth` cells already read. For the last
        cell, each result is instead the centre cell's next state.
        """
        accepting = self._accepting[depth]
        self._budget.spend(len(accepting) * (1 + matching.bit_length() // _BITS_PER_STEP))
        return [self._summary(depth, matching & mask) for mask in accepting]

    def branches_in_any_order(self, depth: int, matching: int) -> list[int]:
        """For each state of the next cell, return the transitions that match in any order.

        This is `branches` for a table with `permute` symmetry. The neighbours read so far are
        sorted, so that every order of them matches the same transitions.
        """
        known = self._examples[depth, matching]
        summaries = []
        for state in range(len(self._accepting[depth])):
            self._budget.spend(4 + 2 * (len(self._outputs) // _BITS_PER_STEP))
            cells = (known[0], *sorted((*known[1:], state))) if known else (state,)
            mask = self.everything
            for accepting, cell in zip(self._accepting, cells, strict=False):
                mask &= accepting[cell]
            summaries.append(self._summary(depth, mask))
            self._examples.setdefault((depth + 1, summaries[-1]), cells)
        return summaries

    def _summary(self, depth: int, matching: int) -> int:
        """Return the transitions that may still apply, or after the last cell, the next state."""
        if depth == len(self._accepting) - 1:
            return self._outputs[(matching & -matching).bit_length() - 1]
        # The first match applies, so drop every transition after one that is certain to match.
        sure = matching & self._settled[depth]
        return matching & (sure ^ (sure - 1))

    def _by_state(self, column: Inputs, states: int) -> list[int]:
        """Return, for each state of one cell, the transitions that accept it."""
        numbers = {mask: number for number, mask in enumerate(set(column))}
        self._budget.spend(states * (len(numbers) + len(column) // 100) // 4)
        kinds = np.array([numbers[mask] for mask in column])
        accepting = []
        for state in range(states):
            accepts = np.array([(mask >> state) & 1 for mask in numbers], np.uint8)
            packed = np.packbits(accepts[kinds], bitorder="little")
            accepting.append(int.from_bytes(packed.tobytes(), "little"))
        return accepting

    def _settled_after_each_cell(self) -> list[int]:
        """Return, for each cell, the transitions that accept any state in all later cells."""
        settled = [self.everything]
        for accepting in self._accepting[:0:-1]:
            settled.append(settled[-1])
            for mask in accepting:
                settled[-1] &= mask
        return settled[::-1]
