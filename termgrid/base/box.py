"""Rectangles, of cells or of characters. x grows to the right and y downward."""

from typing import NamedTuple

Cell = tuple[int, int]


class Box(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def centered(cls, width: int, height: int) -> "Box":
        """Return a box of the given size centred on (0, 0).

        Its corner is at (-(width // 2), -(height // 2)), as in the Life program Golly.
        """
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

    def transposed(self) -> "Box":
        return Box(self.top, self.left, self.height, self.width)

    def flipped(self) -> "Box":
        """Return the box of the same cells with each y negated."""
        return self._replace(top=1 - self.bottom)

    def grown(self, margin: int) -> "Box":
        """Return the box with `margin` more cells on every side."""
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    def union(self, other: "Box") -> "Box":
        """Return the bounding box of both boxes."""
        left = min(self.left, other.left)
        top = min(self.top, other.top)
        right = max(self.right, other.right)
        bottom = max(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top)

    def overlap(self, other: "Box") -> "Box | None":
        """Return the intersection of both boxes, or None if it is empty."""
        left = max(self.left, other.left)
        top = max(self.top, other.top)
        width = min(self.right, other.right) - left
        height = min(self.bottom, other.bottom) - top
        return Box(left, top, width, height) if width > 0 and height > 0 else None

    def slices_in(self, whole: "Box") -> tuple[slice, slice]:
        """Return the row and column slices that select this box in an array covering `whole`."""
        left, top, width, height = self.moved(-whole.left, -whole.top)
        return slice(top, top + height), slice(left, left + width)

    def holds(self, other: "Box") -> bool:
        """Return whether `other` lies wholly inside this box."""
        return self.union(other) == self

    def has(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


NO_BOX = Box(0, 0, 0, 0)  # the bounding box of an empty pattern


def ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)
