"""Conway's Life and its relatives, as a library that needs no terminal."""

from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.formats.reader import read_pattern
from termgrid.life.opening import open_world, soup
from termgrid.life.rule import Rule

__all__ = ["Field", "Rule", "World", "open_world", "read_pattern", "soup"]
