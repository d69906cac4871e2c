"""The rule, on many cells at once: each bit of an operand is one cell.

The engines differ only in how they line up a cell's neighbours. Operands need nothing but
&, | and ^, so they can be Python integers or stand-ins for numpy arrays.
"""

from typing import Protocol, Self, TypeVar

from termgrid.life.rule import LIFE, Rule


class Bitwise(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __xor__(self, other: Self, /) -> Self: ...


B = TypeVar("B", bound=Bitwise)


def row_sums(west: B, here: B, east: B) -> tuple[B, B, B, B]:
    """The ones and twos of west + east, then those of west + here + east."""
    ones, twos = west ^ east, west & east
    return ones, twos, ones ^ here, twos | ones & here


def next_state(
    rule: Rule, alive: B, above: tuple[B, B], beside: tuple[B, B], below: tuple[B, B], full: B
) -> B:
    """Each pair is the ones and twos of a row's count of neighbours. `full` has every bit set."""
    outer = above[0] ^ below[0]
    ones = outer ^ beside[0]
    carry = above[0] & below[0] | outer & beside[0]
    outer_twos, inner_twos = above[1] ^ below[1], beside[1] ^ carry
    twos = outer_twos ^ inner_twos
    if rule == LIFE:
        # An odd number of twos, all from one of the two pairs, is exactly one: a count of 2 or 3.
        return twos & ((above[1] | below[1]) ^ (beside[1] | carry)) & (ones | alive)
    outer_fours, inner_fours = above[1] & below[1], beside[1] & carry
    fours = outer_fours ^ inner_fours ^ outer_twos & inner_twos
    return _any_rule(rule, alive, (ones, twos, fours), outer_fours & inner_fours, full)


def _any_rule(rule: Rule, alive: B, digits: tuple[B, B, B], eight: B, full: B) -> B:
    ones, twos, fours = ((digit ^ full, digit) for digit in digits)
    dead = alive ^ full
    result = alive ^ alive
    for count in rule.born | rule.survive:
        cells = eight if count == 8 else ones[count & 1] & twos[count >> 1 & 1] & fours[count >> 2]
        if count == 0:
            cells = cells ^ eight  # eight has the same three low digits
        if count not in rule.born:
            cells = cells & alive
        elif count not in rule.survive:
            cells = cells & dead
        result = result | cells
    return result
