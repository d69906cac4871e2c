"""Bundled patterns as things to place."""

from functools import cache
from typing import NamedTuple

from termgrid.errors import InputError
from termgrid.graphics.box import NO_BOX, Cell
from termgrid.life.field import Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.seeds import seed_samples

_OBJECTS = {
    "lightweight ship": "o2bo$4bo$o3bo$b4o!",
    "block": "2o$2o!",
    "blinker": "3o!",
    "eater": "2o$obo$2bo$2b2o!",
    "r-pentomino": "b2o$2o$bo!",
}


class Stamp(NamedTuple):
    name: str
    cells: frozenset[Cell]  # around (0, 0)

    def turned(self) -> "Stamp":
        return self._replace(cells=frozenset((-y, x) for x, y in self.cells))

    def mirrored(self) -> "Stamp":
        return self._replace(cells=frozenset((-x, y) for x, y in self.cells))

    def at(self, cursor: Cell, field: Field) -> set[Cell]:
        """On a torus it wraps; elsewhere it may lie outside the field."""
        return {field.wrapped((cursor[0] + x, cursor[1] + y)) for x, y in self.cells}

    def check_fit(self, cursor: Cell, field: Field) -> None:
        width, height = (max(axis) - min(axis) + 1 for axis in zip(*self.cells, strict=True))
        if field.is_plane:
            return
        if width > field.box.width or height > field.box.height:
            raise InputError(f"{self.name} needs {width}x{height}; t switches to the plane")
        if not all(field.box.has(*cell) for cell in self.at(cursor, field)):
            raise InputError(f"{self.name} would cross the edge; move it further in")


@cache
def bundled_stamps() -> list[Stamp]:
    """The glider, other single objects, then the remaining files from the smallest up."""
    patterns = {sample.name: read_pattern(sample.path.read_bytes()) for sample in seed_samples()}
    files = [
        _stamp(name, pattern) for name, pattern in patterns.items() if _has_two_states(pattern)
    ]
    files.sort(key=lambda stamp: len(stamp.cells))
    return [files[0], *map(_stamp, _OBJECTS, map(read_pattern, _OBJECTS.values())), *files[1:]]


def _has_two_states(pattern: Pattern) -> bool:
    return pattern.shape.states_used() == {1}


def _stamp(name: str, pattern: Pattern) -> Stamp:
    shape = pattern.shape
    x, y = (shape.bounds() or NO_BOX).center
    return Stamp(name, frozenset(shape.moved(-x, -y).cells()))
