"""Lists of numbers that are more than pairs: sizes and counts first, or a row and its columns."""

import re

from termgrid.base import InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.formats.coordinates import read_pairs
from termgrid.life.formats.pattern import BATCH
from termgrid.life.shapes.shape import Indices

_LONGEST_PREAMBLE = 4  # lines
_PLAIN_NUMBERS = re.compile(r"[ \t]*+(?:-?[0-9]{1,18}+[ \t,;]*+)++")


def lie_within(xs: Indices, ys: Indices, first: int, second: int) -> bool:
    """Say whether two numbers could be the size, either way round, of a field with the cells."""
    if not len(xs) or min(xs.min(), ys.min()) < 0:
        return False
    most_x, most_y = xs.max(), ys.max()
    return bool((most_x <= first and most_y <= second) or (most_x <= second and most_y <= first))


def without_preamble(excerpt: Excerpt) -> Excerpt:
    """Cut a size and a count from above a list of pairs."""
    lines = excerpt.text[:BATCH].split("\n", 2 * _LONGEST_PREAMBLE)[: 2 * _LONGEST_PREAMBLE]
    counts = [len(re.findall("[0-9]+", line)) for line in lines]
    odd_lines = [
        n for n, line in enumerate(lines[:_LONGEST_PREAMBLE]) if counts[n] in (1, 3) or "x" in line
    ]
    length = odd_lines[-1] + 1 if odd_lines else 0
    if counts[:2] == [1, 2] and lines[0].strip() == str(excerpt.text.count("\n") - 1):
        length = 2  # the count is one short of the pairs, so the first of them may be the size
    preamble = [(n, line) for n, line in enumerate(lines[:length], excerpt.first_line) if line]
    is_plain = all(_PLAIN_NUMBERS.fullmatch(line.replace("x", " ")) for _, line in preamble)
    has_pairs = any(count > 1 for count in counts[length:])
    if max(counts[:length], default=0) not in (2, 3) or not is_plain or not has_pairs:
        return excerpt
    skipped = excerpt.skipped + tuple((n, line.strip()) for n, line in preamble)
    rest = Excerpt(excerpt.text.split("\n", length)[-1], excerpt.first_line + length, skipped)
    xs, ys = read_pairs(rest._replace(text=rest.text.rstrip().removesuffix("\n-1")))
    if len(xs) and xs[-1] == ys[-1] == -1:
        xs, ys = xs[:-1], ys[:-1]
    numbers = [list(map(int, re.findall("[0-9]+", line))) for _, line in preamble]
    sizes = [row for row in numbers if len(row) > 1]
    has_count = any(row[-1] == len(xs) for row in numbers if len(row) != 2)
    has_size = len(sizes) == 1 and lie_within(xs, ys, *sizes[0][:2])
    # Without such signs these are cells, and perhaps one of them has lost or gained a number.
    if not odd_lines or length > odd_lines[-1] + 1:
        return rest if has_size and has_count else excerpt
    return rest if has_size or (has_count and len(sizes) == 1) else excerpt


def refuse_rows_with_columns(excerpt: Excerpt) -> None:
    """Refuse `5,4,5,6`, which is two cells or three in row 5, unless a column comes twice."""
    lines = excerpt.text[:BATCH].split("\n")
    rows = {
        number: re.findall("-?[0-9]+", line)
        for number, line in enumerate(lines, excerpt.first_line)
        if _PLAIN_NUMBERS.fullmatch(line)
    }
    if len(rows) < 2 or any(len(set(row[1:])) < len(row) - 1 for row in rows.values()):
        return
    for number, row in rows.items():
        line = lines[number - excerpt.first_line].strip()
        is_in_pairs = len(set(re.findall("(?<=[0-9])[ \t,;]+(?=[-0-9])", line)[:2])) > 1
        if len(row) > 2 and not is_in_pairs:
            cause = f"cannot tell whether {quoted(line)} is pairs, or a row and its columns"
            raise InputError(f"{cause}; give one pair on each line", number)
