"""Playing the frames of a feed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from termgrid.base import InputError, finish
from termgrid.base.arrays import Array
from termgrid.base.errors import describe_crash
from termgrid.base.text import Name, clipped, wrapped
from termgrid.frames.feed import Feed
from termgrid.frames.picture import rows_of_layers
from termgrid.frames.picture_cache import PictureCache
from termgrid.frames.ui.axis_keys import AxisKeys
from termgrid.frames.ui.finder import Finder
from termgrid.frames.ui.inspector import Inspector
from termgrid.frames.ui.legend import legend_of
from termgrid.frames.ui.saving import FrameSaver
from termgrid.frames.ui.stage import draw_cursor, draw_pictures, draw_screen
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, rows
from termgrid.graphics.style import BOLD, FAINT
from termgrid.graphics.widgets import draw_centered
from termgrid.scene import MAX_FRAME, Binding, Controls, Launch, Mouse, Report, Scene
from termgrid.scene.extras import FrameMarks

_FAILURE_ROWS = 3
_MAX_DRAFTS = 8  # the last few frames may be provisional


class FramesScene(Scene):
    """Plays the frames of a `Feed`, with keys to search, inspect and save them."""

    length: int
    uses_mouse = True

    def __init__(self, feed: Feed, name: str) -> None:
        self._feed = feed
        self._name = name
        self._warning_shown = ""
        self._has_listened = False
        self._has_a_set_speed = False
        self._shows_changes = False
        self._hidden = frozenset[str]()  # layers, by name
        self._inspector = Inspector(
            feed, self._go_to, lambda: self._shown.pictures, lambda: self._hidden
        )
        self._finder = Finder(feed, self._go_to)
        self._axis_keys = AxisKeys(feed, self._reorient)
        self.saver = FrameSaver(feed, self._copy_for_saving)
        self._text_to_find = ""
        self._frame = 0
        self._sync_with_feed()

    def opened(self, launch: Launch) -> Self:
        """Apply the `--fps` and `--find` options, and return this scene ready to play.

        Raise an error if the input has already ended without a frame.
        """
        self._has_a_set_speed = bool(launch.options.fps)
        self._sync_with_feed()
        if self._has_ended and not self._count:
            self.wind_up()
        if self._feed.runs_by_itself:
            self._text_to_find = launch.options.find or ""
        elif warning := self._feed.warning():
            launch.notes.append(warning)
        return self

    def seconds_at(self, frame: int) -> float:
        return self._feed.seconds_at(frame) + max(frame - self.length, 0) / self.fps

    def seek(self, frame: int) -> None:
        if not self._feed.runs_by_itself:  # as in the menu
            finish(self._feed.fetch(frame + _MAX_DRAFTS))
        self._sync_with_feed(may_have_changed=False)
        self._shown = PictureCache(self._feed, frame)
        self._frame = frame

    def seek_toward(self, start: int, goal: int, out_of_time: object) -> int:
        self.seek(goal)
        return goal

    def fetch_until(self, frame: int) -> Iterator[float]:
        try:
            yield from self._feed.fetch(frame)
        finally:
            self._sync_with_feed()
        if self.length < frame < MAX_FRAME and not self._has_listened and self._feed.failure:
            self.wind_up()  # raises the error that ended the feed

    def awaited_descriptor(self) -> int | None:
        # A feed that ended before the first draw may still have a warning to show.
        return None if self._has_ended and self._has_listened else self._feed.wakeup_fd

    def on_readable(self, controls: Controls) -> None:
        self._feed.drain()
        self._has_listened = True
        was_at_the_edge = self._frame >= self._count - _MAX_DRAFTS
        self._sync_with_feed(may_have_changed=was_at_the_edge)
        warning = self._feed.warning()
        if warning and warning != self._warning_shown and not self.takes_raw_keys:
            self._warning_shown = warning
            controls.say(warning)
        if self._text_to_find and not self.takes_raw_keys:
            text = self._text_to_find
            self._text_to_find = ""
            self._finder.find(controls, text)

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        self._inspector.on_mouse(controls, mouse)

    def draw(self, canvas: Canvas) -> None:
        notes = self._failure_lines(canvas.width, canvas.height)
        cell = self._inspector.cell
        if cell and self._shown.pictures:
            notes.append(self._inspector.description())
        stage, below = rows(canvas, REST, len(notes))
        for y, line in enumerate(notes):
            below.text(0, y, line, BOLD)
        if screen := self._shown.screen:
            viewport = draw_screen(stage, screen, self._marked(), len(notes))
            if cell:
                draw_cursor(stage, viewport, cell)
        elif self._shown.pictures:
            self._draw_pictures(stage)
        else:
            waiting = "" if self._has_ended else "waiting for the first frame"
            stage.paragraph(stage.height // 2, self._shown.problem or waiting, FAINT)

    def _draw_pictures(self, canvas: Canvas) -> None:
        shown = self._shown
        pictures = shown.pictures
        box = pictures[0].box
        # If a caption row would force the picture to shrink, only the status line shows it.
        caption = "" if box.height == canvas.height else shown.caption
        legend = legend_of(pictures, self._hidden, canvas)
        _, stage, below = rows(canvas, 1 if caption else 0, REST, len(legend))
        viewport = draw_pictures(stage, shown, self._marked(), self._hidden)
        canvas.centered(max(viewport.area.top - 1, 0), clipped(caption, canvas.width), BOLD)
        for y, line in enumerate(legend):
            draw_centered(below.region(0, y, below.width, 1), line)
        if cell := self._inspector.cell:
            draw_cursor(stage, viewport, (cell[0] - box.left, cell[1] - box.top))

    def timeline_marks(self) -> Sequence[FrameMarks]:
        numbers = [number for number, _ in self._feed.markers]
        markers = FrameMarks(lambda at: bisect_left(numbers, at), "v", Color.GREEN)
        return [*([markers] if numbers else []), *self._finder.marks()]

    def timeline_graph(self) -> Array | None:
        uniformity = self._feed.uniformity()
        gone = self._feed.oldest
        if not (len(uniformity) and self._feed.runs_by_itself):
            return None
        return np.pad(uniformity, (gone, _MAX_DRAFTS), "edge")[: self.length + 1]

    def status(self) -> Sequence[str]:
        oldest = self._feed.oldest
        labels = (label for frame, label in self._feed.markers if frame == self._frame)
        return [
            *self._axis_keys.status(self._shown.frame),
            *([f"frames before {oldest} are gone"] if oldest else []),
            *self._finder.status(self._frame),
            *(Name(f"marker {label}".strip()) for label in labels),
            self._count_in_words(),
            *(["changes"] if self._shows_changes else []),
            Name(self._shown.caption or self._name),
        ]

    def bindings(self) -> Sequence[Binding]:
        layers = [picture for picture in self._shown.pictures if picture.layer.name]
        digits = tuple(str(picture.place + 1) for picture in layers)
        return [
            Binding(("d",), "highlight what changed", self._toggle_changes),
            *([Binding(digits, "hide or show that layer", self._toggle_layer)] if digits else ()),
            *([] if self._shown.screen else self._axis_keys.bindings()),
            *self._finder.bindings(),
            *self._inspector.bindings(),
            *self.saver.bindings(),
        ]

    def report(self) -> Report:
        if not self._shown.pictures:
            self.wind_up()
            raise InputError(self._shown.problem)
        lines = rows_of_layers(self._shown.pictures)
        data = {"frame": self._frame, "frames": self._count, "caption": self._shown.caption}
        return Report(lines, {**data, "rows": lines})

    def wind_up(self) -> Report | None:
        self._feed.close()
        if failure := self._failure():
            raise failure
        return None

    def _copy_for_saving(self) -> "FramesScene":
        """Return a scene that draws the frames as this one does, without a cursor or a search."""
        copy = FramesScene(self._feed, self._name)
        copy.fps = self.fps
        copy._has_a_set_speed = self._has_a_set_speed
        copy._hidden = self._hidden
        copy._shows_changes = self._shows_changes
        copy._sync_with_feed()
        return copy

    def _go_to(self, controls: Controls, frame: int) -> None:
        """Go to a frame that a search found, first updating the length in case the frame is new."""
        self._sync_with_feed(may_have_changed=False)
        controls.go_to(frame)

    def _marked(self) -> Array | None:
        """Return the cells to highlight: those that changed, or else those that were found."""
        if self._shows_changes:
            return self._shown.changed
        matches = self._finder.matches
        return matches.query.cells_of(self._shown.pictures) if matches else None

    def _reorient(self) -> None:
        self._inspector.cell = None
        self._sync_with_feed()

    def _sync_with_feed(self, may_have_changed: bool = True) -> None:
        """Update the length from the feed, and reload the shown frame if it may have changed."""
        self._has_ended = self._feed.has_ended  # read before the count, to avoid a race
        self._count = self._feed.count
        self.length = max(self._count - 1, 0)
        self.keeps_time = self._feed.has_times and not self._has_a_set_speed
        if may_have_changed:
            self.seek(self._frame)

    def _count_in_words(self) -> str:
        count = f"{self._count} frame{'' if self._count == 1 else 's'}"
        return f"{count}, {self._ending()}" if self._has_ended else f"{count} so far"

    def _ending(self) -> str:
        return "input ended"

    def _no_frames(self) -> InputError:
        return InputError("has no frames; give something that prints or yields some")

    def _failure(self) -> BaseException | None:
        """Return the error that ended the feed, if any. An empty feed counts as an error."""
        failure = self._feed.failure if self._has_ended else None
        if self._has_ended and not self._count and not failure:
            failure = self._no_frames()
        if isinstance(failure, InputError):
            failure.source = failure.source or self._name
        return failure

    def _failure_lines(self, width: int, height: int) -> list[str]:
        if not (failure := self._failure()):
            return []
        message = str(failure) if isinstance(failure, InputError) else describe_crash(failure)
        return wrapped(message, width)[: min(_FAILURE_ROWS, height)]

    def _toggle_changes(self, _controls: Controls, _key: str) -> None:
        self._shows_changes = not self._shows_changes

    def _toggle_layer(self, _controls: Controls, key: str) -> None:
        self._hidden ^= {self._shown.pictures[int(key) - 1].layer.name}
