"""Where a scene is in time, and where it is heading."""

from collections.abc import Callable

from termgrid.scene import MAX_FRAME, Scene

Clock = Callable[[], float]

SPEEDS = (0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1e3, 2500, 5e3, 1e4, 3e4, 1e5, 1e6)
PAINT_INTERVAL = 1 / 60
SLICE_SECONDS = 0.02  # the longest that work keeps a key waiting
_CATCH_UP_SECONDS = 0.25
_ROUNDING = 1e-6  # in steps; waking exactly at a deadline must count as reaching it


class Playback:
    def __init__(self, scene: Scene, clock: Clock, fps: float, paused: bool) -> None:
        self.frame = 0
        self.fps = fps
        self.paused = paused
        self._scene = scene
        self._clock = clock
        self._goal: int | None = None
        self._goal_was_asked_for = False
        self._played_until = self._scheduled_at = clock()
        self._burst = 64  # the most steps to take between two pictures
        self._steps_scheduled = 0

    @property
    def at_end(self) -> bool:
        return self.frame >= self._last_frame

    @property
    def seek_goal(self) -> int | None:
        """Where an unfinished `go_to` is heading."""
        return self._goal if self._goal_was_asked_for else None

    @property
    def _last_frame(self) -> int:
        length = self._scene.length
        return MAX_FRAME if length is None else length

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._played_until = self._clock()
        if paused and not self._goal_was_asked_for:
            self._goal = None

    def change_speed(self, direction: int) -> None:
        if direction > 0:
            fps = next((speed for speed in SPEEDS if speed > self.fps), self.fps)
        else:
            fps = next((speed for speed in reversed(SPEEDS) if speed < self.fps), self.fps)
        # Keep the part of a step that has passed, so that a held key does not stall the scene.
        now = self._clock()
        self._played_until = now - min((now - self._played_until) * self.fps, 1) / fps
        self.fps = fps

    def go_to(self, frame: int) -> None:
        self._goal = min(max(frame, 0), self._last_frame)
        self._goal_was_asked_for = True
        self._travel(self._goal)

    def step(self, frames: int) -> None:
        self.set_paused(True)
        self.go_to((self.frame if self._goal is None else self._goal) + frames)

    def cancel_seek(self) -> None:
        """Stop at the frame that a long seek has reached."""
        self._goal = None
        self.set_paused(True)

    def update(self) -> bool:
        """Take the steps that are due, for one slice of time. True if anything was done."""
        if self._goal is None and not self.paused and not self.at_end:
            self._schedule()
        if self._goal is None:
            return False
        self._travel(self._goal)
        return True

    def wait_time(self) -> float | None:
        """Seconds until `update` has something to do; None if only a key can change that."""
        if self._goal is not None:
            return 0
        if self.paused or self.at_end:
            return None
        deadline = self._played_until + 1 / self.fps
        if self.fps * PAINT_INTERVAL > 1:
            deadline = max(deadline, self._scheduled_at + PAINT_INTERVAL)
        return max(0, deadline - self._clock())

    def _schedule(self) -> None:
        now = self._clock()
        self._played_until = max(self._played_until, now - _CATCH_UP_SECONDS - 1 / self.fps)
        steps = min(int((now - self._played_until) * self.fps + _ROUNDING), self._burst)
        if steps:
            self._played_until += steps / self.fps
            self._scheduled_at = now
            self._goal = min(self.frame + steps, self._last_frame)
            self._goal_was_asked_for = False
            self._steps_scheduled = steps

    def _travel(self, goal: int) -> None:
        deadline = self._clock() + SLICE_SECONDS
        self.frame = self._scene.seek_toward(self.frame, goal, lambda: self._clock() >= deadline)
        if self.frame != goal:
            return
        self._goal = None
        if self._goal_was_asked_for:
            self._played_until = self._clock()
        elif self._clock() - self._scheduled_at > _CATCH_UP_SECONDS:
            # A scene that cannot keep up gets smaller bursts, so that it still looks alive.
            self._burst = max(1, self._steps_scheduled // 2)
        else:
            self._burst = max(self._burst, self._steps_scheduled * 2)
