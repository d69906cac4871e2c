"""Conway's Life and its relatives, as a library that needs no terminal."""

from termgrid.life.analysis.fate import identify
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.formats.reader import read_pattern
from termgrid.life.formats.writer import save_world
from termgrid.life.opening import open_world, soup
from termgrid.life.rules.rule import Rule

__all__ = [
    "Fate",
    "Field",
    "Rule",
    "World",
    "identify",
    "open_world",
    "read_pattern",
    "save_world",
    "soup",
]
