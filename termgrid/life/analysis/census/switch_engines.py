"""Detecting the two switch engines, which cause the growth of nearly all unsettled Life soups.

An engine's trail is periodic in the engine's moving frame. So count the cells that recur `_PERIOD`
generations later, `_SHIFT` cells along a diagonal: the rate at which that count grows identifies
the engines on the diagonal.
"""

from collections import Counter
from itertools import product

import numpy as np

from termgrid.base import Cell, Work
from termgrid.life.analysis.census.names import BLOCK_LAYING, GLIDER_PRODUCING
from termgrid.life.analysis.census.points import REACH, points_of
from termgrid.life.analysis.effort import Effort
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import LIFE

_CELLS_PER_PERIOD = {BLOCK_LAYING: 640, GLIDER_PRODUCING: 885}
_PERIOD = 5760  # a multiple of both engines' periods, and of those of common ash
_SHIFT = _PERIOD // 12
_MAX_ENGINES_PER_KIND = 4  # on one diagonal
_MAX_CELLS = 200_000


def switch_engines_in(world: World) -> Work[Counter[str]]:
    """Count the switch engines by apgcode. Return none unless they explain all of the growth."""
    is_small = world.population < _MAX_CELLS and REACH.holds(world.shape().extent)
    if not (world.rule == LIFE and world.field.is_plane and is_small):
        return Counter()
    effort = Effort(float("inf"))
    later = yield from effort.after(world, _PERIOD)
    latest = yield from effort.after(later, _PERIOD)
    growth = latest.population - later.population
    if not 0 < growth == later.population - world.population:
        return Counter()
    found: Counter[str] = Counter()
    for shift in (_SHIFT, _SHIFT), (_SHIFT, -_SHIFT):
        found += _engines_adding(_recurring(later, latest, shift) - _recurring(world, later, shift))
    return found if _growth_of(found) == growth else Counter()


def _recurring(earlier: World, later: World, shift: Cell) -> int:
    moved, others = points_of(earlier) + shift, points_of(later)
    return int(np.isin(moved @ (1, 2**32), others @ (1, 2**32)).sum())


def _engines_adding(cells: int) -> Counter[str]:
    choices = product(range(_MAX_ENGINES_PER_KIND + 1), repeat=len(_CELLS_PER_PERIOD))
    mixes = (Counter(dict(zip(_CELLS_PER_PERIOD, counts, strict=True))) for counts in choices)
    return next((mix for mix in mixes if _growth_of(mix) == cells), Counter())


def _growth_of(engines: Counter[str]) -> int:
    return sum(_CELLS_PER_PERIOD[code] * count for code, count in engines.items())
