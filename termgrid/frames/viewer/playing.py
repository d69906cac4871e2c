"""Sending all of an iterator's frames to the viewer, for `termgrid.play` and for scripts."""

from collections.abc import Iterator
from contextlib import suppress

from termgrid.frames.converter import FrameConverter
from termgrid.frames.feed import close_producer, failure_in
from termgrid.frames.viewer.link import Viewer
from termgrid.frames.viewer.messages import (
    Setup,
)


class _Quit(SystemExit):
    """Raised to unwind the user's generator when the user quits the player."""


def view(frames: Iterator[object], setup: Setup, converter: FrameConverter) -> int:
    """Play the frames and return the exit code. Re-raise their exception once the viewer exits."""
    viewer = Viewer(setup, _Quit)
    failure = None
    try:
        with suppress(_Quit):
            viewer.begin()
            failure = _send_all(frames, viewer, converter)
            viewer.finish(failure)
    finally:
        code = viewer.close()
        close_producer(frames)
    if failure:
        raise failure
    return code


def _send_all(
    frames: Iterator[object], viewer: Viewer, converter: FrameConverter
) -> BaseException | None:
    """Send the frames until they end or the viewer fails, and return any exception they raised."""
    try:
        for number, given in enumerate(frames):
            if viewer.is_open:
                viewer.show(converter.yielded(given, number, frames))
            elif viewer.has_failed:
                break
    except _Quit:
        raise
    except BaseException as error:
        return failure_in(error)
    return None
