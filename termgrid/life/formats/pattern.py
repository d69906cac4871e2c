"""The `Pattern` that every reader returns, and the helpers that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from termgrid.base import Box, InputError
from termgrid.life.field import Field
from termgrid.life.shapes.builder import ShapeBuilder, check_cell_count
from termgrid.life.shapes.shape import Shape
from termgrid.life.topology import split_rule

MAX_LINES = 2_000_000
MAX_SPAN = 2**61  # coordinates must fit numpy's integers
BATCH = 1 << 19  # characters handed to numpy at once
ALIVE = "O"

_DERIVED = "Derived from "
_MAX_COMMENTS = 5000
_MAX_COMMENT_LENGTH = 2000


class About(NamedTuple):
    """A pattern's metadata: its name, description, author and comments."""

    name: str = ""
    description: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def derived(self) -> "About":
        """Return the metadata for an edited copy, which is only a "Derived from" name."""
        is_named_already = not self.name or self.name.startswith(_DERIVED)
        return About(self.name if is_named_already else _DERIVED + self.name)


class Origin(Enum):
    """Whether a pattern is from a standard file format, a typed grid, a bundled sample or random.

    Its default grid depends on this.
    """

    PATTERN_FILE = auto()  # a format with a header, or a named object
    TYPED = auto()  # a bare grid or list of cells
    BUNDLED = auto()
    RANDOM = auto()


@dataclass
class Pattern:
    """The cells that were read from a file, with its rule, field and comments."""

    shape: Shape
    rule: str = ""  # as the file spells it
    surface: str | None = None  # what follows the rule's colon; it is read only if it is used
    rule_text: str = ""  # the file's own @RULE, padded with blank lines to keep its line numbers
    generation: int = 0
    name: str = ""
    description: str = ""
    notes: list[str] = field(default_factory=list)  # every guess that was made
    has_unread_text: bool = False  # whether the file has text that saving would not write back
    origin: Origin = Origin.PATTERN_FILE
    drawn: Box | None = None  # where a typed grid lies; for a list of cells, its corner alone
    axes: str = ""  # how the pairs were read, if it is a list of cells with no header
    author: str = ""
    comments: list[str] = field(default_factory=list)
    # The line and column where each state above 1 first occurs, for errors if the rule lacks it.
    state_places: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)

    def set_rule(self, spelling: str) -> None:
        self.rule, self.surface = split_rule(spelling)

    def named_field(self) -> Field | None:
        return None if self.surface is None else Field.from_suffix(self.surface)

    @property
    def about(self) -> About:
        return About(self.name, self.description, self.author, tuple(self.comments))

    def add_comment(self, line: str) -> None:
        """Keep a comment. The first with more than one word also serves as the description."""
        has_room = len(self.comments) < _MAX_COMMENTS
        self.has_unread_text |= not has_room or len(line) > _MAX_COMMENT_LENGTH
        if has_room:
            self.comments.append(line[:_MAX_COMMENT_LENGTH])
        if " " in line:
            self.description = self.description or line


def split_lines(text: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has over {MAX_LINES:,} lines, the limit for this format; give it as RLE")
    return text.split("\n")


def dedented(rows: list[str]) -> list[str]:
    """Return the rows without their common indentation or any trailing spaces.

    `textwrap.dedent` is avoided because it compiles the indentation, however long, into a regex.
    """
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    return [row[margin:].rstrip() for row in rows]


def shape_from_rows(rows: Sequence[str], lefts: Sequence[int], tops: Sequence[int]) -> Shape:
    """Build a shape from rows of text in which `ALIVE` marks a live cell.

    Row `n` starts at the cell (`lefts[n]`, `tops[n]`).
    """
    check_cell_count(sum(row.count(ALIVE) for row in rows))
    builder = ShapeBuilder()
    # The rows are joined into one text. A cell's x is its offset there, plus its row's origin.
    starts = np.cumsum([0, *map(len, rows)])
    origins_x = np.array(lefts, np.int64) - starts[:-1]
    origins_y = np.array(tops, np.int64)
    cells = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8)
    for offset in range(0, len(cells), BATCH):
        alive = cells[offset : offset + BATCH] == ord(ALIVE)
        places = alive.nonzero()[0] + offset
        row = np.searchsorted(starts, places, side="right") - 1
        builder.add_cells(origins_x[row] + places, origins_y[row])
    return builder.shape()
