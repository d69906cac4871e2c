"""Common bugs in solutions to the puzzle, and the wrong answer that each produces."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import prod
from typing import NamedTuple

from termgrid.base import ceil_div
from termgrid.sled.forest import PART_1_SLOPE, PART_2_SLOPES, Forest, Route, Slope

_MAX_COPIES = 1000


class Explanation(NamedTuple):
    """A possible mistake in one part of the puzzle, with its short name and its description."""

    part: int
    mistake: str
    words: str
    routes: Sequence[Route] = ()  # for each of the part's slopes, if the mistake alters the route


def _stopped_at_the_edge(route: Route, copies: int = 1) -> Route:
    return route._replace(steps=route.steps[: ceil_div(copies * route.width, route.slope.right)])


def _reset_at_the_edge(route: Route) -> Route:
    """Return the route of a solution that resets to column 0 at the map's edge, not wrapping.

    That is the same as wrapping at the width rounded up to a multiple of the step.
    """
    return route._replace(width=ceil_div(route.width, route.slope.right) * route.slope.right)


def _with_slope(route: Route, slope: Slope) -> Route:
    return route._replace(slope=slope, steps=range(len(range(0, route.height, slope.down))))


def _swapped(route: Route) -> Route:
    return _with_slope(route, Slope(right=route.slope.down, down=route.slope.right))


_MISTAKES_IN_RIDING: list[tuple[str, str, Callable[[Route], Route]]] = [
    (
        "newline-in-width",
        "the line end is counted in the width; strip each line",
        lambda route: route._replace(width=route.width + 1),
    ),
    (
        "newline-in-width",
        "a Windows line end is counted in the width; strip each line",
        lambda route: route._replace(width=route.width + 2),
    ),
    (
        "right-on-skipped-rows",
        "the sled moves right on the rows that it skips too",
        lambda route: _with_slope(route, Slope(prod(route.slope), route.slope.down)),
    ),
    ("swapped", "right and down are swapped", _swapped),
    (
        "swapped",
        "right 1, down 2 is ridden as right 2, down 1",
        lambda route: _swapped(route) if route.slope.down > 1 else route,
    ),
    ("no-repeat", "the ride ends at the right edge, but the map repeats", _stopped_at_the_edge),
    (
        "ignores-down",
        "every slope goes down 1",
        lambda route: _with_slope(route, Slope(route.slope.right, 1)),
    ),
    (
        "width-one-short",
        "the column wraps one square early",
        lambda route: route._replace(width=max(route.width - 1, 1)),
    ),
    (
        "skips-first-square",
        "the first square is not counted",
        lambda route: route._replace(steps=route.steps[1:]),
    ),
    (
        "stops-a-row-early",
        "the last row is left out",
        lambda route: route._replace(
            steps=range(len(range(0, route.height - 1, route.slope.down)))
        ),
    ),
    (
        "stops-a-step-early",
        "the last landing is left out",
        lambda route: route._replace(steps=route.steps[:-1]),
    ),
    (
        "starts-at-column-1",
        "the sled starts one square to the right",
        lambda route: route._replace(start=1),
    ),
    (
        "moves-before-looking",
        "the sled moves right before it looks at the first row",
        lambda route: route._replace(start=route.slope.right),
    ),
    (
        "starts-a-step-late",
        "the first row is skipped without moving right",
        lambda route: route._replace(start=-route.slope.right, steps=route.steps[1:]),
    ),
    (
        "reset-to-zero",
        "past the edge the column is set to 0; subtract the width",
        _reset_at_the_edge,
    ),
    (
        "never-moves-right",
        "the sled stays in column 0",
        lambda route: _with_slope(route, Slope(0, route.slope.down)),
    ),
]


def outcomes(forest: Forest) -> Iterator[tuple[int, Explanation]]:
    """Yield (answer, explanation) for each common mistake on this map."""
    for part, slopes in (1, [PART_1_SLOPE]), (2, PART_2_SLOPES):
        true_routes = [forest.route(slope) for slope in slopes]
        for name, words, mistaken in _MISTAKES_IN_RIDING:
            routes = list(map(mistaken, true_routes))
            yield prod(map(forest.trees_along, routes)), Explanation(part, name, words, routes)
        misses = (len(route.steps) - forest.trees_along(route) for route in true_routes)
        yield prod(misses), Explanation(part, "counts-open", "open ground is counted, not trees")
        yield from _with_few_copies(forest, part, true_routes)
    counts = [forest.trees_on(slope) for slope in PART_2_SLOPES]
    for outcome, name, words in _arithmetic_mistakes(counts):
        yield outcome, Explanation(2, name, words)


def _with_few_copies(
    forest: Forest, part: int, true_routes: Sequence[Route]
) -> Iterator[tuple[int, Explanation]]:
    """Yield the results of repeating the map a fixed number of times that is too small."""
    totals = [forest.hits(route.slope).cumsum() for route in true_routes]
    for copies in range(2, _MAX_COPIES + 1):
        routes = [_stopped_at_the_edge(route, copies) for route in true_routes]
        if routes == true_routes:
            return
        counts = (int(total[route.steps[-1]]) for total, route in zip(totals, routes, strict=True))
        words = f"the map is repeated {copies} times, which the ride runs out of"
        yield prod(counts), Explanation(part, "few-copies", words, routes)


def _arithmetic_mistakes(counts: Sequence[int]) -> Iterator[tuple[int, str, str]]:
    """Yield (answer, name, description) for each common bug in multiplying the five tree counts.

    Examples are 32-bit overflow, adding them instead, and leaving one out.
    """
    product = prod(counts)
    overflows = "the product overflows 32 bits; use a 64-bit integer"
    yield product % 2**32, "overflow-32", overflows
    yield (product + 2**31) % 2**32 - 2**31, "overflow-32", overflows
    yield sum(counts), "sum-not-product", "the five counts are added, not multiplied"
    yield prod(accumulate(counts)), "count-not-reset", "the count goes on from slope to slope"
    for left_out, slope in enumerate(PART_2_SLOPES):
        others = [*counts[:left_out], *counts[left_out + 1 :]]
        yield prod(others), "misses-a-slope", f"slope {slope} is left out of the product"
