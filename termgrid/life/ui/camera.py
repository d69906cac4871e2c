"""Which part of the world shows. Nothing here changes as frames pass or the window is resized."""

from typing import NamedTuple

from termgrid.graphics.box import Box, Cell
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.viewport import Viewport, Zoom
from termgrid.life.field import USUAL_FIELD
from termgrid.life.timeline import Timeline

_SHORTEST_WITH_RULES = 8  # rows; below that the title and the sparkline give way to cells


class Camera(NamedTuple):
    """What is left as None comes from the overview: the field, or all that has lived so far."""

    level: int | None = None
    center: Cell | None = None
    follows: bool = False

    def viewport(self, timeline: Timeline, size: tuple[int, int], glyphs: Glyphs) -> Viewport:
        world, (width, height) = timeline.world, size
        overview = _overview(timeline)
        room = height - 2 if height >= _SHORTEST_WITH_RULES else height
        if self.level is None:
            rows = height if world.field.is_finite else room
            zoom = Zoom.fitting(glyphs, (overview.width, overview.height), (width, rows))
        else:
            zoom = Zoom(glyphs, self.level)
        followed = world.bounds() if self.follows else None
        x, y = followed.center if followed else self.center or overview.center
        across, down = zoom.cells_in(width, room)
        columns, rows, left, top = width, room, x - across // 2, y - down // 2
        if world.field.is_finite:
            box = world.field.box
            whole_columns, whole_rows = zoom.chars_for(box.width, box.height)
            columns, rows = min(width, whole_columns), whole_rows if whole_rows <= height else room
            left = _within(left, box.left, box.width, across, zoom.shrink)
            top = _within(top, box.top, box.height, zoom.cells_in(0, rows)[1], zoom.shrink)
        return Viewport(
            zoom, (width - columns) // 2, (height - rows) // 2, columns, rows, left, top
        )


def center_of(viewport: Viewport) -> Cell:
    across, down = viewport.zoom.cells_in(viewport.columns, viewport.rows)
    return viewport.left + across // 2, viewport.top + down // 2


def fitting(box: Box, size: tuple[int, int], glyphs: Glyphs) -> Camera:
    """As close as shows all of `box`."""
    box = _with_margin(box)
    zoom = Zoom.fitting(glyphs, (box.width, box.height), (size[0], size[1] - 2))
    return Camera(zoom.level, box.center)


def _overview(timeline: Timeline) -> Box:
    if timeline.world.field.is_finite:
        return timeline.world.field.box
    boxes = [census.bounds for census in timeline.censuses() if census.bounds]
    seen = boxes[0] if boxes else timeline.world.bounds() or USUAL_FIELD.box
    for box in boxes:
        seen = seen.union(box)
    # A small pattern starts in a view of the usual field's size, which need not move at once.
    usual = USUAL_FIELD.box
    return usual if usual.holds(seen) else _with_margin(seen)


def _with_margin(box: Box) -> Box:
    """Room for growth between censuses, and for rounding to the blocks of a zoomed-out view."""
    across, down = box.width // 14 + 1, box.height // 14 + 1
    return Box(box.left - across, box.top - down, box.width + 2 * across, box.height + 2 * down)


def _within(start: int, field_start: int, field_length: int, shown: int, shrink: int) -> int:
    """Keep a view on the field, and on the grid of blocks that starts at the field's edge."""
    offset = max(0, min(start - field_start, field_length - shown))
    return field_start - (-offset >> shrink << shrink)
