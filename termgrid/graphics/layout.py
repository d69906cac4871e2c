"""Splitting a canvas into the parts that widgets and pictures are drawn in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termgrid.graphics.canvas import Canvas


class Share(NamedTuple):
    """A part that takes what the fixed ones leave, in proportion to `weight`."""

    weight: int = 1


REST = Share()
Extent = int | Share


def rows(canvas: Canvas, *sizes: Extent, gap: int = 0) -> list[Canvas]:
    """Split a canvas from top to bottom. If room is short, the last fixed parts give way first."""
    spans = _split(canvas.height, sizes, gap)
    return [canvas.region(0, top, canvas.width, height) for top, height in spans]


def columns(canvas: Canvas, *sizes: Extent, gap: int = 0) -> list[Canvas]:
    """Split a canvas from left to right, in the same way as `rows`."""
    spans = _split(canvas.width, sizes, gap)
    return [canvas.region(left, 0, width, canvas.height) for left, width in spans]


def middle(canvas: Canvas, width: int | None = None, height: int | None = None) -> Canvas:
    """Return a centred part of that size, or as much of it as there is room for."""
    width = canvas.width if width is None else min(width, canvas.width)
    height = canvas.height if height is None else min(height, canvas.height)
    return canvas.region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)


def inset(canvas: Canvas, across: int = 1, down: int = 0) -> Canvas:
    """Return the canvas less `across` columns at each side and `down` rows at top and bottom."""
    return canvas.region(across, down, canvas.width - 2 * across, canvas.height - 2 * down)


def _split(length: int, sizes: Sequence[Extent], gap: int) -> Iterator[tuple[int, int]]:
    """Yield where each part starts, and how long it is."""
    fixed = sum(size for size in sizes if not isinstance(size, Share))
    weights = sum(size.weight for size in sizes if isinstance(size, Share))
    spare = max(length - fixed - gap * (len(sizes) - 1), 0)
    start = 0
    for size in sizes:
        if isinstance(size, Share):
            taken = spare * size.weight // weights
            spare, weights = spare - taken, weights - size.weight
        else:
            taken = size
        yield start, taken
        start += taken + gap
