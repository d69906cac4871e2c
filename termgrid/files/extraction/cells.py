"""Rewriting cells given as values or emoji with `.` and `#`, which every scene can read."""

import re
from collections import Counter

from termgrid.base import InputError

EMPTY = "."
FULL = "#"

_WORDS = {
    **dict.fromkeys(("false", "dead", "null", "none"), EMPTY),
    **dict.fromkeys(("true", "alive", "live"), FULL),
}
_NUMBER = re.compile(
    r"([-+]?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{0,30})?(?:e[-+]?[01]?[0-9])?)"
    r"(?:_?[uif](?:8|16|32|64|size)|[ulf])?"
)

_EMOJI = "\u25aa\u25ab\u25fb-\u25fe\u2600-\u27bf\u2b1b\u2b1c\u2b50\u2b55\U0001f000-\U0001faff"
_EMOJI_ROW = re.compile(rf"(?m)^[ \t]*+[{_EMOJI}][{_EMOJI} \t,]*+$")
_WHITE = "⬜⚪◻◽▫🤍☐"
_BLACK = "⬛⚫◼◾▪🖤🌑"
_LIFELESS = "💀☠❌\u2796"
_MIN_CELLS_FOR_BACKGROUND = 16  # in a smaller drawing, live cells are often the majority


def digits_of(value: str) -> str | None:
    """Normalize an integer-valued literal such as `1.`, `1.0f` or `1u8` to digits, or None."""
    if not (spelling := _NUMBER.fullmatch(value.lower())):
        return None
    from decimal import Decimal  # imported lazily, for a fast start

    number = Decimal(spelling[1])
    return str(int(number)) if number == int(number) else None


def mark_of(value: str) -> str | None:
    """Return `.` for a dead cell's literal such as `0.`, and `#` for `True` or `Cell::Alive`.

    Return None if the value is not recognised as a cell.
    """
    if number := digits_of(value):
        return {"0": EMPTY, "1": FULL}.get(number)
    unqualified = re.split("[.:]", value.lower().rstrip("_"))[-1]
    return _WORDS.get(unqualified)


def is_emoji_row(line: str) -> bool:
    return bool(_EMOJI_ROW.fullmatch(line))


def without_emoji(text: str, notes: list[str]) -> str:
    """Convert a grid drawn with two emoji to `.` and `#`. Other text is unchanged."""
    if text.isascii():
        return text
    rows = _EMOJI_ROW.findall(text)
    counts = Counter(re.sub("[ \t,]", "", "".join(rows)))
    other_rows = len(re.findall(r"(?m)^[ \t]*+[.#O*01 \t-]++$", text))
    if len(counts) < 2 or len(rows) <= other_rows:
        return text
    if len(counts) > 2:
        rarest, _ = counts.most_common()[-1]
        cause = f"{rarest!r} is one of {len(counts)} kinds of emoji; draw with two"
        raise InputError(cause, text.count("\n", 0, text.index(rarest)) + 1)
    empty, full = _empty_and_full(counts)
    notes.append(f"read {empty!r} as {EMPTY} and {full!r} as {FULL}")
    marks = str.maketrans({empty: EMPTY, full: FULL})
    return _EMOJI_ROW.sub(lambda row: re.sub("[ \t,]", "", row[0]).translate(marks), text)


def _empty_and_full(counts: Counter[str]) -> tuple[str, str]:
    """Decide which of two emoji is the background, by colour or else by frequency."""
    (common, most), (rare, fewest) = counts.most_common()
    is_background = most > 2 * fewest and most + fewest >= _MIN_CELLS_FOR_BACKGROUND
    if is_background and common in _BLACK and rare in _WHITE:
        return common, rare  # drawn for a dark screen
    for plain in (_WHITE, _BLACK, _LIFELESS):
        if (common in plain) != (rare in plain):
            return (common, rare) if common in plain else (rare, common)
    if most < 1.5 * fewest:
        cause = f"cannot tell which of {common!r} and {rare!r} is the background"
        raise InputError(f"{cause}; draw with {EMPTY} and {FULL}")
    return common, rare
