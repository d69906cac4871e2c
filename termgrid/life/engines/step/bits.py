"""The rule, on many cells at once: each bit of an operand is one cell.

The engines differ only in how they line up a cell's neighbours. Operands need nothing but
&, | and ^, so they can be Python integers or stand-ins for numpy arrays.

A count is held as its binary digits, an operand each: the ones, the twos and the fours. Adding
counts is then what an adder circuit does.
"""

from typing import Protocol, Self, TypeVar

from termgrid.life.rules.rule import LIFE, Rule


class Bitwise(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __xor__(self, other: Self, /) -> Self: ...


B = TypeVar("B", bound=Bitwise)


def row_sums(west: B, here: B, east: B) -> tuple[B, B, B, B]:
    """Return the ones and twos of west + east, then those of west + here + east."""
    ones, twos = west ^ east, west & east
    return ones, twos, ones ^ here, twos | (ones & here)


def next_state(
    rule: Rule, alive: B, above: tuple[B, B], beside: tuple[B, B], below: tuple[B, B], full: B
) -> B:
    """Step the cells. Each pair is the ones and twos of a row's count; `full` is all ones."""
    above_ones, above_twos = above
    beside_ones, beside_twos = beside
    below_ones, below_twos = below
    outer_ones = above_ones ^ below_ones
    ones = outer_ones ^ beside_ones
    carry = (above_ones & below_ones) | (outer_ones & beside_ones)
    # That leaves four twos to add, in two pairs: the outer rows', and the middle's with the carry.
    outer_twos, inner_twos = above_twos ^ below_twos, beside_twos ^ carry
    twos = outer_twos ^ inner_twos
    if rule == LIFE:
        # An odd number of twos, all from one of the two pairs, is exactly one: a count of 2 or 3.
        from_one_pair = (above_twos | below_twos) ^ (beside_twos | carry)
        return twos & from_one_pair & (ones | alive)
    outer_fours, inner_fours = above_twos & below_twos, beside_twos & carry
    fours = outer_fours ^ inner_fours ^ (outer_twos & inner_twos)
    return _any_rule(rule, alive, (ones, twos, fours), outer_fours & inner_fours, full)


def _any_rule(rule: Rule, alive: B, digits: tuple[B, B, B], eight: B, full: B) -> B:
    """For each count in the rule, pick out the cells whose digits spell it."""
    ones, twos, fours = digits
    # Each is the cells where that digit is 0, then those where it is 1.
    ones_are, twos_are, fours_are = (ones ^ full, ones), (twos ^ full, twos), (fours ^ full, fours)
    dead = alive ^ full
    result = alive ^ alive  # no cells, in the operands' own type
    for count in rule.born | rule.survive:
        if count == 8:
            cells = eight
        else:
            cells = ones_are[count & 1] & twos_are[(count >> 1) & 1] & fours_are[count >> 2]
        if count == 0:
            cells = cells ^ eight  # eight has the same three low digits
        if count not in rule.born:
            cells = cells & alive
        elif count not in rule.survive:
            cells = cells & dead
        result = result | cells
    return result
