"""MCell's format: settings on `#` lines, and runs much like RLE's on those that start with `#L`."""

import re

from termgrid.base import NO_BOX, Box, InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.runs import shape_from_runs
from termgrid.life.formats.states import PREFIXES, states_of
from termgrid.life.shapes.shape import Shape

_LINE = re.compile(r"(?m)^[ \t]*+#(L|[A-Z]++\b)(.*)")
_INVALID_CHAR = re.compile(r"[^0-9\s$.A-Xa-j]")
_AS_RLE = str.maketrans("abcdefghij", PREFIXES)


def is_mcell(text: str) -> bool:
    return text[:100].lstrip().startswith("#MCell")


def read_mcell(excerpt: Excerpt) -> Pattern:
    pattern = Pattern(Shape())
    settings: dict[str, str] = {}
    runs: list[str] = []
    for line in _LINE.finditer(excerpt.text):
        kind = line[1]
        rest = line[2].strip()
        if kind == "L":
            if invalid := _INVALID_CHAR.search(excerpt.text, *line.span(2)):
                cause = f"{quoted(invalid[0])} does not belong in MCell's cells"
                raise excerpt.error_at(invalid.start(), cause)
            runs += rest.split()
        elif kind == "D":
            pattern.add_comment(rest)
        elif rest:
            settings.setdefault("RULE" if kind == "GOLLY" else kind, rest)
    pattern.set_rule(settings.get("RULE", "B3/S23").split()[0])
    cells = "".join(runs).translate(_AS_RLE).rstrip("0123456789")
    shape = shape_from_runs(cells.encode(), states_of(pattern.rule))
    width, height = _board(settings.get("BOARD", "0x0"))
    if pattern.surface is None:
        letter = "T" if settings.get("WRAP") == "1" else "P"
        pattern.surface = f"{letter}{width},{height}"
    pattern.shape = _on_board(shape, Box.centered(width, height)) if width and height else shape
    return pattern


def _board(size: str) -> tuple[int, int]:
    sides = re.match(r"([0-9]{1,18})\s*[xX]\s*([0-9]{1,18})\b", size)
    if not sides:
        raise InputError(f"the board {quoted(size)} is not WIDTHxHEIGHT")
    return int(sides[1]), int(sides[2])


def _on_board(shape: Shape, board: Box) -> Shape:
    """Move the shape to the middle of the board, rounding as Golly does."""
    width, height = (shape.bounds() or NO_BOX).size
    right = (board.width + 1 - width) // 2
    down = (board.height + 1 - height) // 2
    return shape.moved(board.left + right, board.top + down)
