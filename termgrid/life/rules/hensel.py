"""Hensel notation, whose letters distinguish the arrangements of each neighbour count."""

import re
from functools import cache

from termgrid.base import InputError
from termgrid.life.rules.definition import MOORE, NEIGHBOURS
from termgrid.life.rules.truth import block_of

COUNTS = r"(?:[0-9]-?[aceijknqrtwyz]*)*"

# One arrangement for each letter, as places clockwise round the cell, with north as 0.
_EXAMPLES = {
    1: "c1 e0",
    2: "a01 c13 e02 i04 k03 n15",
    3: "a012 c135 e024 i123 j023 k025 n013 q015 r014 y035",
    4: "a0123 c1357 e0246 i0134 j0245 k0235 n1235 q0125 r0124 t0345 w1245 y0135 z0145",
}
_RING = NEIGHBOURS[MOORE]

Letters = dict[int, set[str]]  # by count; 0 and 8 have one letter, the empty one


@cache
def _arrangements(count: int) -> dict[str, set[int]]:
    """Map each Hensel letter for `count` live neighbours to the 3x3 neighbourhoods that it means.

    Each neighbourhood is a 9-bit number, and all rotations and reflections are included.
    """
    if count == 0:
        return {"": {0}}
    if count > 4:
        opposites = _arrangements(8 - count).items()
        return {letter: {block_of(_RING) ^ block for block in each} for letter, each in opposites}
    return {
        example[0]: {
            block_of(_RING[(way * int(place) + turn) % 8] for place in example[1:])
            for way in (1, -1)
            for turn in (0, 2, 4, 6)
        }
        for example in _EXAMPLES[count].split()
    }


def read_letters(text: str) -> Letters:
    """Parse the birth or survival part of a rule, such as `2-ak34q`, into each count's letters.

    As in Golly, a digit that is repeated without letters is ignored.
    """
    chosen: Letters = {}
    signs: dict[str, str] = {}
    for digit, minus, written in re.findall(r"([0-8])(-?)([a-z]*)", text):
        every = set(_arrangements(int(digit)))
        listed = set(written)
        if unknown := listed - every:
            raise InputError(f"the count {digit} has no letter {min(unknown)}")
        if listed and signs.setdefault(digit, minus) != minus:
            raise InputError(f"the count {digit} is given in two ways")
        at_first = every if minus or not listed else set()
        letters = chosen.setdefault(int(digit), at_first)
        chosen[int(digit)] = letters - listed if minus else letters | listed
    return chosen


def blocks_of(chosen: Letters) -> set[int]:
    """Return the 3x3 neighbourhoods, as 9-bit numbers, that Hensel notation such as `2ak` selects.

    `chosen` maps each count of live neighbours to its letters.
    """
    return {
        block
        for count, letters in chosen.items()
        for letter in letters
        for block in _arrangements(count)[letter]
    }


def write_letters(chosen: Letters) -> str:
    """Format each count with its included or its excluded letters, whichever is shorter."""
    parts = []
    for count, letters in sorted(chosen.items()):
        missing = set(_arrangements(count)) - letters
        if not missing:
            parts.append(str(count))
        elif letters:
            forms = ("".join(sorted(letters)), "-" + "".join(sorted(missing)))
            parts.append(f"{count}{min(forms, key=len)}")
    return "".join(parts)
