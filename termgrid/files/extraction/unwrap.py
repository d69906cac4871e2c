"""Extracting plain grid rows from a file's text, which may be a forum post, code or data."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.files.extraction.cells import without_emoji
from termgrid.files.extraction.grids import POINTS, IsRow
from termgrid.files.extraction.literals import NamedValues, read_literal
from termgrid.files.extraction.tables import plain_table

_LONGEST_UNWRAPPED = 16 * 2**20  # characters; a longer text is read as it stands
_MAX_NAMED = 6

# Whether a line that starts with # or ! is a row or a comment, it opens no block.
_TAG = re.compile(r"(?im)^(?![ \t]*+[#!]).{0,2000}?(\[code(?:=[^\]\n]{0,40})?\])[ \t]*+\n?")
_CLOSING_TAG = re.compile(r"(?i)\[/code\]")
_FENCE = re.compile(r"(?m)^[ \t]*+(```+|~~~+)[ \t]*+(?:[A-Za-z][\w+#-]*+)?[ \t]*+\n")
_INLINE_FENCE = re.compile(r"\A\s*+(```)(?!`)")
_SEARCHED = 1 << 20  # characters within which a block must open
_MAX_BLOCKS = 20


class _Block(NamedTuple):
    """Offsets of a code block's opening mark, its content and the end of its closing mark."""

    opened: int
    start: int
    end: int
    closed: int


@dataclass
class Unwrapped:
    """The grid rows extracted from a post, code or data, with notes on any guesses made.

    `settings` has the other variables or keys that were assigned beside the grid.
    """

    excerpt: Excerpt
    is_wrapped: bool = False
    guesses: list[str] = field(default_factory=list)
    settings: NamedValues = field(default_factory=dict)  # a reader pops those that it uses
    pairs: Sequence[tuple[int, int]] = ()  # if the rows are a literal list of coordinates
    names_axes: bool = False  # its pairs are known to be x and then y
    lines: Sequence[int] = ()  # the file's line for each row, if they were rewritten

    def notes(self) -> list[str]:
        """Return messages for the user about the guesses, and the settings that went unused."""
        names = [quoted(name) for name in list(self.settings)[:_MAX_NAMED]]
        more = " and others" if len(self.settings) > _MAX_NAMED else ""
        return self.guesses + ([f"left out {', '.join(names)}{more}"] if names else [])

    @contextmanager
    def in_file_lines(self) -> Iterator[None]:
        """Make an error about a rewritten row point at the line that the row came from."""
        try:
            yield
        except InputError as error:
            if self.lines and error.line:
                row = min(error.line - self.excerpt.first_line, len(self.lines) - 1)
                error.line = self.lines[row]
                error.column = None
            raise


def unwrap(text: str, is_row: IsRow, redraws: bool = True) -> Unwrapped:
    """Take the rows out of any code block, program or data that holds them.

    `is_row` says whether a line could be the scene's own content, as opposed to prose or code.
    With `redraws`, emoji and spelt-out values become plain marks.
    """
    block, notes = _code_block(text, is_row)
    result = Unwrapped(block, len(block.text) < len(text), notes)
    if len(block.text) > _LONGEST_UNWRAPPED:
        return result
    if redraws:
        table = plain_table(block.text, result.guesses)
        result.excerpt = block._replace(text=table)
    with _counted_from(block.first_line):
        _take_literal(result, is_row)
    if redraws:
        with result.in_file_lines(), _counted_from(result.excerpt.first_line):
            redrawn = without_emoji(result.excerpt.text, result.guesses)
        result.excerpt = result.excerpt._replace(text=redrawn)
    return result


def _take_literal(result: Unwrapped, is_row: IsRow) -> None:
    """If the text is code or data with a grid in it, replace the excerpt by the grid's rows."""
    if literal := read_literal(result.excerpt.text, is_row):
        grid, result.settings = literal
        result.lines = [result.excerpt.first_line + line - 1 for line in grid.lines]
        result.excerpt = Excerpt("\n".join(grid.rows) + "\n", result.lines[0])
        result.is_wrapped = True
        result.pairs = grid.pairs
        result.names_axes = grid.kind == POINTS
        called = quoted(grid.name) if grid.name else "the data"
        kind = grid.kind if len(grid.rows) > 1 else re.sub(r"s\b", "", grid.kind, count=1)
        place = f"{called} from line {result.lines[0]}"
        result.guesses.append(f"read {place} as {len(grid.rows):,} {kind}")


@contextmanager
def _counted_from(first_line: int) -> Iterator[None]:
    """Shift the line number of an `InputError` about text that starts at `first_line`."""
    try:
        yield
    except InputError as error:
        error.line = error.line and error.line + first_line - 1
        raise


def _code_block(text: str, is_row: IsRow) -> tuple[Excerpt, list[str]]:
    """Return the first Markdown fence or forum `[code]` tag that has rows, or the whole text."""
    blocks: list[_Block] = []
    searched_to = 0
    while len(blocks) < _MAX_BLOCKS and (found := _find_block(text, searched_to)):
        blocks.append(found)
        searched_to = found.closed
    if not blocks:
        return Excerpt(text), []
    if len(blocks) > 1:
        blocks = [b for b in blocks if _has_rows(text[b.start : b.end], is_row)] or blocks
    block, *others = blocks

    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    before = Excerpt(text[: block.opened])
    after = Excerpt(text[block.closed :], line_at(block.closed))
    skipped = (line for part in (before, after) for line in part.trimmed(bool).skipped)
    notes = Excerpt("", skipped=tuple(skipped)).notes()
    if others:
        advice = f"to open the one at line {line_at(others[0].opened)}, give it by itself"
        notes.append(f"took the first pattern; {advice}")
    return Excerpt(text[block.start : block.end], line_at(block.start)), notes


def _has_rows(block: str, is_row: IsRow) -> bool:
    """Return whether a code block is a grid, or code that holds one, and not some other code."""
    start = block[:_SEARCHED]
    try:
        if read_literal(start, is_row):
            return True
    except InputError:
        return True  # it has a grid, and reading it will say what is wrong
    return any(is_row(line) for line in start.split("\n") if line.strip())


def _find_block(text: str, offset: int) -> _Block | None:
    """Return the first code block from `offset` on. A text may open with an unclosed tag."""
    limit = offset + _SEARCHED
    closing_tag = _CLOSING_TAG.search(text, offset)
    if closing_tag and (tag := _TAG.search(text, offset, min(limit, closing_tag.start()))):
        return _Block(tag.start(1), tag.end(), *closing_tag.span())
    if not closing_tag and (tag := _TAG.match(text)) and not text[: tag.start(1)].strip():
        return _Block(tag.start(1), tag.end(), len(text), len(text)) if offset == 0 else None
    fence = _FENCE.search(text, offset, limit) or _INLINE_FENCE.search(text, offset, limit)
    if not fence or (end := text.find(fence[1], fence.end())) < 0:
        return None
    # Tildes are also a way to draw water, or the top and bottom of a frame.
    is_drawn = "~" in fence[1] and (len(fence[1]) > 3 or text[end + 3 : end + 4].strip())
    return None if is_drawn else _Block(fence.start(), fence.end(), end, end + len(fence[1]))
