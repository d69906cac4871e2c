"""Dispatching a rule that is not plain B/S counts to the parser for its family."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from termgrid.base import InputError, quoted
from termgrid.life.golly.places import WHERE_TO_GET, golly_folders
from termgrid.life.rules.built_in import wire_world
from termgrid.life.rules.definition import Definition
from termgrid.life.rules.long_range import LongRange, read_long_range
from termgrid.life.rules.names import base_of_marked, spelling_of
from termgrid.life.rules.notation import read_notation
from termgrid.life.rules.rule_file import find_rule, is_rule_name
from termgrid.life.rules.truth import Counts

_MAX_LENGTH = 250
_MAX_LENGTH_WITH_WEIGHTS = 25_000
_MACHINES = ("jvn29", "nobili32", "hutton32")


def read_rule(text: str, folders: Sequence[Path]) -> Definition | LongRange | Counts:
    """Resolve a rule string, a built-in or well-known name, or a file in `folders` or in Golly."""
    packed = "".join(text.split())
    spelling = spelling_of(text)
    if spelling == "WireWorld":
        return wire_world()
    try:
        found = _parse_rule_string(packed)
    except InputError as error:
        raise InputError(f"the rule {quoted(text)} cannot be run: {error.cause}") from None
    if found:
        return found
    # Golly has no nicknames, so a pattern that comes with Maze.rule means that file.
    if found := find_rule(text.strip(), folders):
        return found
    if spelling and (found := read_notation(spelling)):
        return found
    if base := base_of_marked(packed):
        with suppress(InputError):
            found = read_rule(base, ())
        if found and (isinstance(found, tuple) or found.states == 2):
            return found
    if found := find_rule(text.strip(), golly_folders("Rules")):
        return found
    raise InputError(f"the rule {quoted(text)} {_why_not(text.strip(), packed.lower())}")


def _parse_rule_string(text: str) -> Definition | LongRange | Counts | None:
    if len(text) <= _MAX_LENGTH and (found := read_notation(text)):
        return found
    return read_long_range(text) if len(text) <= _MAX_LENGTH_WITH_WEIGHTS else None


def _why_not(text: str, name: str) -> str:
    """Return the end of a sentence that says why a rule cannot be run."""
    if name in _MACHINES:
        advice = f"it runs from a rule file: put {text}.rule beside the pattern"
        return f"is one of Golly's von Neumann machines, which are not built in; {advice}"
    if text.startswith("MAP"):
        return "needs 86, 22 or 6 characters of base64 after MAP"
    if is_rule_name(text):
        cause = "is not a well-known name, nor a .rule file beside the pattern or in TERMGRID_RULES"
        return f"{cause}; {'Golly lacks it too' if golly_folders('Rules') else WHERE_TO_GET}"
    return "is not understood; termgrid runs rules such as B3/S23, B2-a/S12, 345/2/4 and HighLife"
