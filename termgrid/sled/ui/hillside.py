"""Drawing the part of the forest that is around the sled.

Coordinates are in characters from the map's top left corner, as if the whole map were drawn.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base import ceil_div
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import RGB
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.layout import REST, columns, middle
from termgrid.graphics.sprites import Sprite, draw_sprite
from termgrid.graphics.style import BACKGROUND_BITS, BOLD, FAINT, REVERSE, Style
from termgrid.graphics.viewport import Size
from termgrid.sled.forest import Forest, Route, Slope
from termgrid.sled.tour import Landing
from termgrid.sled.ui import art

_GROUND = Style(background=art.SNOW)
_HIT = Style((0, 0, 0), (255, 175, 0))
_BURST = Style((215, 95, 0), art.SNOW)
_TALLEST_SQUARE = 10  # rows
_TALLEST_SCROLLING = 2  # rows
_MIN_WIDTH_FOR_NUMBERS = 20
_MIN_HEIGHT_FRACTION = 0.7  # of the canvas height; a shorter map is enlarged, and scrolls
_SMALL_TREES = {Glyphs.BLOCKS: "▲", Glyphs.BRAILLE: "⣶"}
_TRACKS = {Glyphs.ASCII: ".", Glyphs.BLOCKS: "·", Glyphs.BRAILLE: "⠒"}


class Path(NamedTuple):
    """A route as it is drawn: how far the sled has got along it, and in which colour."""

    route: Route
    steps: float  # taken so far
    color: RGB
    is_mistaken: bool = False

    @property
    def slope(self) -> Slope:
        return self.route.slope


class _View(NamedTuple):
    """The part of the forest that is on the canvas, and a square's size in characters."""

    forest: Forest
    square: Size
    left: int
    top: int
    repeats: bool
    is_summary: bool = False  # of several slopes, whose marks matter more than the trees

    def place(self, row: float, column: float) -> tuple[int, int]:
        """Return where a square's top left corner is on the canvas."""
        x = round(column * self.square[0])
        wrapped = x if self.repeats else x % (self.forest.width * self.square[0])
        return wrapped - self.left, round(row * self.square[1]) - self.top


def size_wanted(forest: Forest, room: Size) -> Size:
    """Return the size in characters of the map with its row numbers, when scaled for `room`."""
    gutter = _gutter(forest, room[0])
    width, height = _square(forest, (room[0] - gutter, room[1]))
    return gutter + forest.width * width, forest.height * height


def has_wide_squares(forest: Forest, width: int) -> bool:
    """Return whether `width` terminal columns fit the map at two or more columns per square."""
    return 2 * forest.width + _gutter(forest, width) <= width


def draw_hillside(
    canvas: Canvas, forest: Forest, landing: Landing, paths: Sequence[Path], repeats: bool
) -> None:
    """Draw the forest and the `paths`, with the sled at the end of the last."""
    gutter = _gutter(forest, canvas.width)
    square = _square(forest, (canvas.width - gutter, canvas.height))
    width = None if repeats else gutter + forest.width * square[0]
    numbers, snow = columns(middle(canvas, width, forest.height * square[1]), gutter, REST)
    view = _follow(_View(forest, square, 0, 0, repeats), snow.box.size, paths[-1])
    _draw_forest(snow, view)
    for path in paths:
        _draw_track(snow, view, path)
    age = paths[-1].steps - landing.step
    _draw_bump(snow, view, landing, age)
    for path in paths:
        for step in _steps_in_view(snow, view, path):
            if path is not paths[-1] or step < path.steps:
                _draw_mark(snow, view, path, step)
    _draw_sled(snow, view, paths[-1])
    if not age:
        _draw_latest_mark(snow, view, paths[-1], landing.step)
    _draw_row_numbers(numbers, view, landing.row)


