"""The side panel: each slope's tree count, the current landing and the answers."""

from collections.abc import Sequence
from math import prod

from termgrid.base.text import clipped, wrapped
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import RGB, Color
from termgrid.graphics.layout import middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.widgets import Line, Span, draw_line, short_number
from termgrid.sled.forest import Forest
from termgrid.sled.tour import Landing, Ride
from termgrid.sled.ui.art import badge_style

WIDTH = 28
SLIM_WIDTH = 17
ANSWER = Style(Color.GREEN, bold=True)

_MAX_LISTED = 9
# In eight colours these are distinct from each other, the green trees and the red sled.
_PATH_COLORS = ((175, 0, 215), (0, 95, 215), (0, 215, 215), (68, 68, 68), (255, 215, 0))
_TYPED_COLOR = (135, 0, 0)

PanelRow = tuple[Line, Line]  # at the left and at the right


def color_of(ride: Ride, rides: Sequence[Ride]) -> RGB:
    return _PATH_COLORS[rides.index(ride) % len(_PATH_COLORS)] if ride in rides else _TYPED_COLOR


def key_for_ride(ride: Ride, rides: Sequence[Ride]) -> str:
    """Return the key that picks the ride, or a space if none does."""
    if ride not in rides:
        return "s"  # its slope was typed
    number = rides.index(ride) + 1
    return str(number) if number <= _MAX_LISTED else " "


def draw_figures(
    canvas: Canvas,
    forest: Forest,
    rides: Sequence[Ride],
    landing: Landing,
    heading: Sequence[Span],
    closing: Sequence[Span],
) -> None:
    """Draw the panel. On a short canvas the gaps are dropped first, and then the heading."""
    if canvas.width < WIDTH:  # a slim panel keeps a margin at its right
        canvas = canvas.region(0, 0, canvas.width - 1, canvas.height)
    width = canvas.width
    sections = [
        _rows(heading, width),
        _table(rides, landing, width),
        _rows(_landing_lines(forest, landing, width), width),
        _rows(closing, width),
    ]
    lines = sum(map(len, sections))
    if lines > canvas.height:
        lines -= len(sections[0])
        sections[0] = []
    gap = 1 if lines + len(sections) - 1 <= canvas.height else 0
    heights = list(map(len, sections))
    parts = rows(middle(canvas, height=lines + gap * (len(sections) - 1)), *heights, gap=gap)
    for part, section in zip(parts, sections, strict=True):
        for y, (left, right) in enumerate(section):
            draw_line(part, left, right, y)


def _rows(spans: Sequence[Span], width: int) -> list[PanelRow]:
    lines = ((line, style) for text, style in spans for line in wrapped(text, max(width, 1))[:3])
    return [([span], ()) for span in lines]


def _landing_lines(forest: Forest, landing: Landing, width: int) -> list[Span]:
    """Return the panel's lines on a landing: how its column is calculated, and if it hit a tree."""
    right = landing.ride.slope.right
    column = landing.column % forest.width
    before = (landing.column - right) % forest.width
    sign = "-" if right < 0 else "+"
    arithmetic = f"({before} {sign} {abs(right)}) % {forest.width} = {column}"
    is_tree = forest.trees[landing.row, column]
    ground = "a tree" if is_tree else "open ground"
    style = Style(Color.RED if is_tree else Color.BLUE, bold=True)
    row = f"row {landing.row}:"
    if width < WIDTH:  # always three lines, so that the layout is stable
        tight = arithmetic.replace(f" {sign} ", sign)
        start = tight if landing.step else "at column 0"
        return [(clipped(start, width), PLAIN), (row, style), (ground, style)]
    return [
        (arithmetic if landing.step else "start at column 0", PLAIN),
        (f"{row} {ground}", style),
    ]


def _table(rides: Sequence[Ride], landing: Landing, width: int) -> list[PanelRow]:
    """Return a row for each slope with its trees so far, and then their product."""
    first = max(0, rides.index(landing.ride) + 1 - _MAX_LISTED) if landing.ride in rides else 0
    typed = [ride for ride in landing.counts if ride not in rides]
    pad = " " if width >= WIDTH else ""
    indent = " " * 6 if pad else ""
    table: list[PanelRow] = [([(f"{indent}slope", FAINT)], [(f"trees{pad}", FAINT)])]
    for ride in [*typed, *rides[first : first + _MAX_LISTED]]:
        if ride is landing.ride:
            pointer = ">"
            style = BOLD
        else:
            pointer = " "
            style = PLAIN if ride in landing.counts else FAINT
        badge = f"{pad}{key_for_ride(ride, rides)}{pad}", badge_style(color_of(ride, rides))
        left = [(pointer + pad, style), badge, (clipped(f" {ride.slope}", width // 2 - 1), style)]
        table.append((left, [(f"{landing.counts.get(ride, '-')}{pad}", style)]))
    return [*table, *_product_rows(rides, landing, width - len(pad))]


def _product_rows(rides: Sequence[Ride], landing: Landing, width: int) -> list[PanelRow]:
    """Return two rows: how many slopes are finished, and the product of their trees."""
    begun = [ride for ride in rides if ride in landing.counts]
    factors = [ride.trees for ride in begun if ride is not landing.ride or landing.is_last]
    labels = (f"product of {len(factors)} finished", f"product, {len(factors)} done")
    product = short_number(prod(factors), 10) if factors else "-"
    in_full = f"{' x '.join(map(str, factors))} = {product}"
    value = in_full if len(factors) > 1 and len(in_full) <= width else product
    label = next((text for text in labels if len(text) <= width), labels[-1])
    return [([(label.rjust(width), FAINT)], ()), ([(value.rjust(width), BOLD)], ())]
