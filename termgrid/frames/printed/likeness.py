"""Telling the rows of a picture, which look alike, from the captions and gaps between them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_WORD = re.compile(r"(?:^|[\s(])[^\W\d_][a-z]{2,}(?:$|[\s:,.!)])")
_RULER = re.compile(r"([-=*~_+])\1{2,}")
_SIDES = frozenset("|│║")
_LONGEST_CAPTION = 200


class Likeness(NamedTuple):
    """What the rows of some output have in common. All lines here are without escape codes."""

    marks: frozenset[str]  # the characters that a row shares with the row next to it
    width: int  # that of most rows, or 0 if they are ragged
    has_words: bool = False  # whether there is nothing but words, which are then the picture

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Likeness":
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
        found = cls(frozenset().union(*shared), widths.most_common(1)[0][0] if is_even else 0)
        if 2 * sum(len(row) for row in rows if row and not found.is_row(row)) >= size:
            return found._replace(marks=frozenset("".join(rows)))  # too few rows to go by
        return found

    def is_row(self, line: str) -> bool:
        return not (is_blank(line) or self.is_caption(line) or self._is_ruler(line))

    def is_caption(self, line: str) -> bool:
        """Say whether it has letters or digits, and is unlike a row in its marks or its width."""
        if self.has_words or not (ink := "".join(line.split())) or len(line) > _LONGEST_CAPTION:
            return False
        if len(line) == self.width and line[0] == line[-1] and line[0] in self.marks & _SIDES:
            return False  # whatever it says, it is inside the picture's border
        first = line.split()[0]
        if line.isdigit() and 2 * len(line) < self.width:
            return True
        if len(first) > 3 and len(set(first)) > 1 and not self._is_foreign(first):
            return is_phrase(line)  # else it is a row, perhaps with a remark beside it
        strange = {char for char in ink if char.isalnum() and char not in self.marks}
        has_digit = any(map(str.isdigit, strange))
        if not self.width or len(line) == self.width:
            is_text = (
                len(strange) > 1
                or (has_digit and len(set(ink)) > 1)
                or (has_digit and not self.width)
            )
            return is_phrase(line) or (is_text and self._is_foreign(ink))
        is_count = ink.isdigit() and len(ink) == len(line) < self.width
        is_decorated = has_digit and " " in line and " " not in self.marks
        is_text = bool(strange) and self._is_foreign(ink)
        return is_phrase(line) or is_count or is_decorated or is_text

    def _is_ruler(self, line: str) -> bool:
        if not self.width or len(line) == self.width:
            return bool(_RULER.fullmatch(line)) and line[0] not in self.marks
        is_plain = len(set(line) - {" "}) <= 2 and not line.startswith(" ")
        is_longer_rule = bool(_RULER.fullmatch(line)) and len(line) > self.width
        is_unrelated = not self.marks & set(line) - {" "} and bool(line.strip())
        return (
            is_longer_rule or is_unrelated or (is_plain and self._is_foreign(line.replace(" ", "")))
        )

    def _is_foreign(self, ink: str) -> bool:
        return 2 * sum(map(ink.count, set(ink) - self.marks)) > len(ink)


def is_blank(line: str) -> bool:
    """Say whether a line is empty. Two or more spaces are a row of empty cells."""
    return line in ("", " ")


def is_phrase(line: str) -> bool:
    """Say whether a line is words, whatever the rows around it look like."""
    if len(line) > _LONGEST_CAPTION or not (
        " " in line.strip() or line.endswith((":", "!", "..."))
    ):
        return False
    first = line.split()[0]
    is_row_first = len(first) > 3 and len(set(first)) > 1 and not re.search(r"[^\W\d_]{2}", first)
    return not is_row_first and any(len(set(word.strip())) > 2 for word in _WORD.findall(line))
