"""Shared foundations: errors, rectangles, text sanitizing, and interruptible work."""

from termgrid.base.box import NO_BOX, Box, Cell, ceil_div
from termgrid.base.errors import InputError, only_for, quoted, suggestion
from termgrid.base.opening_limit import charge_work
from termgrid.base.work import Work, finish

__all__ = [
    "NO_BOX",
    "Box",
    "Cell",
    "InputError",
    "Work",
    "ceil_div",
    "charge_work",
    "finish",
    "only_for",
    "quoted",
    "suggestion",
]
