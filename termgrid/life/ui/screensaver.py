"""`--screensaver`: an endless series of random Life patterns (soups) that fill the window."""

from collections import deque

from termgrid.base import Box, finish
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import (
    PIXELS,
    GlyphChoice,
    Glyphs,
)
from termgrid.graphics.viewport import Viewport, Zoom
from termgrid.life.field import Field
from termgrid.life.formats.pattern import About
from termgrid.life.opening import soup
from termgrid.life.rules.rule import Rule
from termgrid.life.timeline import Timeline
from termgrid.life.ui.glow import draw_field
from termgrid.life.ui.picture import Look, draw_world
from termgrid.scene import Controls, Scene

# A soup has settled when its population has been periodic for this long, and for four periods.
# Gliders that circle the torus keep the population steady, so they do not delay settling.
_MIN_STEADY_GENERATIONS = 48
_STEADY_PERIODS = 4
_MAX_PERIOD = 120
_GENERATIONS_BETWEEN_CHECKS = 16
_LEVELS: dict[GlyphChoice, int] = {
    Glyphs.ASCII: 1,
    PIXELS: 3,
}  # zoom levels; in other glyph sets a cell is a dot


class _Soups:
    """A sequence of soups on one field, in which each starts when the one before has settled."""

    def __init__(self, field: Field, rule: Rule, density: float, seed: int, frame: int) -> None:
        self.field = field
        self.frame = frame
        self._rule = rule
        self._density = density
        self._seed = seed
        self._start_soup()

    def advance_to(self, frame: int) -> None:
        while self.frame < frame:
            self.frame += 1
            if self._has_settled():
                self._seed += 1
                self._start_soup()
            else:
                finish(self.timeline.seek(self.timeline.frame + 1))
                self._populations.append(self.timeline.world.population)

    def _start_soup(self) -> None:
        self.timeline = Timeline(soup(self._density, self._seed, self.field, self._rule), About())
        self._populations: deque[int] = deque(maxlen=_STEADY_PERIODS * _MAX_PERIOD)

    def _has_settled(self) -> bool:
        if self.timeline.frame % _GENERATIONS_BETWEEN_CHECKS:
            return False
        populations = list(self._populations)
        for period in range(1, _MAX_PERIOD + 1):
            length = max(_STEADY_PERIODS * period, _MIN_STEADY_GENERATIONS)
            recent = populations[-length:]
            if len(recent) == length and recent[period:] == recent[:-period]:
                return True
        return False


class Screensaver(Scene):
    """Shows soups on a torus of the window's size, until any key is pressed."""

    fps = 15
    has_status_line = False
    takes_raw_keys = True

    def __init__(self, rule: Rule, density: float, seed: int) -> None:
        self._rule = rule
        self._density = density
        self._seed = seed
        self._frame = 0
        self._soups: _Soups | None = None  # created on the first draw, once the size is known

    def seek(self, frame: int) -> None:
        self._frame = frame
        if self._soups:
            self._soups.advance_to(frame)

    def draw(self, canvas: Canvas) -> None:
        glyphs = canvas.camera_link.glyphs
        zoom = Zoom(glyphs.close, _LEVELS.get(glyphs.close, 0), char_size=glyphs.char_size)
        # An image on the last row could scroll the screen.
        area = Box(0, 0, canvas.width, max(canvas.height - (glyphs.close is PIXELS), 1))
        field = Field(*zoom.cells_in(*area.size))
        if not self._soups or self._soups.field != field:
            self._soups = _Soups(field, self._rule, self._density, self._seed, self._frame)
        cells = field.box
        viewport = Viewport(zoom, area, cells.left, cells.top, cells, cells.center)
        look = Look(glows=canvas.colorful, is_editing=False)
        draw_world(canvas, self._soups.timeline, viewport, [], look)
        if look.glows:
            draw_field(canvas)

    def on_raw_keys(self, controls: Controls, keys: bytes) -> bytes:
        controls.quit()
        return b""
