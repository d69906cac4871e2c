"""A naive reference implementation of Life, and helpers that build test patterns."""

from collections import Counter

import numpy as np

from termgrid.base import Box
from termgrid.life import Field, Rule
from termgrid.life.engines import make_world
from termgrid.life.formats.coordinates import shape_from_cells
from tests.support import picture

LIFE, DEFAULT_TORUS, PLANE = Rule(), Field(), Field.infinite()
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def every_cell(field):
    box = field.box
    return [(x, y) for y in range(box.top, box.bottom) for x in range(box.left, box.right)]


def step(cells, rule=LIFE, field=DEFAULT_TORUS):
    counts = Counter()
    box = field.box
    for x, y in cells:
        for nx, ny in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
            if field.wrap:
                nx, ny = (
                    box.left + (nx - box.left) % box.width,
                    box.top + (ny - box.top) % box.height,
                )
            counts[nx, ny] += 1
    places = every_cell(field) if field.is_finite else {*counts, *cells}
    return {at for at in places if counts[at] in (rule.survive if at in cells else rule.born)}


def shape_of(cells):
    pairs = np.array(sorted(cells), np.int64).reshape(-1, 2)
    return shape_from_cells(pairs[:, 0], pairs[:, 1])


def world_of(cells, rule=LIFE, field=DEFAULT_TORUS):
    return make_world(shape_of(cells), rule, field)


def cells_of(drawing):
    rows = enumerate(picture(drawing))
    return {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "O"}


def moved(cells, right, down):
    return {(x + right, y + down) for x, y in cells}


def at_origin(cells):
    return moved(cells, -min(x for x, _ in cells), -min(y for _, y in cells))


def random_rule(rng, lowest_birth=0):
    born = frozenset(n for n in range(lowest_birth, 9) if rng.random() < 0.35)
    return Rule(born, frozenset(n for n in range(9) if rng.random() < 0.4))


def random_cells(rng, field, density=0.35):
    return {cell for cell in every_cell(field) if rng.random() < density}


def toggled(world, cells):
    xs, ys = np.array(list(cells), np.int64).T
    states = [
        not world.window(Box(x, y, 1, 1)).any()
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
    ]
    return world.painted((0, 0), xs, ys, np.array(states, np.uint8))
