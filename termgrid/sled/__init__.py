"""The toboggan of Advent of Code 2020, day 3, as a library that needs no terminal."""

from termgrid.sled.forest import Forest, Slope
from termgrid.sled.formats import read_forest
from termgrid.sled.ranking import rank_slopes

__all__ = ["Forest", "Slope", "rank_slopes", "read_forest"]
