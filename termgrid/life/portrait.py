"""Just the cells, as pixels, through a view that glides along with a spaceship."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.errors import InputError
from termgrid.files.progress import Work
from termgrid.graphics.box import Box, Cell
from termgrid.life.engines.world import World

MAX_PIXELS_A_SIDE = 4096
MAX_PIXELS = 500_000_000  # in all the frames together
_MARGIN = 2  # cells
_SMALLEST_WITH_GRID = 6  # pixels


class Glide(NamedTuple):
    """The view moves by `shift` cells in `period` generations."""

    shift: Cell = (0, 0)
    period: int = 1

    def after(self, generations: int, scale: int = 1) -> Cell:
        """To the nearest cell, or with `scale` pixels to a cell, to the nearest pixel."""
        x, y = ((part * generations * scale + self.period // 2) for part in self.shift)
        return x // self.period, y // self.period


def generations(world: World, steps: range) -> Iterator[tuple[int, World]]:
    for step in steps:
        world = world.after(steps.step) if step else world
        yield step, world


def framing(start: World, count: int, glide: Glide, scale: int) -> Work[Box]:
    """The view at the start that holds every cell of `count` generations as it glides."""
    rings = _rings(start)
    columns: set[int] = set()
    rows: set[int] = set()
    view = Box(0, 0, 0, 0)
    for step, world in generations(start, range(count)):
        xs, ys = _occupied(world)
        dx, dy = glide.after(step)
        columns.update(x - dx for x in xs)
        rows.update(y - dy for y in ys)
        (left, width), (top, height) = _span(columns, rings[0]), _span(rows, rings[1])
        view = Box(left, top, width, height)
        _check_size(width * scale, height * scale, count)
        yield step / count
    return view


def picture(world: World, view: Box, offset: Cell, scale: int) -> NDArray[np.uint8]:
    """The view, moved by `offset` pixels. A pixel is its cell's state; the grid comes after all."""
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
    """How far it is round the field, across and down; 0 where the view cannot go round."""
    field = world.field
    return (field.width, field.height) if field.wrap and not field.is_twisted else (0, 0)


def _occupied(world: World) -> tuple[list[int], list[int]]:
    """Columns and rows with live cells. Where no edges are joined, the outermost are enough."""
    if not (box := world.bounds()):
        return [], []
    if not any(_rings(world)):
        return [box.left, box.right - 1], [box.top, box.bottom - 1]
    cells = world.window(box)
    xs, ys = (np.flatnonzero(cells.any(axis=axis)) for axis in (0, 1))
    return (xs + box.left).tolist(), (ys + box.top).tolist()


def _span(places: set[int], ring: int) -> tuple[int, int]:
    """The start and length of a stretch that has them all. On a ring, it skips the widest gap."""
    ordered = sorted({place % ring for place in places} if ring else places) or [0]
    first, length = ordered[0], ordered[-1] - ordered[0] + 1
    if ring:
        before = [ordered[-1] - ring, *ordered[:-1]]
        gap, first = max((place - last, place) for last, place in zip(before, ordered, strict=True))
        length = ring - gap + 1
        if length + 2 * _MARGIN >= ring:
            return -(ring // 2), ring
    return first - _MARGIN, length + 2 * _MARGIN


def _window(world: World, box: Box) -> NDArray[np.uint8]:
    """Like `World.window`, but it goes on round a torus, and is empty beyond any other edge."""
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
