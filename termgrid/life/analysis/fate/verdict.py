"""The `Fate` record, which classifies a pattern, and its text and JSON forms."""

from math import gcd
from typing import Any, Literal, NamedTuple

from termgrid.base import Cell
from termgrid.life.analysis.census.names import NAMES

FateKind = Literal[
    "still life", "oscillator", "spaceship", "gun", "puffer", "settles", "dies", "unknown"
]


class Fate(NamedTuple):
    """A pattern's long-term behaviour, with the measurements that apply to its kind."""

    kind: FateKind
    period: int | None = None
    shift: Cell | None = None
    from_generation: int | None = None
    searched_to: int = 0
    apgcode: str | None = None
    heat: float | None = None  # the mean number of cells that change in a generation
    box: tuple[int, int] | None = None  # width and height

    def __str__(self) -> str:
        if self.kind == "unknown":
            return f"unknown: it has not repeated or died by generation {self.searched_to}"
        if self.kind in ("dies", "settles"):
            return f"{self.kind} at generation {self.from_generation}"
        details = [] if self.kind == "still life" else [f"period {self.period}"]
        if self.period and self.shift and any(self.shift):
            details += ["shift {},{}".format(*self.shift), _velocity(self.period, self.shift)]
        if self.from_generation is not None:
            details.append(f"from generation {self.from_generation}")
        return ", ".join([self.kind, *details])

    @property
    def name(self) -> str | None:
        """Return the pattern's common name, or None if it has none."""
        return NAMES.get(self.apgcode or "")

    def data(self) -> dict[str, Any]:
        return self._asdict() | {"name": self.name}

    def figures(self) -> str:
        """Return the heat, box and apgcode as text. `str` omits them, since scripts parse it."""
        heat = self.heat and f"heat {self.heat:g}"
        box = self.box and "box {}x{}".format(*self.box)
        return ", ".join(part for part in (heat, box, self.apgcode) if part)  # the longest last


def _velocity(period: int, shift: Cell) -> str:
    """Return a speed and direction in Life's notation, such as "c/4 diagonal"."""
    short, long = sorted(map(abs, shift))
    if short not in (0, long):
        return f"({long},{short})c/{period} oblique"
    divisor = gcd(long, period)
    cells = long // divisor
    generations = period // divisor
    speed = f"{cells}c" if cells > 1 else "c"
    if generations > 1:
        speed += f"/{generations}"
    direction = "diagonal" if short else "orthogonal"
    return f"{speed} {direction}"
