"""The status line."""

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import REVERSE
from termgrid.scene import Scene

_SEPARATOR = " | "


def draw_status(
    canvas: Canvas, scene: Scene, frame: int, fps: float, state: str, hint: str
) -> None:
    """Fill the last row. In a narrow window the scene's figures give way first."""
    own = [f"{scene.position_label} {scene.first_number + frame}", f"{fps:.7g} fps", state]
    line = " " + _SEPARATOR.join(filter(None, own))
    room = canvas.width - len(hint) - 3
    if len(line) > room:
        line = " ".join(filter(None, [*own, hint]))
    else:
        for figure in scene.status():
            if len(line) + len(_SEPARATOR) + len(figure) <= room:
                line += _SEPARATOR + figure
        line = f"{line:<{room}}  {hint} "
    canvas.text(0, canvas.height - 1, line.ljust(canvas.width), REVERSE)
