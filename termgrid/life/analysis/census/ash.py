"""The result of a census, in words and as data."""

from collections import Counter
from typing import Any, NamedTuple

from termgrid.base import Box, Cell
from termgrid.life.analysis.census.names import plural


class AshObject(NamedTuple):
    """An object moves by `shift` each period. On a torus, `box` may pass the right or bottom."""

    apgcode: str
    name: str | None
    period: int
    shift: Cell
    box: Box
    cells: frozenset[Cell]


class Ash(NamedTuple):
    """Ash is the census at `generation`: `settled`, or else where it gave up, with no objects."""

    settled: int | None
    generation: int
    population: int
    objects: tuple[AshObject, ...]

    def __str__(self) -> str:
        if self.settled is None:
            return f"not settled by generation {self.generation}"
        if not self.objects:
            return f"dies at generation {self.settled}"
        counts = (
            f"{count} {plural(name) if name and count > 1 else name or apgcode}"
            for apgcode, name, count in self._tally()
        )
        return f"settles at {self.settled}: {', '.join(counts)}"

    def data(self) -> dict[str, Any]:
        fields = ("apgcode", "name", "count")
        objects = [dict(zip(fields, row, strict=True)) for row in self._tally()]
        return {"settled": self.settled, "population": self.population, "objects": objects}

    def _tally(self) -> list[tuple[str, str | None, int]]:
        counts = Counter((ash_object.apgcode, ash_object.name) for ash_object in self.objects)
        rows = [(apgcode, name, count) for (apgcode, name), count in counts.items()]
        return sorted(rows, key=lambda row: (-row[2], row[1] or row[0]))
