"""What every other part builds on: errors, rectangles, safe text, and long work."""

from termgrid.base.box import NO_BOX, Box, Cell, ceil_div
from termgrid.base.errors import InputError, only_for, quoted, suggestion
from termgrid.base.opening_limit import announce_work
from termgrid.base.work import Work, finish

__all__ = [
    "NO_BOX",
    "Box",
    "Cell",
    "InputError",
    "Work",
    "announce_work",
    "ceil_div",
    "finish",
    "only_for",
    "quoted",
    "suggestion",
]
