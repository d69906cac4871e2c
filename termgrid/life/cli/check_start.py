"""The starting pattern of a check: what to expect in the output, and what to feed the program."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from termgrid.base import NO_BOX, Box, InputError
from termgrid.files.source import STDIN, errors_named, read_source, stdin_is_redirected
from termgrid.life.checking.boards import Board
from termgrid.life.checking.causes import Task
from termgrid.life.checking.start import Given
from termgrid.life.cli.start import chosen_field, open_start, read_start_in, read_start_with_text
from termgrid.life.engines.world import World
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.formats.pattern import Origin, Pattern
from termgrid.life.formats.plaintext import DIGIT_GAPS, digit_lines
from termgrid.life.seeds import CHECK_START, seed_samples
from termgrid.life.shapes.shape import Shape
from termgrid.scene import Launch

_MAX_SIDE = 2000
_MARK_NAMES = {".": "dots", "-": "dashes"}


class CheckStart(NamedTuple):
    """A checked program's starting pattern: as the expected first board, and as text for stdin."""

    given: Given
    text: str  # for the program's stdin
    form: str = ""  # name of the text's format, if the user did not choose it


def read_check_starts(launch: Launch) -> Iterator[CheckStart]:
    """Yield the starting pattern for a checked program: as given, then in other text formats.

    It comes from INPUT, the random-pattern options or stdin. If the user gave none, it is a default
    pattern that the program is free to ignore.
    """
    options = launch.options
    if options.input is not None or options.random is not None or options.symmetry:
        return _forms_of(launch, *read_start_with_text(launch, options.check == STDIN))
    source = read_source(STDIN) if options.check != STDIN and stdin_is_redirected() else None
    if source and source.text.strip():
        return _forms_of(launch, read_start_in(source, launch), source.name, source.text)
    field = _named_field(launch, Pattern(Shape()), "")
    sample = next(each for each in seed_samples() if each.name == CHECK_START)
    source = read_source(str(sample.path))
    pattern = read_start_in(source, launch)
    size = field and field.box.size
    return (
        start._replace(given=start.given._replace(is_offered=True, field_size=size))
        for start in _forms_of(launch, pattern, source.name, source.text, is_offered=True)
    )


def _forms_of(
    launch: Launch, pattern: Pattern, name: str, text: str, is_offered: bool = False
) -> Iterator[CheckStart]:
    options = launch.options
    named = None if is_offered else _named_field(launch, pattern, name)
    box = _own_box(pattern, named)
    field = named or Field(
        max(box.width, DEFAULT_FIELD.width), max(box.height, DEFAULT_FIELD.height)
    )
    if max(*box.size, *field.box.size) > _MAX_SIDE:
        raise InputError(f"{name}: a check takes up to {_MAX_SIDE:,} rows and columns")
    start = open_start(launch, pattern, name, field)
    world = start.world
    box = box if name else field.box
    if not (world.rule.is_life_like and world.field.is_plain):
        cause = f"not {world.rule} on the {world.field.description}"
        raise InputError(f"--check knows B/S rules, on a torus or with dead edges; {cause}")
    cells = start.pattern.shape.window(box) % 2 == 1
    if not cells.any():
        raise InputError("the start has no live cells, so no board could follow from it")
    launch.notes += start.pattern.notes
    task = Task(world.rule, world.field.wrap)
    has_size = box in (pattern.drawn, field.box)
    given = Given(task, list(_variants(pattern, cells)), has_size, named and named.box.size)
    given = given._replace(generation=pattern.generation)
    is_on_stdin = options.check_run and options.keys is None
    is_converted = is_on_stdin and (options.digits or not text or pattern.origin is Origin.BUNDLED)
    if not is_converted:
        yield CheckStart(given, text)
    given = given._replace(starts=[world.window(field.box) > 0], has_size=True)
    forms = _texts_by_form(world)
    if is_converted:
        yield CheckStart(given, forms.pop(f"{options.digits or 'spaced'} digits"))
    yield from (CheckStart(given, other, form) for form, other in forms.items() if other != text)


def _texts_by_form(world: World) -> dict[str, str]:
    """Return the field as text in each common input format, keyed by format name."""
    texts = {f"{gap} digits": "\n".join([*digit_lines(world, gap), ""]) for gap in DIGIT_GAPS}
    for (dead, name), alive in product(_MARK_NAMES.items(), "*#O"):
        marks = str.maketrans("01", dead + alive)
        texts[f"`{alive}` among {name}"] = texts["packed digits"].translate(marks)
    return texts


def _named_field(launch: Launch, pattern: Pattern, input_name: str) -> Field | None:
    """Return the finite field that an option or the file names, if either does."""
    if (chosen := chosen_field(launch)) and not chosen.is_finite:
        raise InputError("--check needs a finite field; leave out --field to take the frames' size")
    with errors_named(input_name):
        field = chosen or pattern.named_field()
    return field if field and field.is_finite else None


def _own_box(pattern: Pattern, named: Field | None) -> Box:
    """Return the box that a starting pattern covers.

    That is the whole drawing if it was typed as a grid, or the field that its file names if the
    cells fit there. Otherwise it is the bounding box of the live cells.
    """
    bounds = pattern.shape.bounds() or NO_BOX
    if pattern.drawn:
        return pattern.drawn.union(bounds)
    return named.box if pattern.surface and named and named.box.holds(bounds) else bounds


def _variants(pattern: Pattern, cells: Board) -> Iterator[Board]:
    """Yield the starting board, and any other board that a program could read from its file."""
    yield cells
    if pattern.axes:  # coordinates, which may be x,y or row,col
        yield cells.T
        return
    even, odd = cells[:, 0::2], cells[:, 1::2]
    is_doubled = even.shape == odd.shape and (even == odd).all()
    is_spaced = not (even.any() and odd.any())
    if pattern.drawn and (is_doubled or is_spaced):  # two columns a cell
        yield even if even.any() else odd
