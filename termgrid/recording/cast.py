"""asciicast v2: a line of JSON for the header, then one for each write to the terminal."""

import json
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from termgrid.graphics.canvas import Canvas
from termgrid.terminal.painter import RESET, Painter

_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class Shot(NamedTuple):
    """A picture, and the seconds at which it appears and goes."""

    canvas: Canvas
    start: float
    end: float
    is_last: bool


def write_cast(file: BinaryIO, shots: Iterator[Shot]) -> None:
    painter = None
    for canvas, start, _, is_last in shots:
        output = ""
        if painter is None:
            painter, output = Painter(colors=256 * canvas.colorful), _HIDE_CURSOR
            size = {"width": canvas.width, "height": canvas.height}
            _write_line(file, {"version": 2, **size, "env": {"TERM": "xterm-256color"}})
        output += painter.paint(canvas)
        if is_last:
            output += f"{RESET}\x1b[{canvas.height};{canvas.width}H{_SHOW_CURSOR}"
        _write_line(file, [round(start, 6), "o", output])


def _write_line(file: BinaryIO, value: object) -> None:
    file.write(json.dumps(value).encode() + b"\n")
