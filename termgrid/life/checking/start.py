"""Comparing a program's first board with the starting pattern that it was given."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, Cell
from termgrid.base.arrays import Array, bounds_of, reframed
from termgrid.life.checking.boards import Board, Boards, CandidateField, Comparison, Transition
from termgrid.life.checking.causes import TRANSPOSED, Task
from termgrid.life.checking.prove import Known, judge
from termgrid.life.checking.scoring import UNRELATED, best_overlap
from termgrid.life.checking.verdict import NoVerdict, Verdict

LATEST_FIRST = 10  # the latest generation that a program may show first


class Given(NamedTuple):
    """What the user has specified about the run, through options and a starting pattern."""

    task: Task
    starts: list[Board]  # the starting pattern, then other ways a program may parse its file
    has_size: bool = False  # whether the start's rows and columns may be the field's
    field_size: tuple[int, int] | None = None  # if an option or the file names it
    is_offered: bool = False  # the start is optional, so the program may ignore it
    generation: int = 0  # as recorded in the starting pattern's file

    def is_shown_on(self, boards: Boards) -> bool:
        """Return whether the first board has exactly the start's live cells, at any offset."""
        first = _cropped(boards.alive[0])
        return any(np.array_equal(_cropped(start), first) for start in self.starts)


def _cropped(cells: Board) -> Board:
    return cells[(bounds_of(cells) or NO_BOX).slices_in(NO_BOX)]


class _PlacedStart(NamedTuple):
    """A starting pattern, and its position in the boards' coordinates."""

    cells: Board
    box: Box


_CornerFinder = Callable[[Board, Boards, Given], Iterator[Cell]]


class OtherStart(NoVerdict):
    """Raised when a program's output does not begin with the starting pattern it was given.

    `verdict` says whether the output is right apart from that.
    """

    def __init__(self, cause: str, verdict: Verdict) -> None:
        super().__init__(cause, is_life=True)
        self.verdict = verdict


def judge_from_the_start(boards: Boards, given: Given) -> Verdict:
    """Judge a program's boards, including whether they begin from the starting pattern.

    Raise `OtherStart` if they do not, unless there is no such pattern or it was optional.
    """
    for find_corners in _corner_if_same_size, _corners_by_overlap:
        for start in given.starts:
            if verdict := _judge_from(start, boards, given, find_corners):
                return verdict
        for start in given.starts[:1]:
            if verdict := _judge_transposed(start, boards, given, find_corners):
                return verdict
    verdict = _judge_on(boards, given, None)
    if given.starts and not given.is_offered:
        raise OtherStart(_how_it_differs(given.starts[0], boards), verdict)
    return verdict


def _judge_from(
    start: Board, boards: Boards, given: Given, find_corners: _CornerFinder
) -> Verdict | None:
    """Return a verdict if the first board is the pattern `start` or evolves from it, else None."""
    for corner in find_corners(start, boards, given):
        place = _box_at(corner, start)
        placed = _PlacedStart(start, place)
        if seen := _showing(start, place, boards):
            return _judge_on(seen, given, placed, shows_the_start=True)
        with suppress(NoVerdict):
            verdict = _judge_on(_preceded_by(start, place, boards), given, placed)
            follows = verdict.explains_every_board or len(verdict.comparison.transitions) > 1
            if follows or not _judge_on(boards, given, None).is_right:
                return verdict._replace(shows_first=False)
    return None


def _box_at(corner: Cell, cells: Board) -> Box:
    height, width = cells.shape
    return Box(*corner, width, height)


def _preceded_by(start: Board, place: Box, boards: Boards) -> Boards:
    """Return the boards with the starting pattern prepended, for a program that omits it."""
    whole = boards.box.union(place.overlap(boards.view) or boards.box)
    alive = [reframed(start, place, whole), *(boards.within(whole, each) for each in boards.alive)]
    never_seen = np.asarray(boards.unseen.all(axis=0))
    unseen = np.array([boards.within(whole, each) for each in [never_seen, *boards.unseen]])
    return boards._replace(alive=np.array(alive) & ~unseen, unseen=unseen)


def _judge_transposed(
    start: Board, boards: Boards, given: Given, find_corners: _CornerFinder
) -> Verdict | None:
    """Return a wrong verdict if the boards come from the start with rows and columns swapped."""
    swapped = given._replace(field_size=given.field_size and given.field_size[::-1])
    verdict = _judge_from(start.T, boards, swapped, find_corners)
    if not verdict:
        return None
    if not verdict.is_right:
        return verdict._replace(notes=["it also swaps rows and columns, which is left aside here"])
    theirs = verdict.comparison.transitions[0].before
    square = Box(0, 0, max(theirs.shape), max(theirs.shape))
    theirs = reframed(theirs, _box_at((0, 0), theirs), square)
    return verdict._replace(
        field=CandidateField(square, square),
        comparison=Comparison([Transition(0, 0, theirs.T, theirs, theirs.T)], has_failed=True),
        causes=[TRANSPOSED._replace(rule=given.task.rule)],
    )


def _corner_if_same_size(start: Board, boards: Boards, given: Given) -> Iterator[Cell]:
    """Yield (0, 0) as the starting pattern's position, if it is exactly the visible board's size.

    Yield nothing if the program was free to ignore the pattern.
    """
    if start.shape == boards.view.size[::-1] and not given.is_offered:
        yield 0, 0


def _corners_by_overlap(start: Board, boards: Boards, given: Given) -> Iterator[Cell]:
    """Yield offsets at which the start, or a later generation, best matches the first board."""
    cells = np.pad(start, LATEST_FIRST)
    fits = []
    for generation in range(LATEST_FIRST + 1):
        share, (left, top) = best_overlap(cells, boards.alive[0])
        if share >= UNRELATED:
            fits.append((-share, generation, (left + LATEST_FIRST, top + LATEST_FIRST)))
        if share == 1:
            break
        cells = given.task.inner_step(cells)
    closest = sorted(fits)[:2]
    earliest = fits[:1]
    yield from dict.fromkeys(corner for _, _, corner in closest + earliest)


