"""The scene interface: `Scene`, `Launch`, `Controls` and `Report`. It imports no specific scene."""

from termgrid.scene.contract import MAX_FRAME, MAX_LEAP, Scene, glides, last_frame
from termgrid.scene.controls import DIRECTIONS, Binding, Controls, Mouse
from termgrid.scene.launch import Launch
from termgrid.scene.report import Report

__all__ = [
    "DIRECTIONS",
    "MAX_FRAME",
    "MAX_LEAP",
    "Binding",
    "Controls",
    "Launch",
    "Mouse",
    "Report",
    "Scene",
    "glides",
    "last_frame",
]
