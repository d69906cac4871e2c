"""Random cells: over a whole field, or in the small symmetric soups that people search."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, quoted
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Shape

SIDE = 16
USUAL_DENSITY, SMALL_SOUP_DENSITY = 0.35, 0.5

Places = NDArray[np.intp]

# The moves that must leave the soup as it is.
SYMMETRIES: dict[str, tuple[Callable[[Places], Places], ...]] = {
    "C1": (),
    "C2": (np.flip,),
    "C4": (np.flip, np.rot90),
    "D2": (np.fliplr,),
    "D4": (np.fliplr, np.flipud),
    "D8": (np.fliplr, np.flipud, np.transpose),
}


def symmetry_named(text: str) -> str:
    if (name := text.strip().upper()) not in SYMMETRIES:
        raise InputError(f"{quoted(text)} is not a symmetry; choose from {', '.join(SYMMETRIES)}")
    return name


def whole_soup(density: float, seed: int | None, field: Field) -> Shape:
    box, random = field.section(USUAL_FIELD.box), np.random.default_rng(seed)
    cells = np.array([random.random(box.width) < density for _ in range(box.height)])
    return shape_from_array(cells, box.left, box.top)


def small_soup(symmetry: str, density: float, seed: int) -> Shape:
    """Return a 16x16 soup in which each cell copies the first of its symmetric partners."""
    places = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
    for move in SYMMETRIES[symmetry]:
        places = np.minimum(places, move(places))
    cells = np.random.default_rng(seed).random(SIDE * SIDE) < density
    return shape_from_array(cells[places], -SIDE // 2, -SIDE // 2)


def soup_name(density: float, seed: int, symmetry: str | None = None) -> str:
    kind = f"{symmetry} soup" if symmetry else "Soup"
    return f"{kind} of density {density:g}, seed {seed}"
