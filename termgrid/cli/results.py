"""Printing a scene's result, for `--print`, `--json` or a pipe."""

from termgrid.base.streams import print_lines, print_message, write_stderr
from termgrid.base.text import without_controls
from termgrid.player.still import report_at
from termgrid.scene import Launch, Report, Scene
from termgrid.scene.seeking import seek_start


def result_of(scene: Scene, launch: Launch) -> Report:
    """Move the scene to the frame of `--at`, and return its report, or else its picture as text.

    Remarks for the user are added to `launch.notes`.
    """
    options = launch.options
    frame = seek_start(scene, launch.start_at)
    if isinstance(options.at, int) and frame < options.at:
        launch.notes.append(f"--at {options.at}: it ended at frame {frame}")
    return report_at(scene, frame, launch)


def print_report(report: Report, launch: Launch) -> int:
    """Print the report on stdout and the notes on stderr, and return the exit code."""
    import json  # imported lazily, for faster start-up

    print_lines([json.dumps(dict(report.data))] if launch.options.json else report.lines)
    # Notes come last, so that if the result raises an error, the error is the only line printed.
    for note in launch.hints + launch.notes:
        print_message(note)
    if report.remark and not launch.options.json:
        write_stderr("".join(f"{without_controls(line)}\n" for line in report.remark.split("\n")))
    return report.exit_code
