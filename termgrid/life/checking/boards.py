"""The Life boards read from a program's output, and comparing each with a simulated one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import Array, bounds_of, reframed

Board = NDArray[np.bool_]  # live cells, by row and column
Step = Callable[[Board], Board]  # computes one generation

MIN_SIDE = 3  # on a smaller field, a cell would count one neighbour twice
MAX_SKIP = 1024  # generations from one board to the next
MAX_LIKELY_SKIP = 12
_CELLS_LOOKED_AHEAD = 20_000_000
_MAX_UNVERIFIED_SHARE = 0.25  # of visible cells that may depend on unknown ones after a skip
MIN_SHOWINGS_IF_COMPLETE = 3  # a board that is shown this many times is fully drawn


class Boards(NamedTuple):
    """A program's boards, as arrays by board, row and column. Their first cell is (0, 0)."""

    alive: Array
    unseen: Array  # under text, or not drawn yet
    view: Box  # where a live cell would be visible; any part outside the arrays is blank
    is_drawn: bool  # whether the program wrote every cell of the view, so that its size is known
    is_dead_blank: bool
    screens_skipped: int = 0  # screens without a board, between the first board and the last
    may_be_half_drawn: bool = False

    @classmethod
    def of(cls, alive: Array, unseen: Array, view: Box, is_drawn: bool, is_blank: bool) -> "Boards":
        """Build `Boards` from per-screen arrays, dropping text screens and leading empty ones."""
        rows_with_text = (unseen & ~unseen.all(axis=0)).any(axis=2).sum(axis=1)
        is_a_board = 2 * rows_with_text < alive.shape[1]
        has_life = alive.any(axis=(1, 2))
        is_a_board &= has_life | (rows_with_text == 0)
        if has_life.any():
            is_a_board &= (has_life & is_a_board).cumsum() > 0
        kept = np.flatnonzero(is_a_board)
        skipped = int((np.diff(kept) - 1).sum())
        return cls(alive[kept] & ~unseen[kept], unseen[kept], view, is_drawn, is_blank, skipped)

    @property
    def box(self) -> Box:
        """Return the rectangle at (0, 0) with the width and height of one board."""
        _, height, width = self.alive.shape
        return Box(0, 0, width, height)

    def part(self, numbers: slice) -> "Boards":
        return self._replace(alive=self.alive[numbers], unseen=self.unseen[numbers])

    def differs(self) -> Array:
        """Return, for each board after the first, whether it visibly differs from the previous."""
        is_seen = ~(self.unseen[1:] | self.unseen[:-1])
        return np.asarray(((self.alive[1:] != self.alive[:-1]) & is_seen).any(axis=(1, 2)))

    def changes(self) -> tuple[Array, Array]:
        """Return the consecutive boards that differ, as two arrays: the earlier and the later."""
        differs = self.differs()
        return self.alive[:-1][differs], self.alive[1:][differs]

    def has_cycled(self) -> bool:
        """Return whether the last board recurs after a different board has been shown."""
        is_same = (self.alive == self.alive[-1]).all(axis=(1, 2))
        return bool((is_same[:-1] & ~is_same[1:]).any())

    def live_bounds(self) -> Box:
        """Return the bounding box of every cell that was ever alive."""
        return bounds_of(np.asarray(self.alive.any(axis=0))) or NO_BOX

    def between_rulers(self) -> Box:
        """Return the board's visible rectangle without its first and last rows.

        Those may be separator lines that are drawn with the dead cells' character.
        """
        return self.view._replace(top=1, height=self.view.height - 2)

    def within(self, box: Box, cells: Array) -> Array:
        """Crop or pad one board, or one mask of unseen cells, to `box`."""
        own = self.box
        return cells if box == own else reframed(cells, own, box)


class CandidateField(NamedTuple):
    """A guess at the grid that the checked program simulates, and the part of it that is shown.

    Both are rectangles in the coordinates of the boards read from its output.
    """

    box: Box
    shown: Box  # the part that can be seen
    hidden_start: Board | None = None  # initial state of the whole box, if hidden cells are known

    @property
    def is_all_shown(self) -> bool:
        return self.shown == self.box


class Transition(NamedTuple):
    """Two consecutive boards from a program's output, and what the second was expected to be."""

    number: int  # of the later board
    generations: int
    before: Board
    after: Board  # as it was shown; cells that were not seen are taken from `expected`
    expected: Board

    @property
    def agrees(self) -> bool:
        return np.array_equal(self.after, self.expected)


class Comparison(NamedTuple):
    """The result of checking each output board against a simulation, up to the first mismatch."""

    transitions: list[Transition]
    has_failed: bool = False
    is_stuck: bool = False  # the last board keeps repeating, though it should change


def compare_boards(boards: Boards, field: CandidateField, step: Step, skip: int) -> Comparison:
    """Advance each board `skip` generations with the function `step`, and compare with the next.

    Repeated boards are ignored, as is a half-drawn board if the expected one follows. A board
    may also be a few generations ahead, since a program or its terminal may drop frames.
    """
    simulation = _Simulation(boards, field, step)
    transitions: list[Transition] = []
    tentative: list[Transition] = []  # to boards that disagree, but may only be half drawn
    repeats = 0
    max_repeats = 0
    for number in range(1, len(boards.alive)):
        transition = simulation.transition_to(number, skip)
        is_a_repeat = simulation.is_a_repeat(number)
        if not (tentative or is_a_repeat or transition.agrees):
            transition = simulation.any_transition_to(number, MAX_LIKELY_SKIP) or transition
        if transition.agrees:
            transitions.append(transition)
            simulation.accept(transition)
            tentative = []
            max_repeats = max(max_repeats, repeats)
            repeats = 0
        elif is_a_repeat and not tentative:
            repeats += 1
        elif (transition.after & ~transition.before & ~transition.expected).any():
            # A half-drawn board cannot show a cell that is alive in neither generation.
            first_wrong = tentative[0] if tentative else transition
            return Comparison([*transitions, first_wrong], has_failed=True)
        else:
            tentative.append(transition)
    is_cut_off = boards.may_be_half_drawn and len(tentative) < MIN_SHOWINGS_IF_COMPLETE
    if tentative and not (is_cut_off and all(map(_is_drawn_in_part, tentative))):
        return Comparison([*transitions, tentative[0]], has_failed=True)
    return Comparison(transitions, is_stuck=repeats >= max_repeats + MIN_SHOWINGS_IF_COMPLETE)


