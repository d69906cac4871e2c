"""Detecting when a program starts to redraw the screen.

Most programs move the cursor home or up, and then overwrite a row. A program that uses absolute
cursor moves (jumps) may overwrite rows within one frame, so its jumps are tracked instead.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from termgrid.base.escapes import Code
from termgrid.vt.cursor import IN_PLACE_CODES, Place, Rows

_IN_ORDER_BEYOND_CHANCE = 8  # this many jumps in reading order are no accident
_MAX_FILLER = 8  # characters


class Jumps:
    """The targets of the absolute cursor moves that were followed by text, within one frame."""

    def __init__(self, began_with_a_clear: bool = False) -> None:
        self.are_used = False  # whether it sent the cursor to any numbered row
        self.began_with_a_clear = began_with_a_clear
        self.places: list[Place] = []

    def restarted_at(self, place: Place) -> "Jumps":
        """Return a new record of cursor moves, for a frame whose first text is at `place`."""
        jumps = Jumps()
        jumps.are_used = self.are_used and place != (0, 0)
        jumps.places = [place] if self.places[-1:] == [place] else []
        return jumps

    def start_again_at(self, place: Place, are_all_noted: bool) -> bool:
        """Return whether moving the cursor to `place` goes back to the top to start a new frame.

        If earlier moves went unrecorded (`are_all_noted` is false), only a return to where the
        frame began is trusted. A move that continues a frame drawn by columns, or in no fixed
        order, never counts.
        """
        places = self.places
        if not are_all_noted:
            return places[:1] == [place]
        if not places or place > places[-1] or place[0] > places[0][0]:
            return False
        if place == places[0]:
            return True
        if len(places) > 2 and places[-3][1] == places[-2][1] == places[-1][1] < place[1]:
            return False  # on to the next column
        first = places[:_IN_ORDER_BEYOND_CHANCE]
        is_in_order = len(first) == _IN_ORDER_BEYOND_CHANCE and first == sorted(first)
        return is_in_order or not self.began_with_a_clear


def reaches(rows: Rows, row: int, ahead: Iterable[str]) -> bool:
    """Return whether the upcoming output tokens (`ahead`) write text on any row in a bitmask.

    The cursor starts on `row`. The scan follows line feeds, and stops at any other vertical move.
    """
    for token in ahead:
        match token:
            case _ if not rows >> row:
                break
            case Code("LF" | "NEL"):
                row += 1
            case Code("CR" | "SGR" | "EL" | "EL2" | "HT" | "CUF" | "CHA"):
                pass
            case Code():
                break
            case _ if rows >> row & 1:
                return True
    return False


def has_one_home(tokens: Iterable[str]) -> bool:
    """Return whether there are absolute cursor moves in `tokens`, all to the same position."""
    jumps = (each for each in tokens if isinstance(each, Code) and each.name in ("CUP", "VPA"))
    first = next(jumps, None)
    return first is not None and all(jump == first for jump in jumps)


def is_text_next(ahead: Iterable[str]) -> bool:
    """Return whether the upcoming output tokens (`ahead`) write text before moving the cursor."""
    for token in ahead:
        if not isinstance(token, Code) or token.name not in IN_PLACE_CODES:
            return not isinstance(token, Code)
    return False


def clear_after_home(ahead: Iterable[str]) -> Sequence[str]:
    """Return the tokens after a cursor-home code that complete a screen clear, if any.

    A little text may come between the two codes, as in the widely copied "\\e[H \\e[2J".
    """
    match list(islice(ahead, 2)):
        case [Code("ED", 0 | 2) as clear, *_]:
            return [clear]
        case [mark, Code("ED", 2) as clear] if type(mark) is str and len(mark) <= _MAX_FILLER:
            return [mark, clear]
    return []
