"""The colour picture: live cells shade with age, and dead ones glow on a dark background."""

from collections.abc import Sequence
from functools import lru_cache, reduce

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
from termgrid.life.timeline import MAX_PAST_FRAMES

# Greys, since the darkest blue of 256 colours is strong enough to swamp the cells.
GLOWS = tuple(Ink(Style((grey, grey, grey))) for grey in (28, 38, 48))
# Every change of shade costs an escape sequence, so there are few shades.
# A cell's ink, counted from 1, depends on the generations since it last changed:
#
#     generations   1        2        3-8      9-16     never
#     if it died    bright   bright   dim      faint    none
#     if it lives   newborn  young    young    old      old
_GLOW_LIMITS = 2, 8, MAX_PAST_FRAMES
_SHADE_LIMITS = 1, 8


def shades_and_glows(worlds: Sequence[World], box: Box) -> tuple[Array, Array]:
    """Return two arrays of palette indices: live cells by age, and dead ones by time since death.

    Index 0 means that nothing is drawn. `worlds` is the present and the generations before it, the
    latest first. A cell that is alive in all of them counts as old.
    """
    lives, *earlier = (_alive_in(world, box) for world in worlds)
    changed_within = [np.zeros_like(lives)]  # by the number of generations
    for lived in earlier:
        changed_within.append(changed_within[-1] | (lived ^ lives))

    def count(cells: Array, limits: Sequence[int]) -> Array:
        """Count, for each cell in the mask, the age limits within which it last changed."""
        masks = (cells & changed_within[min(limit, len(earlier))] for limit in limits)
        return reduce(np.add, map(unpacked, masks))

    def unpacked(bits: Array) -> Array:
        return np.unpackbits(bits, axis=1, count=box.width)

    return unpacked(lives) + count(lives, _SHADE_LIMITS), count(~lives, _GLOW_LIMITS)


def draw_glow(area: Canvas, glows: Array, viewport: Viewport) -> None:
    """Draw dead cells' afterglow as the background colour of characters that have none."""
    layer = Canvas(area.width, area.height, area.glyphs)
    draw_cells(layer, glows, GLOWS, viewport.zoom, viewport.folds)
    _put_behind(area, layer.styles & COLOR_BITS)


def draw_field(area: Canvas) -> None:
    """Give a dark background to characters that have none, for the afterglow to fade into."""
    _put_behind(area, color_code(PAPER))


def _put_behind(area: Canvas, colors: Array | int) -> None:
    is_bare = area.styles & (BACKGROUND_BITS | REVERSE_BIT) == 0
    np.copyto(area.styles, area.styles | (colors << BACKGROUND_SHIFT), where=is_bare)


@lru_cache(maxsize=MAX_PAST_FRAMES + 8)
def _alive_in(world: World, box: Box) -> Array:
    """Return the live cells bit-packed, since a pixel view can have a million cells."""
    return np.packbits(world.window(box), axis=1)
