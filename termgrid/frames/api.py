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
from termgrid.frames.converter import picture_and_caption
from termgrid.frames.points import Axes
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
) -> None:
    """Play frames until the person quits. Without a terminal, print the last.

    The options are those of the command. `colors` gives a value or a layer its colour, `limits`
    fixes a ramp's ends, and `axes="row,col"` reads points that way. An exception from `frames` is
    raised again at the end.
    """
    order = None if axes is None else Axes.named(axes)
    if is_loading():
        raise PlayCalled(frames=frames, fps=fps, colors=colors, limits=limits, axes=axes)
    if is_in_a_notebook() and not record:
        for given in islice(iterator_of(frames), FRAMES_RECORDED):
            picture, caption = picture_and_caption(given)
            show(picture, caption, colors=colors, limits=limits, axes=axes, fps=fps)
        if Showing.current:  # so that each call has a player of its own
            Showing.current.end_and_print()
        return
    options = _options(
        fps=fps, at=at, glyphs=glyphs, record=record, paused=bool(paused), loop=bool(loop)
    )
    _run_as_the_command(frames, Coloring.of(colors, limits), order, options)


def _run_as_the_command(
    frames: object, coloring: Coloring, axes: Axes | None, options: Namespace
) -> None:
    def open_scene(launch: Launch) -> Scene | Report:
        launch.notes += one_grid_notes(frames)
        playlist = Playlist(iterator_of(frames), "frames", coloring, axes=axes)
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
) -> None:
    """Add a frame to the player, and return when it wants the next. Quitting ends the program.

    The frames stay to be rewound when the program ends. Without a terminal, the last is printed
    then, and with `record` they go to that file instead. The player pauses where `paused` turns
    true. The other options are as for `play`. All but `axes` are fixed by the first call.
    """
    if is_loading():
        raise InputError("calls termgrid.show, so run it with python itself")
    if _is_a_worker():
        return
    with Showing.lock:
        if not Showing.current:
            options = _options(fps=fps, record=record, glyphs=preferred_glyphs().value)
            if options.record:
                check_format(options.record)
            name = Path(sys.argv[0] if sys.argv else "").name
            setup = Setup(options, name, Coloring.of(colors, limits), keeps_in_step=True)
            Showing.current = Showing(setup, can_animate())
        if record:
            Showing.current.warn_unless_recording()
        if axes is not None:
            Showing.current.converter.orientation.given = Axes.named(axes)
        Showing.current.show(frame, str(caption), bool(paused))


def _options(**given: object) -> Namespace:
    """Return the options of `termgrid play`, as if the given ones were on its command line."""
    flags = [f"--{name}" for name, value in given.items() if value is True]
    valued = [
        f"--{name}={value}" for name, value in given.items() if not isinstance(value, bool | None)
    ]
    return parse_options("play", PlayScene, flags + valued)


def _is_a_worker() -> bool:
    """Say whether this process is a child of the one that has the terminal."""
    if Showing.current:
        return os.getpid() != Showing.current.pid
    if not (multiprocessing := sys.modules.get("multiprocessing")):
        return False
    # A spawned worker runs the script's top level again, before it is told of its parent.
    is_starting = getattr(multiprocessing.current_process(), "_inheriting", False)
    return bool(is_starting or multiprocessing.parent_process())
