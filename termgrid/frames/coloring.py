"""The user's `colors` and `limits` options: custom colours, and the range of a colour ramp."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from termgrid.base import InputError
from termgrid.graphics.color import RGB, Color, checked_color

_NAMES: dict[str, Color | RGB] = {
    **{color.name.lower(): color for color in Color},
    "yellow": (215, 175, 0),  # a brighter one cannot be seen on white
    "orange": (255, 135, 0),
    "purple": (135, 95, 215),
    "pink": (255, 135, 175),
    "brown": (135, 95, 0),
    "white": (255, 255, 255),
    "black": (0, 0, 0),
    "gray": Color.GREY,
}


class Coloring(NamedTuple):
    """The colours chosen for values and layers, and the values at the ends of a ramp.

    A value whose colour is None is drawn as background.
    """

    colors: Mapping[object, Color | RGB | None] = {}
    limits: tuple[float, float] | None = None

    @classmethod
    def of(cls, colors: object, limits: object) -> "Coloring":
        """Validate and convert the user's `colors` and `limits` arguments."""
        if not isinstance(colors, Mapping | None):
            raise InputError("colors is a dict from a value or a layer's name to a colour")
        chosen = {label_of(key): _color(color) for key, color in (colors or {}).items()}
        return cls(chosen, None if limits is None else _limits(limits))

    @property
    def background_numbers(self) -> list[Any]:
        keys = (key for key, color in self.colors.items() if color is None)
        return [key for key in keys if not isinstance(key, str)]


def label_of(value: object) -> object:
    """Convert an Enum or numpy scalar to a built-in that unpickles without the user's classes."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    return value.item() if hasattr(value, "item") else value


def _color(given: object) -> Color | RGB | None:
    if given is None:
        return None
    if isinstance(given, str) and re.fullmatch("#[0-9a-fA-F]{6}", given):
        return checked_color(bytes.fromhex(given[1:]))
    with suppress(KeyError, ValueError):
        return _NAMES[given.lower()] if isinstance(given, str) else checked_color(given)
    wanted = f"one of {', '.join(list(_NAMES)[1:-1])}, '#rrggbb', (red, green, blue) or None"
    raise InputError(f"colors has {repr(given)[:40]}, but a colour is {wanted}")


def _limits(given: Any) -> tuple[float, float]:
    with suppress(TypeError, ValueError):
        low, high = map(float, given)
        if -math.inf < low < high < math.inf:
            return low, high
    raise InputError(f"limits is (low, high), in that order, unlike {repr(given)[:40]}")
