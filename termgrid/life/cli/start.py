"""Building the initial Life world (cells, rule and grid) from the command's options and input."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from termgrid.base import InputError
from termgrid.base.numbers import whole_number
from termgrid.files.source import STDIN, Source, errors_named, read_bytes
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.field_choice import FieldOptions
from termgrid.life.formats.pattern import Origin, Pattern
from termgrid.life.formats.reader import parse_pattern, read_zip
from termgrid.life.library import from_golly, names_near, object_called
from termgrid.life.opening import Start, open_pattern, typed_rule
from termgrid.life.rules.rule import Rule, rule_folders
from termgrid.life.seeds import seed_samples
from termgrid.life.shapes.shape import Shape
from termgrid.life.soups import LARGEST_SEED, SmallSoup, new_seed, soup_name, whole_soup
from termgrid.scene import Launch

_PATTERN_FILE = re.compile(r"\s*+(?:!|#[NCLP]|#MCell|\[M2\]|x\s*=\s*[0-9]+\s*,)")


def chosen_field(launch: Launch) -> Field | None:
    """Return the field that `--field` or a suffix on `--rule` gives, if either does."""
    _, field = launch.options.rule or (None, None)
    if launch.options.field and field and field.is_twisted:
        raise InputError("--rule names a surface with its size already; leave out --field")
    chosen: Field | None = launch.options.field or field
    return chosen


def chosen_rule(launch: Launch, folders: Sequence[Path]) -> Rule | None:
    """Return the rule that `--rule` gives, if any, looking for its file in `folders`."""
    with errors_named("--rule"):
        return typed_rule(launch.options.rule[0], folders) if launch.options.rule else None


def read_start(launch: Launch) -> tuple[Pattern, str]:
    """Return the starting pattern and the name of the input that it was read from.

    For a random soup, the name is empty and the pattern has no cells yet.
    """
    pattern, name, _ = read_start_with_text(launch)
    return pattern, name


def read_start_with_text(launch: Launch, stdin_is_taken: bool = False) -> tuple[Pattern, str, str]:
    """Return the pattern, the name of its input, and the input's text if there is any."""
    options = launch.options
    name = options.input
    if options.random is not None or options.symmetry:
        return Pattern(Shape(), origin=Origin.RANDOM), "", ""
    if name and (pattern := _zipped(name) or _object_named(name)):
        return pattern, name, ""
    with launch.input(stdin_is_taken) as source:
        return read_start_in(source, launch), source.name, source.text


def _zipped(name: str) -> Pattern | None:
    """Return the pattern that a path such as `a.zip` or `a.zip/b.rle` names, or else None."""
    found = re.fullmatch(r"(?is)(.*?\.zip)(?:/(.*))?", name)
    if not (found and os.path.isfile(found[1])):  # noqa: PTH113
        return None
    with errors_named(found[1]):
        return read_zip(read_bytes(found[1])[1], found[2] or "")


def _object_named(name: str) -> Pattern | None:
    """Return the object called `name`, bundled or Golly's, or None if it may be a file or stdin.

    An unknown name gives None too, unless there are similar names to suggest in an `InputError`.
    """
    is_a_sample = any(name in (sample.name, sample.path.name) for sample in seed_samples())
    if is_a_sample or name == STDIN or os.path.lexists(name):
        return None
    if os.sep in name or Path(name).suffix[1:].isalpha():
        return from_golly(name, is_exact=True)
    if pattern := object_called(name):
        return pattern
    if offers := names_near(name):
        with errors_named(name):
            raise InputError(f"no such file or object{offers}")
    return None


def read_start_in(source: Source, launch: Launch) -> Pattern:
    """Read the pattern in a source, refusing one that looks like a program's many frames."""
    field = chosen_field(launch)
    drawn_for = field or _preferred_field(launch)
    with errors_named(source.name):
        if not field and _is_output(source.text):
            advice = "`termgrid play` shows them, and --field runs them as one tall pattern"
            raise InputError(f"looks like many frames of a program's output; {advice}")
        pattern = parse_pattern(source.text, drawn_for, launch.options.axes)
    pattern.name = pattern.name or source.title
    return pattern


def open_start(launch: Launch, pattern: Pattern, input_name: str, chosen: Field | None) -> Start:
    """Return the initial world: `pattern` under the rule and the grid that the options choose.

    If `input_name` is empty, the cells are random.
    """
    options = launch.options
    if options.axes and options.axes != pattern.axes:
        raise InputError("--axes is for a list of bare coordinates, and this is none; leave it out")
    folders = rule_folders(Path(input_name).parent)
    rule = chosen_rule(launch, folders)
    preferred = None if chosen else _preferred_field(launch)
    field_options = FieldOptions(chosen, not options.no_wrap, preferred)
    with errors_named(input_name):
        if not input_name:
            pattern = _soup(launch, field_options.named_field(pattern) or DEFAULT_FIELD)
        start = open_pattern(pattern, rule, field_options, folders)
    return start if options.random is None else start._replace(density=options.random)


def small_soup_seed(launch: Launch) -> str:
    """Return `--seed` as text, or else generate a seed string and report it to the user.

    It seeds a small random pattern, in the style of the Catagolue online census.
    """
    seed: str | None = launch.options.seed
    if seed is None:
        seed = new_seed()
        launch.note_seed(seed)
    return seed


def whole_soup_seed(launch: Launch) -> int:
    """Return `--seed` as an integer, or else generate a seed and report it to the user."""
    typed = launch.options.seed
    with errors_named("--seed"):
        return launch.seed() if typed is None else whole_number(typed, 0, LARGEST_SEED)


def _soup(launch: Launch, field: Field) -> Pattern:
    options = launch.options
    if options.symmetry:
        soup = SmallSoup(options.symmetry, small_soup_seed(launch), options.random)
        return Pattern(soup.shape(), name=soup.name, origin=Origin.RANDOM)
    seed = whole_soup_seed(launch)
    shape = whole_soup(options.random, seed, field)
    return Pattern(shape, name=soup_name(options.random, seed), origin=Origin.RANDOM)


def _is_output(text: str) -> bool:
    """Return whether the text is a program's frames, and not one pattern."""
    if _PATTERN_FILE.match(text) or _is_bare_grid(text):
        return False
    from termgrid.life.cli.many_frames import looks_like_frames  # which is slow to import

    return looks_like_frames(text)


def _is_bare_grid(text: str) -> bool:
    """Return whether the text is rows of two marks, with nothing that could separate frames."""
    rows = text.strip("\r\n").splitlines()
    is_rectangle = len(set(map(len, rows))) == 1 and not any(map(str.isspace, rows))
    return is_rectangle and len(set(text) - set("\r\n")) <= 2


def _preferred_field(launch: Launch) -> Field | None:
    """Return the grid to use when neither the file nor an option names one, or None.

    It is `$TERMGRID_FIELD`, or else an infinite grid for `--symmetry` without `--no-wrap`.
    """
    options = launch.options
    if name := os.environ.get("TERMGRID_FIELD", "").strip():
        with errors_named("TERMGRID_FIELD"):
            return Field.parse(name)
    return Field.infinite() if options.symmetry and not options.no_wrap else None
