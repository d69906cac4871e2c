"""Writing a world as rows of dots and Os, or of letters if its rule has more states."""

from collections.abc import Iterator

import numpy as np

from termgrid.base import Box, InputError
from termgrid.life.engines.world import World
from termgrid.life.formats.pattern import ALIVE, BATCH
from termgrid.life.formats.states import LETTERS
from termgrid.life.rules.definition import MAX_STATES
from termgrid.life.shapes.builder import MAX_CELLS

DIGIT_GAPS = {"spaced": " ", "packed": ""}

_MARKS = np.frombuffer(f".{ALIVE}".encode(), np.uint8)
_STATE_MARKS = np.frombuffer(f".{LETTERS}".ljust(MAX_STATES, "*").encode(), np.uint8)


def picture_lines(world: World) -> Iterator[str]:
    """Yield the field as text rows, cropped to the live cells along any infinite axis."""
    bounds = world.field.box if world.field.is_finite else world.bounds()
    if bounds is None:
        return
    box = world.field.section(bounds)
    marks = _MARKS if world.rule.states == 2 else _STATE_MARKS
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
        for row in marks[np.hstack(parts)]:
            yield row.tobytes().decode()


def digit_lines(world: World, layout: str) -> Iterator[str]:
    """Yield the world's rows as 0s and 1s. `layout` is "spaced" (`0 1 0`) or "packed" (`010`)."""
    if world.rule.states > 2:
        raise InputError(f"--digits writes two states, and {world.rule} has {world.rule.states}")
    digits = str.maketrans(f".{ALIVE}", "01")
    return (DIGIT_GAPS[layout].join(line.translate(digits)) for line in picture_lines(world))
