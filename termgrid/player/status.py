"""The status line."""

from collections.abc import Sequence

from termgrid.base.numbers import grouped
from termgrid.base.text import Name, clipped, padded, width_of
from termgrid.graphics.camera import CameraLink
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.style import REVERSE
from termgrid.player.playback import TOP_SPEED, Playback
from termgrid.scene import Scene

_SEPARATOR = " | "
_MIN_WIDTH_FOR_FULL_HINTS = 72  # columns; in fewer, the hints are shortened
_MIN_NAME_WIDTH = 8  # columns; a name that would get fewer is left out


def position(scene: Scene, frame: int) -> str:
    return f"{scene.position_label} {grouped(scene.first_number + frame)}"


def speed(scene: Scene, fps: float, real_fps: float | None = None) -> str:
    """Format the playback speed. `real_fps` is given when it falls short of `fps`."""
    if scene.keeps_time and fps != TOP_SPEED:
        return f"{fps / scene.fps:.7g}x"
    real = grouped(float(f"{real_fps or 0:.2g}"))
    if fps == TOP_SPEED:
        return "top speed" if real_fps is None else f"top speed, {real} fps"
    return f"{grouped(fps)} fps" if real_fps is None else f"{real} of {grouped(fps)} fps"


def playback_figures(scene: Scene, playback: Playback) -> list[str]:
    """Return status-line fields: the frame, the speed, and states like "loop" or "paused"."""
    figures = [
        position(scene, playback.frame),
        speed(scene, playback.fps, playback.meter.shortfall),
    ]
    if playback.loops:
        figures.append("loop")
    if playback.paused:
        figures.append("paused")
    elif playback.at_end:
        figures.append("end" if scene.awaited_descriptor() is None else "waiting")
    return figures


def view_figures(camera_link: CameraLink, has_keys: bool = False) -> list[str]:
    """Return a status-line field for each grid that had to be cropped or shrunk."""
    figures = []
    for grid, viewport in zip(camera_link.grids, camera_link.viewports, strict=True):
        whole = grid.target.overview
        left, top, width, height = viewport.cells
        zoom = viewport.zoom
        is_cropped = width < whole.width or height < whole.height
        is_text_as_dots = zoom.is_text and (zoom.level < 1 or zoom.glyphs is not Glyphs.ASCII)
        if is_cropped and grid.target.focus:
            hint = "; hjkl pan" if has_keys else ""
            figures.append(f"cropped from {whole.width}x{whole.height}{hint}")
        elif is_cropped:
            shown = f"{min(width, whole.width)}x{min(height, whole.height)}"
            figures.append(f"{shown} of {whole.width}x{whole.height} from {left},{top}")
        elif is_text_as_dots:
            figures.append("shrunk; z zooms in" if has_keys else "shrunk")
        elif zoom.scale:
            figures.append(zoom.scale)
    return figures


def draw_status(
    canvas: Canvas, own: Sequence[str], figures: Sequence[str], hints: Sequence[str]
) -> None:
    """Draw the status line on the canvas's last row: fields at the left, key `hints` at the right.

    The fields in `own` always show, and those in `figures` follow if they fit. If the line is too
    long, only the last two hints are kept.
    """
    if width_of(_SEPARATOR.join([*own, *figures, *hints])) >= canvas.width:
        hints = hints[-2:]
    line = _status_line(canvas.width, own, figures, hints)
    canvas.text(0, canvas.height - 1, padded(line, canvas.width), REVERSE)


def _status_line(
    width: int, own: Sequence[str], figures: Sequence[str], hints: Sequence[str]
) -> str:
    keys_alone = [hint.split()[0] for hint in hints[-2:-1]]
    hint = "  ".join(hints if width >= _MIN_WIDTH_FOR_FULL_HINTS else [*keys_alone, *hints[-1:]])
    line = " " + _SEPARATOR.join(own)
    room = width - len(hint) - 2
    if width_of(line) > room:
        return " ".join([*own, *hints[-1:]])
    for figure in figures:
        spare = room - width_of(line + _SEPARATOR)
        if width_of(figure) <= spare or (isinstance(figure, Name) and spare >= _MIN_NAME_WIDTH):
            line += _SEPARATOR + clipped(figure, spare)
    return f"{padded(line, room)} {hint} "
