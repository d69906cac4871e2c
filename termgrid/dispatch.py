"""From the first argument to the command that it names."""

from collections.abc import Sequence

from termgrid import __version__
from termgrid.commands import run_scene
from termgrid.options import Parser
from termgrid.registry import scene_names

_DESCRIPTION = """\
Grid animations for the terminal. `termgrid SCENE --help` gives a scene's
options, and ? its keys while it plays."""
_EXAMPLES = """\
  termgrid life glider                 play a bundled pattern
  termgrid life < pattern.txt          play your own; + and - change the speed"""


def dispatch(arguments: Sequence[str]) -> int:
    if arguments and not arguments[0].startswith("-"):
        return run_scene(arguments[0], arguments[1:])
    parser = Parser("termgrid", _DESCRIPTION, _EXAMPLES)
    parser.add_argument("--version", action="version", version=f"termgrid {__version__}")
    parser.add_argument("scene", nargs="?", metavar="SCENE", help=", ".join(scene_names()))
    parser.parse_args(arguments)
    parser.print_help()
    return 0
