"""Deciding whether the boards read from a program's output are correct Life (step 3 of a check).

A guess at its grid and its update function is accepted only if it reproduces every board.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import reframed
from termgrid.life.checking.boards import (
    MAX_LIKELY_SKIP,
    MAX_SKIP,
    MIN_SIDE,
    Board,
    Boards,
    CandidateField,
    Comparison,
    Step,
    compare_boards,
    first_skip,
    recomputed,
    reproduces,
)
from termgrid.life.checking.causes import Mistake, Task
from termgrid.life.checking.evidence import MIN_EVIDENCE, MIN_EVIDENCE_FROM_START, Evidence
from termgrid.life.checking.fields import (
    larger_fields,
    plane_around,
    shown_fields,
    size_shown,
    with_undrawn_edges,
)
from termgrid.life.checking.scoring import steady_skip
from termgrid.life.checking.verdict import NAME_THE_FIELD, NoVerdict, TooLittleEvidence, Verdict
from termgrid.life.checking.witness import wrong_by_a_witness

_ACTIVE_START_ADVICE = "a livelier start gives more, such as the bundled `checkup`"


class _Fit(NamedTuple):
    """A guessed grid on which simulation matches all of a program's boards, and that comparison."""

    field: CandidateField
    comparison: Comparison

    @property
    def skips(self) -> set[int]:
        return {transition.generations for transition in self.comparison.transitions}

    @property
    def evidence(self) -> Evidence:
        return Evidence.of(self.comparison.transitions)

    @property
    def has_ambiguous_skip(self) -> bool:
        """Return whether the match may be chance, as it assumes uneven gaps between boards.

        That is so if the gaps vary, and one of several generations has too few births to confirm.
        """
        skipping = (each for each in self.comparison.transitions if each.generations > 1)
        is_weak = any(Evidence.of([each]).births < MIN_EVIDENCE for each in skipping)
        return len(self.skips) > 1 and is_weak

    @property
    def has_enough_changes(self) -> bool:
        """Return whether a simulated bug predicts enough births and deaths to trust the match.

        With fewer, the output may not come from a Life program at all.
        """
        evidence = self.evidence
        has_births = evidence.births >= MIN_EVIDENCE
        is_repeated = evidence.births and len(self.comparison.transitions) > 1
        return bool(has_births or (is_repeated and evidence.changes >= MIN_EVIDENCE))


class Known(NamedTuple):
    """What the options and the starting pattern establish about a program's output."""

    field: CandidateField | None = None  # from an option or the starting pattern
    is_sure: bool = False  # whether a smaller field is ruled out
    shows_the_start: bool = False  # if so, the program is certainly meant to implement Life

    @property
    def says_life(self) -> bool:
        return self.is_sure or self.shows_the_start

    @property
    def sure_field(self) -> CandidateField | None:
        return self.field if self.is_sure else None


def judge(boards: Boards, task: Task, known: Known) -> Verdict:
    """Return whether a program's boards are correct Life, or raise `NoVerdict` if that is unclear.

    Explanations are tried simplest first: correct, a common bug, correct but only partly shown, and
    lastly any cell that provably breaks the rule.
    """
    explanations = _Explanations(boards, task, known)
    return (
        explanations.right_and_fully_shown()
        or explanations.common_mistake()
        or explanations.right_but_not_all_shown()
        or wrong_by_a_witness(boards, task, known.sure_field, known.shows_the_start)
    )


