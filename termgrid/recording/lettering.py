"""Rasterizing one character into the pixels of its cell. Needs Pillow."""

from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from termgrid.base.text import char_width
from termgrid.graphics import style
from termgrid.graphics.dots import BRAILLE_BITS

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

CELL_WIDTH, CELL_HEIGHT = 8, 16

_FONT_SIZE = 13
_BASELINE = 12
_SLANT = 0.2
_LINE_ROWS = {style.OVERLINE_BIT: 0, style.STRIKE_BIT: 8, style.UNDERLINE_BIT: 14}
_REGULAR_FONTS = ("DejaVuSansMono.ttf", "Menlo.ttc", "LiberationMono-Regular.ttf")
_BOLD_FONTS = ("DejaVuSansMono-Bold.ttf", "Menlo.ttc", "LiberationMono-Bold.ttf")
# For characters that the monospaced fonts lack.
_FALLBACK_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "Symbola_hint.ttf",
    "unifont.otf",
    "unifont.ttf",
    "Arial Unicode.ttf",
)
_NO_CHARACTER = "\uffff"  # in no font, so it is drawn as the font's missing-character glyph
_SHADES = {"░": 64, "▒": 128, "▓": 192}
# The arms of each box-drawing character: left, right, up and down.
_ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}
_ARMS |= {"├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru", "┼": "lrud"}
_ARM_BOXES = {"l": (0, 8, 4, 8), "r": (4, 8, 7, 8), "u": (4, 0, 4, 8), "d": (4, 8, 4, 15)}


def coverage(char: str, flags: int) -> NDArray[np.uint8]:
    """Return a character's alpha mask, from 0 to 255 per pixel, given a style's flags."""
    image = _glyph(" " if flags & style.CONCEAL_BIT else char, bool(flags & style.BOLD_BIT))
    if flags & style.ITALIC_BIT:
        shear = (1, _SLANT, -_SLANT * CELL_HEIGHT / 2, 0, 1, 0)
        image = image.transform(
            image.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR
        )
    pixels = np.array(image)
    pixels[[row for bit, row in _LINE_ROWS.items() if flags & bit]] = 255
    return pixels


def _glyph(char: str, bold: bool) -> Image.Image:
    """Rasterize a character. Blocks and lines are drawn without a font, so that they join up."""
    width = CELL_WIDTH * max(char_width(char), 1)
    image = Image.new("L", (width, CELL_HEIGHT), _SHADES.get(char, 0))
    draw = ImageDraw.Draw(image)
    if char == "▲":
        draw.polygon([(0, 12), (7, 12), (4, 3), (3, 3)], fill=255)
    elif boxes := _boxes(char):
        for box in boxes:
            draw.rectangle(box, fill=255)
    elif char not in _SHADES:
        font = _font_with(char, bold)
        if not font:
            char = "?"
            font = _font_with(char, bold)
        draw.text((image.width / 2, _BASELINE), char, fill=255, font=font, anchor="ms")
    return image


def can_draw(char: str) -> bool:
    return char in _SHADES or char == "▲" or bool(_boxes(char)) or bool(_font_with(char, False))


def _boxes(char: str) -> list[tuple[int, int, int, int]]:
    """Return the rectangles that make up a block, braille or box-drawing character, if any."""
    right, bottom = CELL_WIDTH - 1, CELL_HEIGHT - 1
    if char == "▀":
        return [(0, 0, right, bottom // 2)]
    if "▁" <= char <= "█":
        eighths = ord(char) - ord("▀")
        return [(0, CELL_HEIGHT - eighths * CELL_HEIGHT // 8, right, bottom)]
    if "\u2800" <= char <= "\u28ff":
        dots = np.argwhere(BRAILLE_BITS & (ord(char) - 0x2800)).tolist()
        return [(4 * x, 4 * y, 4 * x + 2, 4 * y + 2) for y, x in dots]
    return [_ARM_BOXES[arm] for arm in _ARMS.get(char, "")]


@cache
def _font_with(char: str, bold: bool) -> Font | None:
    """Return the first installed font that has a glyph for `char`."""
    preferred = _BOLD_FONTS if bold else ()
    for name in (*preferred, *_REGULAR_FONTS, None, *_FALLBACK_FONTS):
        font = _installed(name)
        if font and (char.isascii() or _ink_of(char, font) != _ink_of(_NO_CHARACTER, font)):
            return font
    return None


def _ink_of(char: str, font: Font) -> bytes:
    return bytes(font.getmask(char))


@cache
def _installed(name: str | None) -> Font | None:
    """Load a font by name, if it is installed. None names Pillow's own font."""
    with suppress(OSError):
        return (
            ImageFont.truetype(name, _FONT_SIZE) if name else ImageFont.load_default(_FONT_SIZE - 1)
        )
    return None
