"""Detecting and removing the border around a text grid."""

from termgrid.life.formats.headerless.symbols import BARS, CORNERS, DEAD, RULES
from termgrid.life.formats.pattern import ALIVE, dedented

_MIN_FRAMED_ROWS = 8


def without_border(rows: list[str]) -> tuple[list[str], bool]:
    """Return the rows without any border, and whether a right-hand border marked their width."""
    middle = [row.strip() for row in rows[1:-1] or rows]
    side = _side(middle)
    inner = set().union(*(row.strip(side) for row in middle)) - {" "}
    if len(rows) > 2:
        if _is_top_or_bottom(rows[0], side, inner):
            rows = rows[1:]
        if _is_top_or_bottom(rows[-1], side, inner):
            rows = rows[:-1]
    if not side or not all(row.rstrip().endswith(side) for row in rows):
        return rows, False
    all_start_with_side = all(row.lstrip().startswith(side) for row in rows)
    if all_start_with_side and any(row.count(side) > 1 for row in rows):
        return [row.strip()[1:-1] for row in rows], True
    return [row[:-1] for row in dedented(rows)], True


def has_live_ring(rows: list[str]) -> bool:
    """Return whether a large grid that is not full has a solid outline, which may be a frame."""
    if len(rows) < _MIN_FRAMED_ROWS or set(rows[0].rstrip() + rows[-1].rstrip()) != {ALIVE}:
        return False
    sides_are_alive = all(row[:1] == row.rstrip()[-1:] == ALIVE for row in rows)
    return sides_are_alive and any(row.rstrip().strip(ALIVE) for row in rows)


def _side(middle: list[str]) -> str:
    """Return the border character that ends every row, or "" if there is none.

    A character that could be a cell does not count as a border.
    """
    side = middle[0][-1:]
    if not side or not all(row.endswith(side) for row in middle):
        return ""
    if side in BARS:
        return side
    if side in DEAD or side.isdigit() or not all(row.startswith(side) for row in middle):
        return ""
    inside = set().union(*(row[1:-1] for row in middle))
    # A ring with nothing alive in it is the pattern itself.
    has_live_mark = bool(inside - set(DEAD) - {" ", "0"})
    has_life = has_live_mark or {" ", "0"} <= inside  # among spaces, a zero is alive
    return side if side not in inside and has_life else ""


def _is_top_or_bottom(row: str, side: str, inner: set[str]) -> bool:
    """Return whether `row` is the top or bottom of a frame. `inner` has the marks inside it."""
    marks = set(row) - {" "}
    if side and side in BARS and len(marks) == 1 and side not in marks:
        return True  # between bars, a line of any one mark
    is_drawn_as_frame = marks <= set(RULES + CORNERS + side)
    is_empty_row = side in BARS and marks == {side}
    if not is_drawn_as_frame or is_empty_row:
        return False
    if side and not row.rstrip().endswith(side):
        return True
    may_be_cells = not marks.isdisjoint(inner)
    return not may_be_cells and (bool(side) or not marks.isdisjoint(RULES))
