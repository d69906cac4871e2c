"""Running one scene: on the terminal, into a recording, or as a printed result."""

import json
import os
import sys
import time
from collections.abc import Sequence

from termgrid.cli.options import parse_options
from termgrid.cli.registry import load_scene
from termgrid.errors import InputError, only_for
from termgrid.files.launch import Launch
from termgrid.files.progress import tell
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.text import without_controls
from termgrid.player.player import Display, Player
from termgrid.player.seeking import seek_start, start_frame
from termgrid.recording.recorder import record, writer_for
from termgrid.scene import Report, Scene


def can_animate() -> bool:
    """blessed would treat a dumb or unnamed terminal as an xterm."""
    return sys.stdout.isatty() and os.environ.get("TERM", "") not in ("", "dumb", "unknown")


def run_scene(name: str, arguments: Sequence[str]) -> int:
    scene_class = load_scene(name)
    options = parse_options(name, scene_class, arguments)
    if options.record:
        writer_for(options.record)  # refuse a bad name before any long work
    elif options.frames:
        raise only_for("--frames", "--record")
    wants_result = options.print or options.json
    animated = bool(options.record) or (not wants_result and can_animate())
    launch = Launch(options, scene_class.samples(), animated)
    opened = scene_class.open(launch)
    if isinstance(opened, Report):
        if options.record:
            raise InputError("these options give an answer and no animation; leave out --record")
        return _print_report(opened, launch)
    if options.record:
        record(opened, launch, options.record)
        return _print_report(_result(opened, launch) if wants_result else Report((), {}), launch)
    if animated:
        return _watch(opened, launch)
    if not wants_result and sys.stdout.isatty():
        launch.notes.append("TERM names no terminal that can animate, so this is the result only")
    return _print_report(_result(opened, launch), launch)


def start_player(scene: Scene, launch: Launch, display: Display) -> Player:
    options = launch.options
    glyphs = Glyphs(options.glyphs)
    player = Player(scene, time.monotonic, display, options.fps, options.paused, glyphs)
    player.go_to(start_frame(scene, launch.options.at))
    player.say("; ".join(launch.notes))
    return player


def _watch(scene: Scene, launch: Launch) -> int:
    # Importing blessed takes longer than most results do, so only this path pays for it.
    from termgrid.terminal.loop import play
    from termgrid.terminal.session import open_session

    start_frame(scene, launch.options.at)  # refuse a bad --at before the screen is touched
    for note in launch.notes:
        tell(note)
    with open_session() as session:
        play(session, start_player(scene, launch, session.display))
    return 0


def _result(scene: Scene, launch: Launch) -> Report:
    """The scene's report at `--at`, or else its picture."""
    frame = seek_start(scene, launch.options.at)
    if report := scene.report():
        return report
    usual = Display()
    canvas = Canvas(usual.width, usual.height, Glyphs(launch.options.glyphs), colorful=False)
    scene.draw(canvas)
    lines = "\n".join(canvas.lines()).strip("\n").split("\n")
    return Report(lines, {"frame": frame, "status": list(scene.status()), "picture": lines})


def _print_report(report: Report, launch: Launch) -> int:
    if launch.options.json:
        print(json.dumps(dict(report.data)))
    else:
        sys.stdout.writelines(f"{line}\n" for line in report.lines)
    sys.stdout.flush()
    # Notes come last, so that a result that is refused leaves one line in all.
    for note in launch.notes:
        tell(note)
    if report.remark and not launch.options.json:
        print(without_controls(report.remark), file=sys.stderr)
    return report.exit_code