def first_skip(boards: Boards, field: CandidateField, step: Step, longest: int) -> int | None:
    """Return how many generations pass between the first board and the next different one.

    The function `step` computes one generation. Return None if no count up to `longest` matches,
    and 1 if the board never changes. Fewer counts are tried on a large field.
    """
    differs = boards.differs()
    if not differs.any():
        return 1
    affordable = max(_CELLS_LOOKED_AHEAD // (field.box.width * field.box.height), 2)
    number = int(differs.argmax()) + 1
    simulation = _Simulation(boards, field, step)
    transition = simulation.any_transition_to(number, min(longest, affordable), may_be_empty=True)
    return transition.generations if transition else None


def recomputed(step: Step, transition: Transition) -> Transition:
    """Return `transition` with a new expected board: its earlier board run through `step`.

    The function `step` computes one generation, and is applied once for each that passed.
    """
    cells = transition.before
    for _ in range(transition.generations):
        cells = step(cells)
    return transition._replace(expected=cells)


def reproduces(step: Step, transitions: Iterable[Transition]) -> bool:
    """Return whether the update function `step` turns each earlier board into the expected one."""
    return all((recomputed(step, each).expected == each.expected).all() for each in transitions)


def _is_drawn_in_part(transition: Transition) -> bool:
    """Return whether the board is as expected up to some cell, and then blank or unchanged."""
    rest = np.s_[int((transition.after != transition.expected).argmax()) :]
    after = transition.after.ravel()[rest]
    return not after.any() or np.array_equal(after, transition.before.ravel()[rest])


class _Simulation:
    """Simulates forward from the last accepted board, and tracks which cells are unknown."""

    def __init__(self, boards: Boards, field: CandidateField, step: Step) -> None:
        self._boards = boards
        self._field = field
        self._step = step
        self._is_shown = np.zeros(field.box.size[::-1], bool)
        self._is_shown[field.shown.slices_in(field.box)] = True
        self._cells = boards.within(field.box, boards.alive[0])
        self._unknown = boards.within(field.box, boards.unseen[0])
        if field.hidden_start is not None:
            self._cells = np.where(self._is_shown & ~self._unknown, self._cells, field.hidden_start)
            self._unknown = np.zeros_like(self._unknown)
        self._future = [self._cells]  # by generations since the last accepted board
        self._latest: dict[int, tuple[Board, Board]] = {}  # caches the last result of `_seen`

    def transition_to(self, number: int, generations: int) -> Transition:
        """Simulate `generations` ahead, and pair the result with output board `number`."""
        while len(self._future) <= generations:
            self._future.append(self._step(self._future[-1]))
        expected = self._future[generations]
        after, is_seen = self._seen(number)
        if generations <= MAX_LIKELY_SKIP and self._unknown.any():
            # Cells that depend on unknown cells cannot be verified, so they are assumed correct.
            is_trusted = is_seen & spread(self._unknown, generations)
            if generations == 1 or is_trusted.sum() < _MAX_UNVERIFIED_SHARE * is_seen.sum():
                expected = np.where(is_trusted, after, expected)
        after = np.where(is_seen, after, expected)
        return Transition(number, generations, self._cells, after, expected)

    def is_a_repeat(self, number: int) -> bool:
        cells, is_seen = self._seen(number)
        return not (is_seen & ~self._unknown & (cells != self._cells)).any()

    def _seen(self, number: int) -> tuple[Board, Board]:
        """Return board `number` fitted to the simulated grid, and a mask of its visible cells."""
        if number not in self._latest:
            boards = self._boards
            box = self._field.box
            is_seen = self._is_shown & ~boards.within(box, boards.unseen[number])
            self._latest = {number: (boards.within(box, boards.alive[number]), is_seen)}
        return self._latest[number]

    def any_transition_to(
        self, number: int, longest_skip: int, may_be_empty: bool = False
    ) -> Transition | None:
        """Simulate until the result matches output board `number`, and return that transition.

        Return None if nothing matches within `longest_skip` generations. An empty board can match
        only with `may_be_empty`.
        """
        if number < len(self._boards.alive) and (may_be_empty or self._boards.alive[number].any()):
            for generations in range(1, longest_skip + 1):
                transition = self.transition_to(number, generations)
                if transition.agrees:
                    return transition
        return None

    def accept(self, transition: Transition) -> None:
        """Make the transition's later board the state from which the simulation continues."""
        if self._unknown.any():
            unseen = self._boards.within(self._field.box, self._boards.unseen[transition.number])
            self._unknown = spread(self._unknown, transition.generations) & unseen
        self._cells = transition.after
        self._future = [transition.after]


def spread(cells: Board, distance: int) -> Board:
    """Dilate the mask `cells` by `distance`, wrapping around the edges."""
    for _ in range(min(distance, max(cells.shape) // 2)):
        for axis in 0, 1:
            cells = cells | np.roll(cells, 1, axis) | np.roll(cells, -1, axis)
    return cells
