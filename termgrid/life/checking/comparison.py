"""From a program's boards to a verdict: right, proven wrong, or a refusal to say."""

from collections.abc import Sequence

import numpy as np

from termgrid.base import InputError
from termgrid.life.checking.boards import (
    Board,
    cut_to,
)
from termgrid.life.checking.layout import Layout
from termgrid.life.checking.mistakes import Mistake, Task
from termgrid.life.checking.placement import Placement, placements
from termgrid.life.checking.tracking import (
    LONGEST_SKIP,
)
from termgrid.life.checking.trial import NoRunError, Pair, Trial, Verdict
from termgrid.life.field import Field

_ABOUT_AS_LONG = 3  # boards, by which two placements' agreement may differ
_MOST_PLACEMENTS_EXPLAINED = 6
TRANSPOSED = Mistake("transposed", "it swaps rows and columns", np.transpose)


def judge(task: Task, layout: Layout, boards: Sequence[Board], named: Field | None) -> Verdict:
    """Try the expected fields and then the others: for agreement, and then for a known mistake."""
    expected, others = placements(layout, boards, named)
    if not (expected or others):
        raise NoRunError("shows too little of the start")
    usual, verdict = _tried(task, layout, boards, expected or others)
    if verdict or not expected:
        return verdict or usual.agreement()
    other, verdict = _tried(task, layout, boards, others or expected)
    # A field that only fits round the start can be made to explain anything.
    is_made_up = not layout.has_edges and usual.boards_agreed <= _ABOUT_AS_LONG
    verdict = None if verdict and verdict.mistakes and is_made_up else verdict
    is_far_ahead = other.boards_agreed > usual.boards_agreed + _ABOUT_AS_LONG
    is_in_doubt = layout.has_edges and usual.track.strays and not is_far_ahead
    if verdict and (verdict.mistakes or not is_in_doubt):
        return verdict
    if is_far_ahead:  # its field is not as expected, so a stray proves nothing
        return other.agreement()
    if verdict and usual.placement != (layout.start_box, layout.start_box):
        cause = "ends too soon to tell a mistake at an edge from a field of another size"
        raise InputError(f"{cause}; give more frames")
    return usual.conviction() or usual.agreement()


def _tried(
    task: Task, layout: Layout, boards: Sequence[Board], candidates: Sequence[Placement]
) -> tuple[Trial, Verdict | None]:
    """Return the trial that agrees longest, and the verdict if it is right or is explained."""
    trials: list[Trial] = []
    for placement in candidates:
        is_early = len(trials) < _MOST_PLACEMENTS_EXPLAINED
        reach = LONGEST_SKIP if is_early else max(each.track.longest_skip for each in trials)
        trials.append(trial := Trial(task, layout, placement, boards, reach))
        if not trial.track.strays and any(match.generation for match in trial.track.matches):
            return trial, trial.agreement()
    longest = max(trials, key=lambda trial: trial.boards_agreed)
    likely = [t for t in trials if t.boards_agreed >= longest.boards_agreed - _ABOUT_AS_LONG]
    explained = (t.explanation() for t in likely[:_MOST_PLACEMENTS_EXPLAINED] if t.may_blame)
    return longest, next(filter(None, explained), None)


def with_swap_undone(verdict: Verdict) -> Verdict:
    """Hold a right run of the transposed start against the start itself."""
    box = verdict.placement.field
    pairs = [
        Pair(generation, theirs, cut_to(box, true.T, box[:2]), None)
        for generation, theirs, true, _ in verdict.pairs
    ]
    return verdict._replace(pairs=pairs, mistakes=[TRANSPOSED])
