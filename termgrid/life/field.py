"""Where cells live: a rectangle with joined or dead edges, a tube, or the infinite plane."""

import re
from typing import NamedTuple

from termgrid.errors import InputError, quoted
from termgrid.graphics.box import Box, Cell
from termgrid.life.surface import TORUS, Surface, parse_surface

MAX_SIDE = 8192
_ENDLESS = 2**62  # a tube's length: out of any pattern's reach, and within numpy's integers
_SIDE = r"\s*([0-9]{1,20})\s*"


class Field(NamedTuple):
    """A side of 0 is endless: one makes a tube, and two the infinite plane.

    A field is centred on the origin. With `wrap`, its edges are joined as `surface` says.
    """

    width: int = 80
    height: int = 25
    wrap: bool = True
    surface: Surface = TORUS

    @classmethod
    def infinite(cls) -> "Field":
        return cls(0, 0, wrap=False)

    @classmethod
    def parse(cls, text: str) -> "Field":
        """Read `80x25` or `infinite`."""
        if text.strip().lower() == "infinite":
            return cls.infinite()
        size = re.fullmatch(f"{_SIDE}[xX\xd7]{_SIDE}", text)
        if not size:
            raise InputError(f"{quoted(text)} is not a field; give WIDTHxHEIGHT or infinite")
        width, height = int(size[1]), int(size[2])
        _check_size(width, height, least=1)
        return cls(width, height)

    @classmethod
    def from_suffix(cls, suffix: str) -> "Field":
        """Read what follows the colon in a rule such as `B3/S23:T80,25`."""
        width, height, surface = parse_surface(suffix)
        if width == height == 0:
            return cls.infinite()
        _check_size(width, height, least=0)
        return cls(width, height, surface is not None, surface or TORUS)

    @property
    def is_finite(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def is_plane(self) -> bool:
        return self.width == self.height == 0

    @property
    def is_twisted(self) -> bool:
        """Whether any edge meets another in some other way than straight across."""
        return self.wrap and self.surface != TORUS

    @property
    def is_plain(self) -> bool:
        """Whether it is an unshifted torus, or a rectangle with dead edges."""
        return self.is_finite and not self.is_twisted

    @property
    def box(self) -> Box:
        """Every cell of the field. The plane has no box, and gives an empty one."""
        endless = 0 if self.is_plane else _ENDLESS
        return Box.centered(self.width or endless, self.height or endless)

    @property
    def suffix(self) -> str:
        if self.wrap:
            return ":" + self.surface.spelling(self.width, self.height)
        return f":P{self.width},{self.height}"

    @property
    def description(self) -> str:
        if self.is_plane:
            return "infinite plane"
        if self.is_finite:
            return f"{self} {self.surface.description if self.wrap else 'field with dead edges'}"
        size = f"{self.width} wide" if self.width else f"{self.height} high"
        return f"endless tube, {size}" if self.wrap else f"endless strip, {size}, with dead edges"

    def with_dead_edges(self) -> "Field":
        return Field(self.width, self.height, wrap=False)

    def section(self, bounds: Box) -> Box:
        """From edge to edge where the field has edges, and as far as `bounds` where it has none."""
        across, down = (self.box if self.width else bounds), (self.box if self.height else bounds)
        return Box(across.left, down.top, across.width, down.height)

    def wrapped(self, cell: Cell) -> Cell:
        """Where the cell falls when edges are joined; on any other field, the cell itself."""
        if not self.wrap or self.is_plane:
            return cell
        left, top, width, height = self.box
        x, y = self.surface.seen_at(cell[0] - left, cell[1] - top, width, height)
        return left + x, top + y

    def __str__(self) -> str:
        return "infinite" if self.is_plane else f"{self.width}x{self.height}"


def _check_size(width: int, height: int, least: int) -> None:
    if not (least <= width <= MAX_SIDE and least <= height <= MAX_SIDE):
        limits = f"1x1 to {MAX_SIDE}x{MAX_SIDE}"
        raise InputError(f"a {width}x{height} field is not within {limits}; try --field infinite")


USUAL_FIELD = Field()
