"""Cell states as Golly spells them, and what a file's rule says of them."""

from termgrid.errors import InputError
from termgrid.life.rule import HISTORY_RULE, Rule
from termgrid.life.rules.definition import MOST_STATES

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"  # states 1 to 24
PREFIXES = "pqrstuvwxy"  # before a letter, each adds 24 more than the last; alone, state 1
HISTORY_BOUNDARY = 6  # LifeHistory's last state, and the only one that changes what lives


def state_tag(state: int) -> str:
    """`.`, `A` to `X`, and then `pA` to `yO`."""
    if state == 0:
        return "."
    prefix, letter = divmod(state - 1, len(LETTERS))
    return (PREFIXES[prefix - 1] if prefix else "") + LETTERS[letter]


def is_history(rule: str) -> bool:
    return rule.partition(":")[0].strip().lower() == HISTORY_RULE


def states_of(rule: str) -> int:
    """Of a rule as a file spells it. One that is not built in may have any number."""
    if is_history(rule):
        return HISTORY_BOUNDARY + 1
    try:
        return Rule.parse(rule.partition(":")[0] or "Life").states
    except InputError:
        return MOST_STATES
