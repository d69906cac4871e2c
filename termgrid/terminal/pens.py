"""Pens: styles as one terminal shows them, and the shortest codes from one to another.

A pen has the layout of a style's code, with no named colours left, and two more bits.
"""

from functools import lru_cache

import numpy as np

from termgrid.graphics import color, style
from termgrid.graphics.color import INDEXED, TRUE, Codes, Color, reduced

RESET = "\x1b[m"
FAINT_BIT = 1 << 58
ANY_INK = 1 << 59  # of a blank cell, which any pen with its background can write
SHOWS_ON_A_SPACE = style.REVERSE_BIT | style.BACKGROUND_BITS

_FLAGS = {style.BOLD_BIT: "1", FAINT_BIT: "2", style.REVERSE_BIT: "7"}
FLAG_BITS = style.BOLD_BIT | FAINT_BIT | style.REVERSE_BIT
_FOREGROUND, _BACKGROUND = 30, 40  # the first of each one's codes


def pens_for(styles: Codes, colors: int) -> Codes:
    """Return the pen for each style, on a terminal with that many colours."""
    ink, paper = styles & style.COLOR_BITS, (styles >> style.BACKGROUND_SHIFT) & style.COLOR_BITS
    flags = styles & FLAG_BITS
    if not colors:
        return np.asarray(flags | np.where(ink == Color.GREY, FAINT_BIT, 0), np.int64)
    shown_ink, shown_paper = reduced(ink, colors), reduced(paper, colors)
    pens: Codes = shown_ink | (shown_paper << style.BACKGROUND_SHIFT) | flags
    if colors >= 256:
        return pens
    contrast = INDEXED | np.where(shown_paper == INDEXED | color.BLACK, color.WHITE, color.BLACK)
    has_merged = (shown_ink == shown_paper) & (ink != paper)
    pens = np.where(has_merged, (pens & ~style.COLOR_BITS) | contrast, pens)
    # An entry of the palette was chosen as such, and is shown as it is.
    is_ours = (ink > 0) & ((ink < INDEXED) | (ink >= TRUE))
    return np.asarray(np.where(is_ours & (paper == 0), _legible(shown_ink, flags, colors), pens))


def _legible(ink: Codes, flags: Codes, colors: int) -> Codes:
    """Return pens in the basic colours that can be read on black and on white.

    Plain blue is lost on black and yellow on white, as are green and cyan when bold brightens them.
    """
    pens = INDEXED | np.arange(color.BRIGHT, dtype=np.int64)
    pens[[color.BLACK, color.WHITE]] = FAINT_BIT
    pens[color.YELLOW] = INDEXED | color.RED
    pens[color.BLUE] += color.BRIGHT if colors > 8 else style.BOLD_BIT
    hues = ink % color.BRIGHT
    kept_flags = np.where(np.isin(hues, (color.GREEN, color.CYAN)), flags & ~style.BOLD_BIT, flags)
    return np.asarray(pens[hues] | kept_flags, np.int64)


@lru_cache(maxsize=1024)
def change_pen(old: int, new: int) -> str:
    if not new:
        return RESET
    # No code turns off bold without faint, and starting afresh is as short.
    starts_afresh = bool(old & ~new & FLAG_BITS)
    changed = new if starts_afresh else old ^ new
    codes = ["0"] if starts_afresh else []
    if changed & FLAG_BITS:
        codes += [code for bit, code in _FLAGS.items() if changed & bit]
    if changed & style.COLOR_BITS:
        codes.append(_color_codes(new & style.COLOR_BITS, _FOREGROUND))
    if changed & style.BACKGROUND_BITS:
        codes.append(_color_codes((new >> style.BACKGROUND_SHIFT) & style.COLOR_BITS, _BACKGROUND))
    return f"\x1b[{';'.join(codes)}m"


def _color_codes(code: int, layer: int) -> str:
    if code >= TRUE:
        return f"{layer + 8};2;{(code >> 16) & 255};{(code >> 8) & 255};{code & 255}"
    if not code:
        return str(layer + 9)
    entry = code & 255
    if entry < 16:
        return str(layer + entry if entry < 8 else layer + 60 + entry - 8)
    return f"{layer + 8};5;{entry}"
