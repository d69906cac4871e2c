"""Rectangles, of cells or of characters. x grows to the right and y downward."""

from typing import NamedTuple

Cell = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def centered(cls, width: int, height: int) -> "Box":
        """Return a box of that size around the origin, rounded as Golly rounds it."""
        return cls(-(width // 2), -(height // 2), width, height)

    @property
    def right(self) -> int:
        """Return the first column past the box."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        """Return the first row past the box."""
        return self.top + self.height

    @property
    def center(self) -> Cell:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.left + right, self.top + down, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        """Return the box with that many more cells on every side."""
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    def union(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top)

    def overlap(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width, height = min(self.right, other.right) - left, min(self.bottom, other.bottom) - top
        return Box(left, top, width, height) if width > 0 and height > 0 else None

    def slices_in(self, whole: "Box") -> tuple[slice, slice]:
        """Return the index of this box in an array, by row and column, that covers `whole`."""
        left, top, width, height = self.moved(-whole.left, -whole.top)
        return slice(top, top + height), slice(left, left + width)

    def holds(self, other: "Box") -> bool:
        return self.union(other) == self

    def has(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


NO_BOX = Box(0, 0, 0, 0)  # stands for the bounds of nothing


def ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)
