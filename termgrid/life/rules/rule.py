"""The `Rule` type, which gives a cell's next state from its neighbourhood."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from termgrid.base import InputError
from termgrid.life.rules import names, truth
from termgrid.life.rules.definition import MOORE, Definition, StateColor
from termgrid.life.rules.tree import Tree

if TYPE_CHECKING:
    from termgrid.life.rules.long_range import LongRange

_HISTORY_RULE = "lifehistory"
_NAMES_OF_LIFE = r"conway|(conway'?s?)?(gameof)?life"


class Rule(NamedTuple):
    """A Life-like rule as counts of neighbours, or any other rule as a `definition`."""

    born: frozenset[int] = frozenset({3})
    survive: frozenset[int] = frozenset({2, 3})
    definition: "Definition | LongRange | None" = None

    @classmethod
    def parse(cls, text: str, folders: Sequence[Path] = ()) -> "Rule":
        """Read a rule such as `B3/S23`, `B2-a/S12`, `345/2/4` or `HighLife`.

        A name is looked for as `Name.rule` in `folders`, and then among the well-known rules.
        """
        name = "".join(text.lower().split())
        if name == _HISTORY_RULE or re.fullmatch(_NAMES_OF_LIFE, name):
            return cls()
        if halves := names.birth_and_survival(name, "[0-8]*"):
            born, survive = halves
            return cls(frozenset(map(int, born)), frozenset(map(int, survive)))
        from termgrid.life.rules.reader import read_rule  # lazy import: B/S rules skip it

        found = read_rule(text, folders)
        return cls(*found) if isinstance(found, tuple) else cls.defined_by(found)

    @classmethod
    def defined_by(cls, definition: "Definition | LongRange") -> "Rule":
        return cls(frozenset(), frozenset(), definition)

    def __str__(self) -> str:
        if self.definition:
            return self.definition.name
        born, survive = ("".join(map(str, sorted(counts))) for counts in (self.born, self.survive))
        return f"B{born}/S{survive}"

    @property
    def nickname(self) -> str:
        """Return the rule's well-known name, or an empty string."""
        return names.NICKNAMES.get(str(self), "")

    @property
    def title(self) -> str:
        """Return the rule for display, with its nickname unless that is redundant."""
        is_plain = self == LIFE or self.nickname in ("", str(self))
        return str(self) if is_plain else f"{self.nickname} {self}"

    @property
    def states(self) -> int:
        return self.definition.states if self.definition else 2

    @property
    def neighbourhood(self) -> str:
        return self.definition.neighbourhood if self.definition else MOORE

    @property
    def colors(self) -> Mapping[int, StateColor]:
        """Return the colours that the rule gives to its states, if it gives any."""
        return dict(self.definition.colors) if self.definition else {}

    @property
    def source(self) -> str:
        """Return the rule as the text of a .rule file, if it came from one."""
        sections = self.definition.source if self.definition else ""
        return sections and f"@RULE {self}\n{sections}"

    @property
    def is_life_like(self) -> bool:
        """Return whether `born` and `survive` fully define the rule."""
        return self.definition is None

    @property
    def long_range(self) -> "LongRange | None":
        """Return the definition of a Larger than Life or HROT rule."""
        return None if isinstance(self.definition, Definition) else self.definition

    @property
    def reach(self) -> int:
        """Return how far away a cell's neighbours can be, which is the speed of light."""
        return self.long_range.reach if self.long_range else 1

    @property
    def fills_empty_space(self) -> bool:
        """Return whether a cell with no live neighbours is born, as under B0."""
        if isinstance(self.definition, Definition):
            return self.definition.tree.next_state([0] * 9) != 0
        if self.definition:
            return any(low == 0 for low, _ in self.definition.born)
        return 0 in self.born

    @property
    def needs_edges(self) -> bool:
        """Return whether the rule has B0 in a form that the plane cannot emulate."""
        return (self.states > 2 or bool(self.long_range)) and self.fills_empty_space

    def tree(self) -> Tree:
        """Return the decision tree of the rule as written, without B0 emulation."""
        if isinstance(self.definition, Definition):
            return self.definition.tree
        if self.definition:
            raise InputError(f"this needs a rule of the nearest neighbours, unlike {self}")
        return _tree_of_counts(self.born, self.survive)

    def birth_table(self) -> bytes:
        """Return the truth table of births and survivals, or empty bytes if the rule has none.

        Two-state rules and Generations rules have one.
        """
        if not self.definition:
            return truth.from_counts(self.born, self.survive)
        if self.states > 2 and isinstance(self.definition, Definition):
            return self.definition.table
        return truth.table_of(self.tree())

    def trees_on_the_plane(self) -> tuple[Tree, ...]:
        """Return the decision trees that step this rule on an unbounded plane.

        A Life-like rule without B0 needs none, as neighbour counts are enough. Other rules have
        one, or two for alternate generations. Under B0 the trees step the cells that differ from
        the background, so that empty space stays empty.
        """
        if not self.fills_empty_space:
            return () if self.is_life_like or self.long_range else (self.tree(),)
        if self.needs_edges:
            raise InputError(f"the rule {self} fills empty space, so it needs a bounded grid")
        return truth.b0_emulation_trees(self.tree())


LIFE = Rule()


def rule_folders(beside: Path) -> tuple[Path, ...]:
    """Return where `.rule` files are looked for, given the folder of the pattern."""
    shared = os.environ.get("TERMGRID_RULES")
    return (beside, Path(shared).expanduser()) if shared else (beside,)


@lru_cache(maxsize=4)
def full_history(base: Rule = LIFE) -> Rule:
    """Return the seven-state History variant of `base`, such as LifeHistory.

    `Rule.parse` gives only the base rule for such a name.
    """
    from termgrid.life.rules.built_in import with_history

    if not base.is_life_like:
        raise InputError(f"boundary cells, in state 6, run only under a B/S rule, unlike {base}")
    name = "LifeHistory" if base == LIFE else f"{base}History"
    return Rule.defined_by(with_history(name, base.born, base.survive))


@lru_cache(maxsize=64)
def _tree_of_counts(born: frozenset[int], survive: frozenset[int]) -> Tree:
    return truth.tree_of(truth.from_counts(born, survive))
