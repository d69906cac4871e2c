"""Laying out a table whose cells are not all one column wide, such as words or emoji."""

import numpy as np

from termgrid.base.arrays import Array
from termgrid.base.escapes import without_escapes
from termgrid.base.text import width_of


def column_widths(cells: Array) -> Array:
    """Return the width of the widest cell in each column."""
    return np.asarray(_widths(cells).max(axis=0, initial=0))


def table_text(cells: Array, widths: Array) -> str:
    """Join the cells into lines, each cell aligned to the right of its column."""
    padded = np.strings.add(np.strings.multiply(" ", widths - _widths(cells)), cells)
    return "\n".join(map("".join, padded.tolist()))


def _widths(cells: Array) -> Array:
    distinct, places = np.unique(cells, return_inverse=True)
    widths = np.array([width_of(without_escapes(cell)) for cell in distinct.tolist()], int)
    return widths[places.reshape(cells.shape)]
