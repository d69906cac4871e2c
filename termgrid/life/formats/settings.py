"""The name and the rule that stand beside a grid in a program's source or data."""

import re

from termgrid.life.formats.comments import leading_rule
from termgrid.life.formats.pattern import Pattern

_NAMES = ("name", "title")
_RULES = ("rule", "rules", "rulestring", "rule_string")
_BIRTHS = ("birth", "born", "b")
_SURVIVALS = ("survival", "survive", "s")


def take_settings(settings: dict[str, str], pattern: Pattern) -> None:
    """Take the name and rule from beside a grid in code or data, removing them from `settings`."""
    if name := _first(_NAMES, settings):
        pattern.name = pattern.name or settings[name]
        del settings[name]
    if pattern.rule or pattern.surface:
        return
    birth, survival = _first(_BIRTHS, settings), _first(_SURVIVALS, settings)
    if birth and survival and re.fullmatch(r"[0-8,\s]+", settings[birth] + settings[survival]):
        born, survive = (re.sub(r"\D", "", settings.pop(key)) for key in (birth, survival))
        pattern.rule = f"B{born}/S{survive}"
    elif rule := _first(_RULES, settings):
        spelling = settings.pop(rule)
        pattern.set_rule(leading_rule(spelling) or spelling)
    if pattern.rule:
        pattern.notes.append(f"took the rule {pattern.rule!r} from beside the grid")


def _first(keys: tuple[str, ...], settings: dict[str, str]) -> str | None:
    return next((key for key in keys if settings.get(key)), None)
