"""Bounding boxes and cropping for arrays. Unlike the rest of this package, it loads numpy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base.box import Box

Array = NDArray[Any]


def bounds_of(is_set: Array) -> Box | None:
    """Return the bounding box of a 2-D array's nonzero entries, or None if there are none."""
    return box_around(np.flatnonzero(is_set.any(axis=0)), np.flatnonzero(is_set.any(axis=1)))


def box_around(xs: Array, ys: Array) -> Box | None:
    """Return the bounding box of columns `xs` and rows `ys`, or None if they are empty."""
    if not len(xs):
        return None
    left, top = int(xs.min()), int(ys.min())
    return Box(left, top, int(xs.max()) - left + 1, int(ys.max()) - top + 1)


def reframed(values: Array, box: Box, wanted: Box, blank: object = 0) -> Array:
    """Return a copy of a 2-D array, cropped or padded with `blank` to cover the box `wanted`.

    `box` is the rectangle of grid coordinates that `values` covers now.
    """
    result = np.full((wanted.height, wanted.width, *values.shape[2:]), blank, values.dtype)
    if shared := box.overlap(wanted):
        result[shared.slices_in(wanted)] = values[shared.slices_in(box)]
    return result


def run_starts(values: Array) -> Array:
    """Return a mask of the first element of each run of equal values."""
    is_start = np.ones(len(values), bool)
    is_start[1:] = values[1:] != values[:-1]
    return is_start
