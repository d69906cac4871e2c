"""Escape codes in a program's output. Colours and moves are understood, and the rest dropped."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from termgrid.base import InputError, announce_work
from termgrid.base.text import ESCAPE
from termgrid.graphics.canvas import SPACE, Chars, cells_of
from termgrid.graphics.color import BRIGHT, INDEXED, TRUE, Codes
from termgrid.graphics.style import BACKGROUND_SHIFT, BOLD_BIT, COLOR_BITS, REVERSE_BIT

MAX_SIDE = 4000

_TOKEN = re.compile(rf"{ESCAPE.pattern}|([\x00-\x1f\x7f])")
_COLOR = re.compile(r"\x1b\[[0-9;:]*m")
_MOST_COLORS_CARRIED = 8
_TAB = 8
_FLAG_CHANGES = {
    1: (BOLD_BIT, True),
    22: (BOLD_BIT, False),
    7: (REVERSE_BIT, True),
    27: (REVERSE_BIT, False),
}


def colors_left_on(text: str) -> str:
    """The codes that still hold at the end of `text`, for the next frame to start with."""
    last_reset = max(text.rfind("\x1b[0m"), text.rfind("\x1b[m"), 0)
    return "".join(
        _COLOR.findall(text, max(last_reset, len(text) - 10_000))[-_MOST_COLORS_CARRIED:]
    )


def rendered(text: str) -> tuple[Chars, Codes]:
    """What a terminal would show, as characters and styles indexed [row, column]."""
    page, start = _Screen(), 0
    for token in _TOKEN.finditer(text):
        if token.start() > start:
            page.write(text[start : token.start()])
        start = token.end()
        if token[2] == "m":
            page.style = _restyled(page.style, token[1])
        else:
            page.move(token[3] or token[2], token[1] or "")
    page.write(text[start:])
    return page.arrays()


class _Screen:
    def __init__(self) -> None:
        self.style = self._x = self._y = 0
        self._rows: list[tuple[list[int], list[int]]] = [([], [])]

    def write(self, text: str) -> None:
        cells = list(text.encode()) if text.isascii() else cells_of(text).tolist()
        chars, styles = self._rows[self._y]
        if gap := max(self._x - len(chars), 0):
            announce_work(gap / 10)
            chars += [SPACE] * gap
            styles += [0] * gap
        end = self._x + len(cells)
        chars[self._x : end], styles[self._x : end] = cells, [self.style] * len(cells)
        self._x = end

    def move(self, command: str | None, parameters: str) -> None:
        first, second, *_ = (min(max(n, 1), MAX_SIDE) for n in [*_numbers(parameters), 1])
        x, y = self._x, self._y
        places = {
            "\n": (0, y + 1),
            "\r": (0, y),
            "\b": (max(x - 1, 0), y),
            "\t": (x + _TAB - x % _TAB, y),
            **dict.fromkeys("Hf", (second - 1, first - 1)),
            "B": (x, min(y + first, max(y, MAX_SIDE))),
            "C": (min(x + first, max(x, MAX_SIDE)), y),
            "D": (max(x - first, 0), y),
            "G": (first - 1, y),
        }
        self._x, self._y = places.get(command or "", (x, y))
        self._rows += [([], []) for _ in range(self._y + 1 - len(self._rows))]

    def arrays(self) -> tuple[Chars, Codes]:
        """A row is padded with 0, which is no character."""
        shape = len(self._rows), max((len(chars) for chars, _ in self._rows), default=0)
        check_size(*shape)
        announce_work(shape[0] * shape[1] / 10)
        all_chars, all_styles = np.zeros(shape, np.uint32), np.zeros(shape, np.int64)
        for y, (chars, styles) in enumerate(self._rows):
            all_chars[y, : len(chars)], all_styles[y, : len(chars)] = chars, styles
        return all_chars, all_styles


def check_size(height: int, width: int) -> None:
    if height * width > MAX_SIDE**2:
        raise InputError(f"a frame of {width}x{height} is over the limit of {MAX_SIDE**2:,} cells")


def _numbers(parameters: str) -> list[int]:
    parts = re.split("[;:]", parameters.replace("::", ":"))
    return [int(part[:9]) if part.isdigit() else 0 for part in parts]


@lru_cache(maxsize=4096)
def _restyled(style: int, parameters: str) -> int:
    numbers = iter(_numbers(parameters))
    for number in numbers:
        layer, entry = divmod(number, 10)
        if number == 0:
            style = 0
        elif number in _FLAG_CHANGES:
            bit, is_on = _FLAG_CHANGES[number]
            style = (style | bit) if is_on else (style & ~bit)
        elif layer in (3, 4, 9, 10):
            shift = BACKGROUND_SHIFT if layer in (4, 10) else 0
            color = _color(entry, is_bright=layer > 4, following=numbers)
            style = (style & ~(COLOR_BITS << shift)) | (color << shift)
    return style


def _color(entry: int, is_bright: bool, following: Iterator[int]) -> int:
    """0 to 7 are the basic colours, 8 introduces one of 256 or RGB, and 9 is the default."""
    if entry < 8:
        return INDEXED | (entry + BRIGHT if is_bright else entry)
    if entry == 9:
        return 0
    if next(following, 0) == 5:
        return INDEXED | min(next(following, 0), 255)
    red, green, blue = (min(next(following, 0), 255) for _ in range(3))
    return TRUE | (red << 16) | (green << 8) | blue
