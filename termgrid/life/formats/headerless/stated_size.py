"""Files that state the board's size before its rows. Any text below the board is skipped."""

import re
from itertools import pairwise, takewhile

from termgrid.files.excerpt import FRACTION, Excerpt, is_title
from termgrid.life.formats.headerless.symbols import DRAWING_SYMBOLS

_MAX_HEADER_LINES = 6
_MAX_HEADER_WIDTH = 80
_MIN_WIDTH = 3  # a narrower row could be a pair of coordinates
_SIZE = re.compile(r"(?<![0-9])[1-9][0-9]{0,3}(?![0-9])")
_SEPARATORS = dict.fromkeys(map(ord, " \t,;"))


def cut_to_stated_size(whole: Excerpt, notes: list[str]) -> Excerpt:
    """Drop the lines below the board, with a note, if the numbers above it match its rows."""
    head = whole.text.split("\n", _MAX_HEADER_LINES)[:_MAX_HEADER_LINES]
    header = list(takewhile(_is_header_line, head))
    numbers = list(map(int, _SIZE.findall(re.sub(FRACTION, "", "\n".join(header)))))
    end = _end_of_board(whole.text, len(header), numbers) if numbers else None
    if end is None:
        return whole
    *lines, rest = whole.text.split("\n", end)
    if not rest.strip():
        return whole
    line = whole.first_line + end
    notes.append(f"the stated size ends the board, so skipped from line {line} on")
    return whole._replace(text="\n".join(lines))


def _is_header_line(line: str) -> bool:
    """Return whether a line is blank, a title or a few numbers. `.cells` comments do not count."""
    if len(line) > _MAX_HEADER_WIDTH or line.lstrip().startswith("!"):
        return False
    return _width(line) < _MIN_WIDTH or _is_size(line) or is_title(line, DRAWING_SYMBOLS)


def _is_size(line: str) -> bool:
    """Return whether a line is a size whose digits could be cells, such as `10 10`."""
    return bool(re.fullmatch(r"\s*1[01]{1,2}[ \t,;x]+1[01]{1,2}\s*", line))


def _end_of_board(text: str, start: int, numbers: list[int]) -> int | None:
    """Return the index of the line below a board that begins at line `start`, or None."""
    lines = text.split("\n", start + max(numbers) + 1)[start:]
    width = _width(lines[0]) if lines else 0
    heights = [sum(pair) - width for pair in pairwise(numbers) if width in pair]
    rows = len(list(takewhile(lambda row: _width(row) == width, lines)))
    # A count of generations may look like a height too, so the tallest that fits is taken.
    height = max((each for each in heights or [width] if each <= rows), default=0)
    if width < _MIN_WIDTH or width not in numbers or not 0 < height < len(lines):
        return None
    # One number may be a menu choice, so it is a square's side only if no row follows the square.
    return start + height if heights or not _width(lines[height]) else None


def _width(line: str) -> int:
    """Return the number of cells in a row, or 0 if the line has digits that are not cells."""
    return 0 if re.search("[2-9]", line) else len(line.translate(_SEPARATORS))
