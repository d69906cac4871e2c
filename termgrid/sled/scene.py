"""The `termgrid sled` scene: its options, key bindings and screen layout."""

from argparse import ArgumentParser
from bisect import bisect_left
from collections.abc import Sequence
from enum import Enum
from functools import partial

from termgrid.base import InputError, only_for
from termgrid.base.arrays import Array
from termgrid.base.escapes import without_escapes
from termgrid.base.option_types import option_type, whole_option
from termgrid.files.source import STDIN, Sample, bundled_folder, errors_named, read_source
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, columns, middle
from termgrid.graphics.style import BOLD, FAINT
from termgrid.graphics.widgets import Span, short_number
from termgrid.scene import DIRECTIONS, Binding, Controls, Launch, Report, Scene
from termgrid.scene.extras import FrameMarks
from termgrid.sled import answers
from termgrid.sled.check import Claim, claims_in, judge_claims
from termgrid.sled.forest import PART_2_SLOPES, Forest, Slope
from termgrid.sled.formats import parse_forest
from termgrid.sled.ranking import DEFAULT_MAX_DOWN, MAX_RANKED, rank_slopes
from termgrid.sled.tour import Ride, Tour
from termgrid.sled.ui import panel
from termgrid.sled.ui.hillside import (
    Path,
    draw_hillside,
    draw_summary,
    has_wide_squares,
    size_wanted,
)
from termgrid.sled.ui.mistaken_paths import MistakenPaths

_FORESTS = {
    "example": "The puzzle's 11x11 example, whose answers are 7 and 336.",
    "mountain": "A full-size map, 31x323.",
}
_SMALL_MAP_ROWS = 40
_MAX_TREES_MARKED = 30
_MIN_WIDTH_FOR_PANEL = 60
_SECONDS_AT_THE_BOTTOM = 1.2


class _View(Enum):
    """How the map's repetition is shown. The value is its name in the panel."""

    CYLINDER = "cylinder"  # one copy, which the sled leaves at one side to enter at the other
    REPEATED = "repeated forest"


