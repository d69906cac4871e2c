"""How the cells of each rule look."""

import colorsys
from functools import lru_cache
from string import ascii_letters, digits

from termgrid.graphics.color import LUMINANCE, RGB, Color
from termgrid.graphics.dots import Ink
from termgrid.graphics.style import Style
from termgrid.life.rules.rule import Rule

_SURVIVOR = Ink(Style((170, 85, 250), bold=True), "O", "[]", "#")
_NEWBORN = Ink(Style(Color.GREEN, bold=True), "o", "()", "+")
_GHOST = Ink(Style(Color.AMBER, bold=True), "*", "**", "*")
_MARKS = "".join(dict.fromkeys("Oo+x=%&#@$~^<>?/" + digits + ascii_letters))
_FIRST_HUE, _LAST_HUE = 0.5, 1.1  # from cyan, by violet and red, to amber
_DARKEST, _LIGHTEST = 0.35, 0.55  # as the eye sees them, so that they show on black and on white


def inks_of(rule: Rule, is_solid: bool) -> tuple[Ink, ...]:
    """Return an ink for each live state (with two, survivors and newborn), then a stamp's."""
    return _inks(rule.states, tuple(rule.colors.items()), is_solid)


@lru_cache(maxsize=8)
def _inks(states: int, colors: tuple[tuple[int, RGB], ...], is_solid: bool) -> tuple[Ink, ...]:
    inks = [_SURVIVOR, _NEWBORN]
    if states > 2:
        given = dict(colors)
        inks = [_ink(n, given.get(n) or _usual_color(n, states)) for n in range(1, states)]
    inks.append(_GHOST)
    if is_solid:
        inks = [ink._replace(style=Style(ink.style.color, ink.style.color)) for ink in inks]
    return tuple(inks)


def _ink(state: int, color: RGB) -> Ink:
    mark = _MARKS[(state - 1) % len(_MARKS)]
    return Ink(Style(_legible(color)), mark, mark * 2, mark)


def _usual_color(state: int, states: int) -> RGB:
    share = (state - 1) / max(states - 2, 2)
    hue = (_FIRST_HUE + share * (_LAST_HUE - _FIRST_HUE)) % 1
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.85, 1))
    return red, green, blue


def _legible(color: RGB) -> RGB:
    """Return the colour mixed with just enough black or white to show on both."""
    brightness = sum(part * weight for part, weight in zip(color, LUMINANCE, strict=True)) / 255
    wanted = min(max(brightness, _DARKEST), _LIGHTEST)
    toward = 1 if wanted > brightness else 0
    share = (wanted - brightness) / (toward - brightness)
    red, green, blue = (round(part + share * (255 * toward - part)) for part in color)
    return red, green, blue
