"""Widgets that scenes share. Each fills the canvas that it is given."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from termgrid.base.numbers import grouped
from termgrid.base.text import clipped, width_of
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import GLYPH_SETS, Glyphs
from termgrid.graphics.layout import REST, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, Style
from termgrid.graphics.viewport import Size

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Span = tuple[str, Style]
Line = Sequence[Span]


def draw_backdrop(canvas: Canvas, draw: Callable[[Canvas, H], None], subject: H) -> None:
    """Fill the canvas with a static background, drawn by `draw(canvas, subject)` and cached."""
    drawn = _backdrop(draw, subject, canvas.box.size, canvas.glyphs, canvas.colorful)
    canvas.chars[:] = drawn.chars
    canvas.styles[:] = drawn.styles


def line_width(line: Line) -> int:
    return sum(width_of(text) for text, _ in line)


def draw_line(canvas: Canvas, left: Line, right: Line = (), y: int = 0) -> None:
    """Draw `left` at the left of row `y`, and `right` at its right if there is room for both."""
    end = _draw_spans(canvas, 0, y, left)
    if right:
        start = canvas.width - line_width(right)
        if start > end:
            _draw_spans(canvas, start, y, right)


def draw_centered(canvas: Canvas, line: Line) -> None:
    draw_line(middle(canvas, width=line_width(line)), line)


def draw_panel(canvas: Canvas, title: str = "", note: str = "", footer: str = "") -> Canvas:
    """Draw a blank, framed box with labels in its border, and return its inside."""
    canvas.fill()
    inside = inset(canvas, 1, 1)
    canvas.frame(1, 1, inside.width, inside.height)
    top, _, bottom = rows(inset(canvas, 2), 1, REST, 1)
    draw_line(top, label(title, BOLD, top.width), label(note, FAINT, top.width))
    draw_centered(bottom, label(footer, FAINT, bottom.width))
    return inside


def label(text: str, style: Style, width: int) -> Line:
    """Return a label for a border, padded with a space at each end and clipped to `width`."""
    return [(f" {clipped(text, width - 2)} ", style)] if text and width > 2 else []


def draw_list(
    canvas: Canvas, items: Sequence[T], chosen: int, draw_item: Callable[[Canvas, T], None]
) -> None:
    """Draw an item on each row, scrolled so that the chosen one is near the middle."""
    first = max(0, min(chosen - canvas.height // 2, len(items) - canvas.height))
    for y, item in enumerate(items[first : first + canvas.height]):
        draw_item(canvas.region(0, y, canvas.width, 1), item)


def sparkline(values: Sequence[int], width: int, glyphs: Glyphs) -> str:
    """Return a chart of `values` in `width` characters, scaled from least to greatest."""
    heights = GLYPH_SETS[glyphs].heights
    top = len(heights) - 1
    low = min(values)
    spread = (max(values) - low) or 1
    marks = [heights[((value - low) * top + spread // 2) // spread] for value in values]
    return "".join(marks[column * len(marks) // width] for column in range(width))


def short_number(number: int, digits: int = 7) -> str:
    """Format a number in full up to `digits` digits, and otherwise like 1.23e45."""
    text = str(number)
    return grouped(number) if len(text) <= digits else f"{text[0]}.{text[1:3]}e{len(text) - 1}"


def _draw_spans(canvas: Canvas, x: int, y: int, line: Line) -> int:
    for text, style in line:
        x = canvas.text(x, y, text, style)
    return x


@lru_cache(maxsize=8)
def _backdrop(
    draw: Callable[[Canvas, Any], None], subject: object, size: Size, glyphs: Glyphs, colorful: bool
) -> Canvas:
    canvas = Canvas(*size, glyphs, colorful)
    draw(canvas, subject)
    return canvas
