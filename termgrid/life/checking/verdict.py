"""What a check concludes: a verdict, or the reason why there is none."""

from collections.abc import Sequence
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.life.checking.boards import Boards, CandidateField, Comparison
from termgrid.life.checking.causes import Mistake

NAME_THE_FIELD = "--field WIDTHxHEIGHT says which it runs"


class NoVerdict(InputError):
    """Raised when output cannot be judged, with the reason and any advice.

    `is_life` means that the boards come from a Life program, so more of them may give a verdict.
    """

    def __init__(self, reason: str, is_life: bool = False, advice: str = "") -> None:
        super().__init__(f"{reason}; {advice}" if advice else reason)
        self.reason = reason
        self.is_life = is_life
        self.advice = advice


class TooLittleEvidence(NoVerdict):
    """Raised when every board follows the rule, but too few cells change to prove it correct."""


class Verdict(NamedTuple):
    """The conclusion on whether a program's boards are correct Life.

    If they are not, the last pair of boards in `comparison` shows the wrong cells.
    """

    boards: Boards
    field: CandidateField
    comparison: Comparison
    size: tuple[int, int] | None  # None unless the boards determine it
    causes: Sequence[Mistake] = ()
    knows_the_edges: bool = True
    is_from_the_start: bool = False
    shows_first: bool = True  # False if the program omitted the start, which was prepended
    notes: Sequence[str] = ()

    @property
    def boards_read(self) -> int:
        return len(self.boards.alive)

    @property
    def is_right(self) -> bool:
        return not self.comparison.has_failed

    @property
    def explains_every_board(self) -> bool:
        return self.is_right or bool(self.causes)
