"""The puzzle's answers, as text and as data."""

from collections.abc import Iterator, Sequence
from math import prod

from termgrid.sled.forest import PART_1_SLOPE, PART_2_SLOPES, Forest, Slope

Counts = Sequence[tuple[Slope, int]]


def answers(forest: Forest, counts: Counts) -> dict[str, int]:
    """Labelled part 1 and part 2. With slopes of one's own, their product stands for part 2."""
    (part_1,) = _trees(forest, counts, [PART_1_SLOPE])
    is_the_puzzle = tuple(slope for slope, _ in counts) == PART_2_SLOPES
    product_label = "part 2" if is_the_puzzle else "product"
    return {"part 1": part_1, product_label: _product(counts)}


def count_lines(counts: Counts) -> Iterator[str]:
    for slope, trees in counts:
        noun = "tree" if trees == 1 else "trees"
        yield f"slope {slope}: {trees} {noun}"


def count_data(forest: Forest, counts: Counts) -> dict[str, object]:
    puzzle = _trees(forest, counts, PART_2_SLOPES)
    return {
        "slopes": [{**slope._asdict(), "trees": trees} for slope, trees in counts],
        "product": _product(counts),
        "part1": puzzle[PART_2_SLOPES.index(PART_1_SLOPE)],
        "part2": prod(puzzle),
    }


def _trees(forest: Forest, counts: Counts, slopes: Sequence[Slope]) -> list[int]:
    """Rides only the slopes that have not been counted."""
    known = dict(counts)
    return [known[slope] if slope in known else forest.trees_on(slope) for slope in slopes]


def _product(counts: Counts) -> int:
    return prod(trees for _, trees in counts)
