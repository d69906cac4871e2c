"""The timeline bar above the status line, which shows the playback position."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from termgrid.base import ceil_div
from termgrid.base.arrays import Array
from termgrid.graphics.canvas import Canvas, cells_of
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import GLYPH_SETS
from termgrid.graphics.style import FAINT, REVERSE, Style
from termgrid.scene import Scene
from termgrid.scene.extras import FrameMarks

MIN_ROWS_FOR_BAR = 12
_PLAYED = Style(Color.BLUE)
_HEAD = "|"


def frame_at(column: int, width: int, scene: Scene) -> int:
    """Return the frame to go to for a click at `column` of a timeline bar `width` columns wide.

    It is the first frame that the column covers, or the final frame for the last column.
    """
    length = _length_shown(scene, scene.timeline_marks())
    return min(_first_frames(width, length)[column], length) if column < width - 1 else length


def draw_timeline(canvas: Canvas, scene: Scene, frame: int) -> None:
    """Draw the scene's graph or else a plain line, and then its marks and the playhead."""
    width = canvas.width
    glyph_set = GLYPH_SETS[canvas.glyphs]
    marks = scene.timeline_marks()
    length = _length_shown(scene, marks)
    firsts = _first_frames(width, length)
    head = _column_of(frame, width, length)
    canvas.fill(glyph_set.rule, FAINT)
    if (graph := scene.timeline_graph()) is not None and len(graph) > width:
        heights = _heights(graph, _first_frames(width, len(graph) - 1), len(glyph_set.heights))
        canvas.chars[0] = cells_of(glyph_set.heights)[heights]
    elif not canvas.colorful:
        canvas.region(0, 0, head, 1).fill("=")
    canvas.styles[0, :head] = _PLAYED.code
    for mark in marks:
        counts = [mark.count_before(first) for first in firsts]
        is_sparse = 2 * len(set(counts)) < width  # dense marks would hide the progress
        for column, (before, after) in enumerate(pairwise(counts)):
            if after > before:
                style = Style(mark.color) if column <= head or is_sparse else FAINT
                canvas.text(column, 0, mark.char, style)
    canvas.text(head, 0, _HEAD, REVERSE)


def _length_shown(scene: Scene, marks: Sequence[FrameMarks]) -> int:
    return max([scene.length or 0, *(each.reach for each in marks)])


def _scale(width: int, length: int) -> tuple[int, int]:
    """Return the timeline's scale as a ratio, (frames, columns).

    With fewer frames than columns, the frames are spread from the first column to the last.
    """
    if length < width:
        return max(length, 1), max(width - 1, 1)
    return length + 1, width


def _column_of(frame: int, width: int, length: int) -> int:
    frames, columns = _scale(width, length)
    return frame * columns // frames


def _first_frames(width: int, length: int) -> list[int]:
    """Return the frame at which each of the timeline bar's `width` columns starts.

    `length` is the last frame. A final entry, `length + 1`, ends the last column.
    """
    frames, columns = _scale(width, length)
    return [*(ceil_div(column * frames, columns) for column in range(width)), length + 1]


def _heights(graph: Array, firsts: list[int], levels: int) -> Array:
    """Reduce per-frame values to a bar height, below `levels`, for each column of the timeline.

    `firsts` has the index in `graph` at which each column starts. A column shows its value that is
    farthest from the median, which keeps a single outlier visible among many frames.
    """
    highs = np.maximum.reduceat(graph, firsts[:-1])
    lows = np.minimum.reduceat(graph, firsts[:-1])
    usual = np.median((highs + lows) / 2)
    values = np.where(highs - usual >= usual - lows, highs, lows)
    shares = (values - values.min()) / (np.ptp(values) or 1)
    return np.asarray((shares * (levels - 1)).round().astype(int))
