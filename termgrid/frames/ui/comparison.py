"""`play --against`: the report on two runs, and the scene that shows them side by side."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from termgrid.base import Box, Work, finish, only_for
from termgrid.base.arrays import Array
from termgrid.base.text import without_controls
from termgrid.frames.difference import FramePair, Side, pair_at
from termgrid.frames.picture import PictureKind
from termgrid.frames.store import MAX_FRAMES
from termgrid.frames.ui.stage import draw_in_view
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs, GridGlyphs
from termgrid.graphics.grid import in_view
from termgrid.graphics.style import FAINT, PLAIN, REVERSE, Style
from termgrid.graphics.viewport import Viewport
from termgrid.graphics.widgets import Line
from termgrid.player.side_by_side import SideBySide
from termgrid.scene import Launch, Report, Scene

_DIFFERENT = Style((255, 255, 255), (215, 0, 0), bold=True)
_CELLS_LISTED = 10
_CHARACTERS_SCANNED = 100  # more than the cells listed, since a wide cell has several
_BLANKS = [*map(ord, " ▀▄█")]


def open_comparison(first: Side, second: Side, launch: Launch) -> Scene | Report:
    """Compare two runs. Return the scene if they differ and frames are drawn, or else a report."""
    if launch.options.find:
        raise only_for("--find", "one run, without --against")
    for run in first, second:
        launch.cleanup.callback(run.feed.close)
    limit = launch.options.frames or MAX_FRAMES // 2
    number, pair = finish(_first_difference(first, second, limit), "comparing")
    launch.notes += dict.fromkeys(filter(None, (first.feed.warning(), second.feed.warning())))
    if pair is None:
        frames = f"the first {number:,}" if number == limit else f"all {number:,}"
        line = f"the runs agree in {frames} frame{'' if number == 1 else 's'}"
        return Report([line], {"difference": None, "frames": number})
    difference = {"frame": number, "cells": pair.cells()}
    summary = f"frame {number} differs: {_summary(pair, first, second)}"
    lines = map(without_controls, [summary, *_cell_lines(pair, first, second)])
    report = Report(list(lines), {"difference": difference}, exit_code=1)
    return _Comparison(first, second, number, report).opened(launch) if launch.animated else report


def _first_difference(first: Side, second: Side, limit: int) -> Work[tuple[int, FramePair | None]]:
    """Compare two runs for up to `limit` frames, stopping at the first frame that differs.

    Yield progress. Return the number of equal frames, and the differing pair or None.
    """
    for number in range(limit):
        pair = yield from pair_at(first, second, number)
        if pair is None or not pair.is_equal:
            return number, pair
        yield number / limit
    return limit, None


def _summary(pair: FramePair, first: Side, second: Side) -> str:
    if not (pair.first and pair.second):
        return f"{(second if pair.first else first).name} has ended"
    count = len(pair.cells())
    return f"{count:,} cell{'' if count == 1 else 's'}"


def _cell_lines(pair: FramePair, first: Side, second: Side) -> Iterator[str]:
    """Yield the place and both values of the first few cells that differ."""
    picture = pair.any_picture
    lines: dict[str, None] = {}
    for y, x in np.argwhere(pair.differs)[:_CHARACTERS_SCANNED].tolist():
        cell = picture.box.left + x, picture.box.top + y
        ours, theirs = (
            ", ".join(
                f"{each.layer.name} {each.value_at(cell) or 'nothing'}".strip() for each in side
            )
            for side in (pair.first, pair.second)
        )
        place = picture.layer.axes.name_of(picture.coordinates_of(cell))
        style = " (the styles differ)" if ours == theirs else ""
        lines[f"{place}: {ours} in {first.name}, {theirs} in {second.name}{style}"] = None
    yield from list(lines)[:_CELLS_LISTED]


class _Comparison(SideBySide):
    """Two runs side by side."""

    glyphs = GridGlyphs.only(Glyphs.ASCII)  # in which a marked cell keeps its character

    def __init__(self, first: Side, second: Side, number: int, report: Report) -> None:
        self._runs = first, second
        self.length: int = number
        super().__init__((Path(first.name).name, Path(second.name).name), number, report)

    def seek(self, frame: int) -> None:
        frame = max(frame, *(run.feed.oldest for run in self._runs))
        finish(self.fetch_until(frame + 1))
        first, second = self._runs
        if pair := finish(pair_at(first, second, min(frame, self.length))):
            self._pair = pair
            self.is_text = pair.any_picture.kind is PictureKind.TEXT

    def fetch_until(self, frame: int) -> Work[None]:
        """Extend the timeline to `frame`, but not past a frame at which a run failed."""
        feeds = [run.feed for run in self._runs]
        for feed in feeds:
            yield from feed.fetch(frame)
        failed = [feed.settled for feed in feeds if feed.failure]
        self.length = min([max(feed.settled for feed in feeds), *failed]) - 1

    def differing(self) -> Array:
        return self._pair.differs

    def draw_side(self, canvas: Canvas, side: int, viewport: Viewport) -> None:
        pictures = (self._pair.first, self._pair.second)[side]
        if not pictures:
            canvas.centered(canvas.height // 2, "ended", FAINT)
            return
        draw_in_view(canvas, pictures, viewport)
        mark = _DIFFERENT if canvas.colorful else REVERSE
        for y, x in np.argwhere(in_view(self._pair.differs, viewport)).tolist():
            box = viewport.chars_of((viewport.left + x, viewport.top + y))
            cell = canvas.region(*box)
            cell.styles[:] = mark.code
            if np.isin(cell.chars, _BLANKS).all():  # red alone is hard to find on a ramp
                cell.chars[:] = ord("!")

    def legend(self) -> tuple[Line, str]:
        first_cell = next(_cell_lines(self._pair, *self._runs), "")
        return [(" ", _DIFFERENT), (" differs", PLAIN)], first_cell

    def place_in_words(self, box: Box) -> str:
        picture = self._pair.any_picture
        box = box.moved(picture.box.left, picture.box.top)
        left, top = picture.coordinates_of((box.left, box.top))
        right, bottom = picture.coordinates_of((box.right - 1, box.bottom - 1))
        return f"rows {top} to {bottom}, columns {left} to {right}"

    def status(self) -> Sequence[str]:
        return ["equal" if self._pair.is_equal else _summary(self._pair, *self._runs)]
