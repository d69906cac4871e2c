"""Showing a screen in another terminal's colours: a recording's theme, or a program's palette."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import reframed
from termgrid.graphics.color import INDEXED, Codes, color_code
from termgrid.graphics.style import BACKGROUND_BITS, BACKGROUND_SHIFT, COLOR_BITS
from termgrid.vt.screen import Screen

RGB = Sequence[int]


class Theme(NamedTuple):
    """A terminal's default text and background colours, and the start of its palette."""

    text: RGB
    background: RGB
    palette: Sequence[RGB]

    def applied_to(self, screen: Screen) -> Screen:
        """Return the screen with these colours in every cell, written or not."""
        written = Box(0, 0, *screen.chars.shape[::-1])
        whole = Box(0, 0, *screen.size)
        styles = reframed(screen.styles, written, whole)
        styles = recolored(styles, dict(enumerate(self.palette)))
        styles[styles & COLOR_BITS == 0] |= _code_of(self.text)
        styles[styles & BACKGROUND_BITS == 0] |= _code_of(self.background) << BACKGROUND_SHIFT
        return replace(screen, chars=reframed(screen.chars, written, whole), styles=styles)


def recolored(styles: Codes, palette: Mapping[int, RGB]) -> Codes:
    """Return styles in which some entries of the palette are replaced by RGB colours."""
    table = INDEXED | np.arange(256)
    table[list(palette)] = list(map(_code_of, palette.values()))
    for shift in 0, BACKGROUND_SHIFT:
        colors = styles >> shift & COLOR_BITS
        colors = np.where(colors & INDEXED, table[colors & 255], colors)
        styles = styles & ~(COLOR_BITS << shift) | colors << shift
    return styles


def _code_of(color: RGB) -> int:
    red, green, blue = color
    return color_code((red, green, blue))
