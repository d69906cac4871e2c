"""Parsing a scene's command line: the shared options and the scene's own."""

import argparse
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from termgrid.base import InputError, quoted, suggestion
from termgrid.base.numbers import real_number, whole_number
from termgrid.base.option_types import AT_THE_START, option_type, size_option, whole_option
from termgrid.cli.registry import summary
from termgrid.graphics.glyphs import (
    AUTO,
    GLYPH_CHOICES,
    GlyphChoice,
)
from termgrid.player.playback import SPEEDS, TOP_SPEED
from termgrid.scene import MAX_FRAME, Scene

_GLYPH_NAMES = list(GLYPH_CHOICES)
_SCREEN_ROWS = 24


class _ShortHelp(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        assert isinstance(parser, OptionParser)
        print(parser.format_short_help(), end="")
        parser.exit()


class OptionParser(argparse.ArgumentParser):
    """A parser with one-line usage errors, a one-screen `-h`, and a complete `--help`."""

    def __init__(self, prog: str, description: str, examples: str, usage: str) -> None:
        super().__init__(
            prog=prog,
            usage=f"{prog} {usage}",
            description=description,
            epilog=f"examples:\n{examples}" if examples else None,  # last, so it stays on screen
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, max_help_position=26),
            allow_abbrev=False,  # an accepted abbreviation would have to be supported forever
            add_help=False,
        )
        self._positionals.title = "input"
        self._optionals.title = "main options"
        self.add_argument("-h", action=_ShortHelp, nargs=0, help=argparse.SUPPRESS)
        self.add_argument("--help", action="help", help="show every option; -h shows the main ones")

    def format_short_help(self) -> str:
        """Return the usage, the examples, and as many of the first options as fit one screen."""
        options = [action for group in self._action_groups[1:] for action in group._group_actions]
        texts = (self._help_with(options[:count]) for count in range(len(options), 0, -1))
        return next((text for text in texts if text.count("\n") < _SCREEN_ROWS), self.format_help())

    def _help_with(self, options: list[argparse.Action]) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, [], [])
        formatter.add_text(self.description)
        formatter.add_arguments([*self._positionals._group_actions, *options])
        formatter.add_text(f"\n{self.epilog or ''}")
        return formatter.format_help()

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removeprefix('argument ')[:200]}; see `{self.prog} --help`")


def parse_options(name: str, scene: type[Scene], arguments: Sequence[str]) -> argparse.Namespace:
    """Parse a scene's arguments, and suggest the nearest option for an unknown one."""
    parser = OptionParser(f"termgrid {name}", summary(scene), scene.examples, _usage(scene))
    if scene.input_help:
        about = f"{scene.input_help}: a path, the name of a bundled file, or - for stdin"
        parser.add_argument("input", nargs="?", metavar="INPUT", help=about)
    scene.add_arguments(parser)
    _add_shared_options(parser)
    with suppress(InputError):  # try them unmodified first: some may be another program's
        return parser.parse_args(arguments)
    options, unknown = parser.parse_known_args(_attach_negative_values(arguments))
    if unknown:
        known = re.findall(r"^  (--[\w-]+)", parser.format_help(), re.MULTILINE)
        advice = suggestion(unknown[0], known) or f"; see `{parser.prog} --help`"
        raise InputError(f"unexpected argument {quoted(unknown[0])}{advice}")
    return options


def _usage(scene: type[Scene]) -> str:
    return "[INPUT] [OPTIONS]" if scene.input_help else "[OPTIONS] ..."


def _add_shared_options(parser: OptionParser) -> None:
    add = parser.add_argument
    add("--fps", type=option_type(_speed), metavar="N|max", help="frames a second, or top speed")
    about = "start at this frame; 1e6 and 2^20 work"
    add("--at", type=option_type(_frame), default=AT_THE_START, metavar="N|end", help=about)
    playing = parser.add_argument_group("playing")
    add = playing.add_argument
    frames = whole_option(1, MAX_FRAME)
    add("--frames", type=frames, metavar="N", help="play or record N frames, then exit")
    add("--paused", action="store_true", help="start paused")
    about = "auto (or TERMGRID_GLYPHS), ascii, blocks, braille, pixels"
    add("--glyphs", choices=_GLYPH_NAMES, metavar="SET", help=about)
    instead = parser.add_argument_group("printing and recording, instead of playing")
    add = instead.add_mutually_exclusive_group().add_argument
    add("--print", action="store_true", help="print the result, as also happens in a pipe")
    add("--json", action="store_true", help="print the result as JSON")
    add = instead.add_argument
    add("--record", type=Path, metavar="FILE", help="write the animation as a .gif or a .cast")
    about = "the size of a recording (default: 80x24)"
    _add_unless_defined(
        instead, "--size", "picture_size", type=size_option, metavar="COLUMNSxROWS", help=about
    )
    about = "record the smooth motion between frames too"
    _add_unless_defined(
        instead, "--glide", "records_interpolation", action="store_true", help=about
    )
    about = "start again at the end, or after --frames"
    _add_unless_defined(playing, "--loop", "plays_in_a_loop", action="store_true", help=about)
    about = "ignore the mouse, so that it selects text as usual"
    _add_unless_defined(playing, "--no-mouse", "leaves_mouse", action="store_true", help=about)


def _add_unless_defined(
    group: argparse._ArgumentGroup, flag: str, name: str, **settings: Any
) -> None:
    """Add a shared option, unless a plug-in has already defined the same flag."""
    group.set_defaults(**{name: None})
    with suppress(argparse.ArgumentError):
        group.add_argument(flag, dest=name, **settings)


def preferred_glyphs() -> GlyphChoice:
    """Return the default glyph set on a terminal, which TERMGRID_GLYPHS may name."""
    name = os.environ.get("TERMGRID_GLYPHS", "").strip().lower() or AUTO.value
    if name not in _GLYPH_NAMES:
        names = ", ".join(_GLYPH_NAMES)
        raise InputError(f"TERMGRID_GLYPHS is {quoted(name)}; set it to one of {names}")
    return GLYPH_CHOICES[name]


def _speed(text: str) -> float:
    return TOP_SPEED if text == "max" else real_number(text, SPEEDS[0], SPEEDS[-1])


def _frame(text: str) -> int | str:
    return text if text == "end" else whole_number(text, 0, MAX_FRAME)


def _attach_negative_values(arguments: Sequence[str]) -> list[str]:
    """Return the arguments with each pair like `--option -3,1` rewritten as `--option=-3,1`.

    Otherwise argparse would take the negative value for another option.
    """
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-[0-9.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
