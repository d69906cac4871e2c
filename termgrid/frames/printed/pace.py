"""The time at which each frame of a terminal's output shows when it is played back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.splitter import Drafts, Printed, Splitter

LONGEST_PAUSE = 2.0  # seconds
_BETWEEN_FRAMES_OF_A_BURST = 1 / 60


class Timed(NamedTuple):
    frame: Printed
    seconds: float


class _Pace:
    """Gives a frame the time of the burst that drew it, not of the later one that ended it."""

    def __init__(self) -> None:
        self._draft_times: list[float] = []
        self._recorded = 0.0  # when the newest frame came
        self._played = self._newest = 0.0  # that time with pauses shortened, and with frames spaced

    def timed(self, frames: list[Printed], ended: int, seconds: float) -> list[Timed]:
        """Time the frames of a burst, of which those after the first `ended` are drafts."""
        times = self._draft_times[: len(frames)]
        if len(frames) > len(times):
            self._played += min(seconds - self._recorded, LONGEST_PAUSE)
            self._recorded, first = seconds, max(self._played, self._newest)
            count = len(frames) - len(times)
            times += [first + n * _BETWEEN_FRAMES_OF_A_BURST for n in range(count)]
            self._newest = times[-1] + (_BETWEEN_FRAMES_OF_A_BURST if count > 1 else 0)
        self._draft_times = times[ended:]
        return [Timed(*pair) for pair in zip(frames, times, strict=True)]


def paced_frames(splitter: Splitter, bursts: Iterable[Burst]) -> Iterator[Timed | Drafts]:
    """Yield what `Splitter.frames` does, with a time for each frame."""
    pace, seconds = _Pace(), 0.0
    for burst in bursts:
        (frames, drafts), seconds = splitter.take(burst), burst.seconds
        timed = pace.timed(frames + drafts, len(frames), seconds)
        yield from timed[: len(frames)]
        yield Drafts(timed[len(frames) :])
    frames = splitter.finish()
    yield from pace.timed(frames, len(frames), seconds)
