"""The installed scenes and their bundled files. None is imported until it is wanted."""

import inspect
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from termgrid.errors import InputError, describe_crash, quoted, suggestion
from termgrid.files.source import Sample
from termgrid.files.streams import holding_prints
from termgrid.graphics.text import without_controls
from termgrid.scene import Scene

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "termgrid.scenes"
LIST_COMMAND = "list"


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # see `_shortcut_to`

    found: dict[str, EntryPoint] = {}
    for entry in entry_points(group=GROUP):
        # A plug-in cannot take over the name of a scene that ships with termgrid.
        if entry.name not in found or entry.value.startswith("termgrid."):
            found[entry.name] = entry
    found.pop(LIST_COMMAND, None)
    return found


def scene_names() -> list[str]:
    if not _entry_points():
        raise InputError("no scenes are installed; run `pip install .` in termgrid's folder")
    return sorted(_entry_points())


def _shortcut_to(name: str) -> type[Scene] | None:
    """Reading the entry points is a quarter of our start-up, and no plug-in can take our names."""
    packages = (path.parent.name for path in Path(__file__).parents[1].glob("*/scene.py"))
    if name not in packages:
        return None
    return getattr(import_module(f"termgrid.{name}.scene"), f"{name.title()}Scene", None)


def load_scene(name: str) -> type[Scene]:
    if own := _shortcut_to(name):
        return own
    names = scene_names()
    if name not in names:
        way_out = suggestion(name, [*names, LIST_COMMAND]) or f"; choose from {', '.join(names)}"
        raise InputError(f"there is no scene called {quoted(name)}{way_out}")
    entry = _entry_points()[name]
    try:
        with holding_prints("stdout"):
            loaded = entry.load()
    except (Exception, SystemExit) as error:
        raise broken_plugin(name, describe_crash(error)) from error
    if not (isinstance(loaded, type) and issubclass(loaded, Scene)) or inspect.isabstract(loaded):
        raise broken_plugin(name, f"{entry.value} is not a Scene with seek and draw")
    return loaded


def broken_plugin(name: str, cause: str) -> InputError:
    return InputError(f"the {name} plug-in is broken: {cause}; mend or uninstall it")


def summary(scene: type[Scene]) -> str:
    return (scene.__doc__ or "").strip().partition("\n")[0]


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


def version_notes() -> Iterator[str]:
    for entry in map(look_up, sorted(_entry_points())):
        if entry.scene and (note := entry.scene.version_note()):
            yield without_controls(f"{entry.name}: {note}")
