"""Writing a world as rows of dots and Os."""

from collections.abc import Iterator

import numpy as np

from termgrid.errors import InputError
from termgrid.graphics.box import Box
from termgrid.life.engines.world import World
from termgrid.life.formats.pattern import ALIVE, BATCH
from termgrid.life.shapes.builder import MAX_CELLS

_MARKS = np.frombuffer(f".{ALIVE}".encode(), np.uint8)


def picture_lines(world: World) -> Iterator[str]:
    """The whole of a finite field; on the plane, the box around the live cells."""
    box = world.field.box if world.field.is_finite else world.bounds()
    if box is None:
        return
    if box.width * box.height > MAX_CELLS:
        raise InputError(
            f"a picture of {box.width}x{box.height} is over the limit of {MAX_CELLS:,} cells;"
            " use --json, or --save to an .rle file"
        )
    rows_at_once = max(1, 8 * BATCH // box.width)
    for top in range(box.top, box.bottom, rows_at_once):
        height = min(rows_at_once, box.bottom - top)
        starts = range(box.left, box.right, BATCH)
        parts = [world.window(Box(x, top, min(BATCH, box.right - x), height)) for x in starts]
        for row in _MARKS[np.hstack(parts)]:
            yield row.tobytes().decode()
