"""What becomes of a pattern: a bounded search for the first generation that comes again."""

import hashlib
from collections.abc import Callable, Generator
from itertools import count
from math import gcd
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.box import NO_BOX, Cell
from termgrid.life.engines.world import OutOfTime, World

# The bound counts work, not time, so that a pattern always gets the same answer.
_EFFORT = 100_000
_MOST_TIES = 8
_RESULTS_A_PAUSE = 100

Kind = Literal["still life", "oscillator", "spaceship", "dies", "unknown"]
Search = Generator[float, None, "Fate"]  # yields the fraction of its effort that is spent


class Fate(NamedTuple):
    kind: Kind
    period: int | None = None
    shift: Cell | None = None
    from_generation: int | None = None
    searched_to: int = 0

    def __str__(self) -> str:
        if self.kind == "unknown":
            return f"unknown: it has not repeated or died by generation {self.searched_to}"
        if self.kind == "dies":
            return f"dies at generation {self.from_generation}"
        details = [f"period {self.period}"] * (self.kind != "still life")
        if self.period and self.shift and any(self.shift):
            details += ["shift {},{}".format(*self.shift), _velocity(self.period, self.shift)]
        return ", ".join([self.kind, *details, f"from generation {self.from_generation}"])


def identify(world: World, generation: int = 0) -> Fate:
    """The fate of a world that stands at `generation`."""
    return finish(search_fate(world, generation), lambda _: None)


def finish(search: Search, progress: Callable[[float], None]) -> Fate:
    while True:
        try:
            progress(next(search))
        except StopIteration as end:
            fate: Fate = end.value
            return fate


def search_fate(world: World, first_generation: int) -> Search:
    seen: dict[bytes, list[tuple[int, Cell]]] = {}
    spent, generation = 0, first_generation
    while (spent := spent + _cost(world)) <= _EFFORT:
        if world.has_died():
            return Fate("dies", from_generation=generation, searched_to=generation)
        digest, corner = _signature(world)
        for earlier, (x, y) in reversed(seen.setdefault(digest, [])):
            period, shift = (
                generation - earlier,
                world.field.wrapped((corner[0] - x, corner[1] - y)),
            )
            # On a torus, a look-alike further off than light travels is another part of it.
            if max(map(abs, shift)) <= period:
                still: Kind = "still life" if period == 1 else "oscillator"
                return Fate(
                    "spaceship" if any(shift) else still, period, shift, earlier, generation
                )
        seen[digest].append((generation, corner))
        world = yield from _stepped(world, spent / _EFFORT)
        generation += 1
    return Fate("unknown", searched_to=max(generation - 1, first_generation))


def _stepped(world: World, fraction: float) -> Generator[float, None, World]:
    calls = count(1)
    while True:
        yield fraction
        try:
            return world.leap(1, lambda: next(calls) % _RESULTS_A_PAUSE == 0)[0]
        except OutOfTime:
            continue


def _cost(world: World) -> int:
    if world.field.is_finite:
        return 2 + world.field.width * world.field.height // 8000
    bounds = world.bounds() or NO_BOX
    is_countable = max(bounds.width, bounds.height) < 2**62
    return 16 + world.population // 25 if is_countable else _EFFORT + 1


def _signature(world: World) -> tuple[bytes, Cell]:
    """A digest that is the same wherever the pattern lies, and where it lies."""
    if not world.field.is_finite:
        left, top, _, _ = world.bounds() or NO_BOX
        xs, ys = zip(*world.shape().bands(left, top), strict=True)
        return _digest(np.concatenate(xs + ys)), (left, top)
    cells = world.window(world.field.box)
    if not world.field.wrap:  # near a dead edge, the same shape elsewhere has another future
        return _digest(np.packbits(cells)), (0, 0)
    corners = ((x, y) for x in _seams(cells.sum(axis=0)) for y in _seams(cells.sum(axis=1)))
    return min((_digest(np.packbits(np.roll(cells, (-y, -x), (0, 1)))), (x, y)) for x, y in corners)


def _seams(counts: NDArray[Any]) -> list[int]:
    """Where to cut a ring of counts so that the cut moves along with the pattern."""
    twice = counts.astype(">u2").tobytes() * 2
    starts = (counts == counts.max()).nonzero()[0].tolist()
    rings = {start: twice[2 * start : 2 * (start + len(counts))] for start in starts}
    least = min(rings.values())
    return [start for start, ring in rings.items() if ring == least][:_MOST_TIES]


def _digest(data: NDArray[Any]) -> bytes:
    return hashlib.blake2b(data.tobytes(), digest_size=16).digest()


def _velocity(period: int, shift: Cell) -> str:
    short, long = sorted(map(abs, shift))
    if short not in (0, long):
        return f"({long},{short})c/{period} oblique"
    cells, generations = long // gcd(long, period), period // gcd(long, period)
    speed = f"{cells if cells > 1 else ''}c" + f"/{generations}" * (generations > 1)
    return f"{speed} {'diagonal' if short else 'orthogonal'}"
