"""Grid animations for the terminal. These names are what a scene of your own needs.

This marker stops pytest from warning if termgrid was imported before it: PYTEST_DONT_REWRITE
"""

from importlib import import_module
from typing import TYPE_CHECKING

from termgrid.base.signal_mask import signals_blocked

if TYPE_CHECKING:
    from termgrid.base import InputError
    from termgrid.files.source import Sample, Source
    from termgrid.frames.api import play, show
    from termgrid.graphics.animation import Animation
    from termgrid.graphics.canvas import Canvas
    from termgrid.graphics.color import Color
    from termgrid.graphics.dots import Ink
    from termgrid.graphics.glyphs import Glyphs
    from termgrid.graphics.grid import draw_grid
    from termgrid.graphics.style import Style
    from termgrid.scene import Binding, Controls, Launch, Mouse, Report, Scene

__version__ = "0.5.0"

__all__ = [
    "Animation",
    "Binding",
    "Canvas",
    "Color",
    "Controls",
    "Glyphs",
    "Ink",
    "InputError",
    "Launch",
    "Mouse",
    "Report",
    "Sample",
    "Scene",
    "Source",
    "Style",
    "draw_grid",
    "play",
    "show",
]

# Searched in this order for a public name.
_MODULES = (
    "base",
    "files.source",
    "scene",
    "graphics.animation",
    "graphics.style",
    "graphics.grid",
    "frames.api",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command can prepare itself before numpy loads."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        # A signal handler that calls `show` must not start a second import inside the first.
        with signals_blocked():
            modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
            globals()[name] = next(getattr(each, name) for each in modules if hasattr(each, name))
        return globals()[name]
