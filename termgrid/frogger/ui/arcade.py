"""The arcade view of the road: grass, asphalt, and sprites interpolated between frames."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base import Cell
from termgrid.frogger.journey import Journey
from termgrid.frogger.road import COLUMNS, LANES, NORTH, ROWS, SOUTH, WEST, Road
from termgrid.frogger.rules import CONFINES, CORNERS, Frog
from termgrid.frogger.ui.art import BODY_COLORS, LONGEST_VEHICLE, Pose, frog_sprite, vehicle_sprite
from termgrid.graphics.canvas import Canvas, cells_of
from termgrid.graphics.glyphs import GLYPH_SETS
from termgrid.graphics.sprites import draw_sprite
from termgrid.graphics.style import FAINT, REVERSE, Style, dimmed
from termgrid.graphics.viewport import Size
from termgrid.graphics.widgets import draw_backdrop

_ASPHALT = (58, 58, 58)
_GRASS = (0, 95, 0)
_LIGHT_GRASS = (0, 135, 0)
_BLADES = (95, 175, 0)
_MARKING = Style((208, 208, 208), _ASPHALT)
_KERB = Style((255, 215, 0), _ASPHALT)
_BANNER = Style((0, 0, 0), (255, 215, 0))
_SPLAT = Style((0, 0, 0), (255, 255, 0), bold=True)  # a colour that no vehicle has
_CHEER_FRAMES = 3
# Nose to tail, one vehicle ends at a closing bracket or before an opening one, unless it is towed.
_VEHICLE = re.compile(
    rf"[^ ](?:(?<![\])>])[^ \[(<]|(?<=\])=|(?<==)\[|(?<=<)[^ ]){{0,{LONGEST_VEHICLE - 1}}}"
)


class Geometry(NamedTuple):
    """Where the road's cells fall on the canvas. Between two lanes is a row of markings."""

    cell: Size
    kerb: int  # rows between the grass and a lane
    width: int

    @classmethod
    def fitting(cls, width: int, height: int) -> "Geometry":
        """Return the largest geometry that fits, or else the smallest there is."""
        markings = len(LANES) - 1
        widest = max(width // (COLUMNS + 1), 3)
        rows = max(min((height - markings) // ROWS, round(widest * 0.7)), 2)
        kerb = 1 if height >= ROWS * rows + markings + 2 else 0
        return cls((min(widest, 2 * rows), rows), kerb, width)

    @property
    def height(self) -> int:
        return self.y(SOUTH) + self.cell[1]

    def x(self, column: float) -> int:
        return (self.width - COLUMNS * self.cell[0]) // 2 + round(column * self.cell[0])

    def y(self, row: int) -> int:
        gaps = [self.kerb, *[1] * (len(LANES) - 1), self.kerb]
        return row * self.cell[1] + sum(gaps[: max(row, 0)])


class _Scenery(NamedTuple):
    """The backdrop's cache key: everything that its drawing depends on."""

    geometry: Geometry
    touched: frozenset[tuple[int, int]]
    is_confined: bool


def draw_arcade(
    canvas: Canvas,
    geometry: Geometry,
    journey: Journey,
    frame: int,
    fraction: float,
    ghost: Sequence[Frog] = (),
) -> None:
    """Draw the road `fraction` of the way from `frame` to the next.

    `ghost` has the states of an optimally playing frog at those two frames, or is empty.
    """
    frog = journey.frog_at(frame)
    draw_backdrop(canvas, _draw_scenery, _Scenery(geometry, frog.corners, frog.confined))
    for row in LANES:
        _draw_traffic(canvas, geometry, journey.road, row, frame, fraction)
    for start, end in (0, geometry.x(0)), (geometry.x(COLUMNS), canvas.width):
        beyond = canvas.region(start, 0, end - start, canvas.height)
        beyond.styles[:] = dimmed(beyond.styles) if canvas.colorful else FAINT.code
    _draw_cheer(canvas, geometry, journey, frame, fraction)
    if ghost:
        places = [(geometry.x(each.column), geometry.y(each.row)) for each in ghost]
        _draw_hop(canvas, geometry, Pose.GHOST, places[0], places[-1], fraction)
    _draw_frog(canvas, geometry, journey, frame, fraction)


def _draw_scenery(canvas: Canvas, scenery: _Scenery) -> None:
    geometry = scenery.geometry
    glyph_set = GLYPH_SETS[canvas.glyphs]
    width, height = geometry.cell
    canvas.fill(" ", Style(background=_ASPHALT))
    dashes = (glyph_set.rule * width + " " * width) * (canvas.width // width + 2)
    for row in list(LANES)[1:]:
        canvas.text(geometry.x(0) % (2 * width) - 2 * width, geometry.y(row) - 1, dashes, _MARKING)
    if geometry.kerb:
        for y in (height, geometry.y(SOUTH) - 1):
            canvas.text(0, y, glyph_set.rule * canvas.width, _KERB)
    for row in (NORTH, SOUTH):
        _draw_grass(canvas.region(0, geometry.y(row), canvas.width, height), scenery, row)


def _draw_grass(canvas: Canvas, scenery: _Scenery, row: int) -> None:
    """Draw a safe zone's grass and corners.

    The `CONFINES` columns are lighter until the frog first leaves them and loses that bonus.
    """
    geometry = scenery.geometry
    width, height = geometry.cell
    canvas.fill(" ", Style(_BLADES, _GRASS))
    ys, xs = np.indices(canvas.chars.shape)
    scatter = (xs * xs * 7 + xs * 3 + (ys + row) * (xs * 5 + 11)) % 23
    canvas.chars[:] = cells_of("\"',".ljust(23))[scatter]
    if scenery.is_confined:
        confined_zone = canvas.region(geometry.x(CONFINES[0]), 0, len(CONFINES) * width, height)
        confined_zone.styles[:] = Style(_BLADES, _LIGHT_GRASS).code
        for x in (geometry.x(CONFINES[0]) - 1, geometry.x(CONFINES[-1] + 1)):
            canvas.region(x, 0, 1, height).fill(":", Style((255, 255, 255), _GRASS))
    for x in (geometry.x(0) - 1, geometry.x(COLUMNS)):
        canvas.region(x, 0, 1, height).fill(GLYPH_SETS[canvas.glyphs].side, Style(_BLADES, _GRASS))
    for corner in (corner for corner in CORNERS if corner[0] == row):
        bed = canvas.region(geometry.x(corner[1]), 0, width, height)
        if corner in scenery.touched:
            bed.fill("*", _BANNER)
        else:
            bed.fill(" ", Style(background=_LIGHT_GRASS))
            bed.centered((height - 1) // 2, "+", Style((255, 215, 0), _LIGHT_GRASS))


def _draw_traffic(
    canvas: Canvas, geometry: Geometry, road: Road, row: int, frame: int, fraction: float
) -> None:
    now = road.index(row, 0, frame)
    following = road.index(row, 0, frame + 1)
    origin = geometry.x(-(now + (following - now) * fraction))  # of the line's first character
    starts, lengths = _vehicles(road.lines[row])
    width = geometry.cell[0]
    faces_west = LANES[row].direction == WEST
    first = bisect_left(starts, -origin // width - LONGEST_VEHICLE)
    end = bisect_right(starts, (canvas.width - origin) // width)
    for number in range(first, end):
        color = BODY_COLORS[(number * 2 + row) % len(BODY_COLORS)]
        look = geometry.cell, canvas.glyphs, canvas.colorful
        sprite = vehicle_sprite(lengths[number], color, faces_west, *look)
        draw_sprite(canvas, origin + starts[number] * width, geometry.y(row), sprite)


@lru_cache(maxsize=len(LANES))
def _vehicles(line: str) -> tuple[list[int], list[int]]:
    """Return where each vehicle starts on the line, and how long it is."""
    spans = [match.span() for match in _VEHICLE.finditer(line)]
    return [start for start, _ in spans], [end - start for start, end in spans]


def _draw_frog(
    canvas: Canvas, geometry: Geometry, journey: Journey, frame: int, fraction: float
) -> None:
    x, y = _place(geometry, journey, frame)
    next_place = _place(geometry, journey, frame + 1)
    pose = Pose.LEAPING if fraction and (x, y) != next_place else Pose.SITTING
    if journey.squash and frame > journey.squash.frame:
        pose = Pose.SQUASHED
        width, height = geometry.cell
        burst = canvas.region(x - 1, y, width + 2, height)
        burst.fill("*", _SPLAT if canvas.colorful else REVERSE)
        _draw_banner(canvas, geometry, (x, y), "SPLAT!", _SPLAT)
    _draw_hop(canvas, geometry, pose, (x, y), next_place, fraction)


def _draw_hop(
    canvas: Canvas, geometry: Geometry, pose: Pose, start: Cell, end: Cell, fraction: float
) -> None:
    x, y = (round(a + (b - a) * fraction) for a, b in zip(start, end, strict=True))
    draw_sprite(canvas, x, y, frog_sprite(pose, geometry.cell, canvas.glyphs, canvas.colorful))


def _place(geometry: Geometry, journey: Journey, frame: int) -> tuple[int, int]:
    """Return where the frog is drawn. One that hops out of the grid stays at its edge."""
    squash = journey.squash
    where = squash if squash and frame > squash.frame else journey.frog_at(frame)
    row = min(max(where.row, NORTH), SOUTH)
    column = min(max(where.column, 0), COLUMNS - 1)
    return geometry.x(column), geometry.y(row)


def _draw_cheer(
    canvas: Canvas, geometry: Geometry, journey: Journey, frame: int, fraction: float
) -> None:
    """Draw the sparks that fly out along the grass after a crossing."""
    crossings = journey.frog_at(frame).crossings
    recent = range(frame, max(frame - _CHEER_FRAMES, 0), -1)
    arrival = next((at for at in recent if journey.frog_at(at - 1).crossings < crossings), None)
    if arrival is None:
        return
    x, y = _place(geometry, journey, arrival)
    width, height = geometry.cell
    age = frame - arrival + fraction
    for spark in range(2 * height):
        reach = round(width * (1.5 + age * (1 + spark * 7 % 5 / 2)))
        side = 1 if spark % 2 else -1
        style = Style((255, 255, 135), _LIGHT_GRASS)
        canvas.text(x + width // 2 + side * reach, y + spark // 2, "*", style)
    _draw_banner(canvas, geometry, (x, y), "+1", _BANNER)


def _draw_banner(
    canvas: Canvas, geometry: Geometry, frog: tuple[int, int], text: str, style: Style
) -> None:
    """Draw the text to the right of the frog, or to its left near the right edge."""
    x, y = frog
    width, height = geometry.cell
    text = f" {text} "
    left = x + width + 1 if x < canvas.width * 2 // 3 else x - len(text) - 1
    style = style if canvas.colorful else REVERSE
    canvas.text(left, y + (height - 1) // 2, text, style)
