"""Markdown fences and forum `[code]` tags."""

import re

from termgrid.base import InputError
from termgrid.files.excerpt import Excerpt

# Whether a line that starts with # or ! is a row or a comment, it opens no block.
_TAG = re.compile(r"(?im)^(?![ \t]*+[#!]).{0,2000}?(\[code(?:=[^\]\n]{0,40})?\])[ \t]*+\n?")
_CLOSING_TAG = re.compile(r"(?i)\[/code\]")
_FENCE = re.compile(r"(?m)^[ \t]*+(```+|~~~+)[ \t]*+(?:[A-Za-z][\w+#-]*+)?[ \t]*+\n")
_INLINE_FENCE = re.compile(r"\A\s*+(```)(?!`)")
_SEARCHED = 1 << 20  # characters within which a block must open


def code_block(text: str) -> Excerpt:
    """Return what a Markdown fence or forum `[code]` tag encloses, or else the whole text."""
    block = _find_block(text, 0)
    if block is None:
        return Excerpt(text)
    opened, start, end, closed = block
    if another := _find_block(text, closed):
        cause = "a second code block starts here; keep only the one to be read"
        raise InputError(cause, text.count("\n", 0, another[0]) + 1)
    before = Excerpt(text[:opened])
    after = Excerpt(text[closed:], text.count("\n", 0, closed) + 1)
    skipped = (line for part in (before, after) for line in part.trimmed(bool).skipped)
    return Excerpt(text[start:end], text.count("\n", 0, start) + 1, tuple(skipped))


def _find_block(text: str, offset: int) -> tuple[int, int, int, int] | None:
    """Return where the next block's opening mark starts and ends, and where its closer does."""
    limit = offset + _SEARCHED
    closing_tag = _CLOSING_TAG.search(text, offset)
    if closing_tag and (tag := _TAG.search(text, offset, min(limit, closing_tag.start()))):
        return tag.start(1), tag.end(), *closing_tag.span()
    if not closing_tag and (tag := _TAG.match(text)) and not text[: tag.start(1)].strip():
        return (tag.start(1), tag.end(), len(text), len(text)) if offset == 0 else None
    fence = _FENCE.search(text, offset, limit) or _INLINE_FENCE.search(text, offset, limit)
    if not fence or (end := text.find(fence[1], fence.end())) < 0:
        return None
    # Tildes are also a way to draw water, or the top and bottom of a frame.
    is_drawn = "~" in fence[1] and (len(fence[1]) > 3 or text[end + 3 : end + 4].strip())
    return None if is_drawn else (fence.start(), fence.end(), end, end + len(fence[1]))
