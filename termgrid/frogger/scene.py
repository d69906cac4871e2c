"""Frogger's command line, which opens a replay or a game, or gives an answer."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from termgrid.base import InputError, finish, only_for
from termgrid.base.option_types import add_seed_option, whole_option
from termgrid.files.source import STDIN, Sample, Source, bundled_folder, errors_named, read_source
from termgrid.frogger.formats import parse_traffic, read_moves
from termgrid.frogger.generator import MIN_FRAMES, generate_traffic
from termgrid.frogger.journey import Journey
from termgrid.frogger.review import review
from termgrid.frogger.road import GRIDLOCKS, MAX_FRAMES, Road
from termgrid.frogger.solver import Solver
from termgrid.frogger.ui.game import Game
from termgrid.frogger.ui.picture import View
from termgrid.frogger.verdict import review_data, review_lines, verdict_data, verdict_lines
from termgrid.scene import Launch, Report, Scene

_ROADS = {
    "rush-hour": "A short road that is good to watch: 150 frames.",
    "five-lanes": "The smallest example: five short lines of traffic.",
    "corners": "A road where touching the corners beats staying confined.",
    "motorway": "Full length: 3,000 frames.",
}
_MOVE_STRING = re.compile(r"[v.\s]+|[^/]*[<>^][^/]*")  # tolerates typos, but never matches a path
_GOALS = {"score": "the best route", "crossings": "the most crossings"}


class FroggerScene(Game):
    """A frog crosses five lanes of traffic, as often as is possible."""

    input_help = "five lines of traffic"
    menu_extras = (
        ("play yourself", "Take the frog across rush-hour with the arrows.", "rush-hour --play"),
    )
    examples = """\
  termgrid frogger                              solve and watch a bundled road
  termgrid frogger --generate 500 --seed 1 > traffic.txt
  termgrid frogger traffic.txt > moves.txt      write the best moves
  termgrid frogger traffic.txt --check moves.txt"""

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        solving = parser.add_argument_group("rules and goal").add_argument
        about = "find the highest score (default), or the most crossings"
        solving("--goal", choices=list(_GOALS), default="score", help=about)
        about = "when lanes 2 and 4 move: late in odd frames (default), early in even, full in all"
        solving("--gridlock", choices=list(GRIDLOCKS), default="late", help=about)
        add = parser.add_mutually_exclusive_group().add_argument
        add("--play", action="store_true", help="play it yourself, with the arrows or hjkl")
        add(
            "--moves",
            metavar="MOVES",
            help="watch these moves, in < > ^ v and . to wait: a string, a file, or - for stdin",
        )
        add(
            "--check",
            metavar="MOVES",
            help="score such moves and say which cost points; exit 1 if the frog is squashed",
        )
        frames = whole_option(MIN_FRAMES, MAX_FRAMES)
        add(
            "--generate",
            type=frames,
            metavar="FRAMES",
            help="print random traffic that lasts this long, and exit",
        )
        add_seed_option(parser, "--generate")

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        folder = bundled_folder("traffic")
        return [Sample(folder / f"{name}.txt", about) for name, about in _ROADS.items()]

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        options = launch.options
        _refuse_contradictions(options, launch.animated)
        if options.generate is not None:
            road = generate_traffic(options.generate, launch.seed())
            lanes = list(road.lines.values())
            return Report(lanes, {"frames": road.frames, "lanes": lanes})
        moves_name = options.moves if options.check is None else options.check
        with launch.input(stdin_is_taken=moves_name == STDIN) as source:
            lines = list(parse_traffic(source.text, launch.notes).lines.values())
        road = Road(lines, options.gridlock)
        title = f"Frogger: {source.title}"
        if moves_name is not None:
            return cls._open_moves(launch, _read_journey(road, moves_name, launch.notes), title)
        solver = finish(Solver.prepare(road, options.goal), "solving")
        is_game = options.play and not launch.is_preview
        moves = "" if is_game else finish(solver.moves(), "finding the moves")
        journey = Journey(road, moves)
        scene = cls(journey, solver, title, _GOALS[options.goal])
        scene.shows_hints = not launch.is_preview
        scene.view = View.CROPPED if launch.is_preview else View.ARCADE
        if is_game:
            scene.hand_over()
        return scene

    @classmethod
    def _open_moves(cls, launch: Launch, journey: Journey, title: str) -> Scene | Report:
        """Return a replay for `--moves`, or the verdict for `--check`."""
        if launch.options.check is None and not launch.animated:
            return cls(journey, None, title, "your moves")
        solver = finish(Solver.prepare(journey.road, launch.options.goal), "solving")
        findings = finish(review(journey, solver), "reviewing")
        if launch.options.check is None:
            scene = cls(journey, solver, title, "your moves")
            scene.show_review(findings)
            return scene
        lines = [*verdict_lines(journey), *review_lines(journey, findings)]
        data = {**verdict_data(journey), **review_data(journey, findings)}
        return Report(lines, data, exit_code=1 if journey.squash else 0)


def _refuse_contradictions(options: Namespace, animated: bool) -> None:
    if options.seed is not None and options.generate is None:
        raise only_for("--seed", "--generate")
    if options.generate is not None and options.input is not None:
        raise InputError("--generate takes no INPUT; to save the traffic, add `> FILE`")
    if options.generate is not None and options.gridlock != "late":
        raise InputError("--generate counts its frames with --gridlock late; leave that out")
    if options.play and (options.record or not animated):
        raise InputError("--play needs a terminal; leave it out to get the solution")


def _read_journey(road: Road, name: str, notes: list[str]) -> Journey:
    """Read and simulate moves. `name` is a move string, a filename, or - for stdin."""
    is_the_string = not os.path.isfile(name) and _MOVE_STRING.fullmatch(name)  # noqa: PTH113
    source = Source("the move string", name) if is_the_string else read_source(name)
    with errors_named(source.name):
        moves = read_moves(source.text)
    if len(moves) > road.frames:
        extra = len(moves) - road.frames
        notes.append(f"the game has {road.frames} frames; moves after that are ignored ({extra})")
    if not moves:
        notes.append(f"{source.name} has no moves, so the frog waits all game")
    return Journey(road, moves)
