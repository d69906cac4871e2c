"""Laying the menu's items out in rows, so that every group shows if there is room."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from termgrid.cli.menu.choice import Item

_MIN_GROUP_ROWS = 3  # with less room for each group, the whole list scrolls instead


class MenuRow(NamedTuple):
    """One row of the menu's list: an item, a group's heading, or an "and N more" remark."""

    text: str
    item: Item | None = None
    is_remark: bool = False


def menu_rows(items: Sequence[Item], chosen: Item, height: int) -> list[MenuRow]:
    """Return the rows of the menu's list: each group's heading, followed by its items.

    To fit `height` rows, long groups show only some items, including `chosen`, and "and N more".
    """
    groups = [list(group) for _, group in groupby(items, lambda item: item.heading)]
    limit = _rows_per_group(list(map(len, groups)), height - len(groups))
    rows = []
    for group in groups:
        if heading := group[0].heading:
            rows.append(MenuRow(heading))
        shown = _window(group, chosen, limit)
        rows += [MenuRow(item.name, item) for item in shown]
        if hidden := len(group) - len(shown):
            rows.append(MenuRow(f"and {hidden} more", is_remark=True))
    return rows


def _rows_per_group(sizes: list[int], height: int) -> int | None:
    """Return the most rows that each group of menu items may take, for all to fit in `height`.

    `sizes` has each group's item count. Return None, for no limit, if there is only one group or
    too little room.
    """
    if len(sizes) < 2:
        return None
    limits = range(height, _MIN_GROUP_ROWS - 1, -1)
    return next((n for n in limits if sum(min(size, n) for size in sizes) <= height), None)


def _window(group: list[Item], chosen: Item, limit: int | None) -> list[Item]:
    """Return the slice of a group of menu items that fits in `limit` rows, centred on `chosen`.

    If items are left out, one of the rows is reserved for "and N more".
    """
    if limit is None or len(group) <= limit:
        return group
    count = limit - 1
    index = next((n for n, item in enumerate(group) if item is chosen), 0)
    first = min(max(index - count // 2, 0), len(group) - count)
    return group[first : first + count]
