"""Lists of cells with no header to say which number is x, or where counting starts."""

import re

import numpy as np

from termgrid.base import Box, InputError, quoted
from termgrid.files.excerpt import FRACTION, Excerpt
from termgrid.life.field import Field
from termgrid.life.formats.coordinates import GAP, Axes, read_pairs, shape_from_cells
from termgrid.life.formats.pattern import BATCH, Pattern
from termgrid.life.shapes.shape import Indices

NUMBERS = re.compile(f"(?:{GAP}*+-?[0-9]++(?!-))++{GAP}*+")
_COMMENT_IN_A_LIST = re.compile(r"!.*|(?:#|//)(?=.*[^\W\d_]{2}).*")  # a bare # may be a cell
_ROWS_FIRST_HEADING = re.compile(r"(?i)\W*(row|y)s?\W+\w+\W*")
_LONGEST_PREAMBLE = 4  # lines
_PLAIN_NUMBERS = re.compile(r"[ \t]*+(?:-?[0-9]{1,18}+[ \t,;]*+)++")


def is_coordinates(text: str) -> bool:
    """Return whether the text is a list of cells, as opposed to a grid."""
    uncommented = (_COMMENT_IN_A_LIST.sub("", line) for line in text.split("\n"))
    lines = [line for line in uncommented if line.strip()]
    rows = [re.findall("[0-9]+", line) for line in lines if NUMBERS.fullmatch(line)]
    if 2 * len(rows) <= len(lines):
        return False
    if re.search("[2-9]|-1", "".join(lines)):
        digits = sum(len("".join(row)) for row in rows)
        digits_in_grid_rows = sum(len("".join(row)) for row in rows if _is_row_of_digits(row))
        return 2 * digits_in_grid_rows < digits
    # Only zeros and ones: pairs such as `10 11` or `(0, 1)` are still no grid.
    numbers = [number for row in rows for number in row]
    is_padded = any(len(number) > 1 and number[0] == "0" for number in numbers)
    has_pairs = all(len(row) == 2 for row in rows[1:] or rows)  # the first may be a count
    return has_pairs and not is_padded and ("10" in numbers or "11" in numbers or "(" in text)


def _is_row_of_digits(numbers: list[str]) -> bool:
    """Return whether a line's numbers are a row of zeros and ones, with at most a rare typo."""
    digits = "".join(numbers)
    if len(numbers) == 1 and digits in ("0", "1", "00"):
        return True
    if any(len(number) > 2 and number[0] == "0" for number in numbers):
        return True
    slips = len(digits) - digits.count("0") - digits.count("1")
    return len(numbers) != 2 and len(digits) >= 3 and slips <= len(digits) / 20


def read_coordinate_list(excerpt: Excerpt, field: Field, axes: Axes | None) -> Pattern:
    """Parse pairs of numbers as cells, with a note for each guess."""
    excerpt = excerpt.trimmed(lambda line: bool(re.fullmatch(FRACTION, line)))
    excerpt = _without_lone_numbers(_without_preamble(excerpt))
    xs, ys = read_pairs(excerpt)
    _refuse_rows_with_columns(excerpt)
    has_heading = any(_ROWS_FIRST_HEADING.fullmatch(line) for _, line in excerpt.skipped)
    pattern = pattern_of_pairs(xs, ys, field, axes, is_named=False, has_rows_first=has_heading)
    pattern.notes[:0] = excerpt.notes()
    return pattern


