"""From pasted text to a stamp."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.base.text import clipped
from termgrid.life.analysis.census.apgcode import is_apgcode, shape_of_apgcode
from termgrid.life.field import Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.opening import open_world
from termgrid.life.rules.rule import Rule
from termgrid.life.ui.editing.stamps import Stamp

_LONGEST_NAME = 20


class Pasted(NamedTuple):
    stamp: Stamp
    rule: Rule | None  # if it names one that is known
    notes: list[str]


def read_paste(text: str, rule_folders: Sequence[Path]) -> Pasted:
    try:
        code = text.strip()
        pattern = (
            Pattern(shape_of_apgcode(code), name=code) if is_apgcode(code) else read_pattern(text)
        )
    except InputError as error:
        raise InputError(f"the pasted text is not a pattern: {error}") from None
    shape, rule, notes = pattern.shape, None, list(pattern.notes)
    if pattern.rule:
        try:
            world = open_world(pattern, field=Field.infinite(), folders=rule_folders)
            shape, rule = world.shape(), world.rule
        except InputError as error:  # the cells are of use without it
            notes.append(str(error))
    if not shape.population:
        raise InputError("the pasted pattern has no live cells")
    return Pasted(Stamp.of(clipped(pattern.name, _LONGEST_NAME) or "pattern", shape), rule, notes)
