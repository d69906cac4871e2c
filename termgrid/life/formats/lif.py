"""Life 1.05, which is blocks of rows, and Life 1.06, which is coordinates."""

import re

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.comments import read_hash_comments
from termgrid.life.formats.coordinates import read_pairs, shape_from_cells
from termgrid.life.formats.pattern import ALIVE, Pattern, dedented, shape_from_rows, split_lines

_BLOCK = re.compile(r"#P(?:\s*([-+]?[0-9]{1,18})(?:[\s,]+([-+]?[0-9]{1,18}))?)?")


def read_life_105(excerpt: Excerpt) -> Pattern:
    rows = []
    lefts = []
    tops = []
    left, top = 0, 0
    for number, whole_line in enumerate(split_lines(excerpt.text), excerpt.first_line):
        line = whole_line.strip()
        if block := _BLOCK.fullmatch(line):
            left, top = int(block[1] or left), int(block[2] or top)  # else carry on, as Golly does
        elif re.match(r"#P(\s|[-0-9])", line):
            raise InputError(f"{quoted(line)} is not a position; write #P X Y", number)
        elif line and line[0] != "#":
            if invalid := re.search("[^.*Oo ]", line):
                column = whole_line.index(line) + invalid.start() + 1
                cause = f"{invalid[0]!r} does not belong in Life 1.05; cells are . and *"
                raise InputError(cause, number, column)
            rows.append(whole_line.rstrip().replace("*", ALIVE).replace("o", ALIVE))
            lefts.append(left)
            tops.append(top)
            top += 1
    return _with_comments(Pattern(shape_from_rows(dedented(rows), lefts, tops)), excerpt)


def read_life_106(excerpt: Excerpt) -> Pattern:
    return _with_comments(Pattern(shape_from_cells(*read_pairs(excerpt))), excerpt)


def _with_comments(pattern: Pattern, excerpt: Excerpt) -> Pattern:
    read_hash_comments(excerpt.text, pattern)
    return pattern
