"""Live cells as an array with a row of (x, y) for each, which suits scattered ash."""

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import box_around
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.topology import first_after_widest_gap

Points = NDArray[np.int64]

NO_POINTS: Points = np.zeros((0, 2), np.int64)
REACH = Box.centered(2**31, 2**31)  # within this, each cell has a key of its own


def points_of(world: World) -> Points:
    return np.column_stack(world.shape().band(0, 0)[:2])


def keys_of(points: Points) -> NDArray[np.int64]:
    """Return a number for each point, to sort and compare them by."""
    return (points[:, 1] << 32) + points[:, 0]


def are_same(some: Points, others: Points) -> bool:
    return np.array_equal(np.sort(keys_of(some)), np.sort(keys_of(others)))


def on_the_torus(points: Points, field: Field) -> Points:
    """Return where the points fall on a plain torus. Any other field leaves them alone."""
    if not field.wrap:
        return points
    corner = np.array(field.box[:2])
    return np.asarray((points - corner) % field.box.size + corner)


def gathered(points: Points, field: Field) -> Points:
    """Return the points in one piece, cut at the widest gap. It may pass the right or bottom."""
    if not field.wrap or field.is_twisted:
        return points
    points = points.copy()
    for places, side in zip(points.T, (field.width, field.height), strict=True):
        if side and 2 * (places.max() - places.min()) > side:
            places[places < first_after_widest_gap(np.unique(places).tolist(), side)] += side
    return points


def gathered_phases(phases: list[Points], field: Field, moves: bool) -> list[Points]:
    """Gather each phase. What stays put is cut where no phase reaches, as one may have a gap."""
    if moves or not field.wrap or field.is_twisted:
        return [gathered(phase, field) for phase in phases]
    ends = np.cumsum([len(phase) for phase in phases])
    return np.split(gathered(np.concatenate(phases), field), ends[:-1])


def box_of(points: Points) -> Box:
    return box_around(*points.T) or NO_BOX
