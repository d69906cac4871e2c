"""Deciding whether a printed line is a row of the picture, a caption, a ruler or blank."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from string import digits
from typing import NamedTuple

_WORD = re.compile(r"(?:^|[\s(])[^\W\d_][a-z]{2,}(?:$|[\s:,.!)])")
_NAME = re.compile(r"\W*[^\W\d_a-z][a-z]{2,}\W*")  # one word with a capital, such as Start
_RULER = re.compile(r"([-=*~_+\u2500\u2550])\1*")
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,4})(?![0-9])")
_COLUMN_NUMBERS = re.compile(r"[0-9\s]*(?:0\s*1\s*2|1\s*2\s*3)\s*[34][0-9\s]*")
_SIDES = frozenset("|│║")
_MAX_CAPTION_LENGTH = 200


class LineKind(Enum):
    """The role of a printed line: picture row, blank, caption, ruler, or none of these (`ODD`).

    The values are letters, so that regular expressions can match a sequence of lines.
    """

    ROW = "r"
    BLANK = "b"
    CAPTION = "c"
    RULER = "-"
    ODD = "o"  # differs from the rows, but does not look like a caption


class RowProfile(NamedTuple):
    """The typical characters and width of a picture's rows. Lines have no escape sequences."""

    marks: frozenset[str]  # the characters that a row shares with the row next to it
    width: int  # the most common row width, or 0 if they are ragged
    has_words: bool = False  # whether every line is prose, which then counts as the picture

    @classmethod
    def of(cls, lines: Sequence[str]) -> "RowProfile":
        """Infer the profile from a sample of lines."""
        rows = [line if not is_blank(line) and not is_phrase(line) else "" for line in lines]
        if not any(rows):
            return cls(frozenset("".join(lines)), 0, has_words=True)
        pairs = [(upper, lower) for upper, lower in pairwise(rows) if upper and lower]
        # A board may have a ruler between its rows.
        triples = zip(rows, rows[1:], rows[2:], strict=False)
        pairs += [(a, c) for a, b, c in triples if a and c and len(a) == len(b) == len(c)]
        even_pairs = [(upper, lower) for upper, lower in pairs if len(upper) == len(lower)]
        widths = Counter(len(row) for pair in even_pairs for row in pair)
        size = sum(map(len, rows))
        is_even = sum(len(row) for row in rows if len(row) in widths) > 0.6 * size
        shared = (set(upper) & set(lower) for upper, lower in set(even_pairs if is_even else pairs))
        marks = frozenset().union(*shared, digits if _are_numbered(rows) else "")
        found = cls(marks, widths.most_common(1)[0][0] if is_even else 0)
        if 2 * sum(len(row) for row in rows if found.kind_of(row) is not LineKind.ROW) >= size:
            return found._replace(marks=frozenset("".join(rows)))  # too few rows to infer from
        return found

    def kind_of(self, line: str) -> LineKind:
        if is_blank(line):
            return LineKind.BLANK
        if self._is_text(line):
            return LineKind.CAPTION if _reads_as_a_caption(line) else LineKind.ODD
        if not self._is_ornament(line):
            return LineKind.ROW
        return LineKind.RULER if is_ruler(line) and len(line) != self.width else LineKind.ODD

    def _is_text(self, line: str) -> bool:
        """Return whether a line has letters or digits, and unusual characters or width."""
        if self.has_words or len(line) > _MAX_CAPTION_LENGTH:
            return False
        visible = "".join(line.split())
        if not visible:
            return False
        if len(line) == self.width and line[0] == line[-1] and line[0] in self.marks & _SIDES:
            return False  # any text inside the picture's border is a row
        first = line.split()[0]
        if re.fullmatch(r"\W?[0-9]+\W?", line) and 2 * len(line) < self.width:
            return True
        if len(first) > 3 and len(set(first)) > 1 and not self._is_foreign(first):
            return is_phrase(line)  # else it is a row, perhaps with a trailing comment
        strange = {char for char in visible if char.isalnum() and char not in self.marks}
        has_digit = any(map(str.isdigit, strange))
        if not self.width or len(line) == self.width:
            is_text = (
                len(strange) > 1
                or (has_digit and len(set(visible)) > 1)
                or (has_digit and not self.width)
            )
            return is_phrase(line) or (is_text and self._is_foreign(visible))
        is_count = visible.isdigit() and len(visible) == len(line) < self.width
        is_decorated = has_digit and " " in line and " " not in self.marks
        is_text = bool(strange) and self._is_foreign(visible)
        return is_phrase(line) or is_count or is_decorated or is_text

    def _is_ornament(self, line: str) -> bool:
        """Return whether a line is decoration: unusual symbols, or a ruler wider than the rows."""
        is_drawn_line = len(line) > 2 and is_ruler(line)
        if not self.width or len(line) == self.width:
            return is_drawn_line and line[0] not in self.marks
        is_plain = len(set(line) - {" "}) <= 2 and not line.startswith(" ")
        is_longer_rule = is_drawn_line and len(line) > self.width
        is_unrelated = not self.marks & set(line) - {" "} and bool(line.strip())
        if is_longer_rule or is_unrelated:
            return True
        return is_plain and self._is_foreign(line.replace(" ", ""))

    def _is_foreign(self, text: str) -> bool:
        """Return whether most of the text is characters that the rows do not share."""
        return 2 * sum(map(text.count, set(text) - self.marks)) > len(text)


def _are_numbered(rows: list[str]) -> bool:
    """Return whether three consecutive rows start with numbers that count up or down."""
    numbers = [int(found[1]) if (found := _ROW_NUMBER.match(row)) else None for row in rows]
    steps = [None if a is None or b is None else b - a for a, b in pairwise(numbers)]
    return any(a == b and a in (1, -1) for a, b in pairwise(steps))


def _reads_as_a_caption(line: str) -> bool:
    has_a_count = any(map(str.isdigit, line)) and not _COLUMN_NUMBERS.fullmatch(line)
    return has_a_count or is_phrase(line) or bool(_NAME.fullmatch(line)) or line.endswith(":")


def is_ruler(line: str) -> bool:
    return bool(_RULER.fullmatch(line))


def is_blank(line: str) -> bool:
    """Return whether a line is empty. Two or more spaces are a row of empty cells."""
    return line in ("", " ")


def is_phrase(line: str) -> bool:
    """Return whether a line looks like prose, regardless of the lines around it."""
    if len(line) > _MAX_CAPTION_LENGTH:
        return False
    if not (" " in line.strip() or line.endswith((":", "!", "..."))):
        return False
    first = line.split()[0]
    is_row_first = len(first) > 3 and len(set(first)) > 1 and not re.search(r"[^\W\d_]{2}", first)
    return not is_row_first and any(len(set(word.strip())) > 2 for word in _WORD.findall(line))
