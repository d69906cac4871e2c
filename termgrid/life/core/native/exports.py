"""The pure Python core, exporting the same names as the extension module."""

from termgrid.life.core.native.aging import AgingStepper
from termgrid.life.core.native.ash import clumps_of, live_keys
from termgrid.life.core.native.cells import CellStepper
from termgrid.life.core.native.hashlife import HashLife
from termgrid.life.core.native.paths import meets_another
from termgrid.life.core.native.quadtree import Quadtree
from termgrid.life.core.native.ranges import Axis, RangeRule, RangeStepper
from termgrid.life.core.native.sets import united
from termgrid.life.core.native.sums import RunningSums
from termgrid.life.core.native.words import WordStepper

__all__ = [
    "AgingStepper",
    "Axis",
    "CellStepper",
    "HashLife",
    "Quadtree",
    "RangeRule",
    "RangeStepper",
    "RunningSums",
    "WordStepper",
    "clumps_of",
    "live_keys",
    "meets_another",
    "united",
]
