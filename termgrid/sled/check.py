"""`--check`: verifying an answer, given as a number or found in a program's output."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.sled.forest import PART_1_SLOPE, PART_2_SLOPES, Forest, Slope
from termgrid.sled.mistakes import Explanation, outcomes

# A whole number that is neither part of a word or a fraction, nor a time.
_NUMBER = re.compile(
    r"(?<![\w.,])(-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,12}|[0-9]{1,39}))(?:\.0)?"
    r"(?![\w:]|[.,][0-9]| ?(?:[mµμnu]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b)"
)
_LABEL = re.compile(r"(?i)\bpart[ _#]?(?:(1|one)|2|two)\b")
# Beyond these limits, only the end of the output counts.
_MAX_CHARACTERS = 100_000
_MAX_LINES = 50
_MAX_CLAIMS = 5
_NEARBY = 20  # numbers on each side of a claim, used to estimate `chance`
_COINCIDENCE_THRESHOLD = 0.1  # the minimum `chance` at which an explanation may be a coincidence


class Claim(NamedTuple):
    """A number that was given as an answer."""

    number: int
    part: int | None = None  # if it was labelled


class NumberVerdict(NamedTuple):
    """Whether a claim is right and, if it is not, which mistakes would give its number."""

    claim: Claim
    part: int | None  # the part that the number answers correctly, if any
    slope: Slope | None  # for a wrong answer, a slope that has this tree count
    explanations: Sequence[Explanation]
    chance: float  # the fraction of nearby numbers that some mistake gives too

    @property
    def number(self) -> int:
        return self.claim.number

    @property
    def _may_be_chance(self) -> bool:
        return bool(self.explanations) and self.chance >= _COINCIDENCE_THRESHOLD

    def lines(self) -> Iterator[str]:
        if self.part:
            yield f"right: {self.number} is the answer to part {self.part}"
            return
        asked = self.claim.part
        what = f"not the answer to part {asked}" if asked else "the answer to neither part"
        verdict = f"wrong: {self.number} is {what}"
        yield f"{verdict}, but on this map it is what comes of" if self.explanations else verdict
        yield from (f"  part {e.part}, {e.mistake}: {e.words}" for e in self.explanations)
        if self.slope:
            yield f"it is the right count for slope {self.slope} alone"
        elif not self.explanations:
            yield "cause: unknown; none of the usual mistakes gives it on this map"
        if self._may_be_chance:
            yield f"that may be chance: {self.chance:.0%} of the numbers near it have a cause too"

    def data(self) -> dict[str, object]:
        return {
            "correct": self.part is not None,
            "part": self.part,
            "explanations": [{"part": e.part, "mistake": e.mistake} for e in self.explanations],
            "number": self.number,
            "slope": self.slope and self.slope._asdict(),
            "chance": round(self.chance, 2) if self.explanations else None,
            "may_be_chance": self._may_be_chance,
        }


def claims_in(output: str, forest: Forest) -> list[Claim]:
    """Extract the answers from a program's output, ignoring intermediate results.

    Numbers labelled with a part come first. If there are none, a number is taken if it is right,
    alone on its line, or too large to be a count of trees.
    """
    answers = _answers(forest)
    lines = output[-_MAX_CHARACTERS:].splitlines()[-_MAX_LINES:]
    if labelled := dict(pair for line in lines for pair in _labelled(line, answers)):
        return [Claim(number, part) for part, number in labelled.items()]
    counts = {forest.trees_on(slope) for slope in PART_2_SLOPES}
    found = [(number, line) for line in lines for number in _numbers(line)]
    claimed = [
        number
        for number, line in found
        if number in answers.values()
        or (number not in counts and (number > forest.height or _NUMBER.fullmatch(line.strip())))
    ]
    if set(answers.values()) <= set(claimed):
        claimed = list(answers.values())
    if not claimed and len(found) != 1:
        cause = "has no number that is plainly an answer"
        raise InputError(f"{cause}; print it alone on a line, or after `Part 1:` or `Part 2:`")
    return [Claim(number) for number in dict.fromkeys(claimed or [found[0][0]])]


def _labelled(line: str, answers: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the part number and the claimed answer for each "part 1" or "part 2" in a line.

    The claim is the correct answer if that is among the label's numbers, and otherwise the last.
    """
    labels = list(_LABEL.finditer(line))
    starts = [0, *(label.start() for label in labels[1:]), len(line)]
    for label, (start, end) in zip(labels, pairwise(starts), strict=False):
        part = 1 if label[1] else 2
        text = _LABEL.sub("", line[start:end])
        if numbers := _numbers(text):
            yield part, answers[part] if answers[part] in numbers else numbers[-1]


def _numbers(text: str) -> list[int]:
    return [int(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _answers(forest: Forest) -> dict[int, int]:
    return {1: forest.trees_on(PART_1_SLOPE), 2: prod(map(forest.trees_on, PART_2_SLOPES))}


def judge_claims(forest: Forest, claims: Sequence[Claim]) -> list[NumberVerdict]:
    """Return a verdict for each claim, with the wrong ones last."""
    answers = _answers(forest)
    counts = {forest.trees_on(slope): slope for slope in reversed(PART_2_SLOPES)}

    def verdict(claim: Claim) -> NumberVerdict:
        number = claim.number
        parts = [claim.part] if claim.part else [2, 1]
        if part := next((part for part in parts if answers[part] == number), None):
            return NumberVerdict(claim, part, None, (), 0)
        mistaken: dict[int, dict[tuple[int, str], Explanation]] = {}
        for outcome, each in outcomes(forest):
            if each.part in parts:
                explanations = mistaken.setdefault(outcome, {})
                explanations.setdefault((each.part, each.mistake), each)
        near = set(range(max(number - _NEARBY, 0), number + _NEARBY + 1)) - {number}
        chance = len(near & mistaken.keys()) / max(len(near), 1)
        found = list(mistaken.get(number, {}).values())
        return NumberVerdict(claim, None, counts.get(number), found, chance)

    return sorted(map(verdict, claims[-_MAX_CLAIMS:]), key=lambda each: not each.part)
