"""A line drawn with the mouse."""

import numpy as np

from termgrid.base import Box, Cell
from termgrid.life.engines.world import World
from termgrid.life.ui.editing.stamps import Patch

_LONGEST_STEP = 1000  # cells; anything longer is a jump of the view, not a move of the hand


class Stroke:
    def __init__(self, world: World, start: Cell, state: int) -> None:
        """Start a stroke, which rubs out if its first cell is in that state already."""
        self._setting = world.rule, world.field
        self._start = start
        self._state = 0 if world.window(Box(*start, 1, 1))[0, 0] == state else state
        self._path = np.zeros((1, 2), np.int64)

    def extend(self, cell: Cell) -> None:
        """Draw a line on to `cell`, as a terminal reports only some places of the mouse."""
        x, y = cell[0] - self._start[0], cell[1] - self._start[1]
        last_x, last_y = self._path[-1].tolist()
        steps = max(abs(x - last_x), abs(y - last_y))
        if steps <= _LONGEST_STEP:
            line = np.linspace((last_x, last_y), (x, y), steps + 1)[1:]
            self._path = np.concatenate([self._path, line.round().astype(np.int64)])

    def suits(self, world: World) -> bool:
        """Say whether the rule and field are unchanged, as a key may change them mid-stroke."""
        return self._setting == (world.rule, world.field)

    def patch(self) -> Patch:
        xs, ys = self._path.T
        return Patch(self._start, xs, ys, np.full(len(xs), self._state, np.uint8))
