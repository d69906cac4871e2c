"""Layers of key bindings: the first layer that has a key gets it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from termgrid.scene import Binding


class Layer(NamedTuple):
    heading: str  # on the help screen
    bindings: Sequence[Binding]


def find_binding(key: str, layers: Iterable[Layer]) -> Binding | None:
    bindings = (binding for layer in layers for binding in layer.bindings)
    return next((binding for binding in bindings if key in tuple(binding.keys)), None)


def reachable(layers: Iterable[Layer]) -> list[Layer]:
    """Return the layers without the keys that an earlier binding takes, and joined by group."""
    taken: set[str] = set()
    by_heading: dict[str, list[Binding]] = {}
    for heading, bindings in layers:
        for binding in bindings:
            keys = [key for key in binding.keys if key not in taken]
            if keys and binding.group is not None:
                section = by_heading.setdefault(binding.group or heading, [])
                section.append(binding._replace(keys=keys))
            taken.update(keys)
    return [Layer(heading, bindings) for heading, bindings in by_heading.items()]
