"""Guessing the size and position of the grid that a checked program simulates, from its output."""

from collections.abc import Iterable, Iterator
from itertools import product

from termgrid.base import Box
from termgrid.life.checking.boards import Boards, CandidateField, Comparison, Step, compare_boards

_DEAD_MARGIN = 2  # dead cells; enough that nothing interacts across the margin
_PLANE_PADDING = 16  # cells of padding that approximate an infinite field
_MAX_HIDDEN = 2  # last rows or columns that a program may leave undrawn


def shown_fields(boards: Boards) -> Iterator[CandidateField]:
    """Yield the fully visible grids that the program may be computing, most likely first.

    Each contains every cell that was ever alive.
    """
    life = boards.live_bounds()
    padded = life.grown(_DEAD_MARGIN).overlap(boards.view) or life
    outer = boards.view if boards.is_drawn else padded
    lefts = (outer.left, life.left)
    tops = (outer.top, life.top)
    rights = (outer.right, life.right)
    bottoms = (outer.bottom, life.bottom)
    for left, right, top, bottom in product(lefts, rights, tops, bottoms):
        box = Box(left, top, right - left, bottom - top)
        # A separator line drawn with the dead symbol may lie above or below the cells.
        lacks_only_rulers = box.width == outer.width and outer.height - box.height <= 2
        if boards.is_dead_blank or lacks_only_rulers:
            yield CandidateField(box, box)


def larger_fields(boards: Boards) -> Iterator[CandidateField]:
    """Yield guesses at the program's grid, with up to two undrawn last rows and columns."""
    seen = _seen(boards)
    for right, down in product(range(_MAX_HIDDEN + 1), repeat=2):
        if right or down:
            box = Box(seen.left, seen.top, seen.width + right, seen.height + down)
            yield CandidateField(box, seen)


def with_undrawn_edges(boards: Boards, fields: Iterable[CandidateField]) -> list[CandidateField]:
    """Return copies of the guessed grids with the last row, column or both marked as not drawn.

    Only a row or column in which no cell was ever alive is marked.
    """
    life = boards.live_bounds()
    hidden = []
    for box, _, _ in fields:
        width = box.width - (life.right < box.right)
        height = box.height - (life.bottom < box.bottom)
        sizes = (width, box.height), (box.width, height), (width, height)
        parts = dict.fromkeys(Box(box.left, box.top, *size) for size in sizes)
        hidden += [CandidateField(box, part) for part in parts if part != box]
    return hidden


def plane_around(boards: Boards) -> CandidateField:
    """Return a field with enough padding around the visible cells to approximate the plane."""
    return CandidateField(_seen(boards).grown(_PLANE_PADDING), _seen(boards))


def _seen(boards: Boards) -> Box:
    return boards.view if boards.is_drawn else boards.live_bounds()


def size_shown(
    boards: Boards, step: Step, field: CandidateField, comparison: Comparison
) -> tuple[int, int] | None:
    """Return the width and height of the program's grid, or None if they are undetermined.

    They are certain if every cell was drawn, or if one more row or column on any side would fail to
    reproduce the boards.
    """
    box = field.box
    if box == boards.view and not boards.is_dead_blank:
        return box.size
    if not field.is_all_shown and field.hidden_start is None:
        return None
    skip = min(transition.generations for transition in comparison.transitions)
    for grown in (
        Box(box.left - 1, box.top, box.width + 1, box.height),
        Box(box.left, box.top - 1, box.width, box.height + 1),
        box._replace(width=box.width + 1),
        box._replace(height=box.height + 1),
    ):
        if not compare_boards(boards, CandidateField(grown, grown), step, skip).has_failed:
            return None
    return box.size
