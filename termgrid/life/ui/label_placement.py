"""Placing labels next to objects on a canvas. A spot is the box of characters an object covers."""

from collections.abc import Sequence

from termgrid.base import Box
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.style import BACKGROUND_BITS, COLOR_BITS, IMAGE_BIT, Style

_LABEL = Style(Color.AMBER)


def put_labels(canvas: Canvas, spots: Sequence[tuple[str, Box]]) -> None:
    """Write each name on blank space near its spot. Earlier spots have the first choice."""
    for _, spot in spots:  # an image hides these characters, but they keep labels off the objects
        covered = canvas.region(*spot)
        covered.chars[covered.styles & IMAGE_BIT > 0] = ord("#")
    first_of_each = dict(reversed(spots))
    # Each name is written once before any is written twice.
    for name in dict(spots):
        spot = first_of_each[name]
        if not _put_beside(canvas, spot, name):
            _put_with_a_leader(canvas, spot, name)
    for name, spot in spots:
        if spot is not first_of_each[name]:
            _put_beside(canvas, spot, name)


def _put_beside(canvas: Canvas, spot: Box, text: str) -> bool:
    """Write the text at the first blank place around `spot`, and return whether there was one."""
    centered = spot.left + (spot.width - len(text)) // 2
    places = (
        (spot.right + 1, spot.top),
        (spot.left - len(text) - 1, spot.top),
        (centered, spot.bottom),
        (centered, spot.top - 1),
    )
    for x, y in places:
        if _has_room(canvas, x, y, text):
            canvas.text(x, y, text, _LABEL)
            return True
    return False


def put_in_brackets(canvas: Canvas, spot: Box, text: str) -> None:
    """Draw brackets round an object's screen box `spot`, and a label, over any cells there."""
    style = _LABEL._replace(bold=True)
    for y in range(spot.top, spot.bottom):
        canvas.text(spot.left - 2, y, "[", style)
        canvas.text(spot.right + 1, y, "]", style)
    left = min(spot.center[0] - len(text) // 2, canvas.width - len(text))
    top = spot.top - 2 if spot.top > 1 else spot.bottom + 1
    canvas.text(max(left, 0), top, text, style)


def _put_with_a_leader(canvas: Canvas, spot: Box, text: str) -> None:
    """Write a label at the nearest blank place level with the box `spot`, and a line back to it."""
    for gap in range(2, canvas.width):
        for y in range(spot.top, spot.bottom):
            to_the_right = spot.right + gap, Box(spot.right, y, gap, 1)
            to_the_left = spot.left - gap - len(text), Box(spot.left - gap, y, gap, 1)
            for x, leader in to_the_right, to_the_left:
                if _has_room(canvas, x, y, text) and not _has_labels(canvas.region(*leader)):
                    canvas.text(x, y, text, _LABEL)
                    _draw_leader(canvas.region(*leader), canvas.region(spot.left, y, spot.width, 1))
                    return


def _draw_leader(leader: Canvas, target: Canvas) -> None:
    """Draw a label's leader line without covering live cells, and highlight the object `target`."""
    is_text = leader.styles & IMAGE_BIT == 0
    is_free = (leader.chars == SPACE) | (is_text & (leader.styles & BACKGROUND_BITS > 0))
    leader.chars[is_free] = ord("-")
    leader.styles[is_free] = leader.styles[is_free] & BACKGROUND_BITS | _LABEL.code
    is_marked = (target.chars != SPACE) & (target.styles & IMAGE_BIT == 0)
    target.styles[is_marked] = _LABEL._replace(reverse=True).code


def _has_room(canvas: Canvas, x: int, y: int, text: str) -> bool:
    """Return whether the text fits there on blanks, with a space to spare at each end."""
    needed = Box(x - 1, y, len(text) + 2, 1)
    is_inside = Box(0, 0, canvas.width, canvas.height).holds(needed)
    return is_inside and bool((canvas.region(*needed).chars == SPACE).all())


def _has_labels(canvas: Canvas) -> bool:
    return bool((canvas.styles & COLOR_BITS == _LABEL.code).any())
