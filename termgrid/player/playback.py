"""The playback clock: which frame is showing, and when the next ones are due.

A step is the scene's `frames_a_step` frames. A burst is the steps taken between two pictures.
"""

import math
from bisect import bisect
from typing import NamedTuple

from termgrid.base.work import MIN_ALIGNED_LEAP
from termgrid.graphics.canvas import Canvas
from termgrid.player.modes import Job
from termgrid.scene import MAX_LEAP, Scene, glides, last_frame
from termgrid.scene.seeking import Clock, Seek

SPEEDS = (0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1e3, 2500, 5e3, 1e4, 3e4, 1e5, 1e6)
TOP_SPEED = 1e30  # a sentinel for `--fps max`, where each burst doubles the frame number
PAINT_INTERVAL = 1 / 60
MOMENTS_PER_SECOND = 15  # the maximum rate of interpolated pictures; more would burden ssh
_CATCH_UP_SECONDS = 0.25
_ROUNDING = 1e-6  # in steps; waking exactly at a deadline must count as reaching it


class Moment(NamedTuple):
    """How far playback is between one frame and the next, for drawing in-between pictures.

    It is the fraction of the way to the next frame, or the seconds left of a pause on this one.
    """

    fraction: float = 0.0  # of the way to the next frame, for a scene that interpolates
    lingering: float = 0.0  # whole seconds left of a `linger` hold, at the scene's default speed

    def draw(self, scene: Scene, canvas: Canvas) -> None:
        if self.lingering:
            scene.draw_lingering(canvas, self.lingering)
        elif self.fraction:
            scene.draw_between(canvas, self.fraction)
        else:
            scene.draw(canvas)


def moments_per_frame(scene: Scene, fps: float) -> int:
    """Return how many pictures to draw per frame at `fps`, counting the in-between ones.

    It is 1 unless the scene can draw smooth motion between its frames.
    """
    return max(int(MOMENTS_PER_SECOND / fps), 1) if glides(scene) else 1


def speedup(scene: Scene, fps: float) -> float:
    """Return the ratio of `fps` to the scene's default speed, but at least 1."""
    return max(fps / scene.fps, 1)


def seconds_between(scene: Scene, fps: float, first: int, last: int) -> float:
    """Return the seconds that playing from frame `first` to frame `last` takes at `fps`.

    Extra pauses that the scene requests on single frames are not counted.
    """
    if scene.keeps_time:
        return (scene.seconds_at(last) - scene.seconds_at(first)) * scene.fps / fps
    return (last - first) / scene.frames_a_step / fps


class RateMeter:
    """Measures the playback speed actually achieved, to report when it is below the chosen one."""

    def __init__(self, now: float) -> None:
        self.shortfall: float | None = None  # the real rate, if it is well below the chosen one
        self._since = now
        self._steps = 0.0

    def count(self, steps: float, now: float, fps: float) -> None:
        self._steps += steps
        if (seconds := now - self._since) >= 1:
            is_short = self._steps + 1 < 0.9 * fps * seconds
            self.shortfall = self._steps / seconds if is_short else None
            self._since = now
            self._steps = 0


class _RunningSeek(NamedTuple):
    """A move to another frame that is still in progress, and the job that runs it in slices."""

    seek: Seek
    job: Job


