"""Reading a running program's output as bursts, in a thread so that pauses are timed accurately."""

import codecs
import math
import os
import re
import select
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.files.writing import atomic_write
from termgrid.graphics.viewport import Size
from termgrid.vt import TERM
from termgrid.vt.bursts import MAX_BURST_WEIGHT, PAUSE_SECONDS, Burst, joined
from termgrid.vt.cast_file import CastFile
from termgrid.vt.child import Child

_POLL_SECONDS = 0.05
_NEARLY_A_PAUSE = 0.95 * PAUSE_SECONDS
_GATHERING_SECONDS = 0.001  # curses writes a frame in many small pieces, and each read has a cost
QUIET_BEFORE_KEYS = 0.15  # seconds of silence after output, which is then taken for a prompt
_PROMPT_TIMEOUT = 1.0  # seconds, after which the next line is typed anyway
_MAX_REPORTED_SILENCE = 1.5  # seconds; after that, more silence changes no frame
_READS_AFTER_THE_END = 1000  # final output needs a few reads, but a leftover job may write forever


class Timeouts(NamedTuple):
    """The idle timeout and the total timeout, in seconds, after which a program is stopped."""

    silence: float = math.inf
    total: float = math.inf


class _State(Enum):
    """Whether the thread that reads the program's output is reading, timed out or stopping.

    Suspension of the program (`is_held`) is independent of this state.
    """

    READING = auto()
    TIMED_OUT = auto()  # it reads no more, but still waits for room to queue its last bursts
    STOPPING = auto()  # it reads no more, and waits for nothing


class _DiscardCast(Exception):
    """Aborts saving an asciicast recording, so that any older file of that name stays."""


