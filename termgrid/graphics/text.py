"""Keeping text from files from acting on the terminal or bending a picture."""

import unicodedata


def one_column_each(text: str, stand_in: str = "?") -> str:
    """`text` with a stand-in for each character that is not exactly one column wide."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(char if _is_one_column(char) else stand_in for char in text)


def without_controls(text: str) -> str:
    """`text` with control characters spelled out, for a line of a message."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _is_one_column(char: str) -> bool:
    joins_neighbours = "\u1160" <= char <= "\u11ff" or "\U0001f1e6" <= char <= "\U0001f1ff"
    return (
        char.isprintable()
        and not joins_neighbours  # Hangul vowels, and the letters that pair into flags
        and not unicodedata.category(char).startswith("M")
        and unicodedata.east_asian_width(char) not in ("W", "F")
        and unicodedata.bidirectional(char) not in ("R", "AL")
    )
