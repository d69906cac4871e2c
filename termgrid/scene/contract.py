"""The contract between a scene and everything that plays, prints or records it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import cast

from termgrid.graphics.canvas import Canvas
from termgrid.scene.controls import Binding
from termgrid.scene.extras import (
    CommandLine,
    Motion,
    MouseAndPaste,
    Streaming,
    TimelineBar,
    UnsavedWork,
)
from termgrid.scene.launch import Launch
from termgrid.scene.report import Report

MAX_FRAME = 10**18
# An endless scene must not run out of frames. At 60 such leaps a second, that takes half a year.
MAX_LEAP = 2**30


class _Lifecycle:
    """Optional methods for opening a scene, seeking far in it, and closing it."""

    @classmethod
    def open(cls, launch: Launch) -> "Scene | Report":
        """Build the scene at frame 0, or return a `Report` if there is nothing to animate."""
        return cast(Scene, cls())

    def seek_toward(self, start: int, goal: int, out_of_time: Callable[[], bool]) -> int:
        """Move from frame `start` toward `goal` until `out_of_time()`; return the frame reached.

        Callers call it repeatedly until it reaches `goal`, handling keys in between.
        """
        scene = cast(Scene, self)
        frame = min(start + 1, goal)
        stride = 1
        scene.seek(frame)
        while frame < min(goal, last_frame(scene)) and not out_of_time():
            stride *= 2
            frame = min(frame + stride, goal)
            scene.seek(frame)
        return frame

    def wind_up(self) -> Report | None:
        """Clean up when playing is over. It may raise a deferred error, or return a report."""
        return None


class Scene(
    _Lifecycle, CommandLine, Motion, MouseAndPaste, Streaming, TimelineBar, UnsavedWork, ABC
):
    """An animation that can go to any frame and draw it. Only `seek` and `draw` are required.

    The first line of a subclass's docstring is its summary. Each base class is one group of
    optional members, which most scenes do not override.
    """

    length: int | None = None  # frames run from 0 to this, both included; None is endless
    fps: float = 10
    has_status_line: bool = True
    has_timeline: bool = True  # if false, there are no keys or status fields for frames and speed

    @abstractmethod
    def seek(self, frame: int) -> None:
        """Go to `frame`. Any order of seeks must give the same picture for it."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the current frame on a blank canvas of any size, changing nothing else."""

    def status(self) -> Sequence[str]:
        """Return the scene's fields for the status line, the most important first."""
        return ()

    def bindings(self) -> Sequence[Binding]:
        """Return the scene's current key bindings. They take precedence over the shared ones."""
        return ()

    def report(self) -> Report | None:
        """Return the result at the current frame, or None to have the picture printed."""
        return None


def last_frame(scene: Scene) -> int:
    """Return the number of the scene's last frame, or `MAX_FRAME` if no end is known.

    A scene may discover its end only when a seek goes past it.
    """
    return MAX_FRAME if scene.length is None else scene.length


def glides(scene: Scene) -> bool:
    """Return whether the scene interpolates between frames, by overriding `draw_between`."""
    return type(scene).draw_between is not Scene.draw_between
