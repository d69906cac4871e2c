"""The codes that set colours (SGR), as a canvas's styles.

pyte would lose a colour's place in the palette, and misreads the forms with colons.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce

from termgrid.graphics.color import BRIGHT, INDEXED, TRUE
from termgrid.graphics.style import BACKGROUND_SHIFT, BOLD_BIT, COLOR_BITS, REVERSE_BIT

SGR = r"\x1b\[([0-9;:]{0,200})m"
_FLAGS = {
    1: (BOLD_BIT, True),
    22: (BOLD_BIT, False),
    7: (REVERSE_BIT, True),
    27: (REVERSE_BIT, False),
}
# The tens of a colour's code say where it goes. That of an underline, 58, goes nowhere.
_SHIFTS = {3: 0, 9: 0, 4: BACKGROUND_SHIFT, 10: BACKGROUND_SHIFT}
_EXTENDED = (38, 48, 58)


def style_after(style: int, text: str) -> int:
    """Return the style that holds at the end of `text`, given the one at its start."""
    if "\x1b" not in text:
        return style
    last_reset = max(text.rfind("\x1b[0m"), text.rfind("\x1b[m"), 0)
    return reduce(restyled, re.findall(SGR, text[last_reset:]), style)


@lru_cache(maxsize=4096)
def restyled(style: int, parameters: str) -> int:
    """Return the style after one code, such as `1;38;5;200` or `38:2::9:9:9`."""
    groups = [[int(n or 0) for n in group.split(":")] for group in parameters.split(";")]
    following = iter(groups)
    for number, *own in following:
        color = 0
        if number in _EXTENDED:
            # With colons, RGB may have a colour space first.
            given = iter([own[0], *own[-3:]] if len(own) > 4 else own)
            color = _extended_color(given if own else (group[0] for group in following))
        elif number % 10 < 8:
            color = INDEXED | (number % 10 + BRIGHT * (number >= 90))
        if number == 0:
            style = 0
        elif number in _FLAGS:
            bit, is_on = _FLAGS[number]
            style = (style | bit) if is_on else (style & ~bit)
        elif (shift := _SHIFTS.get(number // 10)) is not None:
            style = (style & ~(COLOR_BITS << shift)) | (color << shift)
    return style


def _extended_color(numbers: Iterator[int]) -> int:
    """Take a 5 and a place in the palette, or a 2 and red, green and blue."""
    if next(numbers, 0) == 5:
        return INDEXED | min(next(numbers, 0), 255)
    red, green, blue = (min(next(numbers, 0), 255) for _ in range(3))
    return TRUE | (red << 16) | (green << 8) | blue
