"""From Life's options and input to the world that they describe."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from termgrid.errors import InputError
from termgrid.files.launch import Launch
from termgrid.files.source import Source, blaming
from termgrid.life.census.apgcode import is_apgcode, shape_of_apgcode
from termgrid.life.engines.world import World
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.formats.writer import rle_text
from termgrid.life.opening import open_world, rule_notes, soup, typed_rule
from termgrid.life.rule import LIFE, Rule, rule_folders
from termgrid.life.seeds import is_bundled
from termgrid.life.shapes.shape import Shape
from termgrid.life.soups import SMALL_SOUP_DENSITY, USUAL_DENSITY, small_soup, soup_name

_PATTERN_FILE = re.compile(r"\s*+(?:!|#[NCLP]|#MCell|\[M2\]|x\s*=\s*[0-9]+\s*,)")


class Start(NamedTuple):
    world: World
    pattern: Pattern  # which has its name and generation
    density: float = USUAL_DENSITY  # of any further soups
    rule_folders: tuple[Path, ...] = ()
    is_on_usual_field: bool = False  # the 80x25 torus, which nobody chose
    is_out_of_place: bool = False  # it is there, but was most likely made for the plane


def chosen_field(launch: Launch) -> Field | None:
    _, field = launch.options.rule or (None, None)
    if launch.options.field and field and field.is_twisted:
        raise InputError("--rule names a surface with its size already; leave out --field")
    chosen: Field | None = launch.options.field or field
    return chosen


def read_input(launch: Launch, stdin_is_taken: bool = False) -> Source | None:
    """Nothing for a soup."""
    name = launch.options.input
    if launch.options.random is not None or launch.options.symmetry:
        return None
    if name and is_apgcode(name) and not os.path.exists(name):  # noqa: PTH110  it never raises
        return Source(name, rle_text(shape_of_apgcode(name), LIFE))
    with launch.input(stdin_is_taken) as source:
        if not chosen_field(launch) and _is_output(source.text):
            way_out = "`termgrid play` shows them, and --field runs them as one tall pattern"
            raise InputError(f"looks like many frames of a program's output; {way_out}")
        return source


def start_of(launch: Launch, source: Source | None, field: Field | None) -> Start:
    options = launch.options
    folders = rule_folders(Path(source.name).parent if source else Path())
    with blaming("--rule"):
        rule = typed_rule(options.rule[0], folders) if options.rule else None
    preferred = None if field else _preferred_field(launch)
    usual = preferred or USUAL_FIELD
    if source:
        with blaming(source.name):
            pattern = read_pattern(source.text, field or (usual if usual.is_finite else None))
            world = open_world(pattern, rule, field, not options.no_wrap, folders, usual)
        pattern.name = pattern.name or source.title
    else:
        world, pattern = _soup(launch, rule or LIFE, field or usual)
    launch.notes += pattern.notes
    is_usual = world.field == USUAL_FIELD and not (field or preferred or ":" in pattern.rule)
    is_downloaded = source is not None and not (pattern.is_typed or is_bundled(source.text))
    is_out_of_place = is_usual and is_downloaded
    density = USUAL_DENSITY if options.random is None else options.random
    return Start(world, pattern, density, folders, is_usual, is_out_of_place)


def _is_output(text: str) -> bool:
    if _PATTERN_FILE.match(text):
        return False
    from termgrid.life.checking.output import looks_like_frames  # pattern files do without it

    return looks_like_frames(text)


def _soup(launch: Launch, rule: Rule, field: Field) -> tuple[World, Pattern]:
    options, seed = launch.options, launch.seed()
    density = SMALL_SOUP_DENSITY if options.random is None else options.random
    pattern = Pattern(Shape(), name=soup_name(density, seed, options.symmetry))
    field = field.with_dead_edges() if options.no_wrap else field
    if options.symmetry:
        pattern.shape = small_soup(options.symmetry, density, seed)
        return open_world(pattern, rule, field), pattern
    pattern.notes += rule_notes(rule, field)
    return soup(density, seed, field, rule), pattern


def _preferred_field(launch: Launch) -> Field | None:
    """For when neither the file nor an option names one."""
    options = launch.options
    if name := os.environ.get("TERMGRID_FIELD", "").strip():
        with blaming("TERMGRID_FIELD"):
            return Field.parse(name)
    needs_room = (options.census or options.symmetry) and not options.no_wrap
    return Field.infinite() if needs_room else None
