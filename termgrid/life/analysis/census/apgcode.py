"""Catagolue's names for still lifes, oscillators and spaceships, such as `xq4_153`."""

import re

import numpy as np

from termgrid.base import Box, InputError, ceil_div, quoted
from termgrid.life.analysis.census.points import (
    REACH,
    Points,
    box_of,
    is_shifted_copy,
    points_of,
    shape_of_points,
    unwrapped_phases,
)
from termgrid.life.analysis.census.symmetries import symmetries_of
from termgrid.life.core.arrays import Cells
from termgrid.life.engines.plane import PlaneWorld
from termgrid.life.engines.world import World
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Shape

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_MAX_GAP = 39
_MAX_AREA = 2_000_000  # of all phases together
_AREA_OF_A_PHASE = 2_000  # the fixed cost of each phase, counted as area
_CODE = re.compile(r"x[spq][0-9]+_\w*|ov_[spq][0-9]+|yl[0-9]+_\w+|zz_[A-Z0-9]+", re.ASCII)


def is_apgcode(text: str) -> bool:
    """Return whether the text looks like an apgcode. It may still be invalid or encode no cells."""
    return bool(_CODE.fullmatch(text))


def shape_of_apgcode(text: str) -> Shape:
    """Decode an apgcode into its cells, centred on the origin."""
    if not is_apgcode(text):
        raise InputError(f"{quoted(text)} is not an apgcode, such as xq4_153")
    if not text.startswith("x"):
        raise InputError(f"the apgcode {quoted(text)} names a kind of pattern, and holds no cells")
    xs, ys = np.array(_decoded(text), np.int64).reshape(-1, 2).T
    if not len(xs):
        raise InputError(f"the apgcode {quoted(text)} holds no cells")
    if text.startswith("xs") and not text.startswith(f"xs{len(xs)}_"):
        raise InputError(f"the apgcode {quoted(text)} has {len(xs)} cells, not as many as it says")
    box = Box.centered(int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)
    return shape_of_points(np.column_stack((xs - xs.min() + box.left, ys - ys.min() + box.top)))


def apgcode_of(world: World, period: int, moves: bool) -> str | None:
    """Return the apgcode of a world that repeats every `period` generations.

    The result is None if the world is empty, its rule has more than two states or a long range, or
    it repeats only because of the field's edges.
    """
    if world.rule.states > 2 or world.rule.long_range or not world.population:
        return None
    phases = []
    area = period * _AREA_OF_A_PHASE
    field = world.field
    oversized = f"ov_{_prefix(world.population, period, moves)}"
    for _ in range(period):
        area += world.population
        bounds = world.bounds()
        if area > _MAX_AREA or (bounds and not REACH.holds(bounds)):
            return oversized
        if bounds:
            phases.append(points_of(world))
        world = world.after(1)
    phases = unwrapped_phases(phases, field, moves)
    if not (field.is_plane or repeats_on_the_plane(phases, world.rule, moves)):
        return None
    return apgcode_of_phases(phases, world.rule, period, moves)


def repeats_on_the_plane(phases: list[Points], rule: Rule, moves: bool) -> bool:
    """Return whether an object from a bounded field has the same phases and motion on the plane.

    An apgcode describes an object on the plane, so it is wrong for one that needs the edges.
    """
    if rule.fills_empty_space:  # the plane only emulates B0
        return False
    world: World = PlaneWorld(shape_of_points(phases[0]), rule)
    for expected in [*phases[1:], phases[0]]:
        world = world.after(1)
        if not is_shifted_copy(points_of(world), expected):
            return False
    return moves == (world.bounds() != box_of(phases[0]))


def apgcode_of_phases(phases: list[Points], rule: Rule, period: int, moves: bool) -> str:
    """Return an object's apgcode: the shortest encoding of any phase in any orientation."""
    prefix = _prefix(len(phases[0]), period, moves)
    if sum(box.width * box.height for box in map(box_of, phases)) > _MAX_AREA:
        return f"ov_{prefix}"
    turned = (phase @ matrix for phase in phases for matrix in symmetries_of(rule))
    spellings = (_encoded(_array_of(points)) for points in turned)
    return f"x{prefix}_{min(spellings, key=lambda spelling: (len(spelling), spelling))}"


def _prefix(population: int, period: int, moves: bool) -> str:
    if moves:
        return f"q{period}"
    return f"p{period}" if period > 1 else f"s{population}"


def _decoded(code: str) -> list[tuple[int, int]]:
    """Decode an apgcode's extended Wechsler format into live cells."""
    cells = []
    x = 0
    top = 0
    for token in re.findall("y?.", code.partition("_")[2]):
        if token == "y":
            raise InputError(f"the apgcode {quoted(code)} ends in y, which needs a length")
        if token[-1] not in _DIGITS:
            raise InputError(f"the apgcode {quoted(code)} cannot hold {token[-1]}")
        number = _DIGITS.index(token[-1])
        if token == "z":
            x = 0
            top += _STRIP
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3, "y": 4 + number}[token[0]]
        else:
            cells += [(x, top + row) for row in range(_STRIP) if number >> row & 1]
            x += 1
    return cells


def _array_of(points: Points) -> Cells:
    """Return the points as an array that is cropped to them and indexed [y, x]."""
    box = box_of(points)
    cells = np.zeros((box.height, box.width), np.uint8)
    cells[points[:, 1] - box.top, points[:, 0] - box.left] = 1
    return cells


def _encoded(cells: Cells) -> str:
    """Encode cells in extended Wechsler format: strips of five rows, a digit for each column."""
    columns = np.zeros((ceil_div(len(cells), _STRIP), cells.shape[1]), np.uint8)
    for row in range(_STRIP):
        rows = cells[row::_STRIP]
        columns[: len(rows)] |= rows << row
    strips = ("".join(_DIGITS[n] for n in strip).rstrip("0") for strip in columns.tolist())
    return re.sub(f"0{{2,{_MAX_GAP}}}", _gap, "z".join(strips))


def _gap(zeros: re.Match[str]) -> str:
    """Return the abbreviation for a run of empty columns."""
    length = len(zeros[0])
    return "wx"[length - 2] if length < 4 else "y" + _DIGITS[length - 4]