class _Explanations:
    """Hypotheses about the boards. Each method returns a verdict if its own fits, or else None."""

    def __init__(self, boards: Boards, task: Task, known: Known) -> None:
        self._boards = boards
        self._task = task
        self._known = known
        self._fields = _visible_candidates(boards, known)
        fits = _fits(boards, task.step, self._fields)
        self._visible_fit = min(fits, key=lambda fit: fit.skips != {1}, default=None)

    def right_and_fully_shown(self) -> Verdict | None:
        """Return a "right" verdict if correct Life matches with no hidden cells or lost frames."""
        fit = self._visible_fit
        if fit and fit.field != self._fields[0] and self._may_hide_a_mistake(fit):
            warning = "its cells would be right on a field of another size than it seems to have"
            raise NoVerdict(warning, is_life=True, advice=NAME_THE_FIELD)
        return self._right(fit) if fit and len(fit.skips) <= 1 else None

    def common_mistake(self) -> Verdict | None:
        """Return a "wrong" verdict if simulating a common bug reproduces the boards, else None."""
        known = self._known
        fields = self._fields[:1] if known.is_sure else self._fields
        found = _mistakes(self._boards, self._task, fields)
        if found and self._hidden_fit:
            warning = "either its edges are wrong, or it runs a larger field than it shows"
            raise NoVerdict(warning, is_life=True, advice=NAME_THE_FIELD)
        found = [
            (mistake, fit) for mistake, fit in found if known.says_life or fit.has_enough_changes
        ]
        if self._visible_fit:  # that fit drops frames; only a mistake that drops none beats it
            found = [(mistake, fit) for mistake, fit in found if fit.skips == {1}]
        if not found:
            return None
        return _wrong_with_causes(self._boards, self._task, found, known.sure_field)

    def right_but_not_all_shown(self) -> Verdict | None:
        """Return a "right" verdict if correct Life matches, given hidden cells or generations."""
        with_long_skips = _fits(self._boards, self._task.step, self._fields[:1], MAX_SKIP)
        fit = self._visible_fit or self._hidden_fit or next(with_long_skips, None)
        return fit and self._right(fit)

    @cached_property
    def _hidden_fit(self) -> _Fit | None:
        """Return a grid with undrawn cells on which correct Life matches the boards, or None."""
        if self._visible_fit:
            return None
        boards = self._boards
        given = self._known.field
        step = self._task.step
        undrawn = with_undrawn_edges(boards, self._fields[:1])
        fits = _fits(boards, step, undrawn)
        if not self._known.is_sure:
            named = [given] if given and not given.is_all_shown else []
            larger = _fits(boards, step, chain(named, larger_fields(boards)))
            endless = _fits(boards, self._task._replace(wraps=False).step, [plane_around(boards)])
            fits = chain(larger, endless, fits)
        fit = next(fits, None)
        if fit and fit.field in undrawn and not _has_hidden_life(boards, step, fit):
            raise NoVerdict("either computes or draws the cells at an edge wrongly", is_life=True)
        return fit

    def _may_hide_a_mistake(self, fit: _Fit) -> bool:
        """Return whether correct Life may match only because the guessed grid omits drawn cells.

        The smaller field is trusted only if the run visibly wraps at its edges, and no common
        mistake reproduces the boards on the field that was drawn.
        """
        if self._boards.is_dead_blank or fit.field.box == self._boards.view:
            return False
        with_dead_edges = self._task._replace(wraps=False)
        if not self._task.wraps or reproduces(with_dead_edges.step, fit.comparison.transitions):
            return True
        return bool(_mistakes(self._boards, self._task, self._fields[:1]))

    def _right(self, fit: _Fit) -> Verdict:
        """Return the verdict that the program is correct, given a matching simulation `fit`.

        Raise `NoVerdict` if the boards hold too little evidence.
        """
        field, comparison = fit
        if refusal := _lack_of_evidence(fit, self._known):
            raise refusal
        given = self._known.field
        if given and given.box == field.box == self._boards.view:
            return Verdict(self._boards, field, comparison, field.box.size)
        size = size_shown(self._boards, self._task.step, field, comparison)
        return Verdict(self._boards, field, comparison, size)


def _lack_of_evidence(fit: _Fit, known: Known) -> NoVerdict | None:
    """Return a `NoVerdict` error if the boards match Life but prove too little, or else None.

    For example, too few cells may be born, or the output may get stuck on one board.
    """
    transitions = fit.comparison.transitions
    evidence = fit.evidence
    minimum = MIN_EVIDENCE_FROM_START if known.says_life and fit.skips == {1} else MIN_EVIDENCE
    if not transitions:
        first = "the start" if known.shows_the_start else "its first board"
        return NoVerdict(f"shows nothing new after {first}")
    if fit.comparison.is_stuck:
        last = sum(transition.generations for transition in transitions)
        warning = f"agrees as far as generation {last}, and then only repeats itself"
        return NoVerdict(warning, is_life=True, advice="is the new board copied to the old one?")
    if fit.has_ambiguous_skip:
        warning = "either skips a generation or makes a mistake that looks the same"
        return NoVerdict(warning, is_life=True, advice=_ACTIVE_START_ADVICE)
    # Over a skip, survivals happen between the boards, where they cannot be counted.
    if min(evidence if 1 in fit.skips else (evidence.births, evidence.deaths)) < minimum:
        warning = f"shows only {evidence}, where a verdict of right needs {minimum} of each"
        is_life = bool(evidence.births or known.says_life)
        return TooLittleEvidence(warning, is_life, _ACTIVE_START_ADVICE if is_life else "")
    return None


