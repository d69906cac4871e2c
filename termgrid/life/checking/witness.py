"""Proving boards wrong when no known mistake reproduces them.

The proof is a *witness*: a cell that breaks the rule, and whose neighbours were all seen.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array
from termgrid.life.checking.boards import (
    MIN_SHOWINGS_IF_COMPLETE,
    Boards,
    CandidateField,
    Comparison,
    Transition,
    spread,
)
from termgrid.life.checking.causes import Task
from termgrid.life.checking.evidence import MIN_EVIDENCE, Evidence
from termgrid.life.checking.scoring import (
    NEARLY_ALL,
    UNRELATED,
    best_overlap,
    follows_a_local_rule,
    jaccard_index,
    steady_skip,
)
from termgrid.life.checking.verdict import NAME_THE_FIELD, NoVerdict, Verdict

_SHARE_FOR_LIFE = 0.7  # minimum Jaccard index of the predicted and actual changes
_STEPS_OF_A_RUN = 3
_EDGES = np.s_[0, 1:-1], np.s_[-1, 1:-1], np.s_[1:-1, 0], np.s_[1:-1, -1]
_VOTES_FOR_WRAPPING = 6  # required votes in favour are this times (votes against + 1)


def wrong_by_a_witness(
    boards: Boards, task: Task, sure: CandidateField | None, shows_the_start: bool
) -> Verdict:
    """Return a "wrong" verdict if the boards resemble Life and some cell provably breaks the rule.

    Edge cells count only if the grid is known (`sure`) or visibly wraps. Otherwise raise
    `NoVerdict`.
    """
    seen = boards.view if boards.is_drawn and not boards.is_dead_blank else boards.live_bounds()
    field = sure or CandidateField(seen, seen)
    knows_the_edges = sure is not None or _wraps_at(seen, boards, task)
    transitions = _single_transitions(boards, task, field, knows_the_edges, shows_the_start)
    wrong = (number for number, each in enumerate(transitions) if not each.agrees)
    first = next(wrong, len(transitions))
    is_life = shows_the_start or _is_like_life(transitions, first)
    if not (is_life or follows_a_local_rule(*boards.changes())):
        advice = "if it is a Life, give its start as INPUT"
        raise NoVerdict("changes by no rule that is like Life's", advice=advice)
    if first == len(transitions):
        inside = f"follows {task.rule} wherever all of a cell's neighbours were seen"
        warning = "but its edges are either wrong or not all shown"
        raise NoVerdict(f"{inside}, {warning}", is_life=True, advice=NAME_THE_FIELD)
    is_anchored = shows_the_start and not boards.is_dead_blank
    warning = _skip_or_shift(transitions[first], task, is_anchored)
    if warning := warning or _other_picture(transitions, first, shows_the_start):
        agrees = "agrees" if knows_the_edges else "agrees, away from its edges,"
        raise NoVerdict(f"{agrees} as far as generation {first}, and then {warning}", is_life=True)
    size = field.box.size if knows_the_edges or not boards.is_dead_blank else None
    comparison = Comparison(transitions[: first + 1], has_failed=True)
    return Verdict(boards, field, comparison, size, knows_the_edges=knows_the_edges)


def _change_similarity(transitions: Sequence[Transition]) -> float:
    """Return the Jaccard index of the predicted changes and the real ones, away from the edges."""
    predicted = np.array([each.expected != each.before for each in transitions])
    happened = np.array([each.after != each.before for each in transitions])
    return jaccard_index(predicted[:, 1:-1, 1:-1], happened[:, 1:-1, 1:-1])


def _is_like_life(transitions: list[Transition], first_wrong: int) -> bool:
    """Return whether the boards start out correct, or mostly follow the rule."""
    begins_rightly = Evidence.of(transitions[:first_wrong]).changes >= 2 * MIN_EVIDENCE
    has_enough_changes = Evidence.of(transitions).changes >= MIN_EVIDENCE
    return begins_rightly or (
        has_enough_changes and _change_similarity(transitions) >= _SHARE_FOR_LIFE
    )


def _skip_or_shift(witness: Transition, task: Task, is_anchored: bool) -> str:
    """Return a warning if the wrong board may be a later generation or merely shifted, or ""."""
    if witness.after.any() and steady_skip(witness.before, witness.after, task) > 1:
        return "seems to skip generations, though not exactly; show every generation"
    if not is_anchored:
        share, offset = best_overlap(task.inner_step(witness.before), witness.after)
        if share >= NEARLY_ALL**2 and offset != (0, 0):
            return "its picture moves; draw each board in the same place"
    return ""


def _other_picture(transitions: list[Transition], first: int, shows_the_start: bool) -> str:
    """Return a warning if the wrong board may be a new pattern or a closing screen, or ""."""
    witness, *later = transitions[first:]
    if not witness.after.any() or _change_similarity([witness]) >= UNRELATED:
        return ""
    resumed = later[:_STEPS_OF_A_RUN]
    if all(each.agrees for each in resumed) and Evidence.of(resumed).births:
        return "goes on to another pattern; run only one"
    if first >= _STEPS_OF_A_RUN and not (later and shows_the_start):
        return "shows another picture; --frames N checks only the first N"
    return ""


def _wraps_at(box: Box, boards: Boards, task: Task) -> bool:
    """Return whether the boards behave as a torus on the rectangle `box`, wrapping on both axes.

    Wrapping at one edge of a pair is enough to show that no hidden cells lie between the two.
    """
    torus = task._replace(wraps=True).step
    dead = task._replace(wraps=False).step
    votes = np.zeros((len(_EDGES), 2), int)  # against and for
    for pair in zip(*boards.changes(), strict=True):
        before, after = (boards.within(box, cells) for cells in pair)
        wrapped = torus(before)
        is_telling = wrapped != dead(before)
        is_for = wrapped == after
        for side, edge in enumerate(_EDGES):
            votes[side] += np.bincount(is_for[edge][is_telling[edge]], minlength=2)
    against, in_favour = votes.T
    top, bottom, left, right = in_favour >= _VOTES_FOR_WRAPPING * (1 + against)
    return bool((top or bottom) and (left or right))


def _single_transitions(
    boards: Boards, task: Task, field: CandidateField, knows_the_edges: bool, shows_the_start: bool
) -> list[Transition]:
    """Return a one-generation transition from each board to the next board that differs.

    Only cells whose neighbours were all seen, on fully drawn boards, can count as wrong.
    """
    box = field.box
    is_hidden = np.ones(box.size[::-1], bool)
    is_hidden[field.shown.slices_in(box)] = False
    is_inner = np.full(is_hidden.shape, knows_the_edges)
    is_inner[1:-1, 1:-1] = True
    numbers = np.flatnonzero([True, *boards.differs()])
    transitions = []
    are_whole = _are_whole(boards, numbers, task, shows_the_start)
    is_whole = dict(zip(numbers.tolist(), are_whole, strict=True))
    for earlier, later in pairwise(numbers.tolist()):
        before = boards.within(box, boards.alive[earlier])
        after = boards.within(box, boards.alive[later])
        unseen = boards.within(box, boards.unseen[earlier])
        unseen_after = boards.within(box, boards.unseen[later])
        is_judged = is_inner & ~spread(unseen | is_hidden, 1) & ~unseen_after
        if is_judged.any() and is_whole[earlier] and is_whole[later]:
            expected = np.where(is_judged, task.step(before), after)
            transitions.append(Transition(later, 1, before, after, expected))
        else:
            transitions.append(Transition(later, 1, before, before, before))  # proves nothing
    return transitions


def _are_whole(boards: Boards, numbers: Array, task: Task, shows_the_start: bool) -> list[bool]:
    """Return, for each board, whether it is certainly complete rather than partly drawn."""
    if not boards.may_be_half_drawn:
        return [True] * len(numbers)
    alive = boards.alive[numbers]
    times_shown = np.diff(numbers, append=len(boards.alive))
    are_whole = (times_shown >= MIN_SHOWINGS_IF_COMPLETE).tolist()
    are_whole[0] |= shows_the_start
    previous = np.zeros_like(alive[0])
    possible = ~previous  # the live cells of the last whole board, and of its next generation
    for number, (board, following) in enumerate(pairwise(alive)):  # the last may be cut off
        has_its_own_cells = (board & ~previous & ~following).any()
        is_never_finished = (following & ~possible)[1:-1, 1:-1].any()
        are_whole[number] |= bool(has_its_own_cells or is_never_finished)
        previous = board
        if are_whole[number]:
            possible = board | task.inner_step(board)
    return list(are_whole)
