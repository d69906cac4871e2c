"""The puzzle's answers, as text and as data."""

from collections.abc import Iterator, Sequence
from math import prod

from termgrid.base import InputError
from termgrid.sled.forest import PART_1_SLOPE, PART_2_SLOPES, Forest, Slope

MAX_SQUARES_PRINTED = 50_000_000

TreeCounts = Sequence[tuple[Slope, int]]


def by_part(forest: Forest, counts: TreeCounts) -> dict[str, int]:
    """Return the puzzle's two answers: the trees hit on slope 3,1, and the product of `counts`.

    The keys are "part 1" and "part 2". If `counts` is not for the puzzle's slopes, the second key
    is "product" instead.
    """
    (part_1,) = _trees(forest, counts, [PART_1_SLOPE])
    is_the_puzzle = tuple(slope for slope, _ in counts) == PART_2_SLOPES
    product_label = "part 2" if is_the_puzzle else "product"
    return {"part 1": part_1, product_label: _product(counts)}


def count_lines(counts: TreeCounts) -> Iterator[str]:
    for slope, trees in counts:
        noun = "tree" if trees == 1 else "trees"
        yield f"slope {slope}: {trees} {noun}"


def count_data(forest: Forest, counts: TreeCounts) -> dict[str, object]:
    puzzle = _trees(forest, counts, PART_2_SLOPES)
    return {
        "slopes": [{**slope._asdict(), "trees": trees} for slope, trees in counts],
        "product": _product(counts),
        "part1": puzzle[PART_2_SLOPES.index(PART_1_SLOPE)],
        "part2": prod(puzzle),
    }


def map_lines(forest: Forest, counts: TreeCounts, is_cylinder: bool) -> Iterator[str]:
    """Yield the lines of a text map for each slope, with `X` at trees hit and `O` at other stops.

    The map is repeated sideways as the puzzle draws it, with no `O` on the first square. With
    `is_cylinder` there is one copy of the map, and the path wraps round it.
    """
    one_map = range(forest.width)
    spans = [one_map if is_cylinder else _columns_reached(forest, slope) for slope, _ in counts]
    if (squares := forest.height * sum(map(len, spans))) > MAX_SQUARES_PRINTED:
        cause = f"that is {squares:,} squares, over the limit of {MAX_SQUARES_PRINTED:,}"
        raise InputError(f"{cause}; choose a gentler --slope, or add --cylinder")
    rides = zip(count_lines(counts), counts, spans, strict=True)
    for number, (heading, (slope, _), span) in enumerate(rides):
        if number:
            yield ""
        yield heading
        for row, trees in enumerate(forest.trees.tolist()):
            one_copy = "".join("#" if tree else "." for tree in trees)
            line = one_copy * (len(span) // forest.width)
            step, is_between = divmod(row, slope.down)
            at = (step * slope.right - span.start) % len(span)
            if not is_between and (row or is_cylinder or line[at] == "#"):
                mark = "X" if line[at] == "#" else "O"
                line = line[:at] + mark + line[at + 1 :]
            yield line


def _columns_reached(forest: Forest, slope: Slope) -> range:
    """Return the range of columns that a slope's path spans, rounded out to whole map widths."""
    last_copy = (forest.landings(slope) - 1) * slope.right // forest.width
    return range(min(last_copy, 0) * forest.width, (max(last_copy, 0) + 1) * forest.width)


def _trees(forest: Forest, counts: TreeCounts, slopes: Sequence[Slope]) -> list[int]:
    """Return each slope's tree count, computing only the ones missing from `counts`."""
    known = dict(counts)
    return [known[slope] if slope in known else forest.trees_on(slope) for slope in slopes]


def _product(counts: TreeCounts) -> int:
    return prod(trees for _, trees in counts)
