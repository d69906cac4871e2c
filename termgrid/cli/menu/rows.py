"""Laying the menu's items out in rows, so that every group shows if there is room."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from termgrid.cli.menu.choice import Item

_MIN_GROUP_ROWS = 3  # with less room for each group, the whole list scrolls instead


class MenuRow(NamedTuple):
    """An item, a heading, or with `is_remark` a count of items that are scrolled out of view."""

    text: str
    item: Item | None = None
    is_remark: bool = False


def menu_rows(items: Sequence[Item], chosen: Item, height: int) -> list[MenuRow]:
    """Return the rows to show. The longest groups scroll independently, to fit `height`."""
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
    """Return the maximum rows per group at which all groups fit, or None for no limit."""
    if len(sizes) < 2:
        return None
    limits = range(height, _MIN_GROUP_ROWS - 1, -1)
    return next((n for n in limits if sum(min(size, n) for size in sizes) <= height), None)


def _window(group: list[Item], chosen: Item, limit: int | None) -> list[Item]:
    """Return a group's visible items for `limit` rows, reserving one row for "and N more"."""
    if limit is None or len(group) <= limit:
        return group
    count = limit - 1
    index = next((n for n, item in enumerate(group) if item is chosen), 0)
    first = min(max(index - count // 2, 0), len(group) - count)
    return group[first : first + count]
