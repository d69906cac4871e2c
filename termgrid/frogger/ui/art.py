"""Sprites for the vehicles, which face east, and the frog, which faces the viewer."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from termgrid.graphics.canvas import SPACE
from termgrid.graphics.color import RGB
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.sprites import Drawing, Paint, Sprite, make_sprite
from termgrid.graphics.style import REVERSE, Style
from termgrid.graphics.viewport import Size

LONGEST_VEHICLE = 7
# No vehicle is green or yellow, since in eight colours those are the grass and the frog.
BODY_COLORS = ((215, 0, 0), (0, 95, 255), (255, 95, 0), (215, 0, 175), (135, 0, 255))

_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)
_SILVER = (208, 208, 208)
_GREEN = (175, 255, 0)
_RED = (255, 0, 0)
_MIST = (175, 255, 255)

_BIKE = (
    Drawing(3, "__U w~w", is_ascii_only=True),
    Drawing(3, ".O. .B. BBB O.O"),
    Drawing(
        8,
        """ ...HH...
            ...HH...
            ..DD....
            ..DDDD.K
            .BDDBBBL
            RBBDBBK.
            .T.KK.T.
            TOT..TOT
            TOT..TOT
            .T....T. """,
    ),
)
_CAR = (
    Drawing(3, "..|[]B|[].. BO|BBB|BBOL", is_ascii_only=True),
    Drawing(3, ".B|BBB|BB. .B|GGG|GG. BB|BBB|BBB .O|...|.O."),
    Drawing(
        8,
        """ ....BBB|BBBBBBBB|BB.......
            ...BGGG|GGGBGGGG|GGB......
            ..BGGGG|GGGBGGGG|GGGB.....
            .BBGGGG|GGGBGGGG|GGGGB....
            RBBBBBB|BBBBBBBB|BBBBBBBBL
            RBBBBBB|BBBDBBBB|BBBBBBBBL
            BBBTTBB|BBBDBBBB|BBBBTTBBB
            DDTOOTD|DDDDDDDD|DDDTOOTDD
            ..TOOT.|........|...TOOT..
            ...TT..|........|....TT... """,
    ),
)
_BUS = (
    Drawing(3, "B[]|B[]|B[] BOB|BBB|BOL", is_ascii_only=True),
    Drawing(3, "BBB|BBB|BB. BGG|BGG|BGG BBB|BBB|BBB .O.|...|.O."),
    Drawing(
        8,
        """ .BBBBBBB|BBBBBBBB|BBBBBBB.
            BBGGGGGG|BBGGGGGG|BBGGGGGB
            BBGGGGGG|BBGGGGGG|BBGGGGGG
            BBGGGGGG|BBGGGGGG|BBGGGGGG
            BCCCCCCC|CCCCCCCC|CCCCCCCB
            RBBBBBBB|BBBBBBBB|BBBBBBBL
            RBBBTTBB|BBBBBBBB|BBTTBBBL
            DDDTOOTD|DDDDDDDD|DTOOTDDD
            ...TOOT.|........|.TOOT...
            ....TT..|........|..TT.... """,
    ),
)
_TRUCK = (
    Drawing(3, "III|I|I.[\\. =OO|=|==BOL", is_ascii_only=True),
    Drawing(3, "CCC|C|C.... CBB|B|C.BG. CCC|C|CCBBB .OO|.|...O."),
    Drawing(
        8,
        """ CCCCCCCCCC|C|CC..........
            CCCCCCCCCC|C|CC.BBBBBB...
            CCBBBBBBBB|B|CC.BBGGGGB..
            CCDDDDDDDD|D|CC.BBGGGGG..
            CCCCCCCCCC|C|CC.BBBBBBBBB
            CCCCCCCCCC|C|CC.BBBBBBBBL
            RKTTKKKTTK|K|KKKBBBTTBBBL
            .TOOT.TOOT|.|...DDTOOTDDD
            .TOOT.TOOT|.|.....TOOT...
            ..TT...TT.|.|......TT.... """,
    ),
)
_BY_LENGTH = {1: _BIKE, 5: _TRUCK, 6: _BUS, 7: _TRUCK}
# For ASCII lanes of three rows, at any width: only the middle grows, so no wheel or nose is lost.
_THREE_ROWS: dict[tuple[Drawing, ...], str] = {
    _BIKE: ".|.|H.. .|B|BBL O|.|..O",
    _CAR: "..BG|G|GB.. BBBB|B|BBBL .O..|.|..O.",
    _BUS: "BGGB|GGB|BGG. BBBB|B|BBBL .O..|.|..O.",
    _TRUCK: "CCCC|C|C.BG. CCCC|C|CKBBL .OO.|.|...O.",
}

# In every pose and size the frog has the same face: two eyes on top, and a wide mouth.
_SITTING = (
    Drawing(3, "E_E /F\\", is_ascii_only=True),
    Drawing(4, "E..E \\__/ <SS>", is_ascii_only=True),
    Drawing(5, ".E.E. F\\_/F .FSF. FF.FF", is_ascii_only=True),
    Drawing(6, ".E..E. F\\__/F .FSSF. FF..FF", is_ascii_only=True),
    Drawing(8, ".WP..PW. FFFFFFFF F\\____/F .FFSSFF. FFFSSFFF FF.FF.FF", is_ascii_only=True),
    Drawing(
        10,
        ".WPW..WPW. .FFFFFFFF. FF\\____/FF .FFFSSFFF. F.FFSSFF.F FFFFSSFFFF FF.F..F.FF",
        is_ascii_only=True,
    ),
    Drawing(5, "WP.PW FFFFF FMMMF .FSF. FFSFF F...F"),
    Drawing(
        8,
        """ .WW..WW.
            .WP..PW.
            FFFFFFFF
            FMFFFFMF
            FFMMMMFF
            .FFFFFF.
            ..FSSF..
            FFFSSFFF
            FFFSSFFF
            F.F..F.F """,
    ),
)
_LEAPING = (
    Drawing(3, "E_E \\F/", is_ascii_only=True),
    Drawing(4, "E..E \\__/ /..\\", is_ascii_only=True),
    Drawing(5, ".E.E. F\\_/F <FSF> /...\\", is_ascii_only=True),
    Drawing(6, ".E..E. F\\__/F <FSSF> /....\\", is_ascii_only=True),
    Drawing(8, ".WP..PW. FFFFFFFF F\\____/F <FFSSFF> .FFSSFF. /F....F\\", is_ascii_only=True),
    Drawing(
        10,
        ".WPW..WPW. .FFFFFFFF. FF\\____/FF .FFFSSFFF. <FFFSSFFF> .FFFSSFFF. /F......F\\",
        is_ascii_only=True,
    ),
    Drawing(5, "WP.PW FFFFF FMMMF FFSFF .FSF. F...F"),
    Drawing(
        8,
        """ .WW..WW.
            .WP..PW.
            FFFFFFFF
            FMFFFFMF
            FFMMMMFF
            .FFMMFF.
            FFFSSFFF
            F.FSSF.F
            .FFFFFF.
            FF....FF """,
    ),
)
_SQUASHED = (
    Drawing(3, "X_X *F*", is_ascii_only=True),
    Drawing(4, "X**X F__F *FF*", is_ascii_only=True),
    Drawing(5, "*X*X* FF_FF RFFFR FRRRF", is_ascii_only=True),
    Drawing(8, "*RXRRXR* RFFFFFFR FFF__FFF RRFFFFRR RFFRRFFR FR*RR*RF", is_ascii_only=True),
    Drawing(5, "F...F .W.W. FFFFF RFMFR RRRRR F.R.F"),
    Drawing(
        8,
        """ F......F
            .FW..WF.
            .WP..PW.
            RFFFFFFR
            FFMMMMFF
            RFFRRFFR
            RRFRRFRR
            .FFFFFF.
            FFRRRRFF
            F..RR..F """,
    ),
)
_FROG_PAINTS = {
    "F": Paint(_GREEN, "@"),
    "S": Paint((95, 175, 0), "@"),
    "W": Paint(_WHITE, "@"),
    "P": Paint(_BLACK, " ", ("o", Style(_BLACK, _WHITE))),
    "E": Paint(_WHITE, "o", ("o", Style(_BLACK, _WHITE))),
    "M": Paint((0, 95, 0), " "),
    "R": Paint(_RED, "X"),
    "X": Paint(_WHITE, "x", ("x", Style(_BLACK, _WHITE))),
    "*": Paint(_RED, "*", ("*", Style(_GREEN, _RED))),
    **{line: Paint(_GREEN, line, (line, Style(_BLACK, _GREEN))) for line in "/\\_<>"},
}
# A ghost has question marks for eyes, and for its whole body when there is no colour.
_GHOST_PAINTS = {
    letter: Paint(
        _MIST, "?", paint.mark and (paint.mark[0].replace("o", "?"), Style(_BLACK, _MIST))
    )
    for letter, paint in _FROG_PAINTS.items()
}


class Pose(Enum):
    """Which frog sprite to draw."""

    SITTING = auto()
    LEAPING = auto()
    SQUASHED = auto()
    GHOST = auto()  # the pale frog that shows a better move


_FROG_DRAWINGS = {
    Pose.SITTING: _SITTING,
    Pose.LEAPING: _LEAPING,
    Pose.SQUASHED: _SQUASHED,
    Pose.GHOST: _SITTING,
}


@lru_cache(maxsize=256)
def vehicle_sprite(
    length: int, color: RGB, faces_west: bool, cell: Size, glyphs: Glyphs, colorful: bool
) -> Sprite:
    """Return a vehicle of `length` cells. Its length makes it a bike, a car, a lorry or a bus."""
    red, green, blue = (channel * 2 // 3 for channel in color)
    paints = {
        "B": Paint(color),
        "D": Paint((red, green, blue)),
        "C": Paint(_SILVER, "="),
        "G": Paint((135, 215, 255), " " if glyphs is not Glyphs.ASCII else ":"),
        **{side: Paint(color, side, (side, Style((175, 255, 255), color))) for side in "[]"},
        "K": Paint((128, 128, 128), "-"),
        "T": Paint(_BLACK, " "),
        "O": Paint(_SILVER, "O", ("O", Style(_WHITE, _BLACK))),
        "H": Paint(_WHITE, "o", ("o", Style(_WHITE))),
        "L": Paint((255, 255, 135), ">", (">", Style((255, 255, 135), color))),
        "R": Paint((255, 135, 95), "["),
        # For lanes of two rows: a lorry's ribs, chassis and windscreen, and a bike and its rider.
        "I": Paint(_SILVER, "|", ("|", Style((88, 88, 88), _SILVER))),
        "=": Paint(_SILVER, "=", ("=", Style(_SILVER))),
        "\\": Paint(color, "\\", ("\\", Style((175, 255, 255), color))),
        "U": Paint(_WHITE, "o", ("o", Style(_WHITE, bold=True))),
        "w": Paint(_WHITE, "O", ("O", Style(_WHITE, bold=True))),
        "~": Paint(color, "^", ("^", Style(_WHITE, color))),
        "_": Paint(_WHITE, "_", ("_", Style(_WHITE, bold=True))),
    }
    drawings: tuple[Drawing, ...] = _BY_LENGTH.get(length, _CAR)
    if glyphs is Glyphs.ASCII and cell[1] == 3:
        drawings = (Drawing(cell[0], _THREE_ROWS[drawings]),)
    return make_sprite(drawings, paints, cell, glyphs, colorful, length, faces_west)


@lru_cache(maxsize=16)
def frog_sprite(pose: Pose, cell: Size, glyphs: Glyphs, colorful: bool) -> Sprite:
    if cell[1] <= (2 if colorful else 3):  # so few dots would look like one more bike
        glyphs = Glyphs.ASCII
    drawings = _FROG_DRAWINGS[pose]
    paints = _GHOST_PAINTS if pose is Pose.GHOST else _FROG_PAINTS
    size = _unstretched(drawings, cell) if glyphs is Glyphs.ASCII else cell
    chars, styles = make_sprite(drawings, paints, size, glyphs, colorful)
    if not colorful and glyphs is Glyphs.ASCII and pose is not Pose.GHOST:  # so that it stands out
        styles = styles | REVERSE.code
    spare_columns, spare_rows = cell[0] - size[0], cell[1] - size[1]
    margins = [(spare // 2, spare - spare // 2) for spare in (spare_rows, spare_columns)]
    return Sprite(np.pad(chars, margins, constant_values=SPACE), np.pad(styles, margins))


def _unstretched(drawings: Sequence[Drawing], cell: Size) -> Size:
    """Return the size of the largest ASCII drawing that fits in `cell`.

    A sprite of that size needs no stretching, which would double the frog's eyes.
    """
    sizes = [(each.unit, len(each.text.split())) for each in drawings if each.is_ascii_only]
    return max(size for size in sizes if size[0] <= cell[0] and size[1] <= cell[1])
