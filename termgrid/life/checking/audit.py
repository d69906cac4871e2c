"""Sanity checks on a guess at where the Life board is in a program's output, and how it is drawn.

The guess is called a reading. The checks are independent of the search that found it.
"""

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.box import ceil_div
from termgrid.graphics.canvas import WIDE
from termgrid.life.checking.boards import MIN_SIDE
from termgrid.life.checking.decoders import BLANK, as_painted
from termgrid.life.checking.locate import Reading
from termgrid.life.checking.read import SCREENS_SAMPLED
from termgrid.life.checking.scoring import NEARLY_ALL

_MAX_LETTER_REPEATS = 4  # occurrences of one letter in a heading
_LOWER_CASE_BIT = 0x20


def is_aligned(reading: Reading) -> bool:
    """Return whether each screen has one whole board, in the same place."""
    boards = reading.boards
    max_columns, max_rows = reading.screens.limit
    is_cut_evenly = max_columns is None and max_rows is not None
    is_never_seen = np.asarray(boards.unseen.all(axis=0))
    cluttered = np.count_nonzero((boards.unseen & ~is_never_seen).any(axis=(1, 2)))
    has_gaps = boards.screens_skipped or boards.unseen[:-1].all(axis=2).any()
    # Each comment names the misreading that its condition rules out.
    return bool(
        min(reading.place.size) >= MIN_SIDE
        and 2 * cluttered <= len(boards.alive)  # cells drawn with a third symbol
        and not (is_cut_evenly and has_gaps)  # screens split at the wrong lines
        and not is_never_seen[1:-1].all(axis=1).any()  # two boards with a gap between them
        and 1 - is_never_seen.mean() >= NEARLY_ALL  # commas taken as cells
        and not _has_rows_elsewhere(reading)
    )


def accounts_for_the_picture(reading: Reading) -> bool:
    """Return whether the guessed board covers most of what changes on screen, apart from text.

    If much changes outside it or between its cells, the guess (`reading`) is probably wrong.
    """
    upper, lower = np.array_split(reading.boards.alive, 2, axis=1)
    changes = _changes_of_picture(reading)
    inside = changes[_characters_of(reading)].sum()
    outside = changes.sum() - inside
    return bool(
        2 * outside <= inside  # a heading, or a part of the board
        and not np.array_equal(upper, lower)  # one board, twice
        and not _has_changes_between_cells(reading)
    )


def _changes_of_picture(reading: Reading) -> Array:
    """Count the changes at each screen position, with 0 where it shows words or numbers."""
    screens = reading.screens
    layout = reading.layout
    symbols = as_painted(screens)
    lowered = screens.chars | _LOWER_CASE_BIT
    is_letter = (lowered >= ord("a")) & (lowered <= ord("z"))
    is_digit = screens.chars - ord("0") < 10  # unsigned, so lower codes wrap to large ones
    is_writing = (is_letter | is_digit) & ~np.isin(screens.chars, (layout.dead, layout.alive))
    changes = (symbols[1:] != symbols[:-1]).sum(axis=0)
    is_lowest_or_highest = (symbols == symbols.min(axis=0)) | (symbols == symbols.max(axis=0))
    has_two_symbols = is_lowest_or_highest.all(axis=0)
    # A letter that toggles at many positions is a cell symbol, not part of a word.
    letters = np.where(has_two_symbols & (changes > 1), screens.chars.max(axis=0), 0)
    kinds, places = np.unique(letters[letters > 0], return_counts=True)
    is_a_mark = np.isin(letters, kinds[places > _MAX_LETTER_REPEATS])
    return np.asarray(changes * (~is_writing.any(axis=0) | is_a_mark))


def _characters_of(reading: Reading) -> tuple[slice, slice]:
    """Return slices of the screen's rows and columns that the board covers.

    They include the spacing between cells, above the first row and left of the first column.
    """
    layout = reading.layout
    across, down = layout.decoder.dots
    extent = layout.extent_of(reading.place)
    top = max(extent.top - layout.rows.step + 1, 0) // down
    left = max(extent.left - layout.columns.step + 1, 0) // across
    # Wide characters among narrow ones give the board an uneven right edge.
    is_ragged = layout.decoder.dots == (1, 1) and (reading.screens.chars >= WIDE).any()
    right = None if is_ragged else ceil_div(extent.right, across)
    return slice(top, ceil_div(extent.bottom, down)), slice(left, right)


def _has_rows_elsewhere(reading: Reading) -> bool:
    """Return whether the output was split into screens in the middle of the board.

    One sign is rows of cells at both the top and the bottom of a screen, with other lines between.
    Another is a line outside the board that is a row of cells on only some of the screens.
    """
    layout = reading.layout
    place = reading.place
    max_columns, max_rows = reading.screens.limit
    if layout.dead == BLANK or max_columns:
        return False
    symbols = layout.decoder.symbols_of(reading.screens.first(SCREENS_SAMPLED))
    cells = symbols[1:, layout.rows, layout.columns][..., place.left : place.right]
    has_only_cells = np.isin(cells, (layout.dead, layout.alive)).all(axis=2)
    is_a_row = has_only_cells.sum(axis=0) > len(cells) / 2
    is_split = is_a_row[0] and is_a_row[-1] and place.height < len(is_a_row)
    outside = np.delete(has_only_cells, np.s_[place.top : place.bottom], axis=1).sum(axis=0)
    is_drifting = max_rows and ((outside > 1) & (outside < len(cells) - 1)).any()
    return bool(is_split or is_drifting)


def _has_changes_between_cells(reading: Reading) -> bool:
    """Return whether the gaps between cells change independently of the adjacent cells."""
    layout = reading.layout
    across, down = layout.columns.step, layout.rows.step
    extent = layout.extent_of(reading.place)
    symbols = layout.decoder.symbols_of(reading.screens)
    symbols = symbols[:, extent.top : extent.bottom, extent.left : extent.right]
    changes = symbols[1:] != symbols[:-1]
    cells = changes[:, ::down, ::across].repeat(down, 1).repeat(across, 2)
    cells = cells[:, : changes.shape[1], : changes.shape[2]]
    is_between = np.arange(changes.shape[2]) % across > 0
    # A wide cell may also start to the left of the sampled character.
    next_cells = np.where(is_between, np.roll(cells, -across, axis=2), cells)
    tolerance = (1 - NEARLY_ALL) * changes.sum()
    return all((changes & ~each).sum() > tolerance for each in (cells, next_cells))
