"""Comparing a program's boards with the truth on one field, and what that can prove."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import numpy as np

from termgrid.base import InputError
from termgrid.life.checking.boards import (
    CELLS_BEYOND_CHANCE,
    Board,
    cut_to,
    is_shifted,
    shared_part,
)
from termgrid.life.checking.layout import Layout
from termgrid.life.checking.mistakes import Mistake, Task
from termgrid.life.checking.placement import Placement
from termgrid.life.checking.tracking import (
    LONGEST_LIKELY_SKIP,
    Match,
    Step,
    Track,
    Tracker,
)

_STRAYS_IN_A_ROW = 8
_FEWEST_CELLS_FOR_A_CAUSE = 3  # wrong ones, over all the frames
_CLOSE, _RELATED = 1 / 3, 1 / 10  # as `shared_part`; two unrelated soups share about a fifth
_FEW_BOARDS = 3


class NoRunError(InputError):
    """Says that the output shows no run from the start. What it does show may tell why."""


class Pair(NamedTuple):
    """Holds one of their frames and the true one. Cells that they do not show count as true."""

    generation: int
    theirs: Board
    true: Board
    before: Board | None  # the true generation before

    @property
    def wrong(self) -> Board:
        return np.asarray(self.theirs != self.true)


class Verdict(NamedTuple):
    placement: Placement
    pairs: list[Pair]
    mistakes: Sequence[Mistake] = ()  # each gives all of their frames
    has_cycled: bool = False
    note: str = ""

    @property
    def first_wrong(self) -> int | None:
        return next((n for n, pair in enumerate(self.pairs) if pair.wrong.any()), None)


class Trial:
    """Compares their boards with the truth, supposing that the field lies at `placement`."""

    def __init__(
        self, task: Task, layout: Layout, placement: Placement, boards: Sequence[Board], reach: int
    ) -> None:
        self.placement, self._task, self._layout = placement, task, layout
        self._start = placement.start(layout)
        self._boards = [cut_to(placement.view, board) for board in boards]
        self.track = self._followed(task.step, reach, _STRAYS_IN_A_ROW)

    @property
    def boards_agreed(self) -> int:
        """Return the number of boards before the first stray, or up to the last that is new."""
        matches, strays, _ = self.track
        return strays[0] if strays else matches[-1].number + 1 if matches else 0

    @property
    def may_blame(self) -> bool:
        """A field whose size is not known has no rows and columns in which to name wrong cells."""
        return bool(self.track.strays) and not self.placement.is_endless

    def fit(self) -> float:
        """Say how nearly each board follows from the one before, from 0 to 1."""
        boards, step = [self._start[self.placement.shown], *self._boards], self._task.step
        shares = [shared_part(step(before), after) for before, after in pairwise(distinct(boards))]
        return sum(shares) / max(len(shares), 2)

    def agreement(self) -> Verdict:
        """Return the verdict that the strays are no mistakes, if enough was shown to say so."""
        matches, strays, has_cycled = self.track
        if not matches:
            raise NoRunError(self._misread_start())
        last, step = matches[-1], self._task.step
        has_settled = has_cycled or np.array_equal(step(step(last.cells)), last.cells)
        is_stuck = len(self._boards) - last.number > _FEW_BOARDS and not has_settled
        if not last.generation and not strays:
            raise NoRunError(
                "shows nothing new after the start, or goes on with more than one live mark"
            )
        agrees = f"agrees as far as generation {last.generation}"
        if not last.generation or (strays and strays[-1] > last.number and not has_settled):
            doubt = "it may be a new game, a picture that has moved, or a board copied wrongly"
            raise InputError(f"{agrees}, but what follows is too unlike that to judge; {doubt}")
        if len(matches) == 1 and last.cells.sum() < CELLS_BEYOND_CHANCE:
            raise NoRunError(f"shows only generation {last.generation}")
        if is_stuck and len(matches) < _FEW_BOARDS:
            doubt = "it may never take up the new board as its own"
            raise InputError(f"{agrees}, and then only repeats itself; {doubt}")
        note = f"it shows nothing new after generation {last.generation}" if is_stuck else ""
        note = "left out frames that show something else" if strays else note
        return self._verdict(matches)._replace(has_cycled=has_cycled, note=note)

    def explanation(self) -> Verdict | None:
        """Return the verdict that names every mistake which gives all of their frames, if any."""
        whole = (cut_to(self.placement.field, b, self.placement.view[:2]) for b in self._boards)
        reach = LONGEST_LIKELY_SKIP * (1 + (self.track.longest_skip > 1))  # some steps are slow
        found = []
        for mistake in self._task.usual_mistakes(list(distinct([self._start, *whole]))):
            track = self._followed(mistake.step, reach, most_strays=1)
            if not track.strays and self._gets_past_the_stray(track):
                verdict = self._verdict(track.matches)
                if sum(pair.wrong.sum() for pair in verdict.pairs) >= _FEWEST_CELLS_FOR_A_CAUSE:
                    found.append((mistake, verdict))
        # Counting itself is a rule too, and the narrower cause says more.
        found = [each for each in found if each[0].cause != "other-rule"] or found
        return found[0][1]._replace(mistakes=[mistake for mistake, _ in found]) if found else None

    def conviction(self) -> Verdict | None:
        """Return the verdict of wrong with no cause, if some stray can only be a wrong step."""
        for number in self.track.strays if self.may_blame else ():
            pair, *_ = guesses = self._guesses(number)
            if self._is_a_wrong_step(number, guesses):
                agreed = [match for match in self.track.matches if match.number < number]
                skip = pair.generation - (agreed[-1].generation if agreed else 0)
                later = islice(distinct(self._boards[number:]), _STRAYS_IN_A_ROW + 1)
                shown = ((pair.generation + n * skip, board) for n, board in enumerate(later))
                return Verdict(self.placement, self._pairs([*self._shown(agreed), *shown]))
        return None

    def _followed(self, step: Step, reach: int, most_strays: int) -> Track:
        tracker = Tracker(self._start, step, self.placement.shown, reach)
        return tracker.follow(self._boards, most_strays)

    def _gets_past_the_stray(self, track: Track) -> bool:
        """Tracking ends early after a cycle, but a cause has to give what the truth does not."""
        return bool(track.matches) and track.matches[-1].number >= self.track.strays[0]

    def _verdict(self, matches: Sequence[Match]) -> Verdict:
        return Verdict(self.placement, self._pairs(self._shown(matches)))

    def _shown(self, matches: Sequence[Match]) -> list[tuple[int, Board]]:
        return [(match.generation, self._boards[match.number]) for match in matches]

    def _pairs(self, shown: Iterable[tuple[int, Board]]) -> list[Pair]:
        pairs, step = [], self._task.step
        before, true, generation = None, self._start, 0
        for wanted, board in shown:
            while generation < wanted:
                before, true, generation = true, step(true), generation + 1
            theirs = true.copy()
            theirs[self.placement.shown] = board
            pairs.append(Pair(generation, theirs, true, before))
        return pairs

    def _guesses(self, number: int) -> list[Pair]:
        """Return a stray at each generation that it may be meant as, with the likeliest first.

        That is the one at the usual distance, unless it is far more like another.
        """
        earlier = [match.generation for match in self.track.matches if match.number < number]
        first = earlier[-1] + 1 if earlier else 0
        usual = 2 * earlier[-1] - earlier[-2] if len(earlier) > 1 else max(first, 1)
        generations = sorted({usual, *range(first, first + LONGEST_LIKELY_SKIP)})
        pairs = self._pairs((generation, self._boards[number]) for generation in generations)
        return sorted(pairs, key=lambda pair: pair.wrong.sum() * (1 + (pair.generation != usual)))

    def _is_a_wrong_step(self, number: int, guesses: list[Pair]) -> bool:
        """It could also be a misread start, a picture that has moved, or a new game."""
        theirs, matches, layout = self._boards[number], self.track.matches, self._layout
        truths = [pair.true[self.placement.shown] for pair in guesses]
        likeness = shared_part(theirs, truths[0])
        # Without that, the field's size is a guess, and so may be where one board ends.
        is_size_known = self.placement.field == layout.start_box or (
            layout.has_edges and not layout.period
        )
        if not (guesses[0].generation and is_size_known):
            return False
        if any(is_shifted(theirs, true) for true in truths):
            return False
        if not matches or number < matches[0].number:
            return number == 0 and likeness >= _CLOSE and self._breaks_the_rule(number)
        if likeness >= _CLOSE or number < matches[-1].number:
            return likeness >= _CLOSE
        return not theirs.any() or (likeness >= _RELATED and self._breaks_the_rule(number))

    def _breaks_the_rule(self, number: int) -> bool:
        """Say whether their next board does not follow from that one, whatever it should be."""
        field, view = self.placement
        shown = list(islice(distinct(self._boards[number:]), 2))
        cells = cut_to(field, shown[0], view[:2])
        for skip in range(1, LONGEST_LIKELY_SKIP + 1):
            cells = self._task.step(cells)
            rim = 0 if field == view and self._layout.has_edges else skip  # unseen cells reach it
            inner = np.s_[rim : view.height - rim, rim : view.width - rim]
            if np.array_equal(cells[self.placement.shown][inner], shown[-1][inner]):
                return not shown[-1][inner].size and skip > 1
        return len(shown) > 1

    def _misread_start(self) -> str:
        wrong = np.argwhere(self._start[self.placement.shown] != self._boards[0])
        (row, column), cells = wrong[0], f"{len(wrong)} cell{'s' * (len(wrong) > 1)}"
        place = f"from row {row}, column {column}"
        return f"its first board differs from the start in {cells}, {place}"


def distinct(boards: Iterable[Board]) -> Iterator[Board]:
    """Yield the boards without those that are the same as the one before."""
    return (next(same) for _, same in groupby(boards, lambda board: board.tobytes()))
