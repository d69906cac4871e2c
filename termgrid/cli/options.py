"""The command line of a scene: the options that all share, and the scene's own."""

import argparse
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from termgrid.base import InputError, quoted, suggestion
from termgrid.base.numbers import real_number, whole_number
from termgrid.base.option_types import AT_THE_START, option_type, size_option, whole_option
from termgrid.cli.registry import summary
from termgrid.graphics.glyphs import Glyphs
from termgrid.player.playback import SPEEDS, TOP_SPEED
from termgrid.scene import MAX_FRAME, Scene

_GLYPH_NAMES = [glyphs.value for glyphs in Glyphs]


class OptionParser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the usage text."""

    def __init__(self, prog: str, description: str, examples: str) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog=f"examples:\n{examples}" if examples else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an abbreviation that worked would be promised for good
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removeprefix('argument ')[:200]}; see `{self.prog} --help`")


def parse_options(name: str, scene: type[Scene], arguments: Sequence[str]) -> argparse.Namespace:
    parser = OptionParser(f"termgrid {name}", summary(scene), scene.examples)
    if scene.input_help:
        about = f"{scene.input_help}: a path, the name of a bundled file, or - for stdin"
        parser.add_argument("input", nargs="?", metavar="INPUT", help=about)
    scene.add_arguments(parser)
    _add_shared_options(parser)
    with suppress(InputError):  # as they are, since some may be another program's own
        return parser.parse_args(arguments)
    options, unknown = parser.parse_known_args(_attach_negative_values(arguments))
    if unknown:
        known = re.findall(r"--[\w-]+", parser.format_usage())
        way_out = suggestion(unknown[0], known) or f"; see `{parser.prog} --help`"
        raise InputError(f"unexpected argument {quoted(unknown[0])}{way_out}")
    return options


def _add_shared_options(parser: OptionParser) -> None:
    playing = parser.add_argument_group("options of every scene")
    add = playing.add_argument
    add("--fps", type=option_type(_speed), metavar="N|max", help="frames a second, or top speed")
    frame, about = (
        option_type(_frame),
        "start at this frame, which in Life is a generation; 1e6 and 2^20 work",
    )
    add("--at", type=frame, default=AT_THE_START, metavar="N|end", help=about)
    frames = whole_option(1, MAX_FRAME)
    add("--frames", type=frames, metavar="N", help="play or record N frames, then exit")
    add("--paused", action="store_true", help="start paused")
    about = "the characters to draw with (default: TERMGRID_GLYPHS on a terminal, or ascii)"
    add("--glyphs", choices=_GLYPH_NAMES, help=about)
    instead = parser.add_argument_group("instead of playing")
    add = instead.add_mutually_exclusive_group().add_argument
    add(
        "--print",
        action="store_true",
        help="print the result, as also happens when output is piped",
    )
    add("--json", action="store_true", help="print the result as JSON")
    add = instead.add_argument
    add(
        "--record",
        type=Path,
        metavar="OUT.cast|OUT.gif",
        help="write the animation as an asciinema cast or a GIF",
    )
    size, about = size_option, "the size of a recording (default: 80x24)"
    _offer(instead, "--size", "picture_size", type=size, metavar="COLUMNSxROWS", help=about)
    about = "record smooth motion between frames, as playing shows it"
    _offer(instead, "--glide", "records_moments", action="store_true", help=about)
    about = "start again at the end, or after --frames"
    _offer(playing, "--loop", "plays_in_a_loop", action="store_true", help=about)
    about = "ignore the mouse, so that it selects text as usual"
    _offer(playing, "--no-mouse", "leaves_mouse", action="store_true", help=about)


def _offer(group: argparse._ArgumentGroup, flag: str, name: str, **settings: Any) -> None:
    """Add a shared option, unless a plug-in has one of the same name, which stays its own."""
    group.set_defaults(**{name: None})
    with suppress(argparse.ArgumentError):
        group.add_argument(flag, dest=name, **settings)


def preferred_glyphs() -> Glyphs:
    """Return the default glyph set on a terminal, which TERMGRID_GLYPHS may name."""
    name = os.environ.get("TERMGRID_GLYPHS", "").strip().lower() or Glyphs.ASCII.value
    if name not in _GLYPH_NAMES:
        names = ", ".join(_GLYPH_NAMES)
        raise InputError(f"TERMGRID_GLYPHS is {quoted(name)}; set it to one of {names}")
    return Glyphs(name)


def _speed(text: str) -> float:
    return TOP_SPEED if text == "max" else real_number(text, SPEEDS[0], SPEEDS[-1])


def _frame(text: str) -> int | str:
    return text if text == "end" else whole_number(text, 0, MAX_FRAME)


def _attach_negative_values(arguments: Sequence[str]) -> list[str]:
    """Join `--option -3,1` with `=`, or argparse would take the value for another option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-[0-9.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