class SledScene(Scene):
    """A toboggan's path through a forest: Advent of Code 2020, day 3."""

    input_help = "a map of . and #"
    examples = """\
  termgrid sled                         watch the puzzle's example
  termgrid sled mountain --print        both answers
  termgrid sled mountain --slope 3,1 --slope -2,1
  termgrid sled mountain --best         every slope, by fewest trees"""

    def __init__(self, forest: Forest, slopes: Sequence[Slope], title: str) -> None:
        self.fps = 5 if forest.height <= _SMALL_MAP_ROWS else 15
        self._forest = forest
        self._title = title
        self._rides = [Ride(forest, slope) for slope in slopes]
        self._counts = [(ride.slope, ride.trees) for ride in self._rides]
        self._answers = answers.by_part(forest, self._counts)
        self._set_tour(self._rides)
        self._view = _View.CYLINDER
        self._shows_hints = True
        self._mistaken_paths: MistakenPaths | None = None
        self._verdict: Report | None = None
        self.seek(0)

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        add = parser.add_mutually_exclusive_group().add_argument
        slope = option_type(Slope.parse)
        about = "ride this slope instead of the puzzle's five; may be repeated"
        add("--slope", type=slope, action="append", metavar="RIGHT,DOWN", help=about)
        about = "say whether your answer is right, and if not, why; - reads it from stdin"
        add("--check", type=_number_or_stdin, metavar="NUMBER", help=about)
        add("--best", action="store_true", help="rank every distinct slope by fewest trees")
        parser.add_argument(
            "--map", action="store_true", help="print the forest with each landing marked O or X"
        )
        about = "with --map: print one copy of the map, with the path wrapping round it"
        parser.add_argument("--cylinder", action="store_true", help=about)
        down = whole_option(1, MAX_RANKED)
        about = f"the largest DOWN that --best tries (default: {DEFAULT_MAX_DOWN})"
        parser.add_argument("--max-down", type=down, metavar="DOWN", help=about)

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        folder = bundled_folder("seeds") / "forests"
        return [Sample(folder / f"{name}.txt", about) for name, about in _FORESTS.items()]

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        options = launch.options
        if options.max_down and not options.best:
            raise only_for("--max-down", "--best")
        if options.cylinder and not options.map:
            raise only_for("--cylinder", "--map")
        if options.map and (options.best or options.check is not None):
            raise InputError("--map goes with the puzzle's slopes or --slope; leave out the rest")
        with launch.input(stdin_is_taken=options.check == STDIN) as source:
            forest = parse_forest(source.text, launch.notes)
        if not options.best:
            scene = cls(forest, options.slope or PART_2_SLOPES, f"Sled: {source.title}")
            scene._shows_hints = not launch.is_preview
            if options.map:
                lines = answers.map_lines(forest, scene._counts, options.cylinder)
                return scene.report()._replace(lines=lines)
            return scene if options.check is None else scene._check(launch)
        max_down = options.max_down or DEFAULT_MAX_DOWN
        ranking = rank_slopes(forest, max_down)
        remark = f"{len(ranking)} distinct slopes with DOWN up to {max_down}, fewest trees first"
        return Report(answers.count_lines(ranking), answers.count_data(forest, ranking), remark)

    def seek(self, frame: int) -> None:
        self._landing = self._tour.at(frame)
        self._is_over = frame == self.length

    def draw(self, canvas: Canvas) -> None:
        self.draw_between(canvas, 0)

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        forest = self._forest
        landing = self._landing
        side, gap = self._panel_and_gap(canvas.width)
        paths = self._paths(fraction)
        is_summary = self._is_over and len(self._tour.rides) > 1 and not self._mistaken_paths
        view = _View.CYLINDER if self._mistaken_paths else self._view  # a mistake wraps its own way
        view = _View.REPEATED if is_summary else view
        repeats = view is _View.REPEATED
        width, _ = size_wanted(forest, (canvas.width - side - gap, canvas.height))
        page = middle(canvas, None if repeats else width + gap + side)
        hillside, _, beside = columns(page, REST, gap, side)
        if is_summary:
            draw_summary(hillside, forest, paths)
        else:
            draw_hillside(hillside, forest, landing, paths, repeats)
        heading = [(self._title, BOLD)]
        if side != panel.SLIM_WIDTH:
            heading.append((f"{forest.width}x{forest.height}, {view.value}", FAINT))
        panel.draw_figures(beside, forest, self._rides, landing, heading, self._closing_lines())

    def linger(self) -> float:
        return _SECONDS_AT_THE_BOTTOM if self._landing.is_last else 0

    def status(self) -> Sequence[str]:
        if self._is_over:
            return self._answer_lines()
        ride = self._landing.ride
        return [f"slope {ride.slope}", f"trees {self._landing.counts[ride]}"]

    def bindings(self) -> Sequence[Binding]:
        numbers = "123456789"[: len(self._rides)]
        mistakes = [Binding(("m",), "ride the next mistake", self._next_mistake)]
        return [
            *(mistakes if self._mistaken_paths else ()),
            Binding(tuple(numbers), "ride that slope anew", self._pick),
            Binding(("s",), "type a slope", self._ask_for_slope),
            Binding(("c",), "cylinder or forest", self._switch_view),
            Binding(("down", "up"), "a landing on, back", self._step),
        ]

    def timeline_marks(self) -> Sequence[FrameMarks]:
        """Return the symbols for the timeline: each slope's shortcut key where its ride starts.

        If few trees are hit, each hit also gets an `x`.
        """
        tour = self._tour
        starts = [
            FrameMarks(
                partial(bisect_left, [start]), panel.key_for_ride(ride, self._rides), Color.DEFAULT
            )
            for ride, start in zip(tour.rides, tour.starts, strict=True)
        ]
        trees = FrameMarks(tour.trees_before, "x", Color.RED)
        return [trees, *starts] if self._has_few_trees else starts

    def timeline_graph(self) -> Array | None:
        return None if self._has_few_trees else self._tour.running_counts

    @property
    def _has_few_trees(self) -> bool:
        return sum(ride.trees for ride in self._tour.rides) <= _MAX_TREES_MARKED

    def wind_up(self) -> Report | None:
        return self._verdict

    def report(self) -> Report:
        if self._verdict:
            return self._verdict
        results = (f"{label}: {value}" for label, value in self._answers.items())
        lines = [*answers.count_lines(self._counts), *results]
        return Report(lines, answers.count_data(self._forest, self._counts))

    def _paths(self, fraction: float) -> list[Path]:
        """Return the paths to draw, ending with the current ride's path.

        The list also has the mistaken path, if one is being shown. Otherwise, once the tour is
        over, it also has the other rides' paths.
        """
        landing = self._landing
        steps = {ride: ride.landings - 1.0 for ride in landing.counts} if self._is_over else {}
        steps[landing.ride] = landing.step + (0 if landing.is_last else fraction)
        paths = [self._path(ride, taken) for ride, taken in steps.items()]
        mistakes = self._mistaken_paths
        mistaken_path = mistakes and mistakes.path(landing.ride.slope, steps[landing.ride])
        if not mistakes:
            return paths
        return [mistaken_path, paths[-1]] if mistaken_path else paths[-1:]

    def _path(self, ride: Ride, steps: float) -> Path:
        color = panel.color_of(ride, self._rides)
        return Path(self._forest.route(ride.slope), steps, color)

    def _check(self, launch: Launch) -> Scene | Report:
        """Judge the answer given to `--check`, and return the report.

        If the output is animated and a mistaken route explains the answer, return this scene
        instead, set up to show that route.
        """
        claims = [Claim(launch.options.check)]
        if launch.options.check == STDIN:
            with errors_named("stdin"):
                claims = claims_in(without_escapes(read_source(STDIN).text), self._forest)
        verdicts = judge_claims(self._forest, claims)
        if launch.options.check == STDIN and len(verdicts) == 1 and (part := verdicts[0].part):
            launch.notes.append(f"found no answer to part {3 - part}")
        lines = [line for each in verdicts for line in each.lines()]
        last = verdicts[-1]
        self._verdict = Report(lines, last.data(), exit_code=0 if last.part else 1)
        rideable = [each for each in last.explanations if each.routes]
        if not (launch.animated and rideable):
            return self._verdict
        self._mistaken_paths = MistakenPaths(self._forest, rideable)
        self._start_with(PART_2_SLOPES.index(self._mistaken_paths.revealing_slope()))
        return self

    def _next_mistake(self, controls: Controls, _key: str) -> None:
        if self._mistaken_paths:
            self._mistaken_paths.take_next()
            self._start_with(PART_2_SLOPES.index(self._mistaken_paths.revealing_slope()))
            controls.go_to(0)

    def _answer_lines(self) -> list[str]:
        return [f"{label}: {short_number(value, 18)}" for label, value in self._answers.items()]

    def _panel_and_gap(self, width: int) -> tuple[int, int]:
        """Return the widths of the panel and of the gap before it.

        The slim panel is used when the full one would leave under two columns per square.
        """
        if width < _MIN_WIDTH_FOR_PANEL:
            return 0, 0
        full = panel.WIDTH, 2
        slim = panel.SLIM_WIDTH, 1
        full_fits = has_wide_squares(self._forest, width - sum(full))
        slim_fits = has_wide_squares(self._forest, width - sum(slim))
        return slim if slim_fits and not full_fits and not self._mistaken_paths else full

    def _closing_lines(self) -> list[Span]:
        """Return the foot of the panel: the answers, the mistake being shown, or keys to press."""
        if self._is_over:
            return [(line, panel.ANSWER) for line in self._answer_lines()]
        if self._mistaken_paths:
            return self._mistaken_paths.lines(self._landing.ride.slope)
        numbers = f"1-{min(len(self._rides), 9)}, " if len(self._rides) > 1 else ""
        hints = [f"{numbers}s: a slope", "c: the view"]
        return [(hint if self._shows_hints else "", FAINT) for hint in hints]

    def _pick(self, controls: Controls, key: str) -> None:
        self._start_with(int(key) - 1)
        controls.go_to(0)

    def _ask_for_slope(self, controls: Controls, _key: str) -> None:
        def ride(text: str) -> None:
            self._set_tour([Ride(self._forest, Slope.parse(text)), *self._rides])
            controls.go_to(0)

        controls.ask("slope, as RIGHT,DOWN:", ride)

    def _start_with(self, first: int) -> None:
        """Rotate the order in which the slopes are played, to begin at index `first`.

        All are still played, so the animation ends on the complete answers.
        """
        self._set_tour([*self._rides[first:], *self._rides[:first]])

    def _set_tour(self, rides: Sequence[Ride]) -> None:
        self._tour = Tour(rides)
        self.length = self._tour.length

    def _switch_view(self, _controls: Controls, _key: str) -> None:
        self._view = _View.REPEATED if self._view is _View.CYLINDER else _View.CYLINDER

    def _step(self, controls: Controls, key: str) -> None:
        controls.paused = True
        controls.go_to(controls.frame + DIRECTIONS[key][1])


def _number_or_stdin(text: str) -> int | str:
    return text if text == STDIN else whole_option(-(10**39), 10**39)(text)
