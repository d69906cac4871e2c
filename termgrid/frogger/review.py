"""Where a move string gave points away."""

from typing import NamedTuple

from termgrid.base import Work
from termgrid.frogger.journey import Journey
from termgrid.frogger.road import GRIDLOCKS, Road
from termgrid.frogger.rules import MOVES, WAIT, Frog, Squash, play_frame
from termgrid.frogger.solver import Solver

_FRAMES_A_BATCH = 1024


class Loss(NamedTuple):
    """At `frame`, the best score still possible fell by `cost`."""

    frame: int
    move: str
    better: str
    cost: int


class Review(NamedTuple):
    best_score: int
    losses: list[Loss]
    doomed_at: int | None = None  # the frame whose move left no way to live to the end


def review(journey: Journey, solver: Solver) -> Work[Review]:
    """Find the losses, whose costs add up to the best score less the journey's, if it lives."""
    losses, best_score = [], solver.best_score()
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
                losses.append(Loss(frame, journey.moves[frame : frame + 1] or WAIT, better, cost))
            if after < 0:
                return Review(best_score, losses, doomed_at=frame)
        yield frames.stop / journey.length
    return Review(best_score, losses)


def costs_of_moves(road: Road, solver: Solver, frame: int, frog: Frog) -> dict[str, int | None]:
    """Return what each move takes from the best score still possible; None if it is fatal."""
    best, costs = solver.best_score(frame, frog), dict[str, int | None].fromkeys(MOVES)
    for move in MOVES:
        outcome = play_frame(road, frame, frog, move)
        if not isinstance(outcome, Squash) and (left := solver.best_score(frame + 1, outcome)) >= 0:
            costs[move] = best - left
    return costs


def better_line(road: Road, solver: Solver, frame: int, frog: Frog, frames: int) -> list[Frog]:
    """Return the frog at each frame from `frame` on, if it does its best."""
    line = [frog]
    for at in range(frame, min(frame + frames, road.frames)):
        outcome = play_frame(road, at, line[-1], solver.hint(at, line[-1], "score") or WAIT)
        if isinstance(outcome, Squash):
            break
        line.append(outcome)
    return line


def legal_readings(journey: Journey) -> list[str]:
    """Return the other readings of gridlock under which a squashed frog would live."""
    others = [name for name in GRIDLOCKS if journey.squash and name != journey.road.gridlock]
    lines = list(journey.road.lines.values())
    return [name for name in others if not Journey(Road(lines, name), journey.given).squash]
