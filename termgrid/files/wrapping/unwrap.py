"""The one way in for every scene: from a file's text to the plain rows that it holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.files.wrapping.cells import with_plain_tables, without_emoji
from termgrid.files.wrapping.grids import POINTS, IsRow
from termgrid.files.wrapping.literals import NamedValues, read_literal
from termgrid.files.wrapping.markup import code_block

_LONGEST_UNWRAPPED = 16 * 2**20  # characters; a longer text is read as it stands
_MOST_NAMED = 6


@dataclass
class Unwrapped:
    excerpt: Excerpt
    is_wrapped: bool = False
    guesses: list[str] = field(default_factory=list)
    settings: NamedValues = field(default_factory=dict)  # a reader pops those that it uses
    names_axes: bool = False  # its pairs are known to be x and then y
    lines: Sequence[int] = ()  # the file's line for each row, if they were rewritten

    def notes(self) -> list[str]:
        names = [quoted(name) for name in list(self.settings)[:_MOST_NAMED]]
        more = " and others" if len(self.settings) > _MOST_NAMED else ""
        return self.guesses + ([f"left out {', '.join(names)}{more}"] if names else [])

    @contextmanager
    def in_file_lines(self) -> Iterator[None]:
        """Make an error about a rewritten row point at the line that the row came from."""
        try:
            yield
        except InputError as error:
            if self.lines and error.line:
                row = min(error.line - self.excerpt.first_line, len(self.lines) - 1)
                error.line, error.column = self.lines[row], None
            raise


def unwrap(text: str, is_row: IsRow, redraws: bool = True) -> Unwrapped:
    """Take the rows out of any code block, program or data that holds them.

    `is_row` says whether a line could be the scene's own content, as opposed to prose or code.
    With `redraws`, emoji and spelt-out values become plain marks.
    """
    block = code_block(text)
    result = Unwrapped(block._replace(skipped=()), len(block.text) < len(text), block.notes())
    if len(block.text) > _LONGEST_UNWRAPPED:
        return result
    if redraws:
        result.excerpt = result.excerpt._replace(text=with_plain_tables(block.text, result.guesses))
    with _counted_from(block.first_line):
        _take_literal(result, is_row)
    if redraws:
        with result.in_file_lines(), _counted_from(result.excerpt.first_line):
            redrawn = without_emoji(result.excerpt.text, result.guesses)
        result.excerpt = result.excerpt._replace(text=redrawn)
    return result


def _take_literal(result: Unwrapped, is_row: IsRow) -> None:
    if literal := read_literal(result.excerpt.text, is_row):
        grid, result.settings = literal
        result.lines = [result.excerpt.first_line + line - 1 for line in grid.lines]
        result.excerpt = Excerpt("\n".join(grid.rows) + "\n", result.lines[0])
        result.is_wrapped, result.names_axes = True, grid.kind == POINTS
        called = quoted(grid.name) if grid.name else "the data"
        kind = grid.kind if len(grid.rows) > 1 else re.sub(r"s\b", "", grid.kind, count=1)
        place = f"{called} from line {result.lines[0]}"
        result.guesses.append(f"read {place} as {len(grid.rows):,} {kind}")


@contextmanager
def _counted_from(first_line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = error.line and error.line + first_line - 1
        raise
