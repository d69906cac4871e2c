"""The figures beside the map."""

from collections.abc import Sequence
from math import prod

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.widgets import draw_bar, short_number
from termgrid.sled.forest import Forest
from termgrid.sled.tour import Moment, Ride
from termgrid.sled.ui.hillside import OPEN_MARK, TREE_MARK

WIDTH = 28
MOST_LISTED = 9
TALLEST = MOST_LISTED + 10
ANSWER = Style(Color.GREEN, bold=True)

Line = tuple[str, Style]
_BAR = ("stands for the progress bar", PLAIN)


def product_so_far(rides: Sequence[Ride], moment: Moment) -> str:
    """Of the finished slopes."""
    is_down = moment.step + 1 == moment.ride.landings
    finished = [r for r in rides if r in moment.counts and (is_down or r is not moment.ride)]
    return short_number(prod(ride.trees for ride in finished), 15) if finished else "-"


def arithmetic(forest: Forest, moment: Moment) -> str:
    if not moment.step:
        return "start at column 0"
    right = moment.ride.slope.right
    before, after = (moment.column - right) % forest.width, moment.column % forest.width
    return f"({before} {'-' if right < 0 else '+'} {abs(right)}) % {forest.width} = {after}"


def draw_panel(
    canvas: Canvas, forest: Forest, rides: Sequence[Ride], moment: Moment, closing: Sequence[Line]
) -> None:
    """`closing` is the last lines. Blank lines give way first when the canvas is short."""
    is_tree = forest.trees[moment.row, moment.column % forest.width]
    landing = f"row {moment.row}: {'a tree' if is_tree else 'open ground'}"
    lines = [
        (f"    {'slope':<12}{'trees':>11}", FAINT),
        *_slope_lines(rides, moment),
        (f"    product{product_so_far(rides, moment):>16}", BOLD),
        ("", PLAIN),
        (arithmetic(forest, moment), PLAIN),
        (landing, TREE_MARK if is_tree else OPEN_MARK),
        _BAR,
        ("", PLAIN),
        *closing,
    ]
    if len(lines) > canvas.height:
        lines = [line for line in lines if line[0]]
    for row, line in zip(
        rows(middle(canvas, height=len(lines)), *[1] * len(lines)), lines, strict=True
    ):
        if line is _BAR:
            draw_bar(row, moment.step + 1, moment.ride.landings)
        else:
            row.text(0, 0, *line)


def _slope_lines(rides: Sequence[Ride], moment: Moment) -> list[Line]:
    keys = {ride: str(n) if n <= MOST_LISTED else " " for n, ride in enumerate(rides, start=1)}
    if moment.ride in keys:
        first = max(0, rides.index(moment.ride) + 1 - MOST_LISTED)
        rides = rides[first:]
    typed = [ride for ride in moment.counts if ride not in keys]
    lines = []
    for ride in [*typed, *rides[:MOST_LISTED]]:
        pointer = ">" if ride is moment.ride else " "
        count = str(moment.counts.get(ride, "-"))
        text = f"{pointer} {keys.get(ride, 's')} {str(ride.slope).ljust(22 - len(count))} {count}"
        style = BOLD if ride is moment.ride else PLAIN if ride in moment.counts else FAINT
        lines.append((text, style))
    return lines
