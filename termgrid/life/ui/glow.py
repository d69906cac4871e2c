"""The colour picture: live cells shade with age, and dead ones glow on a dark background."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import color_code
from termgrid.graphics.dots import Ink, draw_cells
from termgrid.graphics.image import PAPER
from termgrid.graphics.style import (
    BACKGROUND_BITS,
    BACKGROUND_SHIFT,
    COLOR_BITS,
    REVERSE_BIT,
    Style,
)
from termgrid.graphics.viewport import Viewport
from termgrid.life.engines.world import World
from termgrid.life.timeline import LONGEST_PAST

# Greys, since the darkest blue of 256 colours is strong enough to swamp the cells.
GLOWS = tuple(Ink(Style((grey, grey, grey))) for grey in (28, 38, 48))
# Every change of shade costs bytes on its way to the terminal, so there are few.
# These tables give an ink, counted from 1, for the generations since a cell last changed:
#
#     generations   1        2        3-8      9-16     never
#     if it died    bright   bright   dim      faint    none
#     if it lives   newborn  young    young    old      old
_GLOW_AFTER = np.repeat(np.array([0, 3, 2, 1, 0], np.uint8), [1, 2, 6, LONGEST_PAST - 8, 1])
_SHADE_AT = np.repeat(np.array([0, 3, 2, 1], np.uint8), [1, 1, 7, LONGEST_PAST])


def shades_and_glows(worlds: Sequence[World], box: Box) -> tuple[Array, Array]:
    """Return two arrays of ink numbers: live cells' shades and dead cells' glows. 0 is no ink.

    `worlds` is the present and the generations before it, the latest first. A cell that is alive in
    all of them counts as old.
    """
    lives, *earlier = (_alive_in(world, box) for world in worlds)
    is_unchanged = np.ones(lives.shape, bool)
    since = np.ones(lives.shape, np.uint8)
    for lived in earlier:
        is_unchanged &= lived == lives
        since += is_unchanged.view(np.uint8)
    since[is_unchanged] = LONGEST_PAST + 1
    return _SHADE_AT.take(since) * lives, _GLOW_AFTER.take(since) * ~lives


def draw_glow(area: Canvas, glows: Array, viewport: Viewport) -> None:
    """Put the glow behind whatever has been drawn."""
    layer = Canvas(area.width, area.height, area.glyphs)
    draw_cells(layer, glows, GLOWS, viewport.zoom, viewport.folds)
    _put_behind(area, layer.styles & COLOR_BITS)


def draw_field(area: Canvas) -> None:
    """Put a dark colour behind whatever has been drawn, for the glow to fade into."""
    _put_behind(area, color_code(PAPER))


def _put_behind(area: Canvas, colors: Array | int) -> None:
    is_bare = area.styles & (BACKGROUND_BITS | REVERSE_BIT) == 0
    np.copyto(area.styles, area.styles | (colors << BACKGROUND_SHIFT), where=is_bare)


@lru_cache(maxsize=LONGEST_PAST + 8)
def _alive_in(world: World, box: Box) -> Array:
    return world.window(box) > 0
