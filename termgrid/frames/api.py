"""`termgrid.play` and `termgrid.show`."""

import atexit
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from termgrid.base import InputError
from termgrid.base.streams import OutputClosed, print_lines
from termgrid.cli.commands import run_opener
from termgrid.cli.options import parse_options, preferred_glyphs
from termgrid.frames.cli import PlayScene, open_python_frames
from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import Frame, FrameConverter
from termgrid.frames.picture import pictures_of, rows_of_layers
from termgrid.frames.script import PlayCalled, Playlist, is_loading, iterator_of, one_grid_notes
from termgrid.frames.viewer.link import Viewer, ViewerClosed
from termgrid.frames.viewer.messages import Setup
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
) -> None:
    """Play frames until the person quits. Without a terminal, print the last.

    The options are those of the command. `colors` gives a value or a layer its colour, and `limits`
    fixes a ramp's ends. An exception from `frames` is raised again at the end.
    """
    if is_loading():
        raise PlayCalled(frames=frames, fps=fps, colors=colors, limits=limits)
    given = {"fps": fps, "at": at, "glyphs": glyphs, "record": record and fspath(record)}
    arguments = [f"--{name}={value}" for name, value in given.items() if value is not None]
    options = parse_options(
        "play", PlayScene, arguments + ["--paused"] * paused + ["--loop"] * loop
    )

    def open_scene(launch: Launch) -> Scene | Report:
        launch.notes += one_grid_notes(frames)
        playlist = Playlist(iterator_of(frames), "frames", Coloring.of(colors, limits))
        return open_python_frames(playlist, launch)

    try:
        with suppress(OutputClosed), unwinding_on_signals():
            if code := run_opener(PlayScene, open_scene, options):
                raise SystemExit(code)
    except Terminated as ending:
        raise SystemExit(ending.exit_code) from None


class _Showing:
    """Takes the frames of every call to `show`, until the program ends or its prompt comes back."""

    current: "_Showing | None" = None

    def __init__(self, coloring: Coloring) -> None:
        self.pid, self._coloring = os.getpid(), coloring
        self._converter = FrameConverter(coloring)
        self._viewer: Viewer | None = None
        self._last: Frame | None = None
        self._is_watched, self._is_at_a_prompt = can_animate(), hasattr(sys, "ps1")
        atexit.register(self._finish)

    def show(self, picture: object, caption: object) -> None:
        self._last = self._converter.captioned(picture, str(caption))
        if not self._is_watched:
            return
        if not self._viewer:
            setup = Setup(_usual_options(), Path(sys.argv[0]).name, self._coloring)
            on_stdin = self._finish if self._is_at_a_prompt else None
            self._viewer = Viewer(setup._replace(keeps_in_step=True), on_stdin)
        try:
            self._viewer.show(self._last)
        except ViewerClosed as closed:
            if not self._is_at_a_prompt:
                raise SystemExit(closed.code) from None  # a thread is quiet for this class alone
            self._finish()
            raise KeyboardInterrupt from None  # which ends the loop, and not the session

    def _finish(self) -> None:
        if os.getpid() != self.pid or self is not _Showing.current or not self._last:
            return
        _Showing.current = None
        if not self._viewer:
            with suppress(OutputClosed):
                print_lines(rows_of_layers(pictures_of(self._last, self._coloring)))
            return
        fault = None if self._is_at_a_prompt else getattr(sys, "last_value", None)
        with closing(self._viewer), suppress(KeyboardInterrupt, ViewerClosed):
            if not isinstance(fault, KeyboardInterrupt):
                self._viewer.finish(fault)


def _is_a_worker() -> bool:
    """Say whether this process is a child of the one that has the terminal."""
    if _Showing.current:
        return os.getpid() != _Showing.current.pid
    multiprocessing = sys.modules.get("multiprocessing")
    return bool(multiprocessing and multiprocessing.parent_process())


def _usual_options() -> Namespace:
    return parse_options("play", PlayScene, [f"--glyphs={preferred_glyphs().value}"])


def show(
    frame: object,
    caption: object = "",
    *,
    colors: Mapping[Any, Any] | None = None,
    limits: tuple[float, float] | None = None,
) -> None:
    """Add a frame to the player, and return when it wants the next. Quitting ends the program.

    The frames stay to be rewound when the program ends. Without a terminal, the last is printed
    then. `colors` and `limits` are as for `play`, and those of the first call hold.
    """
    if is_loading():
        raise InputError("calls termgrid.show, so run it with python itself")
    if not _is_a_worker():
        _Showing.current = _Showing.current or _Showing(Coloring.of(colors, limits))
        _Showing.current.show(frame, caption)
