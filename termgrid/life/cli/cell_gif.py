"""`--cell-size`: a GIF of just the cells, through a view that glides along with a spaceship."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, Cell, InputError, Work, finish
from termgrid.graphics.animation import Animation, Pixels
from termgrid.life.analysis.fate import search_fate
from termgrid.life.engines.world import World
from termgrid.life.topology import first_after_widest_gap
from termgrid.life.ui.inks import inks_of
from termgrid.scene import Launch

MAX_FRAMES = 2000
USUAL_FRAMES = 120  # whole periods of the commonest guns
MAX_PIXELS_A_SIDE = 4096
MAX_PIXELS = 500_000_000  # in all the frames together
_MARGIN = 2  # cells
_SMALLEST_WITH_GRID = 6  # pixels
_PAPER, _GRID = (16, 20, 24), (36, 42, 50)


class Glide(NamedTuple):
    """A glide moves the view by `shift` cells in `period` generations."""

    shift: Cell = (0, 0)
    period: int = 1

    def after(self, generations: int, scale: int = 1) -> Cell:
        """Return the view's move to the nearest cell, or pixel if a cell has `scale` of them."""
        x, y = ((part * generations * scale + self.period // 2) for part in self.shift)
        return x // self.period, y // self.period


def cell_gif(world: World, frame: int, launch: Launch) -> Animation:
    """Return the animation that starts with `world`, which stands at `frame`."""
    scale = launch.options.cell_size
    finish(_framing(world, 1, Glide(), scale))  # what is too large already needs no search
    count, glide, note = _plan(world, frame, launch.options.frames)
    view = finish(_framing(world, count, glide, scale), "framing")
    launch.notes.append(note)

    def pictures(frames: range) -> Iterator[Pixels]:
        for step, later in _generations(world, range(0, count, frames.step)):
            yield _picture(later, view, glide.after(step, scale), scale)

    inks = inks_of(world.rule, is_solid=False)[: world.rule.states - 1]
    colors = [ink.style.color for ink in inks if isinstance(ink.style.color, tuple)]
    return Animation([_PAPER, *colors, _GRID][:256], range(frame, frame + count), pictures)


def _plan(world: World, frame: int, wanted: int | None) -> tuple[int, Glide, str]:
    """Return the number of frames, how the view moves, and a note on whether they loop."""
    fate = finish(search_fate(world, frame), "finding the period")
    period = fate.period if fate.kind in ("still life", "oscillator", "spaceship") else None
    if not period or fate.from_generation != frame:
        cause = "it was not found to repeat as a whole"
        if period:
            cause = f"it repeats only from --at {fate.from_generation}"
        length = "" if wanted else f"; --frames sets its length, which is otherwise {USUAL_FRAMES}"
        return wanted or USUAL_FRAMES, Glide(), f"{cause}, so the GIF jumps as it loops{length}"
    count = wanted or period
    if count > MAX_FRAMES:
        cause = f"its period of {period:,} is over the limit of {MAX_FRAMES:,} frames"
        raise InputError(f"{cause}; give --frames to record a part")
    ending = "jumps unless --frames is a multiple of that" if count % period else "loops seamlessly"
    return count, Glide(fate.shift or (0, 0), period), f"period {period}, so the GIF {ending}"


def _generations(world: World, steps: range) -> Iterator[tuple[int, World]]:
    for step in steps:
        world = world.after(steps.step) if step else world
        yield step, world


def _framing(start: World, count: int, glide: Glide, scale: int) -> Work[Box]:
    """Return the first view which, as it glides, holds every cell of `count` generations."""
    rings = _rings(start)
    columns: set[int] = set()
    rows: set[int] = set()
    view = NO_BOX
    for step, world in _generations(start, range(count)):
        xs, ys = _occupied(world)
        dx, dy = glide.after(step)
        columns.update(x - dx for x in xs)
        rows.update(y - dy for y in ys)
        (left, width), (top, height) = _span(columns, rings[0]), _span(rows, rings[1])
        view = Box(left, top, width, height)
        _check_size(width * scale, height * scale, count)
        yield step / count
    return view


def _picture(world: World, view: Box, offset: Cell, scale: int) -> NDArray[np.uint8]:
    """Draw the view, moved by `offset` pixels. Each is its cell's state, and the grid is last."""
    (dx, right), (dy, down) = divmod(offset[0], scale), divmod(offset[1], scale)
    cells = _window(world, Box(view.left + dx, view.top + dy, view.width + 1, view.height + 1))
    pixels = cells.repeat(scale, axis=0).repeat(scale, axis=1)
    if scale >= _SMALLEST_WITH_GRID and world.rule.states < 256:  # a GIF has 256 colours
        pixels[::scale] = pixels[:, ::scale] = world.rule.states
    return pixels[down : down + view.height * scale, right : right + view.width * scale]


def _check_size(width: int, height: int, count: int) -> None:
    if max(width, height) > MAX_PIXELS_A_SIDE:
        limit = f"{MAX_PIXELS_A_SIDE} pixels a side"
    elif width * height * count > MAX_PIXELS:
        limit = f"{MAX_PIXELS:,} pixels in all"
    else:
        return
    cause = f"pictures of {width:,}x{height:,} or more would be over the limit of {limit}"
    raise InputError(f"{cause}; lower --cell-size or --frames")


def _rings(world: World) -> tuple[int, int]:
    """Return how far it is round the field, across and down; 0 where the view cannot go round."""
    field = world.field
    return (field.width, field.height) if field.wrap and not field.is_twisted else (0, 0)


def _occupied(world: World) -> tuple[list[int], list[int]]:
    """Return the columns and rows with live cells; only the outermost, unless on a torus."""
    if not (box := world.bounds()):
        return [], []
    if not any(_rings(world)):
        return [box.left, box.right - 1], [box.top, box.bottom - 1]
    cells = world.window(box)
    xs, ys = (np.flatnonzero(cells.any(axis=axis)) for axis in (0, 1))
    return (xs + box.left).tolist(), (ys + box.top).tolist()


def _span(places: set[int], ring: int) -> tuple[int, int]:
    """Return the start and length of a stretch over the places, skipping a ring's widest gap."""
    ordered = sorted({place % ring for place in places} if ring else places) or [0]
    first, length = ordered[0], ordered[-1] - ordered[0] + 1
    if ring:
        first = first_after_widest_gap(ordered, ring)
        length = max((place - first) % ring for place in ordered) + 1
        if length + 2 * _MARGIN >= ring:
            return -(ring // 2), ring
    return first - _MARGIN, length + 2 * _MARGIN


def _window(world: World, box: Box) -> NDArray[np.uint8]:
    """Return the cells in `box`, going on round a torus. Beyond any other edge they are dead."""
    cells = np.zeros((box.height, box.width), np.uint8)
    if bounds := world.bounds():
        across, down = _rings(world)
        xs = _places(range(box.left - bounds.left, box.right - bounds.left), across)
        ys = _places(range(box.top - bounds.top, box.bottom - bounds.top), down)
        columns, rows = (xs >= 0) & (xs < bounds.width), (ys >= 0) & (ys < bounds.height)
        cells[np.ix_(rows, columns)] = world.window(bounds)[np.ix_(ys[rows], xs[columns])]
    return cells


def _places(places: range, ring: int) -> NDArray[np.int64]:
    return np.array(places) % ring if ring else np.array(places)
