"""Locating the board on the screens, given a guess at how its cells are drawn."""

from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import Array, bounds_of
from termgrid.life.checking.boards import Boards
from termgrid.life.checking.decoders import BLANK, Decoder
from termgrid.life.checking.read import Screens

_MIN_SCREEN_SHARE = 0.7  # fraction of the screens
_REACH_OF_TEXT = 2  # cells beside a non-cell symbol that count as text, such as a space or an o
_FAR = 10**6  # sentinel for an unbounded side


class Layout(NamedTuple):
    """How cells are drawn: their two symbols, where the first is, and how far apart they are."""

    decoder: Decoder
    dead: int
    alive: int
    columns: slice
    rows: slice

    def extent_of(self, cells: Box) -> Box:
        """Convert a rectangle in board cells to screen positions, using the cells' spacing.

        A position is a character, or a part of one for half blocks and braille.
        """
        left = self.columns.start + cells.left * self.columns.step
        top = self.rows.start + cells.top * self.rows.step
        return Box(left, top, cells.width * self.columns.step, cells.height * self.rows.step)


class Reading(NamedTuple):
    """One interpretation of some screens: a layout, and the boards that it finds on them."""

    screens: Screens
    layout: Layout
    place: Box  # position of the boards' arrays within the layout's screen-wide grid of cells
    boards: Boards


