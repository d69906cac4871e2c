"""The value of every state at every frame, by dynamic programming from the last frame back.

A state is a cell, the safe zone that scores next, and a plan: a set of corners still to be
touched, or staying confined. It is an index into one flat array, which has a layer of all the
cells, in reading order, for each plan and heading:

    the array   | margin | plan 0 | plan 1 | ... | plan 15 | confined | margin |
    a plan      | layer for heading north | layer for heading south |
    a layer     | row 0 | row 1 | ... | row 6 |
    a row       | column 0 | column 1 | ... | column 22 |

So a hop adds the same offset to any state: 1 to go east, 23 to go south. Plans 0 to 15 have a bit
for each of `CORNERS`, which is cleared on landing there.

A state's value is the maximum number of remaining crossings under the plan, and the fewest
hops that get them. They are the two digits of a number in base `crossing_value`, so that one
comparison prefers more crossings, and then fewer hops:

    | crossings to come | the road's frames, less the hops to come |
      * crossing_value    0 to crossing_value - 1

It is negative if the plan cannot be carried out.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from termgrid.base import Work, finish
from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, Road
from termgrid.frogger.rules import CONFINES, CORNERS, MOVES, WAIT

Values = NDArray[np.int32]

CONFINED_PLAN = 1 << len(CORNERS)  # plans below it are sets of corners, a bit each
_PLANS = CONFINED_PLAN + 1
_CELLS = ROWS * COLUMNS
_LAYERS = (2 * _PLANS, _CELLS)
_MARGIN = COLUMNS  # `_DEAD` padding at both ends, so that a hop needs no bounds check
_SIZE = 2 * _PLANS * _CELLS + 2 * _MARGIN
# Within MAX_FRAMES, crossings add under 1.7e9 to this and hops take at most 1e5 from it.
_DEAD = -2_000_000_000
_OPEN = np.iinfo(np.int32).max
_BLOCK = 4096  # frames in memory at once, at 25 kB each; other blocks are recomputed on demand
_FRAMES_PER_YIELD = 128
_OFFSETS = [down * COLUMNS + right for down, right in MOVES.values()]
_NAMES = list(MOVES)
_HOPS = [0 if move == WAIT else 1 for move in MOVES]
_DEAD_STATE = 0  # a state in the margin


def state_of(plan: int, heading: int, row: int, column: int) -> int:
    """Return the index in the solver's flat array for a frog's cell, direction and bonus plan.

    `plan` is a bitmask of corners still to visit, or `CONFINED_PLAN` for staying in the middle
    columns. `heading` is the row of the roadside to reach next.
    """
    layer = 2 * plan + (1 if heading == SOUTH else 0)
    return _MARGIN + layer * _CELLS + row * COLUMNS + column


def corner_bit(row: int, column: int) -> int:
    """Return the bit that stands for this cell in a bitmask of corners, or 0 if it is no corner."""
    return 1 << CORNERS.index((row, column)) if (row, column) in CORNERS else 0


def _arrivals() -> dict[int, tuple[int, bool]]:
    """Return the solver's state transitions that are triggered by landing on a special cell.

    Landing may tick off a corner, complete a crossing, or fail a plan to stay in the middle
    columns. Each state index maps to (the new index, whether a crossing was completed).
    """
    changes = {}
    for heading, opposite in ((NORTH, SOUTH), (SOUTH, NORTH)):
        safe_zone = [(heading, column) for column in range(COLUMNS)]
        for row, column in {*CORNERS, *safe_zone}:
            touched = corner_bit(row, column)
            crosses = row == heading
            onward = opposite if crosses else heading
            for plan in range(_PLANS):
                after = state_of(plan & ~touched, onward, row, column)
                changes[state_of(plan, heading, row, column)] = after, crosses
        for row in range(ROWS):
            for just_outside in (CONFINES[0] - 1, CONFINES[-1] + 1):
                changes[state_of(CONFINED_PLAN, heading, row, just_outside)] = _DEAD_STATE, False
    return changes


class ValueTable:
    """The solver's dynamic-programming table: the best outcome from each frog state at each frame.

    Only one block of frames is held in memory. The others are recomputed from checkpoints.
    """

    def __init__(self, road: Road) -> None:
        self.crossing_value = road.frames + 1  # more than any number of hops
        self._road = road
        self._arrivals = _arrivals()
        self._landings = np.array(list(self._arrivals))
        self._onward, crosses = np.array(list(self._arrivals.values())).T.copy()
        self._gains = np.where(crosses, self.crossing_value, 0).astype(np.int32)
        self._table: Values = np.empty((min(road.frames, _BLOCK) + 1, _SIZE), np.int32)
        self._table[:, :_MARGIN] = _DEAD
        self._table[:, -_MARGIN:] = _DEAD
        self._limits: Values = np.empty(0, np.int32)
        self._frames_held = range(0)
        self._checkpoints = {road.frames: self._final_values()}

    def fill(self) -> Work[None]:
        """Compute all checkpoints, last frame first. This must finish before any query."""
        frames = self._road.frames
        for first in reversed(range(0, frames, _BLOCK)):
            count = min(_BLOCK, frames - first)
            frames_done = frames - first - count
            for fraction in self.load(first):
                yield (frames_done + fraction * count) / frames

    def load(self, frame: int) -> Work[None]:
        """Compute the block that contains `frame`, unless that block is already loaded."""
        if frame in self._frames_held:
            return
        first = frame - frame % _BLOCK
        count = min(_BLOCK, self._road.frames - first)
        self._frames_held = range(0)  # in case this is abandoned with the table half overwritten
        self._limits = _move_limits(self._road, first, count)
        self._table[count] = self._checkpoints[first + count]
        for end in range(count, 0, -_FRAMES_PER_YIELD):
            yield 1 - end / count
            self._fill_rows(max(end - _FRAMES_PER_YIELD, 0), end)
        self._checkpoints[first] = self._table[0].copy()
        self._frames_held = range(first, first + count)

    def best_move(self, frame: int, state: int) -> tuple[int, str, int]:
        """Return the state's value, its best move, and the state that the move leads to.

        Of equally good moves, waiting is preferred.
        """
        if frame not in self._frames_held:
            finish(self.load(frame))
        row = frame - self._frames_held.start
        cell = (state - _MARGIN) % _CELLS
        best = _DEAD
        choice = 0
        for move, limit in enumerate(self._limits[row, :, cell].tolist()):
            if limit == _OPEN:
                value = self._table.item(row + 1, state + _OFFSETS[move]) - _HOPS[move]
                if value > best:
                    best = value
                    choice = move
        landing = state + _OFFSETS[choice]
        onward, _ = self._arrivals.get(landing, (landing, False))
        return best, _NAMES[choice], onward

    def values_at(self, frames: Values, states: Values) -> Work[Values]:
        """Look up many states in the table at once, yielding progress while blocks are recomputed.

        `frames` is ascending. Item [i, j] of the result is the value of `states[i, j]` at
        `frames[i]`.
        """
        values = np.empty(states.shape, np.int32)
        for first in range(frames[0] - frames[0] % _BLOCK, frames[-1] + 1, _BLOCK):
            # The table has one more row than frames, for the start of the next block.
            yield from self.load(min(first, self._road.frames - 1))
            held = self._frames_held
            is_held = (frames >= held.start) & (frames <= held.stop)
            values[is_held] = self._table[frames[is_held, None] - held.start, states[is_held]]
            if is_held[-1]:
                break
        return values

    def _final_values(self) -> Values:
        """Return the base case of the dynamic programming: each state's value when the game ends.

        A state that still has corners to visit is marked infeasible.
        """
        values = np.full(_SIZE, _DEAD, np.int32)
        for finished_plan in (0, CONFINED_PLAN):
            start = state_of(finished_plan, NORTH, 0, 0)
            values[start : start + 2 * _CELLS] = self.crossing_value - 1  # to pay for the hops
        values[self._landings] = values[self._onward] + self._gains
        return values

    def _fill_rows(self, start: int, end: int) -> None:
        """Compute the table's rows from `end` - 1 back to `start`, each from the row after it.

        Row n holds the value of landing on each state just before frame n of the block.
        """
        table = self._table
        limits = self._limits
        # Views of the table, in which each state shows the value of where that move takes it.
        wait, north, south, west, east = (
            table[:, _MARGIN + offset : _SIZE - _MARGIN + offset].reshape(-1, *_LAYERS)
            for offset in _OFFSETS
        )
        hops = np.empty(_LAYERS, np.int32)
        other = np.empty(_LAYERS, np.int32)
        # Local names, since the loop runs once for every frame.
        minimum = np.minimum
        maximum = np.maximum
        one = np.int32(1)
        for row in reversed(range(start, end)):
            may_wait, may_north, may_south, may_west, may_east = limits[row]
            # The best of the safe hops, less one for hopping; or waiting, if that is better.
            minimum(north[row + 1], may_north, out=hops)
            maximum(hops, minimum(south[row + 1], may_south, out=other), out=hops)
            maximum(hops, minimum(west[row + 1], may_west, out=other), out=hops)
            maximum(hops, minimum(east[row + 1], may_east, out=other), out=hops)
            hops -= one
            maximum(hops, minimum(wait[row + 1], may_wait, out=other), out=wait[row])
            values = table[row]
            values[self._landings] = values.take(self._onward) + self._gains


def _move_limits(road: Road, first: int, count: int) -> Values:
    """Return which moves kill the frog in `count` frames from `first`, by [frame, move, cell].

    An entry is `_DEAD` if fatal and `_OPEN` if safe, to be used as an upper bound on values.
    """
    limits = np.full((count, len(MOVES), ROWS, COLUMNS), _OPEN, np.int32)
    for row in LANES:
        starts = np.array([road.index(row, 0, frame) for frame in range(first, first + count + 1)])
        low = int(starts.min()) - 1
        line = road.stretch(row, low, int(starts.max()) + COLUMNS + 1)
        # before[place][column] counts the vehicle cells ahead of place + column on the line.
        is_vehicle = [mark != " " for mark in line]
        before = sliding_window_view(np.cumsum([0, *is_vehicle]), COLUMNS)
        for move, (down, right) in enumerate(MOVES.values()):
            # A hop into the lane needs one free cell. Within it, the frog sweeps a stretch of line.
            end = starts[1:] - low + right
            start = end if down else starts[:-1] - low
            is_blocked = before[np.maximum(start, end) + 1] != before[np.minimum(start, end)]
            limits[:, move, row - down] = np.where(is_blocked, np.int32(_DEAD), np.int32(_OPEN))
    north, south, west, east = (_NAMES.index(move) for move in "^v<>")
    limits[:, north, NORTH] = _DEAD
    limits[:, south, SOUTH] = _DEAD
    limits[:, west, :, 0] = _DEAD
    limits[:, east, :, -1] = _DEAD
    return limits.reshape(count, len(MOVES), _CELLS)
