"""The grid: a rectangle with joined or dead edges, a tube, or the infinite plane."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from termgrid.base import Box, Cell, InputError, quoted
from termgrid.life.topology import TORUS, Surface, parse_surface

MAX_SIDE = 8192
_ENDLESS = 2**62  # a tube's length: out of any pattern's reach, and within numpy's integers
_SIDE = r"\s*([0-9]{1,20})\s*"


class _FieldFields(NamedTuple):
    """The members of `Field`, kept apart because a NamedTuple cannot define `__new__`."""

    width: int
    height: int
    wrap: bool
    surface: Surface


class Field(_FieldFields):
    """The grid of cells. A side of 0 is infinite: one such side makes a tube, and two the plane.

    A field is centred on the origin. With `wrap`, its edges are joined as `surface` says.
    """

    __slots__ = ()

    def __new__(
        cls, width: int = 80, height: int = 25, wrap: bool = True, surface: Surface = TORUS
    ) -> Self:
        has_joins = wrap and bool(width or height)
        return super().__new__(cls, width, height, has_joins, surface if has_joins else TORUS)

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*values)  # so that `_replace` goes through `__new__`

    @classmethod
    def infinite(cls) -> "Field":
        return cls(0, 0)

    @classmethod
    def parse(cls, text: str) -> "Field":
        """Parse a field such as `80x25` or `infinite`."""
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
        """Parse the topology suffix after the colon in a rule such as `B3/S23:T80,25`."""
        width, height, surface = parse_surface(suffix)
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
        """Return whether the edges are joined in any way other than as an unshifted torus."""
        return self.wrap and self.surface != TORUS

    @property
    def is_plain(self) -> bool:
        """Return whether the field is an unshifted torus, or a rectangle with dead edges."""
        return self.is_finite and not self.is_twisted

    @property
    def box(self) -> Box:
        """Return the box of all the field's cells. For the plane it is empty."""
        endless = 0 if self.is_plane else _ENDLESS
        return Box.centered(self.width or endless, self.height or endless)

    @property
    def suffix(self) -> str:
        """Return the field as Golly writes it after a rule, such as `:T80,25`."""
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
        """Return the field's box, using the extent of `bounds` along any infinite axis."""
        across = self.box if self.width else bounds
        down = self.box if self.height else bounds
        return Box(across.left, down.top, across.width, down.height)

    def wrapped(self, cell: Cell) -> Cell:
        """Wrap a cell's coordinates across the joined edges. With dead edges, return them as is."""
        if not self.wrap:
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


DEFAULT_FIELD = Field()
