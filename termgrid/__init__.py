"""Grid animations for the terminal. These names are what a scene of your own needs."""

from termgrid.errors import InputError
from termgrid.graphics.bitmap import Ink, draw_grid
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.style import Color, Style
from termgrid.inputs.samples import Sample
from termgrid.inputs.source import Source
from termgrid.launch import Launch
from termgrid.scene import Binding, Controls, Mouse, Report, Scene

__version__ = "0.1.0"

__all__ = [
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
]
