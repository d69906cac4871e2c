"""The value of every state at every frame, by dynamic programming from the last frame back.

A state is a cell, the safe zone that scores next, and a plan: a set of corners still to be
touched, or staying confined. Its value is the most crossings still to be had while carrying out
the plan, times `crossing_value`, less the fewest hops that get them. It is negative if the plan
cannot be carried out.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, Road
from termgrid.frogger.rules import CONFINES, CORNERS, MOVES

Values = NDArray[np.int32]

CONFINED_PLAN = 1 << len(CORNERS)  # plans below it are sets of corners, a bit each
_PLANS = CONFINED_PLAN + 1
_CELLS = ROWS * COLUMNS
_LAYERS = (2 * _PLANS, _CELLS)
_MARGIN = COLUMNS  # dead values at both ends, so that a hop is a plain offset
_SIZE = 2 * _PLANS * _CELLS + 2 * _MARGIN
# Within MAX_FRAMES, crossings add under 1.7e9 to this and hops take at most 1e5 from it.
_DEAD = -2_000_000_000
_OPEN = np.iinfo(np.int32).max
_CAPS = np.array([_OPEN, _DEAD], np.int32)
_BLOCK = 4096  # frames held at once, at 25 kB each; the others are worked out again on demand
_OFFSETS = [down * COLUMNS + right for down, right in MOVES.values()]
_NAMES = list(MOVES)


def state_of(plan: int, heading: int, row: int, column: int) -> int:
    return _MARGIN + (2 * plan + (heading == SOUTH)) * _CELLS + row * COLUMNS + column


def _arrivals() -> dict[int, tuple[int, bool]]:
    """For states that change on landing: what they become, and whether that is a crossing."""
    changes = {}
    for plan in range(_PLANS):
        for heading in (NORTH, SOUTH):
            for row, column in {*CORNERS, *((heading, column) for column in range(COLUMNS))}:
                touched = 1 << CORNERS.index((row, column)) if (row, column) in CORNERS else 0
                onward = NORTH + SOUTH - heading if row == heading else heading
                after = state_of(plan & ~touched, onward, row, column)
                changes[state_of(plan, heading, row, column)] = after, row == heading
    for heading in (NORTH, SOUTH):
        for row in range(ROWS):
            for column in (CONFINES[0] - 1, CONFINES[-1] + 1):
                changes[state_of(CONFINED_PLAN, heading, row, column)] = 0, False  # the margin
    return changes


class ValueTable:
    def __init__(self, road: Road, progress: Callable[[float], None]) -> None:
        self.crossing_value = road.frames + 1  # more than any number of hops
        self._road = road
        self._arrivals = _arrivals()
        self._landings = np.array(list(self._arrivals))
        self._onward, crosses = np.array(list(self._arrivals.values())).T.copy()
        self._gains = (crosses * self.crossing_value).astype(np.int32)
        self._table: Values = np.empty((min(road.frames, _BLOCK) + 1, _SIZE), np.int32)
        self._table[:, :_MARGIN] = self._table[:, -_MARGIN:] = _DEAD
        self._limits: Values = np.empty(0, np.int32)
        self._first_frame = 0
        self._block_ends = {road.frames: self._final_values()}
        for first in reversed(range(0, road.frames, _BLOCK)):
            self._fill_block(first)
            progress(1 - first / road.frames)

    def best_move(self, frame: int, state: int) -> tuple[int, str, int]:
        """The state's value, the calmest move that keeps it, and the state after that move."""
        if not 0 <= frame - self._first_frame < _BLOCK:
            self._fill_block(frame - frame % _BLOCK)
        row, cell = frame - self._first_frame, (state - _MARGIN) % _CELLS
        best, choice = _DEAD, 0
        for move, limit in enumerate(self._limits[row, :, cell].tolist()):
            if limit == _OPEN:
                value = self._table.item(row + 1, state + _OFFSETS[move]) - (move > 0)
                if value > best:
                    best, choice = value, move
        landing = state + _OFFSETS[choice]
        return best, _NAMES[choice], self._arrivals.get(landing, (landing,))[0]

    def _final_values(self) -> Values:
        values = np.full(_SIZE, _DEAD, np.int32)
        for finished_plan in (0, CONFINED_PLAN):
            start = state_of(finished_plan, NORTH, 0, 0)
            values[start : start + 2 * _CELLS] = self.crossing_value - 1  # to pay for the hops
        values[self._landings] = values[self._onward] + self._gains
        return values

    def _fill_block(self, first: int) -> None:
        """Row n of the table gets the value of landing on each state just before frame first+n."""
        count = min(_BLOCK, self._road.frames - first)
        table, limits = self._table, _move_limits(self._road, first, count)
        table[count] = self._block_ends[first + count]
        wait, north, south, west, east = (
            table[:, _MARGIN + offset : _SIZE - _MARGIN + offset].reshape(-1, *_LAYERS)
            for offset in _OFFSETS
        )
        hops, other = np.empty(_LAYERS, np.int32), np.empty(_LAYERS, np.int32)
        least, most, one = np.minimum, np.maximum, np.int32(1)
        for row in reversed(range(count)):
            may_wait, may_north, may_south, may_west, may_east = limits[row]
            least(north[row + 1], may_north, out=hops)
            most(hops, least(south[row + 1], may_south, out=other), out=hops)
            most(hops, least(west[row + 1], may_west, out=other), out=hops)
            most(hops, least(east[row + 1], may_east, out=other), out=hops)
            hops -= one
            most(hops, least(wait[row + 1], may_wait, out=other), out=wait[row])
            values = table[row]
            values[self._landings] = values.take(self._onward) + self._gains
        self._block_ends[first] = table[0].copy()
        self._limits, self._first_frame = limits, first


def _move_limits(road: Road, first: int, count: int) -> Values:
    """Indexed [frame, move, cell]: a cap that lets a safe move's value through and kills others."""
    limits = np.full((count, len(MOVES), ROWS, COLUMNS), _OPEN, np.int32)
    for row in LANES:
        starts = np.array([road.index(row, 0, frame) for frame in range(first, first + count + 1)])
        low = int(starts.min()) - 1
        line = road.stretch(row, low, int(starts.max()) + COLUMNS + 1)
        # before[place][column] counts the vehicle cells ahead of place + column on the line.
        before = sliding_window_view(np.cumsum([0, *map(" ".__ne__, line)]), COLUMNS)
        for move, (down, right) in enumerate(MOVES.values()):
            end = starts[1:] - low + right
            start = end if down else starts[:-1] - low
            is_blocked = before[np.maximum(start, end) + 1] != before[np.minimum(start, end)]
            limits[:, move, row - down] = _CAPS.take(is_blocked.view(np.uint8))
    north, south, west, east = (_NAMES.index(move) for move in "^v<>")
    limits[:, north, NORTH] = limits[:, south, SOUTH] = _DEAD
    limits[:, west, :, 0] = limits[:, east, :, -1] = _DEAD
    return limits.reshape(count, len(MOVES), _CELLS)
