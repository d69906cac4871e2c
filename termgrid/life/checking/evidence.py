"""Counting the correctly predicted births, deaths and survivals in a checked program's output.

The counts show whether enough happened to support a verdict.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from termgrid.life.checking.boards import Transition

# Minimum counts of births, of deaths and of survivals. A glider reaches the first minimum in two
# steps, and the second in one period.
MIN_EVIDENCE_FROM_START = 4
MIN_EVIDENCE = 8


class Evidence(NamedTuple):
    births: int
    deaths: int
    survivals: int

    @classmethod
    def of(cls, transitions: Iterable[Transition]) -> "Evidence":
        """Count the correct predictions. A board that recurs counts only once."""
        counts = np.zeros(len(cls._fields), int)
        for each in {each.before.tobytes(): each for each in transitions}.values():
            lives = each.after & each.expected
            dies = ~(each.after | each.expected)
            kinds = lives & ~each.before, dies & each.before, lives & each.before
            counts += [np.count_nonzero(kind) for kind in kinds]
        return cls(*counts.tolist())

    @property
    def changes(self) -> int:
        return self.births + self.deaths

    def __str__(self) -> str:
        pairs = zip(self, ("birth", "death", "survival"), strict=True)
        births, deaths, survivals = (f"{n:,} {kind}{'s' * (n != 1)}" for n, kind in pairs)
        return f"{births}, {deaths} and {survivals}"
