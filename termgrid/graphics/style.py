"""Character styles, and the integer that a canvas stores for each.

From its highest bit down:

    bits 60-52            bits 51-26   bits 25-0
    bold, reverse, ...    background   colour      (each as in `color.py`)
"""

from functools import lru_cache
from typing import NamedTuple, Self

from termgrid.graphics.color import RGB, Codes, Color, checked_color, color_code

BACKGROUND_SHIFT = 26
COLOR_BITS = (1 << BACKGROUND_SHIFT) - 1
BACKGROUND_BITS = COLOR_BITS << BACKGROUND_SHIFT
BOLD_BIT = 1 << 52
REVERSE_BIT = 1 << 53
# The remaining attributes occur only in other programs' output.
FAINT_BIT = 1 << 54
ITALIC_BIT = 1 << 55
UNDERLINE_BIT = 1 << 56
BLINK_BIT = 1 << 57
CONCEAL_BIT = 1 << 58
STRIKE_BIT = 1 << 59
OVERLINE_BIT = 1 << 60
IMAGE_BIT = 1 << 62  # an image shows in place of the character, until something is drawn over it
# The escape code (SGR) that turns each attribute on.
FLAG_CODES = {
    BOLD_BIT: 1,
    FAINT_BIT: 2,
    ITALIC_BIT: 3,
    UNDERLINE_BIT: 4,
    BLINK_BIT: 5,
    REVERSE_BIT: 7,
    CONCEAL_BIT: 8,
    STRIKE_BIT: 9,
    OVERLINE_BIT: 53,
}
FLAG_BITS = sum(FLAG_CODES)
# The attributes that make the foreground colour visible even on a space.
INKS_A_SPACE = REVERSE_BIT | UNDERLINE_BIT | STRIKE_BIT | OVERLINE_BIT
SHOWS_ON_A_SPACE = INKS_A_SPACE | BACKGROUND_BITS


class _Fields(NamedTuple):
    color: Color | RGB
    background: Color | RGB
    bold: bool
    reverse: bool


class Style(_Fields):
    """Colours and attributes of text.

    A colour is a `Color` or RGB. On a terminal without colour, GREY shows as faint.
    """

    __slots__ = ()

    def __new__(
        cls,
        color: Color | RGB = Color.DEFAULT,
        background: Color | RGB = Color.DEFAULT,
        bold: bool = False,
        reverse: bool = False,
    ) -> Self:
        color = checked_color(color)
        background = checked_color(background)
        return super().__new__(cls, color, background, bool(bold), bool(reverse))

    @property
    def code(self) -> int:
        return _code(self)


@lru_cache(maxsize=1024)
def _code(style: Style) -> int:
    style = Style(*style)  # `_replace` bypasses validation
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
