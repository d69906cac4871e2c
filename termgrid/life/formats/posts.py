"""Separating a forum post's first pattern from an embedded `@RULE` and any later patterns."""

import re

from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.pattern import BATCH
from termgrid.life.formats.rle import find_rle

_RLE_HEADER = r"x[ \t]*=[ \t]*[0-9]+[ \t]*,"
_RULE = re.compile(r"(?m)^[ \t]*+(?:\[code\])?(?P<start>@RULE[ \t]+(?P<name>[^\s\[]+))")
_COMMENTS = r"(?:#.*\n[ \t]*+){0,99}"
_END_OF_A_RULE = re.compile(rf"(?im)^[ \t]*+(?:{_COMMENTS}{_RLE_HEADER}|```)|\[/code\]")
_BLOCK_OPENING = re.compile(r"(?i)(?:\[code\]|```[a-z]*)\s*\Z")
_BLOCK_CLOSING = re.compile(r"(?i)\s*(?:\[/code\]|```)")
_HEADER = re.compile(rf"(?im)^[ \t]*+(?:{_RLE_HEADER}|\[M2\]|#Life 1\.0[56]|#MCell|!Name:)")
_CLOSING_LINE = re.compile(r"(?m)^[ \t]*+[0-9$.A-Xbop-y]++[ \t]*+!.*")
_LINE_OF_CELLS = re.compile(
    rf"{_CLOSING_LINE.pattern}|^[ \t]*+(?:#L |[-0-9.*$]|[boA-X]++[0-9$.]|O++$).*"
)


def split_off_rule(text: str) -> tuple[str, str, str]:
    """Return the text without its first `@RULE`, that rule's name, and its text.

    Both texts keep the file's line numbers.
    """
    opening = _RULE.search(text) if "@RULE" in text else None
    if not opening:
        return text, "", ""
    closing = _END_OF_A_RULE.search(text, opening.end())
    start = opening.start("start")
    end = closing.start() if closing else len(text)
    rule = _line_ends(text[:start]) + text[start:end]
    before = _BLOCK_OPENING.search(text, max(start - 100, 0), start)
    if before and (after := _BLOCK_CLOSING.match(text, end)):  # it has a code block to itself
        start, end = before.start(), after.end()
    return text[:start] + _line_ends(text[start:end]) + text[end:], opening["name"], rule


def first_pattern(whole: Excerpt) -> tuple[Excerpt, list[str]]:
    """Cut the text where a second pattern starts, and return a note if one does."""
    head = whole.text[: 4 * BATCH]
    if (second := _second_pattern(head)) is None:
        return whole, []
    line = whole.first_line + head.count("\n", 0, second)
    note = f"took the first pattern; to open the one at line {line}, give it by itself"
    last_cells = list(_LINE_OF_CELLS.finditer(head, 0, second))[-1]
    return whole._replace(text=head[: last_cells.end() + 1]), [note]


def _second_pattern(text: str) -> int | None:
    """Find a second pattern: a header after a header and cells, or an RLE after another's end."""
    first = _HEADER.search(text)
    cells = first and _LINE_OF_CELLS.search(text, first.end())
    if second := cells and _HEADER.search(text, cells.end()):
        return second.start()
    start = find_rle(text)
    if start is None or not (closing := _CLOSING_LINE.search(text, start)):
        return None
    rest = text[closing.end() :]
    header = _HEADER.search(rest)
    following = header.start() if header else find_rle(rest)
    return None if following is None else len(text) - len(rest[following:].lstrip())


def _line_ends(text: str) -> str:
    """Return only the text's newlines, to preserve the line numbers of later text."""
    return "\n" * text.count("\n")
