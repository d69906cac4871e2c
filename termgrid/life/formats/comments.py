"""The `#` lines that RLE, Life 1.05, Life 1.06 and macrocell have in common."""

import re

from termgrid.graphics.box import Cell
from termgrid.life.formats.pattern import Pattern

_NUMBER = "[0-9]{1,100}"


def read_hash_comments(text: str, pattern: Pattern) -> Cell | None:
    """Fill in the name, description, rule and generation. Return the top left cell if given."""
    corner = None
    for line in re.finditer(r"(?m)^[ \t]*+#(CXRLE|[NCcDRrG])(.*)", text):
        kind, rest = line[1], line[2].strip()
        is_set_off = line[2][:1] in ("", " ", "\t")
        if kind == "CXRLE":
            if position := re.search(rf"Pos\s*=\s*(-?{_NUMBER})\s*,\s*(-?{_NUMBER})", rest):
                corner = int(position[1]), int(position[2])
            if generation := re.search(rf"Gen\s*=\s*({_NUMBER})", rest):
                pattern.generation = int(generation[1])
        elif kind == "G" and re.fullmatch(_NUMBER, rest):
            pattern.generation = int(rest)
        elif kind in "Rr" and (is_set_off or "/" in rest) and not re.fullmatch(r"[-0-9\s]*", rest):
            pattern.rule = rest  # with two numbers, #R is XLife's hint at a position
        elif kind == "N" and is_set_off:
            pattern.name = pattern.name or rest
        elif kind in "CcD" and is_set_off and " " in rest:
            pattern.description = pattern.description or rest
    return corner
