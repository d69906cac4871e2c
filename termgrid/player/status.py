"""The status line."""

from collections.abc import Sequence

from termgrid.base.text import padded, width_of
from termgrid.graphics.camera import CameraLink
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import REVERSE
from termgrid.player.playback import TOP_SPEED
from termgrid.scene import Scene

_SEPARATOR = " | "
_ROOMY = 72  # columns


def position(scene: Scene, frame: int) -> str:
    return f"{scene.position_label} {scene.first_number + frame}"


def speed(scene: Scene, fps: float, real_fps: float | None = None) -> str:
    """Return the speed in words. `real_fps` is given when it falls short of `fps`."""
    if scene.keeps_time and fps != TOP_SPEED:
        return f"{fps / scene.fps:.7g}x"
    real = f"{float(f'{real_fps or 0:.2g}'):.7g}"
    if fps == TOP_SPEED:
        return "top speed" if real_fps is None else f"top speed, {real} fps"
    return f"{fps:.7g} fps" if real_fps is None else f"{real} of {fps:.7g} fps"


def view_figures(camera_link: CameraLink) -> list[str]:
    """Return a status figure for each grid that `draw_grid` had to crop or shrink."""
    figures = []
    for grid, viewport in zip(camera_link.grids, camera_link.viewports, strict=True):
        whole, (left, top, width, height) = grid.target.overview, viewport.cells
        if width < whole.width or height < whole.height:
            shown = f"{min(width, whole.width)}x{min(height, whole.height)}"
            figures.append(f"{shown} of {whole.width}x{whole.height} from {left},{top}")
        elif viewport.zoom.scale:
            figures.append(viewport.zoom.scale)
    return figures


def draw_status(
    canvas: Canvas, own: Sequence[str], figures: Sequence[str], hints: Sequence[str]
) -> None:
    """Fill the last row. In a narrow window the first hints give way, and then the `figures`."""
    line = _status_line(canvas.width, own, figures, hints)
    canvas.text(0, canvas.height - 1, padded(line, canvas.width), REVERSE)


def _status_line(
    width: int, own: Sequence[str], figures: Sequence[str], hints: Sequence[str]
) -> str:
    hint = "  ".join(hints if width >= _ROOMY else hints[-1:])
    line, room = " " + _SEPARATOR.join(own), width - len(hint) - 3
    if width_of(line) > room:
        return " ".join([*own, *hints[-1:]])
    for figure in figures:
        if width_of(longer := line + _SEPARATOR + figure) <= room:
            line = longer
    return f"{padded(line, room)}  {hint} "
