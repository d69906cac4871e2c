"""The best way on from any moment of a game."""

from collections.abc import Callable
from typing import Literal

from termgrid.frogger.road import MAX_FRAMES, Road
from termgrid.frogger.rules import CORNERS, Frog, score
from termgrid.frogger.values import CONFINED_PLAN, ValueTable, state_of

Goal = Literal["score", "crossings"]
Progress = Callable[[float], None]


def _unwatched(_fraction: float) -> None:
    pass


def solve(road: Road, goal: Goal = "score") -> str:
    """The moves that do best at `goal`; of those, the ones with the fewest hops."""
    return Solver(road, goal).moves()


class Solver:
    def __init__(self, road: Road, goal: Goal, progress: Progress = _unwatched) -> None:
        if road.frames > MAX_FRAMES or goal not in ("score", "crossings"):
            raise ValueError(f"the goal is score or crossings, within {MAX_FRAMES} frames")
        self._road = road
        self._goal = goal
        self._progress = progress
        self._values = ValueTable(road, lambda fraction: progress(fraction / 2))

    def best_score(self) -> int:
        """The highest score there is, whatever this solver's goal."""
        ranks = self._ranks(0, Frog()) if self._road.frames else {}
        return max((total for _, total, _, _ in ranks.values()), default=0)

    def moves(self) -> str:
        frames = self._road.frames
        moves: list[str] = []
        state = self._best_plan(0, Frog()) if frames else None
        while state is not None and len(moves) < frames:
            _, move, state = self._values.best_move(len(moves), state)
            moves.append(move)
            if len(moves) % 1024 == 0:
                self._progress((1 + len(moves) / frames) / 2)
        return "".join(moves)

    def hint(self, frame: int, frog: Frog) -> str | None:
        """The best move now, or None if the frog cannot live to the end."""
        state = self._best_plan(frame, frog)
        return None if state is None else self._values.best_move(frame, state)[1]

    def _best_plan(self, frame: int, frog: Frog) -> int | None:
        """The frog's state under the plan that ends best."""
        ranks = self._ranks(frame, frog)
        return max(ranks, key=ranks.__getitem__, default=None)

    def _ranks(self, frame: int, frog: Frog) -> dict[int, tuple[int, int, int, int]]:
        """For the frog's state under each plan that can be carried out, how well it ends."""
        touched = sum(1 << CORNERS.index(corner) for corner in frog.corners)
        plans = [plan for plan in range(CONFINED_PLAN) if not plan & touched]
        ranks = {}
        for plan in plans + [CONFINED_PLAN] * frog.confined:
            state = state_of(plan, frog.heading, frog.row, frog.column)
            value = self._values.best_move(frame, state)[0]
            if value >= 0:
                more, calm = divmod(value, self._values.crossing_value)
                crossings, confined = frog.crossings + more, plan == CONFINED_PLAN
                total = score(crossings, 0 if confined else (plan | touched).bit_count(), confined)
                ranks[state] = (crossings * (self._goal == "crossings"), total, calm, crossings)
        return ranks
