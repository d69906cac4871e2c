"""`--check`: the verdict on a number, or on those that a program printed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.sled.forest import PART_2_SLOPES, Forest, Slope
from termgrid.sled.mistakes import Explanation, correct_part, outcomes

# A whole number that is neither part of a word or a fraction, nor a time.
_NUMBER = re.compile(
    r"(?<![\w.,])-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,12}|[0-9]{1,39})"
    r"(?![\w:]|[.,][0-9]| ?(?:[mµμnu]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b)"
)
_MOST_NUMBERS = 20
_NEARBY = 20  # numbers on each side, among which chance is measured
_WORTH_A_WARNING = 0.1


class NumberVerdict(NamedTuple):
    number: int
    part: int | None  # of which it is the answer
    slope: Slope | None  # of which it is the count, if it is no answer
    explanations: Sequence[Explanation]
    chance: float  # the share of nearby numbers that some mistake gives too

    @property
    def is_accounted_for(self) -> bool:
        return bool(self.part or self.slope)

    def lines(self) -> Iterator[str]:
        if self.part:
            yield f"right: {self.number} is the answer to part {self.part}"
            return
        verdict = f"wrong: {self.number} is the answer to neither part"
        yield f"{verdict}, but on this map it is what comes of" if self.explanations else verdict
        yield from (f"  part {e.part}, {e.mistake}: {e.words}" for e in self.explanations)
        if self.slope:
            yield f"it is the right count for slope {self.slope} alone"
        elif not self.explanations:
            yield "cause: unknown; none of the usual mistakes gives it on this map"
        if self.explanations and self.chance >= _WORTH_A_WARNING:
            yield f"that may be chance: {self.chance:.0%} of the numbers near it have a cause too"

    def data(self) -> dict[str, object]:
        return {
            "correct": self.part is not None,
            "part": self.part,
            "explanations": [{"part": e.part, "mistake": e.mistake} for e in self.explanations],
            "number": self.number,
            "slope": self.slope and self.slope._asdict(),
        }


def numbers_in(output: str) -> list[int]:
    """Return the last number of each of the last lines that have any."""
    lines = filter(None, map(_NUMBER.findall, output[-100_000:].split("\n")))
    numbers = [int(found[-1].replace(",", "")) for found in lines][-_MOST_NUMBERS:]
    if not numbers:
        raise InputError("has no number; give what your program prints")
    return list(dict.fromkeys(numbers))


def judge_numbers(forest: Forest, numbers: Sequence[int]) -> list[NumberVerdict]:
    """Return the verdicts that matter. The last one decides, and is wrong if any is.

    Among several numbers a slope's count is working, and with both answers there so is the rest.
    """
    mistaken: dict[int, dict[tuple[int, str], Explanation]] = {}
    if not all(correct_part(forest, number) for number in numbers):
        for outcome, explanation in outcomes(forest):
            mistaken.setdefault(outcome, {}).setdefault(explanation[:2], explanation)
    counts = {forest.trees_on(slope): slope for slope in reversed(PART_2_SLOPES)}

    def verdict(number: int) -> NumberVerdict:
        if part := correct_part(forest, number):
            return NumberVerdict(number, part, None, (), 0)
        near = set(range(max(number - _NEARBY, 0), number + _NEARBY + 1)) - {number}
        chance = len(near & mistaken.keys()) / max(len(near), 1)
        found = list(mistaken.get(number, {}).values())
        return NumberVerdict(number, None, counts.get(number), found, chance)

    verdicts = list(map(verdict, numbers))
    right = [each for each in verdicts if each.part]
    wrong = [each for each in verdicts if not each.is_accounted_for]
    if len(right) == 2 or (right and not wrong):
        return right
    return right + ([each for each in wrong if each.explanations] or wrong or verdicts)[-1:]
