"""Collision detection for bounding boxes that move at constant velocities."""

from typing import Final

from termgrid.life.core.native.layout import INFLUENCE
from termgrid.life.core.native.prelude import Flag, Index, Real, RealRows

# A path is a row of numbers. The x of each pair is at its index, and the y follows.
_LOW: Final[Index] = 0
_HIGH: Final[Index] = 2
_VELOCITY: Final[Index] = 4
_ORIGIN: Final[Index] = 6  # the box's low and high corners are relative to this
_GROUP: Final[Index] = 8
_ROUNDING: Final[Real] = 0.01  # added to the reach, so that rounding cannot hide a touch
_NEVER: Final[Real] = 1e300


def meets_another(paths: RealRows, ship: Index) -> Flag:
    """Return whether a spaceship's moving box will ever come within two cells of another object's.

    Each row of `paths` has an object's box, velocity, position and group number. `ship` is the
    spaceship's row. Objects in its own group are ignored.
    """
    reach: Real = INFLUENCE + _ROUNDING
    other: Index
    axis: Index
    for other in range(paths.shape[0]):
        if paths[other, _GROUP] == paths[ship, _GROUP]:
            continue
        arrives: Real = 0
        leaves: Real = _NEVER
        for axis in range(2):
            apart: Real = paths[other, _ORIGIN + axis] - paths[ship, _ORIGIN + axis]
            # The boxes are near on this axis while the ship's relative travel is in this range.
            least: Real = apart + paths[other, _LOW + axis] - paths[ship, _HIGH + axis] - reach
            most: Real = apart + paths[other, _HIGH + axis] - paths[ship, _LOW + axis] + reach
            speed: Real = paths[ship, _VELOCITY + axis] - paths[other, _VELOCITY + axis]
            if speed:
                arrives = max(arrives, min(least / speed, most / speed))
                leaves = min(leaves, max(least / speed, most / speed))
            elif least > 0 or most < 0:
                arrives = 2 * _NEVER
        if arrives <= leaves:
            return True
    return False
