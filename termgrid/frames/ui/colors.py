"""Default colours for characters, values and layers."""

import unicodedata

import numpy as np

from termgrid.base.arrays import Array
from termgrid.frames.picture import BACKGROUND_CHARS, LayerPicture
from termgrid.graphics.canvas import WIDE, char_of
from termgrid.graphics.color import RGB, Codes, Color, color_code, rgb_of

# Each can be read on black and on white.
DEFAULT_COLORS: tuple[RGB, ...] = (
    *((0, 135, 255), (215, 135, 0), (0, 175, 0), (255, 0, 0), (175, 95, 255), (0, 175, 175)),
    *((255, 0, 175), (135, 135, 0), (95, 135, 175), (215, 95, 95), (0, 135, 95), (175, 95, 0)),
)
CHANGED: RGB = (255, 95, 0)
OUTLIER: RGB = (128, 128, 128)

# The index in `DEFAULT_COLORS` for characters that boards often use.
_COMMON = {"#": 0, "O": 1, "o": 2, "*": 1, "@": 3, "X": 4, "x": 4, "~": 5, "|": 8, "-": 8, "+": 8}
# An emoji gets the colour of the first entry that has a word from its Unicode name.
_EMOJI_COLORS = {
    (68, 68, 68): "BLACK",
    (208, 208, 208): "WHITE SNOWFLAKE CLOUD SKULL",
    (0, 175, 0): "GREEN TREE SEEDLING HERB CACTUS CLOVER FROG SNAKE",
    (215, 0, 0): "RED APPLE HEART CROSS",
    (0, 95, 255): "BLUE WATER DROPLET ICE",
    (255, 215, 0): "YELLOW STAR SUN FACE",
    (255, 135, 0): "ORANGE FIRE COLLISION",
    (175, 95, 255): "PURPLE",
    (175, 95, 0): "BROWN BRICK WOOD PACKAGE",
    (138, 138, 138): "ROCK",
}
_RAMP_STOPS = np.array(
    [(20, 20, 110), (120, 30, 160), (220, 60, 70), (255, 160, 20), (255, 250, 170)]
)


def char_color_codes(chars: Array) -> Codes:
    """Return each character's colour code, which depends on nothing but the character."""
    distinct, places = np.unique(chars, return_inverse=True)
    colors = [color_code(char_color(point)) for point in distinct.tolist()]
    return np.array(colors, np.int64)[places.reshape(chars.shape)]


def char_color(point: int) -> Color | RGB:
    """Return the default colour of the character with this code point."""
    char = char_of(point)[:1]
    if char in BACKGROUND_CHARS or not point:
        return Color.GREY
    words = set(unicodedata.name(char, "").split()) if point > WIDE else set()
    for color, names in _EMOJI_COLORS.items():
        if words & set(names.split()):
            return color
    return DEFAULT_COLORS[_COMMON.get(char, (point - ord("1")) % len(DEFAULT_COLORS))]


def ramp(shares: Array) -> Array:
    """Map values from 0 to 1 to RGB (a new last axis), from dark blue to bright yellow."""
    stops = np.linspace(0, 1, len(_RAMP_STOPS))
    return np.stack([np.interp(shares, stops, channel) for channel in _RAMP_STOPS.T], axis=-1)


def chosen_color(picture: LayerPicture) -> Color | RGB | None:
    """Return the user's custom colour for the whole layer, or None if there is none.

    A layer whose custom colour is None (background) gets grey.
    """
    colors = picture.coloring.colors
    name = picture.layer.name
    return (colors[name] or Color.GREY) if name and name in colors else None


def layer_color(picture: LayerPicture) -> Color | RGB:
    """Return the colour of a boolean layer's True cells: the user's, or a default by index."""
    return chosen_color(picture) or DEFAULT_COLORS[picture.place]


def layer_ramp(picture: LayerPicture, shares: Array) -> Array:
    """Map values from 0 to 1 to the default ramp, or to shades of the layer's custom colour."""
    if color := chosen_color(picture):
        return np.asarray(rgb_of_color(color) * (0.3 + 0.7 * shares[..., None]))
    return ramp(shares)


def rgb_of_color(color: Color | RGB) -> Array:
    return rgb_of(np.array(color_code(color)))
