"""Asking a terminal whether it shows images, and reading its replies whenever they come."""

import os
from enum import Enum, auto

IDENTITY_QUERY = "\x1b[c"  # every terminal that answers anything answers this, and in order
_KITTY_QUERY = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\"
_KITTY_REPLY = "\x1b_Gi=1;OK"
_CHAR_SIZE_QUERY = "\x1b[16t"
_SIXEL_QUERIES = "\x1b[?1;1S\x1b[?2;1S"  # the number of colours, and the largest image
_SIXEL_ATTRIBUTE = 4
_CHAR_SIZE_REPORT = 6
_CHAR_WIDTHS = range(4, 65)
_CHAR_HEIGHTS = range(8, 129)
_MOST_COLORS = 255
_WIDEST_SIXEL = 4096


class ImageProtocol(Enum):
    KITTY = auto()
    SIXEL = auto()


class ImageSupport:
    """What the terminal's replies have said about images."""

    def __init__(self) -> None:
        self.protocol: ImageProtocol | None = None
        self.colors = _MOST_COLORS  # of a sixel image
        self.largest = _WIDEST_SIXEL, _WIDEST_SIXEL  # likewise
        self._reported_char_size = 0, 0
        self._has_kitty = False

    def read(self, reply: str) -> None:
        numbers = tuple(
            int(each) for each in reply[2:-1].lstrip("?").split(";") if each.isdecimal()
        )
        match reply[-1], numbers:
            case _ if reply.startswith(_KITTY_REPLY):
                self._has_kitty = True
            case "c", _ if self._has_kitty:
                self.protocol = ImageProtocol.KITTY
            case "c", (_, *attributes) if _SIXEL_ATTRIBUTE in attributes:
                self.protocol = ImageProtocol.SIXEL
            case "t", (report, height, width) if report == _CHAR_SIZE_REPORT:
                self._reported_char_size = width, height
            case "S", (1, 0, colors):
                self.colors = min(max(colors, 2), _MOST_COLORS)
            case "S", (2, 0, width, height) if width and height:
                self.largest = min(width, _WIDEST_SIXEL), min(height, _WIDEST_SIXEL)

    def char_size(self, by_the_system: tuple[int, int]) -> tuple[int, int] | None:
        """Return a character's size in pixels, if that is known and the terminal shows images."""
        sizes = (by_the_system, self._reported_char_size) if self.protocol else ()
        plausible = (size for size in sizes if size[0] in _CHAR_WIDTHS and size[1] in _CHAR_HEIGHTS)
        return next(plausible, None)


def image_queries() -> str:
    """Return the queries about images, or nothing for a terminal that must not be asked.

    tmux and screen take kitty's query for a new title. tmux also claims sixel whether or not the
    terminal around it has any.
    """
    name = os.environ.get("TERM", "")
    queries = _KITTY_QUERY + _CHAR_SIZE_QUERY + _SIXEL_QUERIES + IDENTITY_QUERY
    is_multiplexer = name.startswith(("tmux", "screen")) or "TMUX" in os.environ
    # These two would print the query as text.
    is_basic = name == "linux" or os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    return "" if is_multiplexer or is_basic else queries


def is_a_reply(sequence: str) -> bool:
    """Say whether an escape sequence answers one of these queries, and so is no key."""
    is_private = sequence.startswith("\x1b[?") and sequence.endswith(("c", "S"))
    is_size = sequence.startswith("\x1b[6;") and sequence.endswith("t")
    return is_private or is_size or sequence.startswith("\x1b_G")
