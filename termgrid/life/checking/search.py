"""Running a check: trying guesses at how the output shows its board until one gives a verdict."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from termgrid.life.checking.boards import Boards
from termgrid.life.checking.explain import VerdictText
from termgrid.life.checking.find import readings
from termgrid.life.checking.locate import Reading
from termgrid.life.checking.read import CapturedOutput
from termgrid.life.checking.start import Given, OtherStart, judge_from_the_start
from termgrid.life.checking.verdict import NAME_THE_FIELD, NoVerdict, TooLittleEvidence, Verdict

_READINGS_TRIED = 10
_NO_BOARD = "shows no board whose cells change and stand in straight columns"


class CheckOutcome(NamedTuple):
    """A verdict or a refusal, with the boards that it is about, if any were found."""

    result: VerdictText | NoVerdict
    boards: Boards | None = None

    @property
    def is_life(self) -> bool:
        return isinstance(self.result, VerdictText) or self.result.is_life


def outcome_of(
    shown: CapturedOutput, given: Given, max_boards: int, check_deadline: Callable[[], None]
) -> CheckOutcome:
    """Find the Life boards in the output `shown`, and judge the first `max_boards` of them.

    The outcome is that of the best guess at how they are drawn, or the reason for no verdict.
    `check_deadline` is called often, and may raise an error to end the search.
    """
    alignments = shown.alignments([len(cells) for cells in given.starts])
    outcomes: list[CheckOutcome] = []
    from_the_start: list[CheckOutcome] = []
    for reading in islice(readings(alignments, given, check_deadline), _READINGS_TRIED):
        shows_the_start = given.is_shown_on(reading.boards)
        result = _result_of(reading, given, max_boards)
        is_right = isinstance(result, VerdictText) and result.verdict.is_right
        if from_the_start and not (shows_the_start or is_right):
            continue
        earlier = [each.result for each in outcomes]
        outcomes.append(CheckOutcome(result, reading.boards))
        if shows_the_start:
            from_the_start.append(outcomes[-1])
        if isinstance(result, VerdictText) and _is_final(result.verdict, earlier):
            return outcomes[-1]
    # A wrong cell with no known cause counts only on the best reading that has any change.
    changing = [each for each in outcomes if each.boards and each.boards.differs().any()]
    # If the output can be read as a right run from the start, no other reading can prove it wrong.
    agreeing = [each for each in from_the_start if isinstance(each.result, TooLittleEvidence)]
    nothing = CheckOutcome(NoVerdict(_NO_BOARD if shown.last_lines() else "shows nothing"))
    return (agreeing or changing or outcomes or [nothing])[0]


def _is_final(verdict: Verdict, earlier: Sequence[VerdictText | NoVerdict]) -> bool:
    """Return whether to accept `verdict`, and stop trying other ways to read the output's boards.

    `earlier` has the outcomes of the ways that were tried before this one.
    """
    if not verdict.explains_every_board:
        return False
    if not earlier:
        return True
    if verdict.causes and verdict.causes[0].cause == "other-rule":
        return False  # an inferred rule can fit even a nonsensical reading
    first = earlier[0]
    if isinstance(first, NoVerdict):
        return True
    if verdict.causes and verdict.boards.unseen.mean() > first.verdict.boards.unseen.mean():
        return False  # unseen cells are assumed correct, so they fit any cause
    # The best reading has a wrong cell. This reading must not avoid it just by omitting boards.
    skips = any(transition.generations > 1 for transition in verdict.comparison.transitions)
    leaves_out = skips and 2 * verdict.boards_read <= first.verdict.boards_read + 1
    return not leaves_out and verdict.boards_read > len(first.verdict.comparison.transitions)


def _result_of(reading: Reading, given: Given, max_boards: int) -> VerdictText | NoVerdict:
    """Judge the first `max_boards` boards of one interpretation of the output (`reading`).

    Return the verdict, or the reason why there is none.
    """
    task = given.task
    try:
        verdict = judge_from_the_start(reading.boards.part(slice(max_boards)), given)
    except OtherStart as refusal:
        steps = VerdictText(refusal.verdict, reading, task)
        words = "right" if steps.verdict.is_right else f"wrong ({next(steps.cause_lines())})"
        own = f"from its own first board, its steps are {words}: {steps.findings()}"
        return NoVerdict(f"{refusal.cause}; {own}", is_life=True)
    except NoVerdict as refusal:
        is_named = given.field_size and refusal.advice == NAME_THE_FIELD
        return NoVerdict(refusal.reason, refusal.is_life) if is_named else refusal
    return VerdictText(verdict, reading, task, given.generation)
