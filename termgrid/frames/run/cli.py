"""`termgrid run`'s command line."""

import math
import os
from argparse import REMAINDER, ArgumentParser, Namespace
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from termgrid.base import InputError
from termgrid.base.option_types import AT_THE_START, MAX_TERMINAL_SIDE, size_option
from termgrid.files.source import errors_named, input_would_be_lost, stdin_is_redirected
from termgrid.frames.cli import add_frame_options, fill
from termgrid.frames.feed import Feed
from termgrid.frames.output import Output
from termgrid.frames.scene import FramesScene
from termgrid.scene import Launch, Scene
from termgrid.vt import TERM
from termgrid.vt.emulator import Colors, Emulator

if TYPE_CHECKING:
    from termgrid.vt.program import Program

UNSEEN_SIZE = (120, 40)  # the default without a window; fits 80x25 plus a border
# Idle and total timeouts for a program that is not shown live.
_SILENCE_SECONDS = 10
_TOTAL_SECONDS = 30


class RunScene(FramesScene):
    """Any terminal program, live: Ctrl-] holds it, to rewind, step and search."""

    is_in_menu = False
    prints_frames = True
    examples = """\
  termgrid run sh                         keys go to it, until Ctrl-]
  termgrid run --size 200x60 ls -l        on a terminal larger than the window
  termgrid run --save count.cast seq 100
  termgrid run --keys 'hello\\n' --at end --print head -1"""

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        add = parser.add_argument
        about = "the program and its own arguments; termgrid's options go before it"
        add("command", nargs=REMAINDER, metavar="COMMAND ...", help=about)
        about = "type this, a line each time that the program goes quiet; \\n ends a line"
        add("--keys", default="", metavar="TEXT", help=about)
        about = "keep the program's output, to replay with `termgrid play`"
        add("--save", type=Path, metavar="FILE.cast", help=about)
        unseen = "{}x{}".format(*UNSEEN_SIZE)
        about = f"the program's terminal (default: what fits the window, or {unseen} with none)"
        add("--size", type=size_option, metavar="COLUMNSxROWS", help=about)
        add_frame_options(parser)

    @classmethod
    def open(cls, launch: Launch) -> Scene:
        options = launch.options
        command = options.command[1:] if options.command[:1] == ["--"] else options.command
        if not command:
            raise InputError("give a command to run, as in `termgrid run ./my_life`")
        if options.save and options.save.suffix.lower() != ".cast":
            raise InputError(f"{options.save}: the name must end in .cast")
        if options.save and options.record and realpath(options.save) == realpath(options.record):
            raise InputError("--save and --record need a file each")
        if options.save and options.save in launch.input_files:
            raise input_would_be_lost(options.save)
        if not hasattr(os, "openpty"):
            advice = "pipe the program into `termgrid play`"
            raise InputError(f"this system has no pseudo-terminals; {advice}")
        return _open_program(command, launch)


def _open_program(command: list[str], launch: Launch) -> Scene:
    from termgrid.frames.run.scene import ProgramScene, frames_of  # which needs termios

    options = launch.options
    is_watched = launch.animated and not options.record
    program, emulator = _start(command, options, is_watched)
    launch.cleanup.callback(program.stop)  # also saves the cast after Ctrl-C or a signal
    output = Output(options.split, options.rows, emulator)
    feed = Feed(frames_of(program, output), output.warning, is_held=lambda: program.is_held)
    fill(feed, launch, is_all_wanted=bool(options.save))
    launch.screen_size = output.screen_size
    if not is_watched:
        program.stop()
    if program.why_stopped:
        launch.notes.append(f"stopped the program, as {program.why_stopped}")
    scene = ProgramScene(feed, Path(command[0]).name, program, emulator, output)
    if options.record and not (options.print or options.json):
        launch.notes += scene.last_output()
    if is_watched and not options.frames:
        scene.start_live(hold_at=_frame_to_hold_at(options))
        launch.start_at = 0
    return scene.opened(launch)


def _start(command: list[str], options: Namespace, is_watched: bool) -> tuple["Program", Emulator]:
    """Start the command on a pseudo-terminal, with an emulator that answers its queries."""
    # These need termios, and `termgrid list` must work without it.
    from termgrid.vt.host import as_typed, ask_for_colors, term_to_announce
    from termgrid.vt.program import Program, Timeouts

    def size_now() -> tuple[int, int]:
        return options.size or (_window_size() if is_watched else UNSEEN_SIZE)

    colors, typed_ahead = ask_for_colors() if is_watched else (Colors(), b"")
    with errors_named("run"):
        emulator = Emulator(size_now(), colors)
    is_counted = options.frames or (options.at != "end" and options.at > 0)
    unwatched = Timeouts(_SILENCE_SECONDS, math.inf if is_counted else _TOTAL_SECONDS)
    timeouts = Timeouts() if is_watched else unwatched
    stdin = 0 if stdin_is_redirected() else None
    term = term_to_announce() if is_watched else TERM
    program = Program(command, size_now, options.keys, options.save, timeouts, stdin, term)
    emulator.on_reply(program.send)
    program.send(as_typed(typed_ahead, emulator, corner=lambda: (0, 0)))
    return program, emulator


def _frame_to_hold_at(options: Namespace) -> int | None:
    is_chosen = options.paused or options.at is not AT_THE_START
    return options.at if is_chosen and options.at != "end" else None


def _window_size() -> tuple[int, int]:
    """Return the window's size without the timeline and the status line."""
    columns, rows = 0, 0
    with suppress(OSError):
        columns, rows = os.get_terminal_size(1)
    columns = columns or 80
    rows = max((rows or 24) - 2, 1)
    return min(columns, MAX_TERMINAL_SIDE), min(rows, MAX_TERMINAL_SIDE)
