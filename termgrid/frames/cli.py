"""`termgrid play`'s command line."""

import itertools
import os
import stat
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from termgrid.base import InputError, finish, only_for, quoted
from termgrid.base.option_types import AT_THE_START, option_type, whole_option
from termgrid.files.source import (
    STDIN,
    Sample,
    bundled_folder,
    errors_named,
    open_source,
    read_source,
)
from termgrid.frames.converter import FrameConverter
from termgrid.frames.difference import Side
from termgrid.frames.feed import Feed
from termgrid.frames.output import Output
from termgrid.frames.scene import FramesScene
from termgrid.frames.script import Playlist, defines_a_scene, load_script, playlist_in, scene_in
from termgrid.frames.search import Query
from termgrid.frames.sources import file_bursts
from termgrid.frames.store import MAX_FRAMES
from termgrid.frames.ui.comparison import open_comparison
from termgrid.frames.ui.finder import Matches
from termgrid.frames.viewer.messages import Setup
from termgrid.player.still import report_at
from termgrid.scene import Launch, Report, Scene
from termgrid.scene.contract import last_frame

_EXAMPLES = {
    "sand": "Falling sand, from an array of whole numbers.",
    "maze": "A search through a maze, from rows of text.",
    "heat": "A heat map, from an array of floats.",
    "lights": "Lights Out, a game to click, from a Scene class.",
}
FRAMES_RECORDED = 2000  # unless --frames says otherwise; the input may be endless
_FIRST_FRAME_TIMEOUT = 0.5


class PlayScene(FramesScene):
    """Frames that a program prints, a recording of it, or what a script yields."""

    input_help = "printed frames, an asciicast, a ttyrec, or a Python script"
    menu_order = 1
    prints_frames = True
    takes_terminal_size = True
    examples = """\
  termgrid life --print --frames 50 | termgrid play      printed frames
  termgrid life --frames 50 --record demo.cast
  termgrid play demo.cast          an asciinema recording, at its own pace
  termgrid play sand               a script with frames(), or a Scene class
  termgrid play maze --against maze    compare two runs
  termgrid play maze --find '###' --print"""

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        about = "compare with another run, and go to the first frame that differs"
        parser.add_argument("--against", metavar="INPUT", help=about)
        add_frame_options(parser)

    @classmethod
    def delegate(
        cls, name: str, arguments: Sequence[str]
    ) -> tuple[type[Scene], str, Sequence[str]]:
        """If INPUT is a script that defines a `Scene`, pass the command line to that scene."""
        scripts = {word: Path(word) for word in arguments if word.lower().endswith(".py")}
        for sample in cls.samples():
            if sample.name in arguments[:1] and not Path(sample.name).exists():
                scripts = {sample.name: sample.path}
        script, path = next(iter(scripts.items()), ("", Path()))
        compares = any(word.partition("=")[0] == "--against" for word in arguments)
        if script and not compares and defines_a_scene(path):
            with errors_named(script):
                scene_class = scene_in(load_script(read_source(str(path)), path))
            if scene_class:
                own_arguments = list(arguments)
                own_arguments.remove(script)
                return scene_class, f"{name} {script}", own_arguments
        return cls, name, arguments

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        folder = bundled_folder("examples")
        return [Sample(folder / f"{name}.py", about) for name, about in _EXAMPLES.items()]

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        if launch.options.against:
            return cls._open_comparison(launch)
        name, path, descriptor = cls._opened_input(launch.input_name())
        if descriptor is not None:
            return _open_output(descriptor, name, launch)
        _refuse_unused_size(launch)
        if launch.options.rows or launch.options.split:
            raise only_for("--rows" if launch.options.rows else "--split", "a program's output")
        with errors_named(name):
            module = load_script(read_source(str(path)), path)
            if scene_class := scene_in(module):
                return _open_scene(scene_class, launch)
            playlist = playlist_in(module, launch.notes)
            is_bundled = any(path == sample.path for sample in cls.samples())
            return open_python_frames(playlist, launch, is_bundled)

    @classmethod
    def _opened_input(cls, given: str) -> tuple[str, Path, int | None]:
        """Return an input's name and path, and a file descriptor (None for a Python script)."""
        name, file = open_source(given, cls.samples())
        with file:
            path = Path(file.name) if isinstance(file.name, str) else Path()
            return name, path, None if path.suffix.lower() == ".py" else os.dup(file.fileno())

    @classmethod
    def _open_comparison(cls, launch: Launch) -> Scene | Report:
        other = launch.options.against
        names = launch.input_name(stdin_is_taken=other == STDIN), other
        first, second = (Side(name, cls._feed_of(name, launch)) for name in names)
        return open_comparison(first, second, launch)

    @classmethod
    def _feed_of(cls, given: str, launch: Launch) -> Feed:
        """Open a script, text file or recording named on the command line, and return its `Feed`.

        The frames are read in this process, with no viewer subprocess.
        """
        name, path, descriptor = cls._opened_input(given)
        if descriptor is not None:
            return _output_feed(descriptor, launch)[0]
        with errors_named(name):
            module = load_script(read_source(str(path)), path)
            if scene_class := scene_in(module):
                return Feed(_printed_frames(_open_scene(scene_class, launch), launch))
            playlist = playlist_in(module, launch.notes)
        return playlist.feed()


def _printed_frames(scene: Scene | Report, launch: Launch) -> Iterator[object]:
    """Yield each frame of a scene as the text that `--print` gives."""
    if isinstance(scene, Report):
        yield list(scene.lines)
        return
    for number in itertools.count():
        scene.seek(number)
        if number > last_frame(scene):
            return
        yield list(report_at(scene, number, launch).lines)


