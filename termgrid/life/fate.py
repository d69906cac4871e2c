"""What becomes of a pattern: a bounded search for the first generation that comes again."""

import hashlib
from math import gcd
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.files.progress import Work, finish
from termgrid.graphics.box import NO_BOX, Cell
from termgrid.life.engines.world import World

# The bound counts work, not time, so that a pattern always gets the same answer.
_EFFORT = 100_000
_MOST_TIES = 8
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # any odd number with well-mixed bits
_HALF_A_WORD = np.uint64(32)

Kind = Literal["still life", "oscillator", "spaceship", "dies", "unknown"]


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
        details = [] if self.kind == "still life" else [f"period {self.period}"]
        if self.period and self.shift and any(self.shift):
            details += ["shift {},{}".format(*self.shift), _velocity(self.period, self.shift)]
        return ", ".join([self.kind, *details, f"from generation {self.from_generation}"])


def identify(world: World, generation: int = 0) -> Fate:
    """The fate of a world that stands at `generation`."""
    return finish(search_fate(world, generation))


def search_fate(world: World, first_generation: int) -> Work[Fate]:
    """Yields the fraction of its effort that is spent."""
    seen: dict[bytes, list[tuple[int, Cell]]] = {}
    spent, generation = _cost(world), first_generation
    # Under B0 on the plane, the same cells stand for another world at odd generations.
    phases = len(world.rule.trees_on_the_plane()) if world.field.is_plane else 1
    while spent <= _EFFORT:
        if world.has_died():
            return Fate("dies", from_generation=generation, searched_to=generation)
        digest, (x, y) = _signature(world)
        sightings = seen.setdefault(digest + bytes([generation % (phases or 1)]), [])
        for earlier, (earlier_x, earlier_y) in reversed(sightings):
            period = generation - earlier
            shift = world.field.wrapped((x - earlier_x, y - earlier_y))
            # On a torus, a look-alike further off than light travels is another part of it.
            if max(map(abs, shift)) <= period:
                return Fate(_kind(period, shift), period, shift, earlier, generation)
        sightings.append((generation, (x, y)))
        distance = 0
        while not distance:
            yield spent / _EFFORT
            world, distance = world.leap(1)
        generation += 1
        spent += _cost(world)
    return Fate("unknown", searched_to=max(generation - 1, first_generation))


def _kind(period: int, shift: Cell) -> Kind:
    if any(shift):
        return "spaceship"
    return "still life" if period == 1 else "oscillator"


def _cost(world: World) -> int:
    """The effort of one generation: a fixed part, and one that grows with what is digested."""
    field = world.field
    if field.is_plain and world.rule.is_life_like:
        return 2 + field.width * field.height // 8000
    bounds = world.bounds() or NO_BOX
    if not field.is_plane:
        _, _, width, height = field.section(bounds)
        return 4 + width * height // 2000
    is_countable = max(bounds.width, bounds.height) < 2**62  # in numpy's integers
    return 16 + world.population // 25 if is_countable else _EFFORT + 1


def _signature(world: World) -> tuple[bytes, Cell]:
    """A digest that is the same wherever the pattern lies, and where it lies."""
    field = world.field
    bounds = field.box if field.is_finite else (world.bounds() or NO_BOX)
    if field.is_plane:
        bands = world.shape().bands(bounds.left, bounds.top)
        columns = [np.concatenate(parts) for parts in zip(*bands, strict=True)]
        return _digest(*columns), (bounds.left, bounds.top)
    box = field.section(bounds)
    cells = world.window(box)
    # Near a dead or twisted edge, the same shape elsewhere has another future.
    may_turn = field.wrap and not field.is_twisted and cells.size > 0
    xs = _seams(cells.sum(axis=0)) if may_turn and field.width else [0]
    ys = _seams(cells.sum(axis=1)) if may_turn and field.height else [0]
    states = world.rule.states
    digest, x, y = min((_digest_from((x, y), cells, states), x, y) for x in xs for y in ys)
    return digest, (box.left + x, box.top + y)


def _digest_from(corner: Cell, cells: NDArray[Any], states: int) -> bytes:
    """Of a torus that is turned until `corner` is at the top left."""
    x, y = corner
    turned = np.roll(cells, (-y, -x), axis=(0, 1)) if x or y else cells
    return _digest(np.array(cells.shape), np.packbits(turned) if states == 2 else turned)


def _seams(counts: NDArray[Any]) -> list[int]:
    """Where to cut a ring of counts so that the cut moves along with the pattern.

    Each place gets a hash of the counts from there on, over a stretch that doubles until one place
    has the highest. Places that still tie after a whole turn are alike.
    """
    hashes, stretch = counts.astype(np.uint64), 1
    while True:
        (highest,) = (hashes == hashes.max()).nonzero()
        if len(highest) == 1 or stretch >= len(counts):
            return [int(place) for place in highest[:_MOST_TIES]]
        following = np.concatenate((hashes[stretch:], hashes[:stretch]))
        hashes *= _SCRAMBLER
        hashes ^= hashes >> _HALF_A_WORD
        hashes += following
        stretch *= 2


def _digest(*arrays: NDArray[Any]) -> bytes:
    return hashlib.blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()


def _velocity(period: int, shift: Cell) -> str:
    short, long = sorted(map(abs, shift))
    if short not in (0, long):
        return f"({long},{short})c/{period} oblique"
    cells, generations = long // gcd(long, period), period // gcd(long, period)
    speed = f"{cells}c" if cells > 1 else "c"
    if generations > 1:
        speed += f"/{generations}"
    direction = "diagonal" if short else "orthogonal"
    return f"{speed} {direction}"
