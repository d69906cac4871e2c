"""Guessing the height of frames with no separator, by the autocorrelation of their lines."""

from collections.abc import Sequence

import numpy as np

_LINES_SAMPLED = 1000
_COLUMNS_SAMPLED = 500
_PERIODS = range(3, 251)
_BEST_TRIED = 2  # lags, by each of two measures
_MAX_FRAMES_IN_A_LAG = 6
_MAX_RATIO = 0.95  # a period's difference must be below this fraction of the median


def likely_periods(lines: Sequence[str]) -> list[int]:
    """Return the likely frame periods, in lines, shortest first."""
    text = np.array(lines[:_LINES_SAMPLED] or [""], f"U{_COLUMNS_SAMPLED}")
    chars = text.view(np.uint32).reshape(len(text), -1)
    sample = chars[:, chars.any(axis=0)].astype(np.uint8)  # truncation causes few collisions
    lags = np.arange(1, min(2 * len(sample) // 3, _PERIODS[-1]) + 2)
    if len(lags) <= _PERIODS[0]:
        return []
    differences = (np.count_nonzero(sample[lag:] != sample[:-lag]) for lag in lags)
    unlike = np.array([1, *differences], float)  # indexed by lag; item 0 is a placeholder
    unlike[1:] /= len(sample) - lags
    tried = lags[_PERIODS[0] - 1 : -1]
    dips = 2 * unlike[tried] - unlike[tried - 1] - unlike[tried + 1]
    ranks = (np.argsort(each, kind="stable")[:_BEST_TRIED] for each in (dips, unlike[tried]))
    best = tried[np.concatenate(list(ranks))].tolist()
    counts = range(1, _MAX_FRAMES_IN_A_LAG + 1)
    divisors = {lag // count for lag in best for count in counts if lag % count == 0}
    median = np.median(unlike[tried])
    return sorted(n for n in divisors if n in _PERIODS and unlike[n] < _MAX_RATIO * median)