def _showing(start: Board, place: Box, boards: Boards) -> Boards | None:
    """Return the boards if the first shows the pattern `start` at `place`, or else None.

    If some of the pattern's live cells never appear, the view is narrowed to exclude them.
    """
    if _differences(start, place, boards).any():
        return None
    if 2 * boards.alive[0].sum() <= start.sum():
        return None
    life = boards.live_bounds()
    own = (bounds_of(start) or life).moved(place.left, place.top)
    if boards.is_dead_blank and not life.holds(own):  # then its last rows or columns never show
        right = life.right if own.right > life.right else boards.view.right
        bottom = life.bottom if own.bottom > life.bottom else boards.view.bottom
        left = life.left if own.left < life.left else boards.view.left
        top = life.top if own.top < life.top else boards.view.top
        return boards._replace(view=Box(left, top, right - left, bottom - top))
    return boards


def _differences(start: Board, place: Box, boards: Boards) -> Array:
    """Return a mask of the visible cells where the first board differs from the pattern `start`."""
    box = boards.live_bounds() if boards.is_dead_blank else boards.view
    differs = reframed(start, place, box) != boards.within(box, boards.alive[0])
    return np.asarray(differs & ~boards.within(box, boards.unseen[0]))


def _how_it_differs(start: Board, boards: Boards) -> str:
    """Describe how the first board differs from the starting pattern."""
    is_same_size = start.shape == boards.view.size[::-1]
    corner = (0, 0) if is_same_size else best_overlap(start, boards.alive[0])[1]
    cells = np.argwhere(_differences(start, _box_at(corner, start), boards))
    if not 0 < 4 * len(cells) < min(start.sum(), boards.alive[0].sum()):
        return "does not show the start"
    count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
    row, column = cells[0].tolist()
    return (
        f"has a first board that differs from the start in {count}, from row {row}, column {column}"
    )


def _judge_on(
    boards: Boards, given: Given, start: _PlacedStart | None, shows_the_start: bool = False
) -> Verdict:
    """Judge a program's boards, using the grid size from an option or the starting pattern.

    That size is assumed only if it holds every live cell. Raise `NoVerdict` if the program turns
    out to run on another size than the one that the user named.
    """
    sized_start = start.box if start and given.has_size else None
    boards = _without_rulers(boards, given, sized_start)
    life = boards.live_bounds()
    view = boards.view
    size = given.field_size
    if not size and sized_start:
        size = sized_start.size
    box = _place_field(size, boards, given, start) if size else None
    field = None
    if box and (box.holds(view) or boards.is_dead_blank):
        hidden = reframed(start.cells, start.box, box) if start else None
        field = CandidateField(box, box.overlap(view) or life, hidden)
    is_sure = field is not None and field.is_all_shown and field.box in (view, life)
    verdict = judge(boards, given.task, Known(field, is_sure, shows_the_start))
    if given.field_size and verdict.size and verdict.size != given.field_size:
        sizes = "{}x{}, but the field is {}x{}".format(*verdict.size, *given.field_size)
        advice = "give that as --field, or a start that names none"
        raise NoVerdict(f"runs on {sizes}; {advice}", is_life=True)
    notes = list(_field_notes(verdict, sized_start))
    return verdict._replace(is_from_the_start=start is not None, notes=notes)


def _place_field(
    size: tuple[int, int], boards: Boards, given: Given, start: _PlacedStart | None
) -> Box | None:
    """Return where a field of a known size lies, if it can hold every live cell.

    It shares its top left with the start, the view or the live cells, in that order. A view that
    is fully drawn and has the field's size is the only choice.
    """
    life = boards.live_bounds()
    view = boards.view
    anchors = []
    if boards.is_drawn and size == view.size:
        anchors.append(view)
    else:
        if start and size == start.box.size:
            anchors.append(start.box)
        if given.field_size or size in (view.size, life.size):
            anchors += [view, life]
    boxes = (Box(anchor.left, anchor.top, *size) for anchor in anchors)
    return next((box for box in boxes if box.holds(life)), None)


def _without_rulers(boards: Boards, given: Given, sized_start: Box | None) -> Boards:
    """Drop the boards' first and last rows if the known grid size shows they are separators."""
    inside = boards.between_rulers()
    is_known = inside.size == given.field_size or inside == sized_start
    if is_known and inside.holds(boards.live_bounds()):
        return boards._replace(view=inside)
    return boards


def _field_notes(verdict: Verdict, start: Box | None) -> Iterator[str]:
    """Yield notes on harmless surprises in the size or position of the program's grid.

    The grid may be larger than what is drawn, or differ from `start`, the starting pattern's box.
    """
    box = verdict.field.box
    shown = verdict.field.shown
    if not verdict.field.is_all_shown and verdict.size:
        yield f"only {shown.width}x{shown.height} of its {box.width}x{box.height} cells were seen"
    elif not verdict.field.is_all_shown:
        yield "cells leave the picture, so it runs a larger field than it shows"
    if start and verdict.size:
        is_only_a_pattern = 2 * start.width <= box.width and 2 * start.height <= box.height
        if box.size != start.size and not is_only_a_pattern:
            yield "it runs {}x{}, though the start is {}x{}".format(*box.size, *start.size)
        if (start.left, start.top) != (box.left, box.top):
            row, column = start.top - box.top, start.left - box.left
            yield f"it puts the start's top left at row {row}, column {column}"
