"""The queue of captured screens, which drops leading blank ones and sets each one's focus."""

from collections.abc import Iterator

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array, bounds_of, reframed
from termgrid.graphics.canvas import SPACE
from termgrid.graphics.style import SHOWS_ON_A_SPACE
from termgrid.vt.screen import Screen


class ScreenFilm:
    """Queues captured screens. `last` is the newest one, or initially the starting screen."""

    def __init__(self, screen: Screen) -> None:
        self.last = screen
        self.queue: list[Screen] = []
        self._used_screens: set[bool] = set()  # False for the main one, True for the alternate

    def add(self, screen: Screen, is_alternate: bool) -> None:
        """Queue a screen, unless it is blank and its buffer (main or alternate) is still unused."""
        if is_alternate not in self._used_screens and _is_blank(screen):
            return
        self._used_screens.add(is_alternate)
        if screen.cursor:
            screen.focus = screen.cursor
        elif changed := bounds_of(self.changes_in(screen)):
            screen.focus = changed.center
        else:
            screen.focus = self.last.focus
        self.last = screen
        self.queue.append(screen)

    def drain(self) -> Iterator[Screen]:
        yield from self.queue
        self.queue.clear()

    def changes_in(self, screen: Screen) -> Array:
        """Return a mask of the cells that differ between `screen` and the last frame."""
        last = self.last
        if screen.chars.shape == last.chars.shape:
            return np.asarray((screen.chars != last.chars) | (screen.styles != last.styles))
        new_box = _written_box(screen)
        old_box = _written_box(last)
        whole = new_box.union(old_box)
        chars = reframed(screen.chars, new_box, whole) != reframed(last.chars, old_box, whole)
        styles = reframed(screen.styles, new_box, whole) != reframed(last.styles, old_box, whole)
        return np.asarray(chars | styles)


def _written_box(screen: Screen) -> Box:
    height, width = screen.chars.shape
    return Box(0, 0, width, height)


def _is_blank(screen: Screen) -> bool:
    return not ((screen.chars > SPACE) | (screen.styles & SHOWS_ON_A_SPACE > 0)).any()
