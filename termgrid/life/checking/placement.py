"""Where a program's field may lie on its boards, which need not show all of it, or its edges."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import bounds_of
from termgrid.life.checking.boards import Board, cut_to, extent_of, is_most_of
from termgrid.life.checking.layout import Layout
from termgrid.life.field import USUAL_FIELD, Field

_FAR = 100  # cells beyond the picture, which is as good as no edge
_TIGHTEST = 3  # cells across, in which anything soon dies or repeats
_BORDER = 4  # cells, on both sides together


class Placement(NamedTuple):
    """Holds the field and the part of it that shows, counted from a board's top left."""

    field: Box
    view: Box

    @property
    def shown(self) -> tuple[slice, slice]:
        """Return the index of the view in an array of the field."""
        return self.view.slices_in(self.field)

    @property
    def is_mostly_shown(self) -> bool:
        return 2 * self.view.width > self.field.width and 2 * self.view.height > self.field.height

    @property
    def is_endless(self) -> bool:
        return self.view.left - self.field.left >= _FAR or self.view.top - self.field.top >= _FAR

    def is_plausible(self, layout: Layout) -> bool:
        """Say whether it holds most of the start, and most of a picture whose cells are marked."""
        is_half = (2 * np.array(self.field.size) > (layout.width or 0, layout.height or 0)).all()
        fills_the_picture = layout.is_blank or bool(is_half)
        start = layout.sighting.template.reading.cells
        is_framed = self.field.size == (layout.width, layout.height) and not layout.period
        is_roomy = min(self.field.size) > _TIGHTEST or is_framed
        return is_roomy and fills_the_picture and is_most_of(self.start(layout), start)

    def start(self, layout: Layout) -> Board:
        """Return the start on this field. It wraps round if it would fit, and else is cut."""
        cells, box = layout.sighting.template.reading.cells, layout.start_box
        if box.width > self.field.width or box.height > self.field.height:
            return cut_to(self.field, cells, box[:2])
        shift = box.top - self.field.top, box.left - self.field.left
        return np.roll(cut_to(self.field, cells, self.field[:2]), shift, (0, 1))


def placements(
    layout: Layout, boards: Sequence[Board], named: Field | None
) -> tuple[list[Placement], list[Placement]]:
    """Return those of an expected size, the likeliest first, and those of any other size."""
    whole = reduce(Box.union, map(extent_of, boards))
    used = reduce(Box.union, [*filter(None, map(bounds_of, boards))] or [NO_BOX])
    typed = [layout.start_box] * layout.sighting.template.reading.has_size
    size = (named or USUAL_FIELD).box.size
    centered = (whole.width - size[0]) // 2, (whole.height - size[1]) // 2
    sized = [Box(*corner, *size) for corner in (centered, (0, 0), used[:2])[not layout.has_edges :]]
    # A picture that is nearly the start's size is likelier to have a border in or over its cells.
    is_near = any(np.abs(np.subtract(box.size, whole.size)).max() <= _BORDER for box in typed)
    framed = [whole] * layout.has_edges
    expected = [*typed, *framed, *sized] if is_near else [*framed, *typed, *sized]
    expected = [box for box in expected if not named or box.size == size]
    endless = Box(-_FAR, -_FAR, whole.width + 2 * _FAR, whole.height + 2 * _FAR)
    kinds = [*expected[:1], whole, used, endless]
    mixed = (Box(x.left, y.top, x.width, y.height) for x, y in product(kinds, repeat=2))
    others = [box for box in (whole, *typed, *mixed) if box not in expected]

    def viewed(fields: list[Box]) -> list[Placement]:
        held = (field for field in fields if field.holds(used))
        found = (Placement(f, view) for f in held for view in _views(f, whole, used, layout))
        return [each for each in dict.fromkeys(found) if each.is_plausible(layout)]

    return [each for each in viewed(expected) if each.is_mostly_shown], viewed(others)


def _views(field: Box, whole: Box, used: Box, layout: Layout) -> Iterator[Box]:
    """A blank margin below or to the right may be empty cells, or cut off by a small terminal."""
    reach = whole if Placement(field, whole).is_endless else field
    shown = Box(0, 0, layout.width or reach.right, layout.height or reach.bottom)
    view = field.overlap(shown) or field
    yield view
    if layout.is_blank:
        width, height = used.right - view.left, used.bottom - view.top
        yield view._replace(
            width=width if 2 * width > view.width else view.width,
            height=height if 2 * height > view.height else view.height,
        )
