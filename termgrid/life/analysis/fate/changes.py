"""Comparing and hashing the cells of generations."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Cell
from termgrid.life.engines.world import World
from termgrid.life.shapes.shape import Band


def differences(earlier: World, later: World, shift: Cell = (0, 0)) -> int:
    """Count the cells whose states differ, after moving `later` back by `shift`."""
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
    """Return the live cells of `world` that `other` lacks, as offsets from a nearby `corner`."""
    cells = world.shape().band(*corner)
    others = other.shape().band(*corner)
    is_own = ~np.isin(_keys(cells), _keys(others), assume_unique=True)
    xs, ys, states = cells
    return xs[is_own], ys[is_own], states[is_own]


def _keys(cells: Band) -> NDArray[Any]:
    """Return one number for each cell, which packs its position and its state."""
    xs, ys, states = cells
    return (ys << 36) + (xs << 8) + states


def digest(*arrays: NDArray[Any]) -> bytes:
    return hashlib.blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()


def digest_and_corner(world: World) -> tuple[bytes, Cell]:
    """Return a position-independent hash of a pattern on the plane, and its top left corner."""
    box = world.bounds() or NO_BOX
    corner = box.left, box.top
    return digest(*world.shape().band(*corner)), corner
