"""Larger than Life and HROT: rules that count live cells in a neighbourhood of any range."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, quoted
from termgrid.life.rules.definition import HEXAGONAL, MAX_STATES, TRIANGULAR, StateColor

Weights = NDArray[Any]  # of a neighbourhood's cells, by row and column, with the cell in the middle
Intervals = tuple[tuple[int, int], ...]  # of counts, both ends included

_MAX_RANGES = {"L": 250, "G": 50}
_MAX_RANGE = 500
_N = "[0-9]{1,9}"
_HEAD = rf"R(?P<range>{_N}),C(?P<states>{_N}),"
_TAIL = r"(?:,N(?P<shape>.)(?P<extra>.*))?"
_LIST = rf"(?:{_N}(?:-{_N})?(?:,{_N}(?:-{_N})?)*)?"
_LTL = rf"{_HEAD}M(?P<middle>[01]),S(?P<survive>{_N}\.\.{_N}),B(?P<born>{_N}\.\.{_N}){_TAIL}"
_HROT = rf"{_HEAD}S(?P<survive>{_LIST}),B(?P<born>{_LIST}){_TAIL}"
_FIVE_NUMBERS = ",".join([f"({_N})"] * 5)

# Each takes the offsets x and y, with y running down, and the range.
_SHAPES: dict[str, Callable[[Any, Any, int], Any]] = {
    "M": lambda x, y, r: (abs(x) <= r) & (abs(y) <= r),
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "+": lambda x, y, r: (x == 0) | (y == 0),
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x == 0) | (y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x == 0) | (y == 0) | (x == y),
    "3": lambda x, y, r: ((x == 0) & (y <= 0)) | ((y == 0) & (x <= 0)) | ((x == y) & (y >= 0)),
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) + abs(y) - (y < 0) <= 2 * r),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
_GRIDS = {"H": HEXAGONAL, "A": HEXAGONAL, "3": HEXAGONAL, "L": TRIANGULAR}


@dataclass(frozen=True)
class LongRange:
    """A rule based on the weighted sum of the live cells in a neighbourhood, centre included.

    On a triangular grid, the weights are flipped vertically where x + y is odd.
    """

    name: str
    states: int = field(compare=False)
    neighbourhood: str = field(compare=False)
    weights: Weights = field(compare=False, repr=False)
    born: Intervals = field(compare=False)
    survive: Intervals = field(compare=False)
    state_weights: bytes = field(compare=False)  # how much a cell in each state counts
    colors: dict[int, StateColor] = field(default_factory=dict, compare=False)
    source = ""

    @property
    def reach(self) -> int:
        """Return how many cells away a neighbour can be."""
        return len(self.weights) // 2


@lru_cache(maxsize=8)
def read_long_range(text: str) -> LongRange | None:
    """Parse a Larger than Life or HROT rule without spaces. Return None for any other family."""
    text = text.upper()
    if numbers := re.fullmatch(_FIVE_NUMBERS, text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*numbers.groups())
    if not re.match("R[0-9]+,", text):
        return None
    if not (found := re.fullmatch(_LTL, text) or re.fullmatch(_HROT, text)):
        raise InputError("it is neither like R5,C0,M1,S34..58,B34..45,NM nor R3,C2,S7-12,B8,20-27")
    parts = {"middle": "", "shape": "M", "extra": ""}
    parts |= {key: value for key, value in found.groupdict().items() if value is not None}
    states = max(int(parts["states"]), 2)
    if states > MAX_STATES:
        raise InputError(f"it has over {MAX_STATES} states")
    shape = parts["shape"]
    extra, _, state_digits = parts["extra"].partition(",")
    grid_letter = extra[-1:] if extra.endswith(("H", "L")) else ""
    weights = _weights(shape, extra.removesuffix(grid_letter), int(parts["range"]))
    if shape not in "@W" and parts["extra"]:
        raise InputError(f"{quoted(parts['extra'])} does not belong after N{shape}")
    born, survive = (_intervals(parts[key]) for key in ("born", "survive"))
    name = _name(parts, states, born, survive)
    # The weights keep their centre cell, which simplifies them; the survival limits compensate.
    middle = int(weights[len(weights) // 2, len(weights) // 2])
    offset = 0 if shape == "W" else (0 if shape == "G" else middle) - (parts["middle"] == "1")
    survive = tuple((low + offset, high + offset) for low, high in survive)
    grid = _GRIDS.get(grid_letter or shape, "square")
    return LongRange(name, states, grid, weights, born, survive, _by_state(state_digits, states))


def _name(parts: dict[str, str], states: int, born: Intervals, survive: Intervals) -> str:
    """Return the canonical rule string, in the notation that the rule was given in."""
    head = f"R{int(parts['range'])}"
    shape = f",N{parts['shape']}{parts['extra']}"
    if parts["middle"]:
        limits = "S{}..{},B{}..{}".format(*survive[0], *born[0])
        return f"{head},C{states if states > 2 else 0},M{parts['middle']},{limits}{shape}"
    return f"{head},C{states},S{_listed(survive)},B{_listed(born)}{shape.removesuffix(',NM')}"


def _intervals(text: str) -> Intervals:
    """Parse counts such as `0,7-12` or `34..58` into sorted, merged intervals."""
    items = (re.findall("[0-9]+", item) for item in text.split(",") if item)
    merged: list[tuple[int, int]] = []
    for low, high in sorted((int(ends[0]), int(ends[-1])) for ends in items):
        if low > high:
            raise InputError(f"the counts from {low} to {high} run backward")
        if merged and low <= merged[-1][1] + 1:
            low, high = merged[-1][0], max(high, merged.pop()[1])
        merged.append((low, high))
    return tuple(merged)


def _listed(intervals: Iterable[tuple[int, int]]) -> str:
    return ",".join(str(low) if low == high else f"{low}-{high}" for low, high in intervals)


def _weights(shape: str, digits: str, reach: int) -> Weights:
    longest = _MAX_RANGES.get(shape, _MAX_RANGE)
    if not 1 <= reach <= longest:
        raise InputError(f"its range is not from 1 to {longest}")
    if shape in "@W":
        return _custom_weights(shape, digits, 2 * reach + 1)
    if shape not in _SHAPES:
        raise InputError(f"the neighbourhood is not one of {' '.join(_SHAPES)} @ W")
    radius = 2 * reach if shape == "L" else reach
    offsets = np.arange(-radius, radius + 1, dtype=np.int32)
    return np.asarray(_SHAPES[shape](offsets, offsets[:, None], reach), np.int16)


def _custom_weights(shape: str, digits: str, side: int) -> Weights:
    """Parse hexadecimal weights: a bitmap without the centre (N@), or sign-magnitude (NW)."""
    cells = side * side
    lengths = [cells // 4] if shape == "@" else [cells, 2 * cells]
    if len(digits) not in lengths or not re.fullmatch("[0-9A-F]*", digits):
        raise InputError(f"N{shape} needs {' or '.join(map(str, lengths))} hexadecimal digits")
    nibbles = np.array([int(digit, 16) for digit in digits], np.int16)
    if shape == "@":
        bits = nibbles[:, None] >> np.array([3, 2, 1, 0], np.int16) & 1
        return np.insert(bits.ravel(), cells // 2, 0).reshape(side, side)
    has_two_digits = len(digits) > cells
    values = nibbles[0::2] << 4 | nibbles[1::2] if has_two_digits else nibbles
    sign = 0x80 if has_two_digits else 0x8
    return np.where(values & sign, sign - values, values).reshape(side, side)


def _by_state(digits: str, states: int) -> bytes:
    """Parse how much a neighbour in each state adds to the count, from a hex digit per state.

    With no digits, state 1 adds 1 and the others add 0.
    """
    if not digits:
        return bytes([0, 1]).ljust(states, b"\0")
    if len(digits) != states or not re.fullmatch("0[0-9A-F]*", digits):
        raise InputError(f"its state weights are not {states} hexadecimal digits, starting with 0")
    return bytes(int(digit, 16) for digit in digits)
