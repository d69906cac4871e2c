"""Stamps: cells from the library, a selection or pasted text, to be turned and placed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, Cell, InputError, quoted
from termgrid.base.arrays import box_around
from termgrid.base.text import clipped
from termgrid.life.analysis.census.apgcode import is_apgcode, shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES
from termgrid.life.core.arrays import Cells
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.formats.pattern import MAX_SPAN, Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.library import names_near, object_called
from termgrid.life.opening import cells_and_rule
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.builder import ShapeBuilder, shape_from_array
from termgrid.life.shapes.shape import Indices, Shape

_MAX_NAME_LENGTH = 40  # so that a message about it has room for the rest
_MAX_CELLS = 1_000_000
_MAX_WINDOW = 2**26  # cells, dead ones included


class Patch(NamedTuple):
    """Cells to set, as offsets from `corner`, in the form that `World.painted` takes.

    State 0 erases a cell.
    """

    corner: Cell
    xs: Indices
    ys: Indices
    states: Cells

    def within(self, box: Box) -> "Patch":
        """Return the part of the patch that is inside `box`."""
        x, y = self.corner
        xs, ys = self.xs, self.ys
        box = box.moved(-x, -y)
        inside = (xs >= box.left) & (xs < box.right) & (ys >= box.top) & (ys < box.bottom)
        return Patch(self.corner, xs[inside], ys[inside], self.states[inside])

    def in_state(self, state: int) -> "Patch":
        return self._replace(states=np.full_like(self.states, state))

    def wrapped(self, field: Field) -> "Patch":
        """Return the patch wrapped across any joined edges, as many times as needed."""
        if not field.wrap:
            return self
        left, top, width, height = field.box
        xs = self.xs + (self.corner[0] - left)
        ys = self.ys + (self.corner[1] - top)
        if field.is_twisted:
            outside = (xs < 0) | (xs >= width) | (ys < 0) | (ys >= height)
            cells = zip(xs[outside].tolist(), ys[outside].tolist(), strict=True)
            seen = [field.surface.seen_at(x, y, width, height) for x, y in cells]
            xs[outside], ys[outside] = np.array(seen, np.int64).reshape(-1, 2).T
        return Patch((0, 0), xs % width + left, ys % height + top, self.states)


class Stamp(NamedTuple):
    """A named pattern to place in the editor, as offsets from the middle of a box of `size`."""

    name: str
    size: tuple[int, int]
    xs: Indices
    ys: Indices
    states: Cells

    @classmethod
    def of(cls, name: str, shape: Shape, frame: Box | None = None) -> "Stamp":
        """Return a stamp of the cells of `shape` within `frame`, or of all of them."""
        frame = frame or shape.bounds() or NO_BOX
        cells = _cells_of(shape, frame).within(frame)
        return cls(name, frame.size, cells.xs, cells.ys, cells.states)

    @classmethod
    def lifted(cls, name: str, world: World, frame: Box) -> "Stamp":
        """Return a stamp of the world's cells within `frame`."""
        if frame.width * frame.height > _MAX_WINDOW:
            return cls.of(name, world.shape(), frame)
        return cls.of(name, shape_from_array(world.window(frame), frame.left, frame.top), frame)

    def shape(self) -> Shape:
        builder = ShapeBuilder()
        builder.add_cells(self.xs, self.ys, self.states)
        return builder.shape()

    def turned(self) -> "Stamp":
        """Return the stamp turned clockwise, by a flip in the diagonal and then a mirror."""
        width, height = self.size
        return self._replace(size=(height, width), xs=self.ys, ys=self.xs).mirrored()

    def mirrored(self) -> "Stamp":
        """Return the stamp with left and right exchanged."""
        frame = Box.centered(*self.size)
        return self._replace(xs=frame.left + frame.right - 1 - self.xs)

    def flipped(self) -> "Stamp":
        """Return the stamp upside down."""
        return self.mirrored().turned().turned()

    def alone(self, rule: Rule, middle: Cell = (0, 0)) -> World:
        """Return an infinite world under `rule` with only this pattern, centred on `middle`."""
        if lacking := self.lacking_state(rule):
            raise InputError(lacking)
        if rule.fills_empty_space:
            raise InputError(f"{rule} has B0, so these cells cannot run by themselves")
        return make_world(self.shape().moved(*middle), rule, Field.infinite())

    def with_cells_of(self, world: World) -> "Stamp":
        """Return a copy whose cells are those of `world`, in which this pattern evolved alone."""
        cells = _cells_of(world.shape(), Box.centered(*self.size))
        return self._replace(xs=cells.xs, ys=cells.ys, states=cells.states)

    def box_at(self, cursor: Cell) -> Box:
        """Return the stamp's bounding box when it is placed at `cursor`, before any wrapping."""
        return (box_around(self.xs, self.ys) or NO_BOX).moved(*cursor)

    def at(self, cursor: Cell, field: Field) -> Patch:
        """Return the cells to paint for the stamp at `cursor`, which may lie outside the field.

        They wrap across joined edges, unless the stamp is too large for the field.
        """
        patch = Patch(cursor, self.xs, self.ys, self.states)
        return patch if self.misfit(field) else patch.wrapped(field)

    def misfit(self, field: Field) -> str:
        """Return a message if the stamp is too large for the field, or else ""."""
        if field.is_plane or not len(self.xs):
            return ""
        width, height = self.box_at((0, 0)).size
        fits = width <= field.box.width and height <= field.box.height
        return "" if fits else f"{self.name} needs {width}x{height}; t switches to the plane"

    def lacking_state(self, rule: Rule) -> str:
        """Return a message if the stamp has a state that the rule lacks, or else ""."""
        highest = int(self.states.max(initial=0))
        message = f"{self.name} has state {highest}, which {rule} lacks; R changes it"
        return message if highest >= rule.states else ""

    def obstacle(self, world: World, rule: Rule | None = None) -> str:
        """Return a message if the stamp is too large or has a state that the rule lacks, or "".

        The rule is `rule` if given, and otherwise that of `world`.
        """
        return self.lacking_state(rule or world.rule) or self.misfit(world.field)

    def obstacle_at(self, cursor: Cell, world: World) -> str:
        """Return why the stamp cannot go at the cursor without losing a cell, or ""."""
        field = world.field
        is_cut = not (field.is_plane or field.wrap or field.box.holds(self.box_at(cursor)))
        crossing = f"{self.name} would cross the edge; move it further in" if is_cut else ""
        return self.obstacle(world) or crossing

    def placed(self, cursor: Cell, world: World) -> Patch:
        """Return the cells to paint at `cursor`; raise if they do not fit the field or the rule."""
        if obstacle := self.obstacle_at(cursor, world):
            raise InputError(obstacle)
        return self.at(cursor, world.field)


