"""The engines that step a world, and the choice between them."""

from termgrid.life.engines.integer import IntegerWorld
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rule import Rule
from termgrid.life.shapes.shape import Shape


def make_world(shape: Shape, rule: Rule, field: Field) -> World:
    """The cells of `shape`, which must lie within the field, in the fastest engine for it."""
    return IntegerWorld.from_cells(shape.window(field.box), rule, field)
