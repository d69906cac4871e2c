"""The plug-in in the manual of release a4ba464."""

import numpy as np

from termgrid import Binding, Color, Ink, Scene, Style, draw_grid

INKS = [Ink(Style(Color.BLUE)), Ink(Style(Color.RED, bold=True), "@", "@@", "@")]


class Ant(Scene):
    """Langton's ant, on a torus."""

    fps = 60
    frame = None

    def seek(self, frame):
        if self.frame is None or frame < self.frame:  # going back is starting again
            self.cells = np.zeros((44, 78), np.uint8)
            self.frame, self.y, self.x, self.dy, self.dx = 0, 22, 39, -1, 0
        for _ in range(frame - self.frame):
            turn = -1 if self.cells[self.y, self.x] else 1
            self.cells[self.y, self.x] ^= 1
            self.dy, self.dx = turn * self.dx, -turn * self.dy
            self.y, self.x = (self.y + self.dy) % 44, (self.x + self.dx) % 78
        self.frame = frame

    def draw(self, canvas):
        picture = self.cells.copy()
        picture[self.y, self.x] = 2
        draw_grid(canvas, picture, INKS)

    def status(self):
        return [f"marked {self.cells.sum()}"]

    def bindings(self):
        return [Binding("n", "skip 1000 steps", lambda player, _: player.go_to(self.frame + 1000))]
