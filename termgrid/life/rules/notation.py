"""Parsing rule strings: Hensel, hexagonal, von Neumann, MAP, Generations, and Wolfram's W."""

import base64
import re
from functools import lru_cache

from termgrid.base import InputError
from termgrid.life.rules import definition, hensel, truth
from termgrid.life.rules.definition import HEXAGONAL, MOORE, NEIGHBOURS, VON_NEUMANN, Definition
from termgrid.life.rules.names import birth_and_survival
from termgrid.life.rules.truth import ALIVE, BLOCKS, Counts

_BY_SUFFIX = {"": MOORE, "h": HEXAGONAL, "v": VON_NEUMANN}
_BY_MAP_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
_MAP = r"(?i:map)({0}{{86}}|{0}{{22}}|{0}{{6}})(?:==)?(?:/([0-9]{{1,9}}))?".format("[A-Za-z0-9+/]")
_WITH_STATES = (
    r"(?P<counts>[^/]*/[^/]*)/[cg]?(?P<states>[0-9]{1,9})",
    r"g(?P<states>[0-9]{1,9})/?(?P<counts>b.*)",
)


@lru_cache(maxsize=64)
def read_notation(text: str) -> Definition | Counts | None:
    """Parse a rule string without spaces. Return None if it is in none of these notations."""
    if found := re.fullmatch(_MAP, text):
        return _read_map(found[1], found[2])
    if found := re.fullmatch("[Ww]([0-9]{1,9})", text):
        return _read_wolfram(int(found[1]))
    counts = text.lower()
    states = None
    suffix = counts[-1] if counts.endswith(("h", "v")) else ""
    counts = counts.removesuffix(suffix)
    if "/" not in counts and not re.fullmatch("[0-9]*_[0-9]*", counts):
        counts = counts.replace("_", "/")  # "_" stands for "/", which a filename cannot contain
    for spelling in _WITH_STATES:
        if found := re.fullmatch(spelling, counts):
            counts = found["counts"]
            states = found["states"]
            break
    halves = birth_and_survival(counts, hensel.COUNTS)
    return _read_counts(*halves, suffix, states) if halves else None


def _read_wolfram(number: int) -> Definition:
    """Return an elementary rule, in which each row grows from the one above, and no cell dies."""
    if number % 2 or number > 254:
        raise InputError("the number after W is even, and at most 254")
    above = (int(f"{block:09b}"[:3], 2) for block in BLOCKS)
    table = bytes(
        bool(block & ALIVE or number >> row & 1) for block, row in zip(BLOCKS, above, strict=True)
    )
    return Definition(f"W{number}", 2, MOORE, truth.tree_of(table, 2), table=table)


def _read_counts(
    birth: str, survival: str, suffix: str, written_states: str | None
) -> Definition | Counts:
    neighbourhood = _BY_SUFFIX[suffix]
    born, births = _read_half(birth, neighbourhood)
    survive, survivals = _read_half(survival, neighbourhood)
    table = bytes((block & ~ALIVE) in (survive if block & ALIVE else born) for block in BLOCKS)
    states = _read_states(written_states, table)
    name = f"B{births}/S{survivals}" if states == 2 else f"{survivals}/{births}/{states}"
    return _simplest(name + suffix.upper(), states, neighbourhood, table)


def _read_half(text: str, neighbourhood: str) -> tuple[set[int], str]:
    """Parse a rule's birth or survival part into its neighbour arrangements and canonical form."""
    neighbours = NEIGHBOURS[neighbourhood]
    counts = {int(digit) for digit in text if digit.isdigit()}
    if max(counts, default=0) > len(neighbours):
        raise InputError(f"a cell has only {len(neighbours)} neighbours")
    if neighbourhood == MOORE:
        letters = hensel.read_letters(text)
        return hensel.blocks_of(letters), hensel.write_letters(letters)
    if text and not text.isdigit():
        raise InputError(f"a {neighbourhood} rule takes counts without letters")
    counted = truth.block_of(neighbours)
    blocks = {block for block in BLOCKS if (block & counted).bit_count() in counts}
    return blocks, "".join(map(str, sorted(counts)))


def _read_states(text: str | None, table: bytes) -> int:
    """Parse and validate a Generations rule's number of states. The default is 2."""
    if text is None:
        return 2
    if not 2 <= int(text) <= definition.MAX_STATES:
        raise InputError(f"a Generations rule has from 2 to {definition.MAX_STATES} states")
    if table[0]:
        raise InputError("a Generations rule cannot have B0")
    return int(text)


def _read_map(digits: str, written_states: str | None) -> Definition | Counts:
    neighbourhood = _BY_MAP_LENGTH[len(digits)]
    bits = "".join(f"{byte:08b}" for byte in base64.b64decode(digits + "=="))
    places = _places_in_map(neighbourhood, is_generations=written_states is not None)
    table = bytes(int(bits[place]) for place in places)
    states = _read_states(written_states, table)
    name = _write_map(table, neighbourhood, states)
    return _simplest(name, states, neighbourhood, table)


def _write_map(table: bytes, neighbourhood: str, states: int) -> str:
    places = _places_in_map(neighbourhood, is_generations=states > 2)
    by_place = dict(zip(places, table, strict=True))
    bits = "".join(str(by_place[place]) for place in sorted(by_place))
    digits = base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")
    return f"MAP{digits}/{states}" if states > 2 else f"MAP{digits}"


def _places_in_map(neighbourhood: str, is_generations: bool) -> list[int]:
    """For each of the 512 3x3 neighbourhoods, return the index of its bit in a MAP rule string.

    A MAP string is a rule's truth table in base 64, and that bit is the cell's next state.
    """
    cells = sorted([definition.CENTRE, *NEIGHBOURS[neighbourhood]])
    if neighbourhood == HEXAGONAL and not is_generations:
        cells = list(definition.HEXAGONAL_MAP_ORDER)  # Golly's two-state algorithms really differ
    spelt = (f"{block:09b}" for block in BLOCKS)
    return [int("".join(block[cell] for cell in cells), 2) for block in spelt]


def _simplest(name: str, states: int, neighbourhood: str, table: bytes) -> Definition | Counts:
    """Return a truth table's rule: birth and survival counts if Life-like, else a `Definition`."""
    if states == 2 and neighbourhood == MOORE and (counts := truth.life_like_counts(table)):
        return counts
    return Definition(name, states, neighbourhood, truth.tree_of(table, states), table=table)
