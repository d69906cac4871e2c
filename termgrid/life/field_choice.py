"""Choosing the field that a pattern opens on, for both interactive play and printed output."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, InputError
from termgrid.life.core.arrays import Cells
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.field import DEFAULT_FIELD, MAX_SIDE, Field
from termgrid.life.formats.pattern import Origin, Pattern
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Shape

_MAX_GENERATIONS = 500  # a pattern that has not repeated by then opens on the plane


class FieldReason(Enum):
    """Why a pattern's grid was chosen: it was specified, is the default, or acts as the plane."""

    NAMED = auto()  # by an option, the file or a setting
    DEFAULT = auto()  # the pattern was typed or made for the 80x25 torus
    AS_ON_THE_PLANE = auto()  # the plane, or a torus on which the pattern behaves the same


class FieldChoice(NamedTuple):
    """The field that was decided, with a note for the user if it is not the expected one."""

    field: Field
    reason: FieldReason
    note: str = ""


class FieldOptions(NamedTuple):
    """The user's field settings. `chosen` overrides the file's field; `preferred` does not."""

    chosen: Field | None = None
    wrap: bool = True
    preferred: Field | None = None

    def named_field(self, pattern: Pattern) -> Field | None:
        """Return the field that is specified by the options or by the pattern file, if any."""
        field = self.chosen or pattern.named_field() or self.preferred
        return field if self.wrap else (field or DEFAULT_FIELD).with_dead_edges()


def decide_field(pattern: Pattern, cells: Shape, rule: Rule, options: FieldOptions) -> FieldChoice:
    """Choose the field for a pattern, whose `cells` will run under `rule`.

    No cell is clipped: a pattern that is too large opens on the plane, or raises `InputError` if
    an option chose the field.
    """
    named = options.named_field(pattern)
    field = _wide_enough(named or DEFAULT_FIELD, rule)
    shape = fitted(cells, field)
    if shape is None and (options.chosen or not options.wrap):
        raise InputError(f"{too_large(cells, field)}; {_larger_field(cells)}")
    if shape is None:
        reason = FieldReason.NAMED if named else FieldReason.AS_ON_THE_PLANE
        note = f"{too_large(cells, field)}, so it is on the infinite plane"
        return FieldChoice(Field.infinite(), reason, note)
    if named:
        return FieldChoice(field, FieldReason.NAMED, _note_if_widened(named, field))
    if _belongs_on_the_torus(pattern, rule):
        return FieldChoice(field, FieldReason.DEFAULT, _note_if_widened(DEFAULT_FIELD, field))
    if field == DEFAULT_FIELD and _evolves_as_on_the_plane(shape, rule, pattern.generation):
        return FieldChoice(field, FieldReason.AS_ON_THE_PLANE)
    note = f"the {field.description} could change its course, so it is on the infinite plane"
    return FieldChoice(Field.infinite(), FieldReason.AS_ON_THE_PLANE, note)


def _wide_enough(field: Field, rule: Rule) -> Field:
    """Raise each finite side to twice the range of a Larger than Life rule, as Golly does."""
    least = 2 * rule.reach if rule.long_range else 0
    width, height = (side and max(side, least) for side in (field.width, field.height))
    return field._replace(width=width, height=height)


def _note_if_widened(wanted: Field, field: Field) -> str:
    return (
        ""
        if field == wanted
        else f"the field is {field}, since each side must be at least twice the rule's range"
    )


def _belongs_on_the_torus(pattern: Pattern, rule: Rule) -> bool:
    covers_the_field = pattern.drawn is not None and pattern.drawn.holds(DEFAULT_FIELD.box)
    return pattern.origin is not Origin.PATTERN_FILE or covers_the_field or rule.needs_edges


def _evolves_as_on_the_plane(shape: Shape, rule: Rule, generation: int) -> bool:
    """Return whether the default torus is proved to give the plane's cells in every generation.

    The two are stepped side by side until the pattern on the plane repeats, in any position.
    A torus is translation-invariant, so from then on it repeats in the same way.
    """
    if rule.fills_empty_space:  # only the plane emulates B0, so the torus shows other cells
        return False
    on_torus = make_world(shape, rule, DEFAULT_FIELD)
    on_plane = make_world(shape, rule, Field.infinite(), generation)
    seen = set()
    for _ in range(_MAX_GENERATIONS):
        box = on_plane.bounds() or NO_BOX
        cells = on_plane.window(box)
        if on_torus.population != on_plane.population or not _has_cells(on_torus, box, cells):
            return False
        key = box.size, cells.tobytes()
        if key in seen:
            return True
        seen.add(key)
        on_torus = on_torus.after(1)
        on_plane = on_plane.after(1)
    return False


def _has_cells(torus: World, box: Box, cells: Cells) -> bool:
    """Return whether the torus has `cells` in `box`, which may wrap but not overlap itself."""
    whole = torus.field.box
    rolled = np.roll(torus.window(whole), (whole.top - box.top, whole.left - box.left), (0, 1))
    return np.array_equal(rolled[: box.height, : box.width], cells)


def fitted(shape: Shape, field: Field) -> Shape | None:
    """Return the shape, centred if it overhangs the field, or None if it is too large to fit."""
    bounds = None if field.is_plane else shape.bounds()
    if bounds is None or field.box.holds(bounds):
        return shape
    middle = Box.centered(bounds.width, bounds.height)
    if not field.box.holds(middle):
        return None
    return shape.moved(middle.left - bounds.left, middle.top - bounds.top)


def too_large(shape: Shape, field: Field) -> str:
    width, height = (shape.bounds() or NO_BOX).size
    return f"the pattern needs {width}x{height}, more than the {field.description}"


def _larger_field(shape: Shape) -> str:
    """Return advice on a `--field` that would hold the shape."""
    width, height = (shape.bounds() or NO_BOX).size
    finite = f"--field {width}x{height} or " if max(width, height) <= MAX_SIDE else ""
    return f"try {finite}--field infinite"
