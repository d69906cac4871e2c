"""What is known of a rule that is more than counts of eight neighbours."""

from termgrid.life.rules.tree import Tree

StateColor = tuple[int, int, int]

MOORE = "Moore"
HEXAGONAL = "hexagonal"
VON_NEUMANN = "von Neumann"
ONE_DIMENSIONAL = "one-dimensional"
MOST_STATES = 256

# The nine cells, numbered in reading order.
NW, N, NE, W, CENTRE, E, SW, S, SE = range(9)
NEIGHBOURS = {
    MOORE: (N, NE, E, SE, S, SW, W, NW),
    HEXAGONAL: (N, E, SE, S, W, NW),
    VON_NEUMANN: (N, E, S, W),
    ONE_DIMENSIONAL: (W, E),
}


class Definition:
    """This defines a rule that is not Life-like. Two are equal if they step alike."""

    def __init__(
        self,
        name: str,
        states: int,
        neighbourhood: str,
        tree: Tree,
        colors: dict[int, StateColor] | None = None,
        source: str = "",
    ) -> None:
        """`source` is the sections of a rule file that define it, if it came from one."""
        self.name = name
        self.states = states
        self.neighbourhood = neighbourhood
        self.tree = tree
        self.colors = colors or {}
        self.source = source

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Definition):
            return NotImplemented
        return (self.states, self.tree) == (other.states, other.tree)

    def __hash__(self) -> int:
        return hash(self.tree)  # bytes remember their hash

    def __repr__(self) -> str:
        return f"<Definition {self.name}>"
