"""Fast copies of the user's values, for frames that may never have to be drawn."""

from collections import deque
from collections.abc import Iterable
from enum import Enum
from numbers import Number
from typing import Any

import numpy as np


def snapshot(value: Any) -> Any:
    """Return a copy that later changes do not affect, or raise TypeError if that would be slow.

    The items of a row, a set or a grid's dict are assumed homogeneous, so only one is checked.
    """
    if _is_constant(value):
        return value
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.copy()
    if isinstance(value, dict) and isinstance(next(iter(value), 0), str):
        return {name: snapshot(layer) for name, layer in value.items()}
    if isinstance(value, dict) and _are_constant(value) and _are_constant(value.values()):
        return value.copy()
    if isinstance(value, set | frozenset) and _are_constant(value):
        return value.copy()
    if isinstance(value, list | deque | tuple):
        items = list(value) if _are_constant(value) else list(map(snapshot, value))
        return tuple(items) if isinstance(value, tuple) else items
    raise TypeError(f"a {type(value).__name__} may change in ways that a copy would not hold")


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return _are_constant(value)
    is_frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    return value is None or isinstance(value, str | Number | Enum | np.bool_) or is_frozen


def _are_constant(items: Iterable[object]) -> bool:
    return _is_constant(next((item for item in items if item is not None), None))
