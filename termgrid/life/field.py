"""Where cells live: a torus, a rectangle with dead edges, or the infinite plane."""

import re
from typing import NamedTuple

from termgrid.errors import InputError, quoted
from termgrid.graphics.box import Box, Cell

MAX_SIDE = 8192
_SIDE = r"\s*([0-9]{1,20})\s*"
_SHIFT = r"([-+][0-9]{1,20})?"
_SUFFIX = re.compile(f"([TP]){_SIDE}{_SHIFT}(?:,(?:{_SIDE}{_SHIFT})?)?")
_OTHER_SURFACES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}


class Field(NamedTuple):
    """A width and height of 0 is the infinite plane. A finite field is centred on the origin."""

    width: int = 80
    height: int = 25
    wrap: bool = True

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
        return cls._finite(int(size[1]), int(size[2]), wrap=True)

    @classmethod
    def from_suffix(cls, suffix: str) -> "Field":
        """Read what follows the colon in a rule such as `B3/S23:T80,25`."""
        spelling = suffix.strip().upper()
        if spelling in ("", "T", "P"):
            return cls.infinite()
        size = _SUFFIX.fullmatch(spelling)
        kind = _OTHER_SURFACES.get(suffix[:1].upper(), "shifted, twisted or misspelt")
        if size:
            width, height = int(size[2]), int(size[4] or size[2])
            if width == height == 0:
                return cls.infinite()
            if not (width and height):
                kind = "half-infinite"
            # A shift by whole turns, or by none, is no shift.
            elif int(size[3] or 0) % width == int(size[5] or 0) % height == 0:
                return cls._finite(width, height, wrap=size[1] == "T")
        raise InputError(
            f"the field {quoted(':' + suffix)} is {kind}; termgrid runs a torus (:T), dead edges"
            " (:P) and the infinite plane, so choose one with --field"
        )

    @classmethod
    def _finite(cls, width: int, height: int, wrap: bool) -> "Field":
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            limits = f"1x1 to {MAX_SIDE}x{MAX_SIDE}"
            raise InputError(
                f"a {width}x{height} field is not within {limits}; try --field infinite"
            )
        return cls(width, height, wrap)

    @property
    def is_finite(self) -> bool:
        return self.width > 0

    @property
    def box(self) -> Box:
        return Box.centered(self.width, self.height)

    @property
    def suffix(self) -> str:
        kind = "T" if self.wrap else "P"
        return f":{kind}{self.width},{self.height}"

    @property
    def description(self) -> str:
        if not self.is_finite:
            return "infinite plane"
        return f"{self} torus" if self.wrap else f"{self} field with dead edges"

    def wrapped(self, cell: Cell) -> Cell:
        """Where the cell falls on a torus; on any other field, the cell itself."""
        if not self.wrap:
            return cell
        left, top, width, height = self.box
        x, y = cell
        return left + (x - left) % width, top + (y - top) % height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}" if self.is_finite else "infinite"


USUAL_FIELD = Field()
