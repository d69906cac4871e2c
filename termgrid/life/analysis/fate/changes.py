"""Whether two generations differ, and by how much."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Cell
from termgrid.life.engines.world import World
from termgrid.life.shapes.shape import Band


def differences(earlier: World, later: World, shift: Cell = (0, 0)) -> int:
    """Count the cells that are in another state, once `later` is moved back by `shift`."""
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


def cells_not_in(world: World, other: World, corner: Cell) -> Band:
    """Return the live cells of one plane that the other lacks, counted from a nearby `corner`."""
    (xs, ys, states), others = world.shape().band(*corner), other.shape().band(*corner)
    keys, other_keys = ((y << 36) + (x << 8) + state for x, y, state in ((xs, ys, states), others))
    is_own = ~np.isin(keys, other_keys, assume_unique=True)
    return xs[is_own], ys[is_own], states[is_own]


def digest(*arrays: NDArray[Any]) -> bytes:
    return hashlib.blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()


def digest_and_corner(world: World) -> tuple[bytes, Cell]:
    """Return a digest of a pattern on the plane that is the same wherever it lies, and where."""
    left, top, _, _ = world.bounds() or NO_BOX
    return digest(*world.shape().band(left, top)), (left, top)
