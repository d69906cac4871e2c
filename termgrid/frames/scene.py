"""Playing the frames of a feed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from termgrid.base import InputError, finish
from termgrid.base.arrays import Array
from termgrid.base.errors import describe_crash
from termgrid.base.text import clipped, wrapped
from termgrid.frames.feed import Feed
from termgrid.frames.picture import SHADES, FrameKind, Picture, changes, picture_of
from termgrid.frames.ui.colors import ramp
from termgrid.frames.ui.drawing import draw_picture
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.layout import REST, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.widgets import Line, draw_centered
from termgrid.scene import Binding, Controls, Launch, Report, Scene

_LEGEND_STEPS = 24
_FAULT_ROWS = 3
_MOST_DRAFTS = 8  # the last few frames may yet be replaced


class _LazyFrame:
    """Holds one frame, and makes its picture only if that is looked at."""

    def __init__(self, feed: Feed, number: int) -> None:
        self._feed = feed
        self._number = number
        self._frame = feed.frame(number)
        self.problem = ""

    @cached_property
    def picture(self) -> Picture | None:
        try:
            return self._frame and picture_of(self._frame)
        except InputError as error:
            self.problem = str(error)
            return None

    @cached_property
    def changed(self) -> Array | None:
        before = _LazyFrame(self._feed, max(self._number - 1, 0)).picture
        return changes(self.picture, before) if self.picture and before else None


class FramesScene(Scene):
    length: int

    def __init__(self, feed: Feed, name: str) -> None:
        self._feed = feed
        self._name = name
        self._has_told_doubt = self._has_listened = self._has_a_set_speed = False
        self._shows_changes = False
        self._frame = 0
        self._catch_up()

    def opened(self, launch: Launch) -> Self:
        """Return the scene, unless it has no frames and never will."""
        self._has_a_set_speed = bool(launch.options.fps)
        self._catch_up()
        if self._has_ended and not self._count:
            self.wind_up()
        if not self._feed.runs_by_itself and (doubt := self._feed.doubt()):
            launch.notes.append(doubt)
        return self

    def seconds_at(self, frame: int) -> float:
        return self._feed.seconds_at(frame) + max(frame - self.length, 0) / self.fps

    def seek(self, frame: int) -> None:
        if not self._feed.runs_by_itself:  # as in the menu
            finish(self._feed.fetch(frame + _MOST_DRAFTS))
            self._catch_up(may_have_changed=False)
        self._frame, self._shown = frame, _LazyFrame(self._feed, frame)

    def seek_toward(self, start: int, goal: int, out_of_time: object) -> int:
        self.seek(goal)
        return goal

    def fetch_until(self, frame: int) -> Iterator[float]:
        try:
            yield from self._feed.fetch(frame)
        finally:
            self._catch_up()

    def awaited_descriptor(self) -> int | None:
        # An end that came before the first picture may have a doubt to tell.
        return None if self._has_ended and self._has_listened else self._feed.wakeup_fd

    def on_readable(self, controls: Controls) -> None:
        self._feed.drain()
        self._has_listened = True
        was_at_the_edge = self._frame >= self._count - _MOST_DRAFTS
        self._catch_up(may_have_changed=was_at_the_edge)
        if not (self._has_told_doubt or self.takes_raw_keys) and (doubt := self._feed.doubt()):
            self._has_told_doubt = True
            controls.say(doubt)

    def draw(self, canvas: Canvas) -> None:
        picture, fault = self._shown.picture, self._fault_lines(canvas.width, canvas.height)
        has_legend = picture is not None and picture.kind is FrameKind.RAMP
        # A caption that would cost the picture its scale goes to the status line instead.
        is_tight = picture is not None and picture.box.height == canvas.height - len(fault)
        caption = picture.caption if picture and not is_tight else ""
        _, stage, legend, below = rows(canvas, len(caption[:1]), REST, has_legend, len(fault))
        for y, line in enumerate(fault):
            below.text(0, y, line, BOLD)
        if picture is None:
            waiting = "" if self._has_ended else "waiting for the first frame"
            stage.paragraph(stage.height // 2, self._shown.problem or waiting, FAINT)
            return
        area = draw_picture(
            stage, picture, self._shown.changed if self._shows_changes else None
        ).area
        canvas.centered(max(area.top - 1, 0), clipped(caption, canvas.width), BOLD)
        if has_legend:
            draw_centered(legend, _legend(picture.span, canvas.colorful))

    def status(self) -> Sequence[str]:
        oldest, picture = self._feed.oldest, self._shown.picture
        return [
            *([f"frames before {oldest} are gone"] if oldest else []),
            self._count_in_words(),
            *(["changes"] if self._shows_changes else []),
            clipped(picture.caption if picture and picture.caption else self._name, 24),
        ]

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("d", "c"), "highlight what changed", self._toggle_changes)]

    def report(self) -> Report:
        picture = self._shown.picture
        if picture is None:
            self.wind_up()
            raise InputError(self._shown.problem)
        lines = picture.rows()
        data = {"frame": self._frame, "frames": self._count, "caption": picture.caption}
        return Report(lines, {**data, "rows": lines})

    def wind_up(self) -> Report | None:
        self._feed.close()
        if fault := self._fault():
            raise fault
        return None

    def _catch_up(self, may_have_changed: bool = True) -> None:
        self._has_ended = self._feed.has_ended  # first, or frames could come in between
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

    def _fault(self) -> BaseException | None:
        fault = self._feed.fault if self._has_ended else None
        if self._has_ended and not self._count and not fault:
            fault = self._no_frames()
        if isinstance(fault, InputError):
            fault.source = fault.source or self._name
        return fault

    def _fault_lines(self, width: int, height: int) -> list[str]:
        if not (fault := self._fault()):
            return []
        message = str(fault) if isinstance(fault, InputError) else describe_crash(fault)
        return wrapped(message, width)[: min(_FAULT_ROWS, height)]

    def _toggle_changes(self, _controls: Controls, _key: str) -> None:
        self._shows_changes = not self._shows_changes


def _legend(span: tuple[float, float], colorful: bool) -> Line:
    colors = ramp(np.linspace(0, 1, _LEGEND_STEPS)).round().astype(int).tolist()
    bar = [(" ", Style(background=color)) for color in colors] if colorful else [(SHADES, PLAIN)]
    return [(f"{span[0]:.4g} ", PLAIN), *bar, (f" {span[1]:.4g}", PLAIN)]
