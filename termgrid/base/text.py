"""Measuring, clipping and wrapping untrusted text, and escaping its control characters."""

import textwrap
import unicodedata
from functools import lru_cache

_JOINER = "\u200d"  # between the parts of a compound emoji


class Name(str):
    """A string that the status line may truncate to fit, such as a file name.

    A plain string, such as a number, is shown whole or left out.
    """

    __slots__ = ()


def printable(text: str) -> str:
    """Return `text` with each character one or two columns wide, and `?` if it cannot be shown.

    A zero-width mark is composed with its base letter (NFC) if possible, and otherwise dropped.
    """
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_shown_as, unicodedata.normalize("NFC", text)))


def width_of(text: str) -> int:
    """Return the number of columns that `text` takes on a canvas."""
    return len(text) if text.isascii() else sum(map(char_width, printable(text)))


def clipped(text: str, width: int) -> str:
    """Return `text` if it fits in `width` columns, or else as much as fits with `..` after it."""
    if width_of(text[: 4 * width + 1]) <= width:
        return text[: 4 * width]
    kept = printable(text[: max(width - 2, 0)])
    while kept and width_of(kept) > width - 2:
        kept = kept[:-1]
    return f"{kept.rstrip()}.."[: max(width, 0)]


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int) -> list[str]:
    """Return lines of at most `width` columns, broken at spaces and line ends."""
    lines: list[str] = []
    for line in text.split("\n"):
        if width_of(line) <= width:
            lines.append(line)
        elif line.isascii():
            lines += textwrap.wrap(line, max(width, 1))
        else:
            import wcwidth

            lines += wcwidth.wrap(printable(line), max(width, 2))
    return lines


def one_column_each(text: str, stand_in: str = "?") -> str:
    """Return `text` with `stand_in` for each character that is not one column wide."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        char if _shown_as(char) == char and char_width(char) == 1 else stand_in for char in text
    )


def without_controls(text: str) -> str:
    """Return `text` with its control characters backslash-escaped, for a one-line message."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


@lru_cache(maxsize=4096)
def char_width(char: str) -> int:
    import wcwidth  # slow to import, and not needed for ASCII

    return wcwidth.wcwidth(char)


@lru_cache(maxsize=4096)
def _shown_as(char: str) -> str:
    """Return what is drawn for `char`: itself, spaces, nothing, or `?`."""
    if unicodedata.category(char) == "Zs":
        return " " * char_width(char)
    if char == _JOINER or (char.isprintable() and char_width(char) < 1):
        return ""
    # Terminals disagree on regional indicators (flags), and some reorder right-to-left text.
    is_half_a_flag = "\U0001f1e6" <= char <= "\U0001f1ff"
    is_right_to_left = unicodedata.bidirectional(char) in ("R", "AL")
    return char if char.isprintable() and not (is_half_a_flag or is_right_to_left) else "?"