def _visible_candidates(boards: Boards, known: Known) -> list[CandidateField]:
    """Return guesses at the program's grid that have no hidden cells, the user's own first."""
    given = known.field
    sure = known.sure_field
    fields = [CandidateField(given.box, given.shown)] if given and given.is_all_shown else []
    fields += [each for each in shown_fields(boards) if not sure or each.box.holds(sure.box)]
    return [each for each in dict.fromkeys(fields) if min(each.box.size) >= MIN_SIDE]


def _fits(
    boards: Boards,
    step: Step,
    fields: Iterable[CandidateField],
    longest_skip: int = MAX_LIKELY_SKIP,
) -> Iterator[_Fit]:
    """Yield each guessed grid on which the update function `step` reproduces every board.

    Each comes with its comparison. The first two different boards may be up to `longest_skip`
    generations apart.
    """
    for field in fields:
        if skip := first_skip(boards, field, step, longest_skip):
            comparison = compare_boards(boards, field, step, skip)
            if not comparison.has_failed:
                yield _Fit(field, comparison)


def _has_hidden_life(boards: Boards, step: Step, fit: _Fit) -> bool:
    """Return whether cells that were not drawn had an effect on those that were."""
    box, shown, _ = fit.field
    is_shown = reframed(np.ones(shown.size[::-1], bool), shown, box)

    def without_hidden_cells(board: Board) -> Board:
        return step(board) & is_shown

    return not any(_fits(boards, without_hidden_cells, [fit.field]))


def _mistakes(
    boards: Boards, task: Task, fields: Sequence[CandidateField]
) -> list[tuple[Mistake, _Fit]]:
    """Return the common mistakes that reproduce every board, simplest first."""
    if not boards.is_dead_blank:  # never shrink the field to fit a cause, except to drop separators
        inside = boards.between_rulers()
        fields = [*fields[:1], *(field for field in fields[1:] if field.box == inside)]
    before_boards, after_boards = boards.changes()
    skip = steady_skip(before_boards, after_boards, task)
    found = []
    for field in fields:
        changes = [
            (boards.within(field.box, before), boards.within(field.box, after))
            for before, after in zip(before_boards, after_boards, strict=True)
        ]
        for mistake in task.common_mistakes(changes):
            for fit in _fits(boards, mistake.step, [field], skip):
                is_a_mistake = not reproduces(task.step, fit.comparison.transitions)
                may_be_chance = fit.skips != {1} and min(fit.evidence) < MIN_EVIDENCE
                if is_a_mistake and not (fit.comparison.is_stuck or may_be_chance):
                    found.append((mistake, fit))
    # Another rule is the last resort, since one can be inferred to fit many runs.
    return [(mistake, fit) for mistake, fit in found if mistake.cause != "other-rule"] or found


def _wrong_with_causes(
    boards: Boards, task: Task, found: Sequence[tuple[Mistake, _Fit]], sure: CandidateField | None
) -> Verdict | None:
    """Return a "wrong" verdict naming the bugs in `found`, or None if they may match by chance.

    `found` has the simulated bugs that reproduce the boards. `sure` is the grid, if it is known.
    """
    simplest, (field, comparison) = found[0]
    transitions = [recomputed(task.step, transition) for transition in comparison.transitions]
    skip = min(transition.generations for transition in transitions)
    # A transition that drops frames may fit by chance, so it is not counted.
    steady = [each for each in transitions if each.generations == skip]
    wrong_cells = sum(np.count_nonzero(each.after != each.expected) for each in steady)
    # A single wrong cell is enough evidence only for the "no-wrap" cause.
    if not wrong_cells or (wrong_cells == 1 and simplest.cause != "no-wrap"):
        return None
    causes = list({mistake.words: mistake for mistake, _ in found}.values())
    has_room = not boards.is_drawn or boards.view.holds(boards.live_bounds().grown(1))
    if boards.is_dead_blank and has_room and not sure and simplest.cause == "no-wrap":
        # An outer ring that is never computed is invisible, and acts as a dead edge.
        causes += [each for each in task.common_mistakes() if each.cause == "dead-rim"]
    size = sure.box.size if sure else size_shown(boards, simplest.step, field, comparison)
    first = next(number for number, transition in enumerate(transitions) if not transition.agrees)
    failed = Comparison(transitions[: first + 1], has_failed=True)
    return Verdict(boards, field, failed, size, causes)
