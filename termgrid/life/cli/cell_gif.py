"""A GIF of just the cells, for `--cell-size` and for saving from the player."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, Cell, InputError, Work, finish
from termgrid.graphics.animation import Animation, Pixels
from termgrid.graphics.raster import GRID, square_cells
from termgrid.life.analysis.clips import Clip, Selection, Subject, clip_of, clip_of_selection
from termgrid.life.engines.world import World
from termgrid.life.topology import first_after_widest_gap
from termgrid.life.ui.inks import Finish, inks_of
from termgrid.scene import Launch

MAX_PIXELS_A_SIDE = 4096
MAX_PIXELS = 500_000_000  # in all the frames together
_MARGIN = 2  # cells
_DEFAULT_SIDE = 640  # pixels
_MAX_DEFAULT_CELL_SIZE = 16  # pixels; the limit when no cell size is given
_MAX_FPS = 50  # frames a second; a faster GIF would skip some, and no longer loop
_PAPER = (16, 20, 24)


def cell_gif(subject: Subject, launch: Launch) -> Animation:
    """Return an animation of just the pattern's cells, each `--cell-size` pixels wide."""
    scale = launch.options.cell_size
    # If even the first frame is too large, refuse it before searching for the period.
    finish(_framing(Clip(subject.first, 0, range(1)), scale))
    finding = clip_of(subject._replace(has_options=True), launch.options.frames)
    clip = finish(finding, "finding the period")
    launch.notes.append(clip.note)
    view = finish(_framing(clip, scale), "framing")
    return _animation(clip, view, scale)


def saving_gif(subject: Subject, selection: Selection | None, path: Path, fps: float) -> Work[str]:
    """Save a GIF of the selected cells, or else of the whole pattern, choosing the cell size.

    Return a message for the user about how the animation loops.
    """
    from termgrid.recording.recorder import check_format, recording_pixels  # lazy import

    check_format(path)  # raises an error if Pillow is missing
    if selection:
        _check_size(*selection.box.size, count=1)
    clip = yield from (clip_of_selection(subject, selection) if selection else clip_of(subject))
    view = yield from _framing(clip, 1)
    scale = min(max(_DEFAULT_SIDE // max(view.size), 1), _MAX_DEFAULT_CELL_SIZE)
    yield from recording_pixels(_animation(clip, view, scale), min(fps, _MAX_FPS), path)
    return clip.note


def _animation(clip: Clip, view: Box, scale: int) -> Animation:
    def pictures(frames: range) -> Iterator[Pixels]:
        ages = range(0, clip.ages.stop, frames.step)
        for age, world in _worlds(clip.world, ages):
            yield _picture(world, view, clip.glide.after(age, scale), scale)

    rule = clip.world.rule
    inks = inks_of(rule, Finish.LETTERS)[: rule.states - 1]
    colors = [ink.style.color for ink in inks if isinstance(ink.style.color, tuple)]
    frames = range(clip.frame, clip.frame + clip.ages.stop, clip.ages.step)
    return Animation([_PAPER, *colors, GRID][:256], frames, pictures)


def _worlds(world: World, ages: range) -> Iterator[tuple[int, World]]:
    for age in ages:
        world = world.after(ages.step) if age else world
        yield age, world


def _framing(clip: Clip, scale: int) -> Work[Box]:
    """Return the box of cells that the animation's first frame shows.

    Unless the clip sets its own view, the box is large enough to hold the live cells of every frame
    as it moves along with the pattern. Raise an error if the animation would be too large.
    """
    count = len(clip.ages)
    across, down = _circumferences(clip.world)
    if clip.view:
        _check_size(clip.view.width * scale, clip.view.height * scale, count)
        return clip.view
    columns: set[int] = set()
    rows: set[int] = set()
    view = NO_BOX
    for age, world in _worlds(clip.world, clip.ages):
        xs, ys = _occupied(world)
        dx, dy = clip.glide.after(age)
        columns.update(x - dx for x in xs)
        rows.update(y - dy for y in ys)
        left, width = _span(columns, across)
        top, height = _span(rows, down)
        view = Box(left, top, width, height)
        _check_size(width * scale, height * scale, count)
        yield age / clip.ages.stop
    return view


def _picture(world: World, view: Box, offset: Cell, scale: int) -> NDArray[np.uint8]:
    """Draw the view, moved by `offset` pixels.

    A pixel's value is its cell's state. Grid lines have the value after the last state.
    """
    dx, right = divmod(offset[0], scale)
    dy, down = divmod(offset[1], scale)
    cells = _window(world, Box(view.left + dx, view.top + dy, view.width + 1, view.height + 1))
    grid = world.rule.states if world.rule.states < 256 else None  # a GIF has 256 colours
    pixels = square_cells(cells, scale, grid)
    return pixels[down : down + view.height * scale, right : right + view.width * scale]


def _check_size(width: int, height: int, count: int) -> None:
    if max(width, height) > MAX_PIXELS_A_SIDE:
        limit = f"{MAX_PIXELS_A_SIDE} pixels a side"
    elif width * height * count > MAX_PIXELS:
        limit = f"{MAX_PIXELS:,} pixels in all"
    else:
        return
    cause = f"pictures of {width:,}x{height:,} or more would be over the limit of {limit}"
    raise InputError(f"{cause}; select a part, or lower --cell-size or --frames")


def _circumferences(world: World) -> tuple[int, int]:
    """Return the field's width and height if it is an untwisted torus, and otherwise (0, 0)."""
    field = world.field
    return (field.width, field.height) if field.wrap and not field.is_twisted else (0, 0)


def _occupied(world: World) -> tuple[list[int], list[int]]:
    """Return the columns and rows with live cells; only the outermost, unless on a torus."""
    if not (box := world.bounds()):
        return [], []
    if not any(_circumferences(world)):
        return [box.left, box.right - 1], [box.top, box.bottom - 1]
    cells = world.window(box)
    xs, ys = (np.flatnonzero(cells.any(axis=axis)) for axis in (0, 1))
    return (xs + box.left).tolist(), (ys + box.top).tolist()


def _span(places: set[int], circumference: int) -> tuple[int, int]:
    """Return the start and length of a range that covers the coordinates `places`, with a margin.

    On a torus, whose `circumference` is not 0, the range may wrap round to avoid the widest gap.
    """
    if circumference:
        places = {place % circumference for place in places}
    ordered = sorted(places) or [0]
    first = ordered[0]
    length = ordered[-1] - ordered[0] + 1
    if circumference:
        first = first_after_widest_gap(ordered, circumference)
        length = max((place - first) % circumference for place in ordered) + 1
        if length + 2 * _MARGIN >= circumference:
            return -(circumference // 2), circumference
    return first - _MARGIN, length + 2 * _MARGIN


def _window(world: World, box: Box) -> NDArray[np.uint8]:
    """Return the cells in `box`, wrapping on a torus. Cells beyond any other edge are dead."""
    across, down = _circumferences(world)
    if not (across or down):
        return world.window(box)
    cells = np.zeros((box.height, box.width), np.uint8)
    if bounds := world.bounds():
        xs = _places(range(box.left - bounds.left, box.right - bounds.left), across)
        ys = _places(range(box.top - bounds.top, box.bottom - bounds.top), down)
        columns = (xs >= 0) & (xs < bounds.width)
        rows = (ys >= 0) & (ys < bounds.height)
        cells[np.ix_(rows, columns)] = world.window(bounds)[np.ix_(ys[rows], xs[columns])]
    return cells


def _places(places: range, circumference: int) -> NDArray[np.int64]:
    return np.array(places) % circumference if circumference else np.array(places)
