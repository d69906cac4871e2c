"""The protocol between the user's process and the viewer: one line per message."""

import pickle
import signal
from argparse import Namespace
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from termgrid.frames.coloring import Coloring

# Interrupts slow user code when the user quits. SIGURG is rarely used, and ignored by default.
EXIT_SIGNAL = getattr(signal, "SIGURG", None)
TERMINAL_IS_FREE = "free"  # a reply; a numeric reply is the total number of frames allowed
_END = b";\n"


class Setup(NamedTuple):
    """The first message: how the viewer should play or record the frames."""

    options: Namespace
    name: str
    coloring: Coloring
    fps: float | None = None  # the speed that a script asks for
    notes: tuple[str, ...] = ()
    keeps_in_step: bool = False  # whether frames are made only just before they show

    @property
    def recording_path(self) -> Path | None:
        """Return the file that the frames are recorded to, or None if they are played."""
        path: Path | None = self.options.record
        return path


class Request(Enum):
    """A request that the user's program can send to the player between frames."""

    TERMINAL = auto()  # leave the screen until the next message
    PAUSE = auto()  # at the next frame


class Ending(NamedTuple):
    """The last message: there are no more frames."""

    failure: str  # the error that ended the program, or an empty string


class ExitReason(Enum):
    """The viewer's last reply. A viewer that exits without one has failed."""

    QUIT = "quit"  # and the program should end too
    GO_ON = "go on"  # the program carries on without the viewer


def encoded(message: object) -> bytes:
    """Encode a message as one line, with a leading newline in case the last one was truncated."""
    return b"\n" + b64encode(pickle.dumps(message, pickle.HIGHEST_PROTOCOL)) + _END


def messages_in(lines: Iterable[bytes]) -> Iterator[object]:
    """Decode the messages, skipping any that Ctrl-C or another exception truncated."""
    # Unpickling can run arbitrary code, but these pickles come from the parent process.
    return (pickle.loads(b64decode(line)) for line in lines if line.endswith(_END))
