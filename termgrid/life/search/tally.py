"""The running totals of a soup search, independent of the order in which soups finish."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from termgrid.life.analysis.census.names import common_name
from termgrid.life.search.worker import Outcome, Plan

_MAX_SEEDS = 10


@dataclass
class Kind:
    """A soup search's record of one object: its apgcode, name, count and first few soups."""

    apgcode: str
    name: str | None
    count: int = 0
    numbers: list[int] = field(default_factory=list)


class Tally:
    """Running totals of a search: soups done, objects of each kind, and unsettled soups."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.soups = 0
        self.kinds: list[Kind] = []  # in the order in which they were found
        self.unsettled: list[int] = []
        self._by_apgcode: dict[str, Kind] = {}

    def add(self, outcome: Outcome) -> None:
        self.soups += 1
        if not outcome.has_settled:
            insort(self.unsettled, outcome.number)
        for apgcode, count in outcome.counts.items():
            if apgcode not in self._by_apgcode:
                self._by_apgcode[apgcode] = Kind(apgcode, common_name(apgcode, self.plan.rule))
                self.kinds.append(self._by_apgcode[apgcode])
            kind = self._by_apgcode[apgcode]
            kind.count += count
            if len(kind.numbers) < _MAX_SEEDS or outcome.number < kind.numbers[-1]:
                insort(kind.numbers, outcome.number)
                del kind.numbers[_MAX_SEEDS:]

    def commonest_first(self) -> list[Kind]:
        return sorted(self.kinds, key=lambda kind: (-kind.count, kind.apgcode))

    def rarest_last(self) -> list[Kind]:
        """Sort the kinds by falling count. In a tie, still lifes and smaller objects come first."""

        def rarity(kind: Kind) -> tuple[int, bool, int, str]:
            return -kind.count, not kind.apgcode.startswith("xs"), len(kind.apgcode), kind.apgcode

        return sorted(self.kinds, key=rarity)

    def data(self) -> dict[str, Any]:
        """Return the tally for JSON output."""
        objects = [
            {
                "apgcode": kind.apgcode,
                "name": kind.name,
                "count": kind.count,
                "seeds": list(map(self.plan.seed, kind.numbers)),
            }
            for kind in self.commonest_first()
        ]
        return {
            "soups": self.soups,
            "symmetry": self.plan.symmetry,
            "unsettled": list(map(self.plan.seed, self.unsettled)),
            "objects": objects,
        }

    def lines(self) -> Iterator[str]:
        """Yield a heading, a row for each kind with its first seed, and the unsettled soups."""
        plan = self.plan
        total = sum(kind.count for kind in self.kinds)
        soups = f"{self.soups} of {plan.soups}" if self.soups < plan.soups else str(plan.soups)
        noun = "soup" if plan.soups == 1 else "soups"
        yield f"{soups} {plan.symmetry} {noun} in {plan.rule} left {total} objects"
        seed_width = len(plan.seed(plan.soups - 1))
        for kind in self.commonest_first():
            count = str(kind.count).rjust(len(str(total)))
            seed = plan.seed(kind.numbers[0]).ljust(seed_width)
            yield f"{count}  {seed}  {kind.apgcode}  {kind.name or ''}".rstrip()
        for number in self.unsettled:
            yield f"not settled: {plan.seed(number)}"
