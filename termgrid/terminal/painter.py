"""Turns canvases into the shortest escape sequences that it can cheaply find.

The sequences are written directly: blessed takes about 300 microseconds to format one move.
"""

from functools import cache

import numpy as np

from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.style import (
    BACKGROUND_SHIFT,
    COLOR_BITS,
    REVERSE_BIT,
    XTERM_256_INDEX,
    Color,
    Style,
)

RESET = "\x1b[m"
CLEAR = "\x1b[H\x1b[2J"

_SHOWS_ON_A_SPACE = REVERSE_BIT | COLOR_BITS << BACKGROUND_SHIFT
_ANY_PEN = -1  # the style of a blank cell, which any pen without a background can write
_LONGEST_REPRINT = 4  # a move to the right costs four bytes
_STYLE_CODES = 2 * REVERSE_BIT


class Painter:
    """Remembers what is on the screen and sends only what differs. `colors` is 0, 8 or 256."""

    def __init__(self, colors: int) -> None:
        self._colors = colors
        self._shown_styles = _shown_styles(colors)
        self.forget()

    def forget(self) -> None:
        """Start the next paint from a cleared screen."""
        self._chars = np.zeros((0, 0), np.uint32)
        self._styles = np.zeros((0, 0), np.int16)
        self._cursor: tuple[int, int] | None = None
        self._pen = 0

    def paint(self, canvas: Canvas) -> str:
        chars, styles = canvas.chars.copy(), self._shown_styles[canvas.styles]
        styles[(chars == SPACE) & (styles & _SHOWS_ON_A_SPACE == 0)] = _ANY_PEN
        output = []
        if chars.shape != self._chars.shape:
            output.append(RESET + CLEAR)
            self._chars, self._styles = np.full_like(chars, SPACE), np.full_like(styles, _ANY_PEN)
            self._cursor, self._pen = (0, 0), 0
        changed = (chars != self._chars) | (styles != self._styles)
        self._chars, self._styles = chars, styles
        for y in changed.any(axis=1).nonzero()[0].tolist():
            self._paint_row(output, y, changed[y].nonzero()[0].tolist())
        return "".join(output)

    def _paint_row(self, output: list[str], y: int, columns: list[int]) -> None:
        text = self._chars[y].astype("<u4").tobytes().decode("utf-32-le")
        styles = self._styles[y].tolist()
        for x in columns:
            if self._cursor != (x, y):
                output.append(self._travel(x, y, text, styles))
            if not self._pen_writes(styles[x]):
                pen = max(styles[x], 0)
                output.append(_change_pen(self._pen, pen, self._colors))
                self._pen = pen
            output.append(text[x])
            # Terminals disagree on where the cursor is after the last column.
            self._cursor = (x + 1, y) if x + 1 < len(text) else None

    def _pen_writes(self, style: int) -> bool:
        return style == self._pen or (style == _ANY_PEN and not self._pen & _SHOWS_ON_A_SPACE)

    def _travel(self, x: int, y: int, text: str, styles: list[int]) -> str:
        absolute = f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"
        if self._cursor is None:
            return absolute
        from_x, from_y = self._cursor
        gap = text[from_x:x]
        if x <= from_x:
            sideways = min("\b" * (from_x - x), _move(from_x - x, "D"), key=len)
        elif (
            len(gap) <= _LONGEST_REPRINT
            and gap.isascii()
            and all(map(self._pen_writes, styles[from_x:x]))
        ):
            sideways = gap
        else:
            sideways = _move(len(gap), "C")
        upright = _move(abs(y - from_y), "B" if y > from_y else "A")
        return min(absolute, upright + sideways, key=len)


def _move(count: int, direction: str) -> str:
    return f"\x1b[{count if count > 1 else ''}{direction}" if count else ""


def _shown_styles(colors: int) -> np.ndarray[tuple[int], np.dtype[np.int16]]:
    """Maps each style code to the one that shows, so that no unseen change is sent."""
    codes = np.arange(_STYLE_CODES, dtype=np.int16)
    if not colors:
        codes &= ~(COLOR_BITS << BACKGROUND_SHIFT)
        codes[codes & COLOR_BITS != Color.GREY] &= ~COLOR_BITS
    return codes


@cache
def _change_pen(old_code: int, new_code: int, colors: int) -> str:
    old, new = _attributes(old_code, colors), _attributes(new_code, colors)
    if not new:
        return RESET
    if old.keys() <= new.keys():
        return f"\x1b[{';'.join(value for key, value in new.items() if old.get(key) != value)}m"
    return f"\x1b[0;{';'.join(new.values())}m"


def _attributes(code: int, colors: int) -> dict[str, str]:
    style = Style.from_code(code)
    attributes = {"bold": "1" * style.bold, "reverse": "7" * style.reverse}
    for layer, color in (("3", style.color), ("4", style.background)):
        if color and colors >= 256:
            attributes[layer] = f"{layer}8;5;{XTERM_256_INDEX[color]}"
        elif color is Color.GREY and layer == "3":
            attributes["faint"] = "2"
        elif color:
            attributes[layer] = f"{layer}{color.value}"
    return {name: value for name, value in attributes.items() if value}
