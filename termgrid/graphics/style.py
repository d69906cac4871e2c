"""Colours and text styles."""

from enum import IntEnum
from typing import NamedTuple


class Color(IntEnum):
    """Mid tones that are legible on dark and light backgrounds. DEFAULT is the terminal's own."""

    DEFAULT = 0
    RED = 1
    GREEN = 2
    AMBER = 3
    BLUE = 4
    MAGENTA = 5
    CYAN = 6
    GREY = 7


XTERM_256_INDEX = {
    Color.RED: 196,
    Color.GREEN: 34,
    Color.AMBER: 166,
    Color.BLUE: 33,
    Color.MAGENTA: 164,
    Color.CYAN: 37,
    Color.GREY: 244,
}

BACKGROUND_SHIFT = 4
COLOR_BITS = 0x0F
BOLD_BIT = 0x100
REVERSE_BIT = 0x200


class Style(NamedTuple):
    """How a character looks. Where there is no colour, GREY is shown as faint."""

    color: Color = Color.DEFAULT
    background: Color = Color.DEFAULT
    bold: bool = False
    reverse: bool = False

    @property
    def code(self) -> int:
        """The style as the one number that a canvas stores."""
        colors = self.color | self.background << BACKGROUND_SHIFT
        return colors | BOLD_BIT * self.bold | REVERSE_BIT * self.reverse

    @classmethod
    def from_code(cls, code: int) -> "Style":
        color, background = Color(code & COLOR_BITS), Color(code >> BACKGROUND_SHIFT & COLOR_BITS)
        return cls(color, background, bool(code & BOLD_BIT), bool(code & REVERSE_BIT))


PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(Color.GREY)
REVERSE = Style(reverse=True)
