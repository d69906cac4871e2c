"""Detecting a terminal's capabilities from TERM and the locale, without querying it."""

import os
import re
import sys

from termgrid.base.streams import stdout
from termgrid.graphics.color import TRUE_COLORS
from termgrid.graphics.glyphs import Glyphs

# Colour counts by TERM pattern. blessed assumes that any unknown terminal is a modern one.
_COLORS_BY_NAME = {
    r"-(mono|m[0-9]?|nc)\b|^vt[0-9]{2,3}\b|^xterm-(r[56]|old)": 0,
    r"-(direct|truecolor|24bit)": TRUE_COLORS,
    r"256": 256,
    r"-(16|88)color": 16,
}
_BASIC_COLORS = 8


def can_animate() -> bool:
    """Return whether stdout is a tty that can animate. blessed treats a dumb terminal as xterm."""
    name = os.environ.get("TERM", "windows" if os.name == "nt" else "")
    return stdout().isatty() and name not in ("", "dumb", "unknown")


def count_colors(known_name: str, known_colors: int) -> int:
    """Return how many colours the terminal shows: 0, 8, 16, 256 or `TRUE_COLORS`.

    The environment has priority. The arguments are the terminal type that blessed detected and its
    count of colours, which is used only if that type matches TERM.
    """
    name = os.environ.get("TERM", known_name)
    by_name = next((n for part, n in _COLORS_BY_NAME.items() if re.search(part, name)), None)
    if os.environ.get("NO_COLOR") or by_name == 0:
        return 0
    colors = by_name or (known_colors if known_name == name else _BASIC_COLORS)
    # COLORTERM is inherited when TERM changes, as in screen, so it only upgrades 256 colours.
    if colors == 256 and os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return TRUE_COLORS
    return max(depth for depth in (0, 8, 16, 256, TRUE_COLORS) if depth <= colors)


def finest_characters(has_unicode: bool) -> Glyphs:
    """Return the highest-resolution characters that the terminal has: braille, blocks or ASCII.

    The Linux console's fonts have no braille, so it gets blocks.
    """
    if not has_unicode:
        return Glyphs.ASCII
    return Glyphs.BLOCKS if os.environ.get("TERM") == "linux" else Glyphs.BRAILLE


def is_gnu_screen() -> bool:
    """Return whether this is GNU screen. tmux may use its name, and over ssh only TERM is known."""
    name = os.environ.get("TERM", "")
    if os.environ.get("STY"):
        return not name.startswith("tmux")
    return name.startswith("screen") and not os.environ.get("TMUX")


def encoding() -> str:
    """Return the encoding of the user's own locale, since Python swaps C for UTF-8."""
    was_swapped = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    variables = ("LC_ALL", "LANG") if was_swapped else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next(filter(None, map(os.environ.get, variables)), "")
    return "ascii" if locale in ("C", "POSIX") else stdout().encoding
