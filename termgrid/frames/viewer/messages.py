"""What the two processes send each other: pickles one way, and lines of text the other."""

import signal
from argparse import Namespace
from typing import NamedTuple

from termgrid.frames.coloring import Coloring

TERMINAL_WANTED = "terminal wanted"
TERMINAL_IS_FREE = b"free\n"  # any other line is the number of frames that may have been sent
# This cuts a slow step short when the person quits. It is seldom used, and ignored by default.
QUIT_SIGNAL = getattr(signal, "SIGURG", None)


class Setup(NamedTuple):
    options: Namespace
    name: str
    coloring: Coloring
    fps: float | None = None  # the frames' own
    notes: tuple[str, ...] = ()
    keeps_in_step: bool = False  # whether frames are made only just before they show


class Ending(NamedTuple):
    fault: str  # in words, or nothing
