"""Life as a scene."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence

from termgrid.graphics.canvas import Canvas
from termgrid.inputs.samples import Sample
from termgrid.launch import Launch
from termgrid.life.engines.world import World, never
from termgrid.life.field import USUAL_FIELD
from termgrid.life.formats.plaintext import picture_lines
from termgrid.life.formats.reader import read_pattern
from termgrid.life.opening import open_world, soup
from termgrid.life.seeds import seed_samples
from termgrid.life.timeline import Timeline
from termgrid.life.ui.camera import Camera
from termgrid.life.ui.picture import draw_surround, draw_world
from termgrid.options import add_seed_option, real_option
from termgrid.scene import Report, Scene


class LifeScene(Scene):
    """Conway's Game of Life, on an 80x25 torus."""

    position_label = "gen"
    input_help = "a pattern"

    def __init__(self, world: World, title: str, caption: str, animated: bool = True) -> None:
        self._timeline = Timeline(world, looks_back=animated)
        self._title = title
        self._caption = caption

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--random", type=real_option(0, 1), metavar="DENSITY", help="a soup, from 0 to 1")
        add_seed_option(parser, "--random")

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        return seed_samples()

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        options = launch.options
        if options.random is not None:
            seed = launch.seed()
            return cls(soup(options.random, seed), f"Soup, seed {seed}", "", launch.animated)
        with launch.input() as source:
            pattern = read_pattern(source.text)
            world = open_world(pattern, field=USUAL_FIELD)
        launch.notes += pattern.notes
        return cls(world, pattern.name or source.title, pattern.description, launch.animated)

    def seek(self, frame: int) -> None:
        self._timeline.seek(frame, never)

    def seek_toward(self, start: int, goal: int, out_of_time: Callable[[], bool]) -> int:
        return self._timeline.seek(goal, out_of_time)

    def draw(self, canvas: Canvas) -> None:
        viewport = Camera().viewport(self._timeline, (canvas.width, canvas.height), canvas.glyphs)
        draw_world(canvas, self._timeline, viewport)
        draw_surround(canvas, self._timeline, viewport, self._title, self._caption)

    def status(self) -> Sequence[str]:
        world, period = self._timeline.world, self._timeline.period
        figures = [f"pop {world.population}"]
        if not world.population and 0 not in world.rule.born:
            figures.append("died out")
        elif period:
            figures.append("frozen" if period == 1 else f"repeats every {period}")
        return figures

    def report(self) -> Report:
        world = self._timeline.world
        data = {
            "generation": self.first_number + self._timeline.frame,
            "population": world.population,
            "rule": str(world.rule),
            "field": str(world.field),
            "wrap": world.field.wrap,
        }
        return Report(picture_lines(world), data)
