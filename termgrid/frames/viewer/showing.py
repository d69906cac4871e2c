"""Routing the frames of `termgrid.show` to the player, a notebook or printed text.

One series of frames lasts for a program, a REPL statement, a notebook cell or a test.
"""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

from termgrid.base import InputError
from termgrid.base.streams import OutputClosed, print_lines, print_message
from termgrid.frames.converter import Conversion, FrameConverter
from termgrid.frames.frame import Frame
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import numbers_of_layers, rows_of_layers
from termgrid.frames.viewer.link import Viewer
from termgrid.frames.viewer.messages import Setup
from termgrid.frames.viewer.prompts import after_statement, ipython, is_in_a_notebook
from termgrid.frames.viewer.snapshot import snapshot

if TYPE_CHECKING:
    from termgrid.frames.notebook.page import NotebookFrames


class _QuitAtPrompt(KeyboardInterrupt):
    """Raised when the user quits the player, to abort the statement without exiting the REPL."""

    def _render_traceback_(self) -> list[str]:
        return []  # for IPython


class _Destination(Enum):
    """Where `termgrid.show` sends frames: the viewer process, printed text, or a notebook."""

    VIEWER = auto()  # which plays or records them
    TEXT = auto()  # only the last is kept, and it is printed at the end
    NOTEBOOK = auto()  # they are collected for a player in HTML


def _destination_for(setup: Setup, has_terminal: bool) -> _Destination:
    if setup.options.record:
        return _Destination.VIEWER
    if is_in_a_notebook():
        return _Destination.NOTEBOOK
    return _Destination.VIEWER if has_terminal else _Destination.TEXT


class Showing:
    """Sends frames to the viewer or a notebook. Without a terminal, keeps only the last frame."""

    current: ClassVar["Showing | None"] = None
    _lock: ClassVar[threading.RLock] = threading.RLock()
    _is_busy: ClassVar[bool] = False  # whether the thread that has the lock is inside a call
    _deferred: ClassVar[Callable[[], None] | None] = None

    @classmethod
    def exclusively(cls, action: Callable[[], None]) -> None:
        """Run `action` in one thread at a time.

        A call from a signal handler that interrupts another call is deferred until that one ends.
        Only the newest is kept, since a timer may be faster than the player.
        """
        with cls._lock:
            if cls._is_busy:
                cls._deferred = action
                return
            try:
                cls._is_busy = True
                cls._deferred = None
                action()
                if cls._deferred and cls.current:
                    cls._deferred()
            finally:
                cls._is_busy = False

    def __init__(self, setup: Setup, has_terminal: bool) -> None:
        self.pid = os.getpid()
        self.converter = FrameConverter(setup.coloring)
        self._setup = setup
        self._last: Callable[[], Frame] | None = None
        self._problem = ""  # the first problem with any frame, reported at the end
        self._was_paused = False
        self._old_failure = getattr(sys, "last_value", None)
        self._notebook_frames: NotebookFrames | None = None
        self._viewer: Viewer | None = None
        self._is_in_a_notebook = is_in_a_notebook()
        self._destination = _destination_for(setup, has_terminal)
        if self._destination is _Destination.NOTEBOOK:
            from termgrid.frames.notebook import page  # lazy: only notebooks need it

            self._notebook_frames = page.NotebookFrames(setup.coloring, setup.options.fps)
        is_at_a_prompt = after_statement(self.end_and_print)
        self._quitting = _QuitAtPrompt if is_at_a_prompt else SystemExit
        atexit.register(self.end_and_print)

    def show(self, picture: object, caption: str, conversion: Conversion, is_paused: bool) -> None:
        self.converter.orientation.given = conversion.axes or self.converter.orientation.given
        self.converter.key = conversion.key
        if self._viewer and not self._viewer.is_open:
            self._viewer.raise_if_quit()
        elif self._destination is not _Destination.TEXT or not self._last or conversion.key:
            self._send(self._frame(picture, caption), is_paused)
        else:
            self._keep(picture, caption)

    def warn_unless_recording(self) -> None:
        """Queue a warning that `record` belongs in the first call, unless recording already."""
        if not self._setup.options.record:
            self._problem = self._problem or "nothing was recorded: give record= in the first call"

    def end(self, has_numbers: bool = False) -> list[str]:
        """Wait for any viewer to finish. If no viewer was used, return the last frame as text.

        With `has_numbers`, append the numeric values of layers that the text shows as shades.
        """
        if self is not Showing.current or os.getpid() != self.pid:
            return []
        Showing.current = None
        atexit.unregister(self.end_and_print)
        if self._viewer:
            self._close(self._viewer)
        prints_last = self._destination is not _Destination.VIEWER
        last = self._last() if self._last and prints_last else None
        note = last.note if last else self.converter.orientation.warning
        for words in dict.fromkeys(filter(None, (self._problem, note))):
            print_message(words)
        if not (last and last.layers):
            return []
        pictures = pictures_of(last, self._setup.coloring)
        rows = rows_of_layers(pictures) + (numbers_of_layers(pictures) if has_numbers else [])
        return [last.caption, *rows] if last.caption else rows

    def end_and_print(self) -> None:
        lines = self.end()
        if lines and self._is_in_a_notebook:
            self._display(lines)
        elif lines:
            with suppress(OutputClosed):
                print_lines(lines)

    def _display(self, lines: list[str]) -> None:
        forms = {"text/plain": "\n".join(lines)}
        if self._notebook_frames:
            forms["text/html"] = self._notebook_frames.html()
        ipython().display_pub.publish(forms)

    def _frame(self, picture: object, caption: str) -> Frame:
        """Convert a picture to a frame. An invalid picture raises an error only as the first frame.

        A later invalid picture becomes an empty frame with a note, and queues a warning.
        """
        try:
            return self.converter.frame(picture, caption)
        except InputError as error:
            if not self._last:
                raise error.with_traceback(None) from None  # the mistake is in the call
            self._problem = self._problem or f"a frame was not drawn: {error}"
            return Frame((), note=f"a frame was not drawn: {error}")

    def _send(self, frame: Frame, is_paused: bool) -> None:
        self._last = lambda: frame
        if self._notebook_frames:
            self._notebook_frames.add(frame)
        elif self._destination is _Destination.VIEWER:
            self._viewer = self._viewer or Viewer(self._setup, self._quitting)
            pauses = is_paused and not self._was_paused
            self._was_paused = is_paused
            self._viewer.show(frame, pauses)

    def _keep(self, picture: object, caption: str) -> None:
        """Keep a picture as the last frame. If it is quick to copy, convert it only at the end."""
        try:
            copy = snapshot(picture)
        except TypeError:
            frame = self._frame(picture, caption)
            self._last = lambda: frame
        else:
            self._last = lambda: self._frame(copy, caption)

    def _close(self, viewer: Viewer) -> None:
        failure = getattr(sys, "last_value", None)
        failure = None if failure is self._old_failure else failure
        try:
            # Ctrl-C ends the player along with the program, but a recording is still wanted.
            if self._setup.recording_path or not isinstance(failure, KeyboardInterrupt):
                with suppress(KeyboardInterrupt):
                    self.exclusively(lambda: viewer.finish(failure))
        finally:
            viewer.close()
