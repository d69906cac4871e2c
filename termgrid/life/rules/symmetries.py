"""A table's neighbourhoods, and the orders in which a transition may match the neighbours."""

from collections.abc import Iterator

from termgrid.life.rules.definition import HEXAGONAL, MOORE, ONE_DIMENSIONAL, VON_NEUMANN

Inputs = tuple[int, ...]  # for each cell, the states that match, as a bit mask

TABLE_NEIGHBOURHOODS = {
    "moore": MOORE,
    "vonneumann": VON_NEUMANN,
    "hexagonal": HEXAGONAL,
    "onedimensional": ONE_DIMENSIONAL,
}
_SQUARE = ("none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal")
SYMMETRIES = {
    MOORE: (*_SQUARE, "rotate8", "rotate8reflect"),
    VON_NEUMANN: _SQUARE,
    HEXAGONAL: ("none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"),
    ONE_DIMENSIONAL: ("none", "permute", "reflect"),
}


def images(ring: Inputs, symmetry: str) -> Iterator[Inputs]:
    """Yield the neighbours, listed clockwise, in each order that the symmetry allows."""
    if symmetry == "permute":
        yield from _distinct_orders(ring)
    elif symmetry == "reflect":
        yield from (ring, ring[::-1])
    elif symmetry == "reflect_horizontal":
        yield from (ring, (ring[0], *ring[:0:-1]))
    elif symmetry == "none":
        yield ring
    else:
        turns = int(symmetry.removeprefix("rotate").removesuffix("reflect"))
        for shift in range(0, len(ring), len(ring) // turns):
            turned = ring[shift:] + ring[:shift]
            yield turned
            if symmetry.endswith("reflect"):
                yield (turned[0], *turned[:0:-1])


def _distinct_orders(ring: Inputs) -> Iterator[Inputs]:
    if len(set(ring)) == 1:
        yield ring
        return
    for first in set(ring):
        place = ring.index(first)
        for rest in _distinct_orders(ring[:place] + ring[place + 1 :]):
            yield (first, *rest)
