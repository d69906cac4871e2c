"""The @TABLE section of a rule file: variables, transitions and symmetries."""

import re
from collections.abc import Iterator
from itertools import product

from termgrid.base import InputError, quoted
from termgrid.life.rules.definition import (
    CENTRE,
    HEXAGONAL,
    MAX_STATES,
    MOORE,
    NEIGHBOURS,
    ONE_DIMENSIONAL,
    VON_NEUMANN,
)
from termgrid.life.rules.lines import Lines, is_number, on_line, read_number, split_settings
from termgrid.life.rules.matching import Inputs, Matcher
from termgrid.life.rules.tree import Budget, Tree, grow_tree

_SETTINGS = ("n_states", "neighborhood", "symmetries")
_TRANSITION_COST = 16  # in budget steps, for each transition that a line expands to
_NEIGHBOURHOODS = {
    "moore": MOORE,
    "vonneumann": VON_NEUMANN,
    "hexagonal": HEXAGONAL,
    "onedimensional": ONE_DIMENSIONAL,
}
_SQUARE = ("none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal")
_SYMMETRIES = {
    MOORE: (*_SQUARE, "rotate8", "rotate8reflect"),
    VON_NEUMANN: _SQUARE,
    HEXAGONAL: ("none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"),
    ONE_DIMENSIONAL: ("none", "permute", "reflect"),
}


def read_table(lines: Lines) -> tuple[int, str, Tree]:
    """Return the number of states, the neighbourhood and the tree of a @TABLE section."""
    (size, layout, symmetry), body = split_settings(lines, _SETTINGS, ":")
    with on_line(size.line):
        states = read_number(size.value, 2, MAX_STATES, "n_states")
    neighbourhood = _NEIGHBOURHOODS.get(layout.value.lower())
    if neighbourhood is None:
        choices = "Moore, vonNeumann, hexagonal or oneDimensional"
        cause = f"the neighborhood must be {choices}, not {quoted(layout.value)}"
        raise InputError(cause, layout.line)
    if symmetry.value not in _SYMMETRIES[neighbourhood]:
        raise InputError(f"{layout.value} has no symmetry {quoted(symmetry.value)}", symmetry.line)
    order = (CENTRE, *NEIGHBOURS[neighbourhood])
    budget = Budget()
    table = _Table(states, len(order), symmetry.value, budget)
    for number, line in body:
        with on_line(number):
            table.read(line)
    matcher = Matcher(table.transitions, states, len(order), budget)
    branches = matcher.branches_in_any_order if symmetry.value == "permute" else matcher.branches
    return states, neighbourhood, grow_tree(states, order, matcher.everything, branches, budget)


class _Table:
    """Parses a table's lines, and expands their variables and symmetry into transitions."""

    def __init__(self, states: int, cells: int, symmetry: str, budget: Budget) -> None:
        self.transitions: dict[Inputs, int] = {}  # the first to match wins
        self._states = states
        self._cells = cells
        self._symmetry = symmetry
        self._budget = budget
        self._values = {str(state): [state] for state in range(states)}
        self._masks = {str(state): 1 << state for state in range(states)}

    def read(self, line: str) -> None:
        words = re.findall(r"[^\s,]+", line)
        self._budget.spend(len(words) + _TRANSITION_COST)
        if words[:1] == ["var"]:
            self._read_variable(re.findall(r"[^\s,={}]+", line)[1:])
            return
        if "," not in line and self._states <= 10 and re.fullmatch("[0-9]{3,}", words[0]):
            words = list(words[0])
        entries = words[: self._cells + 1]  # Golly ignores any further entries
        if any("{" in entry for entry in entries):
            raise InputError("a transition cannot hold a set such as {1,2}; give it a var")
        if len(entries) <= self._cells:
            raise InputError(f"a transition needs {self._cells + 1} entries, not {len(entries)}")
        for inputs, output in self._bindings([self._known(entry) for entry in entries]):
            self._budget.spend(_TRANSITION_COST)
            for ring in _symmetric_orders(inputs[1:], self._symmetry):
                self._budget.spend(_TRANSITION_COST)
                self.transitions.setdefault((inputs[0], *ring), output)

    def _read_variable(self, words: list[str]) -> None:
        if len(words) < 2 or is_number(words[0]):
            raise InputError("a variable needs a name and states, as in var a={1,2}")
        listed = dict.fromkeys(map(self._known, words[1:]))
        self._budget.spend(sum(len(self._values[word]) for word in listed))
        states = list(dict.fromkeys(state for word in listed for state in self._values[word]))
        self._values[words[0]] = states
        self._masks[words[0]] = sum(1 << state for state in states)

    def _known(self, word: str) -> str:
        """Check that a word in a rule table is a state number or a defined variable, and return it.

        A number is normalized, so `01` gives `1`. Any other word raises `InputError`.
        """
        if word in self._values:
            return word
        if is_number(word):
            return str(read_number(word, 0, self._states - 1, "a state"))
        raise InputError(f"{quoted(word)} is neither a state nor an earlier variable")

    def _bindings(self, words: list[str]) -> Iterator[tuple[Inputs, int]]:
        """Yield the transition for each choice of values for its repeated variables."""
        *inputs, output = words
        if len(self._values[output]) > 1 and output not in inputs:
            raise InputError(f"the new state {quoted(output)} is not among the inputs")
        # Golly varies the alphabetically first variable fastest, which decides which match wins.
        repeated = sorted({word for word in words if words.count(word) > 1}, reverse=True)
        for values in product(*(self._values[word] for word in repeated)):
            bound = dict(zip(repeated, values, strict=True))
            masks = ((1 << bound[word]) if word in bound else self._masks[word] for word in inputs)
            yield tuple(masks), bound.get(output, self._values[output][0])


def _symmetric_orders(ring: Inputs, symmetry: str) -> Iterator[Inputs]:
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
    """Yield each permutation of the neighbours once, however many of them are equal."""
    if len(set(ring)) == 1:
        yield ring
        return
    for first in set(ring):
        place = ring.index(first)
        for rest in _distinct_orders(ring[:place] + ring[place + 1 :]):
            yield (first, *rest)
