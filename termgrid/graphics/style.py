"""How a character looks, and the one number that a canvas stores for it.

From its highest bit down:

    bit 57    bit 56   bits 55-28   bits 27-0
    reverse   bold     background   colour      (each as in `color.py`)
"""

from functools import lru_cache
from typing import NamedTuple, Self

from termgrid.graphics.color import RGB, Codes, Color, checked_color, color_code

BACKGROUND_SHIFT = 28
COLOR_BITS = (1 << BACKGROUND_SHIFT) - 1
BACKGROUND_BITS = COLOR_BITS << BACKGROUND_SHIFT
BOLD_BIT = 1 << 56
REVERSE_BIT = 1 << 57


class _Fields(NamedTuple):
    color: Color | RGB
    background: Color | RGB
    bold: bool
    reverse: bool


class Style(_Fields):
    """Gives text its look. A colour is a `Color` or RGB; without colour, GREY shows as faint."""

    __slots__ = ()

    def __new__(
        cls,
        color: Color | RGB = Color.DEFAULT,
        background: Color | RGB = Color.DEFAULT,
        bold: bool = False,
        reverse: bool = False,
    ) -> Self:
        color, background = checked_color(color), checked_color(background)
        return super().__new__(cls, color, background, bool(bold), bool(reverse))

    @property
    def code(self) -> int:
        return _code(self)


@lru_cache(maxsize=1024)
def _code(style: Style) -> int:
    style = Style(*style)  # `_replace` goes round the checks
    colors = color_code(style.color) | (color_code(style.background) << BACKGROUND_SHIFT)
    return colors | (BOLD_BIT if style.bold else 0) | (REVERSE_BIT if style.reverse else 0)


def dimmed(styles: Codes) -> Codes:
    """Return the styles with their RGB colours at half the brightness."""
    channels = 0xFFFFFF | (0xFFFFFF << BACKGROUND_SHIFT)
    low_seven_bits = 0x7F7F7F | (0x7F7F7F << BACKGROUND_SHIFT)
    return (styles & ~channels) | ((styles >> 1) & low_seven_bits)


PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(Color.GREY)
REVERSE = Style(reverse=True)