def _cells_of(shape: Shape, frame: Box) -> Patch:
    """Return every live cell, as an offset from the middle of `frame`."""
    if shape.population > _MAX_CELLS:
        raise InputError(f"over {_MAX_CELLS:,} cells are too many to pick up; use a file")
    if max(frame.union(shape.bounds() or frame).size) > MAX_SPAN:
        raise InputError("the cells are too far apart to pick up; use a file")
    return Patch(frame.center, *shape.band(*frame.center))


def read_paste(text: str, rule_folders: Sequence[Path]) -> tuple[Stamp, Rule | None, list[str]]:
    """Return the pasted cells as a stamp, their rule if it is named and known, and any notes."""
    try:
        code = text.strip()
        if is_apgcode(code):
            pattern = Pattern(shape_of_apgcode(code), name=code)
        else:
            pattern = read_pattern(text)
    except InputError as error:
        raise InputError(f"the pasted text is not a pattern: {error}") from None
    shape = pattern.shape
    rule = None
    notes = list(pattern.notes)
    if pattern.rule:
        try:
            shape, rule = cells_and_rule(pattern, None, rule_folders, notes)
        except InputError as error:  # the cells are usable without the rule
            notes.append(str(error))
    if not shape.population:
        raise InputError("the pasted pattern has no live cells")
    return Stamp.of(clipped(pattern.name, _MAX_NAME_LENGTH) or "pattern", shape), rule, notes


def stamp_named(name: str) -> Stamp:
    """Return the stamp of a well-known object, or the one that an apgcode encodes."""
    if not (pattern := object_called(name)):
        advice = names_near(name) or "; any pattern can be pasted"
        raise InputError(f"no stamp is called {quoted(name)}{advice}")
    return Stamp.of(NAMES.get(name, pattern.name), pattern.shape)
