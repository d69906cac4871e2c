"""Classifying the characters of a text grid as live or dead cells."""

from termgrid.base import InputError
from termgrid.files.excerpt import Excerpt

DEAD = ".-_b·□░⬜○"
LIVE = "O*o#@Xx1+A█■●▓•⬛"
BARS = "|│║"
RULES = "-_=─═"  # horizontal lines
CORNERS = "+┌┐└┘╔╗╚╝"
PUNCTUATION = ",;[](){}\"'"
DRAWING_SYMBOLS = f"0{DEAD}{LIVE}{BARS}{RULES}{CORNERS}{PUNCTUATION}"

_INTERCHANGEABLE = (set("O*o"), set("Xx"))


def live_and_dead(rows: list[str], excerpt: Excerpt, notes: list[str]) -> tuple[set[str], set[str]]:
    """Return the live symbols and the dead ones. With no dead one, spaces are the dead cells."""
    symbols = set().union(*rows) - {" "}
    dead = symbols & set(DEAD)
    live = symbols - set(DEAD) - {"0"}
    if "0" in symbols:
        is_blank_field = not dead and len({row.strip() for row in rows} - {""}) == 1
        if live or (is_blank_field and _is_evenly_spaced(rows[0])):
            dead.add("0")
        else:
            live.add("0")
            notes.append("read 0 as a live cell")
    if unclear := _unclear_mark(excerpt.text, live, dead):
        raise _unclear_error(excerpt, unclear, (live | dead) - {unclear})
    if unusual := live - set(LIVE) - {"0"}:
        mark = unusual.pop()
        # Amid more text than drawing, a letter on its own is probably a word or a command.
        length_skipped = sum(len(line) for _, line in excerpt.skipped)
        if mark.isalpha() and not dead and length_skipped > len(excerpt.text):
            raise _unclear_error(excerpt, mark, set())
        notes.append(f"read {mark!r} as a live cell")
    if not live and rows:
        notes.append("the grid has no live cells")
    return live, dead


def _is_evenly_spaced(row: str) -> bool:
    """Return whether a row has over eight zeros, or no run of spaces inside it.

    Its zeros are then taken for dead cells, rather than live ones drawn among spaces.
    """
    return row.count("0") > 8 or "  " not in row.strip()


def _unclear_mark(text: str, live: set[str], dead: set[str]) -> str | None:
    """Return a symbol that is ambiguous between live and dead, or None."""
    unknown = live - set(LIVE) - {"0"}
    are_synonyms = bool(dead) and any(live <= group for group in _INTERCHANGEABLE)
    if len(live) > 1 and not are_synonyms:
        return min(unknown, key=text.find) if unknown else min(sorted(live), key=text.count)
    for mark in unknown:  # by now there is one at most
        if mark.isdigit() or not mark.isprintable():
            return mark
    # A zero next to dots and capital Os could be either.
    is_zero_unclear = "0" in dead and not live.isdisjoint("Oo")
    if len(dead) > 1 and (not live or is_zero_unclear):
        return min(sorted(dead), key=text.count)
    return None


def _unclear_error(excerpt: Excerpt, unclear: str, others: set[str]) -> InputError:
    """Return the error for an ambiguous symbol, positioned at its first occurrence."""
    offset = 0
    for line in excerpt.text.split("\n"):
        if unclear in line and not line.lstrip().startswith("!"):
            offset += line.index(unclear)
            break
        offset += len(line) + 1
    beside = f" beside {' and '.join(map(repr, sorted(others)[:3]))}" if others else ""
    cause = (
        f"cannot tell whether {unclear!r}{beside} is alive; draw with . for dead and O for alive"
    )
    return excerpt.error_at(offset, cause)
