"""The start of a check: what to look for, and what to give a program that is run."""

from collections.abc import Iterator
from typing import NamedTuple

from termgrid.base import NO_BOX, Box, InputError
from termgrid.files.source import STDIN, blaming
from termgrid.life.checking.boards import Board
from termgrid.life.checking.finding import Expectation
from termgrid.life.checking.mistakes import Task
from termgrid.life.checking.search import Reading
from termgrid.life.cli.start import chosen_field, open_start, read_start_with_text
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.plaintext import digit_lines
from termgrid.life.seeds import is_bundled
from termgrid.scene import Launch

_LARGEST_SIDE = 2000


class CheckStart(NamedTuple):
    expectation: Expectation
    text: str  # for the program's stdin
    generation: int


def read_check_start(launch: Launch) -> CheckStart:
    options = launch.options
    pattern, name, text = read_start_with_text(launch, stdin_is_taken=options.check == STDIN)
    named = _named_field(launch, pattern, name)
    with blaming(name):
        box = _own_box(pattern, named)
        field = named or Field(
            max(box.width, USUAL_FIELD.width), max(box.height, USUAL_FIELD.height)
        )
        if max(*box.size, *field.box.size) > _LARGEST_SIDE:
            raise InputError(f"a check takes up to {_LARGEST_SIDE:,} rows and columns")
    start = open_start(launch, pattern, name, field)
    world, box = start.world, box if name else field.box
    if not (world.rule.is_life_like and world.field.is_plain):
        cause = f"not {world.rule} on the {world.field.description}"
        raise InputError(f"--check knows B/S rules, on a torus or with dead edges; {cause}")
    cells = start.pattern.shape.window(box) % 2 == 1
    if not cells.any():
        raise InputError("the start has no live cells, so no board could be found by them")
    launch.notes += start.pattern.notes
    is_given_on_stdin = options.check_run and options.keys is None
    if is_given_on_stdin and (options.digits or not text or is_bundled(text)):
        text = "".join(f"{line}\n" for line in digit_lines(world, options.digits or "spaced"))
        cells, box = world.window(field.box) > 0, field.box
    readings = list(_readings(pattern, cells, has_size=box in (pattern.drawn, field.box)))
    expectation = Expectation(Task(world.rule, world.field.wrap), readings, named, options.rows)
    return CheckStart(expectation, text, pattern.generation)


def _named_field(launch: Launch, pattern: Pattern, input_name: str) -> Field | None:
    if (chosen := chosen_field(launch)) and not chosen.is_finite:
        raise InputError("--check needs a finite field; leave out --field to take the frames' size")
    with blaming(input_name):
        field = chosen or pattern.named_field()
    return field if field and field.is_finite else None


def _own_box(pattern: Pattern, named: Field | None) -> Box:
    """Return the cells as they were typed, or listed from a corner, or saved on their field."""
    bounds = pattern.shape.bounds() or NO_BOX
    if pattern.drawn:
        return pattern.drawn.union(bounds)
    return named.box if pattern.surface and named and named.box.holds(bounds) else bounds


def _readings(pattern: Pattern, cells: Board, has_size: bool) -> Iterator[Reading]:
    """Yield the start as it was read, and then what else a program could make of it."""
    yield Reading(cells, has_size)
    if pattern.drawn and not pattern.drawn.width:
        note = "took the coordinates the other way round, as the frames have them"
        yield Reading(cells.T, has_size, note)
        return
    yield Reading(cells.T, has_size, is_swapped=True)
    even, odd = cells[:, 0::2], cells[:, 1::2]
    is_doubled = even.shape == odd.shape and (even == odd).all()
    if pattern.drawn and (is_doubled or not (even.any() and odd.any())):
        yield Reading(
            even if even.any() else odd, has_size, "took two columns of the start as a cell"
        )
