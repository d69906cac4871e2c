"""The installed scenes and their bundled files. Scenes are imported on demand."""

import inspect
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from termgrid.base import InputError, quoted, suggestion
from termgrid.base.errors import describe_crash
from termgrid.base.streams import diverting_prints
from termgrid.base.text import without_controls
from termgrid.files.source import Sample
from termgrid.scene import Scene

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "termgrid.scenes"
LIST_COMMAND = "list"
# A copy of the entry points in pyproject.toml, since reading entry points takes a quarter of the
# start-up time. No plug-in can take these names.
BUILT_IN_SCENES = {
    "frogger": "termgrid.frogger.scene:FroggerScene",
    "life": "termgrid.life.scene:LifeScene",
    "play": "termgrid.frames.cli:PlayScene",
    "run": "termgrid.frames.run.cli:RunScene",
    "sled": "termgrid.sled.scene:SledScene",
}


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow, and not needed for built-in scenes

    found = {entry.name: entry for entry in reversed(list(entry_points(group=GROUP)))}
    found.pop(LIST_COMMAND, None)
    return found


def scene_names() -> list[str]:
    return sorted({*BUILT_IN_SCENES, *_entry_points()})


def load_scene(name: str) -> type[Scene]:
    """Import a built-in scene or a plug-in. Raise `InputError` if it is unknown or broken."""
    if name in BUILT_IN_SCENES:
        module, _, attribute = BUILT_IN_SCENES[name].partition(":")
        own: type[Scene] = getattr(import_module(module), attribute)
        return own
    names = scene_names()
    if name not in names:
        advice = suggestion(name, [*names, LIST_COMMAND]) or f"; choose from {', '.join(names)}"
        raise InputError(f"there is no scene called {quoted(name)}{advice}")
    entry = _entry_points()[name]
    try:
        with diverting_prints():
            loaded = entry.load()
    except (Exception, SystemExit) as error:
        raise broken_plugin(name, describe_crash(error)) from error
    if not (isinstance(loaded, type) and issubclass(loaded, Scene)) or inspect.isabstract(loaded):
        raise broken_plugin(name, f"{entry.value} is not a Scene with seek and draw")
    return loaded


def broken_plugin(name: str, cause: str) -> InputError:
    return InputError(f"the {name} plug-in is broken: {cause}; fix or uninstall it")


def summary(scene: type[Scene]) -> str:
    """Return the first line of the scene's docstring."""
    return (scene.__doc__ or "").strip().partition("\n")[0]


class Entry(NamedTuple):
    """Describes an installed scene. If it is broken, `scene` is None and `summary` says why."""

    name: str
    scene: type[Scene] | None
    summary: str
    samples: Sequence[Sample] = ()


def look_up(name: str) -> Entry:
    """Load a scene and return its `Entry`. For a broken scene, the entry holds the error."""
    try:
        scene = load_scene(name)
        return Entry(name, scene, summary(scene), [Sample(*sample) for sample in scene.samples()])
    except InputError as error:
        return Entry(name, None, str(error))
    except Exception as error:
        return Entry(name, None, str(broken_plugin(name, describe_crash(error))))


def listing() -> Iterator[str]:
    """Yield the lines of `termgrid list`."""
    for entry in map(look_up, scene_names()):
        yield without_controls(f"{entry.name}: {entry.summary}")
        width = max((len(sample.name) for sample in entry.samples), default=0)
        for sample in entry.samples:
            yield without_controls(f"  {sample.name:<{width}}  {sample.description}")


def version_notes() -> Iterator[str]:
    """Yield the lines that scenes add to `termgrid --version`."""
    for entry in map(look_up, scene_names()):
        if entry.scene and (note := entry.scene.version_note()):
            yield without_controls(f"{entry.name}: {note}")
