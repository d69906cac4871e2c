"""Pens: styles converted to the colours that one terminal supports.

A pen has the bit layout of a style's code, with no named colours left, and the extra bit `ANY_INK`.
Ink is the text colour, and paper the background.
"""

import numpy as np

from termgrid.graphics import color, style
from termgrid.graphics.color import INDEXED, TRUE, Codes, Color, reduced
from termgrid.graphics.style import FAINT_BIT, FLAG_BITS

ANY_INK = 1 << 61  # marks a blank cell, which any pen with the same background can write
_DARKEST_VISIBLE = 48  # of 255


def pens_for(styles: Codes, colors: int) -> Codes:
    """Convert style codes to ones that a terminal with `colors` colours can show legibly."""
    ink = styles & style.COLOR_BITS
    paper = (styles >> style.BACKGROUND_SHIFT) & style.COLOR_BITS
    flags = styles & FLAG_BITS
    if not colors:
        return np.asarray(flags | np.where(ink == Color.GREY, FAINT_BIT, 0), np.int64)
    shown_ink = reduced(ink, colors)
    shown_paper = reduced(paper, colors)
    pens: Codes = shown_ink | (shown_paper << style.BACKGROUND_SHIFT) | flags
    if colors >= 256:
        return pens
    contrast = INDEXED | np.where(shown_paper == INDEXED | color.BLACK, color.WHITE, color.BLACK)
    has_merged = (shown_ink == shown_paper) & (ink != paper)
    pens = np.where(has_merged, (pens & ~style.COLOR_BITS) | contrast, pens)
    is_rgb_picture = (paper >= TRUE) & (ink > 0)
    loses_highlight = _turns_black(paper, shown_paper) & ~is_rgb_picture
    pens = np.where(loses_highlight, flags ^ style.REVERSE_BIT, pens)
    # A palette colour that the terminal has is shown as it is. Any other may be adjusted.
    is_adjustable = (ink > 0) & ((ink < INDEXED) | (ink >= TRUE) | _turns_black(ink, shown_ink))
    return np.asarray(
        np.where(is_adjustable & (paper == 0), _legible(shown_ink, flags, colors), pens)
    )


def _turns_black(codes: Codes, shown: Codes) -> Codes:
    """Return a mask of the colours that quantize to black although they are visible on black."""
    is_visible = color.rgb_of(codes).max(axis=-1) >= _DARKEST_VISIBLE
    return np.asarray((shown == INDEXED | color.BLACK) & is_visible)


def _legible(ink: Codes, flags: Codes, colors: int) -> Codes:
    """Return style codes for the text colours `ink`, changed to be readable on black and on white.

    This is for terminals with 8 or 16 colours. Blue is illegible on black, and yellow on white, as
    are green and cyan when bold brightens them. `flags` are attributes such as bold.
    """
    pens = INDEXED | np.arange(color.BRIGHT, dtype=np.int64)
    pens[[color.BLACK, color.WHITE]] = FAINT_BIT
    pens[color.YELLOW] = INDEXED | color.RED
    pens[color.BLUE] += color.BRIGHT if colors > 8 else style.BOLD_BIT
    hues = ink % color.BRIGHT
    kept_flags = np.where(np.isin(hues, (color.GREEN, color.CYAN)), flags & ~style.BOLD_BIT, flags)
    return np.asarray(pens[hues] | kept_flags, np.int64)
