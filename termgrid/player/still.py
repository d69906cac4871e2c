"""Rendering a scene's current frame as a `Report`, for printing."""

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import (
    GLYPH_CHOICES,
    Glyphs,
    characters_for,
)
from termgrid.graphics.viewport import Size, Zoom
from termgrid.player.settings import Display
from termgrid.player.status import view_figures
from termgrid.scene import Launch, Report, Scene

_MAX_CHARACTERS = 25_000_000
_MAX_TRIES = 12  # a scene may pass on only part of each enlargement to its grid


def report_at(scene: Scene, frame: int, launch: Launch) -> Report:
    """Return the printable result of a scene that has already been moved to `frame`.

    It is the scene's own report if it has one, and otherwise its picture as lines of text.
    """
    options = launch.options
    if report := scene.report():
        if options.picture_size and not options.record:
            launch.notes.append("--size is left out: this result is not a picture of the window")
        return report
    glyphs = characters_for(GLYPH_CHOICES[options.glyphs])
    size = options.picture_size
    canvas = _drawn(scene, size, glyphs) if size else _drawn_whole(scene, glyphs)
    launch.notes += view_figures(canvas.camera_link)
    lines = "\n".join(canvas.lines()).strip("\n").split("\n")
    return Report(lines, {"frame": frame, "status": list(scene.status()), "picture": lines})


def _drawn(scene: Scene, size: Size, glyphs: Glyphs) -> Canvas:
    canvas = Canvas(*size, glyphs, colorful=False)
    scene.draw(canvas)
    return canvas


def _drawn_whole(scene: Scene, glyphs: Glyphs) -> Canvas:
    """Draw the scene on a canvas of the default size, enlarged if needed to show every cell.

    If no canvas within the size limit shows them all, return the one of the default size.
    """
    usual = Display()
    first = _drawn(scene, (usual.width, usual.height), glyphs)
    if not view_figures(first.camera_link):
        return first
    canvas = first
    for _ in range(_MAX_TRIES):
        columns, rows = _extra_size_needed(canvas)
        if not (columns or rows):
            return canvas
        if (canvas.width + columns) * (canvas.height + rows) > _MAX_CHARACTERS:
            break
        canvas = _drawn(scene, (canvas.width + columns, canvas.height + rows), glyphs)
    return first if view_figures(canvas.camera_link) else canvas


def _extra_size_needed(canvas: Canvas) -> Size:
    """Return the columns and rows to add so that every grid fits, with its border.

    In ASCII, each cell needs a whole character.
    """
    zoom = Zoom(canvas.glyphs, 1 if canvas.glyphs is Glyphs.ASCII else 0)
    columns, rows = 0, 0
    for grid in canvas.camera_link.grids:
        width, height = zoom.chars_for(*grid.target.overview.size)
        columns += max(0, width + 2 - grid.stage.width)
        rows += max(0, height + 2 - grid.stage.height)
    return columns, rows