def add_frame_options(parser: ArgumentParser) -> None:
    about = "cut a terminal's output into boards, as a pipe's is, for those printed with no pause"
    parser.add_argument("--split", action="store_true", help=about)
    about = "cut the output into boards of this many rows"
    parser.add_argument("--rows", type=whole_option(1, 100_000), metavar="N", help=about)
    about = "start at the first frame with this in its caption or picture; \\n starts a row"
    parser.add_argument(
        "--find", type=option_type(lambda text: Query(text).text), metavar="TEXT", help=about
    )


def _output_feed(descriptor: int, launch: Launch) -> tuple[Feed, Output]:
    bursts = file_bursts(descriptor, launch.notes, launch.options.picture_size)
    output = Output(launch.options.split, launch.options.rows)
    return Feed(output.frames(bursts), output.warning), output


def _open_output(descriptor: int, name: str, launch: Launch) -> Scene:
    is_finite = stat.S_ISREG(os.fstat(descriptor).st_mode)
    feed, output = _output_feed(descriptor, launch)
    fill(feed, launch, is_finite=is_finite)
    launch.screen_size = output.screen_size
    if launch.options.picture_size == output.screen_size:  # --size was used, as for a ttyrec
        launch.options.picture_size = None
    _refuse_unused_size(launch)
    return PlayScene(feed, name).opened(launch)


def _refuse_unused_size(launch: Launch) -> None:
    if launch.options.picture_size and launch.animated and not launch.options.record:
        raise only_for("--size", "a ttyrec, --record or --print")


def open_python_frames(
    playlist: Playlist, launch: Launch, is_bundled: bool = False
) -> Scene | Report:
    """Play frames from Python code in a viewer subprocess, and return a report of its exit code.

    For a bundled example, or frames that are only printed or recorded, return a scene that reads
    them in this process instead.
    """
    options = launch.options
    if playlist.against:
        other = playlist._replace(frames=playlist.against).feed()
        return open_comparison(Side(playlist.name, playlist.feed()), Side("against", other), launch)
    if launch.animated and not (options.record or is_bundled):
        from termgrid.frames.viewer.playing import view  # only this path starts a process

        setup = Setup(options, playlist.name, playlist.coloring, playlist.fps, tuple(launch.notes))
        converter = FrameConverter(playlist.coloring, playlist.conversion)
        return Report((), {}, exit_code=view(playlist.frames, setup, converter))
    is_asked = launch.animated or options.print or options.json or options.find
    if not is_asked and options.at is AT_THE_START:
        launch.start_at = "end"
    feed = playlist.feed()
    fill(feed, launch)
    scene = PlayScene(feed, playlist.name).opened(launch)
    scene.fps = playlist.fps or scene.fps
    return scene


def fill(feed: Feed, launch: Launch, is_all_wanted: bool = False, is_finite: bool = False) -> None:
    """Prefetch the frames that a scene needs before it opens.

    For live playing, start its thread and wait briefly for a first frame. For printing or
    recording, read the frames that are needed now. For a preview, do nothing.
    """
    if launch.animated and not (launch.options.record or launch.is_preview):
        feed.start()
        # Wait, so that empty or invalid input is reported before entering full-screen mode.
        deadline = time.monotonic() + _FIRST_FRAME_TIMEOUT
        for _ in feed.fetch(0):
            if time.monotonic() > deadline:
                break
    elif not launch.is_preview:
        # With --at end, --frames limits reading only if the input may be infinite.
        finds_end = launch.start_at == "end" and (is_finite or launch.options.frames == 1)
        _read_ahead(feed, launch, is_all_wanted, None if finds_end else launch.options.frames)


def _read_ahead(feed: Feed, launch: Launch, is_all_wanted: bool, frames: int | None) -> None:
    """Read the frames that printing or recording needs, and then stop the feed.

    `--json`, `--at end` and `is_all_wanted` need every frame, up to a limit that `frames`
    replaces. `--find` sets `launch.start_at` to the first match.
    """
    options = launch.options
    if options.find:
        launch.start_at = _first_match(feed, options)
    is_from_the_end = launch.start_at == "end"
    at = 0 if is_from_the_end else int(launch.start_at)
    if frames:
        count = at + frames
    elif is_from_the_end or options.json or is_all_wanted:
        count = max(at + 1, MAX_FRAMES // 2)
    else:
        count = at + (FRAMES_RECORDED if options.record else 1)
    finish(feed.fetch(count - 1), "reading frames")
    if count > at + 1 and not frames:
        finish(feed.fetch(count))
        if not feed.has_ended:
            launch.notes.append(f"stopped reading at {feed.count:,} frames; --frames N sets that")
    feed.stop_reading()
    if feed.oldest > at and not is_from_the_end:
        raise InputError(f"--at {at}: frames before {feed.oldest} are gone; add --frames 1")


def _first_match(feed: Feed, options: Namespace) -> int:
    start = 0 if options.at == "end" else options.at
    found = finish(Matches(feed, Query(options.find)).first_from(start), "searching")
    if found is None:
        raise feed.failure or InputError(
            f"none of the {feed.count:,} frames has {quoted(options.find)}"
        )
    return found


def _open_scene(scene_class: type[Scene], launch: Launch) -> Scene | Report:
    """Open the scene that a script defines, with its own options at their defaults."""
    parser = ArgumentParser()
    scene_class.add_arguments(parser)
    options = parser.parse_args([], Namespace(**vars(launch.options) | {"input": None}))
    inner = Launch(options, scene_class.samples(), launch.animated)
    inner.notes = launch.notes
    inner.hints = launch.hints
    inner.is_preview = launch.is_preview
    return scene_class.open(inner)
