"""Guns and puffers: patterns on the plane that grow from an engine that repeats.

The engine is looked for long after the start: where the pattern began, and at each of its edges.
It must pass three tests.

1. Cut out, it makes the same trail again. The far end of the trail repeats too, but makes nothing.
2. It comes back, cell for cell, after some period and shift.
3. So does the whole pattern, but for a part that gets no larger: the far end of the trail.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from termgrid.files.progress import Work
from termgrid.graphics.box import NO_BOX, Box, Cell
from termgrid.life.core_box import without_escapees
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.world import World
from termgrid.life.fate.answer import Fate
from termgrid.life.fate.changes import differences, digest
from termgrid.life.shapes.shape import Shape

_EFFORT = 1_500  # in leaps, each of a few milliseconds at most
_CELLS_A_LEAP = 4_000  # comparing this many costs about as much
_AREA_A_LEAP = 500_000  # and so does looking at this much
_YOUNGEST = 2**13
_WIDEST = 2_500
_MOST_CELLS = 600_000
_EXPLOSION = 20_000  # cells; long-lived methuselahs stay well below it
_MARGINS = (48, 59, 85)  # a cut through a ship may leave debris that wrecks the engine
_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_STRIDE, _LONGEST_PERIOD = 64, 12_000
_COMMON_PERIODS = 12  # most debris is in the same phase after this many generations


class _OutOfEffortError(Exception):
    pass


class _Place(NamedTuple):
    """Where an engine may be: at a fixed cell, or on the edge that faces `heading`."""

    heading: Cell
    start: Cell
    is_outrun: bool = False  # by gliders, so that the edge is that of the rest

    def cell_in(self, world: World) -> Cell:
        if not any(self.heading):
            return self.start
        box = (without_escapees(world) if self.is_outrun else world.bounds()) or NO_BOX
        right, down = self.heading
        x, y = box.right - 1 if right > 0 else box.left, box.bottom - 1 if down > 0 else box.top
        if right:
            return x, box.top + int(world.window(Box(x, box.top, 1, box.height)).argmax())
        return box.left + int(world.window(Box(box.left, y, box.width, 1)).argmax()), y


class GrowthSearch:
    def __init__(self, world: World, first_generation: int) -> None:
        self._first, self._first_generation = world, first_generation
        self._home = world.bounds() or NO_BOX
        self._age = max(_YOUNGEST, 1 << (8 * max(self._home.size)).bit_length())
        self._spent = self._most_cells = 0

    @property
    def has_exploded(self) -> bool:
        """Whether `run` saw it grow so far that no other search is worth trying."""
        return self._most_cells > 2 * self._first.population + _EXPLOSION

    def run(self) -> Work[Fate | None]:
        if max(self._home.size) > _WIDEST or self._first.rule.fills_empty_space:
            return None
        try:
            return (yield from self._search())
        except _OutOfEffortError:
            return None

    def _search(self) -> Work[Fate | None]:
        young = yield from self._after(self._first, self._age)
        world = yield from self._after(young, self._age)
        older = yield from self._after(world, self._age)
        growth = older.population - world.population
        if not young.population < world.population < older.population:
            return None
        for place, around in self._places():
            engine = _cut(world, around.moved(*place.cell_in(world)))
            if (yield from self._regrows(engine, older, growth)):
                return (yield from self._find_period(world, place, around))
        return None

    def _regrows(self, engine: World, older: World, growth: int) -> Work[bool]:
        """Whether it makes many of the very cells that the whole does. `older` is an age ahead.

        To grow is not enough: a ship that the cut broke may turn into a puffer.
        """
        engine = yield from self._after(engine, self._age)
        grown = yield from self._after(engine, self._age)
        if 4 * (grown.population - engine.population) < growth:
            return False
        oldest = yield from self._after(older, self._age)
        self._spent += 2 * oldest.population // _CELLS_A_LEAP
        before = _in_common(engine, older)
        yield min(self._spent / _EFFORT, 1)
        return 4 * (_in_common(grown, oldest) - before) > growth

    def _places(self) -> Iterator[tuple[_Place, Box]]:
        """Each with a box around its cell that would hold the engine."""
        (width, height), start = self._home.size, self._home.center
        for margin in _MARGINS:
            yield _Place((0, 0), start), Box.centered(width + 2 * margin, height + 2 * margin)
            around = Box.centered(2 * (width + margin), 2 * (height + margin))
            for is_outrun, heading in product((False, True), _HEADINGS):
                yield _Place(heading, start, is_outrun), around

    def _find_period(self, world: World, place: _Place, around: Box) -> Work[Fate | None]:
        """Short steps and then strides: some stride ends a whole period after one of the steps."""
        seen: dict[bytes, tuple[int, Cell]] = {}
        later, generation, area = world, 0, around.width * around.height
        while generation <= _LONGEST_PERIOD:
            x, y = place.cell_in(later)
            self._spent += area // _AREA_A_LEAP + 5 * place.is_outrun
            signature = digest(later.window(around.moved(x, y)))
            if signature in seen:
                earlier, (earlier_x, earlier_y) = seen[signature]
                period, shift = generation - earlier, (x - earlier_x, y - earlier_y)
                searched_to = self._first_generation + 3 * self._age
                fate = Fate("puffer" if any(shift) else "gun", period, shift, None, searched_to)
                return fate if (yield from self._all_repeats(world, period, shift)) else None
            if generation < _STRIDE:
                seen[signature] = generation, (x, y)
            step = 1 if generation < _STRIDE else _STRIDE
            later, generation = (yield from self._after(later, step)), generation + step
        return None

    def _all_repeats(self, world: World, period: int, shift: Cell) -> Work[bool]:
        turn = period * _COMMON_PERIODS
        older = yield from self._after(world, (self._age // turn + 1) * turn)
        strays = []
        for start in (world, older):
            end = yield from self._after(start, period)
            self._spent += end.population // _CELLS_A_LEAP + 20
            strays.append(differences(start, end, shift))
        return strays[1] <= strays[0] + strays[0] // 16

    def _after(self, world: World, generations: int) -> Work[World]:
        while generations:
            self._spent += 1
            if self._spent > _EFFORT or world.population > _MOST_CELLS:
                raise _OutOfEffortError
            yield self._spent / _EFFORT
            world, distance = world.leap(generations)
            generations -= distance
            self._most_cells = max(self._most_cells, world.population)
        return world


def _in_common(one: World, other: World) -> int:
    return (one.population + other.population - differences(one, other)) // 2


def _cut(world: World, box: Box) -> World:
    """Only the cells in `box`, in the same universe, which knows much of their future."""
    cells, shape = world.window(box), world.shape()
    ys, xs = cells.nonzero()
    nothing = PlaneWorld(Shape(shape.universe, None, shape.x, shape.y), world.rule)
    return nothing.painted((box.left, box.top), xs, ys, cells[ys, xs])
