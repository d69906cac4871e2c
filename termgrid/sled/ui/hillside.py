"""Drawing the part of the forest that is around the sled."""

import numpy as np

from termgrid.graphics.canvas import Canvas, cells_of
from termgrid.graphics.color import Color
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.style import BOLD, FAINT, Style
from termgrid.sled.forest import Forest
from termgrid.sled.tour import Moment

OPEN_MARK = Style(Color.BLUE, bold=True)
TREE_MARK = Style(Color.RED, bold=True)

_SQUARES = {Glyphs.ASCII: ".#", Glyphs.BLOCKS: "·▲", Glyphs.BRAILLE: "⠄⣶"}
# Open ground, then the trees of even and of odd copies of the map, so that the seams show.
_STYLES = np.array([FAINT.code, Style(Color.GREEN).code, Style(Color.CYAN).code], np.int64)


def draw_hillside(
    canvas: Canvas, forest: Forest, moment: Moment, repeated: bool, scale: int
) -> None:
    """Fill the canvas, at `scale` characters a square, with row numbers and a frame if they fit."""
    has_frame = canvas.height >= 5 and canvas.width >= 20
    x = len(str(forest.height - 1)) + 2 if has_frame else 0
    room = (canvas.width - x - has_frame + scale - 1) // scale
    columns = room if repeated else min(room, forest.width)
    rows = min(canvas.height - 2 * has_frame, forest.height)
    width = columns * scale - scale + 1
    x += (canvas.width - x - has_frame - width) // 2
    y = (canvas.height - rows) // 2
    top = min(max(moment.row - 2 * rows // 3, 0), forest.height - rows)
    left = _left_edge(forest, moment, repeated, columns)
    area = canvas.region(x, y, width, rows)
    _draw_squares(area, forest, left, top, scale)
    _draw_marks(area, forest, moment, left, top, scale, repeated)
    if has_frame:
        canvas.frame(x, y, width, rows)
        for row in range(top, top + rows):
            if row == moment.row or row % 5 == 0:
                label, style = f"{row} ", BOLD if row == moment.row else FAINT
                canvas.text(x - 1 - len(label), y + row - top, label, style)
        for seam in range(-left % forest.width, columns if repeated else 0, forest.width):
            label = str(left + seam)
            if len(label) + 2 < forest.width * scale and seam * scale + len(label) <= width:
                gap = " " * (left + seam < 0)  # or a minus sign would melt into the border
                canvas.text(x + seam * scale - len(gap), y - 1, gap + label, FAINT)


def _left_edge(forest: Forest, moment: Moment, repeated: bool, columns: int) -> int:
    if not repeated:
        return min(max(moment.column % forest.width - columns // 2, 0), forest.width - columns)
    # The sled runs two thirds of the way across, so that most of the view is its trail.
    if moment.ride.slope.right < 0:
        return min(moment.column - columns // 3, 1 - 2 * columns // 3)
    return max(moment.column - 2 * columns // 3, 0)


def _draw_squares(canvas: Canvas, forest: Forest, left: int, top: int, scale: int) -> None:
    columns = np.arange(-(-canvas.width // scale)) + left % (2 * forest.width)
    copies, places = np.divmod(columns, forest.width)
    trees = forest.trees[top : top + canvas.height, places].view(np.uint8)
    canvas.chars[:, ::scale] = cells_of(_SQUARES[canvas.glyphs])[trees]
    canvas.styles[:, ::scale] = _STYLES[trees * (1 + copies % 2)]


def _draw_marks(
    canvas: Canvas, forest: Forest, moment: Moment, left: int, top: int, scale: int, repeated: bool
) -> None:
    right, down = moment.ride.slope
    for step in range(-(-top // down), moment.step + 1):
        row, place = step * down, step * right % forest.width
        mark, style = ("X", TREE_MARK) if forest.trees[row, place] else ("O", OPEN_MARK)
        column = (step * right if repeated else place) - left
        canvas.text(column * scale, row - top, mark, style._replace(reverse=step == moment.step))
