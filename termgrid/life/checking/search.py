"""Finding cells that must be there among the characters that a program showed.

Each place gets a code that says which of the 24 places around it look the same as it does. The code
does not depend on what the marks are. So wherever a live cell's code turns up on the sheet, that is
a vote for where the board lies, and a board with mistakes in it still gets the most votes.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, Cell
from termgrid.base.arrays import Array, box_around
from termgrid.life.checking.boards import Board, extent_of

_SPACINGS = (1, 2, 3, 4, 8)  # characters from one cell to the next; 8 is a tab
_REACH = 2
_AROUND = [place for place in product(range(2 * _REACH + 1), repeat=2) if place != (_REACH, _REACH)]
_ALL_ALIKE = (1 << len(_AROUND)) - 1
_MOST_VOTERS, _MOST_WITH_ONE_CODE, _MOST_HITS = 1000, 4, 20_000
_FEWEST_VOTES = 3
_PLACES_KEPT = 3  # for each template and spacing, the earliest of those that come near the best
_NEAR_THE_BEST = 0.6


class Reading(NamedTuple):
    """Holds one thing that a program may take the start to be."""

    cells: Board
    has_size: bool  # whether the array is a whole field, as it was typed
    note: str = ""
    is_swapped: bool = False  # rows for columns, by mistake


class Template(NamedTuple):
    """Holds a board to look for. `corner` is where its reading's top left lies on it."""

    cells: Board
    reading: Reading
    corner: Cell = (0, 0)


class Sighting(NamedTuple):
    """Says where a template shows. Places count lines, and cells from the column `phase`."""

    template: Template
    spacing: int
    phase: int
    corner: Cell  # of the template
    voters: Box
    marks: tuple[int, int]  # the looks of a dead cell and a live one
    share: float  # of the votes that it could have had

    @property
    def start_box(self) -> Box:
        return extent_of(self.template.reading.cells, self.template.corner).moved(*self.corner)


class _Voters(NamedTuple):
    """Holds live cells of a template that tell something, in the order of their codes."""

    codes: Array
    ys: Array
    xs: Array


def sightings(sheet: Array, templates: Sequence[Template]) -> list[Sighting]:
    voters = [_voters_of(template.cells) for template in templates]
    wanted = np.concatenate([each.codes for each in voters])
    found = []
    for spacing in _SPACINGS:
        for phase in range(spacing):
            grid = sheet[:, phase::spacing]
            codes = _codes(grid)
            ys, xs = (axis[:_MOST_HITS] for axis in np.isin(codes, wanted, kind="table").nonzero())
            hits = _Voters(codes[ys, xs], ys, xs)
            for template, own in zip(templates, voters, strict=True):
                for corner, agreeing in _elected(own, hits):
                    box = box_around(agreeing.xs, agreeing.ys) or NO_BOX
                    marks, share = _marks(grid, agreeing, box), len(agreeing.xs) / len(own.xs)
                    found.append(Sighting(template, spacing, phase, corner, box, marks, share))
    return found


def likeliest(found: list[Sighting], most: int) -> list[Sighting]:
    """Return the earliest of the sightings that come near the best."""
    least = _NEAR_THE_BEST * max((each.share for each in found), default=0)
    good = [each for each in found if each.share >= least]
    return sorted(good, key=lambda each: each.voters.top)[:most]


def _codes(grid: Array) -> Array:
    (height, width), padded = grid.shape, np.pad(grid, _REACH)
    codes = np.zeros(grid.shape, np.int32)
    for y, x in _AROUND:
        codes <<= 1
        codes |= padded[y : y + height, x : x + width] == grid
    return codes


def _voters_of(cells: Board) -> _Voters:
    """Leave out lone cells, whose code any letter has, and all but a few of a repeated object's."""
    codes = _codes(cells)
    ys, xs = (cells & (codes > 0) & (codes < _ALL_ALIKE)).nonzero()
    ys, xs = (axis[:: len(axis) // _MOST_VOTERS + 1] for axis in (ys, xs))
    order = codes[ys, xs].argsort(kind="stable")
    ordered = codes[ys, xs][order]
    kept = order[np.arange(len(order)) - ordered.searchsorted(ordered) < _MOST_WITH_ONE_CODE]
    return _Voters(codes[ys, xs][kept], ys[kept], xs[kept])


def _elected(own: _Voters, hits: _Voters) -> Iterator[tuple[Cell, _Voters]]:
    """Yield the corners that get the most votes, each with the hits that voted for it."""
    firsts = own.codes.searchsorted(hits.codes)
    (known,) = (np.append(own.codes, 0)[firsts] == hits.codes).nonzero()
    counts = own.codes.searchsorted(hits.codes[known], "right") - firsts[known]
    which, nth = (np.arange(_MOST_WITH_ONE_CODE) < counts[:, None]).nonzero()
    hit = known[which]
    voter = firsts[hit] + nth
    corners = hits.ys[hit] - own.ys[voter] + 1j * (hits.xs[hit] - own.xs[voter])
    distinct, votes = np.unique(corners, return_counts=True)  # by line, and then by column
    least = max(_NEAR_THE_BEST * votes.max(initial=0), min(_FEWEST_VOTES, len(own.xs) / 3))
    for corner in distinct[votes >= least][:_PLACES_KEPT]:
        chosen = hit[corners == corner]
        yield (int(corner.imag), int(corner.real)), _Voters(*(each[chosen] for each in hits))


def _marks(grid: Array, live: _Voters, box: Box) -> tuple[int, int]:
    """The dead mark is the commonest other look among the live cells or, for a block, around it."""
    alive = _commonest(grid[live.ys, live.xs])
    for margin in range(_REACH + 1):
        top, left = max(box.top - margin, 0), max(box.left - margin, 0)
        near = grid[top : box.bottom + margin, left : box.right + margin]
        if (near != alive).any():
            return _commonest(near[near != alive]), alive
    return 0, alive


def _commonest(looks: Array) -> int:
    distinct, counts = np.unique(looks, return_counts=True)
    return int(distinct[counts.argmax()])
