"""Loading the user's Python script, to get its `frames()` or its `Scene` subclass."""

import ast
import inspect
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from termgrid.base import InputError
from termgrid.files.source import Source
from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import DEFAULT_CONVERSION, Conversion
from termgrid.frames.feed import Feed
from termgrid.frames.points import Axes
from termgrid.frames.shapes import is_row
from termgrid.scene import Scene

_loading: list[ModuleType] = []
_MAX_FPS = 10**6  # frames a second
_ONE_GRID = "termgrid.show takes a single grid"


class PlayCalled(BaseException):
    """Signals that a script called `termgrid.play` itself while it was being loaded."""

    def __init__(self, **settings: object) -> None:
        super().__init__()
        self.settings = settings


class Playlist(NamedTuple):
    """The user's frame iterator, with its display options."""

    frames: Iterator[object]
    name: str
    coloring: Coloring
    fps: float | None = None
    conversion: Conversion = DEFAULT_CONVERSION
    against: Iterator[object] | None = None  # another run to compare with

    def feed(self) -> Feed:
        """Return a feed that reads the frames in this process."""
        return Feed(self.frames, coloring=self.coloring, conversion=self.conversion)


def is_loading() -> bool:
    """Return whether `load_script` is running a script's top level."""
    return bool(_loading)


def load_script(source: Source, path: Path) -> ModuleType:
    """Run a script as `python` would, but not as `__main__`, and return its module."""
    try:
        tree = ast.parse(source.text, str(path))
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", str(error))
        line = getattr(error, "lineno", None)
        raise InputError(f"SyntaxError: {cause}", line) from None
    # Checked first, because a script that prints its frames in a loop may never end.
    if not any(map(_may_give_frames, ast.walk(tree))):
        raise _nothing_to_play(path)
    module = ModuleType(_module_name(path))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    _loading.append(module)
    sys.path.insert(0, str(path.resolve().parent))
    sys.argv = [str(path)]
    try:
        exec(compile(tree, str(path), "exec"), vars(module))
    except PlayCalled as call:
        vars(module).update(call.settings)
    finally:
        _loading.pop()
    return module


def defines_a_scene(path: Path) -> bool:
    """Return whether a script defines a `Scene` subclass and no `frames`, without running it."""
    with suppress(OSError, SyntaxError, ValueError):
        body = ast.parse(path.read_bytes()).body
        bases = (base for node in body if isinstance(node, ast.ClassDef) for base in node.bases)
        has_frames = any(getattr(node, "name", "") == "frames" for node in body)
        return not has_frames and any(ast.unparse(base).endswith("Scene") for base in bases)
    return False


def scene_in(module: ModuleType) -> type[Scene] | None:
    """Return the last concrete `Scene` subclass that a script defines.

    Return None if there is no subclass, or if the script defines `frames`. Raise `InputError` if
    every subclass is abstract.
    """
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Scene)
        and value.__module__ == module.__name__
    ]
    if hasattr(module, "frames") or not classes:
        return None
    concrete = [each for each in classes if not inspect.isabstract(each)]
    if not concrete:
        missing = " and ".join(sorted(classes[-1].__abstractmethods__))
        raise InputError(f"{classes[-1].__name__} is a Scene, so it needs {missing}")
    return concrete[-1]


def playlist_in(module: ModuleType, notes: list[str]) -> Playlist:
    """Return a script's `frames`, with the `fps`, `colors`, `limits` and `axes` that it sets."""
    path = Path(str(module.__file__))
    if not hasattr(module, "frames"):
        raise _nothing_to_play(path)
    given = getattr(module, "fps", None)
    if isinstance(given, float) and given == math.inf:
        raise InputError("fps must be a finite number; --fps max is the fastest")
    fps = min(given, _MAX_FPS) if isinstance(given, int | float) and given > 0 else None
    coloring = Coloring()
    try:
        coloring = Coloring.of(getattr(module, "colors", None), getattr(module, "limits", None))
    except InputError as error:  # the script may use these names for something else
        notes.append(f"left out its colors and limits: {error}")
    text = getattr(module, "axes", None)  # may be a matplotlib Axes
    axes = Axes.named(text) if isinstance(text, str) and "," in text else None
    notes += one_grid_notes(module.frames)
    key, against = getattr(module, "_termgrid_arguments", (None, None))
    conversion = Conversion(axes, key)
    return Playlist(iterator_of(module.frames), path.name, coloring, fps, conversion, against)


def one_grid_notes(frames: object) -> list[str]:
    """Return a list with a warning if `frames` looks like one grid's rows, or else no items."""
    rows = frames if isinstance(frames, list | tuple | np.ndarray) else ()
    is_one_grid = len(rows) > 1 and all(map(_is_one_row, rows)) and len(set(map(len, rows))) == 1
    item = "string" if is_one_grid and isinstance(rows[0], str) else "list"
    return [f"took each {item} as a frame of one row; {_ONE_GRID}"] if is_one_grid else []


def _is_one_row(frame: object) -> bool:
    return len(frame) > 1 and "\n" not in frame if isinstance(frame, str) else is_row(frame)


def iterator_of(frames: object) -> Iterator[object]:
    """Return an iterator over `frames`, or over what it returns if it is a function."""
    if callable(frames):
        frames = frames()
    if isinstance(frames, str | dict | set) or not isinstance(frames, Iterable):
        found = "None; use yield" if frames is None else f"one {type(frames).__name__}; {_ONE_GRID}"
        raise InputError(f"frames must be a generator or a list of frames, but is {found}")
    return iter(frames)


def _module_name(path: Path) -> str:
    """Return the file's stem unless a module has that name, so worker processes can import it."""
    is_free = path.stem.isidentifier() and path.stem not in sys.modules and not find_spec(path.stem)
    return path.stem if is_free else "__termgrid_script__"


def _may_give_frames(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef) and node.bases:
        return True
    names = (getattr(node, field, None) for field in ("id", "name", "module"))
    return any(name in ("frames", "termgrid") for name in names)


def _nothing_to_play(path: Path) -> InputError:
    advice = f"if it prints its frames, run `python {path.name} | termgrid play`"
    return InputError(f"has no frames() and no Scene class; {advice}")
