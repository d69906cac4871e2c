"""Life's options, and the world that they describe."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from termgrid.cli.arguments import add_seed_option, option_type, real_option, whole_option
from termgrid.errors import InputError, only_for
from termgrid.files.launch import Launch
from termgrid.files.source import Source, blaming
from termgrid.life.checking.output import looks_like_frames
from termgrid.life.engines.world import World
from termgrid.life.field import MAX_SIDE, USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.formats.writer import check_suffix
from termgrid.life.opening import open_world, rule_notes, soup, typed_rule
from termgrid.life.rule import LIFE
from termgrid.life.shapes.shape import Shape
from termgrid.life.ui.portraits import add_portrait_option, refuse_bad_portrait
from termgrid.life.ui.workbench import soup_name


def add_life_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    field, rule = option_type(Field.parse), option_type(_rule_and_field)
    add("--field", type=field, metavar="WxH|infinite", help="default: the file's, or 80x25")
    add("--no-wrap", action="store_true", help="dead edges instead of a torus")
    about = "such as B36/S23, HighLife or 345/2/4; default: the file's, or B3/S23"
    add("--rule", type=rule, metavar="R", help=about)
    add("--random", type=real_option(0, 1), metavar="DENSITY", help="start from a soup, 0 to 1")
    add_seed_option(parser, "--random")
    add("--identify", action="store_true", help="say what the pattern becomes, and exit")
    add("--check", metavar="FRAMES", help="compare what your own Life printed (- for stdin)")
    add("--rows", type=whole_option(1, MAX_SIDE), metavar="N", help="of each frame, for --check")
    add_portrait_option(parser)
    save = option_type(lambda name: check_suffix(Path(name)))
    add(
        "--save",
        type=save,
        metavar="FILE",
        help="write the frame at --at as .rle, .cells or .mc, and exit",
    )


def refuse_contradictions(options: Namespace) -> None:
    refuse_bad_portrait(options)
    if options.save and options.record:
        raise InputError("--save exits without animating; leave out either it or --record")
    if options.seed is not None and options.random is None:
        raise only_for("--seed", "--random")
    if options.input is not None and options.random is not None:
        raise InputError("--random takes the place of INPUT; give only one of them")
    if options.rows and options.check is None:
        raise only_for("--rows", "--check")
    if options.check is not None and (options.save or options.identify or options.at):
        raise InputError("--check compares from the start; leave out --at, --save and --identify")
    if options.frames and options.json and not (options.record or options.check):
        raise only_for("--frames", "--print, --record, --check or a terminal")


def chosen_field(launch: Launch) -> Field | None:
    _, field = launch.options.rule or (None, None)
    if launch.options.field and field and field.is_twisted:
        raise InputError("--rule names a surface with its size already; leave out --field")
    chosen: Field | None = launch.options.field or field
    return chosen


def read_start(launch: Launch, stdin_is_taken: bool = False) -> Source | None:
    """Nothing for a soup."""
    if launch.options.random is not None:
        return None
    with launch.input(stdin_is_taken) as source:
        if not chosen_field(launch) and looks_like_frames(source.text):
            way_out = "`termgrid play` shows them, and --field runs them as one tall pattern"
            raise InputError(f"looks like many frames of a program's output; {way_out}")
        return source


def world_of(launch: Launch, source: Source | None, field: Field | None) -> tuple[World, Pattern]:
    """The world at frame 0, and the pattern that has its name and generation."""
    options = launch.options
    folders = rule_folders(source)
    with blaming("--rule"):
        rule = typed_rule(options.rule[0], folders) if options.rule else None
    if source:
        with blaming(source.name):
            pattern = read_pattern(source.text, field)
            world = open_world(pattern, rule, field, wrap=not options.no_wrap, folders=folders)
        pattern.name = pattern.name or source.title
        launch.notes += pattern.notes
        return world, pattern
    seed, field = launch.seed(), field or USUAL_FIELD
    field = field.with_dead_edges() if options.no_wrap else field
    pattern = Pattern(Shape(), name=soup_name(options.random, seed))
    launch.notes += rule_notes(rule or LIFE, field)
    return soup(options.random, seed, field, rule or LIFE), pattern


def rule_folders(source: Source | None) -> list[Path]:
    """Where `.rule` files are looked for. Beside stdin or a soup is the current folder."""
    shared = os.environ.get("TERMGRID_RULES")
    beside = Path(source.name).parent if source else Path()
    return [beside, Path(shared).expanduser()] if shared else [beside]


def _rule_and_field(text: str) -> tuple[str, Field | None]:
    """The rule stays a name until the pattern's folder is known."""
    name, colon, suffix = text.partition(":")
    return name, Field.from_suffix(suffix) if colon else None