def draw_summary(canvas: Canvas, forest: Forest, paths: Sequence[Path]) -> None:
    """Draw an overview of all the slopes' paths, fanning out from the top of the repeated map.

    Each is labelled with its slope. Wrapped onto one copy of the map, they would cross, and could
    not be told apart.
    """
    reaches = [round(path.steps) * path.slope.right for path in paths]
    leftmost, rightmost = min(0, *reaches), max(0, *reaches)
    span = max(rightmost - leftmost, 2 * forest.width)  # squares, of which half should show
    rows = max(min(canvas.height // forest.height, canvas.width // span, _TALLEST_SQUARE), 1)
    square = 2 * rows, rows
    snow = middle(canvas, height=forest.height * square[1])
    # Share the width between the paths that go left and those that go right.
    left = (snow.width - square[0]) * leftmost // max(rightmost - leftmost, 1)
    view = _View(forest, square, left, 0, repeats=True, is_summary=True)
    _draw_forest(snow, view)
    for path in paths:
        _draw_track(snow, view, path)
    for path in paths:
        for step in _steps_in_view(snow, view, path):
            _draw_mark(snow, view, path, step)
    for path in paths:
        _draw_label(snow, view, path)


def _gutter(forest: Forest, width: int) -> int:
    """Return the columns to reserve for row numbers, or 0 to leave the numbers out.

    They are left out on a narrow canvas, or if they would shrink squares from two columns to one.
    """
    wanted = len(str(forest.height - 1)) + 1
    is_tight = 0 <= width - 2 * forest.width < wanted
    return 0 if is_tight or width < _MIN_WIDTH_FOR_NUMBERS else wanted


def _square(forest: Forest, room: Size) -> Size:
    """Return the columns and rows that one square of the map gets."""
    widest = room[0] // (2 * forest.width)
    if not widest:
        return 1, 1
    whole = room[1] // forest.height
    if whole * forest.height < _MIN_HEIGHT_FRACTION * room[1]:
        whole = max(whole + 1, _TALLEST_SCROLLING if room[1] >= 16 else 1)
    rows = max(min(widest, whole, _TALLEST_SQUARE), 1)
    return 2 * rows, rows


def _follow(view: _View, size: Size, path: Path) -> _View:
    """Return the view scrolled to put the sled two thirds across it, leaving most for the trail."""
    width, height = size
    right, down = path.slope
    forest = view.forest
    x, y = view.place(path.steps * down, path.steps * right)
    lowest_top = forest.height * view.square[1] - height
    top = min(max(y - (height - view.square[1]) * 2 // 3, 0), lowest_top)
    if not view.repeats:
        left = min(max(x - width // 2, 0), forest.width * view.square[0] - width)
    elif right < 0:
        left = min(x - width // 3, view.square[0] - 2 * width // 3)
    else:
        left = max(x - 2 * width // 3, 0)
    return view._replace(left=left, top=top)


def _draw_forest(canvas: Canvas, view: _View) -> None:
    """Draw the trees, in another green on odd copies of the map so that the seams show."""
    forest = view.forest
    width, height = view.square
    first_column, x = divmod(view.left % (2 * forest.width * width), width)
    first_row, y = divmod(view.top, height)
    across = first_column + np.arange(ceil_div(x + canvas.width, width))
    copies, places = np.divmod(across, forest.width)
    trees = forest.trees[first_row : first_row + ceil_div(y + canvas.height, height), places]
    kinds = trees * (1 + copies % 2)
    tiles = _tiles(view.square, canvas.glyphs, canvas.colorful, view.is_summary)
    chars, styles = (
        each.swapaxes(1, 2).reshape(len(kinds) * height, len(across) * width)
        for each in (tiles.chars[kinds], tiles.styles[kinds])
    )
    shown = slice(y, y + canvas.height), slice(x, x + canvas.width)
    canvas.chars[:] = chars[shown]
    canvas.styles[:] = styles[shown]


@lru_cache(maxsize=4)
def _tiles(square: Size, glyphs: Glyphs, colorful: bool, is_summary: bool) -> Sprite:
    """Return the pictures of a map square, indexed 0 for open ground and 1 or 2 for a tree."""
    tiles = [Canvas(*square, glyphs, colorful) for _ in range(3)]
    greens = [art.paled(green) if is_summary else green for green in (art.FIR, art.SPRUCE)]
    for tile, color in zip(tiles, (None, *greens), strict=True):
        tile.fill(" ", _GROUND)
        if color and square[1] == 1 and glyphs in _SMALL_TREES:
            tile.text(0, 0, _SMALL_TREES[glyphs], Style(color, art.SNOW))
        elif color and square[1] == 1:
            tile.text(0, 0, "^" if square[0] == 1 else "/\\", Style(color, art.SNOW))
        elif color:
            draw_sprite(tile, 0, 0, art.tree_sprite(color, square, glyphs, colorful))
        elif not (colorful or is_summary):
            tile.text(*_mark_offset(square), ".", FAINT)
    return Sprite(np.array([t.chars for t in tiles]), np.array([t.styles for t in tiles]))


def _mark_offset(square: Size) -> tuple[int, int]:
    """Return the (x, y) offset of the `O` or `X` in a map square: the middle of its bottom row."""
    return (square[0] - 1) // 2, square[1] - 1


def _steps_in_view(canvas: Canvas, view: _View, path: Path) -> range:
    rows_a_step = view.square[1] * path.slope.down
    last = min(int(path.steps), (view.top + canvas.height) // rows_a_step)
    return range(max(view.top // rows_a_step, path.route.steps.start), last + 1)


def _draw_track(canvas: Canvas, view: _View, path: Path) -> None:
    """Draw lines joining the squares that the sled visits, or none if its steps are very wide."""
    right, down = path.slope
    width, height = view.square
    x, y = _mark_offset(view.square)
    steps = _steps_in_view(canvas, view, path)
    if not steps or abs(right) > view.forest.width or down * height > 10 * canvas.height:
        return
    per_step = max(abs(right) * width, down * height)
    end = min(path.steps, steps.stop)
    times = np.arange(max(steps.start - 1, 0) * per_step, int(end * per_step) + 1) / per_step
    xs = np.round((path.route.start + times * right) * width).astype(int) + x
    xs = (xs if view.repeats else xs % (path.route.width * width)) - view.left
    ys = np.round(times * down * height).astype(int) + y - view.top
    is_inside = (xs >= 0) & (xs < canvas.width) & (ys >= 0) & (ys < canvas.height)
    xs, ys = xs[is_inside], ys[is_inside]
    if not view.is_summary:  # the summary draws tracks over the trees, as unbroken lines
        is_on_snow = canvas.styles[ys, xs] & BACKGROUND_BITS == _GROUND.code
        is_clear = is_on_snow & (canvas.chars[ys, xs] == SPACE)
        xs, ys = xs[is_clear], ys[is_clear]
    canvas.chars[ys, xs] = ord(_TRACKS[canvas.glyphs] if canvas.colorful else "~")
    # The track shares its landings' style, since each change of style costs bytes as it scrolls.
    canvas.styles[ys, xs] = art.badge_style(art.paled(path.color)).code


def _draw_label(canvas: Canvas, view: _View, path: Path) -> None:
    """Label a path with its slope, beside the last visible `O` or `X` with room for the text."""
    across, down = _mark_offset(view.square)
    label = f" {path.slope} "
    for step in reversed(_steps_in_view(canvas, view, path)):
        x, y, _ = _mark_of(view, path, step)
        if 0 <= x + across < canvas.width - len(label) and y + down < canvas.height:
            canvas.text(x + across + 1, y + down, label, art.badge_style(path.color))
            return


def _mark_of(view: _View, path: Path, step: int) -> tuple[int, int, str]:
    """Return the canvas x and y of the square reached at `step`, and `X` (tree) or `O` (open)."""
    row, column = path.route.place(step)
    x, y = view.place(row, step * path.slope.right if view.repeats else column)
    return x, y, "X" if view.forest.has_tree(row, column) else "O"


def _draw_mark(canvas: Canvas, view: _View, path: Path, step: int) -> None:
    _, column = path.route.place(step)
    if column >= view.forest.width:  # a mistake may land off the map
        return
    x, y, letter = _mark_of(view, path, step)
    across, down = _mark_offset(view.square)
    if letter == "X" and view.square[1] > 1 and not view.is_summary:
        shaken = art.tree_sprite(art.SHAKEN, view.square, canvas.glyphs, canvas.colorful)
        draw_sprite(canvas, x, y, shaken)
    mark = letter.lower() if path.is_mistaken else letter
    is_wide = view.square[1] > 2 or (letter == "X" and view.square[0] > 1)
    margin = 1 if is_wide and canvas.colorful and not view.is_summary else 0
    style = _mark_style(canvas, view, path, letter)
    canvas.text(x + across - margin, y + down, mark.center(1 + 2 * margin), style)


def _mark_style(canvas: Canvas, view: _View, path: Path, letter: str) -> Style:
    """Return the text style for a path's `X` (tree hit) or `O` (open ground), given as `letter`."""
    if not canvas.colorful:
        return REVERSE if letter == "X" else BOLD
    if letter == "O" and not (path.is_mistaken or view.is_summary):
        return art.badge_style(art.paled(path.color))
    return art.badge_style(path.color) if view.is_summary or path.is_mistaken else _HIT


def _draw_latest_mark(canvas: Canvas, view: _View, path: Path, step: int) -> None:
    """Draw the `O` or `X` for the sled's own square in its top rear corner, clear of the sprite."""
    x, y, letter = _mark_of(view, path, step)
    behind = view.square[0] - 1 if path.slope.right < 0 and view.square[1] > 1 else 0
    style = _mark_style(canvas, view, path, letter) if canvas.colorful else REVERSE
    canvas.text(x + behind, y, letter, style)


def _draw_sled(canvas: Canvas, view: _View, path: Path) -> None:
    """Draw the sled on its square, or just ahead of its mark if a square has only one row."""
    right, down = path.slope
    width, height = view.square
    x, y = view.place(path.steps * down, path.steps * right)
    sprite = art.sled_sprite(right < 0, view.square, canvas.glyphs, canvas.colorful)
    rows, length = sprite.chars.shape
    if height > 1:
        x += (width - length) // 2
    elif right < 0:
        x -= length
    else:
        x += 1
    lap = view.forest.width * width
    shifts = (0,) if view.repeats else (-lap, 0, lap)  # it rides round the cylinder's seam
    for shift in shifts:
        draw_sprite(canvas, x + shift, max(y + height - rows, -view.top), sprite)


def _draw_bump(canvas: Canvas, view: _View, landing: Landing, age: float) -> None:
    """Draw the snow that flies from a tree that has just been hit."""
    width, height = view.square
    if height > 1 and view.forest.trees[landing.row, landing.column % view.forest.width]:
        x, y = view.place(landing.row, landing.column)
        spread = 1 + round(2 * age)
        for right in (-spread, width - 1 + spread):
            for down in (-round(age), height // 2):
                canvas.text(x + right, y + down, "*", _BURST)


def _draw_row_numbers(canvas: Canvas, view: _View, latest: int) -> None:
    height = view.square[1]
    for row in range(view.top // height, ceil_div(view.top + canvas.height, height)):
        if row == latest or row % 5 == 0:
            y = (row + 1) * height - 1 - view.top
            canvas.text(0, y, f"{row} ".rjust(canvas.width), BOLD if row == latest else FAINT)
