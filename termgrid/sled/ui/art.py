"""What the trees and the sled look like. A square is twice as many columns wide as rows high."""

from functools import lru_cache

from termgrid.graphics.color import RGB
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.sprites import Drawing, Paint, Sprite, make_sprite
from termgrid.graphics.style import Style
from termgrid.graphics.viewport import Size

SNOW = (238, 238, 238)
FIR, SPRUCE, SHAKEN = (0, 135, 0), (0, 135, 135), (215, 95, 0)

_WOOD, _DARK, _RED = (135, 95, 0), (48, 48, 48), (215, 0, 0)

_TREE = (
    Drawing(1, "^", is_ascii_only=True),
    Drawing(2, "/\\", is_ascii_only=True),
    Drawing(4, ".(). (GG)", is_ascii_only=True),
    Drawing(6, "../\\.. ./GG\\. /GGGG\\", is_ascii_only=True),
    Drawing(8, ".../\\... ../GG\\.. ./GGGG\\. ...KK...", is_ascii_only=True),
    Drawing(10, "..../\\.... .../GG\\... ../GGGG\\.. ./GGGGGG\\. ....KK....", is_ascii_only=True),
    Drawing(4, ".GG. .GG. GGGG .KK."),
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
_SLED = (
    Drawing(3, "SS)", is_ascii_only=True),
    Drawing(3, ".CS SSS"),
    Drawing(4, ".o\\. SSS)", is_ascii_only=True),
    Drawing(6, "..o... .CC\\.. SSSSS)", is_ascii_only=True),
    Drawing(8, "..HH.... ..oo.... .CCCC\\.. SSSSSSS)", is_ascii_only=True),
    Drawing(4, ".F.. .CC. SSSS KKK."),
    Drawing(
        8,
        """ .HHH....
            ..FF....
            ..FF....
            .CCCC...
            .CCCCCC.
            SSSSSSSK
            .K...K.K
            KKKKKKK. """,
    ),
)
_FACE = (255, 215, 175)
_SLED_PAINTS = {
    "S": Paint(_RED, "=", ("_", Style(_DARK, _RED))),
    "H": Paint(_RED, "^"),
    "C": Paint((0, 95, 215), "H"),
    "F": Paint((255, 175, 95), "o"),
    "K": Paint(_DARK, "_"),
    "o": Paint(_FACE, "o", ("o", Style(_DARK, _FACE))),
    "\\": Paint(_DARK, "\\", ("\\", Style(_DARK))),
    ")": Paint(_RED, ")", (")", Style(_RED))),
}


@lru_cache(maxsize=16)
def tree_sprite(color: RGB, square: Size, glyphs: Glyphs, colorful: bool) -> Sprite:
    paints = {
        "G": Paint(color, "^", ("^", Style(SNOW, color))),
        "K": Paint(_WOOD, "|"),
        "(": Paint(color, "/", ("/", Style(SNOW, color))),
        ")": Paint(color, "\\", ("\\", Style(SNOW, color))),
        **{line: Paint(color, line, (line, Style(color))) for line in "/\\^"},
    }
    return make_sprite(_TREE, paints, square, glyphs, colorful)


@lru_cache(maxsize=16)
def sled_sprite(goes_left: bool, square: Size, glyphs: Glyphs, colorful: bool) -> Sprite:
    return make_sprite(_SLED, _SLED_PAINTS, square, glyphs, colorful, mirrored=goes_left)
