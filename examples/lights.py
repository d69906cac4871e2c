"""Lights Out, as a scene with the mouse, an option and rewind.

Run it with `termgrid play lights --side 4`.
"""

import random

import numpy as np

from termgrid import Color, Ink, InputError, Scene, Style, draw_grid

INKS = [
    Ink(Style(Color.GREY), ".", "..", "."),
    Ink(Style(Color.AMBER, Color.AMBER), "#", "##", "#"),
]


def press(lights, x, y):
    """Toggle a light and its four neighbours."""
    rows, columns = np.indices(lights.shape)
    lights ^= abs(columns - x) + abs(rows - y) <= 1


class Lights(Scene):
    """Lights Out: click the lights until all are off."""

    fps = 2
    uses_mouse = True
    position_label = "move"

    @classmethod
    def add_arguments(cls, parser):
        parser.add_argument("--side", type=int, default=5, help="the board's side (default: 5)")
        parser.add_argument("--puzzle", type=int, default=1, help="which puzzle (default: 1)")

    @classmethod
    def open(cls, launch):
        if not 2 <= launch.options.side <= 20:
            raise InputError("--side is from 2 to 20")
        return cls(launch.options.side, launch.options.puzzle)

    def __init__(self, side, puzzle):
        # Made by presses, so that the same presses solve it.
        self.start = np.zeros((side, side), bool)
        for place in random.Random(puzzle).sample(range(side * side), side):
            press(self.start, *divmod(place, side))
        self.moves = []
        self.length = 0

    def seek(self, frame):
        """Replay the moves up to `frame`, which is all that rewinding needs."""
        self.lights = self.start.copy()
        for x, y in self.moves[:frame]:
            press(self.lights, x, y)

    def draw(self, canvas):
        draw_grid(canvas, self.lights + 1, INKS)

    def status(self):
        lit = self.lights.sum()
        return [f"{lit} lit", "click a light", ", takes a move back"] if lit else ["solved"]

    def on_mouse(self, controls, mouse):
        cell = controls.cell_at(mouse.x, mouse.y)
        if mouse.kind == "press" and cell:
            self.moves[controls.frame :] = [cell]  # a move after a rewind replaces the later ones
            self.length = len(self.moves)
            controls.paused = True
            controls.go_to(self.length)