class Program:
    """Runs a command on a terminal whose size is `size_now()`, and types `keys` to it."""

    def __init__(
        self,
        command: Sequence[str],
        size_now: Callable[[], Size],
        keys: str,
        cast: Path | None,
        timeouts: Timeouts,
        stdin: int | None,
        term: str = TERM,
    ) -> None:
        self.return_code: int | None = None  # set only if it ends by itself; see `Child`
        self.why_stopped = ""  # the reason, after a timeout
        self.is_held = False
        self.replaces_a_cast = cast is not None and cast.exists()
        self._size_now = size_now
        self._size = size_now()
        self._timeouts = timeouts
        typed = re.sub(r"\\n|\n", "\r", keys).encode(errors="replace")
        self._lines_to_type = deque(typed.splitlines(keepends=True))
        self._has_printed = False
        self._failure: Exception | None = None
        self._save_error: InputError | None = None
        self._state = _State.READING
        self._waiting: deque[Burst | None] = deque()
        self._weight_waiting = 0
        self._changed = threading.Condition()  # guards the three above, and closing the cast
        self._began = time.monotonic()
        self._typed_at = self._began
        self._printed_at = self._began
        with ExitStack() as draft:
            file = draft.enter_context(atomic_write(cast)) if cast else None
            self._cast = CastFile(file, self._size, term) if file else None
            self.child = Child(command, self._size, stdin, term)
            self._draft = draft.pop_all()
        sys.setswitchinterval(0.0005)  # the default 5 ms could be mistaken for a pause
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def exit_status(self) -> int | None:
        """Return the exit status as a shell would give it, if the program ended by itself."""
        code = self.return_code
        return 128 - code if code and code < 0 else code

    def bursts(self) -> Iterator[Burst]:
        """Return the output as it comes. The iterator blocks, and ends with the program."""
        return iter(self.next_burst, None)

    def next_burst(self, timeout: float | None = None) -> Burst | None:
        """Return the next burst, or None at the end. Raise `TimeoutError` if none comes in time."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, timeout):
                raise TimeoutError
            burst = self._waiting.popleft()
            self._weight_waiting -= burst.weight if burst else 0
            self._changed.notify_all()
        return burst

    def send(self, keys: bytes) -> None:
        self.child.send(keys)

    def set_held(self, is_held: bool) -> None:
        self.is_held = is_held
        self.child.set_held(is_held)

    def stop(self, keeps_cast: bool = True) -> None:
        """End the program. Raise any write error, or else save the cast if wanted and not empty."""
        with self._changed:
            self._state = _State.STOPPING
            self._changed.notify_all()
        self._reader.join()
        with self._changed:
            try:
                self._close_cast(keeps_cast and self._has_printed)
            except InputError as error:  # kept, since any thread may be the first to stop it
                self._save_error = error
        if self._save_error:
            raise self._save_error

    def _close_cast(self, is_wanted: bool) -> None:
        with suppress(_DiscardCast), self._draft:
            failure = self._failure
            self._failure = None
            if failure or not is_wanted:
                raise failure or _DiscardCast

    def _read(self) -> None:
        """Queue the program's bursts, and then None. This is the reader thread."""
        try:
            for burst in joined(self._pieces()):
                if burst.text or not _MAX_REPORTED_SILENCE < burst.silence < math.inf:
                    self._enqueue(burst)
        except OSError as error:  # from writing the cast
            self._failure = error
        finally:
            self.child.stop()
            self._enqueue(None)

    def _enqueue(self, burst: Burst | None) -> None:
        """Queue a burst, first waiting while the queue is full.

        The wait slows a program that prints faster than its output can be cut into frames.
        """
        with self._changed:
            self._changed.wait_for(
                lambda: self._state is _State.STOPPING or self._weight_waiting < MAX_BURST_WEIGHT
            )
            self._waiting.append(burst)
            self._weight_waiting += burst.weight if burst else 0
            self._changed.notify_all()

    def _pieces(self) -> Iterator[Burst]:
        """Yield each read from the pty, and periodic empty pieces as clock ticks.

        This thread may be delayed mid-frame, so timestamps lag rather than show a false pause.
        """
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        descriptor = self.child.descriptor
        is_quiet = True
        ran = 0.0  # the time for which the program was not suspended
        seconds = 0.0
        before = time.monotonic()
        reads_left = _READS_AFTER_THE_END
        while self._state is _State.READING:
            code = self.child.return_code()
            timeout = _POLL_SECONDS if is_quiet else PAUSE_SECONDS
            is_ready = select.select([descriptor], [], [], timeout if code is None else 0)[0]
            now = time.monotonic()
            ran += 0 if self.is_held and is_quiet else now - before
            text = ""
            if code is not None:
                reads_left -= 1
            if is_ready and reads_left:
                if is_quiet:
                    time.sleep(_GATHERING_SECONDS)
                with suppress(BlockingIOError):
                    text = decoder.decode(os.read(descriptor, 1 << 16))
                seconds = ran if is_quiet else min(ran, seconds + _NEARLY_A_PAUSE)
                self._printed_at = now
                is_quiet = False
            elif code is not None:
                self.return_code = code
                return
            else:
                seconds = ran
                is_quiet = True
            before = now
            yield self._recorded(Burst(text, seconds=seconds, size=self._size))
            self._supervise(now)

    def _recorded(self, piece: Burst) -> Burst:
        """Add a piece to the cast, if one is being saved, and return the piece."""
        self._has_printed |= bool(piece.text)
        if self._cast:
            self._cast.set_size(piece.seconds, self._size)
            if piece.text:
                self._cast.add_output(piece.seconds, piece.text)
        return piece

    def _supervise(self, now: float) -> None:
        """Do the periodic checks on the program, unless it is suspended.

        Resize its terminal to match the window, type the next line of `--keys` when that is due,
        and stop the program if a timeout has passed.
        """
        if self.is_held:
            return
        if (size := self._size_now()) != self._size:
            self._size = size
            self.child.resize(size)
        has_prompted = self._typed_at < self._printed_at <= now - QUIET_BEFORE_KEYS
        if self._lines_to_type and (has_prompted or now >= self._typed_at + _PROMPT_TIMEOUT):
            self._typed_at = now
            self.child.send(self._lines_to_type.popleft())
        self.child.send()
        silence, total = self._timeouts
        if now > max(self._printed_at, self._typed_at) + silence:
            self._time_out(f"it was silent for {silence:g} s; --keys answers a question")
        elif now > self._began + total:
            self._time_out(f"it ran for {total:g} s; --frames N says how much to take")

    def _time_out(self, reason: str) -> None:
        self.why_stopped = reason
        with self._changed:
            if self._state is _State.READING:
                self._state = _State.TIMED_OUT
