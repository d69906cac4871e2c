"""How one program draws its boards, worked out from a sighting, and reading the boards by that.

A *run* is lines that have nothing but the two marks in the board's columns. Headings, prompts and
the end of a screen all end a run, and a board lies at the same place in each. Where nothing ends
the run, boards come at a fixed period.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array
from termgrid.graphics.canvas import SPACE, WIDE
from termgrid.life.checking.boards import Board, cut_to, extent_of, is_most_of, without_cleared
from termgrid.life.checking.search import Sighting
from termgrid.life.checking.sheet import SCREEN_END, Lines, char_in, looks_of

_MOST_LINES_BETWEEN = 5  # boards of one run: blank lines, and rulers drawn in a cell's mark
_MOST_COVERED = 3  # rows of a board, by a status line
_BOARDS_TO_SETTLE = 3  # a program may move its picture as it starts
_MOST_LINES_WITH_NO_BOARD = 50_000


class Layout(NamedTuple):
    """Says where the cells are. Where dead ones are blank, a width or height may be unknown."""

    sighting: Sighting
    by_color: bool
    left: int  # in cells, as the sighting counts them
    top: int  # the line of the first board
    width: int | None
    height: int | None
    lines_above: int  # a board, in its run
    period: int | None
    rows_ignored: int = 0  # at the top of each screen, where text may or may not cover the board

    @property
    def is_blank(self) -> bool:
        return self.sighting.marks[0] == SPACE

    @property
    def has_edges(self) -> bool:
        return bool(self.width and self.height)

    @property
    def start_box(self) -> Box:
        """Return where the start lies, counted from a board's top left."""
        return self.sighting.start_box.moved(-self.left, -self.top)

    @property
    def geometry(self) -> object:
        """Return what it has in common with any layout that reads the same boards from later on."""
        _, spacing, phase, _, _, marks, _ = self.sighting
        place = self.start_box if self.is_blank else None  # which nothing else fixes
        return self._replace(top=0)[1:], spacing, phase, marks, place

    @property
    def live_mark(self) -> str:
        char = char_in(self.sighting.marks[1])
        if not self.by_color:
            return f"`{char}`" if char.strip() else "a space"
        return f"`{char}` in one colour" if char.strip() else "a coloured space"

    def boards(self, shown: Iterable[Lines]) -> Iterator[Board]:
        return without_cleared(self._boards(shown)) if self.is_blank else self._boards(shown)

    def _boards(self, shown: Iterable[Lines]) -> Iterator[Board]:
        usual_rows: list[int] = []  # on the screen, of the first few boards
        for rows, top, is_whole in self._runs(shown):
            board = _stacked(rows)
            if board.any() and len(usual_rows) < _BOARDS_TO_SETTLE:
                usual_rows.append(top)
            # Text across a board leaves a short run below it, which begins in an unusual place.
            if is_whole or top in usual_rows:
                yield board

    def _runs(self, shown: Iterable[Lines]) -> Iterator[tuple[list[Board], int, bool]]:
        """Yield each board's rows, the row of the screen where it begins, and whether all came."""
        rows: list[Board] = []
        place, on_screen, last_line = -self.lines_above, 0, self.top
        for line, (cells, is_screen_end) in enumerate(self._rows(shown)):
            is_read = line >= self.top - self.lines_above and on_screen >= self.rows_ignored
            row = cells if is_read else None
            if row is not None and 0 <= place < (self.height or _MOST_LINES_WITH_NO_BOARD):
                rows.append(row)
            on_screen += not is_screen_end
            # Blank lines at the bottom of a screen may never have been printed.
            if len(rows) == self.height or (rows and is_screen_end and self.is_blank):
                yield rows, on_screen - len(rows), not is_screen_end
                rows, last_line = [], line
            place = 0 if place + 1 == self.period else place + 1
            if row is None:
                rows, place, on_screen = [], -self.lines_above, on_screen * (not is_screen_end)
            if line > last_line + _MOST_LINES_WITH_NO_BOARD:
                return

    def _rows(self, shown: Iterable[Lines]) -> Iterator[tuple[Board | None, bool]]:
        """Yield each line's cells, or None if it is no row, and whether it ends a screen."""
        (dead, alive), spacing = self.sighting.marks, self.sighting.spacing
        column = self.sighting.phase + self.left * spacing
        for lines in chain(shown, [None]):
            if lines is None:
                yield None, True
                continue
            looks = looks_of(lines, self.by_color)[:, column::spacing]
            if self.width:
                lacking = (0, 0), (0, max(self.width - looks.shape[1], 0))
                looks = np.pad(looks[:, : self.width], lacking, constant_values=SPACE)
            cells = looks == alive
            for row, is_row in zip(cells, (cells | (looks == dead)).all(axis=1), strict=True):
                yield row if is_row else None, False


def _stacked(rows: list[Board]) -> Board:
    board = np.zeros((len(rows), max(map(len, rows))), bool)
    for y, row in enumerate(rows):
        board[y, : len(row)] = row
    return board


