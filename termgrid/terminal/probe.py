"""Querying a terminal for image support, and parsing its asynchronous replies."""

import os
from enum import Enum, auto

IDENTITY_QUERY = "\x1b[c"  # DA1: any terminal that answers queries answers this, in order
_KITTY_QUERY = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\"
_KITTY_REPLY = "\x1b_Gi=1;OK"
_CHAR_SIZE_QUERY = "\x1b[16t"
_SIXEL_QUERIES = "\x1b[?1;1S\x1b[?2;1S"  # the number of colours, and the largest image
_SIXEL_ATTRIBUTE = 4
_CHAR_SIZE_REPORT = 6
_CHAR_WIDTHS = range(4, 65)
_CHAR_HEIGHTS = range(8, 129)
_MAX_COLORS = 255
_MAX_SIXEL_SIDE = 4096


class ImageProtocol(Enum):
    KITTY = auto()
    SIXEL = auto()


class ImageSupport:
    """The terminal's image capabilities, parsed from its replies to `image_queries`."""

    def __init__(self) -> None:
        self.protocol: ImageProtocol | None = None
        self.colors = _MAX_COLORS  # of a sixel image
        self.largest = (
            _MAX_SIXEL_SIDE,
            _MAX_SIXEL_SIDE,
        )  # the maximum size of a sixel image, in pixels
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
                self.colors = min(max(colors, 2), _MAX_COLORS)
            case "S", (2, 0, width, height) if width and height:
                self.largest = min(width, _MAX_SIXEL_SIDE), min(height, _MAX_SIXEL_SIDE)

    def char_size(self, system_size: tuple[int, int]) -> tuple[int, int] | None:
        """Return a character's size in pixels, if that is known and the terminal shows images."""
        sizes = (system_size, self._reported_char_size) if self.protocol else ()
        plausible = (size for size in sizes if size[0] in _CHAR_WIDTHS and size[1] in _CHAR_HEIGHTS)
        return next(plausible, None)


def image_queries() -> str:
    """Return the queries about images, or nothing for a terminal that must not be asked.

    tmux and screen parse kitty's query as a new title. tmux also claims sixel whether or not the
    terminal around it has any.
    """
    name = os.environ.get("TERM", "")
    queries = _KITTY_QUERY + _CHAR_SIZE_QUERY + _SIXEL_QUERIES + IDENTITY_QUERY
    is_multiplexer = name.startswith(("tmux", "screen")) or "TMUX" in os.environ
    # These two would print the query as text.
    is_basic = name == "linux" or os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    return "" if is_multiplexer or is_basic else queries


def is_a_reply(sequence: str) -> bool:
    """Return whether an escape sequence is a reply to an image query, and not a key."""
    is_private = sequence.startswith("\x1b[?") and sequence.endswith(("c", "S"))
    is_size = sequence.startswith("\x1b[6;") and sequence.endswith("t")
    return is_private or is_size or sequence.startswith("\x1b_G")
