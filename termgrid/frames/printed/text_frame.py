"""One frame's text as a grid and a caption."""

import re
from typing import NamedTuple

import numpy as np

from termgrid.files.decoding import decode
from termgrid.frames.printed.escapes import rendered
from termgrid.graphics.canvas import Chars, text_of
from termgrid.graphics.color import Codes

_ORNAMENT = r"[-=*#~_+\[(<>/|:\s]"
# A word and a number, as in `Generation 12`, `== After 3 rounds ==`, `t = 0.5` or `Step7`.
HEADING = re.compile(
    rf"{_ORNAMENT}*+(?P<word>(?!(.)\2)[^\W\d_]{{2,}}(?=[\s:=#]+(?:[^\W\d_]+[\s:=#]+){{0,5}}-?\d)"
    r"|[tin](?=\s*[=:]\s*\d)|(?i:gen|generation|step|frame|round|turn|tick)(?=\d+\W*$))"
    r"|(?P<count>\d+(?=\s+(?!(.)\4)[^\W\d_]{3,}|:\s*$))"
)
_WORD = re.compile(r"(?:^|[\s(])[^\W\d_][a-z]{2,}(?:$|[\s:,.!)])")
_LONGEST_PROSE = 200


class TextFrame(NamedTuple):
    """`chars` has 0 past the end of a short row."""

    caption: str
    chars: Chars
    styles: Codes

    def rows(self) -> list[str]:
        return [text_of(row).rstrip("\0").replace("\0", " ") for row in self.chars]


def is_prose(line: str) -> bool:
    """Whether a line without escapes is words, and no row of a grid."""
    if len(line) > _LONGEST_PROSE:
        return False
    has_words = any(len(set(word.strip())) > 2 for word in _WORD.findall(line))
    is_phrase = " " in line.strip() or line.rstrip().endswith((":", "!", "..."))
    return bool(HEADING.match(line)) or (has_words and is_phrase and not _is_mostly_marks(line))


def text_frame_of(text: str, margin: int = 0, height: int = 0) -> TextFrame:
    """Given the fields of a `Text`."""
    chars, styles = rendered(text if text.isascii() else "\r".join(map(decode, text.split("\r"))))
    if margin < 0:
        return TextFrame("", chars, styles)
    lines = TextFrame("", chars, styles).rows()
    top, bottom = _prose_rows(lines), len(lines) - _prose_rows(lines[::-1])
    if top >= bottom:  # words alone are the picture
        top, bottom = 0, len(lines)
    caption = ", ".join(_plain(line) for line in lines[:top] + lines[bottom:] if line.strip())
    top += next((n for n, line in enumerate(lines[top:bottom][:margin]) if line), margin)
    bottom = min(bottom, top + height) if height else bottom
    while bottom > top + height and not lines[bottom - 1]:
        bottom -= 1
    width = int(np.count_nonzero(chars[top:bottom].any(axis=0)))
    return TextFrame(caption, chars[top:bottom, :width], styles[top:bottom, :width])


def _prose_rows(lines: list[str]) -> int:
    """How many there are up to the last line of words before the grid."""
    count = 0
    for number, line in enumerate(lines, start=1):
        if line and not is_prose(line):
            break
        count = number if line else count
    return count


def _is_mostly_marks(line: str) -> bool:
    """As a row is when it has a remark beside it."""
    first = line.split()[0]
    return len(first) > 3 and len(set(first)) > 1 and not re.search(r"[^\W\d_]{2}", first)


def _plain(heading: str) -> str:
    return " ".join(heading.split())
