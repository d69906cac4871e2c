"""Parsing SGR (style) escape sequences, and generating the shortest ones."""

from collections.abc import Iterator
from functools import lru_cache, reduce

from termgrid.base.escapes import codes_in
from termgrid.graphics.color import BRIGHT, INDEXED, TRUE
from termgrid.graphics.style import (
    BACKGROUND_BITS,
    BACKGROUND_SHIFT,
    BOLD_BIT,
    COLOR_BITS,
    FAINT_BIT,
    FLAG_BITS,
    FLAG_CODES,
    OVERLINE_BIT,
    UNDERLINE_BIT,
)

RESET = "\x1b[m"

_TURNS_ON = {code: bit for bit, code in FLAG_CODES.items()} | {21: UNDERLINE_BIT}
_TURNS_OFF = {20 + code: bit for bit, code in FLAG_CODES.items() if 2 < code < 10}
_TURNS_OFF |= {22: BOLD_BIT | FAINT_BIT, 55: OVERLINE_BIT}
_FOREGROUND = 30  # the first code for the colour of text
_BACKGROUND = 40
# A colour code's tens select foreground or background. Underline colour, 58, is ignored.
_SHIFTS = {3: 0, 9: 0, 4: BACKGROUND_SHIFT, 10: BACKGROUND_SHIFT}
_EXTENDED = (38, 48, 58)


def style_after(style: int, text: str) -> int:
    """Return the style in effect at the end of `text`, given the one at its start."""
    if "\x1b" not in text:
        return style
    last_reset = max(text.rfind("\x1b[0m"), text.rfind("\x1b[m"), 0)
    codes = codes_in(text[last_reset:])
    return reduce(restyled, [code.parameters for code in codes if code.name == "SGR"], style)


@lru_cache(maxsize=4096)
def restyled(style: int, parameters: str) -> int:
    """Return `style` after applying SGR parameters, such as `1;38;5;200` or `38:2::9:9:9`."""
    groups = [[int(n or 0) for n in group.split(":")] for group in parameters.split(";")]
    following = iter(groups)
    for number, *own in following:
        color = 0
        if number in _EXTENDED:
            # With colons, RGB may have a colour space first.
            given = iter([own[0], *own[-3:]] if len(own) > 4 else own)
            color = _extended_color(given if own else (group[0] for group in following))
        elif number % 10 < 8:
            brightness = BRIGHT if number >= 90 else 0
            color = INDEXED | (number % 10 + brightness)
        if number == 0:
            style = 0
        elif number in _TURNS_OFF or [number, *own] == [4, 0]:  # 4:0 is no underline
            style &= ~_TURNS_OFF.get(number, UNDERLINE_BIT)
        elif number in _TURNS_ON:
            style |= _TURNS_ON[number]
        elif (shift := _SHIFTS.get(number // 10)) is not None:
            style = (style & ~(COLOR_BITS << shift)) | (color << shift)
    return style


def _extended_color(numbers: Iterator[int]) -> int:
    """Read the numbers after 38 or 48: 5 and a palette index, or 2 and red, green and blue."""
    if next(numbers, 0) == 5:
        return INDEXED | min(next(numbers, 0), 255)
    red, green, blue = (min(next(numbers, 0), 255) for _ in range(3))
    return TRUE | (red << 16) | (green << 8) | blue


@lru_cache(maxsize=1024)
def change_pen(old: int, new: int) -> str:
    """Return the SGR sequence that changes style `old` to `new`. Neither may use named colours."""
    if not new:
        return RESET
    # No code turns off bold without faint, and a full reset is as short.
    restarts = bool(old & ~new & FLAG_BITS)
    changed = new if restarts else old ^ new
    codes = ["0"] if restarts else []
    if changed & FLAG_BITS:
        codes += [str(code) for bit, code in FLAG_CODES.items() if changed & bit]
    if changed & COLOR_BITS:
        codes.append(_color_codes(new & COLOR_BITS, _FOREGROUND))
    if changed & BACKGROUND_BITS:
        codes.append(_color_codes((new >> BACKGROUND_SHIFT) & COLOR_BITS, _BACKGROUND))
    return f"\x1b[{';'.join(codes)}m"


def _color_codes(code: int, layer: int) -> str:
    """Return the SGR parameters that set a colour, for `layer` 30 (text) or 40 (background)."""
    if code >= TRUE:
        return f"{layer + 8};2;{(code >> 16) & 255};{(code >> 8) & 255};{code & 255}"
    if not code:
        return str(layer + 9)
    entry = code & 255
    if entry < 16:
        return str(layer + entry if entry < 8 else layer + 60 + entry - 8)
    return f"{layer + 8};5;{entry}"
