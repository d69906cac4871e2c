"""A rectangle of styled characters. Whatever is drawn outside it is clipped."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termgrid.base import Box
from termgrid.base.text import char_width, one_column_each, printable, width_of, wrapped
from termgrid.graphics.camera import CameraLink
from termgrid.graphics.color import Codes, color_code
from termgrid.graphics.glyphs import (
    GLYPH_SETS,
    GlyphChoice,
    Glyphs,
    GridGlyphs,
    characters_for,
)
from termgrid.graphics.image import PAPER, Image
from termgrid.graphics.style import BACKGROUND_SHIFT, FAINT, IMAGE_BIT, PLAIN, Style

Chars = NDArray[np.uint32]

SPACE = ord(" ")
# A wide character takes two cells: its code point plus WIDE, and then WIDE alone.
WIDE = 1 << 24
# A grapheme cluster, such as a flag, is stored as a number past the end of Unicode.
FIRST_CLUSTER = 0x110000
_MAX_CLUSTERS = 100_000
_MAX_CLUSTER_LENGTH = 16  # code points
_clusters: list[str] = []
# Bidirectional controls and line separators, which would reorder or break a line.
_LAYOUT_CONTROL = re.compile("[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Canvas:
    """A rectangle of styled characters to draw on.

    `chars` has code points and `styles` has each `Style.code`, both indexed [row, column].
    """

    def __init__(
        self, width: int, height: int, glyphs: GlyphChoice = Glyphs.ASCII, colorful: bool = True
    ) -> None:
        self.glyphs = characters_for(glyphs)
        self.colorful = colorful
        # These two are shared with every region.
        self.camera_link = CameraLink(GridGlyphs.only(self.glyphs))
        self.images: list[tuple[Box, Image]] = []
        self.box = Box(0, 0, width, height)  # where a region lies on the whole canvas
        self._all_chars: Chars = np.empty((height, width), np.uint32)
        self._all_chars.fill(SPACE)
        self._all_styles: Codes = np.zeros((height, width), np.int64)

    # Most regions are only split further or written on, and never need arrays of their own.

    @property
    def chars(self) -> Chars:
        left, top, width, height = self.box
        return self._all_chars[top : top + height, left : left + width]

    @property
    def styles(self) -> Codes:
        left, top, width, height = self.box
        return self._all_styles[top : top + height, left : left + width]

    @property
    def width(self) -> int:
        return self.box.width

    @property
    def height(self) -> int:
        return self.box.height

    def region(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """Return a sub-canvas for a rectangle, clipped to this canvas and sharing its storage."""
        left, top, whole_width, whole_height = self.box
        x, width = _clip(x, width, whole_width)
        y, height = _clip(y, height, whole_height)
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__, box=Box(left + x, top + y, width, height))
        return part

    def with_glyphs(self, glyphs: GlyphChoice) -> "Canvas":
        """Return a view of this canvas that draws in other glyphs: ASCII, blocks or braille."""
        same = self.region(0, 0, self.width, self.height)
        same.glyphs = characters_for(glyphs)
        return same

    def fill(self, char: str = " ", style: Style = PLAIN) -> None:
        self.chars[:] = ord(one_column_each(char))
        self.styles[:] = style.code

    def put_image(self, image: Image) -> None:
        """Cover the canvas with an image of the same size."""
        self.chars[:] = SPACE
        self.styles[:] = IMAGE_BIT | color_code(PAPER) << BACKGROUND_SHIFT
        self.images.append((self.box, image))

    def text(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write one line, and return the column after it."""
        cells = cells_of(text)
        left, top, width, height = self.box
        start, length = _clip(x, len(cells), width)
        if length and 0 <= y < height:
            place = top + y, slice(left + start, left + start + length)
            self._all_chars[place] = cells[start - x : start - x + length]
            self._all_styles[place] = style.code
        return x + len(cells)

    def centered(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.text(max(0, (self.width - width_of(text)) // 2), y, text, style)

    def paragraph(self, y: int, text: str, style: Style = PLAIN) -> None:
        """Write centred lines from row `y` down, wrapped at spaces and line ends."""
        for row, line in enumerate(wrapped(text, self.width), start=y):
            self.centered(row, line, style)

    def frame(self, x: int, y: int, width: int, height: int, style: Style = FAINT) -> None:
        """Draw a border just outside the rectangle."""
        glyph_set = GLYPH_SETS[self.glyphs]
        top_left, top_right, bottom_left, bottom_right = list(glyph_set.corners)
        self.text(x - 1, y - 1, top_left + glyph_set.rule * width + top_right, style)
        self.text(x - 1, y + height, bottom_left + glyph_set.rule * width + bottom_right, style)
        for column in (x - 1, x + width):
            self.region(column, y, 1, height).fill(glyph_set.side, style)

    def whole_chars(self) -> Chars:
        """Return a copy of `chars`, with each orphaned half of a wide character made a space."""
        chars = self.chars.copy()
        if chars.max(initial=0) >= WIDE:
            is_pair = (chars[:, :-1] > WIDE) & (chars[:, 1:] == WIDE)
            is_whole = np.pad(is_pair, ((0, 0), (0, 1))) | np.pad(is_pair, ((0, 0), (1, 0)))
            chars[(chars >= WIDE) & ~is_whole] = SPACE
        return chars

    def lines(self) -> list[str]:
        """Return each row's characters, without styles or trailing spaces."""
        return [text_of(row).rstrip() for row in self.whole_chars()]


def cells_of(text: str) -> Chars:
    """Encode one line of text as an array of code points, with one entry per screen column.

    A double-width character takes two entries, both flagged with `WIDE`.
    """
    return _cached_cells(text) if len(text) < 500 else _cells(text)


def cluster_cells(text: str) -> list[int]:
    """Encode text as one integer per screen column, keeping each grapheme cluster whole.

    A cluster, such as an emoji sequence or an accented letter, gets a number past Unicode's end.
    """
    if all(map(_stands_alone, set(text))):
        return [cell for char in text for cell in _cells_of_cluster(char)]
    import wcwidth  # slow to import, and not needed for ASCII

    return [cell for cluster in wcwidth.iter_graphemes(text) for cell in _cells_of_cluster(cluster)]


def terminal_cell(cluster: str, is_wide: bool) -> int:
    """Encode a grapheme cluster as the integer that a canvas stores, flagged as wide if `is_wide`.

    The caller gives the width, since a terminal emulator has already decided it.
    """
    kept = _LAYOUT_CONTROL.sub("", cluster[:_MAX_CLUSTER_LENGTH]) or " "
    return _number_of(kept) + (WIDE if is_wide else 0)


def char_of(cell: int) -> str:
    """Decode the integer that a canvas stores for one screen column into its text.

    The right half of a double-width character gives "".
    """
    point = cell % WIDE
    if point >= FIRST_CLUSTER:
        return _clusters[point - FIRST_CLUSTER]
    return "" if cell == WIDE else chr(point)


def text_of(cells: Chars) -> str:
    """Decode a row of a canvas's character codes into a string."""
    if cells.max(initial=0) >= FIRST_CLUSTER:
        return "".join(map(char_of, cells.tolist()))
    return cells.astype("<u4").tobytes().decode("utf-32-le")


@lru_cache(maxsize=4096)
def _stands_alone(char: str) -> bool:
    """Return whether a character is sure not to join its neighbours in a grapheme cluster."""
    return char < "\u0300" or (char_width(char) == 1 and "\u2500" <= char < "\u2600")


@lru_cache(maxsize=_MAX_CLUSTERS)
def _cells_of_cluster(cluster: str) -> tuple[int, ...]:
    """Encode one grapheme cluster as the integers that a canvas stores, one per screen column.

    A control character gives none, and a cluster that is unsafe to show whole is split up.
    """
    import wcwidth

    cluster = unicodedata.normalize("NFC", cluster)
    if unicodedata.category(cluster[0]) == "Cc":
        return ()
    width = wcwidth.wcswidth(cluster)
    is_flag = "\U0001f1e6" <= cluster[0] <= "\U0001f1ff"
    fits = 1 < len(cluster) <= _MAX_CLUSTER_LENGTH and width in (1, 2)
    if not (fits and (is_flag or printable(cluster[0]) == cluster[0])):
        return tuple(_cells(cluster).tolist())
    number = _number_of(cluster)
    return (number + WIDE, WIDE) if width == 2 else (number,)


@lru_cache(maxsize=_MAX_CLUSTERS)
def _number_of(cluster: str) -> int:
    """Return the code point of one character, or else a number that stands for the cluster."""
    if len(cluster) == 1 or len(_clusters) >= _MAX_CLUSTERS:
        return ord(cluster[0])
    _clusters.append(cluster)
    return FIRST_CLUSTER + len(_clusters) - 1


def _cells(text: str) -> Chars:
    text = printable(text)
    points = np.frombuffer(text.encode("utf-32-le"), "<u4")
    if text.isascii():
        return points
    widths = np.array(list(map(char_width, text)))
    cells = np.full(widths.sum(), WIDE, np.uint32)
    cells[widths.cumsum() - widths] = points + np.where(widths == 2, WIDE, 0)
    return cells


_cached_cells = lru_cache(maxsize=512)(_cells)  # most of a frame's text was in the last one


def _clip(start: int, length: int, limit: int) -> tuple[int, int]:
    """Return the start and length of the part of a span that lies from 0 up to `limit`."""
    if start >= 0 and 0 <= length <= limit - start:
        return start, length
    first = min(max(start, 0), limit)
    return first, max(min(start + length, limit) - first, 0)
