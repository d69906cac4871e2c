"""Reading frames from a producer, either on demand or in a background thread."""

import socket
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

import numpy as np

from termgrid.base import Work
from termgrid.base.arrays import Array
from termgrid.base.errors import Interruption
from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import DEFAULT_CONVERSION, Conversion, FrameConverter
from termgrid.frames.frame import Drafts, Frame, Marker
from termgrid.frames.search import uniformity_of
from termgrid.frames.store import FrameStore

FRAMES_AHEAD = 500  # backpressure: reading stops this far ahead of the requested frame

_WAIT_SECONDS = 0.02
_PLAIN = Coloring()


class Feed:
    """Reads frames from a producer and stores them. `failure` is any exception that it raised."""

    def __init__(
        self,
        given: Iterator[object],
        warning: Callable[[], str] = str,
        coloring: Coloring = _PLAIN,
        conversion: Conversion = DEFAULT_CONVERSION,
        is_held: Callable[[], bool] = lambda: False,
    ) -> None:
        """Create a feed that reads from the iterator `given`.

        `warning` returns a warning if the producer may have split its frames incorrectly.
        `is_held` returns whether the producer is suspended, so that waiting for it is useless.
        """
        self.coloring = coloring
        self.on_wanted: Callable[[], None] = lambda: None  # called when `wanted` grows
        self.swaps_axes = False  # these two change how every frame is drawn
        self.flips_y = False
        self.has_ended = False
        self.has_times = False
        self.failure: BaseException | None = None
        self.markers: list[tuple[int, str]] = []  # the frame and the label of each, in order
        self._given = given
        self._warning = warning
        self._is_held = is_held
        self._note = ""  # the note of the newest frame that has layers
        self._converter = FrameConverter(coloring, conversion)
        self._store = FrameStore()
        self._drafts: list[Frame] = []
        self.wanted = 0  # the highest frame number that has been asked for
        self._is_stopping = False
        self._is_watched = False  # whether a player has called `drain` yet
        self._changed = threading.Condition()  # guards the store and the drafts
        self._thread: threading.Thread | None = None
        self._wakeup_pair: tuple[socket.socket, socket.socket] | None = None

    @property
    def count(self) -> int:
        with self._changed:
            return self._store.count + len(self._drafts)

    @property
    def settled(self) -> int:
        """Return how many frames have been stored, not counting provisional ones (`Drafts`)."""
        return self._store.count

    @property
    def oldest(self) -> int:
        return self._store.oldest

    @property
    def wakeup_fd(self) -> int | None:
        """Return a descriptor that becomes readable when a frame arrives or the feed ends."""
        return self._wakeup_pair[0].fileno() if self._wakeup_pair else None

    @property
    def runs_by_itself(self) -> bool:
        return self._thread is not None

    def warning(self) -> str:
        """Return a warning if the frames may have been misread, or else an empty string."""
        return self._warning() or self._note

    def start(self) -> None:
        """Start reading frames in a background thread, since the producer may block."""
        self._wakeup_pair = socket.socketpair()
        for end in self._wakeup_pair:
            end.setblocking(False)
        self._thread = threading.Thread(target=self._run, daemon=True)
        sys.setswitchinterval(0.0005)  # the default 5 ms delay after each system call adds up
        self._thread.start()

    def drain(self) -> None:
        """Empty the socket that signals new frames, so that `wakeup_fd` is no longer readable.

        The first call also lets the background thread read ahead of the frames requested.
        """
        with self._changed:
            self._is_watched = True
            self._changed.notify()
        if self._wakeup_pair:
            with suppress(BlockingIOError):
                self._wakeup_pair[0].recv(1 << 16)

    def frame(self, number: int) -> Frame | None:
        """Return frame `number`, or the nearest that is kept, or None if there is none yet."""
        with self._changed:
            self._want(number)
            number = min(max(number, self._store.oldest), self.count - 1)
            if number >= self._store.count:
                return self._oriented(self._drafts[number - self._store.count])
            return self._oriented(self._store.frame(number)) if number >= 0 else None

    def _oriented(self, frame: Frame) -> Frame:
        if frame.screen or not (self.swaps_axes or self.flips_y):
            return frame
        is_flipped = frame.is_flipped != self.flips_y
        return frame._replace(is_swapped=self.swaps_axes, is_flipped=is_flipped)

    def seconds_at(self, number: int) -> float:
        """Return the time of frame `number`, or of the nearest that is kept."""
        with self._changed:
            number = min(max(number, self._store.oldest), self.count - 1)
            if number >= self._store.count:
                return self._drafts[number - self._store.count].seconds or 0
            return self._store.seconds_at(number) if number >= 0 else 0

    def uniformity(self) -> Array:
        """Return, for each stored frame, the fraction of its neighbouring cells that are equal.

        The oldest frame is first. The fractions are all 0 unless the feed reads in a thread.
        """
        with self._changed:
            return np.array(self._store.uniformity)

    @property
    def is_held(self) -> bool:
        """Return whether the producer is suspended for now."""
        return self._is_held()

    @property
    def is_flowing(self) -> bool:
        """Return whether more frames may arrive: the producer is neither finished nor suspended."""
        return not (self.has_ended or self.is_held)

    def fetch(self, number: int) -> Work[None]:
        """Wait until frame `number` arrives or the producer stops, yielding progress."""
        try:
            while self.is_flowing and (self.count if self._thread else self._store.count) <= number:
                if self._thread:
                    with self._changed:
                        self._want(number)
                    self._thread.join(_WAIT_SECONDS)
                else:
                    self._take_one()
                yield min(self.count / (number + 1), 1)
        finally:
            with self._changed:  # the wait may have been cancelled
                self.wanted = min(self.wanted, self.count)

    def stop_reading(self) -> None:
        """End the feed and close the producer. Only for a feed with no background thread."""
        self._end(self.failure)
        close_producer(self._given)

    def close(self) -> None:
        with self._changed:
            self._is_stopping = True
            self._changed.notify()
            self._store.close()
        if self._thread:
            self._thread.join(10 * _WAIT_SECONDS)
        for end in self._wakeup_pair or ():
            end.close()

    def _want(self, number: int) -> None:
        if number > self.wanted:
            self.wanted = number
            self._changed.notify()
            self.on_wanted()

    def _run(self) -> None:
        def may_go_on() -> bool:
            # Do not read ahead before the first draw, or a fast producer would starve it of CPU.
            is_wanted = self._is_watched or self.count <= self.wanted
            has_room = self._store.count < self.wanted + FRAMES_AHEAD
            return self._is_stopping or (is_wanted and has_room)

        while not self.has_ended:
            with self._changed:
                self._changed.wait_for(may_go_on)
            if self._is_stopping:
                return
            self._take_one()
            with suppress(OSError):  # the socket's buffer is full, or the socket is closed
                if self._wakeup_pair:
                    self._wakeup_pair[1].send(b"!")

    def _take_one(self) -> None:
        try:
            self._keep(next(self._given))
        except StopIteration:
            self._end(None)
        except BaseException as error:
            self._end(failure_in(error))

    def _keep(self, given: object) -> None:
        if isinstance(given, Marker):
            self.markers.append((max(self.count - 1, 0), given.label))
            return
        if isinstance(given, Drafts):
            self.has_times |= any(frame.seconds is not None for frame in given.frames)
            with self._changed:
                self._drafts = list(given.frames)
            return
        frame = self._converter.yielded(given, self._store.count, self._given)
        self._note = frame.note if frame.layers else self._note
        self.has_times |= frame.seconds is not None
        uniformity = uniformity_of(frame) if self._thread else 0
        self._store.wait_for_room()
        with self._changed:
            if not self._is_stopping:
                self._store.append(frame, uniformity)
                del self._drafts[:1]

    def _end(self, failure: BaseException | None) -> None:
        with self._changed:
            # After an error, keep provisional frames on screen as context for the message.
            if not (failure and self._thread):
                self._drafts = []
            self.failure = failure
            self.has_ended = True


def failure_in(error: BaseException) -> BaseException | None:
    """Return a producer's exception, or None for a clean exit. Re-raise an interruption."""
    if isinstance(error, KeyboardInterrupt | Interruption):
        raise error
    return None if isinstance(error, SystemExit) and not error.code else error


def close_producer(producer: object) -> None:
    """Close an unfinished generator, so its cleanup runs now and not at garbage collection."""
    if isinstance(producer, Generator):
        producer.close()
