"""The kernel, recorded once as numpy calls that write into a few reused buffers.

Plain numpy expressions would allocate a new array for each operation and fall out of the cache.

This is a small compiler. The kernel is run once on stand-ins, which list its calls and give every
value a number. Then each value is given a buffer, as a compiler gives it a register: going through
the calls in order, a result takes a free buffer, and a buffer is free again after the last call
that reads its value. For example:

    recorded        last read here   allocated
    5 = west ^ east                  A = west ^ east
    6 = west & east                  B = west & east
    7 = 5 & here         5           A = A & here       in place
    8 = 6 | 7            6, 7        A = B | A          and B is free

A step of the tape names its arrays by their slots in one list. The first five are the inputs and
the result. Each buffer then has three, so that the rows above and below cost no copy:

    slot    0     1     2     3     4       5      6  7      8      9  10
            west  here  east  full  result  A[-1]  A  A[+1]  B[-1]  B  B[+1]  ...

where A[-1] is a view of A that starts one word earlier.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.life.engines.step.bits import next_state, row_sums
from termgrid.life.rules.rule import Rule

Words = NDArray[np.uint64]

_WEST, _HERE, _EAST, _FULL, _RESULT = range(5)
_WORD_BYTES = 8
_LINE = 8  # words in a cache line


class _Value(NamedTuple):
    """Stands in for an array: the result of one call, read `offset` words further on.

    The inputs are numbered as their slots are, and the calls' results from `_RESULT + 1` on.
    """

    calls: list["_Call"]
    number: int
    offset: int = 0

    def _record(self, function: np.ufunc, other: "_Value") -> "_Value":
        self.calls.append((function, self, other))
        return _Value(self.calls, _result_of(len(self.calls) - 1))

    def __and__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_and, other)

    def __or__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_or, other)

    def __xor__(self, other: "_Value") -> "_Value":
        return self._record(np.bitwise_xor, other)


_Call = tuple[np.ufunc, _Value, _Value]


def _result_of(call_index: int) -> int:
    return _RESULT + 1 + call_index


def _record(rule: Rule) -> list[_Call]:
    calls: list[_Call] = []
    west, here, east, full = (_Value(calls, number) for number in (_WEST, _HERE, _EAST, _FULL))
    side_ones, side_twos, ones, twos = row_sums(west, here, east)
    above = ones._replace(offset=-1), twos._replace(offset=-1)
    below = ones._replace(offset=1), twos._replace(offset=1)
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
        """Turn calls on numbered values into steps on slots."""
        last_read = {value.number: n for n, (_, *values) in enumerate(calls) for value in values}
        slot_of = {number: number for number in (_WEST, _HERE, _EAST, _FULL)}
        free: list[int] = []  # a stack: the buffer freed last is the likeliest to be in the cache
        for n, (function, *values) in enumerate(calls):
            first, second = (slot_of[value.number] + value.offset for value in values)
            buffered = {value.number for value in values if value.number > _RESULT}
            released = [slot_of[number] for number in buffered if last_read[number] == n]
            # Writing over an operand is fastest, but numpy would first copy a shifted view of it.
            may_overwrite = not any(value.offset for value in values)
            if may_overwrite:
                free += released
            if n == len(calls) - 1:
                out = _RESULT
            elif free:
                out = free.pop()
            else:
                out = self._new_buffer()
            if not may_overwrite:
                free += released
            slot_of[_result_of(n)] = out
            self._steps.append((function, first, second, out))

    def _new_buffer(self) -> int:
        """The slot of a buffer. The slots on either side see it one word earlier and later."""
        memory = np.zeros(self._length + 2 * _LINE, np.uint64)
        words_into_line = (memory.ctypes.data // _WORD_BYTES) % _LINE
        start = _LINE - words_into_line  # on a cache line, with at least a word before it
        self._slots += [memory[start + offset :][: self._length] for offset in (-1, 0, 1)]
        return len(self._slots) - 2
