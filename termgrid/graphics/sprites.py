"""Sprites that scale with the window, in every glyph set, with or without colour.

A drawing is rows of letters, each the name of a `Paint`, with `.` for nothing. A row may have
three parts, as in `.B|GGB|G..`: its middle is then repeated to make the drawing longer.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.canvas import SPACE, Canvas, Chars
from termgrid.graphics.color import RGB, Codes, color_code
from termgrid.graphics.dots import dot_glyphs
from termgrid.graphics.glyphs import GLYPH_SETS, Glyphs
from termgrid.graphics.style import BACKGROUND_BITS, BACKGROUND_SHIFT, Style
from termgrid.graphics.viewport import Size

_MIRRORED = str.maketrans("/\\()<>[]", "\\/)(><][")


class Paint(NamedTuple):
    """The colour, and the ASCII characters, that one letter in a sprite's text art stands for."""

    color: RGB  # of a dot, or in ASCII of a whole character
    plain: str = "#"  # the character in monochrome ASCII; a space also leaves dots unset
    mark: tuple[str, Style] | None = None  # in colour ASCII, drawn instead of a solid colour


class Drawing(NamedTuple):
    """The source of a sprite at one size: rows of letters, separated by white space."""

    unit: int  # width in letters of one unit of length
    text: str
    is_ascii_only: bool = False


class Sprite(NamedTuple):
    """A small picture ready to draw: arrays of characters and of their styles.

    Where a style has no background colour, the canvas's own background shows through.
    """

    chars: Chars
    styles: Codes


def make_sprite(
    drawings: Sequence[Drawing],
    paints: Mapping[str, Paint],
    size: Size,
    glyphs: Glyphs,
    colorful: bool,
    length: int = 1,
    mirrored: bool = False,
) -> Sprite:
    """Make a sprite from whichever of `drawings` needs the least stretching to fit `size`.

    `size` is in characters, and the sprite is `length` times that wide.
    """
    glyph_set = GLYPH_SETS[glyphs]
    across, down = (
        (1, 1) if glyphs is Glyphs.ASCII else (glyph_set.dots_across, glyph_set.dots_down)
    )
    width, height = size[0] * across, size[1] * down
    usable = [each for each in drawings if glyphs is Glyphs.ASCII or not each.is_ascii_only]
    # Braille has more dots than blocks have, but no more colours per character.
    detail = size[0], size[1] * min(down, 2)
    drawing = min(usable, key=lambda each: _stretch(each, *detail))
    numbers = {letter: number for number, letter in enumerate([".", *paints])}
    dots = np.array([[numbers[letter] for letter in row] for row in _rows(drawing, length)])
    ys = np.arange(height) * dots.shape[0] // height
    xs = (2 * np.arange(width * length) + 1) * dots.shape[1] // (2 * width * length)
    dots = dots[ys][:, xs[::-1] if mirrored else xs]
    if glyphs is Glyphs.ASCII:
        return _as_letters(dots, list(paints.values()), colorful, mirrored)
    by_character = dots.reshape(size[1], down, -1, across)
    return _as_dots(by_character, list(paints.values()), glyphs, colorful)


def draw_sprite(canvas: Canvas, x: int, y: int, sprite: Sprite) -> None:
    height, width = sprite.chars.shape
    part = canvas.region(x, y, width, height)
    left, top = max(-x, 0), max(-y, 0)
    shown = slice(top, top + part.height), slice(left, left + part.width)
    chars = sprite.chars[shown]
    styles = sprite.styles[shown]
    is_solid = (styles & BACKGROUND_BITS) > 0
    over_the_rest = np.where(is_solid, styles, styles | (part.styles & BACKGROUND_BITS))
    covers = is_solid | (chars != SPACE)
    np.copyto(part.chars, chars, where=covers)
    np.copyto(part.styles, over_the_rest, where=covers)


def half_blocks(top: Codes, bottom: Codes) -> Sprite:
    """Return a sprite of half-block characters, given the colours of their top and bottom halves.

    A colour code of 0 is transparent.
    """
    # Either half could be the foreground. Taking the greater code halves the number of styles.
    ink = np.maximum(top, bottom)
    paper = np.minimum(top, bottom)
    chars = np.select([top == bottom, top == ink], [SPACE, ord("▀")], ord("▄"))
    styles = np.where(top == bottom, 0, ink) | (paper << BACKGROUND_SHIFT)
    return Sprite(chars.astype(np.uint32), styles)


def _stretch(drawing: Drawing, width: int, height: int) -> float:
    """Return a score for how much a sprite's text art is distorted by scaling it to a size.

    0 is an exact fit. Vertical scaling counts twice as much as horizontal.
    """
    rows = len(drawing.text.split())
    return abs(math.log(drawing.unit / width)) + 2 * abs(math.log(rows / height))


def _rows(drawing: Drawing, length: int) -> list[str]:
    """Return the rows of a sprite's text art, lengthened to `length` times its unit width.

    In a row written as `rear|middle|front`, the middle is repeated to fill that width.
    """
    rows = []
    for row in drawing.text.split():
        if "|" in row:
            rear, middle, front = row.split("|")
            room = max(drawing.unit * length - len(rear) - len(front), 0)
            row = rear + (middle * room)[:room] + front
        rows.append(row)
    return rows


def _as_letters(dots: Array, paints: list[Paint], colorful: bool, mirrored: bool) -> Sprite:
    """Make an ASCII sprite from `dots`, a 2-D array that picks a `Paint` for each character.

    A value n means `paints[n - 1]`, and 0 is transparent.
    """
    looks = [(" ", Style())]
    for paint in paints:
        solid = " ", Style(background=paint.color)
        looks.append((paint.mark or solid) if colorful else (paint.plain, Style()))
    chars = [ord(char.translate(_MIRRORED) if mirrored else char) for char, _ in looks]
    codes = np.array([style.code for _, style in looks], np.int64)
    return Sprite(np.array(chars, np.uint32)[dots], codes[dots])


def _as_dots(dots: Array, paints: list[Paint], glyphs: Glyphs, colorful: bool) -> Sprite:
    """Make a half-block or braille sprite from `dots`, which picks a `Paint` for each pixel.

    It is indexed [row, dot down, column, dot across]. n means `paints[n - 1]`; 0 is transparent.
    """
    colors = np.array([0, *(color_code(paint.color) for paint in paints)], np.int64)
    if glyphs is Glyphs.BLOCKS and colorful:
        return half_blocks(colors[dots[:, 0, :, 0]], colors[dots[:, 1, :, 0]])
    is_lit = np.array([False, *(paint.plain != " " for paint in paints)])
    if not colorful:
        chars = dot_glyphs(glyphs, is_lit[dots])
        return Sprite(chars.astype(np.uint32), np.zeros(chars.shape, np.int64))
    # A character has two colours: the commonest paint is its background, and the next its dots.
    counts = (dots[..., None] == np.arange(len(colors))).sum(axis=(1, 3))
    counts[..., 0] -= 1  # a character that is half painted is solid
    paper = counts.argmax(axis=-1)
    np.put_along_axis(counts, paper[..., None], 0, axis=-1)
    ink = counts[..., 1:].argmax(axis=-1) + 1
    chars = dot_glyphs(glyphs, (dots != paper[:, None, :, None]) & (dots > 0))
    return Sprite(chars.astype(np.uint32), colors[ink] | (colors[paper] << BACKGROUND_SHIFT))
