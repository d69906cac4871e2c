"""The road, and where its traffic is at any frame."""

from collections.abc import Sequence
from typing import NamedTuple

from termgrid.base import ceil_div

COLUMNS = 23
NORTH, SOUTH = 0, 6  # the rows of the safe zones
ROWS = SOUTH + 1
WEST, EAST = -1, 1
MAX_FRAMES = 100_000


class Lane(NamedTuple):
    """The direction and speed of one lane's traffic."""

    name: str
    direction: int
    pace: int  # cells in two frames
    head_start: int = 0  # in half cells

    def cells_moved(self, frame: int) -> int:
        """Return how many cells the traffic has moved by the start of `frame`."""
        return (frame * self.pace + self.head_start) // 2

    def frames_to_clear(self, length: int) -> int:
        """Return the frames that `length` cells of traffic take to enter the road and leave it."""
        return ceil_div(2 * (length + COLUMNS) - self.head_start, self.pace) if length else 0


LANES = {
    1: Lane("express", WEST, 4),
    2: Lane("gridlock", EAST, 1),
    3: Lane("free-flowing", WEST, 2),
    4: Lane("gridlock", WEST, 1),
    5: Lane("express", EAST, 4),
}
# The rules leave open how the gridlock lanes move. Each choice is a pace and a head start.
GRIDLOCKS = {"late": (1, 0), "early": (1, 1), "full": (2, 0)}


class Road:
    """Five lines of traffic, lane 1 first. Every character but a space is part of a vehicle."""

    def __init__(self, lines: Sequence[str], gridlock: str = "late") -> None:
        self.gridlock = gridlock
        pace, head_start = GRIDLOCKS[gridlock]
        self.lanes = dict(LANES)
        for row, lane in LANES.items():
            if lane.name == "gridlock":
                self.lanes[row] = lane._replace(pace=pace, head_start=head_start)
        self.lines = {row: line.strip(" ") for row, line in zip(LANES, lines, strict=True)}
        self.frames = max(self.lanes[row].frames_to_clear(len(self.lines[row])) for row in LANES)

    def index(self, row: int, column: int, frame: int) -> int:
        """Map a cell at `frame` to an index in its lane's string. It may be out of range."""
        lane = self.lanes[row]
        cells_moved = lane.cells_moved(frame)
        if lane.direction == WEST:
            return column - COLUMNS + cells_moved
        return column + len(self.lines[row]) - cells_moved

    def stretch(self, row: int, start: int, end: int) -> str:
        """Return the slice `start:end` of a lane's string, padded with spaces if out of range."""
        inside = self.lines[row][max(start, 0) : max(end, 0)]
        width = end - start
        spaces_before = min(max(-start, 0), width)
        return (" " * spaces_before + inside).ljust(width)

    def view(self, row: int, frame: int, left: int = 0, right: int = COLUMNS) -> str:
        """Return the lane's columns from `left` up to `right` at the start of `frame`."""
        start = self.index(row, left, frame)
        return self.stretch(row, start, start + right - left)

    def __str__(self) -> str:
        return "\n".join(self.lines.values())
