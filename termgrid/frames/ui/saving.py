"""Saving some of a feed's frames as a GIF or a cast, at a size that shows every cell."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from termgrid.base import Box, InputError, Work, quoted
from termgrid.base.box import ceil_div
from termgrid.frames.feed import Feed
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import LayerPicture, PictureKind
from termgrid.graphics.glyphs import Glyphs
from termgrid.player.playback import TOP_SPEED
from termgrid.player.settings import Display, Settings
from termgrid.recording.recorder import RecordingSettings, check_format, recording
from termgrid.scene import Binding, Controls, Scene
from termgrid.scene.save_dialog import ask_where_to_save

_MAX_COLUMNS = 400  # a grid that needs more columns or rows is shrunk
_MAX_ROWS = 200
_BORDER = 2
_ROWS_BESIDE = 3  # the caption, the legend and the status line
_FRAMES_SAMPLED = 50


class FrameSaver:
    """Saves frames as a GIF or a cast, using a second scene so that the player does not move."""

    def __init__(self, feed: Feed, second_scene: Callable[[], Scene]) -> None:
        self._feed = feed
        self._second_scene = second_scene

    def bindings(self) -> list[Binding]:
        return [Binding(("s",), "save as a GIF or a cast", self._ask_for_range, is_basic=True)]

    def saving(self, path: Path, frames: range, fps: float) -> Work[str]:
        """Write the frames to `path`, yielding progress, and return a summary message."""
        check_format(path)
        scene = self._second_scene()
        speed = None if fps == TOP_SPEED else fps
        settings = Settings(speed, frames.start, len(frames), glyphs=Glyphs.BLOCKS)
        film = self._film(frames)
        return (yield from recording(scene, settings, film, path))

    def _ask_for_range(self, controls: Controls, _key: str) -> None:
        def on_range(text: str) -> None:
            frames = self._range_of(text)
            proposal = "frames.gif" if find_spec("PIL") else "frames.cast"
            ask_where_to_save(controls, proposal, lambda path: self._save(controls, path, frames))

        if not self._feed.count:
            raise InputError("there are no frames to save yet")
        controls.paused = True
        controls.ask("save frames:", on_range, f"{self._feed.oldest}-{self._feed.count - 1}")

    def _range_of(self, text: str) -> range:
        """Return the frames that a range such as `10-50`, `10-` or `10` stands for."""
        oldest = self._feed.oldest
        newest = self._feed.count - 1
        pattern = r"(\d{0,18})(?:(-|\.\.|:|to)(\d{0,18}))?"
        if found := re.fullmatch(pattern, re.sub(r"[\s,]", "", text)):
            start, separator, end = found.groups()
            first = int(start or oldest)
            is_one_frame = start and not separator
            last = first if is_one_frame else min(int(end or newest), newest)
            if oldest <= first <= last <= newest:
                return range(first, last + 1)
        raise InputError(f"give frames within {oldest}-{newest}, unlike {quoted(text)}")

    def _save(self, controls: Controls, path: Path, frames: range) -> None:
        def steps() -> Iterator[float]:
            controls.say((yield from self.saving(path, frames, controls.fps)))

        controls.work(f"saving {path.name}", steps())

    def _film(self, frames: range) -> RecordingSettings:
        """Return recording settings whose terminal size fits a sample of the frames."""
        whole = Box(0, 0, 1, 1)
        is_a_screen = False
        for number in (*frames[:: len(frames) // _FRAMES_SAMPLED + 1], frames[-1]):
            frame = self._feed.frame(number)
            if frame and frame.screen:
                is_a_screen = True
                whole = whole.union(frame.extent)
            elif frame and frame.layers:
                with suppress(InputError):  # too large; drawing the frame shows the error
                    whole = whole.union(_room_for(pictures_of(frame, self._feed.coloring)))
        display = Display(*whole.size, colorful=not os.environ.get("NO_COLOR"))
        return RecordingSettings(display, is_a_screen=is_a_screen)


def _room_for(pictures: list[LayerPicture]) -> Box:
    """Return a box of the terminal size that shows a whole frame, within fixed limits.

    A cell of text takes one character, and any other cell takes half a character's height.
    """
    width, height = pictures[0].box.size
    has_text = any(picture.kind is PictureKind.TEXT for picture in pictures)
    columns = width + _BORDER
    rows = (height if has_text else ceil_div(height, 2)) + _BORDER + _ROWS_BESIDE
    default = Display()
    needed = Box(0, 0, min(columns, _MAX_COLUMNS), min(rows, _MAX_ROWS))
    return needed.union(Box(0, 0, default.width, default.height))
