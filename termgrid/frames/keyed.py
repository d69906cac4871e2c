"""Applying `key=`, the function that maps each cell's object to what is shown."""

from collections.abc import Callable, Collection, Iterator, Mapping, Set
from typing import Any

import numpy as np

from termgrid.base import InputError
from termgrid.frames.points import is_point
from termgrid.frames.shapes import PlacedCells, is_cell, is_whole

Key = Callable[[Any], object]


def checked_key(key: object) -> Key | None:
    if not (key is None or callable(key)):
        raise InputError("key is a function of one cell, such as lambda cell: cell.alive")
    return key


def has_layers(picture: object) -> bool:
    """Return whether a frame is a dict from names to layers."""
    return isinstance(picture, Mapping) and isinstance(next(iter(picture), 0), str)


def keyed(picture: Any, key: Key) -> object:
    """Return the picture with `key` applied to every cell that is not None.

    Of several layers, it applies to those whose cells are objects, or if there are none, to all
    that have cells.
    """
    if not has_layers(picture):
        return _mapped(picture, key)
    grids = [name for name, layer in picture.items() if not _is_only_places(layer)]
    of_objects = [name for name in grids if not all(map(_is_plain, _cells(picture[name])))]
    return {**picture, **{name: _mapped(picture[name], key) for name in of_objects or grids}}


def _is_plain(cell: object) -> bool:
    return cell is None or type(cell) in (str, int, float, bool) or isinstance(cell, np.generic)


def _is_only_places(layer: Any) -> bool:
    if isinstance(layer, Mapping | str):
        return False
    if is_point(layer) or isinstance(layer, Set) or not isinstance(layer, Collection):
        return True
    return all(map(is_point, layer))


def _cells(grid: Any) -> Iterator[object]:
    if isinstance(grid, Mapping):
        return iter(grid.values())
    return (cell for row in _rows(grid) for cell in row)


def _rows(grid: Any) -> Any:
    if isinstance(grid, str):
        return grid.strip("\r\n").splitlines()
    rows = np.asanyarray(grid).tolist() if hasattr(grid, "__array__") else list(grid)
    is_nested = all(
        isinstance(row, Collection) and not (isinstance(row, Mapping | Set) or is_cell(row))
        for row in rows
    )
    return rows if is_nested else [rows]


def _mapped(grid: Any, key: Key) -> object:
    def shown(cell: object) -> object:
        return None if cell is None else key(cell)

    if isinstance(grid, Mapping) and len(grid) > 1 and all(map(is_whole, grid)):
        return grid  # a dict of rows, which the table of shapes refuses with advice
    if isinstance(grid, Mapping):
        return {point: shown(cell) for point, cell in grid.items()}
    if not isinstance(grid, Collection):
        return grid  # the table of shapes says what is wrong with it
    if _is_only_places(grid):
        return PlacedCells(list(grid), list(map(shown, grid)))
    return [list(map(shown, row)) for row in _rows(grid)]
