"""asciicast v2: a line of JSON for the header, then one for each write to the terminal."""

import json
from typing import BinaryIO, Protocol

from termgrid.graphics.canvas import Canvas
from termgrid.terminal.painter import Painter
from termgrid.terminal.pens import RESET

_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class Writer(Protocol):
    """Writes pictures in one file format. Times are seconds from the start."""

    def add(self, canvas: Canvas, time: float) -> None: ...

    def close(self, time: float) -> None: ...

    def warning(self) -> str:
        """Say what the file could not hold, if anything."""


class CastWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._painter: Painter | None = None
        self._corner = ""

    def add(self, canvas: Canvas, time: float) -> None:
        opening = ""
        if self._painter is None:
            self._painter, opening = Painter(256 if canvas.colorful else 0), _HIDE_CURSOR
            self._corner = f"\x1b[{canvas.height};{canvas.width}H"
            size = {"width": canvas.width, "height": canvas.height}
            self._write_line({"version": 2, **size, "env": {"TERM": "xterm-256color"}})
        self._write_line([round(time, 6), "o", opening + self._painter.paint(canvas)])

    def close(self, time: float) -> None:
        """Write a last event, so that a player shows the last picture for its full time."""
        self._write_line([round(time, 6), "o", RESET + self._corner + _SHOW_CURSOR])

    def warning(self) -> str:
        return ""

    def _write_line(self, value: object) -> None:
        self._file.write(json.dumps(value).encode() + b"\n")
