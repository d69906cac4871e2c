"""Finding scenes among the installed packages. None is imported until it is wanted."""

import inspect
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from termgrid.errors import InputError, describe_crash, quoted, suggestion
from termgrid.scene import Scene

GROUP = "termgrid.scenes"
LIST_COMMAND = "list"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for entry in entry_points(group=GROUP):
        # A plug-in cannot take over the name of a scene that ships with termgrid.
        if entry.name not in found or entry.value.startswith(f"{__package__}."):
            found[entry.name] = entry
    found.pop(LIST_COMMAND, None)
    return found


def scene_names() -> list[str]:
    if not _entry_points():
        raise InputError("no scenes are installed; run `pip install .` in termgrid's folder")
    return sorted(_entry_points())


def load_scene(name: str) -> type[Scene]:
    names = scene_names()
    if name not in names:
        way_out = suggestion(name, [*names, LIST_COMMAND]) or f"; choose from {', '.join(names)}"
        raise InputError(f"there is no scene called {quoted(name)}{way_out}")
    entry = _entry_points()[name]
    try:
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
