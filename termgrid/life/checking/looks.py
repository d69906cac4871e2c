"""Boards drawn with more than two symbols ("looks"), such as extra ones for births and deaths."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from termgrid.base.arrays import Array
from termgrid.life.checking.boards import MIN_SIDE
from termgrid.life.checking.causes import Task
from termgrid.life.checking.decoders import BLANK, Decoder, in_words
from termgrid.life.checking.locate import Layout
from termgrid.life.checking.read import Screens
from termgrid.life.checking.scoring import NEARLY_ALL, best_fit_skip

_MAX_LOOKS = 16  # more symbols than this are text


def other_looks(symbols: Array, background: int) -> list[int]:
    """Return the symbols that may draw cells: those seen where `background` also appears.

    A symbol that is on too few rows is taken for part of a heading, and left out.
    """
    is_background = symbols == background
    is_other = ~is_background & is_background.any(axis=0) & (symbols != BLANK)
    _, rows, _ = is_other.nonzero()
    height = symbols.shape[1]
    looks, numbers = np.unique(symbols[is_other], return_inverse=True)
    row_counts = np.bincount(np.unique(numbers * height + rows) // height)
    found: list[int] = looks[row_counts >= MIN_SIDE].tolist()
    return found if len(found) <= _MAX_LOOKS else []


def with_looks_classified(layout: Layout, symbols: Array, looks: list[int], task: Task) -> Layout:
    """Return `layout` with a decoder that maps each of the symbols `looks` to alive or dead.

    An assignment that fits the rule is preferred. For a buggy program none fits, so the live
    symbols are those that follow a dead cell, and the commonest one on the first screen.
    """
    cells = symbols[:, layout.rows, layout.columns]
    newborn = cells[1:][cells[:-1] == layout.dead]
    first = max(looks, key=lambda look: int(np.count_nonzero(cells[0] == look)))
    likely = {first, *np.intersect1d(newborn, looks).tolist()}

    def rank(living: tuple[int, ...]) -> tuple[bool, bool, float]:
        alive = np.isin(cells, living)
        differs = (alive[1:] != alive[:-1]).any(axis=(1, 2))
        _, score = best_fit_skip(alive[:-1][differs], alive[1:][differs], task)
        return score >= NEARLY_ALL, likely.issubset(living), score

    living = max(_subsets(looks), key=rank)

    def symbols_of(screens: Screens) -> Array:
        plain = layout.decoder.symbols_of(screens)
        without_dying = np.where(np.isin(plain, looks), layout.dead, plain)
        return np.where(np.isin(plain, living), living[0], without_dying)

    words = " or ".join(dict.fromkeys(map(in_words, living)))
    decoder = Decoder(symbols_of, f"{words} alive", layout.decoder.dots)
    return layout._replace(decoder=decoder, alive=living[0])


def _subsets(looks: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield guesses at which of the cell symbols `looks` mean alive.

    The guesses are all of them, all but one, two out of four, and any single one.
    """
    count = len(looks)
    for size in dict.fromkeys([count, count - 1, 2 if count == 4 else 1, 1]):
        yield from combinations(looks, size)
