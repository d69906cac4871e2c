"""The optimal moves and the best possible score, from any moment of a game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from termgrid.base import Work, finish
from termgrid.frogger.road import MAX_FRAMES, NORTH, Road
from termgrid.frogger.rules import CONFINED_BONUS, CORNER_BONUS, Frog, score
from termgrid.frogger.value_table import CONFINED_PLAN, ValueTable, corner_bit, state_of

Goal = Literal["score", "crossings"]

_MOVES_PER_YIELD = 1024


class _Rank(NamedTuple):
    """A sort key for comparing strategies by their final crossings, score and hops saved.

    Fields are compared in order, and higher is better.
    """

    crossings_if_goal: int
    score: int
    hops_spared: int  # the road's frame count minus the remaining hops
    crossings: int


def solve(road: Road, goal: Goal = "score") -> str:
    """Return an optimal move string for `goal`, breaking ties by the fewest hops."""
    solver = finish(Solver.prepare(road, goal))
    return finish(solver.moves())


class Solver:
    """Finds optimal moves on one road.

    Create one with `prepare`. Do not call another method while `moves` is in progress.
    """

    def __init__(self, road: Road, goal: Goal, values: ValueTable) -> None:
        self._road = road
        self._goal = goal
        self._values = values

    @classmethod
    def prepare(cls, road: Road, goal: Goal) -> Work["Solver"]:
        """Fill the road's value table, yielding progress, and return a solver that reads it."""
        if road.frames > MAX_FRAMES or goal not in ("score", "crossings"):
            raise ValueError(f"the goal is score or crossings, within {MAX_FRAMES} frames")
        values = ValueTable(road)
        yield from values.fill()
        return cls(road, goal, values)

    def best_score(self, frame: int = 0, frog: Frog = Frog()) -> int:  # noqa: B008
        """Return the best achievable score, ignoring the goal, or -1 if the frog cannot survive."""
        return finish(self.best_scores(frame, [frog]))[0] if self._road.frames else 0

    def best_scores(self, first: int, frogs: Sequence[Frog]) -> Work[list[int]]:
        """Return `best_score` for each of `frogs`, which are at consecutive frames from `first`."""
        plans = np.arange(CONFINED_PLAN + 1)
        facts = [
            (state_of(0, f.heading, f.row, f.column), f.crossings, _touched(f), f.confined)
            for f in frogs
        ]
        state, crossings, touched, is_confined = np.array(facts).T[:, :, None]
        states = state + plans * (state_of(1, NORTH, 0, 0) - state_of(0, NORTH, 0, 0))
        frames = np.arange(first, first + len(frogs), dtype=np.int32)
        values = yield from self._values.values_at(frames, states)
        stays_confined = plans == CONFINED_PLAN
        corners = np.bitwise_count(plans | touched).astype(int)
        bonus = np.where(stays_confined, CONFINED_BONUS, CORNER_BONUS * corners)
        totals = (crossings + values // self._values.crossing_value) * (1000 + bonus) // 1000
        is_allowed = ((plans & touched) == 0) & (~stays_confined | (is_confined > 0))
        is_possible = is_allowed & (values >= 0)
        return list(np.where(is_possible, totals, -1).max(axis=1).tolist())

    def moves(self) -> Work[str]:
        """Return the best move string for the whole game, yielding progress."""
        frames = self._road.frames
        state = self._best_plan(0, Frog(), self._goal) if frames else None
        if state is None:
            return ""
        moves = []
        for frame in range(frames):
            if frame % _MOVES_PER_YIELD == 0:
                yield frame / frames
                for _ in self._values.load(frame):  # or `best_move` would load without yielding
                    yield frame / frames
            _, move, state = self._values.best_move(frame, state)
            moves.append(move)
        return "".join(moves)

    def hint(self, frame: int, frog: Frog, goal: Goal | None = None) -> str | None:
        """Return the best move now, or None if the frog cannot live to the end."""
        state = self._best_plan(frame, frog, goal or self._goal)
        if state is None:
            return None
        _, move, _ = self._values.best_move(frame, state)
        return move

    def _best_plan(self, frame: int, frog: Frog, goal: Goal) -> int | None:
        """Choose which bonus to pursue: visiting some corners, or staying in the middle columns.

        Return the frog's index in the value table under the best choice, or None if it cannot
        survive.
        """
        touched = _touched(frog)
        plans = [plan for plan in range(CONFINED_PLAN) if not plan & touched]
        if frog.confined:
            plans.append(CONFINED_PLAN)
        ranks = {}
        for plan in plans:
            state = state_of(plan, frog.heading, frog.row, frog.column)
            value, _, _ = self._values.best_move(frame, state)
            if value < 0:
                continue
            more_crossings, hops_spared = divmod(value, self._values.crossing_value)
            crossings = frog.crossings + more_crossings
            confined = plan == CONFINED_PLAN
            corners = 0 if confined else (plan | touched).bit_count()
            crossings_if_goal = crossings if goal == "crossings" else 0
            total = score(crossings, corners, confined)
            ranks[state] = _Rank(crossings_if_goal, total, hops_spared, crossings)
        return max(ranks, key=ranks.__getitem__, default=None)


def _touched(frog: Frog) -> int:
    """Return a bitmask of the grid's corners that the frog has already visited."""
    return sum(corner_bit(row, column) for row, column in frog.corners)