class _Surroundings:
    """Knows which places around a sighting could be cells."""

    def __init__(self, sheet: Array, sighting: Sighting) -> None:
        template, spacing = sighting.template, sighting.spacing
        self.grid = sheet[:, sighting.phase :: spacing]
        self.alive = self.grid == sighting.marks[1]
        self.known = np.isin(self.grid, sighting.marks)
        self._expected = cut_to(extent_of(self.grid), template.cells, sighting.corner)
        self._reachable = self.known & _has_plain_gap(sheet, sighting)

    def grown(self, box: Box, limit: Box) -> Box:
        """Stretch the box sideways and then up and down, as far as there are cells."""
        rows = np.s_[box.top : box.bottom]
        left, right = _stretched(self._are_cells(rows, 0), box.left, box.right)
        left, right = max(left, min(limit.left, box.left)), min(right, max(limit.right, box.right))
        top, bottom = _stretched(self._are_cells(np.s_[:, left:right], 1), box.top, box.bottom)
        top, bottom = max(top, min(limit.top, box.top)), min(bottom, max(limit.bottom, box.bottom))
        return Box(left, top, right - left, bottom - top)

    def _are_cells(self, part: slice | tuple[slice, slice], axis: int) -> Array:
        """A line of live marks that the template lacks is a border."""
        is_border = self.alive[part].all(axis) & ~self._expected[part].all(axis)
        return np.asarray(self._reachable[part].all(axis) & ~is_border)


def _has_plain_gap(sheet: Array, sighting: Sighting) -> Array:
    """Say of each place whether what lies on its way to the sighting may lie between two cells."""
    _, spacing, phase, _, (left, top, width, height), marks, _ = sighting
    first = phase + left * spacing
    among = sheet[top : top + height, first : first + (width - 1) * spacing]
    is_plain = np.isin(sheet, [*np.unique(among), *marks, SPACE, WIDE])
    columns = np.arange(phase, sheet.shape[1], spacing)
    inward = -np.sign(columns - first) * np.arange(1, spacing)[:, None]
    return np.asarray(is_plain[:, columns + inward].all(axis=1))


def _has_cells_only_in_columns(sheet: Array, sighting: Sighting, box: Box) -> bool:
    """Between two cells, a live mark may be the rest of either. Any other shows a wrong spacing."""
    spacing, first = sighting.spacing, sighting.phase + box.left * sighting.spacing
    alive = sheet[box.top : box.bottom, first : first + (box.width - 1) * spacing + 1]
    alive = alive == sighting.marks[1]
    cells, gaps = alive[:, ::spacing], (alive[:, n::spacing] for n in range(1, spacing))
    return all(
        any((gap == like).all() for like in (False, True, cells[:, :-1], cells[:, 1:]))
        for gap in gaps
    )


def _row_on_screen(sheet: Array, line: int) -> int:
    return line - _stretched(sheet[:, 0] != SCREEN_END, line, line)[0]


def _stretched(is_open: Array, start: int, stop: int) -> tuple[int, int]:
    closed = np.flatnonzero(~is_open)
    first, end = closed[closed < start].max(initial=-1), closed[closed >= stop]
    return int(first) + 1, int(end.min(initial=len(is_open)))


def layouts(
    sheet: Array, sighting: Sighting, by_color: bool, heights: Iterable[int], periods: Iterable[int]
) -> Iterator[Layout]:
    """Yield the layouts that fit a sighting: with no period, and then with each that is possible.

    `heights` are likely ones of a board, and `periods` are distances to other sightings.
    """
    cells, grid = sighting.template.cells, sheet[:, sighting.phase :: sighting.spacing]
    alive = cut_to(extent_of(cells, sighting.corner), grid == sighting.marks[1])
    if not is_most_of(alive & cells, cells):
        return
    near, typed = _Surroundings(sheet, sighting), sighting.start_box
    # The start's own box comes first, so that neither a heading nor a side panel is passed by.
    box = near.grown(near.grown(near.grown(sighting.voters, typed), typed), extent_of(near.grid))
    if not _has_cells_only_in_columns(sheet, sighting, box):
        return
    is_row = np.asarray(near.known[:, box.left : box.right].all(axis=1))
    run_start, run_end = _stretched(is_row, box.top, box.bottom)
    width = None if box.right == near.grid.shape[1] else box.width
    is_open = box.bottom == len(sheet) or sheet[box.bottom, 0] == SCREEN_END
    height = None if is_open and sighting.marks[0] == SPACE else box.height
    plain = Layout(sighting, by_color, box.left, box.top, width, height, box.top - run_start, None)
    yield plain
    if typed.top < run_start and (covered := _row_on_screen(sheet, run_start)) <= _MOST_COVERED:
        yield plain._replace(rows_ignored=covered)
    gaps = range(_MOST_LINES_BETWEEN + 1)
    likely = (each + gap for each in (box.height, *heights) for gap in gaps)
    for period in dict.fromkeys(chain(periods, likely)):
        is_typed_so = typed.top >= run_start and period - typed.height in gaps
        page = typed.top if is_typed_so else sighting.voters.top
        page -= 0 if is_typed_so else (page - run_start) % period
        top, bottom = max(box.top, page), min(box.bottom, page + period)
        has_more = near.alive[page + period : run_end, box.left : box.right].any()
        if has_more and top <= sighting.voters.top and bottom >= sighting.voters.bottom:
            above = (top - run_start) % period
            yield plain._replace(top=top, height=bottom - top, lines_above=above, period=period)
