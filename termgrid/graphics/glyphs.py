"""The glyph sets, and the characters that each draws with."""

from enum import Enum
from typing import NamedTuple


class Glyphs(Enum):
    """The kinds of character that pictures can be made of."""

    ASCII = "ascii"
    BLOCKS = "blocks"
    BRAILLE = "braille"


class _GridChoice(Enum):
    """The `--glyphs` values that apply only to grids of cells: `auto` and `pixels`.

    With either, borders, charts and sprites are drawn in ASCII.
    """

    AUTO = "auto"
    PIXELS = "pixels"


AUTO = _GridChoice.AUTO
PIXELS = _GridChoice.PIXELS
GlyphChoice = Glyphs | _GridChoice
GLYPH_CHOICES: dict[str, GlyphChoice] = {each.value: each for each in (AUTO, *Glyphs, PIXELS)}


def characters_for(choice: GlyphChoice) -> Glyphs:
    return choice if isinstance(choice, Glyphs) else Glyphs.ASCII


class GridGlyphs(NamedTuple):
    """What a grid is drawn with (ASCII, blocks, braille or pixels), zoomed in and zoomed out.

    The two can differ only under `auto`, or under `pixels` on a terminal without images.
    """

    close: GlyphChoice  # where every cell has a character to itself
    far: GlyphChoice  # where cells share characters
    char_size: tuple[int, int] = (0, 0)  # in pixels, if the terminal shows images
    wants_pixels: bool = False  # whether `far` would be pixels, if the terminal showed images

    @classmethod
    def only(cls, glyphs: GlyphChoice) -> "GridGlyphs":
        return cls(glyphs, glyphs)

    @classmethod
    def chosen(
        cls, choice: GlyphChoice, finest: Glyphs, char_size: tuple[int, int] | None
    ) -> "GridGlyphs":
        """Turn the user's `--glyphs` choice into the glyph sets to use zoomed in and zoomed out.

        `finest` is the terminal's most detailed character set. `char_size` is a character's size in
        pixels, or None if the terminal shows no images.
        """
        if isinstance(choice, Glyphs):
            return cls.only(choice)
        if not char_size:
            return cls(Glyphs.ASCII, finest, wants_pixels=True)
        close = PIXELS if choice is PIXELS else Glyphs.ASCII
        return cls(close, PIXELS, char_size)


class GlyphSet(NamedTuple):
    """A glyph set's dots per character, and its characters for borders, charts and shading."""

    dots_across: int
    dots_down: int
    rule: str
    side: str
    corners: str  # top left, top right, bottom left, bottom right
    heights: str  # low to high
    shades: str  # empty to dense
    texture: str


GLYPH_SETS = {
    Glyphs.ASCII: GlyphSet(1, 2, "-", "|", "++++", "_.-~^", " .:+*#@", ":"),
    Glyphs.BLOCKS: GlyphSet(1, 2, "─", "│", "┌┐└┘", "▁▂▃▄▅▆▇█", " ·░░▒▓█", "░"),
    Glyphs.BRAILLE: GlyphSet(2, 4, "─", "│", "┌┐└┘", "⣀⣤⣶⣿", "", "⠪"),
}
