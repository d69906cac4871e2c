"""Layers of key bindings: the first layer that has a key gets it."""

from collections.abc import Sequence

from termgrid.scene import Binding

Layer = Sequence[Binding]


def find_binding(key: str, layers: Sequence[Layer]) -> Binding | None:
    return next((bound for layer in layers for bound in layer if key in tuple(bound.keys)), None)


def reachable(layers: Sequence[Layer]) -> list[list[Binding]]:
    """The layers without the keys that an earlier binding takes."""
    taken: set[str] = set()
    result: list[list[Binding]] = []
    for layer in layers:
        result.append([])
        for binding in layer:
            if keys := [key for key in binding.keys if key not in taken]:
                result[-1].append(binding._replace(keys=keys))
            taken.update(keys)
    return result
