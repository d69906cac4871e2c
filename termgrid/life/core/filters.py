"""Turning a neighbourhood's weights into a recursive filter, which is cheap at any range.

Taking differences of the weights along a direction leaves only their edges, and running sums
along that direction undo it. So a square of any size becomes its four corners:

    1 1 1      1  0  0 -1
    1 1 1  ->  0  0  0  0     then a running sum along rows, and one down columns
    1 1 1      0  0  0  0
              -1  0  0  1

Diamonds, hexagons and crosses also reduce to a few taps. A circle keeps its outline.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_ROW = 0, 1
_COLUMN = 1, 0
_DIAGONAL = 1, 1
_ANTIDIAGONAL = 1, -1
_DIRECTIONS_TRIED = (
    (_ROW, _COLUMN),
    (_DIAGONAL, _ANTIDIAGONAL),
    (_ROW, _COLUMN, _DIAGONAL),
    (_ROW, _DIAGONAL, _ANTIDIAGONAL),
    (_ROW, _COLUMN, _DIAGONAL, _ANTIDIAGONAL),
    (_ROW, _ROW, _COLUMN, _COLUMN),
    (_COLUMN,),
    (),
)
_MARGIN = 4  # cells by which differencing can widen the weights
_COST_OF_A_ROW_SUM = 3  # in taps, since it is not vectorized
_CHEAP_ENOUGH = 12  # taps

Taps = NDArray[np.int64]  # one row per tap: its offset up, its offset left, and its weight


class Filter(NamedTuple):
    """The coefficients of a recursive (IIR) filter that computes every cell's neighbourhood sum.

    It adds up the input cells at the weighted offsets in `taps`, takes `row_sums` running sums
    along the rows, and adds its own earlier outputs at the weighted offsets in `feedback`.
    """

    taps: Taps
    row_sums: int
    feedback: Taps

    @property
    def cost(self) -> int:
        return len(self.taps) + _COST_OF_A_ROW_SUM * self.row_sums + len(self.feedback)


def filter_for(weights: NDArray[Any]) -> Filter:
    """Design a cheap recursive filter that sums each cell's neighbours, with the 2D `weights`.

    Each sum appears at the bottom right corner of its neighbourhood, and not at the centre.
    """
    kernel = np.pad(weights[::-1, ::-1], _MARGIN)
    impulse = np.pad([[-1]], _MARGIN)
    filters = {}
    for directions in _DIRECTIONS_TRIED:
        feedback = _differences(impulse, [each for each in directions if each != _ROW])
        feedback[_MARGIN, _MARGIN] = 0
        taps = _taps_of(_differences(kernel, directions))
        filters[directions] = Filter(taps, directions.count(_ROW), _taps_of(feedback))
        if filters[directions].cost <= _CHEAP_ENOUGH:
            break
    return min(filters.values(), key=lambda each: each.cost)


def _differences(values: NDArray[Any], directions: Sequence[tuple[int, int]]) -> NDArray[Any]:
    for direction in directions:
        values = values - np.roll(values, direction, axis=(0, 1))
    return values.copy()


def _taps_of(values: NDArray[Any]) -> Taps:
    places = np.flatnonzero(values != 0)
    ys, xs = np.divmod(places, values.shape[1])
    return np.stack([ys - _MARGIN, xs - _MARGIN, values.take(places)], axis=1).astype(np.int64)
