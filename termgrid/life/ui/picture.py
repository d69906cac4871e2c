"""Drawing the cells, and the frame, title and sparkline around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.text import clipped
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import draw_cells, draw_density
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.layout import inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, Style
from termgrid.graphics.viewport import Viewport, averaged
from termgrid.graphics.widgets import Line, draw_backdrop, draw_line, label, short_number, sparkline
from termgrid.life.core.nodes import Cells
from termgrid.life.shapes.shape import Indices
from termgrid.life.timeline import Timeline
from termgrid.life.ui.editing.stamps import Patch
from termgrid.life.ui.inks import inks_of

_WIDEST_SHIFT = 62  # a block any wider holds a whole stamp
_SPARKLINE_WIDTH = 32
_CAPTION_ROWS = 3
_NARROWEST_LABELS = 72
_LONGEST_RULE = 32


def draw_world(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, ghosts: list[Patch], is_editing: bool
) -> None:
    area, box, zoom = canvas.region(*viewport.area), viewport.blocks, viewport.zoom
    world = timeline.world
    if zoom.level < 0:
        shares = world.density(box, zoom.shrink) if zoom.shrink else world.window(box) > 0
        draw_density(area, averaged(shares, zoom.quarter_blocks), keeps_shapes=zoom.shrink <= 2)
        for ghost in ghosts[-1:]:  # from so far, what is being rubbed out may stay
            _draw_distant_ghost(area, viewport, ghost)
        return
    # Square cells are solid, except where brackets help to count them.
    is_solid = zoom.glyphs is Glyphs.ASCII and zoom.level > (2 if is_editing else 1)
    inks, kinds = inks_of(world.rule, is_solid), world.window(box)
    if world.rule.states > 2:
        kinds = kinds.astype("uint16")  # the ghost may come after 255 states
    elif past := timeline.past():
        kinds += kinds > past[0].window(box)
    for ghost in ghosts:
        ys, xs, states = _in_view(ghost, viewport)
        kinds[ys, xs] = np.where(states > 0, np.where(kinds[ys, xs], kinds[ys, xs], len(inks)), 0)
    draw_cells(area, kinds, inks, zoom, viewport.folds)


def _in_view(ghost: Patch, viewport: Viewport) -> tuple[Indices, Indices, Cells]:
    """Return the row and column of each visible cell's block, and the cells' states."""
    (left, top, width, height), shrink = viewport.blocks, viewport.zoom.shrink
    (x, y), xs, ys, states = ghost.within(Box(left, top, width << shrink, height << shrink))

    def blocks(places: Indices, offset: int) -> Indices:
        """Return each place's block, adding only a remainder of an offset too large for numpy."""
        if not len(places):
            return places
        whole, rest = divmod(offset, 1 << shrink)
        return whole + ((places + rest) >> shrink if shrink < _WIDEST_SHIFT else places * 0)

    return blocks(ys, y - top), blocks(xs, x - left), states


def _draw_distant_ghost(area: Canvas, viewport: Viewport, ghost: Patch) -> None:
    ys, xs, _ = _in_view(ghost, viewport)
    shares = np.zeros((viewport.blocks.height, viewport.blocks.width))
    shares[ys, xs] = 1
    layer = Canvas(area.width, area.height, area.glyphs)
    draw_density(layer, averaged(shares, viewport.zoom.quarter_blocks), keeps_shapes=True)
    is_ghost = layer.chars != SPACE
    area.chars[is_ghost], area.styles[is_ghost] = layer.chars[is_ghost], Style(Color.AMBER).code


class _Surround(NamedTuple):
    area: Box
    title: str
    setting: str
    populations: tuple[int, ...]
    scale: str
    caption: str


def draw_surround(
    canvas: Canvas, timeline: Timeline, viewport: Viewport, title: str, caption: str
) -> None:
    """Draw, before the cells, the frame and whichever labels have room outside the viewport."""
    world = timeline.world
    populations = (*(sample.population for sample in timeline.samples()), world.population)
    history = populations if len(set(populations)) > 1 else ()
    setting = f"{clipped(world.rule.title, _LONGEST_RULE)}, {world.field.description}"
    surround = _Surround(viewport.area, title, setting, history, viewport.zoom.scale, caption)
    draw_backdrop(canvas, _draw_surround, surround)


def _draw_surround(canvas: Canvas, surround: _Surround) -> None:
    area = surround.area
    canvas.frame(*area)
    labels = inset(middle(canvas, width=max(area.width, _NARROWEST_LABELS)), 2)
    # Labels that are wider than the frame stand clear of it, if there is room.
    clearance = int(area.width < _NARROWEST_LABELS and area.top > 1)
    title_rows = min(area.top, 1)
    between = area.height + 2 * clearance
    margin = area.top - clearance - title_rows
    _, above, _, below, _, words = rows(labels, margin, title_rows, between, 1, 1, _CAPTION_ROWS)
    width = labels.width
    draw_line(above, label(surround.title, BOLD, width), label(surround.setting, FAINT, width))
    draw_line(below, _history(surround.populations, below), label(surround.scale, FAINT, width))
    words.paragraph(0, surround.caption[:300], FAINT)


def _history(populations: Sequence[int], canvas: Canvas) -> Line:
    if not populations:
        return []
    line = sparkline(populations, min(_SPARKLINE_WIDTH, canvas.width // 4), canvas.glyphs)
    scale = f"{short_number(min(populations), 6)} to {short_number(max(populations), 6)}"
    return [(" population ", FAINT), (line, Style(Color.CYAN)), (f" {scale} ", FAINT)]
