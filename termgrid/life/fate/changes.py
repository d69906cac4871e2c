"""Whether two generations differ, and by how much."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.box import NO_BOX, Cell
from termgrid.life.engines.world import World


def differences(earlier: World, later: World, shift: Cell = (0, 0)) -> int:
    """How many cells are in another state, once `later` is moved back by `shift`."""
    box = (earlier.bounds() or NO_BOX).union(later.bounds() or earlier.bounds() or NO_BOX)
    if not earlier.field.is_plane:
        box = earlier.field.section(box)
        return int(np.count_nonzero(earlier.window(box) != later.window(box.moved(*shift))))
    bands = [
        *earlier.shape().bands(box.left, box.top),
        *later.shape().bands(box.left + shift[0], box.top + shift[1]),
    ]
    xs, ys, states = (np.concatenate(parts) for parts in zip(*bands, strict=True))
    order = np.lexsort((xs, ys))
    is_in_both = (np.diff(xs[order]) == 0) & (np.diff(ys[order]) == 0)
    is_unchanged = is_in_both & (np.diff(states[order]) == 0)
    return len(xs) - int(is_in_both.sum()) - int(is_unchanged.sum())


def digest(*arrays: NDArray[Any]) -> bytes:
    return hashlib.blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()
