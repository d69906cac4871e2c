"""Cell states beyond dead and alive, which only LifeHistory may have."""

from termgrid.errors import InputError
from termgrid.life.rule import HISTORY_RULE, Rule

_BOUNDARY = 6


def alive_states(rule: str) -> tuple[range, range]:
    """The states that are alive, and all the states above 0 that can be run.

    LifeHistory's odd states are alive, and its even ones mark dead cells.
    """
    last = _BOUNDARY - 1 if _is_history(rule) else 1
    return range(1, last + 1, 2), range(1, last + 1)


def refuse_state(state: int, rule: str) -> str:
    """Why a file with that state cannot be run."""
    if _is_history(rule) and state == _BOUNDARY:
        return "LifeHistory's state 6 changes how its neighbours evolve; remove those cells"
    try:
        Rule.parse(rule.partition(":")[0] or "Life")
    except InputError as error:
        return error.cause
    return f"state {state} needs a rule with more states; termgrid runs dead and alive only"


def _is_history(rule: str) -> bool:
    return rule.partition(":")[0].strip().lower() == HISTORY_RULE
