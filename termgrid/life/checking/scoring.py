"""Scoring how well the rule predicts the changes between boards, and how alike two boards are."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from termgrid.base import Cell
from termgrid.base.arrays import Array
from termgrid.life.checking.boards import MIN_SIDE, Board
from termgrid.life.checking.causes import Task

# Thresholds on the Jaccard index of two sets of cells.
UNRELATED = 0.4  # the maximum for unrelated soups
NEARLY_ALL = 0.9

_NEIGHBOURHOODS_FOR_A_RULE = 32  # each seen twice; a wipe or a progress bar has fewer
_SKIPS_TRIED = 7
_SKIP_DISCOUNT = 0.9  # on a skip's score, for each generation that it leaves out


def best_fit_skip(before: Array, after: Array, task: Task) -> tuple[int, float]:
    """Estimate how many generations separate the boards `before` and `after`.

    Return that count, and a score from 0 to 1 for how well it predicts the cells that changed.
    """
    best_skip = 1
    best_score = 0.0
    predicted = before
    inner = np.s_[..., 1:-1, 1:-1]
    for skip in range(1, _SKIPS_TRIED + 1):
        predicted = task.inner_step(predicted)
        agreement = jaccard_index(predicted[inner] != before[inner], after[inner] != before[inner])
        score = agreement * _SKIP_DISCOUNT ** (skip - 1)
        if score > best_score:
            best_skip = skip
            best_score = score
        if best_score >= _SKIP_DISCOUNT**skip:  # no longer skip can beat it
            break
    return best_skip, best_score


def steady_skip(before: Array, after: Array, task: Task) -> int:
    """Return the generations between boards: 1, unless another count predicts most changes."""
    skip, score = best_fit_skip(before, after, task)
    return skip if 2 * score > 1 else 1


def follows_a_local_rule(before: Array, after: Array) -> bool:
    """Return whether equal 3x3 neighbourhoods always give equal cells, as misread boards would not.

    As in Life, empty space must stay empty. Copying one neighbour does not count, since a still
    picture that is cut at the wrong lines does that.
    """
    has_life = after.any(axis=(1, 2))
    if not has_life.any() or min(before.shape[1:]) < MIN_SIDE:
        return False
    windows = sliding_window_view(before[has_life], (3, 3), axis=(1, 2))
    if (windows == after[has_life, 1:-1, 1:-1, None, None]).all(axis=(0, 1, 2)).any():
        return False
    codes = sum(windows[..., y, x] * np.int16(2 << 3 * y + x) for y, x in np.ndindex(3, 3))
    cases = np.ravel(codes + after[has_life, 1:-1, 1:-1])
    outcomes = np.bincount(cases, minlength=2 * 512).reshape(-1, 2)  # by neighbourhood and result
    is_consistent = not (outcomes.all(axis=1).any() or outcomes[0, 1])
    return is_consistent and bool(np.count_nonzero(outcomes > 1) >= _NEIGHBOURHOODS_FOR_A_RULE)


def jaccard_index(some: Array, others: Array) -> float:
    """Return the Jaccard index of two masks: the cells set in both, over those set in either."""
    return int(np.count_nonzero(some & others)) / max(int(np.count_nonzero(some | others)), 1)


def best_overlap(pattern: Board, board: Board) -> tuple[float, Cell]:
    """Return the best Jaccard index of a pattern at any offset on a board, and that offset."""
    shape = [ours + theirs for ours, theirs in zip(pattern.shape, board.shape, strict=True)]
    spectrum = np.fft.rfft2(board, shape) * np.fft.rfft2(pattern[::-1, ::-1], shape)
    overlaps = np.fft.irfft2(spectrum, shape).round()
    y, x = divmod(int(overlaps.argmax()), shape[1])
    share = overlaps[y, x] / max(pattern.sum() + board.sum() - overlaps[y, x], 1)
    return float(share), (x + 1 - pattern.shape[1], y + 1 - pattern.shape[0])
