"""Life-like rules: which neighbour counts give birth, and which let a cell survive."""

import re
from typing import NamedTuple

from termgrid.errors import InputError, quoted

# With a slash, one letter is enough. With no letter, survival comes first.
_SPELLINGS = (
    r"b(?P<born>[0-8]*)(?:[/_]?s|/|_?$)(?P<survive>[0-8]*)",
    r"s(?P<survive>[0-8]*)(?:[/_]?b|/|_?$)(?P<born>[0-8]*)",
    r"(?P<born>[0-8]*)/s(?P<survive>[0-8]*)",
    r"(?P<survive>[0-8]*)/b?(?P<born>[0-8]*)",
)
_NAMES_OF_LIFE = r"conway|(conway'?s?)?(gameof)?life"
HISTORY_RULE = "lifehistory"


class Tree(NamedTuple):
    """Any rule, as a decision tree over the nine cells around one, in reading order.

    Start at `root`, and nine times go to `entries[place + state]`. That ends on the next state.
    """

    entries: bytes  # of 32-bit integers
    root: int


class Rule(NamedTuple):
    born: frozenset[int] = frozenset({3})
    survive: frozenset[int] = frozenset({2, 3})

    @property
    def states(self) -> int:
        return 2

    @property
    def is_life_like(self) -> bool:
        """Whether `born` and `survive` say all there is to it, as the bit kernel needs."""
        return True

    def trees_on_the_plane(self) -> tuple[Tree, ...]:
        """None if the bit kernel serves; else one, or one each for even and odd generations."""
        return ()

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read `B3/S23`, `B3S23`, `S23/B3`, `B3/23`, `23/3` or `Life`, in either case."""
        name = "".join(text.lower().split())
        if name == HISTORY_RULE or re.fullmatch(_NAMES_OF_LIFE, name):
            return cls()
        for spelling in _SPELLINGS:
            if counts := re.fullmatch(spelling, name):
                born, survive = map(int, counts["born"]), map(int, counts["survive"])
                return cls(frozenset(born), frozenset(survive))
        kind = "a Generations rule" if name.count("/") == 2 else "not a Life-like B/S rule"
        raise InputError(f"the rule {quoted(text)} is {kind}; termgrid runs rules such as B3/S23")

    def __str__(self) -> str:
        born, survive = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{born}/S{survive}"


LIFE = Rule()