def locate_boards(screens: Screens, layout: Layout, symbols: Array) -> Reading | None:
    """Find the board on the screens, as the rectangle around the changing cells, or return None.

    `layout` is a guess at the cells' symbols and spacing. The result holds every screen's board.
    """
    cells = symbols[:, layout.rows, layout.columns]
    is_alive = cells == layout.alive
    is_cell = is_alive | (cells == layout.dead)
    if not is_alive.any():
        return None
    is_text = _text_among(is_alive, is_cell)
    is_alive &= ~is_text
    core = _active_box(is_alive, is_cell & ~is_text)
    if not core:
        return None
    is_written = _written_cells(screens, layout)
    is_mostly_written = is_written.mean(axis=0) >= _MIN_SCREEN_SHARE
    is_dead_blank = layout.dead == BLANK
    has_written_blanks = screens.is_printed and is_mostly_written[core.slices_in(NO_BOX)].all()
    is_drawn = not is_dead_blank or has_written_blanks
    is_free = is_cell.mean(axis=0) >= _MIN_SCREEN_SHARE
    place = _grown(core, is_free & is_mostly_written if is_drawn else is_free)
    place = _inside_live_border(place, core, is_alive.all(axis=0))
    place = _rows_with_side_bar(place, core, symbols[len(symbols) // 2], layout)
    is_whole = screens.is_printed and is_drawn
    unseen = is_text | ~is_cell
    if is_whole:
        unseen |= ~is_written
    area = (slice(None), *place.slices_in(NO_BOX))
    view = Box(0, 0, *place.size) if is_drawn else _open_view(place, cells.shape, screens, layout)
    boards = Boards.of(is_alive[area], unseen[area], view, is_drawn, is_dead_blank)
    boards = boards._replace(may_be_half_drawn=screens.is_overdrawn or not is_whole)
    return Reading(screens, layout, place, boards) if len(boards.alive) else None


def _text_among(is_alive: Array, is_cell: Array) -> Array:
    """Return a mask of the cells covered by text, excluding whole columns of bars or labels."""
    rows = is_alive.any(axis=(0, 2))
    is_foreign = ~is_cell & (is_cell[:, rows].mean(axis=(0, 1)) > 0.5)
    is_text = is_foreign.copy()
    for distance in range(1, _REACH_OF_TEXT + 1):
        is_text[..., distance:] |= is_foreign[..., :-distance]
        is_text[..., :-distance] |= is_foreign[..., distance:]
    return np.asarray(is_text)


def _active_box(is_alive: Array, is_cell: Array) -> Box | None:
    """Return the bounding box of the cells that change, or if none do, of the first live ones."""
    is_mostly_cell = is_cell.mean(axis=0) >= _MIN_SCREEN_SHARE
    changes = is_mostly_cell & is_alive.any(axis=0) & (is_cell & ~is_alive).any(axis=0)
    return bounds_of(changes if changes.any() else is_mostly_cell & is_alive[0])


def _written_cells(screens: Screens, layout: Layout) -> Array:
    """Return a mask of the cells at which the program wrote anything, even a space."""
    across, down = layout.decoder.dots
    is_written = (screens.chars > 0).repeat(down, 1).repeat(across, 2)
    return is_written[:, layout.rows, layout.columns]


def _grown(core: Box, is_free: Array) -> Box:
    """Return `core` extended sideways and then vertically, over cells where `is_free` is set."""

    def span(is_clear: Array | np.bool_, start: int, stop: int) -> tuple[int, int]:
        blocked = np.flatnonzero(~is_clear).tolist()
        first = max((place + 1 for place in blocked if place < start), default=0)
        end = min((place for place in blocked if place >= stop), default=is_clear.size)
        return first, end

    is_whole_row = is_free[core.slices_in(NO_BOX)].all(axis=1)
    whole_rows = is_free[core.top : core.bottom][is_whole_row]
    left, right = span(whole_rows.all(axis=0), core.left, core.right)
    top, bottom = span(is_free[:, left:right].all(axis=1), core.top, core.bottom)
    return Box(left, top, right - left, bottom - top)


def _inside_live_border(place: Box, core: Box, is_always_alive: Array) -> Box:
    """Shrink the board's rectangle `place` to exclude a border drawn with the live-cell symbol.

    The border is sought outside `core`, the bounding box of the cells that change.
    """
    left, right = place.left, place.right
    top, bottom = place.top, place.bottom
    around = core.grown(1).overlap(place) or core
    columns = np.flatnonzero(is_always_alive[around.top : around.bottom].all(axis=0))
    rows = np.flatnonzero(is_always_alive[:, around.left : around.right].all(axis=1))
    if len(columns) > 1 and columns[0] < core.left and columns[-1] >= core.right:
        left = max(left, int(columns[columns < core.left][-1]) + 1)
        right = min(right, int(columns[columns >= core.right][0]))
    if len(rows) > 1 and rows[0] < core.top and rows[-1] >= core.bottom:
        top = max(top, int(rows[rows < core.top][-1]) + 1)
        bottom = min(bottom, int(rows[rows >= core.bottom][0]))
    return Box(left, top, right - left, bottom - top)


def _rows_with_side_bar(place: Box, core: Box, screen: Array, layout: Layout) -> Box:
    """Trim the board's rectangle `place` to the rows that have its left border character.

    That character is taken from the rows of `core`, where cells change. This removes the top and
    bottom lines of a border, which lack it.
    """
    first = layout.extent_of(place).left
    margin = screen[layout.rows, max(first - layout.columns.step, 0) : first]
    example = margin[core.top]
    is_bar = (margin[core.top : core.bottom] == example).all(axis=0)
    is_bar &= (example != BLANK) & (example != layout.dead)
    has_bar = (margin[:, is_bar] == example[is_bar]).all(axis=1)
    rows = np.flatnonzero(has_bar[place.top : place.bottom]) + place.top
    return place._replace(top=int(rows[0]), height=int(rows[-1] + 1 - rows[0]))


def _open_view(place: Box, shape: tuple[int, ...], screens: Screens, layout: Layout) -> Box:
    """Return the box in which a live cell would have been visible, when dead cells are blank.

    If `place` reaches the last column or row that was written, the box extends to the screen's edge
    on that side, or very far if the screen has none.
    """
    _, rows_written, columns_written = shape
    max_columns, max_rows = screens.limit
    across, down = layout.decoder.dots
    width, height = place.size
    if place.right == columns_written:
        right = max_columns * across // layout.columns.step if max_columns else _FAR
        width = max(right - place.left, width)
    if place.bottom == rows_written:
        bottom = max_rows * down // layout.rows.step if max_rows else _FAR
        height = max(bottom - place.top, height)
    return Box(0, 0, width, height)
