"""A two-state rule as a Boolean circuit, which steps a whole word of cells at once.

A circuit is a list of gates, of three numbers each. A gate is a multiplexer: it names three
registers, and gives the second where the first is set, and elsewhere the third. The last gate gives
the next state. Registers are numbered:

    0, 1        no cells, and all cells
    2 to 10     the nine cells, in reading order
    11 to 14    the binary digits of the count of neighbours: its eights, fours, twos and ones
    15 onward   each gate's output

The empty circuit means Life itself, which has a shorter, hard-coded formula.
"""

import math
from functools import lru_cache

from termgrid.life.rules import truth
from termgrid.life.rules.definition import CENTRE
from termgrid.life.rules.rule import LIFE, Rule

Gates = tuple[int, ...]
Blocks = int  # a set of 3x3 blocks, as a bit for each

_ALL_BLOCKS = (1 << len(truth.BLOCKS)) - 1


def circuit_of(rule: Rule) -> Gates:
    """Compile a rule's births and survivals into a list of logic gates, for bit-parallel stepping.

    Conway's Life gives no gates, as its formula is hard-coded. A rule with B0 is compiled as
    written, without the inversion that keeps the plane's background empty.
    """
    return () if rule == LIFE else _circuit_of_table(rule.birth_table())


def circuits_on_the_plane(rule: Rule) -> tuple[Gates, Gates]:
    """Return a two-state rule's circuits for even and odd generations, which differ under B0."""
    tables = map(truth.table_of, rule.trees_on_the_plane())
    circuits = [*map(_circuit_of_table, tables)] or [circuit_of(rule)]
    return circuits[0], circuits[-1]


@lru_cache(maxsize=64)
def _circuit_of_table(table: bytes) -> Gates:
    alive = _blocks_where(table)
    synthesis = _Synthesis()
    output = synthesis.register_for(alive, _ALL_BLOCKS ^ alive)
    return tuple(synthesis.gates or [0, 0, output])


class _Synthesis:
    """Builds a small circuit of multiplexers for a rule's truth table, by greedy splitting.

    Each register (an input, or a gate's output) is represented by the set of 3x3 neighbourhoods for
    which it is 1. A part of the rule only has to be correct on the neighbourhoods that reach it, so
    an existing register can often be reused.
    """

    def __init__(self) -> None:
        self.gates: list[int] = []
        self._registers = _inputs()

    def register_for(self, ones: Blocks, zeros: Blocks) -> int:
        """Find or build a circuit signal that is 1 for all of `ones`, and 0 for all of `zeros`.

        Both are bit sets of 3x3 neighbourhoods. Return the signal's register number.
        """
        reached = ones | zeros
        views = [register & reached for register in self._registers]
        if ones in views:
            return views.index(ones)
        splits = [view for view in dict.fromkeys(views) if 0 != view != reached]
        selector = min(splits, key=lambda split: _cost_of_split(ones, zeros, split, views))
        if_set = self.register_for(ones & selector, zeros & selector)
        if_clear = self.register_for(ones & ~selector, zeros & ~selector)
        gate = views.index(selector), if_set, if_clear
        self.gates += gate
        mask, where_set, where_clear = (self._registers[number] for number in gate)
        self._registers.append((mask & where_set) | (~mask & where_clear))
        return len(self._registers) - 1


def _cost_of_split(ones: Blocks, zeros: Blocks, selector: Blocks, views: list[Blocks]) -> float:
    """Score `selector` as a multiplexer's control input when building a circuit. Lower is better.

    It splits in two the neighbourhoods that must give 1 (`ones`) or 0 (`zeros`). The score is the
    halves' total entropy. A half that an existing signal in `views` already computes costs 0.
    """
    cost = 0.0
    for half in selector, (ones | zeros) ^ selector:
        if ones & half not in map(half.__and__, views):
            cost += _entropy((ones & half).bit_count(), (zeros & half).bit_count())
    return cost


def _entropy(ones: int, zeros: int) -> float:
    return ones * math.log1p(zeros / ones) + zeros * math.log1p(ones / zeros)


def _inputs() -> list[Blocks]:
    """Return the truth table of each input of a rule's circuit, with a bit per 3x3 neighbourhood.

    The 15 inputs are the constants 0 and 1, the nine cells, and the neighbour count's four bits.
    """
    bits = [truth.block_of([cell]) for cell in range(9)]
    # In block order, a cell is dead for `bit` blocks, then alive for `bit` blocks, and so on.
    cells = [_ALL_BLOCKS // ((1 << bit) + 1) << bit for bit in bits]
    digits = [0, 0, 0, 0]  # of the count, from the ones up
    for neighbour in cells[:CENTRE] + cells[CENTRE + 1 :]:
        carry = neighbour
        for place, digit in enumerate(digits):
            digits[place] = digit ^ carry
            carry &= digit
    return [0, _ALL_BLOCKS, *cells, *reversed(digits)]


def _blocks_where(table: bytes) -> Blocks:
    return int(table[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)
