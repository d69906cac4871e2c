"""Seeking a scene to a frame, as interruptible `Work`."""

import time
from collections.abc import Callable

from termgrid.base import InputError, Work, finish
from termgrid.base.numbers import grouped
from termgrid.scene import MAX_FRAME, Scene, last_frame

Clock = Callable[[], float]

SLICE_SECONDS = 0.02  # the time slice: the longest that work may delay a key press
END = "end"


class Seek:
    """Moves a scene to the frame `goal` in short time slices, and tracks the frame reached."""

    def __init__(self, scene: Scene, start: int, goal: int, clock: Clock) -> None:
        self.frame = start  # the frame reached so far
        self.goal = goal
        self._scene = scene
        self._clock = clock
        self._deadline = 0.0

    @property
    def label(self) -> str:
        number = grouped(self._scene.first_number + self.goal)
        return f"going to {self._scene.position_label} {number}"

    def steps(self) -> Work[None]:
        """Move the scene toward the goal frame, yielding the fraction done about every 20 ms."""
        while True:
            self._deadline = self._clock() + SLICE_SECONDS
            self.frame = self._scene.seek_toward(self.frame, self.goal, self._is_out_of_time)
            self.goal = min(self.goal, last_frame(self._scene))
            if self.frame > self.goal:  # this seek revealed the scene's end
                self._scene.seek(self.goal)
                self.frame = self.goal
            if self.frame == self.goal:
                return
            yield min(self.frame / max(self.goal, 1), 1)

    def _is_out_of_time(self) -> bool:
        return self._clock() >= self._deadline


def start_frame(scene: Scene, at: int | str) -> int:
    """Return the frame that `--at` names, waiting for it if the input is a stream."""
    goal = MAX_FRAME if isinstance(at, str) else at
    coming = scene.fetch_until(goal) if at else ()
    finish((step for step in coming), f"waiting for frame {at}")
    if isinstance(at, str):
        if scene.length is None:
            raise InputError("--at end: this scene is endless; give a number")
        return scene.length
    if scene.length is not None and at > scene.length:
        raise InputError(f"--at {at}: the last frame is {scene.length}; try --at end")
    return int(at)


def seek_start(scene: Scene, at: int | str) -> int:
    """Seek a new scene to the frame that `--at` names, with progress on stderr, and return it."""
    seek = Seek(scene, 0, start_frame(scene, at), time.monotonic)
    finish(seek.steps(), seek.label)
    return seek.frame
