"""Reading a Life program's output piece by piece, and judging it until there is enough evidence."""

import math
import time
from argparse import Namespace
from contextlib import suppress
from enum import Enum, auto

from termgrid.base import Work
from termgrid.life.checking.explain import VerdictText
from termgrid.life.checking.read import CapturedOutput
from termgrid.life.checking.search import CheckOutcome, outcome_of
from termgrid.life.checking.start import Given
from termgrid.life.checking.verdict import NoVerdict
from termgrid.life.cli.check_output import FileOutput, ProgramOutput
from termgrid.vt.bursts import MAX_BURST_WEIGHT, Burst

DEFAULT_FRAMES = 1000
_MAX_READ_WITHOUT_BOARD = 1 << 21  # characters
_MAX_READ = 1 << 25  # characters
_BOARDS_TO_CONFIRM = 16  # so that a late mistake or a crash can show
_BOARDS_TO_CHOOSE = 200  # while later boards could still resolve an ambiguity


class StopReason(Enum):
    """Why an attempt stopped reading."""

    END_OF_OUTPUT = auto()
    ENOUGH = auto()
    TIMEOUT = auto()


class Attempt:
    """Reads output incrementally, and judges it again when its length or pause count has grown.

    Analysis stops at `deadline`, a `time.monotonic` value.
    """

    def __init__(
        self,
        options: Namespace,
        given: Given,
        output: FileOutput | ProgramOutput,
        deadline: float = math.inf,
    ) -> None:
        self.given = given
        self.output = output
        self.outcome = CheckOutcome(NoVerdict("could not be analysed in time"))
        self.stop_reason = StopReason.TIMEOUT
        self.shown = CapturedOutput([], 0, None, is_cut_off=False)
        self._options = options
        self._deadline = deadline
        self._max_boards = options.frames or DEFAULT_FRAMES
        self._bursts: list[Burst] = []
        self._length = 0
        self._pauses = 0

    @property
    def shows_the_start(self) -> bool:
        result, boards = self.outcome
        if isinstance(result, VerdictText):
            return result.verdict.is_from_the_start
        return boards is not None and self.given.is_shown_on(boards)

    @property
    def boards_read(self) -> int:
        return len(self.outcome.boards.alive) if self.outcome.boards else 0

    @property
    def has_settled(self) -> bool:
        """Return whether the boards repeat, or have reached one that never changes."""
        boards = self.outcome.boards
        if not boards:
            return False
        last = boards.alive[-1]
        return boards.has_cycled() or bool((self.given.task.step(last) == last).all())

    def read(self, until: float) -> Work[None]:
        """Read and judge output until the time `until`, or until there is enough evidence."""
        next_length = max(2 * self._length, MAX_BURST_WEIGHT)
        next_pauses = self._pauses + 1
        for burst in self.output.bursts(until):
            self._bursts.append(burst)
            self._length += len(burst.text)
            self._pauses += bool(burst.text) and burst.ends_in_pause
            if self._length >= next_length or self._pauses >= next_pauses:
                self._judge(is_cut_off=True)
                if self._is_enough():
                    self.stop_reason = StopReason.ENOUGH
                    return
                next_length = max(2 * self._length, MAX_BURST_WEIGHT)
                next_pauses = self._pauses + 1 + self._pauses // 4
            yield min(self.boards_read / _BOARDS_TO_CONFIRM, 1)
        self.stop_reason = StopReason.END_OF_OUTPUT if self.output.has_ended else StopReason.TIMEOUT
        self._judge(is_cut_off=not self.output.has_ended)

    def _judge(self, is_cut_off: bool) -> None:
        """Update the outcome. If the deadline passes first, keep the previous outcome."""
        # Some screens are repeats, or have no board.
        max_screens = 2 * self._max_boards + _BOARDS_TO_CONFIRM
        with suppress(TimeoutError):
            self._check_deadline()
            self.shown = CapturedOutput(self._bursts, max_screens, self._options.rows, is_cut_off)
            self.outcome = outcome_of(
                self.shown, self.given, self._max_boards, self._check_deadline
            )
            return
        self.stop_reason = StopReason.TIMEOUT

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _is_enough(self) -> bool:
        """Return whether to stop reading, because of the evidence or a limit on size."""
        result = self.outcome.result
        if not self.outcome.is_life:
            enters = self.output.enters_read if isinstance(self.output, ProgramOutput) else 0
            is_asking = enters >= _BOARDS_TO_CONFIRM and self.boards_read < enters // 2
            is_long = (
                self._length >= _MAX_READ_WITHOUT_BOARD or self.boards_read >= _BOARDS_TO_CHOOSE
            )
            return is_asking or is_long
        if self.boards_read >= self._max_boards or self._length >= _MAX_READ:
            return True
        wanted = _BOARDS_TO_CONFIRM if self.has_settled else _BOARDS_TO_CHOOSE
        if isinstance(result, VerdictText) and not result.verdict.is_right:
            verdict = result.verdict
            has_rivals = len({mistake.cause for mistake in verdict.causes} - {"dead-rim"}) > 1
            later = verdict.boards_read - len(verdict.comparison.transitions)
            return later >= (wanted if has_rivals else _BOARDS_TO_CONFIRM // 2)
        if self._options.frames or isinstance(self.output, FileOutput):
            return False
        if isinstance(result, NoVerdict):
            return self.boards_read >= wanted
        steps = len(result.verdict.comparison.transitions)
        is_tested = self.has_settled or not result.untested
        return is_tested and steps >= _BOARDS_TO_CONFIRM
