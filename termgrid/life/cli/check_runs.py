"""`--check-run`: running the program with each kind of input in turn, until one gives a verdict."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from termgrid.base import finish
from termgrid.life.checking.explain import VerdictText
from termgrid.life.checking.verdict import NoVerdict
from termgrid.life.cli.arguments import CHECK_TIMEOUT
from termgrid.life.cli.check_attempt import DEFAULT_FRAMES, Attempt, StopReason
from termgrid.life.cli.check_output import ProgramOutput
from termgrid.life.cli.check_start import CheckStart
from termgrid.scene import Launch

# Fractions of the timeout.
_FIRST_RUN = 1 / 5
_OTHER_FORM = 1 / 12
_LAST_ANALYSIS = 1 / 10


class _RunRank(IntEnum):
    """How informative a run was, in ascending order."""

    NOTHING = auto()
    LIFE = auto()  # the output looks like Life, but there is no verdict
    THE_START = auto()  # the output shows the starting pattern, but there is no verdict
    PROVISIONAL_VERDICT = auto()  # on boards that were not traced to the start
    FULL_VERDICT = auto()


class ProgramRun(NamedTuple):
    """A finished run of the program. `how` describes its input, or is empty for the default."""

    attempt: Attempt
    output: ProgramOutput
    how: str

    @property
    def result(self) -> VerdictText | NoVerdict:
        """Return the verdict on the boards, or a `NoVerdict` if the run makes it unreliable."""
        result = self.attempt.outcome.result
        warning = self._warning_for(result) if isinstance(result, VerdictText) else None
        return warning or result

    @property
    def rank(self) -> _RunRank:
        result = self.result
        if isinstance(result, VerdictText):
            is_cut_short = self.may_be_misread and self.attempt.stop_reason is StopReason.TIMEOUT
            is_final = result.verdict.explains_every_board and not is_cut_short
            is_full = is_final or result.verdict.is_from_the_start
            return _RunRank.FULL_VERDICT if is_full else _RunRank.PROVISIONAL_VERDICT
        if self.attempt.shows_the_start:
            return _RunRank.THE_START
        return _RunRank.LIFE if result.is_life else _RunRank.NOTHING

    @property
    def may_be_misread(self) -> bool:
        return self.output.has_read_stdin and not self.attempt.shows_the_start

    def _warning_for(self, text: VerdictText) -> NoVerdict | None:
        verdict = text.verdict
        agrees = f"agrees as far as generation {text.generations[-1]}"
        if verdict.is_right and self.output.failure():
            return NoVerdict(agrees, is_life=True)
        is_early = self.attempt.stop_reason is StopReason.TIMEOUT and not self.attempt.has_settled
        if verdict.is_right and is_early and verdict.field.is_all_shown and not text.edges():
            return NoVerdict(f"{agrees}, but has not yet shown what its edges do", is_life=True)
        # A misread start can leave values other than 0 and 1 in the cells, for one generation.
        is_wrong_at_once = not verdict.is_right and len(verdict.comparison.transitions) == 1
        has_sure_cause = any(mistake.cause != "other-rule" for mistake in verdict.causes)
        if self.may_be_misread and is_wrong_at_once and not has_sure_cause:
            reason = "does not show the start that it read, and its first step is not Life's"
            return NoVerdict(reason, True, "give a start in its own format as INPUT")
        return None


class Runner:
    """Runs the program one or more times, all within the timeout."""

    def __init__(self, launch: Launch) -> None:
        options = launch.options
        self.timeout: float = options.timeout or CHECK_TIMEOUT
        self.runs: list[ProgramRun] = []
        self._launch = launch
        is_endless = options.frames and not options.timeout  # --frames alone has no timeout
        self._deadline = math.inf if is_endless else time.monotonic() + self.timeout

    def best_run(self, starts: Iterator[CheckStart]) -> ProgramRun:
        """Return the first run with a full verdict, or else the most informative run."""
        for run in self._experiments(starts):
            self.runs.append(run)
            if run.rank is _RunRank.FULL_VERDICT or time.monotonic() >= self._last_read:
                break
        return max(self.runs, key=lambda each: (each.rank, each.attempt.boards_read))

    @property
    def _last_read(self) -> float:
        return self._deadline - _LAST_ANALYSIS * self.timeout

    def _experiments(self, starts: Iterator[CheckStart]) -> Iterator[ProgramRun]:
        """Yield a run for each kind of input that is worth trying, given the runs before it."""
        first = next(starts)
        if self._launch.options.keys is not None:
            yield self._run(first, None, math.inf, "")
            return
        for start in chain([first], starts):
            how = start.form and f"the start as {start.form}"
            run = self._run(start, start.text, _OTHER_FORM if how else _FIRST_RUN, how)
            yield run
            if run.output.has_read_stdin and run.attempt.shows_the_start:
                how = f"{how or 'the start'}, followed by empty lines"
                yield self._run(start, start.text + "\n" * DEFAULT_FRAMES, _FIRST_RUN, how)
                return
            has_its_own_start = sum(each.attempt.outcome.is_life for each in self.runs) > 1
            if has_its_own_start or not run.output.has_read_stdin:
                break
        opening = self.runs[0].attempt
        if opening.outcome.is_life and opening.stop_reason is StopReason.TIMEOUT:
            yield self._run(first, first.text, math.inf, "")
        yield self._run(first, None, math.inf, "a terminal on its stdin")

    def _run(self, start: CheckStart, text: str | None, share: float, how: str) -> ProgramRun:
        """Run and judge the program once, with `text` on stdin, for a `share` of the timeout.

        It gets the remaining time too if other input would not help. `how` describes the input.
        """
        with ExitStack() as resources:
            output = ProgramOutput(self._launch, resources, start, text)
            attempt = Attempt(self._launch.options, start.given, output, self._deadline)
            until = min(time.monotonic() + share * self.timeout, self._last_read)
            finish(attempt.read(until), "checking")
            has_taken_it = attempt.outcome.is_life and attempt.shows_the_start
            if attempt.stop_reason is StopReason.TIMEOUT and (
                has_taken_it or not output.has_read_stdin
            ):
                finish(attempt.read(self._last_read), "checking")
        return ProgramRun(attempt, output, how)