class Playback:
    """Moves a scene through its frames at a chosen speed, with pausing, seeking and looping."""

    def __init__(self, scene: Scene, clock: Clock, fps: float, paused: bool) -> None:
        self.frame = 0
        self.fps = fps
        self.paused = paused
        self.stop_at: int | None = None  # playing ends after this frame has been shown
        self.has_stopped = False
        self.loops = False
        self.loop_from = 0
        self.moment = Moment()
        self.pending_seek: Job | None = None  # an unfinished `go_to`
        self.meter = RateMeter(clock())
        self._scene = scene
        self._clock = clock
        self._running_seek: _RunningSeek | None = None  # for a `go_to` or for a burst
        self._played_until = clock()  # the clock time at which the last step was due
        self._scheduled_at = self._played_until
        self._burst = 64  # the maximum number of steps between two pictures
        self._steps_scheduled = 0

    @property
    def at_end(self) -> bool:
        return self.frame >= last_frame(self._scene)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._start_clock()
        if paused:
            self._cancel_burst()

    def change_speed(self, direction: int) -> None:
        """Go to the next faster (1) or slower (-1) speed."""
        if direction > 0:
            fps = next((speed for speed in (*SPEEDS, TOP_SPEED) if speed > self.fps), self.fps)
        else:
            fps = next((speed for speed in reversed(SPEEDS) if speed < self.fps), self.fps)
        self.set_speed(fps)

    def set_speed(self, fps: float) -> None:
        # Keep the part of a step that has passed, so that a held key does not stall the scene.
        now = self._clock()
        if now > self._played_until:
            seconds_passed = min(now - self._played_until, self._seconds_for(1))
            self._played_until = now - seconds_passed * self.fps / fps
        else:  # during a `linger` hold, keep the remaining time in the scene's seconds
            seconds_left = (self._played_until - now) * speedup(self._scene, self.fps)
            self._played_until = now + seconds_left / speedup(self._scene, fps)
        leaves_top_speed = self.fps == TOP_SPEED and fps != TOP_SPEED
        self.fps = fps
        self.meter = RateMeter(now)
        if leaves_top_speed:
            self._cancel_burst()

    def go_to(self, frame: int) -> None:
        self.pending_seek = self._begin_seek(max(frame, 0))
        self._continue_seek()

    def switch_looping(self) -> None:
        self.loops = not self.loops
        self._start_clock()

    def step(self, steps: int) -> None:
        """Pause, and move `steps` steps forward, or back if negative. A step is usually one frame.

        If a move to another frame is still in progress, count from its destination.
        """
        self.set_paused(True)
        start = self._running_seek.seek.goal if self._running_seek else self.frame
        self.go_to(start + steps * self._scene.frames_a_step)

    def stay(self) -> None:
        """Abandon any unfinished seek, and pause at the frame reached."""
        self.pending_seek = None
        self._running_seek = None
        self.set_paused(True)

    def update(self) -> bool:
        """Advance the scene toward the frame that is due now, working for at most one time slice.

        Return whether the picture may have changed.
        """
        before = self.frame, self.moment
        if not self._running_seek and self._is_running:
            self._schedule()
        was_seeking = self._running_seek is not None
        self._continue_seek()
        self.moment = self._moment_now()
        return was_seeking or (self.frame, self.moment) != before

    def wait_time(self) -> float | None:
        """Return the seconds until `update` has work, or None to wait for an event."""
        if self._running_seek:
            return 0
        if not self._is_running:
            return None
        fraction, lingering = self._moment_now()
        if lingering:
            deadline = self._played_until - (lingering - 1) / speedup(self._scene, self.fps)
        else:
            next_moment = fraction + 1 / moments_per_frame(self._scene, self.fps)
            deadline = self._played_until + next_moment * self._seconds_for(1)
        if self._seconds_for(1) < PAINT_INTERVAL:
            deadline = max(deadline, self._scheduled_at + PAINT_INTERVAL)
        return max(0, deadline - self._clock())

    @property
    def _is_running(self) -> bool:
        has_an_ending = self.stop_at is not None or self.loops
        will_stop = has_an_ending and self._scene.awaited_descriptor() is None
        return not self.paused and (will_stop or not self.at_end)

    def _seconds_for(self, steps: int) -> float:
        last = self.frame + steps * self._scene.frames_a_step
        return seconds_between(self._scene, self.fps, self.frame, last)

    def _steps_within(self, seconds: float) -> int:
        """Return how many playback steps (usually frames) fit in `seconds` at the current speed.

        The count is capped at the most steps that may be taken between two redraws.
        """
        if self._scene.keeps_time:
            counts = range(1, min(self._burst, last_frame(self._scene) + 1 - self.frame) + 1)
            return bisect(counts, seconds + _ROUNDING / self.fps, key=self._seconds_for)
        return min(max(int(seconds * self.fps + _ROUNDING), 0), self._burst)

    def _moment_now(self) -> Moment:
        if self.paused or self.at_end or self._running_seek:
            return Moment()
        seconds = self._clock() - self._played_until
        if seconds < -_ROUNDING:
            seconds_left = -seconds * speedup(self._scene, self.fps)
            return Moment(lingering=math.ceil(seconds_left - _ROUNDING))
        moments = moments_per_frame(self._scene, self.fps)
        moments_passed = int(seconds * self.fps * moments + _ROUNDING)
        return Moment(min(moments_passed, moments - 1) / moments)

    def _start_clock(self) -> None:
        self._played_until = self._clock()
        self.meter = RateMeter(self._played_until)
        self._linger()
        self.moment = self._moment_now()

    def _linger(self) -> None:
        """Postpone the next frame by the extra time for which the scene asks to hold this one."""
        if (self.loops or not self.at_end) and (seconds := self._scene.linger()):
            self._played_until += seconds / speedup(self._scene, self.fps)
            self.meter = RateMeter(self._played_until)

    def _schedule(self) -> None:
        """Work out from the clock which frame is due, and start moving the scene to it.

        At the last frame, loop or stop instead.
        """
        now = self._clock()
        self._played_until = max(self._played_until, now - _CATCH_UP_SECONDS - self._seconds_for(1))
        steps = self._steps_within(now - self._played_until)
        is_last = self.at_end or (self.stop_at is not None and self.frame >= self.stop_at)
        if steps and is_last and self.loops:
            self.go_to(self.loop_from)
        elif steps and is_last and self.stop_at is not None:
            self.has_stopped = True
        elif steps:
            steps = self._rounded(steps)
            self._played_until += self._seconds_for(steps)
            self._scheduled_at = now
            self._steps_scheduled = steps
            goal = self.frame + steps * self._scene.frames_a_step
            self._begin_seek(goal if self.stop_at is None else min(goal, self.stop_at))

    def _rounded(self, steps: int) -> int:
        """Adjust the number of steps to advance, so that a big jump ends on a round binary number.

        That is a multiple of a power of two, which HashLife reaches fastest. Small counts are
        unchanged, except at top speed, which always jumps to the next such multiple.
        """
        size = self._scene.frames_a_step
        taken = self.frame // size
        if self.fps == TOP_SPEED:  # no time limit, since a shorter leap may be just as slow
            steps = max(1 << taken.bit_length(), MIN_ALIGNED_LEAP // size) - taken
            if steps * size <= MAX_LEAP:
                return steps
        steps = min(steps, max(MAX_LEAP // size, 1))
        if steps * size >= MIN_ALIGNED_LEAP:
            return steps - (taken + steps) % (1 << (steps.bit_length() - 1))
        return steps

    def _cancel_burst(self) -> None:
        """Cancel playback's unfinished advance to the frame due, and stay at the frame reached.

        A step may span many frames. If fewer than `MIN_ALIGNED_LEAP` of them have passed, go back
        to the step's start. A jump that the user asked for is not cancelled.
        """
        if self._running_seek and not self.pending_seek:
            past_a_step = (self.frame - self._running_seek.seek.goal) % self._scene.frames_a_step
            self.go_to(self.frame - (past_a_step if past_a_step < MIN_ALIGNED_LEAP else 0))

    def _begin_seek(self, goal: int) -> Job:
        seek = Seek(self._scene, self.frame, min(goal, last_frame(self._scene)), self._clock)
        job = Job(seek.label, seek.steps())
        self._running_seek = _RunningSeek(seek, job)
        return job

    def _continue_seek(self) -> None:
        if not self._running_seek:
            return
        seek, job = self._running_seek
        before = self.frame
        try:
            job.advance(self._clock)
        finally:
            self.frame = seek.frame
            if job.is_over:
                self._arrive()
        if self._steps_scheduled and not self.pending_seek:
            steps = (self.frame - before) / self._scene.frames_a_step
            self.meter.count(steps, self._clock(), self.fps)

    def _arrive(self) -> None:
        """Update the playback timing once the scene has reached the frame it was moving to.

        During normal play, also lower or raise the limit on steps per redraw, by how long they
        took.
        """
        self._running_seek = None
        if self.pending_seek or self.at_end:
            self.pending_seek = None
            self._steps_scheduled = 0
            self._start_clock()
            return
        self._linger()
        if self._clock() - self._scheduled_at > _CATCH_UP_SECONDS:
            # A scene that cannot keep up gets smaller bursts, so the picture still updates.
            self._burst = max(1, self._steps_scheduled // 2)
        else:
            self._burst = max(self._burst, self._steps_scheduled * 2)
