"""Which part of a grid shows. Nothing here changes as frames pass or the window is resized."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from termgrid.graphics.box import Box, Cell, ceil_div
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.viewport import Size, Viewport, Zoom, fitting_zoom

_SHORTEST_WITH_RULES = 8  # rows; below that the frame and its labels give way to cells


class Subject(NamedTuple):
    """What a camera needs to know of a grid. The two boxes are found only when they are wanted."""

    overview: Box  # what shows until the person moves the camera
    is_bounded: bool  # whether the overview is all that there is
    to_fit: Callable[[], Box | None]
    to_follow: Callable[[], Box | None]


class Camera(NamedTuple):
    """What is left as None comes from the subject's overview."""

    level: int | None = None
    center: Cell | None = None
    follows: bool = False

    def viewport(self, subject: Subject, size: Size, glyphs: Glyphs) -> Viewport:
        followed = subject.to_follow() if self.follows else None
        center = followed.center if followed else (self.center or subject.overview.center)
        return _viewport(self.level, center, subject.overview, subject.is_bounded, size, glyphs)


class Sight(NamedTuple):
    """A grid, and the part of the whole canvas that it was given."""

    subject: Subject
    stage: Box


class Lens:
    """Carries the player's camera to `draw_grid`, and back again what was drawn with it."""

    def __init__(self, camera: Camera | None = None, target: int = 0) -> None:
        self.sights: list[Sight] = []
        self.viewports: list[Viewport] = []
        self._camera = camera
        self._target = target  # of several grids on one canvas, the one that the camera is on

    def look_at(self, sight: Sight, glyphs: Glyphs) -> Viewport:
        camera = self._camera if len(self.sights) == self._target else None
        self.sights.append(sight)
        self.viewports.append(
            (camera or Camera()).viewport(sight.subject, sight.stage.size, glyphs)
        )
        return self.viewports[-1]


def room_in(size: Size) -> Size:
    """What is left for cells between a rule above and one below."""
    width, height = size
    return width, height - 2 if height >= _SHORTEST_WITH_RULES else height


def with_margin(box: Box) -> Box:
    """Room for a pattern to move, and for rounding to the blocks of a zoomed-out view."""
    across, down = box.width // 14 + 1, box.height // 14 + 1
    return Box(box.left - across, box.top - down, box.width + 2 * across, box.height + 2 * down)


@lru_cache(maxsize=16)
def _viewport(
    level: int | None, center: Cell, overview: Box, is_bounded: bool, size: Size, glyphs: Glyphs
) -> Viewport:
    (width, height), (columns, rows) = size, room_in(size)
    if level is None:
        zoom = fitting_zoom(glyphs, overview.size, size if is_bounded else (columns, rows))
    elif is_bounded:  # the camera may have been set on a larger grid
        zoom = Zoom(glyphs, max(level, fitting_zoom(glyphs, overview.size, size, closest=0).level))
    else:
        zoom = Zoom(glyphs, level)
    if is_bounded:
        whole_columns, whole_rows = zoom.chars_for(*overview.size)
        columns = min(width, whole_columns)
        rows = whole_rows if whole_rows <= height else rows
    across, down = zoom.cells_in(columns, rows)
    left, top = center[0] - across // 2, center[1] - down // 2
    blocks = zoom.blocks_in(columns, rows)
    if is_bounded:
        left = _within(left, overview.left, overview.width - across, zoom)
        top = _within(top, overview.top, overview.height - down, zoom)
        across, down = min(across, overview.width), min(down, overview.height)
        blocks = min(blocks[0], overview.width), min(blocks[1], overview.height)
    area = Box((width - columns) // 2, (height - rows) // 2, columns, rows)
    return Viewport(
        zoom, area, left, top, Box(left, top, *blocks), Box(left, top, across, down).center
    )


def _within(start: int, grid_start: int, cells_unseen: int, zoom: Zoom) -> int:
    """Keep a view on the grid, and on the blocks that start at the grid's edge."""
    offset, block = max(0, min(start - grid_start, cells_unseen)), 1 << zoom.shrink
    return grid_start + ceil_div(offset, block) * block
