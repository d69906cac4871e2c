"""Splitting a canvas into the parts that widgets and pictures are drawn in."""

from collections.abc import Iterator, Sequence
from typing import Final

from termgrid.graphics.canvas import Canvas

REST: Final = None  # as a size: an equal share of what the fixed parts leave


def rows(canvas: Canvas, *sizes: int | None, gap: int = 0) -> list[Canvas]:
    """Split a canvas from top to bottom into parts of the given heights, `gap` rows apart.

    Parts whose height is `REST` share the rest. If the canvas is too short, the last parts with a
    fixed height shrink first.
    """
    spans = _split(canvas.height, sizes, gap)
    return [canvas.region(0, top, canvas.width, height) for top, height in spans]


def columns(canvas: Canvas, *sizes: int | None, gap: int = 0) -> list[Canvas]:
    """Split a canvas from left to right into parts of the given widths, `gap` columns apart.

    Parts whose width is `REST` share the columns that are left over.
    """
    spans = _split(canvas.width, sizes, gap)
    return [canvas.region(left, 0, width, canvas.height) for left, width in spans]


def middle(canvas: Canvas, width: int | None = None, height: int | None = None) -> Canvas:
    """Return a centred region of the given size, limited to the size of the canvas."""
    width = canvas.width if width is None else min(width, canvas.width)
    height = canvas.height if height is None else min(height, canvas.height)
    return canvas.region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)


def inset(canvas: Canvas, across: int = 1, down: int = 0) -> Canvas:
    """Return the canvas less `across` columns at each side and `down` rows at top and bottom."""
    return canvas.region(across, down, canvas.width - 2 * across, canvas.height - 2 * down)


def _split(length: int, sizes: Sequence[int | None], gap: int) -> Iterator[tuple[int, int]]:
    """Divide `length` into parts of the given `sizes`, `gap` apart; yield each start and length.

    Parts whose size is `REST` share what is left over equally.
    """
    fixed = sum(size for size in sizes if size is not REST)
    shares = sizes.count(REST)
    spare = max(length - fixed - gap * (len(sizes) - 1), 0)
    start = 0
    for size in sizes:
        if size is REST:
            size = spare // shares
            spare -= size
            shares -= 1
        yield start, size
        start += size + gap
