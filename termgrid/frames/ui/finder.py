"""Key bindings that search the frames for text or a shape, or jump to an outlier frame."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np

from termgrid.base import Work, quoted
from termgrid.frames.feed import Feed
from termgrid.frames.search import Query
from termgrid.graphics.color import Color
from termgrid.scene import MAX_FRAME, Binding, Controls
from termgrid.scene.extras import FrameMarks

_FRAMES_SURVEYED = 20_000  # read ahead per key press, since the feed may be infinite
_MAX_OUTLIERS = 20
_SAME_OUTLIER = 3  # frames within this distance of a stronger outlier count as part of it


class Matches:
    """The numbers of the frames that match a query, among the frames scanned so far."""

    def __init__(self, feed: Feed, query: Query) -> None:
        self.query = query
        self.numbers: list[int] = []
        self._feed = feed
        self._markers_scanned = 0
        self._is_scanned = bytearray()  # for each frame

    def scan(self, start: int = 0, stops_at_a_match: bool = False) -> Work[None]:
        """Search the markers and the unscanned frames from `start` on, and record the matches."""
        feed = self._feed
        for number, label in feed.markers[self._markers_scanned :]:
            if self.query.is_in_words(label):
                self._add(number)
            self._markers_scanned += 1
        end = feed.count
        self._is_scanned += bytes(max(end - len(self._is_scanned), 0))
        number = max(start, feed.oldest)
        while (number := self._is_scanned.find(False, number, end)) >= 0:
            if stops_at_a_match and self._first_within(range(start, number)) is not None:
                return
            self._is_scanned[number] = number < feed.settled  # a draft may yet be replaced
            if (frame := feed.frame(number)) and self.query.is_in(frame):
                self._add(number)
            yield number / end
            number += 1

    def _add(self, number: int) -> None:
        place = bisect_left(self.numbers, number)
        if self.numbers[place : place + 1] != [number]:
            self.numbers.insert(place, number)

    def _first_within(self, frames: range) -> int | None:
        place = bisect_left(self.numbers, frames.start)
        return next((each for each in self.numbers[place : place + 1] if each in frames), None)

    def first_from(self, start: int) -> Work[int | None]:
        """Return the first matching frame from `start` on, waiting for more frames if need be.

        Return None if there is no match and no more frames are coming.
        """
        with closing(self._feed.fetch(MAX_FRAME)) as fetching:
            while True:
                is_flowing = self._feed.is_flowing
                yield from self.scan(start, stops_at_a_match=True)
                found = self._first_within(range(start, MAX_FRAME))
                if found is not None or not is_flowing:
                    return found
                yield next(fetching, 1)


class Finder:
    """The search key bindings, and the state of the current search."""

    def __init__(self, feed: Feed, go_to: Callable[[Controls, int], None]) -> None:
        self._go_to = go_to
        self.matches: Matches | None = None
        self._feed = feed
        self._outliers_seen: list[int] = []

    def bindings(self) -> list[Binding]:
        again = [Binding(("n", "N"), "next, previous match", self._go_to_match, is_basic=True)]
        return [
            Binding(("/",), "find text or a shape", self._ask, is_basic=True),
            *(again if self.matches else ()),
            Binding(("o",), "to the next oddest frame", self._go_to_outlier),
        ]

    def marks(self) -> list[FrameMarks]:
        numbers = self.matches.numbers if self.matches else []
        if not numbers:
            return []
        return [FrameMarks(lambda at: bisect_left(numbers, at), "*", Color.AMBER)]

    def status(self, frame: int) -> list[str]:
        if not (self.matches and (numbers := self.matches.numbers)):
            return []
        place = bisect_right(numbers, frame)
        is_at_one = place and numbers[place - 1] == frame
        return [f"match {place} of {len(numbers)}" if is_at_one else f"{len(numbers)} found"]

    def find(self, controls: Controls, text: str) -> None:
        self.matches = Matches(self._feed, Query(text))
        controls.paused = True
        controls.work("searching", self._seek(controls, self.matches, controls.frame))

    def _ask(self, controls: Controls, _key: str) -> None:
        self.matches = None
        controls.ask("find (\\n starts a row):", lambda text: self.find(controls, text))

    def _go_to_match(self, controls: Controls, key: str) -> None:
        controls.paused = True
        if self.matches and key == "n":
            controls.work("searching", self._seek(controls, self.matches, controls.frame + 1))
        elif self.matches and (numbers := self.matches.numbers):
            self._go_to(controls, numbers[bisect_left(numbers, controls.frame) - 1])

    def _seek(self, controls: Controls, matches: Matches, start: int) -> Iterator[float]:
        found = yield from matches.first_from(start)
        if found is not None:
            self._go_to(controls, found)
        yield from matches.scan()  # for the timeline's marks, and for `N`
        if found is not None:
            return
        if matches.numbers:
            self._go_to(controls, matches.numbers[0])
            controls.say("went back to the first match")
        else:
            so_far = "so far " if self._feed.is_held else ""
            controls.say(f"no frame {so_far}has {quoted(matches.query.text)}")

    def _go_to_outlier(self, controls: Controls, _key: str) -> None:
        controls.paused = True
        controls.work("reading ahead", self._seek_outlier(controls))

    def _seek_outlier(self, controls: Controls) -> Iterator[float]:
        """Jump to the most unusual frame not yet visited, yielding progress.

        That is the frame whose fraction of equal neighbouring cells is farthest from the median.
        """
        yield from self._feed.fetch(self._feed.count + _FRAMES_SURVEYED)
        uniformity = self._feed.uniformity()
        oldest = self._feed.oldest
        seen = self._outliers_seen
        if not len(uniformity) or not np.ptp(uniformity):
            controls.say("no frame is more or less ordered than the rest")
            return
        if len(seen) == _MAX_OUTLIERS or len(seen) * 2 * _SAME_OUTLIER >= len(uniformity):
            seen.clear()
        median = np.median(uniformity)
        distances = np.abs(uniformity - median)
        for number in (each - oldest for each in seen):
            distances[max(number - _SAME_OUTLIER, 0) : max(number + _SAME_OUTLIER + 1, 0)] = -1
        farthest = int(distances.argmax())
        seen.append(oldest + farthest)
        self._go_to(controls, oldest + farthest)
        figures = f"{uniformity[farthest]:.1%} of neighbours are alike, against {median:.1%}"
        controls.say(f"outlier {len(seen)}: {figures}")
