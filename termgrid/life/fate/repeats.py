"""A bounded search for the first generation that comes again."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgrid.files.progress import Work
from termgrid.graphics.box import NO_BOX, Box, Cell
from termgrid.life.census.apgcode import apgcode_of
from termgrid.life.engines.world import World
from termgrid.life.fate.answer import Fate, Kind
from termgrid.life.fate.changes import differences, digest
from termgrid.life.run import Run

_BEYOND_ANY_EFFORT = 2**62
_MOST_TIES = 8
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # any odd number with well-mixed bits
_HALF_A_WORD = np.uint64(32)


def search_repeat(world: World, first_generation: int, effort: int) -> Work[Fate]:
    """Yields the fraction of its effort that is spent."""
    seen: dict[bytes, list[tuple[int, Cell]]] = {}
    spent, generation = _cost(world), first_generation
    # Under B0 on the plane, the same cells stand for another world at odd generations.
    phases = len(world.rule.trees_on_the_plane()) if world.field.is_plane else 1
    while spent <= effort:
        if world.has_died():
            return Fate("dies", from_generation=generation, searched_to=generation)
        signature, (x, y) = _signature(world)
        sightings = seen.setdefault(signature + bytes([generation % (phases or 1)]), [])
        for earlier, (earlier_x, earlier_y) in reversed(sightings):
            period = generation - earlier
            shift = world.field.wrapped((x - earlier_x, y - earlier_y))
            # On a torus, a look-alike further off than light travels is another part of it.
            if max(map(abs, shift)) <= period:
                fate = Fate(_kind(period, shift), period, shift, earlier, generation)
                return (yield from _measured(fate, world))
        sightings.append((generation, (x, y)))
        distance = 0
        while not distance:
            yield spent / effort
            world, distance = world.leap(1)
        generation += 1
        spent += _cost(world)
    return Fate("unknown", searched_to=max(generation - 1, first_generation))


def _measured(fate: Fate, world: World) -> Work[Fate]:
    """With the figures of one more period. `world` is in its cycle."""
    period, moves = fate.period or 1, fate.kind == "spaceship"
    changes, boxes = 0, []
    for _ in range(period):
        yield 1.0
        earlier, world = world, (yield from Run(world).go(1))
        changes += differences(earlier, world)
        boxes.append(world.bounds() or NO_BOX)
    # A ship is at its smallest when it is not lying across the seam of a torus.
    box = min(boxes, key=_area_and_size) if moves else reduce(Box.union, boxes)
    apgcode = apgcode_of(world, period, moves)
    return fate._replace(apgcode=apgcode, heat=round(changes / period, 2), box=box.size)


def _area_and_size(box: Box) -> tuple[int, int, int]:
    return box.width * box.height, *box.size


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
    return 16 + world.population // 25 if is_countable else _BEYOND_ANY_EFFORT


def _signature(world: World) -> tuple[bytes, Cell]:
    """A digest that is the same wherever the pattern lies, and where it lies."""
    field = world.field
    bounds = field.box if field.is_finite else (world.bounds() or NO_BOX)
    if field.is_plane:
        bands = world.shape().bands(bounds.left, bounds.top)
        columns = [np.concatenate(parts) for parts in zip(*bands, strict=True)]
        return digest(*columns), (bounds.left, bounds.top)
    box = field.section(bounds)
    cells = world.window(box)
    # Near a dead or twisted edge, the same shape elsewhere has another future.
    may_turn = field.wrap and not field.is_twisted and cells.size > 0
    xs = _seams(cells.sum(axis=0)) if may_turn and field.width else [0]
    ys = _seams(cells.sum(axis=1)) if may_turn and field.height else [0]
    states = world.rule.states
    least, x, y = min((_digest_from((x, y), cells, states), x, y) for x in xs for y in ys)
    return least, (box.left + x, box.top + y)


def _digest_from(corner: Cell, cells: NDArray[Any], states: int) -> bytes:
    """Of a torus that is turned until `corner` is at the top left."""
    x, y = corner
    turned = np.roll(cells, (-y, -x), axis=(0, 1)) if x or y else cells
    return digest(np.array(cells.shape), np.packbits(turned) if states == 2 else turned)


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
