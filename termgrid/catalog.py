"""The installed scenes and their bundled files, for the menu and for `termgrid list`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termgrid.errors import InputError, describe_crash
from termgrid.graphics.printable import without_controls
from termgrid.inputs.samples import Sample
from termgrid.registry import broken_plugin, load_scene, scene_names, summary
from termgrid.scene import Scene


class Entry(NamedTuple):
    """For a broken plug-in, `scene` is None and `summary` says what is wrong."""

    name: str
    scene: type[Scene] | None
    summary: str
    samples: Sequence[Sample] = ()


def look_up(name: str) -> Entry:
    try:
        scene = load_scene(name)
        return Entry(name, scene, summary(scene), [Sample(*sample) for sample in scene.samples()])
    except InputError as error:
        return Entry(name, None, str(error))
    except Exception as error:
        return Entry(name, None, str(broken_plugin(name, describe_crash(error))))


def listing() -> Iterator[str]:
    for name in scene_names():
        entry = look_up(name)
        yield without_controls(f"{name}: {entry.summary}")
        width = max((len(sample.name) for sample in entry.samples), default=0)
        for sample in entry.samples:
            yield without_controls(f"  {sample.name:<{width}}  {sample.description}")
