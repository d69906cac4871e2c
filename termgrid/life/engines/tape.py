"""The kernel, recorded once as numpy calls that write into a few reused buffers.

Plain numpy expressions would allocate a new array for each operation and fall out of the cache.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.life.engines.kernel import next_state, row_sums
from termgrid.life.rule import Rule

Words = NDArray[np.uint64]

_WEST, _HERE, _EAST, _FULL, _RESULT = range(5)
_LINE = 8  # words in a cache line


class _Value(NamedTuple):
    """Stands in for an array: the result of one call, read `offset` words further on."""

    calls: list["_Call"]
    number: int
    offset: int = 0

    def _record(self, function: np.ufunc, other: "_Value") -> "_Value":
        self.calls.append((function, self, other))
        return _Value(self.calls, _RESULT + len(self.calls))

    def __and__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_and, other)

    def __or__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_or, other)

    def __xor__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_xor, other)


_Call = tuple[np.ufunc, _Value, _Value]


def _record(rule: Rule) -> list[_Call]:
    calls: list[_Call] = []
    west, here, east, full = (_Value(calls, number) for number in (_WEST, _HERE, _EAST, _FULL))
    side_ones, side_twos, ones, twos = row_sums(west, here, east)
    above, below = ((ones._replace(offset=n), twos._replace(offset=n)) for n in (-1, 1))
    next_state(rule, here, above, (side_ones, side_twos), below, full)
    return calls


class Tape:
    """Steps `length` words whose neighbours above and below are the adjacent words.

    The first and last word of the result are rubbish, since they have only one such neighbour.
    """

    def __init__(self, rule: Rule, length: int) -> None:
        self._length = length
        self._slots: list[Any] = [None, None, None, ~np.uint64(0), None]
        self._steps: list[tuple[Callable[..., object], int, int, int]] = []
        self._allocate(_record(rule))

    def run(self, west: Words, here: Words, east: Words, result: Words) -> None:
        slots = self._slots
        slots[_WEST], slots[_HERE], slots[_EAST], slots[_RESULT] = west, here, east, result
        for function, first, second, out in self._steps:
            function(slots[first], slots[second], slots[out])

    def _allocate(self, calls: list[_Call]) -> None:
        last_use = {value.number: n for n, (_, *values) in enumerate(calls) for value in values}
        slot_of = {number: number for number in range(_RESULT)}
        free: list[int] = []
        for n, (function, *values) in enumerate(calls):
            first, second = (slot_of[value.number] + value.offset for value in values)
            ended = {v.number for v in values if v.number > _RESULT and last_use[v.number] == n}
            # Writing in place is fastest, but numpy would copy a shifted view of the target.
            is_shifted = any(value.offset for value in values)
            free += [slot_of[number] for number in ended if not is_shifted]
            out = _RESULT if n == len(calls) - 1 else free.pop() if free else self._new_buffer()
            free += [slot_of[number] for number in ended if is_shifted]
            slot_of[_RESULT + 1 + n] = out
            self._steps.append((function, first, second, out))

    def _new_buffer(self) -> int:
        """The slot of a buffer. The slots on either side see it one word earlier and later."""
        memory = np.zeros(self._length + 2 * _LINE, np.uint64)
        start = _LINE - memory.ctypes.data // 8 % _LINE
        self._slots += [memory[start + offset :][: self._length] for offset in (-1, 0, 1)]
        return len(self._slots) - 2
