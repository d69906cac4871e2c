"""`termgrid.play` and `termgrid.show`."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from termgrid.base import InputError
from termgrid.base.streams import OutputClosed
from termgrid.cli.commands import run_opener
from termgrid.cli.options import parse_options, preferred_glyphs
from termgrid.frames.cli import FRAMES_RECORDED, PlayScene, open_python_frames
from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import Conversion, picture_and_caption
from termgrid.frames.script import PlayCalled, Playlist, is_loading, iterator_of, one_grid_notes
from termgrid.frames.viewer.messages import Setup
from termgrid.frames.viewer.prompts import is_in_a_notebook
from termgrid.frames.viewer.showing import Showing
from termgrid.recording.recorder import check_format
from termgrid.scene import Launch, Report, Scene
from termgrid.terminal.capabilities import can_animate
from termgrid.terminal.signals import Terminated, unwinding_on_signals


def play(
    frames: Iterable[object] | Callable[[], Iterable[object]],
    *,
    fps: float | None = None,
    at: int | str | None = None,
    paused: bool = False,
    glyphs: str | None = None,
    record: str | PathLike[str] | None = None,
    colors: Mapping[Any, Any] | None = None,
    limits: tuple[float, float] | None = None,
    loop: bool = False,
    axes: str | None = None,
    key: Callable[[Any], object] | None = None,
    against: Iterable[object] | Callable[[], Iterable[object]] | None = None,
) -> None:
    """Play frames until the user quits. Without a terminal, print the last frame.

    The options are those of the command and of `show`. `against` is another run, to compare with.
    An exception from `frames` is re-raised after the player exits.
    """
    conversion = Conversion.of(axes, key)
    other = None if against is None else iterator_of(against)
    if is_loading():
        settings = {"fps": fps, "colors": colors, "limits": limits, "axes": axes}
        raise PlayCalled(frames=frames, _termgrid_arguments=(key, other), **settings)
    if is_in_a_notebook() and not (record or other):
        _play_in_a_notebook(frames, colors=colors, limits=limits, axes=axes, key=key, fps=fps)
        return
    options = _options(
        fps=fps, at=at, glyphs=glyphs, record=record, paused=bool(paused), loop=bool(loop)
    )
    playlist = Playlist(iterator_of(frames), "frames", Coloring.of(colors, limits))
    _run_as_the_command(playlist._replace(conversion=conversion, against=other), frames, options)


def _play_in_a_notebook(frames: object, **options: Any) -> None:
    for given in islice(iterator_of(frames), FRAMES_RECORDED):
        show(*picture_and_caption(given), **options)
    if Showing.current:  # so that each call has a player of its own
        Showing.current.end_and_print()


def _run_as_the_command(playlist: Playlist, frames: object, options: Namespace) -> None:
    def open_scene(launch: Launch) -> Scene | Report:
        launch.notes += one_grid_notes(frames)
        return open_python_frames(playlist, launch)

    try:
        with suppress(OutputClosed), unwinding_on_signals():
            run_opener(PlayScene, open_scene, options)
    except Terminated as ending:
        raise SystemExit(ending.exit_code) from None


def show(
    frame: object,
    caption: object = "",
    *,
    colors: Mapping[Any, Any] | None = None,
    limits: tuple[float, float] | None = None,
    axes: str | None = None,
    fps: float | None = None,
    paused: bool = False,
    record: str | PathLike[str] | None = None,
    key: Callable[[Any], object] | None = None,
) -> None:
    """Show a frame, and block until the player is ready for the next. Quitting ends the program.

    `colors` gives a value or a layer its colour, `limits` fixes a ramp's ends, `axes` says how to
    read points, and `key` maps a cell's object to what is shown. The player pauses where `paused`
    turns true. With `record`, the frames go to that file. Without a terminal, the last is printed
    at the exit. All but `axes`, `key` and `paused` are fixed by the first call.
    """
    if is_loading():
        raise InputError("calls termgrid.show, so run it with python itself")
    conversion = Conversion.of(axes, key)

    def add_frame() -> None:
        if not Showing.current:
            options = _options(fps=fps, record=record, glyphs=preferred_glyphs().value)
            Showing.current = _new_showing(options, Coloring.of(colors, limits))
        if record:
            Showing.current.warn_unless_recording()
        Showing.current.show(frame, str(caption), conversion, bool(paused))

    if not _is_a_worker():
        Showing.exclusively(add_frame)


def _new_showing(options: Namespace, coloring: Coloring) -> Showing:
    if options.record:
        check_format(options.record)
    name = Path(sys.argv[0] if sys.argv else "").name
    return Showing(Setup(options, name, coloring, keeps_in_step=True), can_animate())


def _options(**given: object) -> Namespace:
    """Parse keyword arguments as if they were command-line options of `termgrid play`."""
    flags = [f"--{name}" for name, value in given.items() if value is True]
    valued = [
        f"--{name}={value}" for name, value in given.items() if not isinstance(value, bool | None)
    ]
    return parse_options("play", PlayScene, flags + valued)


def _is_a_worker() -> bool:
    """Return whether this process is a forked or spawned child of the user's main process."""
    if Showing.current:
        return os.getpid() != Showing.current.pid
    if not (multiprocessing := sys.modules.get("multiprocessing")):
        return False
    # A spawned worker re-runs the script's top level before `parent_process()` is set.
    is_starting = getattr(multiprocessing.current_process(), "_inheriting", False)
    return bool(is_starting or multiprocessing.parent_process())
