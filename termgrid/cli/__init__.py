"""The `termgrid` command: its arguments and exit codes, finding and running scenes, the menu."""

from termgrid.cli.process import main

__all__ = ["main"]
