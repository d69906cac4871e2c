"""Decoders: the ways in which a screen may show cells, as characters, colours or dots.

A decoder gives a *symbol* for every position on the screens. That is a number for what shows
there: a character, and its colour if that matters. Half blocks and braille have several positions
in each character.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.canvas import SPACE, WIDE, char_of
from termgrid.graphics.color import INDEXED
from termgrid.graphics.dots import BRAILLE_BITS
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS, REVERSE_BIT
from termgrid.life.checking.read import Screens

BLANK = SPACE  # the symbol of an empty position, under every decoder

_CHAR_BITS = 25  # a symbol's low bits hold the character, and the higher bits any colour
_UPPER_HALF, _LOWER_HALF, _FULL_BLOCK = map(ord, "▀▄█")
_FIRST_BRAILLE = 0x2800
_DEFAULT_FOREGROUND = 1  # the default foreground colour, as distinct from the default background


class Decoder(NamedTuple):
    """One way of turning screens into symbols."""

    symbols_of: Callable[[Screens], Array]
    words: str = ""  # describes how cells are drawn; empty if they are plain characters
    dots: tuple[int, int] = (1, 1)  # positions across and down in each character


def decoders_for(screens: Screens) -> Iterator[Decoder]:
    """Yield the decoders that suit the characters and styles on these screens."""
    chars = screens.chars
    if (chars >> 8 == _FIRST_BRAILLE >> 8).any():
        yield Decoder(_braille_dots, "in braille dots", (2, 4))
    if ((chars == _UPPER_HALF) | (chars == _LOWER_HALF)).any():
        yield Decoder(lambda screens: _lit(_halves(screens)), "in half blocks", (1, 2))
        yield Decoder(_halves, "in half blocks", (1, 2))
    yield Decoder(characters)
    if screens.styles is not None:
        yield Decoder(as_painted)
        yield Decoder(lambda screens: _lit(as_painted(screens)))
    if (chars == WIDE).any():
        yield Decoder(_wide_as_narrow)


def characters(screens: Screens) -> Array:
    """Decode by character alone. A position that was never written is blank."""
    return np.maximum(screens.chars, SPACE)


def as_painted(screens: Screens) -> Array:
    """Decode by character and colour. A space or a full block decodes to just a colour."""
    chars = characters(screens)
    if screens.styles is None:
        return chars
    ink, paper = _colors(screens)
    is_block = chars == _FULL_BLOCK
    color = np.where(is_block, ink, ink * 31 + paper)  # a hash, where both colours show
    color = np.where(chars == SPACE, paper, color)
    return np.asarray(color << _CHAR_BITS | np.where(is_block, SPACE, chars))


def in_words(symbol: int) -> str:
    """Return a symbol's description for messages, such as "`O`"."""
    char = char_of(symbol % (1 << _CHAR_BITS))
    if char == " ":
        return "a space" if symbol == BLANK else "a colour"
    return f"`{char}`" if symbol < 1 << _CHAR_BITS else f"a coloured `{char}`"


def _colors(screens: Screens) -> tuple[Array, Array]:
    """Return the foreground and background colours. Black counts as none: curses fills with it."""
    styles = np.zeros(screens.chars.shape, np.int64) if screens.styles is None else screens.styles
    ink = styles & COLOR_BITS
    ink[ink == 0] = _DEFAULT_FOREGROUND
    ink[ink == INDEXED] = 0
    paper = styles >> BACKGROUND_SHIFT & COLOR_BITS
    paper[paper == INDEXED] = 0
    is_reversed = styles & REVERSE_BIT > 0
    return np.where(is_reversed, paper, ink), np.where(is_reversed, ink, paper)


def _lit(symbols: Array) -> Array:
    """Map all solid colours to one symbol, since cells may be coloured by age or position."""
    is_a_color = (symbols % (1 << _CHAR_BITS) == SPACE) & (symbols != BLANK)
    return np.where(is_a_color, _DEFAULT_FOREGROUND << _CHAR_BITS | SPACE, symbols)


def _halves(screens: Screens) -> Array:
    """Decode the upper and lower half of each character by its colour. Text stays as it is."""
    chars = characters(screens)
    ink, paper = _colors(screens)
    is_text = ~np.isin(chars, (SPACE, _UPPER_HALF, _LOWER_HALF, _FULL_BLOCK))
    halves = []
    for half in _UPPER_HALF, _LOWER_HALF:
        color = np.where(np.isin(chars, (half, _FULL_BLOCK)), ink, paper)
        halves.append(np.where(is_text, chars, color << _CHAR_BITS | SPACE))
    count, height, width = chars.shape
    return np.stack(halves, axis=2).reshape(count, 2 * height, width)


def _braille_dots(screens: Screens) -> Array:
    """Decode each braille dot as a full block or a blank. Text stays as it is."""
    chars = characters(screens)[:, :, None, :, None]
    is_braille = chars >> 8 == _FIRST_BRAILLE >> 8
    dots = np.where(chars & BRAILLE_BITS[:, None, :], np.uint32(_FULL_BLOCK), np.uint32(BLANK))
    count, height, width = screens.chars.shape
    return np.where(is_braille, dots, chars).reshape(count, 4 * height, 2 * width)


def _wide_as_narrow(screens: Screens) -> Array:
    """Give every character one position, for a wide live mark among narrow dead ones."""
    chars = characters(screens)
    order = np.argsort(chars == WIDE, axis=2, kind="stable")
    return np.take_along_axis(np.where(chars == WIDE, SPACE, chars), order, axis=2)
