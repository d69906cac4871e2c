"""The engines that step a world, and the choice between them."""

from termgrid.base import NO_BOX, InputError, charge_work
from termgrid.life.engines.array import ArrayWorld
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.words import WordWorld
from termgrid.life.engines.world import World
from termgrid.life.field import Field
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Shape

_CELLS_PER_WORK = 50


def make_world(shape: Shape, rule: Rule, field: Field, generation: int = 0) -> World:
    """Put the cells of `shape`, which must lie within the field, in the fastest engine for it.

    `generation` matters only to B0 on the plane, where odd and even generations differ.
    """
    if rule.long_range:
        return _long_range_world(shape, rule, field)
    if field.is_plane:
        return PlaneWorld(shape, rule, generation)
    held = field.box if field.is_finite else field.section(shape.bounds() or NO_BOX)
    charge_work(held.width * held.height / _CELLS_PER_WORK)
    if field.is_plain and rule.states == 2:
        return WordWorld.from_cells(shape.window(field.box), rule, field)
    if rule.fills_empty_space and not field.is_finite:
        cause = f"the rule {rule} has B0, which would fill an endless tube at once"
        raise InputError(f"{cause}; choose another --field")
    return ArrayWorld.from_shape(shape, rule, field)


def _long_range_world(shape: Shape, rule: Rule, field: Field) -> World:
    from termgrid.life.engines.ranges import RangeWorld  # lazy import: rarely needed

    if field.is_twisted:
        raise InputError(f"Larger than Life does not run on a {field.description}")
    if rule.fills_empty_space and not field.is_finite:
        raise InputError(f"the rule {rule} fills empty space, so it needs a bounded grid")
    return RangeWorld.from_shape(shape, rule, field)


def on_the_plane(world: World, generation: int) -> World:
    """Return the same cells under the same rule, on the infinite plane."""
    return make_world(world.shape(), world.rule, Field.infinite(), generation)
