"""The built-in multi-state rules: WireWorld and LifeHistory."""

from collections.abc import Callable, Sequence, Set
from functools import cache, partial

from termgrid.life.rules.definition import CENTRE, MOORE, NEIGHBOURS, Definition, StateColor
from termgrid.life.rules.tree import Tree, grow_tree

_HEAD = 1
_TAIL = 2
_WIRE = 3
_WIRE_COLORS: dict[int, StateColor] = {
    _HEAD: (90, 170, 255),
    _TAIL: (240, 240, 240),
    _WIRE: (220, 130, 40),
}

# LifeHistory's odd states are alive. A boundary weighs more than eight live neighbours.
_BOUNDARY_WEIGHT = 9
_HISTORY_WEIGHTS = (0, 1, 0, 1, 0, 1, _BOUNDARY_WEIGHT)
_AT_DEATH = {1: 2, 3: 4, 5: 4}  # what each live state becomes
_AT_BIRTH = {0: 1, 2: 1, 4: 3}  # what each dead state becomes
_HISTORY_COLORS: dict[int, StateColor] = {
    1: (80, 230, 100),
    2: (50, 70, 170),
    3: (235, 245, 235),
    4: (225, 70, 70),
    5: (240, 220, 70),
    6: (130, 130, 130),
}


@cache
def wire_world() -> Definition:
    tree = _tree_of_sums((0, 1, 0, 0), _next_in_wire_world)
    return Definition("WireWorld", 4, MOORE, tree, _WIRE_COLORS)


def with_history(name: str, born: Set[int], survive: Set[int]) -> Definition:
    """Build a rule's seven-state History variant, such as LifeHistory, from its B/S counts.

    The extra states record where cells have lived, and let the user annotate cells.
    """
    tree = _tree_of_sums(_HISTORY_WEIGHTS, partial(_next_in_history, born, survive))
    return Definition(name, 7, MOORE, tree, _HISTORY_COLORS)


def _next_in_wire_world(state: int, heads: int) -> int:
    if state == _WIRE and heads in (1, 2):
        return _HEAD
    return {_HEAD: _TAIL, _TAIL: _WIRE}.get(state, state)


def _next_in_history(born: Set[int], survive: Set[int], state: int, weight: int) -> int:
    boundaries, alive = divmod(weight, _BOUNDARY_WEIGHT)
    if state in _AT_DEATH:
        return state if (alive in survive and not boundaries) else _AT_DEATH[state]
    return _AT_BIRTH.get(state, state) if alive in born else state


def _tree_of_sums(weights: Sequence[int], next_state: Callable[[int, int], int]) -> Tree:
    """Build the tree of a rule that depends on the cell and its neighbours' total weight."""

    def branches(depth: int, total: int) -> list[int]:
        if depth < 8:
            return [total + weight for weight in weights]
        return [next_state(state, total) for state in range(len(weights))]

    return grow_tree(len(weights), (*NEIGHBOURS[MOORE], CENTRE), 0, branches)
