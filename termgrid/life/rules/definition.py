"""The definition of a rule that is not Life-like, and the neighbourhoods that it may use."""

from dataclasses import dataclass, field

from termgrid.life.rules.tree import Tree

StateColor = tuple[int, int, int]

MOORE = "Moore"
HEXAGONAL = "hexagonal"
VON_NEUMANN = "von Neumann"
ONE_DIMENSIONAL = "one-dimensional"
TRIANGULAR = "triangular"
MAX_STATES = 256

# The nine cells, numbered in reading order.
NW, N, NE, W, CENTRE, E, SW, S, SE = range(9)
NEIGHBOURS = {
    MOORE: (N, NE, E, SE, S, SW, W, NW),
    HEXAGONAL: (N, E, SE, S, W, NW),
    VON_NEUMANN: (N, E, S, W),
    ONE_DIMENSIONAL: (W, E),
}
# Golly reads the cells in other orders: in a @TREE, by its count of neighbours, and in a MAP.
TREE_LAYOUTS = {
    "4": (VON_NEUMANN, (N, W, E, S, CENTRE)),
    "8": (MOORE, (NW, NE, SW, SE, N, W, E, S, CENTRE)),
}
HEXAGONAL_MAP_ORDER = (S, SE, W, CENTRE, E, NW, N)


@dataclass(frozen=True)
class Definition:
    """A rule that is not Life-like, as a decision tree. Equality compares behaviour, not names."""

    name: str = field(compare=False)
    states: int
    neighbourhood: str = field(compare=False)
    tree: Tree
    colors: dict[int, StateColor] = field(default_factory=dict, compare=False)
    source: str = field(default="", compare=False)  # its sections, if it came from a rule file
    table: bytes = field(default=b"", compare=False)  # of births and survivals, if it has one

    def __repr__(self) -> str:
        return f"<Definition {self.name}>"
