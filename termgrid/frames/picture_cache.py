"""One frame of a feed, with its pictures and its changes computed on first use."""

from functools import cached_property

import numpy as np

from termgrid.base import Cell, InputError
from termgrid.base.arrays import Array
from termgrid.frames.feed import Feed
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import LayerPicture, PictureKind, changes
from termgrid.vt.screen import Screen

_FRAMES_SEARCHED_FOR_A_CHANGE = 20


class PictureCache:
    """The pictures of one frame and the cells that changed in it."""

    def __init__(self, feed: Feed, number: int) -> None:
        self._feed = feed
        self._number = number
        self.frame = feed.frame(number)
        self.problem = self.frame.note if self.frame and not self.frame.layers else ""

    @cached_property
    def pictures(self) -> list[LayerPicture]:
        try:
            return pictures_of(self.frame, self._feed.coloring) if self.frame else []
        except InputError as error:
            self.problem = str(error)
            return []

    @property
    def caption(self) -> str:
        return self.frame.caption if self.frame else ""

    @property
    def screen(self) -> Screen | None:
        return self.frame.screen if self.frame else None

    @property
    def crops_text(self) -> bool:
        has_text = any(picture.kind is PictureKind.TEXT for picture in self.pictures)
        return bool(has_text and self.frame and self.frame.is_from_python)

    @cached_property
    def changed(self) -> Array | None:
        before = PictureCache(self._feed, max(self._number - 1, 0)).pictures
        return changes(self.pictures, before) if self.pictures and before else None

    @cached_property
    def latest_change(self) -> Cell:
        """Return the median cell of the most recent change, as (x, y) from the top left."""
        oldest = max(self._number - _FRAMES_SEARCHED_FOR_A_CHANGE, 0)
        for number in range(self._number, oldest, -1):
            frame = self if number == self._number else PictureCache(self._feed, number)
            if frame.changed is not None and len(cells := np.argwhere(frame.changed)):
                y, x = cells[len(cells) // 2].tolist()
                return x, y
        return 0, 0
