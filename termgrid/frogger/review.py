"""Finding the moves that lowered the best achievable score."""

from typing import NamedTuple

from termgrid.base import Work
from termgrid.frogger.journey import Journey
from termgrid.frogger.road import GRIDLOCKS, Road
from termgrid.frogger.rules import MOVES, WAIT, Frog, Squash, play_frame
from termgrid.frogger.solver import Solver

_FRAMES_A_BATCH = 1024


class Loss(NamedTuple):
    """A costly move: at `frame`, it lowered the best score still possible by `cost`."""

    frame: int
    move: str
    better: str
    cost: int


class Review(NamedTuple):
    """A journey's costly moves, and the best score that its road allows."""

    best_score: int
    losses: list[Loss]
    doomed_at: int | None = None  # the frame whose move made survival impossible


def review(journey: Journey, solver: Solver) -> Work[Review]:
    """Find the costly moves. If the frog survives, the costs sum to best score minus score."""
    losses = []
    best_score = solver.best_score()
    for first in range(0, journey.length, _FRAMES_A_BATCH):
        frames = range(first, min(first + _FRAMES_A_BATCH, journey.length))
        frogs = [journey.frog_at(frame) for frame in range(first, frames.stop + 1)]
        bests = yield from solver.best_scores(first, frogs)
        if journey.squash and frames.stop == journey.length:
            bests[-1] = -1
        for frame, frog, before, after in zip(frames, frogs, bests, bests[1:], strict=False):
            if after < before:
                cost = before - after if after >= 0 else max(before - journey.frog.score, 0)
                better = solver.hint(frame, frog, "score") or WAIT
                move = journey.moves[frame : frame + 1] or WAIT
                losses.append(Loss(frame, move, better, cost))
            if after < 0:
                return Review(best_score, losses, doomed_at=frame)
        yield frames.stop / journey.length
    return Review(best_score, losses)


def costs_of_moves(road: Road, solver: Solver, frame: int, frog: Frog) -> dict[str, int | None]:
    """Return how much each move lowers the best achievable score, or None for a fatal move."""
    best = solver.best_score(frame, frog)
    costs: dict[str, int | None] = dict.fromkeys(MOVES)
    for move in MOVES:
        outcome = play_frame(road, frame, frog, move)
        if isinstance(outcome, Squash):
            continue
        best_after = solver.best_score(frame + 1, outcome)
        if best_after >= 0:
            costs[move] = best - best_after
    return costs


def best_continuation(
    road: Road, solver: Solver, frame: int, frog: Frog, frames: int
) -> list[Frog]:
    """Return the frog's states under optimal play, from `frame` for up to `frames` more frames."""
    frogs = [frog]
    for at in range(frame, min(frame + frames, road.frames)):
        move = solver.hint(at, frogs[-1], "score") or WAIT
        outcome = play_frame(road, at, frogs[-1], move)
        if isinstance(outcome, Squash):
            break
        frogs.append(outcome)
    return frogs


def legal_gridlocks(journey: Journey) -> list[str]:
    """Return the other `--gridlock` settings under which the same moves would not kill the frog.

    The setting is the timing of the two gridlock lanes. The list is empty if the frog survived.
    """
    if not journey.squash:
        return []
    others = [name for name in GRIDLOCKS if name != journey.road.gridlock]
    lines = list(journey.road.lines.values())
    return [name for name in others if not Journey(Road(lines, name), journey.given).squash]
