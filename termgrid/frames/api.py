"""`termgrid.play`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from os import PathLike, fspath

from termgrid.base.streams import OutputClosed
from termgrid.cli.commands import run_opener
from termgrid.cli.options import parse_options
from termgrid.frames.cli import PlayScene, open_python_frames
from termgrid.frames.script import PlayCalled, is_loading, iterator_of
from termgrid.scene import Launch, Scene
from termgrid.terminal.signals import Terminated, unwinding_on_signals


def play(
    frames: Iterable[object] | Callable[[], Iterable[object]],
    *,
    fps: float | None = None,
    at: int | str | None = None,
    paused: bool = False,
    glyphs: str | None = None,
    record: str | PathLike[str] | None = None,
) -> None:
    """Play frames until the person quits. Without a terminal, print the last.

    The options are those of the command. An exception from `frames` is raised again at the end.
    """
    if is_loading():
        raise PlayCalled(frames, fps)
    given = {"fps": fps, "at": at, "glyphs": glyphs, "record": record and fspath(record)}
    arguments = [f"--{name}={value}" for name, value in given.items() if value is not None]
    options = parse_options("play", PlayScene, [*arguments, "--paused"] if paused else arguments)

    def open_scene(launch: Launch) -> Scene:
        return open_python_frames(iterator_of(frames), "frames", None, launch)

    try:
        with suppress(OutputClosed), unwinding_on_signals():
            run_opener(PlayScene, open_scene, options)
    except Terminated as ending:
        raise SystemExit(ending.exit_code) from None
