"""Live cells as an array with a row of (x, y) for each, which suits scattered ash."""

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import box_around
from termgrid.life.core.choice import Keys
from termgrid.life.core.native.layout import KEY_BITS
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.shapes.builder import ShapeBuilder
from termgrid.life.shapes.shape import Shape
from termgrid.life.topology import first_after_widest_gap

Points = NDArray[np.int64]

NO_POINTS: Points = np.zeros((0, 2), np.int64)
REACH = Box.centered(2**31, 2**31)  # within this box, each cell's key is unique


def points_of(world: World) -> Points:
    """Return the (x, y) of each live cell, row by row. Each must be under 2**30 in magnitude."""
    return points_of_keys(sorted_keys(world))


def sorted_keys(world: World) -> Keys:
    """Return a two-state world's live cells as a sorted array of integers, y * 2**32 + x."""
    shape = world.shape()
    left, top, _, _ = shape.extent
    return shape.universe.core.live_keys(shape.universe.tree, shape.level, shape.root, left, top)


def points_of_keys(keys: Keys) -> Points:
    points = np.empty((len(keys), 2), np.int64)
    points[:, 0] = keys.astype(np.int32)
    points[:, 1] = (keys - points[:, 0]) >> KEY_BITS
    return points


def shape_of_points(points: Points) -> Shape:
    builder = ShapeBuilder()
    builder.add_cells(*points.T)
    return builder.shape()


def keys_of(points: Points) -> Keys:
    """Pack each (x, y) into one integer, y * 2**32 + x, for sorting and comparing."""
    return (points[:, 1] << KEY_BITS) + points[:, 0]


def are_same(some: Points, others: Points) -> bool:
    return np.array_equal(np.sort(keys_of(some)), np.sort(keys_of(others)))


def is_shifted_copy(some: Points, others: Points) -> bool:
    """Return whether two sets of points are equal up to translation. `others` is not empty."""
    if len(some) != len(others):
        return False
    differences = np.sort(keys_of(some)) - np.sort(keys_of(others))
    return not np.count_nonzero(differences - differences[0])


def on_the_torus(points: Points, field: Field) -> Points:
    """Wrap the points onto a plain torus. On a field that does not wrap, return them unchanged."""
    if not field.wrap:
        return points
    box = field.box
    corner = np.array((box.left, box.top))
    return np.asarray((points - corner) % box.size + corner)


def unwrapped(points: Points, field: Field) -> Points:
    """Return points on a torus unwrapped into one piece, by cutting at the widest gap.

    The piece may reach past the right or bottom edge.
    """
    if not field.wrap or field.is_twisted:
        return points
    points = points.copy()
    for places, side in zip(points.T, (field.width, field.height), strict=True):
        if side and 2 * (places.max() - places.min()) > side:
            places[places < first_after_widest_gap(np.unique(places).tolist(), side)] += side
    return points


def unwrapped_phases(phases: list[Points], field: Field, moves: bool) -> list[Points]:
    """Unwrap each phase of an object on a torus into one piece, as `unwrapped` does.

    A stationary object is cut where no phase reaches, as a single phase may have a gap in it.
    """
    if moves or not field.wrap or field.is_twisted:
        return [unwrapped(phase, field) for phase in phases]
    ends = np.cumsum([len(phase) for phase in phases])
    return np.split(unwrapped(np.concatenate(phases), field), ends[:-1])


def box_of(points: Points) -> Box:
    return box_around(*points.T) or NO_BOX
