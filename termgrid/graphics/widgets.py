"""Small pictures that several scenes share."""

from collections.abc import Sequence

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import KITS, Glyphs
from termgrid.graphics.style import FAINT, Color, Style


def draw_bar(canvas: Canvas, x: int, y: int, width: int, fraction: float) -> None:
    """A progress bar that is full only when `fraction` is 1."""
    done, to_do = list(KITS[canvas.glyphs].bar)
    filled = int(width * min(max(fraction, 0), 1))
    x = canvas.text(x, y, done * filled, Style(Color.GREEN))
    canvas.text(x, y, to_do * (width - filled), FAINT)


def sparkline(values: Sequence[int], width: int, glyphs: Glyphs) -> str:
    """`values` stretched to `width` characters, from their least to their greatest."""
    heights = KITS[glyphs].heights
    low, top = min(values), len(heights) - 1
    spread = max(values) - low or 1
    marks = [heights[((value - low) * top + spread // 2) // spread] for value in values]
    return "".join(marks[column * len(marks) // width] for column in range(width))


def short_number(number: int, digits: int = 7) -> str:
    """Exact up to that many digits, and like 1.23e45 beyond."""
    text = str(number)
    return text if len(text) <= digits else f"{text[0]}.{text[1:3]}e{len(text) - 1}"
