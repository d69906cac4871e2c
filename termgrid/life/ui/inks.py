"""The colours and characters ("inks") that draw each cell state."""

import colorsys
from enum import Enum, auto
from functools import lru_cache
from string import ascii_letters, digits

from termgrid.graphics.color import LUMINANCE, RGB, Color
from termgrid.graphics.dots import Ink
from termgrid.graphics.style import Style
from termgrid.life.rules.rule import Rule

_SURVIVOR = Ink(Style((170, 85, 250), bold=True), "O", "[]", "#")
_NEWBORN = Ink(Style(Color.GREEN, bold=True), "o", "()", "+")
_BY_AGE = (
    _SURVIVOR._replace(style=Style((185, 95, 255))),
    _SURVIVOR._replace(style=Style((0, 215, 215))),
    _NEWBORN._replace(style=Style((135, 255, 95))),
)
_BLACK = (0, 0, 0)
_GHOST = Ink(Style(Color.AMBER, bold=True), "*", "**", "*")
_MARKS = "".join(dict.fromkeys("Oo+x=%&#@$~^<>?/" + digits + ascii_letters))
_FIRST_HUE = 0.5  # cyan
_LAST_HUE = 1.1  # amber, by way of violet and red
# The range of perceived brightness that shows on both black and white.
_DARKEST = 0.35
_LIGHTEST = 0.55


class Finish(Enum):
    """How much of a cell's characters its colour fills."""

    DOTS = auto()  # braille, so thin that it needs a paler colour on the dark background
    LETTERS = auto()
    COUNTABLE = auto()  # solid, with the letters still showing
    SOLID = auto()


def inks_of(rule: Rule, finish: Finish, glows: bool = False) -> tuple[Ink, ...]:
    """Return the colour and characters (ink) for each live state, then for a paste preview.

    A rule of two states gets inks by age instead: survivor and newborn, or with `glows`, which
    means the dark background, old, young and newborn.
    """
    return _inks(rule.states, tuple(rule.colors.items()), finish, glows)


@lru_cache(maxsize=8)
def _inks(
    states: int, colors: tuple[tuple[int, RGB], ...], finish: Finish, glows: bool
) -> tuple[Ink, ...]:
    inks = list(_BY_AGE) if glows else [_SURVIVOR, _NEWBORN]
    if states > 2:
        given = dict(colors)
        own = [given.get(n) or _default_color(n, states) for n in range(1, states)]
        lightest = 0.99 if glows else _LIGHTEST
        inks = [_ink(n, _legible(color, lightest)) for n, color in enumerate(own, start=1)]
    inks.append(_GHOST)
    if finish is Finish.LETTERS:
        return tuple(inks)
    if finish is Finish.DOTS:
        return tuple(ink._replace(style=Style(_paled(ink.style.color), bold=True)) for ink in inks)
    letters = _BLACK if finish is Finish.COUNTABLE else None
    return tuple(
        ink._replace(style=Style(letters or ink.style.color, ink.style.color)) for ink in inks
    )


def _ink(state: int, color: RGB) -> Ink:
    mark = _MARKS[(state - 1) % len(_MARKS)]
    return Ink(Style(color), mark, mark * 2, mark)


def _paled(color: Color | RGB) -> Color | RGB:
    if isinstance(color, Color):
        return color
    red, green, blue = ((part + 255) // 2 for part in color)
    return red, green, blue


def _default_color(state: int, states: int) -> RGB:
    """Return the default colour of a state, with the states spread over a range of hues."""
    share = (state - 1) / max(states - 2, 2)
    hue = (_FIRST_HUE + share * (_LAST_HUE - _FIRST_HUE)) % 1
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.85, 1))
    return red, green, blue


def _legible(color: RGB, lightest: float) -> RGB:
    """Return the colour mixed with just enough black or white to show on its background."""
    brightness = sum(part * weight for part, weight in zip(color, LUMINANCE, strict=True)) / 255
    wanted = min(max(brightness, _DARKEST), lightest)
    toward = 1 if wanted > brightness else 0
    share = (wanted - brightness) / (toward - brightness)
    red, green, blue = (round(part + share * (255 * toward - part)) for part in color)
    return red, green, blue
