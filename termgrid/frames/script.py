"""Running a person's Python file, for its `frames()` or its `Scene`."""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from termgrid.base import InputError
from termgrid.files.source import Source
from termgrid.scene import Scene

_MODULE_NAME = "__termgrid_script__"  # not __main__, so that its own main code stays still


class PlayCalled(BaseException):
    """Signals that a script called `termgrid.play` itself while it was being loaded."""

    def __init__(self, frames: object, fps: float | None) -> None:
        super().__init__()
        self.frames, self.fps = frames, fps


def is_loading() -> bool:
    return getattr(sys.modules.get(_MODULE_NAME), "__loading__", False)


def load_script(source: Source, path: Path) -> ModuleType:
    """Run a script as `python` would, but not as `__main__`, and return its module."""
    try:
        tree = ast.parse(source.text, str(path))
    except (SyntaxError, ValueError) as error:
        cause, line = getattr(error, "msg", str(error)), getattr(error, "lineno", None)
        raise InputError(f"SyntaxError: {cause}", line) from None
    # Checked first, because a script that prints its frames in a loop may never end.
    if not any(map(_may_give_frames, ast.walk(tree))):
        raise _nothing_to_play(path)
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    vars(module).update(__file__=str(path), __loading__=True)
    sys.path.insert(0, str(path.resolve().parent))
    sys.argv = [str(path)]
    try:
        exec(compile(tree, str(path), "exec"), vars(module))
    except PlayCalled as call:
        vars(module).update(frames=call.frames, fps=call.fps)
    finally:
        vars(module).update(__loading__=False)
    return module


def scene_in(module: ModuleType) -> type[Scene] | None:
    """Return the last scene class that a script defines, unless it has `frames`."""
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Scene) and value.__module__ == _MODULE_NAME
    ]
    if hasattr(module, "frames") or not classes:
        return None
    whole = [each for each in classes if not inspect.isabstract(each)]
    if not whole:
        missing = " and ".join(sorted(classes[-1].__abstractmethods__))
        raise InputError(f"{classes[-1].__name__} is a Scene, so it needs {missing}")
    return whole[-1]


def frames_in(module: ModuleType) -> Iterator[object]:
    if not hasattr(module, "frames"):
        raise _nothing_to_play(Path(str(module.__file__)))
    return iterator_of(module.frames)


def iterator_of(frames: object) -> Iterator[object]:
    """Return an iterator over `frames`, or over what it returns if it is a function."""
    if callable(frames):
        frames = frames()
    if isinstance(frames, str | dict | set) or not isinstance(frames, Iterable):
        found = "None; use yield" if frames is None else f"one {type(frames).__name__}"
        raise InputError(f"frames must be a generator or a list of frames, but is {found}")
    return iter(frames)


def _may_give_frames(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef) and node.bases:
        return True
    names = (getattr(node, field, None) for field in ("id", "name", "module"))
    return any(name in ("frames", "termgrid") for name in names)


def _nothing_to_play(path: Path) -> InputError:
    way_out = f"if it prints its frames, run `python {path.name} | termgrid play`"
    return InputError(f"has no frames() and no Scene class; {way_out}")
