"""Random cells: over a whole field, or in the small soups that Catagolue searches."""

import random
import string
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.base import InputError, quoted
from termgrid.base.numbers import whole_number
from termgrid.life.core.universe import Universe
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.shapes.builder import shape_from_array
from termgrid.life.shapes.shape import Shape

DEFAULT_DENSITY = 0.35
LARGEST_SEED = 2**64
_SMALL_SOUP_DENSITY = 0.5
_SIDE = 16

Square = NDArray[np.bool_]


def _same(square: Square) -> Square:
    return square


def _upper_mirrored(square: Square) -> Square:
    return np.triu(square) | np.triu(square).T


def _lower_mirrored(square: Square) -> Square:
    return np.tril(square) | np.tril(square).T


class _Symmetry(NamedTuple):
    """Size of a symmetric soup, and how to fill its four quarters from one random square.

    The bottom right is `main`, and the top left is `main` rotated by 180 degrees. The top right is
    `other` flipped vertically, and the bottom left is `other` flipped horizontally. Along an odd
    side, the quarters overlap by a cell.
    """

    width: int
    height: int
    main: Callable[[Square], Square] = _same
    other: Callable[[Square], Square] | None = _same


_SYMMETRIES = {
    "C1": _Symmetry(16, 16),
    "C2_1": _Symmetry(31, 31, other=None),
    "C2_2": _Symmetry(32, 31, np.transpose, other=None),
    "C2_4": _Symmetry(32, 32, other=None),
    "C4_1": _Symmetry(31, 31, other=np.transpose),
    "C4_4": _Symmetry(32, 32, other=np.transpose),
    "D2_+1": _Symmetry(16, 31),
    "D2_+2": _Symmetry(16, 32),
    "D2_x": _Symmetry(16, 16, _upper_mirrored),
    "D4_+1": _Symmetry(31, 31),
    "D4_+2": _Symmetry(32, 31),
    "D4_+4": _Symmetry(32, 32),
    "D4_x1": _Symmetry(31, 31, _upper_mirrored, _lower_mirrored),
    "D4_x4": _Symmetry(32, 32, _upper_mirrored, _lower_mirrored),
    "D8_1": _Symmetry(31, 31, _upper_mirrored, _upper_mirrored),
    "D8_4": _Symmetry(32, 32, _upper_mirrored, _upper_mirrored),
}
SHORT_NAMES = {"C1": "C1", "C2": "C2_4", "C4": "C4_4", "D2": "D2_+2", "D4": "D4_+4", "D8": "D8_4"}


def symmetry_named(text: str) -> str:
    """Return Catagolue's name for a symmetry that was typed in any case, or by its short name."""
    names = {name.upper(): name for name in _SYMMETRIES} | SHORT_NAMES
    if not (name := names.get(text.strip().upper())):
        raise InputError(f"{quoted(text)} is not a symmetry; choose from {' '.join(_SYMMETRIES)}")
    return name


def new_seed() -> str:
    return "k_" + "".join(random.choices(string.ascii_lowercase, k=8))


def number_in(seed: str) -> int | None:
    """Return the seed as a whole number, or None if it is not one."""
    if seed[:1].isalpha():  # fast path for a search's seeds, where exceptions would be slow
        return None
    with suppress(InputError):
        return whole_number(seed, 0, LARGEST_SEED)
    return None


def whole_soup(density: float, seed: int | None, field: Field) -> Shape:
    """Fill the field randomly. An infinite width counts as 80, and an infinite height as 25."""
    box = field.section(DEFAULT_FIELD.box)
    rng = np.random.default_rng(seed)
    cells = np.array([rng.random(box.width) < density for _ in range(box.height)])
    return shape_from_array(cells, box.left, box.top)


def soup_name(density: float, seed: int) -> str:
    return f"Soup of density {density:g}, seed {seed}"


class SmallSoup(NamedTuple):
    """Soup made from a random 16x16 square, identified by its symmetry and seed.

    It is the soup that Catagolue makes from the same seed, unless it has a density, or is C1 with a
    number for its seed.
    """

    symmetry: str
    seed: str
    density: float | None = None

    @property
    def name(self) -> str:
        if self.is_catagolues:
            return f"{self.symmetry} soup, seed {self.seed}"
        return f"{self.symmetry} soup of density {self._density:g}, seed {self.seed}"

    @property
    def is_catagolues(self) -> bool:
        is_numbered = self.symmetry == "C1" and number_in(self.seed) is not None
        return self.density is None and not is_numbered

    def shape(self, universe: Universe | None = None) -> Shape:
        width, height, main_of, other_of = _SYMMETRIES[self.symmetry]
        if self.symmetry == "C2_2" and self.seed.startswith("l_"):
            main_of = _same  # Catagolue keeps the legacy layout for its oldest search program
        square = self._square()
        cells = np.zeros((height, width), bool)
        cells[-_SIDE:, -_SIDE:] = main_of(square)
        if other_of and height > _SIDE:
            cells[:_SIDE, -_SIDE:] |= np.flipud(other_of(square))
        if width > _SIDE:
            cells |= np.flip(cells)
        return shape_from_array(cells, -(width // 2), -(height // 2), universe)

    @property
    def _density(self) -> float:
        return _SMALL_SOUP_DENSITY if self.density is None else self.density

    def _square(self) -> Square:
        from hashlib import sha256  # lazy import: rarely needed

        digest = sha256(self.seed.encode(errors="surrogateescape")).digest()
        if self.is_catagolues:
            return np.unpackbits(np.frombuffer(digest, np.uint8)).reshape(_SIDE, _SIDE) > 0
        number = number_in(self.seed)
        rng = np.random.default_rng(int.from_bytes(digest) if number is None else number)
        return rng.random((_SIDE, _SIDE)) < self._density
