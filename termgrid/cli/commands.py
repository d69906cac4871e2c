"""Running one scene: on the terminal, into a recording, or as a printed result."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from termgrid.base import InputError, finish, only_for
from termgrid.base.errors import Interruption
from termgrid.base.streams import diverting_prints, print_message, stdout
from termgrid.cli.options import parse_options, preferred_glyphs
from termgrid.cli.registry import load_scene
from termgrid.cli.results import print_report, result_of
from termgrid.cli.starting import settings_of
from termgrid.files.source import STDIN, input_would_be_lost
from termgrid.graphics.glyphs import (
    GLYPH_CHOICES,
    Glyphs,
)
from termgrid.player.settings import Display
from termgrid.scene import Launch, Report, Scene
from termgrid.terminal.capabilities import can_animate


def run_scene(name: str, arguments: Sequence[str]) -> int:
    with diverting_prints():
        scene_class, name, arguments = load_scene(name).delegate(name, arguments)
    return run_opener(scene_class, scene_class.open, parse_options(name, scene_class, arguments))


def run_opener(
    scene_class: type[Scene], open_scene: Callable[[Launch], Scene | Report], options: Namespace
) -> int:
    """Open a scene, then play, record or print it as the options ask. Return the exit code."""
    plays = not (options.record or options.print or options.json) and can_animate()
    _check_option_conflicts(options, plays, scene_class)
    options.glyphs = options.glyphs or (preferred_glyphs() if plays else Glyphs.ASCII).value
    launch = Launch(options, scene_class.samples(), animated=plays or bool(options.record))
    if options.record and options.record in launch.input_files:
        raise input_would_be_lost(options.record)
    if plays and (folder := _named_folder(scene_class, launch)):
        from termgrid.cli.menu.browse import browse  # imports blessed, which is slow
        from termgrid.cli.menu.folder import folder_menu

        browse(folder_menu(scene_class, folder, options), GLYPH_CHOICES[options.glyphs])
        return 0
    with diverting_prints(), launch.cleanup, _reporting_if_interrupted(launch):
        opened = open_scene(launch)
        if isinstance(opened, Scene):
            exit_code = _watch(opened, launch) if plays else _run_headless(opened, launch)
            final_report = opened.wind_up()
            return print_report(final_report, launch) if plays and final_report else exit_code
        if options.record:
            raise InputError("these options give an answer and no animation; leave out --record")
        return print_report(opened, launch)


@contextmanager
def _reporting_if_interrupted(launch: Launch) -> Iterator[None]:
    """Print the partial result, if there is one, when the block is interrupted."""
    try:
        yield
    except (KeyboardInterrupt, Interruption):
        if launch.result_so_far:
            print_report(launch.result_so_far(), launch)
        raise


def _named_folder(scene_class: type[Scene], launch: Launch) -> Path | None:
    """Return the command's INPUT argument as a path if it names a folder to browse, or else None.

    Return None too if a bundled file has that name, or if the options ask for a printed result.
    """
    name = launch.options.input if scene_class.input_suffixes else None
    taken = [STDIN, *(sample.name for sample in scene_class.samples())]
    if not name or name in taken or not os.path.isdir(name):  # noqa: PTH112
        return None
    return None if scene_class.answers_outright(launch.options) else Path(name)


def _run_headless(scene: Scene, launch: Launch) -> int:
    """Record the scene or print its result, or both, without playing it on a terminal."""
    options = launch.options
    wants_result = options.print or options.json
    if options.record:
        _record(scene, launch)
        return print_report(result_of(scene, launch) if wants_result else Report((), {}), launch)
    if not wants_result and stdout().isatty():
        launch.notes.append("TERM names no terminal that can animate, so this is the result only")
    return print_report(result_of(scene, launch), launch)


def _check_option_conflicts(options: Namespace, plays: bool, scene_class: type[Scene]) -> None:
    """Raise `InputError` for incompatible options, before any slow work starts."""
    if options.record:
        from termgrid.recording.recorder import check_format

        check_format(options.record)
    elif options.frames and not (plays or scene_class.prints_frames):
        raise only_for("--frames", "--record or a terminal")
    if options.records_interpolation and not options.record:
        raise only_for("--glide", "--record")
    if options.picture_size and plays and not scene_class.takes_terminal_size:
        raise only_for("--size", "--record or --print")


def _record(scene: Scene, launch: Launch) -> None:
    from termgrid.recording.recorder import (  # imported lazily, for faster start-up
        RecordingSettings,
        recording,
        recording_pixels,
    )

    path = launch.options.record
    if animation := scene.animation(launch):
        steps = recording_pixels(animation, launch.options.fps or scene.fps, path)
        launch.notes.append(finish(steps, f"recording {path.name}"))
        return
    size = launch.options.picture_size or launch.screen_size or ()
    display = Display(*size)._replace(colorful=not os.environ.get("NO_COLOR"))
    glides = bool(launch.options.records_interpolation)
    film = RecordingSettings(display, glides, is_a_screen=size == launch.screen_size)
    steps = recording(scene, settings_of(scene, launch), film, path)
    launch.notes.append(finish(steps, f"recording {path.name}"))


def _watch(scene: Scene, launch: Launch) -> int:
    # Imported lazily, since importing blessed takes longer than computing most results.
    from termgrid.cli.menu.browse import watch

    settings = settings_of(scene, launch)  # rejects an invalid --at before the screen changes
    for note in launch.notes:
        print_message(note)
    launch.notes.clear()
    launch.hints.clear()
    watch(scene, launch, settings)
    return 0
