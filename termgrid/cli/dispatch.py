"""Dispatching on the first command-line argument."""

from collections.abc import Sequence

from termgrid import __version__
from termgrid.base import InputError, quoted
from termgrid.base.streams import print_lines
from termgrid.cli.commands import run_scene
from termgrid.cli.options import OptionParser
from termgrid.cli.registry import LIST_COMMAND, listing, scene_names, version_notes
from termgrid.terminal.capabilities import can_animate

_DESCRIPTION = """\
Grid animations for the terminal. `termgrid SCENE --help` gives a scene's
options, and ? its keys while it plays."""
_EXAMPLES = """\
  termgrid                           a menu, with previews
  termgrid list                      the scenes and their bundled files
  termgrid life glider               + and - change the speed, q quits
  termgrid frogger rush-hour         add --play to hop yourself
  termgrid sled mountain --print
  termgrid run ls -l                 pause and rewind any program
  termgrid life --print --frames 50 | termgrid play"""


def dispatch(arguments: Sequence[str]) -> int:
    """Run a scene, the menu, the listing or `--version`, and return the exit code."""
    command = arguments[0] if arguments else LIST_COMMAND
    if command != LIST_COMMAND and not command.startswith("-"):
        return run_scene(command, arguments[1:])
    parser = OptionParser("termgrid", _DESCRIPTION, _EXAMPLES, "[SCENE] [INPUT] [OPTIONS]")
    parser.add_argument("--version", action="store_true", help="show the version, and exit")
    parser.add_argument("scene", nargs="?", metavar="SCENE", help=", ".join(scene_names()))
    options, unknown = parser.parse_known_args(arguments)
    if options.version:
        print_lines([f"termgrid {__version__}", *version_notes()])
        return 0
    if unknown:
        advice = "a scene's name comes first, then its options; see `termgrid --help`"
        raise InputError(f"unexpected argument {quoted(unknown[0])}; {advice}")
    if not arguments and can_animate():
        from termgrid.cli.menu.browse import browse  # imports blessed, which is slow

        browse()
    else:
        print_lines(listing())
    return 0
