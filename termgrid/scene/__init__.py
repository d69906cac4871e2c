"""The scene interface: `Scene`, `Launch`, `Controls` and `Report`. It imports no specific scene."""

from termgrid.scene.contract import LONGEST_LEAP, MAX_FRAME, Scene, glides, last_frame
from termgrid.scene.controls import DIRECTIONS, Binding, Controls, Mouse
from termgrid.scene.launch import Launch
from termgrid.scene.report import Report

__all__ = [
    "DIRECTIONS",
    "LONGEST_LEAP",
    "MAX_FRAME",
    "Binding",
    "Controls",
    "Launch",
    "Mouse",
    "Report",
    "Scene",
    "glides",
    "last_frame",
]
