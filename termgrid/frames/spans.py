"""The range of each layer's numbers over all frames so far, with and without far outliers."""

from collections.abc import Sequence

import numpy as np

from termgrid.base.arrays import Array
from termgrid.frames.frame import FrameLayer

# Values are outliers if they would squeeze all the others into this fraction of the ramp.
_SQUEEZED = 1 / 20
_EMPTY = (np.inf, -np.inf)

Span = tuple[float, float]


class Spans:
    """Tracks the minimum and maximum value of each named layer over all the frames so far."""

    def __init__(self, background: Sequence[float]) -> None:
        self._background = background
        self._whole: dict[str, Span] = {}
        self._inliers: dict[str, Span] = {}

    def measured(self, layer: FrameLayer) -> FrameLayer:
        """Update a numeric layer's running minimum and maximum, and return the layer with them.

        `span` is set to the whole range, and `inliers` to the range without outliers, if that
        differs.
        """
        values = layer.content
        if not isinstance(values, np.ndarray) or values.dtype == bool:
            return layer
        if layer.is_set is not None:
            values = values[layer.is_set]
        if self._background:
            values = values[~np.isin(values, self._background)]
        if values.size:
            self._add(layer.name, values)
        if layer.name not in self._whole:
            return layer
        whole = self._whole[layer.name]
        inliers = self._inliers[layer.name]
        return layer._replace(span=whole, inliers=None if inliers == whole else inliers)

    def _add(self, name: str, values: Array) -> None:
        own = _span_of(values)
        if not np.isfinite(own).all():
            values = values[np.isfinite(values)]
            if not values.size:
                return
            own = _span_of(values)
        self._whole[name] = _union(self._whole.get(name, _EMPTY), own)
        inliers = _inliers_of(values, own)
        # An earlier frame may have had too few values to show that one of its ends is an outlier.
        low, high = self._inliers.get(name, _EMPTY)
        earlier = (np.inf if low == own[0] else low, -np.inf if high == own[1] else high)
        self._inliers[name] = _union(earlier, inliers)


def _span_of(values: Array) -> Span:
    return values.min().item(), values.max().item()


def _union(first: Span, second: Span) -> Span:
    return min(first[0], second[0]), max(first[1], second[1])


def _inliers_of(values: Array, span: Span) -> Span:
    """Return the range of the values, without groups of them that lie far from the rest.

    Groups are far apart if the middle of the range is empty. So a sentinel such as 10**9 is
    an outlier however many cells have it, and the peak of a smooth hill is not.
    """
    low, high = span
    margin = high * _SQUEEZED - low * _SQUEEZED
    is_between = (values > low + margin) & (values < high - margin)
    if not margin or np.count_nonzero(is_between):
        return span
    distinct = np.unique(values)
    lower, upper = np.split(distinct, [np.count_nonzero(distinct <= low + margin)])
    if len(lower) == len(upper):
        return span
    inliers = max(lower, upper, key=len)
    return _inliers_of(inliers, _span_of(inliers))
