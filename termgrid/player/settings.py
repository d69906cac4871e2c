"""A player's initial settings: the user's choices and the terminal's capabilities."""

from collections.abc import Container
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from termgrid.graphics.glyphs import (
    GlyphChoice,
    Glyphs,
)


class Settings(NamedTuple):
    """How to play a scene, as chosen on the command line or by the scene that opened it."""

    fps: float | None = None  # None means the scene's default
    start: int = 0
    frames: int | None = None  # how many to show; None is all
    paused: bool = False
    loops: bool = False
    glyphs: GlyphChoice = Glyphs.ASCII
    mouse: bool = True
    can_browse: bool = False  # whether O opens the folder menu
    input_files: Container[Path] = ()
    note: str = ""  # the first message


class Display(NamedTuple):
    """The terminal's size, and whether it shows colour, Unicode and images."""

    width: int = 80
    height: int = 24
    colorful: bool = True
    unicode: bool = True
    finest: Glyphs = Glyphs.BRAILLE  # the most detailed glyph set that the font supports
    char_size: tuple[int, int] | None = None  # in pixels, once image support is detected


class Pointer(Enum):
    """Which mouse events the terminal should report."""

    OFF = auto()
    BUTTONS = auto()
    HOVER = auto()
