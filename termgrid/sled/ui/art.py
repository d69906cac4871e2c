"""Sprites for the trees and the sled. A square is twice as many columns wide as rows high."""

from functools import lru_cache

from termgrid.graphics.color import RGB
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.sprites import Drawing, Paint, Sprite, make_sprite
from termgrid.graphics.style import Style
from termgrid.graphics.viewport import Size

SNOW = (238, 238, 238)
FIR = (0, 135, 0)
SPRUCE = (0, 135, 135)
SHAKEN = (215, 135, 0)  # yellow in eight colours, where an orange would be as red as the sled

_WHITE = (255, 255, 255)
_WOOD = (135, 95, 0)
_RED = (215, 0, 0)
_COAT = (0, 95, 215)
_TALLEST_LINE_SLED = 4  # rows
_MIN_SOLID_SLED_ROWS = {Glyphs.ASCII: 7, Glyphs.BLOCKS: 4, Glyphs.BRAILLE: 4}  # rows

_TREE = (
    Drawing(4, ".(). (GG)", is_ascii_only=True),
    Drawing(6, "../\\.. ./GG\\. /GGGG\\", is_ascii_only=True),
    Drawing(8, ".../\\... ../GG\\.. ./GGGG\\. ...KK...", is_ascii_only=True),
    Drawing(10, "..../\\.... .../GG\\... ../GGGG\\.. ./GGGGGG\\. ....KK....", is_ascii_only=True),
    Drawing(6, "..G... ..G... .GGG.. .GGG.. GGGGG. ..K..."),
    Drawing(
        8,
        """ ...G....
            ..GGG...
            ..GGG...
            .GGGGG..
            ..GGG...
            .GGGGG..
            GGGGGGG.
            ...K.... """,
    ),
)
# The top left corner is left free for the mark of the landing.
_SLED = (
    Drawing(4, "..o- ===)", is_ascii_only=True),
    Drawing(6, "..o... ..C\\-. =====)", is_ascii_only=True),
    Drawing(8, "...o.... ..CC\\-.. =======. _I___I_)", is_ascii_only=True),
    Drawing(
        8,
        """ ..HH....
            ..FF....
            ..CCC...
            ..CC....
            ..CCCC.S
            SSSSSS.S
            .S..S..S
            SSSSSSS. """,
    ),
)
_SLED_PAINTS = {
    "S": Paint(_RED, "="),
    "H": Paint(_RED, "^"),
    "C": Paint(_COAT, "H"),
    "F": Paint((255, 175, 95), "o"),
    **{
        letter: Paint(color, line, (line, Style(_WHITE, color, bold=True)))
        for color, letters, lines in ((_COAT, "o\\-", "o\\_"), (_RED, "=_I)", "=_|)"))
        for letter, line in zip(letters, lines, strict=True)
    },
}


@lru_cache(maxsize=16)
def tree_sprite(color: RGB, square: Size, glyphs: Glyphs, colorful: bool) -> Sprite:
    """Return a tree's sprite. At two rows or fewer it is ASCII, as dots are too few to taper."""
    red, green, blue = (channel // 3 for channel in color)
    needles = Style((red, green, blue), color)
    paints = {
        "G": Paint(color, "^", ("^", needles)),
        "K": Paint(_WOOD, "|"),
        "(": Paint(color, "/", ("/", needles)),
        ")": Paint(color, "\\", ("\\", needles)),
        **{line: Paint(color, line, (line, Style(color))) for line in "/\\"},
    }
    return make_sprite(_TREE, paints, square, glyphs if square[1] > 2 else Glyphs.ASCII, colorful)


@lru_cache(maxsize=16)
def sled_sprite(goes_left: bool, square: Size, glyphs: Glyphs, colorful: bool) -> Sprite:
    """Return the sled's sprite. It is unstretched ASCII if `square` is too small for solid art."""
    if square[1] < _MIN_SOLID_SLED_ROWS[glyphs]:
        rows = min(max(square[1], 2), _TALLEST_LINE_SLED)
        square = 2 * rows, rows
        glyphs = Glyphs.ASCII
    return make_sprite(_SLED, _SLED_PAINTS, square, glyphs, colorful, mirrored=goes_left)


def paled(color: RGB) -> RGB:
    """Return the colour mixed with two parts of white."""
    red, green, blue = ((channel + 2 * 255) // 3 for channel in color)
    return red, green, blue


def badge_style(color: RGB) -> Style:
    """Return a style with `color` behind legible text: black if it has much green, else white."""
    return Style((0, 0, 0) if color[1] > 127 else (255, 255, 255), color)