def pattern_of_pairs(
    xs: Indices,
    ys: Indices,
    field: Field,
    axes: Axes | None,
    is_named: bool,
    has_rows_first: bool = False,
) -> Pattern:
    """Place pairs of numbers on a field as cells, with a note for each guess.

    `is_named` pairs are x and then y. `has_rows_first` says that a heading gave the other order.
    """
    notes = []
    if len(xs) > 1 and xs[-1] == ys[-1] == -1 and min(xs[:-1].min(), ys[:-1].min()) >= 0:
        xs, ys = xs[:-1], ys[:-1]
        notes.append("took the closing -1 -1 as the end of the list")
    may_open_with_size = len(xs) > 1 and not is_named
    if may_open_with_size and sorted((xs[0], ys[0])) == sorted((field.width, field.height)):
        notes.append(f"took the opening {xs[0]} {ys[0]} as the size of the field")
        xs, ys = xs[1:], ys[1:]
    elif may_open_with_size and _lie_within(xs[1:], ys[1:], xs[0], ys[0]):
        notes.append(f"read the opening {xs[0]} {ys[0]} as a cell; remove it if it is a size")
    is_guessed = not (axes or is_named)
    guess: Axes = "row,col" if has_rows_first else _guessed_axes(xs, ys, field)
    axes = "x,y" if is_named else axes or guess
    if axes == "row,col":
        xs, ys = ys, xs
    first = _first_number(xs, ys, field)
    note = f"read the numbers as coordinates, {axes.replace(',', ' ')}, counted from {first or 0}"
    other = "x,y" if axes == "row,col" else "row,col"
    notes.append(f"{note}; --axes {other} swaps them" if is_guessed else note)
    shape = shape_from_cells(xs, ys)
    if first is None:
        return Pattern(shape, notes=notes, axes=axes)
    left, top = field.box.left, field.box.top
    shape = shape.moved(left - first, top - first)
    return Pattern(shape, notes=notes, drawn=Box(left, top, 0, 0), axes=axes)


def _without_lone_numbers(excerpt: Excerpt) -> Excerpt:
    """Set aside an opening count or a closing -1, whether or not it has a line of its own."""
    head = excerpt.text[:BATCH].strip()
    is_one_to_a_line = not re.search(f"[0-9]{GAP}++[-+0-9]", head)
    if "\n" in head and not is_one_to_a_line:
        return excerpt.trimmed(lambda line: bool(re.fullmatch("-?[0-9]+", line)))
    numbers = head.split()
    if len(excerpt.text) > BATCH or len(numbers) < 2:
        return excerpt
    pairs, has_odd_one = divmod(len(numbers), 2)
    if has_odd_one and numbers[0] == str(pairs):
        count = numbers.pop(0)
        excerpt = excerpt._replace(skipped=(*excerpt.skipped, (excerpt.first_line, count)))
    elif has_odd_one and numbers[-1] == "-1":
        numbers.append("-1")  # which makes it the closing pair
    elif "\n" not in head:
        return excerpt
    return excerpt._replace(text=" ".join(numbers))


def _guessed_axes(xs: Indices, ys: Indices, field: Field) -> Axes:
    """Guess the order in coordinate pairs: `row,col` if only that fits the grid, else `x,y`."""
    fits = _first_number(xs, ys, field) is not None
    fits_swapped = _first_number(ys, xs, field) is not None
    return "row,col" if fits_swapped and not fits else "x,y"


def _first_number(xs: Indices, ys: Indices, field: Field) -> int | None:
    """Return the origin of the coordinates, 0 or else 1, that puts all cells within the field.

    Return None if neither does.
    """
    for first in (0, 1):
        if _all_within(xs, first, field.width) and _all_within(ys, first, field.height):
            return first
    return None


def _all_within(numbers: Indices, first: int, count: int) -> bool:
    return bool(np.all((first <= numbers) & (numbers < first + count)))


def _lie_within(xs: Indices, ys: Indices, first: int, second: int) -> bool:
    """Return whether the cells fit in a grid of `first` by `second`, or of `second` by `first`."""
    if not len(xs) or min(xs.min(), ys.min()) < 0:
        return False
    most_x, most_y = xs.max(), ys.max()
    return bool((most_x <= first and most_y <= second) or (most_x <= second and most_y <= first))


def _without_preamble(excerpt: Excerpt) -> Excerpt:
    """Skip any opening lines that give the grid's size and the number of cells, not coordinates."""
    lines = excerpt.text[:BATCH].split("\n", 2 * _LONGEST_PREAMBLE)[: 2 * _LONGEST_PREAMBLE]
    counts = [len(re.findall("[0-9]+", line)) for line in lines]
    # Lines that are no pair: one number, three, or a size such as 80x25.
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
    has_size = len(sizes) == 1 and _lie_within(xs, ys, *sizes[0][:2])
    # Without such signs these are cells, and perhaps one of them has lost or gained a number.
    if not odd_lines or length > odd_lines[-1] + 1:
        return rest if has_size and has_count else excerpt
    return rest if has_size or (has_count and len(sizes) == 1) else excerpt


def _refuse_rows_with_columns(excerpt: Excerpt) -> None:
    """Raise an error if lines could be either coordinate pairs, or a row number and its columns.

    For example, `5,4,5,6` is two cells, or three in row 5. A line that would repeat a column shows
    that the file has pairs.
    """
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
