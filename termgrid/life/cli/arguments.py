"""Life's command-line options and their validation."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from termgrid.base import InputError, only_for
from termgrid.base.option_types import option_type, real_option, whole_option
from termgrid.files.source import STDIN
from termgrid.life.analysis.clips import MAX_FRAMES
from termgrid.life.field import MAX_SIDE, Field
from termgrid.life.formats.coordinates import Axes
from termgrid.life.formats.plaintext import DIGIT_GAPS
from termgrid.life.formats.writer import check_suffix
from termgrid.life.opening import is_rule_path
from termgrid.life.soups import symmetry_named
from termgrid.life.topology import split_rule
from termgrid.scene import MAX_FRAME

_MAX_CELL_SIZE = 100  # pixels
_MAX_SOUPS = 10**12
CHECK_TIMEOUT = 30  # seconds
_MAX_JOBS = 256
_MAX_SEED_LENGTH = 200
# These apply to one pattern, so neither the search nor the screensaver takes them.
_PATTERN_OPTIONS = (
    "field",
    "no_wrap",
    "axes",
    "identify",
    "census",
    "save",
    "digits",
    "step",
    "at",
)


def add_life_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = "start from random cells, with that share alive"
    add("--random", type=real_option(0, 1), metavar="DENSITY", help=about)
    about = "B36/S23, HighLife, 345/2/4, a file, and so on"
    add("--rule", type=option_type(_rule_and_field), metavar="R", help=about)
    about = "the grid (default: the file's, or 80x25)"
    add("--field", type=option_type(Field.parse), metavar="WxH|infinite", help=about)
    add("--identify", action="store_true", help="say if it is an oscillator, a ship, a gun...")
    add("--screensaver", action="store_true", help="endless soups in the whole window, until a key")
    add("--census", action="store_true", help="run it until it settles, and name what is left")
    _add_other_options(parser)
    _add_soup_options(parser)
    _add_check_options(parser)


def _add_other_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("edges, steps and files").add_argument
    add("--no-wrap", action="store_true", help="give the field dead edges, and not joined ones")
    about = "the order in a list of coordinates (default: x,y, unless only row,col fits)"
    add("--axes", choices=get_args(Axes), metavar="x,y|row,col", help=about)
    about = "generations a frame, such as 1024 or a period"
    add("--step", type=whole_option(1, MAX_FRAME), metavar="N", help=about)
    about = "write generation --at as .rle, .cells or .mc (- for RLE on stdout), and exit"
    add("--save", type=option_type(_file_to_save), metavar="FILE", help=about)
    about = "with --record OUT.gif: just the cells, as a loop"
    add("--cell-size", type=whole_option(1, _MAX_CELL_SIZE), metavar="PIXELS", help=about)


def _add_soup_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("soups").add_argument
    about = "run N soups, and tally the objects that they leave"
    add("--search", type=whole_option(1, _MAX_SOUPS), metavar="N", help=about)
    about = "start from a soup of Catagolue's: C1, C2, C4, D2, D4, D8, or in full, as D4_+1"
    add("--symmetry", type=option_type(symmetry_named), metavar="S", help=about)
    about = "gives the same soup again; for --search, the start of each soup's seed"
    add("--seed", type=option_type(_seed), metavar="TEXT", help=about)
    about = "processes for --search (default: one for each core)"
    add("--jobs", type=whole_option(1, _MAX_JOBS), metavar="J", help=about)


def _add_check_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("checking a Life that you wrote").add_argument
    about = "check what it printed, from INPUT if you give one: a file, a cast, or - for stdin"
    add("--check", metavar="FRAMES", help=about)
    about = "run it, with INPUT or else `checkup` on its stdin, and check what it shows"
    add("--check-run", metavar="'COMMAND'", help=about)
    about = "for --check-run: type this at your program, a line at a time; \\n ends a line"
    add("--keys", metavar="TEXT", help=about)
    about = f"for --check-run: the most seconds that the check may take (default {CHECK_TIMEOUT})"
    add("--timeout", type=real_option(0.1, 86_400), metavar="S", help=about)
    about = "print the cells as 0s and 1s, or give them so to --check-run's program"
    add("--digits", choices=DIGIT_GAPS, help=about)
    about = "the rows in each of your frames, if nothing sets them apart"
    add("--rows", type=whole_option(1, MAX_SIDE), metavar="N", help=about)


def validate_options(options: Namespace) -> None:
    """Raise an `InputError` if the options cannot be used together."""
    _refuse_bad_cell_gif(options)
    _refuse_bad_check(options)
    _refuse_bad_search(options)
    _refuse_bad_screensaver(options)
    if options.save and options.record:
        raise InputError("--save exits without animating; leave out either it or --record")
    soup_option = "--random" if options.random is not None else options.symmetry and "--symmetry"
    if options.seed is not None and not (soup_option or options.search or options.screensaver):
        raise only_for("--seed", "--random, --symmetry or --search")
    if options.input is not None and soup_option:
        raise InputError(f"{soup_option} takes the place of INPUT; give only one of them")
    answers = options.identify, options.census, options.save == Path(STDIN)
    if sum(map(bool, answers)) > 1:
        raise InputError("--identify, --census and --save - each print an answer; give one")
    if options.save == Path(STDIN) and (options.json or options.frames):
        raise InputError("--save - prints RLE; leave out --json and --frames")
    if options.digits and (any(answers) or options.save or options.check is not None):
        raise only_for("--digits", "--check-run, or printing the field")
    if options.census and (is_check(options) or options.frames):
        raise InputError("--census runs until it settles; leave out --check and --frames")
    if options.step and (is_check(options) or any(answers) or options.save):
        raise only_for("--step", "playing, --record, or --print with --frames")
    if options.frames and options.json and not (options.record or is_check(options)):
        raise only_for("--frames", "--print, --record, --check or a terminal")


def is_check(options: Namespace) -> bool:
    return options.check is not None or options.check_run is not None


def _refuse_bad_check(options: Namespace) -> None:
    if options.check is not None and options.check_run is not None:
        raise InputError("--check reads output, and --check-run makes its own; give one")
    if options.keys is not None and options.check_run is None:
        raise only_for("--keys", "--check-run")
    if options.timeout and options.check_run is None:
        raise only_for("--timeout", "--check-run")
    if options.rows and not is_check(options):
        raise only_for("--rows", "--check")
    if is_check(options) and (options.save or options.identify or options.at):
        raise InputError("--check compares from the start; leave out --at, --save and --identify")


def _refuse_bad_search(options: Namespace) -> None:
    if not options.search:
        if options.jobs:
            raise only_for("--jobs", "--search")
        return
    if given := _first_given(options, "random", "frames", "record", "screensaver"):
        raise InputError(f"--search runs its own soups on the plane; leave out {given}")


def _refuse_bad_screensaver(options: Namespace) -> None:
    if not options.screensaver:
        return
    if given := _first_given(options, "symmetry", "cell_size", "paused"):
        raise InputError(f"--screensaver fills the window with its own soups; leave out {given}")
    if options.plays_in_a_loop:
        raise InputError("--screensaver is endless; leave out --loop")


def _first_given(options: Namespace, *more_names: str) -> str | None:
    """Return the name of the first option in use that applies to a single pattern, or None.

    The options in `more_names` count too. The name is for an error about conflicting options.
    """
    values = {
        "INPUT": options.input,
        "the field in --rule": options.rule and options.rule[1],
        "--check": is_check(options),
    }
    for name in (*_PATTERN_OPTIONS, *more_names):
        value = getattr(options, name)
        values[f"--{name.replace('_', '-')}"] = value or isinstance(value, float)
    return next((name for name, value in values.items() if value), None)


def _seed(text: str) -> str:
    if len(text) > _MAX_SEED_LENGTH or not text.isprintable():
        raise InputError(f"a seed is up to {_MAX_SEED_LENGTH} printable characters")
    return text


def _refuse_bad_cell_gif(options: Namespace) -> None:
    if not options.cell_size:
        return
    if not (options.record and options.record.suffix.lower() == ".gif"):
        raise only_for("--cell-size", "--record with a .gif")
    if options.picture_size or options.records_interpolation:
        raise InputError("--cell-size frames the cells by itself; leave out --size and --glide")
    if (options.frames or 0) > MAX_FRAMES:
        raise InputError(f"--cell-size records up to {MAX_FRAMES:,} frames; lower --frames")


def _file_to_save(name: str) -> Path:
    return Path(name) if name == STDIN else check_suffix(Path(name))


def _rule_and_field(text: str) -> tuple[str, Field | None]:
    """Split the value of `--rule` into the rule's text and the field that any suffix gives.

    The rule is parsed later, once the folder in which to look for its file is known.
    """
    name, surface = (text, None) if is_rule_path(text) else split_rule(text)
    return name, None if surface is None else Field.from_suffix(surface)
