"""The best way on from any moment of a game."""

from typing import Literal, NamedTuple, TypeVar

from termgrid.files.progress import Work, finish
from termgrid.frogger.road import MAX_FRAMES, Road
from termgrid.frogger.rules import Frog, score
from termgrid.frogger.values import CONFINED_PLAN, ValueTable, corner_bit, state_of

T = TypeVar("T")
Goal = Literal["score", "crossings"]

_MOVES_A_PAUSE = 1024


class _Rank(NamedTuple):
    """How well a plan ends. The fields are compared in this order, and more is better."""

    crossings_if_goal: int
    score: int
    calm: int  # the fewer hops, the more
    crossings: int


def solve(road: Road, goal: Goal = "score") -> str:
    """The moves that do best at `goal`; of those, the ones with the fewest hops."""
    return finish(solving(road, goal))


def solving(road: Road, goal: Goal) -> Work[str]:
    """`solve` as long work."""
    solver = yield from _as_half(Solver.prepare(road, goal), done_before=0)
    return (yield from _as_half(solver.moves(), done_before=0.5))


def _as_half(work: Work[T], done_before: float) -> Work[T]:
    while True:
        try:
            fraction = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield done_before + fraction / 2


class Solver:
    """Made by `prepare`. While `moves` is under way, ask it nothing else."""

    def __init__(self, road: Road, goal: Goal, values: ValueTable) -> None:
        self._road = road
        self._goal = goal
        self._values = values

    @classmethod
    def prepare(cls, road: Road, goal: Goal) -> Work["Solver"]:
        if road.frames > MAX_FRAMES or goal not in ("score", "crossings"):
            raise ValueError(f"the goal is score or crossings, within {MAX_FRAMES} frames")
        values = ValueTable(road)
        yield from values.fill()
        return cls(road, goal, values)

    def best_score(self) -> int:
        """The highest score there is, whatever this solver's goal."""
        ranks = self._ranks(0, Frog()) if self._road.frames else {}
        return max((rank.score for rank in ranks.values()), default=0)

    def moves(self) -> Work[str]:
        frames = self._road.frames
        state = self._best_plan(0, Frog()) if frames else None
        if state is None:
            return ""
        moves = []
        for frame in range(frames):
            if frame % _MOVES_A_PAUSE == 0:
                yield frame / frames
                for _ in self._values.load(frame):  # else `best_move` would, with no pause
                    yield frame / frames
            _, move, state = self._values.best_move(frame, state)
            moves.append(move)
        return "".join(moves)

    def hint(self, frame: int, frog: Frog) -> str | None:
        """The best move now, or None if the frog cannot live to the end."""
        state = self._best_plan(frame, frog)
        if state is None:
            return None
        _, move, _ = self._values.best_move(frame, state)
        return move

    def _best_plan(self, frame: int, frog: Frog) -> int | None:
        """The frog's state under the plan that ends best."""
        ranks = self._ranks(frame, frog)
        return max(ranks, key=ranks.__getitem__, default=None)

    def _ranks(self, frame: int, frog: Frog) -> dict[int, _Rank]:
        """For the frog's state under each plan that can be carried out, how well it ends."""
        touched = sum(corner_bit(row, column) for row, column in frog.corners)
        plans = [plan for plan in range(CONFINED_PLAN) if not plan & touched]
        if frog.confined:
            plans.append(CONFINED_PLAN)
        ranks = {}
        for plan in plans:
            state = state_of(plan, frog.heading, frog.row, frog.column)
            value, _, _ = self._values.best_move(frame, state)
            if value < 0:
                continue
            more_crossings, calm = divmod(value, self._values.crossing_value)
            crossings = frog.crossings + more_crossings
            confined = plan == CONFINED_PLAN
            corners = 0 if confined else (plan | touched).bit_count()
            crossings_if_goal = crossings if self._goal == "crossings" else 0
            total = score(crossings, corners, confined)
            ranks[state] = _Rank(crossings_if_goal, total, calm, crossings)
        return ranks
