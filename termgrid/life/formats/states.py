"""Golly's letter encoding of cell states, and the state count of a file's rule."""

from contextlib import suppress

from termgrid.base import InputError
from termgrid.life.rules.definition import MAX_STATES, TRIANGULAR
from termgrid.life.rules.names import base_of_marked
from termgrid.life.rules.rule import Rule

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"  # states 1 to 24
PREFIXES = "pqrstuvwxy"  # before a letter, each adds 24 more than the last; alone, state 1
HISTORY_BOUNDARY = 6  # LifeHistory's last state, and the only marker that affects evolution
_SUPER_STATES = 26


def state_tag(state: int) -> str:
    """Return a state as RLE spells it: `.`, `A` to `X`, and then `pA` to `yO`."""
    if state == 0:
        return "."
    prefix, letter = divmod(state - 1, len(LETTERS))
    return (PREFIXES[prefix - 1] if prefix else "") + LETTERS[letter]


def marked_rule_state_count(name: str) -> int:
    """Return the number of states in a Golly rule such as `LifeHistory` or `LifeSuper`.

    Return 0 if `name` is not a History or Super variant of a rule.
    """
    if not base_of_marked(name):
        return 0
    return _SUPER_STATES if name.strip().lower().endswith("super") else HISTORY_BOUNDARY + 1


def states_of(rule: str) -> int:
    """Return how many states a file's rule has, or the most possible if it is not built in."""
    if states := marked_rule_state_count(rule):
        return states
    try:
        return Rule.parse(rule or "Life").states
    except InputError:
        return MAX_STATES


def is_triangular(rule: str) -> bool:
    with suppress(InputError):
        return "," in rule and Rule.parse(rule).neighbourhood == TRIANGULAR
    return False
