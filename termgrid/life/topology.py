"""Grid topologies: the ways to join a rectangle's edges, in Golly's definitions and syntax."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from termgrid.base import Cell, InputError, quoted

_NAMES = {"T": "torus", "K": "Klein bottle", "C": "cross-surface", "S": "sphere"}
_SIDE = re.compile(r"\s*([0-9]{1,20})\s*(\*?)([-+][0-9]{1,20})?(\*?)\s*")


class Surface(NamedTuple):
    """How a field's edges are joined. One pair may be shifted, or on a Klein bottle twisted.

    The pair is the top and bottom if `on_width`, and otherwise the left and right.
    """

    letter: str = "T"  # Golly's, as in `_NAMES`
    on_width: bool = False
    shift: int = 0

    def seen_at(self, x: int, y: int, width: int, height: int) -> Cell:
        """Map (x, y) beyond the edges to its cell in the field. Both count from the top left."""
        if self.on_width:  # the same join, mirrored in the diagonal
            y, x = self._replace(on_width=False).seen_at(y, x, height, width)
            return x, y
        turns_across, turns_down = x // width, y // height
        if self.letter == "T":
            y += self.shift * turns_across
        elif self.letter == "K":
            y = (height - 1 - y - self.shift) if turns_across % 2 else y
        elif turns_across and turns_down:  # a corner is its own diagonal neighbour
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        elif self.letter == "C":
            x = -1 - x if turns_down % 2 else x
            y = -1 - y if turns_across % 2 else y
        elif turns_down:
            x, y = -1 - y, x
        elif turns_across:
            x, y = y, -1 - x
        return x % width, y % height

    def spelling(self, width: int, height: int) -> str:
        """Return the surface in Golly's canonical form, such as `K10*+1,8`."""
        if self.letter == "S":
            return f"S{width}"
        twist = "*" if self.letter == "K" else ""
        shift = f"{self.shift:+}" if self.shift else ""
        marks = twist + shift
        sides = f"{width}{marks},{height}" if self.on_width else f"{width},{height}{marks}"
        return self.letter + sides

    @property
    def description(self) -> str:
        changes = ["twisted"] if self.letter == "K" else []
        if self.shift:
            changes.append(f"shifted by {self.shift}")
        if not changes:
            return _NAMES[self.letter]
        edges = "top and bottom" if self.on_width else "sides"
        return f"{_NAMES[self.letter]}, {edges} {' and '.join(changes)}"


TORUS = Surface()


def first_after_widest_gap(places: Sequence[int], ring: int) -> int:
    """Return the place after the widest gap among sorted `places`, on a circle of length `ring`.

    A torus that is cut there keeps them closest together.
    """
    gaps = [(place - before - 1) % ring for before, place in pairwise([places[-1], *places])]
    return places[gaps.index(max(gaps))]


class _Side(NamedTuple):
    """One parsed dimension of a Golly grid suffix: `10*+1` is length 10, twisted, shifted by 1."""

    length: int
    is_twisted: bool
    shift: int


def split_rule(spelling: str) -> tuple[str, str | None]:
    """Return the rule and the surface in `B3/S23:T80,25`. With no colon the surface is None."""
    rule, colon, surface = spelling.partition(":")
    return rule.strip(), surface if colon else None


def parse_surface(suffix: str) -> tuple[int, int, Surface | None]:
    """Return the width, height and surface in a suffix like `K40*,20`. Dead edges give None."""
    spelling = suffix.strip().upper()
    if spelling in ("", "T", "P"):
        return 0, 0, None
    try:
        return _surface(spelling[0], spelling[1:].removesuffix(",").split(","))
    except InputError as error:
        raise InputError(f"the field {quoted(':' + suffix)} {error.cause}") from None


def _surface(letter: str, sizes: list[str]) -> tuple[int, int, Surface | None]:
    """Validate a Golly grid suffix such as `T80,25`, given as its letter and its size strings.

    Return the width, the height, and how the edges are joined, which is None for dead edges.
    """
    if letter not in "PTKCS" or len(sizes) > 2 or not all(map(_SIDE.fullmatch, sizes)):
        raise InputError("is misspelt; give :T, :P, :K or :C and WIDTH,HEIGHT, or :S and a side")
    if letter == "S" and len(sizes) > 1:
        raise InputError("is a sphere, which takes one number")
    across = _side(sizes[0])
    down = _side(sizes[1]) if len(sizes) > 1 else _Side(across.length, False, 0)
    is_endless = not (across.length and down.length)
    if is_endless and letter not in "PT":
        raise InputError(f"is a {_NAMES[letter]}, which cannot have a side of 0")
    if letter == "K":
        return across.length, down.length, _klein_bottle(across, down)
    if across.is_twisted or down.is_twisted:
        raise InputError("has a *, which only a Klein bottle (:K) takes")
    shift = across.shift or down.shift
    if shift and (letter != "T" or is_endless):
        raise InputError("is shifted, which only a finite torus or a Klein bottle can be")
    if across.shift and down.shift:
        raise InputError("is shifted on both sides; only one can be")
    surface = Surface(letter, bool(across.shift), shift)
    return across.length, down.length, None if letter == "P" else surface


def _side(text: str) -> _Side:
    parts = _SIDE.fullmatch(text)
    assert parts
    length = int(parts[1])
    shift = int(parts[3] or 0)
    # The shift is taken modulo the length. Golly keeps the sign of the remainder.
    remainder = abs(shift) % length if length else abs(shift)
    return _Side(length, bool(parts[2] or parts[4]), remainder if shift > 0 else -remainder)


def _klein_bottle(across: _Side, down: _Side) -> Surface:
    twisted, straight = (across, down) if across.is_twisted else (down, across)
    if straight.is_twisted:
        raise InputError("has two stars; a Klein bottle has one, and :C twists both sides")
    if straight.shift:
        raise InputError("is shifted on the side without the *; only the twisted side can be")
    # Any other shift only moves the line in which the edge is mirrored.
    is_shifted = twisted.shift != 0 and twisted.length % 2 == 0
    return Surface("K", across.is_twisted, int(is_shifted))
