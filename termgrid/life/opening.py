"""From a pattern and a person's choices to the world at its first generation."""

import numpy as np

from termgrid.errors import InputError
from termgrid.graphics.box import NO_BOX, Box
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.field import MAX_SIDE, USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.rule import LIFE, Rule
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Shape


def open_world(
    pattern: Pattern, rule: Rule | None = None, field: Field | None = None, wrap: bool = True
) -> World:
    """`rule` and `field` override the file's, and `wrap=False` gives any field dead edges.

    Where the pattern has to move, or to open on the plane, that is added to `pattern.notes`.
    """
    rule_name, colon, suffix = pattern.rule.partition(":")
    if rule is None:
        rule = Rule.parse(rule_name) if rule_name else LIFE
    was_chosen = field is not None or not wrap
    if field is None:
        field = Field.from_suffix(suffix) if colon else USUAL_FIELD
    field = field._replace(wrap=field.wrap and wrap)
    shape = fitted(pattern.shape, field)
    if shape is None and was_chosen:
        raise InputError(f"{too_large(pattern.shape, field)}; {_larger_field(pattern.shape)}")
    if shape is None:
        pattern.notes.append(f"{too_large(pattern.shape, field)}, so it is on the infinite plane")
        return make_world(pattern.shape, rule, Field.infinite())
    if shape is not pattern.shape:
        pattern.notes.append(f"moved the pattern to the middle, to fit the {field.description}")
    pattern.notes += rule_notes(rule)
    return make_world(shape, rule, field)


def rule_notes(rule: Rule) -> list[str]:
    """What someone who compares the run with Golly's should know."""
    if 0 not in rule.born:
        return []
    return [f"{rule} has B0 and is run as written; Golly emulates B0, so it shows other cells"]


def soup(
    density: float, seed: int | None = None, field: Field = USUAL_FIELD, rule: Rule = LIFE
) -> World:
    """Random cells over the whole field, or over 80x25 cells of the plane."""
    box = (field if field.is_finite else USUAL_FIELD).box
    random = np.random.default_rng(seed)
    cells = np.array([random.random(box.width) < density for _ in range(box.height)])
    return make_world(shape_from_array(cells, box.left, box.top), rule, field)


def fitted(shape: Shape, field: Field) -> Shape | None:
    """The shape where it is if the field holds it, else centred, else None."""
    bounds = shape.bounds() if field.is_finite else None
    if bounds is None or field.box.holds(bounds):
        return shape
    middle = Box.centered(bounds.width, bounds.height)
    if not field.box.holds(middle):
        return None
    return shape.moved(middle.left - bounds.left, middle.top - bounds.top)


def too_large(shape: Shape, field: Field) -> str:
    _, _, width, height = shape.bounds() or NO_BOX
    return f"the pattern needs {width}x{height}, more than the {field.description}"


def _larger_field(shape: Shape) -> str:
    _, _, width, height = shape.bounds() or NO_BOX
    finite = f"--field {width}x{height} or " if max(width, height) <= MAX_SIDE else ""
    return f"try {finite}--field infinite"
