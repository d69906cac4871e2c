"""The rules for one frame of the game: movement, collisions and scoring."""

from typing import NamedTuple

from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, Road

WAIT = "."
MOVES = {WAIT: (0, 0), "^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}  # rows, columns
MOVE_NAMES = {WAIT: "a wait", "^": "up", "v": "down", "<": "left", ">": "right"}
CORNERS = ((NORTH, 0), (NORTH, COLUMNS - 1), (SOUTH, 0), (SOUTH, COLUMNS - 1))
CONFINES = range(7, 16)  # a frog that never leaves these columns is "confined"
# Bonuses are in thousandths of the crossings.
CORNER_BONUS = 25
CONFINED_BONUS = 250

CAUSES = {
    "off-grid": "it hopped out of the grid",
    "hit": "a vehicle was where it ended the frame",
    "run-over": "a narrow vehicle passed over it as it waited",
    "jumped-through": "it hopped through an oncoming vehicle",
}


def score(crossings: int, corners: int, confined: bool) -> int:
    bonus = CORNER_BONUS * corners
    if confined:
        bonus += CONFINED_BONUS
    return crossings * (1000 + bonus) // 1000


class Frog(NamedTuple):
    """The frog's position, and what it has done so far that counts toward its score."""

    row: int = SOUTH
    column: int = COLUMNS // 2
    crossings: int = 0
    corners: frozenset[tuple[int, int]] = frozenset()
    confined: bool = True

    @property
    def heading(self) -> int:
        """Return the row of the roadside, north or south, that the frog must reach to score."""
        return SOUTH if self.crossings % 2 else NORTH

    @property
    def score(self) -> int:
        return score(self.crossings, len(self.corners), self.confined)


class Squash(NamedTuple):
    """When, how and where the frog died. `cause` is a key of `CAUSES`."""

    frame: int
    cause: str
    row: int
    column: int

    def __str__(self) -> str:
        place = f"row {self.row}, column {self.column}"
        return f"squashed in frame {self.frame} at {place}: {self.cause}, {CAUSES[self.cause]}"


def play_frame(road: Road, frame: int, frog: Frog, move: str) -> Frog | Squash:
    """Make one move while the traffic advances, and return the frog after it or how it died."""
    down, right = MOVES[move]
    row, column = frog.row + down, frog.column + right
    if not (0 <= row < ROWS and 0 <= column < COLUMNS):
        return Squash(frame, "off-grid", row, column)
    if row in LANES:
        end = road.index(row, column, frame + 1)
        if road.stretch(row, end, end + 1) != " ":
            return Squash(frame, "hit", row, column)
        if not down:
            start = road.index(row, frog.column, frame)
            if road.stretch(row, min(start, end), max(start, end) + 1).strip(" "):
                return Squash(frame, "jumped-through" if right else "run-over", row, column)
    return Frog(
        row,
        column,
        frog.crossings + 1 if row == frog.heading else frog.crossings,
        frog.corners | {(row, column)} if (row, column) in CORNERS else frog.corners,
        frog.confined and column in CONFINES,
    )
